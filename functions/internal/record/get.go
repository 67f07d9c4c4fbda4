package record

import (
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Get returns one record in full.
func (r *Kind[R]) Get(ctx context.Context, s *Session, id model.ID) (R, error) {
	record, _, err := r.Load(ctx, s.Tenant, s.Tenant, id)
	if err != nil {
		return record, err
	}
	return record, r.Show(ctx, s, record)
}

// GetMany returns the records that exist, as a list would show them, in one round trip.
func (r *Kind[R]) GetMany(ctx context.Context, s *Session, ids ...model.ID) (map[model.ID]R, error) {
	found, err := LoadMany[R](ctx, s.Tenant, s.Tenant, r.Collection, ids)
	if err != nil || r.Finish == nil {
		return found, err
	}
	records := make([]R, 0, len(found))
	for _, record := range found {
		records = append(records, record)
	}
	return found, r.Finish(ctx, s, records)
}

// Load returns a stored record. Another firm's looks the same as a missing one.
func (r *Kind[R]) Load(ctx context.Context, tenant *access.Tenant, from store.Getter, id model.ID) (record R, row store.Row, err error) {
	if store.ValidID(string(id)) {
		record, row, err = store.Load[R](ctx, from, tenant.Key(r.Collection, id))
	}
	if err == nil && (!row.Exists() || !r.holds(record)) {
		err = fault.New(fault.NotFound, msgNotFound.With(r.hint()))
	}
	return record, row, err
}

func (r *Kind[R]) holds(record R) bool {
	return r.Only == "" || slices.Contains(r.Facets(record), r.Only)
}

// Show completes a record as a get returns it.
func (r *Kind[R]) Show(ctx context.Context, s *Session, record R) error {
	if r.Expand != nil {
		if err := r.Expand(ctx, s, record); err != nil {
			return err
		}
	}
	if r.Finish == nil {
		return nil
	}
	return r.Finish(ctx, s, []R{record})
}

// LoadMany returns the stored records that exist among ids, in one round trip.
func LoadMany[R any](ctx context.Context, tenant *access.Tenant, from store.Getter, collection store.Collection, ids []model.ID) (map[model.ID]R, error) {
	ids = slices.DeleteFunc(Distinct(ids), func(id model.ID) bool { return !store.ValidID(string(id)) })
	rows, err := from.Get(ctx, KeysOf(tenant, collection, ids)...)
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

// KeysOf names the rows of the ids that are not empty.
func KeysOf[ID ~string](tenant *access.Tenant, collection store.Collection, ids []ID) []store.Key {
	keys := make([]store.Key, 0, len(ids))
	for _, id := range ids {
		if id != "" {
			keys = append(keys, tenant.Key(collection, model.ID(id)))
		}
	}
	return keys
}
