package model

import (
	"cmp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// unitSpellings holds, a line each, the ways in which one unit is written, the usual one first.
// In a bill of quantities ml is the linear metre.
const unitSpellings = `
m ml mt mts mlin lm metro metros metrolinear metroslineares metre metres meter meters
m2 mq mt2 mts2 sqm metroquadrado metrosquadrados
m3 mt3 mts3 cbm cum metrocubico metroscubicos
un u und unid uni uns ud unds unidade unidades pc pcs pca peca pecas ea each unit units
h hr hrs hora horas hour hours
dia d dias day days
semana semanas sem week weeks
mes meses month months
kg kgs quilo quilos kilo kilos
t ton tonelada toneladas tonne tonnes
l lt lts litro litros litre litres liter liters
vg vb verba valorglobal global ls lumpsum sum
cj conj conjunto conjuntos set sets
cx caixa caixas box boxes
sc saco sacos bag bags
rl rolo rolos roll rolls
par pr pares pair pairs`

var usualUnits = sync.OnceValue(func() map[string]string {
	usual := map[string]string{}
	for line := range strings.Lines(strings.TrimSpace(unitSpellings)) {
		spellings := strings.Fields(line)
		for _, spelling := range spellings {
			usual[spelling] = spellings[0]
		}
	}
	return usual
})

// UsualUnit spells a unit in one way, for comparing: m for "ml" and "m.l.", m2 for "M²".
func UsualUnit(unit string) string {
	plain := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(unit))
	return cmp.Or(usualUnits()[plain], plain)
}

// IsUnit reports whether a word is one of the trade's units.
func IsUnit(word string) bool { return usualUnits()[UsualUnit(word)] != "" }

// UnitsAgree reports whether a price in one unit is a price in the other. An absent unit agrees with any.
func UnitsAgree(a, b string) bool {
	a, b = UsualUnit(a), UsualUnit(b)
	return a == b || a == "" || b == ""
}
