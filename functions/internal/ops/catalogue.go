package ops

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// Tool describes the operation to a model.
func (op *Op) Tool() wire.Tool {
	return wire.Tool{
		Name: op.Name, Title: op.Title, Description: op.Description,
		InputSchema: op.Input(), OutputSchema: op.Output(),
		Annotations:     wire.Hints{ReadOnly: op.ReadOnly, Destructive: op.Destructive, Idempotent: op.Idempotent},
		SecuritySchemes: []wire.SecurityScheme{{Type: "oauth2", Scopes: []access.Scope{op.Scope}}},
	}
}

// In reports whether a toolset lists the operation.
func (op *Op) In(toolset access.Toolset) bool {
	sizes := toolset.Values()
	return op.Toolset != restOnly && slices.Index(sizes, string(op.Toolset)) <= slices.Index(sizes, string(toolset))
}

// catalogueKey is all that a caller's list of tools depends on.
type catalogueKey struct {
	kind        model.ActorKind
	toolset     access.Toolset
	read, write bool
}

// Catalogue returns the JSON array of a caller's tools, built once for each kind of caller.
func (r *Runner) Catalogue(caller *access.Caller) (jsontext.Value, error) {
	credential := caller.Credential
	key := catalogueKey{credential.Kind, credential.Toolset, credential.Has(access.Read), credential.Has(access.Write)}
	if known, ok := r.catalogues.Load(key); ok {
		return known.(jsontext.Value), nil
	}
	var tools []wire.Tool
	for _, op := range r.Ops {
		if op.In(key.toolset) && op.offeredTo(credential) {
			tools = append(tools, op.toolFor(key.kind))
		}
	}
	catalogue, err := json.Marshal(tools)
	if err == nil {
		r.catalogues.Store(key, jsontext.Value(catalogue))
	}
	return catalogue, err
}
