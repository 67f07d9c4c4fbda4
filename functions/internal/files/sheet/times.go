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
		return regexp.MustCompile(`^(\d{1,2}|\d{4})[-/.](\d{1,2})[-/.](\d{1,2}|\d{4})(?:[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?Z?)?$`)
	})
	clockPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?i)(\d{1,2}) ?(?::(\d\d)(?::00)? ?h?|h ?(\d\d)?m?)(?: ?([ap])m)?$`)
	})
)

// dateParts returns a date's three numbers as they are written.
func dateParts(text string) (first, second, third int, ok bool) {
	parts := datePattern().FindStringSubmatch(text)
	if parts == nil {
		return 0, 0, 0, false
	}
	return whole(parts[1]), whole(parts[2]), whole(parts[3]), true
}

// monthNames holds the first three letters of each month, in both languages.
var monthNames = []string{"jan", "feb fev", "mar", "apr abr", "may mai", "jun", "jul", "aug ago", "sep set", "oct out", "nov", "dec dez"}

// namedDate reads 2-mar-26 and 2 de março de 2026.
func namedDate(text string) (day, month, year int, ok bool) {
	words := slices.DeleteFunc(search.Words(text), func(word string) bool { return word == "de" })
	if len(words) != 3 || len(words[1]) < 3 {
		return 0, 0, 0, false
	}
	month = 1 + slices.IndexFunc(monthNames, func(names string) bool { return slices.Contains(strings.Fields(names), words[1][:3]) })
	day, year = whole(words[0]), whole(words[2])
	return day, month, year, month > 0 && day > 0 && year > 0
}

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
	if c.isCalendar() {
		if day, err := c.day(); err == nil {
			return day.Format(time.DateOnly), nil
		}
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

// clockMinutes reads 8:30, 8h30, 8h and 5:30 PM, or a workbook's time.
func clockMinutes(c cell) (minutes int, ok bool) {
	if c.isCalendar() {
		return c.minutes(), true
	}
	parts := clockPattern().FindStringSubmatch(c.text)
	if parts == nil {
		return 0, false
	}
	hour, minute := whole(parts[1]), whole(parts[2]+parts[3])
	if half := strings.ToLower(parts[4]); half != "" {
		if hour %= 12; half == "p" {
			hour += 12
		}
	}
	return hour*60 + minute, minute < 60
}

func clock(c cell) (string, i18n.Text) {
	minutes, ok := clockMinutes(c)
	if c.isCalendar() {
		minutes %= 24 * 60
	}
	if !ok {
		return "", msgNotClock.With(excerpt(c.text))
	}
	return fmt.Sprintf("%02d:%02d", minutes/60, minutes%60), nil
}

// longestBreakHours bounds the plain numbers that could be a break in hours.
const longestBreakHours = 3

// shortDuration reads minutes, unless a bare 1 under "Almoço" may well be an hour.
func (s *scan) shortDuration(f *field, c cell) (string, i18n.Text) {
	value, problem := s.number(c)
	inMinutes := strings.Contains(headerKey(s.titles.at(s.columns[f.name]).text), "min")
	if problem == nil && value.Sign() > 0 && value.CmpInt(longestBreakHours) <= 0 && !inMinutes {
		return "", msgHoursOrMinutes.With(c.text)
	}
	return s.duration(c, 1)
}

// duration returns minutes. A plain number counts units of that many minutes.
func (s *scan) duration(c cell, unit int64) (string, i18n.Text) {
	if minutes, ok := clockMinutes(c); ok {
		return strconv.Itoa(minutes), nil
	}
	value, problem := s.number(c)
	if problem != nil || !value.IsSet() {
		return "", problem
	}
	if unit > 1 {
		// A third of an hour is written 0,33.
		value = value.Mul(money.Int(unit)).Round(0)
	}
	return value.String(), nil
}
