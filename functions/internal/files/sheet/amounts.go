package sheet

import (
	"cmp"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/money"
)

func isAmount(c cell) bool { return isFigure(c) || noValue(c.text) }

// checkAmounts leaves a bill's "Total" unread where it is one of two, or may be a total of quantities: nothing in the header speaks of money.
func checkAmounts(h *header) {
	speaksOfMoney := func(title cell) bool {
		return slices.ContainsFunc([]string{"price", "unitprice", "unitary", "rate", "amount", "value", "money", "labour"}, meaningOf(title.text).has)
	}
	isAnother := func(o offer) bool {
		return o.name == "lineTotal" && !o.empty && o.column > h.column("lineTotal") && h.fieldAt(o.column) == ""
	}
	if slices.ContainsFunc(h.offers, isAnother) || h.column("lineTotal") < max(h.column("quantity"), h.column("unitPrice")) || !slices.ContainsFunc(h.titles.cells, speaksOfMoney) {
		h.drop("lineTotal")
	}
}

// amountOfRow is absent where the cell cannot be read, since the row does not depend on it.
func (b *bill) amountOfRow() money.Decimal {
	c := b.cell("lineTotal")
	if wanted, decided := b.finder.chosen["unitPrice"]; c.inherited || !isFigure(c) || (decided && wanted == "" && b.ranks["lineTotal"] != chosenRank) {
		return money.Decimal{}
	}
	// Its rounding is nothing to tell the user of.
	quiet := *b.scan
	quiet.File = &File{remarks: map[*remark]*rowList{}}
	if amount, problem := quiet.amount(c); problem == nil {
		return amount.Round(2)
	}
	return money.Decimal{}
}

// priceByAmounts gives a price to the lines that have only a quantity and what it comes to.
func (b *bill) priceByAmounts() {
	// Beside a column of tax, the amount may have the tax in it.
	if slices.ContainsFunc(b.titles.cells, func(title cell) bool { said := meaningOf(title.text); return said.has("vat") || said.has("tax") }) {
		return
	}
	for i, line := range b.lines {
		read := line.values
		measured := len(line.totals) == 1 && line.totals[0].Sign() != 0 && (read["unit"] != "" || (!b.has("unit") && (read["ref"] == "" || !b.headsNext(i))))
		if !measured || line.amount.Sign() == 0 || decimal(read["unitPrice"]).Sign() != 0 || read["unitCost"]+read["discountPercent"] != "" {
			continue
		}
		line.written = line.amount.Div(line.totals[0]).Round(money.MaxDecimals)
		read["unitPrice"] = line.written.String()
		b.remarkAt(line.row, pricedByAmount, "")
	}
}

// checkTotal compares what the items come to with the file's own totals. Rows
// with only an amount are lump sums if a total counts them, and else headings.
func (b *bill) checkTotal() {
	var (
		sum, lumps, stated money.Decimal
		lumpSums           []*billLine
	)
	for i, line := range b.lines {
		if read := line.values; read["kind"] == item && cmp.Or(read["mode"], "normal") == "normal" {
			net := decimal(read["quantity"]).Mul(decimal(read["unitPrice"]))
			sum = sum.Add(net.Sub(net.Percent(decimal(read["discountPercent"]))))
		} else if read["kind"] == undecided && line.amount.Sign() != 0 && !b.headsNext(i) {
			lumps, lumpSums = lumps.Add(line.amount), append(lumpSums, line)
		}
	}
	for _, total := range b.totals {
		stated = stated.Add(total)
	}
	// A file rounds each line. One with only its chapters' totals states their sum.
	slack := money.Must("0.01").Mul(money.Int(int64(len(b.lines))))
	isStated := func(amount money.Decimal) bool {
		return slices.ContainsFunc(append(b.totals, stated), func(total money.Decimal) bool { return total.Sub(amount).Abs().Cmp(slack) <= 0 })
	}
	if b.totals == nil || b.problems != nil || isStated(sum) {
		return
	}
	if !isStated(sum.Add(lumps)) {
		highest := slices.MaxFunc(b.totals, money.Decimal.Cmp)
		b.notes = append(b.notes, note{"totals_differ", msgTotalsDiffer.With(euros{highest}, euros{sum})})
		return
	}
	for _, line := range lumpSums {
		line.values["kind"], line.values["quantity"], line.values["unitPrice"] = item, "1", line.amount.String()
		b.remarkAt(line.row, takenAsLumpSums, "")
	}
}

// headsNext reports whether the line after one may belong under it.
func (b *bill) headsNext(i int) bool {
	if i+1 == len(b.lines) {
		return false
	}
	number, next := numbering(b.lines[i].values), numbering(b.lines[i+1].values)
	return number == "" || next == "" || within(next, number)
}

// euros is an amount in a message.
type euros struct{ money.Decimal }

// In writes it as that language does.
func (e euros) In(language i18n.Language) string {
	return money.Format(e.Or(money.Int(0)).Round(2).Price(), language)
}
