package model

import (
	"time"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// TimeKind tells work from travel.
type TimeKind string

// The kinds.
const (
	TimeWork   TimeKind = "work"
	TimeTravel TimeKind = "travel"
)

// Values lists the kinds.
func (TimeKind) Values() []string { return codec.Strings(TimeWork, TimeTravel) }

// TimeStatus is what a person made of an entry.
type TimeStatus string

// The statuses.
const (
	TimeRecorded TimeStatus = "recorded"
	TimeApproved TimeStatus = "approved"
	TimeRejected TimeStatus = "rejected"
)

// Values lists the statuses.
func (TimeStatus) Values() []string { return codec.Strings(TimeRecorded, TimeApproved, TimeRejected) }

// TimeEntry is one member's hours on one day.
type TimeEntry struct {
	MemberID     ID         `json:"memberId" is:"required" doc:"From get_org"`
	Date         Date       `json:"date" is:"required" doc:"YYYY-MM-DD, the day it began"`
	Minutes      int        `json:"minutes,omitzero" is:"min=1,max=1500" doc:"Give this, or start and end"`
	Start        Clock      `json:"start,omitzero" doc:"HH:MM"`
	End          Clock      `json:"end,omitzero" doc:"HH:MM; before start means the next day"`
	BreakMinutes int        `json:"breakMinutes,omitzero" is:"min=0,max=1440"`
	ProjectID    ID         `json:"projectId,omitzero"`
	Kind         TimeKind   `json:"kind,omitzero"`
	Note         string     `json:"note,omitzero" is:"max=2000"`
	Status       TimeStatus `json:"status,omitzero" is:"server"`

	MemberName  string `json:"memberName,omitzero" is:"server"`
	ProjectName string `json:"projectName,omitzero" is:"server"`
	URL         string `json:"url,omitzero" is:"server"`
	// Reviewed is set once the entry has its warnings.
	Reviewed bool `json:"-"`
	Meta
}

// Measure computes the minutes that really passed between start and end, clock
// changes included. Minutes that differ from both that and former are refused.
func (t *TimeEntry) Measure(zone Zone, former int) error {
	switch {
	case t.Start == "" && t.End == "" && t.Minutes == 0:
		return fault.Invalid("minutes", msgNoMinutes)
	case t.Start == "" && t.End == "" && t.BreakMinutes > 0:
		return fault.Invalid("breakMinutes", msgBreakAlone)
	case t.Start == "" && t.End == "":
		return nil
	case t.Start == "":
		return fault.Invalid("start", msgStartAndEnd)
	case t.End == "":
		return fault.Invalid("end", msgStartAndEnd)
	case t.Start == t.End:
		return fault.Invalid("end", msgEndNotAfterStart)
	}
	lastDay := t.Date
	if t.End < t.Start {
		lastDay = t.Date.AddDays(1)
	}
	began, problem := zone.Instant(t.Start.On(t.Date))
	if problem != nil {
		return fault.Invalid("start", msgGiveMinutes.With(problem))
	}
	ended, problem := zone.Instant(t.End.On(lastDay))
	if problem != nil {
		return fault.Invalid("end", msgGiveMinutes.With(problem))
	}
	minutes := int(ended.Sub(began)/time.Minute) - t.BreakMinutes
	if minutes < 1 {
		return fault.Invalid("breakMinutes", msgBreakTooLong)
	}
	if t.Minutes != 0 && t.Minutes != former && t.Minutes != minutes {
		return fault.Invalid("minutes", msgMinutesComputed)
	}
	t.Minutes = minutes
	return nil
}

// Hours turns minutes into hours.
func Hours(minutes int64) money.Decimal { return money.Int(minutes).Div(money.Int(60)) }
