package record

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/memory"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	// An instance keeps the indexes that it used last, within these bounds, and the very last if the process has room for it.
	keptFirms = 1000
	keptBytes = 96 << 20
	// readBytes is how much of an index one call reads, which bounds what loading holds at once.
	readBytes     = 1 << 20
	parallelReads = 4
)

// largeIndexBytes is the size at which an index is most of the process's heap.
const largeIndexBytes = 32 << 20

type keptIndexes = lru.Cache[model.ID, *keptIndex]

// keptIndex is a firm's index in this instance's memory.
type keptIndex struct {
	// saves counts this instance's, which take turns to look for a merge.
	saves atomic.Int64
	bytes atomic.Int64

	mu sync.Mutex
	// index is nil until the first search. absorbed names the segments that it has.
	index    *search.Index
	absorbed map[string]bool
}

func keptIndexesOf(t *access.Tenant) *keptIndexes {
	return access.CacheOf(t, func() *keptIndexes {
		// New fails only for a size below one.
		kept, _ := lru.New[model.ID, *keptIndex](keptFirms)
		return kept
	})
}

func keptIndexOf(t *access.Tenant) *keptIndex {
	all := keptIndexesOf(t)
	if kept, found := all.Get(t.Org.ID); found {
		return kept
	}
	made := &keptIndex{}
	if raced, found, _ := all.PeekOrAdd(t.Org.ID, made); found {
		return raced
	}
	return made
}

func evictIndexes(t *access.Tenant) {
	all, total, room := keptIndexesOf(t), int64(0), int64(min(keptBytes, t.MostCached()))
	for i, org := range slices.Backward(all.Keys()) {
		if kept, found := all.Peek(org); found {
			if total += kept.bytes.Load(); total > room && i < all.Len()-1 {
				all.Remove(org)
			}
		}
	}
}

// add takes in segments that this instance has just stored. A save never waits for a load.
func (k *keptIndex) add(t *access.Tenant, stored storedSegments) {
	if !k.mu.TryLock() {
		return
	}
	defer k.mu.Unlock()
	if k.index == nil || k.index.Bytes() > t.MostCached() {
		return
	}
	for id, segment := range stored {
		k.index.Absorb(segment)
		k.absorbed[id] = true
	}
	if k.bytes.Store(int64(k.index.Bytes())); k.index.Worn() {
		// The next search loads only what is current.
		k.index, k.absorbed = nil, nil
		k.bytes.Store(0)
	}
}

// noteMerge spares the reading of segments that hold nothing new.
func (k *keptIndex) noteMerge(m merger) {
	if !k.mu.TryLock() {
		return
	}
	defer k.mu.Unlock()
	if slices.ContainsFunc(m.former, func(id string) bool { return !k.absorbed[id] }) {
		return
	}
	for _, id := range m.former {
		delete(k.absorbed, id)
	}
	for id := range m.merged {
		k.absorbed[id] = true
	}
}

// held returns the index as it is, or nil, with the segments that it is sure to have.
func (k *keptIndex) held() (*search.Index, map[string]bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.index, maps.Clone(k.absorbed)
}

// unread returns the segments of a head that are not among absorbed.
func unread(head store.Row, absorbed map[string]bool) []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(head.Counts)), func(id string) bool { return absorbed[id] })
}

// update returns an index that has all that a head names, or all that a later head does.
func (k *keptIndex) update(ctx context.Context, t *access.Tenant, head store.Row) (*search.Index, error) {
	const attempts = 20
	k.mu.Lock()
	defer k.mu.Unlock()
	for range attempts {
		// An index that shares no segment with the head may be from before a rebuild.
		if k.index == nil || k.index.Worn() || len(unread(head, k.absorbed)) == len(head.Counts) {
			k.index, k.absorbed = search.NewIndex(), map[string]bool{}
		}
		err := k.load(ctx, t, head)
		if !errors.Is(err, errSegmentGone) {
			maps.DeleteFunc(k.absorbed, func(id string, _ bool) bool { return head.Counts[id] == 0 })
			return k.index, err
		}
		later, err := t.Get(ctx, head.Key)
		if err != nil {
			return nil, err
		}
		if later[0].Revision == head.Revision {
			return nil, errIndexDamaged()
		}
		head = later[0]
	}
	return nil, fault.Unreachable(errSegmentGone)
}

// load absorbs the segments of a head that the index lacks. What it adds is
// charged to the request, and takes the place of other firms' indexes, as it grows.
func (k *keptIndex) load(ctx context.Context, t *access.Tenant, head store.Row) error {
	var noting sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	before := k.index.Bytes()
	group.SetLimit(parallelReads)
	for ids := unread(head, k.absorbed); len(ids) > 0; {
		end := 0
		for bytes := int64(0); end < len(ids) && bytes < readBytes; end++ {
			bytes += head.Counts[ids[end]]
		}
		batch := ids[:end]
		ids = ids[end:]
		group.Go(func() error {
			if k.index.Bytes() > t.MostCached() {
				return fault.New(fault.TooLarge, msgIndexTooLarge)
			}
			_, segments, err := indexRows(t.Org.ID).read(ctx, t, batch)
			if err != nil {
				return err
			}
			if k.index.Absorb(segments...); k.index.Bytes() > largeIndexBytes {
				t.HoldsMuch()
			}
			noting.Lock()
			defer noting.Unlock()
			for _, id := range batch {
				k.absorbed[id] = true
			}
			k.bytes.Store(int64(k.index.Bytes()))
			evictIndexes(t)
			return memory.Building(ctx, k.index.Bytes()-before)
		})
	}
	return group.Wait()
}

// Consult asks the firm's index which rows answer a question, and reads them.
// It first asks the index as it is in memory, and reads those rows together with
// the head: unless another instance has written, that one round trip is all.
// Otherwise it asks again, and the last answer stands.
func Consult(ctx context.Context, t *access.Tenant, ask func(*search.Index) []store.Key) (map[store.Key]store.Row, error) {
	kept, head := keptIndexOf(t), indexRows(t.Org.ID).head()
	index, absorbed := kept.held()
	keys, found := []store.Key{head}, map[store.Key]store.Row{}
	if index != nil {
		keys = append(keys, ask(index)...)
	}
	if err := readInto(ctx, t, found, keys); err != nil {
		return nil, err
	}
	if index != nil && len(unread(found[head], absorbed)) == 0 && (len(found[head].Counts) > 0 || len(absorbed) == 0) {
		return found, nil
	}
	index, err := kept.update(ctx, t, found[head])
	if err != nil {
		return nil, err
	}
	return found, readInto(ctx, t, found, ask(index))
}

func readInto(ctx context.Context, t *access.Tenant, found map[store.Key]store.Row, keys []store.Key) error {
	keys = slices.DeleteFunc(Distinct(keys), func(key store.Key) bool { return found[key].Exists() })
	if len(keys) == 0 {
		return nil
	}
	rows, err := t.Get(ctx, keys...)
	for _, row := range rows {
		found[row.Key] = row
	}
	return err
}
