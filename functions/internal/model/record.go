// Package model holds the records of a firm and the rules that need no I/O.
package model

import (
	"crypto/rand"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/i18n"
)

// ID names a record or a position.
type ID string

// NewID returns 100 random bits, so that ids neither collide nor crowd one Firestore tablet.
func NewID() ID { return ID(strings.ToLower(rand.Text()[:20])) }

// ReadInput accepts letters, digits, "-" and "_".
func (id *ID) ReadInput(text string) i18n.Text {
	const alphabet = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-_"
	if text == "" || len(text) > 128 || strings.Trim(text, alphabet) != "" || strings.HasPrefix(text, "__") {
		return msgBadID
	}
	*id = ID(text)
	return nil
}

// ActorKind says what sort of party acted.
type ActorKind string

// The kinds of actor. All but the first two are assistants.
const (
	ActorPerson   ActorKind = "person"
	ActorOperator ActorKind = "operator"
	ActorAPIKey   ActorKind = "api_key"
	ActorOAuth    ActorKind = "oauth"
	ActorService  ActorKind = "service"
	ActorLocal    ActorKind = "local"
)

// Actor is who did something, as named at the time.
type Actor struct {
	ID   ID        `json:"id"`
	Name string    `json:"name,omitzero"`
	Kind ActorKind `json:"kind"`
}

// Warning is something that a caller should know about a result.
type Warning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Meta is what every record has.
type Meta struct {
	ID        ID        `json:"id,omitzero" is:"server"`
	Version   int       `json:"version,omitzero" is:"server"`
	CreatedAt time.Time `json:"createdAt,omitzero" is:"server"`
	UpdatedAt time.Time `json:"updatedAt,omitzero" is:"server"`
	CreatedBy Actor     `json:"createdBy,omitzero" is:"server"`
	Archived  bool      `json:"archived"`
	Warnings  []Warning `json:"warnings,omitzero" is:"server"`
}

// Base returns the record's Meta.
func (m *Meta) Base() *Meta { return m }

// Warn adds a warning in the given language.
func (m *Meta) Warn(language i18n.Language, code string, text i18n.Text) {
	m.Warnings = append(m.Warnings, Warning{Code: code, Message: text.In(language)})
}

// Receipt is all that a caller without the read scope is shown of a write.
type Receipt struct {
	ID              ID            `json:"id,omitzero"`
	Version         int           `json:"version,omitzero"`
	Status          RequestStatus `json:"status,omitzero"`
	ConfirmationURL string        `json:"confirmationUrl,omitzero"`
	// Errors are about the caller's own rows.
	Errors []RowError `json:"errors,omitzero"`
}

// RowError is what is wrong with a row of an import. Rows count from 1.
type RowError struct {
	Row     int    `json:"row"`
	Field   string `json:"field,omitzero"`
	Message string `json:"message"`
}

// Receipt returns the record as a write-only caller sees it.
func (m *Meta) Receipt() Receipt { return Receipt{ID: m.ID, Version: m.Version} }

// Record is a pointer to any record.
type Record interface {
	comparable
	Base() *Meta
	Names() []Name
}

// AuditEvent is one line of a firm's audit log.
type AuditEvent struct {
	ID ID        `json:"id"`
	At time.Time `json:"at"`
	By Actor     `json:"by"`
	// Action is a resource and a verb, such as "contact.create".
	Action   string      `json:"action"`
	EntityID ID          `json:"entityId,omitzero"`
	Version  int         `json:"version,omitzero"`
	Note     string      `json:"note,omitzero"`
	Edits    []FieldEdit `json:"edits,omitzero"`
}

// FieldEdit is a field's JSON before and after a change. Both are absent where one was long.
type FieldEdit struct {
	Field string         `json:"field"`
	From  jsontext.Value `json:"from,omitzero"`
	To    jsontext.Value `json:"to,omitzero"`
}

// Stamp rounds an instant to what records keep.
func Stamp(at time.Time) time.Time { return at.UTC().Truncate(time.Millisecond) }
