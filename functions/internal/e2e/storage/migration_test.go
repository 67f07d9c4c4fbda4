package storage_test

import (
	"bufio"
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/migrate"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

const (
	keyedStore = "testdata/format-1/keyed.db.gz"
	keyedCalls = "testdata/format-1/keyed.json.gz"
)

// oldFirm is a firm as 0.1.0 left it, with an API key and the calls that it made.
type oldFirm struct {
	*kit.World
	id       model.ID
	recorded gjson.Result
}

// withStoreFile starts a World on a gzipped SQLite file.
func withStoreFile(t *testing.T, path string) *kit.World {
	t.Helper()
	folder := t.TempDir()
	kit.Check(t, os.WriteFile(filepath.Join(folder, "aedifica.db"), []byte(unzipped(t, path)), 0o600))
	return kit.OnSQLite(t, kit.Config{Env: map[string]string{"AEDIFICA_DATA_DIR": folder}})
}

func oldOnSQLite(t *testing.T) oldFirm {
	t.Helper()
	recorded := gjson.Parse(unzipped(t, keyedCalls))
	return oldFirm{withStoreFile(t, keyedStore), model.ID(recorded.Get("orgId").Str), recorded}
}

// oldOnFirestore copies the rows one by one, since a backup would leave the key out.
func oldOnFirestore(t *testing.T) oldFirm {
	t.Helper()
	f := oldOnSQLite(t)
	var writes []store.Write
	for _, row := range f.rows(t) {
		// An index is summed up in a row with no key, and format 1 has none.
		if row.Key.Collection != "" {
			writes = append(writes, store.Put(row))
		}
	}
	f.World = kit.OnEmulators(t, kit.InOwnProject())
	for batch := range slices.Chunk(writes, 300) {
		kit.Check(t, f.App.Store.Commit(t.Context(), batch...))
	}
	return f
}

func eachOldStore(t *testing.T, test func(t *testing.T, fresh func(*testing.T) oldFirm)) {
	t.Parallel()
	for name, fresh := range map[string]func(*testing.T) oldFirm{"sqlite": oldOnSQLite, "firestore": oldOnFirestore} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, fresh)
		})
	}
}

// rows returns the whole store but for its counters, with tags.
func (f oldFirm) rows(t *testing.T) (rows []store.Row) {
	t.Helper()
	for _, collection := range store.Declarations {
		if collection.Content != nil {
			// How an index is divided into rows varies.
			rows = append(rows, store.Holding(store.Row{}, kit.Must(collection.Content(t.Context(), f.App.Store, string(f.id)))(t)))
			continue
		}
		query := store.Query{Org: string(f.id), Collection: collection.Name, Limit: 500, WithTags: true}
		if collection.TopLevel {
			query.Org = ""
		}
		for row, err := range store.Walk(t.Context(), f.App.Store, query) {
			kit.Check(t, err)
			if row.Revision = 0; collection.Name != store.RateLimits {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func (f oldFirm) org(t *testing.T) *model.Organization {
	t.Helper()
	org, _, err := store.Load[*model.Organization](t.Context(), f.App.Store, store.OrgKey(f.id))
	kit.Check(t, err)
	return org
}

func (f oldFirm) assistant(t *testing.T) *kit.Client {
	return &kit.Client{T: t, URL: f.URL, Key: f.recorded.Get("key").Str}
}

// migratedRows is how an undisturbed migration ends.
func migratedRows(t *testing.T) []store.Row {
	t.Helper()
	f := oldOnSQLite(t)
	kit.Check(t, f.App.Migrator.Migrate(t.Context(), f.id))
	return f.rows(t)
}

func TestOldKeysAndIdempotencyKeysWorkFromTheFirstUse(t *testing.T) {
	eachOldStore(t, func(t *testing.T, fresh func(*testing.T) oldFirm) {
		f := fresh(t)
		kit.Equal(t, "the format before", f.org(t).Format, 1)
		assistant := f.assistant(t)
		kit.Has(t, assistant.Call("whoami", `{}`), "orgId", string(f.id))
		kit.Equal(t, "ready", f.org(t).Ready(), true)

		before := f.rows(t)
		for _, call := range f.recorded.Get("calls").Array() {
			tool := call.Get("tool").Str
			stillShows(t, tool, assistant.Call(tool, call.Get("args").Raw), call.Get("result"))
		}
		kit.Equal(t, "the store after the replays", f.rows(t), before)

		again := assistant.Call("import_rows", `{"as":"contacts","idempotencyKey":"new","rows":[{"name":"Carla Fictícia","importKey":"linha 1"}]}`)
		kit.Has(t, again, "created", "0", "unchanged", "1")
		pending := f.recorded.Get(`calls.#(tool=="request_finalize_document")`)
		kit.Has(t, assistant.Call("request_finalize_document", kit.Asking(pending.Get("args.entityId").Str)), "id", pending.Get("result.id").Str)
		f.FirmOf(t, string(f.id)).Sound()
	})
}

var errKilled = errors.New("the process was killed")

// mortal is a store as one process sees it, which dies just before or just after some commit.
type mortal struct {
	store.Store
	commits    int
	afterwards bool
}

func (m *mortal) Commit(ctx context.Context, writes ...store.Write) error {
	if m.commits--; m.commits >= 0 {
		return m.Store.Commit(ctx, writes...)
	}
	if m.afterwards {
		return errors.Join(errKilled, m.Store.Commit(ctx, writes...))
	}
	return errKilled
}

func (m *mortal) Get(ctx context.Context, keys ...store.Key) ([]store.Row, error) {
	if m.commits < 0 {
		return nil, errKilled
	}
	return m.Store.Get(ctx, keys...)
}

func TestAMigrationCutAtAnyCommitEndsTheSame(t *testing.T) {
	eachOldStore(t, func(t *testing.T, fresh func(*testing.T) oldFirm) {
		want, random := migratedRows(t), rand.New(rand.NewPCG(1, 2))
		for cuts := 0; cuts < 20; {
			f := fresh(t)
			for !f.org(t).Ready() {
				err := migrate.Migrator{Store: &mortal{f.App.Store, random.IntN(2), random.IntN(2) == 0}}.Migrate(t.Context(), f.id)
				if err != nil && !errors.Is(err, errKilled) {
					t.Fatal(err)
				}
				cuts++
			}
			kit.Equal(t, "the store", f.rows(t), want)
		}
	})
}

func TestAKilledMigrateCommandEndsTheSame(t *testing.T) {
	t.Parallel()
	want, random := migratedRows(t), rand.New(rand.NewPCG(3, 4))
	for kills := 0; kills < 20; {
		f := oldOnSQLite(t)
		for began := false; !f.org(t).Ready(); {
			command := kit.Aedifica(t, f.Env(), "migrate")
			lines := bufio.NewScanner(kit.Must(command.StderrPipe())(t))
			kit.Check(t, command.Start())
			// It names the store, and from then on each stage as it starts.
			for range 1 + random.IntN(3) {
				lines.Scan()
			}
			time.Sleep(time.Duration(random.Int64N(int64(3 * time.Millisecond))))
			_ = command.Process.Kill()
			if err := command.Wait(); command.ProcessState.ExitCode() > 0 {
				t.Fatalf("%v: %s", err, lines.Text())
			}
			if began = began || f.org(t).Upkeep != nil; began {
				kills++
			}
		}
		kit.Equal(t, "the store", f.rows(t), want)
	}
}

func TestMigrationsThatRaceEndTheSame(t *testing.T) {
	eachOldStore(t, func(t *testing.T, fresh func(*testing.T) oldFirm) {
		f := fresh(t)
		commands := []*exec.Cmd{kit.Aedifica(t, f.Env(), "migrate"), kit.Aedifica(t, f.Env(), "migrate", "--org", string(f.id))}
		for _, ran := range kit.Together(len(commands), func(i int) kit.Ran { return kit.Run(t, commands[i]) }) {
			if ran.Exit != 0 {
				t.Error(ran.Stderr)
			}
			kit.Has(t, gjson.Parse(ran.Stdout), "format", "2", "firms", "1")
		}
		kit.Equal(t, "the store", f.rows(t), migratedRows(t))
	})
}

func TestALocalStoreIsCopiedAsideFirst(t *testing.T) {
	t.Parallel()
	f := oldOnSQLite(t)
	before := f.rows(t)
	_, progress := aedifica(t, f.World, "migrate")
	kit.Contains(t, progress, "rebuild catalogItems")

	aside := filepath.Join(f.App.Settings.DataDir, "aedifica-format-1-"+string(f.id)+".db")
	folder := t.TempDir()
	if runtime.GOOS != "windows" {
		kit.Equal(t, "permissions", kit.Must(os.Stat(aside))(t).Mode().Perm(), 0o600)
	}
	kit.Check(t, os.Rename(aside, filepath.Join(folder, "aedifica.db")))
	copied := oldFirm{kit.OnSQLite(t, kit.Config{Env: map[string]string{"AEDIFICA_DATA_DIR": folder}}), f.id, f.recorded}
	kit.Equal(t, "the copy", copied.rows(t), before)
}

func TestABackupLeavesAnOldFirmAsItIs(t *testing.T) {
	t.Parallel()
	f, path := oldOnSQLite(t), filepath.Join(t.TempDir(), "before.gz")
	aedifica(t, f.World, "backup", path)
	kit.Equal(t, "the format", f.org(t).Format, 1)
	kit.Contains(t, unzipped(t, path), `"kind":"aedifica-backup","format":1`)

	other := oldFirm{kit.OnSQLite(t), f.id, f.recorded}
	aedifica(t, other.World, "restore", path)
	kit.Equal(t, "a restored firm is ready", other.org(t).Ready(), true)
	aedifica(t, other.World, "check")
}

func TestALargeFirmIsAskedToWaitAndEachRequestTakesItFurther(t *testing.T) {
	t.Parallel()
	f := oldOnSQLite(t)
	// The request's time runs out after a few batches.
	f.App.Auth.Upgrade = func(ctx context.Context, org model.ID) error {
		ctx, timeUp := context.WithCancel(ctx)
		defer timeUp()
		return migrate.Migrator{Store: f.App.Store, Progress: func(string, int) { timeUp() }}.OnFirstUse(time.Hour)(ctx, org)
	}
	assistant, waits := f.assistant(t), 0
	for ; waits < 200 && !f.org(t).Ready(); waits++ {
		if answer := assistant.Do(http.MethodGet, "/v1/whoami", ""); answer.Status != http.StatusOK {
			kit.Equal(t, "status", answer.Status, http.StatusServiceUnavailable)
			kit.Contains(t, answer.Body+answer.Header.Get("Retry-After"), "being upgraded", "aedifica migrate", "1")
		}
	}
	kit.Equal(t, "it took several requests", waits > 3, true)
	kit.Has(t, assistant.Call("whoami", `{}`), "orgId", string(f.id))
}
