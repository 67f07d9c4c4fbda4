package console

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// linesOnAPage keeps the editor's form within what a phone and a request can take.
const linesOnAPage = 100

// opened returns a version that can be edited, with its lines; 0 is the present one.
func (kind *paperKind) opened(v *visit, version int) (paper, error) {
	p, err := kind.withLines(v, v.id(), version)
	if err == nil && !p.open {
		err = fault.New(fault.InvalidState, msgNotEditable)
	}
	return p, err
}

// saveTo patches the version that a form was filled from. After a conflict it returns
// the present version and what differs in it, for the form to be shown again.
func (kind *paperKind) saveTo(v *visit, seen paper, patch object) (present paper, meanwhile *changes, err error) {
	_, err = kind.update(v, record.VersionRef{ID: seen.ID, Version: seen.Version}, patch)
	if !fault.Is(err, fault.VersionConflict) {
		return seen, nil, err
	}
	if present, err = kind.opened(v, 0); err != nil {
		return seen, nil, err
	}
	meanwhile, err = kind.compare(v, msgMeanwhile, seen, present)
	return present, meanwhile, cmp.Or(err, errEditedMeanwhile)
}

// carryOver moves a form onto the present version after a conflict. A form that is sent twice has nothing left to save.
func carryOver(f *form, refusal error, present object, version int) error {
	if !errors.Is(refusal, errEditedMeanwhile) {
		return refusal
	}
	unsaved, err := rebase(f, present, version)
	// The page shows all that changed, and not only the form's own fields.
	if f.meanwhile = nil; err != nil || !unsaved {
		return err
	}
	return refusal
}

func (kind *paperKind) headingForm(v *visit, p paper) *form {
	return v.formFor(kind.about, kind.fields()).without(p.lacks...).without("archived")
}

func (kind *paperKind) showHeading(v *visit) error {
	p, err := kind.opened(v, 0)
	if err != nil {
		return err
	}
	return showForm(v, formPage{Title: p.Name, Back: kind.path(p.ID)}, filledFrom(kind.headingForm(v, p), p.heading, p.Version), nil)
}

func (kind *paperKind) saveHeading(v *visit) error {
	p, err := kind.opened(v, v.number("version"))
	if err != nil {
		return err
	}
	f, page := kind.headingForm(v, p).posted(), formPage{Title: p.Name, Back: kind.path(p.ID)}
	patch, err := f.object()
	if err == nil && len(patch) > 0 {
		p, page.Meanwhile, err = kind.saveTo(v, p, patch)
	}
	if err = carryOver(f, err, p.heading, p.Version); err != nil {
		return showForm(v, page, f, err)
	}
	return v.goTo(markedSaved(page.Back))
}

func (kind *paperKind) archive(v *visit) error {
	_, err := kind.update(v, v.seen(), object{"archived": v.r.PostFormValue("archived") == "true"})
	return v.back(err)
}

func editing(lines ...any) object {
	return object{"editor": object{"keepOthers": true, "positions": lines}}
}

// linesPage edits the quantities and prices of a page of lines, and their order.
type linesPage struct {
	Paper         paper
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
		page.Rows = append(page.Rows, lineRow{&lines[i], controls[lines[i].ID], start+i == 0, start+i == len(page.Paper.Lines)-1})
	}
	page.Add, page.Form.Controls, page.Href = controls[newLine], nil, v.at(kind.path(page.Paper.ID))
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

var fieldsByPositionKind = map[model.PositionKind][]string{
	model.Item: {
		"title", "quantity", "unit", "unitPrice", "description", "discountPercent", "vatRate", "exemptionCode", "mode", "unitCost", "costKind", "ref", "measurements",
	},
	model.Section: {"title", "level", "ref", "mode", "description"},
	model.Text:    {"description"},
}

// maxPlaces bounds the lines that a form offers to put another after.
const maxPlaces = 500

// lineForm returns the form of a line, and its values. One that the paper does not have is new.
func (kind *paperKind) lineForm(v *visit, p paper, sort model.PositionKind) (f *form, values object) {
	values, id := object{}, model.ID(v.r.PathValue("line"))
	at := slices.IndexFunc(p.Lines, func(line model.Line) bool { return line.ID == id })
	if at >= 0 {
		line := p.Lines[at]
		if sort, values = line.Kind, objectOf(codec.Encode(line.Position)); line.DefaultVAT {
			values["vatRate"], values["exemptionCode"] = nil, nil
		}
	}
	if fieldsByPositionKind[sort] == nil {
		sort = model.Item
	}
	values["kind"] = string(sort)
	place := field{Field: schema.Field{Name: "afterId", Input: true}, path: "afterId", widget: choiceWidget}
	about := &record.About{Labels: map[string]i18n.Phrase{}}
	first := max(min(record.Choose(at < 0, len(p.Lines), at)-maxPlaces/2, len(p.Lines)-maxPlaces), 0)
	for _, line := range p.Lines[first:min(first+maxPlaces, len(p.Lines))] {
		if name := shortened(line.PrintedNumber() + " " + line.Label()); line.ID != id {
			place.Values, about.Labels[string(line.ID)] = append(place.Values, string(line.ID)), i18n.Phrase{EN: name, PT: name}
		}
	}
	fields := fieldsUnder("", fieldsByPositionKind[sort]...)
	if place.Values != nil {
		fields = append(fields, place)
	}
	return v.formFor(about, fields), values
}

func (kind *paperKind) linePage(v *visit, p paper, values object) formPage {
	return formPage{Title: dotted(v.label(textOf(values["kind"])), textOf(values["number"])), Intro: p.Name, Back: kind.path(p.ID) + "/lines"}
}

func (kind *paperKind) showLine(v *visit) error {
	p, err := kind.opened(v, 0)
	if err != nil {
		return err
	}
	f, values := kind.lineForm(v, p, model.PositionKind(v.r.FormValue("kind")))
	if values["id"] == nil && v.r.PathValue("line") != newLine {
		return errNoPage
	}
	return showForm(v, kind.linePage(v, p, values), filledFrom(f, values, p.Version), nil)
}

func (kind *paperKind) saveLine(v *visit) error {
	p, err := kind.opened(v, v.number("version"))
	if err != nil {
		return err
	}
	f, values := kind.lineForm(v, p, model.PositionKind(v.r.URL.Query().Get("kind")))
	page, next := kind.linePage(v, p, values), v.backOr(kind.path(p.ID)+"/lines")
	line, err := f.posted().object()
	if err == nil && len(line) > 0 {
		if line["id"] = values["id"]; values["id"] == nil {
			line["kind"], line["additional"], next = values["kind"], p.bills && values["kind"] == string(model.Item), kind.endOfLines(p)
		}
		p, page.Meanwhile, err = kind.saveTo(v, p, editing(line))
	}
	if _, now := kind.lineForm(v, p, model.PositionKind(textOf(values["kind"]))); now["id"] == nil && errors.Is(err, errEditedMeanwhile) {
		// The line is new, or someone has removed it: saving again adds it with all that the form holds.
		f.was, f.version = url.Values{}, p.Version
	} else {
		err = carryOver(f, err, now, p.Version)
	}
	if err != nil {
		return showForm(v, page, f, err)
	}
	return v.goTo(next)
}

// shortened cuts a text that would not fit a list of choices.
func shortened(text string) string {
	const most = 60
	if runes := []rune(strings.Join(strings.Fields(text), " ")); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return strings.TrimSpace(text)
}
