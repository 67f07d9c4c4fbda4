package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// priceIsCost reads a supplier's price as what the firm pays, and leaves the firm's selling prices alone.
// That is the net price where the list has one, and else its price less its discount.
func (f headerFinder) priceIsCost(h header) {
	if _, decided := f.chosen["unitPrice"]; decided {
		return
	}
	if _, decided := f.chosen["unitCost"]; decided {
		h.drop("unitPrice")
	}
	net := slices.IndexFunc(h.titles.cells, func(title cell) bool {
		said := meaningOf(title.text)
		isPrice := !slices.ContainsFunc(said.concepts, func(concept string) bool {
			return !slices.Contains(strings.Fields("price unitprice unit unitary value money"), concept)
		})
		return isPrice && slices.ContainsFunc(search.Words(excerpt(title.text)), func(word string) bool { return slices.Contains([]string{"liquido", "liq", "neto", "net"}, word) })
	})
	_, twoPrices := h.rivals["unitPrice"]
	switch {
	case h.has("unitCost"):
	case net >= 0:
		h.clear("unitPrice")
		h.assign("unitCost", 0, int(h.titles.cells[net].column))
	case h.has("unitPrice") && !twoPrices:
		h.assign("unitCost", 0, h.column("unitPrice"))
		if at := slices.IndexFunc(h.offers, func(o offer) bool { return o.name == "discountPercent" }); at >= 0 {
			if _, decided := f.chosen["discountPercent"]; !decided {
				h.assign("discountPercent", 0, h.offers[at].column)
			}
		}
	}
}

// checkInitials refuses a price that is named by two letters beside other such columns of numbers: PR among SP and RJ is a state.
func (s *scan) checkInitials() {
	isInitials := func(title cell) bool { return len(title.text) == 2 && letters(title.text) == 2 }
	other := slices.IndexFunc(s.titles.cells, func(title cell) bool {
		if !isInitials(title) || isKnown(title) || model.IsUnit(title.text) {
			return false
		}
		cells := sample(s.body, int(title.column))
		return cells != nil && mostly(cells, isFigure)
	})
	for _, name := range s.finder.core {
		if title := s.titles.at(s.column(name)); other >= 0 && isInitials(title) && s.ranks[name] != chosenRank {
			s.refuseRival(name, int(s.titles.cells[other].column))
		}
	}
}

// takeDiscount lowers an item's cost by its row's discount, or its price if it has no cost.
func (s *scan) takeDiscount(item values) {
	discount, name := decimal(item["discountPercent"]), "unitCost"
	if delete(item, "discountPercent"); !s.has(name) {
		name = "unitPrice"
	}
	if price := decimal(item[name]); price.IsSet() && discount.Sign() != 0 {
		item[name] = price.Sub(price.Percent(discount)).Round(money.MaxDecimals).String()
		s.remark(discountedPrices)
	}
}

var (
	includesVAT = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:(?:iva|vat) (?:\w+ ){0,4}?incl\w*|(?:inc(?:l\w*)?|c|com|con|with) (?:o |el |of )?(?:iva|vat))\b`)
	})
	// excludesVAT also spots a letterhead's tax number.
	excludesVAT = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:nao|no|not|s|sem|sin|without)\b.{0,20}\b(?:iva|vat|inc)|\b(?:excl|acresc)|\d{6}`)
	})
	rateInText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d\d?) ?%`) })
)

// saysGross reports whether a note says that prices include VAT.
func saysGross(c cell) bool {
	if lower := strings.ToLower(c.text); len(c.text) > 200 || (!strings.Contains(lower, "iva") && !strings.Contains(lower, "vat")) {
		return false
	}
	plain := search.Plain(c.text)
	_, isTotal := totalIn(c)
	return !isTotal && includesVAT().MatchString(plain) && !excludesVAT().MatchString(plain)
}

// grossNote returns the title or the footer that says so, unless the prices' own header speaks of VAT.
func (s *scan) grossNote() string {
	words := search.Words(s.titles.at(s.column("unitPrice")).text + " " + s.titles.at(s.column("unitCost")).text)
	if slices.Contains(words, "iva") || slices.Contains(words, "vat") {
		return ""
	}
	for i, r := range slices.Concat(s.above, s.body) {
		if at := slices.IndexFunc(r.cells, saysGross); at >= 0 && (i < len(s.above) || len(r.cells) == 1) {
			return r.cells[at].text
		}
	}
	return ""
}

// takeVATOut makes an item's prices net, by its own rate or the one that the note gives.
func (s *scan) takeVATOut(note string, item values) bool {
	rate := item["vatRate"]
	if stated := rateInText().FindAllStringSubmatch(note, 2); len(stated) == 1 {
		rate = cmp.Or(rate, stated[0][1])
	}
	for _, name := range []string{"unitPrice", "unitCost"} {
		if note == "" || item[name] == "" {
			continue
		}
		if rate == "" {
			s.problem(name, msgGrossWithoutRate.With(excerpt(note)))
			return false
		}
		hundred := money.Int(100)
		item[name] = decimal(item[name]).Mul(hundred).Div(hundred.Add(decimal(rate))).Round(money.MaxDecimals).String()
		s.remark(madeNet)
	}
	return true
}

// pricedUnit returns the unit that a header such as "Preço €/m2" names.
func (s *scan) pricedUnit() string {
	title := cmp.Or(s.titles.at(s.column("unitPrice")).text, s.titles.at(s.column("unitCost")).text)
	if _, per, found := strings.Cut(title, "/"); found && model.IsUnit(per) {
		return strings.Trim(per, " )]")
	}
	return ""
}
