package reports

import (
	"cmp"
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/record"
)

const maxAvailabilityDays = 366

// availability covers a week from today, unless it is told otherwise.
func availability(ctx context.Context, s *record.Session, q Query) (result Result, err error) {
	days := model.Days{First: cmp.Or(q.From, min(s.Today(), cmp.Or(q.To, s.Today())))}
	if days.Last = cmp.Or(q.To, days.First.AddDays(6)); days.First.DaysUntil(days.Last) >= maxAvailabilityDays {
		return result, fault.Invalid("to", msgPeriodTooLong.With(maxAvailabilityDays))
	}
	plans, err := crew.PlanWithoutNames(ctx, s, days)
	result.DaysOff = slices.DeleteFunc(slices.Collect(days.Each()), func(day model.Date) bool { return !s.Org.IsDayOff(day) })
	// Whoever asks about a Saturday alone wants to know who could work on it.
	allOff := len(result.DaysOff) > days.First.DaysUntil(days.Last)
	if len(result.DaysOff) == 0 {
		result.DaysOff = nil
	}
	for _, plan := range plans {
		if !plan.Member.Active || !matches(q.MemberID, plan.Member.ID) {
			continue
		}
		row := &Row{MemberID: plan.Member.ID, MemberName: plan.Member.Name, Free: []model.Date{}}
		for _, day := range plan.Days {
			row.PartDays = append(row.PartDays, partsOf(day, s.Org.Timezone)...)
			switch works, away := slices.ContainsFunc(day.Assignments, isWork), awayAllDay(day, s.Org.Timezone); {
			case works && !away:
				row.Planned = append(row.Planned, day.Date)
			case day.Off && !allOff && !works:
			case away:
				row.Absent = append(row.Absent, day.Date)
			default:
				row.Free = append(row.Free, day.Date)
			}
		}
		result.Rows = append(result.Rows, row)
	}
	result.Totals.Count = new(len(result.Rows))
	return result, err
}

func isWork(a *model.Assignment) bool { return a.Kind != model.AssignmentAbsence }

func awayAllDay(day crew.PlannedDay, zone model.Zone) bool {
	return slices.ContainsFunc(day.Assignments, func(a *model.Assignment) bool {
		return !isWork(a) && model.Absence{Start: a.Start, End: a.End}.Fills(day.Date, zone)
	})
}

// partsOf returns what takes less than a working day's worth of a day.
func partsOf(day crew.PlannedDay, zone model.Zone) (parts []PartDay) {
	for _, a := range day.Assignments {
		if from, to, partly := a.PartOf(day.Date, zone); partly {
			parts = append(parts, PartDay{day.Date, from, to, a.Kind})
		}
	}
	return parts
}
