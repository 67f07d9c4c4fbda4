// Package billed says which invoice holds an extra or a time entry.
package billed

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// ClaimID names the claim that an invoice has on a record.
func ClaimID(id model.ID) model.ID { return "billed-" + id }

// Warn warns of an edit to a record that an invoice has already copied.
func Warn(ctx context.Context, c *access.Change, meta *model.Meta) error {
	holder, row, err := store.Load[record.ClaimRow](ctx, c, c.Key(store.Claims, ClaimID(meta.ID)))
	if row.Exists() {
		meta.Warn(c.Org.Language, "already_billed", msgEditedAfterBilling.With(holder.HeldBy))
	}
	return err
}

// Prefetch names the row that Warn reads.
func Prefetch(tenant *access.Tenant, id model.ID) []store.Key {
	return []store.Key{tenant.Key(store.Claims, ClaimID(id))}
}
