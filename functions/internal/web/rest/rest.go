// Package rest is the REST door onto the operations, under /v1.
package rest

import (
	"maps"
	"net/http"
	"slices"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/web"
)

// API serves /v1.
type API struct {
	Runner *ops.Runner
	Bearer *web.Bearer
	// Store holds the PDF links, which come with no credential.
	Store store.Getter
}

// Register adds every route to mux.
func (a API) Register(mux *http.ServeMux) {
	byPath := map[string]map[string]*route{}
	for _, op := range a.Runner.Ops {
		if op.Path == "" {
			continue
		}
		if byPath[op.Path] == nil {
			byPath[op.Path] = map[string]*route{}
		}
		byPath[op.Path][op.Method] = newRoute(op)
	}
	for path, routes := range byPath {
		mux.Handle(path, a.Bearer.Require(func(w http.ResponseWriter, r *http.Request, in web.Admitted) {
			if route := routes[r.Method]; route != nil {
				a.serve(w, r, in, route)
				return
			}
			web.WrongMethod(w, in.Caller.Audience(), slices.Sorted(maps.Keys(routes))...)
		}))
	}
	a.registerTools(mux)
	mux.HandleFunc("GET "+pdfRoute, a.servePDF)
	document := sync.OnceValue(func() openAPI { return describe(a.Runner.Ops, string(a.Runner.Links)) })
	mux.HandleFunc("GET /v1/openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		web.WriteJSON(w, http.StatusOK, document())
	})
}

func (a API) serve(w http.ResponseWriter, r *http.Request, in web.Admitted, route *route) {
	if a.Bearer.RefusesScope(w, in.Caller, route.Op) {
		return
	}
	result, err := route.arguments(r, in.Body)
	if err == nil {
		result, err = a.Runner.Run(r.Context(), in.Caller, route.Op, result)
	}
	if err != nil {
		web.Fail(w, err, in.Caller.Audience())
		return
	}
	web.WriteRaw(w, route.status(), result)
}
