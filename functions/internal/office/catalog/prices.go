package catalog

import (
	"context"
	"maps"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Derived costs and prices are never stored. They are worked out on each read, so none can lag behind.

// loadParts reads the components of items, with one round trip for each level that there is.
func loadParts(ctx context.Context, tenant *access.Tenant, from store.Getter, items ...*model.CatalogItem) (map[model.ID]*model.CatalogItem, error) {
	parts := map[model.ID]*model.CatalogItem{}
	for range model.MaxComponentLevels + 1 {
		var unread []model.ID
		for _, item := range items {
			unread = append(unread, slices.DeleteFunc(item.ComponentIDs(), func(id model.ID) bool { return parts[id] != nil })...)
		}
		if len(unread) == 0 {
			break
		}
		level, err := record.LoadMany[*model.CatalogItem](ctx, tenant, from, store.CatalogItems, unread)
		if err != nil {
			return nil, err
		}
		maps.Copy(parts, level)
		items = slices.Collect(maps.Values(level))
	}
	return parts, nil
}

func derive(ctx context.Context, tenant *access.Tenant, from store.Getter, items []*model.CatalogItem) error {
	stored, err := loadParts(ctx, tenant, from, items...)
	if err != nil {
		return err
	}
	parts := model.NewParts(stored)
	for _, item := range items {
		parts.Derive(item, tenant.Org.Language)
	}
	return nil
}

// LoadPriced returns the items that exist among ids, with their derived costs and prices.
func LoadPriced(ctx context.Context, tenant *access.Tenant, from store.Getter, ids []model.ID) (map[model.ID]*model.CatalogItem, error) {
	items, err := record.LoadMany[*model.CatalogItem](ctx, tenant, from, store.CatalogItems, ids)
	if err != nil {
		return nil, err
	}
	return items, derive(ctx, tenant, from, slices.Collect(maps.Values(items)))
}

// settlePrices keeps derived values derived when they are sent back as they were read.
func settlePrices(c *access.Change, parts model.Parts, before, item *model.CatalogItem) error {
	shown := func(stored model.CatalogItem) *model.CatalogItem {
		stored.Warnings = nil
		parts.Derive(&stored, c.Org.Language)
		return &stored
	}
	read := &model.CatalogItem{}
	if before != nil {
		read = shown(*before)
	}
	if given := item.UnitCost; len(item.Components) > 0 {
		item.UnitCost = money.Amount{}
		if given.IsSet() && !given.Equal(read.UnitCost.Decimal) && !given.Equal(shown(*item).UnitCost.Decimal) {
			return fault.Invalid("unitCost", msgCostIsTheSum)
		}
	}
	if slices.Contains(read.Derived, model.UnitPrice) && item.UnitPrice.IsSet() && item.MarkupPercent.IsSet() {
		if item.UnitPrice.Equal(read.UnitPrice.Decimal) && (item.UnitCost.IsSet() || len(item.Components) > 0) {
			item.UnitPrice = money.Amount{}
		} else {
			item.Warn(c.Org.Language, "price_pinned", msgPricePinned)
		}
	}
	if !item.UnitPrice.IsSet() && !shown(*item).MarkedUp().InRange() {
		return fault.Invalid("markupPercent", money.TooLarge())
	}
	return nil
}
