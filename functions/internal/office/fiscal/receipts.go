package fiscal

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// share is the part of a receipt that is for one invoice, with VAT.
type share struct {
	*model.FiscalReceipt
	amount money.Amount
}

func (s share) key() string { return model.NumberKey(s.Number) }

// apportion says how much of a receipt is for each document, by the key of its
// number. Programs write a line's amount with VAT, or without it and with or
// without its rate; the reading that adds up to the receipt is the right one.
// withVAT scales a net amount as a document's own totals do.
func apportion(receipt *model.FiscalReceipt, withVAT func(key string, net money.Decimal) money.Decimal) (map[string]money.Amount, bool) {
	readings := []func(model.FiscalReceiptLine, string) money.Decimal{
		func(line model.FiscalReceiptLine, _ string) money.Decimal { return line.Amount },
		func(line model.FiscalReceiptLine, _ string) money.Decimal {
			return line.Amount.Add(line.Amount.Percent(line.VATRate))
		},
		func(line model.FiscalReceiptLine, key string) money.Decimal { return withVAT(key, line.Amount) },
	}
	for _, reading := range readings {
		exact, last := map[string]money.Decimal{}, ""
		for _, line := range receipt.Lines {
			last = model.NumberKey(line.Document)
			exact[last] = exact[last].Add(reading(line, last))
		}
		shares, sum := map[string]money.Amount{}, money.FromCents(0)
		for key, amount := range exact {
			shares[key] = amount.Cents()
			sum = sum.Plus(shares[key])
		}
		total := receipt.Gross.Abs().Mul(money.Int(int64(cmp.Or(sum.Sign(), 1)))).Cents()
		if gap := total.Minus(sum); len(shares) == 1 || (len(shares) > 1 && gap.Abs().Cents().InCents() <= int64(len(shares))) {
			shares[last] = shares[last].Plus(gap)
			return shares, true
		}
	}
	return nil, false
}

// accounting is what an invoice's receipts come to, given the payments that it has.
type accounting struct {
	// add are to become payments, and known are payments already.
	add   []share
	known []model.Receipted
	// undo are payments that were made from receipts which are now cancelled.
	undo []model.ID
	// cancelled are the keys of those receipts.
	cancelled []string
	doubts    []receiptDoubt
}

type receiptDoubt struct {
	number string
	doubt
}

func (a *accounting) changesNothing() bool { return len(a.add)+len(a.known)+len(a.cancelled) == 0 }

// sameWeek is how close a payment of another amount must be to be taken for the same money, mistyped.
const sameWeek = 7

// account decides, for each receipt of an invoice that it has not seen, whether
// it is new money, a payment that someone recorded by hand, or unclear.
// credited is what its credit notes come to, the file's included.
func account(invoice *model.Document, credited money.Amount, shares []share) (a accounting) {
	settlement := invoice.Settlement
	seen, spoken := map[string]bool{}, map[model.ID]bool{}
	for _, receipt := range settlement.Receipts {
		seen[receipt.Key] = true
		if len(receipt.Payments) > 0 && slices.ContainsFunc(shares, func(s share) bool { return s.Cancelled && s.key() == receipt.Key }) {
			a.cancelled = append(a.cancelled, receipt.Key)
			continue
		}
		for _, id := range receipt.Payments {
			spoken[id] = true
		}
	}
	var (
		paid    money.Amount
		byHand  []model.PaymentBrief
		assumed bool
	)
	for _, payment := range settlement.Payments {
		if payment.Receipt != "" && slices.Contains(a.cancelled, model.NumberKey(payment.Receipt)) {
			a.undo = append(a.undo, payment.ID)
			continue
		}
		paid, assumed = paid.Plus(payment.Amount), assumed || payment.Assumed
		if payment.Receipt == "" && !payment.Assumed && !spoken[payment.ID] {
			byHand = append(byHand, payment)
		}
	}
	fresh := where(shares, func(s share) bool { return !s.Cancelled && !seen[s.key()] && s.amount.Sign() != 0 })
	slices.SortStableFunc(fresh, func(a, b share) int { return cmp.Compare(a.Date, b.Date) })
	fresh, byHand = a.recognise(fresh, byHand)

	due := invoice.Totals.Gross.Minus(credited)
	for _, s := range fresh {
		// A receipt may be older than a credit note, so only the gross bounds it.
		room := invoice.Totals.Gross.Minus(paid)
		if excess := s.amount.Minus(room); room.Sign() > 0 && excess.InCents() <= roundingCents {
			s.amount = s.amount.AtMost(room)
		}
		rival := slices.IndexFunc(byHand, func(p model.PaymentBrief) bool {
			return near(p.Date, s.Date, sameWeek) || p.Amount.Equal(s.amount.Decimal)
		})
		after := paid.Plus(s.amount)
		switch {
		case assumed && after.Cmp(due.Decimal) > 0:
			a.known = append(a.known, model.Receipted{Key: s.key()})
		case rival >= 0:
			a.doubt(s, msgMaybeRecorded.With(money.InEuros(s.amount), invoice.Reference, money.InEuros(byHand[rival].Amount), day(byHand[rival].Date)))
		case s.amount.Cmp(room.Decimal) > 0, after.Sign() < 0, len(settlement.Payments)+len(a.add) >= model.MaxPayments:
			a.doubt(s, msgReceiptBeyond.With(money.InEuros(s.amount), invoice.Reference))
		case s.amount.Sign() < 0 && after.Cmp(due.Decimal) < 0:
			a.doubt(s, msgReceiptBeyond.With(money.InEuros(s.amount), invoice.Reference))
		default:
			a.add, paid = append(a.add, s), after
		}
	}
	return a
}

func (a *accounting) doubt(s share, text i18n.Text) {
	a.doubts = append(a.doubts, receiptDoubt{s.Number, doubt{code: doubtPayment, text: text}})
}

// recognise pairs receipts with the payments that were recorded by hand for the
// same money, and returns what is left of both. Equal amounts pair first, the
// nearest in time before the others; then one receipt may stand for several payments, or the reverse.
func (a *accounting) recognise(receipts []share, byHand []model.PaymentBrief) ([]share, []model.PaymentBrief) {
	pair := func(these []share, those []model.PaymentBrief) {
		var ids []model.ID
		for _, payment := range those {
			ids = append(ids, payment.ID)
		}
		for _, s := range these {
			a.known = append(a.known, model.Receipted{Key: s.key(), Payments: ids})
		}
		receipts = where(receipts, func(s share) bool { return !slices.Contains(these, s) })
		byHand = where(byHand, func(p model.PaymentBrief) bool { return !slices.Contains(ids, p.ID) })
	}
	for days := 0; days <= nearDays && len(byHand) > 0; days++ {
		for _, s := range receipts {
			if at := slices.IndexFunc(byHand, func(p model.PaymentBrief) bool {
				return p.Amount.Equal(s.amount.Decimal) && near(p.Date, s.Date, days)
			}); at >= 0 {
				pair([]share{s}, byHand[at:at+1])
			}
		}
	}
	for _, s := range receipts {
		nearby := where(byHand, func(p model.PaymentBrief) bool { return near(p.Date, s.Date, nearDays) })
		if parts := addingUpTo(s.amount, nearby, func(p model.PaymentBrief) money.Amount { return p.Amount }); parts != nil {
			pair([]share{s}, parts)
		}
	}
	for _, payment := range byHand {
		nearby := where(receipts, func(s share) bool { return near(payment.Date, s.Date, nearDays) })
		if parts := addingUpTo(payment.Amount, nearby, func(s share) money.Amount { return s.amount }); parts != nil {
			pair(parts, []model.PaymentBrief{payment})
		}
	}
	return receipts, byHand
}

// addingUpTo returns some of the first few parts whose amounts make total, or nil.
func addingUpTo[T any](total money.Amount, parts []T, amount func(T) money.Amount) []T {
	const most = 10
	parts = parts[:min(len(parts), most)]
	sums, want := make([]int64, 1<<len(parts)), total.InCents()
	for set := 1; set < len(sums); set++ {
		sums[set] = sums[set&(set-1)] + amount(parts[bits.TrailingZeros(uint(set))]).InCents()
		if sums[set] != want {
			continue
		}
		var chosen []T
		for i, part := range parts {
			if set&(1<<i) != 0 {
				chosen = append(chosen, part)
			}
		}
		return chosen
	}
	return nil
}

// day is a date in a message.
type day model.Date

func (d day) In(language i18n.Language) string { return model.Date(d).Format(language) }
