package console

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// typedNumber writes a decimal with the language's separator and no grouping.
func typedNumber(plain string, language i18n.Language) string {
	if language == i18n.Portuguese {
		return strings.Replace(plain, ".", ",", 1)
	}
	return plain
}

var groupedOrDecimal = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`) })

// readNumber prepares a typed number for the office, which reads a point as the
// decimal one. In Portuguese 1,250 is plain, and 1.250 may mean either.
func readNumber(text string, language i18n.Language) (string, i18n.Text) {
	text = strings.TrimSpace(strings.Trim(strings.ReplaceAll(text, "−", "-"), "€"))
	switch {
	case language != i18n.Portuguese || !groupedOrDecimal().MatchString(text):
		return text, nil
	case strings.Contains(text, ","):
		return strings.Replace(text, ",", ".", 1), nil
	default:
		return text, msgAmbiguous.With(text, strings.Replace(text, ".", "", 1), strings.Replace(text, ".", ",", 1))
	}
}

// hoursTyped leaves out decimals such as 7.30, which may be meant as minutes.
var hoursTyped = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d\d?)(?:[h:]([0-5]\d)|(?:[.,](\d|[27]5|00))?h?)$`)
})

// readHours returns the minutes in 8, 7,5, 7h30 or 7:30, up to a day's.
func readHours(text string) (minutes int, ok bool) {
	parts := hoursTyped().FindStringSubmatch(strings.ToLower(strings.Join(strings.Fields(text), "")))
	if parts == nil {
		return 0, false
	}
	// A part that is absent counts as 0.
	hours, _ := strconv.Atoi(parts[1])
	minutes, _ = strconv.Atoi(parts[2])
	hundredths, _ := strconv.Atoi((parts[3] + "00")[:2])
	minutes += 60*hours + 60*hundredths/100
	return minutes, minutes > 0 && minutes <= model.DayMinutes
}
