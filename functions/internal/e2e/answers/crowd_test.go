package answers_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/migrate"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/purchases"
	"github.com/aedifica/aedifica/functions/internal/office/tallies"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// The month's row is filled directly, to within one sum of Firestore's 1 MiB, which is quicker than thousands of invoices.
func TestAMonthThatIsFullOfCustomersTakesMoreInvoices(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		month := store.Row{Key: store.Key{Org: s.ID, Collection: store.Tallies, ID: "sales-month-2027-03"}, Counts: map[string]int64{}}
		const frame, perSum = 250, 9
		for size := frame; ; {
			name := tallies.Label{Who: model.NewID(), Project: model.NewID(), Class: tallies.Whole, Figure: tallies.Count}.String()
			if size += len(name) + perSum; size > 1<<20 {
				break
			}
			month.Counts[name] = 1
		}
		kit.Check(t, w.App.Store.Commit(t.Context(), store.Put(month)))

		s.Issue(kit.ID(s.draft("invoice", "100", "")))
		s.Issue(kit.ID(s.draft("invoice", "50", "")))
		for _, period := range []string{``, `,"from":"2027-03-01","to":"2027-03-31"`} {
			kit.Has(t, s.report("sales", period), "totals.count", strconv.Itoa(len(month.Counts)+2), "totals.net", "150.00")
		}
		kit.Equal(t, "the row has room again", len(kit.Must(w.App.Store.Get(t.Context(), month.Key))(t)[0].Counts) < 10, true)
	})
}

func TestSumsInPagesAreCheckedAndRebuilt(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		// Each purchase has a count, a net and a VAT of its own.
		const side = 37
		var suppliers, jobs [side]model.ID
		for i := range side {
			suppliers[i], jobs[i] = model.ID(kit.ID(s.Create("create_contact", `{"name":"Supplier %d"}`, i))), model.ID(s.newProject(fmt.Sprint("Job ", i)))
		}
		inBulk(s, purchases.Kind, side*side, func(i int) *model.Purchase {
			return &model.Purchase{SupplierID: suppliers[i/side], ProjectID: jobs[i%side], Date: today, Net: money.FromCents(100), VAT: money.FromCents(23)}
		})
		isWhole := func() {
			kit.Has(t, s.report("purchases", `,"from":"2027-03-02","to":"2027-03-30"`), "totals", `{"count":1369,"net":"1369.00","vat":"314.87","gross":"1683.87"}`)
			kit.Has(t, s.report("purchases", `,"groupBy":"supplier"`), "rows.#", "37", "rows.0.net", "37.00", "rows.36.net", "37.00")
		}
		isWhole()
		s.Sound()
		page := store.Key{Org: s.ID, Collection: store.Tallies, ID: "page-2-purchases-month-2027-03"}
		kit.Check(t, w.App.Store.Commit(t.Context(), store.Delete(page)))
		kit.Equal(t, "the sums of a lost page", len(s.Differences()), 3*side*side-store.PageSums)
		kit.Check(t, migrate.Migrator{Store: w.App.Store}.Rebuild(t.Context(), s.Owner.OrgID))
		isWhole()
	})
}
