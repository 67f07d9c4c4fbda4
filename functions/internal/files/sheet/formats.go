package sheet

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/xuri/excelize/v2"
)

const digits = "0123456789"

// numberFormat is what a cell's format says about the meaning of its number.
type numberFormat struct {
	percent, currency bool
	// calendar marks a date, a time of day or a length of time, all counted in days.
	calendar, from1904 bool
	// mask is a format of zeros, such as 00000, 0000-000 or 0.00.
	mask string
}

// builtInFormats are those of ECMA-376 that change a number's meaning, or equivalents.
var builtInFormats = map[int]string{
	2: "0.00", 5: "€", 6: "€", 7: "€", 8: "€", 42: "€", 44: "€", 9: "0%", 10: "0.00%",
	14: "d", 15: "d", 16: "d", 17: "d", 22: "d",
	18: "h", 19: "h", 20: "h", 21: "h", 45: "h", 46: "h", 47: "h",
}

// decoration is quoted text, escapes, colours and currencies; [h] is none.
var decoration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^hms\]][^\]]*\]|(?i)general|e[-+]`)
})

func parseFormat(code string, from1904 bool) *numberFormat {
	code, _, _ = strings.Cut(code, ";")
	bare := strings.ToLower(decoration().ReplaceAllString(code, ""))
	format := &numberFormat{percent: strings.Contains(bare, "%"), currency: namesEuros(code), calendar: strings.ContainsAny(bare, "dmyhs"), from1904: from1904}
	if mask := strings.NewReplacer(`\`, "", `"`, "").Replace(code); len(mask) <= 30 && strings.Trim(mask, "0-. ") == "" {
		format.mask = mask
	}
	return format
}

// plainNumber drops the binary noise past the 15 digits that a spreadsheet shows.
func plainNumber(stored string) string {
	value, err := strconv.ParseFloat(stored, 64)
	if err != nil || (len(stored) <= 15 && !strings.ContainsAny(stored, "eE")) {
		return stored
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64)
	return strconv.FormatFloat(value, 'f', -1, 64)
}

func (c cell) isCalendar() bool { return c.format != nil && c.format.calendar }

// shown returns a number with the zeros that its format adds: a code 00123, or an article 1.10.
func (c cell) shown() string {
	if c.format == nil || c.format.mask == "" || strings.HasPrefix(c.text, "-") {
		return c.text
	}
	mask := c.format.mask
	number, fraction, _ := strings.Cut(c.text, ".")
	if point := strings.LastIndex(mask, "."); point >= 0 {
		fraction += strings.Repeat("0", max(0, strings.Count(mask[point:], "0")-len(fraction)))
		mask = mask[:point]
	}
	shown := []byte(mask)
	for i := len(shown) - 1; i >= 0 && number != ""; i-- {
		if shown[i] == '0' {
			shown[i], number = number[len(number)-1], number[:len(number)-1]
		}
	}
	return strings.TrimSuffix(number+string(shown)+"."+fraction, ".")
}

// displayed is near to what a spreadsheet shows for the cell.
func (c cell) displayed() string {
	day, err := c.day()
	switch {
	case c.isCalendar() && isSerial(c) && err == nil:
		return day.Format(time.DateOnly)
	case c.isCalendar():
		return fmt.Sprintf("%d:%02d", c.seconds()/secondsPerHour, c.seconds()/60%60)
	}
	return c.shown()
}

// days returns the number that a date or a time is kept as.
func (c cell) days() float64 {
	days, _ := strconv.ParseFloat(strings.Replace(c.text, ",", ".", 1), 64)
	return days
}

// day returns the date that a number counts up to.
func (c cell) day() (time.Time, error) {
	return excelize.ExcelDateToTime(math.Floor(c.days()), c.format != nil && c.format.from1904)
}

// seconds returns the length of time that a calendar cell holds.
func (c cell) seconds() int { return int(math.Round(c.days() * secondsPerDay)) }
