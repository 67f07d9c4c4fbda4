package model

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/money"
)

// VATKey names a VAT group: a rate, and after a space any exemption code.
type VATKey string

func vatKeyOf(rate money.Decimal, code string) VATKey {
	if code == "" {
		return VATKey(cmp.Or(rate.String(), "0"))
	}
	return VATKey(rate.String() + " " + code)
}

// VATKey names the position's group.
func (p *Position) VATKey() VATKey { return vatKeyOf(p.VATRate, p.ExemptionCode) }

// Parts returns the group's rate and exemption code.
func (k VATKey) Parts() (rate money.Decimal, code string) {
	number, code, _ := strings.Cut(string(k), " ")
	return money.Must(number), code
}

// ByVAT is a net amount for each VAT group. It holds no zeros, and is nil when empty.
type ByVAT map[VATKey]money.Amount

// Bases returns the net of each group.
func (t Totals) Bases() (bases ByVAT) {
	for _, group := range t.VAT {
		bases.Add(vatKeyOf(group.Rate, group.ExemptionCode), group.Base)
	}
	return bases
}

// Add adds an amount to one group.
func (b *ByVAT) Add(key VATKey, amount money.Amount) {
	sum := (*b)[key].Plus(amount)
	switch {
	case sum.Sign() == 0:
		if delete(*b, key); len(*b) == 0 {
			*b = nil
		}
	case *b == nil:
		*b = ByVAT{key: sum}
	default:
		(*b)[key] = sum
	}
}

// Plus returns b + c.
func (b ByVAT) Plus(c ByVAT) ByVAT {
	sum := maps.Clone(b)
	for key, amount := range c {
		sum.Add(key, amount)
	}
	return sum
}

// Minus returns b − c.
func (b ByVAT) Minus(c ByVAT) ByVAT { return b.Plus(c.Negated()) }

// Negated returns −b.
func (b ByVAT) Negated() (negated ByVAT) {
	for key, amount := range b {
		negated.Add(key, amount.Negated())
	}
	return negated
}

// Less returns each group less a percentage, which is rounded as a document's discount is.
func (b ByVAT) Less(percent money.Decimal) (rest ByVAT) {
	for key, amount := range b {
		rest.Add(key, amount.Minus(amount.Percent(percent).Cents()))
	}
	return rest
}

// Sum adds the groups up.
func (b ByVAT) Sum() money.Amount {
	sum := money.FromCents(0)
	for _, amount := range b {
		sum = sum.Plus(amount)
	}
	return sum
}

// Keys lists the groups in the order of a document's totals.
func (b ByVAT) Keys() []VATKey {
	return slices.SortedFunc(maps.Keys(b), func(x, y VATKey) int {
		xRate, xCode := x.Parts()
		yRate, yCode := y.Parts()
		return cmp.Or(yRate.Cmp(xRate), strings.Compare(xCode, yCode))
	})
}
