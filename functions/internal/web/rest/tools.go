package rest

import (
	"net/http"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/version"
	"github.com/aedifica/aedifica/functions/internal/web"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// Listing is the body of a POST to ToolsPath, which lets a signed credential list twice in one second.
type Listing struct {
	Nonce string `json:"nonce,omitzero" doc:"Makes the signatures of two lists differ"`
}

func (a API) registerTools(mux *http.ServeMux) {
	list := a.Bearer.RequireAt(web.Door{Signable: true, Keyless: true, Selects: func([]byte) model.ID { return "" }}, a.listTools)
	mux.Handle("GET "+wire.ToolsPath, list)
	mux.Handle("POST "+wire.ToolsPath, list)
	mux.Handle("POST "+wire.CallPath, a.Bearer.RequireAt(web.Door{Signable: true, Keyless: true, Selects: selectedIn}, a.callTool))
}

func selectedIn(body []byte) model.ID {
	// callTool says what is wrong with a body.
	call, _ := schema.Read[wire.Call](body)
	return ops.SelectedIn(call.Args)
}

func (a API) listTools(w http.ResponseWriter, _ *http.Request, in web.Admitted) {
	var tools jsontext.Value
	_, err := schema.Read[Listing](in.Body)
	if err == nil {
		tools, err = a.Runner.Catalogue(in.Caller)
	}
	if err != nil {
		web.Fail(w, err, in.Caller.Audience())
		return
	}
	web.WriteJSON(w, http.StatusOK, wire.Catalogue{Tools: tools, ServerVersion: version.Number})
}

func (a API) callTool(w http.ResponseWriter, r *http.Request, in web.Admitted) {
	call, err := schema.Read[wire.Call](in.Body)
	if err != nil {
		web.Fail(w, err, in.Caller.Audience())
		return
	}
	if op, _ := a.Runner.Tool(call.Name); a.Bearer.RefusesScope(w, in.Caller, op) || a.Bearer.RefusesStranger(w, r, in.Caller, op) {
		return
	}
	result, err := a.Runner.ToolboxOf(in.Caller).Call(r.Context(), call.Name, call.Args)
	if err != nil {
		web.Fail(w, err, in.Caller.Audience())
		return
	}
	web.WriteJSON(w, http.StatusOK, result)
}
