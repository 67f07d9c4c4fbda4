package positions

import (
	"context"
	"fmt"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// A page of positions fits in what clients show a model of one result.
const (
	maxPagePositions = 200
	maxPageBytes     = 50_000
)

// Owner is a document or an extra.
type Owner interface {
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
func showPositions(s *record.Session, meta *model.Meta, priced *model.Priced, offset int) {
	end := offset + pageLength(priced.Lines[offset:])
	priced.Editor, priced.NextCursor = &model.Editor{Positions: model.Positions(priced.Lines[offset:end])}, ""
	if end < len(priced.Lines) {
		priced.NextCursor = s.Bind("positions", string(meta.ID)).Cursor(fmt.Sprint(meta.Version, end))
	}
}

// Expand gives a record its lines, their warnings and the first page of them.
func Expand[R Owner](ctx context.Context, s *record.Session, owner R) error {
	if err := Fill(ctx, s.Tenant, s.Tenant, owner.Pricing()); err != nil {
		return err
	}
	owner.Base().WarnOfLines(owner.Pricing().Lines, s.Org)
	showPositions(s, owner.Base(), owner.Pricing(), 0)
	return nil
}

// PageRef asks for a document or an extra, with a page of its positions.
type PageRef struct {
	ID     model.ID `json:"id" is:"required"`
	Cursor string   `json:"cursor,omitzero" doc:"nextCursor, for the next positions"`
}

// GetPage returns a record with a page of positions. A cursor stays on the
// version that it came from, so an edit meanwhile neither skips nor repeats a line.
func GetPage[R Owner](ctx context.Context, s *record.Session, r *record.Kind[R], want PageRef) (owner R, err error) {
	if want.Cursor == "" {
		return r.Get(ctx, s, want.ID)
	}
	place, err := s.Bind("positions", string(want.ID)).Place(want.Cursor)
	if err != nil {
		return owner, err
	}
	var version, offset int
	if _, err := fmt.Sscan(place, &version, &offset); err != nil {
		return owner, record.ErrBadCursor()
	}
	if owner, err = r.GetVersion(ctx, s, want.ID, version); err != nil {
		return owner, err
	}
	if offset < 0 || offset > len(owner.Pricing().Lines) {
		return owner, record.ErrBadCursor()
	}
	showPositions(s, owner.Base(), owner.Pricing(), offset)
	return owner, nil
}
