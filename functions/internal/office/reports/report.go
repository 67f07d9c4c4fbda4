// Package reports answers a firm's questions in one call each: the overview of
// what needs attention, and the reports. They read tallies and what is still
// open, so their cost follows the answer and not the firm's age.
package reports

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Report names a report.
type Report string

// The reports.
const (
	Receivables  Report = "receivables"
	Payables     Report = "payables"
	Projects     Report = "projects"
	Quotes       Report = "quotes"
	Hours        Report = "hours"
	Sales        Report = "sales"
	Purchases    Report = "purchases"
	Availability Report = "availability"
)

// Values lists the reports.
func (Report) Values() []string {
	return codec.Strings(Receivables, Payables, Projects, Quotes, Hours, Sales, Purchases, Availability)
}

// Grouping is what a report has a row for.
type Grouping string

// The groupings.
const (
	ByMember   Grouping = "member"
	ByProject  Grouping = "project"
	ByDay      Grouping = "day"
	ByWeek     Grouping = "week"
	ByMonth    Grouping = "month"
	ByCustomer Grouping = "customer"
	ByVATRate  Grouping = "vatRate"
	BySupplier Grouping = "supplier"
	ByCostKind Grouping = "costKind"
)

// Values lists the groupings.
func (Grouping) Values() []string {
	return codec.Strings(ByMember, ByProject, ByDay, ByWeek, ByMonth, ByCustomer, ByVATRate, BySupplier, ByCostKind)
}

// Query asks for a page of a report.
type Query struct {
	Report Report `json:"report" is:"required"`
	record.Period
	ProjectID  model.ID `json:"projectId,omitzero"`
	CustomerID model.ID `json:"customerId,omitzero"`
	MemberID   model.ID `json:"memberId,omitzero"`
	GroupBy    Grouping `json:"groupBy,omitzero"`
	Limit      int      `json:"limit,omitzero" is:"min=1,max=100"`
	Cursor     string   `json:"cursor,omitzero"`
}

// Result is a page of a report. Its totals cover the whole selection.
type Result struct {
	Rows   []*Row  `json:"rows"`
	Totals Figures `json:"totals"`
	// DaysOff are those days of an availability report on which the firm does not normally work.
	DaysOff    []model.Date    `json:"daysOff,omitzero"`
	Warnings   []model.Warning `json:"warnings,omitzero"`
	NextCursor string          `json:"nextCursor,omitzero"`
}

// definition is one report.
type definition struct {
	// filters name the arguments that narrow it, and the first of groupings is its default.
	filters   []string
	groupings []Grouping
	// run returns every row in order. Only those on the page are then given their names.
	run func(context.Context, *record.Session, Query) (Result, error)
}

var (
	jobFilters  = []string{"from", "to", "projectId", "customerId"}
	definitions = map[Report]definition{
		Receivables:  {jobFilters, []Grouping{ByCustomer}, receivables},
		Payables:     {jobFilters, []Grouping{BySupplier}, payables},
		Projects:     {jobFilters, []Grouping{ByProject}, margins},
		Quotes:       {jobFilters, nil, quotes},
		Hours:        {append(slices.Clone(jobFilters), "memberId"), []Grouping{ByMember, ByProject, ByDay, ByWeek, ByMonth}, hours},
		Sales:        {jobFilters, []Grouping{ByMonth, ByCustomer, ByProject, ByVATRate}, sold},
		Purchases:    {jobFilters, []Grouping{ByMonth, BySupplier, ByProject, ByCostKind}, bought},
		Availability: {[]string{"from", "to", "memberId"}, []Grouping{ByMember}, availability},
	}
)

// Groupings lists what the report can have a row for. The first is its default.
func (r Report) Groupings() []Grouping { return definitions[r].groupings }

// Filters names the arguments that narrow the report.
func (r Report) Filters() []string { return definitions[r].filters }

// check refuses an argument that the report would ignore, since the answer would then pass for a narrower one.
func (q Query) check() error {
	var problems fault.Problems
	for _, given := range [][2]string{
		{"from", string(q.From)}, {"to", string(q.To)},
		{"projectId", string(q.ProjectID)}, {"customerId", string(q.CustomerID)}, {"memberId", string(q.MemberID)},
	} {
		if given[1] != "" && !slices.Contains(q.Report.Filters(), given[0]) {
			problems.Add(given[0], msgNotAFilter.With(q.Report, strings.Join(q.Report.Filters(), ", ")))
		}
	}
	switch groupings := q.Report.Groupings(); {
	case q.GroupBy == "" || slices.Contains(groupings, q.GroupBy):
	case len(groupings) < 2:
		problems.Add("groupBy", msgNoGroupings.With(q.Report))
	default:
		problems.Add("groupBy", msgGroupings.With(q.Report, strings.Join(codec.Strings(groupings...), ", ")))
	}
	return cmp.Or(problems.Err(), q.Check())
}

// checkLinks keeps a mistyped id from being answered with zeros.
func (q Query) checkLinks(ctx context.Context, s *record.Session) error {
	return s.Rehearse(func(c *access.Change) error {
		return record.CheckLinks(ctx, c, []record.Link{
			record.LinkTo("projectId", store.Projects, q.ProjectID),
			record.LinkTo("customerId", store.Contacts, q.CustomerID),
			record.LinkTo("memberId", store.Members, q.MemberID),
		})
	})
}

// matches reports whether an id passes a filter, which may be absent.
func matches(filter, id model.ID) bool { return filter == "" || filter == id }

const defaultLimit = 60

// Get returns a page of a report.
func Get(ctx context.Context, s *record.Session, q Query) (result Result, err error) {
	if err := q.check(); err != nil {
		return result, err
	}
	if groupings := q.Report.Groupings(); len(groupings) > 0 {
		q.GroupBy = cmp.Or(q.GroupBy, groupings[0])
	}
	selection := q
	selection.Limit, selection.Cursor = 0, ""
	bound := s.Bind("report", string(codec.Encode(selection)))
	place, err := bound.Place(q.Cursor)
	if err != nil {
		return result, err
	}
	first, err := strconv.Atoi(cmp.Or(place, "0"))
	if err != nil || first < 0 {
		return result, record.ErrBadCursor()
	}
	var group errgroup.Group
	group.Go(func() error { return q.checkLinks(ctx, s) })
	group.Go(func() (err error) { result, err = definitions[q.Report].run(ctx, s, q); return err })
	if err := group.Wait(); err != nil {
		return Result{}, err
	}

	all := len(result.Rows)
	if all == 0 && q.CustomerID != "" && slices.Contains(q.Report.Groupings(), BySupplier) {
		result.Warnings = append(result.Warnings, model.Warning{Code: "customer_filter", Message: msgNotASupplierFilter.In(s.Org.Language)})
	}
	first = min(first, all)
	result.Rows = result.Rows[first:min(all, first+cmp.Or(q.Limit, defaultLimit))]
	var names []model.Name
	for _, row := range result.Rows {
		names = append(names, row.unnamed()...)
	}
	if err := record.FillNames(ctx, s.Tenant, names); err != nil {
		return Result{}, err
	}
	result.fit()
	if next := first + len(result.Rows); next < all {
		result.NextCursor = bound.Cursor(strconv.Itoa(next))
	}
	return result, nil
}

// fit leaves to the next page the rows for which a result has no room.
func (r *Result) fit() {
	const cursorBytes = 100
	frame := *r
	frame.Rows = nil
	size := len(codec.Encode(frame)) + cursorBytes
	for i, row := range r.Rows {
		if size += len(codec.Encode(row)) + 1; size > record.MaxResultBytes && i > 0 {
			r.Rows = r.Rows[:i]
			return
		}
	}
}
