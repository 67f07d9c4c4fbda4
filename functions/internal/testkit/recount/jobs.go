package recount

import (
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/reports"
	"github.com/aedifica/aedifica/functions/internal/office/tallies"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// job is a project's money, added up from its records with no tally.
type job struct {
	invoiced, agreed, usedUp money.Amount
	budget, actual           model.Costs
	hours                    bool
	minutesUncosted          int64
	// costKnown says that some line, purchase or hour has a cost.
	costKnown bool
	completed bool
}

func (j *job) agree(work *model.Priced) {
	j.agreed, j.budget = j.agreed.Plus(work.Totals.Net), j.budget.Plus(work.Kept.Facts.Budget)
	j.costKnown = j.costKnown || work.Kept.Facts.Costed > 0
}

func (j *job) addDocument(doc *model.Document) {
	switch doc.Type {
	case model.Quote:
		if doc.Status == model.Accepted {
			j.agree(&doc.Priced)
		}
		if absorbed := doc.Kept.Absorbed; absorbed != nil {
			j.usedUp = j.usedUp.Plus(absorbed.Work.Sum())
		}
	case model.CreditNote:
		j.invoiced = j.invoiced.Minus(doc.Totals.Net)
	default:
		j.invoiced = j.invoiced.Plus(doc.Totals.Net)
		if sources := doc.Kept.Billing; sources != nil {
			j.usedUp = j.usedUp.Plus(sources.Within)
		}
	}
	if bill := doc.QuoteBill(); bill != nil {
		j.usedUp = j.usedUp.Plus(bill.Advance.Sum())
		if doc.Type == model.Invoice && !doc.Kept.Billing.OffProject {
			j.usedUp = j.usedUp.Plus(bill.Closed)
		}
	}
}

func (b books) summary(project *model.Project) job {
	j := job{completed: project.Status == model.ProjectCompleted}
	for _, doc := range b.documents {
		if doc.ProjectID == project.ID && doc.Issued() {
			j.addDocument(doc)
		}
	}
	for _, extra := range b.extras {
		if extra.ProjectID == project.ID && !extra.Archived && extra.Status == model.ExtraApproved {
			j.agree(&extra.Priced)
		}
	}
	for _, p := range b.purchases {
		if p.ProjectID == project.ID && !p.Archived {
			part := record.Choose(p.CostKind == "labour" || p.CostKind == "subcontract", &j.actual.Work, &j.actual.Goods)
			*part, j.costKnown = part.Plus(p.Net), true
		}
	}
	var costMinutes money.Decimal
	for _, entry := range b.hours {
		if entry.ProjectID == project.ID && !entry.Archived && entry.Status != model.TimeRejected {
			cost := b.members[entry.MemberID].CostOn(entry.Date)
			costMinutes = costMinutes.Add(cost.Mul(money.Int(int64(entry.Minutes))))
			j.hours, j.costKnown = true, j.costKnown || cost.IsSet()
			j.minutesUncosted += record.Choose(cost.IsSet(), 0, int64(entry.Minutes))
		}
	}
	j.actual.Work = j.actual.Work.Plus(costMinutes.Div(money.Int(60)).Cents())
	return j
}

func (j job) unbilled() money.Amount {
	return record.Choose(j.agreed.Sign() == 0, money.Amount{}, j.agreed.Minus(j.usedUp))
}

func (j job) revenue() money.Amount { return j.invoiced.Plus(j.unbilled()) }

func (j job) cost() money.Amount {
	part := func(budget, actual money.Amount, final bool) money.Amount {
		return record.Choose(final && actual.Sign() > 0, actual, actual.AtLeast(budget))
	}
	return part(j.budget.Work, j.actual.Work, j.completed && j.minutesUncosted == 0).Plus(part(j.budget.Goods, j.actual.Goods, j.completed))
}

func (j job) margin() money.Amount {
	return record.Choose(j.costKnown, j.revenue().Minus(j.cost()), money.Amount{})
}

func (j job) runs(project *model.Project) bool {
	begun := j.revenue().Sign() != 0 || j.cost().Sign() != 0 || j.hours
	underWay := slices.Contains([]model.ProjectStatus{"won", "in_progress", "on_hold"}, project.Status)
	return !project.Archived && (underWay || (begun && (project.Status == "lead" || project.Status == "quoted")))
}

// activeIn reports whether anything of a project is dated in the query's period.
func (b books) activeIn(q reports.Query, project model.ID) (active bool) {
	for _, doc := range b.documents {
		if doc.ProjectID == project && doc.Issued() && (doc.Type != model.Quote || doc.Status == model.Accepted) {
			active = active || during(q, record.Choose(doc.Type == model.Quote, tallies.AnsweredOn(doc), doc.IssueDate))
		}
	}
	for _, entry := range b.hours {
		active = active || (entry.ProjectID == project && entry.Counts() && during(q, entry.Date))
	}
	for _, p := range b.purchases {
		active = active || (p.ProjectID == project && !p.Archived && during(q, p.Date))
	}
	return active
}

func (b books) margins(q reports.Query, s sheet) {
	for _, project := range b.projects {
		j := b.summary(project)
		if b.onJob(q, project.ID) && record.Choose(q.Period == record.Period{}, q.ProjectID != "" || j.runs(project), b.activeIn(q, project.ID)) {
			s.addTo(totals, "count", one)
			s.add(string(project.ID), figures{
				"revenue": j.revenue().Decimal, "cost": j.cost().Decimal, "spent": j.actual.Total().Decimal, "margin": j.margin().Decimal,
				"unbilled": j.unbilled().Decimal, "minutesUncosted": money.Int(j.minutesUncosted),
			})
		}
	}
}
