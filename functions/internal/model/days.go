package model

import (
	"iter"
	"time"
)

// Month returns the day's month, as YYYY-MM.
func (d Date) Month() string { return string(d[:len("2006-01")]) }

// Covers reports whether every day of other, which has both ends, is one of d's.
func (d Days) Covers(other Days) bool {
	return d.First <= other.First && (d.Last == "" || other.Last <= d.Last)
}

// Has reports whether a day is one of d's.
func (d Days) Has(day Date) bool { return d.Covers(Days{day, day}) }

// Within returns the days of d that bounds, which has both ends, has too.
func (d Days) Within(bounds Days) Days {
	if d.Last != "" {
		bounds.Last = min(bounds.Last, d.Last)
	}
	return Days{max(d.First, bounds.First), bounds.Last}
}

// Each yields every day of a run that has both ends.
func (d Days) Each() iter.Seq[Date] {
	return func(yield func(Date) bool) {
		for day := d.First; day <= d.Last && yield(day); {
			day = day.AddDays(1)
		}
	}
}

// Months yields the whole of each month that a run with both ends touches.
func (d Days) Months() iter.Seq[Days] { return d.periods(d.First[:len("2006-01")]+"-01", 1) }

// Years yields the whole of each year that a run with both ends touches.
func (d Days) Years() iter.Seq[Days] { return d.periods(d.First[:len("2006")]+"-01-01", 12) }

func (d Days) periods(start Date, months int) iter.Seq[Days] {
	return func(yield func(Days) bool) {
		for first := start; first <= d.Last; {
			next := Date(first.Time().AddDate(0, months, 0).Format(time.DateOnly))
			if !yield(Days{first, next.AddDays(-1)}) {
				return
			}
			first = next
		}
	}
}

// WeekOf returns Monday to Sunday of a day's week.
func WeekOf(day Date) Days { return Days{day.Monday(), day.Monday().AddDays(6)} }

// Span is the time from one instant up to another.
type Span struct{ From, To time.Time }

// Span returns the time from the first instant of one pinned moment to the end of another.
func (z Zone) Span(start, end Moment) Span { return Span{z.Begin(start), z.End(end)} }

// Within returns the part of s that other has too.
func (s Span) Within(other Span) Span {
	if other.From.After(s.From) {
		s.From = other.From
	}
	if other.To.Before(s.To) {
		s.To = other.To
	}
	return s
}

// Length is 0 for a span that holds no instant.
func (s Span) Length() time.Duration { return max(0, s.To.Sub(s.From)) }
