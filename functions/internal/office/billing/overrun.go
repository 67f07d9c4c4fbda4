package billing

import (
	"slices"
)

// An overrun stands on the whole of its line's quantity. If some of that went,
// it would be billed again, and the overrun with it would be the same work twice.

// Stranded returns the lines of an invoice's lots that would have an overrun
// before their quantity is all billed. The contract's Lots are the finalized ones.
func (c *Contract) Stranded(own Lots) (lines []LineKey) {
	billed := c.Lots.Plus(own)
	for _, lot := range own {
		_, over := billed.Of(lot.Line)
		if item := c.Item(lot.Line); item != nil && over.Sign() != 0 && Left(item, billed).Sign() != 0 {
			lines = append(lines, lot.Line)
		}
	}
	return lines
}

// Bears reports whether the lots add to the agreed quantity of one of the lines, or take its overrun back.
func (c *Contract) Bears(lots Lots, lines []LineKey) bool {
	return slices.ContainsFunc(lines, func(line LineKey) bool {
		within, over := lots.Of(line)
		return forward(c.Item(line), within).Sign() > 0 || forward(c.Item(line), over).Sign() < 0
	})
}

// Absorb returns what turns overruns into agreed work where a revision raises
// their lines. Without it, the raised quantity would be billed a second time.
func Absorb(former, revised *Contract, issued Lots) (posting Posting) {
	var lots []Lot
	for item := range revised.Items {
		key := KeyOf(item.ID)
		within, _ := issued.Of(key)
		raised := forward(item, item.Quantity.Sub(within))
		if old := former.Item(key); old != nil {
			raised = least(raised, forward(item, item.Quantity.Sub(old.Quantity)))
		}
		for _, lot := range issued.of(key) {
			moved := least(raised, forward(item, lot.Over))
			if moved.Sign() <= 0 {
				continue
			}
			raised, moved = raised.Sub(moved), forward(item, moved)
			worth := shareOf(lot.OverWorth, moved, lot.Over)
			lots = append(lots, Lot{Line: key, VAT: lot.VAT, Quantity: moved, Worth: worth, Over: negative(moved), OverWorth: negative(worth)})
			posting.Work.Add(lot.VAT, worth.Cents())
		}
	}
	posting.Lots, posting.Overrun = Collect(lots), posting.Work.Sum().Negated().Nonzero()
	return posting
}

// ReliedOn reports whether later documents depend on a finalized invoice's lots,
// so that cancelling it would bill something twice or give back what was never
// billed. before is what preceded the invoice, and now all that is billed.
func ReliedOn(before, own, now Lots) bool {
	without := now.Minus(own)
	for _, lot := range own {
		was, _ := before.Of(lot.Line)
		within, over := without.Of(lot.Line)
		rebilled := lot.Quantity.Sign() == -was.Sign() && was.Sign() != 0 && within.Abs().Cmp(was.Abs()) > 0
		absorbed := over.Sign() != 0 && over.Sign() == -lot.Over.Sign() && was.Sign() != -lot.Over.Sign()
		beneathOverrun := over.Sign() != 0 && (lot.Quantity.Sign() == over.Sign() || within.Abs().Cmp(was.Abs()) < 0)
		if rebilled || absorbed || beneathOverrun {
			return true
		}
	}
	return false
}
