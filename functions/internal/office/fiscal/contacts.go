package fiscal

import (
	"cmp"
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/likeness"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// customer is whom the export's documents name. The final consumer has no contact.
type customer struct {
	party   *model.Party
	contact model.ID
}

// entry is a contact, stored or new, and what the export adds to it.
type entry struct {
	id    model.ID
	nif   model.NIF
	roles []model.ContactRole
	// from is the party that a new contact is made from.
	from    *model.Party
	changed bool
}

// directory finds the contact of a party: by NIF, or else by a name that only one contact without a NIF has.
type directory struct {
	byID   map[model.ID]*entry
	byNIF  map[string]*entry
	byName map[string][]*entry
}

func (r *run) readDirectory(ctx context.Context) (directory, error) {
	d := directory{map[model.ID]*entry{}, map[string]*entry{}, map[string][]*entry{}}
	for row, err := range store.Walk(ctx, r.person.Tenant(), store.Query{Collection: store.Contacts, Limit: record.MaxRowsRead}) {
		if err != nil {
			return d, err
		}
		contact, err := store.Decode[*model.Contact](row)
		if err != nil {
			return d, err
		}
		e := &entry{id: contact.ID, nif: contact.NIF, roles: contact.Roles}
		d.byID[e.id] = e
		switch {
		case contact.NIF != "" && (d.byNIF[contact.NIF.Bare()] == nil || !contact.Archived):
			d.byNIF[contact.NIF.Bare()] = e
		case contact.NIF == "" && !contact.Archived:
			d.byName[likeness.Party(contact.Name)] = append(d.byName[likeness.Party(contact.Name)], e)
		}
	}
	return d, nil
}

// place returns a party's contact. namesakes counts the export's different parties of each name.
func (d directory) place(party *model.FiscalParty, namesakes map[string]int) *entry {
	id := stableID("contact", party.NIF.Bare())
	if party.NIF == "" {
		id = stableID("contact", party.ID, party.Name)
	}
	found := cmp.Or(d.byNIF[party.NIF.Bare()], d.byID[id])
	if named := d.byName[likeness.Party(party.Name)]; found == nil && len(named) == 1 && namesakes[likeness.Party(party.Name)] == 1 {
		if found = named[0]; party.NIF != "" && party.Check() == nil {
			found.nif, found.changed = party.NIF, true
		}
	}
	if found == nil {
		found = &entry{id: id, from: &party.Party, changed: true}
	}
	d.byID[id] = found
	role := record.Choose(party.Supplier, model.RoleSupplier, model.RoleCustomer)
	if !slices.Contains(found.roles, role) && (!party.Supplier || !slices.Contains(found.roles, model.RoleSubcontractor)) {
		found.roles, found.changed = append(found.roles, role), true
	}
	return found
}

func (r *run) storeContacts(ctx context.Context) error {
	d, err := r.readDirectory(ctx)
	if err != nil {
		return err
	}
	namesakes, counted := map[string]int{}, map[model.NIF]bool{}
	for _, party := range r.parties {
		if party.NIF == "" || !counted[party.NIF] {
			namesakes[likeness.Party(party.Name)]++
			counted[party.NIF] = true
		}
	}
	var entries []*entry
	for i := range r.parties {
		party := &r.parties[i]
		if party.NIF == "" && party.Name == "" {
			continue
		}
		e := d.place(party, namesakes)
		if entries = append(entries, e); !party.Supplier {
			r.customers[party.ID] = customer{&party.Party, e.id}
		}
	}
	changed := where(record.Distinct(entries), func(e *entry) bool { return e.changed })
	reads := func(e *entry) []store.Key { return []store.Key{r.person.Key(store.Contacts, e.id)} }
	return inBatches(ctx, r, changed, reads, func(c *access.Change, e *entry) error { return r.storeContact(ctx, c, e) })
}

func (r *run) storeContact(ctx context.Context, c *access.Change, e *entry) error {
	if e.from == nil {
		r.ContactsUpdated++
		return contacts.Kind.Change(ctx, c, e.id, "update", func(contact *model.Contact) error {
			contact.NIF, contact.Roles = cmp.Or(contact.NIF, e.nif), record.Distinct(append(contact.Roles, e.roles...))
			return nil
		})
	}
	if rows, err := c.Get(ctx, c.Key(store.Contacts, e.id)); err != nil || rows[0].Exists() {
		return err
	}
	contact := &model.Contact{Party: *e.from, Roles: e.roles, Meta: model.Meta{ID: e.id}}
	contact.Name = cmp.Or(contact.Name, string(contact.NIF))
	if contact.Check() != nil {
		contact.NIF, contact.Notes = "", msgNIFKept.With(contact.NIF).In(c.Org.Language)
	}
	r.Contacts++
	return contacts.Kind.Adopt(ctx, c, contact)
}
