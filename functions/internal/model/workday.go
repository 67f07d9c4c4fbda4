package model

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// The limits of one member's day, in minutes: past the first is unusual, and past the second impossible.
const (
	LongDayMinutes = 12 * 60
	DayMinutes     = 24 * 60
)

// Stint is the part of a time entry that falls on one day.
type Stint struct {
	Entry ID `json:"entry"`
	// Dated is the minutes of an entry that began on the day, and Worked those of any entry that passed in it.
	Dated  int `json:"dated,omitzero"`
	Worked int `json:"worked,omitzero"`
	// From and To are minutes on the clock since midnight. Both are 0 for an entry without times.
	From int `json:"from,omitzero"`
	To   int `json:"to,omitzero"`
	// Work is the project and the kind of an entry without times.
	Work string `json:"work,omitzero"`
}

// Counts reports whether the hours are real: neither rejected nor archived.
func (t *TimeEntry) Counts() bool { return t != nil && !t.Archived && t.Status != TimeRejected }

func (c Clock) sinceMidnight() int {
	at, _ := time.Parse("15:04", string(c))
	return at.Hour()*60 + at.Minute()
}

// Stints returns the entry's part of each day that it touches: its own, and the next if it runs past midnight.
func (t *TimeEntry) Stints() map[Date]Stint {
	if !t.Counts() || t.Date == "" {
		return nil
	}
	first := Stint{Entry: t.ID, Dated: t.Minutes, Worked: t.Minutes, From: t.Start.sinceMidnight(), To: t.End.sinceMidnight()}
	if t.Start == "" {
		first.Work = string(t.ProjectID) + " " + string(t.Kind)
	}
	if t.End >= t.Start {
		return map[Date]Stint{t.Date: first}
	}
	// Nothing says when the break was, so it comes off the end.
	second := Stint{Entry: t.ID, To: first.To}
	first.To, first.Worked = DayMinutes, min(t.Minutes, DayMinutes-first.From)
	if second.Worked = t.Minutes - first.Worked; second.To == 0 {
		return map[Date]Stint{t.Date: first}
	}
	return map[Date]Stint{t.Date: first, t.Date.AddDays(1): second}
}

// Overlaps reports whether both have times, and share a minute.
func (s Stint) Overlaps(other Stint) bool { return max(s.From, other.From) < min(s.To, other.To) }

// Clocks returns the stint's first and last time of day.
func (s Stint) Clocks() (from, to Clock) {
	clock := func(minutes int) Clock { return Clock(fmt.Sprintf("%02d:%02d", minutes/60, minutes%60)) }
	return clock(s.From), clock(s.To)
}

// Workday is all of one member's stints on one day, in the order of their entries' ids.
type Workday []Stint

// With returns the day in which an entry has this stint, or with the zero Stint none.
func (w Workday) With(entry ID, stint Stint) Workday {
	w = slices.DeleteFunc(slices.Clone(w), func(s Stint) bool { return s.Entry == entry })
	if stint != (Stint{}) {
		w = append(w, stint)
		slices.SortFunc(w, func(a, b Stint) int { return cmp.Compare(a.Entry, b.Entry) })
	}
	return w
}

// Minutes is how long the day is: by the entries that are dated on it or by the clock, whichever is more.
func (w Workday) Minutes() int {
	dated, worked := 0, 0
	for _, stint := range w {
		dated, worked = dated+stint.Dated, worked+stint.Worked
	}
	return max(dated, worked)
}

// Repeats reports whether another entry without times has the same minutes, project and kind as this one.
func (w Workday) Repeats(stint Stint) bool {
	return stint.Work != "" && slices.ContainsFunc(w, func(other Stint) bool {
		return other.Entry != stint.Entry && other.Work == stint.Work && other.Dated == stint.Dated
	})
}

// Absence is when a member is away.
type Absence struct {
	Assignment ID     `json:"assignment"`
	Start      Moment `json:"start"`
	End        Moment `json:"end"`
}

// Fills reports whether the absence takes a working day's worth of a date.
func (a Absence) Fills(date Date, zone Zone) bool {
	return zone.Span(a.Start, a.End).Within(zone.Span(Moment(date), Moment(date))).Length() >= 8*time.Hour
}

// Contradicts reports whether hours were worked during the absence. Without times, only a day away does.
func (a Absence) Contradicts(t *TimeEntry, zone Zone) bool {
	if t.Start == "" {
		return a.Fills(t.Date, zone)
	}
	wall := t.Start.On(t.Date)
	began := zone.offsetAt(wall, wall)
	return zone.Span(a.Start, a.End).Within(Span{began, began.Add(time.Duration(t.Minutes+t.BreakMinutes) * time.Minute)}).Length() > 0
}

// Duration writes minutes as hours and minutes, such as 7h30.
func Duration(minutes int) string { return fmt.Sprintf("%dh%02d", minutes/60, minutes%60) }
