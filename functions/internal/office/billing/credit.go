package billing

import (
	"cmp"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Credits are an invoice's credit notes that count, drafts too.
type Credits map[model.ID]Credit

// Credit is one credit note. A negative invoice has no Bases, and lowers each in proportion.
type Credit struct {
	Bases model.ByVAT  `json:"bases,omitzero"`
	Gross money.Amount `json:"gross"`
	Draft bool         `json:"draft,omitzero"`
}

// CreditsID names the row of store.Ledgers that has an invoice's Credits.
func CreditsID(invoice model.ID) model.ID { return "credits-" + invoice }

// With returns the credits as the present version of a document that takes so much off the invoice leaves them.
func (c Credits) With(by *model.Document, gross money.Amount) Credits {
	switch {
	case !by.Counts():
		return without(c, by.ID)
	case by.Type == model.Invoice:
		return with(c, by.ID, Credit{Gross: gross})
	default:
		return with(c, by.ID, Credit{by.Totals.Bases(), gross, by.Status == model.Draft})
	}
}

// AnyIssued reports whether a person has finalized one of the credit notes.
func (c Credits) AnyIssued() bool {
	for _, credit := range c {
		if !credit.Draft {
			return true
		}
	}
	return false
}

// Creditable is what is not yet credited of an invoice.
type Creditable struct {
	Bases model.ByVAT
	Gross money.Amount
}

// Left returns what the credit notes other than one leave of an invoice.
func (c Credits) Left(invoice model.Totals, self model.ID) Creditable {
	left := Creditable{invoice.Bases(), invoice.Gross}
	for id, credit := range c {
		if id == self {
			continue
		}
		if left.Bases, left.Gross = left.Bases.Minus(credit.Bases), left.Gross.Minus(credit.Gross); credit.Bases == nil {
			for key, base := range invoice.Bases() {
				left.Bases.Add(key, shareOf(base.Decimal, credit.Gross.Decimal, invoice.Gross.Decimal).Cents().Negated())
			}
		}
	}
	return left
}

// Within narrows what is left to the part of an advance that has not been paid back.
func (c Creditable) Within(outstanding model.ByVAT) Creditable {
	narrowed := Creditable{Gross: c.Gross}
	for key, base := range c.Bases {
		narrowed.Bases.Add(key, atLeastZero(least(base.Decimal, outstanding[key].Decimal)).Cents())
	}
	return narrowed
}

// Allows reports whether a credit note stays within what is left: in each VAT group, in net and in gross.
func (c Creditable) Allows(note model.Totals) bool {
	for key, base := range note.Bases() {
		if base.Sign() != c.Bases[key].Sign() || base.Abs().Cmp(c.Bases[key].Abs()) > 0 {
			return false
		}
	}
	return note.Net.Cmp(c.Bases.Sum().Decimal) <= 0 && note.Gross.Cmp(c.Gross.Decimal) <= 0
}

// Lines returns a credit note's lines for a percentage of an invoice, or with
// none for all that is left. Cents that only rounding puts beyond it are left out.
func (c Creditable) Lines(invoice model.Totals, percent money.Decimal, title string) []model.Line {
	amounts, cent := c.Bases, money.FromCents(1)
	const mostCents = 10
	slack := money.FromCents(mostCents)
	if percent.IsSet() {
		amounts = nil
		for key, base := range invoice.Bases() {
			share := base.Percent(percent).Cents()
			if beyond := share.Abs().Sub(c.Bases[key].Abs()); beyond.Sign() > 0 && beyond.Cmp(slack.Decimal) <= 0 {
				share = c.Bases[key]
			}
			amounts.Add(key, share)
		}
	}
	for trimmed, n := amounts, 0; n <= mostCents && trimmed != nil; n++ {
		lines := amountLines("", "credit", trimmed, title)
		if totals, _ := model.Calculate(lines, model.Terms{}); c.Allows(totals) {
			return lines
		}
		trimmed = trimmed.Minus(model.ByVAT{cmp.Or(largest(positive(trimmed)), largest(trimmed)): cent})
	}
	return amountLines("", "credit", amounts, title)
}
