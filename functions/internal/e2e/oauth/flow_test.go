package oauth_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestDiscoveryLeadsFromA401ToTheEndpoints(t *testing.T) {
	t.Parallel()
	w := kit.OnSQLite(t)
	stranger := &kit.Client{T: t, URL: w.URL}
	metadata := w.URL + "/.well-known/oauth-protected-resource/mcp"
	for _, path := range []string{"/mcp", "/v1/whoami"} {
		response := stranger.Do(http.MethodGet, path, "", "Mcp-Protocol-Version", "2024-11-05", "Origin", "https://other.example")
		kit.Equal(t, path, response.Status, http.StatusUnauthorized)
		kit.Contains(t, response.Header.Get("WWW-Authenticate"), `resource_metadata="`+metadata+`"`, `scope="read write"`)
	}
	for _, path := range []string{metadata, "/.well-known/oauth-protected-resource"} {
		kit.Has(t, stranger.Do(http.MethodGet, path, "", "Host", "forged.example").JSON(),
			"resource", w.URL+"/mcp", "authorization_servers", `["`+w.URL+`"]`, "scopes_supported", `["read","write"]`)
	}
	server := stranger.Do(http.MethodGet, "/.well-known/oauth-authorization-server", "", "Host", "forged.example", "X-Forwarded-Host", "forged.example")
	kit.Has(t, server.JSON(), "issuer", w.URL, "authorization_endpoint", w.URL+"/oauth/authorize", "token_endpoint", w.URL+"/oauth/token",
		"revocation_endpoint", w.URL+"/oauth/revoke", "registration_endpoint", w.URL+"/oauth/register",
		"code_challenge_methods_supported", `["S256"]`, "token_endpoint_auth_methods_supported", `["none"]`,
		"authorization_response_iss_parameter_supported", "true", "client_id_metadata_document_supported", "true")
	kit.Lacks(t, server.Body, "jwks_uri")
	kit.Equal(t, "a browser's preflight", stranger.Do(http.MethodOptions, "/oauth/token", "").Header.Get("Access-Control-Allow-Origin"), "*")
	kit.Equal(t, "the consent page's", stranger.Do(http.MethodOptions, "/oauth/authorize", "").Header.Get("Access-Control-Allow-Origin"), "")
	kit.Equal(t, "GET for a token", stranger.Do(http.MethodGet, "/oauth/token", "").Status, http.StatusMethodNotAllowed)
}

func TestATokenWorksOnMCPAndRESTForAnHour(t *testing.T) {
	eachStore(t, func(t *testing.T, f *flow) {
		other := f.World.NewFirm(t)
		back := f.sentBack(f.Decide(f.request("orgId", other.ID, "scope", "offline_access write read", "toolset", "minimal"), "approve"))
		response := f.exchange(back.Get("code"))
		kit.Equal(t, "caching", response.Header.Get("Cache-Control"), "no-store")
		app := f.issued(response)
		kit.Has(t, app.answer, "token_type", "Bearer", "expires_in", "3600", "scope", "read write")
		kit.Equal(t, "prefix", app.Key[:8], "aed_atk_")
		kit.Has(t, app.Call("whoami", "{}"), "orgId", f.ID, "credential.kind", "oauth", "credential.name", clientID, "toolset", "minimal")
		contact := app.Create("create_contact", `{"name":"Ana"}`)
		kit.Has(t, app.Do(http.MethodGet, "/v1/contacts/"+kit.ID(contact), "").JSON(), "name", "Ana", "createdBy.kind", "oauth")
		kit.Has(t, app.RPC("tools/list", "{}").JSON(), "result.tools.#", "10", `result.tools.#(name=="create_contact").securitySchemes.0.scopes.0`, "write")

		f.issued(response).answers(http.StatusOK)
		tokens{Client: &kit.Client{T: t, URL: f.URL, Key: app.refresh}}.answers(http.StatusUnauthorized)
		f.World.Advance(time.Hour)
		app.answers(http.StatusUnauthorized)
		kit.Contains(t, app.RPC("ping", "{}").Header.Get("WWW-Authenticate"), `error="invalid_token"`)
		f.issued(f.refresh(app)).answers(http.StatusOK)
	})
}

func TestAMissingScopeIs403(t *testing.T) {
	eachStore(t, func(t *testing.T, f *flow) {
		reader := f.connect("scope", "read")
		for _, response := range []kit.Response{
			reader.RPC("tools/call", `{"name":"create_contact","arguments":`+kit.Fresh(`{"name":"Ana"}`)+`}`),
			reader.Do(http.MethodPost, "/v1/contacts", `{"name":"Ana"}`, "Idempotency-Key", "k"),
		} {
			kit.Equal(t, "status", response.Status, http.StatusForbidden)
			kit.Contains(t, response.Header.Get("WWW-Authenticate"), `error="insufficient_scope"`, `scope="read write"`)
		}
		kit.Has(t, f.issued(f.refresh(reader, "scope", "read write")).answer, "scope", "read")
		kit.Equal(t, "contacts", len(reader.Walk("list_contacts", "")), 0)
	})
}

func TestTheRateLimitCountsPerGrant(t *testing.T) {
	t.Parallel()
	w := kit.OnSQLite(t, kit.Config{Env: map[string]string{"OAUTH_CLIENT_ID": clientID, "OAUTH_REDIRECT_URIS": callback, "AEDIFICA_RATE_LIMIT": "2"}})
	f, now := newFlow(t, w), time.Now()
	w.App.Auth.Now = func() time.Time { return now }
	first := f.connect()
	first.answers(http.StatusOK)
	f.issued(f.refresh(first)).Refused(fault.RateLimited, "whoami", "{}")
	f.connect().answers(http.StatusOK)
	for range 59 {
		f.issued(f.refresh(first))
	}
	f.refused("the 61st refresh of a minute", f.refresh(first), http.StatusTooManyRequests, "temporarily_unavailable")
}

func TestAWrongAuthorizationRequestIssuesNothing(t *testing.T) {
	eachStore(t, func(t *testing.T, f *flow) {
		for _, wrong := range [][]string{
			{"client_id", "unknown"}, {"client_id", ""}, {"client_id", "aed_dyn_!"},
			{"redirect_uri", ""}, {"redirect_uri", callback + "/"}, {"redirect_uri", callback + "?x=1"}, {"redirect_uri", "https://assistant.example:8443/callback"},
			{"redirect_uri", "https://other.example/callback"}, {"redirect_uri", "http://127.0.0.1:9/elsewhere?app=1"},
			{"code_challenge", ""}, {"code_challenge", "short"}, {"code_challenge_method", ""},
			{"code_challenge_method", "plain", "code_challenge", f.verifier}, {"state", strings.Repeat("s", 4001)},
		} {
			for _, response := range []kit.Response{f.page(wrong...), f.Decide(f.request(wrong...), "approve")} {
				if response.Status != http.StatusBadRequest || response.Header.Get("Location") != "" {
					t.Errorf("%.80q: want 400 and no redirect, got %d", wrong, response.Status)
				}
			}
		}
		twice := f.request()
		twice.Add("redirect_uri", "https://other.example/callback")
		f.refused("two redirects", f.Decide(twice, "approve"), http.StatusBadRequest, "invalid_request")
		f.refused("no decision", f.Decide(f.request(), ""), http.StatusBadRequest, "invalid_request")
		f.refused("an unknown toolset", f.Decide(f.request("toolset", "huge"), "approve"), http.StatusBadRequest, "invalid_request")

		for code, wrong := range map[string][]string{
			"invalid_target": {"resource", f.URL}, "invalid_scope": {"scope", "read admin"}, "unsupported_response_type": {"response_type", "token"},
		} {
			kit.Equal(t, "on GET", f.sentBack(f.page(wrong...)).Get("error"), code)
			kit.Equal(t, "on POST", f.sentBack(f.Decide(f.request(wrong...), "approve")).Get("error"), code)
		}
		kit.Equal(t, "a refusal", f.sentBack(f.Decide(f.request(), "deny")).Get("error"), "access_denied")
		kit.Equal(t, "a decision in a link", f.page("decision", "approve", "allow", "read", "proof", f.Proof).Status, http.StatusOK)
		f.issuedNothing()
	})
}

func TestALoopbackRedirectTakesAnyPortAndKeepsItsQuery(t *testing.T) {
	eachStore(t, func(t *testing.T, f *flow) {
		f.redirect = "http://127.0.0.1:53123/back?app=1"
		back := f.Approve(f.request("resource", ""))
		kit.Equal(t, "where", back.Host+back.Path+" "+back.Query().Get("app"), "127.0.0.1:53123/back 1")
		f.invalidGrant("another port", f.exchange(back.Query().Get("code"), "redirect_uri", "http://127.0.0.1:53124/back?app=1"))
		f.issued(f.exchange(back.Query().Get("code"), "resource", "")).answers(http.StatusOK)
	})
}

func TestAWrongExchangeIssuesNothingAndSpendsNothing(t *testing.T) {
	eachStore(t, func(t *testing.T, f *flow) {
		code := f.code()
		for want, wrongs := range map[string][][]string{
			"invalid_grant": {
				{"code_verifier", strings.Repeat("v", 43)}, {"code_verifier", f.request().Get("code_challenge")}, {"code_verifier", "short"},
				{"client_id", "another"}, {"redirect_uri", "http://127.0.0.1/back?app=1"}, {"code", code + "A"},
			},
			"invalid_target":         {{"resource", "https://other.example/mcp"}, {"resource", f.URL + "/mcp/"}},
			"invalid_request":        {{"code_verifier", ""}, {"client_id", ""}, {"redirect_uri", ""}, {"code", ""}, {"grant_type", ""}},
			"unsupported_grant_type": {{"grant_type", "client_credentials"}},
		} {
			for _, wrong := range wrongs {
				f.refused(fmt.Sprint(wrong), f.exchange(code, wrong...), http.StatusBadRequest, want)
			}
		}
		for _, body := range []string{"{", "%zz", `{"grant_type":"a","grant_type":"b"}`} {
			f.refused(body, f.Stranger().Do(http.MethodPost, "/oauth/token", body), http.StatusBadRequest, "invalid_request")
		}
		f.refused("a large body", f.exchange(strings.Repeat("c", 1<<20)), http.StatusRequestEntityTooLarge, "invalid_request")
		kit.Equal(t, "tokens", len(f.World.Rows(f.ID, store.OAuthTokens)), 0)
		f.issued(f.exchange(code)).answers(http.StatusOK)

		for _, f.verifier = range []string{strings.Repeat("v", 42), strings.Repeat("v", 129), strings.Repeat("v ", 30) + "v"} {
			f.invalidGrant("a malformed verifier that fits its challenge", f.exchange(f.code()))
		}
	})
}

func TestACodeExpiresAndAReplayRevokesItsGrant(t *testing.T) {
	eachStore(t, func(_ *testing.T, f *flow) {
		late, code := f.code(), f.code()
		app := f.issued(f.exchange(code))
		f.World.Advance(120 * time.Second)
		f.invalidGrant("expired", f.exchange(late))
		f.invalidGrant("replayed without the verifier", f.exchange(code, "code_verifier", strings.Repeat("v", 43)))
		app.answers(http.StatusOK)
		f.invalidGrant("replayed", f.exchange(code))
		app.answers(http.StatusUnauthorized)
		f.invalidGrant("its refresh token", f.refresh(app))
	})
}

func TestRacingExchangesYieldOneToken(t *testing.T) {
	eachStore(t, func(t *testing.T, f *flow) {
		code, outcomes := f.code(), map[string]int{}
		for _, response := range kit.Together(20, func(int) kit.Response { return f.exchange(code) }) {
			outcomes[response.JSON().Get("error").Str]++
		}
		kit.Equal(t, "outcomes", outcomes, map[string]int{"": 1, "invalid_grant": 19})
		kit.Equal(t, "an access and a refresh token", len(f.World.Rows(f.ID, store.OAuthTokens)), 2)
	})
}

func TestNoSecretIsStoredOrLogged(t *testing.T) {
	eachStore(t, func(t *testing.T, f *flow) {
		code := f.code()
		f.exchange(code, "client_id", "another")
		first := f.issued(f.exchange(code))
		first.Create("create_contact", `{"name":"Ana"}`)
		second := f.issued(f.refresh(first))
		f.page("id_token", f.IDToken)
		f.Post("/oauth/revoke", url.Values{"client_id": {f.client}, "token": {second.refresh}})
		second.answers(http.StatusUnauthorized)

		var all strings.Builder
		for _, collection := range store.Declarations {
			org := f.ID
			if collection.TopLevel {
				org = ""
			}
			for _, row := range f.World.Rows(org, collection.Name) {
				fmt.Fprintln(&all, row.Key, row.Order, string(row.Data))
			}
		}
		kit.Contains(t, all.String(), "oauthCodes", "oauthTokenLookup", "oauthTokens", "grant.consent", "grant.create", "grant.refresh", "grant.revoke")
		kit.Contains(t, f.World.Logs.String(), "oauth.authorize", "oauth.token", "oauth.revoke")
		everything := all.String() + f.World.Logs.String()
		for _, secret := range []string{code, f.verifier, first.Key, first.refresh, second.Key, second.refresh, f.IDToken + f.Cookie} {
			kit.Lacks(t, everything, secret[9:29], secret[len(secret)-20:])
		}
		for _, collection := range []store.Collection{store.OAuthGrants, store.OAuthTokens} {
			for _, row := range f.World.Rows(f.ID, collection) {
				kit.Equal(t, "a row that is never cleaned away", row.ExpiresAt.IsZero(), false)
			}
		}
		grants := kit.Must(f.Person().Credentials(t.Context(), model.ActorOAuth))(t)
		kit.Equal(t, "the grant stays, as revoked", grants[0].RevokedAt.IsZero(), false)
	})
}
