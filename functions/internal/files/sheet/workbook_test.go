package sheet

import (
	"archive/zip"
	"bytes"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// formatted is a value with a number format.
type formatted struct {
	value any
	code  string
}

// book has excelize write a workbook, which more may change.
func book(t testing.TB, rows [][]any, more ...func(*excelize.File) error) string {
	t.Helper()
	f := excelize.NewFile()
	for i, values := range rows {
		for j, value := range values {
			name := letter(j) + strconv.Itoa(i+1)
			if styled, ok := value.(formatted); ok {
				style, err := f.NewStyle(&excelize.Style{CustomNumFmt: &styled.code})
				check(t, err)
				check(t, f.SetCellStyle("Sheet1", name, name, style))
				value = styled.value
			}
			check(t, f.SetCellValue("Sheet1", name, value))
		}
	}
	for _, change := range more {
		check(t, change(f))
	}
	out, err := f.WriteToBuffer()
	check(t, err)
	return out.String()
}

func merging(from, to string) func(*excelize.File) error {
	return func(f *excelize.File) error { return f.MergeCell("Sheet1", from, to) }
}

// packed makes a workbook round a sheet's own XML, for what excelize does not write.
func packed(t testing.TB, sheetData string) string {
	t.Helper()
	return zipped(t, "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "/xl/s.xml", "xl/s.xml", sheetData, "")
}

// zipped writes a workbook whose parts have the given names. Its one shared text is in a part whose name differs from its relationship's in case.
func zipped(t testing.TB, index, relationships, target, sheet, sheetData, shared string) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, part := range [][2]string{
		{"_rels/.rels", `<Relationships><Relationship Id="b" Type="x/officeDocument" Target="` + index + `"/></Relationships>`},
		{index, `<workbook xmlns:r="r"><sheets><sheet name="S" r:id="a"/></sheets></workbook>`},
		{relationships, `<Relationships><Relationship Id="a" Type="x/worksheet" Target="` + target + `"/>` +
			`<Relationship Id="c" Type="x/sharedStrings" Target="/xl/sharedStrings.xml"/><Relationship Id="d" Type="x/styles" Target="none.xml"/></Relationships>`},
		{"xl/SharedStrings.xml", `<sst><si><t>` + shared + `</t></si></sst>`},
		{sheet, `<worksheet><sheetData>` + sheetData + `</sheetData></worksheet>`},
	} {
		w, err := archive.Create(part[0])
		check(t, err)
		_, err = w.Write([]byte(part[1]))
		check(t, err)
	}
	check(t, archive.Close())
	return out.String()
}

func TestPartsAreFoundThroughRelationships(t *testing.T) {
	const rows = `<row><c t="str"><v>Nome</v></c></row><row><c t="s"><v>0</v></c></row>`
	runCases(t, catalog, "name", []readCase{
		{name: "in another case", file: zipped(t, "xl/Workbook.xml", "XL/_rels/workbook.xml.rels", "Sheet1.xml", "xl/sheet1.xml", rows, "Cimento"), want: "Cimento"},
		{name: "in other folders", file: zipped(t, "book/main.xml", `book\_rels\main.xml.rels`, "../folha%201.xml", "folha 1.xml", rows, "Cimento"), want: "Cimento"},
		{name: "missing", file: zipped(t, "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "a.xml", "xl/b.xml", rows, "Cimento"), want: "refused: The workbook is damaged…"},
	})
}

const packedStart = `<row><c t="inlineStr"><is><t>Nome</t></is></c><c t="str"><v>Preço</v></c></row>` +
	`<row><c t="inlineStr"><is><r><t>Por</t></r><r><t>ta_x000D_</t></r></is></c>`

func TestWorkbooks(t *testing.T) {
	head := []any{"Código", "Designação", "Preço", "IVA", "Família"}
	secondSheet := func(f *excelize.File) error {
		_, err := f.NewSheet("Tintas")
		check(t, err)
		check(t, f.SetSheetRow("Tintas", "A1", &head))
		return f.SetSheetRow("Tintas", "A2", &[]any{"T", "Tinta"})
	}
	hiding := func(f *excelize.File) error { return f.SetSheetVisible("Tintas", false) }
	doors := [][]any{head, {"A", "Porta"}}
	runCases(t, catalog, "code name unitPrice vatRate category", []readCase{
		{name: "numbers need no separator", file: book(t, [][]any{head, {5601234567890, "Porta", 1.125, 23}}), want: "5601234567890|Porta|1.125|23|"},
		{name: "text still does", file: book(t, [][]any{head, {"A", "Fio", 1.5}, {"B", "Porta", "1.125"}}), want: `wrong C3: "1.125" could be…`},
		{name: "formats", file: book(t, [][]any{head, {formatted{123, "00000"}, "Porta", formatted{1234.567, `#,##0.00\ [$€-816];[Red]-0`}, formatted{0.23, "0%"}}}), want: "00123|Porta|1234.567|23|"},
		{name: "VAT in euros is no rate", file: book(t, [][]any{head, {"A", "Porta", 10, formatted{2.3, `0.00\ "€"`}}}), want: "A|Porta|10||"},
		{name: "a code that became a date", file: book(t, [][]any{head, {formatted{46000, "d-mmm"}, "Porta"}}), want: "wrong A2: The spreadsheet has turned this cell into a date…"},
		{name: "merged cells", file: book(t, [][]any{{"Tabela 2026"}, head, {"A", "Porta", 1, nil, "Madeiras"}, {"B", "Aro", 2}}, merging("A1", "E1"), merging("E3", "E4")),
			want: "A|Porta|1||Madeiras\nB|Aro|2||Madeiras"},
		{name: "a cover sheet", file: book(t, [][]any{{"Designação"}, {"Tabela"}}, secondSheet), want: "T|Tinta|||"},
		{name: "two tables", file: book(t, doors, secondSheet), want: "refused: Several sheets hold such a table: Sheet1, Tintas…"},
		{name: "one by name", file: book(t, doors, secondSheet), options: Options{Sheet: "tintas"}, want: "T|Tinta|||"},
		{name: "a name that none has", file: book(t, doors), options: Options{Sheet: "x"}, want: `refused: No visible sheet is called "x"…`},
		{name: "a hidden sheet", file: book(t, doors, secondSheet, hiding), want: "A|Porta|||"},
		{name: "binary noise", file: packed(t, packedStart+`<c><v>12.300000000000001</v></c></row>`), want: "|Porta|12.3||"},
		{name: "a formula's value", file: packed(t, packedStart+`<c><f>20/3</f><v>6.666666666666667</v></c></row>`), want: "|Porta|6.666667||"},
		{name: "typed decimals are never rounded", file: packed(t, packedStart+`<c><v>6.6666666</v></c></row>`), want: "wrong B2:…"},
		{name: "a formula that gives nothing", file: packed(t, packedStart+`<c t="str"><f>""</f><v></v></c></row>`), want: "|Porta|||"},
		{name: "a formula without its value", file: packed(t, packedStart+`<c><f>1+1</f><v/></c></row>`), want: "wrong B2: The formula was saved without its value…"},
		{name: "a failed formula", file: packed(t, packedStart+`<c t="e"><f>1/0</f><v>#DIV/0!</v></c></row>`), want: "wrong B2: The formula gives #DIV/0!…"},
		{name: "half a file", file: book(t, doors)[:2000], want: "refused: The workbook is damaged…"},
	})
	runCases(t, positions, "ref kind title quantity", []readCase{{
		name: "an item merged over two rows counts once",
		file: book(t, [][]any{{"Art.", "Designação", "Un.", "Qtd."}, {"1 - MUROS"}, {formatted{1.1, "0.00"}, "Muro", "m", 2}, {nil, "com rede"}},
			merging("A2", "D2"), merging("A3", "A4"), merging("C3", "C4"), merging("D3", "D4")),
		want: "1|section|MUROS|\n1.10|item|Muro|2\n|text|com rede|",
	}})
	runCases(t, hours, "date minutes", []readCase{{
		name: "dates and times",
		file: book(t, [][]any{{"Nome", "Data", "Horas"}, {"Rui", time.Date(2026, 2, 1, 0, 0, 0, 0, time.UTC), formatted{0.3125, "[h]:mm"}}}),
		want: "2026-02-01|450",
	}})
}

func TestAWorkbookThatUnpacksTooFarIsRefusedUnread(t *testing.T) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: MaxUnpackedBytes + 1})
	check(t, err)
	check(t, archive.Close())
	expect(t, outcome(out.String(), catalog, Options{}), "refused: The workbook unpacks to more…")
}

func TestExportsKeepTextAsTextAndImportAgain(t *testing.T) {
	doc := &model.Document{Type: model.Quote, Heading: model.Heading{DiscountPercent: money.Int(10), InternalNotes: "secret"}}
	doc.Lines = []model.Line{{Position: model.Position{Kind: model.Section, Level: 1, Ref: "1.10", Title: "Total remodelação", Mode: model.Optional}}}
	for _, title := range []string{"=1+1", "+351 912", "-2 pisos", "@obra"} {
		doc.Lines = append(doc.Lines, model.Line{Position: model.Position{
			Kind: model.Item, Ref: "007", Title: title, Quantity: money.Must("-1.125"), UnitPrice: money.Int(8).Price(), UnitCost: money.Int(4321).Price(), VATRate: money.Int(23),
		}})
	}
	doc.Totals, _ = model.Calculate(doc.Lines, doc.Terms())
	for extension, export := range Exports {
		for _, language := range []i18n.Language{i18n.Portuguese, i18n.English} {
			data, err := export.Write(model.Print{Document: doc, Parties: model.Parties{Customer: model.Party{Name: "Ana Sá", NIF: "123456789"}}}, language)
			check(t, err)
			expect(t, outcome(string(data), positions, Options{}, "ref", "kind", "title", "quantity", "unitPrice", "mode"),
				"1.10|section|Total remodelação|||optional\n007|item|=1+1|-1.125|8|optional\n007|item|+351 912|-1.125|8|optional\n007|item|-2 pisos|-1.125|8|optional\n007|item|@obra|-1.125|8|optional")
			text := string(data)
			if extension == "xlsx" {
				text = workbookText(t, data)
			} else if strings.Count(text, "'") != 4 {
				t.Errorf("want an apostrophe before each of the four titles, and before no number:\n%s", text)
			}
			if !strings.Contains(text, "Ana Sá") || !strings.Contains(text, "123456789") || strings.Contains(text, "Qtd,") {
				t.Errorf("want the customer, the NIF and the header as it is written:\n%s", text)
			}
			if !strings.Contains(text, "Este documento não serve de fatura") || !strings.Contains(text, "RASCUNHO") || strings.Contains(text, "4321") || strings.Contains(text, "secret") {
				t.Errorf("want the notices, and neither cost nor notes:\n%s", text)
			}
		}
	}
}

// workbookText returns all that excelize reads in a workbook, which must hold no formula.
func workbookText(t *testing.T, data []byte) (text string) {
	f, err := excelize.OpenReader(bytes.NewReader(data))
	check(t, err)
	rows, err := f.GetRows(f.GetSheetName(0), excelize.Options{RawCellValue: true})
	check(t, err)
	for i, cells := range rows {
		text += strings.Join(cells, "|") + "\n"
		if formula, _ := f.GetCellFormula(f.GetSheetName(0), "B"+strconv.Itoa(i+1)); formula != "" {
			t.Errorf("row %d holds the formula %s", i+1, formula)
		}
	}
	return text
}
