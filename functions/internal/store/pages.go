package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A tally may have any number of sums, and a row may not. So the sums of a crowded
// tally move to pages, rows that never change, and its own row starts afresh.
// A sum is what the row and all its pages hold under that name.

const (
	// PageSums is the most that a page holds. With the longest names it stays within a row's bytes.
	PageSums = 4000
	// pagesCount says in a tally's own row how many pages it has.
	pagesCount = "#pages"
	pagePrefix = "page-"
)

func pageKey(tally Key, number int64) Key {
	tally.ID = fmt.Sprintf("%s%d-%s", pagePrefix, number, tally.ID)
	return tally
}

// Crowded reports whether a row is a tally with more sums than a page holds.
func (r Row) Crowded() bool { return r.Key.Collection == Tallies && len(r.Counts) > PageSums }

// Overfull reports whether Firestore would refuse a row for its counts.
func (r Row) Overfull() bool { return len(r.Counts) > MaxCounts || Weigh(Put(r)) > MaxRowBytes }

// Settle returns the writes that put a row's counts in place of those that it was read with.
// It leaves out those at zero, and moves the rest to pages if they crowd it.
func Settle(row Row) (writes []Write) {
	counts := maps.Clone(row.Counts)
	maps.DeleteFunc(counts, func(_ string, n int64) bool { return n == 0 })
	if row.Counts = counts; row.Crowded() {
		pages := counts[pagesCount]
		delete(counts, pagesCount)
		for names := range slices.Chunk(slices.Sorted(maps.Keys(counts)), PageSums) {
			pages++
			page := Row{Key: pageKey(row.Key, pages), Counts: make(map[string]int64, len(names))}
			for _, name := range names {
				page.Counts[name] = counts[name]
			}
			writes = append(writes, Swap(page))
		}
		row.Counts = map[string]int64{pagesCount: pages}
	}
	return append(writes, Swap(row))
}

// AddPages completes the counts of tallies with those of their pages. Most have none, and cost no read.
func AddPages(ctx context.Context, from Getter, tallies ...Row) error {
	var (
		keys []Key
		into []map[string]int64
	)
	for _, tally := range tallies {
		for page := range tally.Counts[pagesCount] {
			keys, into = append(keys, pageKey(tally.Key, page+1)), append(into, tally.Counts)
		}
		delete(tally.Counts, pagesCount)
	}
	if len(keys) == 0 {
		return nil
	}
	pages, err := from.Get(ctx, keys...)
	for i, page := range pages {
		for name, n := range page.Counts {
			into[i][name] += n
		}
	}
	return err
}

// GetTallies reads tallies whole.
func GetTallies(ctx context.Context, from Getter, keys ...Key) ([]Row, error) {
	rows, err := from.Get(ctx, keys...)
	if err != nil {
		return nil, err
	}
	return rows, AddPages(ctx, from, rows...)
}

// talliesContent is each sum that is not zero, wherever it lies.
func talliesContent(ctx context.Context, from Reader, org string) (map[string]string, error) {
	content := map[string]string{}
	for row, err := range Walk(ctx, from, Query{Org: org, Collection: Tallies, Limit: 100}) {
		if err == nil {
			err = AddPages(ctx, from, row)
		}
		if err != nil {
			return nil, err
		}
		if strings.HasPrefix(row.Key.ID, pagePrefix) {
			continue
		}
		for name, n := range row.Counts {
			if n != 0 {
				content[row.Key.ID+"/"+name] = strconv.FormatInt(n, 10)
			}
		}
	}
	return content, nil
}
