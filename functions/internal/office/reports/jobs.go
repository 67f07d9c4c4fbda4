package reports

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/office/tallies"
	"github.com/aedifica/aedifica/functions/internal/record"
)

var (
	// A job that is only hoped for runs as soon as it has money or hours, whether or not anyone has moved it on.
	hopedFor = []model.ProjectStatus{model.ProjectLead, "quoted"}
	notEnded = append([]model.ProjectStatus{"won", "in_progress", "on_hold"}, hopedFor...)
)

// unended returns the projects that are neither completed, lost nor archived.
func unended(ctx context.Context, s *record.Session) ([]*model.Project, error) {
	found, err := projects.Kind.Tagged(ctx, s.Tenant, record.FacetEach("status", notEnded)...)
	return slices.DeleteFunc(found, func(p *model.Project) bool { return p.Archived }), err
}

// running reports whether a project, which has its summary, is under way.
func running(p *model.Project) bool {
	begun := p.Summary.Revenue.Sign() != 0 || p.Summary.Cost.Sign() != 0 || p.Summary.MinutesBooked != 0
	return !p.Archived && slices.Contains(notEnded, p.Status) && (begun || !slices.Contains(hopedFor, p.Status))
}

// worstMarginFirst puts last the projects whose margin is unknown.
func worstMarginFirst(a, b *model.Project) int {
	unknown := func(p *model.Project) int { return record.Choose(p.Summary.Margin.IsSet(), 0, 1) }
	return cmp.Or(cmp.Compare(unknown(a), unknown(b)), a.Summary.Margin.Cmp(b.Summary.Margin.Decimal), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
}

// activeIn returns the projects that won a quote, or had an invoice, hours or a purchase, in a period.
func activeIn(ctx context.Context, s *record.Session, period model.Days) ([]model.ID, error) {
	var group errgroup.Group
	all := []tallies.Series{tallies.Answers, tallies.Sales, tallies.Hours, tallies.Purchases}
	found := make([]map[model.ID]bool, len(all))
	for i, series := range all {
		found[i] = map[model.ID]bool{}
		group.Go(func() error {
			return series.Each(ctx, s.Tenant, period, nil, func(sum tallies.Sum) {
				if sum.Project != "" && (series != tallies.Answers || sum.Class == string(model.Accepted)) {
					found[i][sum.Project] = true
				}
			})
		})
	}
	err := group.Wait()
	var ids []model.ID
	for _, active := range found {
		ids = slices.AppendSeq(ids, maps.Keys(active))
	}
	return record.Distinct(ids), err
}

// choosesJobs reports whether a query names its jobs, by id or by a period, so that their status does not matter.
func (q Query) choosesJobs() bool { return q.ProjectID != "" || q.Period != record.Period{} }

func (q Query) chosenJobs(ctx context.Context, s *record.Session) (jobs []*model.Project, err error) {
	ids := []model.ID{q.ProjectID}
	if q.Period != (record.Period{}) {
		if ids, err = activeIn(ctx, s, q.Days()); err != nil {
			return nil, err
		}
	}
	found, err := projects.Kind.GetMany(ctx, s, slices.DeleteFunc(ids, func(id model.ID) bool { return !matches(q.ProjectID, id) })...)
	return slices.Collect(maps.Values(found)), err
}

// margins reports on the running jobs, or on those that the query chooses. A job's figures are those of its whole life.
func margins(ctx context.Context, s *record.Session, q Query) (result Result, err error) {
	jobs, err := record.Choose(q.choosesJobs(), q.chosenJobs, unended)(ctx, s)
	jobs = slices.DeleteFunc(jobs, func(p *model.Project) bool { return !matches(q.CustomerID, p.CustomerID) })
	if err == nil {
		err = projects.Summarize(ctx, s, jobs...)
	}
	if err != nil {
		return result, err
	}
	jobs = slices.DeleteFunc(jobs, func(p *model.Project) bool { return !q.choosesJobs() && !running(p) })
	slices.SortFunc(jobs, worstMarginFirst)

	total := Figures{Count: new(len(jobs)), Revenue: zero, Cost: zero, Spent: zero, Unbilled: zero}
	if len(jobs) == 0 {
		total.Margin = zero
	}
	for _, job := range jobs {
		sum := job.Summary
		result.Rows = append(result.Rows, &Row{
			ProjectID: job.ID, ProjectName: job.Name, CustomerID: job.CustomerID, Status: string(job.Status),
			Figures: Figures{
				Revenue: sum.Revenue, Cost: sum.Cost, Spent: sum.Actual.Total(), Margin: sum.Margin, Unbilled: sum.Unbilled,
				Uncosted: sum.Uncosted, MinutesUncosted: int(sum.MinutesUncosted),
			},
		})
		total.Spent, total.MinutesUncosted = total.Spent.Plus(sum.Actual.Total()), total.MinutesUncosted+int(sum.MinutesUncosted)
		total.Revenue, total.Cost, total.Unbilled = total.Revenue.Plus(sum.Revenue), total.Cost.Plus(sum.Cost), total.Unbilled.Plus(sum.Unbilled)
		if sum.Margin.IsSet() {
			total.Margin = total.Margin.Plus(sum.Margin)
		}
		if sum.Uncosted.IsSet() {
			total.Uncosted = total.Uncosted.Plus(sum.Uncosted)
		}
	}
	result.Totals = total
	return result, nil
}

func oldestFirst(a, b *model.Document) int {
	return cmp.Or(cmp.Compare(a.IssueDate, b.IssueDate), cmp.Compare(a.Reference, b.Reference))
}

// quotes lists all that await an answer. The period is that of the won and the lost.
func quotes(ctx context.Context, s *record.Session, q Query) (result Result, err error) {
	var (
		group   errgroup.Group
		waiting []*model.Document
	)
	group.Go(func() (err error) {
		waiting, err = sales.Documents.Tagged(ctx, s.Tenant, model.TagUnanswered)
		return err
	})
	group.Go(func() (err error) { result.Totals.Won, result.Totals.Lost, err = answered(ctx, s, q); return err })
	err = group.Wait()
	slices.SortFunc(waiting, oldestFirst)
	today, net := s.Today(), zero
	for _, quote := range waiting {
		if !matches(q.CustomerID, quote.CustomerID) || !matches(q.ProjectID, quote.ProjectID) {
			continue
		}
		net = net.Plus(quote.Totals.Net)
		result.Rows = append(result.Rows, &Row{
			ID: quote.ID, Reference: quote.Reference, Title: quote.Title, CustomerID: quote.CustomerID, ProjectID: quote.ProjectID,
			Status: string(quote.Status), IssueDate: quote.IssueDate, ValidUntil: quote.ValidUntil,
			Expired: quote.ValidUntil != "" && quote.ValidUntil < today, DaysWaiting: max(0, quote.IssueDate.DaysUntil(today)),
			Figures: Figures{Net: quote.Totals.Net},
		})
	}
	result.Totals.Count, result.Totals.Net = new(len(result.Rows)), net
	return result, err
}
