package record

import (
	"context"
	"iter"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// anyTag is a store whose queries take any number of tags.
type anyTag struct{ store.Querier }

// Query splits the tags among queries that run at once, and merges their pages.
func (db anyTag) Query(ctx context.Context, query store.Query) ([]store.Row, error) {
	if len(query.AnyTag) <= store.MaxQueryTags {
		return db.Querier.Query(ctx, query)
	}
	pages, err := db.each(ctx, query, slices.Collect(slices.Chunk(query.AnyTag, store.MaxQueryTags)))
	rows := slices.Concat(pages...)
	slices.SortFunc(rows, func(a, b store.Row) int { return strings.Compare(b.Order, a.Order) })
	rows = slices.CompactFunc(rows, func(a, b store.Row) bool { return a.Key == b.Key })
	return rows[:min(len(rows), query.Limit)], err
}

// each runs the query with each set of tags at once.
func (db anyTag) each(ctx context.Context, query store.Query, lookups [][]string) ([][]store.Row, error) {
	pages := make([][]store.Row, len(lookups))
	var group errgroup.Group
	for i, tags := range lookups {
		narrowed := query
		narrowed.AnyTag = tags
		group.Go(func() (err error) { pages[i], err = db.Query(ctx, narrowed); return err })
	}
	return pages, group.Wait()
}

// sparsest runs the query with each lookup at once. Each holds every match, so
// it keeps the page that reaches furthest back. Repeated from there, the
// lookups take turns to skip what the others would have to read.
func sparsest(ctx context.Context, db store.Querier, query store.Query, lookups [][]string) (rows []store.Row, err error) {
	pages, err := anyTag{db}.each(ctx, query, lookups)
	if err != nil {
		return nil, err
	}
	for _, page := range pages {
		if len(page) < query.Limit {
			return page, nil
		}
		if last := query.Limit - 1; rows == nil || page[last].Order < rows[last].Order {
			rows = page
		}
	}
	return rows, nil
}

// Tagged returns every record that has one of tags, as it is stored, newest first.
func (r *Kind[R]) Tagged(ctx context.Context, tenant *access.Tenant, tags ...string) ([]R, error) {
	return TaggedAs[R](ctx, tenant, r.Collection, tags...)
}

// TaggedAs is Tagged for a type with only some of a record's fields, which is quicker to decode.
func TaggedAs[T any](ctx context.Context, tenant *access.Tenant, collection store.Collection, tags ...string) (records []T, err error) {
	if len(tags) == 0 {
		return nil, nil
	}
	for record, err := range walk[T](ctx, tenant, collection, tags, MaxRowsRead) {
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, nil
}

// near returns the other records with one of tags, but for archived ones.
func (r *Kind[R]) near(ctx context.Context, tenant *access.Tenant, tags []string, self model.ID) ([]R, error) {
	ignored := func(record R) bool { return record.Base().ID == self || record.Base().Archived }
	if r.EnoughNeighbours == 0 {
		records, err := r.Tagged(ctx, tenant, tags...)
		return slices.DeleteFunc(records, ignored), err
	}
	var looking errgroup.Group
	found := make([][]R, len(tags))
	for i, tag := range tags {
		looking.Go(func() error {
			for record, err := range walk[R](ctx, tenant, r.Collection, []string{tag}, r.EnoughNeighbours) {
				if err != nil {
					return err
				}
				if !ignored(record) {
					found[i] = append(found[i], record)
				}
				if len(found[i]) == r.EnoughNeighbours {
					break
				}
			}
			return nil
		})
	}
	err := looking.Wait()
	return slices.Concat(found...), err
}

// walk yields the records that have one of tags, newest first, reading a page at a time.
func walk[R any](ctx context.Context, tenant *access.Tenant, collection store.Collection, tags []string, page int) iter.Seq2[R, error] {
	return func(yield func(R, error) bool) {
		for row, err := range store.Walk(ctx, anyTag{tenant}, store.Query{Collection: collection, AnyTag: tags, Limit: page}) {
			var record R
			if err == nil {
				record, err = store.Decode[R](row)
			}
			if !yield(record, err) || err != nil {
				return
			}
		}
	}
}
