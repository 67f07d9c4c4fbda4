package imports

import (
	"context"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// supplierBook holds the contacts that rows name, by their tags and ids.
type supplierBook map[string][]*model.Contact

// supplierMarks returns what a row's text could be: an id, a NIF or a name.
func supplierMarks(text string) []string {
	var party model.Party
	if strings.Trim(text, "PT 0123456789") == "" {
		_ = party.NIF.ReadInput(text)
	}
	return append([]string{text, contacts.NameTag(text)}, contacts.Identifiers(party)...)
}

func supplierKey(name string) []model.ID {
	return []model.ID{keyID("supplier", contacts.NameTag(name))}
}

func findSuppliers(ctx context.Context, run *importRun, rows []*catalogRow) (supplierBook, error) {
	var names []string
	for _, row := range rows {
		if row != nil && row.Supplier != "" {
			names = append(names, row.Supplier)
		}
	}
	return findNamedSuppliers(ctx, run, names)
}

func findNamedSuppliers(ctx context.Context, run *importRun, names []string) (supplierBook, error) {
	tags, ids, keys := wanted{}, []model.ID{run.target.SupplierID}, []store.Key(nil)
	for _, name := range record.Distinct(names) {
		tags.add(anyRecord, supplierMarks(name)[1:]...)
		keys = append(keys, record.KeysOf(run.Tenant, store.ImportKeys, supplierKey(name))...)
		if isID(name) {
			ids = append(ids, model.ID(name))
		}
	}
	// The keys come first: one that is written after this read fails the commit.
	if _, err := run.Get(ctx, append(record.Distinct(keys), record.KeysOf(run.Tenant, store.Contacts, ids)...)...); err != nil {
		return nil, err
	}
	if err := record.CheckLinks(ctx, run.Change, []record.Link{record.LinkTo("supplierId", store.Contacts, run.target.SupplierID)}); err != nil {
		return nil, err
	}
	byID, err := record.LoadMany[*model.Contact](ctx, run.Tenant, run.Change, store.Contacts, ids)
	if err != nil {
		return nil, err
	}
	found, err := lookUp[*model.Contact](ctx, run.Tenant, store.Contacts, tags)
	book := supplierBook{}
	for id, contact := range byID {
		book[string(id)] = []*model.Contact{contact}
	}
	for _, contact := range found {
		book.add(contact)
	}
	return book, err
}

func (b supplierBook) add(contact *model.Contact) {
	for _, tag := range append(contacts.Identifiers(contact.Party), contacts.NameTag(contact.Name)) {
		b[tag] = append(b[tag], contact)
	}
}

// resolve returns the contact that a row names. A name that nobody has becomes a new supplier.
func (b supplierBook) resolve(ctx context.Context, run *importRun, name string) (model.ID, error) {
	if name == "" {
		return "", nil
	}
	marks := supplierMarks(name)
	for _, mark := range marks {
		found := b[mark]
		for _, prefer := range []func(*model.Contact) bool{
			func(contact *model.Contact) bool { return !contact.Archived },
			func(contact *model.Contact) bool { return slices.Contains(contact.Roles, "supplier") },
		} {
			if slices.ContainsFunc(found, prefer) {
				found = slices.DeleteFunc(slices.Clone(found), func(contact *model.Contact) bool { return !prefer(contact) })
			}
		}
		if len(found) > 1 {
			return "", fault.Invalid("supplier", msgImportSharedName.With(name))
		} else if len(found) == 1 {
			return found[0].ID, nil
		}
	}
	if isNumber := len(marks) > 2; isNumber || isID(name) {
		return "", fault.Invalid("supplier", msgImportUnknownName.With(name))
	}
	return b.create(ctx, run, model.Party{Name: name}, name)
}

// create makes a supplier. named is the text that it was sought by.
func (b supplierBook) create(ctx context.Context, run *importRun, party model.Party, named string) (model.ID, error) {
	contact := &model.Contact{Party: party, Roles: []model.ContactRole{"supplier"}}
	if err := contacts.Kind.Insert(ctx, run.Change, contact); err != nil {
		return "", err
	}
	if b.add(contact); len(run.NewSuppliers) < MaxChanges {
		run.NewSuppliers = append(run.NewSuppliers, Excerpt(party.Name, nameBytes))
	}
	return contact.ID, remember(ctx, run.Change, supplierKey(named), contact.ID)
}

// isID reports whether a text is written as the ids of records are, and as no firm's name is.
func isID(text string) bool {
	return len(text) == len(model.NewID()) && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz234567") == ""
}
