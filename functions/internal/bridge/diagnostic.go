package bridge

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// DiagnosticTool stands in for a catalogue that cannot be had. Clients hide
// stderr, but a model reads a tool's description and can tell the person.
const DiagnosticTool = "aedifica_catalog_unavailable"

type recovery struct {
	Message string `json:"message"`
}

func (b *Bridge) diagnostic(cause error) (jsontext.Value, error) {
	return json.Marshal([]wire.Tool{{
		Name:         DiagnosticTool,
		Title:        msgDiagnosticTitle.In(b.to.Language),
		Description:  msgDiagnostic.With(fault.From(cause).Message(b.to)).In(b.to.Language),
		InputSchema:  schema.InputSchema[struct{}](),
		OutputSchema: schema.OutputSchema[recovery](),
		Annotations:  wire.Hints{ReadOnly: true, Idempotent: true},
	}}, jsontext.AllowInvalidUTF8(true))
}

// diagnose tries the catalogue again.
func (b *Bridge) diagnose(ctx context.Context) wire.Result {
	if _, err := b.Catalogue(ctx); err != nil {
		return wire.ResultOf(nil, err, b.to)
	}
	value, err := json.Marshal(recovery{msgRecovered.In(b.to.Language)})
	return wire.ResultOf(value, err, b.to)
}
