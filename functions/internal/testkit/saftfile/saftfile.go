// Package saftfile writes made-up SAF-T (PT) files, for tests and the benchmark.
package saftfile

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/money"
)

// File is one firm's export.
type File struct {
	NIF                  string
	Customers, Suppliers []Party
	Invoices             []Invoice
	Receipts             []Receipt
}

// Party is a customer or a supplier, in Portugal unless it has a Country.
type Party struct{ ID, NIF, Name, Country string }

// Invoice is a sales document at 23% VAT. Its type is the first word of its number, and its status N unless given.
type Invoice struct {
	Number, Date, Customer, Status string
	// Net is the amount of each of its lines, of which there is one unless Lines says more.
	Net   string
	Lines int
	// Text describes its lines, and Corrects is the document that a credit note refers to.
	Text, Corrects string
}

// Receipt pays invoices by transfer.
type Receipt struct {
	Number, Date, Status string
	// Pays alternates a document's number and an amount with VAT, negative for a credit note.
	Pays []string
}

// Bytes returns the file in UTF-8.
func (f File) Bytes() []byte {
	var buffer bytes.Buffer
	_ = f.Write(&buffer)
	return buffer.Bytes()
}

// Write writes the file in UTF-8.
func (f File) Write(to io.Writer) error {
	w := bufio.NewWriter(to)
	put := func(format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }
	put(`<?xml version="1.0" encoding="UTF-8"?>
<AuditFile xmlns="urn:OECD:StandardAuditFile-Tax:PT_1.04_01">
<Header><AuditFileVersion>1.04_01</AuditFileVersion><TaxRegistrationNumber>%s</TaxRegistrationNumber><TaxAccountingBasis>F</TaxAccountingBasis>
<CompanyName>Construções Fictícias, Lda.</CompanyName><CurrencyCode>EUR</CurrencyCode></Header>
<MasterFiles>`, f.NIF)
	for i, parties := range [][]Party{f.Customers, f.Suppliers} {
		for _, p := range parties {
			put(`<%[1]s><%[1]sID>%s</%[1]sID><%[1]sTaxID>%[3]s</%[1]sTaxID><CompanyName>%[4]s</CompanyName>
<BillingAddress><AddressDetail>Rua do Exemplo, 1</AddressDetail><City>Évora</City><PostalCode>Desconhecido</PostalCode><Country>%[5]s</Country></BillingAddress></%[1]s>`,
				[]string{"Customer", "Supplier"}[i], p.ID, p.NIF, html.EscapeString(p.Name), cmp.Or(p.Country, "PT"))
		}
	}
	put("</MasterFiles>\n<SourceDocuments><SalesInvoices><NumberOfEntries>%d</NumberOfEntries>", len(f.Invoices))
	for _, invoice := range f.Invoices {
		invoice.write(put)
	}
	put("</SalesInvoices><Payments><NumberOfEntries>%d</NumberOfEntries>", len(f.Receipts))
	for _, receipt := range f.Receipts {
		receipt.write(put)
	}
	put("</Payments></SourceDocuments>\n</AuditFile>")
	return w.Flush()
}

func (i Invoice) write(put func(string, ...any)) {
	kind, _, _ := strings.Cut(i.Number, " ")
	put(`<Invoice><InvoiceNo>%s</InvoiceNo><ATCUD>0</ATCUD>
  <DocumentStatus><InvoiceStatus>%s</InvoiceStatus><InvoiceStatusDate>%[3]sT10:00:00</InvoiceStatusDate><SourceID>1</SourceID><SourceBilling>P</SourceBilling></DocumentStatus>
  <Hash>%[4]s</Hash><HashControl>1</HashControl><InvoiceDate>%[3]s</InvoiceDate><InvoiceType>%[5]s</InvoiceType>
  <SpecialRegimes><SelfBillingIndicator>0</SelfBillingIndicator><CashVATSchemeIndicator>0</CashVATSchemeIndicator><ThirdPartiesBillingIndicator>0</ThirdPartiesBillingIndicator></SpecialRegimes>
  <SourceID>1</SourceID><SystemEntryDate>%[3]sT10:00:00</SystemEntryDate><CustomerID>%[6]s</CustomerID>`,
		i.Number, cmp.Or(i.Status, "N"), i.Date, strings.Repeat("A", 172), kind, i.Customer)
	side, references, lines := "CreditAmount", "", max(i.Lines, 1)
	if kind == "NC" {
		side, references = "DebitAmount", "<References><Reference>"+i.Corrects+"</Reference></References>"
	}
	for line := range lines {
		put(`  <Line><LineNumber>%d</LineNumber><ProductCode>OBRA</ProductCode><ProductDescription>Trabalhos de construção</ProductDescription>
    <Quantity>1</Quantity><UnitOfMeasure>vg</UnitOfMeasure><UnitPrice>%[2]s</UnitPrice><TaxPointDate>%[3]s</TaxPointDate>%[4]s<Description>%[5]s</Description><%[6]s>%[2]s</%[6]s>
    <Tax><TaxType>IVA</TaxType><TaxCountryRegion>PT</TaxCountryRegion><TaxCode>NOR</TaxCode><TaxPercentage>23</TaxPercentage></Tax></Line>`,
			line+1, i.Net, i.Date, references, html.EscapeString(i.Text), side)
	}
	net := money.Must(i.Net).Mul(money.Int(int64(lines))).Cents()
	vat := net.Percent(money.Int(23)).Cents()
	put("  <DocumentTotals><TaxPayable>%s</TaxPayable><NetTotal>%s</NetTotal><GrossTotal>%s</GrossTotal></DocumentTotals></Invoice>", vat, net, net.Plus(vat))
}

func (r Receipt) write(put func(string, ...any)) {
	put(`<Payment><PaymentRefNo>%s</PaymentRefNo><TransactionDate>%s</TransactionDate><PaymentType>RG</PaymentType>
  <DocumentStatus><PaymentStatus>%s</PaymentStatus></DocumentStatus><PaymentMethod><PaymentMechanism>TB</PaymentMechanism></PaymentMethod>`,
		r.Number, r.Date, cmp.Or(r.Status, "N"))
	var total money.Decimal
	for at := 0; at < len(r.Pays); at += 2 {
		amount, side := money.Must(r.Pays[at+1]), "CreditAmount"
		if total = total.Add(amount); amount.Sign() < 0 {
			side = "DebitAmount"
		}
		put("  <Line><SourceDocumentID><OriginatingON>%s</OriginatingON></SourceDocumentID><%s>%s</%[2]s></Line>", r.Pays[at], side, amount.Abs())
	}
	put("  <DocumentTotals><TaxPayable>0</TaxPayable><NetTotal>%s</NetTotal><GrossTotal>%[1]s</GrossTotal></DocumentTotals></Payment>", total.Abs())
}
