package sqlite

import (
	"context"
	"database/sql"
	"hash/maphash"
	"slices"
	"strings"
)

// posted is one row under one tag, as both tables can tell it.
type posted struct {
	collection      int64
	tag, stem, text string
}

// eachTagged visits every row that has tags.
func (t *transaction) eachTagged(visit func(collection int64, tags []string, row entry)) error {
	return t.each(func(from *sql.Rows) error {
		var (
			collection int64
			tags       string
			row        entry
		)
		err := from.Scan(&collection, &tags, &row.order, &row.seq)
		visit(collection, slices.Compact(slices.Sorted(slices.Values(splitTags(tags)))), row)
		return err
	}, `SELECT collection, tags, ord, seq FROM rows WHERE tags != ''`)
}

// PostingsAgree reports whether the postings list exactly the rows' tags.
func (s *Store) PostingsAgree(ctx context.Context) (bool, error) {
	// Sums of hashes compare the two tables without holding either.
	seed, difference := maphash.MakeSeed(), uint64(0)
	err := s.reader.transact(ctx, func(t *transaction) error {
		err := t.eachTagged(func(collection int64, tags []string, row entry) {
			for _, tag := range tags {
				difference += maphash.Comparable(seed, posted{collection, tag, stemOf(row.order), row.text()})
			}
		})
		if err != nil {
			return err
		}
		return t.each(func(from *sql.Rows) error {
			var (
				one     posted
				entries string
			)
			err := from.Scan(&one.collection, &one.tag, &one.stem, &entries)
			for one.text = range strings.SplitAfterSeq(entries, "]") {
				if one.text != "" {
					difference -= maphash.Comparable(seed, one)
				}
			}
			return err
		}, `SELECT collection, tag, stem, entries FROM postings`)
	})
	return difference == 0, failure(err)
}

// Reindex writes the postings anew from the rows.
func (s *Store) Reindex(ctx context.Context) error {
	return s.write(ctx, s.durable, func(t *transaction) error {
		if _, err := t.exec(`DELETE FROM postings`); err != nil {
			return err
		}
		if err := t.eachTagged(t.post); err != nil {
			return err
		}
		return t.savePostings()
	})
}
