package main

import (
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/search/searchtest"
	"github.com/aedifica/aedifica/functions/internal/tools/workload"
)

const (
	smallCatalog = 5000
	billLines    = 300
	exactQueries = 200
)

// stocked is a firm with a catalog of fittings, whose names share few words.
type stocked struct {
	*workload.Firm
	env   []string
	items []searchtest.Item
	meter *workload.Meter
}

// searchFigures are one catalog's, in milliseconds and MiB.
type searchFigures struct {
	cold, coldCPU, memory, warm, warmCPU, slowest, matching, matchingCPU float64
	first, reads                                                         int
}

// search times finding and matching, on both stores.
func (b *bench) search() error {
	host, err := b.firestore()
	if err != nil {
		return err
	}
	var all []searchFigures
	// The emulator scans a whole collection for each query, and an import of the largest catalog would time out.
	largest := []int{b.records, b.records / 10}
	for i, env := range []func() []string{b.newLocalStore, func() []string { return onFirestore(host) }} {
		for _, items := range []int{smallCatalog, largest[i]} {
			var measured searchFigures
			err := b.section(func(b *bench) error {
				firm, err := b.stock(env(), items)
				if err == nil {
					measured, err = b.searchIn(firm)
				}
				return err
			})
			log.Printf("%+v", measured)
			if all = append(all, measured); err != nil {
				return err
			}
		}
	}
	small, large := grouped(smallCatalog), grouped(b.records)
	table("Search", "Measure", "SQLite, "+small+" items", large, "Emulator, "+small, grouped(largest[1]), "Target")
	line := func(name, target string, smallLimit, largeLimit float64, value func(searchFigures) float64) {
		values, met := make([]float64, len(all)), true
		for i, measured := range all {
			values[i] = value(measured)
			// The emulator takes several ms to answer at all, so the shortest times are judged on SQLite.
			met = met && ((i >= 2 && strings.HasSuffix(target, "on SQLite")) || values[i] < []float64{smallLimit, largeLimit}[i%2])
		}
		row(append(figures(name, values), verdict(target, met))...)
	}
	line("Warm search, median ms", "5 on SQLite", 5, 5, func(f searchFigures) float64 { return f.warm })
	line("Its CPU time, mean ms", "5 on SQLite", 5, 5, func(f searchFigures) float64 { return f.warmCPU })
	line("The slowest sort of query, median ms", "5 on SQLite", 5, 5, func(f searchFigures) float64 { return f.slowest })
	line("First search of an instance, ms", "100 and 1,000", 100, 1000, func(f searchFigures) float64 { return f.cold })
	line("Its CPU time, ms", "100 and 1,000", 100, 1000, func(f searchFigures) float64 { return f.coldCPU })
	line("Growth of peak memory, MiB", "100", 100, 100, func(f searchFigures) float64 { return f.memory })
	line("Matching "+grouped(billLines)+" lines, all pages, ms", "300 on SQLite", 300, 300, func(f searchFigures) float64 { return f.matching })
	line("Its CPU time, ms", "300 on SQLite", 300, 300, func(f searchFigures) float64 { return f.matchingCPU })
	reads, first := []string{"Documents that a warm search reads"}, []string{"Exact names and codes that come first"}
	for _, measured := range all {
		reads, first = append(reads, grouped(measured.reads)), append(first, grouped(measured.first))
	}
	row(append(reads, verdict("40", !slices.ContainsFunc(all, func(f searchFigures) bool { return f.reads > 40 })))...)
	row(append(first, verdict(grouped(exactQueries), !slices.ContainsFunc(all, func(f searchFigures) bool { return f.first < exactQueries })))...)
	return nil
}

func (b *bench) stock(env []string, items int) (firm stocked, err error) {
	log.Printf("stocking %d items", items)
	firm = stocked{env: env, items: searchtest.Fittings(items), meter: &workload.Meter{}}
	if firm.Firm, err = b.generate(env, workload.Size{Jobs: 1}, firm.meter.Wrap); err != nil {
		return firm, err
	}
	for batch := range slices.Chunk(firm.items, 500) {
		firm.Call("import_rows", fmt.Sprintf(`{"as":"catalog","idempotencyKey":%q,"rows":%s}`, batch[0].Code, codec.Encode(batch)))
	}
	return firm, firm.Err()
}

func query(text string) string { return fmt.Sprintf(`{"query":%s}`, codec.Encode(text)) }

func (b *bench) searchIn(firm stocked) (f searchFigures, err error) {
	s, err := b.serve(b.aedifica(firm.env, "serve", "--addr", "127.0.0.1:$PORT"))
	if err != nil {
		return f, err
	}
	door := b.door(s.url, firm.Key).mcp()
	if _, err := door.tool("whoami", "{}"); err != nil {
		return f, err
	}
	memoryBefore, err := residentMiB(s.PID(), "VmHWM")
	if err != nil {
		return f, err
	}
	if f.cold, f.coldCPU, err = s.costOf(1, calling(door, "search_catalog", func() string { return query("tubo pvc") })); err != nil {
		return f, err
	}

	random := rand.New(rand.NewPCG(1, 2))
	pick := func() searchtest.Item { return firm.items[random.IntN(len(firm.items))] }
	for i := range exactQueries {
		item := pick()
		page, err := door.tool("search_catalog", query([]string{item.Name, item.Code}[i%2]))
		if err != nil {
			return f, err
		}
		if page.Get("items.0.name").Str == item.Name {
			f.first++
		}
	}
	var trials []trial
	for _, text := range []string{"tubo pvc", pick().Name, pick().Code, "mm", "joelhos inxo Ø50", "válvula azul 63 importada"} {
		trials = append(trials, calling(door, "search_catalog", func() string { return query(text) }))
	}
	matching := matchingAll(door, pick)
	times, err := medians(b.samples, append(trials, matching)...)
	if err != nil {
		return f, err
	}
	searches := slices.Sorted(slices.Values(times[:len(trials)]))
	f.warm, f.slowest, f.matching = searches[len(searches)/2], searches[len(searches)-1], times[len(trials)]
	if _, f.warmCPU, err = s.costOf(b.samples, trials...); err != nil {
		return f, err
	}
	if _, f.matchingCPU, err = s.costOf(b.samples, matching); err != nil {
		return f, err
	}
	memoryAfter, err := residentMiB(s.PID(), "VmHWM")
	f.memory = memoryAfter - memoryBefore

	find := func() { firm.Call("search_catalog", query("tubo pvc")) }
	find()
	f.reads = firm.meter.Measure(0, find).Reads
	return f, errors.Join(err, firm.Err())
}

// costOf runs each trial n times, and returns the mean time of a call and the server's CPU time for it, in milliseconds.
func (s server) costOf(n int, trials ...trial) (elapsed, cpu float64, err error) {
	before, err := cpuTime(s.PID())
	began, all := time.Now(), slices.Repeat(trials, n)
	for _, prepare := range all {
		err = errors.Join(err, prepare()())
	}
	elapsed = milliseconds(time.Since(began))
	after, unread := cpuTime(s.PID())
	return elapsed / float64(len(all)), milliseconds(after-before) / float64(len(all)), errors.Join(err, unread)
}

// matchingAll matches a bill of which half the lines ask for fittings, and half for other work.
func matchingAll(door rpc, pick func() searchtest.Item) trial {
	other := searchtest.Bill("fresh")
	var lines []string
	for i := range billLines / 2 {
		for _, title := range []string{"Fornecimento e montagem de " + pick().Name + ", incluindo acessórios", other[i%len(other)].Title} {
			lines = append(lines, fmt.Sprintf(`{"title":%s}`, codec.Encode(title)))
		}
	}
	return ready(func() error {
		for cursor := ""; ; {
			page, err := door.tool("match_catalog", fmt.Sprintf(`{"lines":[%s],"cursor":%q}`, strings.Join(lines, ","), cursor))
			if cursor = page.Get("nextCursor").Str; err != nil || cursor == "" {
				return err
			}
		}
	})
}
