package fiscal

import (
	"cmp"
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

func (r *run) rowsOf(id model.ID, doc *issued) []store.Key {
	return []store.Key{r.person.Key(store.Documents, id), r.person.Key(store.Claims, sales.FiscalClaim(doc.key))}
}

// withdraw deals with stored documents that the program has cancelled since. One of ours is to be issued again.
func (r *run) withdraw(ctx context.Context) error {
	void := where(r.docs, func(doc *issued) bool { return !doc.inForce && r.known[doc.key] != nil && r.known[doc.key].inForce })
	reads := func(doc *issued) []store.Key { return r.rowsOf(r.known[doc.key].id, doc) }
	// An invoice can be cancelled only after its credit notes.
	for _, credit := range []bool{true, false} {
		err := inBatches(ctx, r, where(void, func(doc *issued) bool { return doc.credit == credit }), reads, func(c *access.Change, doc *issued) error {
			stored := r.known[doc.key]
			if stored.elsewhere {
				return r.cancel(ctx, c, doc, stored)
			}
			r.doubt(doc.reference, &doubt{doubtCancelled, msgIssueAgain.With(stored.reference), []*held{stored}})
			if err := r.accountFor(ctx, c, stored.id, true); err != nil {
				return err
			}
			return payments.Note(ctx, c, stored.id, "number", func(own *model.Document) error {
				own.Number("")
				return nil
			})
		})
		if err != nil {
			return err
		}
	}
	for _, doc := range void {
		delete(r.shares, r.known[doc.key].id)
	}
	return nil
}

func (r *run) cancel(ctx context.Context, c *access.Change, doc *issued, stored *held) error {
	present, _, err := sales.Documents.Load(ctx, c.Tenant, c, stored.id)
	if err != nil || !present.Issued() {
		return err
	}
	countedOn, err := sales.CountedOn(ctx, c, present)
	if err != nil {
		return err
	}
	settlement := present.Settlement
	if countedOn || len(settlement.Credits) > 0 || slices.ContainsFunc(settlement.Payments, func(p model.PaymentBrief) bool { return p.Receipt == "" && !p.Assumed }) {
		r.doubt(doc.reference, &doubt{doubtCancelled, msgCannotCancel, []*held{stored}})
		return nil
	}
	for _, payment := range settlement.Payments {
		if err := r.undo(ctx, c, payment.ID); err != nil {
			return err
		}
	}
	r.Cancelled++
	return sales.Documents.Change(ctx, c, stored.id, string(model.Cancelled), func(cancelled *model.Document) error {
		cancelled.Status = model.Cancelled
		return nil
	})
}

// number gives our matched documents their fiscal numbers.
func (r *run) number(ctx context.Context) error {
	matched := where(r.docs, func(doc *issued) bool { return doc.match != nil })
	reads := func(doc *issued) []store.Key { return r.rowsOf(doc.match.id, doc) }
	return inBatches(ctx, r, matched, reads, func(c *access.Change, doc *issued) error {
		if r.Matched++; r.Options.DryRun {
			return nil
		}
		return payments.Note(ctx, c, doc.match.id, "number", func(own *model.Document) error {
			if !own.Fiscal() || (own.FiscalNumber != "" && model.NumberKey(own.FiscalNumber) != doc.key) {
				return fault.New(fault.VersionConflict, msgChangedMeanwhile.With(own.Reference))
			}
			own.Number(doc.reference)
			return nil
		})
	})
}

// noteDifferences marks ours whose fiscal documents have other totals, so that they go on saying so.
func (r *run) noteDifferences(ctx context.Context) error {
	differing := where(r.docs, func(doc *issued) bool {
		return doc.stored != nil && !doc.stored.elsewhere && doc.gross != cmp.Or(doc.stored.issuedGross, doc.stored.gross)
	})
	reads := func(doc *issued) []store.Key { return r.rowsOf(doc.stored.id, doc) }
	return inBatches(ctx, r, differing, reads, func(c *access.Change, doc *issued) error {
		return payments.Note(ctx, c, doc.stored.id, "number", func(own *model.Document) error {
			own.Settlement.IssuedGross = record.Choose(doc.gross == doc.stored.gross, money.Amount{}, doc.gross.amount())
			return nil
		})
	})
}

// arrival is a new document with its lines.
type arrival struct {
	*issued
	lines []model.Position
}

func textBytes(lines []model.Position) (size int) {
	const numbersAndNames = 200
	for i := range lines {
		size += len(lines[i].Title) + len(lines[i].Description) + numbersAndNames
	}
	return size
}

// storeDocuments reads the export again, for the lines of the documents that are new.
func (r *run) storeDocuments(ctx context.Context) error {
	waiting := map[model.ID]bool{}
	for _, doc := range r.docs {
		if doc.fresh {
			waiting[doc.id] = true
		}
	}
	var (
		batch, early []arrival
		lines        int
	)
	flush := func() error {
		err := inBatches(ctx, r, batch, r.readsOf, func(c *access.Change, a arrival) error { return r.storeDocument(ctx, c, a) })
		batch, lines = nil, 0
		return err
	}
	queue := func(a arrival) error {
		// The lines that wait in memory are about as many as one document may have.
		if batch, lines = append(batch, a), lines+len(a.lines); len(batch) < perCommit && lines < model.MaxPositions {
			return nil
		}
		return flush()
	}
	arrive := func(doc *issued, lines []model.Position) error {
		if doc == nil || !doc.fresh || !waiting[doc.id] {
			return nil
		}
		delete(waiting, doc.id)
		// A credit note that is ahead of its invoice waits for it.
		if waiting[doc.source] {
			early = append(early, arrival{doc, lines})
			return nil
		}
		return queue(arrival{doc, lines})
	}
	if err := r.replay(ctx, len(waiting) > 0, arrive); err != nil {
		return err
	}
	for _, a := range early {
		if err := queue(a); err != nil {
			return err
		}
	}
	return flush()
}

// replay hands over the documents again: from the export where their lines are needed, and else from memory.
func (r *run) replay(ctx context.Context, needed bool, arrive func(*issued, []model.Position) error) error {
	if needed && !r.Options.DryRun {
		return r.export.Walk(ctx, model.FiscalVisitor{Document: func(read model.FiscalDocument) error {
			return arrive(r.byKey[model.NumberKey(read.Number)], read.Lines)
		}})
	}
	for _, doc := range r.docs {
		if err := arrive(doc, nil); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) readsOf(a arrival) []store.Key {
	tenant := r.person.Tenant()
	return slices.Concat(r.rowsOf(a.id, a.issued),
		record.KeysOf(tenant, store.Documents, []model.ID{a.source}),
		record.KeysOf(tenant, store.Projects, []model.ID{a.project}),
		record.KeysOf(tenant, store.Contacts, []model.ID{r.customerOf(a.issued)}))
}

func (r *run) customerOf(doc *issued) model.ID {
	return cmp.Or(doc.customer, r.customers[doc.party].contact)
}

func (r *run) storeDocument(ctx context.Context, c *access.Change, a arrival) error {
	if rows, err := c.Get(ctx, c.Key(store.Documents, a.id)); err != nil || rows[0].Exists() {
		return err
	}
	doc := r.document(c.Org, a)
	switch {
	case !a.inForce:
		r.Cancelled++
	case a.credit:
		r.CreditNotes++
	default:
		r.Invoices++
	}
	if !r.Options.DryRun {
		// Pricing stores the lines. The totals stay the program's, whose rounding may not be ours.
		totals := doc.Totals
		if err := positions.Price(c, doc.ID, &doc.Priced, model.Terms{}, positions.Usual); err != nil {
			return err
		}
		doc.Totals = totals
		if err := sales.Documents.Adopt(ctx, c, doc); err != nil {
			return err
		}
	}
	if !doc.Collectible() {
		return nil
	}
	return r.settleNew(ctx, c, doc, a.issued)
}

func (r *run) document(org *model.Organization, a arrival) *model.Document {
	doc := &model.Document{
		Meta: model.Meta{ID: a.id}, Reference: a.reference, SourceDocumentID: a.source,
		Type: record.Choose(a.credit, model.CreditNote, model.Invoice), Status: record.Choose(!a.inForce, model.Cancelled, model.Finalized),
	}
	doc.FiscalNumber, doc.IssuedElsewhere = a.reference, true
	doc.CustomerID, doc.ProjectID, doc.IssueDate = r.customerOf(a.issued), a.project, a.date
	if !a.credit {
		// An export has no due dates.
		doc.DueDate = a.date.AddDays(record.Choose(a.paidAtOnce, 0, org.PaymentTermDays))
	}
	doc.Kept.Parties = &model.Parties{Firm: model.Letterhead{Party: model.Party{Name: r.header.Name, NIF: r.header.NIF}}}
	if party := r.customers[a.party].party; party != nil {
		doc.Kept.Parties.Customer = *party
	}
	doc.Kept.Parties.Customer.Name = cmp.Or(doc.Kept.Parties.Customer.Name, string(a.nif), msgFinalConsumer.In(org.Language))
	doc.Totals = totalsOf(a.lines, a.net.amount(), a.gross.amount())
	if own := a.reissues; own != nil && own.net > 0 {
		doc.Kept.Family, doc.Totals.Retention = own.family, (own.gross - own.payable).amount().Mul(doc.Totals.Net.Decimal).Div(own.net.amount().Decimal).Cents()
		doc.Totals.Payable = doc.Totals.Gross.Minus(doc.Totals.Retention)
	}
	// Half the limit leaves room for text that JSON has to escape. A longer document keeps its totals alone.
	if len(a.lines) <= model.MaxPositions && (textBytes(a.lines) < model.MaxPositionsBytes/8 || len(codec.Encode(a.lines)) < model.MaxPositionsBytes/2) {
		for _, position := range a.lines {
			position.ID = model.NewPositionID()
			doc.Lines = append(doc.Lines, model.Line{Position: position})
		}
	}
	return doc
}

// totalsOf groups lines by VAT under the document's own totals. The largest group takes the program's rounding.
func totalsOf(lines []model.Position, net, gross money.Amount) model.Totals {
	zero := money.FromCents(0)
	totals := model.Totals{Net: net, Gross: gross, Payable: gross, VATTotal: gross.Minus(net), Discount: zero, Retention: zero, OptionalNet: zero, Cost: zero}
	at := map[[2]string]int{}
	for i := range lines {
		line := &lines[i]
		key := [2]string{line.VATRate.String(), line.ExemptionCode}
		if _, known := at[key]; !known {
			at[key], totals.VAT = len(totals.VAT), append(totals.VAT, model.VATGroup{Rate: line.VATRate, ExemptionCode: line.ExemptionCode})
		}
		totals.VAT[at[key]].Base = totals.VAT[at[key]].Base.Plus(line.Net)
	}
	if len(totals.VAT) == 0 {
		totals.VAT = []model.VATGroup{{Rate: money.Int(0), Base: zero}}
	}
	slices.SortFunc(totals.VAT, func(a, b model.VATGroup) int {
		return cmp.Or(b.Rate.Cmp(a.Rate), cmp.Compare(a.ExemptionCode, b.ExemptionCode))
	})
	largest, baseLeft, vatLeft := &totals.VAT[0], net, totals.VATTotal
	for i := range totals.VAT {
		group := &totals.VAT[i]
		group.Amount = group.Base.Percent(group.Rate).Cents()
		baseLeft, vatLeft = baseLeft.Minus(group.Base), vatLeft.Minus(group.Amount)
		if group.Amount.Abs().Cmp(largest.Amount.Abs()) > 0 {
			largest = group
		}
	}
	largest.Base, largest.Amount = largest.Base.Plus(baseLeft), largest.Amount.Plus(vatLeft)
	return totals
}
