package billing

import (
	"cmp"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Condense returns an invoice's outlined lines as its detail prints them. Their sum in each VAT group stays the same.
func Condense(invoice *model.Document, language i18n.Language) []model.Line {
	if invoice.Detail != model.DetailSections && invoice.Detail != model.DetailTotal {
		return invoice.Lines
	}
	type group struct {
		name string
		vat  model.VATKey
	}
	var (
		lines   []model.Line
		section *model.Line
	)
	places, sources := map[group]int{}, sourceNames(invoice, language)
	for i := range invoice.Lines {
		line := &invoice.Lines[i]
		if line.Kind == model.Section && (section == nil || line.Level <= section.Level) {
			section = line
		}
		if line.Kind != model.Item || !line.Counted() {
			continue
		}
		var name, title, ref string
		switch kind := line.Origin.Kind; {
		case invoice.Detail == model.DetailTotal:
			title = cmp.Or(invoice.Title, msgWork.In(language))
		case kind == model.FromExtra, kind == model.FromHours:
			name, title = sources[line.Origin.ID].name, sources[line.Origin.ID].title
		case section != nil && !kind.Computed() && !line.Additional:
			name, title, ref = string(section.ID), section.Label(), section.Ref
		default:
			lines = append(lines, *line)
			continue
		}
		key := group{name, line.VATKey()}
		at, known := places[key]
		if !known {
			at, places[key] = len(lines), len(lines)
			lines = append(lines, model.Line{Origin: line.Origin, Position: model.Position{
				Kind: model.Item, Ref: ref, Title: title, VATRate: line.VATRate, ExemptionCode: line.ExemptionCode,
			}})
		}
		sum := &lines[at]
		sum.Net = sum.Net.Plus(line.Net)
		sum.Quantity, sum.UnitPrice = money.Int(int64(cmp.Or(sum.Net.Sign(), 1))), sum.Net.Abs().Price()
	}
	model.KeepNumbersApart(lines, invoice.Detail == model.DetailSections && invoice.QuoteBill() != nil)
	model.Outline(lines)
	return lines
}

type sourceName struct{ name, title string }

// sourceNames says which line each extra and time entry is summed in.
func sourceNames(invoice *model.Document, language i18n.Language) map[model.ID]sourceName {
	names := map[model.ID]sourceName{}
	if sources := invoice.Kept.Billing; sources != nil {
		for _, extra := range sources.Extras {
			names[extra.Ledger] = sourceName{string(extra.Ledger), extra.Title}
		}
		for _, hours := range sources.Hours {
			names[hours.ID] = sourceName{string(hours.MemberID), msgHoursOf.With(hours.Member).In(language)}
		}
	}
	return names
}

// Auto returns the outlined lines of an auto de medição, with their quantities:
// every line of the contract, whether or not the invoice has it, then lines that
// were billed and have since been dropped, then all else that the invoice has.
// The contract's Lots are what was billed before.
func (c *Contract) Auto(invoice []model.Line, own Lots, former func(LineKey) *model.Line, language i18n.Language) ([]model.Line, map[model.ID]model.Quantities) {
	worded := map[model.ID]*model.Line{}
	// remarks are text that the invoice added, by the line of the contract that it follows.
	remarks := map[model.ID][]model.Line{}
	var (
		rest []model.Line
		last model.ID
	)
	for i := range invoice {
		switch line := &invoice[i]; {
		case c.Owns(line):
			worded[line.Origin.ID], last = line, line.Origin.ID
		case line.Kind == model.Text && line.Origin.Kind == "" && rest == nil:
			remarks[last] = append(remarks[last], *line)
		default:
			rest = append(rest, *line)
		}
	}
	lines, quantities := remarks[""], map[model.ID]model.Quantities{}
	add := func(line model.Line, contracted money.Decimal) {
		if line.Kind == model.Item {
			key := KeyOf(line.ID)
			quantities[line.ID] = model.Quantities{Contracted: contracted, Before: c.Lots.Total(key), Now: own.Total(key)}
		}
		lines = append(append(lines, line), remarks[line.ID]...)
	}
	for i := range c.Lines {
		switch line := &c.Lines[i]; {
		case worded[line.ID] != nil:
			add(*worded[line.ID], line.Quantity)
		case line.Counted() && line.Kind != model.Text:
			add(unmeasured(line), line.Quantity)
		}
	}
	var dropped []model.Line
	for i, lot := range c.Lots {
		if c.Item(lot.Line) != nil || (i > 0 && c.Lots[i-1].Line == lot.Line) {
			continue
		}
		if line := former(lot.Line); line != nil {
			dropped = append(dropped, unmeasured(line))
		}
	}
	if dropped != nil {
		add(Heading(model.Origin{Kind: model.FromRevision}, msgDroppedHeading.In(language)), money.Decimal{})
	}
	for _, line := range dropped {
		add(line, money.Int(0))
	}
	if len(rest) > 0 && rest[0].Kind != model.Section && slices.ContainsFunc(lines, func(line model.Line) bool { return line.Kind == model.Section }) {
		add(Heading(model.Origin{}, msgOtherHeading.In(language)), money.Decimal{})
	}
	lines = append(lines, rest...)
	model.Outline(lines)
	return lines, quantities
}

// unmeasured is a line of the contract that an invoice does not bill, in brief.
func unmeasured(line *model.Line) model.Line {
	brief := *line
	brief.Ref, brief.Title, brief.Description = line.PrintedNumber(), clip(line.Label()), ""
	brief.Origin, brief.Mode, brief.Measurements = model.Origin{Kind: model.FromQuote, ID: line.ID}, "", nil
	if line.Kind == model.Item {
		brief.Quantity = money.Int(0)
	}
	return brief
}
