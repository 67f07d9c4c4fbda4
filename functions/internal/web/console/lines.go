package console

import (
	"cmp"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// linesOnAPage keeps the editor's form within what a phone and a request can take.
const linesOnAPage = 100

func editing(lines ...any) object {
	return object{"editor": object{"keepOthers": true, "positions": lines}}
}

// linesPage edits the quantities and prices of a page of lines, and their order.
type linesPage struct {
	Paper paper
	// Measured is set where further lines of the quote come from the measurement.
	Measured      bool
	Href, Action  string
	Form          shownForm
	Rows          []lineRow
	Add           []*control
	Before, After string
	Meanwhile     *changes
	// Unsaved is what was typed into lines that someone has since removed, or moved to another page.
	Unsaved []string
}

type lineRow struct {
	*model.Line
	Controls    []*control
	First, Last bool
}

// rowOf gives a line its controls, of which the first is its quantity.
func rowOf(line *model.Line, controls map[model.ID][]*control) lineRow {
	own := controls[line.ID]
	if own != nil && line.Unit != "" {
		own[0].Label += " (" + line.Unit + ")"
	}
	return lineRow{Line: line, Controls: own}
}

// pageOfLines returns the lines from the parameter "from" on.
func (v *visit) pageOfLines(p paper) (start int, lines []model.Line) {
	start = min(v.number("from"), max(len(p.Lines)-1, 0)) / linesOnAPage * linesOnAPage
	return start, p.Lines[start:min(start+linesOnAPage, len(p.Lines))]
}

// fieldsUnder returns some of a position's fields, as those of the line with an id.
func fieldsUnder(id model.ID, names ...string) (fields []field) {
	for _, name := range names {
		f := positionFields()[slices.IndexFunc(positionFields(), func(f field) bool { return f.path == name })]
		f.path = strings.TrimPrefix(string(id)+"."+name, ".")
		fields = append(fields, f)
	}
	return fields
}

// newLine stands for the id of a line that is being added. No stored line has it.
const newLine = "~"

func (kind *paperKind) linesForm(v *visit, lines []model.Line) (f *form, values object) {
	f, values = v.formFor(kind.about, fieldsUnder(newLine, "catalogItemId", "quantity")), object{}
	for _, line := range lines {
		if line.Kind == model.Item {
			f.fields = append(f.fields, fieldsUnder(line.ID, "quantity", "unitPrice")...)
			values[string(line.ID)] = object{"quantity": line.Quantity.String(), "unitPrice": line.UnitPrice.String()}
		}
	}
	return f, values
}

func (kind *paperKind) showLines(v *visit) error {
	p, err := kind.opened(v, 0)
	if err != nil {
		return err
	}
	_, lines := v.pageOfLines(p)
	f, values := kind.linesForm(v, lines)
	return kind.showLinesForm(v, linesPage{Paper: p}, filledFrom(f, values, p.Version), nil)
}

func (kind *paperKind) showLinesForm(v *visit, page linesPage, f *form, refusal error) (err error) {
	if page.Form, err = f.show(refusal); err != nil {
		return err
	}
	start, lines := v.pageOfLines(page.Paper)
	controls := controlsByLine(page.Form.Controls)
	for i := range lines {
		row := rowOf(&lines[i], controls)
		row.First, row.Last = start+i == 0, start+i == len(page.Paper.Lines)-1
		page.Rows = append(page.Rows, row)
	}
	page.Add, page.Form.Controls, page.Href = controls[newLine], nil, v.at(kind.path(page.Paper.ID))
	page.Measured = page.Paper.measures != ""
	page.Action = page.Href + "/lines/save?from=" + strconv.Itoa(start)
	if start > 0 {
		page.Before = page.Href + "/lines?from=" + strconv.Itoa(start-linesOnAPage)
	}
	if start+len(lines) < len(page.Paper.Lines) {
		page.After = page.Href + "/lines?from=" + strconv.Itoa(start+linesOnAPage)
	}
	return showRefused(v, "lines", page, refusal)
}

// controlsByLine sorts controls by the id that their names start with.
func controlsByLine(controls []*control) map[model.ID][]*control {
	byLine := map[model.ID][]*control{}
	for _, c := range controls {
		id, _, nested := strings.Cut(c.Name, ".")
		id = record.Choose(nested, id, "")
		byLine[model.ID(id)] = append(byLine[model.ID(id)], c)
	}
	return byLine
}

// lineEdits turns a posted editor into edits of lines, with the id that each is about.
// The button that was pressed may also move or remove a line.
func lineEdits(p paper, typed object, verb string, target model.ID) (edits []any, ids []model.ID) {
	edit := func(id model.ID) object {
		if typed[string(id)] == nil {
			typed[string(id)] = object{}
		}
		return typed[string(id)].(object)
	}
	switch at := slices.IndexFunc(p.Lines, func(line model.Line) bool { return line.ID == target }); {
	case at < 0:
	case verb == "remove":
		typed[string(target)] = object{"remove": true}
	case verb == "up" && at > 0:
		edit(p.Lines[at-1].ID)["afterId"] = target
	case verb == "down" && at < len(p.Lines)-1:
		edit(target)["afterId"] = p.Lines[at+1].ID
	}
	for _, line := range p.Lines {
		if o, ok := typed[string(line.ID)].(object); ok {
			o["id"], edits, ids = line.ID, append(edits, o), append(ids, line.ID)
		}
	}
	if o, ok := typed[newLine].(object); ok && o["catalogItemId"] != nil {
		o["additional"], edits, ids = p.bills, append(edits, o), append(ids, newLine)
	}
	return edits, ids
}

// byLine rewrites the paths of a refusal that name the items of a list, as those of the lines with ids.
func byLine(err error, list string, ids []model.ID) error {
	if failure, ok := errors.AsType[*fault.Error](err); ok {
		for i, problem := range failure.Problems {
			_, item, _ := strings.Cut(problem.Path, list+"[")
			index, rest, _ := strings.Cut(item, "]")
			if n, wrong := strconv.Atoi(index); wrong == nil && n < len(ids) {
				failure.Problems[i].Path = string(ids[n]) + cmp.Or(rest, ".quantity")
			}
		}
	}
	return err
}

func (kind *paperKind) saveLines(v *visit) error {
	p, err := kind.opened(v, v.number("version"))
	if err != nil {
		return err
	}
	start, lines := v.pageOfLines(p)
	f, _ := kind.linesForm(v, lines)
	verb, target, _ := strings.Cut(v.r.PostFormValue("do"), ":")
	page := linesPage{Paper: p}
	typed, err := f.posted().object()
	edits, ids := lineEdits(p, typed, verb, model.ID(target))
	if err == nil && edits != nil {
		page.Paper, page.Meanwhile, err = kind.saveTo(v, p, editing(edits...))
	}
	if errors.Is(err, errEditedMeanwhile) {
		if added, ok := typed[newLine].(object); ok && page.Meanwhile.adds(added) {
			maps.DeleteFunc(f.values, func(name string, _ []string) bool { return strings.HasPrefix(name, newLine) })
		}
		_, lines = v.pageOfLines(page.Paper)
		now, values := kind.linesForm(v, lines)
		page.Unsaved = typedIntoOthers(f, p, now)
		f.fields = now.fields
		if failed := carryOver(f, err, values, page.Paper.Version); target == "" && page.Unsaved == nil {
			err = failed
		}
	}
	if err != nil {
		return kind.showLinesForm(v, page, f, byLine(err, "positions", ids))
	}
	here := kind.path(p.ID) + "/lines?from=" + strconv.Itoa(start)
	switch verb {
	case "done":
		return v.goTo(kind.path(p.ID))
	case "edit":
		return v.goTo(withQuery(kind.path(p.ID)+"/lines/"+url.PathEscape(target), url.Values{"back": {here}}))
	case "new":
		return v.goTo(kind.path(p.ID) + "/lines/" + newLine + "?kind=" + url.QueryEscape(target))
	case "up", "down":
		return v.goTo(here + "#line-" + url.PathEscape(target))
	case "add":
		return v.goTo(kind.endOfLines(p))
	}
	return v.goTo(markedSaved(here))
}

// typedIntoOthers words what was typed into the lines of a paper that the form, as it now is, no longer has.
func typedIntoOthers(typed *form, p paper, now *form) (words []string) {
	for _, f := range typed.changed() {
		if !slices.ContainsFunc(now.fields, func(kept field) bool { return kept.path == f.path }) {
			at := slices.IndexFunc(p.Lines, func(line model.Line) bool { return strings.HasPrefix(f.path, string(line.ID)+".") })
			words = append(words, dotted(shortened(p.Lines[at].Label()), typed.v.fieldLabel(nil, f)+": "+typed.values.Get(f.path)))
		}
	}
	return words
}

// endOfLines is the page of the editor that a line added to a paper is on.
func (kind *paperKind) endOfLines(p paper) string {
	return kind.path(p.ID) + "/lines?from=" + strconv.Itoa(len(p.Lines)) + "#add"
}
