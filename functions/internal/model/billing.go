package model

import (
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Detail is how much of an invoice is printed. It never changes what is billed.
type Detail string

// The degrees of detail. Absent is DetailLines.
const (
	DetailLines    Detail = "lines"
	DetailSections Detail = "sections"
	DetailTotal    Detail = "total"
)

// Values lists the degrees.
func (Detail) Values() []string {
	return codec.Strings(DetailLines, DetailSections, DetailTotal)
}

// Measured is how much of one line of a quote an auto de medição bills.
type Measured struct {
	PositionID         ID            `json:"positionId,omitzero"`
	Ref                string        `json:"ref,omitzero" is:"max=40" doc:"Or the line's printed number"`
	Quantity           money.Decimal `json:"quantity,omitzero" doc:"This period"`
	CumulativeQuantity money.Decimal `json:"cumulativeQuantity,omitzero" doc:"Or to date"`
	CumulativePercent  money.Decimal `json:"cumulativePercent,omitzero" is:"min=0"`
	Overrun            bool          `json:"overrun,omitzero" doc:"Allows more than quoted"`
}

// Progress is how far a quote is billed, in net euros at its own prices. An
// invoice shows Before and Now, and the quote Billed. Drafts count in all three.
type Progress struct {
	Contract money.Amount `json:"contract"`
	Before   money.Amount `json:"before,omitzero"`
	Now      money.Amount `json:"now,omitzero"`
	Billed   money.Amount `json:"billed,omitzero"`
	Left     money.Amount `json:"left"`
	// Closed is what a job that ended short will never bill.
	Closed money.Amount `json:"closed,omitzero"`
	// Advance is what is still to be paid back.
	Advance money.Amount `json:"advance,omitzero"`
	// Drafts are the quote's other open drafts.
	Drafts []ID `json:"drafts"`
	// AdvanceNow is what an invoice bills as an advance or, below zero, pays back.
	AdvanceNow money.Amount `json:"-"`
}

// AdvanceBefore is what had been billed as an advance before an invoice, and not yet paid back.
func (p *Progress) AdvanceBefore() money.Amount { return p.Advance.Minus(p.AdvanceNow) }

// WithAdvances counts an advance as billed, as a project's summary does.
func (p Progress) WithAdvances() *Progress {
	if p.Left = p.Left.Minus(p.Advance); p.Now.IsSet() {
		p.Before, p.Now = p.Before.Plus(p.AdvanceBefore()), p.Now.Plus(p.AdvanceNow)
	} else {
		p.Billed = p.Billed.Plus(p.Advance)
	}
	return &p
}

// Obstacle is something that keeps a draft from being finalized.
type Obstacle struct {
	Warning
	// Section and ID name the record that a person should turn to, if it is another.
	Section string
	ID      ID
	// Day is set where that record is a time entry.
	Day Date
	// Outdated means that saving the draft again removes the obstacle.
	Outdated bool
	// MaybeCredited is the amount that a person must give a CreditAnswer for.
	MaybeCredited money.Amount
}

// Sums are what invoices have billed of a quote or an extra.
type Sums struct {
	// Work is within the contract and at its prices, whatever was given away.
	Work ByVAT `json:"work,omitzero"`
	// Advance is advances less what was paid back.
	Advance  ByVAT        `json:"advance,omitzero"`
	Overrun  money.Amount `json:"overrun,omitzero"`
	Retained money.Amount `json:"retained,omitzero"`
	// Credited is the credit notes of work, less what invoices have set against work that they took back.
	Credited money.Amount `json:"credited,omitzero"`
	// TakenBack is what invoices refund of earlier work.
	TakenBack money.Amount `json:"takenBack,omitzero"`
}

// Plus returns s + t. What comes to zero is absent, so that equal sums are stored alike.
func (s Sums) Plus(t Sums) Sums {
	return Sums{
		s.Work.Plus(t.Work), s.Advance.Plus(t.Advance),
		s.Overrun.Plus(t.Overrun).Nonzero(), s.Retained.Plus(t.Retained).Nonzero(), s.Credited.Plus(t.Credited).Nonzero(),
		s.TakenBack.Plus(t.TakenBack).Nonzero(),
	}
}

// Billed is the work and the overruns together.
func (s Sums) Billed() money.Amount { return s.Work.Sum().Plus(s.Overrun) }

// Negated returns −s.
func (s Sums) Negated() Sums {
	return Sums{s.Work.Negated(), s.Advance.Negated(), s.Overrun.Negated(), s.Retained.Negated(), s.Credited.Negated(), s.TakenBack.Negated()}
}

// Bill is what one document adds to the ledger of a quote's family or of an extra.
type Bill struct {
	Ledger ID `json:"ledger"`
	Sums
	// Lots names the immutable row that has the quantities, line by line.
	Lots string `json:"lots,omitzero"`
	// Reduces marks a bill that takes back some quantity.
	Reduces bool `json:"reduces,omitzero"`
	// Basis identifies the source's content when it was billed, and Chunks holds its lines then.
	Basis  string   `json:"basis,omitzero"`
	Chunks []string `json:"chunks,omitzero"`
}

// ExtraBill is a Bill of an extra.
type ExtraBill struct {
	Bill
	Title string `json:"title,omitzero"`
	// Whole marks a bill of format 1, which has no lots and leaves nothing of the extra.
	Whole bool `json:"whole,omitzero"`
}

// Manner is how an invoice was told to bill its quote.
type Manner string

// The manners. Editing a quantity turns a share or the rest into a measurement.
const (
	ByShare   Manner = "share"
	ByMeasure Manner = "measure"
	ByAdvance Manner = "advance"
	ByRest    Manner = "rest"
)

// QuoteBill is a Bill of a quote.
type QuoteBill struct {
	Bill
	Manner Manner `json:"manner,omitzero"`
	// Percent is that of a share or an advance, for as long as it is true.
	Percent money.Decimal `json:"percent,omitzero"`
	// Agreed is what the invoice took from its quote.
	Agreed Agreed `json:"agreed,omitzero"`
	// Place orders the quote's open drafts.
	Place int `json:"place,omitzero"`
	// Closes was asked for. Last takes all that is outstanding, and Short leaves work unbilled for good.
	Closes bool         `json:"closes,omitzero"`
	Last   bool         `json:"last,omitzero"`
	Short  bool         `json:"short,omitzero"`
	Closed money.Amount `json:"closed,omitzero"`
	// Others identifies what the other invoices had billed when a last one was worked out.
	Others string `json:"others,omitzero"`
	// CountsOn is what had been billed before, if some quantity was given as a figure to date.
	CountsOn money.Amount `json:"countsOn,omitzero"`
	Answer   CreditAnswer `json:"answer,omitzero"`
	// Retyped has the numbers of unbilled lines of the quote that additional lines seem to repeat.
	Retyped []string `json:"retyped,omitzero"`
	// Earlier is set when a person finalizes.
	Earlier *Earlier `json:"earlier,omitzero"`
}

// CreditAnswer is how much a person says that credit notes have refunded already, of the amount that they were asked about.
type CreditAnswer struct {
	Credited money.Amount `json:"credited" is:"required,min=0"`
	Of       money.Amount `json:"of" is:"required,min=0"`
}

// Agreed is a quote's terms, as an invoice found them.
type Agreed struct {
	Reference  string        `json:"reference,omitzero"`
	CustomerID ID            `json:"customerId,omitzero"`
	Net        money.Amount  `json:"net,omitzero"`
	Discount   money.Decimal `json:"discount,omitzero"`
	Retention  money.Decimal `json:"retention,omitzero"`
}

// Earlier is what had been billed of a quote before an invoice.
type Earlier struct {
	Sums
	// Lots names the immutable row that has the quantities.
	Lots string `json:"lots,omitzero"`
	// Number is the invoice's own in the quote's series of autos. An advance has none.
	Number int `json:"number,omitzero"`
}

// BilledHours is a time entry as an invoice found it.
type BilledHours struct {
	ID       ID     `json:"id"`
	MemberID ID     `json:"memberId,omitzero"`
	Member   string `json:"member,omitzero"`
	Date     Date   `json:"date,omitzero"`
	Minutes  int    `json:"minutes,omitzero"`
}

// Describes reports whether the entry is still as it was billed.
func (h BilledHours) Describes(entry *TimeEntry) bool {
	return h.MemberID == entry.MemberID && h.Date == entry.Date && h.Minutes == entry.Minutes
}

// Sources is what an invoice bills. A credit note has them only if it gives back an advance.
type Sources struct {
	Quote  *QuoteBill    `json:"quote,omitzero"`
	Extras []ExtraBill   `json:"extras,omitzero"`
	Hours  []BilledHours `json:"hours,omitzero"`
	// Within and Gifts are for the invoice's Contribution.
	Within money.Amount `json:"within,omitzero"`
	Gifts  money.Amount `json:"gifts,omitzero"`
	// OffProject marks an invoice whose quote belongs to no project, and so is agreed in none.
	OffProject bool `json:"offProject,omitzero"`
	// Carried marks an invoice whose lines are as format 1 wrote them.
	Carried bool `json:"carried,omitzero"`

	// Measured and AdvanceAmount are what the invoice is being asked to bill.
	Measured      []Measured   `json:"-"`
	AdvanceAmount money.Amount `json:"-"`
}

// QuoteBill returns what the document bills of a quote, or nil.
func (d *Document) QuoteBill() *QuoteBill {
	if d.Kept.Billing == nil {
		return nil
	}
	return d.Kept.Billing.Quote
}

// Contribution is what a record adds to its project, in net euros. Over a project:
//
//	revenue  = Agreed + Outside − Gifts − Credited − Closed
//	unbilled = Agreed − Within − Closed
//	Invoiced = Within − Gifts + Outside + Advance − Credited
type Contribution struct {
	// Agreed is an accepted quote or an approved extra.
	Agreed money.Amount
	// Within is agreed work that is billed, at the agreed prices. Outside is hours, additional lines and overruns.
	Within, Outside money.Amount
	// Gifts are discounts beyond the agreed ones, and Closed is agreed work that will never be billed.
	Gifts, Closed money.Amount
	// Advance is advances less what was paid back.
	Advance  money.Amount
	Credited money.Amount
	Invoiced money.Amount
	Retained money.Amount
}

// Contribution returns what the document adds to its project. Drafts add nothing.
func (d *Document) Contribution() (c Contribution) {
	if !d.Issued() {
		return c
	}
	if d.Type == Quote {
		if d.Status == Accepted {
			c.Agreed = d.Totals.Net
		}
		if absorbed := d.Kept.Absorbed; absorbed != nil {
			c.Within = absorbed.Work.Sum()
			c.Outside = c.Within.Negated()
		}
		return c
	}
	bill := d.QuoteBill()
	if bill != nil {
		c.Advance = bill.Advance.Sum()
	}
	if d.Type == CreditNote {
		c.Invoiced, c.Credited = d.Totals.Net.Negated(), d.Totals.Net.Plus(c.Advance)
		return c
	}
	if sources := d.Kept.Billing; sources != nil {
		c.Within, c.Gifts = sources.Within, sources.Gifts
		if bill != nil && !sources.OffProject {
			c.Closed = bill.Closed
		}
	}
	c.Invoiced, c.Retained = d.Totals.Net, d.Totals.Retention
	c.Outside = c.Invoiced.Minus(c.Within).Plus(c.Gifts).Minus(c.Advance)
	return c
}

// Contribution returns what the extra adds to its project.
func (e *Extra) Contribution() (c Contribution) {
	if !e.Archived && e.Status == ExtraApproved {
		c.Agreed = e.Totals.Net
	}
	return c
}
