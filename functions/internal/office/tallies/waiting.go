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
	unbilledID     model.ID = "waiting-unbilled"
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
	rows, err := tenant.Get(ctx, tenant.Key(store.Tallies, waitingHoursID))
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
			sums[Label{Project: tally.ID, Figure: Net}.String()] += projects.UnbilledIn(tally)
		}
	}
	return append(ofProject, record.Tally{ID: unbilledID, Sums: sums})
}

// Unbilled returns the projects that have agreed work left to bill, however long ago they ended.
func Unbilled(ctx context.Context, tenant *access.Tenant) (ids []model.ID, err error) {
	rows, err := tenant.Get(ctx, tenant.Key(store.Tallies, unbilledID))
	if err != nil {
		return nil, err
	}
	each(rows[0].Counts, "", func(sum Sum) {
		if sum.N > 0 {
			ids = append(ids, sum.Project)
		}
	})
	return ids, nil
}
