package fiscal

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// stableID is the id of what an export names, so that two runs, even at once, make one record.
func stableID(parts ...string) model.ID { return model.ID(codec.Hash(strings.Join(parts, "\n"))[:20]) }

func documentID(key string) model.ID { return stableID("document", key) }

// plan decides what becomes of each document and receipt. It writes nothing.
func (r *run) plan(ctx context.Context) error {
	r.customers = map[string]customer{}
	for i := range r.parties {
		if party := &r.parties[i]; !party.Supplier {
			r.customers[party.ID] = customer{party: &party.Party}
		}
	}
	if err := r.lookUp(ctx); err != nil {
		return err
	}
	ours, err := r.ours(ctx)
	if err != nil {
		return err
	}
	released := map[model.ID]bool{}
	for _, doc := range r.docs {
		if party := r.customers[doc.party].party; party != nil {
			doc.nif = party.NIF
		}
		if own := r.known[doc.key]; own != nil && !own.elsewhere && !doc.inForce {
			released[own.id] = true
		} else {
			doc.stored = own
		}
	}
	// One of ours whose fiscal document was cancelled is free for the one that replaces it.
	for _, own := range ours {
		if released[own.id] {
			own.key = ""
		}
	}
	r.markUndone(ours)
	match(where(r.docs, func(doc *issued) bool { return doc.stored == nil && doc.inForce }), ours)
	r.pairRegularisations(ours)
	r.planDocuments(ours)
	r.planReceipts()
	if r.SettledUntil == "" && slices.ContainsFunc(r.docs, func(doc *issued) bool {
		return doc.fresh && doc.inForce && !doc.credit && !doc.paidAtOnce
	}) {
		return ErrSettledUnknown
	}
	return nil
}

// lookUp finds the stored documents that have the numbers which the export names.
func (r *run) lookUp(ctx context.Context) error {
	const perRead = 250
	var keys []string
	for _, doc := range r.docs {
		keys = append(keys, doc.key)
		for _, number := range doc.corrects {
			keys = append(keys, model.NumberKey(number))
		}
	}
	for _, receipt := range r.receipts {
		for _, line := range receipt.Lines {
			keys = append(keys, model.NumberKey(line.Document))
		}
	}
	r.known = map[string]*held{}
	tenant := r.person.Tenant()
	for batch := range slices.Chunk(record.Distinct(keys), perRead) {
		claims, ids := make([]store.Key, len(batch)), make([]model.ID, len(batch))
		for i, key := range batch {
			claims[i] = tenant.Key(store.Claims, sales.FiscalClaim(key))
		}
		rows, err := tenant.Get(ctx, claims...)
		if err != nil {
			return err
		}
		for i, row := range rows {
			// A cancelled document claims no number, and is found by its id.
			claim, err := store.Decode[record.ClaimRow](row)
			if err != nil {
				return err
			}
			ids[i] = record.Choose(row.Exists(), claim.HeldBy, documentID(batch[i]))
		}
		docs, err := record.LoadMany[*model.Document](ctx, tenant, tenant, store.Documents, ids)
		if err != nil {
			return err
		}
		for i, key := range batch {
			if doc := docs[ids[i]]; doc != nil {
				r.known[key] = holding(doc)
			}
		}
	}
	return nil
}

// ours returns the documents finalized here in the years that the export's new documents are near to, or mention.
func (r *run) ours(ctx context.Context) (ours []*held, err error) {
	years := map[string]bool{}
	for _, doc := range r.docs {
		if stored := r.known[doc.key]; stored != nil && (!stored.credit || stored.source != "") {
			continue
		}
		years[string(doc.date.AddDays(-nearDays)[:4])], years[string(doc.date.AddDays(nearDays)[:4])] = true, true
		for _, reference := range doc.mentions {
			// A document may be dated in the year before its reference's.
			year, _ := strconv.Atoi(strings.Split(reference, "-")[1])
			years[strconv.Itoa(year)], years[strconv.Itoa(year-1)] = true, true
		}
	}
	for _, year := range slices.Sorted(maps.Keys(years)) {
		docs, err := sales.Documents.Tagged(ctx, r.person.Tenant(), sales.DraftedIn(year))
		if err != nil {
			return nil, err
		}
		for _, doc := range docs {
			ours = append(ours, holding(doc))
		}
	}
	return ours, nil
}

func (r *run) planDocuments(ours []*held) {
	for _, doc := range r.docs {
		if doc.fresh = doc.stored == nil && doc.match == nil && doc.doubt == nil && !doc.covered; doc.fresh {
			doc.id = documentID(doc.key)
		}
	}
	r.findReissues(ours)
	byReference := map[string]*held{}
	for _, own := range ours {
		byReference[own.reference] = own
	}
	r.credits = map[model.ID]cents{}
	for _, doc := range r.docs {
		switch stored := doc.stored; {
		case doc.fresh && doc.credit && doc.inForce:
			r.linkCreditNote(doc, byReference)
		case stored == nil, !doc.inForce && stored.inForce:
		case !stored.inForce:
			r.Unchanged++
		case stored.gross != doc.gross:
			doc.doubt = &doubt{doubtTotal, msgStoredDiffers.With(doc.gross, stored.reference, stored.gross), []*held{stored}}
		case stored.elsewhere && stored.date != doc.date:
			doc.doubt = &doubt{doubtRepeated, msgNumberReused.With(day(stored.date)), []*held{stored}}
		case stored.elsewhere && stored.credit && stored.source == "" && doc.inForce:
			if r.linkCreditNote(doc, byReference); !doc.linked {
				r.Unchanged++
			}
		default:
			r.Unchanged++
		}
		if doc.doubt != nil {
			r.doubt(doc.reference, doc.doubt)
		}
	}
}

// holderOf returns the document that has a number once the import is done, if it is in force.
func (r *run) holderOf(key string) *held {
	holder := r.known[key]
	if doc := r.byKey[key]; doc != nil {
		// A receipt is not for an older document that happens to have the same number.
		if !doc.inForce || (doc.stored != nil && doc.stored.elsewhere && (doc.stored.gross != doc.gross || doc.stored.date != doc.date)) {
			return nil
		}
		holder = doc.holder()
	}
	if holder == nil || !holder.inForce {
		return nil
	}
	return holder
}

// planReceipts splits each receipt between its invoices, and lists every stored invoice whose payments the file bears on.
func (r *run) planReceipts() {
	r.shares = map[model.ID][]share{}
	for _, receipt := range r.receipts {
		shares, unclear := r.split(receipt)
		for invoice, part := range shares {
			r.shares[invoice] = append(r.shares[invoice], part)
		}
		for _, d := range record.Choose(receipt.Cancelled, nil, unclear) {
			r.doubt(receipt.Number, d)
		}
	}
	for _, doc := range r.docs {
		switch holder := r.holderOf(doc.key); {
		case holder == nil:
		case holder.credit && holder.source != "":
			r.shares[holder.source] = append([]share{}, r.shares[holder.source]...)
		case !holder.credit && !holder.elsewhere:
			if shares := doc.withOwnReceipt(r.shares[holder.id]); shares != nil {
				r.shares[holder.id] = shares
			}
		}
	}
}

// split returns a receipt's part for each invoice. What it says of a credit note counts against that note's invoice.
func (r *run) split(receipt *model.FiscalReceipt) (shares map[model.ID]share, unclear []*doubt) {
	parts, addsUp := apportion(receipt, func(key string, net money.Decimal) money.Decimal {
		if doc := r.holderOf(key); doc != nil && doc.net != 0 {
			return net.Mul(doc.gross.amount().Decimal).Div(doc.net.amount().Decimal)
		}
		return net
	})
	if _, unnamed := parts[""]; !addsUp || unnamed {
		return nil, []*doubt{{code: doubtUnclearAmount, text: msgUnclearReceipt}}
	}
	shares = map[model.ID]share{}
	for _, key := range slices.Sorted(maps.Keys(parts)) {
		lines := where(receipt.Lines, func(line model.FiscalReceiptLine) bool { return model.NumberKey(line.Document) == key })
		doc, amount := r.holderOf(key), parts[key]
		switch {
		case doc != nil && !doc.credit:
			shares[doc.id] = shares[doc.id].plus(receipt, amount, lines)
		case doc != nil && (doc.source != "" || !doc.elsewhere):
			for _, use := range doc.spread(amount.Abs().Cents()) {
				part := shares[use.ID].plus(receipt, use.Gross.Negated(), nil)
				part.usesCredit = true
				shares[use.ID] = part
			}
		case len(parts) > 1 && amount.Sign() < 0 && !receipt.Cancelled:
			// The other parts alone are more money than was received.
			return nil, []*doubt{{code: doubtNoInvoice, text: msgReceiptLessUnknown.With(lines[0].Document)}}
		case doc == nil:
			unclear = append(unclear, &doubt{code: doubtNoInvoice, text: msgReceiptWithoutInvoice.With(lines[0].Document)})
		}
	}
	return shares, unclear
}
