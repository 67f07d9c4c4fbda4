package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"time"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// pageRows keeps a page of the largest rows, position chunks, near 25 MB.
const pageRows = 100

// Save writes a snapshot of a firm to a new file that only the user can read. The file
// appears whole and consistent, or not at all.
func Save(ctx context.Context, db store.Store, org model.ID, path string) (summary Summary, err error) {
	if path == "" {
		return summary, errors.New("the file's name is empty: give one, such as firm.jsonl.gz")
	}
	if _, err := os.Lstat(path); err == nil {
		return summary, fmt.Errorf("%s exists, and a backup overwrites nothing: give a new name", path)
	}
	if err := refuseUnknownCollections(ctx, db, org); err != nil {
		return summary, err
	}
	summary, err = saveAs(ctx, db, org, path)
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("the backup was interrupted, and no file was kept: %w", ctx.Err())
	}
	return summary, err
}

func saveAs(ctx context.Context, db store.Store, org model.ID, path string) (Summary, error) {
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-")
	if err != nil {
		return Summary{}, fmt.Errorf("writing %s: %w", path, errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(partial.Name()) }()
	var summary Summary
	err = db.Snapshot(ctx, func(snapshot store.Reader) (err error) {
		summary, err = write(ctx, snapshot, org, partial)
		return err
	})
	if err == nil {
		err = partial.Sync()
	}
	if err = errors.Join(err, partial.Close()); err != nil {
		return Summary{}, err
	}
	return summary, os.Rename(partial.Name(), path)
}

func copyCollection(ctx context.Context, db store.Reader, org model.ID, collection store.Collection, file *encoder) error {
	now := time.Now()
	for row, err := range rowsOf(ctx, db, org, collection) {
		if err == nil && !row.Expired(now) {
			err = file.add(row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func rowsOf(ctx context.Context, db store.Reader, org model.ID, collection store.Collection) iter.Seq2[store.Row, error] {
	return store.Walk(ctx, db, store.Query{Org: string(org), Collection: collection, Limit: pageRows, WithTags: true})
}

// refuseUnknownCollections keeps a backup from silently leaving data out.
func refuseUnknownCollections(ctx context.Context, db store.Store, org model.ID) error {
	if !store.ValidID(string(org)) {
		return errNoFirm(org)
	}
	names, err := db.Collections(ctx, string(org))
	for _, name := range names {
		if _, known := name.Declared(); !known {
			return fmt.Errorf("the firm has a collection %q that this Aedifica does not know, and a backup would leave it out: upgrade Aedifica", name)
		}
	}
	return err
}

func errNoFirm(org model.ID) error {
	return fmt.Errorf("there is no organization %s in this store", org)
}

// write copies a firm in the format that it has, so a backup can be made before a migration.
func write(ctx context.Context, from store.Reader, org model.ID, out io.Writer) (Summary, error) {
	firm, row, err := store.Load[*model.Organization](ctx, from, store.OrgKey(org))
	switch {
	case err != nil:
		return Summary{}, err
	case firm == nil:
		return Summary{}, errNoFirm(org)
	case firm.Format > model.StorageFormat:
		return Summary{}, errNewer("the firm", firm.Format)
	}
	file, err := newEncoder(out, org, firm.Format)
	if err == nil {
		err = file.add(row)
	}
	for _, collection := range store.Declarations {
		if err == nil && collection.FirmData {
			err = copyCollection(ctx, from, org, collection.Name, file)
		}
	}
	if err != nil {
		return Summary{}, err
	}
	return Summary{org, firm.Name, file.rows}, file.close()
}
