package billing

import (
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Apportion divides an amount among the positive groups in proportion, so that the parts sum to it exactly.
func Apportion(amount money.Amount, among model.ByVAT) (parts model.ByVAT) {
	among = positive(among)
	whole := among.Sum()
	for _, key := range among.Keys() {
		part := amount.Mul(among[key].Decimal).Div(whole.Decimal).Cents()
		parts.Add(key, part)
		amount, whole = amount.Minus(part), whole.Minus(among[key])
	}
	return parts
}

func positive(amounts model.ByVAT) (kept model.ByVAT) {
	for key, amount := range amounts {
		if amount.Sign() > 0 {
			kept.Add(key, amount)
		}
	}
	return kept
}

// Advance returns the lines of an advance, one for each of the contract's VAT groups. percent, if it is set, is for the title.
func (c *Contract) Advance(amount money.Amount, percent money.Decimal, language i18n.Language) []model.Line {
	title := msgAdvance.In(language)
	if percent.IsSet() {
		title = msgAdvanceOf.With(money.Format(percent, language)).In(language)
	}
	lines := amountLines(model.FromAdvance, "", Apportion(amount, c.Bases()), title)
	// A line follows the customer's VAT if all the work of its group would.
	type defaults struct {
		follows bool
		catalog money.Decimal
	}
	groups := map[model.VATKey]defaults{}
	for item := range c.Items {
		group, known := groups[item.VATKey()]
		alike := !known || (group.follows && group.catalog.Or(item.VATRate).Equal(item.CatalogVAT.Or(item.VATRate)))
		groups[item.VATKey()] = defaults{item.DefaultVAT && alike, item.CatalogVAT}
	}
	for i := range lines {
		group := groups[lines[i].VATKey()]
		lines[i].DefaultVAT, lines[i].CatalogVAT = group.follows, group.catalog
	}
	return lines
}

// Payback returns what an invoice that is not the last deducts of the outstanding
// advance: the share that its work is of what was still unbilled.
func Payback(outstanding model.ByVAT, work, unbilled money.Amount) model.ByVAT {
	outstanding = positive(outstanding)
	switch {
	case work.Sign() <= 0:
		return nil
	case work.Cmp(unbilled.Decimal) >= 0:
		return outstanding
	default:
		return Apportion(outstanding.Sum().Mul(work.Decimal).Div(unbilled.Decimal).Cents(), outstanding)
	}
}

// Covers reports whether an outstanding advance has, in each VAT group, what a change takes off it.
func Covers(outstanding, change model.ByVAT) bool {
	for key, amount := range change {
		if amount.Sign() < 0 && outstanding[key].Plus(amount).Sign() < 0 {
			return false
		}
	}
	return true
}
