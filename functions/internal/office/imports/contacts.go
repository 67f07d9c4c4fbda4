package imports

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/record"
)

type contactRow struct {
	model.Contact
	keyed
}

func importContacts(ctx context.Context, run *importRun, rows []*contactRow) error {
	var people []*incoming[*model.Contact]
	for i, row := range rows {
		if row != nil {
			people = append(people, newIncoming(contacts.Kind, i, new(row.Contact), row.keyed))
		}
	}
	return contactRules(run.target.Rename).importAll(ctx, run, people)
}

func contactRules(rename bool) rules[*model.Contact] {
	marks := func(contact *model.Contact) []string {
		return append(contacts.Identifiers(contact.Party), contacts.NameTag(contact.Name))
	}
	return rules[*model.Contact]{
		kind: contacts.Kind,
		name: contactName,
		identity: func(contact *model.Contact) (string, string) {
			identifiers := contacts.Identifiers(contact.Party)
			if len(identifiers) == 0 {
				return "", "name"
			}
			if field, _, _ := strings.Cut(identifiers[0], "="); field != "nif" {
				return identifiers[0] + contacts.NameTag(contact.Name), field
			}
			return identifiers[0], "nif"
		},
		seek:  func(contact *model.Contact, tags wanted) { tags.add(anyRecord, marks(contact)...) },
		meets: marks,
		compare: func(row *incoming[*model.Contact], stored *model.Contact) grade {
			switch relation := contacts.Compare(row.value.Party, stored.Party); {
			case row.heldBy(stored) >= 0, relation == contacts.Same && contacts.SameNIF(row.value.Party, stored.Party):
				return certain
			case relation == contacts.Same:
				return record.Choose(contacts.NameTag(row.value.Name) == contacts.NameTag(stored.Name), same, likely)
			case relation == contacts.Clashes && !stored.Archived:
				return record.Choose(rename, likely, clashing)
			case relation == contacts.Namesakes && row.ImportKey == "":
				return perhaps
			case relation == contacts.Strangers || stored.Archived:
				return unrelated
			}
			return similar
		},
		clash: func(row, stored *model.Contact) error {
			return errAnotherThing(record.Choose(contacts.SameNIF(row.Party, stored.Party), "nif", "email"), contactName(row), contactName(stored))
		},
		complete: func(contact *model.Contact) error { return requireField("name", contact.Name != "") },
		update:   updateContact,
	}
}

func contactName(contact *model.Contact) string {
	return record.Joined(Excerpt(contact.Name, nameBytes), string(contact.NIF), string(contact.Email))
}

// updateContact adds to what a contact has several of, since a list of suppliers does not know who is also a customer.
func updateContact(row *incoming[*model.Contact], stored *model.Contact) *model.Contact {
	given := *row.value
	given.Roles, given.Tags = record.Distinct(slices.Concat(stored.Roles, given.Roles)), record.Distinct(slices.Concat(stored.Tags, given.Tags))
	given.Tags = given.Tags[:min(len(given.Tags), maxTags)]
	// Where the row's numbers are all there, the contact's others stay too.
	if hasPhones(stored.Phone, given.Phone) {
		given.Phone = ""
	}
	if strings.Contains(stored.Notes, given.Notes) {
		given.Notes = ""
	}
	// A file corrects what it gave before, and adds to what somebody else entered.
	if row.RowKey != "" && row.heldBy(stored) < 0 {
		if given.Phone != "" {
			given.Phone = contacts.JoinPhones(given.Phone, stored.Phone)
		}
		if given.Notes != "" {
			given.Notes = strings.TrimSpace(stored.Notes + "\n" + given.Notes)
		}
	}
	if contacts.SameNIF(given.Party, stored.Party) {
		given.NIF = ""
	}
	// A file's key holds the name as it was then, so another name is the firm's correction.
	if contacts.Unnamed(given.Party) || (row.RowKey != "" && row.heldBy(stored) >= 0) {
		given.Name = cmp.Or(stored.Name, given.Name)
	}
	return &given
}

const maxTags = 20

func hasPhones(all, some string) bool {
	held := contacts.Identifiers(model.Party{Phone: all})
	return len(held) > 0 && !slices.ContainsFunc(contacts.Identifiers(model.Party{Phone: some}), func(tag string) bool { return !slices.Contains(held, tag) })
}
