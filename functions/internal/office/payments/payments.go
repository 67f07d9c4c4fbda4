// Package payments records what customers pay, and a person's steps on an invoice's money.
package payments

import (
	"cmp"
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

var about = record.About{
	Name:       "payment",
	Collection: store.Payments,
	One:        i18n.Phrase{EN: "Payment", PT: "Recebimento"},
	Many:       i18n.Phrase{EN: "Payments", PT: "Recebimentos"},
	Hint:       i18n.Phrase{EN: "payment (see get_invoice)", PT: "recebimento (veja get_invoice)"},
	Labels:     labels,
	Section:    "payments",
	Menu:       24,
	Icon:       "M3 7h18v11H3zM12 10a2.5 2.5 0 100 5 2.5 2.5 0 000-5",
	Route:      "payments",
	Sample:     `{"invoiceId":$invoiceId,"amount":"0.01","note":$text}`,
	Tools: record.Tools{
		List: record.Tool{
			Name: "list_payments", Title: "List payments", Toolset: access.All,
			Description: "List the payments received. get_invoice shows those of one invoice.",
		},
		Get: record.Tool{
			Name: "get_payment", Title: "Get a payment",
			Description: "Read one payment, with its invoice's balance.",
		},
		Create: record.Tool{
			Name: "create_payment", Title: "Record a payment", Toolset: access.Standard,
			Description: "Record money that a customer paid (recebimento) for a finalized invoice or its retention.",
		},
		Update: record.Tool{
			Name: "update_payment", Title: "Update a payment", Toolset: access.Standard,
			Description: "Correct a payment, or archive it to undo it. get_invoice lists them.",
		},
	},
}

// Kind is the payments.
var Kind = &record.Kind[*model.Payment]{
	About:  about,
	Filter: record.FilterOf[Filter](),
	Facets: func(p *model.Payment) []string { return []string{record.Facet("invoiceId", p.InvoiceID)} },
	Days:   func(p *model.Payment, _ model.Zone) model.Days { return record.OneDay(p.Date) },
	Headline: func(p *model.Payment) (string, string) {
		return record.Joined(p.InvoiceReference, p.Amount.String()), record.Joined(p.CustomerName, string(p.Date))
	},
	Links: func(p *model.Payment) []record.Link {
		return []record.Link{record.LinkTo("invoiceId", store.Documents, p.InvoiceID)}
	},
	Reads: func(tenant *access.Tenant, p *model.Payment) []store.Key {
		return record.KeysOf(tenant, store.Documents, []model.ID{p.InvoiceID})
	},
	Settle: settle,
	Derive: listOnInvoice,
	Expand: showBalance,
}

// Filter selects payments; its period is of their date.
type Filter struct {
	InvoiceID model.ID `json:"invoiceId,omitzero"`
	record.Period
	record.Listing
}

// Selection implements record.Filter.
func (f Filter) Selection() record.Selection[*model.Payment] {
	return record.Selection[*model.Payment]{Listing: f.Listing, Period: f.Period, Facets: []string{record.Facet("invoiceId", f.InvoiceID)}}
}

func settle(ctx context.Context, c *access.Change, before, p *model.Payment) error {
	p.Date = cmp.Or(p.Date, c.Today())
	if p.Date > c.Today() {
		p.Warn(c.Org.Language, "future_date", msgFuture)
	}
	if problem := p.Amount.WholeCents(); problem != nil {
		return fault.Invalid("amount", problem)
	}
	if p.Amount.Sign() == 0 {
		return fault.Invalid("amount", msgNotPositive)
	}
	if before != nil && before.InvoiceID != p.InvoiceID {
		left := *before
		left.Archived = true
		if err := fits(ctx, c, &left); err != nil {
			return err
		}
	}
	return fits(ctx, c, p)
}

// fits refuses a payment that would take its invoice past a bound. One that is
// past it already, because a credit note came later, can still be corrected towards it.
func fits(ctx context.Context, c *access.Change, p *model.Payment) error {
	invoice, row, err := store.Load[*model.Document](ctx, c, c.Key(store.Documents, p.InvoiceID))
	switch {
	case err != nil:
		return err
	case !row.Exists():
		return fault.Invalid("invoiceId", record.Missing(store.Documents))
	case invoice.Type != model.Invoice:
		return fault.Field(fault.InvalidState, "invoiceId", msgNotAnInvoice)
	case !invoice.Collectible() && !p.Archived:
		return fault.Field(fault.InvalidState, "invoiceId", msgNotFinalized)
	}
	p.Pays(invoice)
	was := invoice.Debt()
	invoice.Settlement.SetPayment(p)
	now := invoice.Debt()
	switch change := now.Paid.Cmp(was.Paid.Decimal); {
	case change > 0 && now.Refund.Sign() > 0 && (p.Amount.Sign() > 0 || now.Paid.Cmp(invoice.Totals.Gross.Decimal) > 0):
		return fault.Field(fault.InvalidState, "amount", msgBeyondGross).Revealing(msgStillOwed.With(money.InEuros(was.Owed())))
	case change < 0 && p.Amount.Sign() < 0 && was.Refund.Sign() == 0:
		return fault.Invalid("amount", msgNotPositive)
	case change < 0 && p.Amount.Sign() < 0 && now.Owed().Sign() > 0:
		return fault.Field(fault.InvalidState, "amount", msgBeyondRefund).Revealing(msgRefundIs.With(money.InEuros(was.Refund)))
	case change < 0 && now.Paid.Sign() < 0 && invoice.Totals.Gross.Sign() >= 0:
		return fault.New(fault.InvalidState, msgUndoRefundFirst)
	case len(invoice.Settlement.Payments) > model.MaxPayments:
		return fault.Field(fault.TooLarge, "invoiceId", msgTooManyPayments.With(model.MaxPayments))
	}
	return nil
}

// listOnInvoice rewrites the invoice's row, which is what makes racing payments take turns.
func listOnInvoice(ctx context.Context, c *access.Change, before, p *model.Payment) error {
	if before != nil && before.InvoiceID != p.InvoiceID {
		err := sales.Documents.Restate(ctx, c, before.InvoiceID, func(former *model.Document) error {
			former.Settlement.DropPayment(p.ID)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return sales.Documents.Restate(ctx, c, p.InvoiceID, func(invoice *model.Document) error {
		invoice.Settlement.SetPayment(p)
		p.Invoice = invoice
		return nil
	})
}

// showBalance adds the invoice's balance, and what looks wrong beside it.
func showBalance(ctx context.Context, s *record.Session, p *model.Payment) (err error) {
	if p.Invoice == nil {
		if p.Invoice, _, err = sales.Documents.Load(ctx, s.Tenant, s.Tenant, p.InvoiceID); err != nil {
			return err
		}
	}
	p.Balance = new(p.Invoice.BalanceOn(s.Today()))
	if p.Archived || p.Receipt != "" || p.Assumed {
		return nil
	}
	const sameWeek, aSeason = 7, 90
	for _, other := range p.Invoice.Settlement.Payments {
		if other.Receipt != "" && other.Amount.Equal(p.Amount.Decimal) && other.Date.Near(p.Date, sameWeek) {
			p.Warn(s.Org.Language, "possible_duplicate", msgSameAsReceipt.With(other.Receipt))
		}
	}
	if p.Date.DaysUntil(p.Invoice.IssueDate) > aSeason {
		p.Warn(s.Org.Language, "backdated", msgLongBeforeInvoice.With(p.Invoice.IssueDate.Format(s.Org.Language)))
	}
	return nil
}
