// Package bridge offers a remote Aedifica's tools as a Toolbox. It knows no
// tool and no business rule, so a tool added on the server needs no new binary.
package bridge

import (
	"context"
	"crypto/rand"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// listTimeout leaves the diagnostic tool time to arrive before a client gives up on its list.
const listTimeout = 20 * time.Second

// Bridge is a remote server's tools. It is safe for concurrent use.
type Bridge struct {
	settings Settings
	// to words the bridge's own messages. The server words its own for the firm.
	to      fault.Audience
	address string
	// unusable says why nothing may be sent to the address.
	unusable error
	client   *http.Client
	// listed is the last catalogue, kept only to know which calls are safe to repeat.
	listed atomic.Pointer[[]listedTool]
}

type listedTool struct {
	Name        string     `json:"name"`
	Annotations wire.Hints `json:"annotations"`
}

// New returns a bridge. It makes no request.
func New(settings Settings, language i18n.Language) *Bridge {
	b := &Bridge{settings: settings, to: fault.Audience{Language: language}, client: newHTTPClient()}
	b.address, b.unusable = settings.Address()
	b.listed.Store(new([]listedTool))
	return b
}

// Catalogue asks the server for its tools and its version.
func (b *Bridge) Catalogue(ctx context.Context) (catalogue wire.Catalogue, err error) {
	if b.unusable != nil {
		return catalogue, b.unusable
	}
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	got := persist(ctx, true, b.list)
	var tools []listedTool
	if got.status != http.StatusOK || json.Unmarshal(got.body, &catalogue) != nil || json.Unmarshal(catalogue.Tools, &tools) != nil || tools == nil {
		return wire.Catalogue{}, b.explain(got)
	}
	b.listed.Store(&tools)
	return catalogue, nil
}

// list posts when it signs, because two GETs in one second would have the same signature.
func (b *Bridge) list(ctx context.Context) answer {
	if nonce := b.nonce(); nonce != "" {
		return b.send(ctx, http.MethodPost, wire.ToolsPath, []byte(`{"nonce":"`+nonce+`"}`), true)
	}
	return b.send(ctx, http.MethodGet, wire.ToolsPath, nil, true)
}

func (b *Bridge) nonce() string {
	if b.settings.SigningSecret.Value == "" {
		return ""
	}
	return rand.Text()
}

// Tools returns the server's present catalogue, or else the diagnostic tool alone.
func (b *Bridge) Tools(ctx context.Context) (jsontext.Value, error) {
	catalogue, err := b.Catalogue(ctx)
	if err != nil {
		return b.diagnostic(err)
	}
	return catalogue.Tools, nil
}

// Call forwards a call, and passes on the server's result or refusal as it is.
func (b *Bridge) Call(ctx context.Context, name string, args jsontext.Value) (wire.Result, error) {
	switch {
	case name == DiagnosticTool:
		return b.diagnose(ctx), nil
	case b.unusable != nil:
		return wire.ResultOf(nil, b.unusable, b.to), nil //nolint:nilerr // A failed call is a Result.
	case len(args) > 0 && !args.IsValid():
		return wire.ResultOf(nil, schema.BrokenJSON(json.Unmarshal(args, new(jsontext.Value))), b.to), nil
	}
	repeatable := slices.ContainsFunc(*b.listed.Load(), func(tool listedTool) bool {
		return tool.Name == name && (tool.Annotations.ReadOnly || tool.Annotations.Idempotent)
	})
	got := persist(ctx, repeatable, func(ctx context.Context) answer { return b.call(ctx, name, args) })
	if result, ok := got.result(); ok {
		return result, nil
	}
	switch code := coded(got.body).Error.Code; {
	case code == fault.NotFound:
		return wire.Result{}, b.explain(got)
	case code != "" && code != fault.Unauthenticated:
		return wire.Result{Content: []wire.Content{{Type: "text", Text: string(got.body)}}, IsError: true}, nil
	}
	failure := b.explain(got)
	if got.sent && (got.status == 0 || got.status >= http.StatusInternalServerError) {
		failure.Text = msgOutcomeUnknown.With(failure.Text)
	}
	return wire.ResultOf(nil, failure, b.to), nil
}

func (b *Bridge) call(ctx context.Context, name string, args jsontext.Value) answer {
	body, err := json.Marshal(wire.Call{Name: name, Args: args, Nonce: b.nonce()})
	if err != nil {
		return answer{cause: err}
	}
	return b.send(ctx, http.MethodPost, wire.CallPath, body, true)
}

func (a answer) result() (result wire.Result, ok bool) {
	ok = a.status == http.StatusOK && json.Unmarshal(a.body, &result) == nil && len(result.Content) > 0
	return result, ok
}
