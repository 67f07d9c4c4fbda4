package billing_test

import (
	"testing"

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
