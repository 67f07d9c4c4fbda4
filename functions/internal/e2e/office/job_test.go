// Package office_test runs a firm's week through the tools: quoting, planning and hours.
package office_test

import (
	"testing"

	"github.com/tidwall/gjson"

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
