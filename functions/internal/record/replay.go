package record

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Replay implements AnyKind. The rows were read with their tags. It makes no new version.
func (r *Kind[R]) Replay(ctx context.Context, c *access.Change, rows []store.Row) error {
	var none R
	records, err := DecodeAll[R](rows)
	if err == nil {
		_, err = c.Get(ctx, r.reads(c.Tenant, records...)...)
	}
	if err != nil {
		return err
	}
	for i, row := range rows {
		record := records[i]
		if err := r.refresh(ctx, c, row, record); err != nil {
			return fmt.Errorf("%s %s: %w", r.Name, row.Key.ID, err)
		}
		for _, claim := range optional(r.Claims, record) {
			c.Overwrite(store.Put(store.Holding(store.Row{Key: c.Key(store.Claims, claim.ID)}, ClaimRow{record.Base().ID})))
		}
		if err := r.derive(ctx, c, none, record); err != nil {
			return fmt.Errorf("%s %s: %w", r.Name, row.Key.ID, err)
		}
		r.index(c, row, none, record)
	}
	if err := r.mergeInto(ctx, c); err != nil {
		return err
	}
	return c.FoldSums(ctx, true)
}

// DecodeAll decodes rows in their order.
func DecodeAll[R any](rows []store.Row) (records []R, err error) {
	records = make([]R, len(rows))
	for i, row := range rows {
		if records[i], err = store.Decode[R](row); err != nil {
			return nil, err
		}
	}
	return records, nil
}

// derive moves the tallies and other derived rows from one version of a record to the next.
func (r *Kind[R]) derive(ctx context.Context, c *access.Change, before, after R) error {
	former, present := optional(r.Tallies, before), optional(r.Tallies, after)
	post(c, former, -1)
	post(c, present, +1)
	if r.Derive == nil {
		return nil
	}
	return r.Derive(ctx, c, before, after)
}

// refresh writes a record's row again if its tags, or what Recompute sets, are out of date.
func (r *Kind[R]) refresh(ctx context.Context, c *access.Change, row store.Row, record R) error {
	changed := false
	if r.Recompute != nil {
		before := codec.Encode(record)
		if err := r.Recompute(ctx, c, record); err != nil {
			return err
		}
		if after := codec.Encode(record); !bytes.Equal(before, after) {
			row.Data, changed = after, true
		}
	}
	if tags := r.tags(record); changed || !slices.Equal(tags, row.Tags) {
		write := store.Swap(row)
		write.Row.Tags, write.FormerTags = tags, row.Tags
		c.Write(write)
	}
	return nil
}
