package workload

import (
	"context"
	"sync"
	"time"

	"github.com/aedifica/aedifica/functions/internal/store"
)

// What Firestore stores beside a row's data: its name and the index of its order, and an index entry for each tag.
const (
	rowOverheadBytes = 400
	tagBytes         = 220
)

// Usage is what Firestore would bill for, and how long it would keep a caller waiting.
type Usage struct {
	// Trips is the longest chain of store calls in which each began after the one before had ended.
	Trips int
	// Reads counts a missing row, an empty query and a guard as one each.
	Reads, Writes int
	// Deletes counts rows that will expire too.
	Deletes int
	// KeptBytes estimates the new rows that never expire, with their index entries.
	KeptBytes int
}

// Meter counts the calls to a store. One row is one Firestore document, so it counts the same on either store.
type Meter struct {
	store.Store

	mu    sync.Mutex
	usage Usage
	hold  time.Duration
}

// Wrap puts the meter before a store.
func (m *Meter) Wrap(db store.Store) store.Store {
	m.Store = db
	return m
}

// Measure returns what work used. It holds each store call for a while, so that
// calls made together overlap: too short a hold can only overstate Trips.
func (m *Meter) Measure(hold time.Duration, work func()) Usage {
	m.restart(hold)
	work()
	return m.restart(0)
}

func (m *Meter) restart(hold time.Duration) (used Usage) {
	m.mu.Lock()
	defer m.mu.Unlock()
	used, m.usage, m.hold = m.usage, Usage{}, hold
	return used
}

// trip starts a store call, and returns the function that ends it.
func (m *Meter) trip() func(Usage) {
	m.mu.Lock()
	nth, hold := m.usage.Trips+1, m.hold
	m.mu.Unlock()
	time.Sleep(hold)
	return func(used Usage) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.usage.Trips = max(m.usage.Trips, nth)
		m.usage.Reads += used.Reads
		m.usage.Writes += used.Writes
		m.usage.Deletes += used.Deletes
		m.usage.KeptBytes += used.KeptBytes
	}
}

// Get implements store.Store.
func (m *Meter) Get(ctx context.Context, keys ...store.Key) ([]store.Row, error) {
	different := map[store.Key]bool{}
	for _, key := range keys {
		different[key] = true
	}
	if len(keys) > 0 {
		defer m.trip()(Usage{Reads: len(different)})
	}
	return m.Store.Get(ctx, keys...)
}

// Query implements store.Store.
func (m *Meter) Query(ctx context.Context, query store.Query) ([]store.Row, error) {
	end := m.trip()
	rows, err := m.Store.Query(ctx, query)
	end(Usage{Reads: max(1, len(rows))})
	return rows, err
}

// Commit implements store.Store.
func (m *Meter) Commit(ctx context.Context, writes ...store.Write) error {
	var used Usage
	for _, write := range writes {
		switch row := write.Row; {
		case write.Action == store.ActionGuard:
			used.Reads++
		case write.Action == store.ActionDelete:
			used.Deletes++
		case !row.ExpiresAt.IsZero():
			used.Writes++
			used.Deletes++
		case write.Action == store.ActionPut && !row.Exists():
			used.Writes++
			used.KeptBytes += rowOverheadBytes + len(row.Data) + tagBytes*len(row.Tags)
		default:
			used.Writes++
		}
	}
	defer m.trip()(used)
	return m.Store.Commit(ctx, writes...)
}

// CountUp implements store.Store.
func (m *Meter) CountUp(ctx context.Context, key store.Key, expiresAt time.Time, unchanged ...store.Row) (int64, error) {
	defer m.trip()(Usage{Reads: len(unchanged), Writes: 1})
	return m.Store.CountUp(ctx, key, expiresAt, unchanged...)
}

// Metered puts a new meter before a store.
func Metered(db store.Store) store.Store { return new(Meter).Wrap(db) }
