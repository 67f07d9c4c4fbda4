package billing_test

import (
	"net/http"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/model"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

// creditedWall bills a wall of 1,000 and half a roof of 9,000, and credits some of that invoice.
func (j *job) creditedWall(credit string) (quote, note gjson.Result) {
	quote = j.accepted(``, `{"id":"wall","title":"Wall","quantity":"10","unitPrice":"100"},{"id":"roof","title":"Roof","unitPrice":"9000"}`)
	auto := j.invoice(quote, `"measured":[{"ref":"1","cumulativePercent":100},{"ref":"2","cumulativePercent":50}]`)
	return quote, j.issue(j.credit(auto, editor(`{"title":"Agreed on site","unitPrice":"`+credit+`"}`)))
}

func (j *job) page(doc gjson.Result) *visitor.Page {
	return visitor.Owner(j.Firm).Open("/documents/" + kit.ID(doc))
}

func TestWorkThatWasCreditedAndThenDroppedIsRefundedOnce(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote, note := j.creditedWall("1000")
		last := j.bill(j.issue(j.revise(quote, `{"id":"wall","remove":true}`), model.Accepted), ``)
		j.blocked(last, "maybe_credited")
		j.page(last).Submit(`#credited button[value="1000.00"]`)
		last = j.issue(last)
		kit.Has(t, last, "totals.net", "4500.00", `editor.positions.#(bound=="already_credited").net`, "1000.00", "warnings", "")
		kit.Contains(t, j.printed(last), "no longer in the contract: 1 Wall", "Already given back by credit note")
		kit.Has(t, j.summary(), "revenue", "9000.00", "invoiced", "9000.00", "unbilled", "0.00")

		refused(t, j.mark(note, model.Cancelled), "deducted less")
		kit.Check(t, j.mark(last, model.Cancelled))
		kit.Check(t, j.mark(note, model.Cancelled))
		kit.Has(t, j.invoice(quote, ``), "totals.net", "3500.00")
	})
}

func TestACreditForSomethingElseIsNeverBilledBack(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote, _ := j.creditedWall("300")
		last := j.bill(j.issue(j.revise(quote, `{"id":"wall","remove":true}`), model.Accepted), ``)
		j.page(last).Submit(`#credited button[value="0"]`)
		kit.Contains(t, j.get(last).Get(`warnings.#(code=="credits_stay").message`).Str, "300.00")
		kit.Has(t, j.issue(last), "totals.net", "3500.00")
		kit.Has(t, j.summary(), "revenue", "8700.00", "unbilled", "0.00")
	})
}

func TestALowerMeasurementAsksAboutCreditsAndTheAnswerLapses(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote, note := j.creditedWall("300")
		lower := j.bill(quote, `"measured":[{"ref":"1","cumulativeQuantity":8}]`)
		kit.Equal(t, "in question", j.maybeCredited(lower).String(), "200.00")
		tooMuch := j.page(lower).Try("#credited-part button", "credited", "200.01")
		kit.Equal(t, "more than is in question", tooMuch.Status, http.StatusBadRequest)
		kit.Contains(t, tooMuch.Text(), "Already given back", "200.00")
		j.page(lower).Submit("#credited-part button", "credited", "150,50")
		kit.Has(t, j.get(lower), "totals.net", "-49.50")

		kit.Has(t, j.edit(lower, keeping(`{"id":"wall","quantity":-5}`)), "totals.net", "-500.00")
		j.page(lower).Submit(`#credited button[value="300.00"]`)
		kit.Check(t, j.mark(note, model.Cancelled))
		j.blocked(lower, "billing_changed")
		kit.Has(t, j.issue(j.edit(lower, `{}`)), "totals.net", "-500.00")
	})
}
