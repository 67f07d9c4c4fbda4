package model

import (
	"cmp"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
)

// FillFrom copies what the line lacks from a catalog item, whose derived values
// are set. A price or a cost is for the item's unit, so a line in another takes neither.
func (l *Line) FillFrom(item *CatalogItem, path string, problems *fault.Problems) {
	l.Title = cmp.Or(l.Title, item.Name)
	l.Description = cmp.Or(l.Description, item.Description)
	l.CatalogVAT = item.VATRate
	if len(item.Components) == 0 {
		l.CostKind = cmp.Or(l.CostKind, item.costKind())
	} else {
		l.CostKind = cmp.Or(l.CostKind, item.CostKind)
	}
	if !UnitsAgree(l.Unit, item.Unit) {
		if !l.UnitPrice.IsSet() && item.UnitPrice.IsSet() {
			problems.Add(path+".catalogItemId", msgOtherUnit)
		}
		return
	}
	if !l.UnitCost.IsSet() || l.Breakdown == nil {
		l.Breakdown = item.Breakdown
	}
	l.Unit = cmp.Or(l.Unit, item.Unit)
	l.UnitPrice = l.UnitPrice.Or(item.UnitPrice.Decimal).Price()
	l.UnitCost = l.UnitCost.Or(item.UnitCost.Decimal).Price()
}

// Budget returns what the line is expected to cost. A breakdown divides that in
// its own proportion, also where the line's cost was changed, unless the whole is subcontracted.
func (l *Line) Budget() Costs {
	cost := l.Quantity.Mul(l.UnitCost.Decimal)
	if l.Breakdown == nil || l.Breakdown.Total().Sign() == 0 || l.CostKind == CostSubcontract {
		return CostsOf(l.CostKind, cost.Cents())
	}
	work := cost.Mul(l.Breakdown.Work.Decimal).Div(l.Breakdown.Total().Decimal).Cents()
	return Costs{Work: work, Goods: cost.Cents().Minus(work)}
}

// sellsBelowCost is for the lines whose price is still open to choice.
func (l *Line) sellsBelowCost() bool {
	return l.Origin.Kind == "" && l.Quantity.Sign() > 0 && l.UnitPrice.IsSet() && l.UnitCost.IsSet() && l.NetUnitPrice().Cmp(l.UnitCost.Decimal) < 0
}

var (
	msgOtherUnit = i18n.Phrase{
		EN: "is priced in another unit than this line. Choose an item in the line's unit, or give the line a unitPrice of its own.",
		PT: "tem o preço noutra unidade que não a desta linha. Escolha um artigo na unidade da linha, ou dê à linha o seu próprio unitPrice.",
	}
	msgLinesBelowCost = i18n.Phrase{
		EN: "These lines sell below their cost: %s.",
		PT: "Estas linhas têm um preço inferior ao custo: %s.",
	}
)
