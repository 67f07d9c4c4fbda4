package billed

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// RefuseIfInvoiced refuses a step on a record that a finalized invoice bills, and makes the commit depend on there being none.
func RefuseIfInvoiced(ctx context.Context, c *access.Change, id model.ID) error {
	holder, claim, err := store.Load[record.ClaimRow](ctx, c, c.Key(store.Claims, ClaimID(id)))
	if c.Write(store.Guard(claim)); err != nil || !claim.Exists() {
		return err
	}
	invoice, row, err := store.Load[model.Document](ctx, c, c.Key(store.Documents, holder.HeldBy))
	if c.Write(store.Guard(row)); err == nil && invoice.Issued() {
		return fault.New(fault.InvalidState, msgInvoiced).Revealing(msgInvoiceIs.With(invoice.Reference))
	}
	return err
}
