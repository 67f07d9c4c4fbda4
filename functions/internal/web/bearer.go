package web

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// Bearer authenticates MCP and REST requests alike.
type Bearer struct {
	Auth *access.Authenticator
	Log  *slog.Logger
	// ResourceMetadata is the address that a 401 points OAuth clients to, where OAuth is configured.
	ResourceMetadata string
	// Forwarded says that every request comes through a proxy, which names the client in X-Forwarded-For.
	Forwarded bool
}

// Admitted is an authenticated request with its body.
type Admitted struct {
	Caller *access.Caller
	Body   []byte
}

// Door says what a route accepts beyond a plain bearer credential.
type Door struct {
	// Selects finds a service's orgId in the body. Without it, that is a query parameter.
	Selects func(body []byte) model.ID
	// Signable says that the body says everything, so that a signed credential works here.
	Signable bool
	// Keyless admits a Stranger, where a request has no Authorization header at all.
	Keyless bool
}

// Require is RequireAt for an ordinary REST route.
func (b *Bearer) Require(next func(http.ResponseWriter, *http.Request, Admitted)) http.HandlerFunc {
	return b.RequireAt(Door{}, next)
}

// RequireAt answers 401, 429 or 413 itself, in that order, and otherwise calls next.
func (b *Bearer) RequireAt(door Door, next func(http.ResponseWriter, *http.Request, Admitted)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		readBody := sync.OnceValues(func() ([]byte, error) { return ReadBody(w, r) })
		var caller *access.Caller
		if door.Keyless && r.Header.Values("Authorization") == nil {
			caller = b.Auth.Stranger()
		}
		admit := func(ctx context.Context) (err error) {
			caller, err = b.Auth.Admit(ctx, door.request(r, readBody))
			return err
		}
		if early, answered := b.runEarly(w, r, readBody, next); answered {
			return
		} else if early != nil {
			admit = func(context.Context) (err error) {
				caller, err = early.Wait()
				return err
			}
		}
		if caller == nil && !b.passes(w, r, admit) {
			return
		}
		body, err := readBody()
		if err != nil {
			Fail(w, err, caller.Audience())
			return
		}
		next(w, r, Admitted{caller, body})
	}
}

func (d Door) request(r *http.Request, readBody func() ([]byte, error)) access.Request {
	request := access.Request{Secret: secretOf(r), Selects: func() model.ID {
		if d.Selects == nil {
			return model.ID(r.URL.Query().Get(ops.OrgArgument))
		}
		// A body that cannot be read selects nothing, and is refused after.
		body, _ := readBody()
		return d.Selects(body)
	}}
	if d.Signable {
		request.Signature = func() (access.Signature, error) {
			body, err := readBody()
			return access.Signature{Timestamp: r.Header.Get(wire.TimestampHeader), Value: r.Header.Get(wire.SignatureHeader), Body: body}, err
		}
	}
	return request
}

// passes runs a check of access, and answers its failure.
func (b *Bearer) passes(w http.ResponseWriter, r *http.Request, check func(context.Context) error) bool {
	began := time.Now()
	ctx, cancel := context.WithTimeout(r.Context(), ops.Deadline)
	defer cancel()
	err := check(ctx)
	if err == nil {
		return true
	}
	logs.Outcome(ctx, b.Log, "authenticate", "", began, err)
	switch {
	case !fault.Is(err, fault.Unauthenticated):
	case secretOf(r) == "":
		b.challenge(w, "")
	default:
		b.challenge(w, "invalid_token")
	}
	Fail(w, err, fault.Audience{})
	return false
}

// RefusesStranger answers 401 where a caller with no credential may not run
// op, which is nil for an unknown tool, and 429 past the keyless quota.
func (b *Bearer) RefusesStranger(w http.ResponseWriter, r *http.Request, caller *access.Caller, op *ops.Op) bool {
	return caller.Credential.Kind == access.Keyless && !b.passes(w, r, func(ctx context.Context) error {
		if op == nil || op.Permit(caller) != nil {
			return access.ErrNoCredential()
		}
		return b.Auth.SpendKeyless(ctx, b.clientAddress(r))
	})
}

// clientAddress can be forged behind a proxy, so it may share out a quota but never grant access.
func (b *Bearer) clientAddress(r *http.Request) netip.Addr {
	first, _, _ := strings.Cut(r.Header.Get("X-Forwarded-For"), ",")
	if address, err := netip.ParseAddr(strings.TrimSpace(first)); b.Forwarded && err == nil {
		return address
	}
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	return peer.Addr()
}

// RefusesScope answers 403 where an OAuth grant lacks an operation's scope,
// which is what makes its client ask the person for more.
func (b *Bearer) RefusesScope(w http.ResponseWriter, caller *access.Caller, op *ops.Op) bool {
	if op == nil || caller.Credential.Kind != model.ActorOAuth {
		return false
	}
	err := op.Permit(caller)
	if err != nil {
		b.challenge(w, "insufficient_scope")
		Fail(w, err, caller.Audience())
	}
	return err != nil
}

func secretOf(r *http.Request) string {
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(secret)
}

// challenge names both scopes, because clients ask for exactly those; the person narrows them.
func (b *Bearer) challenge(w http.ResponseWriter, problem string) {
	challenge := `Bearer realm="aedifica"`
	if problem != "" {
		challenge += `, error="` + problem + `"`
	}
	if b.ResourceMetadata != "" {
		challenge += `, resource_metadata="` + b.ResourceMetadata + `", scope="read write"`
	}
	w.Header().Set("WWW-Authenticate", challenge)
}
