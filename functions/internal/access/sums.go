package access

import (
	"context"
	"maps"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/store"
)

// maxIncrements is how many fields of one document Firestore changes by increments in one commit.
const maxIncrements = 500

// Prune has a row lose the sums that this change brings back to zero. The commit then depends on the row.
func (c *Change) Prune(key store.Key) {
	if !slices.Contains(c.pruned, key) {
		c.pruned = append(c.pruned, key)
	}
}

// added returns the rows that the attempt adds to, once it has dropped what cancelled out.
func (c *Change) added() (rows []store.Row) {
	for _, write := range c.writes {
		if write.Action != store.ActionAdd || write.Row.Key.Collection != store.Tallies {
			continue
		}
		if maps.DeleteFunc(write.Row.Counts, func(_ string, n int64) bool { return n == 0 }); len(write.Row.Counts) > 0 {
			rows = append(rows, write.Row)
		}
	}
	return rows
}

func keysOf(rows []store.Row) (keys []store.Key) {
	for _, row := range rows {
		keys = append(keys, row.Key)
	}
	return keys
}

// FoldSums writes the sums themselves in place of the adds to a row that is pruned,
// or that has more of them than Firestore takes at once. With everyRow it also
// looks for crowded rows, for a commit that cannot make room after a refusal.
func (c *Change) FoldSums(ctx context.Context, everyRow bool) error {
	whole := func(add store.Row) bool { return len(add.Counts) > maxIncrements || slices.Contains(c.pruned, add.Key) }
	adds := slices.DeleteFunc(c.added(), func(add store.Row) bool { return !everyRow && !whole(add) })
	rows, err := c.Get(ctx, keysOf(adds)...)
	for i, row := range rows {
		if !whole(adds[i]) && !row.Crowded() {
			continue
		}
		for name, n := range row.Counts {
			adds[i].Counts[name] += n
		}
		row.Counts = adds[i].Counts
		for _, write := range store.Settle(row) {
			c.Overwrite(write)
		}
	}
	return err
}

// makeRoom answers a commit that the store refused. Adds read nothing, so only a refusal shows
// that a row is full. If it finds crowded rows it moves their sums to pages, and has the change planned again.
func (c *Change) makeRoom(ctx context.Context, refusal error) error {
	keys := keysOf(c.added())
	if len(keys) == 0 {
		return refusal
	}
	rows, err := c.Tenant.Get(ctx, keys...)
	if err != nil {
		return refusal
	}
	for _, row := range rows {
		if !row.Crowded() {
			continue
		}
		if err := c.Rearrange(ctx, store.Settle(row)...); err != nil {
			return err
		}
		refusal = store.ErrConflict
	}
	return refusal
}

func addsNothing(write store.Write) bool {
	return write.Action == store.ActionAdd && len(write.Row.Counts)+len(write.Drop) == 0
}
