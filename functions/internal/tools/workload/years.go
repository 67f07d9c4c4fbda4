package workload

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/reports"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// Past is the years that a firm has worked. Each job takes a team one day, and has
// two quotes, two invoices, an assignment, a purchase and the team's hours.
type Past struct {
	Years, DaysAYear, Teams int
	// OpenDays are the last ones, whose quotes are unanswered, invoices and purchases unpaid, and hours unapproved.
	OpenDays int
}

// TeamSize is how many members a team has.
const TeamSize = 10

// Jobs is the total.
func (p Past) Jobs() int { return p.Years * p.DaysAYear * p.Teams }

// Live takes the firm through its past, by the operations and steps themselves, and then puts its clock back to now.
func (f *Firm) Live(past Past) {
	now := f.App.Auth.Now
	defer func() { f.App.Auth.Now = now }()
	teams := make([]string, past.Teams)
	for i := range teams {
		teams[i] = Rows(TeamSize, f.hire)
	}
	today, days := model.Zone("Europe/Lisbon").DateOf(now()), past.Years*past.DaysAYear
	for left := days; left > 0 && f.Err() == nil; left-- {
		date := today.AddDays(-1 - (left-1)*365/past.DaysAYear)
		f.App.Auth.Now = func() time.Time { return date.Time().Add(12 * time.Hour) }
		f.IDs["contact"] = f.Create("create_contact", f.contact())
		open := left <= past.OpenDays
		for _, team := range teams {
			f.job(date, team, open)
		}
		if !open {
			f.approveHours(date)
		}
	}
}

// asOwner takes a person's step, unless something has failed.
func (f *Firm) asOwner(step func(*access.Person) error) {
	if f.Err() != nil {
		return
	}
	owner, err := f.App.Auth.PersonAt(f.ctx, f.Owner)
	if err == nil {
		err = step(owner)
	}
	f.fail(err)
}

func (f *Firm) hire() (quotedID string) {
	n := f.next()
	f.asOwner(func(owner *access.Person) error {
		member := model.Member{Name: pick(givenNames, n) + " " + pick(surnames, n), Role: model.RoleMember, HourlyCost: money.FromCents(1100 + int64(n%500))}
		hired, err := crew.AddMember(f.ctx, owner, member, string(model.NewID()))
		if err == nil {
			quotedID = strconv.Quote(string(hired.ID))
		}
		return err
	})
	return quotedID
}

func (f *Firm) job(date model.Date, team string, open bool) {
	f.IDs["project"] = f.Create("create_project", `{"name":"Obra $n","customerId":"$contact"}`)
	offer := func(answer model.DocumentStatus) string {
		id := f.Create("create_quote_draft", "{"+document(4)+"}")
		f.Issue(id, answer)
		return id
	}
	offer(record.Choose(open, model.Sent, model.Rejected))
	accepted := offer(model.Accepted)
	for _, share := range []string{`,"percent":"40"`, ``} {
		invoice := f.Call("create_invoice_draft", f.Fill(creating(`{"sourceDocumentId":"`+accepted+`"`+share+`}`)))
		seen := record.VersionRef{ID: model.ID(invoice.Get("id").Str), Version: 2}
		f.Issue(string(seen.ID))
		if !open {
			f.asOwner(func(owner *access.Person) error {
				return payments.SetFiscalNumber(f.ctx, owner, seen, f.Fill("FT A/$n"))
			})
			f.Create("create_payment", fmt.Sprintf(`{"invoiceId":%q,"amount":%s}`, seen.ID, invoice.Get("totals.gross").Raw))
		}
	}
	f.Create("create_assignment", fmt.Sprintf(`{"memberIds":%s,"projectId":"$project","start":%[2]q,"end":%[2]q}`, team, date))
	f.Create("log_hours", fmt.Sprintf(`{"memberIds":%s,"projectId":"$project","dates":[%q],"minutes":480}`, team, date))
	f.Create("create_purchase", fmt.Sprintf(`{"supplierId":"$contact","projectId":"$project","net":"100","vat":"23","paidDate":%q}`, record.Choose(open, "", date)))
	if !open {
		project := f.Call("get_project", f.Fill(`{"id":"$project"}`))
		f.Call("update_project", f.Fill(`{"id":"$project","version":`+project.Get("version").Raw+`,"patch":{"status":"completed"}}`))
	}
}

func (f *Firm) approveHours(date model.Date) {
	f.asOwner(func(owner *access.Person) error {
		entries, err := crew.TimeEntries.Tagged(f.ctx, owner.Tenant(), record.Facet("status", model.TimeRecorded))
		var shown []record.VersionRef
		for _, entry := range entries {
			if entry.Date == date {
				shown = append(shown, record.VersionRef{ID: entry.ID, Version: entry.Version})
			}
		}
		if err != nil {
			return err
		}
		return crew.JudgeHours(f.ctx, owner, true, shown...)
	})
}

// Question is a call that answers something in one go.
type Question struct{ Name, Tool, Args string }

// Questions returns the overview, and each report in each grouping: of last month and of the twelve that it ends, where it takes a period.
func (f *Firm) Questions() []Question {
	today := model.Zone("Europe/Lisbon").DateOf(f.App.Auth.Now())
	last := model.Date(today.Month() + "-01").AddDays(-1)
	months := slices.Collect(model.Days{First: last.AddDays(-350), Last: last}.Months())
	questions := []Question{{"overview", "get_overview", "{}"}}
	ask := func(q reports.Query, period string) {
		by := record.Choose(len(q.Report.Groupings()) > 1, "by "+string(q.GroupBy), "")
		questions = append(questions, Question{record.Joined(string(q.Report), by, period), "get_report", string(codec.Encode(q))})
	}
	for _, name := range reports.Report("").Values() {
		q := reports.Query{Report: reports.Report(name)}
		if slices.Contains([]reports.Report{reports.Receivables, reports.Payables, reports.Projects}, q.Report) {
			ask(q, "")
			continue
		}
		for _, q.GroupBy = range record.Choose(q.Report == reports.Quotes, []reports.Grouping{""}, q.Report.Groupings()) {
			q.Period = record.Period{From: months[len(months)-1].First, To: last}
			ask(q, "a month")
			q.From = months[0].First
			ask(q, "a year")
		}
	}
	return questions
}
