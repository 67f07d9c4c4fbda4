package sheet

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

// remark is a way in which the reader treated rows that the user should hear of.
type remark int

const (
	unpriced remark = iota
	filledQuantities
	roundedFormulas
	takenAsChapters
	takenAsText
	skippedTotals
	skippedRepeats
	skippedIdle
	skippedOthers
)

var remarks = [...]struct {
	code    string
	message *i18n.Phrase
}{
	unpriced:         {"missing_price", &msgUnpriced},
	filledQuantities: {"empty_quantity", &msgFilledQuantities},
	roundedFormulas:  {"rounded_formula", &msgRoundedFormulas},
	takenAsChapters:  {"chapter_rows", &msgTakenAsChapters},
	takenAsText:      {"text_rows", &msgTakenAsText},
	skippedTotals:    {"total_rows", &msgSkippedTotals},
	skippedRepeats:   {"repeated_rows", &msgSkippedRepeats},
	skippedIdle:      {"idle_rows", &msgSkippedIdle},
	skippedOthers:    {"unread_rows", &msgSkippedOthers},
}

// Report is what an import did or would do, or with errors, why it wrote nothing.
type Report struct {
	Rows int `json:"rows"`
	// ImportCounts is nil for a credential that may not read.
	*imports.ImportCounts
	DryRun   bool            `json:"dryRun,omitzero"`
	Version  int             `json:"version,omitzero"`
	Errors   []CellError     `json:"errors"`
	Warnings []model.Warning `json:"warnings,omitzero"`
	Columns  []Column        `json:"columns"`
	// Sample is a dry run's first rows, as they were understood.
	Sample []jsontext.Value `json:"sample,omitzero"`
}

// CellError is what is wrong at a place in the file.
type CellError struct {
	model.RowError
	Column string `json:"column,omitzero"`
}

// report words what the reader found.
func (f *File) report(language i18n.Language) Report {
	report := Report{Rows: len(f.entries), ImportCounts: &imports.ImportCounts{}, Columns: f.Columns}
	for _, p := range f.problems {
		report.Errors = append(report.Errors, f.cellError(model.RowError{Row: p.row, Field: p.field, Message: p.text.In(language)}))
	}
	var (
		notes  model.Meta
		unread []string
	)
	for _, column := range f.Columns {
		if column.Field == "" {
			unread = append(unread, column.Header+" ("+column.Letter+")")
		}
	}
	if unread != nil {
		notes.Warn(language, "unread_columns", msgUnreadColumns.With(model.Enumerate(unread)))
	}
	for _, about := range slices.Sorted(maps.Keys(f.remarks)) {
		if about != filledQuantities || f.problems == nil {
			notes.Warn(language, remarks[about].code, remarks[about].message.With(rowNumbers(f.remarks[about])))
		}
	}
	report.Warnings = notes.Warnings
	return report
}

// takeFindings adds what the dry runs found, under the file's own row numbers.
func (r *Report) takeFindings(file *File, batches []*batch, language i18n.Language) {
	var duplicates []int
	for _, b := range batches {
		for _, wrong := range b.result.Errors[:min(len(b.result.Errors), imports.MaxImportErrors-len(r.Errors))] {
			wrong.Row = b.rowInFile(wrong.Row)
			r.Errors = append(r.Errors, file.cellError(wrong))
		}
		for _, number := range b.result.Duplicates {
			duplicates = append(duplicates, b.rowInFile(number))
		}
	}
	if duplicates != nil {
		r.Warnings = append(r.Warnings, model.Warning{Code: "duplicate_contact", Message: msgDuplicates.With(rowNumbers(duplicates)).In(language)})
	}
}

func (r *Report) takeCounts(batches []*batch) {
	for _, b := range batches {
		r.Created += b.result.Created
		r.Updated += b.result.Updated
		r.Unchanged += b.result.Unchanged
		r.Version = max(r.Version, b.result.Version)
	}
	if *r.ImportCounts == (imports.ImportCounts{}) {
		r.ImportCounts = nil
	}
}

// sampleRows is enough to see that the columns and the numbers were read rightly.
const sampleRows = 5

// Label names the field that says what a kind's row is.
func Label(kind imports.ImportKind) string { return layouts[kind].label }

// Rows returns up to n of the first rows to import, by field.
func (f *File) Rows(n int) (rows []map[string]string) {
	for _, e := range f.entries[:min(n, len(f.entries))] {
		rows = append(rows, maps.Clone(e.values))
		delete(rows[len(rows)-1], importKey)
	}
	return rows
}

// columnFields are the fields of import_rows that a column of another name fills.
var columnFields = map[string]string{"minutes": "hours", "memberId": "member", "description": "title"}

func (f *File) cellError(wrong model.RowError) CellError {
	name, _, _ := strings.Cut(strings.TrimPrefix(wrong.Field, "address."), "[")
	for _, candidate := range []string{name, columnFields[name]} {
		if i := slices.IndexFunc(f.Columns, func(c Column) bool { return c.Field == candidate }); i >= 0 && candidate != "" {
			return CellError{wrong, f.Columns[i].Letter}
		}
	}
	return CellError{RowError: wrong}
}
