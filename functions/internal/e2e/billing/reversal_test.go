package billing_test

import (
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestALowerMeasurementGivesBackWhatWasCharged(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		discounted := j.wall()
		j.invoice(discounted, `"percent":50,"discountPercent":20`)
		kit.Has(t, j.invoice(discounted, `"measured":[{"ref":"1","cumulativeQuantity":0}]`), "totals.net", "-4000.00")

		reduced := j.wall()
		j.issue(j.edit(j.bill(reduced, `"percent":50`), keeping(`{"id":"wall","vatRate":6}`)))
		kit.Has(t, j.invoice(reduced, `"measured":[{"ref":"1","cumulativeQuantity":3}]`), "totals.vatTotal", "-120.00")
		j.invoice(reduced, `"percent":20`)
		kit.Contains(t, j.cannotBill(fault.InvalidState, reduced, `"measured":[{"ref":"1","quantity":-4}]`), "one VAT rate")
	})
}

func TestACreditNoteSaysWhatItDoesNotUndo(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.wall()
		j.invoice(quote, `"advancePercent":30`)
		auto := j.invoice(quote, `"percent":50`)
		kit.Contains(t, j.credit(auto, ``).Get(`warnings.#(code=="reopens_nothing").message`).Str, "3,500.00", "1,500.00", "cancel the invoice")
		kit.Check(t, j.mark(auto, model.Cancelled))
		kit.Has(t, j.bill(quote, ``), "totals.net", "7000.00")
	})
}

func TestAnAutoKeepsTheQuotesNumbersAndRetention(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.accepted(`"retentionPercent":5`, `{"unitPrice":"1"},{"unitPrice":"2"},{"unitPrice":"3"}`)
		auto := j.bill(quote, `"measured":[{"ref":"3","quantity":1}]`)
		kit.Has(t, auto, "editor.positions.0.number", "3", "warnings", "")
		kit.Has(t, j.edit(auto, `{"retentionPercent":null}`), "warnings.#.code", `["retention_differs"]`)
	})
}

func TestAnOverrunNeverOutlivesTheQuantityBeneathIt(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		const beyond = `"measured":[{"ref":"1","quantity":3,"overrun":true}]`
		twoLines := func() gjson.Result {
			return j.accepted(``, `{"id":"wall","quantity":"10","unitPrice":"100"},{"unitPrice":"1000"}`)
		}
		quote := twoLines()
		first := j.invoice(quote, `"measured":[{"ref":"1","quantity":10}]`)
		j.invoice(quote, beyond)
		refused(t, j.mark(first, model.Cancelled), "Cancel those invoices first")

		quote = twoLines()
		first = j.bill(quote, `"measured":[{"ref":"1","quantity":10}]`)
		second := j.bill(quote, beyond)
		j.blocked(second, "overrun_on_draft")
		first = j.issue(j.edit(first, keeping(`{"id":"wall","quantity":6}`)))
		j.blocked(second, "billing_changed")
		second = j.issue(j.edit(second, `{}`))
		kit.Equal(t, "the job", netOf(first, second, j.invoice(quote, ``)), "2000.00")
	})
}

func TestAFigureToDateOutlivesTheDraftBeforeIt(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.wall()
		mistaken := j.bill(quote, `"measured":[{"ref":"1","quantity":4}]`)
		corrected := j.bill(quote, `"measured":[{"ref":"1","cumulativeQuantity":7}]`)
		next := j.bill(quote, `"measured":[{"ref":"1","quantity":1}]`)
		j.edit(mistaken, `{"archived":true}`)
		j.blocked(corrected, "billing_changed")
		kit.Has(t, j.issue(j.edit(corrected, `{}`)), "totals.net", "7000.00")
		kit.Has(t, j.issue(next), "totals.net", "1000.00")
	})
}

func TestANegativeAutoLowersTheInvoiceBeforeIt(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.accepted(`"retentionPercent":10`, `{"id":"wall","quantity":"100","unitPrice":"10"},{"unitPrice":"1000"}`)
		first := j.invoice(quote, `"measured":[{"ref":"1","quantity":100}]`)
		lower := j.bill(quote, `"measured":[{"ref":"1","cumulativeQuantity":50}]`)
		lower = j.issue(j.edit(lower, keeping(`{"id":"wall","discountPercent":20}`)))
		kit.Has(t, lower, "totals.payable", "-565.00", "offsets.0.id", kit.ID(first), "balance.refund", "")
		kit.Has(t, j.summary(), "open", "565.00", "retained", "50.00", "refund", "")
		refused(t, j.mark(first, model.Cancelled), "negative invoice")

		note := j.credit(first, ``)
		kit.Has(t, note, "totals.net", "500.00", "warnings.#.code", `["taken_back","reopens_nothing"]`)
		j.edit(note, `{"archived":true}`)
		kit.Check(t, j.mark(lower, model.Cancelled))
		kit.Has(t, j.summary(), "open", "1130.00", "retained", "100.00")

		// Once that is paid, the money is owed back and the rest of the retention stays held.
		j.Create("create_payment", `{"invoiceId":%q,"amount":"1130"}`, kit.ID(first))
		lower = j.invoice(quote, `"measured":[{"ref":"1","cumulativeQuantity":50}]`)
		kit.Has(t, j.summary(), "open", "0.00", "retained", "50.00", "refund", "565.00")
		j.page(lower).Follow("#pay").Submit("#form button")
		j.invoice(quote, ``)
		kit.Has(t, j.summary(), "paid", "565.00", "retained", "200.00", "refund", "")
	})
}
