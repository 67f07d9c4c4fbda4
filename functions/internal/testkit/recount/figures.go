package recount

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/reports"
	"github.com/aedifica/aedifica/functions/internal/office/tallies"
	"github.com/aedifica/aedifica/functions/internal/record"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

type figures = map[string]money.Decimal

var one = money.Int(1)

func passes(filter, id model.ID) bool { return filter == "" || filter == id }

func during(q reports.Query, date model.Date) bool {
	return date >= q.From && (q.To == "" || date <= q.To)
}

func selects(q reports.Query, doc *model.Document) bool {
	return passes(q.CustomerID, doc.CustomerID) && passes(q.ProjectID, doc.ProjectID) && !doc.Archived && doc.Status != model.Draft && doc.Status != model.Cancelled
}

func (b books) onJob(q reports.Query, project model.ID) bool {
	return passes(q.ProjectID, project) && (q.CustomerID == "" || (project != "" && b.projects[project].CustomerID == q.CustomerID))
}

func rowOf(q reports.Query, date model.Date, who, project model.ID, class string) string {
	switch q.GroupBy {
	case reports.ByDay:
		return string(date)
	case reports.ByWeek:
		return string(date.Monday())
	case reports.ByMonth:
		return string(date[:7])
	case reports.ByProject:
		return string(project)
	case reports.ByCostKind:
		return class
	default:
		return string(who)
	}
}

func (b books) worked(q reports.Query, s sheet) {
	for _, entry := range b.hours {
		if entry.Archived || entry.Status == model.TimeRejected || !during(q, entry.Date) || !passes(q.MemberID, entry.MemberID) || !b.onJob(q, entry.ProjectID) {
			continue
		}
		minutes, cost := money.Int(int64(entry.Minutes)), b.members[entry.MemberID].CostOn(entry.Date)
		s.add(rowOf(q, entry.Date, entry.MemberID, entry.ProjectID, ""), figures{
			"minutes": minutes, "cost*60": cost.Mul(minutes),
			"minutesApproved": record.Choose(entry.Status == model.TimeApproved, minutes, money.Decimal{}),
			"minutesUncosted": record.Choose(cost.IsSet(), money.Decimal{}, minutes),
		})
	}
}

func (b books) sold(q reports.Query, s sheet) {
	for _, doc := range b.documents {
		if doc.Type == model.Quote || !selects(q, doc) || !during(q, doc.IssueDate) {
			continue
		}
		sign, counted := one, "count"
		if doc.Type == model.CreditNote {
			sign, counted = money.Int(-1), "creditNotes"
		}
		whole := figures{counted: one, "net": doc.Totals.Net.Mul(sign), "vat": doc.Totals.VATTotal.Mul(sign), "gross": doc.Totals.Gross.Mul(sign)}
		if q.GroupBy != reports.ByVATRate {
			s.add(rowOf(q, doc.IssueDate, doc.CustomerID, doc.ProjectID, ""), whole)
			continue
		}
		s.addTo(totals, counted, one)
		for _, group := range doc.Totals.VAT {
			row := group.Rate.String() + group.ExemptionCode
			s.addTo(row, counted, one)
			s.add(row, figures{"net": group.Base.Mul(sign), "vat": group.Amount.Mul(sign), "gross": group.Base.Plus(group.Amount).Mul(sign)})
		}
	}
}

func (b books) bought(q reports.Query, s sheet) {
	for _, p := range b.purchases {
		if !p.Archived && during(q, p.Date) && b.onJob(q, p.ProjectID) {
			s.add(rowOf(q, p.Date, p.SupplierID, p.ProjectID, string(p.CostKind)), figures{"count": one, "net": p.Net.Decimal, "vat": p.VAT.Decimal, "gross": p.Gross().Decimal})
		}
	}
}

func (b books) payables(q reports.Query, s sheet) {
	late := map[model.ID]money.Amount{}
	for _, p := range b.purchases {
		if !p.Archived && p.PaidDate == "" && during(q, p.Date) && b.onJob(q, p.ProjectID) {
			s.add(string(p.SupplierID), figures{"count": one, "open": p.Gross().Decimal})
			if p.Gross().Sign() < 0 || (p.DueDate != "" && p.DueDate < b.today) {
				late[p.SupplierID] = late[p.SupplierID].Plus(p.Gross())
			}
		}
	}
	for supplier, overdue := range late {
		if overdue.Sign() > 0 {
			s.add(string(supplier), figures{"overdue": overdue.Decimal})
		}
	}
}

// balance takes an invoice's payments and credit notes from their own records, and not from what the invoice notes of them.
func (b books) balance(stored *model.Document) model.Balance {
	invoice := *stored
	invoice.Settlement = model.Settlement{}
	for _, payment := range b.payments {
		if payment.InvoiceID == invoice.ID {
			invoice.Settlement.SetPayment(payment)
		}
	}
	for _, note := range b.documents {
		invoice.SetCredit(note)
	}
	return invoice.BalanceOn(b.today)
}

func (b books) receivables(q reports.Query, s sheet) {
	for _, doc := range b.documents {
		if doc.Type != model.Invoice || !selects(q, doc) || !during(q, doc.IssueDate) {
			continue
		}
		if owed := b.balance(doc); owed.Open.Plus(owed.Retained).Sign() > 0 {
			s.add(string(doc.CustomerID), figures{"count": one, "open": owed.Open.Decimal, "overdue": owed.Overdue.Decimal, "retained": owed.Retained.Decimal})
		}
	}
}

func (b books) quotes(q reports.Query, s sheet) {
	for _, doc := range b.documents {
		if doc.Type != model.Quote || !selects(q, doc) {
			continue
		}
		if doc.Status == model.Finalized || doc.Status == model.Sent {
			s.addTo(totals, "count", one)
			s.add(string(doc.ID), figures{"net": doc.Totals.Net.Decimal})
		}
		if answer := map[model.DocumentStatus]string{model.Accepted: "won", model.Rejected: "lost"}[doc.Status]; answer != "" && during(q, tallies.AnsweredOn(doc)) {
			s.addTo(totals, answer+".count", one)
			s.addTo(totals, answer+".net", doc.Totals.Net.Decimal)
		}
	}
}

func amount(value gjson.Result) money.Decimal { return money.Must(cmp.Or(value.String(), "0")) }

// leftOf returns what finalized documents have neither billed of a quote nor taken in advance.
func (b books) leftOf(quote *model.Document) money.Amount {
	left := quote.Totals.Net
	for _, doc := range b.documents {
		if bill := doc.QuoteBill(); bill != nil && doc.Issued() && bill.Ledger == quote.Family() {
			left = left.Minus(bill.Work.Sum()).Minus(bill.Advance.Sum()).Minus(bill.Closed)
		}
		if absorbed := doc.Kept.Absorbed; absorbed != nil && doc.Issued() && doc.Family() == quote.Family() {
			left = left.Minus(absorbed.Work.Sum())
		}
	}
	return left
}

// overview compares the topics that are kept as sums or found by a tag.
func (b books) overview() {
	b.T.Helper()
	want, got := sheet{}, sheet{}
	note := func(topic reports.Subject, holds bool, sum money.Decimal) {
		if holds {
			want.addTo(string(topic), "count", one)
			want.addTo(string(topic), "sum", sum)
		}
	}
	for _, entry := range b.hours {
		note(reports.HoursToApprove, !entry.Archived && entry.Status == model.TimeRecorded, money.Int(int64(entry.Minutes)))
	}
	for _, extra := range b.extras {
		note(reports.ProposedExtras, !extra.Archived && extra.Status == model.ExtraProposed, extra.Totals.Net.Decimal)
	}
	for _, p := range b.purchases {
		note(reports.PurchasesToPay, !p.Archived && p.PaidDate == "", p.Gross().Decimal)
		note(reports.PurchasesToAssign, !p.Archived && p.ProjectID == "" && !p.Overhead, p.Net.Decimal)
	}
	for _, doc := range b.documents {
		overdue := b.balance(doc).Overdue
		note(reports.OverdueInvoices, overdue.Sign() > 0, overdue.Decimal)
		note(reports.UnansweredQuotes, doc.Type == model.Quote && (doc.Status == model.Finalized || doc.Status == model.Sent), doc.Totals.Net.Decimal)
	}
	for _, project := range b.projects {
		j := b.summary(project)
		note(reports.UnbilledWork, !project.Archived && j.unbilled().Sign() > 0, j.unbilled().Decimal)
		note(reports.LosingJobs, j.runs(project) && j.margin().Sign() < 0, j.margin().Decimal)
	}
	for _, quote := range b.documents {
		if quote.Status == model.Accepted && quote.ProjectID == "" {
			left := b.leftOf(quote)
			note(reports.UnbilledWork, left.Sign() > 0, left.Decimal)
		}
	}
	compared := []reports.Subject{
		reports.HoursToApprove, reports.ProposedExtras, reports.PurchasesToPay, reports.PurchasesToAssign,
		reports.OverdueInvoices, reports.UnansweredQuotes, reports.UnbilledWork, reports.LosingJobs,
	}
	for _, topic := range b.Call("get_overview", `{}`).Get("topics").Array() {
		if name := topic.Get("topic").Str; slices.Contains(compared, reports.Subject(name)) {
			got.addTo(name, "count", amount(topic.Get("count")))
			got.addTo(name, "sum", amount(topic.Get("sum")).Add(amount(topic.Get("minutes"))))
		}
	}
	kit.Equal(b.T, "the overview", got.nonzero(), want.nonzero())
}
