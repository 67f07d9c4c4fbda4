package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/aedifica/aedifica/functions/internal/search/searchtest"
	"github.com/aedifica/aedifica/functions/internal/tools/workload"
)

// scale shows how time grows with a firm's records and a document's positions.
func (b *bench) scale() error {
	if err := b.moreRecords(); err != nil {
		return err
	}
	firm, err := b.serveLocal(workload.Small)
	if err != nil {
		return err
	}
	growth, err := medians(b.samples, firm.lineEdit(500), firm.lineEdit(5000), firm.pdf(500), firm.pdf(5000))
	if err = errors.Join(firm.Err(), err); err != nil {
		return err
	}
	table("Ten times the positions, median ms", "Job", "500 positions", "5,000", "Growth", "Target")
	growthRow("Change one line", growth[0], growth[1], 12)
	growthRow("Download the PDF", growth[2], growth[3], 12)

	large, err := medians(b.samples, firm.lineEdit(2000), firm.pdf(100))
	if err = errors.Join(firm.Err(), err); err != nil {
		return err
	}
	table("Large jobs", "Job", "Measured", "Target")
	row("Change one of 2,000 lines, ms", figure(large[0]), verdict("100", large[0] <= 100))
	row("Download a PDF of 100 lines, ms", figure(large[1]), verdict("50", large[1] <= 50))
	if err := b.largeCatalog(b.records / 2); err != nil {
		return err
	}
	return b.storedForAnEdit()
}

// storedForAnEdit is the mean of what edits of a long quote add to the store for good.
func (b *bench) storedForAnEdit() error {
	var meter workload.Meter
	firm, err := b.generate(b.newLocalStore(), workload.Size{Jobs: 1}, meter.Wrap)
	if err != nil {
		return err
	}
	const positions, edits = 5000, 20
	quote, kept := firm.Quote(positions), 0
	for n := range edits {
		version := n + 1
		// Every twentieth line is a section.
		line := n*positions/edits/20*20 + 1
		args := fmt.Sprintf(`{"id":%q,"version":%d,"patch":{"editor":{"keepOthers":true,"positions":[{"id":"line%d","quantity":"77"}]}}}`, quote, version, line)
		kept += meter.Measure(0, func() { firm.Call("update_draft_positions", args) }).KeptBytes
	}
	row("Stored for one edit of 5,000 lines, KB", figure(float64(kept)/edits/1000), verdict("20", kept <= edits*20_000))
	return firm.Err()
}

func growthRow(name string, before, after, limit float64) {
	row(name, figure(before), figure(after), times(after/before), verdict(fmt.Sprintf("at most %gx", limit), after/before <= limit))
}

func (b *bench) moreRecords() error {
	tenth, err := b.serveLocal(workload.Of(b.records / 10))
	if err != nil {
		return err
	}
	whole, err := b.serveLocal(workload.Of(b.records))
	if err != nil {
		return err
	}
	table("Ten times the records, median ms", "Operation", grouped(b.records/10)+" records", grouped(b.records), "Growth", "Target")
	for _, name := range []string{"get_contact", "list_contacts", "search_global", "search_catalog", "create_contact", "create_catalog_item"} {
		// These take under a millisecond, and need more samples to tell apart.
		middles, err := medians(10*b.samples, tenth.asTool(tenth.web.mcp(), name), whole.asTool(whole.web.mcp(), name))
		if err != nil {
			return err
		}
		growthRow(code(name), middles[0], middles[1], 1.5)
	}
	return nil
}

func (s served) lineEdit(positions int) trial {
	quote := s.Quote(positions)
	return calling(s.web.mcp(), "update_draft_positions", func() string { return s.LineEdit(quote) })
}

func (s served) pdf(positions int) trial {
	link := s.Call("render_document_pdf_link", `{"id":"`+s.Quote(positions)+`"}`).Get("url").Str
	_, path, _ := strings.Cut(link, "/v1/")
	return s.web.getting("/v1/" + path)
}

// largeCatalog times one import_file of varied names into an empty firm, up to its first search, and then single writes among them.
func (b *bench) largeCatalog(rows int) error {
	lines := [][]string{{"code", "name", "unit", "unitPrice"}}
	for n, item := range searchtest.Fittings(rows) {
		_, _, price := workload.Article(n)
		lines = append(lines, []string{item.Code, item.Name, "un", price})
	}
	var text strings.Builder
	path := filepath.Join(b.dir, "prices.csv")
	if err := errors.Join(csv.NewWriter(&text).WriteAll(lines), os.WriteFile(path, []byte(text.String()), 0o600)); err != nil {
		return err
	}
	door, err := b.stdio(b.aedifica(append(b.newLocalStore(), "AEDIFICA_ALLOWED_DIRS="+b.dir), "mcp", "--local"), "")
	if err != nil {
		return err
	}
	began := time.Now()
	result, err := door.tool("import_file", fmt.Sprintf(`{"as":"catalog","path":%q,"idempotencyKey":"prices"}`, path))
	if err == nil && int(result.Get("created").Int()) != rows {
		err = fmt.Errorf("importing %d rows gave %.500s", rows, result.Raw)
	}
	if err != nil {
		return err
	}
	found, err := door.tool("search_catalog", query(lines[rows][0]))
	if err != nil {
		return err
	}
	took := time.Since(began).Seconds()
	row("Import "+grouped(rows)+" varied catalog rows, and find one, s", figure(took), verdict("3 for 50,000", took <= 3*float64(rows)/50_000))

	created, version := 0, 0
	writes, err := medians(10*b.samples,
		calling(door, "create_catalog_item", func() string {
			created++
			code, name, _ := workload.Article(created)
			return fmt.Sprintf(`{"data":{"type":"materials","code":%q,"name":%q},"idempotencyKey":%[1]q}`, code, name)
		}),
		calling(door, "update_catalog_item", func() string {
			version++
			return fmt.Sprintf(`{"id":%s,"version":%d,"patch":{"unitPrice":%[2]d}}`, found.Get("items.0.id").Raw, version)
		}))
	if err == nil {
		row("A create among them, against an update", times(writes[0]/writes[1]), verdict("1.4x", writes[0] <= 1.4*writes[1]))
	}
	return err
}
