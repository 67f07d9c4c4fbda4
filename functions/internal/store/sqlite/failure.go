package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"

	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/aedifica/aedifica/functions/internal/fault"
)

func primaryCode(err error) int {
	if failed, ok := errors.AsType[*driver.Error](err); ok {
		return failed.Code() & 0xff
	}
	return codes.SQLITE_OK
}

func failure(err error) error {
	if _, worded := errors.AsType[*fault.Error](err); worded {
		return err
	}
	switch primaryCode(err) {
	case codes.SQLITE_FULL, codes.SQLITE_IOERR:
		return fault.New(fault.Unavailable, msgDiskFull).Because(err)
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
		return fault.New(fault.Unavailable, msgDamaged).Because(err)
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN, codes.SQLITE_PERM:
		return fault.New(fault.Unavailable, msgReadOnly).Because(err)
	case codes.SQLITE_BUSY, codes.SQLITE_LOCKED, codes.SQLITE_INTERRUPT:
		return fault.Unreachable(err)
	}
	if errors.Is(err, fs.ErrPermission) {
		return fault.New(fault.Unavailable, msgReadOnly).Because(err)
	}
	if errors.Is(err, sql.ErrTxDone) {
		return fault.Unreachable(err)
	}
	return err
}

// Examine reads the whole file and tries its write lock. Its error says what is wrong with the store.
func (s *Store) Examine(ctx context.Context) error {
	var verdict string
	if err := s.reader.db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return failure(err)
	}
	if verdict != "ok" {
		return fault.New(fault.Unavailable, msgDamaged).Because(errors.New(verdict))
	}
	return failure(s.quick.transact(ctx, func(t *transaction) error {
		_, err := t.exec(`DELETE FROM collections WHERE false`)
		return err
	}))
}
