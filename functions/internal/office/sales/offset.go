package sales

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// setOff makes a negative invoice lower its job's unpaid invoices, as the credit note that it is issued as does.
// Otherwise the customer would be chased for one and refunded the other.
func setOff(ctx context.Context, c *access.Change, doc *model.Document) error {
	const most = 50
	if doc.Type != model.Invoice || doc.Totals.Gross.Sign() >= 0 {
		return nil
	}
	tag := record.Choose(doc.ProjectID == "", record.Facet("customerId", doc.CustomerID), record.Facet("projectId", doc.ProjectID))
	listed, err := Documents.Tagged(ctx, c.Tenant, tag)
	if err != nil {
		return err
	}
	var (
		ids  []model.ID
		keys []store.Key
	)
	for _, other := range listed {
		if len(ids) < most && sameJob(doc, other) {
			ids, keys = append(ids, other.ID), append(keys, c.Key(store.Documents, other.ID), creditsKey(c.Tenant, other.ID))
		}
	}
	if _, err := c.Get(ctx, keys...); err != nil {
		return err
	}
	var earlier []billing.Owing
	for _, id := range ids {
		invoice, _, err := Documents.Load(ctx, c.Tenant, c, id)
		if err != nil {
			return err
		}
		credits, _, err := store.Load[billing.Credits](ctx, c, creditsKey(c.Tenant, id))
		if err != nil {
			return err
		}
		if invoice.Collectible() {
			earlier = append(earlier, billing.Owing{ID: id, Debt: invoice.Debt(), Uncredited: credits.Left(invoice.Totals, "").Gross})
		}
	}
	doc.Offsets = billing.Offsets(doc.Totals, earlier)
	return nil
}

// sameJob reports whether an invoice in force is of another's customer, and of its project or else its quote.
func sameJob(doc, other *model.Document) bool {
	if !other.Collectible() || other.Totals.Gross.Sign() <= 0 || other.CustomerID != doc.CustomerID || other.ProjectID != doc.ProjectID {
		return false
	}
	return doc.ProjectID != "" || (ledgerOf(doc) != "" && ledgerOf(doc) == ledgerOf(other))
}
