package imports

import (
	"cmp"
	"context"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/likeness"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/catalog"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// catalogRow may name its supplier, as a price list does.
type catalogRow struct {
	model.CatalogItem
	keyed
	Supplier string `json:"supplier,omitzero"`
	// FormerKey is what the first release knew the row by, where that differs. It finds an item, and is never written.
	FormerKey string `json:"formerKey,omitzero"`
}

type itemRow = incoming[*model.CatalogItem]

func importCatalog(ctx context.Context, run *importRun, rows []*catalogRow) error {
	suppliers, err := findSuppliers(ctx, run, rows)
	if err != nil {
		return err
	}
	var items []*itemRow
	for i, row := range rows {
		if row == nil {
			continue
		}
		// Each attempt gets a copy of its own to fill in.
		item := newIncoming(catalog.Kind, i, new(row.CatalogItem), row.keyed)
		named, err := suppliers.resolve(ctx, run, row.Supplier)
		if err != nil {
			if err := run.note(i, err); err != nil {
				return err
			}
			continue
		}
		item.value.Code, item.value.SupplierID = strings.TrimSpace(row.Code), cmp.Or(row.SupplierID, named, run.target.SupplierID)
		// A file's key says nothing of chapter or supplier. Without them it is how earlier versions noted the item.
		if within := string(item.value.SupplierID) + "\n" + likeness.Key(row.Category); item.value.Code != "" {
			item.keys = nil
		} else if row.RowKey != "" && within != "\n" {
			item.keys = []model.ID{keyID(catalog.Kind.Name, row.RowKey+"\n"+within), item.keys[0]}
		}
		if row.FormerKey != "" && item.keys != nil {
			item.keys = append(item.keys, keyID(catalog.Kind.Name, row.FormerKey))
		}
		items = append(items, item)
	}
	rules := catalogRules(run.target.Rename)
	rules.saved = func(row *itemRow, before, item *model.CatalogItem) {
		if price := item.UnitPrice; price.IsSet() && price.Cmp(item.UnitCost.Decimal) < 0 {
			run.BelowCost = append(run.BelowCost, row.index+1)
		}
		if before == nil || !run.target.DryRun {
			return
		}
		if leaps(before.UnitPrice, item.UnitPrice) || leaps(before.UnitCost, item.UnitCost) {
			run.Leaps = append(run.Leaps, row.index+1)
		}
	}
	if run.fromFile {
		rules.allow = func(row, stored *model.CatalogItem) error { return requireSupplier(ctx, run, row, stored) }
	}
	return rules.importAll(ctx, run, items)
}

// requireSupplier keeps a list that names no supplier from changing a supplier's item, since it may be a rival's.
func requireSupplier(ctx context.Context, run *importRun, row, stored *model.CatalogItem) error {
	if row.SupplierID != "" || stored.SupplierID == "" {
		return nil
	}
	found, err := record.LoadMany[*model.Contact](ctx, run.Tenant, run.Change, store.Contacts, []model.ID{stored.SupplierID})
	if err != nil {
		return err
	}
	refusal := fault.Field(fault.InvalidArgument, "name", msgWhoseList.With(itemName(row)))
	if supplier, ok := found[stored.SupplierID]; ok {
		return refusal.Revealing(msgSuppliedBy.With(itemName(stored), Excerpt(supplier.Name, nameBytes)))
	}
	return refusal
}

// leaps reports whether a price changes as it does by a slip of the decimal mark or of the pack's size.
func leaps(from, to money.Amount) bool {
	times := money.Int(4)
	return from.Sign() > 0 && (to.Cmp(from.Mul(times)) >= 0 || to.Mul(times).Cmp(from.Decimal) <= 0)
}

func catalogRules(rename bool) rules[*model.CatalogItem] {
	return rules[*model.CatalogItem]{
		kind: catalog.Kind,
		name: itemName,
		shown: func(item *model.CatalogItem) *model.CatalogItem {
			shown := *item
			if item.Follows(model.UnitPrice) {
				shown.UnitPrice = item.MarkedUp()
			}
			return &shown
		},
		identity: func(item *model.CatalogItem) (string, string) {
			return record.Choose(item.Code == "", "", string(item.SupplierID)+"\n"+catalog.CodeOf(item)), "code"
		},
		claims: func(item *model.CatalogItem) []model.ID {
			if item.Code == "" {
				return nil
			}
			return record.Distinct([]model.ID{catalog.CodeClaim(item.SupplierID, catalog.CodeOf(item)), catalog.CodeClaim("", catalog.CodeOf(item))})
		},
		seek: func(item *model.CatalogItem, tags wanted) {
			if item.Code == "" {
				tags.add(anyRecord, catalog.NameTag(item, false), catalog.NameTag(item, true))
				return
			}
			tags.add(someOnly, catalog.NameTag(item, true))
			if tags.add(catalog.UncodedTag, catalog.NameTag(item, false)); item.SupplierID == "" {
				tags.add(catalog.SupplierCodeTag, catalog.CodeTag(item))
			}
		},
		meets: func(item *model.CatalogItem) []string {
			return []string{record.Facet("code", catalog.CodeOf(item)), record.Facet("name", likeness.Key(item.Name))}
		},
		compare: func(row *itemRow, stored *model.CatalogItem) grade {
			switch {
			case !likeness.Agree(row.value.SupplierID, stored.SupplierID) && (row.ImportKey == "" || row.value.Code != ""):
				return unrelated
			case row.value.Code != "" && stored.Code != "":
				return compareCoded(row.value, stored, rename)
			}
			return compareUncoded(row, stored)
		},
		clash: func(row, stored *model.CatalogItem) error {
			return errAnotherThing("code", itemName(row), itemName(stored))
		},
		complete: func(item *model.CatalogItem) error {
			item.Type = cmp.Or(item.Type, model.Materials)
			return requireField("name", item.Name != "")
		},
		update: func(row *itemRow, stored *model.CatalogItem) *model.CatalogItem {
			given := *row.value
			if stored.Follows(model.UnitPrice) && given.UnitPrice.Equal(stored.MarkedUp().Decimal) {
				// The row repeats a price that follows the cost, which is no change.
				given.UnitPrice = money.Amount{}
			}
			// The file has not changed these, so the firm has.
			if row.RowKey != "" && given.Code == "" && row.heldBy(stored) >= 0 && compareNames(row.value, stored) < perhaps {
				given.Name, given.Category, given.Description = "", "", ""
				if !sameUnit(&given, stored) {
					given = model.CatalogItem{}
				}
			}
			return &given
		},
	}
}

func itemName(item *model.CatalogItem) string {
	return record.Joined(item.Code, Excerpt(item.Name, nameBytes), item.Unit, Excerpt(item.Category, nameBytes))
}

func sameUnit(a, b *model.CatalogItem) bool {
	return model.UnitsAgree(a.Unit, b.Unit)
}

// compareCoded trusts a code only as far as the names agree, since another list may use it for something else.
func compareCoded(row, stored *model.CatalogItem, rename bool) grade {
	if catalog.CodeOf(row) != catalog.CodeOf(stored) {
		return record.Choose(compareNames(row, stored) >= perhaps, similar, unrelated)
	}
	oneList := row.SupplierID == stored.SupplierID
	alike := row.Name == "" || likeness.SameGoods(row.Name, stored.Name)
	switch {
	case !oneList && row.SupplierID != "" && !alike:
		// The supplier's code is free.
		return unrelated
	case !rename && (!alike || !sameUnit(row, stored)):
		return clashing
	case oneList:
		return certain
	}
	return same
}

// compareUncoded goes by what the row says, and then by its key.
func compareUncoded(row *itemRow, stored *model.CatalogItem) grade {
	key := row.heldBy(stored)
	if row.ImportKey != "" && row.value.Code == "" {
		return record.Choose(key == 0, certain, unrelated)
	}
	graded := compareNames(row.value, stored)
	if row.value.Code == "" && (key == 0 || (key > 0 && likeness.Agree(likeness.Key(row.value.Category), likeness.Key(stored.Category)))) {
		return max(graded, likely)
	}
	return graded
}

// compareNames knows an item by its chapter, name and unit. Descriptions that contradict each other are two things.
func compareNames(row, stored *model.CatalogItem) grade {
	chapter, other := likeness.Key(row.Category), likeness.Key(stored.Category)
	switch {
	case likeness.Key(row.Name) != likeness.Key(stored.Name) || !sameUnit(row, stored):
		return unrelated
	case !likeness.Agree(chapter, other), row.Description != "" && stored.Description != "" && !likeness.SameThing(row.Description, stored.Description):
		return similar
	case chapter == other && model.UsualUnit(row.Unit) == model.UsualUnit(stored.Unit) && row.SupplierID == stored.SupplierID && row.Code == stored.Code:
		return same
	case row.UnitPrice.IsSet() && row.UnitPrice.Equal(stored.UnitPrice.Decimal), row.UnitCost.IsSet() && row.UnitCost.Equal(stored.UnitCost.Decimal):
		return likely
	}
	return perhaps
}
