package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	// inCollection takes a collection's path.
	inCollection = ` collection = (SELECT number FROM collections WHERE path = ?2)`
	selectRows   = `SELECT r.id, ord, revision, expires, counts, data, iif(?1, tags, '') FROM `
	selectByID   = selectRows + `rows r WHERE` + inCollection + ` AND id = ?3`
	selectByIDs  = selectRows + `json_each(?3) s CROSS JOIN rows r ON r.id = s.value WHERE` + inCollection
	selectPage   = selectRows + `rows r WHERE` + inCollection + ` AND ord < ?3 ORDER BY ord DESC LIMIT +?4`
	selectSeqs   = selectRows + `json_each(?3) s CROSS JOIN rows r ON seq = s.value WHERE` + inCollection

	selectCollections = `SELECT substr(path, length(?1) + 1) FROM collections
		WHERE substr(path, 1, length(?1)) = ?1 AND EXISTS (SELECT 1 FROM rows WHERE collection = number)`

	aboveAll = "\U0010FFFF"
)

// Get implements store.Store.
func (s *Store) Get(ctx context.Context, keys ...store.Key) (rows []store.Row, err error) {
	err = s.reader.transact(ctx, func(t *transaction) (err error) {
		rows, err = t.get(keys)
		return err
	})
	return rows, failure(err)
}

// Query implements store.Store.
func (s *Store) Query(ctx context.Context, query store.Query) (rows []store.Row, err error) {
	err = s.reader.transact(ctx, func(t *transaction) (err error) {
		rows, err = t.query(query)
		return err
	})
	return rows, failure(err)
}

// Collections implements store.Store.
func (s *Store) Collections(ctx context.Context, org string) (names []store.Collection, err error) {
	scan := func(from *sql.Rows) error {
		names = append(names, "")
		return from.Scan(&names[len(names)-1])
	}
	err = s.reader.transact(ctx, func(t *transaction) error { return t.each(scan, selectCollections, collectionPath(org, "")) })
	return names, failure(err)
}

func (t *transaction) get(keys []store.Key) ([]store.Row, error) {
	rows, places := make([]store.Row, len(keys)), map[store.Key][]int{}
	for i, key := range keys {
		if err := key.Check(); err != nil {
			return nil, err
		}
		rows[i].Key, key.ID = key, ""
		places[key] = append(places[key], i)
	}
	for in, at := range places {
		if err := t.fill(rows, collectionPath(in.Org, in.Collection), at); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// fill reads the rows at some places, which are all of one collection, in one statement.
func (t *transaction) fill(rows []store.Row, collection string, places []int) error {
	query, wanted := selectByID, rows[places[0]].Key.ID
	if len(places) > 1 {
		ids := make([]string, len(places))
		for i, at := range places {
			ids[i] = rows[at].Key.ID
		}
		query, wanted = selectByIDs, string(codec.Encode(ids))
	}
	// The rows that exist come in the order in which they were asked for.
	return t.each(func(from *sql.Rows) error {
		found := store.Row{Key: rows[places[0]].Key}
		err := scanRow(from, &found, true)
		for err == nil && len(places) > 0 {
			at := places[0]
			if places = places[1:]; rows[at].Key == found.Key {
				rows[at] = found
				break
			}
		}
		return err
	}, query, false, collection, wanted)
}

func (t *transaction) query(query store.Query) (rows []store.Row, err error) {
	if err := query.Check(); err != nil {
		return nil, err
	}
	scan := func(from *sql.Rows) error {
		rows = append(rows, store.Row{Key: store.Key{Org: query.Org, Collection: query.Collection}})
		return scanRow(from, &rows[len(rows)-1], !query.ToDelete)
	}
	collection, before := collectionPath(query.Org, query.Collection), cmp.Or(query.Before, aboveAll)
	if len(query.AnyTag) == 0 {
		err = t.each(scan, selectPage, query.WithTags, collection, before, query.Limit)
		return rows, err
	}
	seqs, err := t.tagged(collection, query.AnyTag, before, query.Limit)
	if err == nil && len(seqs) > 0 {
		err = t.each(scan, selectSeqs, query.WithTags, collection, string(codec.Encode(seqs)))
	}
	return rows, err
}

func scanRow(from *sql.Rows, row *store.Row, withCounts bool) error {
	var (
		expires sql.NullInt64
		counts  []byte
		tags    string
	)
	err := from.Scan(&row.Key.ID, &row.Order, (*int64)(&row.Revision), &expires, &counts, &row.Data, &tags)
	if expires.Valid {
		row.ExpiresAt = time.UnixMicro(expires.Int64).UTC()
	}
	row.Tags = splitTags(tags)
	if err != nil || counts == nil || !withCounts {
		return err
	}
	if err := json.Unmarshal(counts, &row.Counts); err != nil {
		return store.Damaged(row.Key, err)
	}
	return nil
}
