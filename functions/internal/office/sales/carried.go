package sales

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// formerEntry is an invoice in a quote's ledger of format 1.
type formerEntry struct {
	Net money.Amount `json:"net"`
}

// formerSiblings returns the invoices that count against a quote in format 1, and their net.
func formerSiblings(ctx context.Context, c *access.Change, quote model.ID) (siblings []*model.Document, net money.Amount, err error) {
	entries, _, err := store.Load[map[model.ID]formerEntry](ctx, c, ledgerKey(c.Tenant, quote))
	if err != nil {
		return nil, net, err
	}
	for _, entry := range entries {
		net = net.Plus(entry.Net)
	}
	found, err := record.LoadMany[*model.Document](ctx, c.Tenant, c, store.Documents, slices.Collect(maps.Keys(entries)))
	return slices.Collect(maps.Values(found)), net, err
}

// CarrySources gives a document of format 1 the language that it printed in, and an invoice the record of what it bills.
func CarrySources(ctx context.Context, c *access.Change, doc *model.Document) error {
	if doc.Kept.Parties != nil {
		doc.Kept.Parties.Language = c.Org.Language
	}
	if doc.Type != model.Invoice {
		return nil
	}
	// Lines are read past the change, which would hold those of a whole page of documents.
	lines, err := positions.Read(ctx, c.Tenant, c.Tenant, doc.Kept.Chunks)
	extras, hours := billing.SourcesOf(lines)
	if err != nil || (doc.SourceDocumentID == "" && len(extras)+len(hours) == 0) {
		return err
	}
	b := &biller{c: c, doc: doc, sources: &model.Sources{Carried: true}}
	if doc.Kept.Billing = b.sources; doc.SourceDocumentID != "" {
		err = b.carryQuote(ctx, lines)
	}
	return cmp.Or(err, b.carryExtras(ctx, lines, extras), b.carryHours(ctx, lines, hours))
}

func (b *biller) carryQuote(ctx context.Context, lines []model.Line) error {
	quote, _, err := Documents.Load(ctx, b.c.Tenant, b.c, b.doc.SourceDocumentID)
	if err != nil {
		return err
	}
	contract := &billing.Contract{Discount: quote.DiscountPercent}
	if contract.Lines, err = positions.Read(ctx, b.c.Tenant, b.c.Tenant, quote.Kept.Chunks); err != nil {
		return err
	}
	siblings, billed, err := formerSiblings(ctx, b.c, quote.ID)
	if err != nil {
		return err
	}
	// A further discount is a gift, unless a finalized invoice has already billed it back.
	gifts := b.doc.DiscountPercent.Cmp(quote.DiscountPercent) > 0
	for _, sibling := range siblings {
		if !gifts || !sibling.Issued() {
			continue
		}
		theirs, err := positions.Read(ctx, b.c.Tenant, b.c.Tenant, sibling.Kept.Chunks)
		if err != nil {
			return err
		}
		gifts = !slices.ContainsFunc(theirs, isLargeAdjustment)
	}
	bill := &model.QuoteBill{Bill: model.Bill{Ledger: quote.ID, Chunks: quote.Kept.Chunks}, Manner: manner(lines, isRetyped), Agreed: agreedIn(quote)}
	b.sources.Quote, b.sources.OffProject = bill, quote.ProjectID == "" || quote.ProjectID != b.doc.ProjectID
	counted := lines
	if b.doc.Status == model.Draft {
		// The draft loses such a line before it can be finalized, so no other invoice should make up for it.
		counted = slices.DeleteFunc(slices.Clone(lines), isLargeAdjustment)
	}
	b.keep(&bill.Bill, contract.Carry(counted, b.doc.DiscountPercent, gifts), !b.sources.OffProject)
	bill.Retained = b.doc.Totals.Retention.Nonzero()
	// A draft that bills too much, or what the quote no longer has, must be saved again before it is finalized.
	doubtful := slices.ContainsFunc(lines, func(line model.Line) bool {
		return isLargeAdjustment(line) || (line.Bills(model.FromQuote) && !isRetyped(line) && contract.Item(billing.KeyOf(line.Origin.ID)) == nil)
	})
	if !doubtful && billed.Abs().Cmp(quote.Totals.Net.Abs()) <= 0 {
		bill.Basis = quoteBasis(quote)
	}
	return nil
}

// isLargeAdjustment reports whether a line closed more than rounding can have left.
func isLargeAdjustment(line model.Line) bool {
	return line.Bills(model.FromAdjustment) && line.Net.Abs().CmpInt(1) > 0
}

func isRetyped(line model.Line) bool { return line.Bills(model.FromQuote) && line.Origin.ID == "" }

// manner is ByAdvance for lines whose items are all advances.
func manner(lines []model.Line, isAdvance func(model.Line) bool) model.Manner {
	other := func(line model.Line) bool {
		return line.Kind == model.Item && (!isAdvance(line) || line.Quantity.Sign() < 0)
	}
	return record.Choose(slices.ContainsFunc(lines, isAdvance) && !slices.ContainsFunc(lines, other), model.ByAdvance, model.ByMeasure)
}

func (b *biller) carryExtras(ctx context.Context, lines []model.Line, ids []model.ID) error {
	extras, err := record.LoadMany[*model.Extra](ctx, b.c.Tenant, b.c, store.Extras, ids)
	if err != nil {
		return err
	}
	for _, id := range ids {
		var posting billing.Posting
		for i := range lines {
			if line := &lines[i]; line.Bills(model.FromExtra) && line.Counted() && line.Origin.ID == id {
				posting.Work.Add(line.VATKey(), line.Net)
			}
		}
		if b.sources.Quote == nil {
			posting.Gifts = posting.Work.Sum().Minus(posting.Work.Less(b.doc.DiscountPercent).Sum())
		}
		extra := extras[id]
		bill := model.ExtraBill{Bill: model.Bill{Ledger: id}, Title: extra.Title, Whole: true}
		if posting.Work.Sum().Cmp(extra.Totals.Net.Decimal) == 0 {
			bill.Basis = extraBasis(extra)
		}
		b.keep(&bill.Bill, posting, extra.ProjectID == b.doc.ProjectID)
		b.sources.Extras = append(b.sources.Extras, bill)
	}
	return nil
}

func (b *biller) carryHours(ctx context.Context, lines []model.Line, ids []model.ID) error {
	entries, err := record.LoadMany[*model.TimeEntry](ctx, b.c.Tenant, b.c, store.TimeEntries, ids)
	if err != nil {
		return err
	}
	for i := range lines {
		line := &lines[i]
		if !line.Bills(model.FromHours) || !line.Counted() {
			continue
		}
		entry := entries[line.Origin.ID]
		member, _, err := store.Load[*model.Member](ctx, b.c, b.c.Key(store.Members, entry.MemberID))
		if err != nil {
			return err
		}
		hours := billedHours(entry, member)
		if line.Quantity.Cmp(hoursOf(entry)) > 0 {
			hours.Minutes = 0
		}
		b.sources.Hours = append(b.sources.Hours, hours)
	}
	return nil
}

// CarryOrder gives an invoice of format 1 its place among those of its quote, once all have their sources.
func CarryOrder(ctx context.Context, c *access.Change, doc *model.Document) error {
	bill := doc.QuoteBill()
	if bill == nil || !doc.Counts() {
		return nil
	}
	siblings, _, err := formerSiblings(ctx, c, bill.Ledger)
	earlier := model.Earlier{Number: 1}
	for _, sibling := range siblings {
		if cmp.Or(sibling.CreatedAt.Compare(doc.CreatedAt), cmp.Compare(sibling.ID, doc.ID)) <= 0 {
			bill.Place++
		}
		if theirs := sibling.QuoteBill(); sibling.Issued() && sibling.Reference < doc.Reference {
			earlier.Sums = earlier.Plus(theirs.Sums)
			earlier.Number += record.Choose(theirs.Manner == model.ByAdvance, 0, 1)
		}
	}
	if bill.Manner == model.ByAdvance {
		earlier.Number = 0
	}
	if doc.Issued() {
		bill.Earlier = &earlier
	}
	return err
}

// adopt binds the lines of a draft that format 1 wrote, when it is first saved or such a version is restored.
func (b *biller) adopt(context.Context) error {
	if !b.sources.Carried {
		return nil
	}
	b.sources.Carried, b.sources.Extras, b.sources.Hours = false, nil, nil
	b.doc.Lines = billing.Adopt(b.doc.Lines, b.doc.DiscountPercent, b.contract)
	extras, hours := billing.SourcesOf(b.doc.Lines)
	for _, id := range extras {
		b.sources.Extras = append(b.sources.Extras, model.ExtraBill{Bill: model.Bill{Ledger: id}})
	}
	for _, id := range hours {
		b.sources.Hours = append(b.sources.Hours, model.BilledHours{ID: id})
	}
	if bill := b.sources.Quote; bill != nil {
		bill.Basis, bill.Manner = "", manner(b.doc.Lines, func(line model.Line) bool { return line.Bills(model.FromAdvance) })
	}
	return nil
}
