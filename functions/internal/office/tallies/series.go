// Package tallies keeps the firm's sums by day and by month, and of what is
// waiting. Saves move them by increments, so reports read no records of the past.
package tallies

import (
	"context"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Series is a row of sums for each day on which something happened, and one for each such month.
type Series string

// Label says what a sum is of. Each series uses some of its fields.
type Label struct {
	// Who is a member, a customer or a supplier.
	Who, Project model.ID
	// Class is a time entry's status, a quote's answer, a VAT rate with its code, or a cost kind.
	Class  string
	Figure Figure
}

// Figure is what is counted.
type Figure string

// The figures. Money is in cents.
const (
	Count       Figure = "n"
	CreditNotes Figure = "cn"
	Minutes     Figure = "min"
	Net         Figure = "net"
	VAT         Figure = "vat"
	// Rounding is what a document's gross has beyond its net and VAT. Only one that was issued elsewhere can have any.
	Rounding Figure = "odd"
)

const separator = ":"

func (l Label) String() string {
	return string(l.Who) + separator + string(l.Project) + separator + string(l.Figure) + separator + l.Class
}

func parseLabel(name string) Label {
	who, name, _ := strings.Cut(name, separator)
	project, name, _ := strings.Cut(name, separator)
	figure, class, _ := strings.Cut(name, separator)
	return Label{model.ID(who), model.ID(project), class, Figure(figure)}
}

func (s Series) monthID(month string) model.ID { return model.ID(string(s) + "-month-" + month) }
func (s Series) dayID(day model.Date) model.ID { return model.ID(string(s) + "-day-" + string(day)) }

// on counts sums on a day and in its month.
func (s Series) on(day model.Date, sums map[Label]int64) []record.Tally {
	named := make(map[string]int64, len(sums))
	for label, n := range sums {
		named[label.String()] = n
	}
	return []record.Tally{{ID: s.dayID(day), Sums: named}, {ID: s.monthID(day.Month()), Sums: named}}
}

// Sum is one figure of a day, or of a whole month, which has the date of its first day.
type Sum struct {
	Label
	Date model.Date
	N    int64
}

// maxMonthsAssumed is the longest period that is read without first looking which of its months have sums.
const maxMonthsAssumed = 24

// Each gives add every sum of a period, whose ends may be open. It reads a
// month that the period covers as one row, unless byDay asks for its days.
func (s Series) Each(ctx context.Context, tenant *access.Tenant, period model.Days, byDay func(month string) bool, add func(Sum)) error {
	months, known, err := s.months(ctx, tenant, period)
	if err != nil {
		return err
	}
	var (
		keys  []store.Key
		dates []model.Date
	)
	for _, month := range months {
		name := month.First.Month()
		switch counts, read := known[name]; {
		case !period.Covers(month) || (byDay != nil && byDay(name)):
			for day := range period.Within(month).Each() {
				keys, dates = append(keys, tenant.Key(store.Tallies, s.dayID(day))), append(dates, day)
			}
		case read:
			each(counts, month.First, add)
		default:
			keys, dates = append(keys, tenant.Key(store.Tallies, s.monthID(name))), append(dates, month.First)
		}
	}
	if len(keys) == 0 {
		return nil
	}
	rows, err := store.GetTallies(ctx, tenant, keys...)
	for i, row := range rows {
		each(row.Counts, dates[i], add)
	}
	return err
}

func each(counts map[string]int64, date model.Date, add func(Sum)) {
	for name, n := range counts {
		if n != 0 {
			add(Sum{parseLabel(name), date, n})
		}
	}
}

// months returns the months of a period that may have sums, and those sums that finding them has read.
func (s Series) months(ctx context.Context, tenant *access.Tenant, period model.Days) (months []model.Days, known map[string]map[string]int64, err error) {
	if period.First != "" && period.Last != "" && period.First.DaysUntil(period.Last) <= 31*maxMonthsAssumed {
		return slices.Collect(period.Months()), nil, nil
	}
	// Tallies sort by their ids, so a series' months lie together, the latest first.
	query := store.Query{Collection: store.Tallies, Before: string(s.monthID("a")), Limit: maxMonthsAssumed}
	if period.Last != "" {
		query.Before = string(s.monthID(period.Last.Month() + "a"))
	}
	known = map[string]map[string]int64{}
	for row, err := range store.Walk(ctx, tenant, query) {
		name, ours := strings.CutPrefix(row.Key.ID, string(s.monthID("")))
		if err != nil || !ours || model.Date(name+"-31") < period.First {
			return months, known, err
		}
		if err := store.AddPages(ctx, tenant, row); err != nil {
			return nil, nil, err
		}
		known[name], months = row.Counts, slices.AppendSeq(months, record.OneDay(model.Date(name+"-01")).Months())
	}
	return months, known, nil
}
