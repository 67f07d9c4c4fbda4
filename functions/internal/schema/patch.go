package schema

import (
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Patch is a checked change to a T: an absent field stays, null or "" clears,
// an object merges and an array replaces.
type Patch[T any] struct {
	// Given holds the values that the patch sets.
	Given T
	raw   jsontext.Value
}

type patchValue interface {
	given() reflect.Value
	keep(jsontext.Value)
}

func (p *Patch[T]) given() reflect.Value    { return reflect.ValueOf(&p.Given).Elem() }
func (p *Patch[T]) keep(raw jsontext.Value) { p.raw = raw.Clone() }

// Setting returns the patch that sets the fields that value has in JSON.
func Setting[T any](value T) Patch[T] {
	// The product's own types always marshal.
	raw, _ := json.Marshal(value)
	return Patch[T]{Given: value, raw: raw}
}

// IsEmpty reports whether p is the zero Patch, which no caller can send.
func (p Patch[T]) IsEmpty() bool { return p.raw == nil }

// Apply changes target.
func (p Patch[T]) Apply(target *T) {
	if p.IsEmpty() {
		return
	}
	// Problems were reported when the patch was read.
	value := reflect.ValueOf(target).Elem()
	_ = new(reader).document(p.raw, value, place{node: nodeOf(value.Type()), patching: true})
}

// MarshalJSON returns the patch as it was given.
func (p Patch[T]) MarshalJSON() ([]byte, error) { return p.raw, nil }
