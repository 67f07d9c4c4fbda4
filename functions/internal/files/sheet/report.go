package sheet

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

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
	// Changes are the first values that rows replace, by the file's row numbers.
	Changes []imports.Change `json:"changes,omitzero"`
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
	var unread []string
	for _, column := range f.Columns {
		if column.Field == "" {
			unread = append(unread, strings.TrimSpace(column.Header+" ("+column.Letter+")"))
		}
	}
	if unread != nil {
		report.warn(language, "unread_columns", msgUnreadColumns.With(model.Enumerate(unread)))
	}
	for _, n := range f.notes {
		report.warn(language, n.code, n.text)
	}
	for _, about := range slices.SortedFunc(maps.Keys(f.remarks), func(a, b *remark) int { return cmp.Compare(a.code, b.code) }) {
		if about != filledQuantities || f.problems == nil {
			report.warn(language, about.code, about.message.With(f.remarks[about]))
		}
	}
	for _, part := range f.parts {
		report.takePart(part, language)
	}
	return report
}

// maxWarningBytes keeps a workbook of many sheets from swelling a report.
const maxWarningBytes = 5000

// takePart adds what the reader found in one sheet of a bill, under that sheet's name.
func (r *Report) takePart(part *File, language i18n.Language) {
	found := part.report(language)
	for _, wrong := range found.Errors {
		wrong.Message = msgInSheet.With(part.Sheet, wrong.Message).In(language)
		r.Errors = append(r.Errors, wrong)
	}
	for _, warning := range found.Warnings {
		r.warn(language, warning.Code, msgInSheet.With(part.Sheet, warning.Message))
	}
	r.Errors, r.Warnings = r.Errors[:min(len(r.Errors), imports.MaxImportErrors)], imports.Within(r.Warnings, maxWarningBytes)
}

func (r *Report) warn(language i18n.Language, code string, text i18n.Text) {
	r.Warnings = append(r.Warnings, model.Warning{Code: code, Message: text.In(language)})
}

// takeFindings adds what the dry runs found, under the file's own row numbers.
func (r *Report) takeFindings(file *File, batches []*batch, language i18n.Language) {
	var suppliers []string
	for _, b := range batches {
		for _, wrong := range b.result.Errors[:min(len(b.result.Errors), imports.MaxImportErrors-len(r.Errors))] {
			wrong.Row = b.rowInFile(wrong.Row)
			r.Errors = append(r.Errors, file.cellError(wrong))
		}
		for _, change := range b.result.Changes[:min(len(b.result.Changes), imports.MaxChanges-len(r.Changes))] {
			change.Row = b.rowInFile(change.Row)
			r.Changes = append(r.Changes, change)
		}
		suppliers = append(suppliers, b.result.NewSuppliers...)
	}
	slices.SortStableFunc(r.Errors, func(a, b CellError) int { return cmp.Compare(a.Row, b.Row) })
	r.Errors, r.Changes = imports.Within(r.Errors, imports.MaxErrorBytes), imports.Within(r.Changes, imports.MaxChangeBytes)
	if len(r.Errors) > 0 {
		r.Changes = nil
		return
	}
	warnOf := func(about remark, rowsIn func(imports.Imported) []int) {
		var rows rowList
		for _, b := range batches {
			for _, number := range rowsIn(b.result) {
				rows.add(b.rowInFile(number), "")
			}
		}
		if rows.count > 0 {
			r.warn(language, about.code, about.message.With(&rows))
		}
	}
	warnOf(remark{"price_leap", &msgLeaps}, func(found imports.Imported) []int { return found.Leaps })
	warnOf(remark{"reworded_lines", &msgReworded}, func(found imports.Imported) []int { return found.Reworded })
	warnOf(remark{"below_cost", &msgBelowCost}, func(found imports.Imported) []int { return found.BelowCost })
	warnOf(file.nearMiss(), func(found imports.Imported) []int { return found.Duplicates })
	if slices.Sort(suppliers); suppliers != nil {
		r.warn(language, "new_suppliers", msgNewSuppliers.With(model.Enumerate(slices.Compact(suppliers))))
	}
	if count, named := linesLacking(batches), batches[len(batches)-1].result.Lacking; count > 0 {
		// Only the first ten are shown, and the others counted.
		r.warn(language, "other_lines", msgOtherLines.With(model.Enumerate(append(named, make([]string, max(0, count-len(named)))...))))
	}
}

func (f *File) nearMiss() remark {
	switch f.kind {
	case imports.AsContacts:
		return remark{"duplicate_contact", &msgDuplicates}
	case imports.AsTimeEntries:
		return remark{"similar_record", &msgMoreHours}
	default:
		return remark{"similar_record", &msgDuplicates}
	}
}

func (r *Report) takeCounts(batches []*batch) {
	var counts imports.ImportCounts
	for _, b := range batches {
		counts.Created += b.result.Created
		counts.Updated += b.result.Updated
		counts.Unchanged += b.result.Unchanged
		r.Version = max(r.Version, b.result.Version)
	}
	if r.ImportCounts = &counts; counts == (imports.ImportCounts{}) {
		r.ImportCounts = nil
	}
}

const (
	// sampleRows is enough to see that the columns and the numbers were read rightly.
	sampleRows  = 5
	sampleBytes = 300
)

func (r *Report) takeSample(file *File) {
	for _, read := range file.Rows(sampleRows) {
		for name, value := range read {
			if name != "measurements" {
				read[name] = imports.Excerpt(value, sampleBytes)
			} else if len(value) > 4*sampleBytes {
				delete(read, name)
			}
		}
		r.Sample = append(r.Sample, encodeFlat(read))
	}
	r.Sample = imports.Within(r.Sample, sampleRows*4*sampleBytes)
}

// Rows returns up to n of the first rows to import, by field.
func (f *File) Rows(n int) (rows []map[string]string) {
	for _, e := range f.entries[:min(n, len(f.entries))] {
		rows = append(rows, e.shown())
	}
	return rows
}

// columnFields are the fields of import_rows that a column of another name may fill.
var columnFields = map[string]string{"minutes": "hours", "description": "title", "name": "firstName", "member": "firstName", "phone": "mobile"}

func (f *File) cellError(wrong model.RowError) CellError {
	name, _, _ := strings.Cut(strings.TrimPrefix(wrong.Field, "address."), "[")
	for _, candidate := range []string{name, otherNames[name], columnFields[name]} {
		if i := slices.IndexFunc(f.Columns, func(c Column) bool { return c.Field == candidate }); i >= 0 && candidate != "" {
			return CellError{wrong, f.Columns[i].Letter}
		}
	}
	return CellError{RowError: wrong}
}

// encodeFlat returns a row's JSON with a member for each field, as the columns name them.
func encodeFlat(read values) jsontext.Value {
	row := make(map[string]jsontext.Value, len(read))
	for name, value := range read {
		if row[name] = codec.Encode(value); name == "measurements" {
			row[name] = jsontext.Value(value)
		}
	}
	return codec.Encode(row)
}
