package pdf

import (
	"slices"

	"github.com/aedifica/aedifica/functions/internal/files/typeface"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
)

const (
	gutter = 3.0
	// narrowestDescription is the least that a description shares its line with the figures in.
	narrowestDescription = 40.0
)

var (
	cell        = style{8.5, false, ink}
	columnTitle = style{7.5, true, white}
)

// field is a column of the table, other than the description.
type field struct {
	column
	title i18n.Text
	// widest bounds the column, so that the description always has room.
	widest float64
	// wraps marks words; the other fields are figures.
	wraps bool
	bold  bool
	text  func(*model.Line) string
}

func (f field) set(s style, text string) strips {
	if f.wraps {
		return f.prose(s, text)
	}
	return f.figure(s, text)
}

// fit returns the width that the field's title and values need.
func (f field) fit(t table) float64 {
	need := t.titles.width(t.say(f.title))
	if !t.hasQuantities() {
		// Short figures still get some air.
		need = max(need, f.widest*0.6)
	}
	for i := range t.doc.Lines {
		line := &t.doc.Lines[i]
		need = max(need, style{t.cell.size, f.bold || line.Kind == model.Section, ink}.width(oneLine(typeface.Printable(f.text(line)))))
	}
	return min(need, f.widest)
}

// numberOf is what a line is known by. Lines that only adjust the total have no number.
func (p printer) numberOf(line *model.Line) string {
	if (line.Origin.Kind.Computed() && p.statement != nil) || (p.hasQuantities() && line.Ref == "" && line.Alias == "") {
		return ""
	}
	return line.PrintedNumber()
}

// fields returns the columns right of the description. The amount is the last.
func (p printer) fields() []field {
	ofItems := func(text func(*model.Line) string) func(*model.Line) string {
		return func(line *model.Line) string {
			if line.Kind != model.Item {
				return ""
			}
			return text(line)
		}
	}
	fields := []field{
		{title: msgQuantity, widest: 21, text: ofItems(func(l *model.Line) string { return p.number(l.Quantity) })},
		{title: msgUnit, widest: 13, wraps: true, text: ofItems(func(l *model.Line) string { return l.Unit })},
		{title: msgUnitPrice, widest: 23, text: ofItems(p.unitPrice)},
	}
	if slices.ContainsFunc(p.doc.Lines, func(l model.Line) bool { return l.DiscountPercent.Sign() != 0 }) {
		fields = append(fields, field{title: msgLineDiscount, widest: 10, text: ofItems(p.lineDiscount)})
	}
	fields = append(fields, field{title: msgVAT, widest: 12, text: ofItems(func(l *model.Line) string { return joined(" ", p.percent(l.VATRate), l.ExemptionCode) })})
	if p.hasQuantities() {
		fields = append(fields[1:], p.quantityFields()...)
	}
	return append(fields, field{title: msgAmount, widest: 26, text: p.amount})
}

func (p printer) unitPrice(line *model.Line) string {
	if p.hasQuantities() && line.Origin.Kind.Computed() {
		return ""
	}
	if !line.UnitPrice.IsSet() {
		return p.say(msgUnpriced)
	}
	return p.number(line.UnitPrice)
}

func (p printer) lineDiscount(line *model.Line) string {
	if line.DiscountPercent.Sign() == 0 {
		return ""
	}
	return p.percent(line.DiscountPercent)
}

// amount is a line's net, in brackets if it is outside the total.
func (p printer) amount(line *model.Line) string {
	if p.hasQuantities() && line.Kind == model.Item && line.Quantity.Sign() == 0 {
		return nothing
	}
	net := p.number(line.Net)
	if net == "" || line.Counted() {
		return net
	}
	return "(" + net + ")"
}
