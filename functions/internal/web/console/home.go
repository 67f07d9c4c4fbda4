package console

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/reports"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// itemsAtHome is how many of each topic the home page lists.
const itemsAtHome = 4

// home is where the firm stands, and all that waits for a person.
type home struct {
	// Untracked offers to settle the invoices from before payments were recorded.
	Untracked            bool
	Today                model.Date
	Owed, Late, Unbilled money.Amount
	Topics               []topic
	Warnings             []model.Warning
	Sales                *chart
}

type topic struct {
	Name, Title, Sum string
	// Basis says whether its amounts include VAT.
	Basis string
	Count int
	listing
}

// topicPages are where the whole of a topic is dealt with.
var topicPages = map[reports.Subject]string{
	reports.PendingRequests: "/requests", reports.ConfirmedRequests: "/requests",
	reports.ReturnedDrafts: "/documents?status=draft", reports.RefundsDue: "/reports/receivables",
	reports.OverdueInvoices: "/reports/receivables", reports.RetentionDue: "/reports/receivables",
	reports.InvoicesToIssue: "/documents?type=invoice", reports.UnansweredQuotes: "/reports/quotes",
	reports.UnbilledWork: "/reports/projects", reports.LosingJobs: "/reports/projects",
	reports.ProposedExtras: "/extras?status=proposed", reports.HoursToApprove: "/hours",
	reports.PurchasesToAssign: "/purchases/sort", reports.PurchasesToPay: "/reports/payables", reports.Clashes: "/plan",
}

var topicsWithVAT = []reports.Subject{reports.OverdueInvoices, reports.InvoicesToIssue, reports.RetentionDue, reports.RefundsDue, reports.PurchasesToPay}

func showHome(v *visit) error {
	var (
		overview    reports.Overview
		owed, sales reports.Result
		untracked   bool
		group       errgroup.Group
	)
	group.Go(func() (err error) { untracked, err = payments.AnyUntracked(v.ctx, v.Session); return err })
	group.Go(func() (err error) { overview, err = reports.Attention(v.ctx, v.Session, itemsAtHome); return err })
	group.Go(func() (err error) {
		owed, err = reports.Get(v.ctx, v.Session, reports.Query{Report: reports.Receivables, Limit: 1})
		return err
	})
	group.Go(func() (err error) {
		sales, err = reports.Get(v.ctx, v.Session, reports.Query{Report: reports.Sales, Period: v.lastYear()})
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	page := home{
		Today: overview.Today, Owed: owed.Totals.Open, Late: owed.Totals.Overdue, Unbilled: money.FromCents(0), Warnings: overview.Warnings, Untracked: untracked,
		Topics: each(overview.Topics, v.topic), Sales: v.monthChart(msgSalesByMonth, sales.Rows, v.lastYear().Days()),
	}
	for _, t := range overview.Topics {
		if t.Topic == reports.UnbilledWork {
			page.Unbilled = t.Sum
		}
	}
	return show(v, "home", page)
}

func (v *visit) topic(t *reports.Topic) topic {
	quantity := func(amount money.Amount, minutes int) string {
		return cmp.Or(v.euros(amount), record.Choose(minutes > 0, duration(minutes), ""))
	}
	shown := topic{Name: string(t.Topic), Title: v.say(t.Title()), Count: t.Count, Sum: quantity(t.Sum, t.Minutes)}
	if t.Sum.IsSet() {
		shown.Basis = v.say(record.Choose(slices.Contains(topicsWithVAT, t.Topic), msgWithVAT, msgNoVAT))
	}
	shown.Entries = each(t.Items, func(item *reports.Item) entry {
		line := entry{
			Href: strings.TrimPrefix(item.URL, string(v.Links)), Title: cmp.Or(item.Title, shown.Title),
			Amount: quantity(item.Amount, item.Minutes), Detail: v.date(item.Date),
		}
		switch {
		case t.Topic == reports.UnbilledWork:
			line.Href += "/bill"
		case t.Topic == reports.OverdueInvoices:
			line.Detail = v.say(msgLateSince.With(line.Detail, item.Date.DaysUntil(v.Today())))
		case t.Topic == reports.UnansweredQuotes && item.Date != "":
			line.Detail = v.label("validUntil") + " " + line.Detail
		case t.Topic == reports.PurchasesToPay && item.Date != "":
			line.Detail = v.label("dueDate") + " " + line.Detail
		}
		return line
	})
	if t.Count > len(t.Items) && t.Topic != reports.HoursToApprove && topicPages[t.Topic] != "" {
		shown.Next = v.at(topicPages[t.Topic])
	}
	return shown
}
