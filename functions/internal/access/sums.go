package access

import (
	"context"
	"maps"

	"github.com/aedifica/aedifica/functions/internal/store"
)

// maxIncrements is how many fields of one document Firestore changes by increments in one commit.
const maxIncrements = 500

// FoldSums drops the adds that have cancelled out. Where a row still has more
// than Firestore takes at once, it reads the row and writes the sums themselves.
func (c *Change) FoldSums(ctx context.Context) error {
	for i, write := range c.writes {
		if write.Action != store.ActionAdd {
			continue
		}
		counts := write.Row.Counts
		maps.DeleteFunc(counts, func(_ string, n int64) bool { return n == 0 })
		if len(counts) <= maxIncrements {
			continue
		}
		rows, err := c.Get(ctx, write.Row.Key)
		if err != nil {
			return err
		}
		for name, n := range rows[0].Counts {
			counts[name] += n
		}
		rows[0].Counts = counts
		c.writes[i] = store.Swap(rows[0])
	}
	return nil
}

func addsNothing(write store.Write) bool {
	return write.Action == store.ActionAdd && len(write.Row.Counts)+len(write.Drop) == 0
}
