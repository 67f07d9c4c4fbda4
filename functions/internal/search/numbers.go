package search

import "strings"

// twoDigitCountries are the dialling codes of two digits. Those of 1 and 7 have one, and all others three.
var twoDigitCountries = setOf(`20 27 30 31 32 33 34 36 39 40 41 43 44 45 46 47 48 49 51 52 53 54 55 56 57 58
	60 61 62 63 64 65 66 81 82 84 86 90 91 92 93 94 95 98`)

// nationalPhone drops a number's dialling code and trunk zero. plus says that a + stood before the digits.
func nationalPhone(digits string, plus bool) string {
	const longestWithoutCode = 10
	digits, dialled := strings.CutPrefix(digits, "00")
	if len(digits) > 3 && digits[0] != '0' && (plus || dialled || len(digits) > longestWithoutCode) {
		switch {
		case digits[0] == '1', digits[0] == '7':
			digits = digits[1:]
		case twoDigitCountries[digits[:2]]:
			digits = digits[2:]
		default:
			digits = digits[3:]
		}
	}
	return strings.TrimPrefix(digits, "0")
}

// nationalTaxNumber drops the two letters of a country.
func nationalTaxNumber(compacted string) string {
	const shortest = 7
	if len(compacted) >= 2+shortest && isLetter(compacted[0]) && isLetter(compacted[1]) && hasDigit(compacted) {
		return compacted[2:]
	}
	return compacted
}

func hasDigit(text string) bool  { return strings.ContainsAny(text, "0123456789") }
func allDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}
