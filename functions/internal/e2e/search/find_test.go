package search_test

import (
	"flag"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/search/searchtest"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

var (
	catalogItems = flag.Int("items", 480, "how many fittings the test of exact names stocks")
	exactNames   = flag.Int("names", 8, "how many of them it looks for, by name and by code, through each door")
)

func TestAnExactNameOrCodeComesFirstThroughEveryDoor(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f, items := w.NewFirm(t), searchtest.Fittings(*catalogItems)
		stock(f.Client, items)
		for door, first := range doors(f) {
			kit.Contains(t, first("tubo pvc"), "Tubo PVC")
			for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(items))[:*exactNames] {
				kit.Equal(t, door+" by name", first(items[i].Name), items[i].Name)
				kit.Equal(t, door+" by code", first(items[i].Code), items[i].Name)
			}
		}
	})
}

func TestACustomerComesBeforeTheOak(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		f.Create("create_contact", `{"name":"António Carvalho","roles":["customer"]}`)
		var oak []string
		for i := range 120 {
			oak = append(oak, "Carvalho aplainado "+strconv.Itoa(i)+" mm")
		}
		stockNames(f.Client, oak...)
		for _, door := range []string{"search_global", "search", "console"} {
			kit.Equal(t, door, doors(f)[door]("Carvalho"), "António Carvalho")
		}
		kit.Equal(t, "a walk", len(f.Walk("search_global", `"query":"carvalho"`)), 121)
	})
}

func TestSizesSpellingsAndTypos(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		stockNames(f.Client, "Tubo PVC Ø110", "Cabo 2,5 mm2", "Cabo 25 mm2", "Placa 12,5 mm", "Tubo PEAD ⌀63", `Joelho 1/2"`,
			"Joelho DN 125", "Azulejo 20 x 20", "Cabo XV 3G1,5", "Tomada schuko", "Rodapé MDF lacado", "Teto falso em gesso cartonado")
		for query, want := range map[string]string{
			"tubo 110": "Tubo PVC Ø110", "12,5mm": "Placa 12,5 mm", "Ø63": "Tubo PEAD ⌀63", "20x20": "Azulejo 20 x 20",
			"cabo 1,5": "Cabo XV 3G1,5", "cabo 2,5": "Cabo 2,5 mm2", "joelho 1/2": `Joelho 1/2"`, "tomadas": "Tomada schuko",
			"rodapés": "Rodapé MDF lacado", "tecto falso": "Teto falso em gesso cartonado", "azuleijo": "Azulejo 20 x 20",
		} {
			kit.Equal(t, query, whole(ask(f.Client, "search_catalog", query), "name"), []string{want})
		}
		kit.Has(t, ask(f.Client, "search_catalog", "tomada schuko dupla"), "partial", "true", "items.#.name", `["Tomada schuko"]`, "nextCursor", "")
		kit.Has(t, ask(f.Client, "search", "tomada schuko dupla"), "partial", "true", "results.0.title", "Tomada schuko")
		kit.Contains(t, visitor.Owner(f).Open("/search?query=tomada+dupla").TextOf("#partial"), "nearest")
		kit.Has(t, ask(f.Client, "search_catalog", "piscina"), "items", "[]", "partial", "")
	})
}

func TestADocumentIsFoundByItsCustomerProjectAndNumber(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		customer := f.Create("create_contact", `{"name":"Beatriz Moreira","phone":"+33 1 99 00 00 01","nif":"ESB00000000"}`)
		project := kit.ID(f.Create("create_project", `{"name":"Moradia na Foz"}`))
		const draft = `{"customerId":%q,"projectId":%q,"issueDate":"2026-12-12","editor":{"positions":[{"title":"Obra","unitPrice":"1089.50","vatRate":"0","exemptionCode":"M07"}]}}`
		var quote string
		for range 13 {
			quote = kit.ID(f.Create("create_quote_draft", draft, kit.ID(customer), project))
			f.Issue(quote)
		}
		for _, query := range []string{"13", "orc 13", "ORC-0013", "orçamento 13 moreira", "foz 13"} {
			kit.Equal(t, query, whole(ask(f.Client, "search_global", query), "id"), []string{quote})
		}
		for _, query := range []string{"0033199000001", "01 99 00 00 01", "B00000000"} {
			kit.Equal(t, query, whole(ask(f.Client, "search_global", query), "id"), []string{kit.ID(customer)})
		}
		kit.Has(t, ask(f.Client, "search_global", "beatriz"), "items.#", "14", "items.0.resource", "contact", "items.1.id", quote)

		f.Update("update_contact", customer, `{"name":"Beatriz Antunes"}`)
		kit.Has(t, ask(f.Client, "search_global", "moreira"), "items", "[]")
		kit.Contains(t, ask(f.Client, "search_global", "antunes 13").Get("items.0.subtitle").Str, "Beatriz Antunes")

		// A fiscal number makes no new version, and is found all the same, each time that it changes.
		invoice := f.Create("create_invoice_draft", draft, kit.ID(customer), project)
		f.Issue(kit.ID(invoice))
		for _, number := range []string{"FT A/77", "FT A/78"} {
			shown := kit.SeenOf(f.Call("get_invoice", `{"id":%q}`, kit.ID(invoice)))
			kit.Check(t, payments.SetFiscalNumber(t.Context(), f.Person(), shown, number))
			kit.Equal(t, number, whole(ask(f.Client, "search_global", number), "id"), []string{kit.ID(invoice)})
		}
		kit.Equal(t, "the former number", whole(ask(f.Client, "search_global", "FT A/77"), "id"), nil)

		f.Create("create_catalog_item", `{"type":"services","name":"Pintura de tetos","code":"PT"}`)
		f.Configure(`{"language":"pt"}`)
		owner := visitor.Owner(f)
		shown := owner.Open("/search?query=orc+13").Text()
		kit.Contains(t, shown, "Beatriz Antunes", "089,50")
		kit.Lacks(t, shown, "1089.50", "2026-12-12")
		shown = owner.Open("/search?query=pintura").Text()
		kit.Contains(t, shown, "PT")
		kit.Lacks(t, shown, "Continente")
		f.Sound()
	})
}

func TestFiltersAndCursors(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		supplier := kit.ID(f.Create("create_contact", `{"name":"Armazéns do Norte"}`))
		service := f.Create("create_catalog_item", `{"type":"services","name":"Substituição de tubo em parede","supplierId":%q}`, supplier)
		stock(f.Client, searchtest.Fittings(60))
		kit.Has(t, f.Call("search_catalog", `{"query":"tubo","type":"services"}`), "items.#.id", `["`+kit.ID(service)+`"]`, "nextCursor", "")
		kit.Contains(t, visitor.Owner(f).Open("/catalog?query=tubo&supplierId="+supplier).Text(), "Substituição")

		f.Update("update_catalog_item", service, `{"archived":true}`)
		kit.Has(t, f.Call("search_catalog", `{"query":"tubo","type":"services"}`), "items", "[]")
		kit.Has(t, f.Call("search_global", `{"query":"tubo","archived":true}`), "items.#.id", `["`+kit.ID(service)+`"]`)

		cursor := ask(f.Client, "search_catalog", "tubo").Get("nextCursor").Str
		kit.Has(t, f.Call("search_catalog", `{"query":"tubo","cursor":%q}`, cursor), "items.#", "25")
		f.Refused(fault.InvalidArgument, "search_catalog", `{"query":"pvc","cursor":%q}`, cursor)
		f.Refused(fault.InvalidArgument, "search_global", `{"query":"tubo","cursor":%q}`, cursor)

		other := w.NewFirm(t)
		kit.Has(t, ask(other.Client, "search_global", "tubo"), "items", "[]")
		other.Refused(fault.InvalidArgument, "search_catalog", `{"query":"tubo","cursor":%q}`, cursor)
		f.NewClient(access.Write).Refused(fault.Forbidden, "search_global", `{"query":%q}`, model.NewID())
	})
}
