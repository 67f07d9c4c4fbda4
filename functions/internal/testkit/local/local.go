// Package local gives a test a firm on a real local store, with no server and no subject.
package local

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/store/sqlite"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

// Firm is a firm whose owner has made a key with both scopes.
type Firm struct {
	Store store.Store
	Auth  *access.Authenticator
	Owner *access.Person
	Key   access.IssuedKey

	t *testing.T
}

// NewFirm makes a store that lasts as long as the test, and a firm in it.
func NewFirm(t *testing.T) *Firm {
	t.Helper()
	db := assert.Must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "aedifica.db")))(t)
	t.Cleanup(func() { assert.Check(t, db.Close()) })
	return (&Firm{Store: db, t: t}).Another()
}

// Another makes a second firm in the same store.
func (f *Firm) Another() *Firm {
	t := f.t
	t.Helper()
	other := &Firm{Store: f.Store, Auth: access.NewAuthenticator(f.Store, access.Options{RateLimit: 1_000_000, Now: time.Now}), t: t}
	profile := assert.Must(other.Auth.CreateOrg(t.Context(), model.NewOrganization("Test Builders", i18n.English), &model.Member{Name: "Olga Owner"}))(t)
	other.Owner = assert.Must(other.Auth.PersonAt(t.Context(), profile))(t)
	other.Key = assert.Must(other.Owner.CreateKey(t.Context(), access.KeySpec{Scopes: []access.Scope{access.Read, access.Write}}))(t)
	return other
}

// Caller authenticates the key anew.
func (f *Firm) Caller() *access.Caller {
	f.t.Helper()
	return assert.Must(f.Auth.Authenticate(f.t.Context(), f.Key.Secret))(f.t)
}

// Row reads one of the firm's rows.
func (f *Firm) Row(collection store.Collection, id model.ID) store.Row {
	f.t.Helper()
	return assert.Must(f.Store.Get(f.t.Context(), f.Owner.Key(collection, id)))(f.t)[0]
}
