package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/tidwall/gjson"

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
	// all holds the two catalogs on SQLite, and then on the emulator.
	all := make([]searchFigures, 4)
	for i, items := range []int{smallCatalog, b.records} {
		local, err := b.stock(items)
		if err != nil {
			return err
		}
		hosted, err := b.moved(local, onFirestore(host))
		if err != nil {
			return err
		}
		for j, firm := range []stocked{local, hosted} {
			if err := b.section(func(b *bench) (err error) { all[i+2*j], err = b.searchIn(firm); return err }); err != nil {
				return err
			}
			log.Printf("%+v", all[i+2*j])
		}
	}
	small, large := grouped(smallCatalog), grouped(b.records)
	table("Search", "Measure", "SQLite, "+small+" items", large, "Emulator, "+small, large, "Target")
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
	reads, first := []string{"Documents that a warm search reads"}, []string{"Exact names and codes that come first, at the worst door"}
	for _, measured := range all {
		reads, first = append(reads, grouped(measured.reads)), append(first, grouped(measured.first))
	}
	row(append(reads, verdict("40", !slices.ContainsFunc(all, func(f searchFigures) bool { return f.reads > 40 })))...)
	row(append(first, verdict(grouped(exactQueries), !slices.ContainsFunc(all, func(f searchFigures) bool { return f.first < exactQueries })))...)
	return nil
}

func (b *bench) stock(items int) (firm stocked, err error) {
	log.Printf("stocking %d items", items)
	firm = stocked{env: b.newLocalStore(), items: searchtest.Fittings(items), meter: &workload.Meter{}}
	if firm.Firm, err = b.generate(firm.env, workload.Size{Jobs: 1}, firm.meter.Wrap); err != nil {
		return firm, err
	}
	for batch := range slices.Chunk(firm.items, 500) {
		firm.Call("import_rows", fmt.Sprintf(`{"as":"catalog","idempotencyKey":%q,"rows":%s}`, batch[0].Code, codec.Encode(batch)))
	}
	return firm, firm.Err()
}

// moved restores a firm on the emulator. An import there would time out, since the emulator scans a whole collection for each query.
func (b *bench) moved(local stocked, env []string) (firm stocked, err error) {
	log.Printf("moving %d items to the emulator", len(local.items))
	firm = stocked{env: env, items: local.items, meter: &workload.Meter{}}
	opened, err := b.open(env, firm.meter.Wrap)
	if err == nil {
		firm.Firm, err = local.MoveTo(opened, filepath.Join(local.App.Settings.DataDir, "firm.jsonl.gz"))
	}
	return firm, err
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
	doors, err := b.searchDoors(firm, s)
	if err == nil {
		f.first, err = fewestFirst(doors, pick)
	}
	if err != nil {
		return f, err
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

// finder returns the name of the first record that a query finds.
type finder func(text string) (string, error)

// searchDoors returns each way to search.
func (b *bench) searchDoors(firm stocked, s server) (map[string]finder, error) {
	web := b.door(s.url, firm.Key)
	browser, err := served{firm.Firm, web}.signIn()
	if err != nil {
		return nil, err
	}
	stdio, err := b.stdio(b.aedifica(firm.env, "mcp"), firm.Key)
	tool := func(door rpc, name, path string) finder {
		return func(text string) (string, error) {
			page, err := door.tool(name, query(text))
			return page.Get(path).Str, err
		}
	}
	console := func(path string) finder {
		return func(text string) (string, error) {
			html, err := browser.do(http.MethodGet, "/app/"+string(firm.Owner.OrgID)+path+"?query="+url.QueryEscape(text), "")
			if err != nil {
				return "", err
			}
			page, err := goquery.NewDocumentFromReader(bytes.NewReader(html))
			if err != nil {
				return "", err
			}
			return page.Find(".entries a").First().Text(), nil
		}
	}
	return map[string]finder{
		"search_catalog": tool(web.mcp(), "search_catalog", "items.0.name"),
		"search_global":  tool(web.mcp(), "search_global", "items.0.title"),
		"search":         tool(web.mcp(), "search", "results.0.title"),
		"stdio":          tool(stdio, "search_catalog", "items.0.name"),
		"REST": func(text string) (string, error) {
			page, err := web.do(http.MethodGet, "/v1/search?query="+url.QueryEscape(text), "")
			return gjson.GetBytes(page, "items.0.title").Str, err
		},
		"the console's search":  console("/search"),
		"the console's catalog": console("/catalog"),
	}, err
}

// fewestFirst asks each door for exact names and codes, and returns how many came first at the worst.
func fewestFirst(doors map[string]finder, pick func() searchtest.Item) (int, error) {
	missed, most := map[string]int{}, 0
	for i := range exactQueries {
		item := pick()
		text := []string{item.Name, item.Code}[i%2]
		for name, find := range doors {
			first, err := find(text)
			if err != nil {
				return 0, fmt.Errorf("%s: %w", name, err)
			}
			if first != item.Name {
				log.Printf("%s puts %q first for %q", name, first, text)
				missed[name]++
				most = max(most, missed[name])
			}
		}
	}
	return exactQueries - most, nil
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
