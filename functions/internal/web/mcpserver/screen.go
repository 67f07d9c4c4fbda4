package mcpserver

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

const (
	methodInitialize = "initialize"
	methodDiscover   = "server/discover"
	methodListTools  = "tools/list"
	methodCallTool   = "tools/call"
)

var servedMethods = []string{methodInitialize, "ping", methodDiscover, methodListTools, methodCallTool}

// refusal is a JSON-RPC error answer. Its id is null where the request's cannot be read.
type refusal struct {
	Version string         `json:"jsonrpc"`
	ID      jsontext.Value `json:"id"`
	Error   refusalError   `json:"error"`
}

type refusalError struct {
	Code    int64          `json:"code"`
	Message string         `json:"message"`
	Data    jsontext.Value `json:"data"`
}

func refuse(message []byte, code int64, err error, to fault.Audience) *refusal {
	var envelope struct {
		ID jsontext.Value `json:"id"`
	}
	// What was read before a syntax error is kept.
	_ = json.Unmarshal(message, &envelope)
	if kind := envelope.ID.Kind(); kind != '"' && kind != '0' {
		envelope.ID = jsontext.Value("null")
	}
	wire := rpcError(code, err, to)
	return &refusal{"2.0", envelope.ID, refusalError{wire.Code, wire.Message, jsontext.Value(wire.Data)}}
}

// screen answers what the SDK would answer in plain text, run in a batch, or
// close the connection over. The request is nil for a client's own response.
func screen(message []byte, to fault.Audience) (*jsonrpc.Request, *refusal) {
	var raw jsontext.Value
	if err := json.Unmarshal(message, &raw, jsontext.AllowDuplicateNames(true)); err != nil {
		return nil, refuse(message, jsonrpc.CodeParseError, schema.BrokenJSON(err), to)
	}
	if bytes.HasPrefix(raw, []byte("[")) {
		return nil, refuse(nil, jsonrpc.CodeInvalidRequest, fault.New(fault.InvalidArgument, msgNoBatches), to)
	}
	decoded, err := jsonrpc.DecodeMessage(raw)
	if err != nil {
		return nil, refuse(raw, jsonrpc.CodeInvalidRequest, fault.New(fault.InvalidArgument, msgNotARequest), to)
	}
	request, _ := decoded.(*jsonrpc.Request)
	switch {
	case request == nil || !request.IsCall():
	case !slices.Contains(servedMethods, request.Method):
		return nil, refuse(raw, jsonrpc.CodeMethodNotFound, fault.New(fault.NotFound, msgUnknownMethod.With(request.Method)), to)
	case jsontext.Value(request.Params).Kind() != '{' && (request.Method == methodInitialize || request.Method == methodCallTool):
		return nil, refuse(raw, jsonrpc.CodeInvalidParams, fault.Invalid("params", msgNeedsParams), to)
	}
	return request, nil
}
