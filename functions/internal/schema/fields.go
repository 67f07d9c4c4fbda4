package schema

import "reflect"

// Field describes a member of an object to a page that shows it or asks for it.
type Field struct {
	Name string
	// Type is the value's, or in a List that of each item.
	Type                  reflect.Type
	List, Required, Input bool
	// Signed is set where nothing keeps a number from being negative.
	Signed bool
	// Values are an Enum's, and Fields an object's.
	Values []string
	Fields []Field
	// MaxLength is the most characters or items.
	MaxLength int
}

// FieldsOf returns the members of a struct that callers may see, in their order.
func FieldsOf(t reflect.Type) []Field {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	var fields []Field
	for _, f := range nodeOf(t).fields {
		if f.stored || f.unlisted {
			continue
		}
		field := Field{Name: f.name, Type: t.FieldByIndex(f.index).Type, Required: f.required, Input: f.isInput(), Signed: !f.min.IsSet()}
		inner := f.node
		for ; inner.elem != nil; inner = inner.elem {
			if inner.kind == kindList {
				field.List, field.Type = true, field.Type.Elem()
			} else {
				// An Optional or a Patch holds its value first.
				field.Type = field.Type.Field(0).Type
			}
		}
		if field.Type.Kind() == reflect.Pointer {
			field.Type = field.Type.Elem()
		}
		if field.Values = inner.values; field.List || inner.kind == kindText {
			field.MaxLength = f.maxLength()
		}
		if inner.kind == kindObject {
			field.Fields = FieldsOf(field.Type)
		}
		fields = append(fields, field)
	}
	return fields
}
