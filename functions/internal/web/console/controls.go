package console

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/web"
)

const (
	// pickerLimit is the records that a picker offers before it asks for a search.
	pickerLimit = 100
	// spareRows are the empty rows below a list.
	spareRows = 2
)

// shownForm is the data of {{template "fields" .}}.
type shownForm struct {
	Controls []*control
	// Edits is set for a form that was filled from a record.
	Edits     bool
	Was, Key  string
	Version   int
	Problem   string
	Meanwhile []fieldChange
}

// control is one field of a form.
type control struct {
	Name, Label, Hint string
	Widget            widget
	Value, Time       string
	Problem           string
	Required, Wide    bool
	// Signed keeps the full keyboard, since a phone's keypad for numbers may have no minus.
	Signed  bool
	Options []option
	// Search is where a picker finds the records that it does not offer.
	Search string
	Rows   []controlRow
}

type controlRow struct {
	Name     string
	Controls []*control
}

// option is a choice in a control.
type option struct {
	Value  string `json:"value"`
	Label  string `json:"label"`
	Chosen bool   `json:"-"`
}

// show readies the form for a page, with the reason why it was refused, if it was.
func (f *form) show(refusal error) (shownForm, error) {
	problems, problem := f.sortProblems(refusal)
	builder := controlBuilder{form: f, problems: problems, pickers: map[string]*picker{}}
	shown := shownForm{
		Controls: each(f.fields, builder.control), Edits: f.was != nil, Was: f.was.Encode(), Key: f.key, Version: f.version,
		Problem: problem, Meanwhile: f.meanwhile,
	}
	var group errgroup.Group
	for _, p := range builder.pickers {
		group.Go(func() error { return p.fill(f.v, f.values) })
	}
	// A form that was refused is shown again even while the store is down.
	if err := group.Wait(); err != nil && refusal == nil {
		return shown, err
	}
	return shown, nil
}

type controlBuilder struct {
	*form
	problems map[string]string
	// pickers are by field name, so that the rows of a list share their reads.
	pickers map[string]*picker
}

func (b controlBuilder) control(f field) *control {
	c := &control{
		Name: f.path, Label: b.v.fieldLabel(b.about, f), Hint: b.v.hint(b.about, f), Widget: f.widget, Problem: b.problems[f.path],
		Value: b.values.Get(f.path), Time: b.values.Get(f.path + timeSuffix),
		Signed: f.Signed, Required: f.Required && !strings.Contains(f.path, "["),
		Wide: slices.Contains([]widget{proseWidget, choicesWidget, rowsWidget}, f.widget) || (f.widget == textWidget && f.MaxLength >= 500),
	}
	for _, value := range f.Values {
		c.Options = append(c.Options, option{value, b.v.labelIn(b.about, value), slices.Contains(b.values[f.path], value)})
	}
	if f.refers != nil {
		if b.pickers[f.Name] == nil {
			b.pickers[f.Name] = &picker{field: f}
		}
		b.pickers[f.Name].controls = append(b.pickers[f.Name].controls, c)
	}
	for spare := 0; f.widget == rowsWidget && spare < spareRows; {
		columns := f.inRow(len(c.Rows))
		if !slices.ContainsFunc(columns, func(column field) bool { return len(column.part(b.values)) > 0 }) {
			spare++
		}
		c.Rows = append(c.Rows, controlRow{record.Indexed(f.path, len(c.Rows)), each(columns, b.control)})
	}
	return c
}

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
