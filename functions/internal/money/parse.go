package money

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/quagmt/udecimal"

	"github.com/aedifica/aedifica/functions/internal/i18n"
)

// What a caller may give: more is refused, never rounded.
const (
	MaxDecimals = 6
	maxDigits   = 12
	maxText     = 64
)

var limit = Int(1_000_000_000_000)

// InRange reports whether d has at most 12 digits before the point.
func (d Decimal) InRange() bool { return d.Abs().Cmp(limit) < 0 }

// notation is one way to write a number: sign, whole part, fraction, exponent.
type notation struct {
	pattern   *regexp.Regexp
	ambiguous bool
}

// The first notation that matches decides.
var notations = sync.OnceValue(func() []notation {
	written := func(whole, point string) *regexp.Regexp {
		return regexp.MustCompile(`^([-+]?)(` + whole + `)(?:` + point + `(\d+))?()$`)
	}
	return []notation{
		{pattern: regexp.MustCompile(`^([-+]?)(\d*)(?:\.(\d+))?(?:[eE]([-+]?\d+))?$`)},
		{pattern: regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`), ambiguous: true},
		{pattern: written(`\d+`, `,`)},
		{pattern: written(`[1-9]\d{0,2}(?:\.\d{3})+`, `,`)},
		{pattern: written(`[1-9]\d{0,2}(?:,\d{3})+`, `\.`)},
		{pattern: written(`[1-9]\d{0,2}(?:[ \x{a0}\x{202f}]\d{3})+`, `[.,]`)},
	}
})

// Parse reads a number as callers write it: 1234.5, 12,50, 1.234,56 or 1e3.
// It returns the reason where the text is wrong or could mean two things.
func Parse(text string) (Decimal, i18n.Text) {
	text = strings.TrimSpace(text)
	if len(text) > maxText {
		return Decimal{}, msgOutOfRange
	}
	for _, n := range notations() {
		parts := n.pattern.FindStringSubmatch(text)
		switch {
		case parts == nil:
		case n.ambiguous:
			return Decimal{}, msgAmbiguous.With(text, strings.Replace(text, ",", "", 1), strings.Replace(text, ",", ".", 1))
		default:
			return assemble(parts[1], strings.Map(digitsOnly, parts[2]), parts[3], parts[4])
		}
	}
	return Decimal{}, msgNotNumber
}

func digitsOnly(r rune) rune {
	if r < '0' || r > '9' {
		return -1
	}
	return r
}

func assemble(sign, whole, fraction, exponent string) (Decimal, i18n.Text) {
	if whole+fraction == "" {
		return Decimal{}, msgNotNumber
	}
	// An exponent too long for 16 bits saturates, and is refused below.
	shift, _ := strconv.ParseInt(exponent, 10, 16)
	digits := strings.TrimRight(whole+fraction, "0")
	places := len(digits) - len(whole) - int(shift)
	digits = strings.TrimLeft(digits, "0")
	switch {
	case digits == "":
		return Int(0), nil
	case places > MaxDecimals:
		return Decimal{}, msgTooPrecise
	case len(digits)-places > maxDigits:
		return Decimal{}, msgOutOfRange
	}
	// At most 18 digits are left, which fit.
	coefficient, _ := strconv.ParseInt(sign+digits+strings.Repeat("0", max(0, -places)), 10, 64)
	return of(udecimal.MustFromInt64(coefficient, uint8(max(0, places)))), nil
}

// ReadInput sets d from a caller's text.
func (d *Decimal) ReadInput(text string) (problem i18n.Text) {
	*d, problem = Parse(text)
	return problem
}

// TooLarge says that a field leads to an amount that is not InRange.
func TooLarge() i18n.Text { return msgResultTooLarge }
