package console

import (
	"cmp"
	"maps"
	"net/url"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// draft creates a document from a form and what its page adds.
func (v *visit) draft(f *form, typed, given object) (model.Meta, error) {
	maps.Copy(typed, given)
	return applying(typed, func(data sales.NewDocument) (*model.Document, error) {
		return sales.CreateDocument(v.ctx, v.Session, data, f.key)
	})
}

func (v *visit) newType() model.DocumentType {
	return record.Choose(v.r.URL.Query().Get("type") == string(model.Invoice), model.Invoice, model.Quote)
}

func newDocumentForm(v *visit) (*form, formPage) {
	title := record.Choose(v.newType() == model.Invoice, msgNewInvoice, msgNewQuote)
	return formOf[model.Heading](v, "title", "projectId", "customerId", "retentionPercent"), formPage{Title: v.say(title), Button: v.say(msgOnToLines), Back: "/documents"}
}

// customerOf returns the customer of a project, if both exist.
func (v *visit) customerOf(projectID string) (model.ID, error) {
	found, err := projects.Kind.GetMany(v.ctx, v.Session, model.ID(projectID))
	return cmp.Or(found[model.ID(projectID)], &model.Project{}).CustomerID, err
}

func showNewDocument(v *visit) error {
	f, page := newDocumentForm(v)
	customer, err := v.customerOf(v.r.FormValue("projectId"))
	if err != nil {
		return err
	}
	return showForm(v, page, f.suggest(url.Values{"customerId": {string(customer)}}).suggest(v.r.URL.Query()), nil)
}

func saveNewDocument(v *visit) error {
	f, page := newDocumentForm(v)
	var created model.Meta
	typed, err := f.posted().object()
	if err == nil && typed["customerId"] == nil {
		typed["customerId"], err = v.customerOf(f.values.Get("projectId"))
	}
	if err == nil {
		created, err = v.draft(f, typed, object{"type": v.newType()})
	}
	if err != nil {
		return showForm(v, page, f, err)
	}
	return v.goTo(documentPapers.path(created.ID) + "/lines")
}

func newExtraForm(v *visit) (*form, formPage) {
	return formOf[model.ExtraHeading](v), formPage{Title: v.say(msgNewExtra), Button: v.say(msgOnToLines), Back: "/extras"}
}

func showNewExtra(v *visit) error {
	f, page := newExtraForm(v)
	return showForm(v, page, f.suggest(v.r.URL.Query()), nil)
}

func saveNewExtra(v *visit) error {
	f, page := newExtraForm(v)
	var created *model.Extra
	data, err := readForm[sales.NewExtra](f.posted())
	if err == nil {
		created, err = sales.CreateExtra(v.ctx, v.Session, data, f.key)
	}
	if err != nil {
		return showForm(v, page, f, err)
	}
	return v.goTo(extraPapers.path(created.ID) + "/lines")
}

// sequel is a way to draft one document from another.
type sequel struct {
	intro i18n.Phrase
	makes model.DocumentType
	// link is the field that names the source.
	link   string
	fields []string
	// oneOf are the fields of which one must be typed, since with none the server would bill all that is left.
	oneOf []string
}

// sequels are by the last segment of their page, whose label is its title.
var sequels = map[string]sequel{
	"revise":      {intro: msgReviseIntro, makes: model.Quote, link: "revisionOf", fields: []string{"title", "issueDate"}},
	"copy":        {intro: msgCopyIntro, makes: model.Quote, link: "sourceDocumentId", fields: []string{"title", "customerId", "projectId"}},
	"billAdvance": {msgAdvanceIntro, model.Invoice, "sourceDocumentId", []string{"advancePercent", "advanceAmount", "issueDate"}, []string{"advancePercent", "advanceAmount"}},
	"billShare":   {msgShareIntro, model.Invoice, "sourceDocumentId", []string{"percent", "issueDate", "detail"}, []string{"percent"}},
	"billRest":    {intro: msgRestIntro, makes: model.Invoice, link: "sourceDocumentId", fields: []string{"issueDate", "detail"}},
	"credit":      {intro: msgCreditIntro, makes: model.CreditNote, link: "sourceDocumentId", fields: []string{"percent", "issueDate"}},
}

func (v *visit) sequel() (s sequel, f *form, page formPage, err error) {
	s, known := sequels[v.r.PathValue("how")]
	source, err := documentPapers.load(v, v.id(), 0)
	if err != nil || !known {
		return s, nil, page, cmp.Or(err, errNoPage)
	}
	page = formPage{Title: v.label(v.r.PathValue("how")) + ": " + source.Name, Intro: v.say(s.intro), Button: v.say(msgMakeDraft), Back: documentPapers.path(source.ID)}
	return s, formOf[sales.NewDocument](v, s.fields...), page, nil
}

func showSequel(v *visit) error {
	_, f, page, err := v.sequel()
	if err != nil {
		return err
	}
	return showForm(v, page, f.suggest(url.Values{"issueDate": {string(v.Today())}}), nil)
}

// isAboveZero tells a typed share or amount from a blank and from 0, which the server takes for one.
func isAboveZero(typed any) bool {
	number, wrong := money.Parse(textOf(typed))
	return typed != nil && (wrong != nil || number.Sign() != 0)
}

func saveSequel(v *visit) error {
	s, f, page, err := v.sequel()
	if err != nil {
		return err
	}
	var created model.Meta
	typed, err := f.posted().object()
	if err == nil && s.oneOf != nil && !slices.ContainsFunc(s.oneOf, func(name string) bool { return isAboveZero(typed[name]) }) {
		err = fault.Invalid(s.oneOf[0], msgAboveZero)
	}
	if err == nil && typed["percent"] != nil && !isAboveZero(typed["percent"]) {
		err = fault.Invalid("percent", msgAboveZero)
	}
	if err == nil {
		created, err = v.draft(f, typed, object{"type": s.makes, s.link: clean(string(v.id()))})
	}
	if err != nil {
		return showForm(v, page, f, err)
	}
	return v.goTo(documentPapers.path(created.ID))
}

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
