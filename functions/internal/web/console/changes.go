package console

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
)

// changes is what one version changed, with its values worded for people.
type changes struct {
	sales.Comparison
	Next string
}

func (v *visit) changesIn(id model.ID, version int, cursor string) (*changes, error) {
	comparison, err := sales.Compare(v.ctx, v.Session, sales.Comparing{ID: id, OtherVersion: version, Cursor: cursor})
	if err != nil {
		return nil, err
	}
	for i, change := range comparison.Fields {
		var named names
		switch ids := []model.ID{model.ID(change.From), model.ID(change.To)}; change.Field {
		case "customerId":
			named, err = v.contactNames(ids...)
		case "projectId":
			named, err = v.projectNames(ids...)
		}
		if err != nil {
			return nil, err
		}
		change.From, change.To = cmp.Or(named[model.ID(change.From)], change.From), cmp.Or(named[model.ID(change.To)], change.To)
		comparison.Fields[i] = v.wordedChange(change)
	}
	for i, line := range comparison.Positions {
		// A line that came or went is told by its amount.
		comparison.Positions[i].Fields = each(slices.DeleteFunc(line.Fields, func(f positions.FieldChange) bool {
			return line.Change != "changed" && f.Field != "net"
		}), v.wordedChange)
	}
	result := &changes{Comparison: comparison}
	if comparison.NextCursor != "" {
		result.Next = v.link("documents", id) + "/changes?" + url.Values{"version": {strconv.Itoa(version)}, "cursor": {comparison.NextCursor}}.Encode()
	}
	return result, nil
}

func (v *visit) wordedChange(change positions.FieldChange) positions.FieldChange {
	change.From, change.To = v.wordValue(change.Field, change.From), v.wordValue(change.Field, change.To)
	return change
}

// wordValue reads a field's JSON text, which the office wrote.
func (v *visit) wordValue(field, text string) string {
	if text == "" {
		return ""
	}
	switch field {
	case "unitPrice", "unitCost", "net":
		return v.euros(money.Must(text).Price())
	case "quantity", "discountPercent", "retentionPercent", "vatRate":
		return money.Format(money.Must(text), v.Org.Language)
	case "issueDate", "validUntil", "dueDate":
		return v.date(model.Date(text))
	case "status", "archived", "kind", "mode", "costKind":
		return v.label(text)
	case "measurements":
		var rows []model.Measurement
		if json.Unmarshal([]byte(text), &rows) == nil {
			return dotted(each(rows, func(row model.Measurement) string { return measured(row, v.Org.Language) })...)
		}
	}
	return text
}

func showChanges(v *visit) error {
	changed, err := v.changesIn(v.id(), v.number("version"), v.r.FormValue("cursor"))
	if err != nil {
		return err
	}
	return show(v, "changes", changed)
}
