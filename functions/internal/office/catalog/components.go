package catalog

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// structure holds one row, which every save that adds a component writes. A
// query finds the items that an item is part of, and a commit cannot depend on a query.
const structure store.Collection = "catalogStructure"

func structureKey(tenant *access.Tenant) store.Key { return tenant.Key(structure, "edits") }

func componentTags(ids []model.ID) []string { return record.FacetEach("componentId", ids) }

func componentLinks(item *model.CatalogItem) (links []record.Link) {
	for i, id := range item.ComponentIDs() {
		links = append(links, record.LinkTo(record.Indexed("components", i)+".catalogItemId", store.CatalogItems, id))
	}
	return links
}

// pending reads rows as a change is going to leave them, since an import may save an item and its components together.
type pending struct{ *access.Change }

func (p pending) Get(ctx context.Context, keys ...store.Key) ([]store.Row, error) {
	rows, err := p.Change.Get(ctx, keys...)
	for i := range rows {
		if row, written := p.Pending(rows[i].Key); written && rows[i].Exists() {
			rows[i].Data = row.Data
		}
	}
	return rows, err
}

// assemblies is what the structure's row holds.
type assemblies struct {
	Edits int `json:"edits"`
	// Last are the items to which the last change added components. While it is planned, no query shows them.
	Last []model.ID `json:"last,omitzero"`
}

func settle(ctx context.Context, c *access.Change, before, item *model.CatalogItem) error {
	item.Code = strings.TrimSpace(item.Code)
	involved, former := []*model.CatalogItem{item}, []model.ID(nil)
	if before != nil {
		involved, former = append(involved, before), before.ComponentIDs()
	}
	grows := slices.ContainsFunc(item.ComponentIDs(), func(id model.ID) bool { return !slices.Contains(former, id) })
	if grows {
		if _, err := c.Get(ctx, append(record.KeysOf(c.Tenant, store.CatalogItems, item.ComponentIDs()), structureKey(c.Tenant))...); err != nil {
			return err
		}
	}
	stored, err := loadParts(ctx, c.Tenant, pending{c}, involved...)
	if err == nil && grows {
		err = checkStructure(ctx, c, stored, before != nil, item)
	}
	if err == nil {
		err = settlePrices(c, model.NewParts(stored), before, item)
	}
	if err != nil || before == nil {
		return err
	}
	return checkUnit(ctx, c, before, item)
}

// checkUnit guards the items that count a part in its former unit: 5 kg of it must not become 5 sacks.
// With the same cost the unit is only renamed, which is also the first step of changing both.
func checkUnit(ctx context.Context, c *access.Change, before, item *model.CatalogItem) error {
	if before.Unit == "" || model.UsualUnit(before.Unit) == model.UsualUnit(item.Unit) {
		return nil
	}
	edits, err := access.Peek[assemblies](ctx, c, structureKey(c.Tenant))
	if err != nil || edits.Edits == 0 {
		return err
	}
	ids, err := wholesOf(ctx, c, []model.ID{item.ID}, edits.Last)
	if err != nil || len(ids) == 0 {
		return err
	}
	wholes, err := record.LoadMany[*model.CatalogItem](ctx, c.Tenant, c, store.CatalogItems, ids)
	var names []string
	for _, whole := range wholes {
		names = append(names, whole.Name)
	}
	slices.Sort(names)
	users := msgCountedIn.With(before.Unit, model.Enumerate(names))
	renamed := before.UnitCost.Equal(item.UnitCost.Decimal) && before.UnitPrice.Equal(item.UnitPrice.Decimal)
	if err == nil && !renamed {
		return fault.Invalid("unit", msgUnitOfAPart).Revealing(users)
	}
	item.Warn(c.Org.Language, "component_unit", users)
	return err
}

// checkStructure refuses a cycle, and more levels than are allowed, below the item or above it.
func checkStructure(ctx context.Context, c *access.Change, stored map[model.ID]*model.CatalogItem, mayBePart bool, item *model.CatalogItem) error {
	if stored[item.ID] != nil {
		return fault.Invalid("components", msgCycle)
	}
	// Some of these were read before the structure's row.
	rows, err := c.Get(ctx, record.KeysOf(c.Tenant, store.CatalogItems, slices.Collect(maps.Keys(stored)))...)
	if err != nil {
		return err
	}
	for _, row := range rows {
		c.Write(store.Guard(row))
	}
	_, again := c.Pending(structureKey(c.Tenant))
	return access.Revise(ctx, c, structureKey(c.Tenant), func(edits *assemblies) error {
		if !again {
			*edits = assemblies{Edits: edits.Edits + 1}
		}
		levels := model.NewParts(stored).Levels(item)
		for level := []model.ID{item.ID}; mayBePart && levels <= model.MaxComponentLevels; levels++ {
			if level, err = wholesOf(ctx, c, level, edits.Last); err != nil {
				return err
			}
			if len(level) == 0 {
				break
			}
		}
		if levels > model.MaxComponentLevels {
			return fault.Invalid("components", msgTooDeep.With(model.MaxComponentLevels))
		}
		edits.Last = append(edits.Last, item.ID)
		return nil
	})
}

// wholesOf returns the items that have one of parts as a component, as the change leaves them.
func wholesOf(ctx context.Context, c *access.Change, parts, edited []model.ID) (wholes []model.ID, err error) {
	candidates := map[model.ID]store.Row{}
	for tags := range slices.Chunk(componentTags(parts), store.MaxQueryTags) {
		for row, err := range store.Walk(ctx, c, store.Query{Collection: store.CatalogItems, AnyTag: tags, Limit: record.MaxRowsRead}) {
			if err != nil {
				return nil, err
			}
			candidates[model.ID(row.Key.ID)] = row
		}
	}
	for _, id := range slices.AppendSeq(slices.Clone(edited), maps.Keys(candidates)) {
		row := candidates[id]
		if written, is := c.Pending(c.Key(store.CatalogItems, id)); is {
			// A row that is new has no revision yet.
			row = store.Row{Data: written.Data, Revision: 1}
		}
		item, err := store.Decode[*model.CatalogItem](row)
		if err != nil {
			return nil, err
		}
		if item != nil && slices.ContainsFunc(item.ComponentIDs(), func(id model.ID) bool { return slices.Contains(parts, id) }) {
			wholes = append(wholes, id)
		}
	}
	return record.Distinct(wholes), nil
}
