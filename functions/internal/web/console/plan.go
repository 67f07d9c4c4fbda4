package console

import (
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/record"
)

type plan struct {
	Week week
	Rows []planRow
}

type planRow struct {
	Member string
	Cells  []planCell
}

type planCell struct {
	Day   model.Date
	Slots []slot
}

// slot is an assignment on one day.
type slot struct {
	*model.Assignment
	Project, Href, Hours string
	// Opens marks the first day in the week, which shows the notes.
	Opens, Clashes bool
}

func showPlan(v *visit) error {
	w, err := v.week()
	if err != nil {
		return err
	}
	assignments, err := everyPage(v, crew.Assignments, func(l record.Listing) record.Filter[*model.Assignment] {
		return crew.AssignmentFilter{Period: w.Period, Listing: l}
	})
	if err != nil {
		return err
	}
	sites, err := v.projectNames(each(assignments, func(a *model.Assignment) model.ID { return a.ProjectID })...)
	if err != nil {
		return err
	}
	members, err := v.Members(v.ctx)
	if err != nil {
		return err
	}
	byMember := map[model.ID][]*model.Assignment{}
	for _, a := range assignments {
		for _, id := range a.MemberIDs {
			byMember[id] = append(byMember[id], a)
		}
	}
	data := plan{Week: w}
	for _, member := range slices.Backward(members) {
		if own := byMember[member.ID]; member.Active || len(own) > 0 {
			data.Rows = append(data.Rows, planRow{member.Name, each(w.Days, func(day model.Date) planCell { return v.planCell(day, own, sites) })})
		}
	}
	return show(v, "plan", data)
}

func (v *visit) planCell(day model.Date, own []*model.Assignment, sites names) planCell {
	zone := v.Org.Timezone
	own = slices.DeleteFunc(slices.Clone(own), func(a *model.Assignment) bool {
		return !a.Days(zone).Has(day) || (a.Stands() && !a.Occupies(v.Org, day))
	})
	slices.SortStableFunc(own, func(a, b *model.Assignment) int { return zone.Begin(a.Start).Compare(zone.Begin(b.Start)) })
	clock := func(m model.Moment, on model.Date) string {
		if m.IsDate() || on != day {
			return ""
		}
		return zone.Begin(m).Format("15:04")
	}
	return planCell{day, each(own, func(a *model.Assignment) slot {
		days := a.Days(zone)
		s := slot{
			Assignment: a, Project: sites[a.ProjectID], Href: v.link("projects", a.ProjectID), Opens: day == days.First || day == day.Monday(),
			Clashes: slices.ContainsFunc(own, func(other *model.Assignment) bool { return other != a && a.ClashesOn(other, v.Org, day) }),
		}
		if from, to := clock(a.Start, days.First), clock(a.End, days.Last); from+to != "" {
			s.Hours = from + "–" + to
		}
		return s
	})}
}
