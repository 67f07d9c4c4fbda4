package record

import (
	"context"
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// Browsable is what pages need to show a kind that they know nothing about.
type Browsable interface {
	// Fields describes the record, and Filters the arguments of its list.
	Fields() []schema.Field
	Filters() *schema.Schema
	// Refers returns the kind that a field links to, or nil.
	Refers(field string) AnyKind
	// Searchable reports whether Browse takes a query.
	Searchable() bool
	// Browse returns a page of the records that a filter selects and, if there is one, a query finds.
	Browse(ctx context.Context, s *Session, filter jsontext.Value, query string) (Page[Listed], error)
	// Pick returns the records that exist among ids, in one round trip.
	Pick(ctx context.Context, s *Session, ids ...model.ID) ([]Listed, error)
	// Editable reports whether a record that Fetch returned is not frozen.
	Editable(record jsontext.Value) bool
}

// Listed is a record in brief, and as a list returns it.
type Listed struct {
	Hit
	JSON jsontext.Value
}

// Fields implements Browsable.
func (r *Kind[R]) Fields() []schema.Field { return schema.FieldsOf(reflect.TypeFor[R]()) }

// Filters implements Browsable.
func (r *Kind[R]) Filters() *schema.Schema { return r.filtering().schema() }

// Refers implements Browsable.
func (r *Kind[R]) Refers(field string) AnyKind {
	blank := reflect.New(reflect.TypeFor[R]().Elem()).Interface().(R)
	for _, link := range optional(r.Links, blank) {
		if link.path == field {
			return kindWhere(func(about *About) bool { return about.Collection == link.collection })
		}
	}
	return nil
}

// Searchable implements Browsable.
func (r *Kind[R]) Searchable() bool { return r.searchable() }

// Browse implements Browsable.
func (r *Kind[R]) Browse(ctx context.Context, s *Session, args jsontext.Value, query string) (Page[Listed], error) {
	filter, err := r.filtering().read(args)
	if err != nil {
		return Page[Listed]{}, err
	}
	var page Page[R]
	switch sel := filter.Selection(); {
	case query != "" && r.searchable():
		page, err = r.Search(ctx, s, Search{Query: query, Listing: sel.Listing}, sel.Facets...)
	case r.Happened != nil:
		page, err = r.latest(ctx, s, sel)
	default:
		page, err = r.List(ctx, s, filter)
	}
	listed := Page[Listed]{NextCursor: page.NextCursor, Partial: page.Partial}
	for _, record := range page.Items {
		listed.Items = append(listed.Items, r.listed(s, record))
	}
	return listed, err
}

// Pick implements Browsable.
func (r *Kind[R]) Pick(ctx context.Context, s *Session, ids ...model.ID) (listed []Listed, err error) {
	found, err := r.GetMany(ctx, s, ids...)
	for _, id := range Distinct(ids) {
		if record, ok := found[id]; ok {
			listed = append(listed, r.listed(s, record))
		}
	}
	return listed, err
}

func (r *Kind[R]) listed(s *Session, record R) Listed {
	return Listed{r.brief(s, record), codec.Encode(record)}
}

// Editable implements Browsable.
func (r *Kind[R]) Editable(encoded jsontext.Value) bool {
	if r.Frozen == nil {
		return true
	}
	var record R
	return json.Unmarshal(encoded, &record) == nil && r.Frozen(record) == nil
}
