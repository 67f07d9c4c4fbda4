package record

import (
	"bytes"
	"cmp"
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// Restate changes what a record notes of events around it, such as an invoice's
// payments. Its tags, claims and tallies follow, but it stays at its version and
// no event is audited. An edit that changes nothing writes nothing.
func (r *Kind[R]) Restate(ctx context.Context, c *access.Change, id model.ID, edit func(R) error) error {
	rev, err := r.revise(ctx, c, id)
	if err == nil {
		err = edit(rev.after)
	}
	if err != nil || bytes.Equal(codec.Encode(rev.before), codec.Encode(rev.after)) {
		return err
	}
	if err := r.connect(ctx, c, rev); err != nil {
		return err
	}
	_, err = r.put(ctx, c, rev)
	return err
}

// Adopt saves a new record that the server has made whole, with no Settle. It keeps an id that it has.
func (r *Kind[R]) Adopt(ctx context.Context, c *access.Change, record R) error {
	meta := record.Base()
	meta.ID = cmp.Or(meta.ID, c.NewID())
	return r.save(ctx, c, revision[R]{row: c.NewRow(r.Collection, meta.ID), after: record}, "create")
}
