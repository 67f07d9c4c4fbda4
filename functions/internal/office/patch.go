package office

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Seen is a record at the version that a caller or a person was shown.
type Seen struct {
	ID      model.ID `json:"id" is:"required"`
	Version int      `json:"version" is:"required,min=1" doc:"The version that you last read"`
}

// revision is a stored record that is about to change.
type revision[R model.Record] struct {
	row           store.Row
	before, after R
}

// open loads a record for a change, if it is still as it was seen.
func (r *Resource[R]) open(ctx context.Context, c *access.Change, seen Seen) (rev revision[R], err error) {
	if rev.before, rev.row, err = r.load(ctx, c.Tenant, c, seen.ID); err != nil {
		return rev, err
	}
	if present := rev.before.Base().Version; present != seen.Version {
		return rev, versionConflict(seen.Version, present)
	}
	rev.after, err = store.Decode[R](rev.row)
	return rev, err
}

func versionConflict(seen, present int) error {
	return &fault.Error{Code: fault.VersionConflict, Text: msgStaleVersion.With(seen, present), CurrentVersion: present}
}

// Update applies a patch to the version that the caller saw.
func (r *Resource[R]) Update(ctx context.Context, d *Desk, seen Seen, patch schema.Patch[R]) (R, error) {
	return r.patch(ctx, d, seen, r.wanted(d.Tenant, patch.Given), func(_ *access.Change, record R) error {
		patch.Apply(&record)
		return nil
	})
}

// patch is the version-checked edit. It reads the wanted rows together with the record.
func (r *Resource[R]) patch(ctx context.Context, d *Desk, seen Seen, wanted []store.Key, edit func(*access.Change, R) error) (record R, err error) {
	if r.billable {
		wanted = append(wanted, d.Key(store.Claims, billedClaim(seen.ID)))
	}
	err = d.Mutate(ctx, func(c *access.Change) error {
		if store.ValidID(string(seen.ID)) {
			if _, err := c.Get(ctx, append(wanted, c.Key(r.collection, seen.ID))...); err != nil {
				return err
			}
		}
		if record, err = r.amend(ctx, c, seen, edit); err == nil && r.billable {
			err = warnIfBilled(ctx, c, record.Base())
		}
		return under("patch", err)
	})
	if err != nil {
		return record, err
	}
	return record, r.show(ctx, d, record)
}

// amend edits, settles and saves a record that is not frozen.
func (r *Resource[R]) amend(ctx context.Context, c *access.Change, seen Seen, edit func(*access.Change, R) error) (R, error) {
	rev, err := r.open(ctx, c, seen)
	if err == nil && r.frozen != nil {
		err = r.frozen(rev.before)
	}
	if err == nil {
		err = edit(c, rev.after)
	}
	if err == nil {
		err = r.write(ctx, c, rev.row, rev.before, rev.after, "update")
	}
	return rev.after, err
}
