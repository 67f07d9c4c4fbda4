package model

import (
	"time"

	"github.com/aedifica/aedifica/functions/internal/codec"
)

// Action is what a request asks a person to do.
type Action string

// The actions.
const (
	ActionFinalize    Action = "finalize"
	ActionSend        Action = "send"
	ActionApproveTime Action = "approve_time"
)

// Values lists the actions.
func (Action) Values() []string { return codec.Strings(ActionFinalize, ActionSend, ActionApproveTime) }

// RequestStatus is what became of a request.
type RequestStatus string

// The statuses. A request is stale when its record changed before anyone decided it.
const (
	RequestPending   RequestStatus = "pending"
	RequestConfirmed RequestStatus = "confirmed"
	RequestRejected  RequestStatus = "rejected"
	RequestStale     RequestStatus = "stale"
)

// Values lists the statuses.
func (RequestStatus) Values() []string {
	return codec.Strings(RequestPending, RequestConfirmed, RequestRejected, RequestStale)
}

// Request is an assistant's question to a person about one version of a record.
type Request struct {
	Action          Action        `json:"action"`
	EntityID        ID            `json:"entityId"`
	EntityVersion   int           `json:"entityVersion"`
	Status          RequestStatus `json:"status"`
	ConfirmationURL string        `json:"confirmationUrl,omitzero"`
	DecidedBy       Actor         `json:"decidedBy,omitzero"`
	DecidedAt       time.Time     `json:"decidedAt,omitzero"`
	Reason          string        `json:"reason,omitzero"`
	// AwaitsStep marks a confirmed request whose step the person has yet to take.
	AwaitsStep bool `json:"awaitsStep,omitzero"`
	Meta
}

// Receipt returns the request as a write-only caller sees it.
func (r *Request) Receipt() Receipt {
	return Receipt{ID: r.ID, Version: r.Version, Status: r.Status, ConfirmationURL: r.ConfirmationURL}
}

// RequestBrief is a request as its document lists it.
type RequestBrief struct {
	ID              ID            `json:"id"`
	Action          Action        `json:"action"`
	EntityVersion   int           `json:"entityVersion"`
	Status          RequestStatus `json:"status"`
	ConfirmationURL string        `json:"confirmationUrl"`
	Reason          string        `json:"reason,omitzero"`
}

// Brief returns the request as its document lists it.
func (r *Request) Brief() RequestBrief {
	return RequestBrief{r.ID, r.Action, r.EntityVersion, r.Status, r.ConfirmationURL, r.Reason}
}

// OnlyFinalizedSince reports whether a document that is now at a version and a
// status is the one that was asked about, but for having been finalized.
func (r *Request) OnlyFinalizedSince(version int, status DocumentStatus) bool {
	return status == Finalized && version == r.EntityVersion+1
}
