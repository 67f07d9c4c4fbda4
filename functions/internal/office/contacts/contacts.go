// Package contacts keeps customers, suppliers and subcontractors.
package contacts

import (
	"context"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

var about = record.About{
	Name:       "contact",
	Collection: store.Contacts,
	One:        i18n.Phrase{EN: "Contact", PT: "Contacto"},
	Many:       i18n.Phrase{EN: "Contacts", PT: "Contactos"},
	Hint:       i18n.Phrase{EN: "contact (see list_contacts)", PT: "contacto (veja list_contacts)"},
	Section:    "contacts",
	Menu:       70,
	Icon:       "M12 4a4 4 0 100 8 4 4 0 000-8M4.5 20c1-6.5 14-6.5 15 0",
	Route:      "contacts",
	Sample:     `{"name":$text}`,
	Tools: record.Tools{
		List: record.Tool{
			Name: "list_contacts", Title: "List contacts", Toolset: access.Standard,
			Description: "List customers, suppliers and subcontractors. To find one by name, NIF or phone, use search_global.",
		},
		Get: record.Tool{
			Name: "get_contact", Title: "Get a contact", Toolset: access.Standard,
			Description: "Read one contact.",
		},
		Create: record.Tool{
			Name: "create_contact", Title: "Create a contact", Toolset: access.Minimal,
			Description: "Add a customer, supplier or subcontractor. Search first: a NIF or e-mail that another contact has only warns.",
		},
		Update: record.Tool{
			Name: "update_contact", Title: "Update a contact", Toolset: access.Standard,
			Description: "Change or archive a contact.",
		},
	},
}

// Kind is the contacts.
var Kind = &record.Kind[*model.Contact]{
	About:  about,
	Filter: record.FilterOf[Filter](),
	Facets: func(c *model.Contact) []string {
		return slices.Concat(record.FacetEach("role", c.Roles), identityTags(c), []string{record.Facet("kind", c.Kind), NIFTag(c)})
	},
	Terms: func(c *model.Contact) search.Terms {
		return search.Terms{}.Name(c.Name).Address(c.Address).Text(c.Tags...).Email(string(c.Email)).TaxNumber(string(c.NIF)).Phone(c.Phone)
	},
	Standing: search.Foremost,
	Headline: func(c *model.Contact) (string, string) {
		return c.Name, record.Joined(string(c.NIF), string(c.Email), c.Phone, c.Address.City)
	},
	Settle: func(_ context.Context, _ *access.Change, _, c *model.Contact) error {
		c.Roles, c.Tags = record.Distinct(c.Roles), record.Distinct(c.Tags)
		return c.Check()
	},
	Neighbours: func(_ *access.Change, before, after *model.Contact) []string {
		tags := record.Present(NIFTag(after), EmailTag(after))
		if before == nil {
			return tags
		}
		return slices.DeleteFunc(tags, func(tag string) bool { return tag == NIFTag(before) || tag == EmailTag(before) })
	},
	// Hundreds may share an e-mail, such as that of the firm that manages their buildings.
	EnoughNeighbours: 3,
	Warn:             warnOfDuplicates,
}

// NIFTag finds the contacts with the same tax number.
func NIFTag(c *model.Contact) string {
	return record.Facet("nif", strings.Join(search.Words(c.NIF.Bare()), ""))
}

// EmailTag finds the contacts with the same e-mail.
func EmailTag(c *model.Contact) string {
	return record.Facet("email", strings.ToLower(string(c.Email)))
}

func warnOfDuplicates(_ context.Context, c *access.Change, contact *model.Contact, others []*model.Contact) error {
	var sameNIF, sameEmail []string
	for _, other := range others {
		name := other.Name + " (" + string(other.ID) + ")"
		if contact.NIF != "" && NIFTag(other) == NIFTag(contact) {
			sameNIF = append(sameNIF, name)
		}
		if contact.Email != "" && EmailTag(other) == EmailTag(contact) {
			sameEmail = append(sameEmail, name)
		}
	}
	if sameNIF != nil {
		contact.Warn(c.Org.Language, "duplicate_nif", msgSameNIF.With(model.Enumerate(record.Distinct(sameNIF))))
	}
	if sameEmail != nil {
		contact.Warn(c.Org.Language, "duplicate_email", msgSameEmail.With(model.Enumerate(record.Distinct(sameEmail))))
	}
	return nil
}

// Filter selects contacts.
type Filter struct {
	Role model.ContactRole `json:"role,omitzero"`
	Kind model.ContactKind `json:"kind,omitzero"`
	record.Listing
}

// Selection implements record.Filter.
func (f Filter) Selection() record.Selection[*model.Contact] {
	return record.Selection[*model.Contact]{Listing: f.Listing, Facets: []string{record.Facet("role", f.Role), record.Facet("kind", f.Kind)}}
}
