package reports

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/purchases"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// A row lists this many invoices, those that fell due first, or more if it is the only row. Its count says how many there are.
const (
	listedInvoices      = 12
	listedInvoicesAlone = 100
)

// debts gathers what is owed, by the party that owes it or is owed it.
type debts struct {
	rows  groups[Row]
	total Figures
}

func newDebts() *debts {
	return &debts{groups[Row]{}, Figures{Count: new(0), Open: zero, Overdue: zero}}
}

func (d *debts) add(party string, invoice Invoice, overdue money.Amount) *Row {
	row := d.rows.of(party)
	row.Invoices, row.DaysLate = append(row.Invoices, invoice), max(row.DaysLate, invoice.DaysLate)
	row.Count = new(len(row.Invoices))
	*d.total.Count++
	for _, figures := range []*Figures{&row.Figures, &d.total} {
		figures.Open, figures.Overdue = figures.Open.Plus(invoice.Open), figures.Overdue.Plus(overdue)
		if invoice.Retained.IsSet() {
			figures.Retained = figures.Retained.Plus(invoice.Retained)
		}
	}
	return row
}

// result puts first the party that has most overdue.
func (d *debts) result() Result {
	result := Result{Totals: d.total}
	for _, party := range slices.Sorted(maps.Keys(d.rows)) {
		row := d.rows[party]
		slices.SortFunc(row.Invoices, func(a, b Invoice) int {
			return cmp.Or(cmp.Compare(b.DaysLate, a.DaysLate), soonerFirst(a.DueDate, b.DueDate), cmp.Compare(a.Reference, b.Reference), cmp.Compare(a.ID, b.ID))
		})
		row.Invoices = row.Invoices[:min(len(row.Invoices), record.Choose(len(d.rows) == 1, listedInvoicesAlone, listedInvoices))]
		result.Rows = append(result.Rows, row)
	}
	slices.SortStableFunc(result.Rows, func(a, b *Row) int { return cmp.Or(largerFirst(a.Overdue, b.Overdue), largerFirst(a.Open, b.Open)) })
	return result
}

// soonerFirst orders due dates, with none after any.
func soonerFirst(a, b model.Date) int { return cmp.Compare(cmp.Or(a, "9"), cmp.Or(b, "9")) }

// printedCustomer returns the name on a document that has no contact, as one issued elsewhere may not.
func printedCustomer(doc *model.Document) string {
	if doc.CustomerID != "" || doc.Kept.Parties == nil {
		return ""
	}
	return doc.Kept.Parties.Customer.Name
}

// Covers reports whether a document is of the query's customer, project and period.
func (q Query) Covers(doc *model.Document) bool {
	return matches(q.CustomerID, doc.CustomerID) && matches(q.ProjectID, doc.ProjectID) && q.Days().Has(doc.IssueDate)
}

func receivables(ctx context.Context, s *record.Session, q Query) (Result, error) {
	invoices, err := sales.Documents.Tagged(ctx, s.Tenant, model.TagUnpaid, model.TagRefund)
	invoices = slices.DeleteFunc(invoices, func(doc *model.Document) bool {
		return !q.Covers(doc)
	})
	owed, today := newDebts(), s.Today()
	var refunded []string
	for _, doc := range invoices {
		balance := doc.BalanceOn(today)
		if balance.Refund.Sign() > 0 {
			owed.total.Refund, refunded = owed.total.Refund.Plus(balance.Refund), append(refunded, cmp.Or(doc.Reference, doc.FiscalNumber))
			continue
		}
		invoice := Invoice{ID: doc.ID, Reference: doc.Reference, DueDate: doc.DueDate, Open: balance.Open, DaysLate: doc.DaysLate(today)}
		if doc.FiscalNumber != doc.Reference {
			invoice.FiscalNumber = doc.FiscalNumber
		}
		if balance.Retained.Sign() != 0 {
			invoice.Retained = balance.Retained
		}
		row := owed.add(string(doc.CustomerID)+" "+printedCustomer(doc), invoice, balance.Overdue)
		row.CustomerID, row.CustomerName, row.Retained = doc.CustomerID, printedCustomer(doc), row.Retained.Plus(zero)
	}
	result := owed.result()
	result.Totals.Retained, result.Warnings = result.Totals.Retained.Plus(zero), warnOfUntracked(s, invoices)
	if refunded != nil {
		message := msgRefunds.With(result.Totals.Refund.Euros(s.Org.Language), model.Enumerate(refunded))
		result.Warnings = append(result.Warnings, model.Warning{Code: "refund", Message: message.In(s.Org.Language)})
	}
	return result, err
}

// warnOfUntracked says that invoices from before payments were recorded may only seem unpaid.
func warnOfUntracked(s *record.Session, docs []*model.Document) []model.Warning {
	count := 0
	for _, doc := range docs {
		if doc.Collectible() && doc.Settlement.Untracked {
			count++
		}
	}
	if count == 0 {
		return nil
	}
	return []model.Warning{{Code: "untracked", Message: msgUntracked.With(count).In(s.Org.Language)}}
}

func payables(ctx context.Context, s *record.Session, q Query) (Result, error) {
	wanted, err := q.jobs(ctx, s)
	if err != nil {
		return Result{}, err
	}
	bills, err := purchases.Kind.Tagged(ctx, s.Tenant, model.TagUnpaid)
	owed, today := newDebts(), s.Today()
	for _, bill := range bills {
		if !wanted(bill.ProjectID) || !q.Days().Has(bill.Date) {
			continue
		}
		invoice, overdue := Invoice{ID: bill.ID, Version: bill.Version, Reference: bill.Number, DueDate: bill.DueDate, Open: bill.Gross()}, zero
		// A supplier's credit note comes off what is late first, whenever it is due.
		if credit := invoice.Open.Sign() < 0; credit {
			overdue = invoice.Open
		} else if bill.OverdueOn(today) {
			invoice.DaysLate, overdue = bill.DueDate.DaysUntil(today), invoice.Open
		}
		owed.add(string(bill.SupplierID), invoice, overdue).SupplierID = bill.SupplierID
	}
	for _, row := range owed.rows {
		if row.Overdue.Sign() < 0 {
			owed.total.Overdue, row.Overdue = owed.total.Overdue.Minus(row.Overdue), zero
		}
	}
	return owed.result(), err
}
