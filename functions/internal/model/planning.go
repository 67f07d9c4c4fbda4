package model

import (
	"time"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
)

// AssignmentKind tells work from absence.
type AssignmentKind string

// AssignmentWork is the default kind.
const AssignmentWork AssignmentKind = "work"

// Values lists the kinds.
func (AssignmentKind) Values() []string { return codec.Strings(AssignmentWork, "absence") }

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

const maxAssignmentDays = 731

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
	if days := a.Days(zone); days.First.DaysUntil(days.Last) >= maxAssignmentDays {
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

// Overlaps reports whether both stand and share an instant.
func (a *Assignment) Overlaps(other *Assignment, zone Zone) bool {
	return a.Stands() && other.Stands() &&
		zone.Begin(a.Start).Before(zone.End(other.End)) && zone.Begin(other.Start).Before(zone.End(a.End))
}
