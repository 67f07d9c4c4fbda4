package billing

import (
	"slices"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Settlement is what an invoice bills of a contract, with the lines that follow from that.
type Settlement struct {
	Posting
	// Computed are the lines that the server adds.
	Computed []model.Line
	// Last takes all that is outstanding, and Short leaves work unbilled for good.
	Last, Short bool
	// Answer is the person's, if that still holds.
	Answer model.CreditAnswer
}

// SettleQuote works out an invoice of a quote from its outlined lines, which
// hold no computed ones. former finds a line of an earlier revision.
func (c *Contract) SettleQuote(invoice *model.Document, former func(LineKey) *model.Line, language i18n.Language) (s Settlement, err error) {
	bill, others := invoice.QuoteBill(), c.Ledger.Besides("")
	if bill.Last {
		// Of two last invoices the earlier settles the advance, since the later may never be finalized.
		others.Advance = c.Ledger.Sum(func(_ model.ID, draft Draft) bool { return !draft.Last || draft.Place < bill.Place }).Advance
	}
	if s.Posting, err = c.Post(invoice.Lines, invoice.DiscountPercent); err != nil {
		return s, err
	}
	for i := range invoice.Lines {
		if line := &invoice.Lines[i]; line.Bills(model.FromAdvance) {
			s.Advance.Add(line.VATKey(), line.Net)
		}
	}
	if bill.Manner == model.ByAdvance {
		return s, nil
	}
	// A later draft that is the last has already counted on this one, and an earlier one that ends the job stays the last.
	followed := c.Ledger.OpenDrafts("", func(d Draft) bool { return d.Ends || (d.Last && d.Place > bill.Place) })
	completes := c.Completes(s.Lots)
	s.Last, s.Short = bill.Closes || (completes && len(followed) == 0), bill.Closes && !completes
	// A last draft waits for this one and then takes whatever is outstanding, so it must not count here in turn.
	ahead := c.Ledger.Sum(func(_ model.ID, d Draft) bool { return !d.Last })
	payback := Payback(ahead.Advance, s.Work.Sum(), bill.Agreed.Net.Minus(ahead.Work.Sum()))
	var corrections []Correction
	if s.Last {
		corrections = c.Corrections(s.Lots)
		s.Correct(corrections)
		s.Computed, payback = c.correctionLines(corrections, former, language), others.Advance.Plus(s.Advance)
	}
	s.offsetCredits(c, bill.Answer, c.takenBack(invoice, corrections), language)
	if s.Last && completes {
		s.round(c, language)
	}
	s.Advance = s.Advance.Minus(payback)
	s.Computed = append(s.Computed, amountLines(model.FromPayback, "", payback.Negated(), msgPayback.In(language))...)
	if s.Short {
		s.Computed = append(s.Computed, model.Line{Origin: model.Origin{Kind: model.FromAdjustment}, Position: model.Position{
			ID: derivedID("closes"), Kind: model.Text, Title: msgEndsShort.In(language),
		}})
	}
	return s, nil
}

// SettleExtra is SettleQuote for an extra, which has no advance and no revisions.
func (c *Contract) SettleExtra(invoice *model.Document, language i18n.Language) (s Settlement, err error) {
	discount := invoice.DiscountPercent
	if invoice.Terms().DiscountQuotedOnly {
		discount = money.Decimal{}
	}
	if s.Posting, err = c.Post(invoice.Lines, discount); err != nil {
		return s, err
	}
	// Another draft may still have the extra's former prices, and its difference is no rounding.
	if c.Ledger.Invoices > 0 && len(c.Ledger.Drafts) == 0 && c.Completes(s.Lots) {
		s.round(c, language)
	}
	return s, nil
}

func (s *Settlement) round(c *Contract, language i18n.Language) {
	cents := c.Rounding(s.Posting)
	s.Work = s.Work.Plus(cents)
	s.Computed = append(s.Computed, amountLines(model.FromAdjustment, string(c.Extra), cents, msgRounding.In(language))...)
}

// WithComputed puts computed lines at an invoice's end, under a heading of their own so that no section's subtotal has them.
func WithComputed(lines, computed []model.Line, language i18n.Language) []model.Line {
	isSection := func(line model.Line) bool { return line.Kind == model.Section }
	if len(computed) > 0 && slices.ContainsFunc(lines, isSection) {
		lines = append(lines, Heading(model.Origin{Kind: model.FromAdjustment}, msgComputedHeading.In(language)))
	}
	return append(lines, computed...)
}

// Bare returns an invoice's lines without the computed ones, and without the
// sections of a source that no longer head any item.
func Bare(lines []model.Line) []model.Line {
	kept := make([]model.Line, 0, len(lines))
	// Going backwards, heads[level] says whether a section of that level would have an item.
	var heads [deepestSection + 1]bool
	for _, line := range slices.Backward(lines) {
		switch {
		case line.Origin.Kind.Computed():
			continue
		case line.Kind == model.Item:
			for level := range heads {
				heads[level] = true
			}
		case line.Kind == model.Section:
			empty := !heads[line.Level]
			clear(heads[line.Level:])
			if empty && line.Origin.Kind != "" {
				continue
			}
		}
		kept = append(kept, line)
	}
	slices.Reverse(kept)
	return kept
}
