package imports

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/likeness"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// hoursRow may name its member and project, as a timesheet does.
type hoursRow struct {
	model.TimeEntry
	Member  string `json:"member,omitzero"`
	Project string `json:"project,omitzero"`
	keyed
	// MemberEmail finds a member whom a time tracker calls by another name.
	MemberEmail string `json:"memberEmail,omitzero"`
}

type timeRow = incoming[*model.TimeEntry]

func importHours(ctx context.Context, run *importRun, rows []*hoursRow) error {
	members := directory[*model.Member]{field: "member", collection: store.Members, names: func(m *model.Member) []string {
		return []string{m.Name, string(m.Email)}
	}}
	projects := directory[*model.Project]{field: "project", collection: store.Projects, names: func(p *model.Project) []string {
		return []string{p.Name, p.Reference}
	}}
	var entries []*timeRow
	for i, row := range rows {
		if row == nil {
			continue
		}
		entry := row.TimeEntry
		err := members.resolve(ctx, run.Tenant, row.Member, &entry.MemberID)
		if entry.MemberID == "" && row.MemberEmail != "" {
			if byEmail := members.resolve(ctx, run.Tenant, row.MemberEmail, &entry.MemberID); byEmail == nil || err == nil {
				err = byEmail
			}
		}
		key := row.keyed
		if entry.MemberID == "" && err == nil {
			if entry.MemberID, err = whoseHours(ctx, run, &members, row); err != nil {
				return err
			}
			// Two people's own exports may have the same rows.
			key.RowKey = record.Choose(key.RowKey == "", "", key.RowKey+"\n"+string(entry.MemberID))
		}
		err = cmp.Or(err, projects.resolve(ctx, run.Tenant, row.Project, &entry.ProjectID))
		if err = cmp.Or(err, requireField("memberId", entry.MemberID != ""), requireField("date", entry.Date != "")); err == nil {
			// A row is compared by its minutes. One that cannot be measured is refused when it is saved.
			entry.Kind, _ = cmp.Or(entry.Kind, model.TimeWork), entry.Measure(run.Org.Timezone, 0)
			entries = append(entries, newIncoming(crew.TimeEntries, i, &entry, key))
		} else if err := run.note(i, err); err != nil {
			return err
		}
	}
	// Hours that came in before may have been corrected or approved since, so a row only gives a project to those that have none.
	return rules[*model.TimeEntry]{
		kind:       crew.TimeEntries,
		name:       func(entry *model.TimeEntry) string { return string(entry.Date) },
		identity:   func(*model.TimeEntry) (string, string) { return "", "" },
		seek:       func(entry *model.TimeEntry, tags wanted) { tags.add(anyRecord, crew.DayTag(entry)) },
		meets:      func(entry *model.TimeEntry) []string { return []string{crew.DayTag(entry)} },
		compare:    compareHours,
		reconsider: func(m *matcher[*model.TimeEntry]) { weighDays(run, m) },
		update: func(row *timeRow, stored *model.TimeEntry) *model.TimeEntry {
			given := *stored
			if stored.Status == model.TimeRecorded && row.heldBy(stored) < 0 {
				given.ProjectID = cmp.Or(stored.ProjectID, row.value.ProjectID)
			}
			return &given
		},
		complete: func(*model.TimeEntry) error { return nil },
	}.importAll(ctx, run, entries)
}

// whoseHours returns the member of a row that names none: the one that the call gives, or for a file the firm's only one.
func whoseHours(ctx context.Context, run *importRun, members *directory[*model.Member], row *hoursRow) (model.ID, error) {
	if run.target.MemberID != "" || row.RowKey == "" {
		return run.target.MemberID, nil
	}
	if err := members.load(ctx, run.Tenant); err != nil || len(members.all) == 1 {
		return cmp.Or(members.all...), err
	}
	return "", fault.Invalid("memberId", msgWhoseHours)
}

func compareHours(row *timeRow, stored *model.TimeEntry) grade {
	given, byKey := row.value, row.heldBy(stored) >= 0
	if row.ImportKey != "" {
		return record.Choose(byKey, certain, unrelated)
	}
	related := !stored.Archived && crew.DayTag(given) == crew.DayTag(stored) && given.Kind == stored.Kind && likeness.Agree(given.ProjectID, stored.ProjectID)
	timed := given.Start != "" && stored.Start != ""
	// Seconds are rounded in more ways than one.
	near := func(a, b int) bool { return a-b <= 1 && b-a <= 1 }
	equal := related && near(given.Minutes, stored.Minutes) && (given.Minutes == stored.Minutes || given.Start != "" || stored.Start != "") &&
		(!timed || near(minuteOf(given.Start), minuteOf(stored.Start)))
	whole := given.ProjectID == stored.ProjectID && (given.Start == "") == (stored.Start == "")
	switch {
	case equal && whole && given.Note == stored.Note:
		return certain
	case byKey:
		return same
	case equal:
		return record.Choose(whole, likely, perhaps)
	case related && !timed && stored.Status != model.TimeRejected:
		return similar
	case !stored.Archived && !related && crew.DayTag(given) == crew.DayTag(stored) && given.Minutes+stored.Minutes > longestDay:
		return similar
	}
	return unrelated
}

func minuteOf(clock model.Clock) int {
	at, _ := time.Parse("15:04", string(clock))
	return at.Hour()*60 + at.Minute()
}

// longestDay is in minutes. Rows that take a day past it, beside hours that they may repeat, are not believed.
const longestDay = 12 * 60

// weighDays compares a day's new rows with the hours that no row accounts for, which may be the same ones, cut or counted otherwise.
func weighDays(run *importRun, m *matcher[*model.TimeEntry]) {
	days := map[string][]*timeRow{}
	repeatable := func(row *timeRow) []option[*model.TimeEntry] {
		return slices.DeleteFunc(m.left(row, similar), func(o option[*model.TimeEntry]) bool {
			return o.record.Kind != row.value.Kind || !likeness.Agree(o.record.ProjectID, row.value.ProjectID)
		})
	}
	for _, row := range m.rows {
		if len(repeatable(row)) > 0 {
			days[crew.DayTag(row.value)] = append(days[crew.DayTag(row.value)], row)
		}
	}
	// A timesheet that comes again with another length in a row is being corrected.
	comesAgain := slices.ContainsFunc(m.rows, func(row *timeRow) bool {
		return row.RowKey != "" && row.match != nil && row.heldBy(row.match.record) >= 0
	})
	for _, rows := range days {
		given, stored, counted := 0, 0, map[model.ID]bool{}
		for _, row := range rows {
			given += row.value.Minutes
			for _, other := range repeatable(row) {
				if !counted[other.id()] {
					stored, counted[other.id()] = stored+other.record.Minutes, true
				}
			}
		}
		doubtful := given+stored > longestDay || (comesAgain && slices.ContainsFunc(rows, func(row *timeRow) bool {
			return slices.ContainsFunc(repeatable(row), func(o option[*model.TimeEntry]) bool { return likeness.Agree(o.record.Note, row.value.Note) })
		}))
		if given != stored && doubtful {
			run.refuse(rows[0].index, fault.Field(fault.InvalidArgument, "minutes", msgOtherHours.With(model.Duration(given))).
				Revealing(msgHoursThere.With(model.Duration(stored), model.Duration(given+stored))))
		}
		for _, row := range rows {
			row.covered = given == stored || doubtful
		}
	}
}

// directory finds records by name, whatever its case and accents. It reads them at the first need.
type directory[R model.Record] struct {
	field      string
	collection store.Collection
	names      func(R) []string
	ids        map[string][]model.ID
	all        []model.ID
	// called are the names that people know the records by, and alike those that are like each unknown one.
	called []string
	alike  map[string][]string
}

// resolve sets id to the one record with that name, if a name is given.
func (d *directory[R]) resolve(ctx context.Context, tenant *access.Tenant, name string, id *model.ID) error {
	if name == "" {
		return nil
	}
	if err := d.load(ctx, tenant); err != nil {
		return err
	}
	found := record.Distinct(d.ids[search.Plain(name)])
	switch {
	case len(found) == 0:
		return fault.Field(fault.InvalidArgument, d.field, msgImportUnknownName.With(Excerpt(name, nameBytes))).Revealing(d.suggest(name))
	case len(found) > 1 || (*id != "" && *id != found[0]):
		return fault.Invalid(d.field, msgImportSharedName.With(Excerpt(name, nameBytes)))
	}
	*id = found[0]
	return nil
}

// suggest words the names that are like an unknown one, if any is.
func (d *directory[R]) suggest(name string) i18n.Text {
	if _, done := d.alike[name]; !done {
		d.alike[name] = slices.DeleteFunc(slices.Clone(d.called), func(known string) bool { return !likeness.Related(name, known) })
		slices.Sort(d.alike[name])
	}
	if len(d.alike[name]) == 0 {
		return nil
	}
	return msgDidYouMean.With(model.Enumerate(d.alike[name]))
}

func (d *directory[R]) load(ctx context.Context, tenant *access.Tenant) error {
	if d.ids != nil {
		return nil
	}
	records, err := store.All[R](ctx, tenant, "", d.collection)
	if err != nil {
		return err
	}
	d.ids, d.alike = map[string][]model.ID{}, map[string][]string{}
	for _, value := range records {
		if id := value.Base().ID; !value.Base().Archived {
			d.all, d.called = append(d.all, id), append(d.called, d.names(value)[0])
			for _, known := range record.Present(append(d.names(value), string(id))...) {
				d.ids[search.Plain(known)] = append(d.ids[search.Plain(known)], id)
			}
		}
	}
	return nil
}
