package record

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// searchFacets are the fields of the facets that the index holds. A search checks any other on the records that it finds.
var searchFacets = []string{"type", "status", "kind", "role", "supplierId", "customerId", "projectId"}

func indexedFacets(facets []string) []string {
	return slices.DeleteFunc(slices.Clone(facets), func(facet string) bool {
		field, _, _ := strings.Cut(facet, "=")
		return !slices.Contains(searchFacets, field)
	})
}

func (r *Kind[R]) entry(record R) search.Entry {
	meta := record.Base()
	return search.Entry{
		ID:    string(meta.ID),
		Class: search.Class{Kind: r.Name, Standing: r.Standing, Archived: meta.Archived, Unit: optional(r.Unit, record)},
		Terms: r.Terms(record).Facet(indexedFacets(optional(r.Facets, record))...),
	}
}

// index makes a record's next state searchable with the change, unless it is found just as before.
func (r *Kind[R]) index(c *access.Change, row store.Row, before, after R) {
	if r.Terms == nil {
		return
	}
	var none R
	entry, meta := r.entry(after), after.Base()
	if before != none && entry.FoundAlike(r.entry(before)) {
		return
	}
	if before != none && before.Base().Version == meta.Version {
		// With no new version, only a later time tells this entry from the last.
		meta.UpdatedAt = slices.MaxFunc([]time.Time{c.At, meta.UpdatedAt.Add(time.Millisecond), meta.CreatedAt.Add(time.Millisecond)}, time.Time.Compare)
	}
	entry.Version, entry.Created = entryVersion(meta), store.OrderMicros(row.Order)
	batch := access.Gather[indexBatch](c)
	batch.entries = append(batch.entries, entry)
}

// entryVersion orders a record's states by version, and within one by time.
func entryVersion(meta *model.Meta) uint64 {
	const ageBits = 41
	return uint64(meta.Version)<<ageBits | uint64(min(max(meta.UpdatedAt.Sub(meta.CreatedAt).Milliseconds(), 0), 1<<ageBits-1))
}

// indexBatch turns all the entries of a change into one segment, or into several if they are many.
type indexBatch struct {
	entries []search.Entry
	written storedSegments
}

// Flush implements access.Gatherer.
func (b *indexBatch) Flush(c *access.Change) {
	if len(b.entries) == 0 {
		return
	}
	writes, stored := indexRows(c.Org.ID).replace(nil, search.Build(b.entries))
	c.Write(writes...)
	maps.Copy(stored, b.written)
	*b = indexBatch{written: stored}
}

// mergeTimeout is how long a save that is already stored may wait for a merge.
const mergeTimeout = 2 * time.Second

// Committed implements access.Gatherer. Writers merge, so that a search never
// writes. A merge that fails or loses a race is left to a later save.
func (b *indexBatch) Committed(ctx context.Context, t *access.Tenant) {
	kept := keptIndexOf(t)
	kept.add(t, b.written)
	evictIndexes(t)
	// An instance looks at its first save, since it may make no other.
	if kept.saves.Add(1)%search.FanIn != 1 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, mergeTimeout)
	defer cancel()
	if m, err := indexRows(t.Org.ID).planMerge(ctx, t); err == nil && len(m.writes) > 0 && t.Rearrange(ctx, m.writes...) == nil {
		kept.noteMerge(m)
	}
}

// mergeInto adds the merge that is due to a batch of a rebuild, which no save follows.
func (r *Kind[R]) mergeInto(ctx context.Context, c *access.Change) error {
	if r.Terms == nil {
		return nil
	}
	m, err := indexRows(c.Org.ID).planMerge(ctx, c)
	c.Write(m.writes...)
	return err
}
