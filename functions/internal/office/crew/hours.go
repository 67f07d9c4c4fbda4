package crew

import (
	"cmp"
	"context"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/billed"
	"github.com/aedifica/aedifica/functions/internal/office/tallies"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

var aboutTimeEntries = record.About{
	Name:       "time_entry",
	Collection: store.TimeEntries,
	One:        i18n.Phrase{EN: "Time entry", PT: "Registo de horas"},
	Many:       i18n.Phrase{EN: "Hours", PT: "Horas"},
	Hint:       i18n.Phrase{EN: "time entry (see list_time_entries)", PT: "registo de horas (veja list_time_entries)"},
	Keeps:      []store.Declaration{{Name: workdays, FirmData: true, Derived: true}},
	Section:    "hours",
	Menu:       60,
	Icon:       "M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l3.5 2",
	Route:      "time-entries",
	Sample:     `{"note":$text,"memberId":$memberId,"date":"2027-03-01","minutes":60}`,
	Tools: record.Tools{
		List: record.Tool{
			Name: "list_time_entries", Title: "List hours", Toolset: access.Standard,
			Description: "List single time entries, to correct or bill them. For totals, use get_report.",
		},
		Get: record.Tool{
			Name: "get_time_entry", Title: "Get hours",
			Description: "Read one time entry.",
		},
		Create: record.Tool{
			Name: "create_time_entry", Title: "Create a time entry", Toolset: access.Standard,
			Description: "Record one member's hours on one day. For more members or days, use log_hours.",
		},
		Update: record.Tool{
			Name: "update_time_entry", Title: "Update hours", Toolset: access.Standard,
			Description: "Correct or archive a time entry that no person has approved or rejected.",
		},
	},
}

// TimeEntries are the hours that members worked.
var TimeEntries = &record.Kind[*model.TimeEntry]{
	About:    aboutTimeEntries,
	Filter:   record.FilterOf[TimeFilter](),
	Prefetch: billed.Prefetch,
	Reserved: func(t *model.TimeEntry) string { return record.StatusUnless(t.Status, model.TimeRecorded) },
	Asks:     map[model.Action]func(*model.TimeEntry) error{model.ActionApproveTime: undecided},
	Facets: func(t *model.TimeEntry) []string {
		return []string{record.Facet("memberId", t.MemberID), record.Facet("projectId", t.ProjectID), record.Facet("kind", t.Kind), record.Facet("status", t.Status), DayTag(t)}
	},
	Days: func(t *model.TimeEntry, _ model.Zone) model.Days { return record.OneDay(t.Date) },
	Links: func(t *model.TimeEntry) []record.Link {
		return []record.Link{record.LinkTo("memberId", store.Members, t.MemberID), record.LinkTo("projectId", store.Projects, t.ProjectID)}
	},
	Frozen: undecided,
	Settle: func(ctx context.Context, c *access.Change, before, t *model.TimeEntry) error {
		t.Kind, t.Status = cmp.Or(t.Kind, model.TimeWork), model.TimeRecorded
		if before == nil {
			return t.Measure(c.Org.Timezone, 0)
		}
		return cmp.Or(t.Measure(c.Org.Timezone, before.Minutes), billed.Warn(ctx, c, &t.Meta))
	},
	Reads:   rowsAround,
	Verify:  verifyHours,
	Derive:  bookWorkdays,
	Finish:  finishHours,
	Tallies: tallies.OfHours,
}

// DayTag finds the hours of an entry's member on its day.
func DayTag(t *model.TimeEntry) string {
	return record.Facet("memberDay", string(t.MemberID)+" "+string(t.Date))
}

// TimeFilter selects time entries.
type TimeFilter struct {
	MemberID  model.ID         `json:"memberId,omitzero"`
	ProjectID model.ID         `json:"projectId,omitzero"`
	Kind      model.TimeKind   `json:"kind,omitzero"`
	Status    model.TimeStatus `json:"status,omitzero"`
	record.Period
	record.Listing
}

// Selection implements record.Filter.
func (f TimeFilter) Selection() record.Selection[*model.TimeEntry] {
	return record.Selection[*model.TimeEntry]{
		Listing: f.Listing, Period: f.Period,
		Facets: []string{record.Facet("projectId", f.ProjectID), record.Facet("memberId", f.MemberID), record.Facet("status", f.Status), record.Facet("kind", f.Kind)},
	}
}

// JudgeHours approves or rejects time entries, all or none, which freezes them.
func JudgeHours(ctx context.Context, person *access.Person, approve bool, shown ...record.VersionRef) error {
	status := record.Choose(approve, model.TimeApproved, model.TimeRejected)
	return record.Step(ctx, person, TimeEntries, string(status), func(_ *access.Change, entry *model.TimeEntry) error {
		err := TimeEntries.Frozen(entry)
		entry.Status = status
		return err
	}, shown...)
}

// ReopenHours takes back a person's decision on time entries, all or none, so that they can be corrected.
func ReopenHours(ctx context.Context, person *access.Person, shown ...record.VersionRef) error {
	return record.Step(ctx, person, TimeEntries, "reopen", func(_ *access.Change, entry *model.TimeEntry) error {
		if entry.Status == model.TimeRecorded {
			return fault.New(fault.InvalidState, msgHoursOpen)
		}
		entry.Status = model.TimeRecorded
		return nil
	}, shown...)
}

// WeekURL returns the console's page of the hours in a day's week.
func WeekURL(s *record.Session, day model.Date) string { return weekURL(s, &aboutTimeEntries, day) }

func weekURL(s *record.Session, about *record.About, day model.Date) string {
	return strings.TrimSuffix(about.URL(s, ""), "/") + "?week=" + string(day.Monday())
}

func undecided(t *model.TimeEntry) error {
	if t.Status != model.TimeRecorded {
		return fault.New(fault.InvalidState, msgHoursDecided)
	}
	return nil
}
