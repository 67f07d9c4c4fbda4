package imports_test

import (
	"bytes"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/tidwall/gjson"
	"github.com/xuri/excelize/v2"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

// uploading chooses a file in the form on the page, and asks for its preview.
func uploading(page *browser.Page, name, content string) {
	browser.Eval[bool](page, `(() => { const chosen = new DataTransfer(); chosen.items.add(new File([%q], %q));
		document.querySelector("[name=file]").files = chosen.files; return true })()`, content, name)
	page.Press("#upload button")
}

func TestUploadPreviewImportAndExportInTheConsole(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f, page := w.NewFirm(t), browser.Start(t)
		base := w.URL + "/app/" + f.ID
		page.Open(base + "/catalog")
		page.SignIn(f)
		page.Open(base + "/catalog")
		page.Press(`a[href$="/import?as=catalog"]`)
		uploading(page, "empty.csv", "")
		kit.Contains(t, page.Text(), "no rows to import")

		uploading(page, "preços.csv", "Ref.;Designação;Preço;Líquido\nA;<b>Porta</b>;1.250;900\n")
		kit.Contains(t, page.Text(), "Row 2, column C", `"1.250" could be`)
		kit.Equal(t, "a way to import a wrong file", page.Has("#confirm"), false)
		page.Fill("[name=decimalSeparator]", ",")
		page.Fill("[name=columnD]", "unitCost")
		page.Press("#reread")
		kit.Contains(t, page.Text(), "Ready to import", "<b>Porta</b>", "1,250.00")
		kit.Equal(t, "items after the preview", len(f.Walk("list_catalog_items", "")), 0)
		page.Press("#confirm button")
		kit.Contains(t, page.Text(), "The file is imported")
		kit.Has(t, item(f, "Porta"), "unitPrice", "1250.00", "unitCost", "900.00", "createdBy.kind", "person")

		page.Open(base + "/import?as=positions")
		uploading(page, "Moradia.csv", "Art.;Designação;Un.;Qtd.;Preço\n3;MUROS;;;\n3.7;=Muro;m;2,5;10\n")
		page.Press("#confirm button")
		page.Press("#onward")
		kit.Contains(t, page.Text(), "Moradia", "MUROS", "3.7", "25.00")
		cookie := kit.Must(chromedp.Call(page.Ctx, network.GetCookies, network.GetCookiesParams{}))(t).Cookies[0]
		for link, want := range map[string]string{"/csv?": "3.7,'=Muro,,m,2.5,10.00", "/xlsx?": "PK"} {
			address := browser.Eval[string](page, `document.querySelector('a[href*=%q]').href`, link)
			download := (&kit.Client{T: t, URL: w.URL}).Do("GET", address, "", "Cookie", cookie.Name+"="+cookie.Value)
			kit.Contains(t, download.Body, want)
			kit.Contains(t, download.Header.Get("Content-Disposition"), "attachment", "."+strings.Trim(link, "/?"))
			kit.Lacks(t, (&kit.Client{T: t, URL: w.URL}).Do("GET", address, "").Header.Get("Content-Disposition"), "attachment")
		}
	})
}

func TestTheConsoleImportsOnlyWhatItLastShowed(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		o := officeIn(t, w)
		door := o.Create("create_catalog_item", `{"type":"materials","code":"A","name":"Porta","unitPrice":"100","unitCost":"60"}`)
		v, before := visitor.Owner(o.Firm), o.Data()
		page := preview(t, v, "Ref.;Designação;Preço\nA;Porta;70\n", "as", "catalog")
		kit.Contains(t, page.TextOf("#changes del"), "100.00")
		kit.Contains(t, page.TextOf("#changes ins"), "70.00")

		page = page.Submit("#confirm button", "columnC", "unitCost")
		kit.Equal(t, "another column is previewed first", page.Has("#stale"), true)
		kit.Contains(t, page.TextOf("#changes del"), "60.00")
		kit.Equal(t, "the firm's data is the same", maps.Equal(o.Data(), before), true)

		o.Call("update_catalog_item", `{"id":%q,"version":1,"patch":{"unitCost":"65"}}`, kit.ID(door))
		page = page.Submit("#confirm button")
		kit.Equal(t, "another's change is previewed first", page.Has("#stale"), true)
		kit.Contains(t, page.TextOf("#changes del"), "65.00")
		kit.Contains(t, page.Submit("#confirm button").Text(), "The file is imported")
		o.holds(items, "unitPrice unitCost", "100.00|70.00")
	})
}

func TestASuppliersColumnsAreRemembered(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		o := officeIn(t, w)
		v, supplier := visitor.Owner(o.Firm), kit.ID(o.Create("create_contact", `{"name":"Tintas Amostra"}`))
		page := preview(t, v, "Mat;Txt;Líquido\n1;Tinta branca;9,5\n", "as", "catalog")
		kit.Contains(t, page.Text(), "No header names a column")
		kit.Lacks(t, page.Text(), "name=B")
		kit.Contains(t, page.TextOf("#top tbody"), "Tinta branca 9,5")
		page = page.Submit("#reread", "columnA", "code", "columnB", "name", "columnC", "name", "supplierId", supplier)
		kit.Contains(t, page.TextOf("#errors"), "Columns B and C")
		page.Submit("#reread", "columnC", "unitCost").Submit("#confirm button")

		const next = "Líquido;Mat;Txt\n11;1;Tinta branca\n"
		page = preview(t, v, next, "as", "catalog").Try("#reread", "supplierId", supplier)
		kit.Equal(t, "it says where the columns come from", page.Has("#recalled"), true)
		page.Submit("#confirm button")
		o.holds(items, "code name unitCost supplierId", "1|Tinta branca|11.00|"+supplier)
		o.door = byCommand(t, o.Firm)
		o.imports(sent{as: "catalog", content: next, supplier: supplier}, "0 0 1")
	})
}

func TestABillsPreviewMakesNoQuoteAndItsSheetCanBeChanged(t *testing.T) {
	t.Parallel()
	o, book := officeIn(t, kit.OnSQLite(t)), excelize.NewFile()
	kit.Must(book.NewSheet("Águas"))(t)
	for name, rows := range map[string][][]any{"Sheet1": {{"Designação", "Qtd."}, {"Muro", 2}}, "Águas": {{"Qtd.", "Designação"}, {3, "Tubo"}}} {
		for i, row := range rows {
			kit.Check(t, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
		}
	}
	v, before := visitor.Owner(o.Firm), o.Data()
	page := preview(t, v, kit.Must(book.WriteToBuffer())(t).String(), "as", "positions").Submit("#reread", "sheet", "Sheet1")
	kit.Contains(t, page.TextOf("#rows"), "Muro")
	page = page.Submit("#reread", "sheet", "Águas")
	kit.Equal(t, "the firm's data is the same", maps.Equal(o.Data(), before), true)
	for range 2 {
		page.Submit("#confirm button")
	}
	o.holds("list_documents", "title positionCount", "Moradia|1")
	o.hasLines(o.all("list_documents", "id")[0], "title quantity", "Tubo|3")
}

func TestASheetForEachTradeGoesIntoOneQuote(t *testing.T) {
	t.Parallel()
	o, book := officeIn(t, kit.OnSQLite(t)), excelize.NewFile()
	kit.Check(t, book.SetCellStr("Sheet1", "A1", "Moradia em Faro"))
	for _, trade := range [][2]string{{"Arquitetura", "Reboco"}, {"Águas", "Tubo"}} {
		kit.Must(book.NewSheet(trade[0]))(t)
		for i, row := range [][]any{{"Art.", "Designação", "Qtd.", "Preço"}, {"1", "GERAL"}, {"1.1", trade[1], 2, 5}} {
			kit.Check(t, book.SetSheetRow(trade[0], fmt.Sprint("A", i+1), &row))
		}
	}
	saved := kit.Must(book.WriteToBuffer())(t).String()
	page := preview(t, visitor.Owner(o.Firm), saved, "as", "positions").Submit("#reread", "sheet", "*")
	kit.Contains(t, page.Text(), "not read: Sheet1")
	page.Submit("#confirm button")
	id, dir := o.all("list_documents", "id")[0], newFolder(t)
	o.hasLines(id, "level ref title net", "1||Arquitetura|10.00", "2|1|GERAL|10.00", "|1.1|Reboco|10.00", "1||Águas|10.00", "2|1|GERAL|10.00", "|1.1|Tubo|10.00")

	kit.Check(t, book.SetCellValue("Águas", "C3", 3))
	again := func() gjson.Result {
		return importFile(t, inProcess(o.World, o.Key, dir), `{"as":"positions","sheet":"*","documentId":%q,"path":%q}`, id, dir.write(t, "bill.xlsx", kit.Must(book.WriteToBuffer())(t).String()))
	}
	counted(t, again(), 0, 1, 5)
	kit.Check(t, book.SetCellValue("Águas", "C3", "muito"))
	kit.Contains(t, again().Get(`errors.#(row==3).message`).Str, `Sheet "Águas"`)
}

func TestAnUploadIsKeptWholeForItsFirmForAnHour(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		file := imports.Upload{Name: "large.xlsx", Data: bytes.Repeat([]byte("\x00\xffabcdefghi"), 300_000)}
		id := kit.Must(imports.KeepUpload(t.Context(), f.Person(), file))(t)
		kit.Equal(t, "it is the same file", bytes.Equal(kit.Must(imports.KeptUpload(t.Context(), f.Person(), id))(t).Data, file.Data), true)
		_, foreign := imports.KeptUpload(t.Context(), w.NewFirm(t).Person(), id)
		w.Advance(time.Hour)
		_, late := imports.KeptUpload(t.Context(), f.Person(), id)
		kit.Equal(t, "refusals", []fault.Code{fault.From(foreign).Code, fault.From(late).Code}, []fault.Code{fault.InvalidState, fault.InvalidState})
	})
}
