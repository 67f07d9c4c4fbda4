package projects

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Summarize gives projects their summaries, at one row each whatever their age.
func Summarize(ctx context.Context, s *record.Session, projects ...*model.Project) error {
	ids := make([]model.ID, len(projects))
	for i, project := range projects {
		ids[i] = project.ID
	}
	var (
		group   errgroup.Group
		tallies map[model.ID]sums
		members []*model.Member
	)
	group.Go(func() (err error) { tallies, err = readSums(ctx, s, ids); return err })
	group.Go(func() (err error) { members, err = s.Members(ctx); return err })
	if err := group.Wait(); err != nil {
		return err
	}
	crew := make(crew, len(members))
	for _, member := range members {
		crew[member.ID] = member
	}
	var split []model.ID
	for _, id := range ids {
		for _, hours := range tallies[id].bookings() {
			if crew.costChangedIn(hours) {
				split = append(split, daysOf(id, hours.when))
			}
		}
	}
	days, err := readSums(ctx, s, record.Distinct(split))
	for _, project := range projects {
		worked := crew.price(tallies[project.ID], func(month string) sums { return days[daysOf(project.ID, month)] })
		project.Summary = summary(tallies[project.ID], worked, project.Status, s.Today())
		warnOfMissingCosts(project, worked, s.Org.Language)
		warnOfUnsortedCosts(project, tallies[project.ID], s.Org.Language)
	}
	return err
}

// sums is a row of tallies.
type sums map[string]int64

func readSums(ctx context.Context, s *record.Session, ids []model.ID) (map[model.ID]sums, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	rows, err := store.GetTallies(ctx, s, record.KeysOf(s.Tenant, store.Tallies, ids)...)
	read := make(map[model.ID]sums, len(rows))
	for i, row := range rows {
		read[ids[i]] = row.Counts
	}
	return read, err
}

func (s sums) euros(name string) money.Amount { return money.FromCents(s[name]) }

// booking is a member's minutes in a month or on a day.
type booking struct {
	when    string
	member  model.ID
	minutes int64
}

func (s sums) bookings() (all []booking) {
	for name, minutes := range s {
		if rest, ok := strings.CutPrefix(name, bookedIn); ok && minutes != 0 {
			when, member, _ := strings.Cut(rest, "_")
			all = append(all, booking{when, model.ID(member), minutes})
		}
	}
	return all
}

type crew map[model.ID]*model.Member

func (c crew) costChangedIn(month booking) bool {
	return c[month.member] != nil && c[month.member].Costs().ChangesWithin(month.when)
}

// labour is a project's hours, priced.
type labour struct {
	minutes, uncostedMinutes int64
	cost                     money.Amount
	// uncosted names the members of whose hours some have no cost.
	uncosted []string
}

func (c crew) price(project sums, daysIn func(month string) sums) (worked labour) {
	var costMinutes money.Decimal
	add := func(hours booking, day model.Date) {
		member := c[hours.member]
		if member == nil {
			return
		}
		cost := member.CostOn(day)
		worked.minutes, costMinutes = worked.minutes+hours.minutes, costMinutes.Add(cost.Mul(money.Int(hours.minutes)))
		if !cost.IsSet() {
			worked.uncostedMinutes, worked.uncosted = worked.uncostedMinutes+hours.minutes, append(worked.uncosted, member.Name)
		}
	}
	for _, month := range project.bookings() {
		if !c.costChangedIn(month) {
			add(month, model.Date(month.when+"-01"))
			continue
		}
		for _, day := range daysIn(month.when).bookings() {
			if day.member == month.member {
				add(day, model.Date(day.when))
			}
		}
	}
	slices.Sort(worked.uncosted)
	worked.cost, worked.uncosted = costMinutes.Div(money.Int(60)).Cents(), slices.Compact(worked.uncosted)
	return worked
}

func summary(tally sums, worked labour, status model.ProjectStatus, today model.Date) *model.ProjectSummary {
	zero := money.FromCents(0)
	s := &model.ProjectSummary{
		Quoted: tally.euros(sumQuoted), Extras: tally.euros(sumExtras), Invoiced: tally.euros(sumInvoiced), Unbilled: zero,
		MinutesBooked: worked.minutes, MinutesApproved: tally[sumApproved], MinutesUncosted: worked.uncostedMinutes,
		Budget: model.Costs{Work: tally.euros(sumBudgetWork), Goods: tally.euros(sumBudgetGoods)},
		Actual: model.Costs{Work: tally.euros(sumBoughtWork).Plus(worked.cost), Goods: tally.euros(sumBoughtGoods)},
		Paid:   tally.euros(sumPaid), Open: tally.euros(sumOrdinary), Retained: zero, Refund: tally.euros(sumRefund).Nonzero(),
	}
	// With nothing agreed, invoices of a quote that was never marked as accepted are revenue all the same.
	if agreed := s.Quoted.Plus(s.Extras); agreed.Sign() != 0 {
		s.Unbilled = agreed.Minus(tally.euros(sumConsumed))
	}
	s.Revenue = s.Invoiced.Plus(s.Unbilled)
	for name := range tally {
		switch release, ok := strings.CutPrefix(name, retentionUntil); {
		case ok && release != "" && model.Date(release) <= today:
			s.Open = s.Open.Plus(tally.euros(name))
		case ok:
			s.Retained = s.Retained.Plus(tally.euros(name))
		}
	}

	// A finished job's actual replaces its budget, unless it is empty or some of it is unknown.
	completed := status == model.ProjectCompleted
	finalWork := completed && s.Actual.Work.Sign() > 0 && worked.uncostedMinutes == 0
	finalGoods := completed && s.Actual.Goods.Sign() > 0
	s.Cost = record.Choose(finalWork, s.Actual.Work, s.Actual.Work.AtLeast(s.Budget.Work)).
		Plus(record.Choose(finalGoods, s.Actual.Goods, s.Actual.Goods.AtLeast(s.Budget.Goods)))
	if tally[sumCosted] > 0 || worked.minutes > worked.uncostedMinutes {
		s.Margin = s.Revenue.Minus(s.Cost)
	}
	unbudgeted := tally.euros(sumUncosted)
	// While the quotes' budget stands for the work, it hides the cost of hours that were billed beside them.
	if !finalWork && s.Budget.Work.Cmp(s.Actual.Work.Decimal) > 0 {
		unbudgeted = unbudgeted.Plus(tally.euros(sumHoursBilled))
	}
	uncosted := record.Choose(s.Margin.IsSet(), unbudgeted.AtMost(s.Revenue), s.Revenue)
	if uncosted.Sign() > 0 && (!finalWork || !finalGoods) {
		s.Uncosted = uncosted
	}
	return s
}

func warnOfMissingCosts(project *model.Project, worked labour, language i18n.Language) {
	const code = "missing_cost"
	if worked.uncosted != nil {
		project.Warn(language, code, msgMembersUncosted.With(model.Enumerate(worked.uncosted)))
	}
	switch s := project.Summary; {
	case !s.Uncosted.IsSet():
	case s.Margin.IsSet():
		project.Warn(language, code, msgRevenueUncosted.With(money.InEuros(s.Uncosted), money.InEuros(s.Revenue)))
	default:
		project.Warn(language, code, msgNoCosts)
	}
}

// warnOfUnsortedCosts says how much may be counted twice, as work on one side and for want of a cost kind as goods on the other.
func warnOfUnsortedCosts(project *model.Project, tally sums, language i18n.Language) {
	s := project.Summary
	goodsOver, workOver := s.Actual.Goods.Minus(s.Budget.Goods), s.Actual.Work.Minus(s.Budget.Work)
	unspent := s.Cost.Minus(s.Actual.Total())
	if twice := tally.euros(sumBoughtUnsorted).AtMost(goodsOver).AtMost(unspent); twice.Sign() > 0 {
		project.Warn(language, "unsorted_cost", msgPurchasesUnsorted.With(money.InEuros(twice)))
	}
	if twice := tally.euros(sumBudgetUnsorted).AtMost(workOver).AtMost(unspent); twice.Sign() > 0 {
		project.Warn(language, "unsorted_cost", msgBudgetUnsorted.With(money.InEuros(twice)))
	}
}
