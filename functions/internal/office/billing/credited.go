package billing

import (
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// A credit note does not say which work it is for. So when a later invoice takes
// work back, only a person knows whether the customer already has that money.

// CreditEntry returns what a document, which may be nil, has as a credit note in the
// ledger of the quote whose work its invoice billed. It is the zero Entry if there is nothing.
func CreditEntry(note, invoice *model.Document) Entry {
	bill := invoice.QuoteBill()
	if !note.Credits() || note.Type != model.CreditNote || bill == nil || bill.Manner == model.ByAdvance {
		return Entry{}
	}
	return Entry{Ledger: bill.Ledger, Document: note.ID, Draft: Draft{Sums: model.Sums{Credited: note.Totals.Net.Nonzero()}}}
}

// MaybeCredited returns how much of what an invoice takes back credit notes may have given already.
func (l *Ledger) MaybeCredited(invoice model.ID, takenBack money.Amount) money.Amount {
	return atLeastZero(least(takenBack.Decimal, l.Besides(invoice).Credited.Decimal)).Cents()
}

// takenBack returns what an invoice's outlined lines and its corrections refund of earlier work.
func (c *Contract) takenBack(invoice *model.Document, corrections []Correction) (refund model.ByVAT) {
	for i := range invoice.Lines {
		if line := &invoice.Lines[i]; c.takesBack(line) && line.Net.Sign() < 0 {
			refund.Add(line.VATKey(), line.Net.Negated())
		}
	}
	refund = refund.Less(invoice.DiscountPercent)
	for _, correction := range corrections {
		if net := correction.Net(); net.Sign() < 0 {
			refund.Add(correction.VAT, net.Negated())
		}
	}
	return refund
}

// offsetCredits leaves out of a refund what a person has said was credited already.
// Their answer lapses when the amount in question changes.
func (s *Settlement) offsetCredits(c *Contract, answer model.CreditAnswer, refund model.ByVAT, language i18n.Language) {
	s.TakenBack = refund.Sum().Nonzero()
	if answer.Of.Cmp(c.Ledger.MaybeCredited("", s.TakenBack).Decimal) != 0 {
		return
	}
	s.Answer, s.Credited, s.Gifts = answer, answer.Credited.Negated().Nonzero(), s.Gifts.Minus(answer.Credited)
	s.Computed = append(s.Computed, amountLines(model.FromCredit, "", Apportion(answer.Credited, refund), msgAlreadyCredited.In(language))...)
}
