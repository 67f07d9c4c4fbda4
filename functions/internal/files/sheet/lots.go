package sheet

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/aedifica/aedifica/functions/internal/money"
)

var lotPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:pre[çc]o|pre[cs]io|price|custo|cost|pvp|valor|€)[^\d]{0,20}?(?:/|\bpor |\bper |\bao )\s*(?:(10|100|1[ .,]?000)\b|(milheiro|millar|mil\b)|(cento|ciento))`)
})

// lotIn returns how many units a text says that prices are for, as "Preço/100" does.
func lotIn(text string) money.Decimal {
	switch parts := lotPattern().FindStringSubmatch(text); {
	case parts == nil:
		return money.Decimal{}
	case parts[2] != "" || len(parts[1]) > len("100"):
		return money.Int(1000)
	case parts[3] != "":
		return money.Int(100)
	default:
		return decimal(parts[1])
	}
}

// lots says for how many units a file's prices are: by a column "Por", a header or a title.
type lots struct {
	column  int
	byField map[string]money.Decimal
}

func (s *scan) findLots() lots {
	found := lots{column: -1, byField: map[string]money.Decimal{}}
	for _, title := range s.titles.cells {
		isLot := slices.Contains([]string{"por", "per", "precopor", "priceper", "preciopor"}, choiceKey(title.text))
		if isLot && s.fieldAt(int(title.column)) == "" {
			found.column = int(title.column)
		}
	}
	var titled money.Decimal
	for _, r := range s.above {
		for _, c := range r.cells {
			titled = titled.Or(lotIn(c.text))
		}
	}
	for _, name := range []string{"unitPrice", "unitCost"} {
		found.byField[name] = lotIn(s.titles.at(s.column(name)).text).Or(titled)
	}
	return found
}

// toUnits divides the current row's prices by their lot, unless the lot is the row's very unit.
func (s *scan) toUnits(l lots, item values) bool {
	// The column may say "100", "100 m2" or only "m2".
	per := s.current.at(l.column)
	if at := strings.IndexFunc(per.text, unicode.IsLetter); at >= 0 && per.kind == textCell {
		per.text = strings.TrimSpace(per.text[:at])
	}
	own, problem := s.number(per)
	if problem != nil || own.Sign() < 0 || (own.IsSet() && own.Sign() == 0) {
		s.problem("unitPrice", msgNotLot.With(excerpt(s.current.at(l.column).text)))
		return false
	}
	unit := strings.ToLower(item["unit"])
	if lotIn("€/"+unit).IsSet() || (own.IsSet() && strings.HasPrefix(unit, per.text+" ")) {
		return true
	}
	for name, lot := range l.byField {
		if lot = own.Or(lot); lot.CmpInt(1) > 0 && item[name] != "" {
			item[name] = decimal(item[name]).Div(lot).Round(money.MaxDecimals).String()
			s.remark(dividedPrices)
		}
	}
	return true
}
