package office

import (
	"context"
	"fmt"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// A page of positions fits in what clients show a model of one result.
const (
	maxPagePositions = 200
	maxPageBytes     = 50_000
)

// pricedRecord is a document or an extra.
type pricedRecord interface {
	model.Record
	Pricing() *model.Priced
}

// pageLength says how many of lines make one page.
func pageLength(lines []model.Line) int {
	size := 0
	for i := range min(len(lines), maxPagePositions) {
		if size += len(codec.Encode(&lines[i].Position)) + 1; size > maxPageBytes && i > 0 {
			return i
		}
	}
	return min(len(lines), maxPagePositions)
}

// showPositions puts the page that starts at offset into the record.
func showPositions(d *Desk, meta *model.Meta, priced *model.Priced, offset int) {
	end := offset + pageLength(priced.Lines[offset:])
	priced.Editor, priced.NextCursor = &model.Editor{Positions: model.Positions(priced.Lines[offset:end])}, ""
	if end < len(priced.Lines) {
		priced.NextCursor = d.bind("positions", string(meta.ID)).cursor(fmt.Sprint(meta.Version, end))
	}
}

func expandLines[R pricedRecord](ctx context.Context, d *Desk, record R) error {
	if err := fillLines(ctx, d.Tenant, d.Tenant, record.Pricing()); err != nil {
		return err
	}
	record.Base().WarnOfLines(record.Pricing().Lines, d.Org)
	showPositions(d, record.Base(), record.Pricing(), 0)
	return nil
}

// PositionsPage asks for a document or an extra, with a page of its positions.
type PositionsPage struct {
	ID     model.ID `json:"id" is:"required"`
	Cursor string   `json:"cursor,omitzero" doc:"nextCursor, for the next positions"`
}

// GetPage returns a record with a page of positions. A cursor stays on the
// version that it came from, so an edit meanwhile neither skips nor repeats a line.
func GetPage[R pricedRecord](ctx context.Context, d *Desk, r *Resource[R], want PositionsPage) (record R, err error) {
	if want.Cursor == "" {
		return r.Get(ctx, d, want.ID)
	}
	place, err := d.bind("positions", string(want.ID)).place(want.Cursor)
	if err != nil {
		return record, err
	}
	var version, offset int
	if _, err := fmt.Sscan(place, &version, &offset); err != nil {
		return record, errBadCursor()
	}
	if record, err = r.GetVersion(ctx, d, want.ID, version); err != nil {
		return record, err
	}
	if offset < 0 || offset > len(record.Pricing().Lines) {
		return record, errBadCursor()
	}
	showPositions(d, record.Base(), record.Pricing(), offset)
	return record, nil
}

// GetVersion returns a document or an extra in full, as it was at a version; 0 is the present one.
func (r *Resource[R]) GetVersion(ctx context.Context, d *Desk, id model.ID, version int) (R, error) {
	record, err := r.loadVersion(ctx, d, id, version)
	if err != nil {
		return record, err
	}
	return record, r.show(ctx, d, record)
}

func (r *Resource[R]) loadVersion(ctx context.Context, d *Desk, id model.ID, version int) (record R, err error) {
	// The present version is kept like any other, so the record itself is read only to explain a miss.
	if key := versionKey(d.Tenant, id, version); version != 0 && store.ValidID(key.ID) {
		kept, row, err := store.Load[R](ctx, d.Tenant, key)
		if err != nil || (row.Exists() && r.holds(kept)) {
			return kept, err
		}
	}
	record, _, err = r.load(ctx, d.Tenant, d.Tenant, id)
	if err == nil && version != 0 {
		err = fault.New(fault.NotFound, msgNoSuchVersion.With(version))
	}
	return record, err
}
