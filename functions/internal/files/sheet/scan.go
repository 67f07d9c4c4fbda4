package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

// maxCellBytes is more than any field takes, and keeps every row far below a request's limit.
const maxCellBytes = 20_000

// scan reads the rows below a header.
type scan struct {
	*File
	header
	finder  headerFinder
	options Options
	// fields are those that have a column.
	fields       []*field
	csvSeparator rune
	// above are the title rows.
	above []row
	// separator and dateOrder are the user's, or what the whole file proves, or empty.
	separator func() Separator
	dateOrder func() DateOrder
	// current is the row being read.
	current row
}

// cell returns the first filled cell of a field's columns.
func (s *scan) cell(name string) cell {
	for _, column := range s.columns[name] {
		if c := s.current.at(column); c.text != "" {
			return c
		}
	}
	return cell{}
}

func (s *scan) problem(name string, text i18n.Text) { s.problemAt(s.current.number, name, text) }

func (s *scan) problemAt(row int, name string, text i18n.Text) {
	if len(s.problems) < imports.MaxImportErrors {
		s.problems = append(s.problems, problem{row, name, text})
	}
}

// eachRow visits the rows that hold data: not repeats of the header, and not misaligned ones.
func (s *scan) eachRow(visit func()) {
	narrowest := s.narrowest()
	for i, r := range s.body {
		s.current = r
		switch again, isHeader := s.asHeader(); {
		case r.isRule(), s.repeats(s.subtitles), s.repeats(s.titles), i == 0 && r.numbersColumns():
		case isHeader && s.agrees(again):
		case isHeader:
			s.problem("", msgSecondHeader)
		case s.overflows(narrowest):
			s.problem("", msgExtraCells.With(string(s.csvSeparator)))
		default:
			visit()
		}
	}
}

// asHeader reads the current row as a header, if it is mostly a header's words.
func (s *scan) asHeader() (header, bool) {
	cells := s.current.cells
	if len(s.titles.cells) == 0 || len(cells) < 2 || s.current.hasData() || !mostly(cells[:min(len(cells), 4)], isKnown) {
		return header{}, false
	}
	again := s.finder.match(s.current, nil)
	// It is judged by its own words, since the columns that the user chose would make a header of any row.
	isHeader := s.finder.suffices(again) && again.weight() >= 2*max(2, min(len(s.columns), 3))
	return s.finder.withLetters(again), isHeader
}

// agrees reports whether a header that is repeated, as on each printed page, moves no column.
func (s *scan) agrees(again header) bool {
	for name := range again.columns {
		here, there := s.column(name), again.column(name)
		if here >= 0 && here != there && !sameTitle(s.titles.at(here).text, again.titles.at(here).text) {
			return false
		}
	}
	return true
}

// isRule reports whether a row is only a line of dashes or the like.
func (r row) isRule() bool {
	return !slices.ContainsFunc(r.cells, func(c cell) bool { return c.kind != textCell || strings.Trim(c.text, "-–—_=*.`~ ") != "" })
}

// numbersColumns reports whether a row is the 1, 2, 3 that forms print below their header.
func (r row) numbersColumns() bool {
	for i, c := range r.cells {
		if strings.Trim(c.text, "()[]") != strconv.Itoa(i+1) {
			return false
		}
	}
	return len(r.cells) > 2
}

func (s *scan) repeats(titles row) bool {
	if len(titles.cells) == 0 || len(s.current.cells) < len(titles.cells) {
		return false
	}
	return !slices.ContainsFunc(titles.cells, func(title cell) bool { return !strings.EqualFold(title.text, s.current.at(int(title.column)).text) })
}

// narrowest is the least width of the CSV rows that are at least as wide as the header.
func (s *scan) narrowest() (least int) {
	for _, r := range s.body {
		if r.width >= s.titles.width && (least == 0 || r.width < least) {
			least = r.width
		}
	}
	return least
}

// overflows spots a CSV row in which a separator inside a value, as in 12,50, has shifted the cells.
func (s *scan) overflows(narrowest int) bool {
	if s.titles.width == 0 {
		return false
	}
	last := s.current.cells[len(s.current.cells)-1]
	return int(last.column) >= s.titles.width || (s.csvSeparator == ',' && s.current.width > narrowest && narrowest > 0)
}

// read returns the current row's values. It is not ok if a cell is wrong, or if nothing was read.
func (s *scan) read() (read values, ok bool) {
	read, ok = make(values, len(s.fields)+1), true
	for _, f := range s.fields {
		c := s.cell(f.name)
		if c.text == "" || f.valueType == asFigure {
			continue
		}
		if value, problem := s.value(f, c); problem != nil {
			s.problem(f.name, problem)
			ok = false
		} else if value != "" {
			read[f.name] = value
		}
	}
	if ok && len(read) == 0 {
		s.remark(skippedOthers)
	}
	return read, ok && len(read) > 0
}

var scientific = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d(?:[.,]\d+)?[eE]\+\d+$`) })

func (s *scan) value(f *field, c cell) (string, i18n.Text) {
	switch {
	case c.kind == uncalculatedCell:
		return "", msgUncalculated
	case c.kind == failedCell:
		return "", msgFormulaFailed.With(excerpt(c.text))
	case len(c.text) > maxCellBytes:
		return "", msgCellTooLong
	case strings.Contains(c.text, string(utf8.RuneError)):
		return "", msgUnreadableText.With(excerpt(c.text))
	}
	switch f.valueType {
	case asNumber:
		return written(s.amount(c))
	case asPercent:
		return written(s.percent(c))
	case asDate:
		return s.date(c)
	case asClock:
		return clock(c)
	case asHours:
		return s.duration(c, secondsPerHour)
	case asMinutes:
		return s.shortDuration(f, c)
	case asChoice:
		return f.read(c.text)
	case asChoices, asList:
		return f.readList(c.text)
	}
	switch {
	case c.isCalendar():
		return "", msgTurnedIntoDate
	case f.valueType == asText || !strings.Contains(c.text, "+") || !scientific().MatchString(c.text):
		return c.shown(), nil
	case f.name == "phone" || f.name == "mobile":
		// Nobody can mend such a phone in the file, and it is one of several ways to reach a contact.
		s.remark(skippedPhones)
		return "", nil
	}
	return "", msgLostDigits.With(excerpt(c.text))
}

func written(value money.Decimal, problem i18n.Text) (string, i18n.Text) {
	return value.String(), problem
}

func (f *field) read(word string) (string, i18n.Text) {
	if f.choices == nil {
		return word, nil
	}
	if value, ok := f.choose(word); ok {
		return value, nil
	}
	var known []string
	for _, choice := range f.choices {
		known = append(known, strings.Fields(choice)[0])
	}
	return "", msgUnknownChoice.With(excerpt(word), strings.Join(known, ", "))
}

func (f *field) readList(text string) (string, i18n.Text) {
	var list []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;/\n", r) }) {
		if word = strings.TrimSpace(word); word != "" {
			value, problem := f.read(word)
			if problem != nil {
				return "", problem
			}
			list = append(list, value)
		}
	}
	return strings.Join(list, listSeparator), nil
}
