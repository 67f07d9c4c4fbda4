package reports

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/office/purchases"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/office/tallies"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

func earliestFirst(a, b *Item) int { return soonerFirst(a.Date, b.Date) }

func (v *survey) sort(compare func(a, b *Item) int, subjects ...Subject) {
	for _, subject := range subjects {
		slices.SortStableFunc(v.topics[subject].Items, compare)
	}
}

func (v *survey) document(doc *model.Document, amount money.Amount, date model.Date) *Item {
	return &Item{
		ID: doc.ID, Title: record.Joined(cmp.Or(doc.Reference, doc.FiscalNumber, doc.Title), printedCustomer(doc)), Amount: amount, Date: date,
		URL: sales.Documents.URL(v.Session, doc.ID), party: model.ContactName(doc.CustomerID, nil),
	}
}

// extraBrief is as much of an extra as an item shows.
type extraBrief struct {
	ID        model.ID   `json:"id"`
	ProjectID model.ID   `json:"projectId"`
	Title     string     `json:"title"`
	Date      model.Date `json:"date"`
	Archived  bool       `json:"archived"`
	Totals    struct {
		Net money.Amount `json:"net"`
	} `json:"totals"`
}

func (v *survey) extra(extra *extraBrief) *Item {
	return &Item{
		ID: extra.ID, Title: extra.Title, Amount: extra.Totals.Net, Date: extra.Date,
		URL: sales.Extras.URL(v.Session, extra.ID), party: model.ProjectName(extra.ProjectID, nil),
	}
}

// requests lists what is asked, the oldest first. An item's id is that of the record that it is about.
func (v *survey) requests(ctx context.Context) error {
	requests, err := approvals.Kind.Tagged(ctx, v.Tenant, approvals.TagOpen)
	if err != nil || len(requests) == 0 {
		return err
	}
	topicOf := func(request *model.Request) Subject {
		return record.Choose(request.Decided(), ConfirmedRequests, PendingRequests)
	}
	asked, places := map[model.Action][]model.ID{}, map[Subject]int{}
	slices.Reverse(requests)
	requests = slices.DeleteFunc(requests, func(request *model.Request) bool {
		// Hours add nothing to the sum, so those that are not shown are only counted.
		if places[topicOf(request)]++; request.Action == model.ActionApproveTime && places[topicOf(request)] > v.few {
			v.topics[topicOf(request)].Count++
			return true
		}
		asked[request.Action] = append(asked[request.Action], request.EntityID)
		return false
	})
	var (
		group  errgroup.Group
		docs   map[model.ID]*model.Document
		extras map[model.ID]*extraBrief
		hours  map[model.ID]*model.TimeEntry
	)
	group.Go(func() (err error) {
		docs, err = record.LoadMany[*model.Document](ctx, v.Tenant, v.Tenant, store.Documents, slices.Concat(asked[model.ActionFinalize], asked[model.ActionSend]))
		return err
	})
	group.Go(func() (err error) {
		extras, err = record.LoadMany[*extraBrief](ctx, v.Tenant, v.Tenant, store.Extras, asked[model.ActionSend])
		return err
	})
	group.Go(func() (err error) {
		hours, err = record.LoadMany[*model.TimeEntry](ctx, v.Tenant, v.Tenant, store.TimeEntries, asked[model.ActionApproveTime])
		return err
	})
	err = group.Wait()
	for _, request := range requests {
		item := &Item{}
		if doc := docs[request.EntityID]; doc != nil {
			item = v.document(doc, doc.Totals.Net, "")
		} else if extra := extras[request.EntityID]; extra != nil {
			item = v.extra(extra)
		} else if entry := hours[request.EntityID]; entry != nil {
			item = &Item{ID: entry.ID, Minutes: entry.Minutes, Date: entry.Date, party: model.MemberName(entry.MemberID, nil)}
		}
		item.Title, item.URL = record.Joined(steps[request.Action].In(v.Org.Language), item.Title), approvals.Kind.URL(v.Session, request.ID)
		v.topics[topicOf(request)].add(item)
	}
	return err
}

// returned finds the drafts that came back to the assistant, and that nobody has been asked about since.
func (v *survey) returned(ctx context.Context) error {
	returns, err := approvals.Returned(ctx, v.Session)
	if err != nil || len(returns) == 0 {
		return err
	}
	var (
		ids, ofHours []model.ID
		hours        map[model.ID]*model.TimeEntry
		group        errgroup.Group
		docs         map[model.ID]*model.Document
		asked        map[model.ID]bool
	)
	for _, back := range returns {
		if back.HoursOn > 0 {
			ofHours = append(ofHours, back.EntityID)
		} else {
			ids = append(ids, back.EntityID)
		}
	}
	group.Go(func() (err error) {
		hours, err = record.LoadMany[*model.TimeEntry](ctx, v.Tenant, v.Tenant, store.TimeEntries, ofHours)
		return err
	})
	group.Go(func() (err error) {
		docs, err = record.LoadMany[*model.Document](ctx, v.Tenant, v.Tenant, store.Documents, ids)
		return err
	})
	group.Go(func() (err error) {
		asked, err = approvals.Asked(ctx, v.Session, slices.Concat(ids, ofHours))
		return err
	})
	err = group.Wait()
	for _, back := range returns {
		if entry := hours[back.EntityID]; entry != nil && entry.Version == back.HoursOn && !asked[entry.ID] {
			v.topics[ReturnedDrafts].add(&Item{
				ID: entry.ID, Minutes: entry.Minutes, Date: entry.Date, Note: back.Said,
				URL: crew.WeekURL(v.Session, entry.Date), party: model.MemberName(entry.MemberID, nil),
			})
		}
		// A note on the present version is still to be heeded, whatever is pending.
		if doc := docs[back.EntityID]; doc != nil && doc.Status == model.Draft && !doc.Archived && (!asked[doc.ID] || back.NoteOn == doc.Version) {
			item := v.document(doc, doc.Totals.Net, "")
			item.Note = back.Said
			v.topics[ReturnedDrafts].add(item)
		}
	}
	return err
}

// expiringDays is how near its end a quote comes before the older ones.
const expiringDays = 7

func (v *survey) documents(ctx context.Context) error {
	docs, err := sales.Documents.Tagged(ctx, v.Tenant, model.TagUnpaid, model.TagRefund, model.TagToIssue, model.TagUnanswered)
	slices.SortFunc(docs, oldestFirst)
	for _, doc := range docs {
		if doc.AwaitsAnswer() {
			v.topics[UnansweredQuotes].add(v.document(doc, doc.Totals.Net, doc.ValidUntil))
		}
		if doc.AwaitsIssue() {
			v.topics[InvoicesToIssue].add(v.document(doc, record.Choose(doc.Type == model.CreditNote, zero.Minus(doc.Totals.Gross), doc.Totals.Gross), doc.IssueDate))
		}
		if !doc.Collectible() {
			continue
		}
		if overdue := doc.BalanceOn(v.today).Overdue; overdue.Sign() > 0 {
			v.topics[OverdueInvoices].add(v.document(doc, overdue, v.today.AddDays(-doc.DaysLate(v.today))))
		}
		if refund := doc.Debt().Refund; refund.Sign() > 0 {
			v.topics[RefundsDue].add(v.document(doc, refund, ""))
		}
		if due := doc.RetentionDueOn(v.today); due.Sign() > 0 {
			v.topics[RetentionDue].add(v.document(doc, due, doc.RetentionReleaseDate))
		}
	}
	v.sort(earliestFirst, OverdueInvoices, RetentionDue)
	soon := model.Days{First: v.today, Last: v.today.AddDays(expiringDays)}
	v.sort(func(a, b *Item) int {
		return soonerFirst(record.Choose(soon.Has(a.Date), a.Date, ""), record.Choose(soon.Has(b.Date), b.Date, ""))
	}, UnansweredQuotes)
	v.warnings = warnOfUntracked(v.Session, docs)
	return err
}

func (v *survey) job(job *model.Project, amount money.Amount) *Item {
	return &Item{ID: job.ID, Title: job.Name, Amount: amount, URL: projects.Kind.URL(v.Session, job.ID), party: model.ContactName(job.CustomerID, nil)}
}

func (v *survey) losses(ctx context.Context) error {
	jobs, err := unended(ctx, v.Session)
	if err == nil {
		err = projects.Summarize(ctx, v.Session, jobs...)
	}
	if err != nil {
		return err
	}
	slices.SortFunc(jobs, worstMarginFirst)
	for _, job := range jobs {
		if job.Summary.Margin.Sign() < 0 && running(job) {
			v.topics[LosingJobs].add(v.job(job, job.Summary.Margin))
		}
	}
	return nil
}

// unbilled leaves archived projects out, so that a job which will never be billed can be put away.
func (v *survey) unbilled(ctx context.Context) error {
	byProject, byQuote, err := tallies.Unbilled(ctx, v.Tenant)
	if err != nil {
		return err
	}
	largest := slices.SortedFunc(maps.Keys(byQuote), func(a, b model.ID) int { return cmp.Or(cmp.Compare(byQuote[b], byQuote[a]), cmp.Compare(a, b)) })
	var (
		group  errgroup.Group
		jobs   map[model.ID]*model.Project
		quotes map[model.ID]*model.Document
	)
	group.Go(func() (err error) {
		jobs, err = record.LoadMany[*model.Project](ctx, v.Tenant, v.Tenant, store.Projects, slices.Collect(maps.Keys(byProject)))
		return err
	})
	group.Go(func() (err error) {
		quotes, err = record.LoadMany[*model.Document](ctx, v.Tenant, v.Tenant, store.Documents, largest[:min(len(largest), v.few)])
		return err
	})
	err = group.Wait()
	topic := v.topics[UnbilledWork]
	for _, id := range slices.Sorted(maps.Keys(jobs)) {
		if !jobs[id].Archived {
			topic.add(v.job(jobs[id], money.FromCents(byProject[id])))
		}
	}
	for _, id := range largest {
		// One that was not read comes after all that are shown.
		topic.add(v.document(cmp.Or(quotes[id], &model.Document{}), money.FromCents(byQuote[id]), ""))
	}
	v.sort(func(a, b *Item) int { return largerFirst(a.Amount, b.Amount) }, UnbilledWork)
	return err
}

func (v *survey) extras(ctx context.Context) error {
	extras, err := record.TaggedAs[*extraBrief](ctx, v.Tenant, store.Extras, record.Facet("status", model.ExtraProposed))
	for _, extra := range slices.Backward(extras) {
		if !extra.Archived {
			v.topics[ProposedExtras].add(v.extra(extra))
		}
	}
	v.sort(earliestFirst, ProposedExtras)
	return err
}

// hours counts entries, and has an item for each week.
func (v *survey) hours(ctx context.Context) error {
	weeks, err := tallies.WaitingWeeks(ctx, v.Tenant)
	topic := v.topics[HoursToApprove]
	for i, week := range weeks {
		if topic.Count, topic.Minutes = topic.Count+week.Count, topic.Minutes+week.Minutes; i < v.few {
			title := msgWeekOf.With(week.Monday.Format(v.Org.Language)).In(v.Org.Language)
			topic.Items = append(topic.Items, &Item{Title: title, Minutes: week.Minutes, URL: crew.WeekURL(v.Session, week.Monday)})
		}
	}
	return err
}

func (v *survey) purchases(ctx context.Context) error {
	bills, err := purchases.Kind.Tagged(ctx, v.Tenant, model.TagUnassigned, model.TagUnpaid)
	for _, bill := range slices.Backward(bills) {
		item := func(amount money.Amount, date model.Date) *Item {
			return &Item{
				ID: bill.ID, Title: cmp.Or(bill.Number, bill.Description), Amount: amount, Date: date,
				URL: purchases.Kind.URL(v.Session, bill.ID), party: model.ContactName(bill.SupplierID, nil),
			}
		}
		if bill.Unassigned() {
			v.topics[PurchasesToAssign].add(item(bill.Net, bill.Date))
		}
		if bill.Unpaid() {
			v.topics[PurchasesToPay].add(item(bill.Gross(), bill.DueDate))
		}
	}
	v.sort(earliestFirst, PurchasesToAssign, PurchasesToPay)
	return err
}

// clashes has an item for each member and set of assignments that clash, on the first day that they do.
func (v *survey) clashes(ctx context.Context) error {
	plans, err := crew.Plan(ctx, v.Session, model.WeekOf(v.today))
	for _, plan := range plans {
		var last []*model.Assignment
		for _, day := range plan.Days {
			if len(day.Clashes) == 0 || slices.Equal(day.Clashes, last) {
				continue
			}
			last = day.Clashes
			parts := []string{plan.Member.Name}
			for _, a := range day.Clashes {
				parts = append(parts, crew.Describe(a, v.Org.Language))
			}
			v.topics[Clashes].add(&Item{Title: record.Joined(parts...), Date: day.Date, URL: crew.PlanURL(v.Session, day.Date)})
		}
	}
	v.sort(earliestFirst, Clashes)
	return err
}
