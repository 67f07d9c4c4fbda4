// Package store is the port that Firestore and SQLite both implement: get
// many, query, commit atomically with preconditions, and count up. It holds no
// business rule.
package store

import (
	"context"
	"errors"
	"time"
)

// Store keeps rows. Its errors are ErrConflict, faults and bugs.
type Store interface {
	Reader
	// Commit applies every write or none. A failed precondition is ErrConflict.
	// After an unavailable fault the outcome is unknown. A key appears once.
	Commit(ctx context.Context, writes ...Write) error
	// CountUp adds one to a counter and returns the new count. Racing calls never conflict.
	// If a row of unchanged is no longer as it was read, it counts nothing and returns ErrConflict.
	CountUp(ctx context.Context, key Key, expiresAt time.Time, unchanged ...Row) (int64, error)
	// Snapshot runs read on the store as it is at one instant, while others go on writing.
	Snapshot(ctx context.Context, read func(Reader) error) error
	// Collections names those that hold rows of an organization, declared or not.
	Collections(ctx context.Context, org string) ([]Collection, error)
	Close() error
}

// Reader is a store, or a snapshot of one.
type Reader interface {
	Getter
	Querier
}

// ErrConflict means that a precondition failed and nothing was written.
var ErrConflict = errors.New("store: a precondition failed")

// Limits of Firestore, which every store enforces.
const (
	MaxRowBytes  = 1_000_000
	MaxQueryTags = 30
	// MaxCounts leaves a row within 20,000 fields.
	MaxCounts = 19_990
)

// Key names a row. Org is empty in a top-level collection.
type Key struct {
	Org        string
	Collection Collection
	ID         string
}

// OrgKey names an organization's own row.
func OrgKey[ID ~string](id ID) Key { return Key{Collection: Organizations, ID: string(id)} }

// Revision changes whenever a row does. A missing row has revision 0.
type Revision int64

// Row is a stored value.
type Row struct {
	Key Key
	// Data is JSON.
	Data []byte
	// Order sorts the collection. It is unique there, and defaults to the ID.
	Order string
	// Tags are what queries find the row by. Reads return them only with Query.WithTags.
	Tags []string
	// Counts are sums that Add maintains.
	Counts map[string]int64
	// ExpiresAt lets the store delete the row, some time later.
	ExpiresAt time.Time
	Revision  Revision
}

// Exists reports whether the row was found.
func (r Row) Exists() bool { return r.Revision != 0 }

// Expired reports whether the row only awaits deletion.
func (r Row) Expired(now time.Time) bool { return !r.ExpiresAt.IsZero() && !now.Before(r.ExpiresAt) }

// SortOrder is the row's Order, or its default.
func (r Row) SortOrder() string {
	if r.Order == "" {
		return r.Key.ID
	}
	return r.Order
}

// Query selects rows of one collection.
type Query struct {
	Org        string
	Collection Collection
	// AnyTag keeps rows that have one of these tags; empty keeps all.
	AnyTag []string
	// Before keeps rows whose Order is lower; empty starts at the top.
	Before   string
	Limit    int
	WithTags bool
	// ToDelete lets the store leave out counts, so that a row with damaged ones can still be removed.
	ToDelete bool
}

// Action is what a Write does.
type Action int

// The actions.
const (
	ActionPut Action = iota
	ActionDelete
	ActionGuard
	ActionAdd
)

// Write is one part of a commit.
type Write struct {
	Action Action
	Row    Row
	// Checked makes the commit depend on the row's being at Row.Revision.
	Checked bool
	// Drop names counts that an Add removes from its row.
	Drop []string
	// FormerTags are those of the row that is replaced, where the writer has read them. They count in Weigh.
	FormerTags []string
}

// Put writes a row whatever was there.
func Put(row Row) Write { return Write{Action: ActionPut, Row: row} }

// Swap writes a row if the stored one is still at row.Revision; 0 creates it.
func Swap(row Row) Write { return Write{Action: ActionPut, Row: row, Checked: true} }

// Delete removes a row if it is there.
func Delete(key Key) Write { return Write{Action: ActionDelete, Row: Row{Key: key}} }

// Take removes a row if it is still as it was read.
func Take(row Row) Write { return Write{Action: ActionDelete, Row: row, Checked: true} }

// Guard writes nothing, and fails the commit unless the row is still as it was read.
func Guard(row Row) Write { return Write{Action: ActionGuard, Row: row, Checked: true} }

// Guards returns a Guard for each row.
func Guards(rows ...Row) []Write {
	writes := make([]Write, len(rows))
	for i, row := range rows {
		writes[i] = Guard(row)
	}
	return writes
}

// Add adds to the Counts of a row that holds nothing else, creating it if need
// be. Racing adds never conflict.
func Add(key Key, counts map[string]int64) Write {
	return Write{Action: ActionAdd, Row: Row{Key: key, Counts: counts}}
}
