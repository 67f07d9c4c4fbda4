package access

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	maxAttempts = 60
	maxBackoff  = 250 * time.Millisecond
)

// Change is one attempt at a mutation: what it has read, and what it will commit.
type Change struct {
	*Tenant
	// At is the instant that the change records.
	At time.Time
	// Retry is set when an earlier attempt lost a race.
	Retry bool
	// Bulk is set by a plan of many records, which skips warnings that cost a query each.
	Bulk bool

	// stem starts the ids of a bulk change.
	stem   model.ID
	read   map[store.Key]*store.Row
	writes []store.Write
	// written finds a key in writes.
	written map[store.Key]int
	// proof is an audit row, which exists only if this very attempt was applied.
	proof store.Key
	// personal marks a change that holds a step which only a person may take.
	personal  bool
	gatherers []Gatherer
	pruned    []store.Key
}

// Mutate commits what plan writes, atomically with its audit events and with
// the proof that the actor's credential and membership are unchanged. When
// another writer gets in first, it checks access anew and plans again. A plan
// that writes nothing commits nothing.
func (t *Tenant) Mutate(ctx context.Context, plan func(*Change) error) error {
	for attempt := range maxAttempts {
		change := t.begin()
		change.Retry = attempt > 0
		if err := plan(change); err != nil || len(change.writes) == 0 {
			return err
		}
		err := change.commit(ctx)
		if err == nil {
			change.committed(ctx)
		}
		if !errors.Is(err, store.ErrConflict) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(rand.N(min(time.Millisecond<<min(2*attempt, 10), maxBackoff))):
		}
		if t, err = t.recheck(ctx); err != nil {
			return err
		}
	}
	return fault.Unreachable(store.ErrConflict)
}

// Rehearse runs plan and commits nothing.
func (t *Tenant) Rehearse(plan func(*Change) error) error { return plan(t.begin()) }

func (t *Tenant) begin() *Change {
	return &Change{Tenant: t, At: model.Stamp(t.Now()), read: map[store.Key]*store.Row{}, written: map[store.Key]int{}}
}

// Get reads the rows that this attempt has not yet read, in one round trip.
// It does not show the attempt's own writes.
func (c *Change) Get(ctx context.Context, keys ...store.Key) ([]store.Row, error) {
	var unread []store.Key
	for i, key := range keys {
		if _, known := c.read[key]; !known {
			unread = append(slices.Grow(unread, len(keys)-i), key)
		}
	}
	if len(unread) > 0 {
		rows, err := c.Tenant.Get(ctx, unread...)
		if err != nil {
			return nil, err
		}
		for i := range rows {
			c.read[rows[i].Key] = &rows[i]
		}
	}
	rows := make([]store.Row, len(keys))
	for i, key := range keys {
		rows[i] = *c.read[key]
	}
	return rows, nil
}

// Write adds to the commit. Adds to one row are summed, and a guard gives way
// to a write of the same row, which carries the same precondition.
func (c *Change) Write(writes ...store.Write) {
	for _, write := range writes {
		at, again := c.written[write.Row.Key]
		switch {
		case again && write.Action == store.ActionGuard:
		case again && write.Action == store.ActionAdd:
			for name, n := range write.Row.Counts {
				c.writes[at].Row.Counts[name] += n
			}
			c.writes[at].Drop = append(c.writes[at].Drop, write.Drop...)
		case again && c.writes[at].Action == store.ActionGuard:
			write.Checked, write.Row.Revision = true, c.writes[at].Row.Revision
			c.writes[at] = write
		default:
			c.written[write.Row.Key] = len(c.writes)
			c.writes = append(c.writes, write)
		}
	}
}

// Expect makes room for a change that will write about so many rows.
func (c *Change) Expect(rows int) {
	// The commit adds its guards, and what was gathered.
	const added = 16
	rows += added
	written := make(map[store.Key]int, len(c.written)+rows)
	maps.Copy(written, c.written)
	c.writes, c.written = slices.Grow(c.writes, rows), written
}

// NewID returns a random id. Those of one bulk change start alike, so that they
// land on a few pages of an index and not on a page each.
func (c *Change) NewID() model.ID {
	const stemLength = 6
	id := model.NewID()
	if !c.Bulk {
		return id
	}
	c.stem = cmp.Or(c.stem, id[:stemLength])
	return c.stem + id[stemLength:]
}

// NewRow returns a row that sorts as the newest of its collection.
func (c *Change) NewRow(collection store.Collection, id model.ID) store.Row {
	return store.Row{Key: c.Key(collection, id), Order: c.auth.orders.Next(c.Now(), string(id))}
}

// Discard forgets all that the attempt has written so far.
func (c *Change) Discard() {
	c.writes, c.gatherers, c.proof = nil, nil, store.Key{}
	clear(c.written)
}

// Audit records an event. No change commits without one.
func (c *Change) Audit(event model.AuditEvent) {
	event.ID, event.At, event.By = c.NewID(), c.At, c.Actor
	row := c.NewRow(store.Audit, event.ID)
	if event.EntityID != "" {
		row.Tags = []string{EntityTag(event.EntityID)}
	}
	c.proof = row.Key
	c.Write(store.Swap(store.Holding(row, event)))
}

// EntityTag finds the audit events about one record.
func EntityTag(id model.ID) string { return "entityId=" + string(id) }

// Touch stamps a record that is about to be stored: new if it has no version yet.
func (c *Change) Touch(meta *model.Meta) {
	if meta.ID == "" {
		meta.ID = model.NewID()
	}
	if meta.Version == 0 {
		meta.CreatedAt, meta.CreatedBy = c.At, c.Actor
	}
	meta.Version++
	meta.UpdatedAt = c.At
}

func (c *Change) commit(ctx context.Context) error {
	if err := c.Confirmed(); err != nil {
		return err
	}
	if c.proof == (store.Key{}) {
		return errors.New("access: a change has no audit event")
	}
	c.flush()
	for _, guard := range c.guards {
		// An actor who edits their own membership has read it again since.
		if at, written := c.written[guard.Key]; written && c.writes[at].Row.Revision != guard.Revision {
			return store.ErrConflict
		}
		c.Write(store.Guard(guard))
	}
	if err := cmp.Or(c.permitted(), c.FoldSums(ctx, false)); err != nil {
		return err
	}
	c.writes = slices.DeleteFunc(c.writes, addsNothing)
	err := c.auth.db.Commit(ctx, c.writes...)
	if err == nil || errors.Is(err, store.ErrConflict) || ctx.Err() != nil {
		return err
	}
	if !fault.Is(err, fault.Unavailable) {
		return c.makeRoom(ctx, err)
	}
	// The answer was lost. Sending it again is safe, since the audit row can be
	// created once; and after that, the row tells our own write from another's.
	if err = c.auth.db.Commit(ctx, c.writes...); !errors.Is(err, store.ErrConflict) {
		return err
	}
	rows, err := c.auth.db.Get(ctx, c.proof)
	if err == nil && !rows[0].Exists() {
		return store.ErrConflict
	}
	return err
}

// RequirePerson makes the commit fail unless it is a Person's.
func (c *Change) RequirePerson() { c.personal = true }

// permitted refuses another firm's rows, and for a credential all that only a person may do.
func (c *Change) permitted() error {
	personal := c.personal
	for _, write := range c.writes {
		if err := c.owns(write.Row.Key); err != nil {
			return err
		}
		declaration, _ := write.Row.Key.Collection.Declared()
		personal = personal || (declaration.PeopleOnly && write.Action != store.ActionGuard)
	}
	if personal && !c.person {
		return fault.New(fault.Forbidden, msgPeopleOnly)
	}
	return nil
}
