package oauth_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/safehttp/safehttptest"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func (f *flow) register(metadata string) kit.Response {
	response := f.Stranger().Do(http.MethodPost, "/oauth/register", metadata)
	f.client = response.JSON().Get("client_id").Str
	return response
}

func TestARegistrationStoresNothingAndNeverExpires(t *testing.T) {
	t.Parallel()
	f := newFlow(t, kit.OnSQLite(t))
	redirects := []string{"cursor://anysphere.cursor-mcp/oauth/callback", "https://editor.example/oauth/callback", "http://localhost:8787/callback"}
	response := f.register(`{"client_name":"Cursor","client_id":"mine","token_endpoint_auth_method":"client_secret_post",
		"grant_types":["authorization_code","urn:ietf:params:oauth:grant-type:device_code"],"redirect_uris":["` + strings.Join(redirects, `","`) + `"]}`)
	kit.Equal(t, "status", response.Status, http.StatusCreated)
	kit.Has(t, response.JSON(), "token_endpoint_auth_method", "none", "client_secret", "", "redirect_uris.#", "3", "grant_types", `["authorization_code","refresh_token"]`)
	kit.Equal(t, "stored clients", len(f.World.Rows("", store.OAuthClients)), 0)

	var held tokens
	for _, f.redirect = range append(redirects, "http://localhost:51000/callback") {
		held = f.connect()
		kit.Has(t, held.Call("whoami", "{}"), "credential.name", "Cursor")
	}
	for range 14 {
		f.World.Advance(29 * day)
		held = f.issued(f.refresh(held))
	}
	held.answers(http.StatusOK)
	kit.Contains(t, f.page("redirect_uri", redirects[0]).Body, "Unverified", "<b>cursor://</b>")
	kit.Equal(t, "an unregistered redirect", f.page("redirect_uri", callback).Status, http.StatusBadRequest)
}

func TestARegistrationWithAnUnsafeRedirectIsRefused(t *testing.T) {
	t.Parallel()
	f := newFlow(t, kit.OnSQLite(t))
	for _, redirect := range []string{
		"http://site.example/cb", "http://localhost.site.example/cb", "javascript:alert(1)", "JavaScript://x/%0Aalert(1)", "data:text/html,x", "file:///x",
		"/relative", "https:///cb", callback + "#part", "https://known.example@site.example/", "https://аssistant.example/", "https://%D0%B0.example/", "https://a.example/\nhttps://b.example/", "",
	} {
		f.refused(redirect, f.register(fmt.Sprintf(`{"redirect_uris":[%q,%q]}`, callback, redirect)), http.StatusBadRequest, "invalid_redirect_uri")
	}
	f.refused("none", f.register(`{}`), http.StatusBadRequest, "invalid_redirect_uri")
	for _, body := range []string{``, `[]`, `{"redirect_uris":"x"}`, `{"redirect_uris":[` + strings.Repeat(`"`+callback+`",`, 99) + `"` + callback + `"]}`} {
		f.refused(body, f.register(body), http.StatusBadRequest, "invalid_client_metadata")
	}
}

func TestASelfRegisteredClientCannotMisuseThePage(t *testing.T) {
	t.Parallel()
	f := newFlow(t, kit.OnSQLite(t))
	f.register(`{"client_name":"<script>x</script>\u202e\nhttps://other.example/cb","redirect_uris":["` + callback + `"]}`)
	page := f.page("state", `"><img src=x>`)
	kit.Contains(t, page.Body, "&lt;script&gt;x", "Unverified")
	kit.Lacks(t, page.Body, "<script>x", "<img", "\u202e")
	kit.Contains(t, page.Header.Get("Content-Security-Policy"), "frame-ancestors 'none'")
	kit.Equal(t, "a redirect in the name", f.page("redirect_uri", "https://other.example/cb").Status, http.StatusBadRequest)
	kit.Equal(t, "an error is no open redirect", f.page("scope", "admin").Status, http.StatusBadRequest)

	for _, decision := range []string{"approve", "deny"} {
		form := f.request("decision", decision, "allow", "read", "proof", f.Proof)
		kit.Equal(t, "a foreign page's form", f.Post("/oauth/authorize", form, "Cookie", f.Cookie, "Sec-Fetch-Site", "cross-site").Status, http.StatusForbidden)
	}
	kit.Equal(t, "the cookie alone", f.Post("/oauth/authorize", f.request("decision", "approve", "allow", "read"), "Cookie", f.Cookie).Status, http.StatusForbidden)
	f.issuedNothing()

	beyond := f.sentBack(f.Post("/oauth/authorize?"+f.request("scope", "read").Encode(),
		map[string][]string{"decision": {"approve"}, "allow": {"read", "write"}, "proof": {f.Proof}}, "Cookie", f.Cookie))
	kit.Has(t, f.issued(f.exchange(beyond.Get("code"))).answer, "scope", "read")
}

func TestWhoeverCannotConsentCanStillRefuse(t *testing.T) {
	t.Parallel()
	f := newFlow(t, kit.OnSQLite(t, preregistered))
	proof := f.Proof
	f.Proof = "one that the browser made after clearing its storage"
	kit.Equal(t, "with another proof", f.sentBack(f.Decide(f.request(), "deny")).Get("error"), "access_denied")
	f.Proof = proof
	f.setRole(model.RoleMember)
	kit.Contains(t, f.page().Body, `value="deny"`)
	kit.Equal(t, "a plain member", f.sentBack(f.Decide(f.request(), "deny")).Get("error"), "access_denied")
	f.issuedNothing()
}

func TestTheConsoleTellsAppsOfOneNameApart(t *testing.T) {
	t.Parallel()
	f := newFlow(t, kit.OnSQLite(t))
	for _, f.redirect = range []string{callback, "https://lookalike.example/callback", "lookalike://bank.example/callback"} {
		f.register(`{"client_name":"Assistant","redirect_uris":["` + f.redirect + `"]}`)
		f.issued(f.refresh(f.connect()))
	}
	page := f.Stranger().Do(http.MethodGet, "/app/"+f.ID+"/settings/api", "", "Cookie", f.Cookie).Body
	kit.Contains(t, page, "assistant.example", "lookalike.example", "lookalike://")
	kit.Lacks(t, page, "bank.example")
}

// publisher serves metadata documents on loopback, to a world that may reach that one server.
type publisher struct {
	url     string
	mux     *http.ServeMux
	status  atomic.Int32
	fetches atomic.Int32
	config  kit.Config
}

func newPublisher(t *testing.T) *publisher {
	p := &publisher{mux: http.NewServeMux()}
	p.status.Store(http.StatusOK)
	address, fetcher := safehttptest.Serve(t, p.mux)
	p.url, p.config = address, kit.Config{Tune: func(a *app.App) { a.OAuth.Fetcher = fetcher }}
	return p
}

// publish serves a document whose %q is its own URL, and returns that.
func (p *publisher) publish(path, document string) string {
	p.mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		p.fetches.Add(1)
		w.WriteHeader(int(p.status.Load()))
		_, _ = fmt.Fprintf(w, document, p.url+path)
	})
	return p.url + path
}

const plainDocument = `{"client_id":%q,"client_name":"Assistant","redirect_uris":["` + callback + `"]`

func TestMetadataDocuments(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	f := newFlow(t, kit.OnSQLite(t, p.config))
	for path, rest := range map[string]string{
		"/prefers-jwt.json": `,"token_endpoint_auth_method":"private_key_jwt","token_endpoint_auth_methods_supported":["none","private_key_jwt"],"jwks_uri":"https://assistant.example/jwks"}`,
		"/more-grants.json": `,"token_endpoint_auth_method":"none","grant_types":["authorization_code","refresh_token","urn:ietf:params:oauth:grant-type:jwt-bearer"]}`,
	} {
		f.client = p.publish(path, plainDocument+rest)
		kit.Contains(t, f.page().Body, "Assistant", "Described by <b>"+strings.TrimPrefix(p.url, "https://"), "assistant.example", "Unverified")
		f.issued(f.refresh(f.connect())).answers(http.StatusOK)
		kit.Equal(t, "a redirect that it does not list", f.page("redirect_uri", "https://other.example/cb").Status, http.StatusBadRequest)
	}
	kit.Equal(t, "fetches", p.fetches.Load(), 2)

	p.mux.Handle("/moved.json", http.RedirectHandler(f.client, http.StatusFound))
	private := newPublisher(t)
	for says, id := range map[string]string{
		"method none":          p.publish("/secret.json", plainDocument+`,"token_endpoint_auth_method":"private_key_jwt"}`),
		"equal to its own URL": p.publish("/other.json", `{"was":%q,"client_id":"`+f.client+`","redirect_uris":["`+callback+`"]}`),
		"must be JSON":         p.publish("/page.html", `<html>%q`),
		"over 32768 bytes":     p.publish("/large.json", plainDocument+`,"x":"`+strings.Repeat("x", 40_000)+`"}`),
		"redirects":            p.url + "/moved.json",
		"404":                  p.url + "/missing.json",
		"public internet":      private.publish("/client.json", plainDocument+"}"),
		"does not know":        p.url + "/a/../more-grants.json",
	} {
		response := f.Decide(f.request("client_id", id), "approve")
		f.refused(says, response, http.StatusBadRequest, "invalid_client")
		kit.Contains(t, response.Body, says)
	}
	kit.Equal(t, "fetches from a private address", private.fetches.Load(), 0)
}

func TestTheLastGoodDocumentOutlivesItsHostsOutage(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	w := kit.OnSQLite(t, p.config)
	f := newFlow(t, w)
	f.client = p.publish("/client.json", plainDocument+"}")
	f.page()
	kit.Equal(t, "stored before consent", len(w.Rows("", store.OAuthClients)), 0)
	f.connect()

	p.status.Store(http.StatusServiceUnavailable)
	w.Advance(day)
	kit.Equal(t, "on this instance", f.page().Status, http.StatusOK)
	fresh := app.New(w.App.Settings, w.App.Store, w.App.Log)
	fresh.Auth.Now = w.App.Auth.Now
	p.config.Tune(fresh)
	instance := httptest.NewServer(fresh.Handler(app.OAuth))
	defer instance.Close()
	f.URL = instance.URL
	kit.Equal(t, "on a new instance", f.page("resource", "").Status, http.StatusOK)

	p.status.Store(http.StatusGone)
	kit.Equal(t, "withdrawn", f.page("resource", "").Status, http.StatusBadRequest)
	p.status.Store(http.StatusServiceUnavailable)
	kit.Equal(t, "an outage after that", f.page("resource", "").Status, http.StatusBadRequest)
	f.URL = w.URL
	w.Advance(29*day + time.Minute)
	kit.Equal(t, "after 30 days", f.page("resource", "").Status, http.StatusBadRequest)
}
