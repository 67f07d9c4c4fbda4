package crew

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/billed"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// workdays holds a row for each member's day of hours, and for each member's year of absences.
// A commit can depend on a row but not on a query, so hours that race for one day cannot both pass its limits.
const workdays store.Collection = "workdays"

func workdayKey(tenant *access.Tenant, member model.ID, day model.Date) store.Key {
	return tenant.Key(workdays, model.ID(day)+"-"+member)
}

func absenceKey(tenant *access.Tenant, member model.ID, day model.Date) store.Key {
	return tenant.Key(workdays, "away-"+model.ID(day[:len("2006")])+"-"+member)
}

// rowsAround names the rows of an entry's days, and of its member's absences.
func rowsAround(tenant *access.Tenant, t *model.TimeEntry) (keys []store.Key) {
	if t.MemberID == "" {
		return nil
	}
	for day := range t.Stints() {
		keys = append(keys, workdayKey(tenant, t.MemberID, day), absenceKey(tenant, t.MemberID, day))
	}
	return keys
}

// stintsByRow returns what an entry, which may be nil, puts in each workday.
func stintsByRow(tenant *access.Tenant, t *model.TimeEntry) map[store.Key]model.Stint {
	stints := map[store.Key]model.Stint{}
	for day, stint := range t.Stints() {
		stints[workdayKey(tenant, t.MemberID, day)] = stint
	}
	return stints
}

func bookWorkdays(ctx context.Context, c *access.Change, before, t *model.TimeEntry) error {
	former, present := stintsByRow(c.Tenant, before), stintsByRow(c.Tenant, t)
	touched := maps.Clone(former)
	maps.Copy(touched, present)
	for key := range touched {
		if former[key] == present[key] {
			continue
		}
		if err := access.Revise(ctx, c, key, func(day *model.Workday) error { *day = day.With(t.ID, present[key]); return nil }); err != nil {
			return err
		}
	}
	return nil
}

// verifyHours refuses hours that nobody could have worked, and warns of unlikely ones.
func verifyHours(ctx context.Context, c *access.Change, before, t *model.TimeEntry) error {
	if before != nil && before.Status != t.Status && t.Status != model.TimeApproved {
		if err := billed.RefuseIfInvoiced(ctx, c, t.ID); err != nil {
			return err
		}
	}
	earlier := cmp.Or(before, &model.TimeEntry{})
	added := record.Choose(earlier.MemberID == t.MemberID, nil, []model.ID{t.MemberID})
	if err := warnOfEnded(ctx, c, &t.Meta, added, newly(earlier.ProjectID, t.ProjectID)); err != nil {
		return err
	}
	former, stints := stintsByRow(c.Tenant, before), t.Stints()
	var ownDay model.Workday
	for _, date := range slices.Sorted(maps.Keys(stints)) {
		key := workdayKey(c.Tenant, t.MemberID, date)
		day, err := access.Peek[model.Workday](ctx, c, key)
		if err == nil {
			err = admit(day, date, former[key], stints[date])
		}
		if err != nil {
			return err
		}
		if date == t.Date {
			ownDay = day.With(t.ID, stints[date])
		}
	}
	return review(ctx, c.Tenant, c, t, ownDay)
}

// admit refuses a stint that makes a day impossible. A day that already was, from
// before there was this check, can still be corrected one entry at a time.
func admit(day model.Workday, date model.Date, former, stint model.Stint) error {
	for _, other := range day {
		if other.Entry != stint.Entry && stint.Overlaps(other) && !former.Overlaps(other) {
			from, to := other.Clocks()
			return fault.Field(fault.InvalidState, "start", msgHoursOverlap.With(date)).Revealing(msgOtherHours.With(other.Entry, from, to))
		}
	}
	if minutes := day.With(stint.Entry, stint).Minutes(); minutes > max(model.DayMinutes, day.Minutes()) {
		field := record.Choose(stint.To == 0, "minutes", "end")
		return fault.Field(fault.InvalidState, field, msgOverADay.With(date)).Revealing(msgDayTotal.With(model.Duration(minutes)))
	}
	return nil
}

// The codes of the warnings on hours that await a decision.
const (
	warnLongDay    = "long_day"
	warnRepeated   = "repeated"
	warnAbsent     = "absent"
	warnFutureDate = "future_date"
)

// review warns of what a person should see before approving an entry, given its day.
func review(ctx context.Context, tenant *access.Tenant, from store.Getter, t *model.TimeEntry, day model.Workday) error {
	// A replayed result comes with the warnings of its first time.
	t.Reviewed, t.Warnings = true, slices.DeleteFunc(t.Warnings, func(w model.Warning) bool {
		return w.Code == warnLongDay || w.Code == warnRepeated || w.Code == warnAbsent || w.Code == warnFutureDate
	})
	if !awaitsDecision(t) {
		return nil
	}
	language := tenant.Org.Language
	date := t.Date.Format(language)
	absences, _, err := store.Load[[]model.Absence](ctx, from, absenceKey(tenant, t.MemberID, t.Date))
	if minutes := day.Minutes(); minutes > model.LongDayMinutes {
		t.Warn(language, warnLongDay, msgLongDay.With(date, model.Duration(minutes)))
	}
	if day.Repeats(t.Stints()[t.Date]) {
		t.Warn(language, warnRepeated, msgRepeated.With(date))
	}
	if slices.ContainsFunc(absences, func(away model.Absence) bool { return away.Contradicts(t, tenant.Org.Timezone) }) {
		t.Warn(language, warnAbsent, msgAbsent.With(date))
	}
	if t.Date > tenant.Today() {
		t.Warn(language, warnFutureDate, msgFutureDate.With(date))
	}
	return err
}

func awaitsDecision(t *model.TimeEntry) bool { return t.Status == model.TimeRecorded && !t.Archived }

// finishHours works the warnings out on reading, since a later entry or absence can bring one about.
func finishHours(ctx context.Context, s *record.Session, entries []*model.TimeEntry) error {
	var (
		unreviewed []*model.TimeEntry
		keys       []store.Key
	)
	for _, t := range entries {
		if t.URL = WeekURL(s, t.Date); awaitsDecision(t) && !t.Reviewed {
			unreviewed, keys = append(unreviewed, t), append(keys, rowsAround(s.Tenant, t)...)
		}
	}
	return s.Rehearse(func(c *access.Change) error {
		_, err := c.Get(ctx, record.Distinct(keys)...)
		for _, t := range unreviewed {
			var day model.Workday
			if err == nil {
				day, err = access.Peek[model.Workday](ctx, c, workdayKey(s.Tenant, t.MemberID, t.Date))
			}
			if err == nil {
				err = review(ctx, s.Tenant, c, t, day)
			}
		}
		return err
	})
}

// absenceRows names the rows that list an assignment, which may be nil, as an absence.
func absenceRows(tenant *access.Tenant, a *model.Assignment) (keys []store.Key) {
	if a == nil || a.Kind != model.AssignmentAbsence || !a.Stands() || a.Start == "" || a.End == "" {
		return nil
	}
	// The text's own dates are within a day of the firm's, whatever its zone.
	date := func(m model.Moment) model.Date { return model.Date(m[:len("2006-01-02")]) }
	days := model.Days{First: date(a.Start).AddDays(-2), Last: date(a.End).AddDays(2)}
	if days.First.DaysUntil(days.Last) > 2*model.MaxAssignmentDays {
		return nil
	}
	for year := range days.Years() {
		for _, member := range a.MemberIDs {
			keys = append(keys, absenceKey(tenant, member, year.First))
		}
	}
	return keys
}

func bookAbsence(ctx context.Context, c *access.Change, before, a *model.Assignment) error {
	present := absenceRows(c.Tenant, a)
	for _, key := range record.Distinct(slices.Concat(absenceRows(c.Tenant, before), present)) {
		err := access.Revise(ctx, c, key, func(absences *[]model.Absence) error {
			*absences = slices.DeleteFunc(*absences, func(away model.Absence) bool { return away.Assignment == a.ID })
			if slices.Contains(present, key) {
				*absences = append(*absences, model.Absence{Assignment: a.ID, Start: a.Start, End: a.End})
				slices.SortFunc(*absences, func(x, y model.Absence) int { return cmp.Compare(x.Assignment, y.Assignment) })
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
