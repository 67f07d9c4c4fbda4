package saft

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

type totals struct{ TaxPayable, NetTotal, GrossTotal string }

// entry is what the lines of invoices and of receipts share.
type entry struct {
	DebitAmount, CreditAmount string
	Tax                       struct{ TaxType, TaxPercentage string }
}

// credit is the line's amount, negative for a debit.
func (e *entry) credit(f *fields) money.Decimal {
	return f.number("CreditAmount", e.CreditAmount).Sub(f.number("DebitAmount", e.DebitAmount))
}

// rate is absent on a line with no VAT rate, such as one of stamp duty.
func (e *entry) rate(f *fields) money.Decimal {
	if strings.TrimSpace(e.Tax.TaxType) == "IS" {
		return money.Decimal{}
	}
	return f.number("TaxPercentage", e.Tax.TaxPercentage)
}

type invoiceLine struct {
	entry
	ProductDescription, Description    string
	Quantity, UnitOfMeasure, UnitPrice string
	TaxExemptionCode                   string
	OrderReferences                    []struct{ OriginatingON string }
	References                         []struct{ Reference, Reason string }
}

type invoice struct {
	InvoiceNo, InvoiceDate, InvoiceType, CustomerID string
	DocumentStatus                                  struct{ InvoiceStatus string }
	Line                                            []invoiceLine
	DocumentTotals                                  struct {
		totals
		Payment []struct{ PaymentMechanism string }
	}
}

var (
	// creditTypes lower sales: credit notes, returns, returned assets and insurers' refunds.
	creditTypes = []string{"NC", "TD", "DA", "RE"}
	// paidTypes are their own receipt.
	paidTypes  = []string{"FS", "FR", "VD", "TV"}
	otherTypes = []string{"FT", "ND", "AA", "RP", "CS", "LD", "RA"}
)

func (i *invoice) read(f *fields) model.FiscalDocument {
	kind, status := f.required("InvoiceType", i.InvoiceType), f.required("InvoiceStatus", i.DocumentStatus.InvoiceStatus)
	read := model.FiscalDocument{
		Number:     f.code("InvoiceNo", i.InvoiceNo),
		Date:       f.date("InvoiceDate", i.InvoiceDate),
		CustomerID: strings.TrimSpace(i.CustomerID),
		Credit:     slices.Contains(creditTypes, kind),
		PaidAtOnce: slices.Contains(paidTypes, kind),
		Cancelled:  status == "A",
		Replaced:   status == "F",
		Net:        f.amount("NetTotal", i.DocumentTotals.NetTotal),
		Gross:      f.amount("GrossTotal", i.DocumentTotals.GrossTotal),
	}
	if !read.Credit && !read.PaidAtOnce && !slices.Contains(otherTypes, kind) {
		f.refuse(msgBadValue.With("InvoiceType", excerpt(kind)))
	}
	if !slices.Contains([]string{"N", "S", "A", "R", "F"}, status) {
		f.refuse(msgBadValue.With("InvoiceStatus", excerpt(status)))
	}
	// The schema has totals positive, and some programs write a credit note's negative.
	if read.Credit && read.Gross.Sign() < 0 {
		read.Net, read.Gross = read.Net.Abs().Cents(), read.Gross.Abs().Cents()
	}
	if paid := i.DocumentTotals.Payment; len(paid) > 0 {
		read.Method = method(paid[0].PaymentMechanism)
	}
	for n := range i.Line {
		line := &i.Line[n]
		read.Lines = append(read.Lines, line.position(f, read.Credit))
		read.Mentions = appendNew(read.Mentions, line.mentions()...)
		for _, corrected := range line.References {
			read.Corrects = appendNew(read.Corrects, known(corrected.Reference, 60))
		}
	}
	return read
}

func (l *invoiceLine) position(f *fields, creditNote bool) model.Position {
	net, quantity := l.credit(f), f.number("Quantity", l.Quantity).Or(money.Int(1)).Abs()
	if creditNote {
		net = money.Int(0).Sub(net)
	}
	if net.Sign() < 0 {
		quantity = money.Int(0).Sub(quantity)
	}
	position := model.Position{
		Kind: model.Item, Title: known(l.ProductDescription, 500), Description: known(l.Description, 5000),
		Quantity: quantity.Round(money.MaxDecimals), Unit: known(l.UnitOfMeasure, 20),
		UnitPrice: f.number("UnitPrice", l.UnitPrice).Abs().Round(money.MaxDecimals).Price(),
		VATRate:   l.rate(f).Or(money.Int(0)), ExemptionCode: known(l.TaxExemptionCode, 20), Net: net.Cents(),
	}
	// Programs round the price that they export, or give it before a discount. The line's amount is the fact.
	comesToNet := func() bool {
		return position.Quantity.Mul(position.UnitPrice.Decimal).Cents().Equal(position.Net.Decimal)
	}
	if !comesToNet() && position.Quantity.Sign() != 0 {
		position.UnitPrice = net.Div(position.Quantity).Round(money.MaxDecimals).Price()
	}
	if !comesToNet() {
		position.Quantity, position.UnitPrice = money.Int(int64(net.Sign())), net.Abs().Cents()
	}
	if position.Title = cmp.Or(position.Title, known(l.Description, 500)); position.Description == position.Title {
		position.Description = ""
	}
	return position
}

var ourReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(?:FAT|NC)-\d{4}-\d{4,9}\b`) })

// mentions finds Aedifica's references in the line's text.
func (l *invoiceLine) mentions() []string {
	texts := []string{l.ProductDescription, l.Description}
	for _, order := range l.OrderReferences {
		texts = append(texts, order.OriginatingON)
	}
	for _, corrected := range l.References {
		texts = append(texts, corrected.Reference, corrected.Reason)
	}
	text := strings.ToUpper(strings.Join(texts, "\n"))
	if !strings.Contains(text, "FAT-") && !strings.Contains(text, "NC-") {
		return nil
	}
	return ourReference().FindAllString(text, maxReferences)
}

// maxReferences is more than any decision needs: with two, nothing is guessed.
const maxReferences = 50

func appendNew(list []string, values ...string) []string {
	for _, value := range values {
		if value != "" && len(list) < maxReferences && !slices.Contains(list, value) {
			list = append(list, strings.Clone(value))
		}
	}
	return list
}

func method(mechanism string) model.PaymentMethod {
	switch strings.TrimSpace(mechanism) {
	case "TB", "MB":
		return model.ByTransfer
	case "NU":
		return model.InCash
	case "CH":
		return model.ByCheque
	case "CC", "CD":
		return model.ByCard
	default:
		return model.ByOtherMeans
	}
}

type receipt struct {
	PaymentRefNo, TransactionDate string
	DocumentStatus                struct{ PaymentStatus string }
	PaymentMethod                 []struct{ PaymentMechanism string }
	Line                          []struct {
		entry
		SourceDocumentID []struct{ OriginatingON string }
		SettlementAmount string
	}
	DocumentTotals totals
}

func (r *receipt) read(f *fields) model.FiscalReceipt {
	read := model.FiscalReceipt{
		Number:    f.code("PaymentRefNo", r.PaymentRefNo),
		Date:      f.date("TransactionDate", r.TransactionDate),
		Cancelled: strings.TrimSpace(r.DocumentStatus.PaymentStatus) == "A",
		Gross:     f.amount("GrossTotal", r.DocumentTotals.GrossTotal),
	}
	if len(r.PaymentMethod) > 0 {
		read.Method = method(r.PaymentMethod[0].PaymentMechanism)
	}
	for _, line := range r.Line {
		settled := model.FiscalReceiptLine{Amount: line.credit(f), VATRate: line.rate(f), Discount: f.number("SettlementAmount", line.SettlementAmount)}
		// A line that names several documents does not say how much is for each.
		if len(line.SourceDocumentID) == 1 {
			settled.Document = known(line.SourceDocumentID[0].OriginatingON, 60)
		}
		read.Lines = append(read.Lines, settled)
	}
	return read
}
