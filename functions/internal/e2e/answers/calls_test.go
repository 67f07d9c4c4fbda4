package answers_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/access"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// With -v it prints the bytes of each answer.
func TestEachQuestionIsOneShortCall(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		b := newBusy(t, w)
		b.Call("import_rows", `{"as":"catalog","idempotencyKey":"k","rows":%s}`, repeated(20, func(i int) string {
			return fmt.Sprintf(`{"code":"T%d","name":"Tile %[1]d","unit":"m2","unitPrice":"20"}`, i)
		}))
		long := b.Create("create_quote_draft", `{"customerId":%q,"projectId":%q,"editor":{"positions":%s}}`, b.customer, b.project, repeated(60, func(i int) string {
			return fmt.Sprintf(`{"id":"line%d","title":"Tiling, room %[1]d","description":"Supplied and laid, with all that it needs.","unit":"m2","unitPrice":"30"}`, i)
		}))
		everyone := quoted(append(slices.Clone(b.workers), b.rui, string(b.Owner.MemberID))...)

		assistant := b.ClientOf(b.Person(), access.KeySpec{Scopes: []access.Scope{access.Read, access.Write}})
		listed := kit.Texts(assistant.RPC("tools/list", `{}`).JSON().Get("result.tools.#.name"))
		for _, c := range []struct{ question, tool, args, path, answer string }{
			{"What needs my attention?", "get_overview", `{}`, "topics.#", "13"},
			{"Who owes me?", "get_report", `{"report":"receivables"}`, "rows.#.open", `["3720.00","150.00"]`},
			{"Everyone's hours in a month", "get_report", `{"report":"hours","from":"2027-02-01","to":"2027-02-28"}`, "rows.#", "12"},
			{"Which job loses money?", "get_report", `{"report":"projects"}`, "rows.0.projectName", "Garage"},
			{"Which quotes have had no answer?", "get_report", `{"report":"quotes"}`, "rows.0.title", "Wall"},
			{"Who is free on Thursday?", "get_report", `{"report":"availability","from":"2027-03-18","to":"2027-03-18"}`,
				"rows.#(free.#>0)#.memberName", `["Olga Owner","Worker 8","Worker 9"]`},
			{"Log the crew's week, and ask for approval", "log_hours",
				kit.Fresh(fmt.Sprintf(`{"memberIds":%s,"dates":%s,"minutes":480,"projectId":%q}`, everyone, quoted(lastWeek...), b.garage)), "created", "60"},
			{"Raise 20 prices", "adjust_prices", kit.Fresh(`{"percent":"5","field":"unitPrice"}`), "changed", "20"},
			{"Change one line of 60", "update_draft_positions",
				kit.Patching(long, `{"editor":{"keepOthers":true,"positions":[{"id":"line7","quantity":"11"}]}}`), "totals.net", "2100.00"},
		} {
			result := assistant.Call(c.tool, c.args)
			kit.Has(t, result, c.path, c.answer)
			t.Logf("| %s | `%s` | %d |", c.question, c.tool, len(result.Raw))
			if len(result.Raw) > 4000 || !slices.Contains(listed, c.tool) {
				t.Errorf("%s: %s gives %d bytes, or is not in the default toolset", c.question, c.tool, len(result.Raw))
			}
		}
	})
}

func TestTheWeeksBulkCallsAreOnREST(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		s.Create("create_catalog_item", `{"type":"materials","name":"Tile","unitPrice":"20"}`)
		post := func(path, body string) gjson.Result {
			return s.Do(http.MethodPost, path, body, "Idempotency-Key", "k").JSON()
		}
		kit.Has(t, post("/v1/time-entries/batches", `{"memberIds":`+quoted(s.rui)+`,"dates":`+quoted(lastWeek...)+`,"minutes":480}`), "created", "5")
		kit.Has(t, post("/v1/catalog-items/adjustments", `{"percent":"5","field":"unitPrice"}`), "changed", "1")
		kit.Has(t, post("/v1/catalog-items/match", `{"lines":[{"title":"Tiles"}]}`), "items.0.matches.0.unitPrice", "21.00")
	})
}
