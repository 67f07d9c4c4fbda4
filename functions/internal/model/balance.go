package model

import (
	"cmp"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/money"
)

// The tags of what is still open, by which answers find it without reading history.
const (
	// TagUnpaid is on an invoice of which anything is owed, retention included, and on a purchase that is not paid.
	TagUnpaid = "open=unpaid"
	// TagRetained is on an invoice whose retention is unpaid, whether it is held or released.
	TagRetained = "open=retained"
	// TagToIssue is on an invoice or a credit note that the certified program has yet to issue.
	TagToIssue = "open=toIssue"
	// TagUnassigned is on a purchase that waits for a project.
	TagUnassigned = "open=unassigned"
	// TagUnanswered is on a finalized quote that the customer has neither accepted nor declined.
	TagUnanswered = "open=unanswered"
	// TagRefund is on an invoice on which the firm owes money back.
	TagRefund = "open=refund"
	// TagUntracked is on an invoice from before payments were recorded, until a person says whether it was paid.
	TagUntracked = "open=untracked"
)

// Collection is what becomes of an invoice after it is finalized: it is issued, credited and paid.
type Collection struct {
	// FiscalNumber is the number that the certified program gave the document.
	FiscalNumber string `json:"fiscalNumber,omitzero"`
	// IssuedElsewhere marks a document that was read from the certified program, and never drafted here.
	IssuedElsewhere      bool `json:"issuedElsewhere,omitzero"`
	RetentionReleaseDate Date `json:"retentionReleaseDate,omitzero"`
	// Offsets are the invoices that a negative one lowers, as a credit note would.
	Offsets []Credit `json:"offsets,omitzero"`

	Balance    *Balance       `json:"balance,omitzero"`
	Payments   []PaymentBrief `json:"payments,omitzero"`
	ToIssue    *IssueCard     `json:"toIssue,omitzero"`
	Settlement Settlement     `json:"settlement,omitzero" is:"stored"`
}

// Number sets the fiscal number, and forgets what was known of a former one's document.
func (c *Collection) Number(fiscalNumber string) {
	if NumberKey(fiscalNumber) != NumberKey(c.FiscalNumber) {
		c.Settlement.IssuedGross = money.Amount{}
	}
	c.FiscalNumber = fiscalNumber
}

// Settlement is what an invoice remembers of its payments and credit notes. Each
// of them rewrites it in its own commit, so two that race cannot both take what is left.
type Settlement struct {
	Payments []PaymentBrief `json:"payments,omitzero"`
	Credits  []Credit       `json:"credits,omitzero"`
	Receipts []Receipted    `json:"receipts,omitzero"`
	// IssuedGross is the total of the document that has its fiscal number, where a SAF-T has shown another.
	IssuedGross money.Amount `json:"issuedGross,omitzero"`
	// Untracked is set while nobody has said whether an invoice from before payments was paid.
	Untracked bool `json:"untracked,omitzero"`
	// Historic marks such an invoice that was: it has been issued too, whatever its number.
	Historic bool `json:"historic,omitzero"`
}

// Credit is what one document takes off an invoice. Each of the two names the other.
type Credit struct {
	ID    ID           `json:"id"`
	Gross money.Amount `json:"gross"`
	// Retention is the part of Gross that comes off the retention. A credit note has none, and lowers that in proportion.
	Retention money.Amount `json:"retention,omitzero"`
}

// Receipted is a certified program's receipt that has been accounted for, with the payments that stand for it.
type Receipted struct {
	Key      string `json:"key"`
	Payments []ID   `json:"payments,omitzero"`
}

// MaxPayments keeps an invoice, which lists its payments, within a row and a result.
const MaxPayments = 120

// SetPayment lists a payment in the order of dates, or takes it out if it is archived.
func (s *Settlement) SetPayment(payment *Payment) {
	s.DropPayment(payment.ID)
	if !payment.Archived {
		s.Payments = append(s.Payments, payment.Brief())
		slices.SortFunc(s.Payments, func(a, b PaymentBrief) int { return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.ID, b.ID)) })
	}
}

// DropPayment takes a payment out.
func (s *Settlement) DropPayment(id ID) {
	s.Payments = without(s.Payments, func(p PaymentBrief) bool { return p.ID == id })
}

// SetCredit lists on an invoice what a credit note or a negative invoice takes off it, while that is in force.
func (d *Document) SetCredit(by *Document) {
	s := &d.Settlement
	s.Credits = without(s.Credits, func(c Credit) bool { return c.ID == by.ID })
	for _, credit := range by.Lowers() {
		if credit.ID == d.ID && by.Issued() {
			s.Credits = append(s.Credits, Credit{by.ID, credit.Gross, credit.Retention})
		}
	}
	slices.SortFunc(s.Credits, func(a, b Credit) int { return cmp.Compare(a.ID, b.ID) })
}

// without returns nil for an empty list, which is then not stored.
func without[T any](list []T, drop func(T) bool) []T {
	if list = slices.DeleteFunc(slices.Clone(list), drop); len(list) > 0 {
		return list
	}
	return nil
}

// Balance is where an invoice stands, with VAT. Its gross is Paid + Credited + Retained + Open − Refund.
type Balance struct {
	Paid     money.Amount `json:"paid"`
	Credited money.Amount `json:"credited"`
	Retained money.Amount `json:"retained"`
	Open     money.Amount `json:"open"`
	// Overdue is the part of Open that is late.
	Overdue money.Amount `json:"overdue"`
	// Refund is what the firm owes back, after a credit note for what was already paid.
	Refund money.Amount `json:"refund,omitzero"`
}

// Debt is where an invoice stands whatever the day.
type Debt struct {
	Paid, Credited money.Amount
	// Ordinary and Retention are what is still owed. Payments settle the retention last.
	Ordinary, Retention money.Amount
	Refund              money.Amount
}

// Owed is the most that can still be paid.
func (d Debt) Owed() money.Amount { return d.Ordinary.Plus(d.Retention) }

// Lowers returns what a credit note or a negative invoice is for, whether or not it is in force.
func (d *Document) Lowers() []Credit {
	if d.Type == CreditNote && d.SourceDocumentID != "" {
		return []Credit{{ID: d.SourceDocumentID, Gross: d.Totals.Gross}}
	}
	return d.Offsets
}

// Credits reports whether the document, which may be nil, is in force and lowers an invoice.
func (d *Document) Credits() bool { return d != nil && d.Issued() && d.Lowers() != nil }

// Collectible reports whether the document is an invoice that can be paid.
func (d *Document) Collectible() bool { return d.Type == Invoice && d.Issued() }

// Debt sums a collectible invoice's payments and credit notes. Any other document owes nothing.
func (d *Document) Debt() Debt {
	zero := money.FromCents(0)
	debt := Debt{zero, zero, zero, zero, zero}
	if !d.Collectible() {
		return debt
	}
	for _, payment := range d.Settlement.Payments {
		debt.Paid = debt.Paid.Plus(payment.Amount)
	}
	var inProportion, released money.Amount
	for _, credit := range d.Settlement.Credits {
		if debt.Credited, released = debt.Credited.Plus(credit.Gross), released.Plus(credit.Retention); !credit.Retention.IsSet() {
			inProportion = inProportion.Plus(credit.Gross)
		}
	}
	for _, offset := range d.Offsets {
		debt.Credited = debt.Credited.Minus(offset.Gross)
	}
	left := d.Totals.Gross.Minus(debt.Credited).Minus(debt.Paid)
	owed := left.AtLeast(zero)
	// Retention is a share of what was billed, so credit notes lower it in proportion.
	retention, gross := d.Totals.Retention, d.Totals.Gross
	if inProportion.Sign() > 0 && gross.Sign() > 0 {
		retention = retention.Mul(gross.Minus(inProportion).Decimal).Div(gross.Decimal).Cents()
	}
	debt.Retention = retention.Minus(released).AtLeast(zero).AtMost(owed)
	debt.Ordinary, debt.Refund = owed.Minus(debt.Retention), owed.Minus(left)
	return debt
}

func (d *Document) releasedOn(today Date) bool {
	return d.RetentionReleaseDate != "" && d.RetentionReleaseDate <= today
}

// lastDay is the last day on which paying is not late.
func (d *Document) lastDay() Date { return cmp.Or(d.DueDate, d.IssueDate) }

func (d *Document) retentionLastDay() Date { return max(d.lastDay(), d.RetentionReleaseDate) }

// BalanceOn returns where the invoice stands on a day.
func (d *Document) BalanceOn(today Date) Balance {
	debt, zero := d.Debt(), money.FromCents(0)
	balance := Balance{Paid: debt.Paid, Credited: debt.Credited, Retained: debt.Retention, Open: debt.Ordinary, Overdue: zero}
	if debt.Refund.Sign() > 0 {
		balance.Refund = debt.Refund
	}
	if d.lastDay() < today {
		balance.Overdue = debt.Ordinary
	}
	if d.releasedOn(today) {
		balance.Retained, balance.Open = zero, debt.Owed()
		if d.retentionLastDay() < today {
			balance.Overdue = debt.Owed()
		}
	}
	return balance
}

// RetentionDueOn returns the retention that is released and still unpaid. It is part of what is open.
func (d *Document) RetentionDueOn(today Date) money.Amount {
	if d.releasedOn(today) {
		return d.Debt().Retention
	}
	return money.FromCents(0)
}

// DaysLate counts from the day on which the oldest unpaid part fell due. It is 0 if nothing is late.
func (d *Document) DaysLate(today Date) int {
	switch debt := d.Debt(); {
	case debt.Ordinary.Sign() > 0:
		return max(0, d.lastDay().DaysUntil(today))
	case debt.Retention.Sign() > 0 && d.releasedOn(today):
		return max(0, d.retentionLastDay().DaysUntil(today))
	default:
		return 0
	}
}

// Fiscal reports whether the document is of a type that a certified program issues, and in force.
func (d *Document) Fiscal() bool { return d.Type != Quote && d.Issued() }

// AwaitsIssue reports whether the certified program has yet to issue the document. One of no amount at all needs no issuing.
func (d *Document) AwaitsIssue() bool {
	return d.Fiscal() && d.FiscalNumber == "" && !d.Settlement.Historic && d.Totals.Bases() != nil
}

// AwaitsAnswer reports whether the document is a finalized quote that the customer has yet to answer.
func (d *Document) AwaitsAnswer() bool {
	return d.Type == Quote && !d.Archived && (d.Status == Finalized || d.Status == Sent)
}

// OpenTags returns the tags of what is still open about the document.
func (d *Document) OpenTags() (tags []string) {
	debt := d.Debt()
	for _, tag := range []struct {
		name  string
		holds bool
	}{
		{TagUnpaid, debt.Owed().Sign() > 0}, {TagRetained, debt.Retention.Sign() > 0}, {TagRefund, debt.Refund.Sign() > 0},
		{TagUnanswered, d.AwaitsAnswer()}, {TagToIssue, d.AwaitsIssue()}, {TagUntracked, d.Fiscal() && d.Settlement.Untracked},
	} {
		if tag.holds {
			tags = append(tags, tag.name)
		}
	}
	return tags
}

// IssueCard is all that a certified program needs to issue a document.
type IssueCard struct {
	Customer string      `json:"customer"`
	NIF      NIF         `json:"nif,omitzero"`
	Address  Address     `json:"address,omitzero"`
	Lines    []IssueLine `json:"lines"`
	// Gross is what the issued document must come to.
	Gross money.Amount `json:"gross"`
}

// IssueLine is one VAT group. Its description names our reference, by which the issued document is found again.
type IssueLine struct {
	Description   string        `json:"description"`
	Net           money.Amount  `json:"net"`
	VATRate       money.Decimal `json:"vatRate"`
	ExemptionCode string        `json:"exemptionCode,omitzero"`
}

// BilledTo returns the customer as a finalized document froze them.
func (d *Document) BilledTo() Party {
	if d.Kept.Parties == nil {
		return Party{}
	}
	return d.Kept.Parties.Customer
}

// IssueCard returns the card of a finalized document.
func (d *Document) IssueCard() *IssueCard {
	// A SAF-T keeps 200 characters of a line, and some programs fewer, so the reference comes first.
	const titleKept = 120
	description := d.Reference
	if title := []rune(d.Title); len(title) > 0 {
		description += " - " + string(title[:min(len(title), titleKept)])
	}
	customer := d.BilledTo()
	card := &IssueCard{Customer: customer.Name, NIF: customer.NIF, Address: customer.Address, Gross: d.Totals.Gross}
	for _, group := range d.Totals.VAT {
		if group.Base.Sign() != 0 {
			card.Lines = append(card.Lines, IssueLine{description, group.Base, group.Rate, group.ExemptionCode})
		}
	}
	return card
}
