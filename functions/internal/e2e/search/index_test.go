package search_test

import (
	"context"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/backup"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/migrate"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/search/searchtest"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/tools/workload"
)

// No two of these are a typing error apart, or start alike, so a plain scan says exactly what a search must find.
var vocabulary = strings.Fields("tubo curva válvula latão inox branco roscado esgoto 16 20 110")

func someWords(random *rand.Rand, n int) string {
	words := make([]string, n)
	for i := range words {
		words[i] = vocabulary[random.IntN(len(vocabulary))]
	}
	return strings.Join(words, " ")
}

func scan(items []gjson.Result, query string) (ids []string) {
	for _, item := range items {
		has := search.Words(item.Get("name").Str + " " + item.Get("description").Str)
		if !slices.ContainsFunc(search.Words(query), func(word string) bool { return !slices.Contains(has, word) }) {
			ids = append(ids, kit.ID(item))
		}
	}
	slices.Sort(ids)
	return ids
}

// writeAtRandom makes one change, and checks that another process finds it at once.
func writeAtRandom(t *testing.T, random *rand.Rand, writer, reader *kit.Client, known []gjson.Result, mark string) {
	var done kit.Outcome
	switch choice := random.IntN(6); {
	case choice == 0:
		rows := make([]string, 5)
		for i := range rows {
			rows[i] = `{"code":"K` + string(rune('a'+random.IntN(3))) + string(rune('a'+i)) + `","name":"` + someWords(random, 3) + `"}`
		}
		writer.Try("import_rows", `{"as":"catalog","idempotencyKey":%q,"rows":[%s]}`, mark, strings.Join(rows, ","))
		return
	case choice <= 2 || len(known) == 0:
		done = writer.Try("create_catalog_item", kit.Fresh(`{"type":"materials","name":%q,"category":%q}`), someWords(random, 3), mark)
	case choice == 3:
		writer.Try("update_catalog_item", kit.Patching(known[random.IntN(len(known))], `{"archived":%t}`), random.IntN(2) == 0)
		return
	default:
		patch := `{"name":%q,"description":%q,"unitPrice":"2"}`
		writer.Try("update_catalog_item", kit.Patching(known[random.IntN(len(known))], patch), someWords(random, 2), someWords(random, 2))
		return
	}
	found := reader.Try("search_catalog", `{"query":%q}`, mark)
	if done.Code != "" || kit.ID(found.Value.Get("items.0")) != kit.ID(done.Value) {
		t.Errorf("after %+v another process finds %+v", done, found)
	}
}

func TestSearchAgreesWithAPlainScan(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		processes := []*kit.Client{f.Client, secondProcess(t, f)}
		random := rand.New(rand.NewPCG(7, 8))
		var known []gjson.Result
		for round := range 5 {
			kit.Together(4, func(i int) bool {
				own := rand.New(rand.NewPCG(uint64(round), uint64(i)))
				for step := range 6 {
					writeAtRandom(t, own, processes[i%2], processes[1-i%2], known, strconv.Itoa(1000+100*round+10*i+step))
				}
				return true
			})
			known = nil
			for _, archived := range []string{"false", "true"} {
				items := f.Walk("list_catalog_items", `"limit":100,"archived":`+archived)
				for i, item := range items {
					// A list leaves descriptions out.
					if item.Get("unitPrice").Exists() {
						items[i] = f.Call("get_catalog_item", `{"id":%q}`, kit.ID(item))
					}
				}
				known = append(known, items...)
				for i := range 6 {
					query := someWords(random, 1+i%3)
					filters := `"limit":10,"archived":` + archived + `,"query":"` + query + `"`
					var got []string
					if client := processes[i%2]; !client.Call("search_catalog", "{"+filters+"}").Get("partial").Bool() {
						for _, item := range client.Walk("search_catalog", filters) {
							got = append(got, kit.ID(item))
						}
					}
					slices.Sort(got)
					kit.Equal(t, query, got, scan(items, query))
				}
			}
		}
		f.Sound()
	})
}

func segmentsOf(f *kit.Firm) (named, stored []string) {
	for _, row := range f.World.Rows(f.ID, store.SearchIndex) {
		if row.Data == nil {
			named = slices.Sorted(maps.Keys(row.Counts))
		} else {
			stored = append(stored, row.Key.ID)
		}
	}
	slices.Sort(stored)
	return named, stored
}

func TestSavesKeepTheIndexInFewRowsAndASearchInFewReads(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		meter := w.App.Store.(*workload.Meter)
		f := w.NewFirm(t)
		stock(f.Client, searchtest.Fittings(1000))
		for i := range 100 {
			f.Create("create_contact", `{"name":"Cliente %d"}`, i)
		}
		named, stored := segmentsOf(f)
		kit.Equal(t, "the rows that the head names", named, stored)
		if len(stored) > 3*search.FanIn {
			t.Errorf("the index has %d segments", len(stored))
		}
		find := func() { kit.Has(t, ask(f.Client, "search_catalog", "tubo"), "items.#", "25") }
		find()
		item := f.Create("create_catalog_item", `{"type":"materials","name":"Tubo"}`)
		kit.Equal(t, "the credential's three, the head and the page", meter.Measure(0, find).Reads, 3+1+25)

		named, _ = segmentsOf(f)
		f.Update("update_catalog_item", item, `{"unitPrice":"3"}`)
		after, _ := segmentsOf(f)
		kit.Equal(t, "the index after a change of price", after, named)
	}, kit.Config{Wrap: workload.Metered})
}

// noMerges fails every commit that deletes a row of the index.
type noMerges struct {
	store.Store
	on atomic.Bool
}

func (s *noMerges) Commit(ctx context.Context, writes ...store.Write) error {
	if s.on.Load() && slices.ContainsFunc(writes, func(w store.Write) bool { return len(w.Drop) > 0 }) {
		return fault.Unreachable(context.DeadlineExceeded)
	}
	return s.Store.Commit(ctx, writes...)
}

func TestAFailedMergeFailsNoSaveAndIsMadeUp(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		db := w.App.Store.(*noMerges)
		f := w.NewFirm(t)
		for i := range 40 {
			db.on.Store(i < 30)
			f.Create("create_contact", `{"name":"Cliente %d"}`, i)
		}
		kit.Equal(t, "found", len(f.Walk("search_global", `"query":"cliente"`)), 40)
		if named, _ := segmentsOf(f); len(named) > search.FanIn+1 {
			t.Errorf("%d segments are left", len(named))
		}
	}, kit.Config{Wrap: func(db store.Store) store.Store { return &noMerges{Store: db} }})
}

func TestADamagedIndexIsReportedAndRebuilt(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		stock(f.Client, searchtest.Fittings(30))
		f.Create("create_contact", `{"name":"Ana"}`)
		_, stored := segmentsOf(f)
		kit.Check(t, w.App.Store.Commit(t.Context(), store.Delete(store.Key{Org: f.ID, Collection: store.SearchIndex, ID: stored[0]})))
		kit.Contains(t, f.Refused(fault.Internal, "search_global", `{"query":"tubo"}`), "damaged")
		kit.Equal(t, "differences", len(f.Differences()), 1)

		kit.Check(t, migrate.Migrator{Store: w.App.Store}.Rebuild(t.Context(), f.Owner.OrgID))
		kit.Has(t, ask(f.Client, "search_global", "tubo pvc"), "items.#", "10")
		kit.Has(t, ask(f.Client, "search_global", "ana"), "items.#", "1")
		f.Sound()
	})
}

// Only three items of the very name go ahead of a customer, so a new or an archived one could move the others.
func TestAWalkAmongEqualNamesRepeatsAndSkipsNone(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		oak := func() gjson.Result { return f.Create("create_catalog_item", `{"type":"materials","name":"Carvalho"}`) }
		f.Create("create_contact", `{"name":"António Carvalho"}`)
		for range 5 {
			oak()
		}
		for name, meanwhile := range map[string]func(first string){
			"a new item": func(string) { oak() },
			"an archived item": func(id string) {
				f.Update("update_catalog_item", f.Call("get_catalog_item", `{"id":%q}`, id), `{"archived":true}`)
			},
		} {
			all := whole(ask(f.Client, "search_global", "carvalho"), "id")
			first := f.Call("search_global", `{"query":"carvalho","limit":4}`)
			meanwhile(all[0])
			rest := f.Call("search_global", `{"query":"carvalho","cursor":%q}`, first.Get("nextCursor").Str)
			kit.Equal(t, "after "+name, append(whole(first, "id"), whole(rest, "id")...), all)
		}
	})
}

func TestIndexesStayWithinTheirMemory(t *testing.T) {
	// About 250 fittings.
	const room = 100_000
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		first, second := w.NewFirm(t), w.NewFirm(t)
		isKept := func(f *kit.Firm) bool {
			return w.App.Store.(*workload.Meter).Measure(0, func() { kit.Has(t, ask(f.Client, "search_catalog", "tubo"), "items.#", "25") }).Reads <= 29
		}
		stock(first.Client, searchtest.Fittings(200))
		stock(second.Client, searchtest.Fittings(200))
		kit.Equal(t, "kept", []bool{isKept(first), isKept(first), isKept(second), isKept(second), isKept(first)}, []bool{false, true, false, true, false})

		stock(first.Client, searchtest.Fittings(500))
		first.Create("create_contact", `{"name":"Ana"}`)
		kit.Contains(t, first.Refused(fault.TooLarge, "search_global", `{"query":"ana"}`), "AEDIFICA_MEMORY_MIB")
		kit.Has(t, first.Call("list_contacts", `{}`), "items.#", "1")
		kit.Equal(t, "the other firm's, again", []bool{isKept(second), isKept(second)}, []bool{false, true})
	}, kit.Config{Wrap: workload.Metered, Tune: func(a *app.App) { a.Auth.MostCached = room }})
}

// The emulator takes 4 MiB in a message, which is less than Firestore's commit and than a large index.
func TestALargeIndexIsRestored(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		from, path := kit.OnSQLite(t).NewFirm(t), filepath.Join(t.TempDir(), "firm.jsonl.gz")
		const segments = 10
		for i := range segments {
			row := store.Row{Key: store.Key{Org: from.ID, Collection: store.SearchIndex, ID: strconv.Itoa(i)}}
			kit.Check(t, from.World.App.Store.Commit(t.Context(), store.Put(store.Holding(row, make([]byte, search.SegmentBytes)))))
		}
		kit.Must(backup.Save(t.Context(), from.World.App.Store, from.Owner.OrgID, path))(t)
		last := store.Key{Org: w.Restored(t, path).ID, Collection: store.SearchIndex, ID: strconv.Itoa(segments - 1)}
		kit.Equal(t, "the last segment", kit.Must(w.App.Store.Get(t.Context(), last))(t)[0].Exists(), true)
	})
}
