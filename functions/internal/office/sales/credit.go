package sales

import (
	"cmp"
	"context"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

func creditsKey(tenant *access.Tenant, invoice model.ID) store.Key {
	return ledgerKey(tenant, billing.CreditsID(invoice))
}

// creditFrom gives a new credit note its invoice's parties, and its lines unless it has only its own.
func creditFrom(ctx context.Context, c *access.Change, note, invoice *model.Document, percent money.Decimal) error {
	if invoice.Type != model.Invoice {
		return fault.Invalid("sourceDocumentId", msgSourceNotInvoice)
	}
	if !invoice.Issued() {
		return fault.Field(fault.InvalidState, "sourceDocumentId", msgInvoiceNotIssued)
	}
	note.Title, note.CustomerID, note.ProjectID = cmp.Or(note.Title, invoice.Title), cmp.Or(note.CustomerID, invoice.CustomerID), cmp.Or(note.ProjectID, invoice.ProjectID)
	note.Kept.Family = ledgerOf(invoice)
	// Crediting an advance gives it back. Otherwise later invoices would deduct what was never paid.
	if bill := invoice.QuoteBill(); bill != nil && bill.Manner == model.ByAdvance {
		note.Kept.Billing = &model.Sources{Quote: &model.QuoteBill{Bill: model.Bill{Ledger: bill.Ledger}, Manner: model.ByAdvance}, OffProject: invoice.Kept.Billing.OffProject}
	}
	if len(note.Lines) > 0 && !percent.IsSet() {
		return nil
	}
	left, err := creditable(ctx, c, note, invoice)
	if err != nil {
		return err
	}
	name := strings.TrimSpace(msgTheInvoice.With(invoice.Reference).In(c.Org.Language))
	title := msgCreditOf.With(name).In(c.Org.Language)
	if percent.IsSet() {
		title = msgCreditShareOf.With(money.Format(percent, c.Org.Language), name).In(c.Org.Language)
	}
	if left.Bases.Sum().Sign() <= 0 {
		return errBeyondInvoice(note, left)
	}
	note.Lines = append(left.Lines(invoice.Totals, percent, title), note.Lines...)
	return nil
}

// creditable returns what other credit notes leave of an invoice, and of an advance what has not been paid back.
func creditable(ctx context.Context, c *access.Change, note, invoice *model.Document) (billing.Creditable, error) {
	credits, err := guarded[billing.Credits](ctx, c, creditsKey(c.Tenant, invoice.ID))
	left, bill := credits.Left(invoice.Totals, note.ID), note.QuoteBill()
	if err != nil || bill == nil {
		return left, err
	}
	ledger, err := guardedLedger(ctx, c, bill.Ledger)
	if _, open := ledger.Drafts[note.ID]; !open {
		bill.Place = ledger.NextPlace()
	}
	return left.Within(ledger.Besides(note.ID).Advance), err
}

// settleCredit gives a credit note's lines the invoice's VAT, and refuses more than is left to credit.
func settleCredit(ctx context.Context, c *access.Change, note *model.Document) error {
	invoice, err := guarded[*model.Document](ctx, c, c.Key(store.Documents, note.SourceDocumentID))
	if err != nil {
		return err
	}
	switch {
	case invoice.CustomerID != "" && note.CustomerID != invoice.CustomerID:
		return fault.Invalid("customerId", msgCreditIsInvoices)
	case note.ProjectID != invoice.ProjectID:
		return fault.Invalid("projectId", msgCreditIsInvoices)
	case note.RetentionPercent.Sign() != 0:
		return fault.Invalid("retentionPercent", msgNotOnCredit)
	}
	if err := applyVATDefaults(ctx, c, invoice, note.Lines); err != nil {
		return err
	}
	if groups := invoice.Totals.Bases().Keys(); len(groups) == 1 {
		for i := range note.Lines {
			if line := &note.Lines[i]; line.DefaultVAT {
				line.VATRate, line.ExemptionCode = groups[0].Parts()
			}
		}
	}
	left, err := creditable(ctx, c, note, invoice)
	if err != nil {
		return err
	}
	totals, _ := model.Calculate(note.Lines, note.Terms())
	if totals.Net.Sign() < 0 || totals.Gross.Sign() < 0 {
		return fault.Invalid(positions.Path, msgCreditIsPositive)
	}
	if !left.Allows(totals) {
		return errBeyondInvoice(note, left)
	}
	if bill := note.QuoteBill(); bill != nil {
		bill.Advance = totals.Bases().Negated()
	}
	return nil
}

func errBeyondInvoice(note *model.Document, left billing.Creditable) error {
	groups := []string{"0.00"}
	for i, key := range left.Bases.Keys() {
		groups = append(groups[:i], left.Bases[key].String()+" (vatRate "+string(key)+")")
	}
	text := record.Choose(note.QuoteBill() == nil, msgBeyondInvoice, msgBeyondAdvance)
	return fault.New(fault.InvalidState, text).Revealing(msgLeftToCredit.With(model.Enumerate(groups), left.Gross.Cents().String()))
}
