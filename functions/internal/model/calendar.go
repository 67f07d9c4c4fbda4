package model

import (
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // The static binary runs where there is no zone database.

	"github.com/aedifica/aedifica/functions/internal/i18n"
)

const (
	day        = 24 * time.Hour
	wallLayout = "2006-01-02T15:04:05"
)

// Zone is an IANA time zone.
type Zone string

var locations sync.Map // Zone to *time.Location

// ReadInput accepts a known zone.
func (z *Zone) ReadInput(text string) i18n.Text {
	if _, err := time.LoadLocation(text); err != nil || text == "Local" {
		return msgBadZone
	}
	*z = Zone(text)
	return nil
}

// Location returns the zone's rules.
func (z Zone) Location() *time.Location {
	if known, ok := locations.Load(z); ok {
		return known.(*time.Location)
	}
	location, err := time.LoadLocation(string(z))
	if err != nil {
		panic("model: a zone that was never checked: " + err.Error())
	}
	locations.Store(z, location)
	return location
}

// DateOf returns the day on which an instant falls in the zone.
func (z Zone) DateOf(at time.Time) Date { return Date(at.In(z.Location()).Format(time.DateOnly)) }

// offsetAt reads wall, a clock reading held as UTC, with the offset in force at a nearby instant.
func (z Zone) offsetAt(wall, nearby time.Time) time.Time {
	_, offset := nearby.In(z.Location()).Zone()
	return wall.Add(-time.Duration(offset) * time.Second).In(z.Location())
}

// instants returns when the zone's clocks show wall: never when they skip it, twice when they go back.
func (z Zone) instants(wall time.Time) []time.Time {
	candidates := []time.Time{z.offsetAt(wall, wall.Add(-day)), z.offsetAt(wall, wall.Add(day))}
	return slices.DeleteFunc(slices.CompactFunc(candidates, time.Time.Equal), func(at time.Time) bool {
		return at.Format(wallLayout) != wall.Format(wallLayout)
	})
}

// Instant returns when the zone's clocks show wall, or why that is no one instant.
func (z Zone) Instant(wall time.Time) (time.Time, i18n.Text) {
	switch found := z.instants(wall); len(found) {
	case 0:
		return time.Time{}, msgSkippedTime.With(wall.Format("2006-01-02 15:04"))
	case 1:
		return found[0], nil
	default:
		return time.Time{}, msgRepeatedTime.With(wall.Format("2006-01-02 15:04"))
	}
}

// StartOf returns a day's first instant. The Azores change their clocks at
// midnight, so that may be 01:00, or the first of two midnights.
func (z Zone) StartOf(date Date) time.Time {
	midnight := date.Time()
	if found := z.instants(midnight); len(found) > 0 {
		return found[0]
	}
	return z.offsetAt(midnight, midnight.Add(-day))
}

// Date is a day in the firm's zone, as YYYY-MM-DD. Dates compare as strings.
type Date string

func plausible(at time.Time) bool { return at.Year() >= 1900 && at.Year() <= 2999 }

// ReadInput accepts a real day.
func (d *Date) ReadInput(text string) i18n.Text {
	if at, err := time.Parse(time.DateOnly, text); err != nil || !plausible(at) {
		return msgBadDate
	}
	*d = Date(text)
	return nil
}

// Time returns the day's midnight in UTC, for calendar arithmetic.
func (d Date) Time() time.Time {
	at, _ := time.Parse(time.DateOnly, string(d))
	return at
}

// AddDays returns the day n days later.
func (d Date) AddDays(n int) Date { return Date(d.Time().AddDate(0, 0, n).Format(time.DateOnly)) }

// DaysUntil counts the days from d to later.
func (d Date) DaysUntil(later Date) int { return int((later.Time().Unix() - d.Time().Unix()) / 86400) }

// Near reports whether two days are at most so many apart.
func (d Date) Near(other Date, days int) bool {
	return d.DaysUntil(other) <= days && other.DaysUntil(d) <= days
}

// Monday returns the first day of d's week.
func (d Date) Monday() Date { return d.AddDays(-(int(d.Time().Weekday()) + 6) % 7) }

// Format writes the day for people.
func (d Date) Format(language i18n.Language) string {
	switch {
	case d == "":
		return ""
	case language == i18n.Portuguese:
		return d.Time().Format("02/01/2006")
	default:
		return d.Time().Format("2 Jan 2006")
	}
}

// Clock is a time of day, as HH:MM.
type Clock string

// ReadInput accepts H:MM, and 24:00 for midnight.
func (c *Clock) ReadInput(text string) i18n.Text {
	if text == "24:00" {
		text = "00:00"
	}
	at, err := time.Parse("15:04", text)
	if err != nil {
		return msgBadClock
	}
	*c = Clock(at.Format("15:04"))
	return nil
}

// On returns the clock reading on a day, held as UTC.
func (c Clock) On(date Date) time.Time {
	wall, _ := time.Parse("2006-01-02 15:04", string(date)+" "+string(c))
	return wall
}

// Moment is a Date or an RFC 3339 instant.
type Moment string

// ReadInput also accepts a time without seconds or offset, for Zone.Pin to complete.
func (m *Moment) ReadInput(text string) i18n.Text {
	text = strings.Replace(text, " ", "T", 1)
	for _, form := range [][2]string{
		{time.DateOnly, time.DateOnly},
		{time.RFC3339, time.RFC3339},
		{"2006-01-02T15:04Z07:00", time.RFC3339},
		{wallLayout, wallLayout},
		{"2006-01-02T15:04", wallLayout},
	} {
		if at, err := time.Parse(form[0], text); err == nil && plausible(at) {
			*m = Moment(at.Format(form[1]))
			return nil
		}
	}
	return msgBadMoment
}

// IsDate reports whether the moment is a whole day.
func (m Moment) IsDate() bool { return len(m) == len(time.DateOnly) }

// Pin gives the zone's offset to a time that has none.
func (z Zone) Pin(m *Moment) i18n.Text {
	if len(*m) != len(wallLayout) {
		return nil
	}
	wall, _ := time.Parse(wallLayout, string(*m))
	at, problem := z.Instant(wall)
	if problem != nil {
		return msgGiveOffset.With(problem)
	}
	*m = Moment(at.Format(time.RFC3339))
	return nil
}

// Begin returns a pinned moment's first instant.
func (z Zone) Begin(m Moment) time.Time {
	if m.IsDate() {
		return z.StartOf(Date(m))
	}
	at, _ := time.Parse(time.RFC3339, string(m))
	return at.In(z.Location())
}

// End returns the instant at which a pinned moment is over.
func (z Zone) End(m Moment) time.Time {
	if m.IsDate() {
		return z.StartOf(Date(m).AddDays(1))
	}
	return z.Begin(m)
}

// Days is a run of days, both ends included. An empty end is open.
type Days struct{ First, Last Date }

// Overlaps reports whether the two share a day.
func (d Days) Overlaps(other Days) bool {
	return (d.Last == "" || other.First <= d.Last) && (other.Last == "" || d.First <= other.Last)
}
