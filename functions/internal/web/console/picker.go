package console

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/web"
)

// pickerLimit is the records that a picker offers before it asks for a search.
const pickerLimit = 100

// picker offers the records that an id may name.
type picker struct {
	field    field
	controls []*control
}

// pickerFilters narrow what a field offers.
var pickerFilters = map[string]object{"invoiceId": {"type": model.Invoice}}

func (p *picker) fill(v *visit, values url.Values) error {
	kind := sectionOf(p.field.refers)
	offered, more, err := v.options(kind, p.field.Name, "")
	offers := func(id string) bool {
		return slices.ContainsFunc(offered, func(o option) bool { return o.Value == id })
	}
	var missing []model.ID
	for _, c := range p.controls {
		for _, id := range values[c.Name] {
			if !offers(id) {
				missing = append(missing, model.ID(id))
			}
		}
	}
	if err == nil && missing != nil {
		var chosen []record.Listed
		if chosen, err = kind.Pick(v.ctx, v.Session, missing...); err == nil {
			var others []option
			others, err = v.optionsFor(kind, chosen)
			offered = append(others, offered...)
		}
	}
	for _, id := range missing {
		if !offers(string(id)) {
			offered = append(offered, option{Value: string(id), Label: v.say(kind.One)})
		}
	}
	for _, c := range p.controls {
		c.Options = each(offered, func(o option) option {
			o.Chosen = slices.Contains(values[c.Name], o.Value)
			return o
		})
		if more && kind.Searchable() {
			c.Search = v.at("/pick?" + url.Values{"kind": {kind.Name}, "field": {p.field.Name}}.Encode())
		}
	}
	return err
}

// options returns the records that a query finds or, by name, the newest ones.
func (v *visit) options(kind *section, fieldName, query string) (options []option, more bool, err error) {
	if kind.Name == crew.Members.Name {
		members, err := v.activeMembers()
		return each(members, func(m *model.Member) option { return option{Value: string(m.ID), Label: m.Name} }), false, err
	}
	filter := object{"limit": pickerLimit}
	for name, value := range pickerFilters[fieldName] {
		filter[name] = value
	}
	found, err := kind.Browse(v.ctx, v.Session, encodeObject(filter), query)
	if err != nil {
		return nil, false, err
	}
	if options, err = v.optionsFor(kind, found.Items); query == "" {
		slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(search.Plain(a.Label), search.Plain(b.Label)) })
	}
	return options, found.NextCursor != "", err
}

func (v *visit) optionsFor(kind *section, records []record.Listed) ([]option, error) {
	entries, err := v.entriesOf(kind, records)
	options := make([]option, len(entries))
	for i, line := range entries {
		options[i] = option{Value: string(records[i].ID), Label: dotted(line.Title, line.Apart, record.Choose(line.Figures == "", line.Amount, ""))}
	}
	return options, err
}

// activeMembers are in the order of their names.
func (v *visit) activeMembers() ([]*model.Member, error) {
	members, err := v.Members(v.ctx)
	members = slices.DeleteFunc(members, func(m *model.Member) bool { return !m.Active })
	slices.SortFunc(members, func(a, b *model.Member) int { return cmp.Compare(search.Plain(a.Name), search.Plain(b.Name)) })
	return members, err
}

// pick answers a picker's search.
func pick(v *visit) error {
	kind := record.Named(v.r.FormValue("kind"))
	if kind == nil {
		return errNoPage
	}
	options, _, err := v.options(sectionOf(kind), v.r.FormValue("field"), clean(v.r.FormValue("query")))
	if err == nil {
		web.WriteJSON(v.w, http.StatusOK, options)
	}
	return err
}
