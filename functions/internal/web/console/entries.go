package console

import (
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/catalog"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
)

func init() {
	listAs(contacts.Kind, contactEntries)
	listAs(projects.Kind, projectEntries)
	listAs(projects.Messages, messageEntries)
	listAs(catalog.Kind, catalogEntries)
	listAs(sales.Documents, documentEntries)
	listAs(sales.Extras, extraEntries)
	listAs(approvals.Kind, requestEntries)
}

func (v *visit) contactNames(ids ...model.ID) (names, error) { return v.namesOf(contacts.Kind, ids...) }
func (v *visit) projectNames(ids ...model.ID) (names, error) { return v.namesOf(projects.Kind, ids...) }

func (v *visit) memberNames() (names, error) {
	members, err := v.Members(v.ctx)
	named := make(names, len(members))
	for _, member := range members {
		named[member.ID] = member.Name
	}
	return named, err
}

func contactEntries(v *visit, list []*model.Contact) ([]entry, error) {
	return each(list, func(c *model.Contact) entry {
		roles := strings.Join(each(c.Roles, func(role model.ContactRole) string { return v.label(string(role)) }), ", ")
		return entry{Href: v.link("contacts", c.ID), Title: c.Name, Detail: dotted(roles, string(c.Email), c.Phone, c.Address.City), Apart: c.Address.City}
	}), nil
}

func projectEntries(v *visit, list []*model.Project) ([]entry, error) {
	customers, err := v.contactNames(each(list, func(p *model.Project) model.ID { return p.CustomerID })...)
	return each(list, func(p *model.Project) entry {
		return entry{
			Href: v.link("projects", p.ID), Title: p.Name, Status: string(p.Status),
			Detail: dotted(p.Reference, customers[p.CustomerID], p.SiteAddress.City), Apart: customers[p.CustomerID],
		}
	}), err
}

func messageEntries(v *visit, list []*model.Message) ([]entry, error) {
	sites, err := v.projectNames(each(list, func(m *model.Message) model.ID { return m.ProjectID })...)
	return each(list, func(m *model.Message) entry {
		return entry{
			Href: v.link("messages", m.ID), Title: dotted(v.label(string(m.Kind)), sites[m.ProjectID]),
			Detail: dotted(v.moment(m.OccurredAt), v.actor(m.CreatedBy)), Body: m.Body,
		}
	}), err
}

func catalogEntries(v *visit, list []*model.CatalogItem) ([]entry, error) {
	return each(list, func(item *model.CatalogItem) entry {
		return entry{
			Href: v.link("catalog", item.ID), Title: item.Name, Amount: v.euros(item.UnitPrice),
			Detail: dotted(item.Code, v.label(string(item.Type)), item.Category, item.Unit), Apart: dotted(item.Code, item.Unit),
		}
	}), nil
}
