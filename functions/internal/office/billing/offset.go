package billing

import (
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Owing is how much of an earlier invoice is unpaid, and how much is not credited, with VAT.
type Owing struct {
	ID               model.ID
	Owed, Uncredited money.Amount
}

// Offsets sets what a negative invoice gives back against earlier ones, in their
// order: first against what is unpaid, and then against what was paid.
func Offsets(amount money.Amount, earlier []Owing) (offsets []model.Credit) {
	taken := make([]money.Amount, len(earlier))
	for _, unpaidOnly := range []bool{true, false} {
		for i, invoice := range earlier {
			part := amount.AtMost(invoice.Uncredited.Minus(taken[i]))
			if unpaidOnly {
				part = part.AtMost(invoice.Owed)
			}
			if part.Sign() > 0 {
				amount, taken[i] = amount.Minus(part), taken[i].Plus(part)
			}
		}
	}
	for i, invoice := range earlier {
		offsets = append(offsets, model.Credit{ID: invoice.ID, Gross: taken[i]})
	}
	return slices.DeleteFunc(offsets, func(offset model.Credit) bool { return offset.Gross.Sign() == 0 })
}
