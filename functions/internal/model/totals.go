package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/money"
)

// VATGroup is the lines that share a rate and an exemption code.
type VATGroup struct {
	Rate          money.Decimal `json:"rate"`
	ExemptionCode string        `json:"exemptionCode,omitzero"`
	Base          money.Amount  `json:"base"`
	Amount        money.Amount  `json:"amount"`
}

// Totals sums a document. Net is after the discount.
type Totals struct {
	Net         money.Amount `json:"net"`
	Discount    money.Amount `json:"discount"`
	VAT         []VATGroup   `json:"vat"`
	VATTotal    money.Amount `json:"vatTotal"`
	Gross       money.Amount `json:"gross"`
	Retention   money.Amount `json:"retention"`
	Payable     money.Amount `json:"payable"`
	OptionalNet money.Amount `json:"optionalNet"`
	Cost        money.Amount `json:"cost"`
	// Margin is absent where no line has a cost. Uncosted is the net of the lines that have none, where others do.
	Margin   money.Amount `json:"margin,omitzero"`
	Uncosted money.Amount `json:"uncosted,omitzero"`
}

// Terms are a document's percentages.
type Terms struct {
	Discount, Retention money.Decimal
	// DiscountQuotedOnly keeps a quote's discount off what else its invoice bills.
	DiscountQuotedOnly bool
}

// Facts are what other rules need to know of a list of lines.
type Facts struct {
	Costing
	// Items and Unpriced count lines.
	Items    int `json:"items,omitzero"`
	Unpriced int `json:"unpriced,omitzero"`
	// OutOfRange marks a line or a total of more than 12 digits.
	OutOfRange bool `json:"-"`
}

type vatSum struct {
	VATGroup
	discountable money.Amount
}

// Calculate outlines the lines and sums them. As EN 16931 has it, it rounds
// each line's net, then the discount of each VAT group, then that group's VAT.
func Calculate(lines []Line, terms Terms) (Totals, Facts) {
	Outline(lines)
	var (
		totals Totals
		facts  Facts
		groups = map[VATKey]*vatSum{}
		// No retention is held on an advance, so none is released by paying it back.
		advances money.Amount
	)
	for i := range lines {
		line := &lines[i]
		if line.Kind != Item {
			continue
		}
		facts.note(line)
		if !line.Counted() {
			totals.OptionalNet = totals.OptionalNet.Plus(line.Net)
			continue
		}
		key := line.VATKey()
		if groups[key] == nil {
			groups[key] = &vatSum{VATGroup: VATGroup{Rate: line.VATRate, ExemptionCode: line.ExemptionCode}}
		}
		group := groups[key]
		group.Base = group.Base.Plus(line.Net)
		switch kind := line.Origin.Kind; {
		case kind == FromAdvance, kind == FromPayback:
			advances = advances.Plus(line.Net)
		case kind == FromQuote, !terms.DiscountQuotedOnly && !kind.Computed():
			group.discountable = group.discountable.Plus(line.Net)
		}
	}
	for _, group := range groups {
		totals.add(group, terms.Discount)
	}
	slices.SortFunc(totals.VAT, func(a, b VATGroup) int {
		return cmp.Or(b.Rate.Cmp(a.Rate), strings.Compare(a.ExemptionCode, b.ExemptionCode))
	})
	totals.Gross = totals.Net.Plus(totals.VATTotal)
	totals.Retention = totals.Net.Minus(advances).Percent(terms.Retention).Cents()
	totals.Payable = totals.Gross.Minus(totals.Retention)
	facts.Costing = totals.SetMargin(lines, terms)
	facts.OutOfRange = facts.OutOfRange || !totals.Net.InRange() || !totals.Cost.InRange() || !facts.Budget.Work.InRange()
	return totals, facts
}

func (t *Totals) add(group *vatSum, discountPercent money.Decimal) {
	discount := group.discountable.Percent(discountPercent).Cents()
	group.Base = group.Base.Minus(discount)
	group.Amount = group.Base.Percent(group.Rate).Cents()
	t.VAT = append(t.VAT, group.VATGroup)
	t.Discount = t.Discount.Plus(discount)
	t.Net = t.Net.Plus(group.Base)
	t.VATTotal = t.VATTotal.Plus(group.Amount)
}

func (f *Facts) note(item *Line) {
	f.OutOfRange = f.OutOfRange || !item.Net.InRange()
	if !item.UnitPrice.IsSet() {
		f.Unpriced++
	}
	if !item.Counted() {
		return
	}
	f.Items++
}
