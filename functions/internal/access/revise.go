package access

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/store"
)

// Overwrite is Write for a row that this attempt may have written before: the last write stands.
func (c *Change) Overwrite(write store.Write) {
	if at, again := c.written[write.Row.Key]; again {
		c.writes[at] = write
		return
	}
	c.Write(write)
}

// Pending returns a row as this attempt is going to write it, if it is.
func (c *Change) Pending(key store.Key) (store.Row, bool) {
	at, written := c.written[key]
	if !written || c.writes[at].Action != store.ActionPut {
		return store.Row{}, false
	}
	return c.writes[at].Row, true
}

// Peek returns the value in a row, with what this attempt has written to it.
func Peek[T any](ctx context.Context, c *Change, key store.Key) (value T, err error) {
	rows, err := c.Get(ctx, key)
	if err != nil {
		return value, err
	}
	data := rows[0].Data
	if at, written := c.written[key]; written && c.writes[at].Action == store.ActionPut {
		data = c.writes[at].Row.Data
	} else if written && c.writes[at].Action == store.ActionDelete {
		data = nil
	}
	if data != nil {
		if err := json.Unmarshal(data, &value); err != nil {
			return value, fmt.Errorf("access: reading %s/%s: %w", key.Collection, key.ID, err)
		}
	}
	return value, nil
}

// Revise edits the value in a row, on top of what this attempt has written to
// it. The commit depends on the row as it was read, so of two racing edits one
// plans again. A value that is left empty has no row.
func Revise[T any](ctx context.Context, c *Change, key store.Key, edit func(*T) error) error {
	value, err := Peek[T](ctx, c, key)
	if err != nil {
		return err
	}
	row := *c.read[key]
	if err := edit(&value); err != nil {
		return err
	}
	switch row = store.Holding(row, value); {
	case !slices.Contains([]string{"{}", "[]", "null"}, string(row.Data)):
		c.Overwrite(store.Swap(row))
	case row.Exists():
		c.Overwrite(store.Take(row))
	default:
		c.Overwrite(store.Guard(row))
	}
	return nil
}

// Know gives the attempt rows that a query has read, so that Get need not read them again.
func (c *Change) Know(rows ...store.Row) {
	for _, row := range rows {
		if _, known := c.read[row.Key]; !known {
			c.read[row.Key] = &row
		}
	}
}
