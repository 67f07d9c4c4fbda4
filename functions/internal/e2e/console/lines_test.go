package console_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestAPersonAndAnAssistantEditingAtOnceLoseNothing(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		doc, v := draft(f), owner(f)
		own, tiles, gutter := "/documents/"+kit.ID(doc), lineID(doc, 0), lineID(doc, 1)
		grid, heading, line := v.Open(own+"/lines"), v.Open(own+"/edit"), v.Open(own+"/lines/"+gutter)
		f.Update("update_document_draft", doc, `{"closing":"Thank you","editor":{"keepOthers":true,"positions":[
			{"id":%q,"quantity":"12"},{"id":%q,"remove":true},{"title":"Scaffold","unitPrice":"300"}]}}`, tiles, gutter)

		gone := grid.Try("#save", gutter+".unitPrice", "55")
		kit.Contains(t, gone.TextOf("#unsaved, .changes"), "Gutter · Unit price: 55", "Removed 2 Gutter")
		merged := grid.Try("#save", tiles+".unitPrice", "95")
		kit.Equal(t, "the answer", merged.Status, http.StatusConflict)
		kit.Contains(t, merged.TextOf(".changes"), "Changed while you were editing", "Quantity: 10 → 12", "Added 2 Scaffold", "Removed 2 Gutter", "Closing text: Thank you")
		merged.Submit("#save")
		heading.Try("#form", "title", "Roof and gutter").Submit("#form")
		// The line that the assistant removed comes back with what was typed into it.
		line.Try("#form", "unitPrice", "60").Submit("#form")
		kit.Has(t, reread(f, "get_document", doc), "title", "Roof and gutter", "closing", "Thank you", "editor.positions.#.title", `["Tiles","Scaffold","Gutter"]`,
			"editor.positions.#.net", `["1140.00","300.00","60.00"]`)
		f.Sound()
	})
}

func TestLinesAreAddedReorderedAndRemoved(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		customer := kit.ID(f.Create("create_contact", `{"name":"Ana"}`))
		project := kit.ID(f.Create("create_project", `{"name":"Garage","customerId":%q}`, customer))
		item := kit.ID(f.Create("create_catalog_item", `{"type":"materials","name":"Tile","unit":"m2","unitPrice":"20"}`))
		v := owner(f)
		for section, tool := range map[string]string{"documents": "get_document", "extras": "get_extra"} {
			page := v.Open("/projects/"+project).Follow("#"+section+" a.primary").Submit("#form", "title", "Roof")
			id := strings.Split(page.Address, "/")[4]
			read := func() gjson.Result { return f.Call(tool, `{"id":%q}`, id) }
			page = page.Submit("[value=add]", "~.catalogItemId", item, "~.quantity", "3")
			page = page.Submit(`[value="new:item"]`).Submit("#form", "title", "Wall", "unitPrice", "10", "measurements[0].length", "4", "measurements[0].height", "2.5")
			page = page.Submit(`[value="new:section"]`).Submit("#form", "title", "Works", "afterId", lineID(read(), 0))
			page = page.Submit(`[value="up:`+lineID(read(), 1)+`"]`, lineID(read(), 0)+".quantity", "5")
			kit.Has(t, read(), "editor.positions.#.title", `["Works","Tile","Wall"]`, "totals.net", "200.00")

			wall := lineID(read(), 2)
			refused := page.Try("#save", wall+".unitPrice", "ten", lineID(read(), 1)+".unitPrice", "21")
			kit.Contains(t, refused.TextOf("#line-"+wall), "Is not a number")
			page = refused.Submit(`[value="edit:`+wall+`"]`, wall+".unitPrice", "10").Submit("#form", "measurements[0].count", "2", "vatRate", "6")
			kit.Has(t, read(), "totals.net", "305.00", "editor.positions.#.vatRate", `["23","6"]`)
			page = page.Submit(`[value="down:` + lineID(read(), 1) + `"]`).Submit(`[value="remove:` + wall + `"]`).Submit("[value=done]")
			kit.Contains(t, page.TextOf("#dock"), "129.15 €")
		}
		kit.Has(t, f.Call("list_documents", `{}`), "items.0.customerId", customer)
	})
}

func TestALineThatIsSentTwiceIsAddedOnce(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		doc, v := draft(f), owner(f)
		item := kit.ID(f.Create("create_catalog_item", `{"type":"materials","name":"Nail","unitPrice":"2"}`))
		lines := "/documents/" + kit.ID(doc) + "/lines"
		grid := v.Open(lines)
		for range 2 {
			grid.Submit("[value=add]", "~.catalogItemId", item, "~.quantity", "3")
		}
		form := v.Open(lines).Submit(`[value="new:item"]`)
		for range 2 {
			form.Submit("#form", "title", "Wall", "unitPrice", "10")
		}
		form.Try("#form", "title", "Wall", "unitPrice", "11").Submit("#form")
		kit.Has(t, reread(f, "get_document", doc), "editor.positions.#.net", `["1000.00","50.00","6.00","10.00","11.00"]`)
	})
}
