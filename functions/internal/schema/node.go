// Package schema makes Go types the only source of what callers may send: it
// reads their JSON leniently, names every wrong field, applies patches and
// derives portable JSON schemas.
//
// Beside `json`, a field may carry `doc` (its description) and `is`, a list of:
//
//	required   must be given, and cannot be cleared
//	server     appears in results only
//	stored     never leaves the server
//	min=N      the lowest number
//	max=N      the highest number, or the most characters or items
package schema

import (
	"encoding"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/i18n"
)

// defaultMaxLength bounds text and lists that state no max.
const defaultMaxLength = 200

// Scalar is a type that reads itself from a JSON string or number.
type Scalar interface {
	ReadInput(text string) (problem i18n.Text)
}

// Enum is a string type with a closed set of values.
type Enum interface{ Values() []string }

// number is a Scalar that min and max apply to.
type number interface{ CmpInt(int64) int }

type kind int

const (
	kindText kind = iota
	kindScalar
	kindInteger
	kindBoolean
	kindList
	kindObject
	kindPatch
	kindRaw
	kindOptional
)

// node describes a type, seen through any pointer.
type node struct {
	kind   kind
	values []string // of an Enum
	elem   *node    // of a list, a patch or an Optional
	fields []field
}

type field struct {
	name, doc string
	index     []int
	node      *node
	rules
}

type rules struct {
	required, server, stored bool
	min, max                 *int64
}

func (r rules) maxLength() int {
	if r.max == nil {
		return defaultMaxLength
	}
	return int(*r.max)
}

func (f *field) isInput() bool { return !f.server && !f.stored }

var nodes sync.Map // reflect.Type to *node

func nodeOf(t reflect.Type) *node {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	known, ok := nodes.Load(t)
	if !ok {
		known, _ = nodes.LoadOrStore(t, describe(t))
	}
	return known.(*node)
}

func describe(t reflect.Type) *node {
	if t == reflect.TypeFor[jsontext.Value]() {
		return &node{kind: kindRaw}
	}
	switch value := reflect.New(t).Interface().(type) {
	case optionalValue:
		return &node{kind: kindOptional, elem: nodeOf(value.give().Type())}
	case patchValue:
		return &node{kind: kindPatch, elem: nodeOf(value.given().Type())}
	case Scalar, encoding.TextMarshaler:
		return &node{kind: kindScalar}
	case Enum:
		return &node{kind: kindText, values: value.Values()}
	}
	switch t.Kind() {
	case reflect.String:
		return &node{kind: kindText}
	case reflect.Int, reflect.Int64:
		return &node{kind: kindInteger}
	case reflect.Bool:
		return &node{kind: kindBoolean}
	case reflect.Slice:
		return &node{kind: kindList, elem: nodeOf(t.Elem())}
	case reflect.Struct:
		return &node{kind: kindObject, fields: fieldsOf(t)}
	default:
		panic("schema: unsupported type " + t.String())
	}
}

func fieldsOf(t reflect.Type) []field {
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		described := field{name: name, doc: f.Tag.Get("doc"), index: f.Index, rules: parseRules(f.Tag.Get("is"))}
		if !described.stored {
			described.node = nodeOf(f.Type)
		}
		fields = append(fields, described)
	}
	return slices.Clip(fields)
}

func parseRules(tag string) rules {
	var r rules
	for rule := range strings.SplitSeq(tag, ",") {
		name, text, _ := strings.Cut(rule, "=")
		bound, _ := strconv.ParseInt(text, 10, 64)
		switch name {
		case "":
		case "required":
			r.required = true
		case "server":
			r.server = true
		case "stored":
			r.stored = true
		case "min":
			r.min = &bound
		case "max":
			r.max = &bound
		default:
			panic("schema: unknown rule " + rule)
		}
	}
	return r
}
