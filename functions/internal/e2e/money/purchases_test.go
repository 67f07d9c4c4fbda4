package money_test

import (
	"testing"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/purchases"
	"github.com/aedifica/aedifica/functions/internal/record"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestASuppliersNumberIsRecordedOnce(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		supplier := kit.ID(j.Create("create_contact", `{"name":"Areias"}`))
		bill := func(from, number string) string {
			return kit.Fresh(`{"net":"100","supplierId":"` + from + `","number":"` + number + `"}`)
		}
		outcomes := kit.Together(6, func(i int) kit.Outcome {
			return j.Try("create_purchase", bill(supplier, []string{"FT A/12", "ft a/012"}[i%2]))
		})
		kit.Equal(t, "outcomes", kit.Codes(outcomes), map[fault.Code]int{"": 1, fault.InvalidState: 5})
		j.Update("update_purchase", j.Walk("list_purchases", "")[0], `{"archived":true}`)
		j.Call("create_purchase", bill(supplier, "FT A/12"))
		j.Call("create_purchase", bill(j.customer, "FT A/12"))

		for field, data := range map[string]string{
			"net": `{"net":"1.005"}`, "vat": `{"net":"-100","vat":"23"}`, "dueDate": `{"net":"1","date":"2026-02-02","dueDate":"2026-02-01"}`,
			"overhead": `{"net":"1","overhead":true,"projectId":"` + j.project + `"}`,
		} {
			kit.Contains(t, j.Refused(fault.InvalidArgument, "create_purchase", kit.Fresh(data)), "data."+field)
		}
		kit.Has(t, j.Create("create_purchase", `{"net":"10","vat":"23"}`), "warnings.0.code", "unusual_vat")
		j.Sound()
	})
}

func TestPurchasesAreSortedTogetherOrNotAtAll(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		plumber := kit.ID(j.Create("create_contact", `{"name":"Canalizador","roles":["subcontractor"]}`))
		var shown []record.VersionRef
		for _, data := range []string{`{"net":"100"}`, `{"net":"-20"}`, `{"net":"300","supplierId":"` + plumber + `"}`, `{"net":"45"}`} {
			shown = append(shown, kit.SeenOf(j.Create("create_purchase", data)))
		}
		waiting := func(status string) int { return len(j.Walk("list_purchases", `"status":"`+status+`"`)) }
		kit.Check(t, purchases.Sort(t.Context(), j.Person(), purchases.Sorting{Overhead: true}, shown[3]))
		toJob := purchases.Sorting{ProjectID: model.ID(j.project), PaidDate: j.day(0)}
		kit.Equal(t, "with one that has changed", fault.From(purchases.Sort(t.Context(), j.Person(), toJob, shown...)).Code, fault.VersionConflict)
		kit.Equal(t, "unassigned", waiting("unassigned"), 3)

		kit.Check(t, purchases.Sort(t.Context(), j.Person(), toJob, shown[:3]...))
		kit.Equal(t, "unassigned and unpaid", []int{waiting("unassigned"), waiting("unpaid")}, []int{0, 1})
		kit.Has(t, j.summary(), "actual.goods", "80.00", "actual.work", "300.00")
		kit.Has(t, j.Update("update_purchase", j.Walk("list_purchases", `"status":"unpaid"`)[0], `{"projectId":%q}`, j.project), "overhead", "")
		j.Sound()
	})
}
