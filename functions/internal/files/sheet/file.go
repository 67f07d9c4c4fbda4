package sheet

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

// Options settle what a file alone leaves open.
type Options struct {
	Sheet            string        `json:"sheet,omitzero" doc:"The sheet's name, if several hold such a table; * for all of a bill's"`
	DecimalSeparator Separator     `json:"decimalSeparator,omitzero" doc:"For numbers like 1.250, if nothing else in the file tells. Ask the person"`
	DateOrder        DateOrder     `json:"dateOrder,omitzero" doc:"For dates like 01/02/2026, likewise"`
	EmptyQuantity    money.Decimal `json:"emptyQuantity,omitzero" doc:"The quantity of items whose cell is empty; without it they are errors. Ask the person"`
	FirstRow         int           `json:"firstRow,omitzero" is:"min=1" doc:"The first row of data, if the header is not found; 1 means that there is none"`
	// PaidUntil is the last date of the purchases that count as paid.
	PaidUntil model.Date `json:"-"`
	// Chosen gives fields a header, columns' letters, or "" for no column.
	Chosen map[string]string `json:"-"`
	// earlier is how the last file of this sort was read. It applies where it fits, and nothing is chosen.
	earlier imports.Reading
	// suppliers says that a price list is tied to its supplier.
	suppliers bool
}

// File is a spreadsheet that has been read as rows to import.
type File struct {
	// Sheets names a workbook's visible sheets, and Sheet the one that was read.
	Sheets []string
	Sheet  string
	// Columns are those that hold something, or have a field.
	Columns []Column
	// Top is the first rows below the header, as the file has them.
	Top []TopRow
	// Recalled says that the columns are those of the supplier's last list.
	Recalled bool

	kind     imports.ImportKind
	entries  []entry
	problems []problem
	remarks  map[*remark]*rowList
	// notes are the warnings about the whole file.
	notes []note
	// parts are the sheets of a bill that is read whole.
	parts []*File
}

// Column is a column of a file.
type Column = imports.Column

// TopRow has the start of a cell for each of the file's Columns.
type TopRow struct {
	Number int
	Cells  []string
}

type note struct {
	code string
	text i18n.Text
}

type problem struct {
	row   int
	field string
	text  i18n.Text
}

// Read reads a CSV or XLSX file. Its error is about the whole file, and comes
// with as much of the sheets and columns as it found. Load reports wrong cells.
func Read(data []byte, kind imports.ImportKind, options Options) (*File, error) {
	file := &File{kind: kind, remarks: map[*remark]*rowList{}}
	finder := headerFinder{layouts[kind], map[string]string{}, options.FirstRow, options.suppliers}
	for _, name := range slices.Sorted(maps.Keys(options.Chosen)) {
		known := finder.field(name)
		if known == nil {
			return file, fault.Invalid("columns", msgUnknownField.With(excerpt(name), strings.Join(Fields(kind), ", ")))
		}
		finder.chosen[known.name] = options.Chosen[name]
	}
	tables, err := readTables(data, finder.score)
	if err != nil {
		return file, err
	}
	for _, t := range tables {
		if t.separator == 0 {
			file.Sheets = append(file.Sheets, t.name)
		}
	}
	if options.Sheet == AllSheets && kind == imports.AsPositions {
		return file, file.readSheets(finder, tables, options)
	}
	if options.Sheet == "" && slices.Contains(file.Sheets, options.earlier.Sheet) {
		options.Sheet = options.earlier.Sheet
	}
	chosen, found, err := finder.choose(tables, options.Sheet)
	if recalled := recall(kind, options.earlier, found.titles); recalled != nil && len(options.Chosen) == 0 {
		finder.chosen, file.Recalled = recalled, true
		chosen, found, err = finder.choose([]*table{chosen}, chosen.name)
	}
	if chosen != nil {
		file.describe(chosen.name, found)
		if err != nil && kind == imports.AsTimeEntries && hasDayColumns(chosen) {
			err = refusal(msgDayColumns)
		}
	}
	if err != nil {
		return file, err
	}
	if len(file.Sheets) > 1 {
		file.notes = append(file.notes, note{"unread_sheets", msgOtherSheets.With(file.Sheet)})
	}
	return file, file.readTable(finder, chosen, found, options)
}

// readTable reads the rows below a table's header.
func (f *File) readTable(finder headerFinder, t *table, found header, options Options) (err error) {
	if len(found.body) > MaxRows {
		return errTooManyRows()
	}
	s := newScan(f, finder, found, options)
	titled, _ := slices.BinarySearchFunc(t.rows, found.titles.number, byNumber)
	s.csvSeparator, s.above = t.separator, t.rows[:titled]
	if err := s.checkHeader(); err != nil || s.problems != nil {
		return err
	}
	if err = finder.read(s); err == nil && s.entries == nil && s.problems == nil {
		err = refusal(msgNoRows)
	}
	slices.SortStableFunc(s.problems, func(a, b problem) int { return cmp.Compare(a.row, b.row) })
	return err
}

func newScan(file *File, finder headerFinder, found header, options Options) *scan {
	s := &scan{File: file, header: found, finder: finder, options: options}
	s.separator = sync.OnceValue(func() Separator {
		return cmp.Or(options.DecimalSeparator, sole(s, separatorIn, asNumber, asPercent, asHours))
	})
	s.dateOrder = sync.OnceValue(func() DateOrder { return cmp.Or(options.DateOrder, sole(s, orderIn, asDate, asClock)) })
	currency := ""
	for i := range finder.fields {
		f := &finder.fields[i]
		if !found.has(f.name) {
			continue
		}
		s.fields = append(s.fields, f)
		if title := found.titles.at(found.column(f.name)).text; f.valueType == asNumber && namesOtherCurrency(title) {
			currency = excerpt(title)
		}
	}
	if currency != "" {
		file.notes = append(file.notes, note{"other_currency", msgHeaderCurrency.With(currency)})
	}
	if options.suppliers && found.has("unitCost") && !found.has("unitPrice") {
		file.notes = append(file.notes, note{"prices_as_costs", msgSuppliersPrices})
	}
	return s
}

// checkHeader refuses choices that match no column, columns that compete for a field, and a first row that may be a header.
func (s *scan) checkHeader() error {
	s.current = s.titles
	for _, f := range s.finder.fields {
		wanted := s.finder.chosen[f.name]
		if wanted != "" && (!s.has(f.name) || (columnsOf(wanted) == nil && !s.heads(f.name, wanted))) {
			return fault.Invalid("columns", msgNoSuchColumn.With(excerpt(wanted)))
		}
		if several := s.columns[f.name]; len(several) > 1 && !f.several {
			s.problem(f.name, msgOneColumn.With(letter(several[0]), letter(several[1])))
		}
		if rival, ok := s.rivals[f.name]; ok {
			s.refuseRival(f.name, rival)
		}
	}
	if first := s.body[0]; s.titles.cells == nil && s.options.FirstRow == 0 && !first.hasData() {
		return fault.Invalid("firstRow", msgHeaderOrData.With(first.number, excerpt(first.cells[0].text), first.number, first.number+1))
	}
	return nil
}

// refuseRival names a column that could hold a field as well as the field's own.
func (s *scan) refuseRival(name string, rival int) {
	own := s.titles.at(s.column(name))
	s.problemAt(s.titles.number, name, msgRivalColumns.With(excerpt(own.text), excerpt(s.titles.at(rival).text), letter(rival), name, letter(rival)))
}

const (
	// maxColumnsListed keeps a stray row of cells from swelling a report.
	maxColumnsListed = 60
	topRows          = 6
)

// describe notes what a person needs to see to choose a table's columns.
func (f *File) describe(sheet string, h header) {
	filled := map[int]bool{}
	for _, r := range h.body {
		for _, c := range r.cells {
			filled[int(c.column)] = true
		}
	}
	used := slices.Sorted(maps.Keys(filled))
	used = slices.Concat(append(slices.Collect(maps.Values(h.columns)), used[:min(len(used), maxColumnsListed)])...)
	slices.Sort(used)
	used = slices.Compact(used)
	f.Sheet = sheet
	for _, column := range used {
		f.Columns = append(f.Columns, Column{Letter: letter(column), Header: excerpt(h.titles.at(column).text), Field: h.fieldAt(column)})
	}
	for _, r := range h.body[:min(len(h.body), topRows)] {
		shown := TopRow{Number: r.number}
		for _, column := range used {
			shown.Cells = append(shown.Cells, excerpt(r.at(column).displayed()))
		}
		f.Top = append(f.Top, shown)
	}
}
