package console

import (
	"cmp"
	"errors"
	"net/url"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// measuringPage asks how much of each line of a quote was done.
type measuringPage struct {
	Name, Href string
	Form       shownForm
	Rows       []lineRow
	Terms      []*control
	Meanwhile  *changes
}

// measuringTerms are what an auto's form asks beside the quantities.
type measuringTerms struct {
	ToDate    bool       `json:"toDate"`
	Overrun   bool       `json:"overrun"`
	Closes    bool       `json:"closes"`
	Title     string     `json:"title"`
	IssueDate model.Date `json:"issueDate"`
}

// auto is a measurement being typed: a new one of a quote, or that of a draft invoice.
type auto struct {
	*form
	quote *model.Document
	// own is the document in the path, which is the quote or the draft.
	own paper
}

func (a auto) edits() bool { return a.own.ID != a.quote.ID }

func (v *visit) auto(version int) (a auto, err error) {
	if a.own, err = documentPapers.withLines(v, v.id(), version); err != nil {
		return a, err
	}
	if a.quote, err = sales.Quotes.Get(v.ctx, v.Session, cmp.Or(a.own.measures, a.own.ID)); err != nil {
		return a, err
	}
	if a.form = formOf[measuringTerms](v); a.edits() {
		a.without("toDate", "closes", "title", "issueDate")
	}
	a.about = &record.About{Labels: measuringLabels}
	for item := range (&billing.Contract{Lines: a.quote.Lines}).Items {
		a.fields = append(a.fields, fieldsUnder(item.ID, "quantity")...)
	}
	return a, nil
}

// measuredIn returns what a draft bills of its quote, as the form's values.
func measuredIn(draft paper) object {
	values := object{}
	for _, line := range draft.Lines {
		if line.Kind == model.Item && line.Origin.Kind == model.FromQuote {
			values[string(line.Origin.ID)] = object{"quantity": line.Quantity.String()}
			values["overrun"] = line.Origin.MayOverrun || values["overrun"] == true
		}
	}
	return values
}

func showMeasuring(v *visit) error {
	a, err := v.auto(0)
	switch {
	case err != nil:
		return err
	case a.edits():
		filledFrom(a.form, measuredIn(a.own), a.own.Version)
	default:
		a.suggest(url.Values{"issueDate": {string(v.Today())}, "title": {v.sequelTitle(msgAutoTitle, a.own)}})
	}
	return a.showPage(nil, nil)
}

func (a auto) showPage(meanwhile *changes, refusal error) (err error) {
	page := measuringPage{Name: a.own.Name, Href: a.v.link("documents", a.own.ID), Meanwhile: meanwhile}
	if page.Form, err = a.show(refusal); err != nil {
		return err
	}
	controls, inDraft := controlsByLine(page.Form.Controls), measuredIn(a.own)
	for i := range a.quote.Lines {
		line := &a.quote.Lines[i]
		// What the draft itself reserves is still to be measured.
		if own, wrong := money.Parse(textOf(valueAt(inDraft, string(line.ID)+".quantity"))); wrong == nil {
			line.Billed = line.Billed.Sub(own)
			line.Left = line.Quantity.Sub(line.Billed)
		}
		if controls[line.ID] != nil || (line.Kind == model.Section && line.Counted()) {
			page.Rows = append(page.Rows, rowOf(line, controls))
		}
	}
	if failure, ok := errors.AsType[*fault.Error](refusal); ok && failure.Code == fault.InvalidState && failure.Text == nil && !a.values.Has("overrun") {
		page.Form.Problem += " " + a.v.say(msgMayOverrun.With(a.v.say(measuringLabels["overrun"])))
	}
	page.Terms, page.Form.Controls = controls[""], nil
	return showRefused(a.v, "measure", page, refusal)
}

// typed returns all that the form holds, changed or not. A percentage gives way to that share of its line's quantity.
func (a auto) typed() (object, error) {
	for _, line := range a.quote.Lines {
		name := string(line.ID) + ".quantity"
		if text, isShare := strings.CutSuffix(a.values.Get(name), "%"); isShare {
			if percent, wrong := money.Parse(text); wrong == nil {
				a.values.Set(name, typedNumber(line.Quantity.Percent(percent).Round(money.MaxDecimals).String(), a.v.Org.Language))
			}
		}
	}
	whole := *a.form
	whole.was = nil
	return whole.object()
}

// rows returns the measured lines as a caller would send them, and the id of each.
func (a auto) rows(typed object) (measured []any, ids []model.ID) {
	quantity := record.Choose(typed["toDate"] == nil, "quantity", "cumulativeQuantity")
	for _, line := range a.quote.Lines {
		if row, ok := typed[string(line.ID)].(object); ok && isAboveZero(row["quantity"]) {
			measured, ids = append(measured, object{"positionId": line.ID, "overrun": typed["overrun"], quantity: row["quantity"]}), append(ids, line.ID)
		}
	}
	return measured, ids
}

func saveMeasuring(v *visit) error {
	a, err := v.auto(v.number("version"))
	if err != nil {
		return err
	}
	a.posted()
	typed, err := a.typed()
	measured, ids := a.rows(typed)
	saved, meanwhile := *a.own.Meta, (*changes)(nil)
	switch {
	case err != nil:
	case measured == nil && typed["closes"] == nil:
		err = fault.New(fault.InvalidArgument, msgNothingMeasured)
	case a.edits():
		_, err = applying(object{"measured": measured}, func(given sales.NewInvoice) (*model.Document, error) {
			return sales.Remeasure(v.ctx, v.Session, v.seen(), given.Measured)
		})
		a.own, meanwhile, err = documentPapers.afterSaving(v, a.own, err)
		err = carryOver(a.form, err, measuredIn(a.own), a.own.Version)
	default:
		terms := object{"title": typed["title"], "issueDate": typed["issueDate"], "closes": typed["closes"]}
		saved, err = v.draft(a.form, terms, object{"type": model.Invoice, "sourceDocumentId": a.quote.ID, "measured": measured})
	}
	if err != nil {
		return a.showPage(meanwhile, byLine(err, "measured", ids))
	}
	return v.goTo(documentPapers.path(saved.ID))
}
