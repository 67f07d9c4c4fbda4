package search_test

import (
	"fmt"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

func item(f *kit.Firm, fields string, fill ...any) gjson.Result {
	f.T.Helper()
	return f.Create("create_catalog_item", "{"+fields+"}", fill...)
}

func reread(f *kit.Firm, item gjson.Result) gjson.Result {
	f.T.Helper()
	return f.Call("get_catalog_item", `{"id":%q}`, kit.ID(item))
}

func oneOf(part gjson.Result) string {
	return fmt.Sprintf(`"components":[{"catalogItemId":%q,"quantity":"1"}]`, kit.ID(part))
}

// tiling is a square metre that costs 13.20 + 2.25 in goods and 10.80 + 3.60 in work.
func tiling(f *kit.Firm) gjson.Result {
	tiles := item(f, `"type":"materials","name":"Azulejo 20x20","unit":"m2","unitCost":"12.00","category":"Cerâmica"`)
	adhesive := item(f, `"type":"materials","name":"Cimento cola","unit":"kg","unitCost":"0.45"`)
	tiler := item(f, `"type":"services","name":"Ladrilhador","unit":"h","unitCost":"18"`)
	helper := item(f, `"type":"materials","costKind":"subcontract","name":"Servente","unit":"h","unitCost":"12"`)
	return item(f, `"type":"services","name":"Assentamento de azulejo","unit":"m²","markupPercent":"20","components":[
		{"catalogItemId":%q,"quantity":"1","wastePercent":"10"},{"catalogItemId":%q,"quantity":"5"},
		{"catalogItemId":%q,"quantity":"0.6"},{"catalogItemId":%q,"quantity":"0.3"}]`, kit.ID(tiles), kit.ID(adhesive), kit.ID(tiler), kit.ID(helper))
}

func TestTilingIsQuotedFromItsPartsAndTheQuoteStaysWhenTheyRise(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		work := tiling(f)
		kit.Has(t, work, "unitCost", "29.85", "unitPrice", "35.82", "derived", `["unitCost","unitPrice"]`,
			"breakdown.work", "14.40", "breakdown.goods", "15.45", "components.0.name", "Azulejo 20x20", "components.0.cost", "13.20", "warnings", "")

		customer := kit.ID(f.Create("create_contact", `{"name":"Ana"}`))
		project := kit.ID(f.Create("create_project", `{"name":"Cozinha","customerId":%q}`, customer))
		quote := f.Create("create_quote_draft", `{"customerId":%q,"projectId":%q,"editor":{"positions":[{"catalogItemId":%q,"quantity":"20","unit":"m2"}]}}`,
			customer, project, kit.ID(work))
		kit.Has(t, quote, "totals.net", "716.40", "totals.cost", "597.00")

		kit.Has(t, f.Create("adjust_prices", `{"percent":"5","field":"unitCost","category":"ceramica"}`), "changed", "1", "sample.0.after", "12.60")
		kit.Has(t, reread(f, work), "unitCost", "30.51", "unitPrice", "36.612", "version", "1")
		kit.Has(t, ask(f.Client, "search_catalog", "assentamento"), "items.0.unitPrice", "36.612")

		// Neither the lines sent back as they were read, nor a copy, take the new figures.
		quote = f.Update("update_draft_positions", quote, `{"editor":{"positions":%s}}`, quote.Get("editor.positions").Raw)
		copied := f.Create("create_quote_draft", `{"sourceDocumentId":%q}`, kit.ID(quote))
		for _, doc := range []gjson.Result{quote, copied} {
			kit.Has(t, doc, "totals.net", "716.40", "totals.cost", "597.00", "editor.positions.0.breakdown.goods", "15.45")
		}
		f.Issue(kit.ID(quote), model.Accepted)
		kit.Has(t, f.Call("get_project", `{"id":%q}`, project), "summary.budget.work", "288.00", "summary.budget.goods", "309.00")
		f.Sound()
	})
}

func TestADerivedValueIsNotPinnedByBeingSentBack(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		paint := item(f, `"type":"materials","name":"Tinta","unitCost":"6.00","markupPercent":"30"`)
		kit.Has(t, paint, "unitPrice", "7.80", "derived", `["unitPrice"]`)
		kit.Has(t, f.Create("adjust_prices", `{"percent":"5","field":"unitPrice"}`), "changed", "0", "derived", "1", "warnings.0.code", "derived_left")
		paint = f.Update("update_catalog_item", paint, `{"unitCost":"10.00","unitPrice":"7.80","derived":["unitPrice"]}`)
		kit.Has(t, paint, "unitPrice", "13.00", "derived", `["unitPrice"]`)
		f.Call("import_rows", `{"as":"catalog","idempotencyKey":"k","rows":[{"name":"Tinta","unitCost":"11","unitPrice":"13.00"}]}`)
		kit.Has(t, f.Call("import_rows", `{"as":"catalog","idempotencyKey":"again","rows":[{"name":"Tinta","unitCost":"11","unitPrice":"14.30"}]}`), "unchanged", "1")
		visitor.Owner(f).Open("/catalog/"+kit.ID(paint)+"/edit").Submit("#form", "unitCost", "20")
		paint = reread(f, paint)
		kit.Has(t, paint, "unitPrice", "26.00", "derived", `["unitPrice"]`)

		paint = f.Update("update_catalog_item", paint, `{"unitPrice":"19"}`)
		kit.Has(t, paint, "unitPrice", "19.00", "derived", "", "warnings.#.code", `["price_pinned","below_cost"]`)
		paint = f.Update("update_catalog_item", paint, `{"unitPrice":null}`)
		kit.Has(t, f.Update("update_catalog_item", paint, `{"unitPrice":"26.00","markupPercent":null}`), "unitPrice", "26.00", "derived", "")

		work := tiling(f)
		work = f.Update("update_catalog_item", work, `{"unitCost":"29.85","unitPrice":"35.82","components":%s,"breakdown":%s}`, work.Get("components").Raw, work.Get("breakdown").Raw)
		kit.Has(t, work, "derived", `["unitCost","unitPrice"]`)
		kit.Contains(t, f.Refused(fault.InvalidArgument, "update_catalog_item", kit.Patching(work, `{"unitCost":"25"}`)), "patch.unitCost")
		kit.Contains(t, visitor.Owner(f).Open("/catalog/"+kit.ID(work)+"/edit").Submit("#form", "markupPercent", "100").Text(), "59.70", "Cimento cola")
		kit.Has(t, reread(f, work), "derived", `["unitCost","unitPrice"]`, "components.#", "4")
	})
}

func TestAnUnknownCostIsNeverZero(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		sand := item(f, `"type":"materials","name":"Areia"`)
		mortar := item(f, `"type":"materials","name":"Argamassa",`+oneOf(sand))
		wall := item(f, `"type":"services","name":"Reboco","markupPercent":"10",`+oneOf(mortar))
		kit.Has(t, wall, "unitCost", "", "unitPrice", "", "warnings.0.code", "component_without_cost")
		kit.Contains(t, wall.Get("warnings.0.message").Str, "Areia")
		f.Update("update_catalog_item", sand, `{"unitPrice":"30"}`)
		kit.Has(t, reread(f, wall), "unitCost", "30.00", "unitPrice", "33.00", "warnings.#.code", `["component_at_price"]`)
	})
}

func TestComponentsHaveThreeLevelsAndNoCycle(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		chain := []gjson.Result{item(f, `"type":"materials","name":"0","unitCost":"2"`)}
		for level := range 3 {
			chain = append(chain, item(f, `"type":"materials","name":"%d",`+oneOf(chain[level]), level+1))
		}
		kit.Has(t, chain[3], "unitCost", "2.00")
		loose := item(f, `"type":"materials","name":"Solto","code":"S"`)
		kit.Contains(t, f.Refused(fault.InvalidArgument, "create_catalog_item", kit.Fresh(`{"type":"materials","name":"4",`+oneOf(chain[3])+`}`)), "data.components", "3 levels")
		kit.Contains(t, f.Refused(fault.InvalidArgument, "update_catalog_item", kit.Patching(chain[0], "{"+oneOf(loose)+"}")), "3 levels")
		for _, whole := range chain {
			kit.Contains(t, f.Refused(fault.InvalidArgument, "update_catalog_item", kit.Patching(chain[0], "{"+oneOf(whole)+"}")), "part of itself")
		}
		foreign := item(w.NewFirm(t), `"type":"materials","name":"Alheio"`)
		kit.Contains(t, f.Refused(fault.InvalidArgument, "update_catalog_item", kit.Patching(loose, "{"+oneOf(foreign)+"}")), "components[0].catalogItemId")

		// The rows of one import count together.
		other := item(f, `"type":"materials","name":"Outro","code":"O"`)
		for _, rows := range []string{
			`{"code":"S",` + oneOf(other) + `},{"code":"O",` + oneOf(loose) + `}`,
			`{"name":"Novo",` + oneOf(loose) + `},{"code":"S",` + oneOf(chain[2]) + `}`,
		} {
			kit.Has(t, f.Call("import_rows", `{"as":"catalog","idempotencyKey":"k","rows":[%s]}`, rows), "errors.#.row", "[2]", "errors.0.field", "components")
		}
	})
}

func TestRacingEditsMakeNoCycleAndNoFourthLevel(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		for size, wantAccepted := range map[int]int{2: 1, 5: 3} {
			ring := make([]gjson.Result, size)
			for i := range ring {
				ring[i] = item(f, `"type":"materials","name":"Elo"`)
			}
			codes := kit.Codes(kit.Together(size, func(i int) kit.Outcome {
				return f.Try("update_catalog_item", kit.Patching(ring[i], "{"+oneOf(ring[(i+1)%size])+"}"))
			}))
			kit.Equal(t, "outcomes", codes, map[fault.Code]int{"": wantAccepted, fault.InvalidArgument: size - wantAccepted})
		}
	})
}

func TestALineTakesNoPriceInAnotherUnit(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		screed := kit.ID(item(f, `"type":"services","name":"Betonilha","unit":"m2","unitPrice":"14","unitCost":"9"`))
		const draft = `{"editor":{"positions":[{"title":"Betonilha","unit":%q%s}]}}`
		kit.Contains(t, f.Refused(fault.InvalidArgument, "create_quote_draft", kit.Fresh(draft), "m³", `,"catalogItemId":"`+screed+`"`), "editor.positions[0].catalogItemId", "unit")

		quote := f.Create("create_quote_draft", draft, "m3", "")
		take := func(more string) string {
			return kit.Patching(quote, fmt.Sprintf(`{"editor":{"positions":[{"id":%q,"catalogItemId":%q%s}]}}`, quote.Get("editor.positions.0.id").Str, screed, more))
		}
		f.Refused(fault.InvalidArgument, "update_draft_positions", take(""))
		quote = f.Call("update_draft_positions", take(`,"unitPrice":"200"`))
		kit.Has(t, quote, "editor.positions.0.unitPrice", "200.00", "editor.positions.0.unitCost", "")
		f.Refused(fault.InvalidArgument, "update_draft_positions", take(`,"unitPrice":null`))

		quote = f.Call("update_draft_positions", take(`,"unitPrice":null,"unit":"M²","discountPercent":"40"`))
		kit.Has(t, quote, "editor.positions.0.unitPrice", "14.00", "warnings.#.code", `["below_cost"]`)
	})
}

func TestAnArchivedComponentIsNamedWhereverItsCostIsUsed(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		sand := item(f, `"type":"materials","name":"Areia","unitCost":"10","unitPrice":"12"`)
		mortar := item(f, `"type":"materials","name":"Argamassa",%s`, oneOf(sand))
		render := item(f, `"type":"services","name":"Reboco","markupPercent":"20",%s`, oneOf(mortar))
		sand = f.Update("update_catalog_item", sand, `{"archived":true}`)
		f.Create("adjust_prices", `{"percent":"10","field":"unitCost"}`)
		for _, whole := range []gjson.Result{reread(f, mortar), reread(f, render), f.Update("update_catalog_item", render, `{"unit":"m2"}`)} {
			kit.Has(t, whole, "unitCost", "10.00", "warnings.#.code", `["component_archived"]`)
			kit.Contains(t, whole.Get("warnings.0.message").Str, "Areia")
		}

		const warning = `warnings.#(code=="item_archived").message`
		customer := kit.ID(f.Create("create_contact", `{"name":"Ana"}`))
		quote := f.Create("create_quote_draft", `{"customerId":%q,"editor":{"positions":[{"catalogItemId":%q,"quantity":"1"}]}}`, customer, kit.ID(render))
		kit.Contains(t, quote.Get(warning).Str, "Reboco")
		quote = f.Update("update_draft_positions", quote, `{"editor":{"keepOthers":true,"positions":[{"catalogItemId":%q,"quantity":"1"}]}}`, kit.ID(sand))
		kit.Contains(t, quote.Get(warning).Str, ": Areia.")

		f.Update("update_catalog_item", sand, `{"archived":false}`)
		kit.Has(t, reread(f, render), "warnings", "")
		f.Sound()
	})
}

func TestAComponentsUnitDoesNotChangeUnderItsItems(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		glue, loose := item(f, `"type":"materials","name":"Cola","code":"C","unit":"kg","unitCost":"0.14"`), item(f, `"type":"materials","name":"Areia","unit":"kg"`)
		floor := item(f, `"type":"services","name":"Piso",`+oneOf(glue))
		const sack = `{"unit":"saco","unitCost":"3.5"}`
		kit.Contains(t, f.Refused(fault.InvalidArgument, "update_catalog_item", kit.Patching(glue, sack)), "patch.unit", "Piso")
		kit.Has(t, f.Call("import_rows", `{"as":"catalog","idempotencyKey":"k","rows":[{"code":"C","unit":"saco","unitCost":"3.5"}]}`), "updated", "0", "errors.#", "1")
		kit.Has(t, reread(f, floor), "unitCost", "0.14")
		kit.Has(t, f.Update("update_catalog_item", loose, sack), "warnings", "")
		glue = f.Update("update_catalog_item", glue, `{"unit":"Kg","unitCost":"0.15"}`)
		kit.Has(t, f.Update("update_catalog_item", glue, `{"unit":"saco"}`), "warnings.#.code", `["component_unit"]`)
	})
}
