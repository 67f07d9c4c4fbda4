package sheet

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"
)

// walk calls open for each element, and closed at its end with the text of the
// values inside since the last start of an element named unit.
func walk(in *xml.Decoder, unit string, open func(xml.StartElement), closed func(name string, text []byte) error) error {
	var (
		text              []byte
		inValue, phonetic bool
		depth             int
	)
	for {
		token, err := in.RawToken()
		if errors.Is(err, io.EOF) && depth == 0 {
			return nil
		}
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			name := token.Name.Local
			if depth++; name == unit {
				text = text[:0]
			}
			phonetic = phonetic || name == "rPh"
			inValue = (name == "v" || name == "t") && !phonetic
			open(token)
		case xml.CharData:
			if inValue {
				text = append(text, token...)
			}
		case xml.EndElement:
			depth--
			inValue, phonetic = false, phonetic && token.Name.Local != "rPh"
			if err := closed(token.Name.Local, text); err != nil {
				return err
			}
		}
	}
}

var escapedCharacter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`) })

// storedText undoes the escapes, such as _x000D_, in which a workbook keeps control characters.
func storedText(stored []byte) string {
	text := string(stored)
	if strings.Contains(text, "_x") {
		text = escapedCharacter().ReplaceAllStringFunc(text, func(escape string) string {
			code, _ := strconv.ParseInt(escape[2:6], 16, 32)
			return string(rune(code))
		})
	}
	return tidy(text)
}

func (w *workbook) readStrings(part string) error {
	if part == "" {
		return nil
	}
	var budget cellBudget
	return w.stream(part, MaxUnpackedBytes, func(in *xml.Decoder) error {
		return walk(in, "si", func(xml.StartElement) {}, func(name string, text []byte) error {
			if name != "si" {
				return nil
			}
			w.strings = append(w.strings, storedText(text))
			return budget.spend(1)
		})
	})
}

// sheetReader is the place that a walk through a sheet has reached.
type sheetReader struct {
	*workbook
	table
	row row
	// cell is the open one; stored is its type, and valued says that it has a value, if only an empty one.
	cell   cell
	stored string
	valued bool
	merged string
}

func (w *workbook) readSheet(part string) (*table, error) {
	s := &sheetReader{workbook: w}
	err := w.stream(part, MaxUnpackedBytes, func(in *xml.Decoder) error { return walk(in, "c", s.open, s.closed) })
	return &s.table, err
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

func (s *sheetReader) open(element xml.StartElement) {
	switch element.Name.Local {
	case "row":
		// Rows and cells need not say where they are.
		number, _ := strconv.Atoi(attribute(element, "r"))
		s.row = row{number: max(number, s.row.number+1), cells: make([]cell, 0, min(len(s.row.cells), 16))}
		s.cell.column = -1
	case "c":
		column, _, _ := excelize.CellNameToCoordinates(attribute(element, "r"))
		s.cell = cell{column: max(int32(column)-1, s.cell.column+1)}
		s.stored, s.valued = attribute(element, "t"), false
		if style, _ := strconv.Atoi(attribute(element, "s")); style >= 0 && style < len(s.formats) {
			s.cell.format = s.formats[style]
		}
	case "f":
		s.cell.computed = true
	case "v":
		s.valued = true
	case "mergeCell":
		s.merged = attribute(element, "ref")
	}
}

func (s *sheetReader) closed(name string, text []byte) error {
	switch name {
	case "c":
		return s.closeCell(text)
	case "row":
		return s.add(s.row, &s.budget)
	case "mergeCell":
		return s.fillDown(s.merged)
	}
	return nil
}

func (s *sheetReader) closeCell(value []byte) error {
	c := s.cell
	switch {
	case len(value) == 0 && c.computed && (s.stored != "str" || !s.valued):
		c.kind, c.text = uncalculatedCell, "="
	case len(value) == 0:
	case s.stored == "s":
		i, err := strconv.Atoi(string(value))
		if err != nil || i < 0 || i >= len(s.strings) {
			return fmt.Errorf("sheet: row %d names a text that the workbook lacks", s.row.number)
		}
		c.text = s.strings[i]
	case s.stored == "e":
		c.kind, c.text = failedCell, storedText(value)
	case s.stored == "" || s.stored == "n":
		c.kind, c.text = numberCell, plainNumber(string(value))
	default:
		c.text = storedText(value)
	}
	if c.kind != numberCell {
		c.format = nil
	}
	if c.text != "" {
		s.row.cells = append(s.row.cells, c)
	}
	if len(s.row.cells) > excelize.MaxColumns {
		return fmt.Errorf("sheet: row %d has more cells than a sheet has columns", s.row.number)
	}
	return nil
}

// fillDown copies a merged cell into the filled rows that it spans.
func (s *sheetReader) fillDown(span string) error {
	from, to, _ := strings.Cut(span, ":")
	column, top, _ := excelize.CellNameToCoordinates(from)
	_, bottom, _ := excelize.CellNameToCoordinates(to)
	first, found := slices.BinarySearchFunc(s.rows, top, byNumber)
	if !found {
		return nil
	}
	value := s.rows[first].at(column - 1)
	value.inherited = true
	for i := first + 1; value.text != "" && i < len(s.rows) && s.rows[i].number <= bottom; i++ {
		if at, filled := s.rows[i].find(column - 1); filled {
			// Some programs keep what the merge hides.
			s.rows[i].cells[at] = value
		} else {
			s.rows[i].cells = slices.Insert(s.rows[i].cells, at, value)
		}
		if err := s.budget.spend(1); err != nil {
			return err
		}
	}
	return nil
}
