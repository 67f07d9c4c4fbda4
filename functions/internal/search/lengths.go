package search

import (
	"slices"
	"strings"
)

// length is a number or a size in another unit.
type length struct {
	text, unit string
	// bare marks centimetres that a name may give without their unit.
	bare bool
}

var lengthUnits = [...]struct {
	name string
	// zeros are those of its size in millimetres.
	zeros int
}{{"m", 3}, {"cm", 1}, {"mm", 0}}

// unitAt returns the unit of length of the number or size at i, or "". It may stand after a whole size, as in 20 x 20 cm.
func unitAt(tokens []token, i int) string {
	// Architects leave out the metres of 1,20 x 0,80.
	metres := 0
	for _, t := range tokens[max(0, i-3):min(len(tokens), i+3)] {
		if t.kind == number && len(t.typed) == len("0,80") && !isDigit(t.typed[1]) {
			metres++
		}
	}
	sized := tokens[i].kind == size
	for _, t := range tokens[i+1:] {
		if t.kind == word && t.text != "x" {
			if isLength(t.text) {
				return t.text
			}
			break
		}
		sized = sized || t.kind == size
	}
	if sized && metres >= 2 {
		return "m"
	}
	return ""
}

// equalLengths returns the number or size at i in the other units, if it is a length: 15 cm and 150 mm for 0,15 m.
func equalLengths(tokens []token, i int) (equal []length) {
	if tokens[i].kind == word {
		return nil
	}
	unit, sized := unitAt(tokens, i), slices.ContainsFunc(tokens[max(0, i-2):min(len(tokens), i+4)], func(t token) bool { return t.kind == size })
	// Tiles and panels go by 600x600 and by 60x60 alike.
	if sized && unit == "" && strings.HasSuffix(tokens[i].text, "00") {
		unit = "mm"
	}
	for _, from := range lengthUnits {
		for _, to := range lengthUnits {
			if from.name != unit || to == from {
				continue
			}
			if text := scaled(tokens[i].text, from.zeros-to.zeros); text != "" {
				equal = append(equal, length{text, to.name, to.name == "cm" && (sized || (from.name == "m" && strings.Contains(tokens[i].text, ".")))})
			}
		}
	}
	return equal
}

// scaled moves the point of a number, or of both in a size, by up to three places. It returns "" for what is neither.
func scaled(text string, places int) string {
	if first, second, sized := strings.Cut(text, "x"); sized {
		return sizeOf(scaled(first, places), scaled(second, places))
	}
	if text == "" || strings.Trim(text, "0123456789.") != "" {
		return ""
	}
	whole, decimals, _ := strings.Cut(text, ".")
	digits, point := "000"+whole+decimals+"000", 3+len(whole)+places
	return spelled(digits[:point], digits[point:])
}
