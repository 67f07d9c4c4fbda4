package reports

import (
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Figures are the numbers of a row or of the totals. Each report sets its own, zero or not, and leaves the rest absent.
type Figures struct {
	Count       *int `json:"count,omitzero"`
	CreditNotes int  `json:"creditNotes,omitzero"`

	Minutes         *int `json:"minutes,omitzero"`
	MinutesApproved *int `json:"minutesApproved,omitzero"`
	// MinutesUncosted were worked by members with no hourly cost, and are not in Cost.
	MinutesUncosted int `json:"minutesUncosted,omitzero"`

	Net   money.Amount `json:"net,omitzero"`
	VAT   money.Amount `json:"vat,omitzero"`
	Gross money.Amount `json:"gross,omitzero"`

	// Open, Overdue and Retained include VAT.
	Open     money.Amount `json:"open,omitzero"`
	Overdue  money.Amount `json:"overdue,omitzero"`
	Retained money.Amount `json:"retained,omitzero"`
	// Refund is what the firm owes back to customers.
	Refund money.Amount `json:"refund,omitzero"`

	Revenue money.Amount `json:"revenue,omitzero"`
	// Cost is a job's forecast, and Spent its hours and purchases so far.
	Cost     money.Amount `json:"cost,omitzero"`
	Spent    money.Amount `json:"spent,omitzero"`
	Margin   money.Amount `json:"margin,omitzero"`
	Unbilled money.Amount `json:"unbilled,omitzero"`
	// Uncosted is the revenue for which no cost is known.
	Uncosted money.Amount `json:"uncosted,omitzero"`

	Won  *Answered `json:"won,omitzero"`
	Lost *Answered `json:"lost,omitzero"`
}

// Answered sums the quotes that had one kind of answer.
type Answered struct {
	Count int          `json:"count"`
	Net   money.Amount `json:"net"`
}

// Row is a line of any report: what it is about, its figures, and what it lists.
type Row struct {
	// ID, Reference and Title are a quote's.
	ID        model.ID `json:"id,omitzero"`
	Reference string   `json:"reference,omitzero"`
	Title     string   `json:"title,omitzero"`

	MemberID     model.ID `json:"memberId,omitzero"`
	MemberName   string   `json:"memberName,omitzero"`
	ProjectID    model.ID `json:"projectId,omitzero"`
	ProjectName  string   `json:"projectName,omitzero"`
	CustomerID   model.ID `json:"customerId,omitzero"`
	CustomerName string   `json:"customerName,omitzero"`
	SupplierID   model.ID `json:"supplierId,omitzero"`
	SupplierName string   `json:"supplierName,omitzero"`

	// Month is YYYY-MM, and Week its Monday.
	Month         string         `json:"month,omitzero"`
	Week          model.Date     `json:"week,omitzero"`
	Day           model.Date     `json:"day,omitzero"`
	VATRate       money.Decimal  `json:"vatRate,omitzero"`
	ExemptionCode string         `json:"exemptionCode,omitzero"`
	CostKind      model.CostKind `json:"costKind,omitzero"`

	Status      string     `json:"status,omitzero"`
	IssueDate   model.Date `json:"issueDate,omitzero"`
	ValidUntil  model.Date `json:"validUntil,omitzero"`
	Expired     bool       `json:"expired,omitzero"`
	DaysWaiting int        `json:"daysWaiting,omitzero"`

	Figures
	// DaysLate is that of the most overdue of Invoices, which are a customer's or a supplier's.
	DaysLate int       `json:"daysLate,omitzero"`
	Invoices []Invoice `json:"invoices,omitzero"`

	Free     []model.Date `json:"free,omitzero"`
	Planned  []model.Date `json:"planned,omitzero"`
	Absent   []model.Date `json:"absent,omitzero"`
	PartDays []PartDay    `json:"partDays,omitzero"`
}

// PartDay is work or an absence that takes only some hours of a day.
type PartDay struct {
	Day   model.Date           `json:"day"`
	Start model.Clock          `json:"start"`
	End   model.Clock          `json:"end"`
	Kind  model.AssignmentKind `json:"kind"`
}

// Invoice is a sale or a purchase of which something is owed.
type Invoice struct {
	ID model.ID `json:"id"`
	// Version is a purchase's, with which it can be marked as paid.
	Version      int          `json:"version,omitzero"`
	Reference    string       `json:"reference,omitzero"`
	FiscalNumber string       `json:"fiscalNumber,omitzero"`
	DueDate      model.Date   `json:"dueDate,omitzero"`
	Open         money.Amount `json:"open"`
	Retained     money.Amount `json:"retained,omitzero"`
	DaysLate     int          `json:"daysLate,omitzero"`
}

// unnamed lists what the row refers to and has no name for yet.
func (r *Row) unnamed() []model.Name {
	return slices.DeleteFunc([]model.Name{
		model.MemberName(r.MemberID, &r.MemberName), model.ProjectName(r.ProjectID, &r.ProjectName),
		model.ContactName(r.CustomerID, &r.CustomerName), model.ContactName(r.SupplierID, &r.SupplierName),
	}, func(name model.Name) bool { return *name.Into != "" })
}

var zero = money.FromCents(0)

// largerFirst orders amounts for a sort.
func largerFirst(a, b money.Amount) int { return b.Cmp(a.Decimal) }
