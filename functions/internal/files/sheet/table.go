// Package sheet reads spreadsheets as people save them, and writes documents as spreadsheets.
//
// Reading has three steps: a CSV or XLSX file becomes tables of cells; a
// table's header says which column holds which field; and its rows become the
// rows of import_rows, which Load checks and then stores.
package sheet

import (
	"archive/zip"
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
)

// Limits of a file.
const (
	MaxFileBytes     = 20 << 20
	MaxRows          = 100_000
	MaxUnpackedBytes = 150 << 20
	maxCells         = 3_000_000
	// maxTextBytes stops a small workbook whose cells all show one long text. No CSV file reaches it.
	maxTextBytes = 3 * MaxFileBytes
	// maxTitleRows is how many filled rows may stand above the header.
	maxTitleRows = 50
)

// ReadAll reads a file's bytes, and stops as soon as they are too many.
func ReadAll(from io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(from, MaxFileBytes+1))
	if len(data) > MaxFileBytes {
		return nil, ErrTooLarge()
	}
	return data, err
}

// Footprint is about the most memory that reading and loading a file takes.
func Footprint(data []byte) int {
	const perTextByte, perXMLByte = 8, 2
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return perTextByte * len(data)
	}
	var unpacked uint64
	for _, part := range archive.File {
		unpacked += min(part.UncompressedSize64, MaxUnpackedBytes)
	}
	return perXMLByte * int(min(unpacked, MaxUnpackedBytes))
}

// ErrTooLarge refuses a file of more than MaxFileBytes.
func ErrTooLarge() error { return fault.New(fault.TooLarge, msgFileTooLarge.With(MaxFileBytes>>20)) }

func errTooManyRows() error { return fault.New(fault.TooLarge, msgTooManyRows.With(MaxRows)) }

func refusal(text i18n.Text) error { return fault.New(fault.InvalidArgument, text) }

type cellKind uint8

const (
	textCell cellKind = iota
	// numberCell holds a workbook's own number, with a point and no grouping.
	numberCell
	// failedCell holds a formula's error, such as #REF!.
	failedCell
	// uncalculatedCell is a formula that was saved without its value.
	uncalculatedCell
)

// cell is a cell that is not empty. The zero value is an empty one.
type cell struct {
	text   string
	format *numberFormat
	column int32
	kind   cellKind
	// computed marks a formula's value, and inherited a copy of the merged cell above.
	computed, inherited bool
}

// row holds only filled cells, by column, so that a stray cell far to the right costs nothing.
type row struct {
	// number is the one that a spreadsheet shows.
	number int
	cells  []cell
	// width counts a CSV row's fields, empty ones too.
	width int
}

func byNumber(r row, number int) int { return cmp.Compare(r.number, number) }

func (r row) find(column int) (int, bool) {
	return slices.BinarySearchFunc(r.cells, column, func(c cell, column int) int { return cmp.Compare(int(c.column), column) })
}

func (r row) at(column int) cell {
	if i, found := r.find(column); found {
		return r.cells[i]
	}
	return cell{}
}

// table is a sheet's filled rows.
type table struct {
	name string
	rows []row
	// separator is a CSV file's.
	separator rune
}

// cellBudget bounds the memory of one file's tables, and the work that they make.
type cellBudget struct{ cells, textBytes int }

func (b *cellBudget) spend(cells int) error {
	if b.cells += cells; b.cells > maxCells {
		return fault.New(fault.TooLarge, msgTooManyCells.With(maxCells))
	}
	return nil
}

func (t *table) add(r row, budget *cellBudget) error {
	if len(r.cells) == 0 {
		return nil
	}
	if t.rows = append(t.rows, r); len(t.rows) > MaxRows+maxTitleRows {
		return errTooManyRows()
	}
	for _, c := range r.cells {
		budget.textBytes += len(c.text)
	}
	if budget.textBytes > maxTextBytes {
		return fault.New(fault.TooLarge, msgTooMuchText.With(maxTextBytes>>20))
	}
	return budget.spend(len(r.cells))
}

var zipStart = []byte("PK\x03\x04")

// readTables goes by the content, since a name often lies. score rates a way to split a CSV file.
func readTables(data []byte, score func(*table) int) ([]*table, error) {
	switch {
	case len(data) > MaxFileBytes:
		return nil, ErrTooLarge()
	case bytes.HasPrefix(data, zipStart):
		return readWorkbook(data)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, refusal(msgOldWorkbook)
	}
	only, err := readCSV(data, score)
	return []*table{only}, err
}

// zeroWidthJoiner is invisible, but holds an emoji together.
const zeroWidthJoiner = '\u200d'

// tidy removes what nobody sees in a cell, so that equal-looking codes are equal.
func tidy(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r < 0x7f, r == '\n', r == zeroWidthJoiner:
			return r
		case r == '\r':
			return '\n'
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Cf):
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
	return norm.NFC.String(strings.TrimSpace(text))
}

// letter names a column as a spreadsheet does.
func letter(column int) string {
	// Past the last column that a spreadsheet has, there is no name.
	name, _ := excelize.ColumnNumberToName(column + 1)
	return name
}
