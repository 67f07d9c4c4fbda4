package fiscal

import (
	"context"
	"maps"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// settleNew gives a new invoice its payments in its own commit, since no later run would know that it was new.
func (r *run) settleNew(ctx context.Context, c *access.Change, invoice *model.Document, doc *issued) error {
	credited := r.credits[invoice.ID].amount()
	plan := account(invoice, credited, doc.withOwnReceipt(r.shares[invoice.ID]))
	left := invoice.Totals.Gross.Minus(credited)
	for _, s := range plan.add {
		left = left.Minus(s.amount)
	}
	if err := r.apply(ctx, c, invoice, plan); err != nil || left.Sign() <= 0 {
		return err
	}
	if r.Unpaid++; doc.date > r.SettledUntil.Date() {
		return nil
	}
	if r.Settled++; r.Options.DryRun {
		return nil
	}
	return payments.Assume(ctx, c, invoice, left, doc.method, payments.LikelyPaidOn(invoice, c.Today()))
}

// storeReceipts accounts for the receipts of the invoices that were stored before.
func (r *run) storeReceipts(ctx context.Context) error {
	for _, doc := range r.docs {
		if doc.fresh {
			delete(r.shares, doc.id)
		}
	}
	reads := func(id model.ID) []store.Key { return []store.Key{r.person.Key(store.Documents, id)} }
	return inBatches(ctx, r, slices.Sorted(maps.Keys(r.shares)), reads, func(c *access.Change, id model.ID) error {
		return r.accountFor(ctx, c, id, false)
	})
}

// accountFor applies the file's receipts to a stored invoice. If its fiscal document is void, so are the receipts that it had.
func (r *run) accountFor(ctx context.Context, c *access.Change, id model.ID, void bool) error {
	invoice, _, err := sales.Documents.Load(ctx, c.Tenant, c, id)
	if err != nil || !invoice.Collectible() {
		return err
	}
	shares := slices.Clone(r.shares[id])
	for _, earlier := range record.Choose(void, invoice.Settlement.Receipts, nil) {
		shares = append(shares, share{FiscalReceipt: &model.FiscalReceipt{Number: earlier.Key, Cancelled: true}})
	}
	unstored := record.Choose(r.Options.DryRun || void, r.credits[id], 0).amount()
	return r.apply(ctx, c, invoice, account(invoice, invoice.Debt().Credited.Plus(unstored), shares))
}

func (r *run) apply(ctx context.Context, c *access.Change, invoice *model.Document, plan accounting) error {
	for _, unclear := range plan.doubts {
		unclear.about = []*held{{id: invoice.ID}}
		r.doubt(unclear.number, &unclear.doubt)
	}
	r.Payments, r.PaymentsKnown = r.Payments+len(plan.add), r.PaymentsKnown+len(plan.known)
	for _, id := range plan.undo {
		if err := r.undo(ctx, c, id); err != nil {
			return err
		}
	}
	if plan.changesNothing() || r.Options.DryRun {
		return nil
	}
	if lowered := plan.assumed; lowered != nil {
		err := payments.Kind.Change(ctx, c, lowered.ID, "update", func(p *model.Payment) error {
			if p.Archived = lowered.Amount.Sign() == 0; !p.Archived {
				p.Amount = lowered.Amount
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	for _, s := range plan.add {
		payment := &model.Payment{Amount: s.amount, Date: s.Date, Method: s.Method, Receipt: s.Number}
		payment.Pays(invoice)
		if err := payments.Kind.Adopt(ctx, c, payment); err != nil {
			return err
		}
		plan.known = append(plan.known, model.Receipted{Key: s.key(), Payments: []model.ID{payment.ID}})
	}
	return payments.Note(ctx, c, invoice.ID, "receipt", func(doc *model.Document) error {
		for i, receipt := range doc.Settlement.Receipts {
			// It stays listed, so that an older export does not bring it back.
			if slices.Contains(plan.cancelled, receipt.Key) {
				doc.Settlement.Receipts[i].Payments = nil
			}
		}
		doc.Settlement.Receipts = append(doc.Settlement.Receipts, plan.known...)
		return nil
	})
}

func (r *run) undo(ctx context.Context, c *access.Change, payment model.ID) error {
	r.PaymentsUndone++
	return payments.Kind.Change(ctx, c, payment, "update", func(p *model.Payment) error {
		p.Archived = true
		return nil
	})
}
