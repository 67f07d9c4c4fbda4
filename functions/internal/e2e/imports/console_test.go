package imports_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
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
		page.Press("#reading button")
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
