package reports

import (
	"cmp"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
)

// longestGap is the most days in a row for which empty rows are shown. One mistyped year must not fill pages with them.
const longestGap = 2 * 366

// fillGaps gives an empty month or week its row, so that a series can be drawn as it
// is. It does so within the period and up to today, if the report has any row at all.
func (g groups[T]) fillGaps(q Query, today model.Date) {
	if len(g) == 0 || (q.GroupBy != ByMonth && q.GroupBy != ByWeek) {
		return
	}
	var marks []model.Date
	for key := range g {
		marks = append(marks, model.Date((key + "-01")[:len(today)]))
	}
	first, last := slices.Min(marks), slices.Max(marks)
	marks = append(marks, min(first, cmp.Or(q.From, first)), max(last, min(today, q.To)))
	slices.Sort(marks)
	for i := 1; i < len(marks); i++ {
		if marks[i-1].DaysUntil(marks[i]) > longestGap {
			continue
		}
		gap := model.Days{First: marks[i-1], Last: marks[i]}
		if q.GroupBy == ByWeek {
			for monday := gap.First.Monday(); monday <= gap.Last; monday = monday.AddDays(7) {
				g.of(string(monday))
			}
			continue
		}
		for month := range gap.Months() {
			g.of(month.First.Month())
		}
	}
}
