package console

import (
	"cmp"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/tallies"
	"github.com/aedifica/aedifica/functions/internal/record"
)

func hoursEntries(v *visit, list []*model.TimeEntry) ([]entry, error) {
	return each(list, func(t *model.TimeEntry) entry {
		return entry{
			Href: v.link("hours", t.ID), Title: t.MemberName, Status: string(t.Status), Amount: duration(t.Minutes),
			Detail: dotted(v.date(t.Date), t.ProjectName, record.Choose(t.Kind == model.TimeWork, "", v.label(string(t.Kind)))),
		}
	}), nil
}

// timesheet is a week's hours, as a grid and by entry.
type timesheet struct {
	Week week
	Rows []*memberHours
	// Total sums the rows.
	Total memberHours
	// Waiting are the other weeks with hours that await a decision.
	Waiting []tallies.WaitingWeek
}

type memberHours struct {
	ID   model.ID
	Name string
	Days [7]dayHours
	dayHours
	Entries []*model.TimeEntry
}

// dayHours sums entries. Minutes leaves rejected hours out, and Open counts those that await a decision.
type dayHours struct {
	Minutes, Open int
	Flagged       bool
}

func (d *dayHours) add(t *model.TimeEntry) {
	d.Minutes += record.Choose(t.Status == model.TimeRejected, 0, t.Minutes)
	d.Open += record.Choose(t.Status == model.TimeRecorded, 1, 0)
	d.Flagged = d.Flagged || len(t.Warnings) > 0
}

func (m *memberHours) add(t *model.TimeEntry, monday model.Date) {
	m.Entries = append(m.Entries, t)
	m.dayHours.add(t)
	m.Days[monday.DaysUntil(t.Date)].add(t)
}

func showHours(v *visit) error {
	w, err := v.week()
	if err != nil {
		return err
	}
	var (
		sheet   = timesheet{Week: w}
		entries []*model.TimeEntry
		members []*model.Member
		group   errgroup.Group
	)
	group.Go(func() (err error) {
		entries, err = everyPage(v, crew.TimeEntries, func(l record.Listing) record.Filter[*model.TimeEntry] {
			return crew.TimeFilter{Period: w.Period, Listing: l}
		})
		return err
	})
	group.Go(func() (err error) { members, err = v.Members(v.ctx); return err })
	group.Go(func() (err error) { sheet.Waiting, err = tallies.WaitingWeeks(v.ctx, v.Tenant); return err })
	if err := group.Wait(); err != nil {
		return err
	}
	sheet.Waiting = slices.DeleteFunc(sheet.Waiting, func(other tallies.WaitingWeek) bool { return other.Monday == w.From })
	slices.SortStableFunc(entries, func(a, b *model.TimeEntry) int {
		return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Start, b.Start))
	})
	for _, member := range slices.Backward(members) {
		row := &memberHours{ID: member.ID, Name: member.Name}
		for _, t := range entries {
			if t.MemberID == member.ID {
				row.add(t, w.From)
				sheet.Total.add(t, w.From)
			}
		}
		if member.Active || row.Entries != nil {
			sheet.Rows = append(sheet.Rows, row)
		}
	}
	return show(v, "hours", sheet)
}

// judgeHours takes each ticked entry as "id:version".
func judgeHours(v *visit) error {
	w, err := v.week()
	if err != nil {
		return err
	}
	shown := v.ticked("entry")
	switch decision := v.r.PostFormValue("decision"); {
	case len(shown) == 0:
		err = fault.New(fault.InvalidArgument, msgNothingTicked)
	case decision == "reopen":
		err = crew.ReopenHours(v.ctx, v.person, shown...)
	case decision == "approve", decision == "reject":
		err = crew.JudgeHours(v.ctx, v.person, decision == "approve", shown...)
	default:
		err = fault.New(fault.InvalidArgument, msgNoDecision)
	}
	if err != nil {
		return err
	}
	return v.goTo(v.backOr("/hours?week=" + string(w.From)))
}

// shownHours is the page of one time entry.
type shownHours struct {
	*model.TimeEntry
	Facts   []fact
	Talk    talk
	History listing
}

func showTimeEntry(v *visit) error { return showHoursFor(v, v.id(), nil) }

func showHoursFor(v *visit, id model.ID, request *model.Request) error {
	worked, err := crew.TimeEntries.Get(v.ctx, v.Session, id)
	if err != nil {
		return err
	}
	var (
		shown = shownHours{TimeEntry: worked}
		kind  = sectionOf(crew.TimeEntries)
		group errgroup.Group
	)
	group.Go(func() (err error) {
		shown.Facts, err = v.factsOf(kind.About, inputs(kind.fields), objectOf(codec.Encode(worked)))
		return err
	})
	group.Go(func() (err error) { shown.Talk, err = v.talkAbout(id, request); return err })
	group.Go(func() (err error) { shown.History, err = v.history(id, record.Paging{Limit: 8}); return err })
	if err := group.Wait(); err != nil {
		return err
	}
	shown.Facts = slices.DeleteFunc(shown.Facts, fact.isEmpty)
	return show(v, "time-entry", shown)
}
