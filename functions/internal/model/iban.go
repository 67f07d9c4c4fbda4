package model

import (
	"regexp"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/fault"
)

const (
	nibLength            = 21
	portugueseIBANLength = 25
)

var ibanForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Z]{2}\d\d[A-Z\d]{11,30}$`) })

// CheckIBAN refuses an account number that fails the check of ISO 13616, and
// writes a right one in groups of four. A Portuguese NIB becomes its IBAN.
func (l *Letterhead) CheckIBAN() error {
	compact := strings.ToUpper(strings.NewReplacer(" ", "", "\u00a0", "", ".", "", "-", "", ":", "").Replace(l.IBAN))
	if compact = strings.TrimPrefix(compact, "IBAN"); l.IBAN == "" {
		return nil
	}
	if len(compact) == nibLength && strings.Trim(compact, "0123456789") == "" {
		compact = "PT50" + compact
	}
	if !ibanForm().MatchString(compact) || (strings.HasPrefix(compact, "PT") && len(compact) != portugueseIBANLength) {
		return fault.Invalid("iban", msgBadIBAN)
	}
	rest := 0
	for _, c := range compact[4:] + compact[:4] {
		if c >= 'A' {
			rest = (rest*100 + int(c-'A') + 10) % 97
		} else {
			rest = (rest*10 + int(c-'0')) % 97
		}
	}
	if rest != 1 {
		return fault.Invalid("iban", msgIBANCheckDigits)
	}
	var groups []string
	for ; len(compact) > 4; compact = compact[4:] {
		groups = append(groups, compact[:4])
	}
	l.IBAN = strings.Join(append(groups, compact), " ")
	return nil
}
