package model

import "github.com/aedifica/aedifica/functions/internal/money"

// Purchase is a supplier's bill or credit note.
type Purchase struct {
	Net         money.Amount `json:"net" is:"required" doc:"Before VAT; negative for a credit note"`
	VAT         money.Amount `json:"vat,omitzero" doc:"Euros, not a rate"`
	SupplierID  ID           `json:"supplierId,omitzero"`
	ProjectID   ID           `json:"projectId,omitzero"`
	Overhead    bool         `json:"overhead,omitzero" doc:"Belongs to no project"`
	Number      string       `json:"number,omitzero" is:"max=60"`
	Date        Date         `json:"date,omitzero"`
	DueDate     Date         `json:"dueDate,omitzero"`
	CostKind    CostKind     `json:"costKind,omitzero"`
	Description string       `json:"description,omitzero" is:"max=2000"`
	PaidDate    Date         `json:"paidDate,omitzero"`

	// FirstNet is the net before someone changed it by hand.
	FirstNet     money.Amount `json:"firstNet,omitzero" is:"server"`
	SupplierName string       `json:"supplierName,omitzero" is:"server"`
	ProjectName  string       `json:"projectName,omitzero" is:"server"`
	Meta
}

// Gross is what the supplier is paid.
func (p *Purchase) Gross() money.Amount { return p.Net.Plus(p.VAT) }

// Unpaid reports whether the purchase is still to be settled with the supplier.
func (p *Purchase) Unpaid() bool { return !p.Archived && p.PaidDate == "" }

// Unassigned reports whether nobody has yet said which job the purchase was for.
func (p *Purchase) Unassigned() bool { return !p.Archived && p.ProjectID == "" && !p.Overhead }

// OverdueOn reports whether the purchase is unpaid past its due date.
func (p *Purchase) OverdueOn(today Date) bool {
	return p.Unpaid() && p.DueDate != "" && p.DueDate < today
}

// Names implements Record.
func (p *Purchase) Names() []Name {
	return []Name{ContactName(p.SupplierID, &p.SupplierName), ProjectName(p.ProjectID, &p.ProjectName)}
}
