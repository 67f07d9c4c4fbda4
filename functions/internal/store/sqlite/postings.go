package sqlite

import (
	"cmp"
	"database/sql"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// A posting lists the rows that have one tag and whose orders start alike: those
// made in the same 4 ms. An import so writes a posting for each word, not for each word of each row.
const stemLength = 11

const (
	// OR FAIL spares SQLite a copy of each page that it changes: any failure undoes the whole commit anyway.
	addEntries = `INSERT OR FAIL INTO postings SELECT ?1, key, ?2, value FROM json_each(?3) WHERE true
		ON CONFLICT DO UPDATE SET entries = entries || excluded.entries`
	ofTags         = ` WHERE collection = ?1 AND stem = ?2 AND tag IN (SELECT value FROM json_each(?3))`
	dropSoleEntry  = `DELETE FROM postings` + ofTags + ` AND entries = ?4`
	dropEntry      = `UPDATE postings SET entries = replace(entries, ?4, '')` + ofTags
	selectPostings = `SELECT stem, entries FROM postings WHERE tag = ?1 AND` + inCollection + ` AND stem <= ?3 ORDER BY stem DESC`

	tagSeparator = "\n"
)

// entry is a row in a posting, where it is written as "[seq rest]": rest is its order after the stem.
type entry struct {
	order string
	seq   int64
}

func stemOf(order string) string { return order[:min(len(order), stemLength)] }

func (e entry) text() string {
	return "[" + strconv.FormatInt(e.seq, 10) + " " + e.order[len(stemOf(e.order)):] + "]"
}

// batch is the postings that one statement adds to.
type batch struct {
	collection int64
	stem       string
}

// newPostings gathers a transaction's entries by batch and tag.
type newPostings map[batch]map[string]*strings.Builder

// repost brings the postings from the old row's tags to the new row's.
func (t *transaction) repost(collection int64, old present, row store.Row) error {
	gone, added := splitTags(old.tags), row.Tags
	if old.order == row.SortOrder() {
		gone, added = without(gone, added), without(added, gone)
	}
	if len(added) > 0 {
		t.post(collection, added, entry{row.SortOrder(), old.seq})
	}
	if len(gone) == 0 {
		return nil
	}
	for _, drop := range []string{dropSoleEntry, dropEntry} {
		if _, err := t.exec(drop, collection, stemOf(old.order), string(codec.Encode(gone)), entry{old.order, old.seq}.text()); err != nil {
			return err
		}
	}
	return nil
}

func (t *transaction) post(collection int64, tags []string, row entry) {
	at, text := batch{collection, stemOf(row.order)}, row.text()
	if t.postings[at] == nil {
		t.postings[at] = make(map[string]*strings.Builder, len(tags))
	}
	byTag := t.postings[at]
	for _, tag := range tags {
		entries := byTag[tag]
		if entries == nil {
			entries = &strings.Builder{}
			byTag[tag] = entries
		}
		// A row may name a tag twice.
		if !strings.HasSuffix(entries.String(), text) {
			entries.WriteString(text)
		}
	}
}

// savePostings writes what post has gathered.
func (t *transaction) savePostings() error {
	for at, byTag := range t.postings {
		texts := make(map[string]string, len(byTag))
		for tag, entries := range byTag {
			texts[tag] = entries.String()
		}
		if _, err := t.exec(addEntries, at.collection, at.stem, string(codec.Encode(texts))); err != nil {
			return err
		}
	}
	return nil
}

// tagged returns the rows of a query's page. It takes a page for each tag and
// merges them, so it reads no more as the table grows.
func (t *transaction) tagged(collection string, tags []string, before string, limit int) (seqs []int64, err error) {
	var found []entry
	for _, tag := range tags {
		enough := len(found) + limit
		scan := func(from *sql.Rows) error {
			var stem, entries string
			if err := from.Scan(&stem, &entries); err != nil {
				return err
			}
			for text := range strings.SplitSeq(entries[1:len(entries)-1], "][") {
				number, rest, _ := strings.Cut(text, " ")
				seq, err := strconv.ParseInt(number, 10, 64)
				if err != nil {
					return err
				}
				if order := stem + rest; order < before {
					found = append(found, entry{order, seq})
				}
			}
			if len(found) >= enough {
				return errEnough
			}
			return nil
		}
		if err := t.each(scan, selectPostings, tag, collection, stemOf(before)); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(found, func(a, b entry) int { return cmp.Or(strings.Compare(b.order, a.order), cmp.Compare(b.seq, a.seq)) })
	found = slices.Compact(found)
	for _, row := range found[:min(len(found), limit)] {
		seqs = append(seqs, row.seq)
	}
	return seqs, nil
}

func splitTags(tags string) []string {
	if tags == "" {
		return nil
	}
	return strings.Split(tags, tagSeparator)
}

func without(tags, unwanted []string) (rest []string) {
	drop := make(map[string]bool, len(unwanted))
	for _, tag := range unwanted {
		drop[tag] = true
	}
	for _, tag := range tags {
		if !drop[tag] {
			rest = append(rest, tag)
		}
	}
	return rest
}
