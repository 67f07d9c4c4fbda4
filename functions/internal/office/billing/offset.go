package billing

import (
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Owing is what is unpaid of an earlier invoice, and how much of it no credit note has reserved.
type Owing struct {
	ID model.ID
	model.Debt
	Uncredited money.Amount
}

// Offsets sets a negative invoice against what is unpaid of earlier ones, in their
// order: its retention against theirs, and the rest against what is payable.
func Offsets(negative model.Totals, earlier []Owing) (offsets []model.Credit) {
	zero := money.FromCents(0)
	var held money.Amount
	for _, invoice := range earlier {
		held = held.Plus(invoice.Retention)
	}
	retention := negative.Retention.Negated().AtMost(negative.Gross.Negated()).AtMost(held).AtLeast(zero)
	payable := negative.Gross.Negated().Minus(retention)
	for _, invoice := range earlier {
		released := retention.AtMost(invoice.Retention).AtMost(invoice.Uncredited)
		ordinary := payable.AtMost(invoice.Ordinary).AtMost(invoice.Uncredited.Minus(released))
		if gross := released.Plus(ordinary); gross.Sign() > 0 {
			retention, payable = retention.Minus(released), payable.Minus(ordinary)
			offsets = append(offsets, model.Credit{ID: invoice.ID, Gross: gross, Retention: released.Cents()})
		}
	}
	return offsets
}
