package console

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

func documentEntries(v *visit, docs []*model.Document) ([]entry, error) {
	return each(docs, func(doc *model.Document) entry {
		line := entry{
			Href: v.link("documents", doc.ID), Title: v.titleOf(doc), Status: string(doc.Status), Amount: v.euros(doc.Totals.Gross),
			Detail: dotted(v.label(string(doc.Type)), doc.Reference, doc.CustomerName, v.date(doc.IssueDate)), Apart: dotted(doc.Reference, doc.CustomerName),
		}
		// A sum of quotes and invoices together would mean nothing.
		if v.r.URL.Query().Get("type") != "" {
			line.Sum = record.Choose(doc.Status == model.Cancelled || doc.Status == model.Superseded, money.FromCents(0), doc.Totals.Gross)
		}
		if balance := doc.Balance; balance != nil {
			line.Status = cmp.Or(
				record.Choose(balance.Overdue.Sign() > 0, "invoiceLate", ""), record.Choose(balance.Open.Sign() > 0, "invoiceOpen", ""),
				record.Choose(balance.Retained.Sign() > 0, "invoiceRetained", "invoiceSettled"))
		}
		return line
	}), nil
}

func (v *visit) titleOf(doc *model.Document) string {
	return cmp.Or(doc.Title, doc.Reference, v.label(string(doc.Type)))
}

// shownDocument is one version of a document, with the steps that can be taken from it.
type shownDocument struct {
	*model.Document
	Money *collection
	surroundings
	Parties model.Parties
	// Present is the latest version, which alone has steps.
	Present     *model.Document
	Fingerprint string
	// Named holds what the documents that it comes from are called.
	Named names
	Marks []model.DocumentStatus
}

// IsPresent reports whether no later version exists.
func (d shownDocument) IsPresent() bool { return d.Version == d.Present.Version }

// IsOpen reports whether the page's version can be edited.
func (d shownDocument) IsOpen() bool { return d.IsPresent() && d.Status == model.Draft && !d.Archived }

// IsMeasured reports whether an invoice has lines of its quote.
func (d shownDocument) IsMeasured() bool {
	return d.Type == model.Invoice && slices.ContainsFunc(d.Lines, func(line model.Line) bool { return line.Origin.Kind == model.FromQuote })
}

// HasNextStep reports whether the document is still on its way. Copying, crediting and cancelling are no part of that.
func (d shownDocument) HasNextStep() bool {
	return d.IsOpen() || d.WaysToBill() != nil || slices.ContainsFunc(d.Marks, func(status model.DocumentStatus) bool { return status != model.Cancelled })
}

// WaysToBill link to the invoices that can be drafted from an accepted quote.
func (d shownDocument) WaysToBill() []place {
	ended := d.Billing != nil && d.Billing.Left.Sign() == 0 && d.Billing.Advance.Sign() == 0
	return d.sequelsIf(d.Type == model.Quote && d.Status == model.Accepted && !ended, "billAdvance", "measure", "billShare", "billRest")
}

// Sequels link to the other documents that can be drafted from this one.
func (d shownDocument) Sequels() []place {
	quote := d.Type == model.Quote
	return slices.Concat(d.sequelsIf(quote && d.Issued() && d.Status != model.Superseded, "revise"), d.sequelsIf(quote, "copy"), d.sequelsIf(d.Collectible(), "credit"))
}

func (d shownDocument) sequelsIf(offered bool, ways ...string) []place {
	if !offered || !d.IsPresent() || d.Archived {
		return nil
	}
	return each(ways, func(way string) place {
		return place{Href: d.Href + record.Choose(way == "measure", "/", "/new/") + way, Name: way}
	})
}

// showDocumentFor shows a document as it is now, unless the parameter "version" names an earlier one.
func showDocumentFor(v *visit, id model.ID, request *model.Request) error {
	sheet, err := sales.View(v.ctx, v.Session, id, v.number("version"))
	if err != nil {
		return err
	}
	doc := &shownDocument{
		Document: sheet.Document, Present: sheet.Document, Parties: sheet.Parties,
		Fingerprint: sales.Fingerprint(sheet.Parties), Marks: sales.NextStatuses(sheet.Document),
	}
	if v.number("version") != 0 {
		if doc.Present, err = sales.Documents.LoadVersion(v.ctx, v.Session, id, 0); err != nil {
			return err
		}
	}
	if doc.Named, err = v.namesOf(sales.Documents, doc.SourceDocumentID, doc.RevisionOf); err != nil {
		return err
	}
	var further []baseline
	switch {
	case !doc.IsPresent():
		doc.Billing, doc.Marks, doc.Balance = nil, nil, nil
	case doc.RevisionOf != "" && doc.Status == model.Draft:
		further = []baseline{{id: doc.RevisionOf, title: msgFromRevised}}
	}
	if doc.surroundings, err = documentPapers.surround(v, v.documentPaper(doc.Document), doc.Requests, request, further...); err != nil {
		return err
	}
	if doc.IsPresent() && doc.Fiscal() {
		if doc.Money, err = v.collectionOf(id); err != nil {
			return err
		}
	}
	return show(v, "document", doc)
}

func showDocument(v *visit) error { return showDocumentFor(v, v.id(), nil) }

func finalize(v *visit) error {
	if needsDetails(v.Org, v.Member) {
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

func leaveNote(v *visit) error {
	return v.back(approvals.LeaveNote(v.ctx, v.person, sales.Documents, v.seen(), v.r.PostFormValue("note")))
}
