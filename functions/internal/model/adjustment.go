package model

import (
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// PriceRise says which prices change, and by how much. A negative percent lowers them.
type PriceRise struct {
	Percent    money.Decimal `json:"percent,omitzero" is:"required,min=-99,max=1000"`
	Field      PriceField    `json:"field,omitzero" is:"required"`
	Category   string        `json:"category,omitzero"`
	SupplierID ID            `json:"supplierId,omitzero"`
	Type       CatalogType   `json:"type,omitzero"`
}

// Of returns a price after the rise: to the cent, unless it had more decimals.
func (r PriceRise) Of(price money.Amount) money.Amount {
	raised := price.Add(price.Percent(r.Percent))
	if price.Equal(price.Cents().Decimal) {
		return raised.Cents()
	}
	return raised.Round(money.MaxDecimals).Price()
}

// PriceChange is what an adjustment did to one item.
type PriceChange struct {
	ID     ID           `json:"id"`
	Name   string       `json:"name,omitzero"`
	Before money.Amount `json:"before"`
	After  money.Amount `json:"after"`
}

// AdjustmentStatus is how far a price adjustment has come.
type AdjustmentStatus string

// The statuses.
const (
	AdjustmentUnfinished AdjustmentStatus = "unfinished"
	AdjustmentApplied    AdjustmentStatus = "applied"
	AdjustmentUndone     AdjustmentStatus = "undone"
)

// Values lists the statuses.
func (AdjustmentStatus) Values() []string {
	return codec.Strings(AdjustmentUnfinished, AdjustmentApplied, AdjustmentUndone)
}

// Adjusted counts what a price adjustment has done.
type Adjusted struct {
	Changed int `json:"changed"`
	// Derived counts the items whose value follows from others, and so was left to follow.
	Derived int `json:"derived,omitzero"`
	// RoundedBack counts the items that are so cheap that the change was less than half a cent.
	RoundedBack int           `json:"roundedBack,omitzero"`
	Sample      []PriceChange `json:"sample"`
}

// PriceAdjustment is one change of many prices, which is applied in batches and can be undone.
type PriceAdjustment struct {
	PriceRise
	Status AdjustmentStatus `json:"status,omitzero" is:"server"`
	Result Adjusted         `json:"result" is:"stored"`
	// Restored counts the old values that a person has brought back.
	Restored int `json:"restored,omitzero" is:"stored"`
	// Reached is the order of the last item that was looked at, and Batches counts the rows of old values.
	Reached string `json:"reached,omitzero" is:"stored"`
	Batches int    `json:"batches,omitzero" is:"stored"`
	Meta
}
