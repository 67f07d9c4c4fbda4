package sales

import (
	"cmp"
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// ledgerOf names the ledger that a document shows, if any.
func ledgerOf(doc *model.Document) model.ID {
	if bill := doc.QuoteBill(); bill != nil {
		return bill.Ledger
	}
	if doc.Type == model.Quote && (doc.Status == model.Accepted || doc.RevisionOf != "" || (doc.Status == model.Draft && doc.Version > 1)) {
		return doc.Family()
	}
	return record.Choose(doc.Type == model.CreditNote, doc.Kept.Family, "")
}

// nearOverrun reports whether an invoice adds an overrun, or takes back what may lie beneath one.
func nearOverrun(bill *model.QuoteBill) bool {
	return bill != nil && (bill.Reduces || bill.Overrun.Sign() != 0)
}

// reviewKeys names the rows that a document's obstacles and warnings depend on.
func reviewKeys(tenant *access.Tenant, doc *model.Document) []store.Key {
	keys := record.KeysOf(tenant, store.Ledgers, []model.ID{ledgerOf(doc)})
	if doc.Status != model.Draft {
		return keys
	}
	keys = append(keys, record.KeysOf(tenant, store.Documents, []model.ID{doc.SourceDocumentID, doc.RevisionOf})...)
	if doc.Type == model.CreditNote {
		keys = append(keys, creditsKey(tenant, doc.SourceDocumentID))
	}
	if bill := doc.QuoteBill(); nearOverrun(bill) {
		keys = append(keys, ledgerKey(tenant, billing.LotsID(bill.Ledger)))
	}
	if sources := doc.Kept.Billing; sources != nil {
		for _, extra := range sources.Extras {
			keys = append(keys, tenant.Key(store.Extras, extra.Ledger))
		}
		for _, hours := range sources.Hours {
			keys = append(keys, tenant.Key(store.TimeEntries, hours.ID))
		}
	}
	return keys
}

// inspection finds what keeps a draft from being finalized. A read and the
// finalizing commit both use it, so that everyone is told the same.
type inspection struct {
	tenant *access.Tenant
	from   store.Getter
	doc    *model.Document
	found  []model.Obstacle
}

// obstaclesTo reads the rows that reviewKeys names.
func obstaclesTo(ctx context.Context, tenant *access.Tenant, from store.Getter, doc *model.Document) ([]model.Obstacle, error) {
	in := &inspection{tenant: tenant, from: from, doc: doc}
	if doc.Status != model.Draft || doc.Archived || doc.Type == model.Quote {
		return nil, nil
	}
	for _, check := range []func(context.Context) error{in.source, in.extras, in.hours, in.ledger} {
		if err := check(ctx); err != nil {
			return nil, err
		}
	}
	return in.found, nil
}

// add notes an obstacle that a person removes in another record.
func (in *inspection) add(code string, text i18n.Text, section string, id model.ID) {
	in.found = append(in.found, model.Obstacle{Warning: model.Warning{Code: code, Message: text.In(in.tenant.Org.Language)}, Section: section, ID: id})
}

// outdated notes an obstacle that saving the draft again removes.
func (in *inspection) outdated(code string, text i18n.Text) {
	in.add(code, i18n.Sentences{text, msgSaveAgain}, "", "")
	in.found[len(in.found)-1].Outdated = true
}

func (in *inspection) source(ctx context.Context) error {
	if in.doc.SourceDocumentID == "" {
		return nil
	}
	source, _, err := store.Load[*model.Document](ctx, in.from, in.tenant.Key(store.Documents, in.doc.SourceDocumentID))
	if err != nil {
		return err
	}
	section, bill := aboutDocuments.Section, in.doc.QuoteBill()
	switch {
	case in.doc.Type == model.CreditNote:
		if !source.Issued() {
			in.add("source_withdrawn", msgInvoiceCancelled, section, source.ID)
		}
	case bill == nil:
	case source.Status == model.Superseded:
		in.outdated("source_changed", msgQuoteSuperseded)
	case source.Status == model.Rejected || !source.Counts():
		in.add("source_withdrawn", msgQuoteWithdrawn, section, source.ID)
	default:
		if source.Status != model.Accepted {
			in.add("source_not_accepted", msgNotAccepted, section, source.ID)
		}
		if bill.Basis != quoteBasis(source) {
			in.outdated("source_changed", msgQuoteChanged)
		}
	}
	return nil
}

// verdicts sorts extras or time entries by what stands in their way.
type verdicts struct {
	withdrawn, changed, unapproved []string
	// first is the first that is not approved.
	first billable
}

func (v *verdicts) judge(source billable, project model.ID, unchanged bool) {
	switch {
	case !source.fits(project):
		v.withdrawn = append(v.withdrawn, source.name)
		return
	case !unchanged:
		v.changed = append(v.changed, source.name)
	}
	if !source.approved {
		v.unapproved, v.first = append(v.unapproved, source.name), cmp.Or(v.first, source)
	}
}

func (in *inspection) report(v verdicts, section string) {
	if v.withdrawn != nil {
		in.outdated("source_withdrawn", msgWithdrawn.With(model.Enumerate(v.withdrawn)))
	}
	if v.changed != nil {
		in.outdated("source_changed", msgChangedSinceBilled.With(model.Enumerate(v.changed)))
	}
	if v.unapproved != nil {
		in.add("source_not_approved", msgNotApproved.With(model.Enumerate(v.unapproved)), section, v.first.id)
		in.found[len(in.found)-1].Day = v.first.day
	}
}

func (in *inspection) extras(ctx context.Context) error {
	var v verdicts
	for _, bill := range cmp.Or(in.doc.Kept.Billing, &model.Sources{}).Extras {
		extra, _, err := store.Load[*model.Extra](ctx, in.from, in.tenant.Key(store.Extras, bill.Ledger))
		if err != nil {
			return err
		}
		v.judge(billableExtra(extra), in.doc.ProjectID, bill.Basis == extraBasis(extra))
	}
	in.report(v, aboutExtras.Section)
	return nil
}

func (in *inspection) hours(ctx context.Context) error {
	var v verdicts
	for _, hours := range cmp.Or(in.doc.Kept.Billing, &model.Sources{}).Hours {
		entry, _, err := store.Load[*model.TimeEntry](ctx, in.from, in.tenant.Key(store.TimeEntries, hours.ID))
		if err != nil {
			return err
		}
		v.judge(billableHours(entry, hours.Member, in.tenant.Org.Language), in.doc.ProjectID, hours.Describes(entry))
	}
	in.report(v, "")
	return nil
}

// ledger checks a draft against the other invoices of its quote.
func (in *inspection) ledger(ctx context.Context) error {
	bill, self := in.doc.QuoteBill(), in.doc.ID
	if bill == nil {
		return nil
	}
	ledger, _, err := store.Load[billing.Ledger](ctx, in.from, ledgerKey(in.tenant, bill.Ledger))
	if err != nil {
		return err
	}
	// A later last invoice counts too while it deducts an advance. Saving it again leaves that to this one.
	earlier := ledger.OpenDrafts(self, func(draft billing.Draft) bool {
		return draft.Place < bill.Place || !draft.Last || draft.Advance.Sum().Sign() != 0
	})
	advances := ledger.OpenDrafts(self, func(draft billing.Draft) bool { return draft.Advance.Sum().Sign() > 0 && !draft.Last })
	covered, maybeCredited := billing.Covers(ledger.Issued.Advance, bill.Advance), ledger.MaybeCredited(self, bill.TakenBack)
	unanswered := maybeCredited.Cmp(bill.Answer.Of.Decimal) != 0
	outdated := slices.ContainsFunc(in.found, func(found model.Obstacle) bool { return found.Outdated })
	switch {
	case bill.Short && ledger.Ended > 0:
		in.add("already_closed", msgAlreadyClosed, "", "")
	case bill.Last && len(earlier) > 0:
		in.add("earlier_draft", msgEarlierDraft.With(enumerateIDs(earlier)), aboutDocuments.Section, earlier[0])
	case !covered && !bill.Last && len(advances) > 0:
		in.add("advance_not_finalized", msgAdvanceIsDraft, aboutDocuments.Section, advances[0])
	case outdated:
	case bill.Last && bill.Others != ledger.Others(self), !bill.Last && !covered, unanswered && bill.Answer.Of.IsSet(),
		bill.CountsOn.IsSet() && ledger.Before(bill.Place).Billed().Cmp(bill.CountsOn.Decimal) < 0:
		in.outdated("billing_changed", msgOthersChanged)
	case unanswered:
		in.add("maybe_credited", msgMaybeCredited.With(money.InEuros(bill.TakenBack), money.InEuros(ledger.Besides(self).Credited)), "", "")
		in.found[len(in.found)-1].MaybeCredited = maybeCredited
	case nearOverrun(bill) && (bill.Overrun.Sign() != 0 || ledger.Issued.Overrun.Sign() != 0):
		return in.overruns(ctx, bill, &ledger)
	}
	return nil
}

// overruns checks that finalized invoices bill all the quantity beneath each overrun.
// The rows that it reads from the tenant never change.
func (in *inspection) overruns(ctx context.Context, bill *model.QuoteBill, ledger *billing.Ledger) error {
	all, err := allLots(ctx, in.tenant, in.from, bill.Ledger)
	if err != nil {
		return err
	}
	drafts, err := draftLots(ctx, in.tenant, in.tenant, ledger, nil)
	if err != nil {
		return err
	}
	contract, ids := &billing.Contract{Lots: all.Minus(drafts...)}, ledger.OpenDrafts("", nil)
	own := slices.Index(ids, in.doc.ID)
	if contract.Lines, err = positions.Read(ctx, in.tenant, in.tenant, bill.Chunks); err != nil || own < 0 {
		return err
	}
	stranded := contract.Stranded(drafts[own])
	for i, id := range ids {
		if i != own && contract.Bears(drafts[i], stranded) {
			in.add("overrun_on_draft", msgOverrunRests.With(id), aboutDocuments.Section, id)
			return nil
		}
	}
	if stranded != nil {
		in.outdated("billing_changed", msgOthersChanged)
	}
	return nil
}
