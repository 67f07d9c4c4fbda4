package oauth_test

import (
	"maps"
	"net/http"
	"net/url"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/oauth2"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/web/oauth/oauthtest"
)

const (
	clientID = "office-assistant"
	callback = "https://assistant.example/callback"
)

var preregistered = kit.Config{Env: map[string]string{"OAUTH_CLIENT_ID": clientID, "OAUTH_REDIRECT_URIS": callback + ", http://127.0.0.1/back?app=1"}}

// flow is one client's way to one firm. Its methods take changes: pairs of a parameter and its value, "" for none.
type flow struct {
	*oauthtest.Owner
	client, redirect, verifier string
}

func newFlow(t *testing.T, w *kit.World) *flow {
	t.Helper()
	return &flow{oauthtest.SignIn(w.NewFirm(t)), clientID, callback, oauth2.GenerateVerifier()}
}

// eachStore runs a test with the pre-registered client.
func eachStore(t *testing.T, test func(*testing.T, *flow)) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) { test(t, newFlow(t, w)) }, preregistered)
}

func changed(params url.Values, changes ...string) url.Values {
	params = maps.Clone(params)
	for i := 0; i < len(changes); i += 2 {
		if params.Set(changes[i], changes[i+1]); changes[i+1] == "" {
			params.Del(changes[i])
		}
	}
	return params
}

func (f *flow) request(changes ...string) url.Values {
	return changed(url.Values{
		"response_type": {"code"}, "client_id": {f.client}, "redirect_uri": {f.redirect}, "scope": {"read write"}, "state": {"a b&c=ç"},
		"code_challenge": {oauth2.S256ChallengeFromVerifier(f.verifier)}, "code_challenge_method": {"S256"}, "resource": {f.URL + "/mcp"},
	}, changes...)
}

func (f *flow) page(changes ...string) kit.Response {
	return f.Stranger().Do(http.MethodGet, "/oauth/authorize?"+f.request(changes...).Encode(), "", "Accept", "text/html", "Cookie", f.Cookie)
}

func (f *flow) code(changes ...string) string {
	f.T.Helper()
	return f.Approve(f.request(changes...)).Query().Get("code")
}

func (f *flow) exchange(code string, changes ...string) kit.Response {
	return f.Post("/oauth/token", changed(url.Values{
		"grant_type": {"authorization_code"}, "client_id": {f.client}, "redirect_uri": {f.redirect},
		"code": {code}, "code_verifier": {f.verifier}, "resource": {f.URL + "/mcp"},
	}, changes...))
}

func (f *flow) refresh(from tokens, changes ...string) kit.Response {
	return f.Post("/oauth/token", changed(url.Values{"grant_type": {"refresh_token"}, "client_id": {f.client}, "refresh_token": {from.refresh}}, changes...))
}

func (f *flow) connect(changes ...string) tokens {
	f.T.Helper()
	return f.issued(f.exchange(f.code(changes...)))
}

// tokens call the server with the access token.
type tokens struct {
	*kit.Client
	refresh string
	answer  gjson.Result
}

func (f *flow) issued(response kit.Response) tokens {
	f.T.Helper()
	if response.Status != http.StatusOK {
		f.T.Fatalf("want tokens, got %d %s", response.Status, response.Body)
	}
	answer := response.JSON()
	return tokens{&kit.Client{T: f.T, URL: f.URL, Key: answer.Get("access_token").Str}, answer.Get("refresh_token").Str, answer}
}

// answers checks the status that MCP and REST give the access token.
func (k tokens) answers(status int) {
	k.T.Helper()
	kit.Equal(k.T, "status on MCP", k.RPC("tools/list", "{}").Status, status)
	kit.Equal(k.T, "status on REST", k.Do(http.MethodGet, "/v1/tools", "").Status, status)
}

func (f *flow) refused(what string, response kit.Response, status int, code string) {
	f.T.Helper()
	if response.Status != status || response.JSON().Get("error").Str != code || response.Header.Get("Location") != "" {
		f.T.Errorf("%s: want %d %s and no redirect, got %d %.300s", what, status, code, response.Status, response.Body)
	}
	kit.Lacks(f.T, response.Body, "aed_")
}

func (f *flow) invalidGrant(what string, response kit.Response) {
	f.T.Helper()
	f.refused(what, response, http.StatusBadRequest, "invalid_grant")
}

// sentBack returns the query of a redirect, having checked what every one carries.
func (f *flow) sentBack(response kit.Response) url.Values {
	f.T.Helper()
	query := kit.Must(url.Parse(response.Header.Get("Location")))(f.T).Query()
	kit.Equal(f.T, "status", response.Status, http.StatusSeeOther)
	kit.Equal(f.T, "iss and state", []string{query.Get("iss"), query.Get("state")}, []string{f.URL, f.request().Get("state")})
	return query
}

// issuedNothing checks that the firm has no consent, grant or token.
func (f *flow) issuedNothing() {
	f.T.Helper()
	for _, row := range f.World.Rows("", store.OAuthCodes) {
		kit.Lacks(f.T, string(row.Data), f.ID)
	}
	kit.Equal(f.T, "grants and tokens", len(f.World.Rows(f.ID, store.OAuthGrants))+len(f.World.Rows(f.ID, store.OAuthTokens)), 0)
}

// setRole changes the stored role of the person who consents, who is the firm's only owner.
func (f *flow) setRole(role model.Role) {
	f.T.Helper()
	row := f.World.Rows(f.ID, store.Members)[0]
	member := kit.Must(store.Decode[*model.Member](row))(f.T)
	member.Role = role
	kit.Check(f.T, f.World.App.Store.Commit(f.T.Context(), store.Swap(store.Holding(row, member))))
}
