package model

import (
	"slices"
	"time"

	"github.com/aedifica/aedifica/functions/internal/i18n"
)

// Weekday is a day of the week.
type Weekday string

// Values lists the days from Monday.
func (Weekday) Values() []string { return []string{"mon", "tue", "wed", "thu", "fri", "sat", "sun"} }

// Weekday returns the date's day of the week.
func (d Date) Weekday() Weekday { return Weekday(Weekday("").Values()[d.Monday().DaysUntil(d)]) }

// DayOff is a day of every year, as MM-DD, or a single one, as YYYY-MM-DD.
type DayOff string

// ReadInput accepts either form of a real day.
func (d *DayOff) ReadInput(text string) i18n.Text {
	const leapYear = "2028-"
	if new(Date).ReadInput(text) != nil && new(Date).ReadInput(leapYear+text) != nil {
		return msgBadDayOff
	}
	*d = DayOff(text)
	return nil
}

// Calendar says when a firm works. The zero value is Monday to Friday, less Portugal's national holidays.
type Calendar struct {
	Workdays      []Weekday `json:"workdays,omitzero" is:"max=7"`
	WorksHolidays bool      `json:"worksHolidays,omitzero"`
	// DaysOff are the firm's own, such as its municipal holiday or a closure.
	DaysOff []DayOff `json:"daysOff,omitzero"`
}

// WorkingWeek returns the days of the week on which the firm works.
func (c Calendar) WorkingWeek() []Weekday {
	if len(c.Workdays) == 0 {
		return []Weekday{"mon", "tue", "wed", "thu", "fri"}
	}
	return c.Workdays
}

// IsDayOff reports whether the firm does not normally work on a day.
func (c Calendar) IsDayOff(date Date) bool {
	return !slices.Contains(c.WorkingWeek(), date.Weekday()) || (!c.WorksHolidays && date.IsNationalHoliday()) ||
		slices.Contains(c.DaysOff, DayOff(date)) || slices.Contains(c.DaysOff, date.everyYear())
}

func (d Date) everyYear() DayOff { return DayOff(d[len("2006-"):]) }

// The mandatory holidays of the Código do Trabalho, article 234. Those that move are
// days from Easter: Good Friday, Easter itself and Corpus Christi.
var (
	fixedHolidays  = []DayOff{"01-01", "04-25", "05-01", "06-10", "08-15", "10-05", "11-01", "12-01", "12-08", "12-25"}
	movingHolidays = []int{-2, 0, 60}
)

// IsNationalHoliday reports whether the day is a holiday in all of Portugal.
func (d Date) IsNationalHoliday() bool {
	return slices.Contains(fixedHolidays, d.everyYear()) || slices.Contains(movingHolidays, easter(d.Time().Year()).DaysUntil(d))
}

// easter is the Sunday after the Gregorian calendar's first full moon of spring.
func easter(year int) Date {
	golden, century := year%19, year/100
	afterEquinox := (19*golden + 15 + century - century/4 - (8*century+13)/25) % 30
	if afterEquinox == 29 || (afterEquinox == 28 && golden > 10) {
		afterEquinox--
	}
	fullMoon := time.Date(year, time.March, 21+afterEquinox, 0, 0, 0, 0, time.UTC)
	return Date(fullMoon.AddDate(0, 0, 7-int(fullMoon.Weekday())).Format(time.DateOnly))
}
