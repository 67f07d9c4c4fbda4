package office_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func manyLines(n int, description string) string {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = fmt.Sprintf(`{"title":"Line %d","description":%q,"quantity":"%d","unitPrice":"1.123456"}`, i, description, i%7+1)
	}
	return strings.Join(lines, ",")
}

// positionsFrom follows a document's pages to the end.
func (j job) positionsFrom(page gjson.Result) (positions []string) {
	j.T.Helper()
	for {
		editor := page.Get("editor.positions")
		kit.Equal(j.T, "a page fits", len(editor.Array()) <= 200 && len(page.Raw) <= 30_000, true)
		positions = append(positions, kit.Texts(editor)...)
		if page.Get("nextCursor").Str == "" {
			return positions
		}
		page = j.Call("get_document", `{"id":%q,"cursor":%q}`, kit.ID(page), page.Get("nextCursor").Str)
	}
}

func TestOneLineOfTwoThousandChangesAlone(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		quote := j.quote(``, manyLines(2000, ""))
		before, chunks := j.positionsFrom(quote), weight(w.Rows(j.ID, store.PositionChunks))
		call := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"update_draft_positions","arguments":` +
			kit.Patching(quote, `{"editor":{"keepOthers":true,"positions":[{"id":`+gjson.Get(before[1234], "id").Raw+`,"quantity":"100"}]}}`) + `}}`
		kit.Equal(t, "the call is under 300 bytes", len(call) < 300, true)
		edited := j.Do("POST", "/mcp", call).JSON().Get("result.structuredContent")
		kit.Has(t, edited, "changes.changed", "1", "changes.positions.#.title", `["Line 1234"]`, "positionCount", "2000", "editor", "", "nextCursor", "")

		edited = j.Call("get_quote", `{"id":%q}`, kit.ID(quote))
		after := j.positionsFrom(edited)
		kit.Has(t, gjson.Parse(after[1234]), "quantity", "100", "net", "112.35", "unitPrice", "1.123456", "title", "Line 1234")
		after[1234] = before[1234]
		kit.Equal(t, "the other lines", after, before)
		kit.Equal(t, "a chunk is written, or the parts of one that grew too large", weight(w.Rows(j.ID, store.PositionChunks))-chunks <= 15<<10, true)
		kit.Equal(t, "a cursor from before the edit", j.positionsFrom(quote), before)

		dropped := 2000 - edited.Get("editor.positions.#").Int()
		firstPage := `{"editor":{%s"positions":` + edited.Get("editor.positions").Raw + `}}`
		kit.Contains(t, j.Refused(fault.InvalidArgument, "update_draft_positions", kit.Patching(edited, firstPage), ``), "patch.editor.removeCount", fmt.Sprint(dropped))
		j.Refused(fault.InvalidArgument, "update_draft_positions", kit.Patching(edited, firstPage), `"removeCount":1,`)
		j.Refused(fault.InvalidArgument, "update_document_draft", kit.Patching(edited, `{"editor":null}`))
		kit.Has(t, j.Update("update_draft_positions", edited, firstPage, fmt.Sprintf(`"removeCount":%d,`, dropped)),
			"changes", fmt.Sprintf(`{"added":0,"changed":0,"removed":%d}`, dropped), "nextCursor", "")
	})
}

func TestTheLimitsOfADocument(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		const add = `{"editor":{"keepOthers":true,"positions":[%s]}}`
		full := j.quote(``, manyLines(5000, "Fornecimento e aplicação"))
		kit.Has(t, full, "positionCount", "5000")
		kit.Has(t, j.bill(full, ``), "totals", full.Get("totals").Raw)
		j.Refused(fault.TooLarge, "update_draft_positions", kit.Patching(full, add), `{}`)
		j.Refused(fault.InvalidArgument, "create_quote_draft", kit.Fresh(`{"editor":{"positions":[%s]}}`), manyLines(5001, ""))
		j.Refused(fault.InvalidArgument, "create_quote_draft", kit.Fresh(`{"editor":{"positions":[%s]}}`), manyLines(1, strings.Repeat("a", 5001)))
		j.Refused(fault.InvalidArgument, "create_quote_draft", kit.Fresh(`{"editor":{"positions":[{"quantity":"999999999","unitPrice":"999999999"}]}}`))

		long := manyLines(190, strings.Repeat("a", 5000))
		heavy := j.quote(``, long)
		for range 2 {
			heavy = j.Update("update_draft_positions", heavy, add, long)
		}
		kit.Has(t, heavy, "positionCount", "570", "changes.added", "190", "changes.positions.#", "5", "warnings.#.code", `["changes_cut"]`)
		// Long texts in the header come with the first page, and leave later ones room for a line.
		text := strings.Repeat("€", 3000)
		heavy = j.Update("update_document_draft", heavy, `{"intro":%[1]q,"closing":%[1]q,"internalNotes":%[1]q}`, text)
		kit.Equal(t, "lines over all pages", len(j.positionsFrom(heavy)), 570)
		kit.Contains(t, j.Refused(fault.TooLarge, "update_draft_positions", kit.Patching(heavy, add), long), "3 MiB")
	})
}

func TestEditsOfPositions(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		quote := j.quote(``, `{"id":"a","title":"A","unitPrice":"1","unit":"m"},{"id":"b","title":"B","unitPrice":"2"},{"id":"c","title":"C","unitPrice":"4"}`)
		for editor, path := range map[string]string{
			`"positions":[{"kind":"section","vatRate":6}]`:                        "positions[0].kind",
			`"positions":[{"id":"x"}]`:                                            "positions[0].id",
			`"positions":[{"id":"a"},{"id":"a"}]`:                                 "positions[1].id",
			`"positions":[{"id":"a","remove":true}]`:                              "keepOthers",
			`"keepOthers":true,"positions":[{"afterId":"x"}]`:                     "positions[0].afterId",
			`"keepOthers":true,"positions":[{"id":"a","kind":"section"}]`:         "positions[0].kind",
			`"keepOthers":true,"positions":[{"measurements":[{"label":"x"}]}]`:    "positions[0].measurements[0]",
			`"keepOthers":true,"positions":[{"vatRate":6,"exemptionCode":"M07"}]`: "positions[0].exemptionCode",
		} {
			kit.Contains(t, j.Refused(fault.InvalidArgument, "update_draft_positions", kit.Patching(quote, `{"editor":{`+editor+`}}`)), path)
		}
		edit := func(editor string, has ...string) {
			t.Helper()
			quote = j.Update("update_draft_positions", quote, `{"editor":{`+editor+`}}`)
			if !quote.Get("editor").Exists() {
				page := j.Call("get_quote", `{"id":%q}`, kit.ID(quote)).Get("editor").Raw
				quote = gjson.Parse(strings.TrimSuffix(quote.Raw, "}") + `,"editor":` + page + `}`)
			}
			kit.Has(t, quote, has...)
		}
		const titles = "editor.positions.#.title"
		edit(`"positions":`+quote.Get("editor.positions").Raw, "editor", quote.Get("editor").Raw, "changes", `{"added":0,"changed":0,"removed":0}`)
		edit(`"keepOthers":true,"positions":[{"title":"D","afterId":"a"},{"title":"E","afterId":"a"},{"title":"F"},{"id":"b","remove":true}]`,
			titles, `["A","D","E","C","F"]`, "changes.removed", "1", "changes.positions.#.title", `["D","E","F"]`, "warnings.0.code", "missing_price", "editor.positions.1.net", "")
		edit(`"keepOthers":true,"positions":[{"id":"a","afterId":"c"}]`, titles, `["D","E","C","A","F"]`)
		edit(`"positions":[{"id":"a"},{"id":"c","title":null,"measurements":[{"count":2,"length":"4.3","height":"2.505"},{"count":-1,"length":"0.8","height":2}]}]`,
			titles, `["A"]`, "editor.positions.0.unit", "m", "editor.positions.1.quantity", "19.943", "totals.net", "80.77")
		kit.Contains(t, j.Refused(fault.InvalidArgument, "update_draft_positions", kit.Patching(quote, `{"editor":{"positions":[{"id":"c","quantity":5}]}}`)), "measurements")
		edit(`"positions":[{"id":"c","quantity":-5,"measurements":null}]`, "totals.net", "-20.00")

		quote = j.Update("update_document_draft", quote, `{"issueDate":"2030-01-01"}`)
		kit.Has(t, quote, "positionCount", "1", "validUntil", "2030-01-31")
		j.Refused(fault.InvalidArgument, "update_document_draft", kit.Patching(quote, `{"status":"finalized"}`))
		kit.Check(t, sales.Restore(t.Context(), j.Person(), kit.SeenOf(quote), 1))
		kit.Has(t, j.Call("get_quote", `{"id":%q}`, kit.ID(quote)), titles, `["A","B","C"]`, "version", "8", "totals.net", "7.00")
	})
}

func TestSectionsNumberSumAndPassTheirMode(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		quote := newJob(t, w).quote(``, `{"unitPrice":"1"},
			{"kind":"section"},{"kind":"text","description":"Note"},{"unitPrice":"2"},{"unitPrice":"4","mode":"alternative"},
			{"kind":"section","level":3,"mode":"optional"},{"unitPrice":"8","mode":"normal"},
			{"kind":"section","level":2},{"unitPrice":"16","ref":"A.7"},
			{"kind":"section"},{"unitPrice":"32"}`)
		kit.Has(t, quote, "editor.positions.#.number", `["1","2","2.1","2.2","2.3","2.3.1","2.4","2.4.1","3","3.1"]`,
			`editor.positions.#(kind=="section")#.net`, `["18.00","8.00","16.00","32.00"]`, "totals.net", "51.00", "totals.optionalNet", "12.00")
	})
}

func TestCatalogValuesAreCopiedAndVATDefaultsFollowTheCustomer(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		tile := j.Create("create_catalog_item", `{"type":"materials","name":"Tile","unit":"m2","unitCost":"10.01","markupPercent":"12.5","vatRate":"6"}`)
		kit.Has(t, tile, "unitPrice", "11.26125")
		builder := j.Create("create_contact", `{"name":"Main contractor","reverseCharge":true}`)
		quote := j.quote(``, `{"catalogItemId":"`+kit.ID(tile)+`","title":"Our tile","quantity":"10"},{"id":"plain","unitPrice":"100"},{"unitPrice":"100","vatRate":"13"}`)
		const rates = "editor.positions.#.vatRate"
		kit.Has(t, quote, rates, `["6","23","13"]`, "editor.positions.0.title", "Our tile", "editor.positions.0.unit", "m2",
			"editor.positions.0.costKind", "material", "totals.cost", "100.10", "totals.margin", "212.51", "warnings.#.code", `["reduced_rate_materials"]`)
		kit.Has(t, j.Update("update_catalog_item", tile, `{"unitCost":"20","vatRate":"23"}`), "unitPrice", "22.50")

		quote = j.Update("update_document_draft", quote, `{"customerId":%q,"editor":%s}`, kit.ID(builder), quote.Get("editor").Raw)
		kit.Has(t, quote, rates, `["0","0","13"]`, "editor.positions.0.unitPrice", "11.26125", "warnings", "",
			"totals.vat", `[{"rate":"13","base":"100.00","amount":"13.00"},{"rate":"0","exemptionCode":"M31","base":"212.61","amount":"0.00"}]`)
		quote = j.Update("update_document_draft", quote, `{"customerId":%q}`, j.customer)
		kit.Has(t, quote, rates, `["6","23","13"]`, "editor.positions.#.exemptionCode", `[]`)
		quote = j.Update("update_document_draft", quote, `{"customerId":%q,"editor":{"keepOthers":true,"positions":[{"id":"plain","vatRate":"23"}]}}`, kit.ID(builder))
		kit.Has(t, quote, "changes.positions.#.vatRate", `["0"]`)
		j.Update("update_contact", builder, `{"reverseCharge":false}`)
		kit.Has(t, j.Call("get_quote", `{"id":%q}`, kit.ID(quote)), rates, `["0","23","13"]`, "warnings.#.code", `["vat_outdated"]`)
		kit.Has(t, j.Update("update_document_draft", quote, `{}`), rates, `["6","23","13"]`)

		kit.Has(t, j.Call("calculate_totals", `{"discountPercent":"10","retentionPercent":"5","editor":{"positions":[
			{"unitPrice":"100","vatRate":"19"},{"unitPrice":"100","vatRate":"0"},{"unitPrice":"100","exemptionCode":"m07"}]}}`),
			"net", "270.00", "gross", "287.10", "payable", "273.60", "vat.2.exemptionCode", "M07", "warnings.#.code", `["foreign_vat_rate","missing_exemption_code"]`)
	})
}

func TestComparingDocumentsAndVersions(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		first := j.quote(`"title":"One",`, `{"id":"a","title":"Demolição","unitPrice":"10"},{"id":"b","title":"Paint","unitPrice":"20"}`)
		second := j.Update("update_document_draft", first, `{"title":"Two","editor":{"positions":[{"id":"a","unitPrice":"15"},{"title":"Roof","unitPrice":"30"}]}}`)
		kit.Has(t, j.Call("compare_documents", `{"id":%q}`, kit.ID(first)), "from.version", "1", "to.version", "2", "netDifference", "15.00",
			"fields", `[{"field":"title","from":"One","to":"Two"}]`, "positions.#.change", `["changed","added","removed"]`,
			`positions.0.fields.#(field=="unitPrice")`, `{"field":"unitPrice","from":"10.00","to":"15.00"}`)
		j.Update("update_draft_positions", second, `{"editor":{"keepOthers":true,"positions":[%s]}}`, manyLines(250, ""))
		kit.Has(t, j.Call("compare_documents", `{"id":%q,"version":2,"otherVersion":1}`, kit.ID(first)), "netDifference", "-15.00")
		var added int64
		for cursor, more := "", true; more; more = cursor != "" {
			page := j.Call("compare_documents", `{"id":%q,"cursor":%q}`, kit.ID(first), cursor)
			kit.Equal(t, "a page fits", len(page.Raw) <= 30_000, true)
			added, cursor = added+page.Get("positions.#").Int(), page.Get("nextCursor").Str
		}
		kit.Equal(t, "added lines over all pages", added, 250)
		j.Refused(fault.NotFound, "compare_documents", `{"id":%q,"version":9}`, kit.ID(first))

		apart := j.quote(`"title":"One",`, `{"title":"Paint","unitPrice":"20"},{"title":"demolicao","unitPrice":"12"}`)
		kit.Has(t, j.Call("compare_documents", `{"id":%q,"version":1,"otherId":%q}`, kit.ID(first), kit.ID(apart)),
			"changes", `{"added":0,"changed":2,"removed":0}`, "positions.0.fields", `[{"field":"number","from":"2","to":"1"}]`, "netDifference", "2.00")
	})
}

func weight(rows []store.Row) (bytes int) {
	for _, row := range rows {
		bytes += len(row.Data)
	}
	return bytes
}
