package model

import (
	"cmp"
	"maps"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// MaxComponentLevels is how many levels of components an item may have below it.
const MaxComponentLevels = 3

// ComponentArchived is the code of the warning on an item that has an archived component at any level.
const ComponentArchived = "component_archived"

// Component is what one unit of a catalog item takes of another.
type Component struct {
	CatalogItemID ID            `json:"catalogItemId,omitzero" is:"required"`
	Name          string        `json:"name,omitzero" is:"computed"`
	Quantity      money.Decimal `json:"quantity,omitzero" is:"required,min=0.000001,max=1000000"`
	Unit          string        `json:"unit,omitzero" is:"computed"`
	WastePercent  money.Decimal `json:"wastePercent,omitzero" is:"min=0,max=100"`
	// Cost is what it adds to the item's unit cost.
	Cost money.Amount `json:"cost,omitzero" is:"computed"`
}

// ComponentIDs lists the items that this one is made of.
func (c *CatalogItem) ComponentIDs() []ID {
	ids := make([]ID, len(c.Components))
	for i, component := range c.Components {
		ids[i] = component.CatalogItemID
	}
	return ids
}

// Parts holds stored items by id, among them every component, at any level, of the items that it prices.
type Parts struct {
	items  map[ID]*CatalogItem
	costed map[ID]partCost
}

// NewParts returns Parts over stored items, which it does not change.
func NewParts(items map[ID]*CatalogItem) Parts { return Parts{items, map[ID]partCost{}} }

// partCost is the cost of one unit. It is known only if nothing is unpriced.
type partCost struct {
	Costs
	// atPrice names the parts that have a price and no cost; unpriced, those that have neither.
	atPrice, unpriced []string
	// archived names the parts that price adjustments pass over.
	archived []string
}

func (p Parts) costOf(id ID) partCost {
	cost, known := p.costed[id]
	if known {
		return cost
	}
	// Saves refuse a cycle. If there were one, this would end it.
	p.costed[id] = partCost{unpriced: []string{string(id)}}
	switch item := p.items[id]; {
	case item == nil:
		cost = p.costed[id]
	case len(item.Components) > 0:
		if cost, _ = p.sum(item.Components); item.CostKind == CostSubcontract {
			cost.Costs = Costs{Work: cost.Total()}
		}
	case item.UnitCost.IsSet():
		cost.Costs = CostsOf(item.costKind(), item.UnitCost)
	case item.UnitPrice.IsSet():
		// A supplier's list has one figure, and a cost that is too high is the safer error.
		cost = partCost{Costs: CostsOf(item.costKind(), item.UnitPrice), atPrice: []string{item.Name}}
	default:
		cost.unpriced = []string{item.Name}
	}
	if item := p.items[id]; item != nil && item.Archived {
		cost.archived = union(cost.archived, []string{item.Name})
	}
	p.costed[id] = cost
	return cost
}

// sum adds components up, and returns them with their names and costs.
func (p Parts) sum(components []Component) (total partCost, shown []Component) {
	for _, component := range components {
		cost, quantity := p.costOf(component.CatalogItemID), component.Quantity.Add(component.Quantity.Percent(component.WastePercent))
		taken := Costs{Work: cost.Work.Mul(quantity).Round(money.MaxDecimals).Price(), Goods: cost.Goods.Mul(quantity).Round(money.MaxDecimals).Price()}
		total = partCost{total.Plus(taken), union(total.atPrice, cost.atPrice), union(total.unpriced, cost.unpriced), union(total.archived, cost.archived)}
		if item := p.items[component.CatalogItemID]; item != nil {
			component.Name, component.Unit = item.Name, item.Unit
		}
		if cost.unpriced == nil {
			component.Cost = taken.Total()
		}
		shown = append(shown, component)
	}
	return total, shown
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// Derive sets the cost that follows from a stored item's components and the
// price that follows from its cost, marks them, and warns of what is amiss.
func (p Parts) Derive(item *CatalogItem, language i18n.Language) {
	if len(item.Components) > 0 {
		var cost partCost
		cost, item.Components = p.sum(item.Components)
		switch {
		case cost.unpriced != nil:
			item.Warn(language, "component_without_cost", msgPartsUnpriced.With(Enumerate(cost.unpriced)))
		case cost.Total().InRange():
			item.UnitCost, item.Breakdown, item.Derived = cost.Total(), &cost.Costs, []PriceField{UnitCost}
		}
		if cost.atPrice != nil {
			item.Warn(language, "component_at_price", msgPartsAtPrice.With(Enumerate(cost.atPrice)))
		}
		if cost.archived != nil {
			item.Warn(language, ComponentArchived, msgPartsArchived.With(Enumerate(cost.archived)))
		}
	}
	// A cost with no markup gives no price, so that nothing is sold at cost by oversight.
	if price := item.MarkedUp(); !item.UnitPrice.IsSet() && price.IsSet() && price.InRange() {
		item.UnitPrice, item.Derived = price, append(item.Derived, UnitPrice)
	}
	if item.UnitPrice.IsSet() && item.UnitPrice.Cmp(item.UnitCost.Decimal) < 0 {
		item.Warn(language, "below_cost", msgItemBelowCost.With(item.UnitPrice.Euros(language), item.UnitCost.Euros(language)))
	}
}

// Levels returns how many levels of components lie below an item, or more than MaxComponentLevels if there is no end to them.
func (p Parts) Levels(item *CatalogItem) int {
	level := []*CatalogItem{item}
	for levels := 0; ; levels++ {
		below := map[ID]*CatalogItem{}
		for _, above := range level {
			for _, id := range above.ComponentIDs() {
				below[id] = cmp.Or(p.items[id], &CatalogItem{})
			}
		}
		if len(below) == 0 || levels > MaxComponentLevels {
			return levels
		}
		level = slices.Collect(maps.Values(below))
	}
}

var (
	msgPartsUnpriced = i18n.Phrase{
		EN: "The cost is unknown, because these components have no cost and no price: %s.",
		PT: "O custo é desconhecido, porque estes componentes não têm custo nem preço: %s.",
	}
	msgPartsAtPrice = i18n.Phrase{
		EN: "These components have no cost, so their price counts as one: %s.",
		PT: "Estes componentes não têm custo, pelo que o preço conta como custo: %s.",
	}
	msgPartsArchived = i18n.Phrase{
		EN: "These components are archived, so price adjustments skip them and the cost may be out of date: %s.",
		PT: "Estes componentes estão arquivados, pelo que as atualizações de preços os ignoram e o custo pode estar desatualizado: %s.",
	}
	msgItemBelowCost = i18n.Phrase{
		EN: "The price, %s, is below the cost, %s.",
		PT: "O preço, %s, é inferior ao custo, %s.",
	}
)
