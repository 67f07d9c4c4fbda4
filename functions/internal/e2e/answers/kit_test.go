// Package answers_test walks an assistant's week: the crew's hours, requests, lists, the overview and the reports.
package answers_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// today is a Wednesday. The 26th of its month is Good Friday.
const today = model.Date("2027-03-17")

// site is a firm with a customer, a project and a worker, on a clock that starts at today's noon.
type site struct {
	*kit.Firm
	customer, project, rui string
}

func newSite(t *testing.T, w *kit.World) site {
	t.Helper()
	w.Advance(today.Time().Add(12 * time.Hour).Sub(w.App.Auth.Now()))
	s := site{Firm: w.NewFirm(t)}
	s.customer = kit.ID(s.Create("create_contact", `{"name":"Ana Sousa"}`))
	s.project = s.newProject("Bathroom")
	s.rui = s.AddMember(`{"name":"Rui","role":"member","hourlyCost":"15","hourlyRate":"25"}`)
	return s
}

func (s site) newProject(name string) string {
	s.T.Helper()
	return kit.ID(s.Create("create_project", `{"name":%q,"customerId":%q}`, name, s.customer))
}

// hours tries to record Rui's hours; fields are JSON members.
func (s site) hours(fields string) kit.Outcome {
	s.T.Helper()
	return s.Try("create_time_entry", kit.Fresh(`{"memberId":%q,%s}`), s.rui, fields)
}

func (s site) judge(approve bool, entries ...gjson.Result) error {
	var shown []record.VersionRef
	for _, entry := range entries {
		shown = append(shown, kit.SeenOf(entry))
	}
	return crew.JudgeHours(s.T.Context(), s.Person(), approve, shown...)
}

// draft makes a quote or an invoice of one line for the site; fields are further JSON members, each with its comma.
func (s site) draft(kind, price, fields string) gjson.Result {
	s.T.Helper()
	return s.Create("create_"+kind+"_draft", `{%s"customerId":%q,"projectId":%q,"editor":{"positions":[{"title":"Work","unitPrice":%q}]}}`,
		fields, s.customer, s.project, price)
}

func (s site) get(tool string, of gjson.Result) gjson.Result {
	s.T.Helper()
	return s.Call(tool, `{"id":%q}`, kit.ID(of))
}

// entry reads a time entry as it is now.
func (s site) entry(of gjson.Result) gjson.Result {
	return s.Do("GET", "/v1/time-entries/"+kit.ID(of), "").JSON()
}

func quoted[S ~string](values ...S) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = strconv.Quote(string(value))
	}
	return "[" + strings.Join(texts, ",") + "]"
}

// repeated returns a JSON array of n values.
func repeated(n int, value func(i int) string) string {
	values := make([]string, n)
	for i := range values {
		values[i] = value(i)
	}
	return "[" + strings.Join(values, ",") + "]"
}

// inBulk commits what a test needs hundreds of, faster than as many calls would.
func inBulk[R model.Record](s site, kind *record.Kind[R], n int, build func(i int) R) {
	s.T.Helper()
	for first := 0; first < n; first += 500 {
		kit.Check(s.T, s.Person().Mutate(s.T.Context(), func(c *access.Change) error {
			c.Bulk = true
			var (
				records []R
				wanted  []store.Key
			)
			for i := first; i < min(n, first+500); i++ {
				records = append(records, build(i))
				wanted = append(wanted, kind.Wanted(c.Tenant, records[i-first])...)
			}
			_, err := c.Get(s.T.Context(), record.Distinct(wanted)...)
			for _, value := range records {
				err = errors.Join(err, kind.Insert(s.T.Context(), c, value))
			}
			return err
		}))
	}
}

// mark takes a person's step on a document as it is now.
func (s site) mark(doc gjson.Result, status model.DocumentStatus) {
	s.T.Helper()
	kit.Check(s.T, sales.Mark(s.T.Context(), s.Person(), kit.SeenOf(s.get("get_document", doc)), status))
}
