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
	cold, coldCPU, memory, warm, slowest, matching float64
	first, reads                                   int
}

// search times finding and matching, on both stores.
func (b *bench) search() error {
	host, err := b.firestore()
	if err != nil {
		return err
	}
	var all []searchFigures
	for _, env := range []func() []string{b.newLocalStore, func() []string { return onFirestore(host) }} {
		for _, items := range []int{smallCatalog, b.records} {
			var measured searchFigures
			err := b.section(func(b *bench) error {
				firm, err := b.stock(env(), items)
				if err == nil {
					measured, err = b.searchIn(firm)
				}
				return err
			})
			if all = append(all, measured); err != nil {
				return err
			}
		}
	}
	small, large := grouped(smallCatalog), grouped(b.records)
	table("Search", "Measure", "SQLite, "+small+" items", large, "Emulator, "+small, large, "Target")
	line := func(name, target string, smallLimit, largeLimit float64, value func(searchFigures) float64) {
		values, met := make([]float64, len(all)), true
		for i, measured := range all {
			values[i] = value(measured)
			// The emulator takes several ms to answer at all, which says nothing of production.
			met = met && (i >= 2 || values[i] < []float64{smallLimit, largeLimit}[i])
		}
		row(append(figures(name, values), verdict(target, met))...)
	}
	line("Warm search, median ms", "5 on SQLite", 5, 5, func(f searchFigures) float64 { return f.warm })
	line("The slowest sort of query, median ms", "5 on SQLite", 5, 5, func(f searchFigures) float64 { return f.slowest })
	line("First search of an instance, ms", "100 and 1,000", 100, 1000, func(f searchFigures) float64 { return f.cold })
	line("Its CPU time, ms", "100 and 1,000", 100, 1000, func(f searchFigures) float64 { return f.coldCPU })
	line("Growth of peak memory, MiB", "100", 100, 100, func(f searchFigures) float64 { return f.memory })
	line("Matching "+grouped(billLines)+" lines, all pages, ms", "300 on SQLite", 300, 300, func(f searchFigures) float64 { return f.matching })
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
	memoryBefore, err1 := residentMiB(s.PID(), "VmHWM")
	cpuBefore, err2 := cpuTime(s.PID())
	began := time.Now()
	_, err = door.tool("search_catalog", query("tubo pvc"))
	f.cold = milliseconds(time.Since(began))
	cpuAfter, err3 := cpuTime(s.PID())
	if err := errors.Join(err, err1, err2, err3); err != nil {
		return f, err
	}
	f.coldCPU = milliseconds(cpuAfter - cpuBefore)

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
	times, err := medians(b.samples, append(trials, matchingAll(door, pick))...)
	if err != nil {
		return f, err
	}
	searches := slices.Sorted(slices.Values(times[:len(trials)]))
	f.warm, f.slowest, f.matching = searches[len(searches)/2], searches[len(searches)-1], times[len(trials)]
	memoryAfter, err := residentMiB(s.PID(), "VmHWM")
	f.memory = memoryAfter - memoryBefore

	find := func() { firm.Call("search_catalog", query("tubo pvc")) }
	find()
	f.reads = firm.meter.Measure(0, find).Reads
	return f, errors.Join(err, firm.Err())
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
