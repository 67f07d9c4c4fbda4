package model

import (
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// PaymentMethod is how money arrived.
type PaymentMethod string

// The methods.
const (
	ByTransfer   PaymentMethod = "transfer"
	InCash       PaymentMethod = "cash"
	ByCheque     PaymentMethod = "cheque"
	ByCard       PaymentMethod = "card"
	ByOtherMeans PaymentMethod = "other"
)

// Values lists the methods.
func (PaymentMethod) Values() []string {
	return codec.Strings(ByTransfer, InCash, ByCheque, ByCard, ByOtherMeans)
}

// Payment is money that a customer paid for one invoice or, if negative, was given back.
type Payment struct {
	InvoiceID ID            `json:"invoiceId" is:"required"`
	Amount    money.Amount  `json:"amount" is:"required" doc:"Euros, with VAT"`
	Date      Date          `json:"date,omitzero"`
	Method    PaymentMethod `json:"method,omitzero"`
	Note      string        `json:"note,omitzero" is:"max=2000"`
	// Receipt is the number of the certified program's receipt that the payment was read from.
	Receipt string `json:"receipt,omitzero" is:"server"`
	// Assumed marks a payment that stands for "this was settled", whose real day is unknown.
	Assumed          bool     `json:"assumed,omitzero" is:"server"`
	InvoiceReference string   `json:"invoiceReference,omitzero" is:"server"`
	CustomerName     string   `json:"customerName,omitzero" is:"server"`
	Balance          *Balance `json:"balance,omitzero" is:"server"`
	Meta
	// Invoice is the paid invoice, once it has been read.
	Invoice *Document `json:"-"`
}

// Pays names the invoice, whose reference and customer are frozen.
func (p *Payment) Pays(invoice *Document) {
	p.InvoiceID, p.InvoiceReference, p.CustomerName = invoice.ID, invoice.Reference, invoice.BilledTo().Name
}

// PaymentBrief is a payment as its invoice lists it.
type PaymentBrief struct {
	ID      ID            `json:"id"`
	Version int           `json:"version"`
	Amount  money.Amount  `json:"amount"`
	Date    Date          `json:"date"`
	Method  PaymentMethod `json:"method,omitzero"`
	Receipt string        `json:"receipt,omitzero"`
	Assumed bool          `json:"assumed,omitzero"`
}

// Brief returns the payment as its invoice lists it.
func (p *Payment) Brief() PaymentBrief {
	return PaymentBrief{p.ID, p.Version, p.Amount, p.Date, p.Method, p.Receipt, p.Assumed}
}
