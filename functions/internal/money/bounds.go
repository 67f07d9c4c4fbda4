package money

import "github.com/aedifica/aedifica/functions/internal/i18n"

// AtLeast returns the greater of a and floor.
func (a Amount) AtLeast(floor Amount) Amount {
	if a.Cmp(floor.Decimal) < 0 {
		return floor
	}
	return a
}

// AtMost returns the lesser of a and ceiling.
func (a Amount) AtMost(ceiling Amount) Amount {
	if a.Cmp(ceiling.Decimal) > 0 {
		return ceiling
	}
	return a
}

var msgCents = i18n.Phrase{
	EN: "Give euros and cents, with at most 2 decimals.",
	PT: "Indique euros e cêntimos, com 2 casas decimais no máximo.",
}

// WholeCents returns what is wrong with an amount that cannot change hands.
func (a Amount) WholeCents() i18n.Text {
	if a.Cmp(a.Round(2)) != 0 {
		return msgCents
	}
	return nil
}

// InEuros is an amount in a message, written as its language writes euros.
type InEuros Amount

// In implements i18n.Text.
func (e InEuros) In(language i18n.Language) string { return Amount(e).Euros(language) }
