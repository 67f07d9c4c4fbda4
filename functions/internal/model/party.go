package model

import (
	"net/mail"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
)

// Address is a postal address.
type Address struct {
	Street     string `json:"street,omitzero"`
	PostalCode string `json:"postalCode,omitzero" is:"max=20"`
	City       string `json:"city,omitzero"`
	Country    string `json:"country,omitzero" is:"max=60"`
}

// Lines returns the address as it is printed.
func (a Address) Lines() []string {
	var lines []string
	for _, line := range []string{a.Street, strings.TrimSpace(a.PostalCode + " " + a.City), a.Country} {
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func (a Address) inPortugal() bool {
	country := strings.ToUpper(strings.TrimSpace(a.Country))
	return country == "" || country == "PT" || country == "PRT" || country == "PORTUGAL"
}

// Email is an e-mail address.
type Email string

// ReadInput accepts one bare address.
func (e *Email) ReadInput(text string) i18n.Text {
	text = strings.TrimSpace(text)
	if parsed, err := mail.ParseAddress(text); err != nil || parsed.Address != text || len(text) > 254 {
		return msgBadEmail
	}
	*e = Email(text)
	return nil
}

// NIF is a tax number: nine digits in Portugal, anything elsewhere.
type NIF string

// ReadInput drops the spacing.
func (n *NIF) ReadInput(text string) i18n.Text {
	compact := strings.ToUpper(strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return strings.ContainsRune(" \u00a0\t.-:", r)
	}), ""))
	// A label in front would pass for a country code, and so skip the check digit.
	compact = strings.TrimPrefix(strings.TrimPrefix(compact, "NIF"), "NIPC")
	if compact == "" || len(compact) > 30 {
		return msgBadNIF
	}
	*n = NIF(compact)
	return nil
}

// Bare returns the number without Portugal's prefix.
func (n NIF) Bare() string { return strings.TrimPrefix(string(n), "PT") }

// check applies the Portuguese check digit, unless a prefix or the address says that the number is foreign.
func (n NIF) check(address Address) error {
	digits := n.Bare()
	isLetter := func(c byte) bool { return c >= 'A' && c <= 'Z' }
	prefixed := len(n) > 2 && isLetter(n[0]) && isLetter(n[1])
	// Text such as "n/a" is nobody's number.
	foreign := digits == string(n) && strings.ContainsAny(digits, "0123456789") && (prefixed || !address.inPortugal())
	if n == "" || foreign {
		return nil
	}
	if len(digits) != 9 || strings.Trim(digits, "0123456789") != "" {
		return fault.Invalid("nif", msgBadNIF)
	}
	sum := 0
	for i := range 8 {
		sum += int(digits[i]-'0') * (9 - i)
	}
	want := 11 - sum%11
	if want >= 10 {
		want = 0
	}
	if int(digits[8]-'0') != want {
		return fault.Invalid("nif", msgNIFCheckDigit)
	}
	return nil
}

// Party is a firm or a person as a document names them.
type Party struct {
	Name    string  `json:"name,omitzero" is:"required"`
	NIF     NIF     `json:"nif,omitzero" doc:"Tax number; a foreign one starts with its country code"`
	Email   Email   `json:"email,omitzero"`
	Phone   string  `json:"phone,omitzero" is:"max=40"`
	Address Address `json:"address,omitzero"`
}

// Check refuses a wrong Portuguese tax number.
func (p Party) Check() error { return p.NIF.check(p.Address) }

// ContactKind tells people from companies.
type ContactKind string

// Values lists the kinds.
func (ContactKind) Values() []string { return []string{"person", "company"} }

// ContactRole is what a contact is to the firm.
type ContactRole string

// The roles.
const (
	RoleCustomer      ContactRole = "customer"
	RoleSupplier      ContactRole = "supplier"
	RoleSubcontractor ContactRole = "subcontractor"
)

// Values lists the roles.
func (ContactRole) Values() []string {
	return codec.Strings(RoleCustomer, RoleSupplier, RoleSubcontractor)
}

// Contact is a customer, supplier or subcontractor.
type Contact struct {
	Party
	Kind          ContactKind   `json:"kind,omitzero"`
	Roles         []ContactRole `json:"roles,omitzero" is:"max=3"`
	ReverseCharge bool          `json:"reverseCharge,omitzero" doc:"A business that self-assesses VAT on construction work: its lines default to 0% with code M31"`
	Notes         string        `json:"notes,omitzero" is:"max=5000"`
	Tags          []string      `json:"tags,omitzero" is:"max=20"`
	Meta
}
