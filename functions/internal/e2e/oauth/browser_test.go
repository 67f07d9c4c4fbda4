package oauth_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
)

func TestChromiumCompletesTheConsentPage(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		assistant := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "back at the assistant") }))
		defer assistant.Close()
		f := newFlow(t, w)
		// Another host than the server's, as a real client's is.
		f.redirect = strings.Replace(assistant.URL, "127.0.0.1", "localhost", 1) + "/callback"
		f.register(`{"client_name":"Site Assistant","redirect_uris":["` + f.redirect + `"]}`)
		page := browser.Start(t)
		open := func() { page.Open(f.URL + "/oauth/authorize?" + f.request().Encode()) }
		press := func(decision string) url.Values {
			page.Press("[value=" + decision + "]")
			kit.Contains(t, page.Text(), "back at the assistant")
			back := kit.Must(url.Parse(page.URL()))(t).Query()
			kit.Equal(t, "iss and state", back.Get("iss")+back.Get("state"), f.URL+f.request().Get("state"))
			return back
		}

		open()
		kit.Contains(t, page.Text(), "Site Assistant", "localhost:", "Unverified", "Read", "Write")
		kit.Equal(t, "refusing before sign-in", press("deny").Get("error"), "access_denied")

		open()
		page.SignIn(f.Firm)
		kit.Contains(t, page.Text(), "Site Assistant", "Test Builders", "Olga Owner")
		page.Click("[value=read]")
		page.Press("[value=approve]")
		kit.Contains(t, page.Text(), "Tick what the app may do")
		f.issuedNothing()
		// The page has kept the choice.
		page.Click("[value=read]")
		reader := f.issued(f.exchange(press("approve").Get("code")))
		kit.Has(t, reader.Call("whoami", "{}"), "orgId", f.ID, "scopes", `["read"]`, "toolset", "standard")

		open()
		page.Click("[value=write]")
		page.Fill("[name=toolset]", "minimal")
		writer := f.issued(f.exchange(press("approve").Get("code")))
		kit.Has(t, writer.Call("whoami", "{}"), "scopes", `["read","write"]`, "toolset", "minimal")

		f.client, f.redirect = clientID, assistant.URL+"/back?app=1"
		open()
		kit.Lacks(t, page.Text(), "Unverified")
		kit.Has(t, f.issued(f.exchange(press("approve").Get("code"))).answer, "scope", "read write")

		page.Open(f.URL + "/app/" + f.ID + "/settings/api")
		kit.Contains(t, page.Text(), "Connected apps", "Site Assistant", clientID)
		page.Press(`#apps [value="` + writer.Call("whoami", "{}").Get("credential.id").Str + `"]`)
		writer.answers(http.StatusUnauthorized)
		reader.answers(http.StatusOK)

		open()
		page.Press(`[action="/app/sign-out"] button`)
		kit.Contains(t, page.Text(), clientID, "Sign in to choose")
	}, preregistered)
}
