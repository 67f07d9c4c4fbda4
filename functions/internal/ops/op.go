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
	"github.com/aedifica/aedifica/functions/internal/record"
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
		advice: " One idempotencyKey per intended record, the same key on a retry.",
	}
	Updates = Kind{
		Scope: access.Write, Method: http.MethodPatch, Destructive: true,
		advice: " Give the version last read. Absent fields stay, null clears, arrays replace.",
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
	record.Handler
	// firmless is the kind of caller, if any, that may run it with no firm.
	firmless model.ActorKind
}

// receipted is a result that a caller without the read scope may see part of.
type receipted interface{ Receipt() model.Receipt }

// Define makes an operation from a typed handler.
func Define[In, Out any](kind Kind, about About, handle func(context.Context, *record.Session, In) (Out, error)) *Op {
	return newOp(kind, about, record.Handle(handle))
}

func newOp(kind Kind, about About, handler record.Handler) *Op {
	about.Description += kind.advice
	return &Op{About: about, Kind: kind, Handler: handler}
}

// standardOps returns the list, get, create and update that a kind of record offers.
func standardOps(of record.AnyKind) (ops []*Op) {
	for _, op := range of.Operations() {
		path := "/v1/" + of.Info().Route
		if op.Verb == record.VerbGet || op.Verb == record.VerbUpdate {
			path += "/{id}"
		}
		kind := [...]Kind{record.VerbList: Reads, record.VerbGet: Reads, record.VerbCreate: Creates, record.VerbUpdate: Updates}[op.Verb]
		ops = append(ops, newOp(kind, About{op.Name, op.Title, op.Toolset, path, op.Description}, op.Handler))
	}
	return ops
}

// answer runs the operation. A caller who may not read gets only a receipt.
func (op *Op) answer(ctx context.Context, s *record.Session, args jsontext.Value, mayRead bool) (jsontext.Value, error) {
	out, err := op.Run(ctx, s, args)
	if err != nil {
		return nil, err
	}
	if page, ok := out.(record.Paged); ok && mayRead {
		return page.Lean(), nil
	}
	if mayRead {
		return json.Marshal(out)
	}
	if result, ok := out.(receipted); ok {
		return json.Marshal(result.Receipt())
	}
	return json.Marshal(model.Receipt{})
}

// creating adapts a function that creates something once for each key.
func creating[In, Out any](create func(context.Context, *record.Session, In, string) (Out, error)) func(context.Context, *record.Session, record.Creation[In]) (Out, error) {
	return func(ctx context.Context, s *record.Session, in record.Creation[In]) (Out, error) {
		return create(ctx, s, in.Data, in.IdempotencyKey)
	}
}

// updating adapts a function that patches a record.
func updating[In, Out any](update func(context.Context, *record.Session, record.VersionRef, schema.Patch[In]) (Out, error)) func(context.Context, *record.Session, record.Update[In]) (Out, error) {
	return func(ctx context.Context, s *record.Session, in record.Update[In]) (Out, error) {
		return update(ctx, s, in.VersionRef, in.Patch)
	}
}

func listOp[F record.Filter[R], R model.Record](kind *record.Kind[R], about About) *Op {
	return Define(Reads, about, func(ctx context.Context, s *record.Session, filter F) (record.Page[R], error) {
		return kind.List(ctx, s, filter)
	})
}
