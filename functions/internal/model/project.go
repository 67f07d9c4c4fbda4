package model

import (
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// ProjectStatus is how far a job has come.
type ProjectStatus string

// The statuses that the rules name. A new project is a lead.
const (
	ProjectLead   ProjectStatus = "lead"
	ProjectQuoted ProjectStatus = "quoted"
	ProjectWon    ProjectStatus = "won"
)

// ProjectCompleted is a job whose actual costs are final.
const ProjectCompleted ProjectStatus = "completed"

// Values lists the statuses.
func (ProjectStatus) Values() []string {
	return codec.Strings(ProjectLead, "quoted", "won", "in_progress", "on_hold", ProjectCompleted, "lost")
}

// Project is a job at one site.
type Project struct {
	Name        string          `json:"name" is:"required"`
	CustomerID  ID              `json:"customerId,omitzero" doc:"A contact's id"`
	Reference   string          `json:"reference,omitzero"`
	SiteAddress Address         `json:"siteAddress,omitzero"`
	Status      ProjectStatus   `json:"status,omitzero"`
	StartDate   Date            `json:"startDate,omitzero" doc:"YYYY-MM-DD"`
	EndDate     Date            `json:"endDate,omitzero"`
	Description string          `json:"description,omitzero" is:"max=5000"`
	Tags        []string        `json:"tags,omitzero" is:"max=20"`
	Summary     *ProjectSummary `json:"summary,omitzero" is:"server"`

	CustomerName string `json:"customerName,omitzero" is:"server"`
	URL          string `json:"url,omitzero" is:"server"`
	Meta
}

// ProjectSummary is a job's money, in net euros unless it says otherwise.
type ProjectSummary struct {
	Quoted money.Amount `json:"quoted"`
	Extras money.Amount `json:"extras"`
	// Revenue is what the job brings in: Invoiced, less credit notes, and what is agreed but Unbilled.
	Revenue  money.Amount `json:"revenue"`
	Invoiced money.Amount `json:"invoiced"`
	Unbilled money.Amount `json:"unbilled"`
	Budget   Costs        `json:"budget"`
	Actual   Costs        `json:"actual"`
	Cost     money.Amount `json:"cost"`
	// Margin is absent where no cost is known. Uncosted is the revenue for which none is.
	Margin   money.Amount `json:"margin,omitzero"`
	Uncosted money.Amount `json:"uncosted,omitzero"`
	// Paid, Open and Retained include VAT.
	Paid     money.Amount `json:"paid"`
	Open     money.Amount `json:"open"`
	Retained money.Amount `json:"retained"`
	// Refund is what the firm owes back, with VAT.
	Refund money.Amount `json:"refund,omitzero"`

	MinutesBooked   int64 `json:"minutesBooked"`
	MinutesApproved int64 `json:"minutesApproved"`
	// MinutesUncosted were worked by members with no hourly cost.
	MinutesUncosted int64 `json:"minutesUncosted,omitzero"`
}

// MessageKind is what sort of entry a message is.
type MessageKind string

// MessageNote is the default kind.
const MessageNote MessageKind = "note"

// Values lists the kinds.
func (MessageKind) Values() []string { return codec.Strings(MessageNote, "call", "site_log") }

// Message is an entry in a project's log. It is never sent anywhere.
type Message struct {
	ProjectID  ID          `json:"projectId" is:"required"`
	Body       string      `json:"body" is:"required,max=10000"`
	Kind       MessageKind `json:"kind,omitzero"`
	OccurredAt Moment      `json:"occurredAt,omitzero" doc:"RFC 3339; default now"`

	ProjectName string `json:"projectName,omitzero" is:"server"`
	Meta
}
