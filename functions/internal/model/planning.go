package model

import (
	"iter"
	"time"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
)

// AssignmentKind tells work from absence.
type AssignmentKind string

// The kinds. Work is the default.
const (
	AssignmentWork    AssignmentKind = "work"
	AssignmentAbsence AssignmentKind = "absence"
)

// Values lists the kinds.
func (AssignmentKind) Values() []string { return codec.Strings(AssignmentWork, AssignmentAbsence) }

// AssignmentStatus is whether an assignment still stands.
type AssignmentStatus string

// The statuses that the rules name.
const (
	AssignmentPlanned   AssignmentStatus = "planned"
	AssignmentCancelled AssignmentStatus = "cancelled"
)

// Values lists the statuses.
func (AssignmentStatus) Values() []string {
	return codec.Strings(AssignmentPlanned, "done", AssignmentCancelled)
}

// MaxAssignmentDays is two years.
const MaxAssignmentDays = 731

// Assignment puts members on a job, or marks them absent.
type Assignment struct {
	MemberIDs []ID             `json:"memberIds" is:"required,max=50" doc:"From get_org"`
	Start     Moment           `json:"start" is:"required" doc:"YYYY-MM-DD for whole days, or an RFC 3339 instant"`
	End       Moment           `json:"end" is:"required" doc:"As start; a date is included"`
	ProjectID ID               `json:"projectId,omitzero"`
	Title     string           `json:"title,omitzero"`
	Notes     string           `json:"notes,omitzero" is:"max=5000"`
	Kind      AssignmentKind   `json:"kind,omitzero"`
	Status    AssignmentStatus `json:"status,omitzero"`
	EveryDay  bool             `json:"everyDay,omitzero" doc:"Also on weekends and holidays"`

	MemberNames []string `json:"memberNames,omitzero" is:"server"`
	ProjectName string   `json:"projectName,omitzero" is:"server"`
	Meta
}

// Pin completes the start and end in the firm's zone, and checks their order.
func (a *Assignment) Pin(zone Zone) error {
	if problem := zone.Pin(&a.Start); problem != nil {
		return fault.Invalid("start", problem)
	}
	if problem := zone.Pin(&a.End); problem != nil {
		return fault.Invalid("end", problem)
	}
	if !zone.End(a.End).After(zone.Begin(a.Start)) {
		return fault.Invalid("end", msgEndNotAfterStart)
	}
	if days := a.Days(zone); days.First.DaysUntil(days.Last) >= MaxAssignmentDays {
		return fault.Invalid("end", msgAssignmentTooLong)
	}
	return nil
}

// Days returns the days that the assignment touches.
func (a *Assignment) Days(zone Zone) Days {
	return Days{zone.DateOf(zone.Begin(a.Start)), zone.DateOf(zone.End(a.End).Add(-time.Nanosecond))}
}

// Stands reports whether the assignment still takes its members' time.
func (a *Assignment) Stands() bool { return !a.Archived && a.Status != AssignmentCancelled }

// skipsDaysOff reports whether the assignment is work of several days. A night shift is not, and an absence lasts through days off.
func (a *Assignment) skipsDaysOff(zone Zone) bool {
	// The longest day has 25 hours.
	return !a.EveryDay && a.Kind != AssignmentAbsence && zone.End(a.End).Sub(zone.Begin(a.Start)) > day+time.Hour
}

// OccupiedDays yields the days among some on which the assignment takes its members' time.
func (a *Assignment) OccupiedDays(org *Organization, among Days) iter.Seq[Date] {
	skips := a.skipsDaysOff(org.Timezone)
	return func(yield func(Date) bool) {
		for date := range among.Within(a.Days(org.Timezone)).Each() {
			if a.Stands() && (!skips || !org.IsDayOff(date)) && !yield(date) {
				return
			}
		}
	}
}

func (a *Assignment) occupiesAny(org *Organization, among Days) bool {
	for range a.OccupiedDays(org, among) {
		return true
	}
	return false
}

// Occupies reports whether the assignment takes its members' time on a day.
func (a *Assignment) Occupies(org *Organization, date Date) bool {
	return a.occupiesAny(org, Days{date, date})
}

// ClashesOn reports whether both take their members' time at one instant of a day. Two absences do not contend for it.
func (a *Assignment) ClashesOn(other *Assignment, org *Organization, date Date) bool {
	zone := org.Timezone
	return (a.Kind != AssignmentAbsence || other.Kind != AssignmentAbsence) && a.Occupies(org, date) && other.Occupies(org, date) &&
		zone.Span(a.Start, a.End).Within(zone.Span(other.Start, other.End)).Within(zone.Span(Moment(date), Moment(date))).Length() > 0
}

// FirstClash returns the first day on which the two clash, or "".
func (a *Assignment) FirstClash(other *Assignment, org *Organization) Date {
	for date := range a.OccupiedDays(org, other.Days(org.Timezone)) {
		if a.ClashesOn(other, org, date) {
			return date
		}
	}
	return ""
}

// Idle reports whether the assignment stands, and yet skips every one of its days.
func (a *Assignment) Idle(org *Organization) bool { return a.Stands() && !a.occupiesAny(org, Days{}) }

// PartOf returns the times that the assignment takes on a date, if they are less than a working day's worth.
func (a *Assignment) PartOf(date Date, zone Zone) (from, to Clock, partly bool) {
	if (Absence{Start: a.Start, End: a.End}).Fills(date, zone) {
		return "", "", false
	}
	span := zone.Span(a.Start, a.End).Within(zone.Span(Moment(date), Moment(date)))
	clock := func(at time.Time) Clock { return Clock(at.In(zone.Location()).Format("15:04")) }
	return clock(span.From), clock(span.To), true
}

// SkippedEnds returns the first and the last day, where they are days off that the assignment skips.
func (a *Assignment) SkippedEnds(org *Organization) (skipped []Date) {
	days := a.Days(org.Timezone)
	for _, end := range []Date{days.First, days.Last} {
		if a.Stands() && !a.Occupies(org, end) {
			skipped = append(skipped, end)
		}
	}
	return skipped
}
