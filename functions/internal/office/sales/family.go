package sales

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// family is a quote with its finalized revisions, oldest first, and their one ledger.
type family struct {
	ledger  billing.Ledger
	members []*model.Document
	rows    []store.Row
}

func readFamily(ctx context.Context, tenant *access.Tenant, from store.Getter, id model.ID) (f family, err error) {
	var head store.Row
	if f.ledger, head, err = store.Load[billing.Ledger](ctx, from, ledgerKey(tenant, id)); err != nil {
		return f, err
	}
	revisions := slices.SortedFunc(maps.Keys(f.ledger.Revisions), func(a, b model.ID) int { return f.ledger.Revisions[a] - f.ledger.Revisions[b] })
	if f.rows, err = from.Get(ctx, record.KeysOf(tenant, store.Documents, append([]model.ID{id}, revisions...))...); err != nil {
		return f, err
	}
	f.members = make([]*model.Document, len(f.rows))
	for i, row := range f.rows {
		if f.members[i], err = store.Decode[*model.Document](row); err != nil {
			return f, err
		}
	}
	f.rows = append(f.rows, head)
	return f, nil
}

// guardedFamily reads a family that must not change before the commit.
func guardedFamily(ctx context.Context, c *access.Change, id model.ID) (family, error) {
	f, err := readFamily(ctx, c.Tenant, c, id)
	for _, row := range f.rows {
		c.Write(store.Guard(row))
	}
	return f, err
}

// latest returns the newest member with one of the statuses, or nil.
func (f family) latest(statuses ...model.DocumentStatus) *model.Document {
	for _, member := range slices.Backward(f.members) {
		if slices.Contains(statuses, member.Status) {
			return member
		}
	}
	return nil
}

// supersede marks the members that have one of the statuses, other than one.
func (f family) supersede(ctx context.Context, c *access.Change, but model.ID, statuses ...model.DocumentStatus) error {
	for _, member := range f.members {
		if member.ID == but || !slices.Contains(statuses, member.Status) {
			continue
		}
		err := Documents.Change(ctx, c, member.ID, string(model.Superseded), func(quote *model.Document) error {
			quote.Status = model.Superseded
			restoreOffer(quote)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// standing returns the quote that billing follows: the family's accepted one, or else what has replaced this one.
func standing(ctx context.Context, c *access.Change, quote *model.Document) (*model.Document, error) {
	if quote.Status == model.Accepted || (quote.Status != model.Superseded && quote.Kept.Family == "") {
		return quote, nil
	}
	f, err := guardedFamily(ctx, c, quote.Family())
	if accepted := f.latest(model.Accepted); accepted != nil || quote.Status != model.Superseded {
		return cmp.Or(accepted, quote), err
	}
	return cmp.Or(f.latest(model.Finalized, model.Sent), quote), err
}

// formerLines finds lines that a family's earlier quotes had. It reads them only if it is asked.
type formerLines struct {
	ctx    context.Context
	tenant *access.Tenant
	from   store.Getter
	family model.ID

	lines map[billing.LineKey]*model.Line
	err   error
}

func (f *formerLines) find(key billing.LineKey) *model.Line {
	if f.lines == nil {
		f.lines = map[billing.LineKey]*model.Line{}
		f.err = f.read()
	}
	return f.lines[key]
}

// read keeps the oldest wording of each line, which no later revision can change.
func (f *formerLines) read() error {
	quotes, err := readFamily(f.ctx, f.tenant, f.from, f.family)
	if err != nil {
		return err
	}
	for _, quote := range slices.Backward(quotes.members) {
		lines, err := positions.Read(f.ctx, f.tenant, f.from, quote.Kept.Chunks)
		if err != nil {
			return err
		}
		for i := range lines {
			if lines[i].Kind == model.Item {
				f.lines[billing.KeyOf(lines[i].ID)] = &lines[i]
			}
		}
	}
	return nil
}

// revise makes a new quote a revision of another.
func revise(ctx context.Context, c *access.Change, doc, quote *model.Document) error {
	if quote.Type != model.Quote {
		return fault.Invalid("revisionOf", msgSourceNotQuote)
	}
	if quote.Reference == "" {
		return fault.Field(fault.InvalidState, "revisionOf", msgReviseFinalized)
	}
	doc.RevisionOf, doc.Kept.Family = quote.ID, quote.Family()
	if _, err := c.Get(ctx, append(chunkKeys(c.Tenant, quote.Kept.Chunks...), ledgerKey(c.Tenant, doc.Family()))...); err != nil {
		return err
	}
	ledger, _, err := store.Load[billing.Ledger](ctx, c, ledgerKey(c.Tenant, doc.Family()))
	if ledger.Ended > 0 {
		return fault.Field(fault.InvalidState, "revisionOf", msgJobClosed)
	}
	return err
}

// checkRevision keeps a revision with its family's customer and project, which its invoices have too.
func checkRevision(ctx context.Context, c *access.Change, doc *model.Document) error {
	revised, _, err := store.Load[*model.Document](ctx, c, c.Key(store.Documents, doc.RevisionOf))
	switch {
	case err != nil:
		return err
	case doc.CustomerID != revised.CustomerID:
		return fault.Invalid("customerId", msgRevisionKeeps)
	case doc.ProjectID != revised.ProjectID:
		return fault.Invalid("projectId", msgRevisionKeeps)
	default:
		return nil
	}
}

// numberRevision gives a revision its family's reference with the next letter, and supersedes those that were not accepted.
func numberRevision(ctx context.Context, c *access.Change, doc *model.Document) error {
	f, err := guardedFamily(ctx, c, doc.Family())
	if err != nil {
		return err
	}
	if err := checkUnits(ctx, c, f, doc); err != nil {
		return err
	}
	doc.Kept.Revision = len(f.members)
	doc.Reference = f.members[0].Reference + "-" + model.Letters(doc.Kept.Revision, 'A')
	return f.supersede(ctx, c, doc.ID, model.Finalized, model.Sent, model.Rejected)
}

// checkUnits refuses a revision that changes the unit of a billed line, since the two quantities could not be added.
func checkUnits(ctx context.Context, c *access.Change, f family, revision *model.Document) error {
	accepted := f.latest(model.Accepted)
	billed, err := allLots(ctx, c.Tenant, c, revision.Family())
	if err != nil || accepted == nil || len(billed) == 0 {
		return err
	}
	var contracts [2]billing.Contract
	for i, quote := range []*model.Document{accepted, revision} {
		if contracts[i].Lines, err = positions.Read(ctx, c.Tenant, c, quote.Kept.Chunks); err != nil {
			return err
		}
	}
	var changed []string
	for item := range contracts[1].Items {
		key := billing.KeyOf(item.ID)
		if former := contracts[0].Item(key); former != nil && billed.Total(key).Sign() != 0 && !model.UnitsAgree(former.Unit, item.Unit) {
			changed = append(changed, item.PrintedNumber())
		}
	}
	if changed != nil {
		return fault.New(fault.InvalidState, msgCannotFinalizeYet).Revealing(msgUnitOfBilledLine.With(model.Enumerate(changed)))
	}
	return nil
}

// accept makes a quote its family's contract, with the options that the customer took.
func accept(ctx context.Context, c *access.Change, quote *model.Document, choice billing.Choice) error {
	f, err := guardedFamily(ctx, c, quote.Family())
	if err != nil {
		return err
	}
	if f.ledger.Ended > 0 {
		return fault.New(fault.InvalidState, msgClosedForRevisions)
	}
	if len(choice.Taken)+len(choice.Replaced) > 0 {
		if err := takeOptions(ctx, c, quote, choice); err != nil {
			return err
		}
	}
	if former := f.latest(model.Accepted); former != nil && f.ledger.Issued.Overrun.Sign() != 0 {
		if err := absorbOverruns(ctx, c, f, former, quote); err != nil {
			return err
		}
	}
	quote.AcceptedAt = c.At
	return f.supersede(ctx, c, quote.ID, model.Finalized, model.Sent, model.Accepted, model.Rejected)
}

func takeOptions(ctx context.Context, c *access.Change, quote *model.Document, choice billing.Choice) error {
	offer, err := positions.Read(ctx, c.Tenant, c, quote.Kept.Chunks)
	if err != nil {
		return err
	}
	if quote.Lines, err = choice.Apply(offer); err != nil {
		return err
	}
	quote.Kept.Offer = &model.Offer{Chunks: quote.Kept.Chunks, Totals: quote.Totals, Facts: quote.Kept.Facts}
	return positions.Price(c, quote.ID, &quote.Priced, quote.Terms(), positions.Roomy)
}

// restoreOffer undoes the options that were taken.
func restoreOffer(quote *model.Document) {
	if offer := quote.Kept.Offer; offer != nil {
		quote.Kept.Chunks, quote.Totals, quote.Kept.Facts, quote.Kept.Offer, quote.Lines = offer.Chunks, offer.Totals, offer.Facts, nil, nil
	}
}

// absorbOverruns counts overruns towards the quantities that a revision raises.
func absorbOverruns(ctx context.Context, c *access.Change, f family, former, quote *model.Document) error {
	for _, doc := range []*model.Document{former, quote} {
		if err := positions.Fill(ctx, c.Tenant, c, &doc.Priced); err != nil {
			return err
		}
	}
	issued, err := lotsWithout(ctx, c.Tenant, c, quote.Family(), &f.ledger, nil)
	if err != nil {
		return err
	}
	moved := billing.Absorb(&billing.Contract{Lines: former.Lines}, &billing.Contract{Lines: quote.Lines}, issued)
	if len(moved.Lots) == 0 {
		return nil
	}
	// A quote that is accepted a second time keeps what it absorbed the first.
	bill := cmp.Or(quote.Kept.Absorbed, &model.Bill{Ledger: quote.Family()})
	earlier, err := readLots(ctx, c.Tenant, c, bill.Lots)
	if err != nil {
		return err
	}
	bill.Sums, bill.Lots = bill.Plus(moved.Sums), keepLots(c, quote.ID, earlier[0].Plus(moved.Lots), bill.Lots)
	quote.Kept.Absorbed = bill
	return nil
}
