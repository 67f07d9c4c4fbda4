package wire

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/fault"
)

// Toolbox is the tools of one caller, wherever they run.
type Toolbox interface {
	// Tools returns the JSON array that tools/list shows.
	Tools(ctx context.Context) (jsontext.Value, error)
	// Call fails only for an unknown tool. Any other failure is a Result.
	Call(ctx context.Context, name string, args jsontext.Value) (Result, error)
}

// Result is an MCP tool result.
type Result struct {
	Content           []Content      `json:"content"`
	StructuredContent jsontext.Value `json:"structuredContent,omitzero"`
	IsError           bool           `json:"isError,omitzero"`
}

// Content is the one text item of a Result.
type Content struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// ResultOf wraps an operation's outcome for an audience.
func ResultOf(value jsontext.Value, err error, to fault.Audience) Result {
	if err == nil {
		return Result{Content: []Content{{"text", string(value)}}, StructuredContent: value}
	}
	// A Body is strings and numbers; bytes that are not UTF-8 are replaced.
	body, _ := json.Marshal(fault.From(err).Body(to), jsontext.AllowInvalidUTF8(true))
	return Result{Content: []Content{{"text", string(body)}}, IsError: true}
}
