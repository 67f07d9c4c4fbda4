package money_test

import (
	"net/http"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestRacingPaymentsNeverPassTheGross(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		invoice := j.invoice("", "1000")
		outcomes := kit.Together(10, func(int) kit.Outcome { return j.Try("create_payment", paying(invoice, "300")) })
		kit.Equal(t, "outcomes", kit.Codes(outcomes), map[fault.Code]int{"": 4, fault.InvalidState: 6})
		kit.Has(t, j.get(invoice), "balance.paid", "1200.00", "balance.open", "30.00", "payments.#", "4", "version", "2")
		kit.Has(t, j.summary(), "paid", "1200.00", "open", "30.00")

		retry := paying(invoice, "30")
		kit.Equal(t, "one key", kit.Codes(kit.Together(5, func(int) kit.Outcome { return j.Try("create_payment", retry) })), map[fault.Code]int{"": 5})
		kit.Has(t, j.get(invoice), "balance.open", "0.00", "payments.#", "5")
		j.Sound()
	})
}

func TestAPaymentAndACancellationCannotBothWin(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		for range 4 {
			invoice, person := j.invoice("", "100"), j.Person()
			seen := j.seen(invoice)
			won := kit.Together(2, func(i int) bool {
				if i == 0 {
					return sales.Mark(t.Context(), person, seen, model.Cancelled) == nil
				}
				return j.Try("create_payment", paying(invoice, "50")).Code == ""
			})
			kit.Equal(t, "exactly one", won[0] != won[1], true)
		}
		j.Sound()
	})
}

func TestOnlyAFinalizedInvoiceTakesAPaymentThatFits(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		const line = `{"title":"Obra","unitPrice":"100"}`
		invoice, cancelled := j.invoice("", "100"), kit.ID(j.draft("create_invoice_draft", "", line))
		j.Issue(cancelled, model.Cancelled)
		unpayable := []string{kit.ID(j.draft("create_invoice_draft", "", line)), cancelled, j.accepted("", line)}
		before := j.Data()
		for _, id := range unpayable {
			j.Refused(fault.InvalidState, "create_payment", paying(id, "1"))
		}
		for _, amount := range []string{"0", "-5", "10.005"} {
			kit.Contains(t, j.Refused(fault.InvalidArgument, "create_payment", paying(invoice, amount)), "amount")
		}
		kit.Contains(t, j.Refused(fault.InvalidState, "create_payment", paying(invoice, "123.01")), "123.00", "the rest on another invoice")
		kit.Equal(t, "data", j.Data(), before)

		blind := j.NewClient(access.Write)
		kit.Lacks(t, blind.Refused(fault.InvalidState, "create_payment", paying(invoice, "500")), "123")
		kit.Lacks(t, blind.Call("create_payment", paying(invoice, "1")).Raw, "balance", "Ana")
	})
}

func TestAPaymentIsCorrectedMovedAndUndone(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		first, second := j.invoice("", "100"), j.invoice("", "50")
		request := j.Call("request_send_document", kit.Asking(first))
		payment := j.pay(first, "100")
		kit.Has(t, payment, "balance.open", "23.00", "date", string(j.day(0)), "customerName", "Ana Cliente")
		kit.Has(t, j.Call("get_request", `{"id":%q}`, kit.ID(request)), "status", "pending")
		kit.Equal(t, "cancelling", fault.From(sales.Mark(t.Context(), j.Person(), j.seen(first), model.Cancelled)).Code, fault.InvalidState)

		j.Refused(fault.InvalidState, "update_payment", kit.Patching(payment, `{"amount":"124"}`))
		j.Refused(fault.InvalidState, "update_payment", kit.Patching(payment, `{"invoiceId":"`+second+`"}`))
		// The invoice lists all that an update needs.
		payment = j.Update("update_payment", j.get(first).Get("payments.0"), `{"invoiceId":%q,"amount":"61.50"}`, second)
		kit.Has(t, j.get(first), "balance.open", "123.00", "payments", "")
		kit.Has(t, j.get(second), "balance.open", "0.00", "payments.0.version", "2")

		payment = j.Update("update_payment", payment, `{"archived":true}`)
		kit.Has(t, j.summary(), "paid", "0.00", "open", "184.50")
		j.pay(second, "1")
		j.Refused(fault.InvalidState, "update_payment", kit.Patching(payment, `{"archived":false}`))
		kit.Check(t, sales.Mark(t.Context(), j.Person(), j.seen(first), model.Cancelled))
		kit.Has(t, j.get(first), "balance", "", "toIssue", "")
		j.Sound()
	})
}

func TestPaymentsAndPurchasesAreRESTResources(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		for route, data := range map[string]string{
			"/v1/payments":  `{"invoiceId":"` + j.invoice("", "100") + `","amount":"12,50"}`,
			"/v1/purchases": `{"net":"12,50"}`,
		} {
			made := j.Do(http.MethodPost, route, data, "Idempotency-Key", route)
			kit.Equal(t, route, made.Status, http.StatusCreated)
			one := route + "/" + kit.ID(made.JSON())
			kit.Contains(t, j.Do(http.MethodGet, one, "").Body, `"12.50"`)
			kit.Has(t, j.Do(http.MethodGet, route, "").JSON(), "items.#", "1")
			kit.Has(t, j.Do(http.MethodPatch, one, `{"version":1,"patch":{"archived":true}}`).JSON(), "version", "2")
			kit.Has(t, j.Do(http.MethodGet, route, "").JSON(), "items.#", "0")
		}
	})
}

func TestAnInvoiceWaitsToBeIssuedUntilItHasItsNumber(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		draft := j.draft("create_invoice_draft", `"title":"Cozinha",`, `{"title":"Azulejo","unitPrice":"100"},{"title":"Mão de obra","unitPrice":"200","vatRate":"6"}`)
		kit.Has(t, draft, "toIssue", "", "balance", "")
		id, other := kit.ID(draft), j.invoice("", "1")
		j.Issue(id)
		kit.Has(t, j.get(id), "toIssue.nif", customerNIF, "toIssue.customer", "Ana Cliente", "toIssue.gross", "335.00", "settlement", "",
			"toIssue.lines.#.net", `["100.00","200.00"]`, "toIssue.lines.1.vatRate", "6", "toIssue.lines.0.description", j.get(id).Get("reference").Str+" - Cozinha")

		kit.Check(t, payments.SetFiscalNumber(t.Context(), j.Person(), j.seen(id), " FT  OBRAS/731 "))
		kit.Has(t, j.get(id), "fiscalNumber", "FT OBRAS/731", "toIssue", "")
		kit.Has(t, j.Call("search_global", `{"query":"FT OBRAS/731"}`), "items.0.id", id)
		taken := payments.SetFiscalNumber(t.Context(), j.Person(), j.seen(other), "ft obras/0731")
		kit.Equal(t, "the same number twice", fault.From(taken).Code, fault.InvalidState)
		j.Refused(fault.InvalidArgument, "create_invoice_draft", kit.Fresh(`{"fiscalNumber":"FT A/1"}`))
		j.Sound()
	})
}

func TestACheckFindsAnInvoiceThatDisagreesWithItsPayments(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		for _, damage := range []func(*model.Settlement){
			func(s *model.Settlement) { s.Payments = nil },
			func(s *model.Settlement) {
				s.Payments = append(s.Payments, model.PaymentBrief{ID: "ghost", Amount: s.Payments[0].Amount})
			},
		} {
			j := newJob(t, w)
			id := j.invoice("", "100")
			j.pay(id, "23")
			kit.Check(t, j.Person().Mutate(t.Context(), func(c *access.Change) error {
				return payments.Note(t.Context(), c, model.ID(id), "update", func(doc *model.Document) error { damage(&doc.Settlement); return nil })
			}))
			found := j.Differences()
			kit.Equal(t, "what differs", found[0].Collection, store.Documents)
			kit.Check(t, w.App.Migrator.Rebuild(t.Context(), model.ID(j.ID)))
			kit.Has(t, j.summary(), "paid", "23.00", "open", "100.00")
			j.Sound()
		}
	})
}

func TestInvoicesFromBeforePaymentsAreSettledOnce(t *testing.T) {
	kit.EachStoreAlone(t, func(t *testing.T, w *kit.World) {
		j := job{Firm: w.Restored(t, "../storage/testdata/format-1/backup.jsonl.gz")}
		invoice := kit.ID(j.Call("list_invoices", `{"status":"sent"}`).Get("items.0"))
		answer := payments.Settling{Until: model.Date(j.get(invoice).Get("issueDate").Str), Retention: true}
		for _, err := range kit.Together(3, func(int) error { _, err := payments.SettleUntracked(t.Context(), j.Person(), answer); return err }) {
			kit.Check(t, err)
		}
		kit.Has(t, j.get(invoice), "balance.paid", j.get(invoice).Get("totals.gross").Str, "balance.retained", "0.00", "payments.#", "1")
		j.Sound()
	})
}
