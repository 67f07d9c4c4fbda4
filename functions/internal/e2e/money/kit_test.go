package money_test

import (
	"fmt"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

const (
	firmNIF     = "599999993"
	customerNIF = "123456789"
)

// job is a firm with one customer and one project.
type job struct {
	*kit.Firm
	customer, project string
}

func newJob(t *testing.T, w *kit.World) job {
	t.Helper()
	j := job{Firm: w.NewFirm(t)}
	j.Configure(`{"nif":"` + firmNIF + `"}`)
	j.customer = kit.ID(j.Create("create_contact", `{"name":"Ana Cliente","nif":%q,"roles":["customer"]}`, customerNIF))
	j.project = kit.ID(j.Create("create_project", `{"name":"Moradia","customerId":%q}`, j.customer))
	return j
}

// day returns the date some days from today.
func (j job) day(offset int) model.Date { return j.Person().Today().AddDays(offset) }

// draft makes a document of the job. fields are JSON members, each followed by a comma.
func (j job) draft(tool, fields, positions string) gjson.Result {
	j.T.Helper()
	return j.Create(tool, `{"customerId":%q,"projectId":%q,%s"editor":{"positions":[%s]}}`, j.customer, j.project, fields, positions)
}

func (j job) accepted(fields, positions string) string {
	j.T.Helper()
	id := kit.ID(j.draft("create_quote_draft", fields, positions))
	j.Issue(id, model.Accepted)
	return id
}

// invoice finalizes a free invoice of one line, at 23%.
func (j job) invoice(fields, net string) string {
	j.T.Helper()
	id := kit.ID(j.draft("create_invoice_draft", fields, `{"title":"Obra","unitPrice":"`+net+`"}`))
	j.Issue(id)
	return id
}

// bill finalizes an invoice of quotes, extras or hours.
func (j job) bill(data string, fill ...any) string {
	j.T.Helper()
	id := kit.ID(j.Create("create_invoice_draft", data, fill...))
	j.Issue(id)
	return id
}

func (j job) get(id string) gjson.Result {
	j.T.Helper()
	return j.Call("get_document", `{"id":%q}`, id)
}

func (j job) seen(id string) record.VersionRef { return kit.SeenOf(j.get(id)) }

func paying(invoice, amount string) string {
	return kit.Fresh(fmt.Sprintf(`{"invoiceId":%q,"amount":%q}`, invoice, amount))
}

func (j job) pay(invoice, amount string) gjson.Result {
	j.T.Helper()
	return j.Call("create_payment", paying(invoice, amount))
}

func (j job) summary() gjson.Result {
	j.T.Helper()
	return j.Call("get_project", `{"id":%q}`, j.project).Get("summary")
}

func (j job) work(member string, date model.Date, minutes int) gjson.Result {
	j.T.Helper()
	return j.Create("create_time_entry", `{"memberId":%q,"projectId":%q,"date":%q,"minutes":%d}`, member, j.project, date, minutes)
}

func (j job) editMember(id, patch string, fill ...any) {
	j.T.Helper()
	ctx := j.T.Context()
	member := kit.Must(crew.Members.Get(ctx, j.Session(), model.ID(id)))(j.T)
	edit := kit.Must(schema.Read[schema.Patch[*model.Member]](fmt.Appendf(nil, patch, fill...)))(j.T)
	kit.Must(crew.UpdateMember(ctx, j.Person(), record.VersionRef{ID: member.ID, Version: member.Version}, edit))(j.T)
}
