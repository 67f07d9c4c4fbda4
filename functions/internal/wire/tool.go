package wire

import (
	"github.com/aedifica/aedifica/functions/internal/codec"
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
	Type   string  `json:"type"`
	Scopes []Scope `json:"scopes"`
}

// Scope is a right of a credential. Neither implies the other.
type Scope string

// The scopes.
const (
	Read  Scope = "read"
	Write Scope = "write"
)

// Values lists the scopes.
func (Scope) Values() []string { return codec.Strings(Read, Write) }
