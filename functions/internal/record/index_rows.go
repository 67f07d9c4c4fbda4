package record

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// A firm's search index is rows that never change, each holding a segment, and
// a head whose counts name those rows and give their sizes. A save adds a row
// and a count, so writers never conflict, and one read of the head tells an
// instance whether its memory is up to date.

const headID = "head"

func init() {
	store.Declare(store.Declaration{Name: store.SearchIndex, Counted: true, FirmData: true, Derived: true, Content: indexContent})
}

// indexRows names the rows of one firm's index.
type indexRows string

func (org indexRows) key(id string) store.Key {
	return store.Key{Org: string(org), Collection: store.SearchIndex, ID: id}
}

func (org indexRows) head() store.Key { return org.key(headID) }

// storedSegments are segments by the ids of their rows.
type storedSegments map[string]*search.Segment

// replace returns the writes that put segments in the place of former rows.
func (org indexRows) replace(former []store.Row, segments []*search.Segment) (writes []store.Write, stored storedSegments) {
	head, stored := store.Add(org.head(), map[string]int64{}), storedSegments{}
	for _, row := range former {
		writes, head.Drop = append(writes, store.Take(row)), append(head.Drop, row.Key.ID)
	}
	for _, segment := range segments {
		id, data := string(model.NewID()), segment.Encode()
		writes = append(writes, store.Swap(store.Holding(store.Row{Key: org.key(id)}, data)))
		head.Row.Counts[id], stored[id] = int64(len(data)), segment
	}
	return append(writes, head), stored
}

// errSegmentGone means that a merge has replaced a segment since the head was read.
var errSegmentGone = errors.New("record: a segment of the search index is missing")

func (org indexRows) read(ctx context.Context, from store.Getter, ids []string) ([]store.Row, []*search.Segment, error) {
	keys := make([]store.Key, len(ids))
	for i, id := range ids {
		keys[i] = org.key(id)
	}
	rows, err := from.Get(ctx, keys...)
	if err != nil {
		return nil, nil, err
	}
	segments := make([]*search.Segment, len(rows))
	for i, row := range rows {
		if !row.Exists() {
			return nil, nil, errSegmentGone
		}
		data, err := store.Decode[[]byte](row)
		if err == nil {
			segments[i], err = search.DecodeSegment(data)
		}
		if err != nil {
			return nil, nil, errIndexDamaged()
		}
	}
	return rows, segments, nil
}

func errIndexDamaged() error { return fault.New(fault.Internal, msgIndexDamaged) }

// merger is a planned merge of small segments.
type merger struct {
	writes []store.Write
	former []string
	merged storedSegments
}

// planMerge returns the next merge, which has no writes if none is due.
func (org indexRows) planMerge(ctx context.Context, from store.Getter) (m merger, err error) {
	heads, err := from.Get(ctx, org.head())
	if err != nil {
		return m, err
	}
	if m.former = search.PlanMerge(heads[0].Counts); len(m.former) == 0 {
		return m, nil
	}
	rows, segments, err := org.read(ctx, from, m.former)
	if err == nil {
		m.writes, m.merged = org.replace(rows, search.Merge(segments))
	}
	return m, err
}

// indexContent is what a check compares: the terms of each record.
func indexContent(ctx context.Context, from store.Reader, orgID string) (map[string]string, error) {
	org := indexRows(orgID)
	heads, err := from.Get(ctx, org.head())
	if err != nil {
		return nil, err
	}
	_, segments, err := org.read(ctx, from, slices.Sorted(maps.Keys(heads[0].Counts)))
	if errors.Is(err, errSegmentGone) {
		err = errIndexDamaged()
	}
	return search.Content(segments), err
}
