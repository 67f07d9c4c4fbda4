package catalog

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// priceChanges holds the old values of adjustments, a row for each batch.
const priceChanges store.Collection = "priceChanges"

const (
	// batchItems keeps a commit of the longest items far below Firestore's limit.
	batchItems  = 200
	sampleItems = 5
	// adjustingTime is how long one call goes on, well within what Hosting waits for an answer.
	adjustingTime = 25 * time.Second
)

// Adjustments are the changes of many prices at once. Only Adjust and Undo write them.
var Adjustments = &record.Kind[*model.PriceAdjustment]{
	About: record.About{
		Name:       "price_adjustment",
		Collection: "priceAdjustments",
		Keeps:      []store.Declaration{{Name: priceChanges, FirmData: true}},
		One:        i18n.Phrase{EN: "Price adjustment", PT: "Atualização de preços"},
		Many:       i18n.Phrase{EN: "Price adjustments", PT: "Atualizações de preços"},
		Labels:     adjustmentLabels,
		Section:    "price-adjustments",
	},
	Links: func(a *model.PriceAdjustment) []record.Link { return riseLinks(a.PriceRise) },
	Claims: func(a *model.PriceAdjustment) []record.Claim {
		if a.Status != model.AdjustmentUnfinished {
			return nil
		}
		return []record.Claim{{ID: unfinishedClaim(a.PriceRise), Code: fault.InvalidState, Path: "percent", Refusal: msgUnfinishedTwice}}
	},
	Reserved: func(a *model.PriceAdjustment) string {
		return record.Choose(a.Status == model.AdjustmentUndone, strconv.Itoa(a.Restored), "")
	},
}

func riseLinks(rise model.PriceRise) []record.Link {
	return []record.Link{record.LinkTo("supplierId", store.Contacts, rise.SupplierID)}
}

// unfinishedClaim leads a call that repeats an interrupted one to its adjustment, whatever key it brings.
func unfinishedClaim(rise model.PriceRise) model.ID {
	rise.Category = search.Plain(rise.Category)
	return model.ID("adjusting-" + codec.Hash(string(codec.Encode(rise)))[:32])
}

func categoryTag(category string) string {
	return record.HashedFacet("category", search.Plain(category))
}

// Adjusting asks for a price adjustment.
type Adjusting struct {
	model.PriceRise
	DryRun bool `json:"dryRun,omitzero"`
}

// Adjusted is what a price adjustment did, or in a dry run would do.
type Adjusted struct {
	ID model.ID `json:"id,omitzero"`
	model.Adjusted
	// URL is the page on which a person can undo it.
	URL      string          `json:"url,omitzero"`
	Warnings []model.Warning `json:"warnings,omitzero"`
}

// Receipt is what a caller who may not read is shown.
func (a Adjusted) Receipt() model.Receipt { return model.Receipt{ID: a.ID} }

// Adjust changes the prices or costs of the items that are not archived, once
// for each key. Each batch commits together with the place that it reached, so
// a repeated or a racing call goes on from there.
func Adjust(ctx context.Context, s *record.Session, in Adjusting, key string) (out Adjusted, err error) {
	if in.Percent.Sign() == 0 {
		return out, fault.Invalid("data.percent", msgZeroPercent)
	}
	if in.Category != "" && categoryTag(in.Category) == "" {
		return out, fault.Invalid("data.category", msgCategoryWords)
	}
	var adjustment *model.PriceAdjustment
	if in.DryRun {
		adjustment, err = rehearse(ctx, s, in.PriceRise)
	} else {
		adjustment, err = apply(ctx, s, in.PriceRise, key)
	}
	if err != nil {
		return out, err
	}
	switch {
	case adjustment.Status == model.AdjustmentUndone:
		adjustment.Warn(s.Org.Language, "undone", msgWasUndone)
	case adjustment.Result.Derived > 0:
		adjustment.Warn(s.Org.Language, "derived_left", record.Choose(in.Field == model.UnitPrice, msgPricesLeft, msgCostsLeft).With(adjustment.Result.Derived))
	case adjustment.Result.Changed == 0:
		adjustment.Warn(s.Org.Language, "nothing_changed", msgNothingChanged.With(in.Field))
	}
	if cheap := adjustment.Result.RoundedBack; cheap > 0 {
		adjustment.Warn(s.Org.Language, "rounded_back", msgRoundedBack.With(cheap))
	}
	out = Adjusted{ID: adjustment.ID, Adjusted: adjustment.Result, Warnings: adjustment.Warnings}
	if !in.DryRun {
		out.URL = Adjustments.URL(s, adjustment.ID)
	}
	return out, nil
}

func checkRise(ctx context.Context, c *access.Change, rise model.PriceRise) error {
	return record.CheckLinks(ctx, c, []record.Link{record.LinkTo("data.supplierId", store.Contacts, rise.SupplierID)})
}

func rehearse(ctx context.Context, s *record.Session, rise model.PriceRise) (*model.PriceAdjustment, error) {
	adjustment := &model.PriceAdjustment{PriceRise: rise, Status: model.AdjustmentUnfinished}
	err := s.Rehearse(func(c *access.Change) error { return checkRise(ctx, c, rise) })
	for err == nil && adjustment.Status == model.AdjustmentUnfinished {
		_, _, err = advance(ctx, s.Tenant, adjustment)
	}
	return adjustment, err
}

func apply(ctx context.Context, s *record.Session, rise model.PriceRise, key string) (adjustment *model.PriceAdjustment, err error) {
	began := s.Now()
	id, err := record.Once(ctx, s, record.Intend(Adjustments.Name, key, rise), func(c *access.Change) (id model.ID, err error) {
		adjustment, id, err = begin(ctx, c, rise)
		return id, err
	})
	// A key that was spent names the first call's adjustment, and not the one that was just planned.
	for err == nil && (adjustment == nil || adjustment.ID != id || adjustment.Status == model.AdjustmentUnfinished) {
		if adjustment != nil && s.Now().Sub(began) > adjustingTime {
			return nil, fault.New(fault.Unavailable, msgCallAgain).Revealing(msgSoFar.With(adjustment.Result.Changed))
		}
		err = s.Mutate(ctx, func(c *access.Change) (err error) {
			adjustment, err = goOn(ctx, c, id)
			return err
		})
	}
	return adjustment, err
}

// begin plans a new adjustment with its first batch, or returns only the id of the same one that is unfinished.
func begin(ctx context.Context, c *access.Change, rise model.PriceRise) (*model.PriceAdjustment, model.ID, error) {
	adjustment := &model.PriceAdjustment{PriceRise: rise, Status: model.AdjustmentUnfinished}
	if _, err := c.Get(ctx, Adjustments.Wanted(c.Tenant, adjustment)...); err != nil {
		return nil, "", err
	}
	unfinished, _, err := store.Load[record.ClaimRow](ctx, c, c.Key(store.Claims, unfinishedClaim(rise)))
	if err = cmp.Or(err, checkRise(ctx, c, rise)); err != nil {
		return nil, "", err
	}
	if unfinished.HeldBy != "" {
		c.Audit(model.AuditEvent{Action: Adjustments.Name + ".update", EntityID: unfinished.HeldBy})
		return nil, unfinished.HeldBy, nil
	}
	adjustment.ID = c.NewID()
	if err := planBatch(ctx, c, adjustment); err != nil {
		return nil, "", err
	}
	return adjustment, adjustment.ID, Adjustments.Adopt(ctx, c, adjustment)
}

// goOn plans an adjustment's next batch, if it has one, and returns the adjustment as that leaves it.
func goOn(ctx context.Context, c *access.Change, id model.ID) (*model.PriceAdjustment, error) {
	adjustment, _, err := Adjustments.Load(ctx, c.Tenant, c, id)
	if err != nil || adjustment.Status != model.AdjustmentUnfinished {
		return adjustment, err
	}
	return adjustment, Adjustments.Change(ctx, c, id, "update", func(stored *model.PriceAdjustment) error {
		err := planBatch(ctx, c, stored)
		*adjustment = *stored
		return err
	})
}

// planBatch changes the next items, and keeps their old values.
func planBatch(ctx context.Context, c *access.Change, adjustment *model.PriceAdjustment) error {
	changes, rows, err := advance(ctx, c.Tenant, adjustment)
	if err != nil || len(changes) == 0 {
		return err
	}
	c.Bulk = true
	c.Know(rows...)
	c.Write(store.Swap(store.Holding(store.Row{Key: changesKey(c.Tenant, adjustment.ID, adjustment.Batches)}, changes)))
	adjustment.Batches++
	return setPrices(ctx, c, adjustment.Field, changes, func(change model.PriceChange) money.Amount { return change.After })
}

func changesKey(tenant *access.Tenant, id model.ID, batch int) store.Key {
	return tenant.Key(priceChanges, id+model.ID("-"+strconv.Itoa(batch)))
}

func setPrices(ctx context.Context, c *access.Change, field model.PriceField, changes []model.PriceChange, to func(model.PriceChange) money.Amount) error {
	for _, change := range changes {
		err := Kind.Change(ctx, c, change.ID, "update", func(item *model.CatalogItem) error {
			*item.Value(field) = to(change)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// advance reads the next items that an adjustment may apply to, counts them in it, and returns what changes.
func advance(ctx context.Context, tenant *access.Tenant, a *model.PriceAdjustment) (changes []model.PriceChange, rows []store.Row, err error) {
	tags := record.Present(categoryTag(a.Category), record.Facet("supplierId", a.SupplierID), record.Facet("type", a.Type))
	rows, err = tenant.Query(ctx, store.Query{Collection: store.CatalogItems, AnyTag: tags[:min(len(tags), 1)], Before: a.Reached, Limit: batchItems})
	if err != nil {
		return nil, nil, err
	}
	items, err := record.DecodeAll[*model.CatalogItem](rows)
	for i, item := range items {
		a.Reached = rows[i].Order
		if item.Archived || (a.Type != "" && a.Type != item.Type) || (a.SupplierID != "" && a.SupplierID != item.SupplierID) {
			continue
		}
		before := *item.Value(a.Field)
		if item.Follows(a.Field) {
			a.Result.Derived++
		} else if after := a.Of(before); before.IsSet() && after.InRange() && !after.Equal(before.Decimal) {
			changes = append(changes, model.PriceChange{ID: item.ID, Before: before, After: after})
			if a.Result.Changed++; len(a.Result.Sample) < sampleItems {
				a.Result.Sample = append(a.Result.Sample, model.PriceChange{ID: item.ID, Name: item.Name, Before: before, After: after})
			}
		} else if before.Sign() != 0 && after.Equal(before.Decimal) {
			a.Result.RoundedBack++
		}
	}
	if len(rows) < batchItems {
		a.Status = model.AdjustmentApplied
	}
	return changes, rows, err
}
