package sheet

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aedifica/aedifica/functions/internal/money"
)

// sampleSize is how many rows, spread over a table, show what its columns hold.
const sampleSize = 200

// sample returns some of a column's filled cells.
func sample(body []row, column int) (cells []cell) {
	for i := 0; i < len(body); i += 1 + len(body)/sampleSize {
		if c := body[i].at(column); c.text != "" {
			cells = append(cells, c)
		}
	}
	return cells
}

// mostly reports whether at least half of the cells pass.
func mostly(cells []cell, test func(cell) bool) bool {
	passed := 0
	for _, c := range cells {
		if test(c) {
			passed++
		}
	}
	return 2*passed >= len(cells)
}

// fits reports whether a column's cells could be the field's. A header alone
// settles it for numbers and dates, so that a wrong one is named as an error.
func (f *field) fits(cells []cell, surelyNamed bool) bool {
	switch {
	case f.holds != nil:
		return mostly(cells, f.holds)
	case f.choices != nil:
		return len(cells) == 0 || slices.ContainsFunc(cells, func(c cell) bool { _, problem := f.readList(c.text); return problem == nil })
	case surelyNamed || f.valueType == asText || f.valueType == asCode || f.valueType == asList:
		return true
	}
	return mostly(cells, func(c cell) bool { return hasDigit(c.text) && letters(c.text) <= 12 })
}

func hasDigit(text string) bool { return strings.ContainsAny(text, digits) }

// letters counts a text's letters, up to more than any test asks for.
func letters(text string) (count int) {
	for _, r := range text {
		if unicode.IsLetter(r) {
			if count++; count > 20 {
				break
			}
		}
	}
	return count
}

// isFigure reports whether a cell is a number, a date or a time, and nothing else.
func isFigure(c cell) bool {
	return c.kind == numberCell || (hasDigit(c.text) && strings.Trim(c.text, digits+".,-+/:€$%() ") == "")
}

// isWords reports whether a cell could name something. 1.1 and A.2 do not.
func isWords(c cell) bool {
	return letters(c.text) > 1 || (letters(c.text) == 1 && !hasDigit(c.text))
}

// isCode reports whether a cell is more like A-77 or PINT than like a name.
func isCode(c cell) bool {
	if strings.Contains(c.text, " ") {
		return letters(c.text) <= 4 && hasDigit(c.text)
	}
	return hasDigit(c.text) || len(c.text) <= 2 || (len(c.text) <= 5 && c.text == strings.ToUpper(c.text))
}

func isName(c cell) bool { return isWords(c) && !isCode(c) }

func isUnit(c cell) bool { return !isFigure(c) && utf8.RuneCountInString(c.text) <= 20 }

func isEmail(c cell) bool { return strings.Contains(c.text, "@") }

// isRate tells VAT rates from amounts of VAT, which a header often does not.
func isRate(c cell) bool {
	value, problem := money.Parse(bareNumber(c.text))
	switch {
	case strings.Contains(c.text, "%") || (c.format != nil && c.format.percent) || isExempt(c.text) || noValue(c.text):
		return true
	case problem != nil || value.CmpInt(30) > 0 || namesEuros(c.text) || (c.format != nil && c.format.currency):
		return false
	}
	halves := value.Mul(money.Int(2))
	return value.CmpInt(1) < 0 || halves.Equal(halves.Round(0))
}

// isData reports whether a cell is one that no header has: an e-mail address, or a figure that is no year.
func isData(c cell) bool {
	isYear := len(c.text) == 4 && strings.HasPrefix(c.text, "20")
	return (isFigure(c) && !isYear) || (isEmail(c) && !strings.Contains(c.text, " "))
}

func (r row) hasData() bool { return slices.ContainsFunc(r.cells, isData) }

// countsRows reports whether a column starts 1, 2, 3. As codes, those would overwrite the items of another list.
func countsRows(body []row, column int) bool {
	count := 0
	for _, r := range body[:min(len(body), maxTitleRows)] {
		if text := r.at(column).text; text != "" && strings.Trim(text, digits) == "" {
			if count++; whole(text) != count {
				return false
			}
		}
	}
	return count > 1
}

// sameCells reports whether two columns hold the same, so that it does not matter which is read.
func sameCells(body []row, a, b int) bool {
	return !slices.ContainsFunc(body, func(r row) bool { return r.at(a).text != r.at(b).text })
}
