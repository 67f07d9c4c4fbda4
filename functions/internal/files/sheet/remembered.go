package sheet

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

// ChoiceOf returns the choice that reads columns as they say, and no others. Two columns for a field that takes one are an error later.
func ChoiceOf(kind imports.ImportKind, columns []Column) map[string]string {
	chosen := map[string]string{}
	for _, name := range Fields(kind) {
		chosen[name] = ""
	}
	for _, column := range columns {
		if column.Field != "" {
			// The comma keeps the letter C from being taken for a header "C".
			chosen[column.Field] += column.Letter + ","
		}
	}
	return chosen
}

// Read reads a file for a target. A supplier's list is read as their last one was, where that fits and no column is chosen.
func (l Loader) Read(ctx context.Context, data []byte, target imports.ImportTarget, options Options) (*File, error) {
	if target.DryRun = true; target.SupplierID != "" {
		last, err := l.Send(ctx, imports.AboutReading(target, imports.Reading{}), rand.Text())
		if err != nil {
			return &File{}, err
		}
		options.earlier, options.suppliers = last.Reading, true
	}
	return Read(data, target.As, options)
}

// keepReading notes how a supplier's list was read, once it has been imported.
func (l Loader) keepReading(ctx context.Context, file *File, target imports.ImportTarget) error {
	if target.SupplierID == "" {
		return nil
	}
	read := slices.DeleteFunc(slices.Clone(file.Columns), func(column Column) bool { return column.Field == "" })
	_, err := l.Send(ctx, imports.AboutReading(target, imports.Reading{Sheet: file.Sheet, Columns: read}), rand.Text())
	return err
}

// recall returns the choice that reads a table as an earlier one was read, if it has all the headers that were read then.
func recall(kind imports.ImportKind, earlier imports.Reading, titles row) map[string]string {
	var columns []Column
	for _, column := range earlier.Columns {
		// A column that has not moved needs no search, and tells two of one header apart.
		at := columnsOf(column.Letter)
		if len(at) != 1 || !strings.EqualFold(excerpt(titles.at(at[0]).text), column.Header) {
			moved := slices.IndexFunc(titles.cells, func(c cell) bool { return strings.EqualFold(excerpt(c.text), column.Header) })
			if moved < 0 {
				return nil
			}
			column.Letter = letter(int(titles.cells[moved].column))
		}
		// Without a header, nothing says that the columns are still the same.
		if column.Header == "" {
			return nil
		}
		columns = append(columns, column)
	}
	if columns == nil {
		return nil
	}
	return ChoiceOf(kind, columns)
}
