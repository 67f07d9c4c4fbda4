// Package backup copies a firm's whole data out of one store and into another,
// a page at a time. A backup holds no credential.
package backup

import (
	// The registry declares the collections of records.
	"bufio"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/model"
	_ "github.com/aedifica/aedifica/functions/internal/office"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	fileKind = "aedifica-backup"
	// maxLineBytes holds the largest row with its tags.
	maxLineBytes = 2 * store.MaxRowBytes
)

// Summary says what a backup holds.
type Summary struct {
	OrgID model.ID `json:"orgId"`
	Name  string   `json:"name"`
	Rows  int      `json:"rows"`
}

// header is the first line. It holds no date, so the same data gives the same file.
type header struct {
	Kind   string   `json:"kind"`
	Format int      `json:"format"`
	OrgID  model.ID `json:"orgId"`
}

// line is a row or, with Total alone, the last line.
type line struct {
	Collection store.Collection `json:"collection,omitzero"`
	ID         string           `json:"id,omitzero"`
	Order      string           `json:"order,omitzero"`
	Data       jsontext.Value   `json:"data,omitzero"`
	Tags       []string         `json:"tags,omitempty"`
	Counts     map[string]int64 `json:"counts,omitempty"`
	ExpiresAt  time.Time        `json:"expiresAt,omitzero"`
	Total      int              `json:"total,omitzero"`
}

func isFirmData(collection store.Collection) bool {
	declaration, _ := collection.Declared()
	return declaration.FirmData
}

// encoder writes gzipped JSON lines.
type encoder struct {
	zip   *gzip.Writer
	lines *jsontext.Encoder
	rows  int
}

func newEncoder(out io.Writer, org model.ID, format int) (*encoder, error) {
	zip := gzip.NewWriter(out)
	// Data is copied byte for byte: a chunk is named by its content.
	e := &encoder{zip: zip, lines: jsontext.NewEncoder(zip, jsontext.PreserveRawStrings(true), json.Deterministic(true))}
	return e, json.MarshalEncode(e.lines, header{fileKind, format, org})
}

func (e *encoder) add(row store.Row) error {
	if len(row.Data) > 0 && !jsontext.Value(row.Data).IsValid() {
		return store.Damaged(row.Key, errors.New("it is not JSON"))
	}
	e.rows++
	return json.MarshalEncode(e.lines, line{
		Collection: row.Key.Collection, ID: row.Key.ID, Order: row.Order,
		Data: row.Data, Tags: row.Tags, Counts: row.Counts, ExpiresAt: row.ExpiresAt,
	})
}

func (e *encoder) close() error {
	if err := json.MarshalEncode(e.lines, line{Total: e.rows}); err != nil {
		return err
	}
	return e.zip.Close()
}

// decoder reads and checks what an encoder wrote.
type decoder struct {
	lines *bufio.Scanner
	org   model.ID
	rows  int
}

var errNotBackup = errors.New("this is not an Aedifica backup: give the file as `aedifica backup` wrote it, still compressed")

func errNewer(what string, format int) error {
	return fmt.Errorf("%s has format %d and this Aedifica knows %d: upgrade Aedifica", what, format, model.StorageFormat)
}

func damaged(cause error) error {
	return fmt.Errorf("the backup is damaged or cut short (%w): use another copy", cause)
}

func newDecoder(file io.ReadSeeker) (*decoder, error) {
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, fmt.Errorf("a backup is read twice, so it must be a file and not a pipe: %w", err)
	}
	zip, err := gzip.NewReader(file)
	if err != nil {
		return nil, errNotBackup
	}
	d := &decoder{lines: bufio.NewScanner(zip)}
	d.lines.Buffer(nil, maxLineBytes)
	var first header
	switch err := decodeLine(d.lines, &first); {
	case d.lines.Err() != nil:
		return nil, damaged(d.lines.Err())
	case err != nil || first.Kind != fileKind || first.Format < 1 || !store.ValidID(string(first.OrgID)):
		return nil, errNotBackup
	case first.Format > model.StorageFormat:
		return nil, errNewer("the backup", first.Format)
	}
	d.org = first.OrgID
	return d, nil
}

func decodeLine[T any](lines *bufio.Scanner, into *T) error {
	if !lines.Scan() {
		return cmp.Or(lines.Err(), io.ErrUnexpectedEOF)
	}
	return json.Unmarshal(lines.Bytes(), into)
}

// each calls use for every row. It succeeds only if the whole file is sound.
func (d *decoder) each(use func(store.Row) error) error {
	for {
		var next line
		if err := decodeLine(d.lines, &next); err != nil {
			return damaged(fmt.Errorf("after row %d: %w", d.rows, err))
		}
		if next.Collection == "" {
			return d.finish(next.Total)
		}
		d.rows++
		row, err := d.row(next)
		if err != nil {
			return damaged(fmt.Errorf("row %d: %w", d.rows, err))
		}
		if err := use(row); err != nil {
			return err
		}
	}
}

// row lets a line name nothing outside the firm's own data.
func (d *decoder) row(from line) (store.Row, error) {
	row := store.Row{
		Key:   store.Key{Collection: from.Collection, ID: from.ID},
		Order: from.Order, Data: from.Data, Tags: from.Tags, Counts: from.Counts, ExpiresAt: from.ExpiresAt,
	}
	if row.Key != store.OrgKey(d.org) {
		if !isFirmData(from.Collection) {
			return row, fmt.Errorf("%q is not a collection of a firm's data", from.Collection)
		}
		row.Key.Org = string(d.org)
	}
	return row, row.Check()
}

// finish reads to the end, where gzip checks its sum.
func (d *decoder) finish(total int) error {
	switch {
	case d.lines.Scan():
		return damaged(errors.New("there is more after its last line"))
	case d.lines.Err() != nil:
		return damaged(d.lines.Err())
	case total != d.rows:
		return damaged(fmt.Errorf("it has %d of its %d rows", d.rows, total))
	}
	return nil
}
