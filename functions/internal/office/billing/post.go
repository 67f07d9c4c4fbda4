package billing

import (
	"cmp"
	"fmt"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Posting is what an invoice bills of one contract.
type Posting struct {
	model.Sums
	Lots Lots
	// Gifts is the value at the contract's prices, less what is charged.
	Gifts   money.Amount
	Reduces bool
}

// Post works out what an invoice's outlined lines bill of the contract, and
// marks their overruns. discount is the invoice's own on those lines.
// It refuses a quantity that is not left.
func (c *Contract) Post(lines []model.Line, discount money.Decimal) (posting Posting, err error) {
	var (
		lots                  []Lot
		within, full, charged model.ByVAT
		refusal               excess
	)
	for i := range lines {
		line := &lines[i]
		if line.Kind != model.Item || !c.Owns(line) {
			continue
		}
		item := c.billedBy(line)
		if item == nil {
			return posting, fmt.Errorf("billing: line %s is bound to no item", line.ID)
		}
		lot := Lot{Line: KeyOf(item.ID), VAT: line.VATKey()}
		lot.Quantity, lot.Over = c.split(line, item, &refusal)
		if line.Overrun = (money.Decimal{}); lot.Over.Sign() != 0 {
			line.Overrun = lot.Over
		}
		price, agreed := c.price(item), item.NetUnitPrice()
		lot.Worth, lot.OverWorth = fine(lot.Quantity.Mul(price)), fine(lot.Over.Mul(price))
		lot.Gift = fine(lot.Quantity.Mul(price.Sub(less(line.NetUnitPrice(), discount))))
		lots = append(lots, lot)
		within.Add(lot.VAT, lot.Quantity.Mul(agreed).Cents())
		full.Add(lot.VAT, line.Quantity.Mul(agreed).Cents())
		charged.Add(lot.VAT, line.Net)
	}
	posting.Lots, posting.Work, posting.Reduces = Collect(lots), within.Less(c.Discount), c.Reduces(lines)
	worth := full.Less(c.Discount).Sum()
	posting.Overrun, posting.Gifts = worth.Minus(posting.Work.Sum()).Nonzero(), worth.Minus(charged.Less(discount).Sum())
	return posting, refusal.err()
}

// split divides a line's quantity into what is within the contract and what is beyond it.
func (c *Contract) split(line, item *model.Line, refusal *excess) (within, over money.Decimal) {
	more, less := c.room(item)
	quantity := forward(item, line.Quantity)
	if quantity.Sign() < 0 {
		// A lower measurement first takes back what went beyond the contract.
		if negative(quantity).Cmp(less) > 0 {
			refusal.add(line, msgBelowZero, msgBilledOfLine.With(item.PrintedNumber(), forward(item, less)))
		}
		_, beyond := c.Lots.Of(KeyOf(item.ID))
		over = negative(least(negative(quantity), atLeastZero(forward(item, beyond))))
	} else if over = atLeastZero(quantity.Sub(more)); over.Sign() > 0 && !line.Origin.MayOverrun {
		text := msgMoreThanLeft
		switch {
		case line.Path == "percent":
			text = msgShareNotLeft
		case c.Extra != "":
			text = msgMoreThanExtra
		}
		refusal.add(line, text, msgLeftOfLine.With(item.PrintedNumber(), forward(item, more)))
	}
	return forward(item, quantity.Sub(over)), forward(item, over)
}

// excess collects the lines that bill what is not there.
type excess struct {
	problems fault.Problems
	figures  []i18n.Text
}

func (e *excess) add(line *model.Line, text, figure i18n.Text) {
	if e.problems.Full() {
		return
	}
	path := cmp.Or(line.Path, "editor.positions")
	if last := len(e.problems) - 1; last < 0 || e.problems[last].Path != path {
		e.problems.Add(path, text)
	}
	const mostFigures = 10
	if len(e.figures) < mostFigures {
		e.figures = append(e.figures, figure)
	}
}

func (e *excess) err() error {
	if e.problems == nil {
		return nil
	}
	return (&fault.Error{Code: fault.InvalidState, Problems: e.problems}).Revealing(i18n.Sentences(e.figures))
}
