package demo_test

import (
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/demo"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// The story is told in days before today, so it has to hold whatever the weekday and the holidays.
func TestTheDemoTellsItsStoryOnAnyDay(t *testing.T) {
	for _, days := range []int{0, 101, 229, 356} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			w := kit.OnSQLite(t)
			w.Advance(time.Duration(days) * 24 * time.Hour)
			f := w.FirmOf(t, string(kit.Must(demo.Seed(t.Context(), w.App))(t).Owner.OrgID))
			jobs, invoices := f.Call("list_projects", `{"withSummary":true}`), f.Call("list_invoices", `{}`)
			kit.Has(t, jobs, `items.#(summary.margin%"-*")#.reference`, `["OB-013"]`, `items.#(reference=="OB-011").summary.retained`, "1158.50")
			kit.Has(t, invoices, `items.#(balance.overdue!="0.00")#.customerName`, `["Armazéns Quimera, S.A."]`)
			kit.Equal(t, "purchases to assign", len(f.Walk("list_purchases", `"status":"unassigned"`)), 3)
			f.Sound()
		})
	}
}
