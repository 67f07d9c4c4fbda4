package schema

import (
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Schema is the part of JSON Schema that every MCP client understands: one
// type on each node, and no references or alternatives.
type Schema struct {
	Type                 string     `json:"type"`
	Description          string     `json:"description,omitzero"`
	Enum                 []string   `json:"enum,omitzero"`
	Items                *Schema    `json:"items,omitzero"`
	Properties           Properties `json:"properties,omitzero"`
	Required             []string   `json:"required,omitzero"`
	AdditionalProperties *bool      `json:"additionalProperties,omitzero"`
}

// Property is a named member of an object.
type Property struct {
	Name   string
	Schema *Schema
}

// Properties keeps an object's members in the order that they were declared.
type Properties []Property

// Get returns the named member, or nil.
func (p Properties) Get(name string) *Schema {
	for _, property := range p {
		if property.Name == name {
			return property.Schema
		}
	}
	return nil
}

// MarshalJSONTo writes the members as one object.
func (p Properties) MarshalJSONTo(out *jsontext.Encoder) error {
	if err := out.WriteToken(jsontext.BeginObject); err != nil {
		return err
	}
	for _, property := range p {
		if err := out.WriteToken(jsontext.String(property.Name)); err != nil {
			return err
		}
		if err := json.MarshalEncode(out, property.Schema); err != nil {
			return err
		}
	}
	return out.WriteToken(jsontext.EndObject)
}

type purpose int

const (
	forInput purpose = iota
	forPatch
	forOutput
)

// InputSchema describes what Read accepts for T.
func InputSchema[T any]() *Schema { return nodeOf(reflect.TypeFor[T]()).schema(forInput) }

// OutputSchema describes T in a result. It requires nothing, because empty
// fields are left out and a write-only caller is shown few.
func OutputSchema[T any]() *Schema { return nodeOf(reflect.TypeFor[T]()).schema(forOutput) }

// schema describes n. within lists the objects that hold it.
func (n *node) schema(use purpose, within ...*node) *Schema {
	switch n.kind {
	case kindInteger:
		return &Schema{Type: "integer"}
	case kindBoolean:
		return &Schema{Type: "boolean"}
	case kindRaw:
		return &Schema{Type: "object"}
	case kindOptional:
		return n.elem.schema(use, within...)
	case kindPatch:
		return n.elem.schema(forPatch, within...)
	case kindList:
		if use == forPatch {
			use = forInput
		}
		return &Schema{Type: "array", Items: n.elem.schema(use, within...)}
	case kindObject:
		if slices.Contains(within, n) {
			// A portable schema has no references, so a type inside itself is just an object.
			return &Schema{Type: "object"}
		}
		return n.objectSchema(use, append(slices.Clip(within), n))
	default:
		if use == forOutput {
			return &Schema{Type: "string"}
		}
		return &Schema{Type: "string", Enum: n.values}
	}
}

func (n *node) objectSchema(use purpose, within []*node) *Schema {
	object := &Schema{Type: "object", Properties: Properties{}}
	if use != forOutput {
		object.AdditionalProperties = new(false)
	}
	for _, f := range n.fields {
		if f.stored || f.unlisted || (f.server && use != forOutput) {
			continue
		}
		member := f.node.schema(use, within...)
		if use != forOutput {
			member.Description = f.doc
		}
		object.Properties = append(object.Properties, Property{f.name, member})
		if f.required && use == forInput {
			object.Required = append(object.Required, f.name)
		}
	}
	return object
}
