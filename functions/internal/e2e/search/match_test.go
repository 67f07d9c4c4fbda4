package search_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search/searchtest"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

var otherGoods = flag.Int("goods", 300, "how many suppliers' goods stand beside the items that a bill is matched to")

func asJSON(lines []searchtest.Line) string {
	var texts []string
	for _, line := range lines {
		texts = append(texts, fmt.Sprintf(`{"title":%s,"unit":%q}`, codec.Encode(line.Title), line.Unit))
	}
	return strings.Join(texts, ",")
}

func TestABillIsMatchedAndPriced(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f, bill := w.NewFirm(t), searchtest.Bill("bill")
		stock(f.Client, searchtest.Builder(*otherGoods))
		quote := f.Create("create_quote_draft", `{"editor":{"positions":[{"kind":"section","title":"Remodelação"},
			{"title":"Ponto de luz","unitPrice":"30"},%s,{"title":"Elevador para seis pessoas"}]}}`, asJSON(bill))

		before := f.Data()
		matched := f.Call("match_catalog", `{"documentId":%q}`, kit.ID(quote))
		kit.Equal(t, "the data", f.Data(), before)
		kit.Has(t, matched, "items.#", "21", "items.20.matches", "[]", "nextCursor", "")
		kit.Equal(t, "given lines", f.Call("match_catalog", `{"lines":[%s]}`, asJSON(bill)).Get("items.#.matches.0").Raw, matched.Get("items.#.matches.0").Raw)
		var edits []string
		for i, line := range bill {
			found := matched.Get("items").Array()[i]
			kit.Has(t, found, "title", line.Title, "matches.0.name", line.Item, "positionId", quote.Get(fmt.Sprintf("editor.positions.%d.id", i+2)).Str)
			edits = append(edits, fmt.Sprintf(`{"id":%s,"catalogItemId":%s}`, found.Get("positionId").Raw, found.Get("matches.0.id").Raw))
		}
		f.Update("update_draft_positions", quote, `{"editor":{"keepOthers":true,"positions":[%s]}}`, strings.Join(edits, ","))
		kit.Has(t, f.Call("get_quote", `{"id":%q}`, kit.ID(quote)), "editor.positions.2.unitPrice", matched.Get("items.0.matches.0.unitPrice").Str)
		kit.Has(t, f.Call("match_catalog", `{"documentId":%q}`, kit.ID(quote)), "items.#.title", `["Elevador para seis pessoas"]`)

		f.Update("update_catalog_item", reread(f, matched.Get("items.17.matches.0")), `{"archived":true}`)
		kit.Has(t, f.Call("match_catalog", `{"lines":[{"title":"Tomadas schuko"},{"title":"Pintura de tetos","unit":"m3"}]}`), "items.#.matches", "[[],[]]")

		f.Refused(fault.InvalidArgument, "match_catalog", `{}`)
		f.Refused(fault.InvalidArgument, "match_catalog", `{"documentId":%q,"lines":[{"title":"x"}]}`, kit.ID(quote))
		w.NewFirm(t).Refused(fault.NotFound, "match_catalog", `{"documentId":%q}`, kit.ID(quote))
	})
}

func TestALongBillComesInPagesWhileItIsPriced(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f, bill := w.NewFirm(t), slices.Repeat(searchtest.Bill("bill"), 15)
		stock(f.Client, searchtest.Builder(300))
		kit.Equal(t, "given lines", len(f.Walk("match_catalog", `"lines":[`+asJSON(bill)+`]`)), len(bill))

		quote := f.Create("create_quote_draft", `{"editor":{"positions":[%s]}}`, asJSON(bill))
		pages, lines := 0, 0
		for cursor := ""; pages == 0 || cursor != ""; pages++ {
			page := f.Call("match_catalog", `{"documentId":%q,"cursor":%q}`, kit.ID(quote), cursor)
			if cursor = page.Get("nextCursor").Str; len(page.Raw) > record.MaxResultBytes {
				t.Errorf("a page has %d bytes", len(page.Raw))
			}
			var edits []string
			for _, found := range page.Get("items").Array() {
				edits = append(edits, fmt.Sprintf(`{"id":%s,"catalogItemId":%s}`, found.Get("positionId").Raw, found.Get("matches.0.id").Raw))
			}
			lines += len(edits)
			quote = f.Update("update_draft_positions", quote, `{"editor":{"keepOthers":true,"positions":[%s]}}`, strings.Join(edits, ","))
		}
		kit.Equal(t, "pages and lines", []int{pages, lines}, []int{3, len(bill)})
		kit.Has(t, f.Call("match_catalog", `{"documentId":%q}`, kit.ID(quote)), "items", "[]")
	})
}

func TestALineUnderDemolitionsIsNotPricedAsNewWork(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		stockNames(f.Client, "Teto falso", "Sanita", "Remoção de sanita")
		quote := f.Create("create_quote_draft", `{"editor":{"positions":[{"kind":"section","title":"Demolições"},{"title":"Tecto falso"},
			{"kind":"section","level":2,"title":"Casa de banho"},{"title":"Sanita"},{"kind":"section","title":"Loiças"},{"title":"Sanita"}]}}`)
		matched := f.Call("match_catalog", `{"documentId":%q}`, kit.ID(quote))
		kit.Has(t, matched, "items.#.matches.0.name", `["Teto falso","Remoção de sanita","Sanita"]`, "items.#(matches.0.score<70)#.title", `["Tecto falso"]`)
	})
}
