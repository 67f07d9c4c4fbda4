package model

import (
	"time"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// StorageFormat is the version of what this build stores. Each organization
// records its own, so that every request checks it at no extra read.
const StorageFormat = 2

// Letterhead is the firm as its documents show it.
type Letterhead struct {
	Party
	IBAN    string `json:"iban,omitzero" is:"max=50"`
	Licence string `json:"licence,omitzero"`
	Footer  string `json:"footer,omitzero" is:"max=500"`
	// Logo names the picture that documents print.
	Logo ID `json:"logo,omitzero" is:"server"`
}

// Organization is a firm.
type Organization struct {
	Letterhead
	TaxRegion         TaxRegion     `json:"taxRegion" is:"required"`
	Timezone          Zone          `json:"timezone" is:"required"`
	Language          i18n.Language `json:"language" is:"required"`
	Currency          string        `json:"currency" is:"server"`
	PaymentTermDays   int           `json:"paymentTermDays" is:"min=0,max=365"`
	QuoteValidityDays int           `json:"quoteValidityDays" is:"min=0,max=365"`
	Calendar
	Format int `json:"format,omitzero" is:"stored"`
	// Upkeep is set while the firm is being migrated or rebuilt, and keeps every request out.
	Upkeep *Upkeep `json:"upkeep,omitzero" is:"stored"`
	Meta
}

// Upkeep is how far a migration or a rebuild has come.
type Upkeep struct {
	// From is the format that the firm had.
	From int `json:"from"`
	// Stage names the work in hand, and Before the order of the last row that it has done.
	Stage  string `json:"stage"`
	Before string `json:"before,omitzero"`
}

// Ready reports whether this build can serve the firm as it is stored.
func (o *Organization) Ready() bool { return o.Format == StorageFormat && o.Upkeep == nil }

// NewOrganization returns a mainland firm with the usual terms.
func NewOrganization(name string, language i18n.Language) *Organization {
	return &Organization{
		Letterhead:        Letterhead{Party: Party{Name: name}},
		TaxRegion:         Mainland,
		Timezone:          "Europe/Lisbon",
		Language:          language,
		Currency:          "EUR",
		PaymentTermDays:   30,
		QuoteValidityDays: 30,
		Format:            StorageFormat,
	}
}

// Today returns the firm's date at an instant.
func (o *Organization) Today(now time.Time) Date { return o.Timezone.DateOf(now) }

// Role is what a member may do.
type Role string

// The roles.
const (
	RoleOwner  Role = "owner"
	RoleAdmin  Role = "admin"
	RoleMember Role = "member"
)

// Values lists the roles.
func (Role) Values() []string { return codec.Strings(RoleOwner, RoleAdmin, RoleMember) }

// Member is someone who works for the firm, with or without a login. Members
// are made inactive, never deleted: their hours keep their cost.
type Member struct {
	Name       string       `json:"name" is:"required"`
	Role       Role         `json:"role" is:"required"`
	Active     bool         `json:"active"`
	Email      Email        `json:"email,omitzero"`
	HourlyCost money.Amount `json:"hourlyCost,omitzero" is:"min=0,max=100000"`
	HourlyRate money.Amount `json:"hourlyRate,omitzero" is:"min=0,max=100000"`
	// HourlyCost and HourlyRate are the latest values. An edit of them applies from RatesFrom, which is not kept.
	RatesFrom   Date     `json:"ratesFrom,omitzero"`
	CostHistory Timeline `json:"costHistory,omitzero" is:"stored"`
	RateHistory Timeline `json:"rateHistory,omitzero" is:"stored"`
	// UID is the Firebase user who signs in as this member.
	UID ID `json:"uid,omitzero" is:"stored"`
	// Tenure changes whenever access is given or taken away. Sessions, credentials and invitations hold for one tenure only.
	Tenure int `json:"tenure,omitzero" is:"stored"`
	Meta
}

// Manages reports whether the member may decide, and keep credentials alive.
func (m *Member) Manages() bool {
	return m != nil && m.Active && (m.Role == RoleOwner || m.Role == RoleAdmin)
}

// Upholds reports whether what was issued to the member in a tenure still stands.
func (m *Member) Upholds(tenure int) bool { return m.Manages() && m.Tenure == tenure }

// What a firm that was made on first use and its owner are called, until the owner names them.
var (
	UnnamedFirm  = i18n.Phrase{EN: "My firm", PT: "A minha empresa"}
	UnnamedOwner = i18n.Phrase{EN: "Owner", PT: "Proprietário"}
)

// IsUnnamed reports whether a name is one of those.
func IsUnnamed(name string) bool {
	return name == UnnamedFirm.EN || name == UnnamedFirm.PT || name == UnnamedOwner.EN || name == UnnamedOwner.PT
}
