package answers_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// busy is a firm of 12 people and 3 jobs, with something in every topic of the overview.
type busy struct {
	site
	bruno, supplier, garage, roof string
	// workers are ten who cost 12 an hour. With Rui and the owner they make 12.
	workers               []string
	late, expiring, draft gjson.Result
}

func newBusy(t *testing.T, w *kit.World) busy {
	t.Helper()
	b := busy{site: newSite(t, w)}
	b.bruno = kit.ID(b.Create("create_contact", `{"name":"Bruno Matos"}`))
	b.supplier = kit.ID(b.Create("create_contact", `{"name":"Tiles & Co"}`))
	b.garage = kit.ID(b.Create("create_project", `{"name":"Garage","customerId":%q,"status":"in_progress"}`, b.bruno))
	b.roof = kit.ID(b.Create("create_project", `{"name":"Roof","customerId":%q,"status":"completed"}`, b.bruno))
	for i := range 10 {
		b.workers = append(b.workers, b.AddMember(fmt.Sprintf(`{"name":"Worker %d","role":"member","hourlyCost":"12"}`, i)))
	}
	b.sell()
	b.work()
	for _, purchase := range []string{
		`"projectId":"` + b.project + `","number":"A/1","net":"500","vat":"115","date":"2027-02-01","dueDate":"2027-03-03","costKind":"material"`,
		`"number":"A/2","net":"100","vat":"23","date":"2027-03-10","dueDate":"2027-04-09"`,
		`"projectId":"` + b.garage + `","number":"A/3","net":"200","vat":"46","date":"2027-03-11","paidDate":"2027-03-11","costKind":"material"`,
	} {
		b.Create("create_purchase", `{"supplierId":%q,%s}`, b.supplier, purchase)
	}
	b.Create("create_extra", `{"projectId":%q,"title":"Niche","editor":{"positions":[{"title":"Niche","unitPrice":"250"}]}}`, b.project)
	return b
}

func (b *busy) issued(tool, customer, project, fields, positions string, statuses ...model.DocumentStatus) gjson.Result {
	doc := b.Create(tool, `{%s"customerId":%q,"projectId":%q,"editor":{"positions":[%s]}}`, fields, customer, project, positions)
	b.Issue(kit.ID(doc), statuses...)
	return b.get("get_document", doc)
}

func (b *busy) sell() {
	const quote, invoice = "create_quote_draft", "create_invoice_draft"
	bathroom := b.issued(quote, b.customer, b.project, `"retentionPercent":"5",`, `{"title":"All","unitPrice":"10000","unitCost":"6000","costKind":"material"}`, model.Accepted)
	b.issued(quote, b.bruno, b.garage, ``, `{"title":"All","unitPrice":"3000","unitCost":"1000","costKind":"material"}`, model.Accepted)
	b.issued(quote, b.bruno, b.roof, ``, `{"title":"All","unitPrice":"700"}`, model.Accepted)
	b.issued(quote, b.bruno, "", `"title":"Wall","issueDate":"2027-01-05","validUntil":"2027-02-04",`, `{"title":"All","unitPrice":"900"}`, model.Sent)
	b.expiring = b.issued(quote, b.customer, "", `"title":"Kitchen","issueDate":"2027-02-18","validUntil":"2027-03-20",`, `{"title":"All","unitPrice":"8000"}`, model.Sent)
	b.issued(quote, b.customer, "", ``, `{"title":"All","unitPrice":"400"}`, model.Rejected)

	// 4,920 with VAT, of which 200 is retained and 1,000 paid.
	b.late = b.Create(invoice, `{"sourceDocumentId":%q,"percent":"40","issueDate":"2027-01-10","dueDate":"2027-02-09"}`, kit.ID(bathroom))
	b.Issue(kit.ID(b.late))
	b.Create("create_payment", `{"invoiceId":%q,"amount":"1000"}`, kit.ID(b.late))
	// 1,760 with VAT, all paid but for 150 of retention, which is released.
	held := b.issued(invoice, b.bruno, "", `"issueDate":"2027-02-20","dueDate":"2027-04-01","retentionPercent":"10",`,
		`{"title":"Repair","unitPrice":"1000"},{"title":"Labour","unitPrice":"500","vatRate":"6"}`)
	kit.Check(b.T, payments.ReleaseRetention(b.T.Context(), b.Person(), kit.SeenOf(held), today))
	kit.Check(b.T, payments.SetFiscalNumber(b.T.Context(), b.Person(), kit.SeenOf(b.get("get_document", held)), "FT A/7"))
	b.Create("create_payment", `{"invoiceId":%q,"amount":"1610"}`, kit.ID(held))

	b.draft = b.site.draft("quote", "1200", `"title":"Terrace",`)
	b.ask("finalize_document", b.draft)
	kit.Check(b.T, b.decide(b.ask("send_document", b.issued(quote, b.customer, "", ``, `{"title":"All","unitPrice":"50"}`)), true, ""))
}

// work books February's 20 working days: Rui on the bathroom, and the ten on the garage for 2 hours a day.
func (b *busy) work() {
	february := slices.DeleteFunc(slices.Collect(model.Days{First: "2027-02-01", Last: "2027-02-28"}.Each()), model.Calendar{}.IsDayOff)
	b.Create("log_hours", `{"memberIds":[%q],"dates":%s,"minutes":480,"projectId":%q}`, b.rui, quoted(february...), b.project)
	b.Create("log_hours", `{"memberIds":%s,"dates":%s,"minutes":120,"projectId":%q}`, quoted(b.workers...), quoted(february...), b.garage)
	b.Create("create_time_entry", `{"memberId":%q,"date":"2027-02-26","minutes":30}`, b.Owner.MemberID)
	kit.Check(b.T, b.judge(true, b.Walk("list_time_entries", `"memberId":"`+b.rui+`","to":"2027-02-05"`)...))

	b.Create("create_assignment", `{"memberIds":%s,"projectId":%q,"start":"2027-03-15","end":"2027-03-22"}`, quoted(b.workers[:8]...), b.garage)
	b.plan("2027-03-15", "2027-03-19", `"projectId":"`+b.project+`",`)
	b.plan("2027-03-18", "2027-03-21", `"kind":"absence",`)
}
