package office_test

import (
	"testing"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestARefusedInvoiceSaysWhatToLeaveOut(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		var hours [3]string
		for i := range hours {
			hours[i] = kit.ID(j.Create("create_time_entry", `{"memberId":%q,"date":"2027-03-01","minutes":60}`, j.Owner.MemberID))
		}
		first := j.Create("create_invoice_draft", `{"timeEntryIds":[%q,%q]}`, hours[0], hours[2])
		refusal := j.Refused(fault.InvalidState, "create_invoice_draft", kit.Fresh(`{"timeEntryIds":[%q,%q,%q]}`), hours[0], hours[1], hours[2])
		kit.Contains(t, refusal, "data.timeEntryIds", hours[0], hours[2], kit.ID(first))
		kit.Lacks(t, refusal, hours[1])

		quote := j.quote(``, `{"id":"a","unitPrice":"1000"},{"unitPrice":"9000"}`)
		j.Update("update_draft_positions", j.bill(quote, ``), `{"editor":{"positions":[{"id":"a"}]}}`)
		refusal = j.Refused(fault.InvalidState, "create_invoice_draft", kit.Fresh(`{"sourceDocumentId":%q,"percent":"30"}`), kit.ID(quote))
		kit.Contains(t, refusal, "data.percent", "every line")
	})
}

func TestAPatchMeansWhatItSays(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		tile := j.Create("create_catalog_item", `{"type":"materials","name":"Tile","unitPrice":"10","vatRate":"13"}`)
		quote := j.quote(`"issueDate":"2030-01-01",`, `{"id":"tile","catalogItemId":"`+kit.ID(tile)+`"},{"id":"exempt","unitPrice":"1","exemptionCode":"M07"}`)
		j.Update("update_catalog_item", tile, `{"unitPrice":"12","vatRate":"6"}`)
		quote = j.Update("update_document_draft", quote, `{"issueDate":"2030-01-10","validUntil":"2030-01-31","editor":{"positions":[
			{"id":"tile","catalogItemId":%q,"unitPrice":null},{"id":"exempt","vatRate":null}]}}`, kit.ID(tile))
		kit.Has(t, quote, "validUntil", "2030-01-31", "editor.positions.0.unitPrice", "12.00",
			"editor.positions.#.vatRate", `["13","23"]`, "editor.positions.1.exemptionCode", "")
	})
}

func TestACodeThatStartsLikeADialledNumberIsFound(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		f.Create("create_catalog_item", `{"type":"materials","name":"Screw","code":"0035120"}`)
		f.Create("create_contact", `{"name":"Ana","phone":"912345678"}`)
		for query, title := range map[string]string{"0035120": "Screw", "ana 00351 912 345 678": "Ana"} {
			kit.Has(t, f.Call("search_global", `{"query":%q}`, query), "items.0.title", title)
		}
	})
}

func TestAClashIsFoundInABusyPlan(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		rui := f.AddMember(`{"name":"Rui","role":"member"}`)
		early := f.Create("create_assignment", `{"memberIds":[%q],"start":"2027-03-01","end":"2027-03-01"}`, rui)
		session := f.Session()
		for i := range 500 {
			day := model.Moment(model.Date("2027-03-01").AddDays(i % 100))
			other := &model.Assignment{MemberIDs: []model.ID{f.Owner.MemberID}, Start: day, End: day, Status: model.AssignmentCancelled}
			kit.Must(crew.Assignments.Create(t.Context(), session, other, string(model.NewID())))(t)
		}
		leave := f.Create("create_assignment", `{"kind":"absence","memberIds":[%q],"start":"2027-03-01","end":"2027-06-30"}`, rui)
		kit.Contains(t, leave.Get("warnings").Raw, kit.ID(early))
	})
}
