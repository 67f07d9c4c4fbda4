package money_test

import (
	"fmt"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/fiscal"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/saftfile"
)

func (j job) reference(id string) string { return j.get(id).Get("reference").Str }

func TestOursIssuedAsItsOwnReceiptIsPaidOnce(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		today, unpaid, paid := string(j.day(0)), j.invoice("", "100"), j.invoice("", "200")
		j.pay(paid, "246")
		invoices := []saftfile.Invoice{{Number: "FR A/1", Date: today, Customer: "ana", Net: "100"}, {Number: "FR A/2", Date: today, Customer: "ana", Net: "200"}}
		kit.Has(t, j.bringIn(export(invoices), ""), "matched", "2", "payments", "1", "paymentsKnown", "1", "doubtCount", "0")
		kit.Has(t, j.get(unpaid), "balance.open", "0.00", "payments.0.receipt", "FR A/1")
		kit.Has(t, j.get(paid), "balance.paid", "246.00")

		invoices[0].Status, invoices[1].Status = "A", "A"
		kit.Has(t, j.bringIn(export(invoices), ""), "paymentsUndone", "1", "doubts.#.code", `["cancelled","cancelled","payment"]`)
		kit.Has(t, j.get(unpaid), "balance.open", "123.00")
		kit.Has(t, j.get(paid), "balance.paid", "246.00")
	})
}

func TestReceiptsGoWithTheirCancelledInvoice(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		today, ours := string(j.day(0)), j.invoice("", "700")
		invoice := saftfile.Invoice{Number: "FT A/1", Date: today, Customer: "ana", Net: "700"}
		receipt := saftfile.Receipt{Number: "RG A/1", Date: today, Pays: []string{"FT A/1", "861"}}
		j.bringIn(export([]saftfile.Invoice{invoice}, receipt), "")

		reissued := invoice
		invoice.Status, receipt.Status, reissued.Number = "A", "A", "FT A/2"
		later := export([]saftfile.Invoice{invoice, reissued}, receipt, saftfile.Receipt{Number: "RG A/2", Date: today, Pays: []string{"FT A/2", "400"}})
		kit.Has(t, j.bringIn(later, ""), "paymentsUndone", "1", "payments", "1")
		kit.Has(t, j.get(ours), "fiscalNumber", "FT A/2", "balance.paid", "400.00")
	})
}

func TestMonthsInAnyOrderEndTheSame(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		october := export([]saftfile.Invoice{{Number: "FT A/6", Date: "2025-10-10", Customer: "rui", Net: "3000"}})
		november := export([]saftfile.Invoice{{Number: "NC A/2", Date: "2025-11-03", Customer: "rui", Net: "1000", Corrects: "FT A/6"}},
			saftfile.Receipt{Number: "RG A/4", Date: "2025-11-20", Pays: []string{"FT A/6", "3690", "NC A/2", "-1230"}})
		for _, files := range [][][]byte{{october, november}, {november, october, november}} {
			j := newJob(t, w)
			for i, file := range files {
				doubts := j.bringIn(file, fiscal.NoneSettled).Get("doubtCount").Int()
				kit.Equal(t, "doubts", doubts > 0, len(files) == 3 && i == 0)
			}
			kit.Has(t, j.numbered("FT A/6"), "balance.paid", "2460.00", "balance.credited", "1230.00", "balance.open", "0.00", "balance.refund", "")
		}
	})
}

func TestWhatWasOnlyAssumedGivesWayToTheFile(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		j.bringIn(export([]saftfile.Invoice{
			{Number: "FT B/7", Date: "2025-10-10", Customer: "rui", Net: "100"}, {Number: "FT B/8", Date: "2025-10-10", Customer: "rui", Net: "1000"},
			{Number: "FT B/9", Date: "2025-10-10", Customer: "rui", Net: "2000"},
		}), "2025-10-31")
		later := export([]saftfile.Invoice{{Number: "NC B/1", Date: "2025-11-03", Customer: "rui", Net: "1000", Corrects: "FT B/8"}},
			saftfile.Receipt{Number: "RG B/1", Date: "2025-11-20", Pays: []string{"FT B/7", "123", "FT B/9", "1000"}})
		kit.Has(t, j.bringIn(later, ""), "payments", "2", "doubts.#.code", `["payment","payment"]`)
		kit.Has(t, j.numbered("FT B/7"), "payments.#.[amount,receipt]", `[["123.00","RG B/1"]]`)
		kit.Has(t, j.numbered("FT B/8"), "balance.paid", "0.00", "balance.refund", "")
		kit.Has(t, j.numbered("FT B/9"), "balance.paid", "2460.00", `payments.#(assumed==true).amount`, "1460.00")
	})
}

func TestAnAdvanceThatTheProgramRegularisesByCreditNote(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		today, quote := string(j.day(0)), j.accepted("", `{"unitPrice":"10000"}`)
		j.bill(`{"sourceDocumentId":%q,"advancePercent":"30"}`, quote)
		last := j.bill(`{"sourceDocumentId":%q}`, quote)
		report := j.bringIn(export([]saftfile.Invoice{
			{Number: "FR C/7", Date: today, Customer: "ana", Net: "3000"},
			{Number: "FT C/8", Date: today, Customer: "ana", Net: "10000", Text: j.reference(last)},
			{Number: "NC C/2", Date: today, Customer: "ana", Net: "3000", Corrects: "FR C/7"},
		}, saftfile.Receipt{Number: "RG C/1", Date: today, Pays: []string{"FT C/8", "12300", "NC C/2", "-3690"}}), "")
		kit.Has(t, report, "matched", "2", "creditNotes", "0", "doubtCount", "0", "net", "10000.00")
		kit.Has(t, j.get(last), "fiscalNumber", "FT C/8", "balance.paid", "8610.00", "warnings", "")
		kit.Has(t, j.summary(), "revenue", "10000.00", "paid", "12300.00", "open", "0.00")
	})
}

func TestOursIssuedAgainOrTogetherCountOnce(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		today, reissued, first, second := string(j.day(0)), j.invoice("", "100"), j.invoice("", "200"), j.invoice("", "300")
		file := export([]saftfile.Invoice{
			{Number: "FT B/3", Date: today, Customer: "ana", Net: "100", Text: j.reference(reissued)},
			{Number: "NC B/1", Date: today, Customer: "ana", Net: "100", Corrects: "FT B/3"},
			{Number: "FT B/4", Date: today, Customer: "ana", Net: "100", Text: j.reference(reissued)},
			{Number: "FT B/5", Date: today, Customer: "ana", Net: "500", Text: j.reference(first) + " " + j.reference(second)},
		})
		kit.Contains(t, j.bringIn(file, fiscal.NoneSettled).Get("doubts.#.message").Raw, "FT B/5 (1)")
		kit.Has(t, j.get(reissued), "fiscalNumber", "FT B/4")
		kit.Check(t, payments.SetFiscalNumber(t.Context(), j.Person(), j.seen(first), "FT B/5 (1)"))
		kit.Check(t, payments.SetFiscalNumber(t.Context(), j.Person(), j.seen(second), "FT B/5 (2)"))
		kit.Has(t, j.bringIn(file, ""), "doubtCount", "0")
		kit.Equal(t, "sales", j.sales(), "600.00")
		kit.Has(t, j.Call("get_report", `{"report":"receivables"}`), "totals.open", "738.00")
	})
}

func TestWhatTheProgramHasAlreadyIsPointedOut(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		today, wrong := string(j.day(0)), j.invoice("", "50")
		kit.Check(t, payments.SetFiscalNumber(t.Context(), j.Person(), j.seen(wrong), "FT A/2"))
		j.bringIn(export([]saftfile.Invoice{{Number: "FT A/1", Date: today, Customer: "ana", Net: "4321"}, {Number: "FT A/2", Date: today, Customer: "ana", Net: "60"}},
			saftfile.Receipt{Number: "RG A/1", Date: today, Pays: []string{"FT A/1", "2000"}}), fiscal.NoneSettled)
		kit.Contains(t, j.get(wrong).Get(`warnings.#(code=="issued_differently").message`).Str, "FT A/2", "73.80")

		imported := kit.ID(j.numbered("FT A/1"))
		kit.Has(t, j.pay(imported, "2000"), "warnings.#.code", `["possible_duplicate"]`)
		draft := j.draft("create_invoice_draft", "", `{"unitPrice":"4321"}`)
		kit.Contains(t, draft.Get(`warnings.#(code=="issued_already").message`).Str, "FT A/1")
		kit.Has(t, j.draft("create_invoice_draft", `"issueDate":"`+string(j.day(28))+`",`, `{"unitPrice":"4321"}`), "warnings", "")
		kit.Check(t, sales.Mark(t.Context(), j.Person(), j.seen(kit.ID(draft)), model.Cancelled))
		kit.Has(t, j.get(kit.ID(draft)), "warnings", "")
	})
}

func TestWorkThatWeTookBackIsNotCreditedAgainByTheFile(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		today, quote := string(j.day(0)), j.accepted("", `{"quantity":100,"unitPrice":"13"},{"unitPrice":"1000"}`)
		measure := func(rows string) { j.bill(`{"sourceDocumentId":%q,"measured":[%s]}`, quote, rows) }
		measure(`{"ref":"1","quantity":100}`)
		measure(`{"ref":"1","cumulativeQuantity":90}`)
		measure(`{"ref":"1","cumulativeQuantity":50},{"ref":"2","quantity":1}`)
		report := j.bringIn(export([]saftfile.Invoice{
			{Number: "FT A/5", Date: today, Customer: "ana", Net: "1300"},
			{Number: "NC A/2", Date: today, Customer: "ana", Net: "130", Corrects: "FT A/5"},
			{Number: "FT A/6", Date: today, Customer: "ana", Net: "1000"},
			{Number: "NC A/3", Date: today, Customer: "ana", Net: "520", Corrects: "FT A/5"},
		}, saftfile.Receipt{Number: "RG A/1", Date: today, Pays: []string{"FT A/5", "1599", "NC A/2", "-159.90"}}), "")
		kit.Has(t, report, "matched", "3", "creditNotes", "0", "doubtCount", "0", "net", "1650.00")
		kit.Has(t, j.summary(), "invoiced", "1650.00", "paid", "1439.10", "open", "590.40", "refund", "")
	})
}

func TestAReceiptMaySpendACreditOnAnotherInvoice(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		today, quote := string(j.day(0)), j.accepted("", `{"quantity":100,"unitPrice":"120"}`)
		for _, toDate := range []int{50, 70, 60} {
			j.bill(`{"sourceDocumentId":%q,"measured":[{"ref":"1","cumulativeQuantity":%d}]}`, quote, toDate)
		}
		invoices := []saftfile.Invoice{
			{Number: "FT A/2", Date: today, Customer: "ana", Net: "6000"}, {Number: "FT A/7", Date: today, Customer: "ana", Net: "2400"},
			{Number: "NC A/2", Date: today, Customer: "ana", Net: "1200", Corrects: "FT A/2"},
		}
		kit.Has(t, j.bringIn(export(invoices, saftfile.Receipt{Number: "RG A/4", Date: today, Pays: []string{"FT A/2", "7380", "NC A/2", "-1476"}}), ""), "doubtCount", "0")
		kit.Has(t, j.summary(), "paid", "5904.00", "open", "2952.00")
		j.bringIn(export(nil, saftfile.Receipt{Number: "RG A/5", Date: today, Pays: []string{"FT A/7", "2952"}}), "")
		kit.Has(t, j.summary(), "paid", "8856.00", "open", "0.00", "refund", "")
	})
}

func TestAJobThatEndsShortGivesItsAdvanceBackByReceipt(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		today, quote := string(j.day(0)), j.accepted("", `{"unitPrice":"10000"}`)
		j.pay(j.bill(`{"sourceDocumentId":%q,"advancePercent":30}`, quote), "3690")
		j.bill(`{"sourceDocumentId":%q,"percent":10}`, quote)
		j.bill(`{"sourceDocumentId":%q,"closes":true}`, quote)
		report := j.bringIn(export([]saftfile.Invoice{
			{Number: "FT A/14", Date: today, Customer: "ana", Net: "3000"}, {Number: "FT A/15", Date: today, Customer: "ana", Net: "700"},
			{Number: "NC A/9", Date: today, Customer: "ana", Net: "2700", Corrects: "FT A/14"},
		}, saftfile.Receipt{Number: "RG A/12", Date: today, Pays: []string{"FT A/15", "861", "NC A/9", "-3321"}}), "")
		kit.Has(t, report, "matched", "3", "doubtCount", "0")
		kit.Has(t, j.summary(), "paid", "1230.00", "open", "0.00", "refund", "")
	})
}

func TestOursCreditedAndIssuedAgainLaterStaysWithItsJob(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		for net, want := range map[string][]string{
			"5000": {"revenue", "10000.00", "invoiced", "5000.00", "paid", "1000.00", "retained", "250.00", "open", "4900.00"},
			"4000": {"revenue", "9000.00", "invoiced", "4000.00", "paid", "1000.00", "retained", "200.00", "open", "3720.00"},
		} {
			j := newJob(t, w)
			today, quote := string(j.day(0)), j.accepted(`"retentionPercent":5,`, `{"unitPrice":"10000"}`)
			ours := j.bill(`{"sourceDocumentId":%q,"percent":50}`, quote)
			j.bringIn(export([]saftfile.Invoice{{Number: "FT A/13", Date: today, Customer: "ana", Net: "5000"}}), "")
			kit.Contains(t, fmt.Sprint(sales.Mark(t.Context(), j.Person(), j.seen(ours), model.Cancelled)), "issued as FT A/13")
			report := j.bringIn(export([]saftfile.Invoice{
				{Number: "NC A/8", Date: today, Customer: "ana", Net: "5000", Corrects: "FT A/13"},
				{Number: "FT A/18", Date: today, Customer: "ana", Net: net, Text: j.reference(ours)},
			}, saftfile.Receipt{Number: "RG A/10", Date: today, Pays: []string{"FT A/18", "1000"}}), fiscal.NoneSettled)
			kit.Has(t, report, "invoices", "1", "creditNotes", "1", "doubtCount", "0")
			kit.Has(t, j.summary(), want...)
			last := j.Create("create_invoice_draft", `{"sourceDocumentId":%q}`, quote)
			kit.Equal(t, "a word of what stays credited", last.Get("warnings").Exists(), net == "4000")
		}
	})
}
