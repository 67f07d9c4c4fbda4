package billing_test

import (
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/files/pdf"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestDatesDecideSeriesRatesAndWarnings(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		invoice := j.Create("create_invoice_draft", object(`"customerId":"`+j.customer+`","issueDate":"2025-10-31"`, editor(`{"unitPrice":"1"}`)))
		kit.Has(t, j.issue(invoice), "reference", "FAT-2025-0001")
		kit.Has(t, j.quote(`"issueDate":"2025-01-01"`, `{"unitPrice":"1"}`), "warnings.#.code", `["expired"]`)

		coded := `{"unitPrice":"1","exemptionCode":"M35"},{"unitPrice":"1","exemptionCode":"M44"},{"unitPrice":"1","exemptionCode":"M45"},{"unitPrice":"1","exemptionCode":"M46"}`
		quote := j.quote(`"issueDate":"2026-07-01","validUntil":"2999-01-01"`, coded)
		kit.Has(t, quote, "warnings", "")
		kit.Contains(t, j.printed(quote), "M35: IVA - autoliquidação", "M44: IVA - Regras específicas", "M45: IVA - regime transfronteiriço", "M46: IVA - e-TaxFree")
		kit.Has(t, j.edit(quote, `{"issueDate":"2026-06-30"}`), "warnings.#.code", `["exemption_code_not_in_force"]`)

		j.Configure(`{"taxRegion":"PT-AC"}`)
		for day, rate := range map[string]string{"2021-06-30": "18", "2021-07-01": "16"} {
			kit.Has(t, j.quote(`"issueDate":"`+day+`","validUntil":"2999-01-01"`, `{"unitPrice":"1"}`), "totals.vat.0.rate", rate, "warnings", "")
		}
		kit.Contains(t, j.Refused(fault.InvalidArgument, "create_quote_draft", kit.Fresh(object(editor(`{"unitPrice":"-5"}`)))), "positions[0].unitPrice", "quantity -1")
	})
}

func TestAnAddedLineTakesNoArchitectsNumber(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.accepted(``, `{"kind":"section","ref":"1"},{"ref":"1.1","unitPrice":"1"},{"title":"Added","unitPrice":"1"},{"ref":"1.2","unitPrice":"1"}`)
		kit.Has(t, quote, "editor.positions.2.number", "1.2a")
		invoice := j.bill(quote, `"measured":[{"ref":"1.2a","quantity":1}],`+editor(`{"title":"Parking","unitPrice":"5","additional":true}`))
		kit.Contains(t, j.printed(invoice), "1.2a Added", "A1 Parking")
	})
}

func TestAFinalizedPDFChangesOnlyByItsStamp(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.issue(j.quote(``, `{"title":"Wall","unitPrice":"100"}`))
		finalized := j.pdfFile(quote)
		j.Configure(`{"language":"pt","name":"Renamed"}`)
		j.Update("update_contact", j.Call("get_contact", `{"id":%q}`, j.customer), `{"name":"Renamed"}`)
		kit.Check(t, j.mark(quote, model.Sent))
		kit.Equal(t, "the same bytes", j.pdfFile(quote) == finalized, true)

		versionOf := func(id string, version int) string {
			var file strings.Builder
			kit.Check(t, pdf.Render(&file, kit.Must(sales.Print(t.Context(), j.Session(), model.ID(id), version))(t), i18n.Portuguese))
			return kit.PDFPages(t, []byte(file.String()))[0]
		}
		revision := j.issue(j.revise(quote, `{"title":"Roof","unitPrice":"5"}`))
		kit.Check(t, j.mark(revision, model.Cancelled))
		for version := range 3 {
			kit.Contains(t, versionOf(kit.ID(quote), version), "SUBSTITUÍDO")
			kit.Contains(t, versionOf(kit.ID(revision), version+1), "ANULADO")
		}
	})
}

func TestWhatCannotPrintIsPointedOut(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		kit.Has(t, j.quote(`"title":"Obra ➢ ✓ ✅ → ⌀"`, `{"unitPrice":"1"}`), "warnings", "")
		quote := j.quote(``, `{"unitPrice":"1"},{"title":"Telhado 🏠","unitPrice":"1"}`)
		kit.Contains(t, quote.Get(`warnings.#(code=="unprintable").message`).Str, "🏠", "See: 2.")
		j.Update("update_contact", j.Call("get_contact", `{"id":%q}`, j.customer), `{"name":"李明"}`)
		kit.Contains(t, j.get(quote).Get("warnings.0.message").Str, "李明🏠", "customer")
		kit.Has(t, j.extra(`{"title":"👷","unitPrice":"1"}`), "warnings.#.code", `["unprintable"]`)
	})
}

func TestAnExtraPrintsAndCanBeSent(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		extra := j.extra(`{"title":"Shelf","unitPrice":"100","unitCost":"61.23"}`)
		kit.Contains(t, extra.Get("url").Str, "/extras/"+kit.ID(extra))
		printed := j.printed(extra)
		kit.Contains(t, printed, "Additional work", "Ana", "House", "Niche", "Shelf", "123.00", "Accepted by the customer", "não serve de fatura")
		kit.Lacks(t, printed, "61.23")
		kit.Has(t, j.Call("request_send_document", kit.Asking(kit.ID(extra))), "status", "pending")
		kit.Has(t, j.getExtra(extra), "requests.#.action", `["send"]`)
		kit.Check(t, j.judge(extra, false))
		kit.Contains(t, j.printed(extra), "ANULADO")
		j.Refused(fault.InvalidState, "request_send_document", kit.Asking(kit.ID(extra)))
	})
}
