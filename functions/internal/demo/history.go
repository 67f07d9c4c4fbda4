package demo

import (
	"context"
	"fmt"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/office/purchases"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// job is a project and its accepted quote. Its methods act on the script's present day.
type job struct {
	*script
	project record.VersionRef
	quote   model.ID
}

// win takes a job from a new customer to an accepted quote. quote is its JSON members.
func (j *job) win(customer, name, reference, quote string) {
	client := add(j.script, contacts.Kind, `{"roles":["customer"],%s}`, customer)
	j.project = add(j.script, projects.Kind, `{"name":%q,"reference":%q,"customerId":%q,"status":"in_progress"}`, name, reference, client.ID)
	draft := write(j.script, sales.CreateDocument, `{"type":"quote","title":%q,"customerId":%q,"projectId":%q,%s}`, name, client.ID, j.project.ID, quote)
	j.issue(draft, model.Accepted)
	j.quote = draft.ID
}

// draftInvoice bills the quote in the way that some JSON members say.
func (j *job) draftInvoice(title, how string) record.VersionRef {
	return write(j.script, sales.CreateDocument, `{"type":"invoice","title":%q,"sourceDocumentId":%q%s}`, title, j.quote, how)
}

// bill also sends the invoice and has the certified program issue it.
func (j *job) bill(title, how string) record.VersionRef {
	return j.send(j.draftInvoice(title, how), "FT")
}

func (s *script) send(doc record.VersionRef, series string) record.VersionRef {
	s.issue(doc, model.Sent)
	doc.Version += 2
	s.issued[series]++
	s.do(func() error {
		return payments.SetFiscalNumber(s.ctx, s.owner, doc, fmt.Sprintf("%s DEMO/%d", series, s.issued[series]))
	})
	return doc
}

// pay records a transfer of some per cent of what is open.
func (s *script) pay(invoice record.VersionRef, percent int64) {
	s.do(func() error {
		doc, _, err := sales.Documents.Load(s.ctx, s.session.Tenant, s.session.Tenant, invoice.ID)
		if err == nil {
			amount := doc.BalanceOn(s.session.Today()).Open.Percent(money.Int(percent)).Cents()
			add(s, payments.Kind, `{"invoiceId":%q,"amount":%q,"method":"transfer"}`, invoice.ID, amount)
		}
		return err
	})
}

// buy records today's bill of a supplier, on thirty days' terms. Only the last six weeks' are unpaid.
func (s *script) buy(supplier, project model.ID, net int64, description string) {
	s.issued["bills"]++
	today, amount := s.session.Today(), money.Int(net).Cents()
	bill := &model.Purchase{
		SupplierID: supplier, ProjectID: project, Net: amount, Description: description,
		Number: fmt.Sprintf("FT A/%d", 400+17*s.issued["bills"]), DueDate: today.AddDays(30),
	}
	// A subcontractor's VAT is self-assessed.
	if supplier != s.plumber {
		bill.VAT = amount.Percent(money.Int(23)).Cents()
	}
	if s.daysAgo > 42 {
		bill.PaidDate = bill.DueDate
	}
	s.do(func() error {
		_, err := purchases.Kind.Create(s.ctx, s.session, bill, string(model.NewID()))
		return err
	})
}

// worked logs and approves the working days that have just passed.
func (j *job) worked(days int, members ...model.ID) {
	hours := crew.Hours{MemberIDs: members, ProjectID: j.project.ID, Start: "08:00", End: "17:00", BreakMinutes: 60}
	for day := j.session.Today().AddDays(-1); len(hours.Dates) < days; day = day.AddDays(-1) {
		if !j.session.Org.IsDayOff(day) {
			hours.Dates = append(hours.Dates, day)
		}
	}
	j.do(func() error {
		if _, err := crew.LogHours(j.ctx, j.session, hours, string(model.NewID())); err != nil {
			return err
		}
		entries, err := crew.TimeEntries.Tagged(j.ctx, j.session.Tenant, record.Facet("status", model.TimeRecorded))
		shown := make([]record.VersionRef, len(entries))
		for i, entry := range entries {
			shown[i] = record.VersionRef{ID: entry.ID, Version: entry.Version}
		}
		if err != nil {
			return err
		}
		return crew.JudgeHours(j.ctx, j.owner, true, shown...)
	})
}

func (j *job) complete() {
	patch(j.script, `{"status":"completed"}`, func(ctx context.Context, edit schema.Patch[*model.Project]) (*model.Project, error) {
		return projects.Kind.Update(ctx, j.session, j.project, edit)
	})
}

// halfYear plays the months before this week, in the order of their days, so that references run as they would.
func (s *script) halfYear() {
	events := map[int][]func(){}
	on := func(daysAgo int, event func()) { events[daysAgo] = append(events[daysAgo], event) }
	for _, story := range []func(schedule){s.facade, s.house, s.roof, s.shop, s.office} {
		story(on)
	}
	for ; s.daysAgo > 0; s.daysAgo-- {
		for _, event := range events[s.daysAgo] {
			event()
		}
	}
}
