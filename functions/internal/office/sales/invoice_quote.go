package sales

import (
	"cmp"
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

func quoteBasis(quote *model.Document) string {
	return basisOf(quote.Kept.Chunks, string(quote.ID), string(quote.CustomerID), string(quote.ProjectID), quote.DiscountPercent.String(), quote.RetentionPercent.String())
}

func agreedIn(quote *model.Document) model.Agreed {
	return model.Agreed{Reference: quote.Reference, CustomerID: quote.CustomerID, Net: quote.Totals.Net, Discount: quote.DiscountPercent, Retention: quote.RetentionPercent}
}

// openQuote reads the quote that stands for the invoice's family, and gives the invoice its terms.
func (b *biller) openQuote(ctx context.Context) (err error) {
	bill, doc := b.sources.Quote, b.doc
	if bill == nil {
		return nil
	}
	if b.quote, err = guarded[*model.Document](ctx, b.c, b.c.Key(store.Documents, doc.SourceDocumentID)); err != nil {
		return err
	}
	if b.quote, err = standing(ctx, b.c, b.quote); err != nil {
		return err
	}
	if b.contract, err = b.open(ctx, bill.Ledger, &b.quote.Priced); err != nil {
		return err
	}
	b.contract.Discount = b.quote.DiscountPercent
	if b.isNew() || !b.before.Counts() {
		if b.contract.Ledger.HasEnded() {
			return fault.Field(fault.InvalidState, "sourceDocumentId", msgJobClosed)
		}
		if len(b.contract.Ledger.Drafts) >= billing.MaxDrafts {
			return fault.Field(fault.TooLarge, "sourceDocumentId", msgTooManyDrafts.With(billing.MaxDrafts))
		}
		bill.Place = b.contract.Ledger.NextPlace()
	}
	if err := b.takeTerms(); err != nil {
		return err
	}
	return applyVATDefaults(ctx, b.c, doc, b.contract.Lines)
}

// takeTerms refuses a project or a discount that the quote does not allow, and follows terms that it has changed.
func (b *biller) takeTerms() error {
	bill, doc, quote := b.sources.Quote, b.doc, b.quote
	if quote.ProjectID != "" && doc.ProjectID != quote.ProjectID {
		if b.isNew() || doc.ProjectID != b.before.ProjectID {
			return fault.Invalid("projectId", msgProjectIsSources)
		}
		doc.ProjectID = quote.ProjectID
	}
	if doc.DiscountPercent.Cmp(bill.Agreed.Discount) < 0 && !b.sources.Carried {
		return fault.Invalid("discountPercent", msgDiscountBelowQuote)
	}
	if doc.DiscountPercent.Cmp(bill.Agreed.Discount) == 0 || doc.DiscountPercent.Cmp(quote.DiscountPercent) < 0 {
		doc.DiscountPercent = quote.DiscountPercent
	}
	if doc.RetentionPercent.Cmp(bill.Agreed.Retention) == 0 && bill.Manner != model.ByAdvance {
		doc.RetentionPercent = quote.RetentionPercent
	}
	if doc.CustomerID == bill.Agreed.CustomerID {
		doc.CustomerID = cmp.Or(quote.CustomerID, doc.CustomerID)
	}
	doc.SourceDocumentID, bill.Agreed, b.sources.OffProject = quote.ID, agreedIn(quote), quote.ProjectID == ""
	return nil
}

// followQuote writes the quote's lines, if the invoice is new or measured anew, or the quote has changed.
func (b *biller) followQuote(ctx context.Context) (err error) {
	bill, measures := b.sources.Quote, b.sources.Measured != nil
	switch {
	case measures && (bill == nil || bill.Manner == model.ByAdvance):
		return fault.Field(fault.InvalidState, "measured", msgNotAnAuto)
	case bill == nil:
		return nil
	case bill.Basis != quoteBasis(b.quote):
		bill.Basis, bill.Chunks = quoteBasis(b.quote), b.quote.Kept.Chunks
		b.followed = append(b.followed, cmp.Or(b.quote.Reference, b.quote.Title, string(b.quote.ID)))
	case !measures:
		return nil
	}
	var fresh []model.Line
	switch {
	case measures:
		bill.Manner, bill.Percent = model.ByMeasure, money.Decimal{}
		fresh, err = b.contract.Measure(b.sources.Measured)
	case bill.Manner == model.ByAdvance:
		return b.writeAdvance()
	case bill.Manner == model.ByRest:
		fresh = b.contract.Rest()
	case bill.Manner == model.ByShare:
		fresh = b.contract.Share(bill.Percent)
		// A draft that was made earlier is not refused for what its quote has lost since.
		if fits := b.contract.Retake(fresh); !b.isNew() && !billing.SameQuantities(fresh, fits) {
			fresh, bill.Manner, bill.Percent = fits, model.ByMeasure, money.Decimal{}
		}
	default:
		fresh = b.contract.Retake(b.doc.Lines)
	}
	if err != nil {
		return err
	}
	b.doc.Lines = billing.Replace(b.doc.Lines, fresh, b.contract.Owns)
	return b.readPending(ctx, b.contract)
}

// followToDate keeps figures to date true when an earlier invoice has been lowered, archived or cancelled.
func (b *biller) followToDate(ctx context.Context) error {
	bill := b.sources.Quote
	if bill == nil {
		return nil
	}
	countedOn := bill.CountsOn
	if bill.CountsOn = (money.Amount{}); !slices.ContainsFunc(b.doc.Lines, func(line model.Line) bool { return line.Origin.ToDate.IsSet() }) {
		return nil
	}
	if bill.CountsOn = b.contract.Ledger.Before(bill.Place).Billed(); !countedOn.IsSet() || b.sources.Measured != nil {
		return nil
	}
	later, err := draftLots(ctx, b.c.Tenant, b.c, &b.contract.Ledger, func(draft billing.Draft) bool { return draft.Place > bill.Place })
	b.contract.KeepToDate(b.doc.Lines, b.contract.Lots.Minus(later...))
	return err
}

// writeAdvance writes the lines of a new advance, and of one that is a percentage of a changed quote.
func (b *biller) writeAdvance() error {
	bill, amount := b.sources.Quote, b.sources.AdvanceAmount
	if bill.Percent.IsSet() {
		amount = b.quote.Totals.Net.Percent(bill.Percent).Cents()
	}
	if !amount.IsSet() {
		return nil
	}
	fresh := b.contract.Advance(amount, bill.Percent, b.language)
	if b.isNew() && (fresh == nil || amount.Sign() <= 0) {
		return fault.Field(fault.InvalidState, advancePath(bill), msgNothingToAdvance)
	}
	b.doc.Lines = billing.Replace(b.doc.Lines, fresh, func(line *model.Line) bool { return line.Origin.Kind == model.FromAdvance })
	return nil
}

func advancePath(bill *model.QuoteBill) string {
	return record.Choose(bill.Percent.IsSet(), "advancePercent", "advanceAmount")
}

// postQuote works out what the invoice bills of its quote, and returns the computed lines.
func (b *biller) postQuote(ctx context.Context) ([]model.Line, error) {
	bill := b.sources.Quote
	if bill == nil {
		return nil, nil
	}
	former := formerLines{ctx: ctx, tenant: b.c.Tenant, from: b.c, family: bill.Ledger}
	settled, err := b.contract.SettleQuote(b.doc, former.find, b.language)
	if err = cmp.Or(err, former.err); err == nil {
		err = b.checkSettled(settled)
	}
	if err != nil {
		return nil, b.sayingWhatIsLeft(err)
	}
	b.keep(&bill.Bill, settled.Posting, !b.sources.OffProject)
	bill.Last, bill.Short, bill.Closed, bill.Others = settled.Last, settled.Short, money.Amount{}, ""
	bill.Answer, bill.Retyped = settled.Answer, b.contract.Retyped(b.doc.Lines, settled.Lots)
	if bill.Last {
		bill.Others = b.contract.Ledger.Others("")
	}
	if bill.Short {
		bill.Closed = bill.Agreed.Net.Minus(b.contract.Ledger.Besides("").Work.Sum()).Minus(bill.Work.Sum()).Nonzero()
	}
	return settled.Computed, nil
}

func (b *biller) checkSettled(settled billing.Settlement) error {
	bill, others := b.sources.Quote, b.contract.Ledger.Besides("")
	if settled.Advance != nil && b.quote.CustomerID != "" && b.doc.CustomerID != b.quote.CustomerID {
		return fault.Invalid("customerId", msgAdvanceIsCustomers)
	}
	if bill.Manner == model.ByAdvance {
		room := bill.Agreed.Net.Minus(others.Work.Sum()).Minus(others.Advance.Sum())
		stood := !b.isNew() && b.before.Counts() && b.before.QuoteBill().Basis == bill.Basis && settled.Advance.Sum().Cmp(b.before.QuoteBill().Advance.Sum().Decimal) <= 0
		if !stood && settled.Advance != nil && settled.Advance.Sum().Cmp(room.Decimal) > 0 {
			return fault.Field(fault.InvalidState, advancePath(bill), msgAdvanceTooLarge).Revealing(msgRoomForAdvance.With(room))
		}
		return nil
	}
	// Lots outlast their lines until a last invoice, so revisions that replace them all could outgrow the row.
	if len(b.contract.Lots)+len(settled.Lots) > model.MaxPositions && len(codec.Encode(b.contract.Lots.Plus(settled.Lots))) > store.MaxRowBytes {
		return fault.New(fault.TooLarge, msgLedgerFull)
	}
	var computed money.Amount
	for _, line := range settled.Computed {
		computed = computed.Plus(line.Quantity.Mul(line.UnitPrice.Decimal).Cents())
	}
	switch billsWork := slices.ContainsFunc(b.doc.Lines, func(line model.Line) bool { return line.Bills(model.FromQuote) }); {
	case !b.isNew(), billsWork, settled.Short, settled.Last && (computed.Sign() != 0 || settled.Reduces):
		return nil
	case len(b.sources.Measured) > 0:
		return fault.Field(fault.InvalidState, "measured", msgMeasuresNothing)
	default:
		return fault.Field(fault.InvalidState, "sourceDocumentId", msgNothingToBill)
	}
}

// sayingWhatIsLeft adds the net left, and the drafts that reserve some, to a refusal for lack of it.
func (b *biller) sayingWhatIsLeft(err error) error {
	if !fault.Is(err, fault.InvalidState) {
		return err
	}
	refusal := fault.From(err)
	stored := i18n.Sentences{msgLeftToBill.With(money.InEuros(b.contract.Ledger.Progress(b.contract.Net).Left))}
	if refusal.Stored != nil {
		stored = append(stored, refusal.Stored)
	}
	if drafts := b.contract.Ledger.OpenDrafts("", nil); len(drafts) > 0 {
		stored = append(stored, msgReservedBy.With(enumerateIDs(drafts)))
	}
	return refusal.Revealing(stored)
}

func enumerateIDs(ids []model.ID) i18n.Text { return model.Enumerate(codec.Strings(ids...)) }
