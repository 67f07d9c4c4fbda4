package sheet

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

// maxBatchBytes leaves room in a request of 1 MB for all that surrounds the rows.
const maxBatchBytes = 900_000

// batch is the rows of one call, and what its dry run, and later the call itself, said.
type batch struct {
	entries []entry
	// version is what the caller saw of a document. Only the first batch has it, since that moves the document on.
	version int
	result  imports.Imported
	// paired are the draft's lines that the other batches have.
	paired []int
}

// call encodes the batch. The JSON is not kept: rows that share one long text are many times their file's size.
func (b *batch) call(target imports.ImportTarget, dryRun bool) imports.Import {
	target.Version, target.DryRun = b.version, dryRun
	rows := make([]jsontext.Value, len(b.entries))
	for i, e := range b.entries {
		rows[i] = e.encode()
	}
	return imports.Import{ImportTarget: target, Rows: rows, Paired: b.paired, FromFile: true}
}

// rowInFile turns the number of one of a batch's rows into the file's.
func (b *batch) rowInFile(number int) int {
	return b.entries[min(max(number, 1), len(b.entries))-1].row
}

// batches cuts the rows into calls, by their count and their bytes, and keeps each family in one.
func (f *File) batches(version int) []*batch {
	last, bytes := &batch{version: version}, 0
	batches := []*batch{last}
	add := func(family []entry) {
		size := weigh(family)
		if len(last.entries)+len(family) > imports.MaxImportRows || bytes+size > maxBatchBytes {
			last, bytes = &batch{}, 0
			batches = append(batches, last)
		}
		last.entries, bytes = append(last.entries, family...), bytes+size
	}
	families := map[uint64][]entry{}
	for _, e := range f.entries {
		if e.family != 0 {
			families[e.family] = append(families[e.family], e)
		}
	}
	for i, e := range f.entries {
		switch family := families[e.family]; {
		case e.family == 0:
			add(f.entries[i : i+1])
		case len(family) <= imports.MaxImportRows && weigh(family) <= maxBatchBytes:
			add(family)
		default:
			for _, member := range family {
				add([]entry{member.alone()})
			}
		}
		delete(families, e.family)
	}
	return batches
}

// alone returns a row that leaves its family. It is then known by its key only, and never taken for another.
func (e entry) alone() entry {
	e.family, e.pairs = 0, slices.Clone(e.pairs)
	for i := 0; i < len(e.pairs); i += 2 {
		if e.pairs[i] == rowKey {
			e.pairs[i] = importKey
		}
	}
	return e
}

// weigh returns about the bytes of the rows' JSON.
func weigh(entries []entry) (bytes int) {
	for _, e := range entries {
		bytes += len(`{"address":{}},[][]`)
		for _, text := range e.pairs {
			bytes += len(text) + len(`"":`) + strings.Count(text, `"`) + strings.Count(text, `\`) + strings.Count(text, "\n")
		}
	}
	return bytes
}

// halves splits a batch that is too heavy for one commit, between two families if it has two.
func (b *batch) halves() []*batch {
	cut := len(b.entries) / 2
	for cut < len(b.entries) && b.entries[cut].family != 0 && b.entries[cut].family == b.entries[cut-1].family {
		cut++
	}
	if cut == len(b.entries) {
		if cut = slices.IndexFunc(b.entries, func(e entry) bool { return e.family == b.entries[cut-1].family }); cut == 0 {
			for i, e := range b.entries {
				b.entries[i] = e.alone()
			}
			cut = len(b.entries) / 2
		}
	}
	return []*batch{{entries: b.entries[:cut]}, {entries: b.entries[cut:]}}
}
