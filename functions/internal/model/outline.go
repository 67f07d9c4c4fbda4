package model

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/money"
)

// openSection is a section that the next lines belong to.
type openSection struct {
	line     *Line
	children int
}

// Outline gives each line its number, its effective mode and its net. A
// section's net sums its items that share its side of the total.
func Outline(lines []Line) {
	open := []openSection{{line: &Line{Effective: Normal}}}
	for i := range lines {
		line := &lines[i]
		for line.Kind == Section && open[len(open)-1].line.Level >= line.Level {
			open = open[:len(open)-1]
		}
		parent := &open[len(open)-1]
		line.Effective = cmp.Or(line.Mode, Normal)
		if line.Effective == Normal {
			line.Effective = parent.line.Effective
		}
		if line.Kind == Text {
			continue
		}
		parent.children++
		line.Number = strconv.Itoa(parent.children)
		if len(open) > 1 {
			line.Number = parent.line.Number + "." + line.Number
		}
		line.Number = cmp.Or(line.Alias, line.Number)
		switch {
		case line.Kind == Section:
			line.Net = money.FromCents(0)
			open = append(open, openSection{line: line})
		case line.UnitPrice.IsSet():
			line.Net = line.Quantity.Mul(line.NetUnitPrice()).Cents()
			for _, section := range open[1:] {
				if section.line.Counted() == line.Counted() {
					section.line.Net = section.line.Net.Plus(line.Net)
				}
			}
		}
	}
}

// KeepNumbersApart gives an alias to each line whose number is another line's
// ref, such as 1.9a beside an architect's 1.9. With apart, every line without a
// ref is numbered from A1, because the refs are those of a quote that has more.
func KeepNumbersApart(lines []Line, apart bool) {
	taken := map[string]bool{}
	for i := range lines {
		if lines[i].Alias = ""; lines[i].Ref != "" {
			taken[lines[i].Ref] = true
		}
	}
	if len(taken) == 0 && !apart {
		return
	}
	Outline(lines)
	// within is the outline's number of the last section with an alias, and renamed that alias.
	within, renamed, added := "", "", 0
	for i := range lines {
		line := &lines[i]
		if line.Kind == Text || line.Ref != "" {
			continue
		}
		number := line.Number
		rest, inside := strings.CutPrefix(number, within+".")
		switch {
		case inside:
			number = renamed + "." + rest
		case apart:
			added++
			number = "A" + strconv.Itoa(added)
		}
		for stem, n := number, 0; taken[number]; n++ {
			number = stem + Letters(n, 'a')
		}
		taken[number] = true
		if number != line.Number {
			line.Alias = number
			if line.Kind == Section && !inside {
				within, renamed = line.Number, number
			}
		}
	}
}

// Letters counts in letters from 0: a to z, then aa.
func Letters(n int, first rune) string {
	const alphabet = 26
	if n < alphabet {
		return string(first + rune(n))
	}
	return Letters(n/alphabet-1, first) + Letters(n%alphabet, first)
}
