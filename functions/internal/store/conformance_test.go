package store_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/store/firestore"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// bench is a store with an organization that no other test uses.
type bench struct {
	t   *testing.T
	db  store.Store
	org string
}

// conform runs one behaviour against every store.
func conform(t *testing.T, test func(*testing.T, bench)) {
	t.Helper()
	kit.EachStore(t, func(t *testing.T, w *kit.World) { test(t, bench{t, w.App.Store, string(model.NewID())}) })
}

func (b bench) row(id, data string, tags ...string) store.Row {
	return store.Row{Key: store.Key{Org: b.org, Collection: store.Contacts, ID: id}, Data: []byte(data), Tags: tags}
}

func (b bench) commit(writes ...store.Write) {
	b.t.Helper()
	kit.Check(b.t, b.db.Commit(b.t.Context(), writes...))
}

func (b bench) conflicts(writes ...store.Write) {
	b.t.Helper()
	if err := b.db.Commit(b.t.Context(), writes...); !errors.Is(err, store.ErrConflict) {
		b.t.Errorf("want a conflict, got %v", err)
	}
}

func (b bench) get(id string) store.Row {
	b.t.Helper()
	return kit.Must(b.db.Get(b.t.Context(), b.row(id, "").Key))(b.t)[0]
}

func (b bench) ids(before string, limit int, tags ...string) (ids []string) {
	b.t.Helper()
	query := store.Query{Org: b.org, Collection: store.Contacts, AnyTag: tags, Before: before, Limit: limit}
	for _, row := range kit.Must(b.db.Query(b.t.Context(), query))(b.t) {
		ids = append(ids, row.Key.ID)
	}
	return ids
}

func TestGetKeepsOrderRepeatsAndGaps(t *testing.T) {
	conform(t, func(t *testing.T, b bench) {
		b.commit(store.Put(b.row("a", `"ação"`)), store.Put(b.row("b", `2`)))
		var data []string
		for _, row := range kit.Must(b.db.Get(t.Context(), b.get("b").Key, b.get("none").Key, b.get("a").Key, b.get("b").Key))(t) {
			data = append(data, fmt.Sprintf("%s %s %t", row.Key.ID, row.Data, row.Exists()))
		}
		kit.Equal(t, "rows", data, []string{"b 2 true", "none  false", `a "ação" true`, "b 2 true"})
	})
}

func TestAFailedPreconditionWritesNothing(t *testing.T) {
	conform(t, func(t *testing.T, b bench) {
		b.commit(store.Swap(b.row("a", `1`)))
		stale, missing := b.get("a"), b.get("later")
		b.commit(store.Swap(store.Holding(stale, 2)), store.Put(b.row("later", `1`)))
		for _, failing := range []store.Write{store.Swap(b.row("a", `3`)), store.Swap(stale), store.Take(stale), store.Guard(stale), store.Guard(missing)} {
			b.conflicts(store.Put(b.row("witness", `1`)), failing)
		}
		kit.Equal(t, "rows", b.ids("", 10), []string{"later", "a"})
		kit.Equal(t, "data", string(b.get("a").Data), "2")

		present := b.get("a")
		b.commit(store.Take(present))
		b.conflicts(store.Guard(present))
		b.commit(store.Swap(b.row("a", `2`)))
		b.conflicts(store.Swap(present))
	})
}

func TestAGuardLeavesItsRowAlone(t *testing.T) {
	conform(t, func(t *testing.T, b bench) {
		b.commit(store.Put(b.row("a", `1`, "x")))
		before := b.get("a")
		b.commit(store.Guard(before), store.Guard(b.get("none")), store.Put(b.row("b", `1`)), store.Delete(b.get("gone").Key))
		kit.Equal(t, "the guarded row", b.get("a"), before)
		kit.Equal(t, "rows", b.ids("", 10), []string{"b", "a"})
	})
}

func TestRacingSwapsHaveOneWinner(t *testing.T) {
	conform(t, func(t *testing.T, b bench) {
		b.commit(store.Put(b.row("guard", `1`)))
		guard := b.get("guard")
		for _, round := range []string{"create", "replace"} {
			row := b.get("a")
			results := kit.Together(20, func(i int) error {
				return b.db.Commit(t.Context(), store.Guard(guard), store.Swap(store.Holding(row, fmt.Sprint(round, i))))
			})
			lost := slices.DeleteFunc(slices.Clone(results), func(err error) bool { return !errors.Is(err, store.ErrConflict) })
			kit.Equal(t, round+" conflicts", len(lost), 19)
			kit.Equal(t, round+" winner", string(b.get("a").Data), fmt.Sprintf(`"%s%d"`, round, slices.Index(results, nil)))
		}
	})
}

func TestQueriesFollowTagsAndOrder(t *testing.T) {
	conform(t, func(t *testing.T, b bench) {
		first := b.row("z", `1`, "red")
		first.Order = "0"
		b.commit(store.Put(first), store.Put(b.row("a", `1`, "red", "blue")), store.Put(b.row("b", `1`, "blue")), store.Put(b.row("c", `1`)))
		other := bench{t, b.db, string(model.NewID())}
		other.commit(store.Put(other.row("foreign", `1`, "red")))

		kit.Equal(t, "all", b.ids("", 10), []string{"c", "b", "a", "z"})
		kit.Equal(t, "a page", b.ids("c", 2), []string{"b", "a"})
		kit.Equal(t, "one tag", b.ids("", 10, "red"), []string{"a", "z"})
		kit.Equal(t, "either tag", b.ids("", 2, "red", "blue"), []string{"b", "a"})
		kit.Equal(t, "either tag, later", b.ids("a", 2, "red", "blue"), []string{"z"})

		b.commit(store.Put(b.row("a", `1`, "blue", "green")), store.Delete(b.get("b").Key))
		kit.Equal(t, "dropped tag", b.ids("", 10, "red"), []string{"z"})
		kit.Equal(t, "kept tag", b.ids("", 10, "blue"), []string{"a"})
		rows := kit.Must(b.db.Query(t.Context(), store.Query{Org: b.org, Collection: store.Contacts, AnyTag: []string{"green"}, Limit: 1, WithTags: true}))(t)
		kit.Equal(t, "tags", rows[0].Tags, []string{"blue", "green"})
	})
}

func TestCountsLoseNoRacingAdd(t *testing.T) {
	conform(t, func(t *testing.T, b bench) {
		counter, tally := store.Key{Org: b.org, Collection: store.RateLimits, ID: "n"}, store.Key{Org: b.org, Collection: store.Tallies, ID: "n"}
		expiry := time.Now().Add(time.Hour).Truncate(time.Second).UTC()
		counts := kit.Together(20, func(int) int64 {
			count, err := b.db.CountUp(t.Context(), counter, expiry)
			if err = errors.Join(err, b.db.Commit(t.Context(), store.Add(tally, map[string]int64{"up-1": 3, "down": -1}))); err != nil {
				t.Error(err)
			}
			return count
		})
		slices.Sort(counts)
		kit.Equal(t, "distinct counts", []int64{counts[0], counts[19], int64(len(slices.Compact(counts)))}, []int64{1, 20, 20})
		rows := kit.Must(b.db.Get(t.Context(), counter, tally))(t)
		kit.Equal(t, "expiry", rows[0].ExpiresAt, expiry)
		kit.Equal(t, "sums", rows[1].Counts, map[string]int64{"up-1": 60, "down": -20})

		dropping := store.Add(tally, map[string]int64{"new": 1})
		dropping.Drop = []string{"up-1", "absent"}
		b.commit(dropping)
		kit.Equal(t, "after a drop", kit.Must(b.db.Get(t.Context(), tally))(t)[0].Counts, map[string]int64{"new": 1, "down": -20})
	})
}

func TestACountCanDependOnRows(t *testing.T) {
	conform(t, func(t *testing.T, b bench) {
		b.commit(store.Put(b.row("a", `1`)), store.Put(b.row("b", `1`)))
		counter, read := store.Key{Org: b.org, Collection: store.RateLimits, ID: "n"}, []store.Row{b.get("a"), b.get("b")}
		count := func(unchanged ...store.Row) (int64, error) {
			return b.db.CountUp(t.Context(), counter, time.Now().Add(time.Hour), unchanged...)
		}
		kit.Equal(t, "on unchanged rows", kit.Must(count(read...))(t), 1)
		for _, change := range []store.Write{store.Put(b.row("b", `2`)), store.Delete(read[1].Key), store.Put(b.row("b", `1`))} {
			b.commit(change)
			_, err := count(read...)
			kit.Equal(t, "a conflict", errors.Is(err, store.ErrConflict), true)
		}
		kit.Equal(t, "the conflicts counted nothing", kit.Must(count(read[0]))(t), 2)
	})
}

func TestALargeCommitIsWhole(t *testing.T) {
	conform(t, func(t *testing.T, b bench) {
		var writes []store.Write
		for i := range 1600 {
			writes = append(writes, store.Swap(b.row(fmt.Sprint(i), `1`)))
		}
		b.commit(writes...)
		kit.Equal(t, "rows", len(b.ids("", 2000)), 1600)
	})
}

func TestACommitThatFirestoreCouldNotHoldIsRefused(t *testing.T) {
	conform(t, func(t *testing.T, b bench) {
		// The data is 3 MB. The index entries of the tags are the rest.
		tags := make([]string, 100)
		for i := range tags {
			tags[i] = fmt.Sprint("tag", i)
		}
		var writes []store.Write
		for i := range 600 {
			writes = append(writes, store.Put(b.row(fmt.Sprint(i), `"`+strings.Repeat("a", 5000)+`"`, tags...)))
		}
		kit.Equal(t, "too large", fault.Is(b.db.Commit(t.Context(), writes...), fault.TooLarge), true)
		kit.Equal(t, "rows", len(b.ids("", 1)), 0)
	})
}

func TestUndeclaredUseIsRefused(t *testing.T) {
	conform(t, func(t *testing.T, b bench) {
		expiring := b.row("a", `1`)
		expiring.ExpiresAt = time.Now()
		for name, writes := range map[string][]store.Write{
			"a slash":               {store.Put(b.row("a/b/c", `1`))},
			"a reserved id":         {store.Put(b.row("__a__", `1`))},
			"an unknown collection": {store.Put(store.Row{Key: store.Key{Org: b.org, Collection: "other", ID: "a"}})},
			"no organization":       {store.Put(store.Row{Key: store.Key{Collection: store.Contacts, ID: "a"}})},
			"no TTL policy":         {store.Put(expiring)},
			"over a megabyte":       {store.Put(b.row("a", strings.Repeat("1", store.MaxRowBytes+1)))},
			"one row twice":         {store.Put(b.row("a", `1`)), store.Put(b.row("a", `2`))},
		} {
			if err := b.db.Commit(t.Context(), writes...); err == nil {
				t.Errorf("%s was written", name)
			}
		}
		if _, err := b.db.Query(t.Context(), store.Query{Org: b.org, Collection: store.Members, AnyTag: []string{"x"}, Limit: 1}); err == nil {
			t.Error("a query with no index ran")
		}
		kit.Equal(t, "rows", b.ids("", 10), nil)
	})
}

func TestIndexFileIsCurrent(t *testing.T) {
	kit.Generated(t, "firestore.indexes.json", kit.Must(firestore.IndexFile())(t))
}
