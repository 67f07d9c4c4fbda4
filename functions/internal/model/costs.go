package model

import "github.com/aedifica/aedifica/functions/internal/money"

// Costs are net euros in the two parts that a job's budget is compared in.
type Costs struct {
	// Work is labour and subcontracts; Goods is everything else.
	Work  money.Amount `json:"work"`
	Goods money.Amount `json:"goods"`
}

// IsWork reports whether the kind pays for people's time.
func (k CostKind) IsWork() bool { return k == CostLabour || k == CostSubcontract }

// CostsOf returns an amount as the part that its kind belongs to.
func CostsOf(kind CostKind, amount money.Amount) Costs {
	if kind.IsWork() {
		return Costs{Work: amount}
	}
	return Costs{Goods: amount}
}

// Plus returns c + d.
func (c Costs) Plus(d Costs) Costs { return Costs{c.Work.Plus(d.Work), c.Goods.Plus(d.Goods)} }

// Total returns both parts together.
func (c Costs) Total() money.Amount { return c.Work.Plus(c.Goods) }

// Costing is what a project's summary needs to know of a list of lines.
type Costing struct {
	Budget Costs `json:"budget,omitzero"`
	// Costed counts the lines that have a cost, and UncostedNet is what the others bring in.
	Costed      int          `json:"costed,omitzero"`
	UncostedNet money.Amount `json:"uncostedNet,omitzero"`
	// Unsorted is the part of the goods' budget whose lines have no cost kind.
	Unsorted money.Amount `json:"unsorted,omitzero"`
	// HoursNet is what the lines that bill hours bring in.
	HoursNet money.Amount `json:"hoursNet,omitzero"`
}

// SetMargin works out the cost and the margin of totals from their outlined lines.
func (t *Totals) SetMargin(lines []Line, terms Terms) (c Costing) {
	var uncosted, hours money.Decimal
	// An advance is not earned, and paying it back is no loss.
	earned := t.Net
	for i := range lines {
		line := &lines[i]
		if line.Kind != Item || !line.Counted() {
			continue
		}
		if line.Origin.Kind == FromAdvance || line.Origin.Kind == FromPayback {
			earned = earned.Minus(line.Net)
			continue
		}
		net := line.Net.Decimal
		if terms.Discount.IsSet() && (!terms.DiscountQuotedOnly || line.Origin.Kind == FromQuote) {
			net = net.Sub(net.Percent(terms.Discount))
		}
		if line.Origin.Kind == FromHours {
			hours = hours.Add(net)
		}
		if line.UnitCost.IsSet() {
			c.Costed, c.Budget = c.Costed+1, c.Budget.Plus(line.Budget())
			if line.CostKind == "" && line.Breakdown == nil {
				c.Unsorted = c.Unsorted.Plus(line.Budget().Goods).Nonzero()
			}
		} else if net.Sign() > 0 {
			uncosted = uncosted.Add(net)
		}
	}
	if hours.IsSet() {
		c.HoursNet = hours.Cents()
	}
	if uncosted.IsSet() && earned.Sign() > 0 {
		c.UncostedNet = uncosted.Cents().AtMost(earned)
	}
	t.Cost, t.Margin, t.Uncosted = c.Budget.Total(), money.Amount{}, money.Amount{}
	if c.Costed > 0 {
		t.Margin, t.Uncosted = earned.Minus(t.Cost), c.UncostedNet
	}
	return c
}
