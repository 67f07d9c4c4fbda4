package billing

import (
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Format 1 let an invoice's lines be retyped. A line at another price counted by
// its value, and lines that replaced all of the quote's counted as an advance.

// byValue returns the quantity of an item that a line of format 1 stood for.
func byValue(line, item *model.Line) money.Decimal {
	agreed := item.NetUnitPrice()
	if agreed.Sign() == 0 || agreed.Cmp(line.NetUnitPrice()) == 0 {
		return line.Quantity
	}
	return fine(line.Quantity.Mul(line.NetUnitPrice()).Div(agreed))
}

// SourcesOf lists the extras and the time entries that an invoice's lines bill.
func SourcesOf(lines []model.Line) (extras, hours []model.ID) {
	for i := range lines {
		switch line := &lines[i]; {
		case !line.Counted():
		case line.Bills(model.FromExtra) && !slices.Contains(extras, line.Origin.ID):
			extras = append(extras, line.Origin.ID)
		case line.Bills(model.FromHours):
			hours = append(hours, line.Origin.ID)
		}
	}
	return extras, hours
}

// Adopt returns the lines of a format 1 draft as bound lines of the same value.
// discount is the draft's, and quote is nil if it bills none.
func Adopt(lines []model.Line, discount money.Decimal, quote *Contract) (adopted []model.Line) {
	model.Outline(lines)
	for i, line := range lines {
		kind := line.Origin.Kind
		switch {
		case line.Kind == model.Section && kind == "" && i+1 < len(lines) && lines[i+1].Origin.Kind != model.FromQuote:
			// The heading of an extra or of hours.
			if next := lines[i+1].Origin; next.Kind == model.FromExtra {
				line.Origin = next
			} else if next.Kind == model.FromHours {
				line.Origin.Kind = next.Kind
			}
		case line.Kind != model.Item || kind.Computed():
		case kind == "" || !line.Counted():
			line.Origin, line.Additional = model.Origin{}, true
		case kind == model.FromQuote && line.Origin.ID == "" && line.Net.Sign() <= 0:
			continue
		case kind == model.FromQuote && line.Origin.ID == "":
			line.Origin.Kind, line.UnitPrice = model.FromAdvance, less(line.Net.Decimal, discount).Cents()
			line.Quantity, line.DiscountPercent, line.Measurements = money.Int(1), money.Decimal{}, nil
		case kind == model.FromQuote && quote.billedBy(&line) != nil:
			line.Quantity = byValue(&line, quote.billedBy(&line))
			line.Origin.Discount, line.Origin.Reworded = line.DiscountPercent, true
		}
		adopted = append(adopted, line)
	}
	return adopted
}

// Carry works out what the outlined lines of a format 1 invoice billed of the
// contract, so that as much is left as was then. discount is the invoice's;
// with gifts, the part of it beyond the contract's is not left to be billed.
func (c *Contract) Carry(lines []model.Line, discount money.Decimal, gifts bool) (posting Posting) {
	var (
		lots                 []Lot
		work, retyped, fixes model.ByVAT
	)
	counted := discount
	if gifts && discount.Cmp(c.Discount) > 0 {
		counted = c.Discount
	}
	for i := range lines {
		switch line := &lines[i]; {
		case !line.Counted():
		case line.Bills(model.FromAdjustment):
			fixes.Add(line.VATKey(), line.Net)
		case line.Bills(model.FromQuote) && line.Origin.ID == "":
			retyped.Add(line.VATKey(), line.Net)
		case line.Bills(model.FromQuote):
			value := line.Quantity.Mul(line.NetUnitPrice())
			lot := Lot{Line: KeyOf(line.Origin.ID), VAT: line.VATKey(), Quantity: line.Quantity, Worth: fine(less(value, counted))}
			if item := c.billedBy(line); item != nil {
				lot.Quantity = byValue(line, item)
			}
			lot.Gift = lot.Worth.Sub(fine(less(value, discount)))
			lots = append(lots, lot)
			work.Add(lot.VAT, line.Net)
		}
	}
	// Both sorts of line shared one rounding of the discount.
	charged := work.Less(discount)
	posting.Lots, posting.Advance = Collect(lots), work.Plus(retyped).Less(discount).Minus(charged)
	posting.Work = work.Less(counted)
	posting.Gifts = posting.Work.Sum().Minus(charged.Sum())
	posting.Work = posting.Work.Plus(fixes)
	return posting
}
