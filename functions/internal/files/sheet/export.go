package sheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Export is a way to write a document, with all its outlined Lines, as a spreadsheet.
type Export struct {
	MediaType string
	Write     func(model.Print, i18n.Language) ([]byte, error)
}

// Exports are by their file extension.
var Exports = map[string]Export{
	"csv":  {"text/csv; charset=utf-8", writeCSV},
	"xlsx": {"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", writeXLSX},
}

// exportColumn is a column of an exported document. The reader knows each header, so that an export imports again.
type exportColumn struct {
	header *i18n.Phrase
	width  float64
	// format is a number's in a workbook. A column without one holds text.
	format string
}

// The columns that totals are written in, and those that tell the kinds of line apart.
const (
	titleColumn = 1
	totalColumn = 9
	kindColumn  = 11
)

var exportColumns = []exportColumn{
	{&msgColumnRef, 9, ""},
	{&msgColumnTitle, 48, ""},
	{&msgColumnDescription, 48, ""},
	{&msgColumnUnit, 7, ""},
	{&msgColumnQuantity, 12, "#,##0.00####"},
	{&msgColumnPrice, 15, "#,##0.00####"},
	{&msgColumnDiscount, 12, "General"},
	{&msgColumnVAT, 8, "General"},
	{&msgColumnExemption, 11, ""},
	{&msgColumnTotal, 15, "#,##0.00"},
	{&msgColumnMode, 11, ""},
	{&msgColumnKind, 13, ""},
	{&msgColumnLevel, 7, "General"},
}

// exportRow has a text for each column; numbers are written with a point.
type exportRow struct {
	cells []string
	bold  bool
}

var lineWords = map[string]*i18n.Phrase{
	item: &msgItem, section: &msgSection, text: &msgText, string(model.Optional): &msgOptional, string(model.Alternative): &msgAlternative,
}

// exportRows lays a document out: the header, its lines, its totals and what it
// is. Cost, margin and internal notes are left out, since the file leaves the firm.
func exportRows(sheet model.Print, language i18n.Language) []exportRow {
	doc := sheet.Document
	word := func(key string) string { return cmp.Or(lineWords[key], &i18n.Phrase{}).In(language) }
	header := exportRow{bold: true}
	for _, column := range exportColumns {
		header.cells = append(header.cells, column.header.In(language))
	}
	rows := []exportRow{header}
	for i := range doc.Lines {
		line := &doc.Lines[i]
		var level, mode string
		total := line.Net
		if line.Kind == model.Section {
			// Without subtotals, the column adds up to the document.
			level, total = fmt.Sprint(line.Level), money.Amount{}
		}
		if line.Kind != model.Text {
			mode = word(string(line.Effective))
		}
		rows = append(rows, exportRow{bold: line.Kind == model.Section, cells: []string{
			line.PrintedNumber(), line.Title, line.Description, line.Unit, line.Quantity.String(), line.UnitPrice.String(),
			discountText(line.DiscountPercent), line.VATRate.String(), line.ExemptionCode, total.String(), mode, word(string(line.Kind)), level,
		}})
	}
	return append(append(rows, exportRow{cells: make([]string, len(exportColumns))}), closingRows(sheet, language)...)
}

func discountText(percent money.Decimal) string {
	if percent.Sign() == 0 {
		return ""
	}
	return percent.String()
}

func closingRows(sheet model.Print, language i18n.Language) (rows []exportRow) {
	doc := sheet.Document
	add := func(label i18n.Text, amount money.Amount, bold bool) {
		cells := make([]string, len(exportColumns))
		cells[titleColumn], cells[totalColumn], cells[kindColumn] = label.In(language), amount.String(), "total"
		rows = append(rows, exportRow{cells, bold})
	}
	totals := doc.Totals
	if totals.Discount.Sign() != 0 {
		add(msgDiscount.With(money.Format(doc.DiscountPercent, language)), money.Amount{}.Minus(totals.Discount), false)
	}
	add(msgNet, totals.Net, true)
	for _, group := range totals.VAT {
		rate := strings.TrimSpace(money.Format(group.Rate, language) + "% " + group.ExemptionCode)
		add(msgVATOn.With(rate, money.Format(group.Base, language)), group.Amount, false)
	}
	add(msgGross, totals.Gross, true)
	if totals.Retention.Sign() != 0 {
		add(msgRetention.With(money.Format(doc.RetentionPercent, language)), money.Amount{}.Minus(totals.Retention), false)
		add(msgPayable, totals.Payable, true)
	}
	if totals.OptionalNet.Sign() != 0 {
		add(msgOptionalNet, totals.OptionalNet, false)
	}
	if customer := sheet.Parties.Customer; customer.Name != "" {
		add(msgExportCustomer.With(customer.Name), money.Amount{}, false)
	}
	if nif := sheet.Parties.Customer.NIF; nif != "" {
		add(msgExportNIF.With(nif), money.Amount{}, false)
	}
	add(msgNotInvoice.With(caption(sheet)), money.Amount{}, false)
	return rows
}

var (
	nouns  = map[model.DocumentType]*i18n.Phrase{model.Quote: &msgQuote, model.Invoice: &msgInvoice, model.CreditNote: &msgExportCreditNote}
	stamps = map[model.DocumentStatus]string{model.Cancelled: " ANULADO", model.Superseded: " SUBSTITUÍDO"}
)

// caption says which document it is.
func caption(sheet model.Print) i18n.Text {
	doc := sheet.Document
	name := cmp.Or(doc.Reference, doc.FiscalNumber, "RASCUNHO") + stamps[cmp.Or(sheet.Void, doc.Status)]
	return msgCaption.With(nouns[doc.Type], name, doc.IssueDate)
}

// writeCSV uses the separators that Excel expects in that language.
func writeCSV(sheet model.Print, language i18n.Language) ([]byte, error) {
	out := bytes.NewBufferString("\ufeff")
	writer, point := csv.NewWriter(out), "."
	if writer.UseCRLF = true; language == i18n.Portuguese {
		writer.Comma, point = ';', ","
	}
	var records [][]string
	for n, r := range exportRows(sheet, language) {
		for i, value := range r.cells {
			if isHeader := n == 0; isHeader || exportColumns[i].format == "" {
				r.cells[i] = guard(value)
			} else {
				r.cells[i] = strings.Replace(unambiguous(value), ".", point, 1)
			}
		}
		records = append(records, r.cells)
	}
	err := writer.WriteAll(records)
	return out.Bytes(), err
}

// unambiguous gives 1.125 a fourth decimal, so that no program takes it for a thousand.
func unambiguous(number string) string {
	if isAmbiguous(number) {
		return number + "0"
	}
	return number
}
