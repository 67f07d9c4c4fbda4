package sqlite

import (
	"context"
	"database/sql"
	"sync"
	"time"
)

// A commit goes to SQLite's log, a second file. People copy only the first, so
// a checkpoint moves each commit there within this time.
const checkpointAfter = 700 * time.Millisecond

// checkpointer runs a checkpoint soon after each write, and a last one on closing.
type checkpointer struct {
	db *sql.DB

	// running is held during a checkpoint, and mu only for a moment, so that no writer waits for one.
	running sync.Mutex
	mu      sync.Mutex
	// due is nil while none is scheduled.
	due    *time.Timer
	closed bool
}

func (c *checkpointer) schedule() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.due == nil && !c.closed {
		c.due = time.AfterFunc(checkpointAfter, c.run)
	}
}

// unschedule reports whether a checkpoint was due.
func (c *checkpointer) unschedule(closing bool) (wasDue bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	wasDue = c.due != nil
	if wasDue {
		c.due.Stop()
	}
	c.due, c.closed = nil, c.closed || closing
	return wasDue
}

func (c *checkpointer) run() {
	c.running.Lock()
	defer c.running.Unlock()
	// A reader of an older state holds the log back, and a full disk may get room: both are worth another try.
	if c.unschedule(false) && !c.checkpoint() {
		c.schedule()
	}
}

// checkpoint reports whether the whole log is now in the main file. It makes nobody wait.
func (c *checkpointer) checkpoint() bool {
	var busy, logged, moved int
	err := c.db.QueryRowContext(context.Background(), "PRAGMA wal_checkpoint(PASSIVE)").Scan(&busy, &logged, &moved)
	return err == nil && busy == 0 && moved == logged
}

// close is needed because SQLite checkpoints by itself only when the last process closes the file.
func (c *checkpointer) close() {
	c.running.Lock()
	defer c.running.Unlock()
	if !c.unschedule(true) {
		return
	}
	// Most readers are gone in a moment. A long one checkpoints when it closes.
	for range 10 {
		if c.checkpoint() {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
}
