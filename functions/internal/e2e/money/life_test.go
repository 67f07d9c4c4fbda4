package money_test

import (
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

const day = 24 * time.Hour

func (j job) credit(invoice, percent string) string {
	j.T.Helper()
	id := kit.ID(j.Create("create_document_draft", `{"type":"credit_note","sourceDocumentId":%q,"percent":%q}`, invoice, percent))
	j.Issue(id)
	return id
}

func TestAnInvoiceIsPaidCreditedAndItsRetentionReleased(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		invoice := j.bill(`{"sourceDocumentId":%q}`, j.accepted(`"retentionPercent":"5",`, `{"title":"Obra","quantity":"10","unitPrice":"1000"}`))
		// stands checks that the invoice, its project and the receivables tell one story.
		stands := func(revenue, paid, credited, retained, open, overdue string) {
			t.Helper()
			kit.Has(t, j.get(invoice).Get("balance"), "paid", paid, "credited", credited, "retained", retained, "open", open, "overdue", overdue)
			kit.Has(t, j.summary(), "revenue", revenue, "invoiced", revenue, "paid", paid, "retained", retained, "open", open)
			kit.Has(t, j.Call("get_report", `{"report":"receivables"}`).Get("totals"), "open", open, "overdue", overdue, "retained", retained)
		}
		stands("10000.00", "0.00", "0.00", "500.00", "11800.00", "0.00")
		j.pay(invoice, "5000")
		stands("10000.00", "5000.00", "0.00", "500.00", "6800.00", "0.00")
		j.credit(invoice, "10")
		stands("9000.00", "5000.00", "1230.00", "450.00", "5620.00", "0.00")
		j.Refused(fault.InvalidState, "create_payment", paying(invoice, "6070.01"))

		w.Advance(45 * day)
		stands("9000.00", "5000.00", "1230.00", "450.00", "5620.00", "5620.00")
		j.pay(invoice, "5620")
		stands("9000.00", "10620.00", "1230.00", "450.00", "0.00", "0.00")

		kit.Check(t, payments.ReleaseRetention(t.Context(), j.Person(), j.seen(invoice), j.day(10)))
		stands("9000.00", "10620.00", "1230.00", "450.00", "0.00", "0.00")
		w.Advance(12 * day)
		stands("9000.00", "10620.00", "1230.00", "0.00", "450.00", "450.00")
		j.pay(invoice, "450")
		stands("9000.00", "11070.00", "1230.00", "0.00", "0.00", "0.00")
		j.Sound()
	})
}

func TestACreditNoteOnAPaidInvoiceIsOwedBack(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		invoice := j.invoice("", "100")
		payment, note := j.pay(invoice, "123"), j.credit(invoice, "10")
		kit.Has(t, j.get(invoice), "balance.open", "0.00", "balance.refund", "12.30")
		kit.Has(t, j.summary(), "open", "0.00", "refund", "12.30")
		j.Refused(fault.InvalidState, "create_payment", paying(invoice, "0.01"))
		j.Refused(fault.InvalidState, "create_payment", paying(invoice, "-12.31"))
		payment = j.Update("update_payment", payment, `{"note":"Only the note"}`)
		kit.Has(t, j.pay(invoice, "-12.30"), "balance.refund", "", "balance.paid", "110.70")
		j.Refused(fault.InvalidState, "update_payment", kit.Patching(payment, `{"archived":true}`))

		kit.Check(t, sales.Mark(t.Context(), j.Person(), j.seen(note), model.Cancelled))
		kit.Has(t, j.get(invoice), "balance.credited", "0.00", "balance.open", "12.30")
		j.Sound()
	})
}

func TestRevenueIsWhatWasAgreedLessWhatWasGivenUp(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		quote := j.accepted("", `{"id":"wall","title":"Parede","quantity":"10","unitPrice":"1000","unitCost":"700"}`)
		advance := j.bill(`{"sourceDocumentId":%q,"advancePercent":"30"}`, quote)
		kit.Has(t, j.get(advance), "totals.margin", "")
		kit.Has(t, j.summary(), "revenue", "10000.00", "invoiced", "3000.00", "unbilled", "7000.00", "uncosted", "")

		auto := j.bill(`{"sourceDocumentId":%q,"discountPercent":"10","measured":[{"positionId":"wall","quantity":"5"}],
			"editor":{"positions":[{"title":"Entulho","unitPrice":"200","additional":true}]}}`, quote)
		kit.Has(t, j.get(auto), "totals.net", "3200.00", "totals.margin", "1200.00", "totals.uncosted", "200.00")
		kit.Has(t, j.summary(), "revenue", "9700.00", "unbilled", "3500.00", "uncosted", "200.00")

		j.bill(`{"sourceDocumentId":%q,"closes":true,"measured":[{"positionId":"wall","quantity":"3"}]}`, quote)
		kit.Has(t, j.summary(), "revenue", "7700.00", "invoiced", "7700.00", "unbilled", "0.00")
		j.Sound()
	})
}
