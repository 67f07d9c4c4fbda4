package crew

import (
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// The codes of the warnings on what a caller has probably got wrong. They are given once, with the save.
const (
	warnMemberLeft   = "member_inactive"
	warnJobEnded     = "project_ended"
	warnDaysOff      = "days_off"
	warnOldDate      = "old_date"
	warnFewMinutes   = "few_minutes"
	warnHoursThatDay = "hours_recorded"
)

// warnOfEnded looks at newly linked members and projects, whose rows the save has read already.
func warnOfEnded(ctx context.Context, c *access.Change, meta *model.Meta, memberIDs []model.ID, projectID model.ID) error {
	members, err := record.LoadMany[*model.Member](ctx, c.Tenant, c, store.Members, memberIDs)
	for _, id := range memberIDs {
		if member := members[id]; member != nil && !member.Active {
			meta.Warn(c.Org.Language, warnMemberLeft, msgMemberLeft.With(member.Name))
		}
	}
	if err != nil || projectID == "" {
		return err
	}
	project, _, err := store.Load[*model.Project](ctx, c, c.Key(store.Projects, projectID))
	if project != nil && (project.Status == model.ProjectCompleted || project.Status == "lost") {
		meta.Warn(c.Org.Language, warnJobEnded, msgJobEnded.With(project.Name))
	}
	return err
}

// newly returns id unless it is the former one.
func newly(former, id model.ID) model.ID { return record.Choose(former == id, "", id) }

func verifyAssignment(ctx context.Context, c *access.Change, before, a *model.Assignment) error {
	if before == nil {
		before = &model.Assignment{}
	}
	added := slices.DeleteFunc(slices.Clone(a.MemberIDs), func(id model.ID) bool { return slices.Contains(before.MemberIDs, id) })
	moved := before.Start != a.Start || before.End != a.End
	if skipped := a.SkippedEnds(c.Org); a.Idle(c.Org) {
		a.Warn(c.Org.Language, warnDaysOff, msgOnlyDaysOff)
	} else if moved && skipped != nil {
		a.Warn(c.Org.Language, warnDaysOff, msgEndsSkipped.With(enumerate(skipped, c.Org.Language)))
	}
	if err := warnOfEnded(ctx, c, &a.Meta, added, newly(before.ProjectID, a.ProjectID)); err != nil {
		return err
	}
	if a.Kind != model.AssignmentAbsence || !a.Stands() || (!moved && len(added) == 0 && before.Kind == a.Kind) {
		return nil
	}
	return warnOfHoursWorked(ctx, c, a)
}

// warnOfHoursWorked looks for hours in an absence. Those that are approved already would show it nowhere else.
func warnOfHoursWorked(ctx context.Context, c *access.Change, a *model.Assignment) error {
	var (
		keys []store.Key
		days []model.Date
	)
	for day := range a.OccupiedDays(c.Org, model.Days{Last: c.Today()}) {
		if _, _, partly := a.PartOf(day, c.Org.Timezone); !partly && len(keys) < record.MaxRowsRead {
			for _, member := range a.MemberIDs {
				keys, days = append(keys, workdayKey(c.Tenant, member, day)), append(days, day)
			}
		}
	}
	rows, err := c.Get(ctx, keys...)
	var worked []model.Date
	for i, row := range rows {
		if row.Exists() {
			worked = append(worked, days[i])
		}
	}
	if worked != nil {
		a.Warn(c.Org.Language, warnHoursThatDay, msgHoursInAbsence.With(enumerate(slices.Compact(worked), c.Org.Language)))
	}
	return err
}

// doubts are the slips that one call repeats for a whole crew: a wrong year or week, and hours given as minutes.
func (h Hours) doubts(tenant *access.Tenant) []model.Warning {
	const longAgoDays, fewestMinutes = 300, 13
	var meta model.Meta
	language := tenant.Org.Language
	warnOfDates := func(code string, text i18n.Phrase, doubtful func(model.Date) bool) {
		if dates := slices.DeleteFunc(record.Distinct(h.Dates), func(date model.Date) bool { return !doubtful(date) }); len(dates) > 0 {
			meta.Warn(language, code, text.With(enumerate(dates, language)))
		}
	}
	warnOfDates(warnOldDate, msgLongAgo, func(date model.Date) bool { return date.DaysUntil(tenant.Today()) > longAgoDays })
	warnOfDates(warnDaysOff, msgWorkedDaysOff, tenant.Org.IsDayOff)
	if h.Minutes > 0 && h.Minutes < fewestMinutes {
		meta.Warn(language, warnFewMinutes, msgFewMinutes.With(h.Minutes, 60*h.Minutes))
	}
	return meta.Warnings
}

func enumerate(dates []model.Date, language i18n.Language) i18n.Text {
	texts := make([]string, len(dates))
	for i, date := range dates {
		texts[i] = date.Format(language)
	}
	return model.Enumerate(texts)
}
