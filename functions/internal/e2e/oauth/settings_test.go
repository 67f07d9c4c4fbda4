package oauth_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/bridge"
	"github.com/aedifica/aedifica/functions/internal/files/filetools"
	"github.com/aedifica/aedifica/functions/internal/hosting"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestWrongSettingsStopAFunctionAndNameTheVariable(t *testing.T) {
	t.Parallel()
	w := kit.OnEmulators(t)
	for _, test := range []struct {
		function app.Function
		names    string
		env      []string
	}{
		{app.OAuth, "OAUTH_ISSUER", []string{"OAUTH_ISSUER=", "OAUTH_RESOURCE_URL=", "OAUTH_PUBLIC_BASE_URL=https://firm.example"}},
		{app.OAuth, "OAUTH_ISSUER", []string{"OAUTH_ISSUER=http://firm.example"}},
		{app.OAuth, "OAUTH_RESOURCE_URL", []string{"OAUTH_RESOURCE_URL="}},
		{app.MCP, "OAUTH_RESOURCE_URL", []string{"OAUTH_RESOURCE_URL="}},
		{app.API, "OAUTH_RESOURCE_URL", []string{"OAUTH_RESOURCE_URL=http://firm.example/mcp"}},
		{app.OAuth, "OAUTH_RESOURCE_URL", []string{"OAUTH_RESOURCE_URL=https://firm.example"}},
		{app.OAuth, "OAUTH_REDIRECT_URIS", []string{"OAUTH_CLIENT_ID=" + clientID}},
		{app.OAuth, "OAUTH_REDIRECT_URIS", []string{"OAUTH_CLIENT_ID=" + clientID, "OAUTH_REDIRECT_URIS=http://assistant.example/cb"}},
		{app.OAuth, "OAUTH_CLIENT_ID", []string{"OAUTH_REDIRECT_URIS=" + callback}},
	} {
		command := exec.CommandContext(t.Context(), kit.Built(t, "function"))
		// With no valid port, a function that wrongly starts ends too.
		command.Env = w.Env(append(test.env, "FUNCTION_TARGET="+string(test.function), "PORT=none")...)
		ran := kit.Run(t, command)
		kit.Equal(t, "exit status", ran.Exit, 1)
		kit.Contains(t, ran.Stderr, "cannot start "+string(test.function), test.names)
	}
}

func TestTheFlowCrossesTheThreeFunctions(t *testing.T) {
	t.Parallel()
	w := kit.OnEmulators(t, preregistered)
	f, front := newFlow(t, w), httptest.NewUnstartedServer(nil)
	f.URL = "http://" + front.Listener.Addr().String()
	rewrites := kit.Must(hosting.Load(kit.InRepo(t, ".")))(t)
	site := kit.Must(rewrites.StartSite(t.Context(), kit.Built(t, "function"), w.Env("OAUTH_ISSUER="+f.URL, "OAUTH_RESOURCE_URL="+f.URL+"/mcp"), io.Discard))(t)
	defer site.Stop()
	front.Config.Handler = site
	front.Start()
	defer front.Close()
	f.issued(f.refresh(f.connect())).answers(http.StatusOK)

	for function, status := range map[app.Function]int{app.API: http.StatusOK, app.MCP: http.StatusNotFound} {
		answer := httptest.NewRecorder()
		w.App.Handler(function).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/.well-known/oauth-authorization-server", nil))
		kit.Equal(t, "discovery on "+string(function), answer.Code, status)
	}
}

func TestServeFillsTheSettingsFromItsAddress(t *testing.T) {
	t.Parallel()
	server := kit.Serve(t, []string{"HOME=" + t.TempDir(), "AEDIFICA_DATA_DIR=" + t.TempDir()})
	kit.Has(t, (&kit.Client{T: t, URL: server.URL}).Do(http.MethodGet, "/.well-known/oauth-protected-resource/mcp", "").JSON(),
		"resource", server.URL+"/mcp", "authorization_servers.0", server.URL)
}

func TestTheExampleListsEverySetting(t *testing.T) {
	t.Parallel()
	example := string(kit.Must(os.ReadFile(kit.InRepo(t, "functions/.env.example")))(t))
	listed := func(name string) string {
		kit.Contains(t, example, name)
		return ""
	}
	kit.Must(app.LoadSettings(listed))(t)
	bridge.FromEnvironment(listed)
	listed(filetools.FoldersVariable)
}
