package oauth_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/web/oauth"
)

const day = 24 * time.Hour

func TestRacingAndRetriedRefreshesLeaveTheUserConnected(t *testing.T) {
	eachStore(t, func(_ *testing.T, f *flow) {
		held := f.connect()
		// Whichever answer the client happens to keep must be good.
		for kept := range 3 {
			var siblings []tokens
			for _, response := range kit.Together(5, func(int) kit.Response { return f.refresh(held) }) {
				siblings = append(siblings, f.issued(response))
			}
			f.World.Advance(8 * time.Minute)
			siblings = append(siblings, f.issued(f.refresh(held)))
			for _, sibling := range siblings {
				sibling.Call("whoami", "{}")
			}
			f.World.Advance(time.Hour)
			held = siblings[1+2*kept]
		}
		f.issued(f.refresh(held)).answers(http.StatusOK)
	})
}

func TestWritesSucceedWhileTheGrantIsRefreshed(t *testing.T) {
	eachStore(t, func(t *testing.T, f *flow) {
		held := f.connect()
		outcomes := kit.Together(6, func(i int) kit.Outcome {
			if i == 0 {
				return kit.Outcome{Code: fault.Code(f.refresh(held).JSON().Get("error").Str)}
			}
			return held.Try("create_contact", kit.Fresh(`{"name":"Ana"}`))
		})
		kit.Equal(t, "outcomes", kit.Codes(outcomes), map[fault.Code]int{"": 6})
	})
}

func TestLateReuseRevokesTheGrant(t *testing.T) {
	eachStore(t, func(_ *testing.T, f *flow) {
		bystander := f.connect()
		for what, reuse := range map[string]func(first, second tokens) (stale, newest tokens){
			"after ten minutes": func(first, second tokens) (tokens, tokens) {
				f.World.Advance(6 * time.Minute)
				f.issued(f.refresh(first))
				f.World.Advance(4 * time.Minute)
				return first, second
			},
			"after a sibling was used": func(first, second tokens) (tokens, tokens) { return first, f.issued(f.refresh(second)) },
			"a sibling of the one that was used": func(first, second tokens) (tokens, tokens) {
				return f.issued(f.refresh(first)), f.issued(f.refresh(second))
			},
		} {
			first := f.connect()
			stale, newest := reuse(first, f.issued(f.refresh(first)))
			newest.answers(http.StatusOK)
			f.invalidGrant(what, f.refresh(stale))
			newest.answers(http.StatusUnauthorized)
			f.invalidGrant(what+", the newest", f.refresh(newest))
		}
		bystander.answers(http.StatusOK)
	})
}

func TestAWrongRefreshRotatesNothing(t *testing.T) {
	eachStore(t, func(_ *testing.T, f *flow) {
		held := f.connect()
		f.invalidGrant("another client", f.refresh(held, "client_id", "another"))
		f.invalidGrant("an access token", f.refresh(held, "refresh_token", held.Key))
		f.invalidGrant("an unknown token", f.refresh(held, "refresh_token", held.refresh+"A"))
		f.refused("another resource", f.refresh(held, "resource", "https://other.example/mcp"), http.StatusBadRequest, "invalid_target")
		f.World.Advance(time.Hour)
		f.issued(f.refresh(held, "resource", f.URL+"/mcp")).answers(http.StatusOK)
	})
}

func TestAGrantLapsesAfterThirtyIdleDays(t *testing.T) {
	eachStore(t, func(_ *testing.T, f *flow) {
		held := f.connect()
		for range 2 {
			f.World.Advance(29 * day)
			held = f.issued(f.refresh(held))
			held.answers(http.StatusOK)
		}
		f.World.Advance(30 * day)
		f.invalidGrant("idle", f.refresh(held))
	})
}

func TestRevocationEndsTheWholeGrant(t *testing.T) {
	eachStore(t, func(t *testing.T, f *flow) {
		revoke := func(client, token string) {
			kit.Equal(t, "status of a revocation", f.Post("/oauth/revoke", url.Values{"client_id": {client}, "token": {token}}).Status, http.StatusOK)
		}
		for _, end := range []func(tokens){
			func(held tokens) { revoke(f.client, held.Key) },
			func(held tokens) { revoke(f.client, held.refresh); revoke(f.client, held.refresh) },
			func(held tokens) {
				id := model.ID(held.Call("whoami", "{}").Get("credential.id").Str)
				kit.Check(t, f.Person().Revoke(t.Context(), model.ActorOAuth, id))
			},
			func(held tokens) {
				f.setRole(model.RoleMember)
				revoke(f.client, held.Key)
				f.setRole(model.RoleOwner)
			},
		} {
			first := f.connect()
			second := f.issued(f.refresh(first))
			revoke("another", first.Key)
			revoke(f.client, f.Key)
			revoke("", "")
			second.answers(http.StatusOK)
			end(first)
			first.answers(http.StatusUnauthorized)
			second.answers(http.StatusUnauthorized)
			f.invalidGrant("refresh", f.refresh(second))
		}
		f.Call("whoami", "{}")
	})
}

func TestDemotionEndsAccessAtOnce(t *testing.T) {
	eachStore(t, func(_ *testing.T, f *flow) {
		held, code := f.connect(), f.code()
		held.answers(http.StatusOK)
		f.setRole(model.RoleMember)
		held.answers(http.StatusUnauthorized)
		f.invalidGrant("refresh", f.refresh(held))
		f.invalidGrant("a code from before", f.exchange(code))
	})
}

func TestChangedSettingsEndTheirGrants(t *testing.T) {
	eachStore(t, func(t *testing.T, f *flow) {
		held, code, before := f.connect(), f.code(), f.World.App
		for what, change := range map[string]func(*oauth.Settings){
			"nothing":  func(*oauth.Settings) {},
			"issuer":   func(s *oauth.Settings) { s.Issuer = "https://moved.example" },
			"resource": func(s *oauth.Settings) { s.Resource = "https://moved.example/mcp" },
			"client":   func(s *oauth.Settings) { s.ClientID = "successor" },
		} {
			settings := before.Settings
			change(&settings.OAuth)
			redeployed := httptest.NewServer(app.New(settings, before.Store, before.Log).Handler(app.Functions...))
			t.Cleanup(redeployed.Close)
			f.URL, held.URL = redeployed.URL, redeployed.URL
			if what == "nothing" {
				held.answers(http.StatusOK)
				continue
			}
			held.answers(http.StatusUnauthorized)
			f.invalidGrant(what, f.refresh(held))
			f.invalidGrant(what, f.exchange(code, "resource", ""))
		}
	})
}

// outage fails every commit while it is on.
type outage struct {
	store.Store
	on atomic.Bool
}

func (o *outage) Commit(ctx context.Context, writes ...store.Write) error {
	if o.on.Load() {
		return fault.Unreachable(errors.New("outage"))
	}
	return o.Store.Commit(ctx, writes...)
}

func TestAnOutageNeitherSignsOutNorClaimsToRevoke(t *testing.T) {
	t.Parallel()
	var db outage
	f := newFlow(t, kit.OnSQLite(t, kit.Config{Env: preregistered.Env, Wrap: func(inner store.Store) store.Store {
		db.Store = inner
		return &db
	}}))
	held, code := f.connect(), f.code()
	db.on.Store(true)
	for _, response := range []kit.Response{f.refresh(held), f.exchange(code), f.Post("/oauth/revoke", url.Values{"client_id": {f.client}, "token": {held.Key}})} {
		f.refused("during the outage", response, http.StatusServiceUnavailable, "temporarily_unavailable")
	}
	db.on.Store(false)
	f.issued(f.refresh(held)).answers(http.StatusOK)
	f.issued(f.exchange(code)).answers(http.StatusOK)
}
