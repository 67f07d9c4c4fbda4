package projects

import (
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// The sums in a project's tally. Money is in cents.
const (
	sumQuoted   = "quoted"
	sumExtras   = "extras"
	sumInvoiced = "invoiced"
	// sumConsumed is how much of the quotes and extras the invoices have used up.
	sumConsumed = "consumed"
	// sumUncosted is the revenue for which no cost was given, and sumCosted counts the lines and purchases that have one.
	sumUncosted    = "uncosted"
	sumCosted      = "costed"
	sumBudgetWork  = "budgetWork"
	sumBudgetGoods = "budgetGoods"
	sumBoughtWork  = "boughtWork"
	sumBoughtGoods = "boughtGoods"
	// sumBudgetUnsorted and sumBoughtUnsorted are the goods that count as such only for want of a cost kind.
	sumBudgetUnsorted = "budgetUnsorted"
	sumBoughtUnsorted = "boughtUnsorted"
	sumPaid           = "paid"
	sumOrdinary       = "ordinary"
	sumRefund         = "refund"
	// sumHoursBilled is the revenue of hours that were billed as such.
	sumHoursBilled = "hoursBilled"
	sumApproved    = "approved"
	// retentionUntil is followed by the day of release, if there is one: it arrives with no write.
	retentionUntil = "retention-"
	// bookedIn is followed by a month or a day, and a member. Hours are priced on
	// reading, so that a cost can be set or corrected afterwards.
	bookedIn = "booked-"
)

func tallyOf(project model.ID, sums map[string]int64) []record.Tally {
	return []record.Tally{{ID: project, Sums: sums}}
}

func tallyOfWork(project model.ID, sum string, work *model.Priced) []record.Tally {
	facts := &work.Kept.Facts
	return tallyOf(project, map[string]int64{
		sum: work.Totals.Net.InCents(), sumUncosted: facts.UncostedNet.InCents(), sumCosted: int64(facts.Costed),
		sumBudgetWork: facts.Budget.Work.InCents(), sumBudgetGoods: facts.Budget.Goods.InCents(), sumBudgetUnsorted: facts.Unsorted.InCents(),
	})
}

// TallyOfDocument counts an accepted quote, an invoice or a credit note.
func TallyOfDocument(doc *model.Document) []record.Tally {
	part := doc.Contribution()
	sums := map[string]int64{
		sumInvoiced: part.Invoiced.InCents(),
		sumConsumed: part.Within.Plus(part.Closed).Plus(part.Advance).InCents(),
		// Hours bring their own cost. Nothing budgets the rest of what is billed outside the quotes and extras.
		sumUncosted: part.Outside.InCents(),
	}
	switch {
	case doc.Type == model.Quote && doc.Status == model.Accepted && doc.Counts():
		return append(tallyOf(doc.ProjectID, sums), tallyOfWork(doc.ProjectID, sumQuoted, &doc.Priced)...)
	case doc.Kept.Absorbed != nil, doc.Type == model.CreditNote && doc.Issued():
		return tallyOf(doc.ProjectID, sums)
	case !doc.Fiscal():
		return nil
	}
	debt := doc.Debt()
	sums[sumUncosted] -= doc.Kept.Facts.HoursNet.InCents()
	sums[sumHoursBilled], sums[sumRefund] = doc.Kept.Facts.HoursNet.InCents(), debt.Refund.InCents()
	sums[sumPaid], sums[sumOrdinary] = debt.Paid.InCents(), debt.Ordinary.InCents()
	sums[retentionUntil+string(doc.RetentionReleaseDate)] = debt.Retention.InCents()
	return tallyOf(doc.ProjectID, sums)
}

// TallyOfExtra counts an approved extra.
func TallyOfExtra(extra *model.Extra) []record.Tally {
	if extra.Archived || extra.Status != model.ExtraApproved {
		return nil
	}
	return tallyOfWork(extra.ProjectID, sumExtras, &extra.Priced)
}

// TallyOfPurchase counts a purchase.
func TallyOfPurchase(p *model.Purchase) []record.Tally {
	if p.Archived {
		return nil
	}
	return tallyOf(p.ProjectID, map[string]int64{
		record.Choose(p.CostKind.IsWork(), sumBoughtWork, sumBoughtGoods): p.Net.InCents(), sumCosted: 1,
		sumBoughtUnsorted: record.Choose(p.CostKind == "", p.Net.InCents(), 0),
	})
}

// TallyOfHours counts hours that are not rejected. The project's row has them by
// month, which keeps it small; the days are read only for a month in which a member's cost changed.
func TallyOfHours(entry *model.TimeEntry) []record.Tally {
	if entry.Archived || entry.Status == model.TimeRejected || entry.ProjectID == "" {
		return nil
	}
	month, minutes := entry.Date.Month(), int64(entry.Minutes)
	return []record.Tally{
		{ID: entry.ProjectID, Sums: map[string]int64{
			booked(month, entry.MemberID): minutes, sumApproved: record.Choose(entry.Status == model.TimeApproved, minutes, 0),
		}},
		{ID: daysOf(entry.ProjectID, month), Sums: map[string]int64{booked(string(entry.Date), entry.MemberID): minutes}},
	}
}

func booked(when string, member model.ID) string { return bookedIn + when + "_" + string(member) }

func daysOf(project model.ID, month string) model.ID {
	return "days-" + project + "-" + model.ID(month)
}
