package billing

import (
	"cmp"
	"maps"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Ledger sums what is billed of a quote's family, or of an extra. It is the sum
// of the entries of its documents, so any order of posting gives the same one.
// Finalized invoices of a quote leave only sums behind, so it does not grow with them.
type Ledger struct {
	// Issued sums the finalized documents, of which Invoices are invoices.
	Issued   model.Sums `json:"issued,omitzero"`
	Invoices int        `json:"invoices,omitzero"`
	// Ended counts the finalized invoices after which nothing more is billed.
	Ended int `json:"ended,omitzero"`
	// Autos is the highest number in the series. A cancelled auto keeps its own.
	Autos  int                `json:"autos,omitzero"`
	Drafts map[model.ID]Draft `json:"drafts,omitzero"`
	// Revisions has each finalized revision's place in the family.
	Revisions map[model.ID]int `json:"revisions,omitzero"`
	// Holders are the finalized invoices of an extra.
	Holders map[model.ID]bool `json:"holders,omitzero"`
}

// Draft is what an open draft reserves.
type Draft struct {
	model.Sums
	Lots    string `json:"lots,omitzero"`
	Place   int    `json:"place,omitzero"`
	Reduces bool   `json:"reduces,omitzero"`
	Last    bool   `json:"last,omitzero"`
	Ends    bool   `json:"ends,omitzero"`
}

// Entry is one document's part in one ledger.
type Entry struct {
	Ledger, Document model.ID
	Draft
	open, invoice, holder bool
	auto, revision        int
}

// LotsID names the row that has a ledger's lots, drafts included. The ledger's own row has its id.
func LotsID(ledger model.ID) model.ID { return "lots-" + ledger }

// EntriesOf returns what a document, which may be nil, has in ledgers.
func EntriesOf(doc *model.Document) (entries []Entry) {
	if doc == nil {
		return nil
	}
	entryOf := func(bill model.Bill) Entry {
		return Entry{
			Ledger: bill.Ledger, Document: doc.ID, Draft: Draft{Sums: bill.Sums, Lots: bill.Lots, Reduces: bill.Reduces},
			open: doc.Status == model.Draft, invoice: doc.Type == model.Invoice,
		}
	}
	if doc.Kept.Revision > 0 || doc.Kept.Absorbed != nil {
		entry := entryOf(*cmp.Or(doc.Kept.Absorbed, &model.Bill{Ledger: doc.Family()}))
		entry.revision = doc.Kept.Revision
		return []Entry{entry}
	}
	// What the certified program has issued again is no longer credited.
	if doc.IssuedElsewhere && doc.Kept.Family != "" && doc.Collectible() {
		return []Entry{{Ledger: doc.Kept.Family, Draft: Draft{Sums: model.Sums{Credited: doc.Totals.Net.Negated().Nonzero()}}}}
	}
	if bill := doc.QuoteBill(); bill != nil {
		entry := Entry{Ledger: bill.Ledger}
		if doc.Counts() {
			entry = entryOf(bill.Bill)
			entry.Place, entry.Last, entry.Ends = bill.Place, bill.Last, bill.Short
		}
		if bill.Earlier != nil {
			entry.auto = bill.Earlier.Number
		}
		entries = append(entries, entry)
	}
	if doc.Kept.Billing != nil && doc.Counts() {
		for _, bill := range doc.Kept.Billing.Extras {
			entry := entryOf(bill.Bill)
			entry.Ends, entry.holder = bill.Whole, true
			entries = append(entries, entry)
		}
	}
	return entries
}

// Post adds an entry.
func (l *Ledger) Post(entry Entry) {
	if entry.open {
		l.Drafts = with(l.Drafts, entry.Document, entry.Draft)
		return
	}
	l.count(entry, entry.Sums, 1)
	l.Autos = max(l.Autos, entry.auto)
	if entry.revision > 0 {
		l.Revisions = with(l.Revisions, entry.Document, entry.revision)
	}
	if entry.holder {
		l.Holders = with(l.Holders, entry.Document, true)
	}
}

// Withdraw takes an entry off. Numbers that were given stay given.
func (l *Ledger) Withdraw(entry Entry) {
	if entry.open {
		l.Drafts = without(l.Drafts, entry.Document)
		return
	}
	l.count(entry, entry.Negated(), -1)
	l.Holders = without(l.Holders, entry.Document)
}

func (l *Ledger) count(entry Entry, sums model.Sums, n int) {
	l.Issued = l.Issued.Plus(sums)
	if entry.invoice {
		l.Invoices += n
	}
	if entry.Ends {
		l.Ended += n
	}
}

func with[V any](values map[model.ID]V, id model.ID, value V) map[model.ID]V {
	if values == nil {
		values = map[model.ID]V{}
	}
	values[id] = value
	return values
}

func without[V any](values map[model.ID]V, id model.ID) map[model.ID]V {
	if delete(values, id); len(values) == 0 {
		return nil
	}
	return values
}

// Sum adds the drafts that keep accepts to what is issued.
func (l *Ledger) Sum(keep func(model.ID, Draft) bool) model.Sums {
	sum := l.Issued
	for id, draft := range l.Drafts {
		if keep(id, draft) {
			sum = sum.Plus(draft.Sums)
		}
	}
	return sum
}

// Besides sums all that is issued or reserved by documents other than one.
func (l *Ledger) Besides(self model.ID) model.Sums {
	return l.Sum(func(id model.ID, _ Draft) bool { return id != self })
}

// Before sums what is issued, and the drafts that were made before a place.
func (l *Ledger) Before(place int) model.Sums {
	return l.Sum(func(_ model.ID, draft Draft) bool { return draft.Place < place })
}

// OpenDrafts lists the drafts other than one that keep accepts, oldest first. A nil keep accepts all.
func (l *Ledger) OpenDrafts(self model.ID, keep func(Draft) bool) []model.ID {
	ids := slices.SortedFunc(maps.Keys(l.Drafts), func(a, b model.ID) int {
		return cmp.Or(cmp.Compare(l.Drafts[a].Place, l.Drafts[b].Place), cmp.Compare(a, b))
	})
	return slices.DeleteFunc(ids, func(id model.ID) bool { return id == self || (keep != nil && !keep(l.Drafts[id])) })
}

// MaxDrafts is how many open drafts one ledger's row has room for.
const MaxDrafts = 2000

// shownDrafts is as many of the other open drafts as a result has room for.
func (l *Ledger) shownDrafts(self model.ID) []model.ID {
	const most = 50
	ids := l.OpenDrafts(self, nil)
	return ids[:min(len(ids), most)]
}

// NextPlace returns a place after every open draft.
func (l *Ledger) NextPlace() (place int) {
	for _, draft := range l.Drafts {
		place = max(place, draft.Place)
	}
	return place + 1
}

// HasEnded reports whether an invoice, a draft too, leaves nothing more to bill.
func (l *Ledger) HasEnded() bool {
	return l.Ended > 0 || len(l.OpenDrafts("", func(draft Draft) bool { return draft.Ends })) > 0
}

// Others identifies what the other documents have billed. A last invoice is right for as long as that stays the same.
func (l *Ledger) Others(self model.ID) string {
	sums := l.Besides(self)
	return codec.Hash(string(codec.Encode(model.Sums{Work: sums.Work, Advance: sums.Advance})))[:16]
}

// Progress returns how far a contract of that net is billed.
func (l *Ledger) Progress(net money.Amount) *model.Progress {
	sums := l.Besides("")
	progress := &model.Progress{Contract: net, Billed: sums.Work.Sum(), Advance: sums.Advance.Sum().Nonzero(), Drafts: l.shownDrafts("")}
	if progress.Left = progress.Contract.Minus(progress.Billed); l.HasEnded() {
		progress.Closed, progress.Left = progress.Left, progress.Left.Minus(progress.Left)
	}
	return progress
}

// ProgressWith returns how far a quote is billed with one of its invoices.
func (l *Ledger) ProgressWith(invoice model.ID, bill *model.QuoteBill) *model.Progress {
	before := l.Before(bill.Place)
	if bill.Earlier != nil {
		before = bill.Earlier.Sums
	}
	progress := &model.Progress{
		Contract: bill.Agreed.Net, Before: before.Work.Sum(), Now: bill.Work.Sum(), AdvanceNow: bill.Advance.Sum(),
		Advance: before.Advance.Plus(bill.Advance).Sum().Nonzero(), Drafts: l.shownDrafts(invoice),
	}
	if progress.Left = progress.Contract.Minus(progress.Before).Minus(progress.Now); bill.Short {
		progress.Closed, progress.Left = progress.Left, progress.Left.Minus(progress.Left)
	}
	return progress
}
