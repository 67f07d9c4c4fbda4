package bridge_test

import (
	"context"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

const oneLine = `{"editor":{"positions":[{"title":"Tiling","quantity":"2","unitPrice":"50"}]}}`

// remote is the whole environment of a machine that has only a server's address, and perhaps more.
func remote(t *testing.T, url string, more ...string) []string {
	return append([]string{"HOME=" + t.TempDir(), "AEDIFICA_URL=" + url}, more...)
}

func toolsOf(t *testing.T, session *mcp.ClientSession) []*mcp.Tool {
	t.Helper()
	return kit.Must(session.ListTools(t.Context(), nil))(t).Tools
}

func toolNames(t *testing.T, session *mcp.ClientSession) (names []string) {
	t.Helper()
	for _, tool := range toolsOf(t, session) {
		names = append(names, tool.Name)
	}
	return names
}

// run runs the binary to its end with the given input.
func run(t *testing.T, env []string, input string, args ...string) kit.Ran {
	t.Helper()
	command := kit.Aedifica(t, env, args...)
	command.Stdin = strings.NewReader(input)
	return kit.Run(t, command)
}

// made runs a command that must succeed, and returns what it printed.
func made(t *testing.T, env []string, args ...string) gjson.Result {
	t.Helper()
	ran := run(t, env, "", args...)
	if ran.Exit != 0 {
		t.Fatalf("%v: exit %d: %s", args, ran.Exit, ran.Stderr)
	}
	return gjson.Parse(ran.Stdout)
}

func newService(t *testing.T, w *kit.World) *kit.Client {
	t.Helper()
	issued := kit.Must(w.App.Auth.CreateService(t.Context(), access.ServiceSpec{Name: "Site assistant", Toolset: access.All}))(t)
	return &kit.Client{T: t, URL: w.URL, Key: issued.Secret, KeyID: issued.ID}
}

// grantingFirm founds a firm that grants the service.
func grantingFirm(t *testing.T, w *kit.World, service *kit.Client, scopes ...access.Scope) *kit.Firm {
	t.Helper()
	firm := w.NewFirm(t)
	grant(t, firm.Person(), service, scopes...)
	return firm
}

func grant(t *testing.T, person *access.Person, service *kit.Client, scopes ...access.Scope) {
	t.Helper()
	kit.Must(person.GrantService(t.Context(), access.GrantSpec{ServiceID: service.KeyID, Scopes: scopes}))(t)
}

func contactIn(org string) string {
	return `{"orgId":"` + org + `",` + kit.Fresh(`{"name":"Ana"}`)[1:]
}

// stopClock keeps a test inside one window of every quota.
func stopClock(a *app.App) {
	now := time.Now()
	a.Auth.Now = func() time.Time { return now }
}

// ownHour moves to the start of an hour that no other test on the shared emulator counts in.
func ownHour(w *kit.World) {
	w.Advance(time.Until(time.Now().Truncate(time.Hour).Add(time.Duration(1+rand.N(1_000_000))*time.Hour + time.Minute)))
}

// watched counts the real store's writes, and lets a test act just before one commit.
type watched struct {
	store.Store
	counted      atomic.Int64
	beforeCommit atomic.Pointer[func()]
}

func watch(db store.Store) store.Store { return &watched{Store: db} }

func watcherOf(w *kit.World) *watched { return w.App.Store.(*watched) }

func (s *watched) CountUp(ctx context.Context, key store.Key, expiresAt time.Time, unchanged ...store.Row) (int64, error) {
	s.counted.Add(1)
	return s.Store.CountUp(ctx, key, expiresAt, unchanged...)
}

func (s *watched) Commit(ctx context.Context, writes ...store.Write) error {
	if act := s.beforeCommit.Swap(nil); act != nil {
		(*act)()
	}
	return s.Store.Commit(ctx, writes...)
}
