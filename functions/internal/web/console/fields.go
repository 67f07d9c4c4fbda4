package console

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// widget is how a field is typed and shown.
type widget string

const (
	textWidget    widget = "text"
	proseWidget   widget = "prose"
	emailWidget   widget = "email"
	phoneWidget   widget = "tel"
	dateWidget    widget = "date"
	clockWidget   widget = "time"
	momentWidget  widget = "moment"
	hoursWidget   widget = "hours"
	integerWidget widget = "integer"
	decimalWidget widget = "decimal"
	amountWidget  widget = "amount"
	switchWidget  widget = "switch"
	// choiceWidget is one of an enum or one record; choicesWidget is several.
	choiceWidget  widget = "choice"
	choicesWidget widget = "choices"
	// wordsWidget is a list of short texts, and rowsWidget a list of objects.
	wordsWidget widget = "words"
	rowsWidget  widget = "rows"
)

var widgetsByType = map[reflect.Type]widget{
	reflect.TypeFor[model.Email]():   emailWidget,
	reflect.TypeFor[model.Date]():    dateWidget,
	reflect.TypeFor[model.Clock]():   clockWidget,
	reflect.TypeFor[model.Moment]():  momentWidget,
	reflect.TypeFor[money.Decimal](): decimalWidget,
	reflect.TypeFor[money.Amount]():  amountWidget,
	reflect.TypeFor[int]():           integerWidget,
	reflect.TypeFor[int64]():         integerWidget,
	reflect.TypeFor[bool]():          switchWidget,
}

// proseLength is the limit from which a text gets several lines.
const proseLength = 1000

// field is a value of a record. The members of an object are fields of their own, with paths such as address.city.
type field struct {
	schema.Field
	path   string
	widget widget
	// refers is the kind of record that an id names.
	refers record.AnyKind
	// columns are the fields of each of a list's rows.
	columns []field
}

// flatFields describes members for pages. owner is the kind that they belong to, or nil.
func flatFields(owner record.AnyKind, prefix string, members []schema.Field) (fields []field) {
	for _, member := range members {
		f := field{Field: member, path: prefix + member.Name}
		switch {
		case member.Fields != nil && member.List:
			f.columns = flatFields(nil, "", member.Fields)
		case member.Fields != nil:
			inner := flatFields(owner, f.path+".", member.Fields)
			for i := range inner {
				inner[i].Input = inner[i].Input && member.Input
			}
			fields = append(fields, inner...)
			continue
		case member.Type == reflect.TypeFor[model.ID]():
			f.refers = referredBy(owner, member.Name)
		}
		f.widget = widgetOf(f)
		fields = append(fields, f)
	}
	return fields
}

func widgetOf(f field) widget {
	chosen := f.Values != nil || f.refers != nil
	switch {
	case f.columns != nil:
		return rowsWidget
	case chosen:
		return record.Choose(f.List, choicesWidget, choiceWidget)
	case f.List:
		return wordsWidget
	case f.Name == "minutes":
		return hoursWidget
	case widgetsByType[f.Type] != "":
		return widgetsByType[f.Type]
	case f.Name == "phone":
		return phoneWidget
	default:
		return record.Choose(f.MaxLength >= proseLength, proseWidget, textWidget)
	}
}

// kindsByRole names the kind behind an id that is called after its role.
var kindsByRole = map[string]string{"customer": "contact", "supplier": "contact", "invoice": "document", "source_document": "document"}

var capital = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Z]`) })

// referredBy returns the kind that the owner links a field to, or else the one that its name says: memberIds names members.
func referredBy(owner record.AnyKind, name string) record.AnyKind {
	if owner != nil {
		if kind := owner.Refers(name); kind != nil {
			return kind
		}
	}
	noun, isID := strings.CutSuffix(strings.TrimSuffix(name, "s"), "Id")
	if !isID {
		return nil
	}
	noun = strings.ToLower(capital().ReplaceAllString(noun, "_$0"))
	if name, ok := kindsByRole[noun]; ok {
		noun = name
	}
	return record.Named(noun)
}

// ownFields drops what every record has.
func ownFields(members []schema.Field) []schema.Field {
	meta := schema.FieldsOf(reflect.TypeFor[model.Meta]())
	return slices.DeleteFunc(members, func(f schema.Field) bool {
		return slices.ContainsFunc(meta, func(common schema.Field) bool { return common.Name == f.Name })
	})
}

// inputs are the fields that a caller writes.
func inputs(fields []field) []field {
	fields = slices.DeleteFunc(slices.Clone(fields), func(f field) bool { return !f.Input })
	for i := range fields {
		if fields[i].columns != nil {
			fields[i].columns = inputs(fields[i].columns)
		}
	}
	return fields
}

func (f field) isPercentage() bool {
	return strings.HasSuffix(strings.ToLower(f.Name), "percent") || f.Name == "vatRate"
}
