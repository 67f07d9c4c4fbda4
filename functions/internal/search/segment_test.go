package search_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/search/searchtest"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

// However saves are divided, merged, stored and ordered, the index answers as one built from the latest entries.
func TestAnswersDependOnlyOnTheLatestEntries(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pool := entriesOf(searchtest.Builder(600))
	latest, stored, sizes := map[string]search.Entry{}, map[string]*search.Segment{}, map[string]int64{}
	var everStored []*search.Segment
	keep := func(segments []*search.Segment) {
		for _, segment := range segments {
			data, name := segment.Encode(), strconv.Itoa(len(everStored))
			stored[name], sizes[name] = assert.Must(search.DecodeSegment(data))(t), int64(len(data))
			everStored = append(everStored, stored[name])
		}
	}
	for range 500 {
		entry := pool[random.IntN(len(pool))]
		entry.ID = strconv.Itoa(random.IntN(200))
		entry.Version, entry.Created = latest[entry.ID].Version+1, int64(numberOf(entry.ID))
		latest[entry.ID] = entry
		keep(search.Build([]search.Entry{entry}))
		var merging []*search.Segment
		for _, name := range search.PlanMerge(sizes) {
			merging = append(merging, stored[name])
			delete(stored, name)
			delete(sizes, name)
		}
		keep(search.Merge(merging))
		if len(stored) > 3*search.FanIn {
			t.Fatalf("%d segments are left unmerged", len(stored))
		}
	}
	fresh := search.Build(slices.Collect(maps.Values(latest)))
	assert.Equal(t, "content", search.Content(slices.Collect(maps.Values(stored))), search.Content(fresh))

	want, got := search.NewIndex(), search.NewIndex()
	want.Absorb(fresh...)
	for _, i := range random.Perm(len(everStored)) {
		got.Absorb(everStored[i])
	}
	for _, item := range searchtest.Builder(600) {
		query := strings.Join(strings.Fields(item.Name + " tubo")[:2], " ")
		assert.Equal(t, query, firstPage(got, query), firstPage(want, query))
	}
}

func TestNoSegmentOutgrowsARow(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	entries := make([]search.Entry, 300)
	for i := range entries {
		var text strings.Builder
		for text.Len() < 5000 {
			text.WriteString(strconv.Itoa(random.IntN(1e7)) + " ")
		}
		entries[i] = search.Entry{ID: strconv.Itoa(i), Version: 1, Terms: search.Terms{}.Text(text.String())}
	}
	segments := search.Build(entries)
	assert.Equal(t, "entries", len(search.Content(segments)), len(entries))
	for _, segment := range append(segments, search.Merge(segments)...) {
		if size := len(segment.Encode()); size > search.SegmentBytes*5/4 {
			t.Errorf("a segment has %d bytes", size)
		}
	}
}

func TestADamagedSegmentIsRefusedOrHarmless(t *testing.T) {
	data := search.Build(entriesOf(searchtest.Fittings(3)))[0].Encode()
	refused := 0
	for at := range data {
		damaged := slices.Clone(data)
		damaged[at] ^= 0x15
		segment, err := search.DecodeSegment(damaged)
		if err != nil {
			refused++
			continue
		}
		index := search.NewIndex()
		index.Absorb(search.Merge([]*search.Segment{segment})...)
		firstPage(index, "tubo pvc")
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}
