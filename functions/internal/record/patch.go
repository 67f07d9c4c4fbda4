package record

import (
	"cmp"
	"context"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// VersionRef is a record at the version that a caller or a person was shown.
type VersionRef struct {
	ID      model.ID `json:"id" is:"required"`
	Version int      `json:"version" is:"required,min=1"`
}

// revision is a stored record that is about to change.
type revision[R model.Record] struct {
	row           store.Row
	before, after R
}

// VersionConflict refuses a change to a version that is no longer the present one.
func VersionConflict(seen, current int) error {
	return &fault.Error{Code: fault.VersionConflict, Text: msgStaleVersion.With(seen, current), CurrentVersion: current}
}

// Update applies a patch to the version that the caller saw.
func (r *Kind[R]) Update(ctx context.Context, s *Session, seen VersionRef, patch schema.Patch[R]) (R, error) {
	return r.Edit(ctx, s, seen, r.Wanted(s.Tenant, patch.Given), func(_ *access.Change, record R) error {
		patch.Apply(&record)
		return nil
	})
}

// Edit is the version-checked edit. It reads the wanted rows together with the record.
func (r *Kind[R]) Edit(ctx context.Context, s *Session, seen VersionRef, wanted []store.Key, edit func(*access.Change, R) error) (record R, err error) {
	wanted = append(wanted, r.early(s.Tenant, seen.ID)...)
	err = s.Mutate(ctx, func(c *access.Change) error {
		if _, err := c.Get(ctx, wanted...); err != nil {
			return err
		}
		record, err = r.Amend(ctx, c, seen, edit)
		return Under("patch", err)
	})
	if err != nil {
		return record, err
	}
	return record, r.Show(ctx, s, record)
}

// Amend edits, settles and saves a record that is not frozen.
func (r *Kind[R]) Amend(ctx context.Context, c *access.Change, seen VersionRef, edit func(*access.Change, R) error) (R, error) {
	rev, err := r.open(ctx, c, seen)
	if err == nil && r.Frozen != nil {
		err = r.Frozen(rev.before)
	}
	if err == nil {
		err = edit(c, rev.after)
	}
	if err == nil {
		err = r.write(ctx, c, rev.row, rev.before, rev.after, "update")
	}
	return rev.after, err
}

// FrozenUnless refuses a record that a person has moved on from its open status.
func FrozenUnless[S ~string](status, open S) error {
	if status == open {
		return nil
	}
	return fault.New(fault.InvalidState, msgFrozen.With(open)).Revealing(msgStatusIs.With(status))
}

// revise loads a record twice: as this change has left it so far, and as a copy to change.
func (r *Kind[R]) revise(ctx context.Context, c *access.Change, id model.ID) (rev revision[R], err error) {
	if row, pending := c.Pending(c.Key(r.Collection, id)); pending {
		rev.row = row
		return rev, cmp.Or(json.Unmarshal(row.Data, &rev.before), json.Unmarshal(row.Data, &rev.after))
	}
	if rev.before, rev.row, err = r.Load(ctx, c.Tenant, c, id); err == nil {
		rev.after, err = store.Decode[R](rev.row)
	}
	return rev, err
}

// open is revise for a record that must still be as it was seen.
func (r *Kind[R]) open(ctx context.Context, c *access.Change, seen VersionRef) (revision[R], error) {
	rev, err := r.revise(ctx, c, seen.ID)
	if err == nil && rev.before.Base().Version != seen.Version {
		err = VersionConflict(seen.Version, rev.before.Base().Version)
	}
	return rev, err
}

// ErrArchived refuses a step on an archived record.
func ErrArchived() error { return fault.New(fault.InvalidState, msgArchived) }

// StatusUnless is Kind.Reserved for a record whose status a person moves on from open.
func StatusUnless[S ~string](status, open S) string {
	return Choose(status == open, "", string(status))
}
