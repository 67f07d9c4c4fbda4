// Package mcpserver is the MCP door onto a Toolbox, over HTTP and stdio.
package mcpserver

import (
	"context"
	stdjson "encoding/json"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// privateScope keeps shared caches from showing one credential's tools to another.
const privateScope = "private"

// newServer returns one server for every caller. The SDK speaks the protocol;
// tools are answered from the request's Toolbox, so none is registered or parsed at start.
func newServer(version string, toolboxOf func(context.Context) (context.Context, wire.Toolbox)) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "aedifica", Title: "Aedifica", Version: version}, &mcp.ServerOptions{
		Instructions: ops.Instructions, Capabilities: capabilities(),
	})
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if method == methodDiscover {
				// The SDK would take this for the handshake, and refuse a client that goes on to initialize.
				return &mcp.DiscoverResult{
					Cacheable: mcp.Cacheable{CacheScope: privateScope}, SupportedVersions: mcp.SupportedProtocolVersions(),
					Capabilities: capabilities(), Instructions: ops.Instructions,
				}, nil
			}
			if method != methodListTools && method != methodCallTool {
				return next(ctx, method, request)
			}
			ctx, toolbox := toolboxOf(ctx)
			result, err := answer(ctx, toolbox, request)
			if err != nil {
				return nil, protocolError(err)
			}
			return result, nil
		}
	})
	return server
}

// capabilities replaces the SDK's default, which advertises listChanged: for that, clients hold a function open.
func capabilities() *mcp.ServerCapabilities {
	return &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}
}

// toolList shadows the SDK's list with JSON that is already encoded.
type toolList struct {
	*mcp.ListToolsResult
	Tools stdjson.RawMessage `json:"tools"`
}

func answer(ctx context.Context, toolbox wire.Toolbox, request mcp.Request) (_ mcp.Result, err error) {
	// The SDK runs this in a goroutine of its own, where a panic would end the process.
	defer logs.Recover(&err)
	call, isCall := request.(*mcp.CallToolRequest)
	if !isCall {
		tools, err := toolbox.Tools(ctx)
		return &toolList{&mcp.ListToolsResult{Cacheable: mcp.Cacheable{CacheScope: privateScope}}, stdjson.RawMessage(tools)}, err
	}
	result, err := toolbox.Call(ctx, call.Params.Name, jsontext.Value(call.Params.Arguments))
	out := &mcp.CallToolResult{IsError: result.IsError}
	for _, content := range result.Content {
		out.Content = append(out.Content, &mcp.TextContent{Text: content.Text})
	}
	if result.StructuredContent != nil {
		out.StructuredContent = stdjson.RawMessage(result.StructuredContent)
	}
	return out, err
}

// protocolError gives a request that is well formed but not served its HTTP
// status as its code, which is outside the range that JSON-RPC and MCP reserve.
func protocolError(err error) *jsonrpc.Error {
	code := int64(fault.From(err).Code.Status())
	if fault.Is(err, fault.NotFound) {
		code = jsonrpc.CodeInvalidParams
	} else if fault.Is(err, fault.Internal) {
		code = jsonrpc.CodeInternalError
	}
	return rpcError(code, err, fault.Audience{})
}

// rpcError masks err, and carries its own code as data.
func rpcError(code int64, err error, to fault.Audience) *jsonrpc.Error {
	body := fault.From(err).Body(to)
	// A Body is strings and numbers; bytes that are not UTF-8 are replaced.
	data, _ := json.Marshal(body.Error, jsontext.AllowInvalidUTF8(true))
	return &jsonrpc.Error{Code: code, Message: body.Error.Message, Data: data}
}
