package accountant

import (
	"cmp"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/books"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// tabulator lays out one month's books in one language.
type tabulator struct {
	*books.Books
	language i18n.Language
}

func tablesOf(b *books.Books, language i18n.Language) []*table {
	t := tabulator{b, language}
	return []*table{t.sales(), t.vat(), t.payments(), t.purchases(), t.hours()}
}

func word[V ~string](t tabulator, value V) string { return words[string(value)].In(t.language) }

func (t tabulator) project(id model.ID) string { return cmp.Or(t.Projects[id], &model.Project{}).Name }

// ownReference is empty for a document that has only its fiscal number.
func ownReference(doc *model.Document) string {
	return record.Choose(doc.IssuedElsewhere, "", doc.Reference)
}

// counted writes an amount so that its column adds up to the month's sales.
func counted(doc *model.Document, amount money.Amount) string {
	switch zero := money.FromCents(0); {
	case !doc.Issued():
		return zero.String()
	case doc.Type == model.CreditNote:
		return zero.Minus(amount).String()
	default:
		return amount.String()
	}
}

func (t tabulator) sales() *table {
	sheet := &table{name: msgSales, columns: []column{
		colDate, colType, colReference, colFiscalNumber, colCustomer, colNIF, colProject, colNet, colVAT, colGross, colRetention, colDueDate, colCorrects, colStatus,
	}}
	for _, doc := range t.Sales {
		var status, corrects string
		if !doc.Issued() {
			status = word(t, model.Cancelled)
		} else if doc.AwaitsIssue() {
			status = msgToIssue.In(t.language)
		}
		if invoice := t.Invoices[doc.SourceDocumentID]; invoice != nil {
			corrects = cmp.Or(invoice.FiscalNumber, invoice.Reference)
		}
		customer, totals := doc.BilledTo(), &doc.Totals
		sheet.add(string(doc.IssueDate), word(t, doc.Type), ownReference(doc), doc.FiscalNumber, customer.Name, string(customer.NIF), t.project(doc.ProjectID),
			counted(doc, totals.Net), counted(doc, totals.VATTotal), counted(doc, totals.Gross), counted(doc, totals.Retention), string(doc.DueDate), corrects, status)
	}
	return sheet
}

func (t tabulator) vat() *table {
	sheet := &table{name: msgSalesByRate, columns: []column{colDate, colReference, colFiscalNumber, colCustomer, colNIF, colRate, colExemption, colNet, colVAT}}
	for _, doc := range t.Sales {
		for _, group := range record.Choose(doc.Issued(), doc.Totals.VAT, nil) {
			customer := doc.BilledTo()
			sheet.add(string(doc.IssueDate), ownReference(doc), doc.FiscalNumber, customer.Name, string(customer.NIF),
				group.Rate.String(), group.ExemptionCode, counted(doc, group.Base), counted(doc, group.Amount))
		}
	}
	return sheet
}

func (t tabulator) payments() *table {
	sheet := &table{name: msgPayments, columns: []column{colDate, colReference, colFiscalNumber, colCustomer, colNIF, colAmount, colMethod, colReceipt, colNote}}
	for _, p := range t.Payments {
		invoice := t.Invoices[p.InvoiceID]
		customer, note := invoice.BilledTo(), record.Joined(record.Choose(p.Assumed, msgAssumed.In(t.language), ""), p.Note)
		sheet.add(string(p.Date), ownReference(invoice), invoice.FiscalNumber, customer.Name, string(customer.NIF), p.Amount.String(), word(t, p.Method), p.Receipt, note)
	}
	return sheet
}

func (t tabulator) purchases() *table {
	sheet := &table{name: msgPurchases, columns: []column{
		colDate, colSupplier, colNIF, colNumber, colProject, colCostKind, colNote, colNet, colVAT, colGross, colDueDate, colPaidDate,
	}}
	for _, p := range t.Purchases {
		supplier := cmp.Or(t.Contacts[p.SupplierID], &model.Contact{})
		sheet.add(string(p.Date), supplier.Name, string(supplier.NIF), p.Number, record.Choose(p.Overhead, msgOverhead.In(t.language), t.project(p.ProjectID)),
			word(t, p.CostKind), p.Description, p.Net.String(), p.VAT.String(), p.Gross().String(), string(p.DueDate), string(p.PaidDate))
	}
	return sheet
}

func (t tabulator) hours() *table {
	sheet := &table{name: msgHours, columns: []column{colDate, colMember, colProject, colType, colStart, colEnd, colHours, colHourlyCost, colCost, colStatus, colNote}}
	for _, entry := range t.Hours {
		member, hours := t.Members[entry.MemberID], model.Hours(int64(entry.Minutes))
		hourly, cost := member.CostOn(entry.Date), money.Amount{}
		if hourly.IsSet() {
			cost = hourly.Mul(money.Int(int64(entry.Minutes))).Div(money.Int(60)).Cents()
		}
		sheet.add(string(entry.Date), member.Name, t.project(entry.ProjectID), word(t, entry.Kind), string(entry.Start), string(entry.End),
			hours.Round(money.MaxDecimals).String(), hourly.String(), cost.String(), word(t, entry.Status), entry.Note)
	}
	return sheet
}
