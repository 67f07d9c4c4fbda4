package model

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Limits of a document or an extra.
const (
	MaxPositions      = 5000
	MaxPositionsBytes = 3 << 20
)

// PositionKind is what a position is.
type PositionKind string

// The kinds.
const (
	Item    PositionKind = "item"
	Section PositionKind = "section"
	Text    PositionKind = "text"
)

// Values lists the kinds.
func (PositionKind) Values() []string { return codec.Strings(Item, Section, Text) }

// Mode says whether a position counts towards the total. Absent is normal.
type Mode string

// The modes.
const (
	Normal      Mode = "normal"
	Optional    Mode = "optional"
	Alternative Mode = "alternative"
)

// Values lists the modes.
func (Mode) Values() []string { return codec.Strings(Normal, Optional, Alternative) }

// CostKind is what a position's cost pays for.
type CostKind string

// The kinds that the rules name.
const (
	CostLabour      CostKind = "labour"
	CostMaterial    CostKind = "material"
	CostEquipment   CostKind = "equipment"
	CostSubcontract CostKind = "subcontract"
)

// Values lists the kinds.
func (CostKind) Values() []string {
	return codec.Strings(CostLabour, CostMaterial, CostEquipment, "subcontract", "other")
}

// Measurement is one row of a take-off.
type Measurement struct {
	Label  string        `json:"label,omitzero"`
	Count  money.Decimal `json:"count,omitzero"`
	Length money.Decimal `json:"length,omitzero" is:"min=0"`
	Width  money.Decimal `json:"width,omitzero" is:"min=0"`
	Height money.Decimal `json:"height,omitzero" is:"min=0"`
}

// Value multiplies the factors that the row gives; it is absent if there are none.
func (m Measurement) Value() (product money.Decimal) {
	for _, factor := range []money.Decimal{m.Count, m.Length, m.Width, m.Height} {
		if factor.IsSet() {
			product = product.Or(money.Int(1)).Mul(factor)
		}
	}
	return product
}

// Position is a line of a document or an extra, as callers see it.
type Position struct {
	ID              ID            `json:"id,omitzero"`
	Kind            PositionKind  `json:"kind,omitzero"`
	Level           int           `json:"level,omitzero" is:"min=1,max=4" doc:"Section 1-4"`
	Number          string        `json:"number,omitzero" doc:"Computed"`
	Ref             string        `json:"ref,omitzero" is:"max=40" doc:"Architect's number"`
	Title           string        `json:"title,omitzero" is:"max=500"`
	Description     string        `json:"description,omitzero" is:"max=5000"`
	Quantity        money.Decimal `json:"quantity,omitzero" doc:"Default 1"`
	Unit            string        `json:"unit,omitzero" is:"max=20"`
	UnitPrice       money.Amount  `json:"unitPrice,omitzero" doc:"Net euros"`
	DiscountPercent money.Decimal `json:"discountPercent,omitzero" is:"min=0,max=100"`
	VATRate         money.Decimal `json:"vatRate,omitzero" is:"min=0,max=100" doc:"Percent; omit for the default"`
	ExemptionCode   string        `json:"exemptionCode,omitzero" is:"max=20" doc:"Like M07, at 0%"`
	Mode            Mode          `json:"mode,omitzero" doc:"Only normal lines are totalled"`
	CatalogItemID   ID            `json:"catalogItemId,omitzero" doc:"Fills absent fields"`
	CostKind        CostKind      `json:"costKind,omitzero"`
	UnitCost        money.Amount  `json:"unitCost,omitzero" is:"min=0"`
	Measurements    []Measurement `json:"measurements,omitzero" doc:"Sets quantity to the sum of products; count -1 deducts"`
	Net             money.Amount  `json:"net,omitzero" doc:"Computed"`
	Additional      bool          `json:"additional,omitzero"`
	// Breakdown is the unit cost of an item made of components, as it was when the line took it.
	Breakdown *Costs `json:"breakdown,omitzero" is:"computed"`
	// Bound and Overrun are an invoice's; Billed and Left are quantities of an accepted quote.
	Bound   OriginKind    `json:"bound,omitzero" is:"computed"`
	Overrun money.Decimal `json:"overrun,omitzero" is:"computed"`
	Billed  money.Decimal `json:"billed,omitzero" is:"computed"`
	Left    money.Decimal `json:"left,omitzero" is:"computed"`
}

// NewPositionID returns an id that is short, because models repeat it, and unique enough in one document.
func NewPositionID() ID { return ID(strings.ToLower(rand.Text()[:10])) }

// Label is what a position is called.
func (p *Position) Label() string { return cmp.Or(p.Title, p.Description) }

// PrintedNumber is the architect's number, or else ours.
func (p *Position) PrintedNumber() string { return cmp.Or(p.Ref, p.Number) }

// NetUnitPrice is the unit price after the line's own discount, unrounded.
func (p *Position) NetUnitPrice() money.Decimal {
	return p.UnitPrice.Sub(p.UnitPrice.Percent(p.DiscountPercent))
}

// Differences names the fields in which two positions differ, computed ones aside.
func (p *Position) Differences(q *Position) (fields []string) {
	note := func(field string, same bool) {
		if !same {
			fields = append(fields, field)
		}
	}
	note("kind", p.Kind == q.Kind)
	note("level", p.Level == q.Level)
	note("ref", p.Ref == q.Ref)
	note("title", p.Title == q.Title)
	note("description", p.Description == q.Description)
	note("quantity", p.Quantity.Equal(q.Quantity))
	note("unit", p.Unit == q.Unit)
	note("unitPrice", p.UnitPrice.Equal(q.UnitPrice.Decimal))
	note("discountPercent", p.DiscountPercent.Equal(q.DiscountPercent))
	note("vatRate", p.VATRate.Equal(q.VATRate))
	note("exemptionCode", p.ExemptionCode == q.ExemptionCode)
	note("mode", cmp.Or(p.Mode, Normal) == cmp.Or(q.Mode, Normal))
	note("catalogItemId", p.CatalogItemID == q.CatalogItemID)
	note("additional", p.Additional == q.Additional)
	note("costKind", p.CostKind == q.CostKind)
	note("unitCost", p.UnitCost.Equal(q.UnitCost.Decimal))
	note("measurements", slices.EqualFunc(p.Measurements, q.Measurements, func(a, b Measurement) bool {
		return a.Label == b.Label && a.Count.Equal(b.Count) &&
			a.Length.Equal(b.Length) && a.Width.Equal(b.Width) && a.Height.Equal(b.Height)
	}))
	return fields
}

// Line is a position as it is stored.
type Line struct {
	Position
	// DefaultVAT means that the rate and code follow the customer.
	DefaultVAT bool          `json:"defaultVat,omitzero"`
	CatalogVAT money.Decimal `json:"catalogVat,omitzero"`
	Origin     Origin        `json:"origin,omitzero"`
	// Alias replaces a number that could be taken for another line's ref.
	Alias string `json:"alias,omitzero"`
	// Path is the argument that this call gave the line in, for refusals.
	Path string `json:"-"`
	// Effective is the line's mode or its sections', as Calculate found it.
	Effective Mode `json:"-"`
}

// Counted reports whether Calculate put the line inside the total.
func (l *Line) Counted() bool { return l.Effective == Normal }

// Shown returns the line as callers see it.
func (l *Line) Shown() Position {
	position := l.Position
	if l.Kind == Item {
		position.Bound = l.Origin.Kind
	}
	return position
}

// Positions returns lines as callers see them.
func Positions(lines []Line) []Position {
	positions := make([]Position, len(lines))
	for i := range lines {
		positions[i] = lines[i].Shown()
	}
	return positions
}
