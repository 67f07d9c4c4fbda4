package mcpserver

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/url"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/version"
	"github.com/aedifica/aedifica/functions/internal/web"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// statelessRevision is the first revision whose errors have an HTTP status of their own.
const statelessRevision = "2026-07-28"

// hostedAssistants may name their own origin. They still need a bearer credential, which no page has by itself.
var hostedAssistants = []string{"https://claude.ai", "https://claude.com", "https://chatgpt.com"}

// HTTPOptions configure the /mcp endpoint.
type HTTPOptions struct {
	Runner *ops.Runner
	Bearer *web.Bearer
	// Public is the address that clients use.
	Public *url.URL
	// AnyHost is for a platform that routes by host name, out of DNS rebinding's reach.
	AnyHost bool
}

type toolboxKey struct{}

// NewHandler returns stateless Streamable HTTP with JSON answers.
func NewHandler(options HTTPOptions) http.Handler {
	server := newServer(version.Number, func(ctx context.Context) (context.Context, wire.Toolbox) {
		return ctx, ctx.Value(toolboxKey{}).(wire.Toolbox)
	})
	sdk := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, MaxRequestBodyBytes: web.MaxBodyBytes,
		// The SDK's check would refuse the public host behind a proxy on the same machine.
		DisableLocalhostProtection: true,
	})
	return options.Bearer.RequireAt(web.Door{Signable: true, Selects: selectedIn}, func(w http.ResponseWriter, r *http.Request, in web.Admitted) {
		if !options.admits(w, r, in) {
			return
		}
		spliced := &splicer{HeldAnswer: web.HeldAnswer{Headers: w.Header()}, toolbox: options.Runner.ToolboxOf(in.Caller)}
		r = r.WithContext(context.WithValue(r.Context(), toolboxKey{}, spliced))
		r.Body = io.NopCloser(bytes.NewReader(in.Body))
		// Every answer is JSON, so there is nothing to negotiate.
		r.Header.Set("Accept", "application/json, text/event-stream")
		r.Header.Set("Content-Type", "application/json")
		sdk.ServeHTTP(spliced, r)
		spliced.send(w)
	})
}

// selectedIn returns the firm that a tools/call names.
func selectedIn(body []byte) model.ID {
	var message struct {
		Method string `json:"method"`
		Params struct {
			Arguments jsontext.Value `json:"arguments"`
		} `json:"params"`
	}
	if json.Unmarshal(body, &message) != nil || message.Method != methodCallTool {
		return ""
	}
	return ops.SelectedIn(message.Params.Arguments)
}

// admits answers all that is not a call for the SDK.
func (o HTTPOptions) admits(w http.ResponseWriter, r *http.Request, in web.Admitted) bool {
	to := in.Caller.Audience()
	if !o.sameSite(r) {
		web.Fail(w, fault.New(fault.Forbidden, msgForeignOrigin), to)
		return false
	}
	if r.Method != http.MethodPost {
		web.WrongMethod(w, to, http.MethodPost)
		return false
	}
	request, refused := screen(in.Body, to)
	switch {
	case refused != nil:
		web.WriteJSON(w, statusOf(refused, r.Header.Get("Mcp-Protocol-Version")), refused)
		return false
	case request == nil || !request.IsCall():
		w.WriteHeader(http.StatusAccepted)
		return false
	case request.Method == methodCallTool && in.Caller.Credential.Kind == model.ActorOAuth:
		var call struct {
			Name string `json:"name"`
		}
		// Params that name no tool are the SDK's to refuse.
		_ = json.Unmarshal(request.Params, &call)
		op, _ := o.Runner.Tool(call.Name)
		return !o.Bearer.RefusesScope(w, in.Caller, op)
	default:
		return true
	}
}

func statusOf(refused *refusal, revision string) int {
	switch {
	case refused.Error.Code != jsonrpc.CodeMethodNotFound:
		return http.StatusBadRequest
	case revision >= statelessRevision:
		return http.StatusNotFound
	default:
		return http.StatusOK
	}
}

// sameSite refuses a page of another origin, and a name that was rebound to this machine.
func (o HTTPOptions) sameSite(r *http.Request) bool {
	local := wire.IsLoopback(r.Host)
	origin := r.Header.Get("Origin")
	return (o.AnyHost || local || r.Host == o.Public.Host) &&
		(origin == "" || slices.Contains(hostedAssistants, origin) || origin == o.Public.Scheme+"://"+o.Public.Host || (local && origin == "http://"+r.Host))
}
