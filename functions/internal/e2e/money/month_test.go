package money_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/xuri/excelize/v2"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/fiscal"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/saftfile"
)

func TestTheAccountantsMonthIsOneZIP(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		const formula = `=HYPERLINK("http://x.example")`
		invoice := j.invoice(`"issueDate":"2025-02-28","retentionPercent":"5",`, "1000")
		cancelled := kit.ID(j.draft("create_invoice_draft", `"issueDate":"2025-02-01",`, `{"unitPrice":"7"}`))
		j.Issue(cancelled, model.Cancelled)
		j.invoice(`"issueDate":"2025-03-01",`, "9")
		j.draft("create_invoice_draft", `"issueDate":"2025-02-10",`, `{"unitPrice":"8"}`)
		j.accepted(`"issueDate":"2025-02-10",`, `{"unitPrice":"8"}`)
		j.bringIn(export([]saftfile.Invoice{
			{Number: "FT A/1", Date: "2025-02-03", Customer: "rui", Net: "50"}, {Number: "NC A/1", Date: "2025-02-04", Customer: "rui", Net: "20", Corrects: "FT A/1"},
		}), fiscal.NoneSettled)
		j.Create("create_payment", `{"invoiceId":%q,"amount":"100.10","date":"2025-02-28","method":"cash","note":%q}`, invoice, formula)
		supplier := j.Create("create_contact", `{"name":"@Areias","nif":"501442600"}`)
		j.Create("create_purchase", `{"net":"-10","vat":"-2.30","date":"2025-02-05","supplierId":%q,"projectId":%q,"number":"007"}`, kit.ID(supplier), j.project)
		j.Create("create_purchase", `{"net":"5","date":"2025-01-31"}`)
		j.work(j.AddMember(`{"name":"Rui","role":"member","hourlyCost":"15"}`), "2025-02-06", 90)

		path := filepath.Join(t.TempDir(), "month.zip")
		run := func(month string) kit.Ran {
			return kit.Run(t, kit.Aedifica(t, w.Env(), "export", "--org", j.ID, "--month", month, path))
		}
		kit.Contains(t, run("2025-13").Stderr, "is not a month")
		kit.Has(t, gjson.Parse(run("2025-02").Stdout), "sales", "4", "pdfs", "2")
		kit.Contains(t, run("2025-03").Stderr, "overwrites nothing")

		data := kit.Must(os.ReadFile(path))(t)
		archive := kit.Must(zip.NewReader(bytes.NewReader(data), int64(len(data))))(t)
		reference, void := j.get(invoice).Get("reference").Str, j.get(cancelled).Get("reference").Str
		kit.Equal(t, "the PDF", string(kit.Must(fs.ReadFile(archive, "pdf/"+reference+".pdf"))(t)[:5]), "%PDF-")
		book := kit.Must(excelize.OpenReader(kit.Must(archive.Open("2025-02.xlsx"))(t)))(t)
		for sheet, want := range map[string][]string{
			"Sales": {
				"2025-02-01|Invoice|" + void + "||Ana Cliente|123456789|Moradia|0.00|0.00|0.00|0.00|2025-03-03||Cancelled",
				"2025-02-03|Invoice||FT A/1|Rui & Filhos|500000000||50.00|11.50|61.50|0.00|2025-03-05",
				"2025-02-04|Credit note||NC A/1|Rui & Filhos|500000000||-20.00|-4.60|-24.60|0.00||FT A/1",
				"2025-02-28|Invoice|" + reference + "||Ana Cliente|123456789|Moradia|1,000.00|230.00|1,230.00|50.00|2025-03-30||To issue",
			},
			"Payments":  {"2025-02-28|" + reference + "||Ana Cliente|123456789|100.10|Cash||" + formula},
			"Purchases": {"2025-02-05|@Areias|501442600|007|Moradia|||-10.00|-2.30|-12.30"},
			"Hours":     {"2025-02-06|Rui|Moradia|Work|||1.50|15.00|22.50|To approve"},
		} {
			var got []string
			for _, row := range kit.Must(book.GetRows(sheet))(t)[1:] {
				got = append(got, strings.Join(row, "|"))
			}
			kit.Equal(t, sheet, got, want)
		}
		kit.Equal(t, "a note's formula", kit.Must(book.GetCellFormula("Payments", "I2"))(t), "")
		kit.Equal(t, "VAT rows", len(kit.Must(book.GetRows("Sales by VAT rate"))(t)), 4)
	})
}
