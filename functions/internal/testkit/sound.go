package testkit

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/backup"
	"github.com/aedifica/aedifica/functions/internal/migrate"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store/sqlite"
)

// Differences returns what `aedifica check` would find in the firm.
func (f *Firm) Differences() []migrate.Difference {
	f.T.Helper()
	scratch := Must(sqlite.Open(f.T.Context(), filepath.Join(f.T.TempDir(), "scratch.db")))(f.T)
	defer func() { Check(f.T, scratch.Close()) }()
	return Must(migrate.Check(f.T.Context(), f.World.App.Store, scratch, model.ID(f.ID)))(f.T)
}

// Sound reports each piece of the firm's derived data that does not follow from its records.
func (f *Firm) Sound() {
	f.T.Helper()
	Equal(f.T, "what check finds", f.Differences(), nil)
}

// Restored puts a backup's firm into the world's store, migrates it if it is of an earlier format, and seats its owner.
func (w *World) Restored(t *testing.T, path string) *Firm {
	t.Helper()
	summary := Must(backup.Restore(t.Context(), w.App.Store, bytes.NewReader(Must(os.ReadFile(path))(t))))(t)
	return w.FirmOf(t, string(summary.OrgID))
}

// FirmOf seats the first owner of a firm that the store already holds.
func (w *World) FirmOf(t *testing.T, org string) *Firm {
	t.Helper()
	Check(t, w.App.Migrator.Migrate(t.Context(), model.ID(org)))
	owner := Must(w.App.Auth.Operator(t.Context(), model.ID(org)))(t)
	f := &Firm{Client: &Client{T: t}, World: w, ID: org, Owner: access.Profile{OrgID: owner.Org.ID, MemberID: owner.Member.ID}}
	f.Client = f.NewClient(access.Read, access.Write)
	return f
}

// InOwnProject puts a World on the emulators into a project that no other test
// shares, for a fixture whose firm has a fixed id. Nobody can sign in there.
func InOwnProject() Config {
	return Config{Env: map[string]string{"GCLOUD_PROJECT": "demo-" + string(model.NewID())}}
}

// EachStoreAlone is EachStore for a fixture whose firm has a fixed id. On the emulators nobody can sign in.
func EachStoreAlone(t *testing.T, test func(*testing.T, *World)) {
	t.Helper()
	eachStore(t, test, nil, []Config{InOwnProject()})
}
