package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// DateOrder says whether 01/02/2026 starts with the day or the month.
type DateOrder string

const (
	dayFirst   DateOrder = "dmy"
	monthFirst DateOrder = "mdy"
)

// Values lists the orders.
func (DateOrder) Values() []string { return codec.Strings(string(dayFirst), string(monthFirst)) }

var (
	datePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\pL[\pL.-]*,? )?(\d{1,2}|\d{4})[-/.](\d{1,2})[-/.](\d{1,2}|\d{4})(?:(?:,? |T)(\d\d?:\d\d.*))?$`)
	})
	clockPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?i)(\d{1,3}) ?(?::(\d\d)(?::(\d\d)(?:\.\d+)?)? ?h?|h ?(?:(\d\d?) ?(?:m|min)?)?)?(?: ?([ap])\.? ?m\.?)?(?:Z| ?[-+]\d\d:?\d\d)?$`)
	})
	unitPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?i)([\d.,]+) ?(?:(h|hrs?|horas?|hours?)|m|mins?|minut[oe]s?)$`)
	})
)

const (
	secondsPerHour = 3600
	secondsPerDay  = 24 * secondsPerHour
	minutesPerDay  = 24 * 60
)

// dateParts returns a date's three numbers as they are written.
func dateParts(text string) (first, second, third int, ok bool) {
	parts := datePattern().FindStringSubmatch(text)
	if parts == nil {
		return 0, 0, 0, false
	}
	return whole(parts[1]), whole(parts[2]), whole(parts[3]), true
}

// monthNames holds the first three letters of each month, in Portuguese, Spanish and English.
var monthNames = []string{"jan ene", "feb fev", "mar", "apr abr", "may mai", "jun", "jul", "aug ago", "sep set", "oct out", "nov", "dec dez dic"}

// namedDate reads 2-mar-26, 2 de março de 2026 and Monday, March 2, 2026.
func namedDate(text string) (day, month, year int, ok bool) {
	words := slices.DeleteFunc(search.Words(text), func(word string) bool { return word == "de" })
	if len(words) < 3 || hasDigit(strings.Join(words[:len(words)-3], "")) {
		return 0, 0, 0, false
	}
	if words = words[len(words)-3:]; !hasDigit(words[0]) {
		words[0], words[1] = words[1], words[0]
	}
	name := words[1][:min(len(words[1]), 3)]
	month = 1 + slices.IndexFunc(monthNames, func(names string) bool { return slices.Contains(strings.Fields(names), name) })
	day, year = whole(words[0]), whole(words[2])
	return day, month, year, month > 0 && day > 0 && day <= 31 && year > 0
}

// isSerial reports whether a cell is a date as spreadsheets count them, from 1982 to 2064, that has lost its format.
func isSerial(c cell) bool {
	days, err := strconv.ParseFloat(strings.Replace(c.text, ",", ".", 1), 64)
	return err == nil && days >= 30_000 && days < 60_000
}

// hasDay reports whether a time comes with its date.
func hasDay(c cell) bool { return isSerial(c) || datePattern().MatchString(c.text) }

// whole reads digits; anything else is 0.
func whole(matched string) int {
	n, _ := strconv.Atoi(matched)
	return n
}

// orderIn returns the order that a date proves, if any.
func orderIn(text string) DateOrder {
	switch first, second, _, ok := dateParts(text); {
	case !ok || first > 31:
	case first > 12:
		return dayFirst
	case second > 12:
		return monthFirst
	}
	return ""
}

func (s *scan) date(c cell) (string, i18n.Text) {
	if c.isCalendar() || isSerial(c) {
		if day, err := c.day(); err == nil {
			return day.Format(time.DateOnly), nil
		}
	}
	if day, err := time.Parse("20060102", c.text); err == nil {
		return day.Format(time.DateOnly), nil
	}
	day, month, year, ok := dateParts(c.text)
	named := false
	if !ok {
		day, month, year, named = namedDate(c.text)
	}
	switch {
	case named:
	case !ok:
		return "", msgNotDate.With(excerpt(c.text))
	case day > 31:
		day, year = year, day
	case day == month || s.dateOrder() == dayFirst:
	case s.dateOrder() == monthFirst:
		day, month = month, day
	default:
		return "", msgAmbiguousDate.With(c.text)
	}
	if year < 100 {
		year += 2000
	}
	return fmt.Sprintf("%04d-%02d-%02d", year, month, day), nil
}

// clockSeconds reads 8:30, 8:30:15, 8h30, 8h and 5:30 PM, with a date before it or not, or a workbook's time.
func clockSeconds(c cell) (seconds int, ok bool) {
	if c.isCalendar() || isSerial(c) {
		return c.seconds(), true
	}
	if dated := datePattern().FindStringSubmatch(c.text); dated != nil {
		c.text = dated[4]
	}
	parts := clockPattern().FindStringSubmatch(c.text)
	if parts == nil || strings.Trim(c.text, digits) == "" {
		return 0, false
	}
	hour, minute, second := whole(parts[1]), whole(parts[2]+parts[4]), whole(parts[3])
	if half := strings.ToLower(parts[5]); half != "" {
		if hour %= 12; half == "p" {
			hour += 12
		}
	}
	return hour*secondsPerHour + minute*60 + second, minute < 60 && second < 60
}

// isClock tells times from dates, which "Start" may head too.
func isClock(c cell) bool {
	if c.isCalendar() || isSerial(c) {
		return !hasDay(c) || c.seconds()%secondsPerDay != 0
	}
	_, ok := clockSeconds(c)
	return ok || !hasDay(c)
}

// clock returns the seconds since midnight.
func clock(c cell) (string, i18n.Text) {
	if noValue(c.text) {
		return "", nil
	}
	seconds, ok := clockSeconds(c)
	if !ok || (seconds > secondsPerDay && !hasDay(c) && !c.isCalendar()) {
		return "", msgNotClock.With(excerpt(c.text))
	}
	return strconv.Itoa(seconds % secondsPerDay), nil
}

// longestBreakHours bounds the plain numbers that could be a break in hours.
const longestBreakHours = 3

// shortDuration reads minutes as seconds, unless a bare 1 under "Almoço" may well be an hour.
func (s *scan) shortDuration(f *field, c cell) (string, i18n.Text) {
	value, problem := s.number(c)
	if problem == nil && value.Sign() > 0 && value.CmpInt(longestBreakHours) <= 0 && !s.says(f.name).has("minute") {
		return "", msgHoursOrMinutes.With(c.text)
	}
	return s.duration(c, 60)
}

// duration returns seconds. A plain number counts units of that many seconds.
func (s *scan) duration(c cell, unit int64) (string, i18n.Text) {
	if seconds, ok := clockSeconds(c); ok && !hasDay(c) {
		return strconv.Itoa(seconds), nil
	}
	if parts := unitPattern().FindStringSubmatch(c.text); parts != nil {
		if c.text, unit = parts[1], 60; parts[2] != "" {
			unit = secondsPerHour
		}
	}
	// No day has 1,250 hours, so that mark starts decimals.
	if unit == secondsPerHour && isAmbiguous(c.text) {
		c.text += "0"
	}
	value, problem := s.number(c)
	switch {
	case problem != nil || !value.IsSet():
		return "", problem
	case value.Sign() < 0:
		return "", msgNegativeTime.With(excerpt(c.text))
	}
	return value.Mul(money.Int(unit)).Round(0).String(), nil
}
