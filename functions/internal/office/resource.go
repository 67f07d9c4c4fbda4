package office

import (
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Resource describes a kind of record to the shared mechanisms. Any function
// may be nil. Where one takes before and after, before is nil on creation.
type Resource[R model.Record] struct {
	name       string
	collection store.Collection
	// versioned keeps every version.
	versioned bool
	// billable records warn when they are edited after an invoice has copied them.
	billable bool
	// only narrows an alias to part of its collection.
	only string

	// facets, days and terms say how a record is found.
	facets   func(R) []string
	days     func(R, model.Zone) model.Days
	terms    func(R) search.Terms
	headline func(R) (title, subtitle string)

	// frozen says why a record can no longer be edited.
	frozen func(R) error
	// settle fills defaults and checks rules, after a caller's create or patch.
	settle func(ctx context.Context, c *access.Change, before, after R) error
	// links, claims, tally and book hold on every save.
	links  func(R) []link
	claims func(R) []claim
	tally  func(R) tally
	book   func(ctx context.Context, c *access.Change, before, after R) error
	// neighbours gives the tags of records that warn compares this one with.
	neighbours func(c *access.Change, before, after R) []string
	warn       func(ctx context.Context, c *access.Change, record R, neighbours []R) error

	// expand adds what a single record shows; derive then finishes any result.
	expand func(ctx context.Context, d *Desk, record R) error
	derive func(ctx context.Context, d *Desk, records []R) error
}

// Get returns one record in full.
func (r *Resource[R]) Get(ctx context.Context, d *Desk, id model.ID) (R, error) {
	record, _, err := r.load(ctx, d.Tenant, d.Tenant, id)
	if err != nil {
		return record, err
	}
	return record, r.show(ctx, d, record)
}

// GetMany returns the records that exist, as a list would show them, in one round trip.
func (r *Resource[R]) GetMany(ctx context.Context, d *Desk, ids ...model.ID) (map[model.ID]R, error) {
	found, err := loadMany[R](ctx, d.Tenant, d.Tenant, r.collection, ids)
	if err != nil || r.derive == nil {
		return found, err
	}
	records := make([]R, 0, len(found))
	for _, record := range found {
		records = append(records, record)
	}
	return found, r.derive(ctx, d, records)
}

// load returns a stored record. Another firm's looks the same as a missing one.
func (r *Resource[R]) load(ctx context.Context, firm *access.Tenant, from store.Getter, id model.ID) (record R, row store.Row, err error) {
	if store.ValidID(string(id)) {
		record, row, err = store.Load[R](ctx, from, firm.Key(r.collection, id))
	}
	if err == nil && (!row.Exists() || !r.holds(record)) {
		err = fault.New(fault.NotFound, msgNotFound.With(nouns[r.collection]))
	}
	return record, row, err
}

func (r *Resource[R]) holds(record R) bool {
	return r.only == "" || slices.Contains(r.facets(record), r.only)
}

func (r *Resource[R]) show(ctx context.Context, d *Desk, record R) error {
	if r.expand != nil {
		if err := r.expand(ctx, d, record); err != nil {
			return err
		}
	}
	if r.derive == nil {
		return nil
	}
	return r.derive(ctx, d, []R{record})
}

func loadMany[R model.Record](ctx context.Context, firm *access.Tenant, from store.Getter, collection store.Collection, ids []model.ID) (map[model.ID]R, error) {
	ids = slices.DeleteFunc(distinct(ids), func(id model.ID) bool { return !store.ValidID(string(id)) })
	rows, err := from.Get(ctx, keysOf(firm, collection, ids)...)
	if err != nil {
		return nil, err
	}
	found := make(map[model.ID]R, len(rows))
	for i, row := range rows {
		if !row.Exists() {
			continue
		}
		if found[ids[i]], err = store.Decode[R](row); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func keysOf[ID ~string](firm *access.Tenant, collection store.Collection, ids []ID) []store.Key {
	keys := make([]store.Key, 0, len(ids))
	for _, id := range ids {
		if id != "" {
			keys = append(keys, firm.Key(collection, model.ID(id)))
		}
	}
	return keys
}

// distinct drops repeats and keeps the order.
func distinct[T comparable](values []T) []T {
	seen := make(map[T]bool, len(values))
	return slices.DeleteFunc(slices.Clone(values), func(value T) bool {
		repeat := seen[value]
		seen[value] = true
		return repeat
	})
}

// nouns name a collection's records in messages, with the tool that finds them.
var nouns = map[store.Collection]i18n.Phrase{
	store.Contacts:     msgNounContact,
	store.Projects:     msgNounProject,
	store.CatalogItems: msgNounCatalogItem,
	store.Documents:    msgNounDocument,
	store.Extras:       msgNounExtra,
	store.Messages:     msgNounMessage,
	store.Assignments:  msgNounAssignment,
	store.TimeEntries:  msgNounTimeEntry,
	store.Requests:     msgNounRequest,
	store.Members:      msgNounMember,
}
