package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	selectNumber  = `SELECT number FROM collections WHERE path = ?`
	insertNumber  = `INSERT INTO collections (path) VALUES (?) RETURNING number`
	selectPresent = `SELECT seq, revision, ord, tags, counts FROM rows WHERE collection = ? AND id = ?`
	insertRow     = `INSERT INTO rows (ord, revision, expires, counts, data, tags, collection, id) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT DO NOTHING`
	updateRow = `UPDATE rows SET ord = ?, revision = ?, expires = ?, counts = ?, data = ?, tags = ? WHERE seq = ?`
	deleteRow = `DELETE FROM rows WHERE seq = ?`
	// Rows that expire have no tags, so no postings.
	sweepExpired = `DELETE FROM rows WHERE seq IN (SELECT seq FROM rows WHERE expires < ? LIMIT 1000)`

	countName = "n"
)

// present is what a write needs to know of the row that it replaces.
type present struct {
	seq      int64
	revision store.Revision
	order    string
	tags     string
	counts   []byte
}

// Commit implements store.Store.
func (s *Store) Commit(ctx context.Context, writes ...store.Write) error {
	if err := store.CheckWrites(writes); err != nil {
		return err
	}
	defer s.checkpoints.schedule()
	return s.write(ctx, s.durable, func(t *transaction) error {
		for _, write := range writes {
			if _, err := t.apply(write); err != nil {
				return err
			}
		}
		return t.savePostings()
	})
}

// CountUp implements store.Store.
func (s *Store) CountUp(ctx context.Context, key store.Key, expiresAt time.Time, unchanged ...store.Row) (int64, error) {
	write := store.Add(key, map[string]int64{countName: 1})
	write.Row.ExpiresAt = expiresAt
	writes := append(store.Guards(unchanged...), write)
	if err := store.CheckWrites(writes); err != nil {
		return 0, err
	}
	var written store.Row
	err := s.write(ctx, s.quick, func(t *transaction) (err error) {
		for i := 0; i < len(writes) && err == nil; i++ {
			written, err = t.apply(writes[i])
		}
		return err
	})
	return written.Counts[countName], err
}

func (s *Store) write(ctx context.Context, connections *pool, work func(*transaction) error) error {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return failure(connections.transact(ctx, func(t *transaction) error {
		if err := work(t); err != nil || time.Since(s.sweptAt) < time.Minute {
			return err
		}
		s.sweptAt = time.Now()
		_, err := t.exec(sweepExpired, s.sweptAt.UnixMicro())
		return err
	}))
}

// numberOf returns a collection's number, which its first write gives it.
func (t *transaction) numberOf(path string) (number int64, err error) {
	number = t.numbers[path]
	for _, query := range []string{selectNumber, insertNumber} {
		if number == 0 && err == nil {
			err = t.each(func(from *sql.Rows) error { return from.Scan(&number) }, query, path)
		}
	}
	t.numbers[path] = number
	return number, err
}

// apply carries out a write and returns the row that it left.
func (t *transaction) apply(write store.Write) (store.Row, error) {
	row := write.Row
	collection, err := t.numberOf(collectionPath(row.Key.Org, row.Key.Collection))
	if err != nil {
		return row, err
	}
	var old present
	if write.Action == store.ActionPut && write.Checked && !row.Exists() {
		// The insert itself finds a row that is in the way.
		return row, t.put(collection, old, row)
	}
	scan := func(from *sql.Rows) error {
		return from.Scan(&old.seq, (*int64)(&old.revision), &old.order, &old.tags, &old.counts)
	}
	if err := t.each(scan, selectPresent, collection, row.Key.ID); err != nil {
		return row, err
	}
	if write.Checked && old.revision != row.Revision {
		return row, store.ErrConflict
	}
	switch write.Action {
	case store.ActionGuard:
		return row, nil
	case store.ActionDelete:
		if _, err := t.exec(deleteRow, old.seq); err != nil {
			return row, err
		}
		return row, t.repost(collection, old, store.Row{})
	case store.ActionAdd:
		row.Counts = map[string]int64{}
		if old.counts != nil {
			if err := json.Unmarshal(old.counts, &row.Counts); err != nil {
				return row, err
			}
		}
		for name, n := range write.Row.Counts {
			row.Counts[name] += n
		}
		for _, name := range write.Drop {
			delete(row.Counts, name)
		}
		if row.Overfull() {
			return row, fmt.Errorf("sqlite: a row of %s cannot hold %d counts", row.Key.Collection, len(row.Counts))
		}
	case store.ActionPut:
	}
	return row, t.put(collection, old, row)
}

func (t *transaction) put(collection int64, old present, row store.Row) error {
	var counts []byte
	if len(row.Counts) > 0 {
		counts = codec.Encode(row.Counts)
	}
	expires := sql.NullInt64{Int64: row.ExpiresAt.UnixMicro(), Valid: !row.ExpiresAt.IsZero()}
	// A random revision differs from the last one even after a delete.
	revision := 1 + rand.Int64N(math.MaxInt64)
	tags := strings.Join(row.Tags, tagSeparator)
	if old.revision != 0 {
		if _, err := t.exec(updateRow, row.SortOrder(), revision, expires, counts, row.Data, tags, old.seq); err != nil {
			return err
		}
		return t.repost(collection, old, row)
	}
	result, err := t.exec(insertRow, row.SortOrder(), revision, expires, counts, row.Data, tags, collection, row.Key.ID)
	if err != nil {
		return err
	}
	if inserted, err := result.RowsAffected(); inserted == 0 {
		return cmp.Or(err, store.ErrConflict)
	}
	if old.seq, err = result.LastInsertId(); err != nil {
		return err
	}
	return t.repost(collection, old, row)
}
