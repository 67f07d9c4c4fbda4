package sales

import (
	"cmp"
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// settleDocument checks a draft, completes its lines and prices them.
func settleDocument(ctx context.Context, c *access.Change, before, doc *model.Document) error {
	if err := settleDates(c, before, doc); err != nil {
		return err
	}
	if doc.Detail != "" && doc.Type != model.Invoice {
		return fault.Invalid("detail", msgInvoiceOnly)
	}
	bound := doc.Type == model.Invoice && doc.Kept.Billing != nil
	var err error
	switch {
	case doc.Archived && doc.Type != model.Quote:
		// It bills nothing, and is checked when it comes back.
		err = applyVATDefaults(ctx, c, doc, doc.Lines)
	case doc.Type == model.CreditNote:
		err = settleCredit(ctx, c, doc)
	case bound:
		err = settleInvoice(ctx, c, before, doc)
	default:
		if err = applyVATDefaults(ctx, c, doc, doc.Lines); err == nil && doc.RevisionOf != "" {
			err = checkRevision(ctx, c, doc)
		}
	}
	if err != nil {
		return err
	}
	bill := doc.QuoteBill()
	model.KeepNumbersApart(doc.Lines, bill != nil && bill.Manner != model.ByAdvance)
	// A line of the quote goes by the quote's number, which is the one that measured takes.
	for i := range doc.Lines {
		if line := &doc.Lines[i]; line.Origin.Kind == model.FromQuote && line.Ref != "" {
			line.Alias = line.Ref
		}
	}
	if err := positions.Price(c, doc.ID, &doc.Priced, doc.Terms(), record.Choose(bound, positions.Roomy, positions.Usual)); err != nil {
		return err
	}
	if bill != nil {
		bill.Retained = doc.Totals.Retention.Nonzero()
	}
	return nil
}

// applyVATDefaults sets the rates that follow from a document's customer and date.
func applyVATDefaults(ctx context.Context, c *access.Change, doc *model.Document, lines []model.Line) error {
	reverseCharge, err := selfAssesses(ctx, c.Tenant, c, doc.CustomerID)
	model.ApplyVATDefaults(lines, c.Org.TaxRegion.RatesOn(doc.IssueDate), reverseCharge)
	return err
}

// selfAssesses reports whether a customer's lines default to reverse charge.
func selfAssesses(ctx context.Context, tenant *access.Tenant, from store.Getter, customerID model.ID) (bool, error) {
	if customerID == "" {
		return false, nil
	}
	customer, _, err := store.Load[*model.Contact](ctx, from, tenant.Key(store.Contacts, customerID))
	return customer != nil && customer.ReverseCharge, err
}

// deadline returns the document's own kind of last day, and the other kind.
func deadline(doc *model.Document) (own *model.Date, ownName string, other model.Date, otherName string) {
	if doc.Type == model.Quote {
		return &doc.ValidUntil, "validUntil", doc.DueDate, "dueDate"
	}
	return &doc.DueDate, "dueDate", doc.ValidUntil, "validUntil"
}

func usualDeadline(org *model.Organization, kind model.DocumentType, issued model.Date) model.Date {
	return issued.AddDays(record.Choose(kind == model.Quote, org.QuoteValidityDays, org.PaymentTermDays))
}

// followIssueDate moves a last day that was on the firm's usual terms with the issue date.
func followIssueDate(s *record.Session, doc *model.Document, formerIssue model.Date) {
	if last, _, _, _ := deadline(doc); *last == usualDeadline(s.Org, doc.Type, formerIssue) {
		*last = usualDeadline(s.Org, doc.Type, cmp.Or(doc.IssueDate, s.Today()))
	}
}

func settleDates(c *access.Change, before, doc *model.Document) error {
	last, name, other, otherName := deadline(doc)
	if doc.Type == model.CreditNote && cmp.Or(*last, other) != "" {
		return fault.Invalid(record.Choose(other == "", name, otherName), msgNotOnCredit)
	}
	if other != "" {
		return fault.Invalid(otherName, msgWrongDeadline.With(name))
	}
	doc.IssueDate = cmp.Or(doc.IssueDate, c.Today())
	if before == nil && doc.Type != model.CreditNote {
		*last = cmp.Or(*last, usualDeadline(c.Org, doc.Type, doc.IssueDate))
	}
	if *last != "" && *last < doc.IssueDate {
		return fault.Invalid(name, record.NotBefore("issueDate"))
	}
	return nil
}
