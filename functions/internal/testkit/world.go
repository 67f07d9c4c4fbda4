// Package testkit runs the real services on real stores for tests. Nothing in it is a mock.
package testkit

import (
	"bytes"
	"maps"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aedifica/aedifica/emulator"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/store/sqlite"
)

// World is the three functions on one store, behind one loopback address.
type World struct {
	App *app.App
	URL string
	// Logs holds all that the services logged.
	Logs *Output

	t      *testing.T
	env    map[string]string
	offset atomic.Int64
}

// Config changes a World. The zero value has a rate limit that no test reaches.
type Config struct {
	// Env adds settings; an empty value removes one.
	Env map[string]string
	// Wrap stands between the services and the real store, to watch or time its calls.
	Wrap func(store.Store) store.Store
	// Tune runs before the routes are built.
	Tune func(*app.App)
}

// EachStore runs a test on SQLite and on the emulators, in parallel with others.
func EachStore(t *testing.T, test func(*testing.T, *World), config ...Config) {
	t.Helper()
	eachStore(t, test, config, config)
}

func eachStore(t *testing.T, test func(*testing.T, *World), local, emulated []Config) {
	t.Helper()
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		test(t, OnSQLite(t, local...))
	})
	t.Run("firestore", func(t *testing.T) {
		t.Parallel()
		test(t, OnEmulators(t, emulated...))
	})
}

// OnSQLite starts a World on a new local store.
func OnSQLite(t *testing.T, config ...Config) *World {
	t.Helper()
	return start(t, map[string]string{"AEDIFICA_DATA_DIR": t.TempDir()}, config)
}

// OnEmulators starts a World on the emulators, which all tests share: each makes its own firms.
func OnEmulators(t *testing.T, config ...Config) *World {
	t.Helper()
	env := map[string]string{"GCLOUD_PROJECT": emulator.Project}
	for _, name := range []string{"FIRESTORE_EMULATOR_HOST", "FIREBASE_AUTH_EMULATOR_HOST"} {
		if env[name] = os.Getenv(name); env[name] == "" {
			Lacking(t, "the emulators")
		}
	}
	return start(t, env, config)
}

// Lacking skips a test that needs more than Go, except under scripts/test, where it fails.
func Lacking(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("AEDIFICA_TEST_ALL") != "" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("this test needs %s: run scripts/test", what)
}

func start(t *testing.T, env map[string]string, configs []Config) *World {
	t.Helper()
	var config Config
	if len(configs) > 0 {
		config = configs[0]
	}
	server := httptest.NewUnstartedServer(nil)
	w := &World{URL: "http://" + server.Listener.Addr().String(), Logs: &Output{}, t: t, env: env}
	env["OAUTH_ISSUER"], env["OAUTH_RESOURCE_URL"], env["AEDIFICA_RATE_LIMIT"] = w.URL, w.URL+"/mcp", "1000000"
	maps.Copy(env, config.Env)
	settings := Must(app.LoadSettings(func(name string) string { return env[name] }))(t)
	var db store.Store
	if settings.Local() {
		db = Must(sqlite.Open(t.Context(), filepath.Join(settings.DataDir, "aedifica.db")))(t)
	} else {
		db = Must(app.OpenFirestore(t.Context(), settings))(t)
	}
	t.Cleanup(func() { Check(t, db.Close()) })
	if config.Wrap != nil {
		db = config.Wrap(db)
	}
	w.App = app.New(settings, db, logs.New(w.Logs))
	w.App.Auth.Now = func() time.Time { return time.Now().Add(time.Duration(w.offset.Load())) }
	if config.Tune != nil {
		config.Tune(w.App)
	}
	server.Config.Handler = w.App.Handler(app.Functions...)
	server.Start()
	t.Cleanup(server.Close)
	return w
}

// Advance moves the services' clock forward.
func (w *World) Advance(by time.Duration) { w.offset.Add(int64(by)) }

// Rows returns every row of a collection; org is empty for a top-level one.
func (w *World) Rows(org string, collection store.Collection) (rows []store.Row) {
	w.t.Helper()
	for row, err := range store.Walk(w.t.Context(), w.App.Store, store.Query{Org: org, Collection: collection, Limit: 500}) {
		Check(w.t, err)
		rows = append(rows, row)
	}
	return rows
}

// Output collects what several goroutines write.
type Output struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (o *Output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.Write(p)
}

func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.String()
}
