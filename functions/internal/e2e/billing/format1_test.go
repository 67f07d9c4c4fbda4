package billing_test

import (
	"os"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// The fixture is a fictional firm that 0.1.0 saved. Beside it is what 0.1.0 showed of each
// invoice, and the net of the invoice that it then made for the rest of each quote.
func TestInvoicesOfFormat1KeepTheirFigures(t *testing.T) {
	recorded := gjson.ParseBytes(kit.Must(os.ReadFile("testdata/format-1.json"))(t))
	const figures = `[reference,totals.net,totals.discount,totals.vat,totals.retention,totals.payable,editor.positions.#.[number,title,quantity,unitPrice,net]]`
	withID := func(id string) gjson.Result { return gjson.Parse(`{"id":"` + id + `"}`) }
	named := func(name string) gjson.Result { return withID(recorded.Get("ids").Map()[name].Str) }
	kit.EachStoreAlone(t, func(t *testing.T, w *kit.World) {
		j := &job{Firm: w.Restored(t, "testdata/format-1.jsonl.gz")}
		j.Sound()
		for id, want := range recorded.Get("invoices").Map() {
			kit.Equal(t, "invoice "+id, j.get(withID(id)).Get(figures).Raw, want.Raw)
		}
		for quote, want := range recorded.Get("left").Map() {
			rest := j.Try("create_invoice_draft", kit.Fresh(object(from(named(quote))))).Value
			// 0.1.0 would have billed back the discount that this one was given.
			kit.Equal(t, "the rest of "+quote, rest.Get("totals.net").Str, map[bool]string{true: "5000.00", false: want.Str}[quote == "gift"])
			if rest.Get("id").Exists() {
				j.edit(rest, `{"archived":true}`)
			}
		}

		// A retyped advance is paid back like any other.
		kit.Has(t, j.invoice(named("retyped advance"), `"percent":"40"`), "editor.positions.#.net", `["4000.00","-1350.00"]`, "billing.before", "1800.00")
		kit.Contains(t, j.printed(j.invoice(named("staged"), `"percent":"10"`)), "Progress statement no. 3")
		for _, source := range []string{listing("extraIds", named("billed extra")), listing("timeEntryIds", named("billed hours"))} {
			j.Refused(fault.InvalidState, "create_invoice_draft", kit.Fresh(object(source)))
		}

		// A sound draft is finalized as it is. Saving one binds its lines at the same value.
		kit.Has(t, j.issue(named("draft share")), "totals.net", "1000.00")
		kit.Has(t, j.edit(named("draft advance"), `{}`), "totals.net", "3000.00", "editor.positions.#.bound", `["advance"]`)
		kit.Has(t, j.edit(named("draft repriced"), `{}`), "editor.positions.0.[title,quantity,net]", `["Our words","2","2000.00"]`, "editor.positions.1.additional", "true")
		kit.Check(t, sales.Restore(t.Context(), j.Person(), j.seen(named("draft repriced")), 1))
		kit.Has(t, j.get(named("draft repriced")), "billing.now", "4000.00")
		kit.Has(t, j.edit(named("archived draft"), `{"archived":false}`), "billing.now", "500.00")
		for draft, net := range map[string]string{"draft with an adjustment": "5000.00", "draft of the lowered extra": "300.00"} {
			j.blocked(named(draft), "source_changed")
			kit.Has(t, j.issue(j.edit(named(draft), `{}`)), "totals.net", net)
		}
		kit.Check(t, sales.Restore(t.Context(), j.Person(), j.seen(named("draft that lost its extra")), 1))
		j.Refused(fault.InvalidState, "create_invoice_draft", kit.Fresh(object(listing("extraIds", named("retyped extra")))))
		j.Sound()
	})
}
