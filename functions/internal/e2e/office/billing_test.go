// Package week_test runs a firm's week through the tools: quoting, billing, planning and hours.
package office_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// job is a firm with a customer and a project.
type job struct {
	*kit.Firm
	customer, project string
}

func newJob(t *testing.T, w *kit.World) job {
	t.Helper()
	j := job{Firm: w.NewFirm(t)}
	j.customer = kit.ID(j.Create("create_contact", `{"name":"Ana"}`))
	j.project = kit.ID(j.Create("create_project", `{"name":"Bathroom","customerId":%q}`, j.customer))
	return j
}

// quote drafts a quote for the job; fields are JSON members that end in a comma.
func (j job) quote(fields, positions string) gjson.Result {
	j.T.Helper()
	return j.Create("create_quote_draft", `{"customerId":%q,"projectId":%q,%s"editor":{"positions":[%s]}}`, j.customer, j.project, fields, positions)
}

func (j job) bill(source gjson.Result, fields string) gjson.Result {
	j.T.Helper()
	return j.Create("create_invoice_draft", `{%s"sourceDocumentId":%q}`, fields, kit.ID(source))
}

func (j job) cannotBill(source gjson.Result, fields string) {
	j.T.Helper()
	j.Refused(fault.InvalidState, "create_invoice_draft", kit.Fresh(`{%s"sourceDocumentId":%q}`), fields, kit.ID(source))
}

func netOf(records ...gjson.Result) string {
	var sum money.Decimal
	for _, record := range records {
		sum = sum.Add(money.Must(record.Get("totals.net").Str))
	}
	return sum.Cents().String()
}

func TestStagedInvoicesSumToTheQuoteAndItsExtra(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		quote := j.quote(`"discountPercent":"7.5","retentionPercent":"5",`, `
			{"kind":"section","title":"Tiling"},
			{"title":"Tiles","unitPrice":"21.99","measurements":[{"length":"3.33","width":"4.17"}]},
			{"title":"Labour","quantity":"7","unitPrice":"33.335","discountPercent":"3","vatRate":"6"},
			{"kind":"section","title":"Wishes","mode":"optional"},{"title":"Screen","unitPrice":"365"}`)
		j.Issue(kit.ID(quote), model.Accepted)
		extra := j.Create("create_extra", `{"projectId":%q,"title":"Niche","editor":{"positions":[{"title":"Niche","unitPrice":"100"}]}}`, j.project)
		kit.Check(t, sales.JudgeExtra(t.Context(), j.Person(), kit.SeenOf(extra), true))
		j.Refused(fault.InvalidState, "update_extra", `{"id":%q,"version":2,"patch":{"title":"Other"}}`, kit.ID(extra))

		// 122.14 + 90.54, less 9.16 + 6.79, plus the extra's undiscounted 100.
		first := j.bill(quote, `"percent":"40","extraIds":["`+kit.ID(extra)+`"],`)
		kit.Has(t, first, "customerId", j.customer, "projectId", j.project, "warnings", "",
			"editor.positions.#.title", `["Tiling","Tiles","Labour","Niche","Niche"]`, "editor.positions.1.quantity", "5.5544",
			"totals.discount", "15.95", "totals.net", "296.73", "totals.retention", "14.84", "totals.gross", "350.75", "totals.payable", "335.91")
		rest := j.bill(quote, ``)
		kit.Has(t, rest, "editor.positions.1.quantity", "8.3316", "retentionPercent", "5")
		kit.Equal(t, "billed", netOf(first, rest), netOf(quote, extra))

		j.cannotBill(quote, ``)
		j.cannotBill(quote, `"percent":"0.01",`)
		j.Refused(fault.InvalidState, "create_invoice_draft", kit.Fresh(`{"extraIds":[%q]}`), kit.ID(extra))

		j.Issue(kit.ID(first), model.Sent)
		kit.Has(t, j.Call("get_project", `{"id":%q}`, j.project),
			"summary.quoted", netOf(quote), "summary.extras", "100.00", "summary.invoiced", "296.73")
		kit.Check(t, sales.Mark(t.Context(), j.Person(), kit.SeenOf(j.Call("get_invoice", `{"id":%q}`, kit.ID(first))), model.Cancelled))
		kit.Has(t, j.Call("get_project", `{"id":%q}`, j.project), "summary.invoiced", "0.00")
		again := j.bill(quote, `"extraIds":["`+kit.ID(extra)+`"],`)
		kit.Equal(t, "billed after a cancellation", netOf(again, rest), netOf(quote, extra))
	})
}

func TestRacingInvoicesBillOnce(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		quote := j.quote(``, `{"title":"Wall","unitPrice":"1000"}`)
		extra := j.Create("create_extra", `{"projectId":%q,"title":"Niche","editor":{"positions":[{"unitPrice":"100"}]}}`, j.project)
		hours := j.Create("create_time_entry", `{"memberId":%q,"date":"2027-03-01","minutes":60}`, j.Owner.MemberID)
		for _, data := range []string{
			`{"sourceDocumentId":"` + kit.ID(quote) + `","percent":"60"}`,
			`{"extraIds":["` + kit.ID(extra) + `"]}`,
			`{"timeEntryIds":["` + kit.ID(hours) + `"]}`,
		} {
			outcomes := kit.Together(4, func(int) kit.Outcome { return j.Try("create_invoice_draft", kit.Fresh(data)) })
			kit.Equal(t, data, kit.Codes(outcomes), map[fault.Code]int{"": 1, fault.InvalidState: 3})
		}
		kit.Has(t, j.Update("update_extra", extra, `{"title":"Deeper niche"}`), "warnings.#.code", `["already_billed"]`)
		kit.Has(t, j.Update("update_time_entry", hours, `{"minutes":90}`), "warnings.0.code", "already_billed")
		// A retry of the call that billed the rest gets its invoice, not a refusal.
		args := kit.Fresh(`{"sourceDocumentId":"` + kit.ID(quote) + `"}`)
		kit.Equal(t, "a replay", j.Call("create_invoice_draft", args).Raw, j.Call("create_invoice_draft", args).Raw)
	})
}

func TestInvoicesCountByTheirPresentLines(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		quote := j.quote(``, `{"id":"wall","quantity":"10","unitPrice":"50"},{"id":"roof","quantity":"4","unitPrice":"125"}`)
		first := j.bill(quote, ``)
		kit.Has(t, first, "warnings.#.code", `["source_not_accepted"]`)
		j.Refused(fault.InvalidState, "update_draft_positions", kit.Patching(first, `{"editor":{"keepOthers":true,"positions":[{"id":"wall","quantity":"11"}]}}`))
		first = j.Update("update_draft_positions", first, `{"editor":{"positions":[{"id":"wall","quantity":"6","unitPrice":"25"},{"title":"Parking","unitPrice":"900"}]}}`)

		rest := j.bill(quote, ``)
		kit.Has(t, rest, "editor.positions.#.quantity", `["7","4"]`, "totals.net", "850.00")
		rest = j.Update("update_document_draft", rest, `{"archived":true}`)
		j.bill(quote, `"percent":"50",`)
		j.Refused(fault.InvalidState, "update_document_draft", kit.Patching(rest, `{"archived":false}`))
		kit.Has(t, j.Update("update_draft_positions", quote, `{"editor":{"positions":[{"id":"wall"}]}}`), "warnings.#.code", `["over_billed"]`)
		j.cannotBill(quote, ``)
		kit.Has(t, first, "totals.net", "1050.00")
	})
}

func TestACopyBillsNothingAndARejectedQuoteIsNotBilled(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		quote := j.quote(`"title":"Wall","discountPercent":"10",`, `{"title":"Wall","unitPrice":"100"},{"title":"Paint","unitPrice":"20","mode":"alternative"}`)
		j.Issue(kit.ID(quote), model.Rejected)
		j.cannotBill(quote, ``)
		revised := j.Create("create_quote_draft", `{"sourceDocumentId":%q}`, kit.ID(quote))
		kit.Has(t, revised, "editor", quote.Get("editor").Raw, "totals", quote.Get("totals").Raw, "title", "Wall", "status", "draft", "reference", "")
		invoice := j.bill(revised, `"editor":{"positions":[{"title":"Parking","unitPrice":"10"}]},`)
		kit.Has(t, invoice, "totals.net", "100.00")
		for data, path := range map[string]string{
			`{"type":"quote","percent":"10"}`:                                    "data.percent",
			`{"type":"invoice","percent":"10"}`:                                  "data.percent",
			`{"type":"quote","dueDate":"2999-01-01"}`:                            "data.dueDate",
			`{"type":"invoice","issueDate":"2027-02-01","dueDate":"2027-01-01"}`: "data.dueDate",
			`{"type":"invoice","sourceDocumentId":"` + kit.ID(invoice) + `"}`:    "data.sourceDocumentId",
		} {
			kit.Contains(t, j.Refused(fault.InvalidArgument, "create_document_draft", kit.Fresh(data)), path)
		}
	})
}

func TestHoursAreBilledAtTheMembersRate(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		rui := j.AddMember(`{"name":"Rui","role":"member","hourlyRate":"30","hourlyCost":"18"}`)
		log := func(member string, minutes int) gjson.Result {
			return j.Create("create_time_entry", `{"memberId":%q,"projectId":%q,"date":"2027-03-01","minutes":%d}`, member, j.project, minutes)
		}
		approved, unpriced, rejected := log(rui, 50), log(string(j.Owner.MemberID), 60), log(rui, 10)
		kit.Check(t, crew.JudgeHours(t.Context(), j.Person(), true, kit.SeenOf(approved)))
		kit.Check(t, crew.JudgeHours(t.Context(), j.Person(), false, kit.SeenOf(rejected)))
		j.Refused(fault.InvalidState, "create_invoice_draft", kit.Fresh(`{"timeEntryIds":[%q]}`), kit.ID(rejected))
		j.Refused(fault.InvalidState, "create_invoice_draft", kit.Fresh(`{"timeEntryIds":[%[1]q,%[1]q]}`), kit.ID(approved))

		invoice := j.Create("create_invoice_draft", `{"timeEntryIds":[%q,%q]}`, kit.ID(approved), kit.ID(unpriced))
		kit.Has(t, invoice, "customerId", j.customer, "projectId", j.project, "editor.positions.1.title", "Rui, 1 Mar 2027",
			"totals.net", "25.00", "totals.cost", "15.00", "warnings.#.code", `["source_not_approved","missing_price"]`)
		j.Update("update_draft_positions", invoice, `{"editor":{"keepOthers":true,"positions":[{"id":%s,"remove":true}]}}`, invoice.Get("editor.positions.1.id").Raw)
		kit.Has(t, j.Create("create_invoice_draft", `{"timeEntryIds":[%q]}`, kit.ID(approved)), "totals.net", "25.00", "warnings", "")
	})
}

func TestAnyStagesSumExactly(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		random := rand.New(rand.NewPCG(2027, 1))
		for range 25 {
			positions := []string{`{"unitPrice":"5000"}`}
			for range random.IntN(12) {
				positions = append(positions, fmt.Sprintf(`{"quantity":"%d.%06d","unitPrice":"%d.%06d","discountPercent":"%d.5","vatRate":"%d"}`,
					random.IntN(40)-2, random.IntN(1e6), random.IntN(90), random.IntN(1e6), random.IntN(30), []int{23, 13, 6}[random.IntN(3)]))
			}
			quote := j.quote(fmt.Sprintf(`"discountPercent":"%d.25",`, random.IntN(20)), strings.Join(positions, ","))
			var invoices []gjson.Result
			left := money.Int(100)
			for range random.IntN(4) {
				percent := money.Must(fmt.Sprintf("%d.33", 1+random.IntN(30)))
				invoices, left = append(invoices, j.bill(quote, `"percent":"`+percent.String()+`",`)), left.Sub(percent)
			}
			// The last stage closes the quote whether or not it names its share.
			invoices = append(invoices, j.bill(quote, []string{``, `"percent":"` + left.String() + `",`}[random.IntN(2)]))
			kit.Equal(t, "billed of "+quote.Get("editor").Raw, netOf(invoices...), netOf(quote))
			j.cannotBill(quote, ``)
		}
	})
}
