package faults_test

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/model"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// accounts is a second job, on which every errand moves one unit. So each sum
// must equal the number of errands that were acknowledged.
type accounts struct {
	project, member, quote, line, invoice string
	// records are those that the first job's books leave out.
	records []string
}

// The kinds of errand on the accounts.
const (
	paying = iota
	measuring
	loggingHours
	raisingPrices
	accountErrands
)

func newAccounts(f *kit.Firm) accounts {
	a := accounts{project: kit.ID(f.Create("create_project", `{"name":"Shop"}`)), member: f.AddMember(`{"name":"Inês","role":"member"}`)}
	job := fmt.Sprintf(`{"customerId":%q,"projectId":%q,"editor":{"positions":[{"title":"Wall","quantity":%d,"unitPrice":1}]}}`,
		kit.ID(f.Create("create_contact", `{"name":"Ana"}`)), a.project, quoted)
	quote := f.Create("create_quote_draft", job)
	a.quote, a.line, a.invoice = kit.ID(quote), quote.Get("editor.positions.0.id").Str, kit.ID(f.Create("create_invoice_draft", job))
	f.Issue(a.quote, model.Accepted)
	f.Issue(a.invoice)
	a.records = []string{a.quote, a.invoice}
	return a
}

// stock gives a clerk two items that nobody else raises.
func (a *accounts) stock(f *kit.Firm, clerk string) {
	for range 2 {
		a.records = append(a.records, kit.ID(f.Create("create_catalog_item", `{"type":"services","name":"Digging","category":%q,"unitPrice":1000}`, clerk)))
	}
}

func (c *clerk) accountErrand(kind int) *errand {
	a := c.job.accounts
	e := &errand{done: func(gjson.Result) { c.moved[kind]++ }, versionless: true}
	switch kind {
	case paying:
		e.tool, e.args = "create_payment", fmt.Sprintf(`{"invoiceId":%q,"amount":1}`, a.invoice)
	case measuring:
		e.tool, e.args = "create_invoice_draft", fmt.Sprintf(`{"sourceDocumentId":%q,"measured":[{"positionId":%q,"quantity":1}]}`, a.quote, a.line)
		e.done = func(auto gjson.Result) { c.autos = append(c.autos, kit.ID(auto)) }
	case loggingHours:
		e.tool, e.args = "log_hours", fmt.Sprintf(`{"memberIds":[%q],"dates":["2026-12-14","2026-12-15"],"projectId":%q,"minutes":1}`, a.member, a.project)
	default:
		e.tool, e.args = "adjust_prices", fmt.Sprintf(`{"category":%q,"field":"unitPrice","percent":"0.01"}`, c.name)
	}
	e.args = kit.Fresh(e.args)
	return e
}

// checkAccounts compares the second job with what the clerks were told, and returns the ids of its records.
func (j *job) checkAccounts(reader *kit.Client) (records []string) {
	t, a := j.T, j.accounts
	t.Helper()
	var (
		moved [accountErrands]int
		autos []string
	)
	items := reader.Walk("list_catalog_items", `"type":"services"`)
	for _, c := range j.clerks {
		for kind, n := range c.moved {
			moved[kind] += n
		}
		autos = append(autos, c.autos...)
		for _, item := range items {
			if item.Get("category").Str == c.name {
				// Each rise is ten cents, until there have been five hundred.
				rises := c.moved[raisingPrices]
				kit.Has(t, item, "version", strconv.Itoa(1+rises), "unitPrice", fmt.Sprintf("%d.%d0", 1000+rises/10, rises%10))
			}
		}
	}
	t.Logf("%d payments, %d autos, %d logs of hours and %d price rises", moved[paying], len(autos), moved[loggingHours], moved[raisingPrices])
	kit.Has(t, reader.Call("get_document", `{"id":%q}`, a.invoice), "balance.paid", fmt.Sprintf("%d.00", moved[paying]))
	kit.Equal(t, "payments", len(reader.Walk("list_payments", "")), moved[paying])
	entries := reader.Walk("list_time_entries", `"projectId":"`+a.project+`"`)
	kit.Equal(t, "logged entries", len(entries), 2*moved[loggingHours])
	kit.Has(t, reader.Call("get_project", `{"id":%q}`, a.project), "summary.minutesBooked", strconv.Itoa(len(entries)), "summary.paid", fmt.Sprintf("%d.00", moved[paying]))
	rest := reader.Create("create_invoice_draft", `{"sourceDocumentId":%q}`, a.quote)
	kit.Has(t, rest, "totals.net", fmt.Sprintf("%d.00", quoted-len(autos)))
	return slices.Concat(a.records, autos, sortedAt(entries, "id"), []string{kit.ID(rest)})
}
