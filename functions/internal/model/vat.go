package model

import (
	"slices"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// TaxRegion is one of Portugal's three VAT regions.
type TaxRegion string

// The regions.
const (
	Mainland TaxRegion = "PT"
	Madeira  TaxRegion = "PT-MA"
	Azores   TaxRegion = "PT-AC"
)

// Values lists the regions.
func (TaxRegion) Values() []string { return codec.Strings(Mainland, Madeira, Azores) }

// VATRates are a region's rates, in per cent.
type VATRates struct{ Normal, Intermediate, Reduced int64 }

// regionRates has each region's rates from the day that they took effect, latest first.
var regionRates = map[TaxRegion][]struct {
	from  Date
	rates VATRates
}{
	Mainland: {{"2011-01-01", VATRates{23, 13, 6}}},
	Madeira:  {{"2024-10-01", VATRates{22, 12, 4}}, {"2012-04-01", VATRates{22, 12, 5}}},
	Azores:   {{"2021-07-01", VATRates{16, 9, 4}}, {"2015-07-01", VATRates{18, 9, 4}}},
}

// RatesOn returns the region's rates on a day. Before the table starts, they are its earliest.
func (r TaxRegion) RatesOn(day Date) (rates VATRates) {
	for _, period := range regionRates[r] {
		if rates = period.rates; period.from <= day {
			break
		}
	}
	return rates
}

func (r VATRates) include(rate money.Decimal) bool {
	return slices.ContainsFunc([]int64{0, r.Normal, r.Intermediate, r.Reduced}, func(known int64) bool {
		return rate.CmpInt(known) == 0
	})
}

// ReverseChargeCode marks construction services whose VAT the customer assesses.
const ReverseChargeCode = "M31"

const reverseCharge = "IVA - autoliquidação"

// exemptions holds the tax authority's codes with the wording that a document prints.
var exemptions = map[string]string{
	"M01": "Artigo 16.º, n.º 6 do CIVA",
	"M02": "Artigo 6.º do Decreto-Lei n.º 198/90, de 19 de junho",
	"M04": "Isento artigo 13.º do CIVA",
	"M05": "Isento artigo 14.º do CIVA",
	"M06": "Isento artigo 15.º do CIVA",
	"M07": "Isento artigo 9.º do CIVA",
	"M09": "IVA - não confere direito a dedução",
	"M10": "IVA - regime de isenção",
	"M11": "Regime particular do tabaco",
	"M12": "Regime da margem de lucro - Agências de viagens",
	"M13": "Regime da margem de lucro - Bens em segunda mão",
	"M14": "Regime da margem de lucro - Objetos de arte",
	"M15": "Regime da margem de lucro - Objetos de coleção e antiguidades",
	"M16": "Isento artigo 14.º do RITI",
	"M19": "Outras isenções",
	"M20": "IVA - regime forfetário",
	"M21": "IVA - não confere direito à dedução",
	"M25": "Mercadorias à consignação",
	"M30": reverseCharge,
	"M31": reverseCharge,
	"M32": reverseCharge,
	"M33": reverseCharge,
	"M34": reverseCharge,
	"M35": reverseCharge,
	"M40": reverseCharge,
	"M41": reverseCharge,
	"M42": reverseCharge,
	"M43": reverseCharge,
	"M44": "IVA - Regras específicas - artigo 6.º",
	"M45": "IVA - regime transfronteiriço de isenção",
	"M46": "IVA - e-TaxFree",
	"M99": "Não sujeito ou não tributado",
}

// exemptionsFrom has the first day of the codes that apply only from one.
var exemptionsFrom = map[string]Date{"M35": "2026-07-01"}

// ExemptionWording returns a code's legal wording, which is always Portuguese, or "".
func ExemptionWording(code string) string { return exemptions[code] }

// ApplyVATDefaults sets the rate of every line that has none of its own.
func ApplyVATDefaults(lines []Line, rates VATRates, reverseChargeCustomer bool) {
	normal := money.Int(rates.Normal)
	for i := range lines {
		switch line := &lines[i]; {
		case !line.DefaultVAT:
		case reverseChargeCustomer:
			line.VATRate, line.ExemptionCode = money.Int(0), ReverseChargeCode
		default:
			line.VATRate, line.ExemptionCode = line.CatalogVAT.Or(normal), ""
		}
	}
}
