package model

import (
	"strings"

	"github.com/aedifica/aedifica/functions/internal/money"
)

// FiscalVisitor hears what a certified program has exported, record by record.
// A nil function skips its records.
type FiscalVisitor struct {
	Header func(FiscalHeader) error
	Party  func(FiscalParty) error
	// DocumentCount hears how many documents the export says that it has.
	DocumentCount func(int) error
	Document      func(FiscalDocument) error
	Receipt       func(FiscalReceipt) error
}

// FiscalHeader says whose export it is.
type FiscalHeader struct {
	NIF  NIF
	Name string
}

// FiscalParty is a customer or a supplier. Its NIF, its name or both may be unknown.
type FiscalParty struct {
	// ID is the program's own.
	ID       string
	Supplier bool
	Party
}

// FiscalDocument is an invoice or a credit note as a certified program issued it. Its totals are positive.
type FiscalDocument struct {
	Number     string
	Date       Date
	CustomerID string
	Credit     bool
	PaidAtOnce bool
	Method     PaymentMethod
	Cancelled  bool
	// Replaced means that another document has taken its place.
	Replaced   bool
	Net, Gross money.Amount
	// Mentions are Aedifica's references in its text; Corrects, the numbers of the documents that it corrects.
	Mentions, Corrects []string
	Lines              []Position
}

// FiscalReceipt is money that a certified program recorded as received.
type FiscalReceipt struct {
	Number    string
	Date      Date
	Method    PaymentMethod
	Cancelled bool
	Gross     money.Amount
	Lines     []FiscalReceiptLine
}

// FiscalReceiptLine is what a receipt settles of one document. Programs differ in whether Amount includes VAT.
type FiscalReceiptLine struct {
	Document        string
	Amount, VATRate money.Decimal
	// Discount is what the customer was let off for paying.
	Discount money.Decimal
}

// NumberKey is the same for all the ways in which people write one document's
// number: "FT A/12", "ft a / 0012" and "FTA/12".
func NumberKey(number string) string {
	key := strings.ToUpper(strings.Join(strings.Fields(number), ""))
	series := strings.LastIndex(key, "/") + 1
	return key[:series] + strings.TrimLeft(key[series:], "0")
}

// Abbreviates reports whether one of two numbers is the end of the other, as "12" and "A/12" are of "FT A/12".
func Abbreviates(a, b string) bool {
	long, short := NumberKey(a), NumberKey(b)
	if len(long) < len(short) {
		long, short = short, long
	}
	start, ends := strings.CutSuffix(long, short)
	// "12" is not the end of "112".
	return ends && short != "" && (!endsInDigit(start) || !endsInDigit(short[:1]))
}

func endsInDigit(text string) bool { return strings.TrimRight(text, "0123456789") != text }
