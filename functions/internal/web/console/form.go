package console

import (
	"cmp"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// form is some fields of an input, with what is typed in them. A form that edits
// remembers what it was filled with, and saves only what the person changed.
type form struct {
	v *visit
	// about has the first say on labels. It may be nil.
	about       *record.About
	fields      []field
	values, was url.Values
	// version is the one that the form was filled from, and key makes a creation that is sent twice count once.
	version int
	key     string
	// meanwhile is what someone else changed while the form was open.
	meanwhile []fieldChange
}

// fieldChange is a field's value before and after, in words.
type fieldChange struct{ Label, From, To string }

func (v *visit) formFor(about *record.About, fields []field) *form {
	return &form{v: v, about: about, fields: inputs(fields), values: url.Values{}, key: string(model.NewID())}
}

// formOf returns an empty form for the named fields of T, in that order, or else for all that a caller writes.
func formOf[T any](v *visit, names ...string) *form {
	members := ownFields(schema.FieldsOf(reflect.TypeFor[T]()))
	if names != nil {
		members = slices.DeleteFunc(members, func(f schema.Field) bool { return !slices.Contains(names, f.Name) })
		slices.SortFunc(members, func(a, b schema.Field) int { return slices.Index(names, a.Name) - slices.Index(names, b.Name) })
	}
	return v.formFor(nil, flatFields(nil, "", members))
}

func (f *form) without(paths ...string) *form {
	f.fields = slices.DeleteFunc(f.fields, func(field field) bool { return slices.Contains(paths, field.path) })
	return f
}

func (f *form) valuesOf(o object) url.Values {
	values := url.Values{}
	for _, field := range f.fields {
		field.put(values, valueAt(o, field.path), f.v.Org)
	}
	return values
}

// suggest types values into the form, which the person may change.
func (f *form) suggest(values url.Values) *form {
	for _, field := range f.fields {
		if values.Has(field.path) && field.widget != rowsWidget {
			field.put(f.values, anyOf(field.typed(values)), f.v.Org)
		}
	}
	return f
}

// typed returns the field's texts in a query, without a moment that is none.
func (f field) typed(values url.Values) []string {
	var moment model.Moment
	if f.widget == momentWidget && (moment.ReadInput(values.Get(f.path)) != nil || !moment.IsDate()) {
		return nil
	}
	return each(values[f.path], clean)
}

// filledFrom makes the form edit a value, which is at a version.
func filledFrom[T any](f *form, value T, version int) *form {
	f.was, f.version = f.valuesOf(objectOf(codec.Encode(value))), version
	f.values = maps.Clone(f.was)
	return f
}

// posted takes what the person sent.
func (f *form) posted() *form {
	sent := f.v.r.PostForm
	f.values, f.version, f.key = url.Values{}, f.v.number("version"), cmp.Or(sent.Get("key"), f.key)
	for _, field := range f.fields {
		field.take(f.values, sent)
	}
	// A damaged memory makes every typed field count as changed.
	if f.was, _ = url.ParseQuery(sent.Get("was")); !sent.Has("version") {
		f.was = nil
	}
	return f
}

func (f field) differs(a, b url.Values) bool { return f.part(a).Encode() != f.part(b).Encode() }

// changed returns the fields that differ from what the form was filled with.
func (f *form) changed() []field {
	return slices.DeleteFunc(slices.Clone(f.fields), func(field field) bool { return !field.differs(f.values, f.was) })
}

// object returns what changed, as a caller would send it. In a new record that is all that was typed.
func (f *form) object() (object, error) {
	var problems fault.Problems
	o := object{}
	for _, field := range f.changed() {
		setAt(o, field.path, field.read(f.values, f.v.Org.Language, &problems))
	}
	return o, problems.Err()
}

// readForm holds what changed to the rules of T, which is a schema.Patch for a form that edits.
func readForm[T any](f *form) (value T, err error) {
	o, err := f.object()
	if err != nil {
		return value, err
	}
	return schema.Read[T](encodeObject(o))
}

// rebase moves the form onto a value that someone else has changed. What the person
// typed stays, and the rest is as it now is. It reports whether anything is left to save.
func rebase[T any](f *form, present T, version int) (unsaved bool, err error) {
	now, typed := f.valuesOf(objectOf(codec.Encode(present))), f.changed()
	moved := slices.DeleteFunc(slices.Clone(f.fields), func(field field) bool { return !field.differs(f.was, now) })
	before, after := object{}, object{}
	for _, field := range moved {
		var ignored fault.Problems
		setAt(before, field.path, field.read(f.was, f.v.Org.Language, &ignored))
		setAt(after, field.path, field.read(now, f.v.Org.Language, &ignored))
	}
	if f.meanwhile, err = f.v.fieldChanges(f.about, moved, before, after); err != nil {
		return false, err
	}
	values := maps.Clone(now)
	for _, field := range typed {
		for name := range field.part(now) {
			values.Del(name)
		}
		maps.Copy(values, field.part(f.values))
	}
	f.values, f.was, f.version = values, now, version
	return len(f.changed()) > 0, nil
}

// errEditedMeanwhile heads a form that has been rebased.
var errEditedMeanwhile error = fault.New(fault.VersionConflict, msgEditedMeanwhile)

// saveEdit saves a posted form, if anything in it changed. After a conflict the form is ready to be shown again.
func saveEdit[T any](f *form, save func() error, present func() (T, int, error)) error {
	if len(f.changed()) == 0 {
		return nil
	}
	err := save()
	if !fault.Is(err, fault.VersionConflict) {
		return err
	}
	value, version, err := present()
	if err != nil {
		return err
	}
	// A form that is sent twice finds its own changes there.
	if unsaved, err := rebase(f, value, version); err != nil || !unsaved {
		return err
	}
	return errEditedMeanwhile
}

// run gives arguments to one of a kind's operations, and returns the record.
func (v *visit) run(op *record.Operation, arguments object) (jsontext.Value, error) {
	result, err := op.Run(v.ctx, v.Session, encodeObject(arguments))
	if err != nil {
		return nil, err
	}
	return codec.Encode(result), nil
}

// sortProblems splits a refusal into what each control says, and what is left for the form as a whole.
func (f *form) sortProblems(err error) (byPath map[string]string, rest string) {
	if err == nil {
		return nil, ""
	}
	if fault.Is(err, fault.IdempotencyConflict) {
		f.key = string(model.NewID())
		return nil, f.v.say(msgSavedBefore)
	}
	failure := *fault.From(err)
	problems := failure.Problems
	failure.Problems, byPath = nil, map[string]string{}
	for _, problem := range problems {
		if path := f.controlAt(problem.Path); path != "" {
			byPath[path] = strings.TrimSpace(byPath[path] + " " + capitalized(f.v.plain(f.v.say(problem.Text))))
		} else {
			failure.Problems = append(failure.Problems, problem)
		}
	}
	if failure.Text == nil && failure.Problems == nil {
		return byPath, strings.TrimSpace(f.v.say(msgCheckFields) + " " + f.v.stored(&failure))
	}
	return byPath, f.v.explain(&failure)
}

// controlAt returns the name of the control that a problem's path ends in, or "".
func (f *form) controlAt(path string) string {
	for rest, more := path, true; more; _, rest, more = strings.Cut(rest, ".") {
		for _, field := range f.fields {
			switch inList := strings.HasPrefix(rest, field.path+"["); {
			case inList && field.widget == rowsWidget && strings.Contains(rest, "]."):
				return rest
			case inList || rest == field.path:
				return field.path
			}
		}
	}
	return ""
}

// offer makes a list of ids a set of ticks, and leaves it out if there are none.
func (f *form) offer(path string, options []option) {
	at := slices.IndexFunc(f.fields, func(f field) bool { return f.path == path })
	list := &f.fields[at]
	list.refers, list.widget = nil, choicesWidget
	for _, o := range options {
		list.Values, f.about.Labels[o.Value] = append(list.Values, o.Value), i18n.Phrase{EN: o.Label, PT: o.Label}
	}
	if len(options) == 0 {
		f.without(path)
	}
}
