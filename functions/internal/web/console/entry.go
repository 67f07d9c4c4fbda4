package console

import (
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// entry is a record as a line of a list. Status is a code; the rest is text.
type entry struct {
	Href, Title, Detail string
	// Body is text that is shown whole.
	Body           string
	Status, Amount string
	Changes        []fieldChange
	// Figures are further amounts, in words.
	Figures string
	// Apart tells the record from another of the same title, in a picker.
	Apart string
	// Sum is what the record adds to its list's total.
	Sum money.Amount
}

// listers word the records of the kinds that need more than their fields say, by the kind's name.
var listers = map[string]func(*visit, []record.Listed) ([]entry, error){}

// listAs gives a kind its own way of wording a list.
func listAs[R model.Record](kind *record.Kind[R], entries func(*visit, []R) ([]entry, error)) {
	listers[kind.Name] = func(v *visit, listed []record.Listed) ([]entry, error) {
		records := make([]R, len(listed))
		for i := range listed {
			if err := json.Unmarshal(listed[i].JSON, &records[i]); err != nil {
				return nil, err
			}
		}
		return entries(v, records)
	}
}

// entriesOf returns one entry for each record.
func (v *visit) entriesOf(kind *section, records []record.Listed) ([]entry, error) {
	if own := listers[kind.Name]; own != nil {
		return own(v, records)
	}
	objects := each(records, func(listed record.Listed) object { return objectOf(listed.JSON) })
	named, err := v.namesIn(slices.DeleteFunc(slices.Clone(kind.fields), func(f field) bool { return f.widget == rowsWidget }), objects...)
	entries := make([]entry, len(records))
	for i, listed := range records {
		entries[i] = v.plainEntry(kind, listed.Hit, objects[i], named)
	}
	return entries, err
}

// plainEntry shows a record by its first amount, date and choice, its status and what it refers to.
func (v *visit) plainEntry(kind *section, hit record.Hit, o object, named names) entry {
	line := entry{Href: v.link(kind.Section, hit.ID), Title: hit.Title, Status: textOf(o["status"])}
	var details []string
	shown := map[widget]bool{}
	for _, f := range inputs(kind.fields) {
		text := v.worded(kind.About, f, o, named)
		switch {
		case text == "" || text == line.Title || f.path == "status":
		case f.refers != nil && line.Title == v.say(kind.One):
			line.Title = text
		case f.refers != nil:
			details = append(details, text)
		case shown[f.widget]:
		case f.widget == amountWidget:
			sum, _ := money.Parse(textOf(valueAt(o, f.path)))
			line.Amount, line.Sum, shown[f.widget] = text, sum.Price(), true
		case f.widget == hoursWidget:
			line.Amount = text
		case f.widget == dateWidget, f.widget == momentWidget, f.widget == choiceWidget:
			details, shown[f.widget] = append(details, text), true
		}
	}
	line.Detail = dotted(details...)
	return line
}

// tickRow is an entry with a box, which is posted as "tick".
type tickRow struct {
	entry
	// Ref is the record's id and the version that is shown.
	Ref    string
	Ticked bool
}

func tickRowOf(line entry, meta model.Meta, ticked bool) tickRow {
	return tickRow{line, string(meta.ID) + ":" + strconv.Itoa(meta.Version), ticked}
}
