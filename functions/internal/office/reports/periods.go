package reports

import (
	"context"
	"maps"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/office/tallies"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// keyOf returns what names the row in which a sum counts.
func (g Grouping) keyOf(sum tallies.Sum) string {
	switch g {
	case ByMonth:
		return sum.Date.Month()
	case ByWeek, ByDay:
		return string(sum.Date)
	case ByProject:
		return string(sum.Project)
	case ByVATRate, ByCostKind:
		return sum.Class
	default:
		return string(sum.Who)
	}
}

// row returns the row that a key names.
func (g Grouping) row(key string, figures Figures) *Row {
	row := &Row{Figures: figures}
	switch g {
	case ByMonth:
		row.Month = key
	case ByWeek:
		row.Week = model.Date(key)
	case ByDay:
		row.Day = model.Date(key)
	case ByProject:
		row.ProjectID = model.ID(key)
	case ByMember:
		row.MemberID = model.ID(key)
	case ByCustomer:
		row.CustomerID = model.ID(key)
	case BySupplier:
		row.SupplierID = model.ID(key)
	case ByCostKind:
		row.CostKind = model.CostKind(key)
	case ByVATRate:
		var rate string
		if rate, row.ExemptionCode = tallies.VATClass(key); rate != "" {
			row.VATRate = money.Must(rate)
		}
	}
	return row
}

// groups holds a running sum for each row of a report.
type groups[T any] map[string]*T

func (g groups[T]) of(key string) *T {
	sum := g[key]
	if sum == nil {
		sum = new(T)
		g[key] = sum
	}
	return sum
}

// rows returns the groups in the order of time or, for any other grouping, that of compare.
func (g groups[T]) rows(by Grouping, figures func(*T) Figures, compare func(a, b *Row) int) (rows []*Row) {
	for _, key := range slices.Sorted(maps.Keys(g)) {
		rows = append(rows, by.row(key, figures(g[key])))
	}
	if by != ByMonth && by != ByWeek && by != ByDay {
		slices.SortStableFunc(rows, compare)
	}
	return rows
}

// jobs returns the test of whether a project passes the query, for what belongs to a customer only through its project.
func (q Query) jobs(ctx context.Context, s *record.Session) (func(model.ID) bool, error) {
	if q.CustomerID == "" {
		return func(id model.ID) bool { return matches(q.ProjectID, id) }, nil
	}
	found, err := projects.Kind.Tagged(ctx, s.Tenant, record.Facet("customerId", q.CustomerID))
	own := make(map[model.ID]bool, len(found))
	for _, project := range found {
		own[project.ID] = matches(q.ProjectID, project.ID)
	}
	return func(id model.ID) bool { return own[id] }, err
}

// traded sums sales or purchases.
type traded struct{ count, creditNotes, net, vat, rounding int64 }

func (t *traded) add(sum tallies.Sum) {
	switch sum.Figure {
	case tallies.Count:
		t.count += sum.N
	case tallies.CreditNotes:
		t.creditNotes += sum.N
	case tallies.Net:
		t.net += sum.N
	case tallies.VAT:
		t.vat += sum.N
	default:
		t.rounding += sum.N
	}
}

func (t *traded) figures() Figures {
	return Figures{
		Count: new(int(t.count)), CreditNotes: int(t.creditNotes),
		Net: money.FromCents(t.net), VAT: money.FromCents(t.vat), Gross: money.FromCents(t.net + t.vat + t.rounding),
	}
}

func largestNetFirst(a, b *Row) int { return largerFirst(a.Net, b.Net) }

func sold(ctx context.Context, s *record.Session, q Query) (Result, error) {
	var total traded
	rows := groups[traded]{}
	err := tallies.Sales.Each(ctx, s.Tenant, q.Days(), nil, func(sum tallies.Sum) {
		if !matches(q.CustomerID, sum.Who) || !matches(q.ProjectID, sum.Project) {
			return
		}
		// A document with two rates counts in the row of each, and once anywhere else.
		whole := sum.Class == tallies.Whole
		once := whole || (sum.Figure != tallies.Count && sum.Figure != tallies.CreditNotes)
		if once {
			total.add(sum)
		}
		if record.Choose(q.GroupBy == ByVATRate, !whole, once) {
			rows.of(q.GroupBy.keyOf(sum)).add(sum)
		}
	})
	rows.fillGaps(q, s.Today())
	order := record.Choose(q.GroupBy == ByVATRate, func(a, b *Row) int { return b.VATRate.Cmp(a.VATRate) }, largestNetFirst)
	return Result{Rows: rows.rows(q.GroupBy, (*traded).figures, order), Totals: total.figures()}, err
}

func bought(ctx context.Context, s *record.Session, q Query) (Result, error) {
	wanted, err := q.jobs(ctx, s)
	if err != nil {
		return Result{}, err
	}
	var total traded
	rows := groups[traded]{}
	err = tallies.Purchases.Each(ctx, s.Tenant, q.Days(), nil, func(sum tallies.Sum) {
		if wanted(sum.Project) {
			total.add(sum)
			rows.of(q.GroupBy.keyOf(sum)).add(sum)
		}
	})
	rows.fillGaps(q, s.Today())
	return Result{Rows: rows.rows(q.GroupBy, (*traded).figures, largestNetFirst), Totals: total.figures()}, err
}

// answered sums the quotes that were won and lost in the query's period.
func answered(ctx context.Context, s *record.Session, q Query) (won, lost *Answered, err error) {
	answers := groups[traded]{}
	err = tallies.Answers.Each(ctx, s.Tenant, q.Days(), nil, func(sum tallies.Sum) {
		if matches(q.CustomerID, sum.Who) && matches(q.ProjectID, sum.Project) {
			answers.of(sum.Class).add(sum)
		}
	})
	with := func(status model.DocumentStatus) *Answered {
		sum := answers.of(string(status))
		return &Answered{int(sum.count), money.FromCents(sum.net)}
	}
	return with(model.Accepted), with(model.Rejected), err
}
