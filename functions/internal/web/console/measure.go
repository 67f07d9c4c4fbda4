package console

import (
	"net/url"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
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
}

// measuring is what an auto's form asks beside the quantities.
type measuring struct {
	IssueDate model.Date `json:"issueDate"`
	Overrun   bool       `json:"overrun"`
	Closes    bool       `json:"closes"`
}

func (v *visit) measuringForm() (*model.Document, *form, error) {
	quote, err := sales.Quotes.Get(v.ctx, v.Session, v.id())
	if err != nil {
		return nil, nil, err
	}
	f := formOf[measuring](v)
	f.about = &record.About{Labels: measuringLabels}
	for item := range (&billing.Contract{Lines: quote.Lines}).Items {
		f.fields = append(f.fields, fieldsUnder(item.ID, "quantity")...)
	}
	return quote, f, nil
}

func showMeasuring(v *visit) error {
	quote, f, err := v.measuringForm()
	if err != nil {
		return err
	}
	return showMeasuringForm(v, quote, f.suggest(url.Values{"issueDate": {string(v.Today())}}), nil)
}

func showMeasuringForm(v *visit, quote *model.Document, f *form, refusal error) (err error) {
	page := measuringPage{Name: v.titleOf(quote), Href: v.link("documents", quote.ID)}
	if page.Form, err = f.show(refusal); err != nil {
		return err
	}
	controls := controlsByLine(page.Form.Controls)
	for i := range quote.Lines {
		if line := &quote.Lines[i]; controls[line.ID] != nil || (line.Kind == model.Section && line.Counted()) {
			page.Rows = append(page.Rows, lineRow{Line: line, Controls: controls[line.ID]})
		}
	}
	page.Terms, page.Form.Controls = controls[""], nil
	return showRefused(v, "measure", page, refusal)
}

func saveMeasuring(v *visit) error {
	quote, f, err := v.measuringForm()
	if err != nil {
		return err
	}
	typed, err := f.posted().object()
	var (
		measured []any
		ids      []model.ID
		created  model.Meta
	)
	for _, line := range quote.Lines {
		if row, ok := typed[string(line.ID)].(object); ok && isAboveZero(row["quantity"]) {
			row["positionId"], row["overrun"] = line.ID, typed["overrun"]
			measured, ids = append(measured, row), append(ids, line.ID)
		}
	}
	if err == nil && measured == nil && typed["closes"] == nil {
		err = fault.New(fault.InvalidArgument, msgNothingMeasured)
	}
	if err == nil {
		created, err = v.draft(f, object{"issueDate": typed["issueDate"], "closes": typed["closes"]}, object{"type": model.Invoice, "sourceDocumentId": quote.ID, "measured": measured})
	}
	if err != nil {
		return showMeasuringForm(v, quote, f, byLine(err, "measured", ids))
	}
	return v.goTo(documentPapers.path(created.ID))
}
