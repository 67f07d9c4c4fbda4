package sales

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// NextStatuses lists what a person may mark a document as. Finalize is a step of its own.
func NextStatuses(doc *model.Document) []model.DocumentStatus {
	switch {
	case doc.Status == model.Cancelled, doc.Invoiced:
		return nil
	case doc.Status == model.Superseded:
		return []model.DocumentStatus{model.Accepted}
	}
	var next []model.DocumentStatus
	if doc.Status == model.Finalized {
		next = append(next, model.Sent)
	}
	if doc.Type == model.Quote && doc.Status != model.Draft {
		next = append(next, model.Accepted, model.Rejected)
	}
	return slices.DeleteFunc(append(next, model.Cancelled), func(status model.DocumentStatus) bool { return status == doc.Status })
}

// Mark records that a document was sent, accepted with no options, rejected or cancelled.
func Mark(ctx context.Context, person *access.Person, seen record.VersionRef, status model.DocumentStatus) error {
	return mark(ctx, person, seen, status, billing.Choice{})
}

// Accept records that the customer accepted a quote, and which of its options.
func Accept(ctx context.Context, person *access.Person, seen record.VersionRef, choice billing.Choice) error {
	return mark(ctx, person, seen, model.Accepted, choice)
}

func mark(ctx context.Context, person *access.Person, seen record.VersionRef, status model.DocumentStatus, choice billing.Choice) error {
	return record.Step(ctx, person, Documents, string(status), func(c *access.Change, doc *model.Document) (err error) {
		if !slices.Contains(NextStatuses(doc), status) {
			return fault.New(fault.InvalidState, msgCannotMark)
		}
		switch {
		case status == model.Sent:
			doc.SentAt = c.At
		case status == model.Accepted:
			err = accept(ctx, c, doc, choice)
		case doc.Type == model.Quote:
			err = withdrawQuote(ctx, c, doc)
		case doc.FiscalNumber != "" && !doc.IssuedElsewhere:
			err = fault.New(fault.InvalidState, msgIssuedStands.With(doc.FiscalNumber))
		case doc.Type == model.Invoice && doc.Issued():
			err = checkCancellable(ctx, c, doc)
		case doc.Type == model.CreditNote:
			var counted bool
			if counted, err = CountedOn(ctx, c, doc); counted {
				err = fault.New(fault.InvalidState, msgCreditCountedOn)
			}
		}
		if doc.Status = status; err != nil {
			return err
		}
		return moveProjectOn(ctx, c, doc)
	}, seen)
}

// withdrawQuote undoes an acceptance, unless finalized invoices rest on it.
func withdrawQuote(ctx context.Context, c *access.Change, quote *model.Document) error {
	ledger, err := guardedLedger(ctx, c, quote.Family())
	// Format 1 could invoice a quote that was not accepted.
	if ledger.Invoices > 0 && (quote.Status == model.Accepted || quote.RevisionOf == "") {
		return fault.New(fault.InvalidState, msgQuoteInvoiced)
	}
	restoreOffer(quote)
	quote.AcceptedAt = time.Time{}
	return err
}

// checkCancellable refuses to cancel a finalized invoice that later documents count on.
func checkCancellable(ctx context.Context, c *access.Change, invoice *model.Document) error {
	credits, err := guarded[billing.Credits](ctx, c, creditsKey(c.Tenant, invoice.ID))
	if credits.AnyIssued() {
		return fault.New(fault.InvalidState, msgHasCreditNotes)
	}
	bill := invoice.QuoteBill()
	if err != nil || bill == nil {
		return err
	}
	ledger, err := guardedLedger(ctx, c, bill.Ledger)
	switch {
	case err != nil:
		return err
	case ledger.Ended > 0 && !bill.Short:
		return fault.New(fault.InvalidState, msgCancelClosingFirst)
	case !billing.Covers(ledger.Issued.Advance, bill.Advance.Negated()):
		return fault.New(fault.InvalidState, msgAdvancePaidBack)
	case !bill.Reduces && bill.Overrun.Sign() == 0 && ledger.Besides("").Overrun.Sign() == 0:
		return nil
	}
	now, err := allLots(ctx, c.Tenant, c, bill.Ledger)
	if err != nil {
		return err
	}
	lots, err := readLots(ctx, c.Tenant, c, cmp.Or(bill.Earlier, &model.Earlier{}).Lots, bill.Lots)
	if err == nil && billing.ReliedOn(lots[0], lots[1], now) {
		return fault.New(fault.InvalidState, msgReliedOn)
	}
	return err
}

// CountedOn reports whether a document is a credit note because of which finalized invoices have deducted less.
func CountedOn(ctx context.Context, c *access.Change, note *model.Document) (bool, error) {
	if note.Type != model.CreditNote || !note.Credits() {
		return false, nil
	}
	invoice, _, err := Documents.Load(ctx, c.Tenant, c, note.SourceDocumentID)
	if err != nil || invoice.QuoteBill() == nil {
		return false, err
	}
	f, err := guardedFamily(ctx, c, invoice.QuoteBill().Ledger)
	if err != nil {
		return false, err
	}
	issued := f.ledger.Issued
	// An advance that comes back needs work to be deducted from.
	if quote := f.latest(model.Accepted); note.QuoteBill() != nil && quote != nil {
		return f.ledger.Ended > 0 || issued.Advance.Sum().Plus(note.Totals.Net).Cmp(quote.Totals.Net.Minus(issued.Work.Sum()).Decimal) > 0, nil
	}
	return issued.Credited.Cmp(billing.CreditEntry(note, invoice).Credited.Decimal) < 0, nil
}

// moveProjectOn makes a lead quoted when its quote is sent, and a lead or a quoted project won when it is accepted.
func moveProjectOn(ctx context.Context, c *access.Change, quote *model.Document) error {
	next := map[model.DocumentStatus]model.ProjectStatus{model.Sent: model.ProjectQuoted, model.Accepted: model.ProjectWon}[quote.Status]
	if quote.Type != model.Quote || quote.ProjectID == "" || next == "" {
		return nil
	}
	project, _, err := projects.Kind.Load(ctx, c.Tenant, c, quote.ProjectID)
	if err != nil || project.Status == next || (project.Status != model.ProjectLead && project.Status != model.ProjectQuoted) {
		return err
	}
	return projects.Kind.Change(ctx, c, project.ID, "update", func(project *model.Project) error {
		project.Status = next
		return nil
	})
}
