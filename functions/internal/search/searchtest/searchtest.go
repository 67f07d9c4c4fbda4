// Package searchtest makes fictional price lists and bills, for the tests and the benchmark of search.
package searchtest

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"strings"
)

// Item is a row of a price list, in the fields that an import takes.
type Item struct {
	Type      string `json:"type"`
	Name      string `json:"name"`
	Code      string `json:"code,omitzero"`
	Unit      string `json:"unit,omitzero"`
	UnitPrice string `json:"unitPrice,omitzero"`
}

// Line is a line of a bill, with the name of the item that prices it, or "" if none does.
type Line struct{ Title, Unit, Item string }

//go:embed *.txt
var lists embed.FS

func rowsOf(name string) (rows [][]string) {
	text, err := lists.ReadFile(name + ".txt")
	if err != nil {
		panic(err)
	}
	for line := range strings.Lines(string(text)) {
		if !strings.HasPrefix(line, "#") {
			rows = append(rows, strings.Split(strings.TrimSpace(line), "|"))
		}
	}
	return rows
}

// Bill returns the lines of one of the package's bills, such as "bill". Builder's items price most.
func Bill(name string) (lines []Line) {
	for _, row := range rowsOf(name) {
		lines = append(lines, Line{row[0], row[1], row[2]})
	}
	return lines
}

// Builder returns a builder's own items, followed by a number of suppliers' goods that share their words.
func Builder(goods int) []Item { return BuilderOf("trade", goods) }

// BuilderOf is Builder with another of the package's price lists, such as "other_trade".
func BuilderOf(trade string, goods int) (items []Item) {
	for _, row := range rowsOf(trade) {
		items = append(items, Item{Type: map[string]string{"s": "services", "m": "materials"}[row[2]], Name: row[0], Unit: row[1]})
	}
	var all []Item
	for _, row := range rowsOf("goods") {
		for _, name := range expand(row[0]) {
			all = append(all, Item{Type: "materials", Name: name, Unit: row[1]})
		}
	}
	for i := range goods {
		item := all[i%len(all)]
		if series := i / len(all); series > 0 {
			item.Name += " série " + brand(series)
		}
		items = append(items, item)
	}
	return numbered(items, "ART")
}

// Fittings returns items with distinct names from a vocabulary of few words, such as "Tubo PVC 50 mm".
// The first 480 are 8 kinds in 6 materials and 10 sizes.
func Fittings(n int) []Item {
	names := expand("{Tubo;Curva;Joelho;Tê;União;Redução;Tampão;Válvula} {PVC;PEAD;PPR;cobre;inox;multicamada} {16;20;25;32;40;50;63;75;90;110} mm")
	variants := expand("{; PN6; PN10; PN16; PN20; PN25}{; branco; cinzento; preto; azul; verde}{; roscado; soldável; de pressão; de encaixe; reforçado; leve; sanitário}")
	items := make([]Item, n)
	for i := range items {
		variant := i / len(names)
		items[i] = Item{Type: "materials", Name: names[i%len(names)] + variants[variant%len(variants)], Unit: "un"}
		if series := variant / len(variants); series > 0 {
			items[i].Name += " " + brand(series)
		}
	}
	return numbered(items, "FT")
}

func numbered(items []Item, prefix string) []Item {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range items {
		items[i].Code, items[i].UnitPrice = fmt.Sprintf("%s-%06d", prefix, i+1), fmt.Sprintf("%d.%02d", 1+random.IntN(90), random.IntN(100))
	}
	return items
}

// brand makes up a word for a number.
func brand(n int) (name string) {
	syllables := []string{"ka", "vo", "zu", "li", "ne", "tra", "mo", "xi"}
	for n += len(syllables); n > 0; n /= len(syllables) {
		name += syllables[n%len(syllables)]
	}
	return name
}

// expand returns every text that takes one choice from each {a;b} of a pattern.
func expand(pattern string) (texts []string) {
	before, rest, found := strings.Cut(pattern, "{")
	if !found {
		return []string{pattern}
	}
	choices, after, _ := strings.Cut(rest, "}")
	endings := expand(after)
	for choice := range strings.SplitSeq(choices, ";") {
		for _, ending := range endings {
			texts = append(texts, before+choice+ending)
		}
	}
	return texts
}
