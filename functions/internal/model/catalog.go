package model

import (
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// CatalogType is what sort of thing a catalog item is.
type CatalogType string

// The types.
const (
	Materials CatalogType = "materials"
	Services  CatalogType = "services"
	Equipment CatalogType = "equipment"
)

// Values lists the types.
func (CatalogType) Values() []string { return codec.Strings(Materials, Services, Equipment) }

// CatalogItem is something that the firm sells.
type CatalogItem struct {
	Type          CatalogType   `json:"type,omitzero" is:"required"`
	Name          string        `json:"name,omitzero" is:"required,max=500"`
	Code          string        `json:"code,omitzero" is:"max=60" doc:"Unique for its supplier"`
	Description   string        `json:"description,omitzero" is:"max=5000"`
	Unit          string        `json:"unit,omitzero" is:"max=20" doc:"Such as m2, un, h"`
	UnitPrice     money.Amount  `json:"unitPrice,omitzero" is:"min=0" doc:"Net euros. If absent: unitCost plus markupPercent"`
	UnitCost      money.Amount  `json:"unitCost,omitzero" is:"min=0"`
	MarkupPercent money.Decimal `json:"markupPercent,omitzero" is:"min=0,max=10000"`
	VATRate       money.Decimal `json:"vatRate,omitzero" is:"min=0,max=100" doc:"Percent; default the region's normal rate"`
	Category      string        `json:"category,omitzero"`
	SupplierID    ID            `json:"supplierId,omitzero"`
	SupplierName  string        `json:"supplierName,omitzero" is:"computed"`
	CostKind      CostKind      `json:"costKind,omitzero"`
	Components    []Component   `json:"components,omitzero" is:"max=50" doc:"For one unit; their sum is unitCost"`
	// Breakdown divides a cost that comes from components, and Derived names the amounts that follow from others.
	Breakdown *Costs       `json:"breakdown,omitzero" is:"computed"`
	Derived   []PriceField `json:"derived,omitzero" is:"computed"`
	Meta
}

// PriceField names one of an item's two amounts.
type PriceField string

// The fields.
const (
	UnitPrice PriceField = "unitPrice"
	UnitCost  PriceField = "unitCost"
)

// Values lists the fields.
func (PriceField) Values() []string { return codec.Strings(UnitPrice, UnitCost) }

// Value returns one of the item's amounts, for reading or setting.
func (c *CatalogItem) Value(field PriceField) *money.Amount {
	if field == UnitCost {
		return &c.UnitCost
	}
	return &c.UnitPrice
}

// Follows reports whether an amount of a stored item follows from others.
func (c *CatalogItem) Follows(field PriceField) bool {
	if field == UnitCost {
		return len(c.Components) > 0
	}
	return !c.UnitPrice.IsSet() && c.MarkupPercent.IsSet() && (c.UnitCost.IsSet() || len(c.Components) > 0)
}

// MarkedUp is the item's cost plus its markup, or absent if it lacks either.
func (c *CatalogItem) MarkedUp() money.Amount {
	if !c.UnitCost.IsSet() || !c.MarkupPercent.IsSet() {
		return money.Amount{}
	}
	return c.UnitCost.Add(c.UnitCost.Percent(c.MarkupPercent)).Round(money.MaxDecimals).Price()
}

func (c *CatalogItem) costKind() CostKind {
	switch {
	case c.CostKind != "":
		return c.CostKind
	case c.Type == Services:
		return CostLabour
	case c.Type == Equipment:
		return CostEquipment
	default:
		return CostMaterial
	}
}
