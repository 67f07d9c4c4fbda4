// Package record is the engine under every kind of record: an idempotent
// create, a version-checked patch, lists, search, and the data derived from
// records. It knows no subject. A subject describes itself as a Kind.
package record

import (
	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// Session is one request's work in one tenant, by an assistant or a person. It
// can read and draft. Nothing leads from a Session to an access.Person, so code
// that has only a Session cannot take a person's step.
type Session struct {
	*access.Tenant
	Links Links
	// Caller is nil in a person's session.
	Caller *access.Caller
}

// ForAssistant returns an authenticated assistant's session.
func ForAssistant(caller *access.Caller, links Links) *Session {
	return &Session{Tenant: caller.Tenant, Links: links, Caller: caller}
}

// ForPerson returns the session in which a signed-in person reads and drafts.
func ForPerson(person *access.Person, links Links) *Session {
	return &Session{Tenant: person.Tenant(), Links: links}
}

// Links is the public address, without a final slash, that links in results start with.
type Links string

// Page returns the console's address for a section such as "documents", and an id in it.
func (l Links) Page(org model.ID, section string, id model.ID) string {
	return string(l) + "/app/" + string(org) + "/" + section + "/" + string(id)
}
