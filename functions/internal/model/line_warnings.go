package model

import (
	"strings"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// reducedMaterialsPercent is the share of a job up to which materials keep the reduced rate (CIVA, list I, 2.27).
const reducedMaterialsPercent = 20

var lineChecks = []struct {
	code    string
	message *i18n.Phrase
	applies func(*Line, VATRates, Date) bool
}{
	{"missing_price", &msgMissingPrice, func(l *Line, _ VATRates, _ Date) bool { return !l.UnitPrice.IsSet() }},
	{"below_cost", &msgLinesBelowCost, func(l *Line, _ VATRates, _ Date) bool { return l.sellsBelowCost() }},
	{"foreign_vat_rate", &msgForeignRate, func(l *Line, rates VATRates, _ Date) bool { return !rates.include(l.VATRate) }},
	{"missing_exemption_code", &msgMissingCode, func(l *Line, _ VATRates, _ Date) bool {
		return l.VATRate.Sign() == 0 && l.ExemptionCode == ""
	}},
	{"unknown_exemption_code", &msgUnknownCode, func(l *Line, _ VATRates, _ Date) bool {
		return l.ExemptionCode != "" && ExemptionWording(l.ExemptionCode) == ""
	}},
	{"exemption_code_not_in_force", &msgCodeNotYet, func(l *Line, _ VATRates, day Date) bool { return day < exemptionsFrom[l.ExemptionCode] }},
}

// WarnOfLines adds a warning for each kind of thing to check in the outlined lines of a given day.
func (m *Meta) WarnOfLines(lines []Line, org *Organization, day Date) {
	rates := org.TaxRegion.RatesOn(day)
	for _, check := range lineChecks {
		var numbers []string
		for i := range lines {
			if lines[i].Kind == Item && check.applies(&lines[i], rates, day) {
				numbers = append(numbers, lines[i].PrintedNumber())
			}
		}
		if numbers != nil {
			m.Warn(org.Language, check.code, check.message.With(Enumerate(numbers)))
		}
	}
	var job, reducedMaterials money.Amount
	for i := range lines {
		if line := &lines[i]; line.Kind == Item && line.Counted() {
			job = job.Plus(line.Net)
			if line.CostKind == CostMaterial && line.VATRate.CmpInt(rates.Reduced) == 0 {
				reducedMaterials = reducedMaterials.Plus(line.Net)
			}
		}
	}
	if reducedMaterials.Sign() > 0 && reducedMaterials.Cmp(job.Percent(money.Int(reducedMaterialsPercent))) > 0 {
		m.Warn(org.Language, "reduced_rate_materials", msgReducedMaterials.With(reducedMaterialsPercent))
	}
}

// Enumerate lists the first few names, and says how many more there are.
func Enumerate(names []string) i18n.Text {
	const shown = 10
	if len(names) <= shown {
		return msgNames.With(strings.Join(names, ", "))
	}
	return msgNamesAndMore.With(strings.Join(names[:shown], ", "), len(names)-shown)
}
