package record

import (
	"context"
	"strconv"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

func versionKey(tenant *access.Tenant, id model.ID, version int) store.Key {
	return tenant.Key(store.Versions, id+model.ID("-"+strconv.Itoa(version)))
}

// GetVersion returns a document or an extra in full, as it was at a version; 0 is the present one.
func (r *Kind[R]) GetVersion(ctx context.Context, s *Session, id model.ID, version int) (R, error) {
	record, err := r.LoadVersion(ctx, s, id, version)
	if err != nil {
		return record, err
	}
	return record, r.Show(ctx, s, record)
}

// LoadVersion returns a record as it was stored at a version; 0 is the present one.
func (r *Kind[R]) LoadVersion(ctx context.Context, s *Session, id model.ID, version int) (record R, err error) {
	// The present version is kept like any other, so the record itself is read only to explain a miss.
	if key := versionKey(s.Tenant, id, version); version != 0 && store.ValidID(key.ID) {
		kept, row, err := store.Load[R](ctx, s.Tenant, key)
		if err != nil || (row.Exists() && r.holds(kept)) {
			return kept, err
		}
	}
	record, _, err = r.Load(ctx, s.Tenant, s.Tenant, id)
	if err == nil && version != 0 {
		err = fault.New(fault.NotFound, msgNoSuchVersion.With(version))
	}
	return record, err
}
