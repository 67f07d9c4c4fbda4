package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

// takeoff is how an article's quantity is made up, in its own row and those below it.
type takeoff struct {
	measurements []model.Measurement
	// partials are the results that the file gives for the measurements, where it does.
	partials []money.Decimal
	// totals are the quantities that the rows state.
	totals []money.Decimal
	// below says that some of it stands in rows of its own.
	below bool
}

var measureFields = []string{"count", "length", "width", "height", "partial"}

func (l *billLine) measures() bool {
	return slices.ContainsFunc(measureFields, func(name string) bool { return decimal(l.values[name]).Sign() != 0 })
}

// add moves a row's measurement and quantity into the article's take-off.
func (l *billLine) add(from *billLine) {
	if from.measures() {
		factor := func(name string) money.Decimal { return decimal(from.values[name]) }
		row := model.Measurement{Count: factor("count")}
		negative := false
		for name, into := range map[string]*money.Decimal{"length": &row.Length, "width": &row.Width, "height": &row.Height} {
			if value := factor(name); value.Sign() != 0 {
				*into, negative = value.Abs(), negative != (value.Sign() < 0)
			}
		}
		// Only a count can deduct.
		if negative || (factor("partial").Sign() < 0 && row.Value().Sign() > 0) {
			row.Count = money.Int(0).Sub(row.Count.Or(money.Int(1)))
		}
		if from != l {
			row.Label = imports.Excerpt(from.values["title"], maxLabelBytes)
		}
		l.measurements, l.partials = append(l.measurements, row), append(l.partials, factor("partial").Or(row.Value()))
	}
	if quantity := decimal(from.values["quantity"]); quantity.IsSet() {
		l.totals = append(l.totals, quantity)
	}
	for _, name := range measureFields {
		delete(from.values, name)
	}
}

const maxLabelBytes = 190

// article returns the place of the line that rows of measurements or a lone quantity would belong to, or -1.
func (b *bill) article() int {
	last := len(b.lines) - 1
	// Text may stand between an article and its numbers, though not for pages.
	for i := last; i >= max(0, last-maxTitleRows); i-- {
		line := b.lines[i]
		switch ref := line.values["ref"]; {
		case line.totals != nil:
			return last
		case line.measurements != nil, line.values["unit"] != "", ref != "" && (depth(numbering(line.values)) > 1 || !hasDigit(ref)):
			return i
		case ref != "":
			return last
		}
	}
	return last
}

// totalsArticle reports whether the current row's quantity is the one that the article above still lacks, or the sum of its measurements.
func (b *bill) totalsArticle() bool {
	at := b.article()
	if at < 0 || b.cell("ref").text != "" || !isFigure(b.cell("quantity")) || b.hasStrayWords() {
		return false
	}
	article := b.lines[at]
	return (article.below && article.measurements != nil && !b.namesChapterTotal()) || (article.totals == nil && article.values["unit"] != "")
}

func (b *bill) namesChapterTotal() bool {
	rest, _ := totalIn(b.current.cells...)
	return strings.Contains(rest, "cap") || strings.Contains(rest, "chapter") || strings.Contains(rest, "geral")
}

// continueArticle adds a row to the article above it, if it is one of its measurements or its total.
func (b *bill) continueArticle(line *billLine, saysTotal bool) bool {
	at, read := b.article(), line.values
	if at < 0 || read["ref"] != "" {
		return false
	}
	article, named := b.lines[at], (read["title"] != "" || read["description"] != "") && !saysTotal
	pending := article.totals == nil && (article.measurements != nil || article.values["unit"] != "")
	switch hasUnit := read["unit"] != "" || (!b.has("unit") && read["quantity"] != ""); {
	case read["unit"] != "" && article.values["unit"] != "" && !strings.EqualFold(read["unit"], article.values["unit"]):
		return false
	case line.measures() && !saysTotal:
		if named && hasUnit && !pending && (article.totals != nil || read["quantity"] != "") {
			return false
		}
	case named, read["quantity"] == "" && !line.measures(), article.totals != nil && !article.below:
		return false
	case saysTotal:
		read["quantity"] = cmp.Or(read["quantity"], read["partial"])
		for _, name := range measureFields {
			delete(read, name)
		}
	}
	// The text in between goes on with the description, or heads the measurements that follow.
	for _, between := range b.lines[at+1:] {
		said := strings.TrimSpace(between.values["title"] + "\n" + between.values["description"])
		if article.measurements == nil {
			article.values["description"] = strings.TrimSpace(article.values["description"] + "\n" + said)
		} else {
			read["title"] = strings.TrimSpace(said + " " + read["title"])
		}
	}
	b.lines, article.below = b.lines[:at+1], true
	article.add(line)
	article.amount = line.amount.Or(article.amount)
	for _, name := range []string{"unit", "unitPrice", "unitCost", "vatRate", "discountPercent"} {
		if earlier := article.values[name]; read[name] == "" || read[name] == "0" && earlier != "" {
			continue
		} else if earlier != "" && earlier != "0" && !strings.EqualFold(earlier, read[name]) {
			b.problem(name, msgArticleDiffers.With(article.row))
		}
		article.values[name] = read[name]
	}
	return true
}

// settleQuantity gives an article the quantity that the file states, and its measurements if they come to that.
func (b *bill) settleQuantity(line *billLine) {
	var stated, measured money.Decimal
	for _, total := range line.totals {
		stated = stated.Add(total)
	}
	results := make([]model.Measurement, len(line.measurements))
	for i, partial := range line.partials {
		measured, results[i] = measured.Add(partial), model.Measurement{Label: line.measurements[i].Label, Count: partial}
	}
	// A file rounds each result, so their sum may be a little off.
	slack := money.Must("0.01").Mul(money.Int(int64(len(line.partials))))
	agrees := func(total money.Decimal) bool { return total.Sub(measured).Abs().Cmp(slack) <= 0 }
	if count := len(line.totals); count > 1 && !agrees(stated) {
		// They are not subtotals, so one must be the whole.
		at := slices.IndexFunc(line.totals, agrees)
		if at < 0 {
			b.problemAt(line.row, "quantity", msgSeveralTotals)
		}
		stated = line.totals[max(at, 0)]
	}
	if !stated.IsSet() && (line.below || b.has("partial")) && measured.IsSet() {
		stated = measured.Round(measuredDecimals)
	}
	if stated.IsSet() {
		line.values["quantity"] = stated.String()
	}
	if line.measurements == nil || !stated.IsSet() {
		return
	}
	for _, rows := range [][]model.Measurement{line.measurements, results} {
		if comesTo(rows, stated) {
			line.values["measurements"] = string(codec.Encode(rows))
			return
		}
	}
	b.remarkAt(line.row, keptTotalOnly, "")
}

// measuredDecimals is what a document rounds the sum of measurements to.
const measuredDecimals = 3

func comesTo(rows []model.Measurement, quantity money.Decimal) bool {
	var sum money.Decimal
	for _, row := range rows {
		if !row.Value().IsSet() || !row.Count.Round(money.MaxDecimals).Equal(row.Count.Or(money.Int(0))) {
			return false
		}
		sum = sum.Add(row.Value())
	}
	return sum.Round(measuredDecimals).Equal(quantity)
}
