package ops

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// Tool is an operation as tools/list shows it.
type Tool struct {
	Name         string         `json:"name"`
	Title        string         `json:"title"`
	Description  string         `json:"description"`
	InputSchema  *schema.Schema `json:"inputSchema"`
	OutputSchema *schema.Schema `json:"outputSchema"`
	Annotations  Hints          `json:"annotations"`
	// SecuritySchemes tells ChatGPT which scope to ask for.
	SecuritySchemes []SecurityScheme `json:"securitySchemes,omitzero"`
}

// Hints are all explicit, since clients assume the worst of an absent one.
type Hints struct {
	ReadOnly    bool `json:"readOnlyHint"`
	Destructive bool `json:"destructiveHint"`
	Idempotent  bool `json:"idempotentHint"`
	OpenWorld   bool `json:"openWorldHint"`
}

// SecurityScheme names the scopes that a tool needs.
type SecurityScheme struct {
	Type   string         `json:"type"`
	Scopes []access.Scope `json:"scopes"`
}

// Tool describes the operation to a model.
func (op *Op) Tool() Tool {
	return Tool{
		Name: op.Name, Title: op.Title, Description: op.Description,
		InputSchema: op.Input(), OutputSchema: op.Output(),
		Annotations:     Hints{ReadOnly: op.ReadOnly, Destructive: op.Destructive, Idempotent: op.Idempotent},
		SecuritySchemes: []SecurityScheme{{"oauth2", []access.Scope{op.Scope}}},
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
	var tools []Tool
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
