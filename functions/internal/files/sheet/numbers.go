package sheet

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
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
	if text != "" && text[0] != ',' && strings.Trim(text, digits+".,") == "" {
		return text
	}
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
	for _, f := range s.fields {
		if !slices.Contains(types, f.valueType) {
			continue
		}
		column := s.column(f.name)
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
	switch choiceKey(text[:min(len(text), longestHeader)]) {
	case "", "na", "nd", "sc", "nan", "null", "none", "sobconsulta", "consultar", "aconsultar", "onrequest", "poa":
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
		return money.Parse(s.rounded(c.text, c.computed))
	case noValue(c.text):
		return money.Decimal{}, nil
	case namesOtherCurrency(c.text):
		return money.Decimal{}, msgOtherCurrency.With(excerpt(c.text))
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
	value, problem := money.Parse(s.rounded(bare, false))
	if problem != nil {
		return value, msgAbout.With(excerpt(c.text), problem)
	}
	return value, nil
}

// typedDigits is the most digits that a person gives a number with too many decimals. One with more was computed.
const typedDigits = 8

// rounded cuts a computed number to the decimals that a price takes: nobody typed those of 10/3.
// The user hears of it, unless all that goes is the noise of binary arithmetic, as in 9.779999999999999.
func (s *scan) rounded(number string, computed bool) string {
	point := strings.LastIndexAny(number, ".,")
	if point < 0 || len(number)-point-1 <= money.MaxDecimals || len(number) > 40 {
		return number
	}
	number = number[:point] + "." + number[point+1:]
	if strings.ContainsAny(number, "eE") {
		number, computed = plainNumber(number), true
	}
	var exact money.Decimal
	if (!computed && len(strings.TrimLeft(number, "-")) <= typedDigits+1) || exact.UnmarshalText([]byte(number[:min(len(number), strings.Index(number, ".")+16)])) != nil {
		return number
	}
	near := exact.Round(money.MaxDecimals)
	if !exact.Round(money.MaxDecimals + 3).Equal(near) {
		s.remark(roundedFormulas)
	}
	return near.String()
}

var otherCurrency = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[$£¥₹₦]|\b(?:USD|GBP|BRL|CHF|INR|AOA|MZN|Rs|Kz)\b`)
})

func namesOtherCurrency(text string) bool {
	return strings.Trim(text, digits+".,-€ ") != "" && otherCurrency().MatchString(text)
}

func isExempt(text string) bool {
	return !hasDigit(text) && slices.Contains([]string{"isento", "exempt", "exento"}, choiceKey(text))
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
	if isExempt(c.text) {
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
func excerpt(text string) string { return imports.Excerpt(text, 40) }
