package billing

import (
	"cmp"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// MatchReversals gives each line that takes a quantity back the VAT that the
// quantity bore, and the discount that makes it refund only what was charged.
// discount is the invoice's own.
func (c *Contract) MatchReversals(lines []model.Line, discount money.Decimal) error {
	for i := range lines {
		line := &lines[i]
		if !c.takesBack(line) {
			continue
		}
		item := c.billedBy(line)
		lots := c.Lots.of(KeyOf(item.ID))
		lot := reversed(lots, line)
		if lot == nil {
			// More than is billed in all is refused when the lines are posted.
			if len(lots) > 1 && line.Quantity.Abs().Cmp(lots.Total(KeyOf(item.ID)).Abs()) <= 0 {
				return fault.Field(fault.InvalidState, cmp.Or(line.Path, "editor.positions"), msgReversesTwoRates)
			}
			continue
		}
		if lot.VAT != line.VATKey() {
			line.VATRate, line.ExemptionCode = lot.VAT.Parts()
			line.DefaultVAT = false
		}
		// A further discount on a refund would be no gift.
		if line.DiscountPercent = item.DiscountPercent; lot.Gift.Sign() == 0 || lot.Worth.Sign() == 0 {
			continue
		}
		// charged is the share of the list price that was paid, and kept what this invoice's discount leaves.
		charged := less(less(lot.Worth.Sub(lot.Gift).Div(lot.Worth), item.DiscountPercent), c.Discount)
		if kept := less(money.Int(1), discount); kept.Sign() > 0 {
			needed := least(fine(money.Int(1).Sub(charged.Div(kept)).Mul(money.Int(100))), money.Int(100))
			if needed.Cmp(line.DiscountPercent) > 0 {
				line.DiscountPercent = needed
			}
		}
	}
	return nil
}

// reversed returns a lot that has all that a line takes back, in the line's own VAT group if that one has.
func reversed(lots Lots, line *model.Line) (found *Lot) {
	for i := range lots {
		lot := &lots[i]
		billed := lot.Quantity.Add(lot.Over)
		if billed.Sign() == -line.Quantity.Sign() && billed.Abs().Cmp(line.Quantity.Abs()) >= 0 && (found == nil || lot.VAT == line.VATKey()) {
			found = lot
		}
	}
	return found
}
