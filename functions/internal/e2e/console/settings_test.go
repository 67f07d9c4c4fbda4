package console_test

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

func copyable(p *browser.Page) []string {
	return browser.Eval[[]string](p, `[...document.querySelectorAll("pre")].map(pre => pre.textContent)`)
}

func TestTheFirmAndItsMembers(t *testing.T) {
	f := onEmulators(t)
	p := signedIn(f, at(f, "/settings"))
	p.Fill("[name=nif]", "123456780")
	p.Fill(`[name="address.city"]`, "Funchal")
	p.Fill("[name=taxRegion]", "PT-MA")
	p.Press("#firm button")
	kit.Contains(t, p.Text(), "check digit")
	p.Fill("[name=nif]", "123 456 789")
	p.Press("#firm button")
	kit.Has(t, f.Call("get_org", `{}`), "nif", "123456789", "address.city", "Funchal", "taxRegion", "PT-MA", "name", "Test Builders")

	p.Open(at(f, "/settings/members/"+string(f.Owner.MemberID)))
	p.Fill("[name=role]", "member")
	p.Click("#member button")
	kit.Contains(t, browser.Eval[string](p, `document.querySelector("dialog[open]").innerText`), "for good")
	p.Click(`dialog [value=""]`)
	for _, role := range []string{"owner", "admin"} {
		p.Click("[name=active]")
		p.Fill("[name=role]", role)
		p.Press("#member button")
		kit.Contains(t, p.Text(), "needs an owner who can sign in")
	}

	p.Open(at(f, "/settings/members"))
	for field, value := range map[string]string{"name": "Inês", "email": newEmail(), "role": "admin", "hourlyCost": "17,50"} {
		p.Fill("#add [name="+field+"]", value)
	}
	p.Press("#add button")
	kit.Contains(t, p.Text(), "No login", "costs 17.50")
	p.Press(".entries li:last-child a")
	p.Press("#invite button")
	link := copyable(p)[0]
	p.Press(`form[action="/app/sign-out"] button`)
	p.Follow(link)
	kit.Contains(t, p.Text(), "Join Test Builders", "Inês")
	p.Fill("[name=password]", "uma palavra-passe")
	p.Press("button")
	kit.Contains(t, p.Text(), "Home", "Inês")

	p.Open(at(f, "/settings"))
	p.Fill("[name=language]", "pt")
	p.Press("#firm button")
	kit.Contains(t, p.Text(), "Guardado.", "Definições")
}

func TestAKeysLife(t *testing.T) {
	f := onEmulators(t)
	p := signedIn(f, at(f, "/settings/api"))
	p.Fill("#create [name=name]", "Codex")
	p.Press("#create button")
	texts := copyable(p)
	key := &kit.Client{T: t, URL: f.URL, Key: texts[0]}
	kit.Has(t, key.Call("whoami", `{}`), "scopes", `["read"]`, "toolset", "standard", "credential.name", "Codex")
	kit.Equal(t, "connection lines", len(texts), 6)
	for _, line := range texts[1:] {
		kit.Contains(t, line, key.Key, f.URL)
		kit.Equal(t, "valid JSON", gjson.Valid(line), strings.HasPrefix(line, "{"))
	}
	p.Press("main a.button")
	kit.Lacks(t, browser.Eval[string](p, `document.documentElement.outerHTML`), key.Key)

	p.Click("#keys summary")
	p.Press(`#keys [action$=rotate] button`)
	key.Refused(fault.Unauthenticated, "whoami", `{}`)
	key.Key = copyable(p)[0]
	key.Call("whoami", `{}`)
	p.Press("main a.button")
	p.Click("#keys summary")
	p.Press(`#keys [action$=revoke] button`)
	key.Refused(fault.Unauthenticated, "whoami", `{}`)
	kit.Contains(t, p.Text(), "Codex Revoked")

	p.Fill("#create [name=name]", "For a day")
	p.Fill("[name=toolset]", "minimal")
	p.Fill("[name=expires]", string(f.Person().Today().AddDays(1)))
	p.Click("[value=write]")
	p.Press("#create button")
	key.Key = copyable(p)[0]
	kit.Has(t, key.Call("whoami", `{}`), "scopes", `["read","write"]`, "toolset", "minimal")
	f.World.Advance(49 * time.Hour)
	key.Refused(fault.Unauthenticated, "whoami", `{}`)
	p.Press("main a.button")
	kit.Contains(t, p.Text(), "For a day Expired")

	app := connectApp(f, "Site chat", f.OwnerEmail)
	app.Call("whoami", `{}`)
	p.Open(at(f, "/settings/api"))
	kit.Contains(t, browser.Eval[string](p, `document.querySelector("#apps").innerText`), "Site chat", "Last used")
	p.Press("#apps form button")
	app.Refused(fault.Unauthenticated, "whoami", `{}`)
}

const (
	appRedirect = "https://chat.example/back"
	appVerifier = "a-verifier-that-is-long-enough-for-the-server-to-take"
)

// authorization registers an OAuth client, and returns what it asks for.
func authorization(f *kit.Firm, name string) url.Values {
	app := &kit.Client{T: f.T, URL: f.URL}
	id := app.Do(http.MethodPost, "/oauth/register", fmt.Sprintf(`{"client_name":%q,"redirect_uris":[%q]}`, name, appRedirect)).JSON().Get("client_id").Str
	challenge := sha256.Sum256([]byte(appVerifier))
	return url.Values{
		"response_type": {"code"}, "client_id": {id}, "redirect_uri": {appRedirect}, "scope": {"read"}, "state": {"s"},
		"code_challenge": {base64.RawURLEncoding.EncodeToString(challenge[:])}, "code_challenge_method": {"S256"},
	}
}

// connectApp has the person with an e-mail allow a new OAuth client.
func connectApp(f *kit.Firm, name, email string) *kit.Client {
	const formType = "application/x-www-form-urlencoded"
	app, ask := &kit.Client{T: f.T, URL: f.URL}, authorization(f, name)
	ask.Set("decision", "approve")
	ask.Set("id_token", kit.Must(f.World.App.Firebase.IDToken(f.T.Context(), model.Email(email), visitor.Password))(f.T))
	allowed := app.Do(http.MethodPost, "/oauth/authorize", ask.Encode(), "Content-Type", formType)
	app.Key = app.Do(http.MethodPost, "/oauth/token", url.Values{
		"grant_type": {"authorization_code"}, "client_id": ask["client_id"], "redirect_uri": {appRedirect}, "code_verifier": {appVerifier},
		"code": kit.Must(url.Parse(allowed.Header.Get("Location")))(f.T).Query()["code"],
	}.Encode(), "Content-Type", formType).JSON().Get("access_token").Str
	return app
}
