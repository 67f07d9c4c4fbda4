package schema

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
)

// Read decodes a caller's JSON object. No JSON at all reads as {}. The error
// is invalid_argument, and names every wrong field by its path.
func Read[T any](raw jsontext.Value) (T, error) {
	var target T
	if raw = bytes.TrimSpace(raw); len(raw) == 0 || string(raw) == "null" {
		raw = jsontext.Value("{}")
	}
	var r reader
	value := reflect.ValueOf(&target).Elem()
	if err := r.document(raw, value, place{node: nodeOf(value.Type())}); err != nil {
		return target, BrokenJSON(err)
	}
	return target, r.problems.Err()
}

// BrokenJSON words a syntax error for the caller.
func BrokenJSON(err error) *fault.Error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(err, jsontext.ErrDuplicateName) {
			return fault.Invalid(shorten(syntax.JSONPointer.LastToken()), msgRepeated)
		}
		return fault.New(fault.InvalidArgument, msgBrokenJSONAt.With(syntax.ByteOffset, syntax.Err))
	}
	return fault.New(fault.InvalidArgument, msgBrokenJSON)
}

// maxDepth bounds the input of a type that contains itself.
const maxDepth = 32

// reader walks JSON and a Go value together. It descends only where the type does.
type reader struct {
	path     []string
	problems fault.Problems
}

// place is what is expected at the reader's position.
type place struct {
	node *node
	rules
	patching bool
}

func (r *reader) problem(text i18n.Text) {
	r.problems.Add(strings.TrimPrefix(strings.Join(r.path, ""), "."), text)
}

func (r *reader) enter(segment string) { r.path = append(r.path, segment) }
func (r *reader) leave()               { r.path = r.path[:len(r.path)-1] }

func (r *reader) problemAt(name string, text i18n.Text) {
	r.enter("." + name)
	r.problem(text)
	r.leave()
}

// decoders are reused, since an import reads each of its rows as a document.
var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// document reads raw, which must be one whole JSON value.
func (r *reader) document(raw []byte, target reflect.Value, at place) error {
	in := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(in)
	in.Reset(bytes.NewBuffer(raw))
	if err := r.value(in, target, at); err != nil {
		return err
	}
	if _, err := in.ReadToken(); !errors.Is(err, io.EOF) {
		return errors.Join(errors.New("text after the JSON value"), err)
	}
	return nil
}

// value reads the next value. Its error is a syntax error; all else is a problem.
func (r *reader) value(in *jsontext.Decoder, target reflect.Value, at place) error {
	next := in.PeekKind()
	if next == '{' || next == '[' {
		target, at = at.given(target)
		return r.composite(in, settle(target), at)
	}
	token, err := in.ReadToken()
	if err != nil {
		return err
	}
	text := token.String()
	if next != 'n' && at.isPlaceholder(text, target.Type()) {
		if at.required && !at.patching {
			r.problem(msgRequired)
		}
		return nil
	}
	target, at = at.given(target)
	if next == 'n' || text == "" {
		clearValue(target, at.node)
		if at.required {
			r.problem(msgRequired)
		}
		return nil
	}
	switch at.node.kind {
	case kindList, kindObject, kindPatch, kindRaw:
		// Some clients send nested values as JSON inside a string.
		inner := jsontext.Value(text)
		if kind := inner.Kind(); (kind == '{' || kind == '[') && inner.IsValid() {
			return r.document(inner, target, at)
		}
		r.problem(at.node.expectation())
	default:
		if next == 't' || next == 'f' {
			if at.node.kind != kindBoolean {
				r.problem(at.node.expectation())
				return nil
			}
		}
		if problem := readLeaf(text, settle(target), at); problem != nil {
			r.problem(problem)
		}
	}
	return nil
}

// settle follows a pointer, giving it something to point at if need be.
func settle(target reflect.Value) reflect.Value {
	if target.Kind() != reflect.Pointer {
		return target
	}
	if target.IsNil() {
		target.Set(reflect.New(target.Type().Elem()))
	}
	return target.Elem()
}

func (r *reader) composite(in *jsontext.Decoder, target reflect.Value, at place) error {
	switch isObject := in.PeekKind() == '{'; {
	case len(r.path) > maxDepth:
		r.problem(msgTooDeep.With(maxDepth))
		return in.SkipValue()
	case isObject && at.node.kind == kindObject:
		return r.object(in, target, at)
	case !isObject && at.node.kind == kindList:
		return r.list(in, target, at)
	case isObject && at.node.kind == kindRaw:
		raw, err := in.ReadValue()
		target.SetBytes(raw.Clone())
		return err
	case isObject && at.node.kind == kindPatch:
		raw, err := in.ReadValue()
		if err != nil {
			return err
		}
		patch := target.Addr().Interface().(patchValue)
		patch.keep(raw)
		return r.document(raw, patch.given(), place{node: at.node.elem, patching: true})
	default:
		r.problem(at.node.expectation())
		return in.SkipValue()
	}
}

func (r *reader) object(in *jsontext.Decoder, target reflect.Value, at place) error {
	if _, err := in.ReadToken(); err != nil {
		return err
	}
	fields := at.node.fields
	seen := make([]bool, len(fields))
	for in.PeekKind() != '}' {
		token, err := in.ReadToken()
		if err != nil {
			return err
		}
		name := token.String()
		i := slices.IndexFunc(fields, func(f field) bool { return f.name == name })
		if i < 0 || !fields[i].isInput() {
			if i < 0 || !fields[i].computed {
				r.refuseField(name, at.node, i >= 0 && fields[i].server)
			}
			err = in.SkipValue()
		} else {
			f := &fields[i]
			seen[i] = true
			r.enter("." + name)
			err = r.value(in, target.FieldByIndex(f.index), place{f.node, f.rules, at.patching})
			r.leave()
		}
		if err != nil {
			return err
		}
	}
	for i := range fields {
		if fields[i].required && !seen[i] && !at.patching {
			r.problemAt(fields[i].name, msgRequired)
		}
	}
	_, err := in.ReadToken()
	return err
}

func (r *reader) refuseField(name string, object *node, serverSet bool) {
	if r.problems.Full() {
		return
	}
	if serverSet {
		r.problemAt(name, msgServerSet)
		return
	}
	var accepted []string
	for _, f := range object.fields {
		if f.isInput() {
			accepted = append(accepted, f.name)
		}
	}
	if accepted == nil {
		r.problemAt(shorten(name), msgNoFields)
		return
	}
	r.problemAt(shorten(name), msgUnknownField.With(strings.Join(accepted, ", ")))
}

func (r *reader) list(in *jsontext.Decoder, target reflect.Value, at place) error {
	if _, err := in.ReadToken(); err != nil {
		return err
	}
	items := reflect.New(target.Type()).Elem()
	count := 0
	for ; in.PeekKind() != ']'; count++ {
		if count >= at.maxLength() {
			if err := in.SkipValue(); err != nil {
				return err
			}
			continue
		}
		items.Grow(1)
		items.SetLen(count + 1)
		r.enter("[" + strconv.Itoa(count) + "]")
		err := r.value(in, items.Index(count), place{node: at.node.elem, rules: rules{required: true}})
		r.leave()
		if err != nil {
			return err
		}
	}
	target.Set(items)
	if count > at.maxLength() {
		r.problem(msgTooMany.With(count, at.maxLength()))
	} else if count == 0 && at.required {
		r.problem(msgRequired)
	}
	_, err := in.ReadToken()
	return err
}

// shorten keeps a caller's own text from swelling a message.
func shorten(text string) string {
	const most = 60
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
