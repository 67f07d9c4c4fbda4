package reports

import (
	"cmp"
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/tallies"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// worked sums hours. Their cost is rounded once, at the end.
type worked struct {
	minutes, approved, uncosted int
	costMinutes                 money.Decimal
}

func (w *worked) add(sum tallies.Sum, costMinutes money.Decimal) {
	w.minutes += int(sum.N)
	if sum.Class == string(model.TimeApproved) {
		w.approved += int(sum.N)
	}
	if costMinutes.IsSet() {
		w.costMinutes = w.costMinutes.Add(costMinutes)
	} else {
		w.uncosted += int(sum.N)
	}
}

func (w *worked) figures() Figures {
	figures := Figures{Minutes: &w.minutes, MinutesApproved: &w.approved, MinutesUncosted: w.uncosted}
	if w.costMinutes.IsSet() || w.minutes == 0 {
		figures.Cost = w.costMinutes.Div(money.Int(60)).Cents()
	}
	return figures
}

func hours(ctx context.Context, s *record.Session, q Query) (Result, error) {
	wanted, err := q.jobs(ctx, s)
	if err != nil {
		return Result{}, err
	}
	members, err := s.Members(ctx)
	if err != nil {
		return Result{}, err
	}
	costs, names := map[model.ID]model.Timeline{}, map[model.ID]string{}
	for _, member := range members {
		costs[member.ID], names[member.ID] = member.Costs(), member.Name
	}
	// Hours are priced here, so that a cost can be set or corrected afterwards. A month in which one changed is priced by the day.
	byDay := func(month string) bool {
		return q.GroupBy == ByDay || q.GroupBy == ByWeek || slices.ContainsFunc(members, func(member *model.Member) bool {
			return matches(q.MemberID, member.ID) && costs[member.ID].ChangesWithin(month)
		})
	}
	var total worked
	rows, mondays := groups[worked]{}, map[model.Date]model.Date{}
	err = tallies.Hours.Each(ctx, s.Tenant, q.Days(), byDay, func(sum tallies.Sum) {
		if !matches(q.MemberID, sum.Who) || !wanted(sum.Project) {
			return
		}
		var costMinutes money.Decimal
		if cost := costs[sum.Who].On(sum.Date); cost.IsSet() {
			costMinutes = cost.Mul(money.Int(sum.N))
		}
		if q.GroupBy == ByWeek {
			if mondays[sum.Date] == "" {
				mondays[sum.Date] = sum.Date.Monday()
			}
			sum.Date = mondays[sum.Date]
		}
		total.add(sum, costMinutes)
		rows.of(q.GroupBy.keyOf(sum)).add(sum, costMinutes)
	})
	rows.fillGaps(q, s.Today())
	result := Result{Totals: total.figures(), Rows: rows.rows(q.GroupBy, (*worked).figures, func(a, b *Row) int {
		return cmp.Or(cmp.Compare(search.Plain(names[a.MemberID]), search.Plain(names[b.MemberID])), cmp.Compare(*b.Minutes, *a.Minutes))
	})}
	for _, row := range result.Rows {
		row.MemberName = names[row.MemberID]
	}
	return result, err
}
