package accountant

import (
	"errors"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// format is a column's number format, which also says how its values are read.
type format string

const (
	// asText keeps a value from becoming a formula, even when someone edits its cell.
	asText   format = "@"
	asDate   format = "yyyy-mm-dd"
	asAmount format = "#,##0.00"
	asNumber format = "General"
)

type column struct {
	title  i18n.Phrase
	format format
	width  float64
}

// table is one sheet. Its values are as the API writes them.
type table struct {
	name    i18n.Phrase
	columns []column
	rows    [][]string
}

func (t *table) add(values ...string) { t.rows = append(t.rows, values) }

func (f format) cell(value string, style int) excelize.Cell {
	cell := excelize.Cell{StyleID: style}
	switch {
	case value == "":
	case f == asText:
		cell.Value = value
	case f == asDate:
		cell.Value = model.Date(value).Time()
	default:
		cell.Value, _ = strconv.ParseFloat(value, 64)
	}
	return cell
}

func writeWorkbook(to io.Writer, language i18n.Language, tables []*table) (err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	blank := book.GetSheetName(0)
	for _, t := range tables {
		if err := t.write(book, language); err != nil {
			return err
		}
	}
	if err := book.DeleteSheet(blank); err != nil {
		return err
	}
	return book.Write(to)
}

func (t *table) write(book *excelize.File, language i18n.Language) error {
	name := t.name.In(language)
	if _, err := book.NewSheet(name); err != nil {
		return err
	}
	stream, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	styles, cells := make([]int, len(t.columns)), make([]any, len(t.columns))
	for i, c := range t.columns {
		style, failure := book.NewStyle(&excelize.Style{CustomNumFmt: new(string(c.format))})
		styles[i], cells[i] = style, asText.cell(c.title.In(language), bold)
		err = errors.Join(err, failure, stream.SetColWidth(i+1, i+1, c.width))
	}
	frozen := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if err := errors.Join(err, stream.SetPanes(frozen), stream.SetRow("A1", cells)); err != nil {
		return err
	}
	for n, row := range t.rows {
		for i, value := range row {
			cells[i] = t.columns[i].format.cell(value, styles[i])
		}
		if err := stream.SetRow("A"+strconv.Itoa(n+2), cells); err != nil {
			return err
		}
	}
	return stream.Flush()
}
