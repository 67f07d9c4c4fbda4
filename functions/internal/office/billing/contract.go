package billing

import (
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Contract is a quote or an extra, with what other invoices have billed of it.
type Contract struct {
	// Lines are outlined, and have the VAT that they would be billed at today.
	Lines    []model.Line
	Discount money.Decimal
	Net      money.Amount
	// Extra is the extra's id, and empty for a quote.
	Extra model.ID
	// Ledger and Lots leave out the invoice at hand.
	Ledger Ledger
	Lots   Lots
	// Pending are lots that count in Lots, but of drafts that may yet be dropped.
	// They must include each draft that reduces, and all if this invoice does.
	Pending []Lots

	items map[LineKey]*model.Line
}

// Item returns a counted item, or nil.
func (c *Contract) Item(key LineKey) *model.Line {
	if c.items == nil {
		c.items = make(map[LineKey]*model.Line, len(c.Lines))
		for item := range c.Items {
			c.items[KeyOf(item.ID)] = item
		}
	}
	return c.items[key]
}

// Items yields the counted items.
func (c *Contract) Items(yield func(*model.Line) bool) {
	for i := range c.Lines {
		if line := &c.Lines[i]; line.Kind == model.Item && line.Counted() && !yield(line) {
			return
		}
	}
}

// forward turns a quantity so that the item's own direction is positive, and turns it back.
// A deduction in a quote has a negative quantity, and is billed like any other line.
func forward(item *model.Line, quantity money.Decimal) money.Decimal {
	if item.Quantity.Sign() < 0 {
		return negative(quantity)
	}
	return quantity
}

// Left returns the quantity of an item that nothing in lots bills.
func Left(item *model.Line, lots Lots) money.Decimal {
	within, _ := lots.Of(KeyOf(item.ID))
	return forward(item, atLeastZero(forward(item, item.Quantity.Sub(within))))
}

// room returns how much more of an item may be billed, and how much may be taken
// back, whichever of the pending drafts are dropped. Both are forward.
func (c *Contract) room(item *model.Line) (more, less money.Decimal) {
	key := KeyOf(item.ID)
	within, over := c.Lots.Of(key)
	more, less = forward(item, item.Quantity.Sub(within)), forward(item, within.Add(over))
	for _, draft := range c.Pending {
		within, over := draft.Of(key)
		more = more.Sub(atLeastZero(negative(forward(item, within))))
		less = less.Sub(atLeastZero(forward(item, within.Add(over))))
	}
	return atLeastZero(more), atLeastZero(less)
}

// price returns what a unit of an item is worth after both discounts, unrounded.
func (c *Contract) price(item *model.Line) money.Decimal {
	return less(item.NetUnitPrice(), c.Discount)
}

func less(amount, percent money.Decimal) money.Decimal {
	if percent.Sign() == 0 {
		return amount
	}
	return amount.Sub(amount.Percent(percent))
}

// Bases returns the contract's net in each VAT group, rounded as its totals are.
func (c *Contract) Bases() model.ByVAT {
	var bases model.ByVAT
	for item := range c.Items {
		bases.Add(item.VATKey(), item.Net)
	}
	// Groups that have merged since the totals were made may round their discount otherwise.
	if bases = bases.Less(c.Discount); bases != nil {
		bases.Add(largest(bases), c.Net.Minus(bases.Sum()))
	}
	return bases
}

// Completes reports whether, with an invoice's lots, nothing is left of any line.
func (c *Contract) Completes(own Lots) bool {
	for item := range c.Items {
		within, _ := c.Lots.Of(KeyOf(item.ID))
		now, _ := own.Of(KeyOf(item.ID))
		if forward(item, item.Quantity.Sub(within).Sub(now)).Sign() > 0 {
			return false
		}
	}
	return true
}

// Owns reports whether a line of an invoice came from the contract.
func (c *Contract) Owns(line *model.Line) bool {
	if c.Extra != "" {
		return line.Origin.Kind == model.FromExtra && line.Origin.ID == c.Extra
	}
	return line.Origin.Kind == model.FromQuote
}

// billedBy returns the item that one of the contract's lines on an invoice bills, or nil.
func (c *Contract) billedBy(line *model.Line) *model.Line {
	if c.Extra != "" {
		return c.Item(KeyOf(line.Origin.Position))
	}
	return c.Item(KeyOf(line.Origin.ID))
}

// linesFor returns an invoice's lines for what it takes, with the text and the sections around them.
func (c *Contract) linesFor(takes map[model.ID]take) (lines []model.Line) {
	if len(takes) == 0 {
		return nil
	}
	// waiting are sections, and text under them, that have no item yet.
	var waiting []model.Line
	for i := range c.Lines {
		line := &c.Lines[i]
		if line.Kind == model.Section {
			if closed := slices.IndexFunc(waiting, func(w model.Line) bool { return w.Level >= line.Level }); closed >= 0 {
				waiting = waiting[:closed]
			}
		}
		taken, isTaken := takes[line.ID]
		switch {
		case !line.Counted():
		case line.Kind == model.Section, line.Kind == model.Text && len(waiting) > 0:
			waiting = append(waiting, *line)
		case line.Kind == model.Text, isTaken:
			for _, before := range waiting {
				lines = append(lines, c.bind(before, take{}))
			}
			lines, waiting = append(lines, c.bind(*line, taken)), waiting[:0]
		}
	}
	return lines
}

const deepestSection = 4

// bind turns a copy of one of the contract's lines into a line of an invoice.
func (c *Contract) bind(line model.Line, taken take) model.Line {
	line.Origin = model.Origin{Kind: model.FromQuote, ID: line.ID}
	if c.Extra == "" {
		line.Ref = line.PrintedNumber()
	} else {
		// An extra stands under its title, and several may have lines with the same id.
		line.Origin = model.Origin{Kind: model.FromExtra, ID: c.Extra, Position: line.ID}
		line.ID = derivedID(string(c.Extra), string(line.ID))
		if line.Kind == model.Section {
			line.Level = min(line.Level+1, deepestSection)
		}
	}
	line.Alias, line.Additional = "", false
	if line.Kind != model.Item {
		return line
	}
	if !taken.quantity.Equal(line.Quantity) {
		line.Measurements = nil
	}
	line.Quantity, line.Path = taken.quantity, taken.path
	line.Origin.Discount, line.Origin.MayOverrun, line.Origin.ToDate = line.DiscountPercent, taken.overrun, taken.toDate
	return line
}

// derivedID gives a line that the server writes the same id each time.
func derivedID(parts ...string) model.ID { return model.ID(codec.Hash(strings.Join(parts, "\n"))[:10]) }
