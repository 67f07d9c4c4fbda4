package access_test

import (
	"fmt"
	"maps"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
	"github.com/aedifica/aedifica/functions/internal/testkit/local"
)

// ones returns n sums of 1, whose names start at first.
func ones(first, n int) map[string]int64 {
	sums := map[string]int64{}
	for i := range n {
		sums[fmt.Sprint("s", first+i)] = 1
	}
	return sums
}

// tally is one row of sums.
type tally struct {
	*local.Firm
	t   *testing.T
	key store.Key
}

func newTally(t *testing.T, stored map[string]int64) tally {
	f := local.NewFirm(t)
	key := f.Owner.Key(store.Tallies, "a")
	assert.Check(t, f.Store.Commit(t.Context(), store.Put(store.Row{Key: key, Counts: stored})))
	return tally{f, t, key}
}

func (a tally) add(sums map[string]int64) error {
	return a.Owner.Mutate(a.t.Context(), func(c *access.Change) error { return writing(store.Add(a.key, maps.Clone(sums)))(c) })
}

func (a tally) whole() map[string]int64 {
	return assert.Must(store.GetTallies(a.t.Context(), a.Store, a.key))(a.t)[0].Counts
}

func (a tally) ownSums() int { return len(a.Row(store.Tallies, "a").Counts) }

func TestMoreAddsThanFirestoreTakesAreWrittenAsSums(t *testing.T) {
	a := newTally(t, map[string]int64{"s0": -1, "s1": 4, "other": 7})
	for n, action := range map[int]store.Action{500: store.ActionAdd, 501: store.ActionPut} {
		assert.Check(t, a.Owner.Rehearse(func(c *access.Change) error {
			c.Write(store.Add(a.key, ones(0, n)), store.Add(a.key, map[string]int64{"gone": 2}), store.Add(a.key, map[string]int64{"gone": -2}))
			err := c.FoldSums(t.Context(), false)
			assert.Equal(t, fmt.Sprint(n, " adds"), c.Writes()[0].Action, action)
			return err
		}))
	}
	assert.Check(t, a.add(ones(0, 501)))
	want := ones(1, 500)
	want["s1"], want["other"] = 5, 7
	assert.Equal(t, "sums", a.whole(), want)
}

func TestAPrunedRowKeepsNoZero(t *testing.T) {
	a := newTally(t, ones(0, 2))
	assert.Check(t, a.Owner.Mutate(t.Context(), func(c *access.Change) error {
		c.Prune(a.key)
		return writing(store.Add(a.key, map[string]int64{"s0": -1}))(c)
	}))
	assert.Equal(t, "sums", a.whole(), ones(1, 1))
}

func TestAFullRowMakesRoomAndLosesNoRacingAdd(t *testing.T) {
	a := newTally(t, ones(0, store.MaxCounts))
	var racing errgroup.Group
	for i := range 4 {
		racing.Go(func() error { return a.add(ones(store.MaxCounts+10*i, 10)) })
	}
	assert.Check(t, racing.Wait())
	assert.Equal(t, "the row has room", a.ownSums() < 50, true)
	assert.Check(t, a.add(ones(store.MaxCounts+40, 2*store.PageSums)))
	assert.Equal(t, "after more than a page at once", a.ownSums(), 1)
	assert.Check(t, a.add(map[string]int64{"s0": 2}))
	want := ones(0, store.MaxCounts+40+2*store.PageSums)
	want["s0"] = 3
	assert.Equal(t, "every sum", maps.Equal(a.whole(), want), true)
}
