package projects

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// The sums in a project's tally. Money is in cents; minutes are kept by member,
// so that a member's cost can be set or corrected afterwards.
const (
	SumQuoted         = "quoted"
	SumExtras         = "extras"
	SumInvoiced       = "invoiced"
	sumNonLabourCost  = "nonLabourCost"
	sumUncostedLines  = "uncostedLines"
	SumBookedPrefix   = "booked-"
	SumApprovedPrefix = "approved-"
)

// TallyOfWork counts an accepted quote or an approved extra.
func TallyOfWork(project model.ID, sum string, work *model.Priced) []record.Tally {
	return []record.Tally{{ID: project, Sums: map[string]int64{
		sum:              work.Totals.Net.InCents(),
		sumNonLabourCost: work.Kept.Facts.NonLabourCost.InCents(),
		sumUncostedLines: int64(work.Kept.Facts.Uncosted),
	}}}
}

func summarize(ctx context.Context, s *record.Session, projects ...*model.Project) error {
	keys := make([]store.Key, len(projects))
	for i, project := range projects {
		keys[i] = s.Key(store.Tallies, project.ID)
	}
	var (
		group   errgroup.Group
		tallies []store.Row
		members []*model.Member
	)
	group.Go(func() (err error) { tallies, err = s.Get(ctx, keys...); return err })
	group.Go(func() (err error) { members, err = s.Members(ctx); return err })
	if err := group.Wait(); err != nil {
		return err
	}
	for i, project := range projects {
		setSummary(s, project, tallies[i].Counts, members)
	}
	return nil
}

func setSummary(s *record.Session, project *model.Project, sums map[string]int64, members []*model.Member) {
	summary := &model.ProjectSummary{
		Quoted:   money.FromCents(sums[SumQuoted]),
		Extras:   money.FromCents(sums[SumExtras]),
		Invoiced: money.FromCents(sums[SumInvoiced]),
	}
	var (
		costMinutes money.Decimal
		uncosted    []string
	)
	for _, member := range members {
		minutes := sums[SumBookedPrefix+string(member.ID)]
		summary.MinutesBooked += minutes
		summary.MinutesApproved += sums[SumApprovedPrefix+string(member.ID)]
		costMinutes = costMinutes.Add(member.HourlyCost.Mul(money.Int(minutes)))
		if minutes > 0 && !member.HourlyCost.IsSet() {
			uncosted = append(uncosted, member.Name)
		}
	}
	summary.Cost = costMinutes.Div(money.Int(60)).Cents().Plus(money.FromCents(sums[sumNonLabourCost]))
	summary.Margin = summary.Quoted.Plus(summary.Extras).Minus(summary.Cost)
	project.Summary = summary
	if uncosted != nil {
		project.Warn(s.Org.Language, "missing_cost", msgMembersUncosted.With(model.Enumerate(uncosted)))
	}
	if lines := sums[sumUncostedLines]; lines > 0 {
		project.Warn(s.Org.Language, "missing_cost", msgLinesUncosted.With(lines))
	}
}
