package access

import (
	"time"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Unattended begins a change to a firm that no member or credential makes, such
// as a batch of a migration. It has no Member. Whoever holds the store commits its Writes.
func Unattended(db store.Store, org *model.Organization) *Change {
	auth := &Authenticator{db: db, Options: Options{Now: time.Now}}
	change := (&Tenant{Org: org, Actor: model.Actor{ID: "operator", Kind: model.ActorOperator}, auth: auth}).begin()
	change.Bulk = true
	return change
}

// Writes returns what the attempt has written so far.
func (c *Change) Writes() []store.Write {
	c.flush()
	return c.writes
}
