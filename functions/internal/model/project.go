package model

import (
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// ProjectStatus is how far a job has come.
type ProjectStatus string

// ProjectLead is a new project's status.
const ProjectLead ProjectStatus = "lead"

// Values lists the statuses.
func (ProjectStatus) Values() []string {
	return codec.Strings(ProjectLead, "quoted", "won", "in_progress", "on_hold", "completed", "lost")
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
	Meta
}

// ProjectSummary is a job's money, in net euros.
type ProjectSummary struct {
	Quoted          money.Amount `json:"quoted"`
	Extras          money.Amount `json:"extras"`
	Invoiced        money.Amount `json:"invoiced"`
	MinutesBooked   int64        `json:"minutesBooked"`
	MinutesApproved int64        `json:"minutesApproved"`
	Cost            money.Amount `json:"cost"`
	Margin          money.Amount `json:"margin"`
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
	Meta
}
