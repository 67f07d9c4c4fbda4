package tallies

import (
	"cmp"
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Each of these is one row for the whole firm.
const (
	waitingHoursID model.ID = "waiting-hours"
	// These two hold what is left to bill: by project, and by family for the quotes that have no project.
	unbilledJobsID   model.ID = "unbilled-jobs"
	unbilledQuotesID model.ID = "unbilled-quotes"
)

func waitingHours(entry *model.TimeEntry) []record.Tally {
	if entry.Status != model.TimeRecorded {
		return nil
	}
	of := func(figure Figure) string { return Label{Class: string(entry.Date.Monday()), Figure: figure}.String() }
	return []record.Tally{{ID: waitingHoursID, Sums: map[string]int64{of(Count): 1, of(Minutes): int64(entry.Minutes)}}}
}

// WaitingWeek is a week's hours that no person has approved or rejected.
type WaitingWeek struct {
	Monday         model.Date
	Count, Minutes int
}

// WaitingWeeks returns the weeks that have such hours, oldest first.
func WaitingWeeks(ctx context.Context, tenant *access.Tenant) (weeks []WaitingWeek, err error) {
	rows, err := store.GetTallies(ctx, tenant, tenant.Key(store.Tallies, waitingHoursID))
	if err != nil {
		return nil, err
	}
	each(rows[0].Counts, "", func(sum Sum) {
		if sum.Figure == Count {
			sum.Figure = Minutes
			weeks = append(weeks, WaitingWeek{model.Date(sum.Class), int(sum.N), int(rows[0].Counts[sum.String()])})
		}
	})
	slices.SortFunc(weeks, func(a, b WaitingWeek) int { return cmp.Compare(a.Monday, b.Monday) })
	return weeks, nil
}

// withUnbilled adds to a record's tallies for its project what they leave unbilled there.
func withUnbilled(ofProject []record.Tally) []record.Tally {
	sums := map[string]int64{}
	for _, tally := range ofProject {
		if tally.ID != "" {
			sums[string(tally.ID)] += projects.UnbilledIn(tally)
		}
	}
	return append(ofProject, record.Tally{ID: unbilledJobsID, Sums: sums, Open: true})
}

// unbilledOffProject counts an accepted quote that has no project, and what bills it.
func unbilledOffProject(doc *model.Document) record.Tally {
	tally := record.Tally{ID: unbilledQuotesID, Open: true}
	switch bill := doc.QuoteBill(); {
	case doc.Type == model.Quote && doc.ProjectID == "":
		part := doc.Contribution()
		tally.Sums = map[string]int64{string(doc.Family()): part.Agreed.Minus(part.Within).InCents()}
	case doc.Issued() && bill != nil && doc.Kept.Billing.OffProject:
		tally.Sums = map[string]int64{string(bill.Ledger): -bill.Work.Sum().Plus(bill.Advance.Sum()).Plus(bill.Closed).InCents()}
	}
	return tally
}

// Unbilled returns the net cents of agreed work that are left to bill: by project,
// however long ago it ended, and by the first quote of each family that has no project.
func Unbilled(ctx context.Context, tenant *access.Tenant) (byProject, byQuote map[model.ID]int64, err error) {
	rows, err := store.GetTallies(ctx, tenant, tenant.Key(store.Tallies, unbilledJobsID), tenant.Key(store.Tallies, unbilledQuotesID))
	if err != nil {
		return nil, nil, err
	}
	left := func(row store.Row) map[model.ID]int64 {
		sums := map[model.ID]int64{}
		for id, cents := range row.Counts {
			if cents > 0 {
				sums[model.ID(id)] = cents
			}
		}
		return sums
	}
	return left(rows[0]), left(rows[1]), nil
}
