package pdf

import (
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// A document of more lines than this takes pages to read, and so gets a summary of its sections.
const summaryFrom = 30

// ending is all that follows the positions.
func (p printer) ending() []block {
	var payment strips
	if iban := p.parties.Firm.IBAN; iban != "" && p.doc.Type != model.CreditNote {
		payment = stack(textWidth.prose(caption, p.say(msgPayment)), textWidth.prose(body, "IBAN "+iban))
	}
	var blocks []block
	for _, part := range []strips{p.summary(), p.totals(), p.standing(), textWidth.prose(body, p.doc.Closing), stack(payment, p.signatures())} {
		if len(part) > 0 {
			blocks = append(blocks, block{strips: stack(space(5), part)})
		}
	}
	return blocks
}

// summary lists the outermost sections, if they make up the whole sum.
func (p printer) summary() strips {
	if len(p.doc.Lines) <= summaryFrom {
		return nil
	}
	rows, sections := stack(textWidth.prose(caption, p.say(msgSummary)), space(1), fullWidth.rule(0.3, navy)), 0
	// outermost is the level of the outermost open section.
	outermost := 0
	for i := range p.doc.Lines {
		line := &p.doc.Lines[i]
		inner := outermost > 0 && (line.Kind != model.Section || line.Level > outermost)
		if !inner && line.Kind == model.Section {
			outermost = line.Level
		}
		if line.Kind == model.Text || inner || !line.Counted() || (line.Kind == model.Section && listsDropped(line)) {
			continue
		}
		if line.Kind == model.Item {
			return nil
		}
		sections++
		label := cell.clip(joined(" · ", p.numberOf(line), line.Label()), textWidth.width()*0.75)
		rows = append(rows, stack(textWidth.labelled(cell, label, p.euros(line.Net)).padded(0.8), fullWidth.rule(0.15, hair))...)
	}
	if sections < 2 {
		return nil
	}
	return rows
}

// totals has the VAT summary on the left and the sums on the right, and ends on what the customer pays.
func (p printer) totals() strips {
	totals := p.doc.Totals
	var sums strips
	add := func(s style, label string, amount money.Amount) {
		sums = append(sums, rightSide.labelled(s, label, p.euros(amount))...)
	}
	if totals.Discount.Sign() != 0 {
		add(body, p.say(msgSum), totals.Net.Plus(totals.Discount))
		add(body, p.discountLabel(), totals.Discount.Negated())
	}
	add(body, p.say(msgNet), totals.Net)
	add(body, p.say(msgVAT), totals.VATTotal)
	last := msgGross
	if p.doc.Type == model.CreditNote {
		last = msgCredited
	}
	if totals.Retention.Sign() != 0 {
		add(strong, p.say(msgGross), totals.Gross)
		add(body, p.retentionLabel(), totals.Retention.Negated())
		last = msgPayable
	}
	vat := p.vatSummary()
	// The sums sit on the closing bar, however long the VAT summary is.
	rows := beside(vat, stack(make(strips, max(0, len(vat)-len(sums))), sums))
	for i := range rows {
		rows[i].height = 5
	}
	bar := rightSide.labelled(style{11, true, white}, p.say(last), p.euros(totals.Payable)).padded(1.8)
	return stack(rows, space(1.5), bar.on(column{rightSide.left - inset, fullWidth.right}, navy), p.notes())
}

// retentionLabel explains a retention that is not of the net, because an advance was deducted from that.
func (p printer) retentionLabel() string {
	label := msgRetention
	if p.statement != nil && p.statement.Bill.Advance != nil {
		label = msgRetentionOnWork
	}
	return p.say(label.With(p.percent(p.doc.RetentionPercent)))
}

// discountLabel explains a discount that leaves out the extras and hours on a quote's invoice.
func (p printer) discountLabel() string {
	bills := func(quoted bool) bool {
		return slices.ContainsFunc(p.doc.Lines, func(l model.Line) bool {
			return l.Kind == model.Item && (l.Origin.Kind == model.FromQuote) == quoted
		})
	}
	label := msgDiscount
	if bills(true) && bills(false) {
		label = msgQuotedDiscount
	}
	return p.say(label.With(p.percent(p.doc.DiscountPercent)))
}

func (p printer) vatSummary() strips {
	groups := p.doc.Totals.VAT
	if len(groups) == 0 {
		return nil
	}
	rates, bases, amounts := column{leftSide.left, 42}, column{44, 72}, column{74, 100}
	row := func(s style, rate, base, amount string) strips {
		return beside(rates.prose(s, rate), bases.figure(s, base), amounts.figure(s, amount))
	}
	rows := stack(leftSide.prose(caption, p.say(msgVATSummary)), row(detail, p.say(msgRate), p.say(msgBase), p.say(msgVAT)))
	for _, group := range groups {
		rows = append(rows, row(cell, joined(" ", p.percent(group.Rate), group.ExemptionCode), p.euros(group.Base), p.euros(group.Amount))...)
	}
	return rows
}

// notes word each exemption, and say what the total leaves out.
func (p printer) notes() strips {
	var notes []string
	for _, line := range p.doc.Lines {
		if wording := model.ExemptionWording(line.ExemptionCode); wording != "" {
			notes = append(notes, line.ExemptionCode+": "+wording)
		}
	}
	slices.Sort(notes)
	notes = slices.Compact(notes)
	if optional := p.doc.Totals.OptionalNet; optional.Sign() != 0 {
		notes = append(notes, p.say(msgOptionalNet.With(p.euros(optional))))
	}
	if slices.ContainsFunc(p.doc.Lines, func(l model.Line) bool { return l.Kind == model.Item && !l.UnitPrice.IsSet() }) {
		notes = append(notes, p.say(msgUnpricedNote))
	}
	return stack(space(2), textWidth.prose(detail, strings.Join(notes, "\n")))
}
