package crew

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// MemberPlan is where one member is on each of some days.
type MemberPlan struct {
	Member *model.Member
	Days   []PlannedDay
}

// PlannedDay is one member's day.
type PlannedDay struct {
	Date model.Date
	// Off marks a day on which the firm does not normally work.
	Off bool
	// Assignments take the member's time on the day, earliest first. Clashes are those of them that overlap another.
	Assignments, Clashes []*model.Assignment
}

// Plan returns the days, which have both ends, of each member who is active or has something on them. The oldest member is first.
func Plan(ctx context.Context, s *record.Session, days model.Days) ([]MemberPlan, error) {
	plans, err := PlanWithoutNames(ctx, s, days)
	if err != nil {
		return nil, err
	}
	var names []model.Name
	for _, plan := range plans {
		for _, day := range plan.Days {
			for _, a := range day.Assignments {
				names = append(names, model.ProjectName(a.ProjectID, &a.ProjectName))
			}
		}
	}
	return plans, record.FillNames(ctx, s.Tenant, names)
}

// PlanWithoutNames is Plan for a caller that does not show the assignments' projects, and so need not read them.
func PlanWithoutNames(ctx context.Context, s *record.Session, days model.Days) (plans []MemberPlan, err error) {
	var (
		group       errgroup.Group
		members     []*model.Member
		assignments []*model.Assignment
	)
	group.Go(func() (err error) { members, err = s.Members(ctx); return err })
	group.Go(func() (err error) {
		assignments, err = Assignments.Tagged(ctx, s.Tenant, record.DayTags(days)...)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	type seat struct {
		member model.ID
		date   model.Date
	}
	zone, taken, busy := s.Org.Timezone, map[seat][]*model.Assignment{}, map[model.ID]bool{}
	for _, a := range slices.Backward(assignments) {
		for date := range a.OccupiedDays(s.Org, days) {
			for _, id := range a.MemberIDs {
				taken[seat{id, date}], busy[id] = append(taken[seat{id, date}], a), true
			}
		}
	}
	var blank []PlannedDay
	for date := range days.Each() {
		blank = append(blank, PlannedDay{Date: date, Off: s.Org.IsDayOff(date)})
	}
	for _, member := range slices.Backward(members) {
		if !member.Active && !busy[member.ID] {
			continue
		}
		plan := MemberPlan{member, slices.Clone(blank)}
		for i := range plan.Days {
			day := &plan.Days[i]
			day.Assignments = taken[seat{member.ID, day.Date}]
			slices.SortStableFunc(day.Assignments, func(a, b *model.Assignment) int { return zone.Begin(a.Start).Compare(zone.Begin(b.Start)) })
			day.findClashes(s.Org)
		}
		plans = append(plans, plan)
	}
	return plans, nil
}

func (d *PlannedDay) findClashes(org *model.Organization) {
	for _, a := range d.Assignments {
		if slices.ContainsFunc(d.Assignments, func(other *model.Assignment) bool { return other != a && a.ClashesOn(other, org, d.Date) }) {
			d.Clashes = append(d.Clashes, a)
		}
	}
}

// PlanURL returns the console's page of the plan for a day's week.
func PlanURL(s *record.Session, day model.Date) string { return weekURL(s, &aboutAssignments, day) }
