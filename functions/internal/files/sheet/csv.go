package sheet

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decode turns bytes into text. The library judges by the first kilobyte that
// it is shown, so it is shown the one that starts at the first accent or BOM.
func decode(data []byte) ([]byte, error) {
	accented := bytes.TrimLeftFunc(data, func(r rune) bool { return r < utf8.RuneSelf })
	encoding, name, _ := charset.DetermineEncoding(append(bytes.Clone(accented[:min(len(accented), 1024)]), '\n'), "")
	// Excel's "CSV (MS-DOS)" writes ção as bytes that Windows shows as ‡Æo.
	if name == "windows-1252" && !isEveryday(accented, charmap.Windows1252) && isEveryday(accented, charmap.CodePage850) {
		encoding = charmap.CodePage850
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	return text, err
}

// everyday are the characters beyond ASCII that western European lists have.
const everyday = "áàâãäåçéèêëíìîïñóòôõöøúùûüßÁÀÂÃÄÅÇÉÈÊÍÑÓÔÕÖØÚÜºª°²³¼½¾×±µ·§®©™€£¡¿«»‘’“”–—…•´\u00a0"

// isEveryday reports whether a code page makes only such characters of the bytes.
func isEveryday(data []byte, page *charmap.Charmap) bool {
	return !slices.ContainsFunc(data, func(b byte) bool { return b >= utf8.RuneSelf && !strings.ContainsRune(everyday, page.DecodeByte(b)) })
}

// readCSV splits by the separator under which the header makes most sense.
func readCSV(data []byte, score func(*table) int) (*table, error) {
	text, err := decode(data)
	if err != nil || bytes.ContainsRune(text, 0) || bytes.HasPrefix(text, []byte("%PDF-")) {
		return nil, refusal(msgNotSpreadsheet)
	}
	if !bytes.ContainsRune(text, '\n') {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	best, bestScore := ';', -1
	for _, separator := range ";\t,|" {
		// A wrong separator makes quotes look wrong, and the rows before that are enough to judge by.
		top, _ := split(text[:min(len(text), 256<<10)], separator, maxTitleRows+2)
		if rated := score(top); rated > bestScore {
			best, bestScore = separator, rated
		}
	}
	for line := range bytes.Lines(text) {
		// The parser spends many bytes on each cell of a row, even an empty one.
		if bytes.Count(line, []byte{byte(best)}) >= excelize.MaxColumns {
			return nil, refusal(msgNotSpreadsheet)
		}
	}
	return split(text, best, math.MaxInt)
}

// split reads up to most filled rows. It returns those before an error too.
func split(text []byte, separator rune, most int) (*table, error) {
	var (
		t      = &table{separator: separator}
		budget cellBudget
		// Inch marks, as in Tubo 1/2", are common and never quoted by hand.
		reader = csvReader(bytes.NewReader(text), separator, true)
		buffer = bufio.NewReader(nil)
		// wrapped counts line breaks inside cells, which start no row.
		wrapped int
		widest  int
	)
	for len(t.rows) < most {
		from := reader.InputOffset()
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return t, refusal(msgNotSpreadsheet)
		}
		line, _ := reader.FieldPos(0)
		next := row{number: line - wrapped, width: len(fields)}
		if raw := text[from:reader.InputOffset()]; bytes.ContainsRune(raw, '"') {
			breaks := bytes.Count(bytes.Trim(raw, "\r\n"), []byte("\n"))
			wrapped += breaks
			// Lazily read, a quote that is never closed swallows the cells and rows after it.
			buffer.Reset(bytes.NewReader(raw))
			if _, err := csvReader(buffer, separator, false).Read(); errors.Is(err, csv.ErrQuote) || (err != nil && breaks > 0) {
				return t, refusal(msgOpenQuote.With(next.number))
			}
			if breaks > 0 && swallowsRows(string(raw), fields, separator, widest) {
				return t, refusal(msgSwallowedRows.With(next.number, next.number+breaks))
			}
		}
		next.cells, widest = textCells(fields), max(widest, len(fields))
		if err := t.add(next, &budget); err != nil {
			return t, err
		}
	}
	return t, nil
}

// swallowsRows spots a stray opening quote that a later one has closed, most often
// the inch mark of 3/4". That is valid CSV, but each line of its cell is a whole row.
func swallowsRows(raw string, fields []string, separator rune, width int) bool {
	lines := slices.DeleteFunc(strings.Split(raw, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	rows := 0
	for _, line := range lines {
		if count := strings.Count(line, string(separator)) + 1; count >= width && count <= width+2 {
			rows++
		}
	}
	endsInInches := slices.ContainsFunc(fields, func(field string) bool {
		last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(field))
		return strings.Contains(field, "\n") && strings.ContainsRune(digits+"½¼¾", last)
	})
	if endsInInches && rows > 1 {
		// A chapter's row may lack its separators, but the row that opens the quote has them all.
		return 3*rows > 2*len(lines) && strings.Count(lines[0], string(separator))+1 >= width
	}
	return width > 2 && rows > 2 && rows == len(lines)
}

func csvReader(from io.Reader, separator rune, lazy bool) *csv.Reader {
	reader := csv.NewReader(from)
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord, reader.ReuseRecord = separator, lazy, -1, true
	// With tabs it would skip empty cells.
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

func textCells(fields []string) []cell {
	filled := 0
	for _, field := range fields {
		filled += min(len(field), 1)
	}
	cells := make([]cell, 0, filled)
	for column, field := range fields {
		if text := unguard(tidy(field)); text != "" {
			cells = append(cells, cell{text: text, column: int32(column)})
		}
	}
	return cells
}

// formulaStarts are the characters that make a spreadsheet run a CSV cell.
const formulaStarts = "=+-@\t\r"

// guard keeps text from being run as a formula.
func guard(text string) string {
	if strings.IndexAny(strings.TrimLeft(text, " "), formulaStarts) == 0 {
		return "'" + text
	}
	return text
}

// unguard undoes guard, and the ="007" and '007 with which programs protect leading zeros.
func unguard(text string) string {
	if inner, ok := strings.CutPrefix(text, `="`); ok && strings.HasSuffix(inner, `"`) {
		return strings.TrimSuffix(inner, `"`)
	}
	if inner, ok := strings.CutPrefix(text, "'"); ok && strings.IndexAny(inner, formulaStarts+digits) == 0 {
		return inner
	}
	return text
}
