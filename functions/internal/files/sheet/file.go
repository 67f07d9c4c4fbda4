package sheet

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

// Options settle what a file alone leaves open.
type Options struct {
	Sheet            string        `json:"sheet,omitzero" doc:"The sheet's name, if several hold such a table"`
	DecimalSeparator Separator     `json:"decimalSeparator,omitzero" doc:"For numbers like 1.250, if nothing else in the file tells. Ask the person"`
	DateOrder        DateOrder     `json:"dateOrder,omitzero" doc:"For dates like 01/02/2026, likewise"`
	EmptyQuantity    money.Decimal `json:"emptyQuantity,omitzero" doc:"The quantity of items whose cell is empty; without it they are errors. Ask the person"`
	// Chosen gives fields a header, a column's letter, or "" for no column.
	Chosen map[string]string `json:"-"`
}

// File is a spreadsheet that has been read as rows to import.
type File struct {
	// Columns are those with a header or a field.
	Columns []Column

	entries      []entry
	problems     []problem
	remarks      map[remark][]int
	csvSeparator rune
}

// Column is a column of a file, and the field that it was read as, if any.
type Column struct {
	Letter string `json:"column"`
	Header string `json:"header,omitzero"`
	Field  string `json:"field,omitzero"`
}

// entry is a row to import, with its number in the file.
type entry struct {
	row int
	values
}

type problem struct {
	row   int
	field string
	text  i18n.Text
}

// Read reads a CSV or XLSX file. Its error is about the whole file; Load reports wrong cells.
func Read(data []byte, kind imports.ImportKind, options Options) (*File, error) {
	finder := headerFinder{layouts[kind], options.Chosen}
	for _, name := range slices.Sorted(maps.Keys(options.Chosen)) {
		if finder.field(name) == nil {
			return nil, fault.Invalid("columns", msgUnknownField.With(excerpt(name), strings.Join(Fields(kind), ", ")))
		}
	}
	tables, err := readTables(data, finder.score)
	if err != nil {
		return nil, err
	}
	chosen, found, err := finder.choose(tables, options.Sheet)
	if err != nil {
		return nil, err
	}
	if len(found.body) > MaxRows {
		return nil, errTooManyRows()
	}
	s := newScan(finder, found, options)
	s.csvSeparator = chosen.separator
	if err := s.checkHeader(); err != nil || s.problems != nil {
		return s.File, err
	}
	switch kind {
	case imports.AsCatalog:
		s.readCatalog()
	case imports.AsContacts:
		s.readContacts()
	case imports.AsTimeEntries:
		s.readHours()
	case imports.AsPositions:
		err = s.readPositions()
	}
	if err == nil && s.entries == nil && s.problems == nil {
		err = refusal(msgNoRows)
	}
	return s.File, err
}

func newScan(finder headerFinder, found header, options Options) *scan {
	s := &scan{header: found, headerFinder: finder, Options: options, File: &File{Columns: found.list(), remarks: map[remark][]int{}}}
	s.separator = sync.OnceValue(func() Separator {
		return cmp.Or(options.DecimalSeparator, sole(s, separatorIn, asNumber, asPercent, asHours))
	})
	s.dateOrder = sync.OnceValue(func() DateOrder { return cmp.Or(options.DateOrder, sole(s, orderIn, asDate)) })
	return s
}

// checkHeader refuses choices that match no column, and columns that compete for a field.
func (s *scan) checkHeader() error {
	s.current = s.titles
	for _, f := range s.fields {
		wanted := s.chosen[f.name]
		if _, isLetter := columnOf(wanted); wanted != "" && (!s.has(f.name) || (!isLetter && !s.heads(f.name, wanted))) {
			return fault.Invalid("columns", msgNoSuchColumn.With(excerpt(wanted)))
		}
		if rival, ok := s.rivals[f.name]; ok {
			s.problem(f.name, msgRivalColumns.With(s.cell(f.name).text, s.titles.at(rival).text, letter(rival), f.name, letter(rival)))
		}
	}
	return nil
}

// maxColumnsListed keeps a stray row of cells from swelling a report.
const maxColumnsListed = 60

func (h header) list() (columns []Column) {
	used := slices.Collect(maps.Values(h.columns))
	for _, title := range h.titles.cells[:min(len(h.titles.cells), maxColumnsListed)] {
		used = append(used, int(title.column))
	}
	slices.Sort(used)
	for _, column := range slices.Compact(used) {
		columns = append(columns, Column{letter(column), excerpt(h.titles.at(column).text), h.fieldAt(column)})
	}
	return columns
}

func (s *scan) keep(read values) entry {
	kept := entry{s.current.number, read}
	s.entries = append(s.entries, kept)
	return kept
}
