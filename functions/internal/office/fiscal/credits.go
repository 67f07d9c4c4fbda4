package fiscal

import (
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// corrected returns the key of the one document that a credit note in force corrects, or "".
func (d *issued) corrected() string {
	if !d.credit || !d.inForce || len(d.corrects) != 1 {
		return ""
	}
	return model.NumberKey(d.corrects[0])
}

// markUndone finds the invoices, of the file and of ours, that one credit note of the file undoes in full.
func (r *run) markUndone(ours []*held) {
	credits := map[string]cents{}
	for _, note := range r.docs {
		if key := note.corrected(); key != "" {
			credits[key] = max(credits[key], note.gross)
		}
	}
	mark := func(invoice *held) {
		invoice.undone = invoice.undone || (!invoice.credit && invoice.gross > 0 && credits[invoice.key] == invoice.gross)
	}
	for _, doc := range r.docs {
		mark(&doc.held)
	}
	for _, own := range ours {
		mark(own)
	}
}

// findReissues gives a fresh invoice the job of the one of ours that it replaces: one that was issued
// and credited in full, and that it names or whose customer and total it has.
func (r *run) findReissues(ours []*held) {
	undone := where(ours, func(own *held) bool { return own.undone && own.key != "" && !own.advance })
	for _, doc := range r.docs {
		if !doc.fresh || doc.credit || !doc.inForce {
			continue
		}
		replaced := where(undone, func(own *held) bool {
			return own.date <= doc.date && (slices.Contains(doc.mentions, own.reference) || (sameNIF(doc.nif, own.nif) && own.gross == doc.gross && own.date.Near(doc.date, nearDays)))
		})
		if len(replaced) == 1 {
			doc.reissues, doc.project = replaced[0], replaced[0].project
		}
	}
}

// pairRegularisations finds ours that deduct an advance or earlier work, and that the program
// issued as two documents: an invoice for the work, and a credit note on the earlier invoice.
func (r *run) pairRegularisations(ours []*held) {
	taken := map[*held]bool{}
	for _, doc := range r.docs {
		taken[doc.match] = true
	}
	deducting := where(ours, func(own *held) bool { return own.deducts && own.key == "" })
	for _, note := range r.docs {
		earlier := r.holderOf(note.corrected())
		if earlier == nil || earlier.family == "" || note.stored != nil || note.match != nil {
			continue
		}
		var (
			invoices []*issued
			found    *held
		)
		for _, doc := range r.docs {
			if doc.credit || !doc.inForce || doc.match != nil || doc.party != note.party || !doc.date.Near(note.date, sameWeek) {
				continue
			}
			for _, own := range record.Choose(doc.stored == nil, deducting, []*held{doc.stored}) {
				if gap := doc.gross - note.gross - own.gross; own.deducts && own.family == earlier.family && !taken[own] && max(gap, -gap) <= roundingCents {
					invoices, found = append(invoices, doc), own
				}
			}
		}
		if len(invoices) != 1 {
			continue
		}
		doc := invoices[0]
		if doc.gross, doc.doubt = found.gross, nil; doc.stored == nil {
			doc.match, taken[found] = found, true
		}
		note.covered, note.source, note.doubt = true, found.id, nil
	}
}

// linkCreditNote finds the one invoice that a credit note corrects. Without one it still lowers sales.
func (r *run) linkCreditNote(note *issued, byReference map[string]*held) {
	var invoices []*held
	for _, number := range note.corrects {
		key := model.NumberKey(number)
		if corrected := r.byKey[key]; note.fresh && corrected != nil && corrected.doubt != nil && corrected.holder() == nil {
			note.fresh, note.doubt = false, &doubt{code: doubtNoInvoice, text: msgWaitsForInvoice.With(corrected.reference)}
			return
		}
		invoices = append(invoices, r.holderOf(key))
	}
	if !slices.ContainsFunc(invoices, func(invoice *held) bool { return invoice != nil }) {
		invoices = nil
		for _, reference := range note.mentions {
			invoices = append(invoices, byReference[reference])
		}
	}
	if len(invoices) == 1 && invoices[0] != nil {
		invoice := invoices[0]
		if invoice.advance && note.fresh {
			note.fresh, note.doubt = false, &doubt{doubtAdvance, msgCreditsAdvance.With(invoice.reference), invoices}
			return
		}
		credits := r.credits[invoice.id] + note.gross
		otherCustomer := invoice.nif != "" && note.nif != "" && !sameNIF(invoice.nif, note.nif)
		if !invoice.credit && !invoice.advance && !otherCustomer && credits+invoice.credited <= invoice.gross {
			r.credits[invoice.id] = credits
			holder := note.holder()
			holder.source, holder.project, holder.customer, note.linked = invoice.id, invoice.project, invoice.customer, !note.fresh
			return
		}
	}
	note.doubt = &doubt{code: doubtNoInvoice, text: msgUnlinked}
}

// linkStored gives credit notes that came before their invoices those invoices.
func (r *run) linkStored(ctx context.Context) error {
	notes := where(r.docs, func(doc *issued) bool { return doc.linked })
	reads := func(note *issued) []store.Key {
		return record.KeysOf(r.person.Tenant(), store.Documents, []model.ID{note.stored.id, note.stored.source})
	}
	return inBatches(ctx, r, notes, reads, func(c *access.Change, note *issued) error {
		if r.CreditNotesLinked++; r.Options.DryRun {
			return nil
		}
		return payments.Note(ctx, c, note.stored.id, "update", func(doc *model.Document) error {
			if doc.SourceDocumentID == "" {
				doc.SourceDocumentID, doc.ProjectID, doc.CustomerID = note.stored.source, note.stored.project, note.stored.customer
			}
			return nil
		})
	})
}
