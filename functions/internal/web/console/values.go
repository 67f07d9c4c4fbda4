package console

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// object is a record or an input at the JSON edge.
type object = map[string]any

// objectOf reads JSON that the office wrote.
func objectOf(encoded jsontext.Value) (o object) {
	_ = json.Unmarshal(encoded, &o)
	return o
}

func encodeObject(o object) jsontext.Value {
	// Its texts are valid UTF-8, so it always marshals.
	encoded, _ := json.Marshal(o, json.Deterministic(true))
	return encoded
}

func valueAt(o object, path string) any {
	outer, rest, nested := strings.Cut(path, ".")
	if inner, ok := o[outer].(object); ok && nested {
		return valueAt(inner, rest)
	}
	return o[path]
}

func setAt(o object, path string, value any) {
	outer, rest, nested := strings.Cut(path, ".")
	if !nested {
		o[path] = value
		return
	}
	if o[outer] == nil {
		o[outer] = object{}
	}
	setAt(o[outer].(object), rest, value)
}

// textsOf returns a value, or each item of a list, as text.
func textsOf(value any) (texts []string) {
	switch value := value.(type) {
	case nil:
	case []any:
		for _, item := range value {
			texts = append(texts, textsOf(item)...)
		}
	case float64:
		texts = []string{strconv.FormatFloat(value, 'f', -1, 64)}
	default:
		texts = []string{fmt.Sprint(value)}
	}
	return texts
}

func textOf(value any) string { return strings.Join(textsOf(value), ", ") }

func rowsOf(value any) (rows []object) {
	list, _ := value.([]any)
	for _, item := range list {
		if row, ok := item.(object); ok {
			rows = append(rows, row)
		}
	}
	return rows
}

// clean is a text as it is compared and stored: browsers send line ends as CRLF.
func clean(text string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), "\r\n", "\n"))
}

// readValues holds named values of a form or a query to the rules that callers'
// JSON is held to. A name such as address.city reaches into an object.
func readValues[T any](values url.Values, names ...string) (T, error) {
	o := object{}
	for _, name := range names {
		setAt(o, name, clean(values.Get(name)))
	}
	return schema.Read[T](encodeObject(o))
}

// timeSuffix ends the name of a moment's second control.
const timeSuffix = ".time"

// maxRows bounds the rows of a posted list; the schema's own limit is lower.
const maxRows = 1000

// inRow returns the columns of a list as the fields of one of its rows.
func (f field) inRow(i int) []field {
	return each(f.columns, func(column field) field {
		column.path = record.Indexed(f.path, i) + "." + column.path
		return column
	})
}

// part returns the values of the field's own controls.
func (f field) part(values url.Values) url.Values {
	own := url.Values{}
	for _, name := range []string{f.path, f.path + timeSuffix} {
		if values.Has(name) {
			own[name] = values[name]
		}
	}
	if f.widget != rowsWidget {
		return own
	}
	for name, texts := range values {
		if strings.HasPrefix(name, f.path+"[") {
			own[name] = texts
		}
	}
	return own
}

// put writes a record's value into its controls, as a person would type it.
func (f field) put(values url.Values, value any, org *model.Organization) {
	texts := textsOf(value)
	switch text := textOf(value); {
	case f.widget == rowsWidget:
		for i, row := range rowsOf(value) {
			for c, column := range f.inRow(i) {
				column.put(values, valueAt(row, f.columns[c].path), org)
			}
		}
	case text == "", f.widget == switchWidget && text == "false":
	case f.widget == choicesWidget:
		values[f.path] = slices.Sorted(slices.Values(texts))
	case f.widget == momentWidget && !model.Moment(text).IsDate():
		at := org.Timezone.Begin(model.Moment(text))
		values.Set(f.path, string(org.Timezone.DateOf(at)))
		values.Set(f.path+timeSuffix, at.Format("15:04"))
	case f.widget == decimalWidget, f.widget == amountWidget:
		values.Set(f.path, typedNumber(text, org.Language))
	case f.widget == hoursWidget:
		minutes, _ := strconv.Atoi(text)
		values.Set(f.path, model.Duration(minutes))
	case f.widget == proseWidget:
		values.Set(f.path, clean(text))
	default:
		// A browser drops the line ends in a field of one line.
		values.Set(f.path, clean(strings.NewReplacer("\r", "", "\n", " ").Replace(text)))
	}
}

// take copies the field's controls from a posted form, without the empty ones and the empty rows.
func (f field) take(values, posted url.Values) { f.takeFrom(values, posted, f.path) }

func (f field) takeFrom(values, posted url.Values, name string) {
	if f.widget == rowsWidget {
		kept := 0
		for i := 0; i < maxRows && posted.Has(record.Indexed(name, i)); i++ {
			before, sent := len(values), f.inRow(i)
			for c, column := range f.inRow(kept) {
				column.takeFrom(values, posted, sent[c].path)
			}
			if len(values) > before {
				kept++
			}
		}
		return
	}
	for _, suffix := range []string{"", timeSuffix} {
		if texts := record.Present(each(posted[name+suffix], clean)...); len(texts) > 0 {
			values[f.path+suffix] = slices.Sorted(slices.Values(texts))
		}
	}
}

// read returns what the field's controls hold as a caller would send it, or nil if they are empty.
func (f field) read(values url.Values, language i18n.Language, problems *fault.Problems) any {
	text := values.Get(f.path)
	switch {
	case f.widget == rowsWidget:
		return f.readRows(values, language, problems)
	case f.widget == momentWidget && values.Has(f.path+timeSuffix):
		return text + "T" + values.Get(f.path+timeSuffix)
	case text == "":
		return nil
	case f.widget == choicesWidget:
		return anyOf(values[f.path])
	case f.widget == wordsWidget:
		return anyOf(record.Present(each(strings.Split(text, ","), clean)...))
	case f.widget == decimalWidget, f.widget == amountWidget:
		if f.isPercentage() {
			text = strings.TrimSuffix(text, "%")
		}
		number, problem := readNumber(text, language)
		if problem != nil {
			problems.Add(f.path, problem)
		}
		return number
	case f.widget == hoursWidget:
		minutes, ok := readHours(text)
		if !ok {
			problems.Add(f.path, msgNotHours)
		}
		return strconv.Itoa(minutes)
	default:
		return text
	}
}

func (f field) readRows(values url.Values, language i18n.Language, problems *fault.Problems) any {
	var rows []any
	for {
		row := object{}
		for c, column := range f.inRow(len(rows)) {
			if value := column.read(values, language, problems); value != nil {
				setAt(row, f.columns[c].path, value)
			}
		}
		switch {
		case len(row) > 0:
			rows = append(rows, row)
		case rows == nil:
			return nil
		default:
			return rows
		}
	}
}

func anyOf(texts []string) []any { return each(texts, func(text string) any { return text }) }

func each[A, B any](values []A, convert func(A) B) []B {
	converted := make([]B, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}
