package console

import (
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/record"
)

type plan struct {
	Week week
	Rows []planRow
}

type planRow struct {
	Member *model.Member
	Cells  []planCell
}

type planCell struct {
	Day   model.Date
	Off   bool
	Slots []slot
}

// slot is an assignment on one day.
type slot struct {
	*model.Assignment
	Hours   string
	Clashes bool
}

func showPlan(v *visit) error {
	w, err := v.week()
	if err != nil {
		return err
	}
	plans, err := crew.Plan(v.ctx, v.Session, model.Days{First: w.From, Last: w.To})
	if err != nil {
		return err
	}
	return show(v, "plan", plan{w, each(plans, func(p crew.MemberPlan) planRow { return planRow{p.Member, each(p.Days, v.planCell)} })})
}

func (v *visit) planCell(day crew.PlannedDay) planCell {
	zone := v.Org.Timezone
	clock := func(m model.Moment, on model.Date) string {
		if m.IsDate() || on != day.Date {
			return ""
		}
		return zone.Begin(m).Format("15:04")
	}
	return planCell{day.Date, day.Off, each(day.Assignments, func(a *model.Assignment) slot {
		s, days := slot{Assignment: a, Clashes: slices.Contains(day.Clashes, a)}, a.Days(zone)
		if from, to := clock(a.Start, days.First), clock(a.End, days.Last); from+to != "" {
			s.Hours = from + "–" + to
		}
		return s
	})}
}

func assignmentEntries(v *visit, list []*model.Assignment) ([]entry, error) {
	return each(list, func(a *model.Assignment) entry {
		when := strings.Join(slices.Compact([]string{v.moment(a.Start), v.moment(a.End)}), " – ")
		return entry{
			Href: v.link("plan", a.ID), Title: strings.Join(a.MemberNames, ", "), Status: string(a.Status),
			Detail: dotted(record.Choose(a.Kind == model.AssignmentWork, "", v.label(string(a.Kind))), a.Title, a.ProjectName, when),
		}
	}), nil
}
