package console

import (
	"cmp"
	"net/url"

	"github.com/aedifica/aedifica/functions/internal/files/pdf"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

func documentEntries(v *visit, docs []*model.Document) ([]entry, error) {
	customers, err := v.contactNames(each(docs, func(doc *model.Document) model.ID { return doc.CustomerID })...)
	return each(docs, func(doc *model.Document) entry {
		return entry{
			Href: v.link("documents", doc.ID), Title: v.titleOf(doc), Status: string(doc.Status), Amount: v.euros(doc.Totals.Gross),
			Detail: dotted(v.label(string(doc.Type)), doc.Reference, customers[doc.CustomerID], v.date(doc.IssueDate)),
			Apart:  dotted(doc.Reference, customers[doc.CustomerID]),
		}
	}), err
}

func (v *visit) titleOf(doc *model.Document) string {
	return cmp.Or(doc.Title, doc.Reference, v.label(string(doc.Type)))
}

// shownDocument is one version of a document, with the steps that can be taken from it.
type shownDocument struct {
	*model.Document
	Parties model.Parties
	// Base is the firm's address in the console, and Href the document's.
	Base, Href, Name string
	// Present is the latest version, which alone has steps.
	Present     *model.Document
	Fingerprint string
	Marks       []model.DocumentStatus
	Changes     *changes
}

// IsPresent reports whether no later version exists.
func (d shownDocument) IsPresent() bool { return d.Version == d.Present.Version }

func (v *visit) presentVersion(id model.ID) (*model.Document, error) {
	found, err := sales.Documents.GetMany(v.ctx, v.Session, id)
	if err == nil && found[id] == nil {
		err = errNoPage
	}
	return found[id], err
}

// documentAt returns a version, with what changed in the version changedIn.
func (v *visit) documentAt(present *model.Document, version, changedIn int) (*shownDocument, error) {
	sheet, err := sales.View(v.ctx, v.Session, present.ID, version)
	if err != nil {
		return nil, err
	}
	doc := &shownDocument{
		Document: sheet.Document, Parties: sheet.Parties, Present: present,
		Base: v.at(""), Href: v.link("documents", present.ID), Name: v.titleOf(sheet.Document),
		Fingerprint: sales.Fingerprint(sheet.Parties), Marks: sales.NextStatuses(sheet.Document),
	}
	if !doc.IsPresent() {
		doc.Billing = nil
	}
	if changedIn > 1 {
		doc.Changes, err = v.changesIn(present.ID, changedIn, "")
	}
	return doc, err
}

type documentPage struct {
	Document *shownDocument
	History  listing
}

func showDocument(v *visit) error {
	present, err := v.presentVersion(v.id())
	if err != nil {
		return err
	}
	var data documentPage
	version := cmp.Or(v.number("version"), present.Version)
	if data.Document, err = v.documentAt(present, version, version); err != nil {
		return err
	}
	if data.History, err = v.history(present.ID, record.Paging{Limit: 12}); err != nil {
		return err
	}
	return show(v, "document", data)
}

func sendPDF(v *visit) error {
	sheet, err := sales.Print(v.ctx, v.Session, v.id(), v.number("version"))
	if err != nil {
		return err
	}
	return pdf.Send(v.w, sheet, v.Org.Language)
}

func finalize(v *visit) error {
	if needsDetails(v.Org) {
		return v.goTo("/welcome?back=/documents/" + url.PathEscape(string(v.id())))
	}
	return v.back(sales.Finalize(v.ctx, v.person, v.seen(), v.r.PostFormValue("parties")))
}

func mark(v *visit) error {
	status := model.DocumentStatus(v.r.PostFormValue("status"))
	if status == model.Accepted {
		return v.back(sales.Accept(v.ctx, v.person, v.seen(), v.choiceOfOptions()))
	}
	return v.back(sales.Mark(v.ctx, v.person, v.seen(), status))
}

func restore(v *visit) error {
	return v.back(sales.Restore(v.ctx, v.person, v.seen(), v.number("earlier")))
}
