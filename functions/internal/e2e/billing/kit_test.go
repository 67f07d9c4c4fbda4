// Package billing_test bills jobs through the tools, by every route, and checks the money.
package billing_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/recount"
)

// job is a firm with a customer and a project. Where a method takes fields, they are JSON members.
type job struct {
	*kit.Firm
	customer, project string
}

func newJob(f *kit.Firm) *job {
	f.T.Helper()
	j := &job{Firm: f}
	j.customer = kit.ID(j.Create("create_contact", `{"name":"Ana","nif":"123456789"}`))
	j.project = kit.ID(j.Create("create_project", `{"name":"House","customerId":%q}`, j.customer))
	return j
}

// eachJob runs a test on both stores, and then checks the derived data.
func eachJob(t *testing.T, test func(*testing.T, *job)) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(w.NewFirm(t))
		test(t, j)
		j.Sound()
		recount.Check(j.Firm)
	})
}

func object(members ...string) string {
	return "{" + strings.Join(slices.DeleteFunc(members, func(member string) bool { return member == "" }), ",") + "}"
}

func editor(positions string) string { return `"editor":{"positions":[` + positions + `]}` }

func keeping(positions string) string {
	return `{"editor":{"keepOthers":true,"positions":[` + positions + `]}}`
}

func from(source gjson.Result) string { return `"sourceDocumentId":` + source.Get("id").Raw }

func (j *job) quote(fields, positions string) gjson.Result {
	j.T.Helper()
	return j.Create("create_quote_draft", object(fmt.Sprintf(`"customerId":%q,"projectId":%q`, j.customer, j.project), fields, editor(positions)))
}

func (j *job) accepted(fields, positions string) gjson.Result {
	j.T.Helper()
	return j.issue(j.quote(fields, positions), model.Accepted)
}

// wall is an accepted quote of 10 × 1,000.
func (j *job) wall() gjson.Result {
	j.T.Helper()
	return j.accepted(``, `{"id":"wall","title":"Wall","unit":"m2","quantity":"10","unitPrice":"1000"}`)
}

func (j *job) bill(source gjson.Result, fields string) gjson.Result {
	j.T.Helper()
	return j.Create("create_invoice_draft", object(from(source), fields))
}

// invoice is bill, finalized.
func (j *job) invoice(source gjson.Result, fields string) gjson.Result {
	j.T.Helper()
	return j.issue(j.bill(source, fields))
}

func (j *job) cannotBill(code fault.Code, source gjson.Result, fields string) string {
	j.T.Helper()
	return j.Refused(code, "create_invoice_draft", kit.Fresh(object(from(source), fields)))
}

func crediting(invoice gjson.Result, fields string) string {
	return object(`"type":"credit_note"`, from(invoice), fields)
}

func (j *job) credit(invoice gjson.Result, fields string) gjson.Result {
	j.T.Helper()
	return j.Create("create_document_draft", crediting(invoice, fields))
}

// revise drafts a revision, with some lines changed.
func (j *job) revise(quote gjson.Result, positions string) gjson.Result {
	j.T.Helper()
	return j.edit(j.Create("create_quote_draft", `{"revisionOf":%q}`, kit.ID(quote)), keeping(positions))
}

func (j *job) get(doc gjson.Result) gjson.Result {
	j.T.Helper()
	return j.Call("get_document", `{"id":%q}`, kit.ID(doc))
}

func (j *job) edit(doc gjson.Result, patch string) gjson.Result {
	j.T.Helper()
	return j.Update("update_document_draft", j.get(doc), patch)
}

func (j *job) cannotEdit(code fault.Code, doc gjson.Result, patch string) string {
	j.T.Helper()
	return j.Refused(code, "update_document_draft", kit.Patching(j.get(doc), patch))
}

func (j *job) issue(doc gjson.Result, statuses ...model.DocumentStatus) gjson.Result {
	j.T.Helper()
	j.Issue(kit.ID(doc), statuses...)
	return j.get(doc)
}

func (j *job) seen(doc gjson.Result) record.VersionRef { return kit.SeenOf(j.get(doc)) }

func (j *job) finalize(doc gjson.Result) error {
	shown, err := sales.View(j.T.Context(), j.Session(), model.ID(kit.ID(doc)), 0)
	if err != nil {
		return err
	}
	seen := record.VersionRef{ID: shown.Document.ID, Version: shown.Document.Version}
	return sales.Finalize(j.T.Context(), j.Person(), seen, sales.Fingerprint(shown.Parties))
}

// maybeCredited returns the amount that a draft's page asks a person about, if any.
func (j *job) maybeCredited(doc gjson.Result) (asked money.Amount) {
	for _, obstacle := range kit.Must(sales.Documents.Get(j.T.Context(), j.Session(), model.ID(kit.ID(doc))))(j.T).Obstacles {
		if obstacle.MaybeCredited.IsSet() {
			asked = obstacle.MaybeCredited
		}
	}
	return asked
}

func (j *job) mark(doc gjson.Result, status model.DocumentStatus) error {
	return sales.Mark(j.T.Context(), j.Person(), j.seen(doc), status)
}

// blocked checks that a read warns of an obstacle, and that finalizing is refused in the same words.
func (j *job) blocked(doc gjson.Result, code string) {
	j.T.Helper()
	warning := j.get(doc).Get(`warnings.#(code=="` + code + `").message`)
	if !warning.Exists() {
		j.T.Fatalf("no warning %s in %s", code, j.get(doc).Get("warnings").Raw)
	}
	refused(j.T, j.finalize(doc), warning.Str)
}

func refused(t *testing.T, err error, parts ...string) {
	t.Helper()
	if !fault.Is(err, fault.InvalidState) {
		t.Fatalf("want invalid_state, got %v", err)
	}
	kit.Contains(t, err.Error(), parts...)
}

func (j *job) extra(positions string) gjson.Result {
	j.T.Helper()
	return j.Create("create_extra", object(fmt.Sprintf(`"projectId":%q,"title":"Niche"`, j.project), editor(positions)))
}

func (j *job) getExtra(extra gjson.Result) gjson.Result {
	j.T.Helper()
	return j.Call("get_extra", `{"id":%q}`, kit.ID(extra))
}

func (j *job) judge(extra gjson.Result, approve bool) error {
	return sales.JudgeExtra(j.T.Context(), j.Person(), kit.SeenOf(j.getExtra(extra)), approve)
}

func (j *job) approvedExtra(positions string) gjson.Result {
	j.T.Helper()
	extra := j.extra(positions)
	kit.Check(j.T, j.judge(extra, true))
	return extra
}

func (j *job) hours(member string, day, minutes int) gjson.Result {
	j.T.Helper()
	return j.Create("create_time_entry", `{"memberId":%q,"projectId":%q,"date":"2026-03-%02d","minutes":%d}`, member, j.project, day, minutes)
}

func (j *job) getHours(entry gjson.Result) gjson.Result {
	return j.Do(http.MethodGet, "/v1/time-entries/"+kit.ID(entry), "").JSON()
}

func (j *job) judgeHours(approve bool, entries ...gjson.Result) error {
	var shown []record.VersionRef
	for _, entry := range entries {
		shown = append(shown, kit.SeenOf(j.getHours(entry)))
	}
	return crew.JudgeHours(j.T.Context(), j.Person(), approve, shown...)
}

func listing(field string, records ...gjson.Result) string {
	var ids []string
	for _, record := range records {
		ids = append(ids, record.Get("id").Raw)
	}
	return `"` + field + `":[` + strings.Join(ids, ",") + `]`
}

func (j *job) summary() gjson.Result {
	j.T.Helper()
	return j.Call("get_project", `{"id":%q}`, j.project).Get("summary")
}

func (j *job) pdfFile(doc gjson.Result) string {
	j.T.Helper()
	response := j.Do(http.MethodGet, j.Call("render_document_pdf_link", `{"id":%q}`, kit.ID(doc)).Get("url").Str, "")
	kit.Equal(j.T, "the PDF's status", response.Status, http.StatusOK)
	return response.Body
}

// printed is the text of a document's PDF.
func (j *job) printed(doc gjson.Result) string {
	j.T.Helper()
	return strings.Join(kit.PDFPages(j.T, []byte(j.pdfFile(doc))), " ")
}

func sumOf(path string, records ...gjson.Result) money.Amount {
	sum := money.FromCents(0)
	for _, record := range records {
		if value := record.Get(path).Str; value != "" {
			sum = sum.Plus(money.Must(value).Cents())
		}
	}
	return sum
}

func netOf(records ...gjson.Result) string { return sumOf("totals.net", records...).String() }
