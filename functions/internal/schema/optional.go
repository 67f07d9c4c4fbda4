package schema

import (
	"reflect"

	"github.com/aedifica/aedifica/functions/internal/codec"
)

// Optional tells a field that was left out from one that was cleared.
type Optional[T any] struct {
	Value T
	// Given is set by any value, null too.
	Given bool
}

type optionalValue interface {
	// give marks the value as given, and returns it.
	give() reflect.Value
}

func (o *Optional[T]) give() reflect.Value {
	o.Given = true
	return reflect.ValueOf(&o.Value).Elem()
}

// IsZero lets omitzero leave out a field that was not given.
func (o Optional[T]) IsZero() bool { return !o.Given }

// MarshalJSON writes the value alone.
func (o Optional[T]) MarshalJSON() ([]byte, error) { return codec.Encode(o.Value), nil }

// clearValue empties a value. Clearing an object clears each Optional in it, which is to give it.
func clearValue(target reflect.Value, of *node) {
	target.SetZero()
	if target.Kind() != reflect.Struct {
		return
	}
	for _, f := range of.fields {
		if f.isInput() && f.node.kind == kindOptional {
			target.FieldByIndex(f.index).Addr().Interface().(optionalValue).give()
		}
	}
}
