// Package sqlite is the embedded store: one file that several processes share.
package sqlite

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	codes "modernc.org/sqlite/lib"

	"github.com/aedifica/aedifica/functions/internal/store"
)

// layoutVersion is the version of the tables below, kept in user_version.
const layoutVersion = 1

// Rows and postings name their collection by a number, which keeps the indexes small.
const layout = `
CREATE TABLE IF NOT EXISTS collections (
	number INTEGER PRIMARY KEY,
	path   TEXT NOT NULL UNIQUE
) STRICT;
CREATE TABLE IF NOT EXISTS rows (
	seq        INTEGER PRIMARY KEY,
	collection INTEGER NOT NULL,
	id         TEXT NOT NULL,
	ord        TEXT NOT NULL,
	revision   INTEGER NOT NULL,
	expires    INTEGER,
	counts     BLOB,
	data       BLOB,
	tags       TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX IF NOT EXISTS rows_by_id ON rows (collection, id);
CREATE INDEX IF NOT EXISTS rows_by_order ON rows (collection, ord);
CREATE INDEX IF NOT EXISTS rows_by_expiry ON rows (expires) WHERE expires IS NOT NULL;
CREATE TABLE IF NOT EXISTS postings (
	collection INTEGER NOT NULL,
	tag        TEXT NOT NULL,
	stem       TEXT NOT NULL,
	entries    TEXT NOT NULL,
	PRIMARY KEY (collection, tag, stem)
) STRICT, WITHOUT ROWID;
PRAGMA user_version = 1;`

const busyTimeout = 10 * time.Second

// checkpointLate lets the log reach 40 MB. At the default of 4, an import copies its index pages after every commit.
const checkpointLate = "wal_autocheckpoint(10000)"

// Store implements store.Store.
type Store struct {
	path   string
	reader *pool
	// durable syncs each commit to disk. quick does not, and only counts:
	// a power cut may forget the last calls of a rate limit.
	durable, quick *pool
	// keeper makes checkpoints and copies, beside the writers.
	keeper      *pool
	checkpoints checkpointer
	// turn queues this process's writers, which SQLite would make poll.
	turn    chan struct{}
	sweptAt time.Time
}

// Open opens the file at path, making it and its folder for the user alone.
func Open(ctx context.Context, path string) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, failure(err))
	}
	s := &Store{
		path:    path,
		keeper:  newPool(source(path, "deferred", "synchronous(FULL)"), 1),
		reader:  newPool(source(path, "deferred", "query_only(1)"), 4),
		durable: newPool(source(path, "immediate", "synchronous(FULL)", "cache_size(-12000)", "temp_store(MEMORY)", checkpointLate), 1),
		quick:   newPool(source(path, "immediate", "synchronous(NORMAL)", checkpointLate), 1),
		turn:    make(chan struct{}, 1),
	}
	s.checkpoints.db = s.keeper.db
	if err := s.prepareFile(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("opening %s: %w", path, failure(err)), s.Close())
	}
	// A process that was killed may have left commits in the log.
	s.checkpoints.schedule()
	return s, nil
}

// createPrivate opens no existing file: closing it would drop this process's locks on it.
func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func source(path, lock string, pragmas ...string) string {
	// On macOS a plain sync stops at the drive's cache. Elsewhere fullfsync changes nothing.
	pragmas = append(pragmas, "fullfsync(1)", fmt.Sprintf("busy_timeout(%d)", busyTimeout.Milliseconds()))
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: url.Values{"_txlock": {lock}, "_pragma": pragmas}.Encode(),
	}
	return address.String()
}

func (s *Store) prepareFile(ctx context.Context) error {
	db := s.quick.db
	var (
		version int
		journal string
	)
	if err := db.QueryRowContext(ctx, "SELECT * FROM pragma_user_version, pragma_journal_mode").Scan(&version, &journal); err != nil {
		return err
	}
	if version > layoutVersion {
		return fmt.Errorf("it has layout %d and this Aedifica knows %d: upgrade Aedifica", version, layoutVersion)
	}
	if version == layoutVersion && journal == "wal" {
		return nil
	}
	// Switching to WAL ignores the busy timeout when two processes start together.
	for deadline := time.Now().Add(busyTimeout); ; time.Sleep(10 * time.Millisecond) {
		_, err := db.ExecContext(ctx, "PRAGMA journal_mode = WAL")
		if err == nil {
			break
		}
		if primaryCode(err) != codes.SQLITE_BUSY || time.Now().After(deadline) {
			return err
		}
	}
	return s.durable.transact(ctx, func(t *transaction) error {
		_, err := t.tx.ExecContext(ctx, layout)
		return err
	})
}

// Close implements store.Store.
func (s *Store) Close() error {
	s.checkpoints.close()
	return errors.Join(s.reader.db.Close(), s.keeper.db.Close(), s.quick.db.Close(), s.durable.db.Close())
}

func collectionPath(org string, collection store.Collection) string {
	return org + "/" + string(collection)
}
