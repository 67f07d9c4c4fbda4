package catalog

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Undo brings back the values that an adjustment replaced, and stops it if it
// is unfinished. A value that has changed since then stays. Undoing again takes
// up whatever is left, and restores nothing twice.
func Undo(ctx context.Context, person *access.Person, seen record.VersionRef) error {
	batches := 0
	err := record.Step(ctx, person, Adjustments, "undo", func(_ *access.Change, a *model.PriceAdjustment) error {
		a.Status, batches = model.AdjustmentUndone, a.Batches
		return nil
	}, seen)
	for batch := 0; err == nil && batch < batches; batch++ {
		err = person.Mutate(ctx, func(c *access.Change) error { return undoBatch(ctx, c, seen.ID, batch) })
	}
	return err
}

func undoBatch(ctx context.Context, c *access.Change, id model.ID, batch int) error {
	key := changesKey(c.Tenant, id, batch)
	if _, err := c.Get(ctx, key, c.Key(Adjustments.Collection, id)); err != nil {
		return err
	}
	changes, row, err := store.Load[[]model.PriceChange](ctx, c, key)
	if err != nil {
		return err
	}
	ids := make([]model.ID, len(changes))
	for i, change := range changes {
		ids[i] = change.ID
	}
	items, err := record.LoadMany[*model.CatalogItem](ctx, c.Tenant, c, store.CatalogItems, ids)
	if err != nil {
		return err
	}
	adjustment, _, err := Adjustments.Load(ctx, c.Tenant, c, id)
	if err != nil {
		return err
	}
	var restored, left []model.PriceChange
	for _, change := range changes {
		if items[change.ID].Value(adjustment.Field).Equal(change.After.Decimal) {
			restored = append(restored, change)
		} else {
			left = append(left, change)
		}
	}
	if len(restored) == 0 {
		return nil
	}
	c.Bulk = true
	c.Write(store.Swap(store.Holding(row, left)))
	if err := setPrices(ctx, c, adjustment.Field, restored, func(change model.PriceChange) money.Amount { return change.Before }); err != nil {
		return err
	}
	return Adjustments.Change(ctx, c, id, "undo", func(a *model.PriceAdjustment) error {
		a.Restored += len(restored)
		return nil
	})
}
