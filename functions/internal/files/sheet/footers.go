package sheet

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// startOf returns the plain words that a text starts with, if its first letter is one of those given.
func startOf(text, initials string) string {
	if text == "" || !strings.ContainsRune(initials, rune(text[0]|' ')) {
		return ""
	}
	return search.Plain(text[:min(len(text), 200)])
}

var (
	totalLabel = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:sub ?tota(?:l|is|les)|(?:grand |valor |importe |preco |custo )?tota(?:l|is|les)|soma|suma|sum|a transportar|` +
			`(?:carried|brought) (?:forward|to)|to (?:collection|summary)|page total)( .*)?$`)
	})
	// totalQualifier is what may follow the word in a total's label. A product or a firm may be called "Total Quartz".
	totalQualifier = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:$|\d+$|(?:geral|general|final|d[aeo]s?|del|of|for|cap|capitulo|chapter|familia|horas|hours|c|s|com|sem|con|sin|incl?|excl?)\b)`)
	})
	// closingLabel starts the other rows below a table: what is added to its total or taken off, and the page's number.
	closingLabel = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(?:i ?v ?a|vat|tax|gst|bdi|descontos?|descuentos?|discount|retencao|base (?:imponible|tributavel)|a pagar)\b|` +
			`transporte$|(?:pagina|page|pag) \d+)`)
	})
)

// totalIn looks for a cell such as "Total do capítulo 2", and returns the words after its first.
func totalIn(cells ...cell) (rest string, found bool) {
	for _, c := range cells {
		if start := startOf(c.text, "abcgipstv"); start != "" {
			if parts := totalLabel().FindStringSubmatch(start); parts != nil {
				return strings.TrimSpace(parts[1]), true
			}
		}
	}
	return "", false
}

func (s *scan) isPlainTotal() bool {
	rest, found := totalIn(s.current.cells...)
	return found && totalQualifier().MatchString(rest)
}

func isClosing(c cell) bool { return closingLabel().MatchString(startOf(c.text, "abdgiprtv")) }

// isPageNumber reports whether the row is only the "Página 2 de 3" of a printed list.
func (s *scan) isPageNumber() bool {
	cells := s.current.cells
	return len(cells) == 1 && isClosing(cells[0]) && hasDigit(cells[0].text) && cells[0].text[0]|' ' == 'p'
}

// hasStrayWords reports whether the row has a caption where the table has its numbers.
func (s *scan) hasStrayWords() bool {
	return slices.ContainsFunc(s.fields, func(f *field) bool {
		c := s.cell(f.name)
		return (f.valueType == asNumber || f.valueType == asPercent) && c.kind == textCell && letters(bareNumber(c.text)) > 2 && !noValue(c.text)
	})
}

// hasUnit passes over a sum or its caption that has slipped into the column of units.
func (s *scan) hasUnit() bool {
	c := s.cell("unit")
	_, isTotal := totalIn(c)
	// Beside a quantity, "Sum" is the unit of a lump sum.
	isLumpSum := isFigure(s.cell("quantity")) && model.IsUnit(c.text)
	return strings.Trim(c.text, digits+".,€- ") != "" && (!isTotal || isLumpSum)
}

// skipFooter leaves the current row out, and tells the user what it said.
func (s *scan) skipFooter() {
	caption := ""
	if i := slices.IndexFunc(s.current.cells, isWords); i >= 0 {
		caption = excerpt(s.current.cells[i].text)
	}
	s.remarkAt(s.current.number, skippedTotals, caption)
}
