package release_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/emulator"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/memory"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

func TestEachOperationLogsOneLineThatCloudLoggingReads(t *testing.T) {
	t.Parallel()
	w := kit.OnSQLite(t)
	f := w.NewFirm(t)
	created := f.Do(http.MethodPost, "/v1/contacts", `{"name":"Private Person"}`, "Idempotency-Key", "one")
	f.Refused(fault.NotFound, "get_contact", `{"id":"private"}`)

	lines := strings.Split(strings.TrimSpace(w.Logs.String()), "\n")
	if len(lines) != 2 {
		t.Fatalf("want two lines: %s", w.Logs)
	}
	kit.Has(t, gjson.Parse(lines[0]), "severity", "INFO", "message", "create_contact: ok", "operation", "create_contact",
		"organization", f.ID, "outcome", "ok", "requestId", created.Header.Get("X-Request-Id"))
	kit.Has(t, gjson.Parse(lines[1]), "severity", "INFO", "operation", "get_contact", "organization", f.ID, "outcome", "not_found")
	for _, line := range lines {
		kit.Equal(t, "valid JSON", gjson.Valid(line), true)
		kit.Must(time.Parse(time.RFC3339, gjson.Get(line, "time").Str))(t)
		kit.Equal(t, "a duration", gjson.Get(line, "durationMs").Num > 0, true)
		kit.Equal(t, "length of the request id", len(gjson.Get(line, "requestId").Str), 16)
		kit.Lacks(t, strings.ToLower(line), "private", strings.ToLower(f.Key))
	}
}

func TestHealthNeedsNoStoreAndAFailureOfOursIsAnError(t *testing.T) {
	t.Parallel()
	w := kit.OnSQLite(t)
	f := w.NewFirm(t)
	kit.Check(t, w.App.Store.Close())
	kit.Has(t, f.Do(http.MethodGet, "/health", "").JSON(), "status", "ok")
	kit.Equal(t, "logged for /health", w.Logs.String(), "")

	failed := f.Do(http.MethodGet, "/v1/contacts", "")
	kit.Has(t, gjson.Parse(w.Logs.String()), "severity", "ERROR", "outcome", "internal", "requestId", failed.Header.Get("X-Request-Id"))
	kit.Contains(t, gjson.Get(w.Logs.String(), "cause").Str, "closed")
	kit.Lacks(t, failed.Body, "closed")
}

func TestServeFinishesARequestUnderWayWhenToldToStop(t *testing.T) {
	t.Parallel()
	w := kit.OnSQLite(t)
	f := w.NewFirm(t)
	address := emulator.Loopback(kit.Must(emulator.FreePorts(t.Context(), 1))(t)[0])
	serve := kit.Aedifica(t, w.Env(), "serve", "--addr", address)
	kit.Check(t, serve.Start())
	t.Cleanup(func() { _ = serve.Process.Kill() })
	listens := func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	}
	kit.Eventually(t, 2*time.Minute, "the server", listens)

	const body = `{"name":"Written while stopping"}`
	conn := kit.Must(net.Dial("tcp", address))(t)
	defer func() { _ = conn.Close() }()
	kit.Must(fmt.Fprintf(conn, "POST /v1/contacts HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nIdempotency-Key: k\r\n"+
		"Content-Type: application/json\r\nContent-Length: %d\r\nExpect: 100-continue\r\n\r\n", address, f.Key, len(body)))(t)
	answers := bufio.NewReader(conn)
	status := func() int {
		response, err := http.ReadResponse(answers, nil)
		kit.Check(t, err)
		kit.Check(t, response.Body.Close())
		return response.StatusCode
	}
	kit.Equal(t, "the handler waits for the body", status(), http.StatusContinue)

	kit.Check(t, serve.Process.Signal(syscall.SIGTERM))
	kit.Eventually(t, 2*time.Minute, "new connections to be refused", func() bool { return !listens() })
	kit.Must(io.WriteString(conn, body))(t)
	kit.Equal(t, "status", status(), http.StatusCreated)
	kit.Check(t, serve.Wait())
	kit.Has(t, f.Call("list_contacts", `{}`), "items.0.name", "Written while stopping")
}

func TestHeavyWorkIsAskedToComeBackWhileLightCallsGoOn(t *testing.T) {
	t.Parallel()
	const size = 8 << 20
	pool := memory.NewPool(size, time.Millisecond)
	f := kit.OnSQLite(t, kit.Config{Tune: func(a *app.App) { a.Runner.Memory = pool }}).NewFirm(t)
	heavy := func() kit.Response {
		return f.Do(http.MethodPost, wire.CallPath, `{"name":"whoami","args":{}}`+strings.Repeat(" ", 200_000))
	}
	other, end := pool.Begin(t.Context())
	kit.Check(t, memory.Need(other, size))
	refused := heavy()
	kit.Equal(t, "status and Retry-After", fmt.Sprint(refused.Status, " ", refused.Header.Get("Retry-After")), "503 1")
	f.Call("whoami", `{}`)
	end()
	kit.Equal(t, "once there is room", heavy().Status, http.StatusOK)
}
