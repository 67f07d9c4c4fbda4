package approvals

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// notes holds a record's latest notes under its id. They are apart from the record, so a note makes no version.
const notes store.Collection = "notes"

const (
	// MaxNoteLength is in characters.
	MaxNoteLength = 1000
	// keptNotes is how many a record shows. The audit log keeps them all.
	keptNotes = 5
)

// LeaveNote writes to the assistant about the version of a draft that the person was shown, whether or not it has changed since.
func LeaveNote[R model.Record](ctx context.Context, person *access.Person, kind *record.Kind[R], seen record.VersionRef, text string) error {
	text = strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(text, "\r\n", "\n"), ""))
	if text == "" || utf8.RuneCountInString(text) > MaxNoteLength {
		return fault.New(fault.InvalidArgument, msgNoteLength.With(MaxNoteLength))
	}
	return person.Mutate(ctx, func(c *access.Change) error {
		draft, _, err := kind.Load(ctx, c.Tenant, c, seen.ID)
		if err != nil {
			return err
		}
		if present := draft.Base().Version; seen.Version < 1 || seen.Version > present {
			return record.VersionConflict(seen.Version, present)
		}
		c.Audit(model.AuditEvent{Action: kind.Name + ".note", EntityID: seen.ID, Version: seen.Version, Note: text})
		kept, row, err := store.Load[[]model.Note](ctx, c, c.Key(notes, seen.ID))
		latest := model.Note{Text: text, By: c.Actor.Name, At: c.At, Version: seen.Version}
		// The row sorts by its latest note.
		row.Order = c.NewRow(notes, seen.ID).Order
		c.Write(store.Swap(store.Holding(row, append([]model.Note{latest}, kept[:min(len(kept), keptNotes-1)]...))))
		return err
	})
}

// Notes returns the latest notes on a record, newest first.
func Notes(ctx context.Context, s *record.Session, id model.ID) ([]model.Note, error) {
	kept, _, err := store.Load[[]model.Note](ctx, s.Tenant, s.Key(notes, id))
	return kept, err
}
