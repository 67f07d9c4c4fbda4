package console

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// shownHours is a time entry with the names behind its ids.
type shownHours struct {
	*model.TimeEntry
	Member, Project string
}

func (v *visit) named(entries ...*model.TimeEntry) ([]*shownHours, error) {
	members, err := v.memberNames()
	if err != nil {
		return nil, err
	}
	sites, err := v.projectNames(each(entries, func(t *model.TimeEntry) model.ID { return t.ProjectID })...)
	return each(entries, func(t *model.TimeEntry) *shownHours { return &shownHours{t, members[t.MemberID], sites[t.ProjectID]} }), err
}

func (v *visit) hoursAt(id model.ID) (*shownHours, error) {
	worked, err := crew.TimeEntries.Get(v.ctx, v.Session, id)
	if err != nil {
		return nil, err
	}
	shown, err := v.named(worked)
	if err != nil {
		return nil, err
	}
	return shown[0], nil
}

type timesheet struct {
	Week    week
	Members []*memberHours
	// Open counts the entries that await a decision.
	Open int
}

type memberHours struct {
	Name string
	// Minutes leaves rejected hours out.
	Minutes int
	Entries []*shownHours
}

func showHours(v *visit) error {
	w, err := v.week()
	if err != nil {
		return err
	}
	entries, err := everyPage(v, crew.TimeEntries, func(l record.Listing) record.Filter[*model.TimeEntry] {
		return crew.TimeFilter{Period: w.Period, Listing: l}
	})
	if err != nil {
		return err
	}
	shown, err := v.named(entries...)
	if err != nil {
		return err
	}
	slices.SortStableFunc(shown, func(a, b *shownHours) int {
		return cmp.Or(cmp.Compare(a.Member, b.Member), cmp.Compare(a.MemberID, b.MemberID), cmp.Compare(a.Date, b.Date), cmp.Compare(a.Start, b.Start))
	})
	sheet := timesheet{Week: w}
	for i, worked := range shown {
		if i == 0 || worked.MemberID != shown[i-1].MemberID {
			sheet.Members = append(sheet.Members, &memberHours{Name: worked.Member})
		}
		member := sheet.Members[len(sheet.Members)-1]
		member.Entries = append(member.Entries, worked)
		if worked.Status != model.TimeRejected {
			member.Minutes += worked.Minutes
		}
		if worked.Status == model.TimeRecorded {
			sheet.Open++
		}
	}
	return show(v, "hours", sheet)
}

// judgeHours takes each ticked entry as "id:version".
func judgeHours(v *visit) error {
	approve, err := v.choice("approve", "reject")
	if err != nil {
		return err
	}
	w, err := v.week()
	if err != nil {
		return err
	}
	shown := each(v.r.PostForm["entry"], func(ticked string) record.VersionRef {
		id, version, _ := strings.Cut(ticked, ":")
		// No record is at version 0.
		number, _ := strconv.Atoi(version)
		return record.VersionRef{ID: model.ID(id), Version: number}
	})
	if len(shown) == 0 {
		return fault.New(fault.InvalidArgument, msgNoHoursChosen)
	}
	if err := crew.JudgeHours(v.ctx, v.person, approve, shown...); err != nil {
		return err
	}
	return v.goTo("/hours?week=" + string(w.From))
}
