package imports

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	// smallPool is how many records are read whole, in place of a query for every 30 tags.
	smallPool = 200
	// maxLookalikes bounds what one query may find.
	maxLookalikes   = 5000
	parallelQueries = 40
	// anyRecord is the pool of a whole collection.
	anyRecord = ""
	// someOnly is in place of a pool, for tags that only a warning depends on: one page for the first of them is enough.
	someOnly = "some"
)

// wanted holds the tags to look for, by a pool: a tag that every record with one of them has.
type wanted map[string][]string

func (w wanted) add(pool string, tags ...string) { w[pool] = append(w[pool], tags...) }

// lookUp returns the records with the wanted tags, archived ones too, and perhaps others of their pools.
func lookUp[R model.Record](ctx context.Context, tenant *access.Tenant, collection store.Collection, tags wanted) ([]R, error) {
	var pools, narrow []store.Query
	var behind [][]store.Query
	for pool, all := range tags {
		var queries []store.Query
		for some := range slices.Chunk(record.Distinct(record.Present(all...)), store.MaxQueryTags) {
			queries = append(queries, store.Query{Collection: collection, AnyTag: some, Limit: record.MaxRowsRead})
		}
		if pool == someOnly && queries != nil {
			queries = queries[:1]
			queries[0].Limit = smallPool
		}
		if len(queries) > 1 {
			pools, behind = append(pools, store.Query{Collection: collection, AnyTag: record.Present(pool), Limit: smallPool}), append(behind, queries)
		} else {
			narrow = append(narrow, queries...)
		}
	}
	first, err := runQueries(ctx, tenant, append(pools, narrow...))
	if err != nil {
		return nil, err
	}
	narrow = nil
	for i := range pools {
		if len(first[i]) == smallPool {
			first[i], narrow = nil, append(narrow, behind[i]...)
		}
	}
	second, err := runQueries(ctx, tenant, narrow)
	if err != nil {
		return nil, err
	}
	var records []R
	seen := map[string]bool{}
	for _, row := range slices.Concat(append(first, second...)...) {
		if !seen[row.Key.ID] {
			seen[row.Key.ID] = true
			found, err := store.Decode[R](row)
			if err != nil {
				return nil, err
			}
			records = append(records, found)
		}
	}
	return records, nil
}

// runQueries runs queries together. Of a pool it reads one page, and of the others all.
func runQueries(ctx context.Context, tenant *access.Tenant, queries []store.Query) ([][]store.Row, error) {
	found := make([][]store.Row, len(queries))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelQueries)
	for i, query := range queries {
		group.Go(func() (err error) {
			if query.Limit == smallPool {
				found[i], err = tenant.Query(ctx, query)
				return err
			}
			for row, err := range store.Walk(ctx, tenant, query) {
				if err != nil {
					return err
				}
				if found[i] = append(found[i], row); len(found[i]) > maxLookalikes {
					return fault.New(fault.TooLarge, msgTooManyLookalikes.With(maxLookalikes))
				}
			}
			return nil
		})
	}
	return found, group.Wait()
}
