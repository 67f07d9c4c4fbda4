package record

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// Tool is how an operation is offered to a model.
type Tool struct {
	Name, Title string
	// Toolset is the smallest one that lists the tool. Without one it is for REST alone.
	Toolset     access.Toolset
	Description string
}

// Tools are a kind's standard operations. One without a name is not offered.
type Tools struct{ List, Get, Create, Update Tool }

// Verb tells the standard operations apart.
type Verb int

// The verbs.
const (
	VerbList Verb = iota
	VerbGet
	VerbCreate
	VerbUpdate
)

// Operation is one of a kind's standard operations.
type Operation struct {
	Verb Verb
	Tool
	Handler
}

// Handler is a typed function seen from the JSON edge.
type Handler struct {
	// Input and Output build the schemas, which most processes never need.
	Input, Output func() *schema.Schema
	// Run reads the arguments, and returns a value to send as JSON.
	Run func(context.Context, *Session, jsontext.Value) (any, error)
}

// Handle makes a Handler, whose schemas and checks come from the function's types.
func Handle[In, Out any](handle func(context.Context, *Session, In) (Out, error)) Handler {
	return Handler{
		Input: schema.InputSchema[In], Output: schema.OutputSchema[Out],
		Run: func(ctx context.Context, s *Session, args jsontext.Value) (any, error) {
			in, err := schema.Read[In](args)
			if err != nil {
				return nil, err
			}
			return handle(ctx, s, in)
		},
	}
}

// ByID names one record.
type ByID struct {
	ID model.ID `json:"id" is:"required"`
}

// Keyed holds an idempotency key.
type Keyed struct {
	IdempotencyKey string `json:"idempotencyKey" is:"required"`
}

// Creation is the input of a create.
type Creation[T any] struct {
	Data T `json:"data" is:"required"`
	Keyed
}

// Update is the input of an update.
type Update[T any] struct {
	VersionRef
	Patch schema.Patch[T] `json:"patch" is:"required"`
}

// Filtering reads the filter of a kind's list.
type Filtering[R model.Record] struct {
	schema func() *schema.Schema
	read   func(jsontext.Value) (Filter[R], error)
}

// FilterOf returns the Filtering whose arguments are F's fields.
func FilterOf[F Filter[R], R model.Record]() Filtering[R] {
	return Filtering[R]{schema.InputSchema[F], func(args jsontext.Value) (Filter[R], error) { return schema.Read[F](args) }}
}

// unfiltered selects every record.
type unfiltered[R model.Record] struct{ Listing }

func (f unfiltered[R]) Selection() Selection[R] { return Selection[R]{Listing: f.Listing} }

func (r *Kind[R]) filtering() Filtering[R] {
	if r.Filter.read == nil {
		return FilterOf[unfiltered[R]]()
	}
	return r.Filter
}

func (r *Kind[R]) listBy(ctx context.Context, s *Session, args jsontext.Value) (Page[R], error) {
	filter, err := r.filtering().read(args)
	if err != nil {
		return Page[R]{}, err
	}
	return r.List(ctx, s, filter)
}

// Operations implements AnyKind.
func (r *Kind[R]) Operations() []Operation {
	return slices.DeleteFunc([]Operation{
		{VerbList, r.Tools.List, Handler{r.filtering().schema, schema.OutputSchema[Page[R]],
			func(ctx context.Context, s *Session, args jsontext.Value) (any, error) { return r.listBy(ctx, s, args) }}},
		{VerbGet, r.Tools.Get, Handle(func(ctx context.Context, s *Session, in ByID) (R, error) {
			return r.Get(ctx, s, in.ID)
		})},
		{VerbCreate, r.Tools.Create, Handle(func(ctx context.Context, s *Session, in Creation[R]) (R, error) {
			return r.Create(ctx, s, in.Data, in.IdempotencyKey)
		})},
		{VerbUpdate, r.Tools.Update, Handle(func(ctx context.Context, s *Session, in Update[R]) (R, error) {
			return r.Update(ctx, s, in.VersionRef, in.Patch)
		})},
	}, func(op Operation) bool { return op.Name == "" })
}
