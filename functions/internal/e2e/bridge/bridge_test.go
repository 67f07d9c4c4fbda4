package bridge_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/bridge"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/record"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// front stands before a world as a proxy would. intercept reports whether it has answered.
func front(t *testing.T, w *kit.World, intercept func(http.ResponseWriter, *http.Request, http.Handler) bool) string {
	behind := w.App.Handler(app.Functions...)
	return serve(t, func(out http.ResponseWriter, r *http.Request) {
		if !intercept(out, r, behind) {
			behind.ServeHTTP(out, r)
		}
	})
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// nowhere is an address of the test's own that hangs up on every request.
func nowhere(t *testing.T) string {
	return serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
}

func TestANewToolAppearsThroughAnUnchangedBridge(t *testing.T) {
	type greeting struct {
		Text string `json:"text" is:"required"`
	}
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		firm := w.NewFirm(t)
		session := kit.Stdio(t, remote(t, w.URL+"/mcp", "AEDIFICA_API_KEY="+firm.Key))
		kit.Equal(t, "the new tool is listed", slices.Contains(toolNames(t, session), "greet"), true)
		kit.Equal(t, "the list", toolsOf(t, session), toolsOf(t, firm.Official()))
		kit.Has(t, kit.CallIn(t, session, "greet", `{"text":"Olá"}`), "text", "Olá, Test Builders")
		kit.Equal(t, "a refusal", kit.TryIn(t, session, "greet", `{}`).Value.Raw, firm.Try("greet", `{}`).Value.Raw)
		_, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "no_such_tool"})
		kit.Contains(t, err.Error(), "no tool named")

		kit.Check(t, firm.Person().Revoke(t.Context(), model.ActorAPIKey, firm.KeyID))
		kit.Equal(t, "a call after revocation", kit.TryIn(t, session, "greet", `{"text":"Olá"}`).Code, fault.Unauthenticated)
		kit.Equal(t, "tools after revocation", toolNames(t, session), []string{bridge.DiagnosticTool})
	}, kit.Config{Tune: func(a *app.App) {
		a.Runner.Ops = append(a.Runner.Ops, ops.Define(ops.Reads,
			ops.About{Name: "greet", Title: "Greet", Toolset: access.Standard, Description: "Greets the firm."},
			func(_ context.Context, d *record.Session, in greeting) (greeting, error) {
				return greeting{in.Text + ", " + d.Org.Name}, nil
			}))
	}})
}

func TestWithTheServerDownOneToolSaysWhatToCheck(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		var up atomic.Bool
		url := front(t, w, func(http.ResponseWriter, *http.Request, http.Handler) bool {
			if !up.Load() {
				panic(http.ErrAbortHandler)
			}
			return false
		})
		key := w.NewFirm(t).Key
		session := kit.Stdio(t, remote(t, url, "AEDIFICA_API_KEY="+key))
		tools := toolsOf(t, session)
		kit.Equal(t, "tools", len(tools), 1)
		kit.Equal(t, "the tool", tools[0].Name, "aedifica_catalog_unavailable")
		kit.Contains(t, tools[0].Description, url, "did not answer", "server is running", "AEDIFICA_URL")
		kit.Lacks(t, tools[0].Description, key)
		kit.Equal(t, "calling it", kit.TryIn(t, session, tools[0].Name, `{}`).Code, fault.Unavailable)

		up.Store(true)
		kit.Contains(t, kit.CallIn(t, session, tools[0].Name, `{}`).Raw, "answers now")
		kit.Equal(t, "whoami is listed again", slices.Contains(toolNames(t, session), "whoami"), true)
	})
}

func TestTheBridgeReportsTheServersVersionAndItsSources(t *testing.T) {
	t.Parallel()
	url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`{"tools":[],"serverVersion":"99.1.0"}`))
	})
	kit.Equal(t, "version", kit.Stdio(t, remote(t, url)).InitializeResult().ServerInfo.Version, "99.1.0")

	aliased := run(t, []string{"AEDIFICA_API_URL=" + url, "AEDIFICA_SERVICE_SECRET=aed_svc_hush", "AEDIFICA_SIGNING_SECRET=hush"}, "", "mcp")
	kit.Equal(t, "stderr lines", strings.Count(aliased.Stderr, "\n"), 1)
	kit.Contains(t, aliased.Stderr, url, "from AEDIFICA_API_URL", "from AEDIFICA_SERVICE_SECRET", "from AEDIFICA_SIGNING_SECRET")
	kit.Lacks(t, aliased.Stderr, "hush")
	kit.Equal(t, "stdout", aliased.Stdout, "")
	kit.Contains(t, run(t, remote(t, url), "", "mcp").Stderr, "warning: no credential")
	kit.Contains(t, run(t, remote(t, url), "", "mcp", "--local").Stderr, "AEDIFICA_URL names a server")
}

func TestAKeyFollowsNoRedirect(t *testing.T) {
	t.Parallel()
	elsewhere := serve(t, func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s followed a redirect", r.URL) })
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, elsewhere+r.URL.Path, http.StatusTemporaryRedirect)
	})
	session := kit.Stdio(t, remote(t, url, "AEDIFICA_API_KEY=aed_live_hush"))
	kit.Contains(t, toolsOf(t, session)[0].Description, "redirect")
	kit.Contains(t, kit.TryIn(t, session, "whoami", `{}`).Message, "redirect")
}

func TestAKeyCrossesNoNetworkInPlainHTTP(t *testing.T) {
	t.Parallel()
	// Were the guard to fail, the request would reach this proxy and no further.
	proxy := serve(t, func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was sent", r.URL) })
	env := remote(t, "http://aedifica.invalid", "AEDIFICA_API_KEY=aed_live_hush", "HTTP_PROXY="+proxy)
	session := kit.Stdio(t, env)
	kit.Contains(t, toolsOf(t, session)[0].Description, "plain http", "AEDIFICA_URL")
	kit.Contains(t, kit.TryIn(t, session, "whoami", `{}`).Message, "plain http")
	for _, args := range [][]string{{"status"}, {"login", "http://aedifica.invalid"}} {
		ran := run(t, env, "aed_live_hush\n", args...)
		kit.Equal(t, args[0]+"'s exit", ran.Exit, 1)
		kit.Contains(t, ran.Stderr, "plain http")
	}
}
