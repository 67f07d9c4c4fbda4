package schema

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/money"
)

var nodes sync.Map // reflect.Type to *node

// nodeOf describes a type. It panics on a type or a tag that it cannot honour, which is a bug.
func nodeOf(t reflect.Type) *node {
	known, ok := nodes.Load(t)
	if !ok {
		known, _ = nodes.LoadOrStore(t, describer{}.node(t))
	}
	return known.(*node)
}

// describer holds the nodes that it has begun, so that a type may contain itself.
type describer map[reflect.Type]*node

func (d describer) node(t reflect.Type) *node {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if d[t] == nil {
		d[t] = &node{}
		d.describe(d[t], t)
	}
	return d[t]
}

func (d describer) describe(n *node, t reflect.Type) {
	switch value := reflect.New(t).Interface().(type) {
	case *jsontext.Value:
		n.kind = kindRaw
	case *time.Time:
		n.kind = kindInstant
	case optionalValue:
		n.kind, n.elem = kindOptional, d.node(value.give().Type())
	case patchValue:
		n.kind, n.elem = kindPatch, d.node(value.given().Type())
	case Scalar:
		n.kind = kindScalar
	case Enum:
		n.kind, n.values = kindText, value.Values()
	default:
		d.describePlain(n, t)
	}
}

func (d describer) describePlain(n *node, t reflect.Type) {
	switch t.Kind() {
	case reflect.String:
		n.kind = kindText
	case reflect.Int, reflect.Int64:
		n.kind = kindInteger
	case reflect.Bool:
		n.kind = kindBoolean
	case reflect.Slice:
		n.kind = kindList
		n.elem = d.node(t.Elem())
	case reflect.Struct:
		n.kind = kindObject
		n.fields = d.fields(t)
	default:
		panic("schema: unsupported type " + t.String())
	}
}

func (d describer) fields(t reflect.Type) []field {
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		described := field{name: name, doc: f.Tag.Get("doc"), index: f.Index, rules: parseRules(f.Tag.Get("is"))}
		if !described.stored {
			described.node = d.node(f.Type)
			if kind := described.node.kind; (kind == kindText || kind == kindList) && !described.max.Round(0).Equal(described.max.Or(money.Int(0))) {
				panic("schema: the length of " + name + " is not whole")
			}
		}
		fields = append(fields, described)
	}
	return slices.Clip(fields)
}

func parseRules(tag string) rules {
	var r rules
	for rule := range strings.SplitSeq(tag, ",") {
		switch name, bound, _ := strings.Cut(rule, "="); name {
		case "":
		case "required":
			r.required = true
		case "server":
			r.server = true
		case "computed":
			r.server, r.computed = true, true
		case "stored":
			r.stored = true
		case "unlisted":
			r.unlisted = true
		case "min":
			r.min = money.Must(bound)
		case "max":
			r.max = money.Must(bound)
		default:
			panic("schema: unknown rule " + rule)
		}
	}
	return r
}
