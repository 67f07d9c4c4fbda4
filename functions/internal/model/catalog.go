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
	SupplierName  string        `json:"supplierName,omitzero" is:"server"`
	Meta
}

// SellingPrice is the item's own price, or its cost plus markup. A cost with
// no markup gives none, so that nothing is sold at cost by oversight.
func (c *CatalogItem) SellingPrice() money.Amount {
	if c.UnitPrice.IsSet() || !c.UnitCost.IsSet() || !c.MarkupPercent.IsSet() {
		return c.UnitPrice
	}
	return c.UnitCost.Add(c.UnitCost.Percent(c.MarkupPercent)).Round(money.MaxDecimals).Price()
}

func (c *CatalogItem) costKind() CostKind {
	switch c.Type {
	case Services:
		return CostLabour
	case Equipment:
		return CostEquipment
	default:
		return CostMaterial
	}
}
