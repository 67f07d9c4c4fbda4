package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// maxCellBytes is more than any field takes, and keeps every row far below a request's limit.
const maxCellBytes = 20_000

// scan reads the rows below a header.
type scan struct {
	header
	headerFinder
	*File
	Options
	// separator and dateOrder are the user's, or what the whole file proves, or empty.
	separator func() Separator
	dateOrder func() DateOrder
	// current is the row being read.
	current row
}

// fieldsOf returns the fields that have a column: of the given types, or else all.
func (s *scan) fieldsOf(types ...valueType) (fields []*field) {
	for i := range s.fields {
		f := &s.fields[i]
		if s.has(f.name) && (types == nil || slices.Contains(types, f.valueType)) {
			fields = append(fields, f)
		}
	}
	return fields
}

func (s *scan) has(name string) bool {
	_, ok := s.columns[name]
	return ok
}

func (s *scan) cell(name string) cell {
	if column, ok := s.columns[name]; ok {
		return s.current.at(column)
	}
	return cell{}
}

func (s *scan) problem(name string, text i18n.Text) {
	if len(s.problems) < imports.MaxImportErrors {
		s.problems = append(s.problems, problem{s.current.number, name, text})
	}
}

// remark notes something about the current row that the user should know.
func (s *scan) remark(about remark) {
	if rows := s.remarks[about]; len(rows) == 0 || rows[len(rows)-1] != s.current.number {
		s.remarks[about] = append(rows, s.current.number)
	}
}

// eachRow visits the rows that hold data: not repeats of the header, and not misaligned ones.
func (s *scan) eachRow(visit func()) {
	narrowest := s.narrowest()
	for _, s.current = range s.body {
		again := header{}
		if len(s.titles.cells) > 0 && !hasFigures(s.current) {
			again = s.match(s.current, nil)
		}
		switch isHeader := s.suffices(again) && len(again.columns) >= min(len(s.columns), 3) && len(again.columns) > 1; {
		case s.current.isRule(), s.repeatsSubtitles():
		case isHeader && s.agrees(s.withLetters(again)):
		case isHeader:
			s.problem("", msgSecondHeader)
		case s.overflows(narrowest):
			s.problem("", msgExtraCells.With(string(s.csvSeparator)))
		default:
			visit()
		}
	}
}

// isRule reports whether a row is only a line of dashes or the like.
func (r row) isRule() bool {
	return !slices.ContainsFunc(r.cells, func(c cell) bool { return c.kind != textCell || strings.Trim(c.text, "-–—_=*.`~ ") != "" })
}

func (s *scan) repeatsSubtitles() bool {
	return s.subtitles.cells != nil && slices.EqualFunc(s.subtitles.cells, s.current.own().cells, func(a, b cell) bool {
		return a.column == b.column && a.text == b.text
	})
}

// agrees reports whether a header that is repeated, as on each printed page, moves no column.
func (s *scan) agrees(again header) bool {
	for name, column := range again.columns {
		if at, ok := s.columns[name]; ok && at != column {
			return false
		}
	}
	return true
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

// read returns the current row's values. It is not ok if a cell is wrong.
func (s *scan) read(fields []*field) (read values, ok bool) {
	read, ok = make(values, len(fields)+1), true
	for _, f := range fields {
		c := s.cell(f.name)
		if c.text == "" {
			continue
		}
		if value, problem := s.value(f, c); problem != nil {
			s.problem(f.name, problem)
			ok = false
		} else if value != "" {
			read[f.name] = value
		}
	}
	return read, ok
}

var scientific = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d[.,]\d+[eE]\+\d+$`) })

func (s *scan) value(f *field, c cell) (string, i18n.Text) {
	switch {
	case c.kind == uncalculatedCell:
		return "", msgUncalculated
	case c.kind == failedCell:
		return "", msgFormulaFailed.With(excerpt(c.text))
	case len(c.text) > maxCellBytes:
		return "", msgCellTooLong
	case strings.ContainsRune(c.text, utf8.RuneError):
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
		return s.duration(c, 60)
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
	case f.valueType != asText && strings.Contains(c.text, "+") && scientific().MatchString(c.text):
		return "", msgLostDigits.With(excerpt(c.text))
	}
	return c.shown(), nil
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

var totalLabel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:sub ?tota(?:l|is)|(?:grand |valor )?tota(?:l|is)|soma|sum|a transportar|carried forward|brought forward)( .*)?$`)
})

// totalIn looks for a cell such as "Total do capítulo 2", and returns the words after its first.
func totalIn(r row) (rest string, found bool) {
	for _, c := range r.cells {
		if parts := totalLabel().FindStringSubmatch(search.Plain(c.text[:min(len(c.text), 200)])); parts != nil {
			return strings.TrimSpace(parts[1]), true
		}
	}
	return "", false
}

func rowNumbers(rows []int) i18n.Text {
	numbers := make([]string, len(rows))
	for i, number := range rows {
		numbers[i] = strconv.Itoa(number)
	}
	if len(rows) == 1 {
		return msgRow.With(rows[0])
	}
	return msgRows.With(model.Enumerate(numbers))
}
