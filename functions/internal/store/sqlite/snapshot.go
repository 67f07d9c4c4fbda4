package sqlite

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/store"
)

// snapshot reads through one transaction, which sees the file as it was at its first read.
type snapshot struct {
	mu sync.Mutex
	t  *transaction
}

// Snapshot implements store.Store.
func (s *Store) Snapshot(ctx context.Context, read func(store.Reader) error) error {
	return failure(s.reader.transact(ctx, func(t *transaction) error {
		if _, err := t.exec(`SELECT 1 FROM collections LIMIT 1`); err != nil {
			return err
		}
		return read(&snapshot{t: t})
	}))
}

func (s *snapshot) Get(ctx context.Context, keys ...store.Key) ([]store.Row, error) {
	return s.read(ctx, func() ([]store.Row, error) { return s.t.get(keys) })
}

func (s *snapshot) Query(ctx context.Context, query store.Query) ([]store.Row, error) {
	return s.read(ctx, func() ([]store.Row, error) { return s.t.query(query) })
}

func (s *snapshot) read(ctx context.Context, fetch func() ([]store.Row, error)) ([]store.Row, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	rows, err := fetch()
	return rows, failure(err)
}

// CopyAside copies the whole store to a file beside it, with label in its name.
// It returns store.ErrConflict, and copies nothing, unless still is as it was read.
func (s *Store) CopyAside(ctx context.Context, label string, still store.Row) error {
	extension := filepath.Ext(s.path)
	target := strings.TrimSuffix(s.path, extension) + "-" + label + extension
	// Holding the write lock keeps another process from making the same copy at once.
	return s.write(ctx, s.durable, func(t *transaction) error {
		if _, err := t.apply(store.Guard(still)); err != nil {
			return err
		}
		partial := target + ".partial"
		defer func() { _ = os.Remove(partial) }()
		if err := os.WriteFile(partial, nil, 0o600); err != nil {
			return err
		}
		// A copy that was killed may have left a journal, which SQLite drops beside an empty file.
		if _, err := s.keeper.db.ExecContext(ctx, "VACUUM INTO ?", partial); err != nil {
			return err
		}
		return os.Rename(partial, target)
	})
}
