package sheet

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// header says which column of a table holds which field.
type header struct {
	// titles are the header's cells, and body is the rows below them.
	titles row
	body   []row
	// subtitles is the header's second row, if it has one.
	subtitles row
	// columns are by field, from the left.
	columns map[string][]int
	// ranks say how surely each field's first column was named.
	ranks map[string]int
	// rivals are the columns that name a field as surely as its column does, and hold other numbers.
	rivals map[string]int
	// offers are all that the titles could mean, the surest first.
	offers []offer
}

// offer is a field that a column could hold.
type offer struct {
	*field
	column, rank int
	// empty columns give way to filled ones.
	empty bool
}

func emptyHeader(titles row, body []row) header {
	return header{titles: titles, body: body, columns: map[string][]int{}, ranks: map[string]int{}, rivals: map[string]int{}}
}

// headerFinder looks for the header of one kind of file.
type headerFinder struct {
	*layout
	// chosen holds the headers or column letters that the user gave for fields.
	chosen map[string]string
	// firstRow is the first row of data, if the user gave it.
	firstRow int
	// suppliers says that the file is a supplier's price list.
	suppliers bool
}

// match reads titles as a header, by their words and by what the columns below them hold.
func (f headerFinder) match(titles row, body []row) header {
	h := emptyHeader(titles, body)
	for i, title := range titles.cells[:min(len(titles.cells), maxTitles)] {
		// "Cliente:" beside a name is part of a title.
		isCaption := strings.HasSuffix(title.text, ":") && (i+1 == len(titles.cells) || !strings.HasSuffix(titles.cells[i+1].text, ":")) &&
			(i == 0 || !strings.HasSuffix(titles.cells[i-1].text, ":"))
		if !isCaption {
			h.offers = append(h.offers, f.offersOf(title, body)...)
		}
	}
	order := func(o offer) int {
		if o.empty && o.rank != chosenRank {
			return o.rank + 2*looseRank
		}
		return o.rank
	}
	slices.SortStableFunc(h.offers, func(a, b offer) int { return cmp.Compare(order(a), order(b)) })
	// The label comes first, since it may take the column of the description.
	for _, first := range []func(offer) bool{
		func(o offer) bool { return o.rank == chosenRank },
		func(o offer) bool { return o.name == f.label && !o.empty },
		func(offer) bool { return true },
	} {
		for _, o := range h.offers {
			if first(o) {
				h.take(o)
			}
		}
	}
	if f.arrange != nil {
		f.arrange(&h)
	}
	return h
}

// maxTitles is more columns than any program exports.
const maxTitles = 256

func (f headerFinder) offersOf(title cell, body []row) (offers []offer) {
	column, said := int(title.column), meaningOf(title.text)
	var cells []cell
	for i := range f.fields {
		field := &f.fields[i]
		if sameTitle(f.chosen[field.name], title.text) {
			return []offer{{field: field, column: column, rank: chosenRank}}
		}
		rank, named := field.rank(said)
		if !named {
			continue
		}
		if cells == nil {
			// A header that is repeated on each page says nothing of what the column holds.
			cells = slices.DeleteFunc(sample(body, column), func(c cell) bool { return c.text == title.text })
		}
		if surely := rank < 2*tierRank && !said.has("desc"); field.fits(cells, surely) {
			// Nearly every row has a label.
			isSparse := field.name == f.label && 10*len(cells) < min(len(body), sampleSize/2)
			offers = append(offers, offer{field, column, rank, (len(cells) == 0 || isSparse) && body != nil})
		}
	}
	return offers
}

func sameTitle(wanted, title string) bool {
	return wanted != "" && !strings.HasSuffix(wanted, ",") && (wanted == title || (len(title) <= longestHeader && choiceKey(wanted) != "" && choiceKey(wanted) == choiceKey(title)))
}

// take gives an offer's column to its field, if both are free.
func (h header) take(o offer) {
	taken, rank := h.columns[o.name], h.ranks[o.name]
	switch isAmount := o.valueType == asNumber || o.valueType == asPercent || o.valueType == asDate || o.valueType == asHours; {
	case h.fieldAt(o.column) != "":
	case taken == nil:
		h.columns[o.name], h.ranks[o.name] = []int{o.column}, o.rank
	case o.several && rank != chosenRank && o.rank < max(looseRank, rank+1):
		h.columns[o.name] = slices.Sorted(slices.Values(append(taken, o.column)))
	case isAmount && o.rank == rank && !o.empty && !sameCells(h.body, taken[0], o.column):
		h.rivals[o.name] = o.column
	}
}

func (h header) has(name string) bool { return h.columns[name] != nil }

// column returns a field's first column, or -1.
func (h header) column(name string) int {
	if columns := h.columns[name]; columns != nil {
		return columns[0]
	}
	return -1
}

func (h header) fieldAt(column int) string {
	for name, columns := range h.columns {
		if slices.Contains(columns, column) {
			return name
		}
	}
	return ""
}

// says returns the meaning of the title of a field's column.
func (h header) says(name string) meaning { return meaningOf(h.titles.at(h.column(name)).text) }

// drop leaves a field without a column, unless the user chose one.
func (h header) drop(name string) {
	if h.ranks[name] != chosenRank {
		h.clear(name)
	}
}

func (h header) clear(name string) {
	delete(h.columns, name)
	delete(h.ranks, name)
	delete(h.rivals, name)
}

// assign gives columns to a field, and takes them from any other, which is left with its rival column if it had one.
func (h header) assign(name string, rank int, columns ...int) {
	h.clear(name)
	for _, column := range columns {
		former := h.fieldAt(column)
		left := slices.DeleteFunc(h.columns[former], func(at int) bool { return at == column })
		if rival, ok := h.rivals[former]; ok && len(left) == 0 {
			left = []int{rival}
			delete(h.rivals, former)
		}
		if h.columns[former] = left; len(left) == 0 {
			h.clear(former)
		}
		maps.DeleteFunc(h.rivals, func(_ string, rival int) bool { return rival == column })
	}
	h.columns[name], h.ranks[name] = columns, rank
}

// weight says how much of a header a row is: a title with unknown words counts half.
func (h header) weight() (weight int) {
	for _, rank := range h.ranks {
		if weight++; rank < looseRank {
			weight++
		}
	}
	return weight
}

// columnsOf reads columns' letters, such as B or D,F.
func columnsOf(letters string) (columns []int) {
	for name := range strings.SplitSeq(strings.TrimSuffix(letters, ","), ",") {
		number, err := excelize.ColumnNameToNumber(name)
		if err != nil || len(name) > 2 || name != strings.ToUpper(name) {
			return nil
		}
		columns = append(columns, number-1)
	}
	slices.Sort(columns)
	return columns
}

// withLetters applies the choices that name no header: a letter, or "" for no column.
func (f headerFinder) withLetters(h header) header {
	for _, name := range slices.Sorted(maps.Keys(f.chosen)) {
		wanted := f.chosen[name]
		if columns := columnsOf(wanted); columns != nil && !h.heads(name, wanted) {
			h.assign(name, chosenRank, columns...)
		} else if wanted == "" {
			h.clear(name)
		}
	}
	return h
}

// heads reports whether a field's column has the given header.
func (h header) heads(name, title string) bool {
	return h.has(name) && sameTitle(title, h.titles.at(h.column(name)).text)
}
