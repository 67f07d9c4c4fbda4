// Package office runs a firm's office. Every resource stands on the same three
// mechanisms: an idempotent create, a version-checked patch and a pending request.
package office

import (
	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// Desk is where an assistant or a person reads and drafts, for one request.
type Desk struct {
	*access.Tenant
	Links Links
	// caller is nil at a person's desk.
	caller *access.Caller
}

// ForAssistant returns an authenticated assistant's desk.
func ForAssistant(caller *access.Caller, links Links) *Desk {
	return &Desk{Tenant: caller.Tenant, Links: links, caller: caller}
}

// Director is a person's desk. The steps that no assistant may take are its methods.
type Director struct{ *Desk }

// ForPerson returns a signed-in person's desk.
func ForPerson(person *access.Person, links Links) *Director {
	return &Director{&Desk{Tenant: person.Tenant, Links: links}}
}

// Links is the public address, without a final slash, that links in results start with.
type Links string

// Page returns the console's address for a section such as "documents", and an id in it.
func (l Links) Page(org model.ID, section string, id model.ID) string {
	return string(l) + "/app/" + string(org) + "/" + section + "/" + string(id)
}

func (d *Desk) language() i18n.Language { return d.Org.Language }
