package billing_test

import (
	"math/big"
	"slices"

	"github.com/tidwall/gjson"
)

// The model's books are kept in fractions from the lines alone. They share no
// arithmetic with the product, and read none of what it says about billing.

type number = *big.Rat

func num(value gjson.Result) number {
	n, _ := new(big.Rat).SetString(value.Str)
	if n == nil {
		return new(big.Rat)
	}
	return n
}

func whole(n int) number { return big.NewRat(int64(n), 1) }

func plus(terms ...number) number {
	sum := new(big.Rat)
	for _, term := range terms {
		if term != nil {
			sum.Add(sum, term)
		}
	}
	return sum
}

func minus(a, b number) number { return new(big.Rat).Sub(plus(a), plus(b)) }
func times(a, b number) number { return new(big.Rat).Mul(a, b) }
func abs(a number) number      { return new(big.Rat).Abs(a) }

func percentOf(a, percent number) number { return times(a, times(percent, big.NewRat(1, 100))) }
func less(a, percent number) number      { return minus(a, percentOf(a, percent)) }

func lesser(a, b number) number {
	if a.Cmp(b) < 0 {
		return a
	}
	return b
}

func notNegative(a number) number { return minus(a, lesser(a, whole(0))) }

// cents rounds half away from zero, as FloatString does.
func cents(a number) number { return num(gjson.Result{Str: a.FloatString(2)}) }

// paper is a quote, an invoice or a credit note as it was last read.
type paper struct {
	gjson.Result
	// agreed is an invoice's quote when the invoice was last saved, and squared the quantities that it then had to take back.
	agreed  gjson.Result
	squared map[string]number
}

func (p *paper) id() string          { return p.Get("id").Str }
func (p *paper) is(kind string) bool { return p.Get("type").Str == kind }
func (p *paper) status() string      { return p.Get("status").Str }
func (p *paper) counts() bool        { return !p.Get("archived").Bool() && p.status() != "cancelled" }
func (p *paper) issued() bool        { return p.counts() && p.status() != "draft" }
func (p *paper) net() number         { return num(p.Get("totals.net")) }

// items lists the items that are bound to any of the kinds; "" is a free one.
func items(doc gjson.Result, kinds ...string) (found []gjson.Result) {
	for _, line := range doc.Get("editor.positions").Array() {
		if line.Get("kind").Str == "item" && line.Get("mode").Str == "" && slices.Contains(kinds, line.Get("bound").Str) {
			found = append(found, line)
		}
	}
	return found
}

func itemOf(quote gjson.Result, id string) gjson.Result {
	if item := quote.Get(`editor.positions.#(id=="` + id + `")`); item.Get("mode").Str == "" {
		return item
	}
	return gjson.Result{}
}

// unitWorth is a line's price after its own discount and its document's.
func unitWorth(line, doc gjson.Result) number {
	return less(less(num(line.Get("unitPrice")), num(line.Get("discountPercent"))), num(doc.Get("discountPercent")))
}

// totalsOf works out a document's net, VAT and retention from its lines.
func totalsOf(p *paper) (net, vat, retention number) {
	bases, discounted, advances := map[string]number{}, map[string]number{}, whole(0)
	for _, line := range items(p.Result, "", "quote", "extra", "hours", "advance", "advance_payback", "revision", "already_credited", "adjustment") {
		rate, bound := line.Get("vatRate").Str, line.Get("bound").Str
		amount := cents(times(num(line.Get("quantity")), less(num(line.Get("unitPrice")), num(line.Get("discountPercent")))))
		bases[rate] = plus(bases[rate], amount)
		if bound == "advance" || bound == "advance_payback" {
			advances = plus(advances, amount)
		} else if bound == "quote" || !p.agreed.Exists() {
			discounted[rate] = plus(discounted[rate], amount)
		}
	}
	for rate, base := range bases {
		base = minus(base, cents(percentOf(plus(discounted[rate]), num(p.Get("discountPercent")))))
		net, vat = plus(net, base), plus(vat, cents(percentOf(base, num(gjson.Result{Str: rate}))))
	}
	return plus(net), plus(vat), cents(percentOf(minus(net, advances), num(p.Get("retentionPercent"))))
}

// books is what a job's papers add up to.
type books struct {
	papers []*paper
	// absorbed is the overrun that revisions have made agreed work, by line.
	absorbed map[string]number
}

func (b *books) where(keep func(*paper) bool) []*paper {
	return slices.DeleteFunc(slices.Clone(b.papers), func(p *paper) bool { return !keep(p) })
}

func (b *books) byID(id string) *paper {
	if found := b.where(func(p *paper) bool { return p.id() == id }); len(found) > 0 {
		return found[0]
	}
	return nil
}

func (b *books) accepted() []*paper {
	return b.where(func(p *paper) bool { return p.status() == "accepted" })
}

// ofQuote lists the invoices of the quote's family that keep accepts.
func (b *books) ofQuote(keep func(*paper) bool) []*paper {
	return b.where(func(p *paper) bool { return p.agreed.Exists() && keep(p) })
}

// quantities sums what invoices bill of each line, within the contract and beyond it.
func (b *books) quantities(invoices []*paper) (within, over map[string]number) {
	within, over = map[string]number{}, map[string]number{}
	for id, quantity := range b.absorbed {
		within[id], over[id] = quantity, minus(nil, quantity)
	}
	for _, p := range invoices {
		for _, line := range items(p.Result, "quote") {
			id, beyond := line.Get("id").Str, num(line.Get("overrun"))
			within[id], over[id] = plus(within[id], minus(num(line.Get("quantity")), beyond)), plus(over[id], beyond)
		}
		for id, quantity := range p.squared {
			within[id] = minus(within[id], quantity)
		}
	}
	return within, over
}

// square notes what an invoice that has lines for a revision must take back: all that is billed beyond its quote.
func (b *books) square(p *paper) {
	if p.squared = nil; len(items(p.Result, "revision")) == 0 || !p.counts() {
		return
	}
	within, _ := b.quantities(b.ofQuote((*paper).counts))
	p.squared = map[string]number{}
	for id, quantity := range within {
		if p.squared[id] = quantity; itemOf(p.agreed, id).Exists() {
			p.squared[id] = notNegative(minus(quantity, num(itemOf(p.agreed, id).Get("quantity"))))
		}
	}
}

// absorb moves finalized overruns into the quantities that a newly accepted revision raises.
func (b *books) absorb(former, revised gjson.Result) {
	within, over := b.quantities(b.ofQuote((*paper).issued))
	for id, beyond := range over {
		contracted := num(itemOf(revised, id).Get("quantity"))
		raised := lesser(minus(contracted, num(itemOf(former, id).Get("quantity"))), minus(contracted, within[id]))
		b.absorbed[id] = plus(b.absorbed[id], notNegative(lesser(beyond, raised)))
	}
}

// charged is what the family's invoices charge for the quote, advances included, less advances that were credited.
func (b *books) charged() number {
	sum := whole(0)
	for _, p := range b.ofQuote((*paper).counts) {
		sum = plus(sum, p.net())
		for _, line := range items(p.Result, "", "extra", "hours", "already_credited") {
			sum = minus(sum, num(line.Get("net")))
		}
	}
	for _, note := range b.where(func(p *paper) bool { return p.is("credit_note") && p.counts() }) {
		if len(items(b.byID(note.Get("sourceDocumentId").Str).Result, "advance")) > 0 {
			sum = minus(sum, note.net())
		}
	}
	return sum
}

// beyond returns what overruns add to a quote and gifts take off it, and how
// far the truth may be from that: by rounding, and by gifts on lines that a revision has cut.
func (b *books) beyond(quote gjson.Result) (value, doubt number) {
	invoices := b.ofQuote((*paper).counts)
	within, over := b.quantities(invoices)
	cent := big.NewRat(1, 100)
	for id, quantity := range over {
		value = plus(value, times(quantity, unitWorth(itemOf(quote, id), quote)))
		if b.absorbed[id] != nil && b.absorbed[id].Sign() != 0 {
			doubt = plus(doubt, times(cent, whole(len(invoices))))
		}
	}
	for _, p := range invoices {
		for _, line := range items(p.Result, "quote") {
			id := line.Get("id").Str
			gift := times(num(line.Get("quantity")), minus(unitWorth(itemOf(p.agreed, id), p.agreed), unitWorth(line, p.Result)))
			if value = minus(value, gift); gift.Sign() != 0 || line.Get("overrun").Exists() {
				doubt = plus(doubt, cent, cent, cent)
			}
			now := itemOf(quote, id)
			cut := !now.Exists() || within[id].Cmp(num(now.Get("quantity"))) > 0 || slices.ContainsFunc(invoices, func(other *paper) bool {
				return plus(other.squared[id]).Sign() != 0 || unitWorth(itemOf(other.agreed, id), other.agreed).Cmp(unitWorth(now, quote)) != 0
			})
			if cut {
				doubt = plus(doubt, abs(gift))
			}
		}
	}
	return plus(value), plus(doubt)
}
