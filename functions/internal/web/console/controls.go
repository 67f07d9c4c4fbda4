package console

import (
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/record"
)

// spareRows are the empty rows below a list.
const spareRows = 2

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
