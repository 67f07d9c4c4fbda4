package schema

import (
	"reflect"
	"slices"
)

// isPlaceholder reports whether text is what some clients send for a field that
// they mean to leave out: "null", or 0 where an optional field cannot be 0.
func (at place) isPlaceholder(text string, field reflect.Type) bool {
	if text == "null" {
		return true
	}
	if at.required || !slices.Contains([]string{"0", "0.0", "0.00"}, text) {
		return false
	}
	scratch, at := at.given(reflect.New(field).Elem())
	switch at.node.kind {
	case kindBoolean:
		// It could as well mean false.
		return false
	case kindText, kindScalar, kindInteger:
		return readLeaf(text, settle(scratch), at) != nil
	default:
		return true
	}
}

// given marks an Optional as given, and returns the value in it. It returns any other target as it is.
func (at place) given(target reflect.Value) (reflect.Value, place) {
	if at.node.kind == kindOptional {
		target, at.node = target.Addr().Interface().(optionalValue).give(), at.node.elem
	}
	return target, at
}
