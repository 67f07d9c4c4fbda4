package console

import (
	"net/url"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// collection is what has become of a finalized invoice or credit note: the data of {{template "collection" .}}.
type collection struct {
	*model.Document
	// Base is the firm's address in the console, and Href the document's.
	Base, Href string
	Today      model.Date
	DaysLate   int
	// Retention is what is unpaid of it, held or released.
	Retention money.Amount
	// Movements are its payments and credit notes. Pay leads to the form for one more payment.
	Movements listing
	Pay       string
}

// collectionOf returns nil for a document that no certified program issues.
func (v *visit) collectionOf(id model.ID) (*collection, error) {
	doc, _, err := sales.Documents.Load(v.ctx, v.Tenant, v.Tenant, id)
	if err != nil || !doc.Fiscal() {
		return nil, err
	}
	today, debt := v.Today(), doc.Debt()
	c := &collection{Document: doc, Base: v.at(""), Href: v.link("documents", id), Today: today, DaysLate: doc.DaysLate(today), Retention: debt.Retention}
	if doc.AwaitsIssue() {
		doc.ToIssue = doc.IssueCard()
	}
	if !doc.Collectible() {
		return c, nil
	}
	doc.Balance, c.Movements.Entries = new(doc.BalanceOn(today)), each(doc.Settlement.Payments, v.paymentEntry)
	for _, credit := range doc.Settlement.Credits {
		c.Movements.Entries = append(c.Movements.Entries, entry{Href: v.link("documents", credit.ID), Title: v.label(string(model.CreditNote)), Amount: v.euros(credit.Gross)})
	}
	for _, offset := range doc.Offsets {
		c.Movements.Entries = append(c.Movements.Entries, entry{Href: v.link("documents", offset.ID), Title: v.label("offsets"), Amount: v.euros(offset.Gross)})
	}
	suggested := record.Choose(doc.Balance.Open.Sign() > 0, doc.Balance.Open, debt.Owed()).Minus(debt.Refund)
	if suggested.Sign() != 0 {
		query := url.Values{"invoiceId": {string(id)}, "amount": {suggested.String()}, "back": {"/documents/" + string(id)}}
		c.Pay = withQuery(v.at("/payments/new"), query)
	}
	return c, nil
}

func numberDocument(v *visit) error {
	return v.back(payments.SetFiscalNumber(v.ctx, v.person, v.seen(), clean(v.r.PostFormValue("fiscalNumber"))))
}
