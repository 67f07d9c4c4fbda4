package tallies

import (
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// The series.
const (
	// Hours has the Minutes that are not rejected, by member, project and status.
	Hours Series = "hours"
	// Sales has invoices less credit notes, by customer, project and VAT class. What is counted in the class Whole is documents.
	Sales Series = "sales"
	// Answers has the quotes that were accepted or rejected, by customer, project and that status.
	Answers Series = "answers"
	// Purchases are by supplier, project and cost kind.
	Purchases Series = "purchases"
)

// Whole is the class of what belongs to a whole document, and not to one of its VAT groups.
const Whole = "all"

// OfHours returns all that a time entry counts towards.
func OfHours(entry *model.TimeEntry) []record.Tally {
	if !entry.Counts() {
		return nil
	}
	sums := map[Label]int64{{entry.MemberID, entry.ProjectID, string(entry.Status), Minutes}: int64(entry.Minutes)}
	return slices.Concat(projects.TallyOfHours(entry), Hours.on(entry.Date, sums), waitingHours(entry))
}

// OfPurchase returns all that a purchase counts towards.
func OfPurchase(p *model.Purchase) []record.Tally {
	if p.Archived {
		return nil
	}
	of := func(figure Figure) Label { return Label{p.SupplierID, p.ProjectID, string(p.CostKind), figure} }
	sums := map[Label]int64{of(Count): 1, of(Net): p.Net.InCents(), of(VAT): p.VAT.InCents()}
	return append(projects.TallyOfPurchase(p), Purchases.on(p.Date, sums)...)
}

// OfExtra returns all that an extra counts towards.
func OfExtra(extra *model.Extra) []record.Tally { return withUnbilled(projects.TallyOfExtra(extra)) }

// OfDocument returns all that a document counts towards.
func OfDocument(doc *model.Document) []record.Tally {
	tallies := append(withUnbilled(projects.TallyOfDocument(doc)), unbilledOffProject(doc))
	switch {
	case doc.Fiscal():
		return append(tallies, Sales.on(doc.IssueDate, sold(doc))...)
	case doc.Counts() && (doc.Status == model.Accepted || doc.Status == model.Rejected):
		of := func(figure Figure) Label { return Label{doc.CustomerID, doc.ProjectID, string(doc.Status), figure} }
		return append(tallies, Answers.on(AnsweredOn(doc), map[Label]int64{of(Count): 1, of(Net): doc.Totals.Net.InCents()})...)
	default:
		return tallies
	}
}

// AnsweredOn returns the day on which a quote was marked as accepted or rejected.
// It is Lisbon's, because a sum must stay where it is if the firm changes its zone.
func AnsweredOn(quote *model.Document) model.Date {
	return model.Zone("Europe/Lisbon").DateOf(record.Choose(quote.Status == model.Accepted && !quote.AcceptedAt.IsZero(), quote.AcceptedAt, quote.UpdatedAt))
}

func sold(doc *model.Document) map[Label]int64 {
	sign, counted := int64(1), Count
	if doc.Type == model.CreditNote {
		sign, counted = -1, CreditNotes
	}
	of := func(class string, figure Figure) Label { return Label{doc.CustomerID, doc.ProjectID, class, figure} }
	net, vat := doc.Totals.Net.InCents(), doc.Totals.VATTotal.InCents()
	sums := map[Label]int64{of(Whole, counted): 1}
	rounding, first := doc.Totals.Gross.InCents()-net-vat, ""
	for i, group := range doc.Totals.VAT {
		class := group.Rate.String() + separator + group.ExemptionCode
		if i == 0 {
			first = class
		}
		sums[of(class, counted)] = 1
		sums[of(class, Net)] += sign * group.Base.InCents()
		sums[of(class, VAT)] += sign * group.Amount.InCents()
		net, vat = net-group.Base.InCents(), vat-group.Amount.InCents()
	}
	// The totals of a document that was issued elsewhere stand, even where its groups come to a cent more or less.
	sums[of(first, Net)] += sign * net
	sums[of(first, VAT)] += sign * vat
	sums[of(first, Rounding)] += sign * rounding
	return sums
}

// VATClass splits a class of Sales into its rate and its exemption code.
func VATClass(class string) (rate, code string) {
	rate, code, _ = strings.Cut(class, separator)
	return rate, code
}
