package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// writeXLSX writes values and no formula, so that no program's rounding can differ from the document's.
func writeXLSX(sheet model.Print, language i18n.Language) (data []byte, err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	name := msgSheetName.In(language)
	if err := book.SetSheetName(book.GetSheetName(0), name); err != nil {
		return nil, err
	}
	stream, err := book.NewStreamWriter(name)
	if err != nil {
		return nil, err
	}
	styles, err := layOut(book, stream)
	if err != nil {
		return nil, err
	}
	for i, r := range exportRows(sheet, language) {
		cells := make([]any, len(r.cells))
		for column, value := range r.cells {
			next := excelize.Cell{StyleID: styles[r.bold][column]}
			if number, err := strconv.ParseFloat(value, 64); err == nil && exportColumns[column].format != "" {
				next.Value = number
			} else if value != "" {
				next.Value = value
			}
			cells[column] = next
		}
		if err := stream.SetRow("A"+strconv.Itoa(i+1), cells); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	if err = stream.Flush(); err == nil {
		err = book.Write(&out)
	}
	return out.Bytes(), err
}

// layOut sets the columns' widths, freezes the header, and returns each column's style by boldness.
func layOut(book *excelize.File, stream *excelize.StreamWriter) (styles map[bool][]int, err error) {
	styles = map[bool][]int{}
	for i, column := range exportColumns {
		err = errors.Join(err, stream.SetColWidth(i+1, i+1, column.width))
		for _, bold := range []bool{false, true} {
			// The format "@" keeps text from becoming a formula even when someone edits the cell.
			style, failure := book.NewStyle(&excelize.Style{
				CustomNumFmt: new(cmp.Or(column.format, "@")),
				Font:         &excelize.Font{Bold: bold},
				Alignment:    &excelize.Alignment{Vertical: "top", WrapText: column.format == ""},
			})
			styles[bold], err = append(styles[bold], style), errors.Join(err, failure)
		}
	}
	return styles, errors.Join(err, stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
}
