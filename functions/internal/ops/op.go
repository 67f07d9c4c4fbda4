// Package ops is the one list of operations. MCP, stdio, REST, OpenAPI and the
// tool reference all derive from it.
package ops

import (
	"context"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// Kind is what operations of one sort share.
type Kind struct {
	Scope                             access.Scope
	Method                            string
	ReadOnly, Destructive, Idempotent bool
	// Creates marks an operation that takes an idempotency key and answers 201.
	Creates bool
	// advice ends the description of every tool of this kind.
	advice string
}

// The kinds.
var (
	Reads    = Kind{Scope: access.Read, Method: http.MethodGet, ReadOnly: true, Idempotent: true}
	Computes = Kind{Scope: access.Read, Method: http.MethodPost, ReadOnly: true, Idempotent: true}
	Links    = Kind{Scope: access.Read, Method: http.MethodPost}
	Creates  = Kind{
		Scope: access.Write, Method: http.MethodPost, Idempotent: true, Creates: true,
		advice: " Use one idempotencyKey per intended record, and the same key on a retry.",
	}
	Updates = Kind{
		Scope: access.Write, Method: http.MethodPatch, Destructive: true,
		advice: ` In patch an absent field stays, null or "" clears, an object merges, an array replaces.`,
	}
)

// About is how an operation is offered.
type About struct {
	Name, Title string
	// Toolset is the smallest one that lists the tool. Without one it is for REST alone.
	Toolset access.Toolset
	// Path is its REST route, if it has one of its own. {name} fills that argument.
	Path        string
	Description string
}

// Op is one operation.
type Op struct {
	About
	Kind
	// Input and Output build the schemas, which most processes never need.
	Input, Output func() *schema.Schema
	// firmless is the kind of caller, if any, that may run it with no firm.
	firmless model.ActorKind
	run      func(context.Context, *office.Desk, jsontext.Value, bool) (jsontext.Value, error)
}

// receipted is a result that a caller without the read scope may see part of.
type receipted interface{ Receipt() model.Receipt }

// Define makes an operation from a typed handler.
func Define[In, Out any](kind Kind, about About, handle func(*office.Desk, context.Context, In) (Out, error)) *Op {
	about.Description += kind.advice
	return &Op{
		About: about, Kind: kind, Input: schema.InputSchema[In], Output: schema.OutputSchema[Out],
		run: func(ctx context.Context, d *office.Desk, args jsontext.Value, mayRead bool) (jsontext.Value, error) {
			in, err := schema.Read[In](args)
			if err != nil {
				return nil, err
			}
			out, err := handle(d, ctx, in)
			if err != nil {
				return nil, err
			}
			if mayRead {
				return json.Marshal(out)
			}
			if record, ok := any(out).(receipted); ok {
				return json.Marshal(record.Receipt())
			}
			return json.Marshal(model.Receipt{})
		},
	}
}

// ByID names one record.
type ByID struct {
	ID model.ID `json:"id" is:"required"`
}

// Keyed holds an idempotency key.
type Keyed struct {
	IdempotencyKey string `json:"idempotencyKey" is:"required" doc:"Any text of up to 200 characters"`
}

type creation[T any] struct {
	Data T `json:"data" is:"required"`
	Keyed
}

type update[T any] struct {
	office.Seen
	Patch schema.Patch[T] `json:"patch" is:"required"`
}

func listOp[F office.Filter[R], R model.Record](r *office.Resource[R], about About) *Op {
	return Define(Reads, about, func(d *office.Desk, ctx context.Context, filter F) (office.Page[R], error) {
		return r.List(ctx, d, filter)
	})
}

func getOp[R model.Record](r *office.Resource[R], about About) *Op {
	return Define(Reads, about, func(d *office.Desk, ctx context.Context, in ByID) (R, error) {
		return r.Get(ctx, d, in.ID)
	})
}

func createOp[R model.Record](r *office.Resource[R], about About) *Op {
	return Define(Creates, about, func(d *office.Desk, ctx context.Context, in creation[R]) (R, error) {
		return r.Create(ctx, d, in.Data, in.IdempotencyKey)
	})
}

func updateOp[R model.Record](r *office.Resource[R], about About) *Op {
	return Define(Updates, about, func(d *office.Desk, ctx context.Context, in update[R]) (R, error) {
		return r.Update(ctx, d, in.Seen, in.Patch)
	})
}
