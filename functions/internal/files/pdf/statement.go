package pdf

import (
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// nothing stands where a quantity or an amount is zero, so that the eye finds the others.
const nothing = "–"

func (p printer) isAuto() bool { return p.statement != nil && p.statement.IsAuto() }

// hasQuantities reports whether the table shows contracted, before, now and to date.
func (p printer) hasQuantities() bool { return p.statement != nil && p.statement.Lines != nil }

// listsDropped reports whether a section holds lines that a revision dropped. Their amounts are among the deductions.
func listsDropped(section *model.Line) bool { return section.Origin.Kind == model.FromRevision }

// subject says what a document bills or credits.
func (p printer) subject() string {
	if p.statement == nil {
		return p.ifAny(msgCredits, p.source)
	}
	bill := p.statement.Bill
	quote := strings.TrimSpace(p.say(msgTheQuote.With(bill.Agreed.Reference)))
	switch {
	case bill.Manner == model.ByAdvance:
		return p.say(msgAdvanceOn.With(quote))
	case !p.isAuto():
		return p.say(msgAsQuoted.With(quote))
	}
	auto := p.say(msgAuto.With(p.statement.Earlier.Number))
	if bill.Last {
		auto = p.say(msgLastAuto.With(auto))
	}
	if bill.Manner == model.ByShare {
		return joined(" · ", auto, p.say(msgShareOf.With(p.percent(bill.Percent), quote)))
	}
	return joined(" · ", auto, quote)
}

// quantityFields are the four columns of an auto. A line that is not the quote's has only this period's.
func (p printer) quantityFields() []field {
	column := func(title i18n.Text, ofThisPeriod bool, pick func(model.Quantities) money.Decimal) field {
		return field{title: title, widest: 18, bold: ofThisPeriod, text: func(line *model.Line) string {
			quantities, quoted := p.statement.Lines[line.ID]
			switch {
			case line.Kind != model.Item || line.Origin.Kind.Computed():
				return ""
			case quoted:
				return p.quantity(pick(quantities), line, quantities.Contracted)
			case ofThisPeriod:
				return p.number(line.Quantity)
			default:
				return ""
			}
		}}
	}
	return []field{
		column(msgContracted, false, func(q model.Quantities) money.Decimal { return q.Contracted }),
		column(msgBefore, false, func(q model.Quantities) money.Decimal { return q.Before }),
		column(msgThisPeriod, true, func(q model.Quantities) money.Decimal { return q.Now }),
		column(msgToDate, false, model.Quantities.ToDate),
	}
}

// lumpSums are the units of work that is priced as a whole.
var lumpSums = []string{"", "vg", "gl", "ls", "lumpsum", "valorglobal", "verba"}

// quantity writes a part of a lump sum as a percentage, and any other quantity as it is.
func (p printer) quantity(quantity money.Decimal, line *model.Line, contracted money.Decimal) string {
	unit := strings.NewReplacer(".", "", " ", "").Replace(strings.ToLower(line.Unit))
	switch {
	case quantity.Sign() == 0:
		return nothing
	case contracted.CmpInt(1) == 0 && slices.Contains(lumpSums, unit):
		return p.percent(quantity.Mul(money.Int(100)))
	default:
		return p.number(quantity)
	}
}

// standing is the table of where the job stands: before, with this invoice, and to date.
func (p printer) standing() strips {
	if !p.isAuto() {
		return nil
	}
	earlier, now := p.statement.Earlier.Sums, p.statement.Bill.Sums
	labels, columns := column{textWidth.left, 100}, []column{{102, 130}, {133, 161}, {164, textWidth.right}}
	row := func(s style, label string, cells ...string) strips {
		parts := []strips{labels.prose(s, label)}
		for i, text := range cells {
			parts = append(parts, columns[len(columns)-len(cells)+i].figure(s, text))
		}
		return stack(beside(parts...).padded(0.8), fullWidth.rule(0.15, hair))
	}
	amounts := func(label i18n.Text, before, now money.Amount) strips {
		if before.Sign() == 0 && now.Sign() == 0 && label != i18n.Text(msgWorkDone) {
			return nil
		}
		return row(cell, p.say(label), p.euros(before.Cents()), p.euros(now.Cents()), p.euros(before.Plus(now)))
	}
	contract := p.statement.Bill.Agreed.Net
	left := contract.Minus(earlier.Work.Sum()).Minus(now.Work.Sum())
	leftLabel := msgLeftToBill
	if p.statement.Bill.Short {
		leftLabel = msgNotCarriedOut
	}
	return stack(
		row(caption, p.say(msgStanding), p.say(msgBefore), p.say(msgThisPeriod), p.say(msgToDate)), fullWidth.rule(0.3, navy),
		row(cell, p.say(msgContractValue), p.euros(contract)),
		amounts(msgWorkDone, earlier.Work.Sum(), now.Work.Sum()),
		row(cell, p.say(leftLabel), p.euros(left)),
		amounts(msgBeyondContract, earlier.Overrun, now.Overrun),
		amounts(msgAdvanceOutstanding, earlier.Advance.Sum(), now.Advance.Sum()),
		amounts(msgRetentionHeld, earlier.Retained, now.Retained))
}

// signatures are where the document is signed, if it is one that people sign.
func (p printer) signatures() strips {
	line := func(side column, label i18n.Text) strips {
		return stack(space(9), side.rule(0.2, grey), space(1), side.prose(detail, p.say(label)))
	}
	switch {
	case p.void != "":
		return nil
	case p.isAuto():
		return beside(line(column{leftSide.left, leftSide.left + rightSide.width()}, msgContractorSigns), line(rightSide, msgInspectorSigns))
	case p.doc.Type == model.Quote, p.doc.Type == model.ExtraPaper:
		return line(rightSide, msgAcceptance)
	default:
		return nil
	}
}
