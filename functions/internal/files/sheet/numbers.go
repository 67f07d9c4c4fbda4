package sheet

import (
	"regexp"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Separator is the mark before a number's decimals.
type Separator string

// Values lists the separators.
func (Separator) Values() []string { return []string{",", "."} }

func (s Separator) other() Separator {
	if s == "," {
		return "."
	}
	return ","
}

// signs become spaces, which only group thousands, so that 12€50 and 12'50 are never 1250.
var signs = strings.NewReplacer("€", " ", "euros", " ", "euro", " ", "eur", " ", "%", " ", "'", " ", "’", " ", "−", "-")

// bareNumber drops a number's currency or per cent sign, and moves its minus to the front.
func bareNumber(text string) string {
	text = strings.TrimSpace(signs.Replace(strings.ToLower(text)))
	if inner, ok := strings.CutPrefix(text, "("); ok && strings.HasSuffix(inner, ")") {
		text = "-" + strings.TrimSuffix(inner, ")")
	} else if inner, ok := strings.CutSuffix(text, "-"); ok && strings.IndexAny(inner, digits) == 0 {
		text = "-" + inner
	}
	if inner, ok := strings.CutPrefix(text, "-"); ok {
		text = "-" + strings.TrimSpace(inner)
	}
	if text = strings.TrimSpace(text); strings.HasPrefix(text, ",") {
		return "0" + text
	}
	return text
}

var oneGroup = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`) })

// isAmbiguous reports whether a bare number's one mark could group thousands or start decimals.
func isAmbiguous(bare string) bool {
	return len(bare) > 4 && (bare[len(bare)-4] == '.' || bare[len(bare)-4] == ',') && oneGroup().MatchString(bare)
}

// separatorIn returns the decimal separator that a cell proves, if any.
func separatorIn(text string) Separator {
	bare := bareNumber(text)
	last := strings.LastIndexAny(bare, ".,")
	if last < 0 || isAmbiguous(bare) || strings.Trim(bare, digits+"+-., ") != "" {
		return ""
	}
	mark := Separator(bare[last : last+1])
	if strings.Count(bare, string(mark)) > 1 {
		return mark.other()
	}
	return mark
}

// sole returns what all the cells that prove something agree on, or else nothing.
func sole[T comparable](s *scan, prove func(text string) T, types ...valueType) (agreed T) {
	var none T
	for _, f := range s.fieldsOf(types...) {
		column := s.columns[f.name]
		for _, r := range s.body {
			c := r.at(column)
			if c.kind != textCell || c.text == "" {
				continue
			}
			if proved := prove(c.text); proved != none && agreed != none && proved != agreed {
				return none
			} else if proved != none {
				agreed = proved
			}
		}
	}
	return agreed
}

// noValue reports whether text only says that there is no number.
func noValue(text string) bool {
	if text == "" || strings.ContainsAny(text, digits) {
		return text == ""
	}
	switch headerKey(text) {
	case "", "na", "nd", "sc", "sobconsulta", "consultar", "onrequest", "poa":
		return true
	}
	return false
}

// number reads a cell exactly. It is absent for an empty one.
func (s *scan) number(c cell) (money.Decimal, i18n.Text) {
	switch {
	case c.isCalendar():
		return money.Decimal{}, msgTurnedIntoDate
	case c.kind == numberCell:
		return s.storedNumber(c)
	case noValue(c.text):
		return money.Decimal{}, nil
	}
	bare := bareNumber(c.text)
	if isAmbiguous(bare) {
		separator := s.separator()
		if separator == "" {
			thousands, decimals := bare[:len(bare)-4], bare[len(bare)-3:]
			return money.Decimal{}, msgAmbiguousNumber.With(c.text, thousands+decimals, thousands)
		}
		bare = strings.Replace(strings.Replace(bare, string(separator.other()), "", 1), ",", ".", 1)
	}
	value, problem := money.Parse(bare)
	if problem != nil {
		return value, msgAbout.With(excerpt(c.text), problem)
	}
	return value, nil
}

// storedNumber rounds only a formula's value: nobody typed the decimals of 10/3.
func (s *scan) storedNumber(c cell) (money.Decimal, i18n.Text) {
	whole, fraction, _ := strings.Cut(c.text, ".")
	var exact money.Decimal
	if c.computed && len(fraction) > money.MaxDecimals && exact.UnmarshalText([]byte(whole+"."+fraction[:money.MaxDecimals+1])) == nil {
		s.remark(roundedFormulas)
		c.text = exact.Round(money.MaxDecimals).String()
	}
	return money.Parse(c.text)
}

// amount reads a price or a quantity, for which 30% could be 0.3 or a share of another.
func (s *scan) amount(c cell) (money.Decimal, i18n.Text) {
	if c.kind == textCell && strings.Contains(c.text, "%") {
		return money.Decimal{}, msgNotAmount.With(excerpt(c.text))
	}
	return s.number(c)
}

// namesEuros reports whether a text, or a number's format, has the currency in it.
func namesEuros(text string) bool {
	return strings.Contains(text, "€") || strings.Contains(strings.ToLower(text), "eur")
}

// percent reads 23%, 23, and a workbook's 0.23 that shows as 23%.
func (s *scan) percent(c cell) (money.Decimal, i18n.Text) {
	if c.kind == textCell && !strings.ContainsAny(c.text, digits) && (headerKey(c.text) == "isento" || headerKey(c.text) == "exempt") {
		return money.Int(0), nil
	}
	value, problem := s.number(c)
	switch {
	case problem != nil || !value.IsSet():
	case c.format != nil && c.format.percent:
		value = value.Mul(money.Int(100))
	case value.Sign() != 0 && (namesEuros(c.text) || (c.format != nil && c.format.currency)):
		problem = msgNotPercent.With(c.text)
	case value.Sign() > 0 && value.CmpInt(1) < 0 && !strings.Contains(c.text, "%"):
		problem = msgAmbiguousPercent.With(c.text, value.Mul(money.Int(100)), c.text)
	}
	return value, problem
}

// excerpt keeps a cell from swelling a message.
func excerpt(text string) string {
	const most = 40
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
