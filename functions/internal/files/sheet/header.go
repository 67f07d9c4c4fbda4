package sheet

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/aedifica/aedifica/functions/internal/model"
)

// header says which column of a table holds which field.
type header struct {
	// titles are the header's cells, and body is the rows below them.
	titles row
	body   []row
	// subtitles is the header's second row, if it has one.
	subtitles row
	// columns are by field.
	columns map[string]int
	// rivals are the columns that name a field as surely as its column does.
	rivals map[string]int
}

// headerFinder looks for the header of one kind of file.
type headerFinder struct {
	*layout
	// chosen holds the headers or column letters that the user gave for fields.
	chosen map[string]string
}

// find returns the first row that names the label and at least half as many
// fields as the best row does, since a title such as "Cliente: …" names a few.
func (f headerFinder) find(t *table) (found header, ok bool) {
	var candidates []header
	most := 0
	for i, top := range t.rows[:min(len(t.rows), maxTitleRows+1)] {
		candidate := f.match(top, t.rows[i+1:])
		if i+1 < len(t.rows) && f.mayContinue(candidate, t.rows[i+1]) {
			if both := f.match(f.stack(top, t.rows[i+1]), t.rows[i+2:]); both.addsTo(candidate) || f.restates(candidate, t.rows[i+1]) {
				candidate = both
				candidate.subtitles = t.rows[i+1].own()
			}
		}
		if f.suffices(candidate) {
			candidates, most = append(candidates, candidate), max(most, len(candidate.columns))
		}
	}
	for _, candidate := range candidates {
		if 2*len(candidate.columns) > most {
			return f.withLetters(candidate), true
		}
	}
	found = f.withLetters(header{body: t.rows, columns: map[string]int{}})
	return found, f.suffices(found) && len(t.rows) > 0
}

// mayContinue reports whether the next row could be a header's second. A row of data has a label.
func (f headerFinder) mayContinue(first header, next row) bool {
	label, ok := first.columns[f.label]
	return ok && len(first.columns) > 1 && next.own().at(label).text == "" && !hasFigures(next)
}

// addsTo reports whether a header of two rows says something that its first row does not.
func (h header) addsTo(first header) bool {
	return len(h.columns) >= len(first.columns) && (!maps.Equal(h.columns, first.columns) || len(h.rivals) < len(first.rivals))
}

// restates reports whether the next row names a column's field again, as "Unitário" does below "Preços".
func (f headerFinder) restates(first header, next row) bool {
	return slices.ContainsFunc(next.own().cells, func(c cell) bool {
		found, ok := f.recognise(c.text)
		return ok && found.valueType == asNumber && first.fieldAt(int(c.column)) == found.name
	})
}

func (f headerFinder) suffices(h header) bool {
	_, labelled := h.columns[f.label]
	// A list of codes and new prices needs no names.
	_, coded := h.columns["code"]
	_, lettered := columnOf(f.chosen[f.label])
	return labelled || ((coded || lettered) && len(h.columns) > 1)
}

// score rates a way to split a CSV file.
func (f headerFinder) score(t *table) int {
	found, _ := f.find(t)
	widest := 0
	for _, r := range t.rows {
		widest = max(widest, min(len(r.cells), 99))
	}
	if len(found.titles.cells) == 0 {
		return widest
	}
	return 100 * len(found.columns)
}

// hasFigures reports whether a row holds a number, which no header does but for a year.
func hasFigures(r row) bool {
	return slices.ContainsFunc(r.cells, func(c cell) bool {
		isYear := len(c.text) == 4 && strings.HasPrefix(c.text, "20")
		return !isYear && strings.ContainsAny(c.text, digits) && strings.Trim(c.text, digits+".,-/:€% ") == ""
	})
}

func (f headerFinder) match(titles row, body []row) header {
	h := header{titles: titles, body: body, columns: map[string]int{}, rivals: map[string]int{}}
	if hasFigures(titles) {
		return h
	}
	ranks := map[string]int{}
	for _, title := range titles.cells {
		found, ok := f.name(title.text)
		if !ok {
			continue
		}
		switch rank, taken := ranks[found.name]; {
		case !taken || found.rank < rank:
			h.columns[found.name], ranks[found.name] = int(title.column), found.rank
			delete(h.rivals, found.name)
		case found.rank == rank:
			h.rivals[found.name] = int(title.column)
		}
	}
	// After "Descrição", "Material" says what a thing is made of.
	if described, ok := h.columns["description"]; ok && ranks[f.label] > 0 && described < h.columns[f.label] {
		delete(h.columns, f.label)
	}
	f.findLabel(h)
	if column, ok := h.columns["code"]; ok && ranks["code"] > 0 && countsRows(body, column) {
		delete(h.columns, "code")
	}
	return h
}

// countsRows reports whether a column starts 1, 2, 3. As codes, those would overwrite the items of another list.
func countsRows(body []row, column int) bool {
	count := 0
	for _, r := range body[:min(len(body), maxTitleRows)] {
		if number, err := strconv.Atoi(r.at(column).text); err == nil {
			if count++; number != count {
				return false
			}
		}
	}
	return count > 1
}

// name returns the field of a header: by the user's choice, or else by its words.
func (f headerFinder) name(title string) (match, bool) {
	for _, name := range slices.Sorted(maps.Keys(f.chosen)) {
		if wanted := f.chosen[name]; wanted != "" && (wanted == title || (headerKey(wanted) != "" && headerKey(wanted) == headerKey(title))) {
			return match{f.field(name), -1}, true
		}
	}
	return f.recognise(title)
}

// findLabel takes "Artigo" or "Descrição" for the label where no column is plainly that.
func (f headerFinder) findLabel(h header) {
	if _, ok := h.columns[f.label]; ok || f.field("description") == nil {
		return
	}
	vague := slices.IndexFunc(h.titles.cells, func(c cell) bool {
		return len(c.text) < 20 && slices.Contains(strings.Fields(vagueHeaders), headerKey(c.text))
	})
	column, described := h.columns["description"]
	if vague >= 0 && (!described || (h.fieldAt(int(h.titles.cells[vague].column)) == "" && f.label == "name")) {
		h.assign(f.label, int(h.titles.cells[vague].column))
	} else if described {
		h.assign(f.label, column)
	}
}

// assign gives a column to a field, and takes it from any other, which is left with its rival column if it had one.
func (h header) assign(name string, column int) {
	former := h.fieldAt(column)
	delete(h.columns, former)
	if rival, ok := h.rivals[former]; ok {
		h.columns[former] = rival
		delete(h.rivals, former)
	}
	delete(h.rivals, name)
	h.columns[name] = column
}

func (h header) fieldAt(column int) string {
	for name, at := range h.columns {
		if at == column {
			return name
		}
	}
	return ""
}

// stack joins a header of two rows, such as "Preço" over "Unitário" and "Total".
func (f headerFinder) stack(top, bottom row) row {
	joined := row{number: top.number, width: max(top.width, bottom.width), cells: slices.Clone(top.cells)}
	for _, below := range bottom.cells[:min(len(bottom.cells), 100)] {
		at, covered := top.find(int(below.column))
		if !covered {
			at--
		}
		if at >= 0 && !below.inherited {
			both := top.cells[at].text + " " + below.text
			// "Preço" over "Total" or "c/ IVA" is no longer the unit price.
			if _, known := f.name(both); known || slices.Contains([]string{"total", "totais", "parcial", "parciais", "civa", "comiva"}, headerKey(below.text)) {
				below.text = both
			} else if _, known := f.name(below.text); !known && covered {
				continue
			}
		}
		if at, covered = joined.find(int(below.column)); covered {
			joined.cells[at] = below
		} else {
			joined.cells = slices.Insert(joined.cells, at, below)
		}
	}
	return joined
}

// columnOf reads a column's letters.
func columnOf(letters string) (int, bool) {
	number, err := excelize.ColumnNameToNumber(letters)
	return number - 1, err == nil && len(letters) <= 2 && letters == strings.ToUpper(letters)
}

// withLetters applies the choices that name no header: a letter, or "" for no column.
func (f headerFinder) withLetters(h header) header {
	for _, name := range slices.Sorted(maps.Keys(f.chosen)) {
		wanted := f.chosen[name]
		if column, ok := columnOf(wanted); ok && !h.heads(name, wanted) {
			h.assign(name, column)
		} else if wanted == "" {
			delete(h.columns, name)
			delete(h.rivals, name)
		}
	}
	return h
}

// heads reports whether a field's column has the given header.
func (h header) heads(name, title string) bool {
	column, ok := h.columns[name]
	return ok && headerKey(h.titles.at(column).text) == headerKey(title)
}

// choose returns the one table with a header, or the named one.
func (f headerFinder) choose(tables []*table, sheet string) (*table, header, error) {
	var (
		all, usable []string
		chosen      *table
		found       header
	)
	for _, t := range tables {
		all = append(all, t.name)
		if sheet != "" && t.separator == 0 && !strings.EqualFold(tidy(t.name), tidy(sheet)) {
			continue
		}
		h, ok := f.find(t)
		// A cover sheet may well say "Designação" somewhere.
		if ok && len(h.body) > 0 && (len(h.columns) > 1 || len(tables) == 1 || sheet != "") {
			chosen, found, usable = t, h, append(usable, t.name)
		} else if chosen == nil {
			chosen, found = t, h
		}
	}
	switch {
	case len(usable) > 1:
		return nil, found, &SheetChoice{usable}
	case len(usable) == 1:
		return chosen, found, nil
	case chosen == nil && sheet != "":
		return nil, found, refusal(msgNoSuchSheet.With(sheet, model.Enumerate(all)))
	case chosen == nil || len(chosen.rows) == 0 || (len(found.titles.cells) > 0 && len(found.body) == 0):
		return nil, found, refusal(msgNoRows)
	}
	return nil, found, refusal(msgNoHeader.With(maxTitleRows, f.label, f.label))
}

// SheetChoice is the error for a workbook in which several sheets could be meant.
type SheetChoice struct{ Names []string }

func (s *SheetChoice) Unwrap() error { return refusal(msgWhichSheet.With(model.Enumerate(s.Names))) }
func (s *SheetChoice) Error() string { return s.Unwrap().Error() }
