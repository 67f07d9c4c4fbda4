package saft

import (
	"cmp"
	"encoding/xml"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
)

const maxText = 200

type header struct {
	AuditFileVersion, TaxRegistrationNumber, CompanyName, CurrencyCode string
}

func (h *header) read(f *fields) model.FiscalHeader {
	version := f.required("AuditFileVersion", h.AuditFileVersion)
	if !strings.HasPrefix(version, "1.03") && !strings.HasPrefix(version, "1.04") {
		f.refuse(msgVersion.With(excerpt(version)))
	}
	if currency := strings.TrimSpace(h.CurrencyCode); currency != "" && currency != "EUR" {
		f.refuse(msgCurrency.With(excerpt(currency)))
	}
	read := model.FiscalHeader{Name: known(h.CompanyName, maxText)}
	if read.NIF.ReadInput(f.required("TaxRegistrationNumber", h.TaxRegistrationNumber)) != nil {
		f.refuse(msgBadValue.With("TaxRegistrationNumber", excerpt(h.TaxRegistrationNumber)))
	}
	return read
}

type count string

func (c *count) read(f *fields) int {
	n, err := strconv.Atoi(strings.TrimSpace(string(*c)))
	if err != nil {
		f.refuse(msgBadValue.With("NumberOfEntries", excerpt(string(*c))))
	}
	return n
}

type address struct {
	AddressDetail, City, PostalCode, Country string
}

// party is a Customer or a Supplier.
type party struct {
	XMLName                       xml.Name
	CustomerID, SupplierID        string
	CustomerTaxID, SupplierTaxID  string
	CompanyName, Telephone, Email string
	BillingAddress                address
}

// finalConsumer is the tax number of whoever gave none.
const finalConsumer = "999999990"

func (p *party) read(f *fields) model.FiscalParty {
	place := p.BillingAddress
	read := model.FiscalParty{
		Supplier: p.XMLName.Local == "Supplier",
		ID:       f.code(p.XMLName.Local+"ID", cmp.Or(p.CustomerID, p.SupplierID)),
		Party: model.Party{
			Name: known(p.CompanyName, maxText), Phone: known(p.Telephone, 40),
			Address: model.Address{
				Street: known(place.AddressDetail, maxText), PostalCode: known(place.PostalCode, 20),
				City: known(place.City, maxText), Country: strings.ToUpper(known(place.Country, 60)),
			},
		},
	}
	// A wrong address or number is left out: it is no reason to refuse a year of invoices.
	_ = read.Email.ReadInput(p.Email)
	_ = read.NIF.ReadInput(known(cmp.Or(p.CustomerTaxID, p.SupplierTaxID), 30))
	country := read.Address.Country
	if country == "PT" {
		read.Address.Country = ""
	}
	switch {
	case strings.Trim(string(read.NIF), "0") == "", read.NIF.Bare() == finalConsumer:
		read.NIF = ""
	case len(country) == 2 && country != "PT" && !strings.HasPrefix(string(read.NIF), country):
		read.NIF = model.NIF(country) + read.NIF
	}
	return read
}
