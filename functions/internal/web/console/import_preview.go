package console

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/files/sheet"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

const (
	previewRows  = 12
	previewBytes = 300
)

// changedRecord is what a row replaces in its record.
type changedRecord struct {
	Row    int
	Name   string
	Fields []fieldChange
}

// optionNames are the parts of a message that name an option for a program. A person has a control for each.
var optionNames = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`, (?:such as|como) \w+=[A-Z]+| \((?:columns|sheet|firstRow|decimalSeparator|dateOrder|emptyQuantity|rename|memberId)[^)]*\)`)
})

// word puts the messages in a person's terms, and fills in the first rows as they were understood and what the rows replace.
func (p *importPage) word(v *visit, problem error) {
	withoutOptions := func(message string) string { return optionNames().ReplaceAllString(message, "") }
	if problem != nil {
		refusal := *fault.From(problem)
		refusal.Problems = slices.Clone(refusal.Problems)
		texts := []*i18n.Text{&refusal.Text}
		for i := range refusal.Problems {
			texts = append(texts, &refusal.Problems[i].Text)
		}
		for _, text := range texts {
			if *text != nil {
				said := withoutOptions(v.say(*text))
				*text = i18n.Phrase{EN: said, PT: said}
			}
		}
		p.Refusal = v.explain(&refusal)
	}
	if p.Report == nil {
		return
	}
	for i := range p.Report.Errors {
		p.Report.Errors[i].Message = v.plain(withoutOptions(p.Report.Errors[i].Message))
	}
	if p.Done || len(p.Report.Errors) > 0 {
		return
	}
	p.Rows.Entries = each(p.File.Rows(previewRows), func(row map[string]string) entry { return p.entryOf(v, row) })
	var suppliers []model.ID
	for _, change := range p.Report.Changes {
		if change.Field == "supplierId" {
			suppliers = append(suppliers, model.ID(change.From), model.ID(change.To))
		}
	}
	// A supplier that the import has yet to make has no name to find.
	supplierNames, _ := v.contactNames(suppliers...)
	for _, change := range p.Report.Changes {
		if len(p.Changes) == 0 || p.Changes[len(p.Changes)-1].Row != change.Row {
			p.Changes = append(p.Changes, changedRecord{Row: change.Row, Name: change.Name})
		}
		worded := fieldChange{v.label(change.Field), v.importedValue(change.Field, change.From), v.importedValue(change.Field, change.To)}
		if change.Field == "supplierId" {
			worded.From, worded.To = supplierNames[model.ID(change.From)], cmp.Or(supplierNames[model.ID(change.To)], v.say(msgNewSupplier))
		}
		last := &p.Changes[len(p.Changes)-1]
		last.Fields = append(last.Fields, worded)
	}
}

// Unlisted counts the changed records that the page does not show.
func (p *importPage) Unlisted() int { return p.Report.Updated - len(p.Changes) }

// entryOf shows a row as it was understood.
func (p *importPage) entryOf(v *visit, row map[string]string) entry {
	line := entry{Title: imports.Excerpt(cmp.Or(row[sheet.Label(p.As)], row["description"], row["memberEmail"], "—"), previewBytes)}
	for _, field := range append(slices.Clone(p.Fields), "measurements") {
		switch value := v.importedValue(field, row[field]); {
		case value == "", field == sheet.Label(p.As), field == "level":
		case field == "unitPrice":
			line.Amount = value
		case line.Status == "" && (field == "kind" || field == "type"):
			line.Status = row[field]
		default:
			line.Detail = dotted(line.Detail, v.label(field)+": "+imports.Excerpt(value, previewBytes))
		}
	}
	return line
}

// importedValue writes a value of import_rows as the firm does.
func (v *visit) importedValue(field, value string) string {
	number, problem := money.Parse(value)
	var (
		list    []string
		address map[string]string
		rows    []model.Measurement
	)
	switch is := func(fields string) bool { return slices.Contains(strings.Fields(fields), field) }; {
	case value == "":
	case problem == nil && is("unitPrice unitCost net vat"):
		return v.euros(number.Price())
	case problem == nil && is("quantity vatRate markupPercent discountPercent"):
		return money.Format(number, v.Org.Language)
	case problem == nil && is("minutes"):
		minutes, _ := strconv.Atoi(value)
		return value + " (" + model.Duration(minutes) + ")"
	case is("date dueDate paidDate"):
		return v.date(model.Date(value))
	case is("kind type mode reverseCharge archived costKind"):
		return v.label(value)
	case is("roles tags"):
		if json.Unmarshal([]byte(value), &list) != nil {
			list = strings.Split(value, ", ")
		}
		if field == "roles" {
			list = each(list, v.label)
		}
		return strings.Join(list, ", ")
	case is("address") && json.Unmarshal([]byte(value), &address) == nil:
		return dotted(address["street"], address["postalCode"], address["city"], address["country"])
	case is("measurements") && json.Unmarshal([]byte(value), &rows) == nil:
		return strings.Join(each(rows, func(row model.Measurement) string { return measured(row, v.Org.Language) }), "; ")
	case is("measurements"):
		return "…"
	}
	return value
}
