package sheet

import (
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

// find returns a table's header. It is not ok if no column says what a row is.
func (f headerFinder) find(t *table) (found header, ok bool) {
	if f.firstRow > 0 {
		found = f.above(t, f.firstRow)
	} else if found, ok = f.byWords(t); !ok {
		found = f.byShape(t)
	}
	if f.firstRow == 0 && echoed(found) {
		found = emptyHeader(row{}, t.rows)
	}
	if f.labelByContents(f.withLetters(found)); f.suppliers {
		f.priceIsCost(found)
	}
	return found, f.suffices(found)
}

// byWords returns the first row that names over half as much as the best
// row does, since a title such as "Cliente" names a little.
func (f headerFinder) byWords(t *table) (found header, ok bool) {
	var candidates []header
	most := 0
	for i := range t.rows[:min(len(t.rows), maxTitleRows+1)] {
		candidate := f.headerAt(t.rows, i)
		figures := len(slices.DeleteFunc(slices.Clone(t.rows[i].cells), func(c cell) bool { return !isData(c) }))
		// Data may well start with a header's word, as "Rua Direita" does, but it has more words after it.
		named := candidate.weight() > len(candidate.columns) || len(candidate.columns) > 2
		if named && 6*figures < candidate.weight() && f.suffices(candidate) {
			candidates, most = append(candidates, candidate), max(most, candidate.weight())
		}
	}
	for i, candidate := range candidates {
		isTitle := false
		if i+1 < len(candidates) && len(candidate.body) > 0 {
			next := candidates[i+1]
			isTitle = next.titles.number == candidate.body[0].number && next.weight() >= candidate.weight() && len(next.body) > 0
		}
		if 2*candidate.weight() > most && !isTitle {
			return candidate, true
		}
	}
	return found, false
}

// headerAt reads a row as a header, with the next one if that continues it.
func (f headerFinder) headerAt(rows []row, i int) header {
	h := f.match(rows[i], rows[i+1:])
	if i+1 == len(rows) || !h.has(f.label) || len(rows[i].cells) < 2 {
		return h
	}
	// A row of data has a label, and few of a header's words.
	next := rows[i+1].own()
	if len(next.cells) == 0 || next.at(h.column(f.label)).text != "" || next.hasData() || !mostly(next.cells, isKnown) {
		return h
	}
	both := f.match(stack(rows[i], next), rows[i+2:])
	both.subtitles = next
	return both
}

// isKnown reports whether a cell has only words of the vocabulary.
func isKnown(c cell) bool {
	said := meaningOf(c.text)
	return said.strange == 0 && said.concepts != nil
}

// stack joins a header of two rows, such as "Preço" over "Unitário" and "Total".
func stack(top, bottom row) row {
	joined := row{number: top.number, width: max(top.width, bottom.width), cells: slices.Clone(top.cells)}
	for _, below := range bottom.cells[:min(len(bottom.cells), maxTitles)] {
		at, covered := top.find(int(below.column))
		if !covered {
			at--
		}
		// A title spans the columns to its right only if it has a subtitle itself.
		if at >= 0 && bottom.at(int(top.cells[at].column)).text != "" {
			below.text = top.cells[at].text + " " + below.text
		}
		if at, covered = joined.find(int(below.column)); covered {
			joined.cells[at] = below
		} else {
			joined.cells = slices.Insert(joined.cells, at, below)
		}
	}
	return joined
}

// byShape finds a header whose words say too little: a row of text as wide as
// the table, above rows with numbers or addresses. A table may have none.
func (f headerFinder) byShape(t *table) header {
	top := t.rows[:min(len(t.rows), maxTitleRows+1)]
	widths := make([]int, len(top))
	for i, r := range top {
		widths[i] = len(r.cells)
	}
	slices.Sort(widths)
	for i, r := range top {
		if len(r.cells) < widths[len(widths)/2] {
			continue
		}
		if r.hasData() {
			break
		}
		headsData := func(c cell) bool {
			cells := sample(t.rows[i+1:], int(c.column))
			return cells != nil && mostly(cells, isData)
		}
		if slices.ContainsFunc(r.cells, headsData) || slices.ContainsFunc(r.cells, isKnown) {
			return f.match(r, t.rows[i+1:])
		}
		break
	}
	return emptyHeader(row{}, t.rows)
}

// echoed reports whether a header's one known word is a value of its column, as "Cliente" is beside a name.
func echoed(h header) bool {
	known := slices.DeleteFunc(slices.Clone(h.titles.cells), func(c cell) bool { return !isKnown(c) })
	if len(known) != 1 || len(h.titles.cells) == 1 || len(h.columns) > 1 {
		return false
	}
	return slices.ContainsFunc(h.body, func(r row) bool {
		return r.at(int(known[0].column)).text == known[0].text && !slices.EqualFunc(r.cells, h.titles.cells, func(a, b cell) bool { return a.text == b.text })
	})
}

// above returns the header that stands above the given row, if anything does.
func (f headerFinder) above(t *table, firstRow int) header {
	first, _ := slices.BinarySearchFunc(t.rows, firstRow, byNumber)
	if first > 1 {
		if both := f.headerAt(t.rows, first-2); both.subtitles.cells != nil {
			return both
		}
	}
	if first > 0 {
		return f.match(t.rows[first-1], t.rows[first:])
	}
	return emptyHeader(row{}, t.rows)
}

// labelByContents gives the label to the one unread column of names, in a table that has the kind's core.
func (f headerFinder) labelByContents(h header) {
	if _, decided := f.chosen[f.label]; decided || f.hasLabel(h) || !slices.ContainsFunc(f.core, h.has) {
		return
	}
	var found []int
	for _, title := range h.titles.cells {
		cells, different := sample(h.body, int(title.column)), map[string]bool{}
		for _, c := range cells {
			different[c.text] = true
		}
		isUnknown := !slices.ContainsFunc(meaningOf(title.text).concepts, func(concept string) bool { return concept != "type" })
		if h.fieldAt(int(title.column)) == "" && isUnknown && cells != nil && mostly(cells, isName) && 10*len(different) >= 9*len(cells) {
			found = append(found, int(title.column))
		}
	}
	if len(found) == 1 {
		h.assign(f.label, looseRank, found...)
	}
}

func (f headerFinder) hasLabel(h header) bool {
	return h.has(f.label) || slices.ContainsFunc(f.labels, h.has)
}

func (f headerFinder) suffices(h header) bool {
	// A list of codes and new prices needs no names.
	return f.hasLabel(h) || ((h.has("code") || columnsOf(f.chosen[f.label]) != nil) && len(h.columns) > 1)
}

// score rates a way to split a CSV file.
func (f headerFinder) score(t *table) int {
	found, _ := headerFinder{layout: f.layout}.find(t)
	filled := 0
	for _, r := range t.rows {
		filled += min(len(r.cells), 99)
	}
	return 10_000*found.weight()*min(len(found.titles.cells), 2) + filled
}

// choose returns the table to read: the named one, or the one that has a header with the kind's core.
// With an error it may still return a table, for the user to choose its columns.
func (f headerFinder) choose(tables []*table, sheet string) (*table, header, error) {
	type candidate struct {
		*table
		header
		grade int
	}
	const labelled, headed, complete = 2, 3, 4
	var (
		all  []string
		best []candidate
	)
	for _, t := range tables {
		if all = append(all, t.name); sheet != "" && t.separator == 0 && !strings.EqualFold(tidy(t.name), tidy(sheet)) {
			continue
		}
		h, ok := f.find(t)
		next := candidate{t, h, min(len(h.body), 1)}
		switch {
		case !ok || len(h.body) == 0:
		case slices.ContainsFunc(f.core, h.has):
			next.grade = complete
		case len(h.columns) > 1:
			next.grade = headed
		default:
			// A cover sheet may well say "Designação" somewhere.
			next.grade = labelled
		}
		if best == nil || next.grade > best[0].grade {
			best = []candidate{next}
		} else if next.grade == best[0].grade {
			best = append(best, next)
		}
	}
	switch {
	case best == nil && sheet != "":
		return nil, header{}, refusal(msgNoSuchSheet.With(sheet, model.Enumerate(all)))
	case best == nil || best[0].grade == 0:
		return nil, header{}, refusal(msgNoRows)
	case best[0].grade < labelled:
		return best[0].table, best[0].header, refusal(msgNoHeader.With(f.label, f.label))
	case len(best) > 1:
		var names []string
		for _, other := range best {
			names = append(names, other.name)
		}
		if f.layout == layouts[imports.AsPositions] {
			return nil, header{}, refusal(msgWhichBillSheet.With(model.Enumerate(names)))
		}
		return nil, header{}, refusal(msgWhichSheet.With(model.Enumerate(names)))
	}
	return best[0].table, best[0].header, nil
}
