package fiscal

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// share is the part of a receipt that is for one invoice, with VAT.
type share struct {
	*model.FiscalReceipt
	amount money.Amount
	// discount is what the receipt lets the customer off.
	discount money.Decimal
	// usesCredit marks a share that spends what was credited of the invoice, on another or as a refund.
	usesCredit bool
}

// spread says which invoices had an amount of a credit note. What a negative invoice of ours set against none is its own.
func (h *held) spread(amount money.Amount) (uses []model.Credit) {
	for _, offset := range h.offsets {
		part := amount.AtMost(offset.Gross)
		amount, uses = amount.Minus(part), append(uses, model.Credit{ID: offset.ID, Gross: part})
	}
	return append(uses, model.Credit{ID: cmp.Or(h.source, h.id), Gross: amount})
}

func (s share) plus(receipt *model.FiscalReceipt, amount money.Amount, lines []model.FiscalReceiptLine) share {
	for _, line := range lines {
		s.discount = s.discount.Add(line.Discount)
	}
	return share{receipt, s.amount.Plus(amount), s.discount, s.usesCredit}
}

// withOwnReceipt adds to an invoice's shares, if it was paid at once, one for all that they leave.
func (d *issued) withOwnReceipt(shares []share) []share {
	left := d.gross.amount()
	for _, s := range shares {
		if !s.Cancelled && s.amount.Sign() > 0 {
			left = left.Minus(s.amount)
		}
	}
	if !d.paidAtOnce || left.Sign() <= 0 {
		return shares
	}
	return append(slices.Clone(shares), share{FiscalReceipt: &model.FiscalReceipt{Number: d.reference, Date: d.date, Method: d.method}, amount: left})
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
	// assumed is the payment that stood for "this was settled", if the file has lowered it.
	assumed *model.PaymentBrief
	doubts  []receiptDoubt
}

type receiptDoubt struct {
	number string
	doubt
}

func (a *accounting) changesNothing() bool {
	return len(a.add)+len(a.known)+len(a.cancelled) == 0 && a.assumed == nil
}

// sameWeek is how close a payment of another amount must be to be taken for the same money, mistyped.
const sameWeek = 7

// account decides, for each receipt of an invoice that it has not seen, whether
// it is new money, a payment that someone recorded by hand, or unclear.
// credited is what its credit notes come to, the file's included.
func account(invoice *model.Document, credited money.Amount, shares []share) (a accounting) {
	paid, byHand, assumed := a.withdraw(invoice, shares)
	fresh := where(shares, func(s share) bool {
		seen := slices.ContainsFunc(invoice.Settlement.Receipts, func(known model.Receipted) bool { return known.Key == s.key() })
		return !s.Cancelled && !seen && s.amount.Sign() != 0
	})
	slices.SortStableFunc(fresh, func(a, b share) int { return cmp.Compare(a.Date, b.Date) })
	fresh, byHand = a.recognise(fresh, byHand)

	zero, due, guess := money.FromCents(0), invoice.Totals.Gross.Minus(credited), assumed.Amount
	for _, s := range fresh {
		// A receipt may be older than a credit note, so only the gross bounds it.
		room := invoice.Totals.Gross.Minus(paid)
		if excess := s.amount.Minus(room); room.Sign() > 0 && excess.InCents() <= roundingCents {
			s.amount = s.amount.AtMost(room)
		}
		rival := slices.IndexFunc(byHand, func(p model.PaymentBrief) bool {
			return p.Date.Near(s.Date, sameWeek) || p.Amount.Equal(s.amount.Decimal)
		})
		after := paid.Plus(guess).Plus(s.amount)
		// Money given back leaves no less paid than is due, unless it spends a credit of an unpaid invoice.
		fits := s.amount.Cmp(room.Decimal) <= 0
		if s.amount.Sign() < 0 {
			fits = after.Cmp(record.Choose(s.usesCredit, due.AtMost(credited.Negated()), due).Decimal) >= 0
		}
		switch {
		case rival >= 0:
			a.doubt(s, msgMaybeRecorded.With(money.InEuros(s.amount), invoice.Reference, money.InEuros(byHand[rival].Amount), day(byHand[rival].Date)))
		case !fits, len(invoice.Settlement.Payments)+len(a.add) >= model.MaxPayments:
			a.doubt(s, msgReceiptBeyond.With(money.InEuros(s.amount), invoice.Reference))
		default:
			// Money that does not fit beside an assumed payment is some of that payment.
			if s.amount.Sign() > 0 && after.Cmp(due.Decimal) > 0 {
				guess = guess.Minus(s.amount).AtLeast(zero)
			}
			if a.add, paid = append(a.add, s), paid.Plus(s.amount); s.discount.Sign() > 0 && after.Cmp(due.Decimal) < 0 {
				a.doubt(s, msgReceiptDiscount.With(money.InEuros(s.discount.Cents()), invoice.Reference))
			}
		}
	}
	// No refund is owed of money that was only assumed.
	lowered := guess.AtMost(due.Minus(paid)).AtLeast(zero)
	if lowered.Cmp(assumed.Amount.Decimal) >= 0 {
		return a
	}
	if a.assumed = (&model.PaymentBrief{ID: assumed.ID, Amount: lowered}); lowered.Sign() > 0 || guess.Sign() > 0 {
		a.doubts = append(a.doubts, receiptDoubt{invoice.Reference, doubt{code: doubtPayment, text: msgAssumedLowered.With(money.InEuros(assumed.Amount), money.InEuros(lowered))}})
	}
	return a
}

// withdraw undoes the payments of receipts that are now cancelled. It returns the sum of the other
// real ones, those recorded by hand that no receipt stands for, and any that is only assumed.
func (a *accounting) withdraw(invoice *model.Document, shares []share) (paid money.Amount, byHand []model.PaymentBrief, assumed model.PaymentBrief) {
	spoken, cancelledBy := map[model.ID]bool{}, map[model.ID]share{}
	for _, receipt := range invoice.Settlement.Receipts {
		at := slices.IndexFunc(shares, func(s share) bool { return s.Cancelled && s.key() == receipt.Key })
		if at >= 0 && len(receipt.Payments) > 0 {
			a.cancelled = append(a.cancelled, receipt.Key)
		}
		for _, id := range receipt.Payments {
			if at < 0 {
				spoken[id] = true
			} else {
				cancelledBy[id] = shares[at]
			}
		}
	}
	for _, payment := range invoice.Settlement.Payments {
		receipt, cancelled := cancelledBy[payment.ID]
		switch {
		case cancelled && payment.Receipt != "":
			a.undo = append(a.undo, payment.ID)
			continue
		case payment.Assumed && assumed.ID == "":
			assumed = payment
			continue
		case cancelled:
			a.doubt(receipt, msgHandPaymentStays.With(money.InEuros(payment.Amount), invoice.Reference))
		}
		if paid = paid.Plus(payment.Amount); payment.Receipt == "" && !spoken[payment.ID] {
			byHand = append(byHand, payment)
		}
	}
	return paid, byHand, assumed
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
				return p.Amount.Equal(s.amount.Decimal) && p.Date.Near(s.Date, days)
			}); at >= 0 {
				pair([]share{s}, byHand[at:at+1])
			}
		}
	}
	for _, s := range receipts {
		nearby := where(byHand, func(p model.PaymentBrief) bool { return p.Date.Near(s.Date, nearDays) })
		if parts := addingUpTo(s.amount, nearby, func(p model.PaymentBrief) money.Amount { return p.Amount }); parts != nil {
			pair([]share{s}, parts)
		}
	}
	for _, payment := range byHand {
		nearby := where(receipts, func(s share) bool { return payment.Date.Near(s.Date, nearDays) })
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
