package sales

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// A ledger is two derived rows: its sums, which every document that bills it
// swaps in its own commit, and its lots. What one document adds to the lots is
// an immutable row beside its lines, so posting it never reads an invoice's lines.

func ledgerKey(tenant *access.Tenant, id model.ID) store.Key { return tenant.Key(store.Ledgers, id) }

func ledgerKeys(tenant *access.Tenant, id model.ID) []store.Key {
	return []store.Key{ledgerKey(tenant, id), ledgerKey(tenant, billing.LotsID(id))}
}

func chunkKeys(tenant *access.Tenant, names ...string) []store.Key {
	return record.KeysOf(tenant, store.PositionChunks, names)
}

// guarded reads a row that the change will depend on.
func guarded[T any](ctx context.Context, c *access.Change, key store.Key) (T, error) {
	value, row, err := store.Load[T](ctx, c, key)
	if err == nil {
		c.Write(store.Guard(row))
	}
	return value, err
}

func guardedLedger(ctx context.Context, c *access.Change, id model.ID) (billing.Ledger, error) {
	return guarded[billing.Ledger](ctx, c, ledgerKey(c.Tenant, id))
}

func allLots(ctx context.Context, tenant *access.Tenant, from store.Getter, ledger model.ID) (billing.Lots, error) {
	lots, _, err := store.Load[billing.Lots](ctx, from, ledgerKey(tenant, billing.LotsID(ledger)))
	return lots, err
}

// readLots returns the lots in immutable rows. An empty name stands for none.
func readLots(ctx context.Context, tenant *access.Tenant, from store.Getter, names ...string) ([]billing.Lots, error) {
	rows, err := from.Get(ctx, chunkKeys(tenant, names...)...)
	if err != nil {
		return nil, err
	}
	each := make([]billing.Lots, len(names))
	for i, name := range names {
		if name == "" {
			continue
		}
		if !rows[0].Exists() {
			return nil, fmt.Errorf("sales: lots %s are missing", name)
		}
		if each[i], err = store.Decode[billing.Lots](rows[0]); err != nil {
			return nil, err
		}
		rows = rows[1:]
	}
	return each, nil
}

// draftLots returns the lots of the open drafts that keep accepts.
func draftLots(ctx context.Context, tenant *access.Tenant, from store.Getter, ledger *billing.Ledger, keep func(billing.Draft) bool) ([]billing.Lots, error) {
	var names []string
	for _, id := range ledger.OpenDrafts("", keep) {
		names = append(names, ledger.Drafts[id].Lots)
	}
	return readLots(ctx, tenant, from, names...)
}

// lotsWithout returns a ledger's lots less those of the open drafts that drop accepts. A nil drop accepts all.
func lotsWithout(ctx context.Context, tenant *access.Tenant, from store.Getter, id model.ID, ledger *billing.Ledger, drop func(billing.Draft) bool) (billing.Lots, error) {
	lots, err := allLots(ctx, tenant, from, id)
	if err != nil {
		return nil, err
	}
	drafts, err := draftLots(ctx, tenant, from, ledger, drop)
	return lots.Minus(drafts...), err
}

// keepLots stores lots under a name that follows from them, unless that is the name that they had.
func keepLots(c *access.Change, owner model.ID, lots billing.Lots, former string) string {
	if len(lots) == 0 {
		return ""
	}
	data := codec.Encode(lots)
	name := string(owner) + "-lots-" + codec.Hash(string(data))[:24]
	if name != former {
		c.Overwrite(store.Put(store.Row{Key: c.Key(store.PositionChunks, model.ID(name)), Data: data}))
	}
	return name
}

// ownWrites reads what a change has put in a row, and otherwise the stored row.
type ownWrites struct{ *access.Change }

func (o ownWrites) Get(ctx context.Context, keys ...store.Key) ([]store.Row, error) {
	stored, err := o.Change.Get(ctx, slices.DeleteFunc(slices.Clone(keys), func(key store.Key) bool {
		_, written := o.Pending(key)
		return written
	})...)
	if err != nil {
		return nil, err
	}
	rows := make([]store.Row, len(keys))
	for i, key := range keys {
		if row, written := o.Pending(key); written {
			rows[i] = store.Row{Key: key, Data: row.Data, Revision: 1}
		} else {
			rows[i], stored = stored[0], stored[1:]
		}
	}
	return rows, nil
}

// bookInLedgers moves the derived rows of billing from one version of a document to the next.
func bookInLedgers(ctx context.Context, c *access.Change, before, doc *model.Document) error {
	for _, credit := range doc.Lowers() {
		if err := bookCredit(ctx, c, before, doc, credit); err != nil {
			return err
		}
	}
	moves := movesBetween(billing.EntriesOf(before), billing.EntriesOf(doc))
	var wanted []store.Key
	for _, m := range moves {
		if wanted = append(wanted, ledgerKey(c.Tenant, m.ledger)); m.from.Lots != m.to.Lots {
			wanted = append(append(wanted, ledgerKey(c.Tenant, billing.LotsID(m.ledger))), chunkKeys(c.Tenant, m.from.Lots, m.to.Lots)...)
		}
	}
	if _, err := (ownWrites{c}).Get(ctx, wanted...); err != nil {
		return err
	}
	for _, m := range moves {
		if err := m.book(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

// bookCredit lists a credit with its invoice's others, and once it is finalized in the ledger of that invoice's quote.
func bookCredit(ctx context.Context, c *access.Change, before, note *model.Document, credit model.Credit) error {
	err := access.Revise(ctx, c, creditsKey(c.Tenant, credit.ID), func(credits *billing.Credits) error {
		*credits = credits.With(note, credit.Gross)
		return nil
	})
	if err != nil || before.Credits() == note.Credits() {
		return err
	}
	invoice, _, err := store.Load[model.Document](ctx, ownWrites{c}, c.Key(store.Documents, credit.ID))
	from, to := billing.CreditEntry(before, &invoice), billing.CreditEntry(note, &invoice)
	if ledger := cmp.Or(from.Ledger, to.Ledger); err == nil && ledger != "" {
		return move{ledger, from, to}.book(ctx, c)
	}
	return err
}

// move is a document's entry in one ledger, before and after a save. The zero Entry posts nothing.
type move struct {
	ledger   model.ID
	from, to billing.Entry
}

func movesBetween(from, to []billing.Entry) (moves []move) {
	for _, entry := range to {
		moves = append(moves, move{ledger: entry.Ledger, to: entry})
	}
	for _, entry := range from {
		if at := slices.IndexFunc(moves, func(m move) bool { return m.ledger == entry.Ledger }); at >= 0 {
			moves[at].from = entry
		} else {
			moves = append(moves, move{ledger: entry.Ledger, from: entry})
		}
	}
	return slices.DeleteFunc(moves, func(m move) bool { return reflect.DeepEqual(m.from, m.to) })
}

func (m move) book(ctx context.Context, c *access.Change) error {
	err := access.Revise(ctx, c, ledgerKey(c.Tenant, m.ledger), func(ledger *billing.Ledger) error {
		ledger.Withdraw(m.from)
		ledger.Post(m.to)
		return nil
	})
	if err != nil || m.from.Lots == m.to.Lots {
		return err
	}
	own, err := readLots(ctx, c.Tenant, ownWrites{c}, m.from.Lots, m.to.Lots)
	if err != nil {
		return err
	}
	return access.Revise(ctx, c, ledgerKey(c.Tenant, billing.LotsID(m.ledger)), func(lots *billing.Lots) error {
		*lots = lots.Minus(own[0]).Plus(own[1])
		return nil
	})
}
