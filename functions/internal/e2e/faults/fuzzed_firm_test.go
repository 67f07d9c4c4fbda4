package faults_test

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/store/sqlite"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// watched counts a real store's writes.
type watched struct {
	store.Store
	writes atomic.Int64
}

func (w *watched) Commit(ctx context.Context, writes ...store.Write) error {
	err := w.Store.Commit(ctx, writes...)
	if err == nil {
		w.writes.Add(1)
	}
	return err
}

func (w *watched) CountUp(ctx context.Context, key store.Key, expires time.Time, unchanged ...store.Row) (int64, error) {
	w.writes.Add(1)
	return w.Store.CountUp(ctx, key, expires, unchanged...)
}

// fuzzedFirm is a firm that is called in process, where the fuzzer sees what its input reaches.
type fuzzedFirm struct {
	*app.App
	db     *watched
	key    string
	caller *access.Caller
	// names fills an argument's placeholders, such as $quote, with the ids of real records.
	names []string
}

func onLocalStore(tb testing.TB) *fuzzedFirm {
	tb.Helper()
	dir := tb.TempDir()
	db := kit.Must(sqlite.Open(tb.Context(), filepath.Join(dir, "aedifica.db")))(tb)
	tb.Cleanup(func() { kit.Check(tb, db.Close()) })
	env := map[string]string{"AEDIFICA_DATA_DIR": dir, "AEDIFICA_RATE_LIMIT": "1000000"}
	return newFuzzedFirm(tb, kit.Must(app.LoadSettings(func(name string) string { return env[name] }))(tb), db)
}

func newFuzzedFirm(tb testing.TB, settings app.Settings, db store.Store) *fuzzedFirm {
	tb.Helper()
	ctx, f := tb.Context(), &fuzzedFirm{db: &watched{Store: db}}
	f.App = app.New(settings, f.db, logs.New(io.Discard))
	owner := &model.Member{Name: "Olga Owner", Email: model.Email(model.NewID()) + "@firm.example"}
	founded := kit.Must(f.CreateOrg(ctx, model.NewOrganization("Test Builders", i18n.English), owner))(tb)
	person := kit.Must(f.Auth.PersonAt(ctx, access.Profile{OrgID: founded.OrgID, MemberID: founded.OwnerID}))(tb)
	f.key = kit.Must(person.CreateKey(ctx, access.KeySpec{Scopes: []access.Scope{access.Read, access.Write}}))(tb).Secret
	f.caller = kit.Must(f.Auth.Authenticate(ctx, f.key))(tb)
	f.names = []string{"$member", string(founded.OwnerID)}
	for _, c := range examples {
		if c.makes != "" {
			f.names = append(f.names, c.makes, kit.ID(f.must(tb, c.tool, c.args)))
		}
	}
	return f
}

// call holds any arguments to what every operation promises: JSON, or a clear refusal that wrote nothing.
func (f *fuzzedFirm) call(tb testing.TB, tool, args string) (gjson.Result, error) {
	tb.Helper()
	args = strings.NewReplacer(append(f.names, "$key", string(model.NewID()))...).Replace(args)
	if strings.Contains(args, `"$version"`) {
		args = strings.ReplaceAll(args, `"$version"`, f.versionOf(tb, gjson.Get(args, "id").Str))
	}
	before := f.db.writes.Load()
	result, err := f.Runner.Run(tb.Context(), f.caller, kit.Must(f.Runner.Tool(tool))(tb), []byte(args))
	switch {
	case fault.Is(err, fault.Internal), fault.Is(err, fault.Unavailable):
		tb.Errorf("%s %.700q: %v", tool, args, err)
	case err != nil && f.db.writes.Load() != before:
		tb.Errorf("%s %.700q wrote, and then failed: %v", tool, args, err)
	case err != nil && len(err.Error()) > 20_000:
		tb.Errorf("%s %.700q: a message of %d bytes", tool, args, len(err.Error()))
	case err == nil && !result.IsValid():
		tb.Errorf("%s %.700q gave broken JSON: %.700s", tool, args, result)
	}
	return gjson.ParseBytes(result), err
}

func (f *fuzzedFirm) must(tb testing.TB, tool, args string) gjson.Result {
	tb.Helper()
	result, err := f.call(tb, tool, args)
	if err != nil {
		tb.Fatalf("%s %.700s: %v", tool, args, err)
	}
	return result
}

func (f *fuzzedFirm) versionOf(tb testing.TB, id string) string {
	tb.Helper()
	if slices.Contains(f.names, id) {
		for _, collection := range []store.Collection{store.Documents, store.Contacts, store.Projects, store.CatalogItems, store.Extras, store.Assignments, store.TimeEntries} {
			if rows, err := f.db.Get(tb.Context(), f.caller.Key(collection, model.ID(id))); err == nil && rows[0].Exists() {
				return gjson.GetBytes(rows[0].Data, "version").Raw
			}
		}
	}
	return "1"
}
