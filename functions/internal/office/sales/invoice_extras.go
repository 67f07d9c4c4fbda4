package sales

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

func extraBasis(extra *model.Extra) string { return basisOf(extra.Kept.Chunks) }

// billable is what an extra and a time entry have in common.
type billable struct {
	id model.ID
	// day is a time entry's.
	day               model.Date
	name              string
	project           model.ID
	refused, approved bool
}

func billableExtra(extra *model.Extra) billable {
	return billable{extra.ID, "", extra.Title, extra.ProjectID, extra.Archived || extra.Status == model.ExtraRejected, extra.Status == model.ExtraApproved}
}

// fits reports whether the source can be on an invoice of a project.
func (s billable) fits(project model.ID) bool {
	return !s.refused && (s.project == "" || s.project == project)
}

// admit reports whether a source stays on the invoice. A new invoice is refused
// for one that cannot, and so is a move away from a source's project.
func (b *biller) admit(source billable, path string) (bool, error) {
	switch {
	case source.fits(b.doc.ProjectID):
		return true, nil
	case b.isNew() && source.refused:
		return false, fault.Field(fault.InvalidState, path, msgSourceRefused)
	case b.isNew():
		return false, fault.Invalid(path, msgOtherProject)
	case source.fits(b.before.ProjectID) && (b.quote == nil || b.quote.ProjectID == ""):
		return false, fault.Invalid("projectId", msgProjectIsSources)
	default:
		b.dropped = append(b.dropped, source.name)
		return false, nil
	}
}

// followExtras writes what is left of each extra that is new or has changed, and forgets those with no line left.
func (b *biller) followExtras(ctx context.Context) error {
	var (
		kept  []model.ExtraBill
		taken alreadyBilled
	)
	for i, bill := range slices.Backward(b.sources.Extras) {
		ours := (&billing.Contract{Extra: bill.Ledger}).Owns
		extra, err := guarded[*model.Extra](ctx, b.c, b.c.Key(store.Extras, bill.Ledger))
		if err != nil {
			return err
		}
		stays := b.isNew() || slices.ContainsFunc(b.doc.Lines, func(line model.Line) bool { return line.Kind == model.Item && ours(&line) })
		if stays {
			if stays, err = b.admit(billableExtra(extra), record.Indexed("extraIds", i)); err != nil {
				return err
			}
		}
		if !stays {
			b.doc.Lines = billing.Replace(b.doc.Lines, nil, ours)
			continue
		}
		contract, err := b.open(ctx, extra.ID, &extra.Priced)
		if err != nil {
			return err
		}
		contract.Extra = extra.ID
		if err := applyVATDefaults(ctx, b.c, b.doc, contract.Lines); err != nil {
			return err
		}
		rest := contract.Rest()
		if spent := rest == nil || contract.Ledger.HasEnded(); spent && (b.isNew() || !b.before.Counts()) {
			taken.add(extra.ID, append(slices.Sorted(maps.Keys(contract.Ledger.Holders)), contract.Ledger.OpenDrafts("", nil)...)...)
			continue
		}
		if bill.Basis != extraBasis(extra) {
			bill = model.ExtraBill{Bill: model.Bill{Ledger: extra.ID, Basis: extraBasis(extra), Chunks: extra.Kept.Chunks}, Title: extra.Title}
			heading := billing.Heading(model.Origin{Kind: model.FromExtra, ID: extra.ID}, extra.Title)
			b.doc.Lines, b.followed = billing.Replace(b.doc.Lines, append([]model.Line{heading}, rest...), ours), append(b.followed, extra.Title)
			if rest == nil {
				continue
			}
		}
		kept, b.extras = append(kept, bill), append(b.extras, contract)
	}
	slices.Reverse(kept)
	slices.Reverse(b.extras)
	b.sources.Extras = kept
	return taken.err("extraIds")
}

// alreadyBilled names every source that other invoices have, since no list shows which they are.
type alreadyBilled struct{ ids, holders []model.ID }

func (a *alreadyBilled) add(id model.ID, holders ...model.ID) {
	a.ids, a.holders = append(a.ids, id), append(a.holders, holders...)
}

func (a *alreadyBilled) err(path string) error {
	switch {
	case a.ids == nil:
		return nil
	case a.holders == nil:
		return fault.Field(fault.InvalidState, path, msgNothingToBill)
	default:
		return fault.Field(fault.InvalidState, path, msgTheseAreBilled.With(strings.Join(codec.Strings(a.ids...), ", "))).
			Revealing(msgBilledOn.With(enumerateIDs(record.Distinct(a.holders))))
	}
}
