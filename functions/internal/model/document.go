package model

import (
	"cmp"
	"time"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// DocumentType tells quotes, invoices and credit notes apart.
type DocumentType string

// The types.
const (
	Quote      DocumentType = "quote"
	Invoice    DocumentType = "invoice"
	CreditNote DocumentType = "credit_note"
)

// Values lists the types.
func (DocumentType) Values() []string { return codec.Strings(Quote, Invoice, CreditNote) }

// DocumentStatus is how far a person has taken a document.
type DocumentStatus string

// The statuses.
const (
	Draft     DocumentStatus = "draft"
	Finalized DocumentStatus = "finalized"
	Sent      DocumentStatus = "sent"
	Accepted  DocumentStatus = "accepted"
	Rejected  DocumentStatus = "rejected"
	Cancelled DocumentStatus = "cancelled"
	// Superseded is a quote that another of its family has replaced.
	Superseded DocumentStatus = "superseded"
)

// Values lists the statuses.
func (DocumentStatus) Values() []string {
	return codec.Strings(Draft, Finalized, Sent, Accepted, Rejected, Cancelled, Superseded)
}

// Heading is what a caller writes of a document, beside its positions.
type Heading struct {
	Title            string        `json:"title,omitzero"`
	CustomerID       ID            `json:"customerId,omitzero"`
	ProjectID        ID            `json:"projectId,omitzero"`
	IssueDate        Date          `json:"issueDate,omitzero" doc:"YYYY-MM-DD; default today"`
	ValidUntil       Date          `json:"validUntil,omitzero" doc:"Quotes only"`
	DueDate          Date          `json:"dueDate,omitzero" doc:"Invoices only"`
	Intro            string        `json:"intro,omitzero" is:"max=5000"`
	Closing          string        `json:"closing,omitzero" is:"max=5000"`
	InternalNotes    string        `json:"internalNotes,omitzero" is:"max=5000" doc:"Never printed"`
	DiscountPercent  money.Decimal `json:"discountPercent,omitzero" is:"min=0,max=100"`
	RetentionPercent money.Decimal `json:"retentionPercent,omitzero" is:"min=0,max=100" doc:"Of net, held back"`
}

// Editor holds a page of positions.
type Editor struct {
	Positions []Position `json:"positions" is:"max=5000"`
}

// Changes counts what an edit did to the positions.
type Changes struct {
	Added   int `json:"added"`
	Changed int `json:"changed"`
	Removed int `json:"removed"`
	// Positions are the added and changed lines, after an edit that kept the others.
	Positions []Position `json:"positions,omitzero"`
}

// Priced is what documents and extras share: positions and their totals.
type Priced struct {
	Editor        *Editor  `json:"editor,omitzero"`
	PositionCount int      `json:"positionCount"`
	NextCursor    string   `json:"nextCursor,omitzero"`
	Changes       *Changes `json:"changes,omitzero"`
	Totals        Totals   `json:"totals"`
	Kept          Kept     `json:"kept,omitzero" is:"stored"`
	// Lines are all the positions, once they have been read.
	Lines []Line `json:"-"`
}

// Pricing returns the record's Priced.
func (p *Priced) Pricing() *Priced { return p }

// Kept is what a header remembers of its lines, so that few calls read them.
type Kept struct {
	// Chunks names the immutable rows that hold the lines, in order.
	Chunks []string `json:"chunks,omitzero"`
	Facts  Facts    `json:"facts,omitzero"`
	// Billing is what an invoice bills.
	Billing *Sources `json:"billing,omitzero"`
	// Family is the first quote of the family that a revision, a credit note or a reissued invoice bears on, and Revision counts from 1 for B.
	Family   ID  `json:"family,omitzero"`
	Revision int `json:"revision,omitzero"`
	// Offer is a quote as it was finalized, once a customer's options have changed its lines.
	Offer *Offer `json:"offer,omitzero"`
	// Absorbed is the overruns that became agreed work when this revision was accepted.
	Absorbed *Bill `json:"absorbed,omitzero"`
	// Parties is set when a person finalizes.
	Parties *Parties `json:"parties,omitzero"`
}

// Offer is a quote's lines before any option was taken.
type Offer struct {
	Chunks []string `json:"chunks"`
	Totals Totals   `json:"totals"`
	Facts  Facts    `json:"facts,omitzero"`
}

// Parties are the names that a document prints, and the language that it prints in.
type Parties struct {
	Firm     Letterhead    `json:"firm"`
	Customer Party         `json:"customer,omitzero"`
	Project  string        `json:"project,omitzero"`
	Site     Address       `json:"site,omitzero"`
	Language i18n.Language `json:"language,omitzero"`
}

// Document is a quote, an invoice or a credit note.
type Document struct {
	Meta
	Type      DocumentType   `json:"type"`
	Status    DocumentStatus `json:"status"`
	Reference string         `json:"reference,omitzero"`
	Heading
	JobNames
	SourceDocumentID ID        `json:"sourceDocumentId,omitzero"`
	RevisionOf       ID        `json:"revisionOf,omitzero"`
	Detail           Detail    `json:"detail,omitzero"`
	FinalizedAt      time.Time `json:"finalizedAt,omitzero"`
	SentAt           time.Time `json:"sentAt,omitzero"`
	AcceptedAt       time.Time `json:"acceptedAt,omitzero"`
	// Billing, Obstacles and Invoiced, which says that finalized invoices bill a quote, are worked out on read.
	Billing   *Progress  `json:"billing,omitzero"`
	Obstacles []Obstacle `json:"-"`
	Invoiced  bool       `json:"-"`
	Priced
	Collection
	Requests []RequestBrief `json:"requests,omitzero"`
	Notes    []Note         `json:"notes,omitzero"`
	URL      string         `json:"url,omitzero"`
}

// Counts reports whether the document's money is real: not cancelled or archived.
func (d *Document) Counts() bool { return !d.Archived && d.Status != Cancelled }

// Issued reports whether a person has finalized the document, and it still counts.
func (d *Document) Issued() bool { return d.Status != Draft && d.Counts() }

// Family names a quote together with its revisions.
func (d *Document) Family() ID { return cmp.Or(d.Kept.Family, d.ID) }

// Terms returns what the document's totals depend on, beside its lines.
func (d *Document) Terms() Terms {
	return Terms{Discount: d.DiscountPercent, Retention: d.RetentionPercent, DiscountQuotedOnly: d.Type == Invoice && d.QuoteBill() != nil}
}

// ExtraStatus is what a person made of an extra.
type ExtraStatus string

// The statuses.
const (
	ExtraProposed ExtraStatus = "proposed"
	ExtraApproved ExtraStatus = "approved"
	ExtraRejected ExtraStatus = "rejected"
)

// Values lists the statuses.
func (ExtraStatus) Values() []string {
	return codec.Strings(ExtraProposed, ExtraApproved, ExtraRejected)
}

// ExtraHeading is what a caller writes of an extra, beside its positions.
type ExtraHeading struct {
	ProjectID   ID     `json:"projectId" is:"required"`
	Title       string `json:"title" is:"required"`
	Description string `json:"description,omitzero" is:"max=5000"`
	Date        Date   `json:"date,omitzero" doc:"YYYY-MM-DD; default today"`
}

// Extra is a change order: work beyond the quote.
type Extra struct {
	Meta
	Status ExtraStatus `json:"status"`
	ExtraHeading
	ProjectName string `json:"projectName,omitzero"`
	// Billing and Invoiced are worked out on read.
	Billing  *Progress `json:"billing,omitzero"`
	Invoiced bool      `json:"-"`
	Priced
	Requests []RequestBrief `json:"requests,omitzero"`
	URL      string         `json:"url,omitzero"`
}
