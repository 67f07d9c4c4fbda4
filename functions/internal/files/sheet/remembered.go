package sheet

import (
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

// Reading returns how the file was read, to be remembered for the next of its sort.
func (f *File) Reading() imports.Reading { return imports.Reading{Sheet: f.Sheet, Columns: f.Columns} }

// recall returns the choice that reads a table as an earlier one was read, if it has all the headers that were read then.
func recall(kind imports.ImportKind, earlier imports.Reading, titles row) map[string]string {
	var columns []Column
	for _, column := range earlier.Columns {
		if column.Field == "" {
			continue
		}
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
