package billing_test

import (
	"testing"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestAnInvoicedQuoteIsRevisedAndNotReplaced(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		a := j.wall()
		j.invoice(a, `"percent":"50"`)
		kit.Has(t, j.Create("create_quote_draft", object(from(a))), "warnings.#.code", `["copy_of_accepted"]`, "revisionOf", "")
		refused(t, j.mark(a, model.Cancelled), "revise")
		refused(t, j.mark(a, model.Rejected), "revise")
		kit.Equal(t, "steps offered", sales.NextStatuses(kit.Must(sales.Documents.Get(t.Context(), j.Session(), model.ID(kit.ID(a))))(t)), nil)

		b := j.revise(a, `{"id":"wall","quantity":"12"}`)
		j.cannotEdit(fault.InvalidArgument, b, `{"projectId":null}`)
		kit.Has(t, j.issue(b), "reference", a.Get("reference").Str+"-B", "revisionOf", kit.ID(a))
		kit.Has(t, j.get(a), "status", "accepted")
		kit.Contains(t, j.cannotBill(fault.InvalidState, b, ``), kit.ID(a))
		c := j.issue(j.revise(b, `{"id":"wall","quantity":"11"}`))
		kit.Has(t, c, "reference", a.Get("reference").Str+"-C")
		kit.Has(t, j.get(b), "status", "superseded")

		draft := j.bill(a, `"percent":"10"`)
		kit.Check(t, j.mark(c, model.Accepted))
		kit.Has(t, j.get(a), "status", "superseded", "billing", "")
		kit.Has(t, j.summary(), "quoted", "11000.00")
		j.blocked(draft, "source_changed")
		kit.Has(t, j.edit(draft, `{}`), "sourceDocumentId", kit.ID(c), "totals.net", "1100.00")
		j.issue(draft)
		kit.Has(t, j.invoice(a, ``), "sourceDocumentId", kit.ID(c), "totals.net", "4900.00")
		kit.Has(t, j.summary(), "invoiced", "11000.00", "unbilled", "0.00")
		j.Refused(fault.InvalidState, "create_quote_draft", kit.Fresh(`{"revisionOf":%q}`), kit.ID(j.quote(``, `{"unitPrice":"1"}`)))
	})
}

func TestTheLastInvoiceSquaresARevisionOpenly(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		a := j.accepted(``, `{"id":"dropped","title":"Pool","quantity":"2","unitPrice":"500","vatRate":"6"},{"id":"dearer","title":"Roof","quantity":"10","unitPrice":"100"},
			{"id":"lowered","title":"Fence","unit":"m","quantity":"10","unitPrice":"10"},{"id":"kept","title":"Wall","unitPrice":"5000"}`)
		first := j.bill(a, `"measured":[{"ref":"1","quantity":"2"},{"ref":"2","quantity":"5"},{"ref":"3","quantity":"8"}]`)
		first = j.issue(j.edit(first, keeping(`{"id":"dropped","discountPercent":"10"}`)))
		b := j.issue(j.revise(a, `{"id":"dropped","remove":true},{"id":"dearer","unitPrice":"120"},{"id":"lowered","quantity":"6"}`), model.Accepted)
		kit.Contains(t, j.cannotBill(fault.InvalidArgument, a, `"measured":[{"ref":"2","quantity":"1"}]`), "another line")

		last := j.invoice(b, ``)
		kit.Has(t, last, `editor.positions.#(bound=="revision")#.[net,vatRate]`, `[["100.00","23"],["-900.00","6"],["-20.00","23"]]`)
		kit.Contains(t, j.printed(last), "no longer in the contract: 1 Pool", "No longer in the contract 1 Pool 500.00 6% – 2 -2 –", "Fence m 10.00 23% 6 8 -2 6")
		kit.Equal(t, "both invoices", netOf(first, last), netOf(b))
		kit.Has(t, j.summary(), "revenue", netOf(b), "unbilled", "0.00")
	})
}

func TestARevisionTakesAnOverrunIn(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		a := j.wall()
		over := j.invoice(a, `"measured":[{"ref":"1","quantity":"13","overrun":true}]`)
		b := j.issue(j.revise(a, `{"id":"wall","quantity":"15"}`), model.Accepted)
		kit.Has(t, b, "billing.left", "2000.00", "editor.positions.0.[billed,left]", `["13","2"]`)
		kit.Has(t, j.summary(), "revenue", "15000.00", "unbilled", "2000.00")
		refused(t, j.mark(over, model.Cancelled), "revision")
		kit.Has(t, j.invoice(b, ``), "totals.net", "2000.00")
	})
}

func TestTheOptionsThatTheCustomerTookCount(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.issue(j.quote(``, `{"id":"tile","unitPrice":"1000"},{"id":"stone","unitPrice":"1500","mode":"alternative"},
			{"id":"wishes","kind":"section","mode":"optional"},{"id":"screen","unitPrice":"300"},{"id":"mirror","unitPrice":"70"}`))
		status := func() string { return j.Call("get_project", `{"id":%q}`, j.project).Get("status").Str }
		accept := func(choice billing.Choice) error { return sales.Accept(t.Context(), j.Person(), j.seen(quote), choice) }
		offered := j.pdfFile(quote)
		kit.Check(t, j.mark(quote, model.Sent))
		kit.Equal(t, "the project", status(), "quoted")
		for _, wrong := range []billing.Choice{{Taken: []model.ID{"tile"}}, {Taken: []model.ID{"none"}}, {Taken: []model.ID{"screen"}, Replaced: []model.ID{"tile"}}} {
			kit.Equal(t, "a wrong choice", fault.Is(accept(wrong), fault.InvalidArgument), true)
		}
		kit.Check(t, accept(billing.Choice{Taken: []model.ID{"wishes"}}))
		kit.Has(t, j.summary(), "quoted", "1370.00")
		kit.Check(t, j.mark(quote, model.Rejected))
		kit.Has(t, j.get(quote), "totals.net", "1000.00", "acceptedAt", "")

		kit.Check(t, accept(billing.Choice{Taken: []model.ID{"stone", "screen"}, Replaced: []model.ID{"tile"}}))
		quote = j.get(quote)
		kit.Equal(t, "the project and the dates", []any{status(), quote.Get("sentAt").Exists(), quote.Get("acceptedAt").Exists()}, []any{"won", true, true})
		kit.Has(t, j.invoice(quote, ``), "editor.positions.#.id", `["stone","wishes","screen"]`, "totals.net", "1800.00")
		kit.Equal(t, "the quote's PDF is as it was offered", j.pdfFile(quote) == offered, true)
	})
}

func TestARevisionAgreesAGiftAndKeepsABilledLinesUnit(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		a := j.wall()
		first := j.invoice(a, `"percent":50,"discountPercent":10`)
		b := j.revise(a, `{"id":"wall","unit":"vg","discountPercent":10}`)
		refused(t, j.finalize(b), "another unit")
		b = j.issue(j.edit(b, keeping(`{"id":"wall","unit":"m²"}`)), model.Accepted)
		kit.Equal(t, "both invoices", netOf(first, j.invoice(b, ``)), "9000.00")
		kit.Has(t, j.summary(), "revenue", "9000.00", "unbilled", "0.00")
	})
}
