package app

import (
	"net/http"
	"net/url"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/version"
	"github.com/aedifica/aedifica/functions/internal/web"
	"github.com/aedifica/aedifica/functions/internal/web/console"
	"github.com/aedifica/aedifica/functions/internal/web/mcpserver"
	"github.com/aedifica/aedifica/functions/internal/web/rest"
)

// Function is one of the Cloud Functions, by its entry point.
type Function string

// The functions.
const (
	MCP   Function = "mcp"
	OAuth Function = "oauth"
	API   Function = "api"
)

// Functions lists them all.
var Functions = []Function{MCP, OAuth, API}

// Handler serves the routes of the given functions.
func (a *App) Handler(functions ...Function) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/", web.NotFound)
	for _, function := range functions {
		switch function {
		case MCP:
			a.routeMCP(mux)
		case API:
			a.routeAPI(mux)
		}
	}
	if slices.Contains(functions, OAuth) || slices.Contains(functions, API) {
		a.routeOAuth(mux)
	}
	return web.Edge(a.Log, a.Runner.Memory, mux)
}

func (a *App) routeMCP(mux *http.ServeMux) {
	// LoadSettings has checked the address.
	public, _ := url.Parse(a.Settings.PublicURL)
	mux.Handle("/mcp", mcpserver.NewHandler(mcpserver.HTTPOptions{
		Runner: a.Runner, Bearer: a.Bearer, Public: public, AnyHost: a.Settings.OnCloudRun,
	}))
}

// Health is the answer of /health.
type Health struct {
	Status  string `json:"status"`
	Version string `json:"version"`
}

func (a *App) routeAPI(mux *http.ServeMux) {
	rest.API{Runner: a.Runner, Bearer: a.Bearer, Store: a.Store}.Register(mux)
	a.SignIn.Register(mux)
	(&console.Console{SignIn: a.SignIn, Links: a.Runner.Links, Log: a.Log}).Register(mux)
	// It reads nothing, so that strangers cannot spend the store's quota.
	mux.HandleFunc("GET /health", func(w http.ResponseWriter, _ *http.Request) {
		web.WriteJSON(w, http.StatusOK, Health{"ok", version.Number})
	})
}
