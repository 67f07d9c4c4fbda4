package console

import (
	"cmp"
	"html/template"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// fact is a value under the label of its name. An empty one is not shown.
type fact struct{ Name, Value, Href string }

func (f fact) isEmpty() bool { return f.Value == "" }

// Dial returns a phone's address. Templates let no unknown scheme through, so it is marked as safe here.
func (f fact) Dial() template.URL {
	if strings.HasPrefix(f.Href, "tel:") {
		return template.URL(dialled(strings.TrimPrefix(f.Href, "tel:")))
	}
	return ""
}

// worded returns a field's value as people read it.
func (v *visit) worded(about *record.About, f field, o object, named names) string {
	value := valueAt(o, f.path)
	switch text := textOf(value); {
	case f.widget == rowsWidget:
		return strings.Join(each(rowsOf(value), func(row object) string { return v.wordedRow(about, f.columns, row, named) }), "\n")
	case text == "":
		return ""
	case f.refers != nil:
		return cmp.Or(nameBeside(f, o), strings.Join(each(textsOf(value), func(id string) string { return named[model.ID(id)] }), ", "))
	case f.Values != nil:
		return strings.Join(each(textsOf(value), func(code string) string { return v.labelIn(about, code) }), ", ")
	case f.widget == switchWidget:
		return record.Choose(text == "true", v.label("true"), "")
	default:
		return v.wordedLeaf(f, text)
	}
}

// wordedLeaf leaves a text that is not what its field should hold as it is.
func (v *visit) wordedLeaf(f field, text string) string {
	var (
		number, notNumber = money.Parse(text)
		moment            model.Moment
	)
	switch {
	case f.widget == amountWidget && notNumber == nil:
		return v.euros(number.Price())
	case f.widget == decimalWidget && notNumber == nil:
		return money.Format(number, v.Org.Language) + record.Choose(f.isPercentage(), "%", "")
	case (f.widget == dateWidget || f.widget == momentWidget) && moment.ReadInput(text) == nil && v.Org.Timezone.Pin(&moment) == nil:
		return v.moment(moment)
	case f.widget == hoursWidget && notNumber == nil:
		minutes, _ := strconv.Atoi(text)
		return duration(minutes)
	}
	return text
}

func (v *visit) wordedRow(about *record.About, columns []field, row object, named names) string {
	var parts []string
	for _, column := range inputs(columns) {
		text := v.worded(about, column, row, named)
		if text != "" && column.refers == nil && column.widget != textWidget {
			text = v.fieldLabel(about, column) + ": " + text
		}
		parts = append(parts, text)
	}
	return dotted(parts...)
}

// factsOf words a record's fields. What the server adds is left out unless it has a label.
func (v *visit) factsOf(about *record.About, fields []field, o object) ([]fact, error) {
	named, err := v.namesIn(fields, o)
	var facts []fact
	for _, f := range fields {
		outer, _, nested := strings.Cut(f.path, ".")
		switch text := v.worded(about, f, o, named); {
		case nested && f.Name == "street":
			facts = append(facts, v.addressFact(about, outer, o))
		case nested && slices.Contains([]string{"postalCode", "city", "country"}, f.Name):
		case !f.Input && (nested || f.List || !hasLabel(about, f.Name) || repeatsLink(fields, f)):
		default:
			facts = append(facts, fact{v.fieldLabel(about, f), text, v.hrefOf(f, textOf(valueAt(o, f.path)))})
		}
	}
	return facts, err
}

// repeatsLink reports whether a field only names what an id beside it links to.
func repeatsLink(fields []field, name field) bool {
	noun := strings.TrimSuffix(strings.TrimSuffix(name.path, "Name"), "Reference")
	return slices.ContainsFunc(fields, func(f field) bool { return f.path == noun+"Id" })
}

func (v *visit) addressFact(about *record.About, name string, o object) fact {
	part := func(member string) string { return textOf(valueAt(o, name+"."+member)) }
	address := model.Address{Street: part("street"), PostalCode: part("postalCode"), City: part("city"), Country: part("country")}
	return fact{Name: v.labelIn(about, name), Value: strings.Join(address.Lines(), "\n")}
}

func (v *visit) hrefOf(f field, text string) string {
	switch {
	case f.refers != nil && !f.List:
		return v.link(f.refers.Info().Section, model.ID(text))
	case f.widget == emailWidget:
		return "mailto:" + url.PathEscape(text)
	case f.widget == phoneWidget:
		return dialled(text)
	}
	return ""
}

// dialled returns the address that calls the first number in a text, or "".
func dialled(phone string) string {
	number := strings.NewReplacer(" ", "", "\u00a0", "", ".", "", "-", "", "(", "", ")", "").Replace(phone)
	if end := strings.IndexFunc(number, func(r rune) bool { return !strings.ContainsRune("+0123456789", r) }); end >= 0 {
		number = number[:end]
	}
	return record.Choose(len(number) >= 3, "tel:"+number, "")
}

// fieldChanges words the fields that differ between two objects.
func (v *visit) fieldChanges(about *record.About, fields []field, before, after object) ([]fieldChange, error) {
	named, err := v.namesIn(differing(fields, before, after), before, after)
	return v.wordChanges(about, fields, before, after, named), err
}

func differing(fields []field, before, after object) []field {
	return slices.DeleteFunc(slices.Clone(fields), func(f field) bool {
		from, to := textOf(valueAt(before, f.path)), textOf(valueAt(after, f.path))
		return from == to || (f.widget == switchWidget && from != "true" && to != "true")
	})
}

func (v *visit) wordChanges(about *record.About, fields []field, before, after object, named names) []fieldChange {
	return each(differing(fields, before, after), func(f field) fieldChange {
		change := fieldChange{v.fieldLabel(about, f), v.worded(about, f, before, named), v.worded(about, f, after, named)}
		if f.widget == switchWidget {
			change.From, change.To = cmp.Or(change.From, v.label("false")), cmp.Or(change.To, v.label("false"))
		}
		return change
	})
}
