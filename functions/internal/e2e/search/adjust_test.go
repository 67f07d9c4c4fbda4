package search_test

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/search/searchtest"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

const (
	// tens is enough items for three batches.
	tens     = 410
	fiveMore = `{"data":{"percent":"5","field":"unitPrice"},"idempotencyKey":%q}`
)

func stockTens(f *kit.Firm) {
	items := make([]searchtest.Item, tens)
	for i := range items {
		items[i] = searchtest.Item{Type: "materials", Name: "Artigo", Code: strconv.Itoa(i), UnitPrice: "10"}
	}
	stock(f.Client, items)
}

// prices counts the items at each price.
func prices(f *kit.Firm) map[string]int {
	counts := map[string]int{}
	for _, item := range f.Walk("list_catalog_items", `"limit":100`) {
		counts[item.Get("unitPrice").Str]++
	}
	return counts
}

func TestAnAdjustmentTakesOnlyWhatItsFiltersName(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		supplier := kit.ID(f.Create("create_contact", `{"name":"Armazéns"}`))
		screw := item(f, `"type":"materials","name":"Parafuso","unitPrice":"0.035","unitCost":"0.02","category":"Fixação","supplierId":%q`, supplier)
		item(f, `"type":"materials","name":"Bucha","unitPrice":"1","category":"Fixação"`)
		item(f, `"type":"services","name":"Furação","unitPrice":"2","category":"Fixação","supplierId":%q`, supplier)
		item(f, `"type":"materials","name":"Tinta","unitPrice":"3","supplierId":%q`, supplier)
		old := item(f, `"type":"materials","name":"Prego","unitPrice":"4","category":"Fixação","supplierId":%q,"archived":true`, supplier)
		const rise = `{"percent":"5","field":"unitPrice","category":"FIXACAO","type":"materials","supplierId":%q,"dryRun":%t}`

		before := f.Data()
		kit.Has(t, f.Create("adjust_prices", rise, supplier, true), "changed", "1", "sample.0.after", "0.03675", "url", "")
		f.Refused(fault.InvalidArgument, "adjust_prices", kit.Fresh(rise), "nobody", false)
		for _, wrong := range []string{`"percent":"0"`, `"percent":"-100"`, `"percent":"5","category":"?"`} {
			f.Refused(fault.InvalidArgument, "adjust_prices", kit.Fresh(`{"field":"unitPrice",`+wrong+`}`))
		}
		kit.Equal(t, "the data", f.Data(), before)

		done := f.NewClient(access.Write).Create("adjust_prices", rise, supplier, false)
		kit.Equal(t, "all that a write-only key sees", done.Raw, `{"id":"`+kit.ID(done)+`"}`)
		kit.Equal(t, "prices", prices(f), map[string]int{"0.03675": 1, "1.00": 1, "2.00": 1, "3.00": 1})
		kit.Has(t, reread(f, screw), "unitCost", "0.02", "version", "2")
		kit.Has(t, reread(f, old), "unitPrice", "4.00")
		kit.Has(t, f.Create("adjust_prices", `{"percent":"5","field":"unitCost","category":"Outra"}`), "changed", "0", "warnings.0.code", "nothing_changed")
	})
}

func TestRacingAndRepeatedCallsRaiseNoItemTwice(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		stockTens(f)
		for _, outcome := range kit.Together(3, func(int) kit.Outcome { return f.Try("adjust_prices", fiveMore, "k") }) {
			kit.Has(t, outcome.Value, "changed", strconv.Itoa(tens), "sample.#", "5")
		}
		kit.Has(t, f.Call("adjust_prices", fiveMore, "k"), "changed", strconv.Itoa(tens))
		f.Refused(fault.IdempotencyConflict, "adjust_prices", `{"data":{"percent":"6","field":"unitPrice"},"idempotencyKey":"k"}`)
		kit.Equal(t, "prices", prices(f), map[string]int{"10.50": tens})
	})
}

// interrupted lets a test step in at each commit of old values.
type interrupted struct {
	store.Store
	atBatch atomic.Pointer[func(commit func() error) error]
}

func (s *interrupted) Commit(ctx context.Context, writes ...store.Write) error {
	commit := func() error { return s.Store.Commit(ctx, writes...) }
	isBatch := slices.ContainsFunc(writes, func(w store.Write) bool { return w.Row.Key.Collection == "priceChanges" })
	if step := s.atBatch.Load(); step != nil && isBatch {
		return (*step)(commit)
	}
	return commit()
}

func TestAnInterruptedAdjustmentGoesOnWhereItStopped(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		db := w.App.Store.(*interrupted)
		f := w.NewFirm(t)
		stockTens(f)

		db.atBatch.Store(new(func(commit func() error) error { return errors.Join(commit(), errors.New("the process died")) }))
		f.Refused(fault.Internal, "adjust_prices", fiveMore, "first")
		kit.Equal(t, "after a crash", prices(f), map[string]int{"10.50": 200, "10.00": tens - 200})
		item(f, `"type":"materials","name":"Novo","unitPrice":"7"`)

		// A model that gives up on its key must not start again.
		db.atBatch.Store(new(func(commit func() error) error { w.Advance(30 * time.Second); return commit() }))
		kit.Contains(t, f.Refused(fault.Unavailable, "adjust_prices", fiveMore, "second"), "Repeat it", "400")

		db.atBatch.Store(nil)
		for _, key := range []string{"third", "second", "first"} {
			kit.Has(t, f.Call("adjust_prices", fiveMore, key), "changed", strconv.Itoa(tens))
		}
		kit.Equal(t, "at the end", prices(f), map[string]int{"10.50": tens, "7.00": 1})
		f.Sound()
	}, kit.Config{Wrap: func(db store.Store) store.Store { return &interrupted{Store: db} }})
}

func TestAPersonAdjustsPricesAndUndoesIt(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		stockTens(f)
		owner := visitor.Owner(f)
		first := owner.Visit(f.Call("adjust_prices", fiveMore, "k").Get("url").Str)
		kit.Contains(t, first.Text(), "+5%", "410", "10.00", "10.50")
		second := owner.Open("/catalog").Follow(`a:contains("Price adjustments")`).Follow(`a[href$="/new"]`).Submit("#form", "percent", "-10", "field", "unitPrice")
		kit.Equal(t, "after both", prices(f), map[string]int{"9.45": tens})
		f.Update("update_catalog_item", ask(f.Client, "search_catalog", "7").Get("items.0"), `{"unitPrice":"99"}`)

		const undo = `form[action$="/undo"]`
		first = first.Submit(undo)
		kit.Equal(t, "values that changed since", prices(f), map[string]int{"9.45": tens - 1, "99.00": 1})
		second.Submit(undo)
		kit.Contains(t, owner.Open("/price-adjustments").Text(), "Still raised or changed since: 410", "Still lowered or changed since: 1")
		kit.Contains(t, first.Submit(undo).Text(), "Undone", "409")
		kit.Equal(t, "after undoing both", prices(f), map[string]int{"10.00": tens - 1, "99.00": 1})

		kit.Has(t, f.Call("adjust_prices", fiveMore, "k"), "warnings.0.code", "undone")
		kit.Equal(t, "after a late retry", prices(f), map[string]int{"10.00": tens - 1, "99.00": 1})
		f.Sound()
	})
}

func TestAnItemTooCheapToMoveIsCounted(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		for _, cost := range []string{"12.35", "0.14", "0", ""} {
			item(f, `"type":"materials","name":"Artigo","unitCost":%q`, cost)
		}
		kit.Has(t, f.Create("adjust_prices", `{"percent":"3","field":"unitCost"}`), "changed", "1", "roundedBack", "1", "warnings.#.code", `["rounded_back"]`)
	})
}
