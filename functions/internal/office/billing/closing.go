package billing

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Correction squares what was billed of a line with a contract that has changed since.
type Correction struct {
	// Lot is the change to the ledger.
	Lot
	// Dropped means that the contract no longer has the line.
	Dropped bool
}

// Net is what the correction charges. Work that was partly a gift is deducted at what was charged for it.
func (c Correction) Net() money.Amount { return c.Worth.Sub(c.Gift).Cents() }

// Corrections returns what a last invoice must deduct or add for lines that
// were billed, and then dropped, lowered or repriced. Overruns are left alone.
func (c *Contract) Corrections(own Lots) (corrections []Correction) {
	billed := c.Lots.Plus(own)
	var (
		line   LineKey
		excess money.Decimal
	)
	for _, lot := range billed {
		item := c.Item(lot.Line)
		change := Lot{Line: lot.Line, VAT: lot.VAT, Quantity: negative(lot.Quantity), Worth: negative(lot.Worth)}
		var cut money.Decimal
		if item != nil {
			if lot.Line != line {
				within, _ := billed.Of(lot.Line)
				line, excess = lot.Line, atLeastZero(forward(item, within.Sub(item.Quantity)))
			}
			back := least(excess, atLeastZero(forward(item, lot.Quantity)))
			excess, change.Quantity = excess.Sub(back), forward(item, negative(back))
			change.Worth = fine(lot.Quantity.Add(change.Quantity).Mul(c.price(item))).Sub(lot.Worth)
			cut = negative(change.Worth.Sub(shareOf(lot.Worth, change.Quantity, lot.Quantity)))
		}
		if change.Quantity.Sign() == 0 && change.Worth.Cents().Sign() == 0 {
			continue
		}
		change.Gift = shareOf(lot.Gift, change.Quantity, lot.Quantity)
		// A discount that was a gift and is now agreed is not given again.
		if kept := lot.Gift.Add(change.Gift); kept.Sign() > 0 && cut.Sign() > 0 {
			change.Gift = change.Gift.Sub(least(kept, cut))
		}
		corrections = append(corrections, Correction{change, item == nil})
	}
	return corrections
}

// shareOf returns as much of an amount as part is of whole.
func shareOf(amount, part, whole money.Decimal) money.Decimal {
	if whole.Sign() == 0 {
		return money.Decimal{}
	}
	return fine(amount.Mul(part).Div(whole))
}

// Correct adds corrections to a posting.
func (p *Posting) Correct(corrections []Correction) {
	lots := make([]Lot, len(corrections))
	for i, correction := range corrections {
		lots[i] = correction.Lot
		p.Work.Add(correction.VAT, correction.Worth.Cents())
		p.Gifts = p.Gifts.Plus(correction.Worth.Cents().Minus(correction.Net()))
		p.Reduces = p.Reduces || correction.Quantity.Sign() != 0
	}
	p.Lots = p.Lots.Plus(Collect(lots))
}

// mostCorrections is how many get a line each. More are summed, so that a revision of any size can be billed.
const mostCorrections = 200

// correctionLines words corrections. former finds a line that the contract no longer has, or returns nil.
func (c *Contract) correctionLines(corrections []Correction, former func(LineKey) *model.Line, language i18n.Language) (lines []model.Line) {
	if len(corrections) > mostCorrections {
		var sums model.ByVAT
		for _, correction := range corrections {
			sums.Add(correction.VAT, correction.Net())
		}
		return amountLines(model.FromRevision, "", sums, msgManyRevised.With(len(corrections)).In(language))
	}
	for _, correction := range corrections {
		item, text := c.Item(correction.Line), msgRepriced
		switch {
		case correction.Dropped:
			item, text = former(correction.Line), msgDropped
		case correction.Quantity.Sign() != 0:
			text = msgLowered
		}
		name, unit := msgFormerLine.In(language), ""
		if item != nil {
			name, unit = item.PrintedNumber()+" "+clip(item.Label()), item.Unit
		}
		line := amountLine(model.FromRevision, string(correction.Line), correction.VAT, correction.Net(), text.With(name).In(language))
		if correction.Quantity.Sign() != 0 {
			line.Description = strings.TrimSpace(money.Format(correction.Quantity, language) + " " + unit)
		}
		lines = append(lines, line)
	}
	return lines
}

func clip(label string) string {
	const longest = 120
	if letters := []rune(label); len(letters) > longest {
		return string(letters[:longest]) + "…"
	}
	return label
}

// Rounding returns the cents that make a contract's invoices sum to it exactly,
// once a posting completes it: in each VAT group if all was billed in the
// contract's own groups, and otherwise in all.
func (c *Contract) Rounding(posting Posting) model.ByVAT {
	bases := c.Bases()
	gaps := bases.Minus(c.Ledger.Besides("").Work).Minus(posting.Work)
	regrouped := slices.ContainsFunc(c.Lots.Plus(posting.Lots), func(lot Lot) bool {
		item := c.Item(lot.Line)
		return item != nil && lot.Worth.Sign() != 0 && item.VATKey() != lot.VAT
	})
	if !regrouped || gaps == nil {
		return gaps
	}
	// The cents go where most of this invoice is, or else most of the contract.
	among := posting.Work
	if among == nil {
		among = bases.Plus(gaps)
	}
	var gap model.ByVAT
	gap.Add(cmp.Or(largest(among), largest(gaps)), gaps.Sum())
	return gap
}

func largest(amounts model.ByVAT) (key model.VATKey) {
	for _, next := range amounts.Keys() {
		if amounts[next].Abs().Cmp(amounts[key].Abs()) > 0 {
			key = next
		}
	}
	return key
}

// amountLines returns a line for each VAT group. name tells the lines of one kind apart.
func amountLines(kind model.OriginKind, name string, amounts model.ByVAT, title string) (lines []model.Line) {
	for _, key := range amounts.Keys() {
		lines = append(lines, amountLine(kind, name, key, amounts[key], title))
	}
	return lines
}

func amountLine(kind model.OriginKind, name string, key model.VATKey, amount money.Amount, title string) model.Line {
	line := model.Line{Origin: model.Origin{Kind: kind}, Position: model.Position{
		ID: derivedID(string(kind), name, string(key)), Kind: model.Item, Title: title,
		Quantity: money.Int(int64(cmp.Or(amount.Sign(), 1))), UnitPrice: amount.Abs().Price(),
	}}
	line.VATRate, line.ExemptionCode = key.Parts()
	return line
}

// Heading returns a section that the server puts over lines of one origin.
func Heading(origin model.Origin, title string) model.Line {
	id := derivedID("heading", string(origin.Kind), string(origin.ID))
	return model.Line{Origin: origin, Position: model.Position{ID: id, Kind: model.Section, Level: 1, Title: title}}
}
