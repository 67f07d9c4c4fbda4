package console

import (
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/catalog"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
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
	listAs(crew.Assignments, assignmentEntries)
	listAs(crew.TimeEntries, hoursEntries)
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
	err := projects.Summarize(v.ctx, v.Session, list...)
	if err != nil {
		return nil, err
	}
	return each(list, func(p *model.Project) entry {
		line := entry{
			Href: v.link("projects", p.ID), Title: p.Name, Status: string(p.Status),
			Detail: dotted(p.Reference, p.CustomerName, p.SiteAddress.City), Apart: p.CustomerName,
		}
		if sum := p.Summary; sum.Revenue.Sign() != 0 || sum.Cost.Sign() != 0 {
			line.Amount, line.Sum = v.euros(sum.Revenue), sum.Revenue
			line.Figures = dotted(v.labelled("margin", sum.Margin), v.labelled("unbilled", sum.Unbilled.Nonzero()), v.labelled("owed", sum.Open.Nonzero()))
		}
		return line
	}), nil
}

func messageEntries(v *visit, list []*model.Message) ([]entry, error) {
	slices.SortStableFunc(list, func(a, b *model.Message) int {
		return v.Org.Timezone.Begin(b.OccurredAt).Compare(v.Org.Timezone.Begin(a.OccurredAt))
	})
	return each(list, func(m *model.Message) entry {
		return entry{
			Href: v.link("messages", m.ID), Title: dotted(v.label(string(m.Kind)), m.ProjectName),
			Detail: dotted(v.moment(m.OccurredAt), v.actor(m.CreatedBy)), Body: m.Body,
		}
	}), nil
}

func catalogEntries(v *visit, list []*model.CatalogItem) ([]entry, error) {
	return each(list, func(item *model.CatalogItem) entry {
		return entry{
			Href: v.link("catalog", item.ID), Title: item.Name, Amount: v.euros(item.UnitPrice),
			Detail: dotted(item.Code, v.label(string(item.Type)), item.Category, item.Unit), Apart: dotted(item.Code, item.Unit),
		}
	}), nil
}
