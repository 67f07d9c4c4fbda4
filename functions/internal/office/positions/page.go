package positions

import (
	"context"
	"fmt"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// A result with a page of positions fits in what clients show a model of one.
const (
	maxPagePositions = 200
	// lateBytes is room for the cursor and the counts, which are set after the page is cut.
	lateBytes = 500
	// unseenHeader is room for what only a result has of a header, such as warnings and requests.
	unseenHeader = 2_500
)

// Owner is a document or an extra.
type Owner interface {
	model.Record
	Pricing() *model.Priced
	Shorten()
}

// roomIn returns the bytes that a record's header leaves for positions.
func roomIn[R Owner](owner R) int {
	priced := owner.Pricing()
	editor, kept := priced.Editor, priced.Kept
	priced.Editor, priced.Kept = nil, model.Kept{}
	size := len(codec.Encode(owner))
	priced.Editor, priced.Kept = editor, kept
	return record.MaxResultBytes - lateBytes - size
}

// pageLength says how many of lines make one page.
func pageLength(lines []model.Line, room int) int {
	for i := range min(len(lines), maxPagePositions) {
		if room -= len(codec.Encode(new(lines[i].Shown()))) + 1; room < 0 {
			return i
		}
	}
	return min(len(lines), maxPagePositions)
}

// showPositions puts the page that starts at offset into the record, with at least so many lines.
func showPositions[R Owner](s *record.Session, owner R, offset, least int) {
	meta, priced := owner.Base(), owner.Pricing()
	end := min(offset+max(pageLength(priced.Lines[offset:], roomIn(owner)), least), len(priced.Lines))
	priced.Editor, priced.NextCursor = &model.Editor{Positions: model.Positions(priced.Lines[offset:end])}, ""
	if end < len(priced.Lines) {
		priced.NextCursor = s.Bind("positions", string(meta.ID)).Cursor(fmt.Sprint(meta.Version, end))
	}
}

// Expand gives a record its lines and their warnings, for the day that it is dated. Finish then shows the first page.
func Expand[R Owner](ctx context.Context, s *record.Session, owner R, day model.Date) error {
	priced := owner.Pricing()
	if err := Fill(ctx, s.Tenant, s.Tenant, priced); err != nil {
		return err
	}
	owner.Base().WarnOfLines(priced.Lines, s.Org, day)
	priced.Editor = &model.Editor{}
	return nil
}

// Finish drops what only the server keeps, and fills the room that the header
// of an expanded record leaves with its first positions. It must come last.
func Finish[R Owner](s *record.Session, owner R) {
	if owner.Pricing().Kept = (model.Kept{}); owner.Pricing().Editor != nil {
		showPositions(s, owner, 0, 0)
	}
}

// showChanges counts what an edit did, and if lean shows the touched lines in place of a page.
func showChanges[R Owner](s *record.Session, owner R, pairs []Pair, lean bool) {
	priced := owner.Pricing()
	if priced.Changes = new(CountChanges(pairs)); !lean {
		return
	}
	var touched []model.Line
	for _, pair := range pairs {
		if pair.to != nil && !pair.same() {
			touched = append(touched, *pair.to)
		}
	}
	priced.Editor, priced.NextCursor = nil, ""
	shown := pageLength(touched, roomIn(owner))
	if priced.Changes.Positions = model.Positions(touched[:shown]); shown < len(touched) {
		owner.Base().Warn(s.Org.Language, "changes_cut", msgChangesCut.With(shown, len(touched)))
	}
}

// PageRef asks for a document or an extra, with a page of its positions.
type PageRef struct {
	ID     model.ID `json:"id" is:"required"`
	Cursor string   `json:"cursor,omitzero"`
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
	// Long texts that came with the first page give way to a line that would not fit beside them.
	if lines := owner.Pricing().Lines[offset:]; len(lines) > 0 && pageLength(lines, roomIn(owner)) == 0 {
		owner.Shorten()
	}
	showPositions(s, owner, offset, 1)
	return owner, nil
}
