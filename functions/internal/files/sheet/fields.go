package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

// layout is one kind of file.
type layout struct {
	fields []field
	// label is the field that says what a row is, and labels are those that can stand in for it. A header needs one.
	label  string
	labels []string
	// core are the fields that tell such a table from a cover or a summary. It has one of them.
	core []string
	// arrange, if set, settles what only the columns together can tell.
	arrange func(*header)
	// read keeps the rows to import.
	read func(*scan) error
}

var layouts = map[imports.ImportKind]*layout{
	imports.AsCatalog:     &catalogLayout,
	imports.AsContacts:    &contactsLayout,
	imports.AsPositions:   &positionsLayout,
	imports.AsTimeEntries: &hoursLayout,
	imports.AsPurchases:   &purchasesLayout,
}

// valueType says how a field's cells are read.
type valueType int

const (
	asText valueType = iota
	// asCode is text that a spreadsheet may have taken for a number.
	asCode
	asNumber
	// asFigure is a number that only checks the others, and is no field of a row.
	asFigure
	asPercent
	asDate
	asClock
	asHours
	asMinutes
	asChoice
	asChoices
	asList
)

// field is something that a column can hold.
type field struct {
	name string
	valueType
	// headers are the ways to name it, in the vocabulary's concepts. A + joins
	// concepts that must all be there, a leading = allows no unknown word beside
	// them, and the ways after a / give way to those before.
	headers string
	// beside are the other concepts that its header may have.
	beside string
	// holds, if set, tells its cells from others where the valueType does not.
	holds func(cell) bool
	// several lets it take more than one column, as a contact's phones do.
	several bool
	// choices lists, for each value, the value and then the other words for it.
	choices []string
}

const aboutGoods = "item product material service "

// The fields that price lists and bills share.
var (
	unitField        = field{name: "unit", headers: "=unit unit+measure / =measure", beside: "sale type", holds: isUnit}
	descriptionField = field{name: "description", headers: "description desc / detail", beside: aboutGoods + "full name detail", holds: isWords}
	costField        = field{name: "unitCost", valueType: asNumber, headers: "cost+unit cost+unitary / cost price+purchase", beside: aboutGoods + "price value money unit unitary day hour"}
	vatField         = field{name: "vatRate", valueType: asPercent, headers: "=vat =tax+rate / =tax", beside: "percent tax rate type", holds: isRate}
)

// A rank says how surely a header names a field: the lower, the surer.
const (
	chosenRank = -1
	// tierRank leaves room for the ordinals of "Phone 1", "Phone 2".
	tierRank = 10
	// looseRank is added where a header has unknown words too, as "Preço mediano" has.
	looseRank = 100
)

// rank says whether a header names the field.
func (f *field) rank(m meaning) (rank int, ok bool) {
	for way := range strings.FieldsSeq(f.headers) {
		if way == "/" {
			rank += tierRank
			continue
		}
		way, exact := strings.CutPrefix(way, "=")
		if (exact && m.strange > 0) || !f.isNamed(m, way) {
			continue
		}
		if m.strange > 0 {
			rank += looseRank
		}
		return rank + max(m.ordinal, 1) - 1, true
	}
	return 0, false
}

func (f *field) isNamed(m meaning, way string) bool {
	for concept := range strings.SplitSeq(way, "+") {
		if !m.has(concept) {
			return false
		}
	}
	allowed := append(strings.Split(way, "+"), strings.Fields(f.beside)...)
	return !slices.ContainsFunc(m.concepts, func(concept string) bool { return !slices.Contains(allowed, concept) })
}

// Fields names what the columns of a kind of file can hold.
func Fields(kind imports.ImportKind) (names []string) {
	for _, f := range layouts[kind].fields {
		names = append(names, f.name)
	}
	return names
}

// Label names the field that says what a kind's row is.
func Label(kind imports.ImportKind) string { return layouts[kind].label }

// otherNames are the fields of import_rows that a column of another name fills.
var otherNames = map[string]string{"supplierId": "supplier", "memberId": "member", "projectId": "project", "net": "cost"}

func (l *layout) field(name string) *field {
	name = cmp.Or(otherNames[name], name)
	if i := slices.IndexFunc(l.fields, func(f field) bool { return f.name == name }); i >= 0 {
		return &l.fields[i]
	}
	return nil
}

// choose returns the value that a word stands for.
func (f *field) choose(word string) (value string, ok bool) {
	if word == "" {
		return "", false
	}
	key := choiceKey(word)
	for _, choice := range f.choices {
		if words := strings.Fields(choice); slices.Contains(words, key) {
			return words[0], true
		}
	}
	return "", false
}
