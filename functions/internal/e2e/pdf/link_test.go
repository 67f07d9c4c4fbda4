// Package pdf_test follows PDF links as a person would, and reads the pages with Poppler.
package pdf_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

const notice = "Este documento não serve de fatura"

func link(c *kit.Client, document gjson.Result) string {
	c.T.Helper()
	return c.Call("render_document_pdf_link", `{"id":%q}`, kit.ID(document)).Get("url").Str
}

// follow sends no credential.
func follow(f *kit.Firm, url string) kit.Response {
	f.T.Helper()
	return (&kit.Client{T: f.T, URL: f.URL}).Do(http.MethodGet, url, "")
}

func pages(f *kit.Firm, url string) []string {
	f.T.Helper()
	response := follow(f, url)
	if response.Status != http.StatusOK {
		f.T.Fatalf("the link gave %d: %s", response.Status, response.Body)
	}
	return kit.PDFPages(f.T, []byte(response.Body))
}

func text(f *kit.Firm, url string) string { return strings.Join(pages(f, url), " ") }

func isDead(f *kit.Firm, url string) {
	f.T.Helper()
	response := follow(f, url)
	kit.Equal(f.T, "a dead link's status", response.Status, http.StatusNotFound)
	kit.Equal(f.T, "a dead link's answer", response.Body, follow(f, "/v1/pdf/aed_pdf_neverMade").Body)
}

func smallQuote(f *kit.Firm) gjson.Result {
	f.T.Helper()
	customer := f.Create("create_contact", `{"name":"Ana Antes","address":{"street":"Rua Velha 1"}}`)
	return f.Create("create_quote_draft", `{"customerId":%q,"editor":{"positions":[{"title":"Pintura","unitPrice":"100"}]}}`, kit.ID(customer))
}

func TestABathroomQuoteFromTheCatalog(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		f.Configure(`{"language":"pt","nif":"501964843","iban":"PT50 0000 0000 0000 0000 0009 8","licence":"12345-PUB"}`)
		tiles := f.Create("create_catalog_item", `{"type":"materials","name":"Azulejo 30×60","unit":"m²","unitPrice":"42,50","unitCost":"27,31"}`)
		screen := f.Create("create_catalog_item", `{"type":"materials","name":"Resguardo de vidro","unit":"un","unitPrice":"480","unitCost":"311,17"}`)
		customer := f.Create("create_contact", `{"name":"Conceição Gonçalves","nif":"123456789","notes":"Paga tarde"}`)
		quote := f.Create("create_quote_draft", `{"title":"Casa de banho","customerId":%q,"discountPercent":"5","internalNotes":"Margem apertada",
			"editor":{"positions":[
			{"kind":"section","title":"Revestimentos"},
			{"catalogItemId":%q,"ref":"A.7","measurements":[{"label":"Paredes","count":4,"length":"2,5","height":"2,4"},{"label":"Porta","count":-1,"length":"0,8","height":2}]},
			{"title":"Assentamento","quantity":40,"unit":"h","unitPrice":"22","vatRate":6,"unitCost":"13,77"},
			{"kind":"section","title":"Duche"},
			{"title":"Base de duche","unitPrice":"200"},
			{"catalogItemId":%q,"mode":"optional"}]}}`, kit.ID(customer), kit.ID(tiles), kit.ID(screen))
		kit.Has(t, quote, "totals.gross", "2232.27", "totals.cost", "1162.54", "totals.margin", "767.86")

		url := link(f.Client, quote)
		printed := text(f, url)
		kit.Contains(t, printed, "Test Builders", "NIF 501964843", "Alvará: 12345-PUB", "Conceição Gonçalves", "NIF 123456789", "IBAN PT50 0000",
			"A.7 Azulejo 30×60 22,4 m² 42,50 23% 952,00", "Paredes: 4 × 2,5 × 2,4 = 24", "Porta: -1 × 0,8 × 2 = -1,6",
			"Subtotal 1 · Revestimentos 1.832,00", "Subtotal 2 · Duche 200,00", "Resguardo de vidro 1 un 480,00 23% (480,00) OPCIONAL",
			"Soma 2.032,00 €", "Desconto 5% -101,60 €", "Total sem IVA 1.930,40 €", "23% 1.094,40 € 251,71 €", "6% 836,00 € 50,16 €",
			"Total com IVA 2.232,27 €", notice, "RASCUNHO", "Página 1 de 1")
		kit.Lacks(t, printed, "27,31", "311,17", "13,77", "1.162,54", "767,86", "Margem", "Paga tarde", "ATCUD", "certificad")

		header := follow(f, url).Header
		kit.Equal(t, "headers", []string{header.Get("Content-Type"), header.Get("Cache-Control"), header.Get("Referrer-Policy")},
			[]string{"application/pdf", "no-store", "no-referrer"})
		kit.Contains(t, w.Logs.String(), "download_pdf: ok")
		kit.Lacks(t, w.Logs.String(), url[strings.LastIndex(url, "/")+1:])
	})
}

func TestEveryPageSaysWhatTheDocumentIs(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		invoice := f.Create("create_invoice_draft", `{"customerId":%q,"retentionPercent":5,"editor":{"positions":[%s{"title":"Last of all","unitPrice":10}]}}`,
			kit.ID(f.Create("create_contact", `{"name":"Empreiteiro","reverseCharge":true}`)), strings.Repeat(`{"title":"Wall","unitPrice":10},`, 249))
		check := func(stamp string, absent ...string) {
			t.Helper()
			all := pages(f, link(f.Client, invoice))
			kit.Equal(t, "several pages", len(all) > 3, true)
			for i, page := range all {
				kit.Contains(t, page, notice, stamp, fmt.Sprintf("Page %d of %d", i+1, len(all)))
				kit.Lacks(t, page, absent...)
			}
			kit.Contains(t, strings.Join(all, " "), "250 Last of all", "M31: IVA - autoliquidação", "Retention 5% -125.00 €", "Amount payable 2,375.00 €")
		}
		check("RASCUNHO", "ANULADO")
		f.Issue(kit.ID(invoice))
		issued := f.Call("get_invoice", `{"id":%q}`, kit.ID(invoice))
		check(issued.Get("reference").Str, "RASCUNHO", "ANULADO")
		kit.Check(t, sales.Mark(t.Context(), f.Person(), kit.SeenOf(issued), model.Cancelled))
		check("ANULADO", "RASCUNHO")
	})
}

func TestAnInvoiceSaysWhatItsDiscountCovers(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		project := kit.ID(f.Create("create_project", `{"name":"Loft"}`))
		quote := f.Create("create_quote_draft", `{"projectId":%q,"discountPercent":10,"editor":{"positions":[
			{"title":"Floor","unitPrice":100,"measurements":[{"length":5,"width":2}]}]}}`, project)
		extra := f.Create("create_extra", `{"projectId":%q,"title":"Niche","editor":{"positions":[{"title":"Niche","unitPrice":50}]}}`, project)
		invoice := f.Create("create_invoice_draft", `{"sourceDocumentId":%q,"percent":40,"extraIds":[%q]}`, kit.ID(quote), kit.ID(extra))
		printed := text(f, link(f.Client, invoice))
		kit.Contains(t, printed, "40% of quote", "Floor 100.00 23% 10 – 4 4 400.00", "Sum 450.00 €", "Discount 10% on the quoted work -40.00 €", "Total before VAT 410.00 €")
		kit.Lacks(t, printed, "5 × 2")
	})
}

func TestALinkDies(t *testing.T) {
	for how, end := range map[string]func(*kit.Firm){
		"on expiry":     func(f *kit.Firm) { f.World.Advance(5*time.Minute + time.Second) },
		"on revocation": func(f *kit.Firm) { kit.Check(f.T, f.Person().Revoke(f.T.Context(), model.ActorAPIKey, f.KeyID)) },
		"on rotation":   func(f *kit.Firm) { kit.Must(f.Person().RotateKey(f.T.Context(), f.KeyID))(f.T) },
	} {
		t.Run(how, func(t *testing.T) {
			kit.EachStore(t, func(t *testing.T, w *kit.World) {
				f := w.NewFirm(t)
				url := link(f.Client, smallQuote(f))
				w.Advance(10 * time.Minute)
				kit.Contains(t, text(f, url), "Pintura")
				end(f)
				isDead(f, url)
				kit.Lacks(t, w.Logs.String(), "aed_pdf_")
			})
		})
	}
}

func TestALinkSpendsItsKeysQuota(t *testing.T) {
	const limit = 4
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		// The quota's minute must not turn during the test.
		now := time.Now()
		w.App.Auth.Now = func() time.Time { return now }
		f := w.NewFirm(t)
		reader := f.NewClient(access.Read)
		url := link(reader, smallQuote(f))
		for range limit - 1 {
			kit.Equal(t, "within the quota", follow(f, url).Status, http.StatusOK)
		}
		refused := follow(f, url)
		kit.Equal(t, "past the quota", refused.Status, http.StatusTooManyRequests)
		kit.Equal(t, "Retry-After is set", refused.Header.Get("Retry-After") != "", true)
		reader.Refused(fault.RateLimited, "whoami", `{}`)
		f.Call("whoami", `{}`)
	}, kit.Config{Env: map[string]string{"AEDIFICA_RATE_LIMIT": fmt.Sprint(limit)}})
}

func TestALinkShowsTheVersionItWasMadeFor(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		quote := smallQuote(f)
		first := link(f.Client, quote)
		quote = f.Update("update_draft_positions", quote, `{"editor":{"positions":[{"title":"Estuque","unitPrice":"200"}]}}`)
		old, present := text(f, first), text(f, link(f.Client, quote))
		kit.Contains(t, old, "Pintura", "123.00 €")
		kit.Lacks(t, old, "Estuque")
		kit.Contains(t, present, "Estuque", "246.00 €")
		kit.Lacks(t, present, "Pintura")
	})
}

func TestAFinalizedDocumentKeepsItsParties(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		final := smallQuote(f)
		customer := f.Call("get_contact", `{"id":%q}`, final.Get("customerId").Str)
		draft := f.Create("create_quote_draft", `{"sourceDocumentId":%q}`, kit.ID(final))
		f.Issue(kit.ID(final))
		f.Update("update_contact", customer, `{"name":"Ana Depois","address":{"street":"Rua Nova 2"}}`)
		f.Configure(`{"name":"Renamed Builders"}`)

		before, after := []string{"Ana Antes", "Rua Velha 1", "Test Builders"}, []string{"Ana Depois", "Rua Nova 2", "Renamed Builders"}
		frozen := text(f, link(f.Client, final))
		kit.Contains(t, frozen, before...)
		kit.Lacks(t, frozen, after...)
		kit.Contains(t, text(f, link(f.Client, draft)), after...)
	})
}
