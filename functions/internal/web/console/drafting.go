package console

import (
	"cmp"
	"maps"
	"net/url"

	"github.com/aedifica/aedifica/functions/internal/model"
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
	return showForm(v, page, f.suggest(url.Values{"date": {string(v.Today())}}).suggest(v.r.URL.Query()), nil)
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
