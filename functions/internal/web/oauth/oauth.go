// Package oauth is the OAuth 2.1 authorization server through which an
// assistant connects from a URL alone. It issues tokens; access.Authenticator honours them.
package oauth

import (
	"log/slog"
	"net/http"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/safehttp"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/web"
	"github.com/aedifica/aedifica/functions/internal/web/signin"
)

const (
	authorizePath = "/oauth/authorize"
	tokenPath     = "/oauth/token"
	revokePath    = "/oauth/revoke"
	registerPath  = "/oauth/register"
	serverPath    = "/.well-known/oauth-authorization-server"
	resourcePath  = "/.well-known/oauth-protected-resource"

	// ResourceMetadataPath is where a 401 sends a client.
	ResourceMetadataPath = resourcePath + "/mcp"
)

// Server serves the endpoints.
type Server struct {
	Settings
	// BaseURL starts the address of every endpoint.
	BaseURL string
	Auth    *access.Authenticator
	Store   store.Store
	SignIn  *signin.Service
	Fetcher safehttp.Client
	Log     *slog.Logger

	documents documents
}

// endpoint answers a request, or returns the failure to answer with.
type endpoint func(http.ResponseWriter, *http.Request) error

// Register adds the routes.
func (s *Server) Register(mux *http.ServeMux) {
	// New fails only for a size below one.
	copies, _ := lru.New[string, documentCopy](rememberedDocuments)
	s.documents = documents{s, copies}
	for _, route := range []struct {
		method, path, name string
		serve              endpoint
	}{
		{http.MethodGet, serverPath, "discover", s.describeServer},
		{http.MethodGet, resourcePath, "discover", s.describeResource},
		{http.MethodGet, ResourceMetadataPath, "discover", s.describeResource},
		{http.MethodPost, registerPath, "register", s.register},
		{http.MethodPost, tokenPath, "token", s.token},
		{http.MethodPost, revokePath, "revoke", s.revoke},
	} {
		mux.HandleFunc(route.method+" "+route.path, func(w http.ResponseWriter, r *http.Request) {
			allowAnyOrigin(w)
			if err := s.run(route.name, route.serve, w, r); err != nil {
				failJSON(w, err)
			}
		})
		mux.HandleFunc(http.MethodOptions+" "+route.path, func(w http.ResponseWriter, _ *http.Request) {
			allowAnyOrigin(w)
			w.WriteHeader(http.StatusNoContent)
		})
		mux.HandleFunc(route.path, only(route.method))
	}
	mux.HandleFunc("GET "+authorizePath, s.authorize)
	mux.HandleFunc("POST "+authorizePath, s.authorize)
	mux.HandleFunc(authorizePath, only(http.MethodGet, http.MethodPost))
}

// run logs an endpoint's outcome, and nothing of its query or body.
func (s *Server) run(name string, serve endpoint, w http.ResponseWriter, r *http.Request) error {
	began := time.Now()
	err := serve(w, r)
	logs.Outcome(r.Context(), s.Log, "oauth."+name, "", began, err)
	return err
}

// allowAnyOrigin is for clients that run in a browser. These endpoints read no cookie.
func allowAnyOrigin(w http.ResponseWriter) {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Access-Control-Allow-Headers", "Content-Type, MCP-Protocol-Version")
}

func only(methods ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { web.WrongMethod(w, fault.Audience{}, methods...) }
}
