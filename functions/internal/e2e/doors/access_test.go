package doors_test

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

var (
	paging     = record.Paging{Limit: 100}
	bothScopes = access.KeySpec{Scopes: []access.Scope{access.Read, access.Write}}
)

// interrupted runs a step just before the next commit reaches the real store.
type interrupted struct {
	store.Store
	step atomic.Pointer[func()]
}

func (s *interrupted) Commit(ctx context.Context, writes ...store.Write) error {
	if step := s.step.Swap(nil); step != nil {
		(*step)()
	}
	return s.Store.Commit(ctx, writes...)
}

// newAdmin returns a client whose key lives on a new admin, and that admin's id.
func newAdmin(t *testing.T, f *kit.Firm) (*kit.Client, model.ID) {
	t.Helper()
	id := model.ID(f.AddMember(`{"name":"Abel","role":"admin"}`))
	admin := kit.Must(f.World.App.Auth.PersonAt(t.Context(), access.Profile{OrgID: f.Owner.OrgID, MemberID: id}))(t)
	return f.ClientOf(admin, bothScopes), id
}

func changeMember(ctx context.Context, owner *access.Person, id model.ID, patch string) error {
	change, err := schema.Read[schema.Patch[*model.Member]]([]byte(patch))
	if err == nil {
		_, err = crew.UpdateMember(ctx, owner, record.VersionRef{ID: id, Version: 1}, change)
	}
	return err
}

func TestAccessThatEndsBeforeTheCommitWritesNothing(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		quote := f.Create("create_quote_draft", `{}`)
		person, owner := f.Person(), f.Person()
		endings := map[string]func(key, admin model.ID) error{
			"revoked":     func(key, _ model.ID) error { return person.Revoke(t.Context(), model.ActorAPIKey, key) },
			"rotated":     func(key, _ model.ID) error { _, err := person.RotateKey(t.Context(), key); return err },
			"demoted":     func(_, admin model.ID) error { return changeMember(t.Context(), owner, admin, `{"role":"member"}`) },
			"deactivated": func(_, admin model.ID) error { return changeMember(t.Context(), owner, admin, `{"active":false}`) },
		}
		for name, end := range endings {
			for tool, args := range map[string]string{
				"create_contact":        kit.Fresh(`{"name":"Ana"}`),
				"update_document_draft": kit.Patching(quote, `{"title":"New"}`),
				"request_send_document": kit.Asking(kit.ID(quote)),
			} {
				client, admin := newAdmin(t, f)
				ended := make(chan map[string]string, 1)
				w.App.Store.(*interrupted).step.Store(new(func() {
					if err := end(client.KeyID, admin); err != nil {
						t.Error(err)
					}
					ended <- f.Data()
				}))
				client.Refused(fault.Unauthenticated, tool, args)
				kit.Equal(t, name+" during "+tool, f.Data(), <-ended)
			}
		}

		// A change of the member that ends nothing costs only a second attempt.
		client, admin := newAdmin(t, f)
		w.App.Store.(*interrupted).step.Store(new(func() {
			if err := changeMember(t.Context(), owner, admin, `{"hourlyCost":"20"}`); err != nil {
				t.Error(err)
			}
		}))
		kit.Has(t, client.Create("create_contact", `{"name":"Ana"}`), "version", "1")
	}, kit.Config{Wrap: func(db store.Store) store.Store { return &interrupted{Store: db} }})
}

func TestAnOpenStdioConnectionKeepsNoAccess(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		session := kit.Stdio(t, w.Env("AEDIFICA_API_KEY="+f.Key))
		kit.Has(t, kit.CallIn(t, session, "whoami", `{}`), "orgId", f.ID, "credential.kind", "api_key")
		kit.Check(t, f.Person().Revoke(t.Context(), model.ActorAPIKey, f.KeyID))
		kit.Equal(t, "the next call", kit.TryIn(t, session, "whoami", `{}`).Code, fault.Unauthenticated)
		if _, err := session.ListTools(t.Context(), nil); err == nil {
			t.Error("tools are still listed")
		}
	})
}

func TestKeysExpireRotateAndAreStoredAsHashes(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		client := f.ClientOf(f.Person(), access.KeySpec{Expires: f.Person().Today().AddDays(1)})
		kit.Has(t, client.Call("whoami", `{}`), "scopes", `["read"]`, "toolset", "standard")
		rotated := *client
		rotated.Key = kit.Must(f.Person().RotateKey(t.Context(), client.KeyID))(t).Secret
		client.Refused(fault.Unauthenticated, "whoami", `{}`)
		kit.Has(t, rotated.Call("whoami", `{}`), "credential.id", string(client.KeyID))
		w.Advance(50 * time.Hour)
		rotated.Refused(fault.Unauthenticated, "whoami", `{}`)

		stored := w.Logs.String()
		for _, row := range append(w.Rows(f.ID, store.APIKeys), w.Rows(f.ID, store.Audit)...) {
			stored += row.Key.ID + string(row.Data)
		}
		kit.Lacks(t, stored, client.Key[9:30], rotated.Key[9:30], f.Key[9:30])
	})
}

func TestATestKeyWorksOnlyOnTheEmulator(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		client := f.ClientOf(f.Person(), access.KeySpec{Test: true})
		kit.Equal(t, "prefix", client.Key[:9], "aed_test_")
		kit.Equal(t, "admitted", client.Try("whoami", `{}`).Code == "", !w.App.Settings.Local())
	})
}

func TestAWrongCredentialGets401AndSpendsNoQuota(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		for _, key := range []string{"", "x", f.Key[:len(f.Key)-1], f.Key + "A", strings.ToLower(f.Key), "aed_atk_" + f.Key[9:], "aed_live_a/b"} {
			stranger := kit.Client{T: t, URL: w.URL, Key: key}
			for _, response := range []kit.Response{stranger.RPC("tools/list", `{}`), stranger.Do(http.MethodGet, "/v1/contacts", "")} {
				kit.Equal(t, "status", response.Status, http.StatusUnauthorized)
				kit.Has(t, response.JSON(), "error.code", "unauthenticated")
				kit.Contains(t, response.Header.Get("WWW-Authenticate"), "Bearer")
			}
		}
		kit.Equal(t, "counters", len(w.Rows(f.ID, store.RateLimits)), 0)
	})
}

func TestTheRateLimitEndsWithItsMinute(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		f.Configure(`{"language":"pt"}`)
		now := time.Now().Truncate(time.Minute).Add(15 * time.Second)
		w.App.Auth.Now = func() time.Time { return now }
		f.Call("whoami", `{}`)
		kit.Contains(t, f.Refused(fault.RateLimited, "whoami", `{}`), "Aguarde 45 segundos")
		f.NewClient(access.Read).Call("whoami", `{}`)
		now = now.Add(45 * time.Second)
		f.Call("whoami", `{}`)
	}, kit.Config{Env: map[string]string{"AEDIFICA_RATE_LIMIT": "1"}})
}

func TestANewerStorageFormatIsNotTouched(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		org, row, err := store.Load[model.Organization](t.Context(), w.App.Store, f.Person().OrgKey())
		kit.Check(t, err)
		org.Format++
		kit.Check(t, w.App.Store.Commit(t.Context(), store.Swap(store.Holding(row, org))))
		kit.Contains(t, f.Refused(fault.Unavailable, "create_contact", kit.Fresh(`{"name":"Ana"}`)), "Upgrade Aedifica")
		kit.Equal(t, "contacts", len(w.Rows(f.ID, store.Contacts)), 0)
	})
}

func TestFirestoreRulesDenyEveryClient(t *testing.T) {
	t.Parallel()
	w := kit.OnEmulators(t)
	f := w.NewFirm(t)
	contact := kit.ID(f.Create("create_contact", `{"name":"Ana"}`))
	kit.Check(t, w.App.Firebase.SetPassword(t.Context(), f.Owner.MemberID, "a long password"))
	auth := kit.Client{T: t, URL: "http://" + w.App.Settings.AuthEmulator}
	idToken := auth.Do(http.MethodPost, "/identitytoolkit.googleapis.com/v1/accounts:signInWithPassword?key=test",
		`{"email":"`+f.OwnerEmail+`","password":"a long password","returnSecureToken":true}`).JSON().Get("idToken").Str
	kit.Contains(t, idToken, ".")

	documents := "http://" + w.App.Settings.FirestoreEmulator + "/v1/projects/" + w.App.Settings.Project + "/databases/(default)/documents/organizations/" + f.ID
	// The emulator's own admin shows that the paths are right.
	kit.Equal(t, "the server's read", (&kit.Client{T: t, URL: documents, Key: "owner"}).Do(http.MethodGet, "/contacts/"+contact, "").Status, http.StatusOK)
	before := f.Data()
	for who, token := range map[string]string{"the signed-in owner": idToken, "an anonymous client": ""} {
		client := kit.Client{T: t, URL: documents, Key: token}
		for _, response := range []kit.Response{
			client.Do(http.MethodGet, "", ""),
			client.Do(http.MethodGet, "/contacts", ""),
			client.Do(http.MethodGet, "/contacts/"+contact, ""),
			client.Do(http.MethodPatch, "/contacts/"+contact, `{"fields":{}}`),
			client.Do(http.MethodPost, "/members", `{"fields":{}}`),
			client.Do(http.MethodDelete, "/contacts/"+contact, ""),
		} {
			kit.Equal(t, who, response.Status, http.StatusForbidden)
		}
	}
	kit.Equal(t, "data", f.Data(), before)
	kit.Equal(t, "an ID token as a credential", (&kit.Client{T: t, URL: w.URL, Key: idToken}).Do(http.MethodGet, "/v1/whoami", "").Status, http.StatusUnauthorized)
}
