package money_test

import (
	"testing"

	"github.com/aedifica/aedifica/functions/internal/office/crew"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestHoursBilledWithoutAQuoteAreRevenue(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		entry := j.work(j.AddMember(`{"name":"Rui","role":"member","hourlyCost":"15","hourlyRate":"25"}`), j.day(-1), 480)
		kit.Check(t, crew.JudgeHours(t.Context(), j.Person(), true, kit.SeenOf(entry)))
		j.bill(`{"timeEntryIds":[%q]}`, kit.ID(entry))
		kit.Has(t, j.Call("get_project", `{"id":%q}`, j.project), "summary.revenue", "200.00", "summary.cost", "120.00",
			"summary.margin", "80.00", "summary.unbilled", "0.00", "summary.uncosted", "", "warnings", "")
	})
}

func TestCostIsTheGreaterOfBudgetAndActualUntilTheJobIsDone(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		item := j.Create("create_catalog_item", `{"type":"services","name":"Pintura","unitCost":"800","markupPercent":"25"}`)
		quote := j.accepted("", `{"catalogItemId":"`+kit.ID(item)+`","quantity":"5"}`)
		kit.Has(t, j.summary(), "revenue", "5000.00", "budget.work", "4000.00", "cost", "4000.00", "margin", "1000.00", "unbilled", "5000.00")

		j.accepted("", `{"title":"Tinta","unitPrice":"600","unitCost":"500","costKind":"material"},{"title":"Verniz","unitPrice":"90","unitCost":"70","mode":"optional"}`)
		j.bill(`{"sourceDocumentId":%q,"percent":"40"}`, quote)
		j.work(j.AddMember(`{"name":"Rui","role":"member","hourlyCost":"20"}`), j.day(-1), 600)
		kit.Has(t, j.summary(), "revenue", "5600.00", "invoiced", "2000.00", "unbilled", "3600.00", "actual.work", "200.00", "cost", "4500.00")

		// Savings on work do not hide an overrun on goods.
		purchase := j.Create("create_purchase", `{"net":"750","vat":"172.50","projectId":%q}`, j.project)
		kit.Has(t, j.summary(), "budget.goods", "500.00", "actual.goods", "750.00", "cost", "4750.00", "margin", "850.00")

		j.Update("update_project", j.Call("get_project", `{"id":%q}`, j.project), `{"status":"completed"}`)
		kit.Has(t, j.summary(), "cost", "950.00")
		j.Update("update_purchase", purchase, `{"archived":true}`)
		kit.Has(t, j.summary(), "cost", "700.00")
		// Hours whose cost is unknown do not make a finished job look cheap.
		j.work(j.AddMember(`{"name":"Zé","role":"member"}`), j.day(-1), 60)
		project := j.Call("get_project", `{"id":%q}`, j.project)
		kit.Has(t, project, "summary.cost", "4500.00", "summary.minutesUncosted", "60")
		kit.Contains(t, project.Get("warnings").Raw, "Zé")
		j.Sound()
	})
}

func TestHoursBilledBesideAQuoteAreFlaggedWhileItsBudgetHidesTheirCost(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		j.accepted("", `{"title":"Obra","unitPrice":"2500","unitCost":"1400","costKind":"labour"}`)
		entry := j.work(j.AddMember(`{"name":"Rui","role":"member","hourlyCost":"14","hourlyRate":"30"}`), j.day(-1), 600)
		kit.Check(t, crew.JudgeHours(t.Context(), j.Person(), true, kit.SeenOf(entry)))
		j.bill(`{"timeEntryIds":[%q]}`, kit.ID(entry))
		kit.Has(t, j.Call("get_project", `{"id":%q}`, j.project), "summary.margin", "1400.00", "summary.uncosted", "300.00", "warnings.0.code", "missing_cost")
	})
}

func TestAPayRiseChangesNoPastFigure(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		rui := j.AddMember(`{"name":"Rui","role":"member"}`)
		old := j.work(rui, "2025-03-10", 60)
		j.work(rui, "2025-03-20", 60)
		kit.Has(t, j.summary(), "margin", "", "minutesUncosted", "120")

		j.editMember(rui, `{"hourlyCost":"10","hourlyRate":"25"}`)
		kit.Has(t, j.summary(), "cost", "20.00", "margin", "-20.00")
		j.editMember(rui, `{"hourlyCost":"16","hourlyRate":"40"}`)
		kit.Has(t, j.summary(), "cost", "20.00")
		j.work(rui, j.day(0), 60)
		kit.Has(t, j.summary(), "cost", "36.00")
		kit.Check(t, crew.JudgeHours(t.Context(), j.Person(), true, kit.SeenOf(old)))
		kit.Has(t, j.Create("create_invoice_draft", `{"timeEntryIds":[%q]}`, kit.ID(old)), "totals.net", "25.00", "totals.cost", "10.00")

		// A change in the middle of a month splits that month by its days.
		j.editMember(rui, `{"hourlyCost":"12","ratesFrom":"2025-03-20"}`)
		kit.Has(t, j.summary(), "cost", "34.00", "minutesBooked", "180", "minutesApproved", "60")
		j.Sound()
	})
}

func TestAMarginSaysWhatItLeavesOut(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		bare := j.accepted("", `{"title":"Obra","unitPrice":"1000"}`)
		kit.Has(t, j.get(bare), "totals.margin", "", "totals.cost", "0.00")
		kit.Has(t, j.Call("get_project", `{"id":%q}`, j.project), "summary.margin", "", "summary.uncosted", "1000.00", "warnings.0.code", "missing_cost")

		part := j.accepted(`"discountPercent":"10",`, `{"title":"Tinta","unitPrice":"300","unitCost":"200"},{"title":"Andaime","unitPrice":"100"}`)
		kit.Has(t, j.get(part), "totals.margin", "160.00", "totals.uncosted", "90.00")
		j.invoice("", "50")
		project := j.Call("get_project", `{"id":%q}`, j.project)
		kit.Has(t, project, "summary.revenue", "1410.00", "summary.margin", "1210.00", "summary.uncosted", "1140.00")
		kit.Contains(t, project.Get("warnings.0.message").Str, "1,140.00", "1,410.00")
	})
}

func TestAnInvoiceForRetentionIsWarnedAgainst(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		for title, code := range map[string]string{
			"Libertação da retenção de 5": "retention_billed", "Release of retention": "retention_billed", "Válvula de retenção": "",
		} {
			draft := j.draft("create_invoice_draft", "", `{"title":"`+title+`","unitPrice":"500"}`)
			kit.Has(t, j.get(kit.ID(draft)), `warnings.#(code=="retention_billed").code`, code)
		}
	})
}

func TestACostOfNoKindSaysWhatMayCountTwice(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		warned := func(j job) string {
			return j.Call("get_project", `{"id":%q}`, j.project).Get(`warnings.#(code=="unsorted_cost").message`).Str
		}
		j := newJob(t, w)
		j.accepted("", `{"unitPrice":"10000","unitCost":"7000","costKind":"subcontract"}`)
		bill := j.Create("create_purchase", `{"net":"6500","projectId":%q}`, j.project)
		kit.Contains(t, warned(j), "Purchases", "6,500.00")
		j.Update("update_purchase", bill, `{"costKind":"subcontract"}`)
		kit.Equal(t, "once it has a kind", warned(j), "")
		kit.Has(t, j.summary(), "margin", "3000.00")

		j = newJob(t, w)
		j.accepted("", `{"unitPrice":"1235","unitCost":"800"}`)
		j.work(j.AddMember(`{"name":"Rui","role":"member","hourlyCost":"15"}`), "2025-03-10", 480)
		kit.Contains(t, warned(j), "Quoted lines", "120.00")
		j.Sound()
	})
}
