package sales

import (
	"cmp"
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// biller saves a draft invoice that has sources. It writes the lines of each
// source that is new or has changed, checks all of them against what is left,
// and adds the computed lines. A new invoice is one whose sources are all new.
type biller struct {
	c           *access.Change
	before, doc *model.Document
	sources     *model.Sources
	language    i18n.Language

	quote    *model.Document
	contract *billing.Contract
	extras   []*billing.Contract
	// followed and dropped name the sources that have changed, and those that can no longer be billed.
	followed, dropped []string
}

func (b *biller) isNew() bool { return b.before == nil }

// sourceKeys names the rows that saving a draft reads of what it bills.
func sourceKeys(tenant *access.Tenant, doc *model.Document) []store.Key {
	keys, sources := reviewKeys(tenant, doc), doc.Kept.Billing
	if sources == nil || doc.Type != model.Invoice {
		return keys
	}
	var bills []model.Bill
	if sources.Quote != nil {
		bills = append(bills, sources.Quote.Bill)
	}
	for _, extra := range sources.Extras {
		bills = append(bills, extra.Bill)
	}
	for _, bill := range bills {
		keys = slices.Concat(keys, ledgerKeys(tenant, bill.Ledger), chunkKeys(tenant, bill.Chunks...), chunkKeys(tenant, bill.Lots))
	}
	for _, hours := range sources.Hours {
		keys = append(keys, record.KeysOf(tenant, store.Members, []model.ID{hours.MemberID})...)
	}
	return record.Distinct(keys)
}

func settleInvoice(ctx context.Context, c *access.Change, before, doc *model.Document) error {
	b := &biller{c: c, before: before, doc: doc, sources: doc.Kept.Billing, language: c.Org.Language}
	if _, err := c.Get(ctx, sourceKeys(c.Tenant, doc)...); err != nil {
		return err
	}
	// Each source puts new lines in front, so the last to come is the first on the page.
	for _, step := range []func(context.Context) error{b.openQuote, b.adopt, b.checkFreeLines, b.followHours, b.followExtras, b.followQuote, b.followToDate} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	doc.Lines = billing.Bare(doc.Lines)
	b.keepIDsApart()
	if err := applyVATDefaults(ctx, c, doc, doc.Lines); err != nil {
		return err
	}
	if b.contract != nil {
		if err := b.contract.MatchReversals(doc.Lines, doc.DiscountPercent); err != nil {
			return err
		}
	}
	model.Outline(doc.Lines)
	if err := b.post(ctx); err != nil {
		return err
	}
	if b.followed != nil && !b.isNew() {
		doc.Warn(b.language, "brought_up_to_date", msgFollowed.With(model.Enumerate(b.followed)))
	}
	if b.dropped != nil {
		doc.Warn(b.language, "source_dropped", msgDropped.With(model.Enumerate(b.dropped)))
	}
	return nil
}

// checkFreeLines refuses an item that is bound to nothing and does not say so.
func (b *biller) checkFreeLines(context.Context) error {
	var problems fault.Problems
	for i := range b.doc.Lines {
		line := &b.doc.Lines[i]
		switch path := cmp.Or(line.Path, positions.Path); {
		case line.Kind != model.Item || line.Origin.Kind != "":
		case b.isNew() && b.contract != nil && b.contract.Item(billing.KeyOf(line.ID)) != nil:
			problems.Add(path, msgUseMeasured)
		case !line.Additional:
			problems.Add(path, msgFreeLine)
		case b.sources.Quote != nil && b.sources.Quote.Manner == model.ByAdvance:
			problems.Add(path, msgAdvanceAlone)
		}
	}
	// The message is long, and one is enough to mend the call.
	problems = problems[:min(len(problems), 2)]
	return problems.Err()
}

// keepIDsApart gives a caller's line a new id if a line of the quote has the same.
func (b *biller) keepIDsApart() {
	if b.contract == nil || !slices.ContainsFunc(b.doc.Lines, func(line model.Line) bool { return line.Origin.Kind == "" }) {
		return
	}
	quoted := make(map[model.ID]bool, len(b.contract.Lines))
	for i := range b.contract.Lines {
		quoted[b.contract.Lines[i].ID] = true
	}
	for i := range b.doc.Lines {
		if line := &b.doc.Lines[i]; line.Origin.Kind == "" && quoted[line.ID] {
			line.ID = model.NewPositionID()
		}
	}
}

// post works out what the lines bill of each source, and adds those that follow from it.
func (b *biller) post(ctx context.Context) error {
	if slices.ContainsFunc(b.doc.Lines, func(line model.Line) bool {
		return line.Kind == model.Item && line.Origin.Kind != "" && !line.Counted()
	}) {
		return fault.Invalid(positions.Path, msgBoundOptional)
	}
	b.sources.Within, b.sources.Gifts = money.Amount{}, money.Amount{}
	computed, err := b.postQuote(ctx)
	if err != nil {
		return err
	}
	for i, contract := range b.extras {
		settled, err := contract.SettleExtra(b.doc, b.language)
		if err != nil {
			return err
		}
		b.keep(&b.sources.Extras[i].Bill, settled.Posting, true)
		computed = append(computed, settled.Computed...)
	}
	b.doc.Lines = billing.WithComputed(b.doc.Lines, computed, b.language)
	return nil
}

// keep stores a posting in its bill, and if it counts in the project, in the invoice's contribution.
func (b *biller) keep(bill *model.Bill, posting billing.Posting, onProject bool) {
	bill.Sums, bill.Reduces, bill.Lots = posting.Sums, posting.Reduces, keepLots(b.c, b.doc.ID, posting.Lots, bill.Lots)
	if onProject {
		b.sources.Within = b.sources.Within.Plus(posting.Work.Sum()).Nonzero()
		b.sources.Gifts = b.sources.Gifts.Plus(posting.Gifts).Nonzero()
	}
}

// open reads a source's lines, and what documents other than this one have billed of it.
func (b *biller) open(ctx context.Context, id model.ID, priced *model.Priced) (contract *billing.Contract, err error) {
	contract = &billing.Contract{Net: priced.Totals.Net}
	if contract.Lines, err = positions.Read(ctx, b.c.Tenant, b.c, priced.Kept.Chunks); err != nil {
		return nil, err
	}
	if contract.Ledger, err = guardedLedger(ctx, b.c, id); err != nil {
		return nil, err
	}
	if contract.Lots, err = allLots(ctx, b.c.Tenant, b.c, id); err != nil {
		return nil, err
	}
	for _, entry := range billing.EntriesOf(b.before) {
		if entry.Ledger != id {
			continue
		}
		own, err := readLots(ctx, b.c.Tenant, b.c, entry.Lots)
		if err != nil {
			return nil, err
		}
		contract.Ledger.Withdraw(entry)
		contract.Lots = contract.Lots.Minus(own[0])
	}
	return contract, b.readPending(ctx, contract)
}

// readPending gives a contract the other drafts that bear on what this invoice may take.
func (b *biller) readPending(ctx context.Context, contract *billing.Contract) (err error) {
	if len(contract.Ledger.Drafts) > 0 {
		reduces := contract.Reduces(b.doc.Lines)
		contract.Pending, err = draftLots(ctx, b.c.Tenant, b.c, &contract.Ledger, func(draft billing.Draft) bool { return reduces || draft.Reduces })
	}
	return err
}

// basisOf identifies what a source said when it was billed.
func basisOf(chunks []string, terms ...string) string {
	return codec.Hash(string(codec.Encode([][]string{chunks, terms})))[:16]
}

// noteEdit follows a caller's edit of an invoice's lines: it says what was given
// back, and forgets a manner of billing that the quantities no longer follow.
func noteEdit(doc *model.Document, former []model.Line, language i18n.Language) {
	if doc.Kept.Billing == nil || doc.Type != model.Invoice {
		return
	}
	if bill := doc.QuoteBill(); bill != nil && !billing.SameQuantities(former, doc.Lines) {
		if bill.Percent = (money.Decimal{}); bill.Manner != model.ByAdvance {
			bill.Manner = model.ByMeasure
		}
	}
	kept := make(map[model.ID]bool, len(doc.Lines))
	for i := range doc.Lines {
		kept[doc.Lines[i].ID] = true
	}
	var released []string
	for i := range former {
		if line := &former[i]; line.Kind == model.Item && line.Origin.Kind != "" && !line.Origin.Kind.Computed() && !kept[line.ID] {
			released = append(released, line.PrintedNumber())
		}
	}
	if released != nil {
		doc.Warn(language, "released", msgReleased.With(model.Enumerate(released)))
	}
}
