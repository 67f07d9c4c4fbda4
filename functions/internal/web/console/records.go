package console

import (
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/catalog"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
)

// fact is a value under the label of its name. An empty one is not shown.
type fact struct{ Name, Value, Href string }

// recordPage is the page of something that is only read here.
type recordPage struct {
	Section, Title, Status string
	Meta                   model.Meta
	Figures, Facts         []fact
	Text                   string
	Related                []listing
}

func showRecord(v *visit, r recordPage) error {
	r.Facts = append(r.Facts, fact{Name: "createdBy", Value: dotted(r.Meta.CreatedBy.Name, v.when(r.Meta.CreatedAt))})
	r.Facts = slices.DeleteFunc(r.Facts, func(f fact) bool { return f.Value == "" })
	r.Related = slices.DeleteFunc(r.Related, func(list listing) bool { return len(list.Entries) == 0 })
	return show(v, "record", r)
}

// together makes independent reads side by side.
func together(reads ...func() (listing, error)) ([]listing, error) {
	var group errgroup.Group
	lists := make([]listing, len(reads))
	for i, read := range reads {
		group.Go(func() (err error) { lists[i], err = read(); return err })
	}
	return lists, group.Wait()
}

func printed(address model.Address) string { return strings.Join(address.Lines(), "\n") }

var projectsListed = kind[*model.Project]{projects.Kind, func(v *visit, list []*model.Project) ([]entry, error) {
	customers, err := v.contactNames(each(list, func(p *model.Project) model.ID { return p.CustomerID })...)
	return each(list, func(p *model.Project) entry {
		return entry{Href: v.link("projects", p.ID), Title: p.Name, Status: string(p.Status), Detail: dotted(p.Reference, customers[p.CustomerID], p.SiteAddress.City)}
	}), err
}}

func listProjects(v *visit) error {
	return showList[projects.Filter](v, projectsListed, []string{"status", "customerId"}, v.orArchived(v.choices("status", model.ProjectLead.Values())))
}

func showProject(v *visit) error {
	p, err := projects.Get(v.ctx, v.Session, v.id())
	if err != nil {
		return err
	}
	customer, err := v.contactNames(p.CustomerID)
	if err != nil {
		return err
	}
	query := "projectId=" + string(p.ID)
	related, err := together(
		func() (listing, error) { return documentsListed.related(v, sales.TypedFilter{ProjectID: p.ID}, query) },
		func() (listing, error) { return extrasListed.related(v, sales.ExtraFilter{ProjectID: p.ID}, query) },
		func() (listing, error) {
			return messagesListed.related(v, projects.MessageFilter{ProjectID: p.ID}, query)
		},
	)
	if err != nil {
		return err
	}
	sum := p.Summary
	return showRecord(v, recordPage{
		Section: "projects", Title: p.Name, Status: string(p.Status), Meta: p.Meta, Text: p.Description, Related: related,
		Figures: []fact{
			{Name: "quotedNet", Value: v.euros(sum.Quoted)}, {Name: "extrasNet", Value: v.euros(sum.Extras)},
			{Name: "invoiced", Value: v.euros(sum.Invoiced)}, {Name: "cost", Value: v.euros(sum.Cost)},
			{Name: "margin", Value: v.euros(sum.Margin)}, {Name: "minutesBooked", Value: duration(sum.MinutesBooked)},
		},
		Facts: []fact{
			{"customerId", customer[p.CustomerID], v.link("contacts", p.CustomerID)},
			{Name: "reference", Value: p.Reference}, {Name: "siteAddress", Value: printed(p.SiteAddress)},
			{Name: "startDate", Value: v.date(p.StartDate)}, {Name: "endDate", Value: v.date(p.EndDate)},
			{Name: "minutesApproved", Value: duration(sum.MinutesApproved)}, {Name: "tags", Value: dotted(p.Tags...)},
		},
	})
}

var messagesListed = kind[*model.Message]{projects.Messages, func(v *visit, list []*model.Message) ([]entry, error) {
	return each(list, func(m *model.Message) entry {
		return entry{Href: v.link("messages", m.ID), Title: v.label(string(m.Kind)), Detail: dotted(m.CreatedBy.Name, v.moment(m.OccurredAt)), Body: m.Body}
	}), nil
}}

func listMessages(v *visit) error {
	return showList[projects.MessageFilter](v, messagesListed, []string{"kind", "projectId"}, v.choices("kind", model.MessageNote.Values()))
}

func showMessage(v *visit) error {
	m, err := projects.Messages.Get(v.ctx, v.Session, v.id())
	if err != nil {
		return err
	}
	site, err := v.projectNames(m.ProjectID)
	if err != nil {
		return err
	}
	return showRecord(v, recordPage{
		Section: "messages", Title: v.label(string(m.Kind)), Meta: m.Meta, Text: m.Body,
		Facts: []fact{{"projectId", site[m.ProjectID], v.link("projects", m.ProjectID)}, {Name: "date", Value: v.moment(m.OccurredAt)}},
	})
}

var contactsListed = kind[*model.Contact]{contacts.Kind, func(v *visit, list []*model.Contact) ([]entry, error) {
	return each(list, func(c *model.Contact) entry {
		return entry{Href: v.link("contacts", c.ID), Title: c.Name, Detail: dotted(v.rolesOf(c), string(c.Email), c.Phone, c.Address.City)}
	}), nil
}}

func (v *visit) rolesOf(c *model.Contact) string {
	return dotted(each(c.Roles, func(role model.ContactRole) string { return v.label(string(role)) })...)
}

func listContacts(v *visit) error {
	return showList[contacts.Filter](v, contactsListed, []string{"role"}, v.orArchived(v.choices("role", model.ContactRole("").Values())))
}

func showContact(v *visit) error {
	c, err := contacts.Kind.Get(v.ctx, v.Session, v.id())
	if err != nil {
		return err
	}
	query := "customerId=" + string(c.ID)
	related, err := together(
		func() (listing, error) { return projectsListed.related(v, projects.Filter{CustomerID: c.ID}, query) },
		func() (listing, error) { return documentsListed.related(v, sales.TypedFilter{CustomerID: c.ID}, query) },
		func() (listing, error) {
			return catalogListed.related(v, catalog.Filter{SupplierID: c.ID}, "supplierId="+string(c.ID))
		},
	)
	if err != nil {
		return err
	}
	facts := []fact{
		{Name: "roles", Value: v.rolesOf(c)}, {Name: "nif", Value: string(c.NIF)}, {Name: "email", Value: string(c.Email)},
		{Name: "phone", Value: c.Phone}, {Name: "address", Value: printed(c.Address)}, {Name: "tags", Value: dotted(c.Tags...)},
	}
	if c.ReverseCharge {
		facts = append(facts, fact{Name: "reverseCharge", Value: v.label("true")})
	}
	return showRecord(v, recordPage{Section: "contacts", Title: c.Name, Status: string(c.Kind), Meta: c.Meta, Text: c.Notes, Facts: facts, Related: related})
}

var catalogListed = kind[*model.CatalogItem]{catalog.Kind, func(v *visit, list []*model.CatalogItem) ([]entry, error) {
	return each(list, func(item *model.CatalogItem) entry {
		return entry{
			Href: v.link("catalog", item.ID), Title: item.Name, Amount: v.euros(item.UnitPrice),
			Detail: dotted(item.Code, v.label(string(item.Type)), item.Category, item.Unit),
		}
	}), nil
}}

func listCatalog(v *visit) error {
	return showList[catalog.Filter](v, catalogListed, []string{"type", "supplierId"}, v.orArchived(v.choices("type", model.Materials.Values())))
}

func showCatalogItem(v *visit) error {
	item, err := catalog.Kind.Get(v.ctx, v.Session, v.id())
	if err != nil {
		return err
	}
	supplier, err := v.contactNames(item.SupplierID)
	if err != nil {
		return err
	}
	return showRecord(v, recordPage{
		Section: "catalog", Title: item.Name, Status: string(item.Type), Meta: item.Meta, Text: item.Description,
		Facts: []fact{
			{Name: "code", Value: item.Code}, {Name: "unit", Value: item.Unit}, {Name: "unitPrice", Value: v.euros(item.UnitPrice)},
			{Name: "unitCost", Value: v.euros(item.UnitCost)}, {Name: "markupPercent", Value: v.percent(item.MarkupPercent)},
			{Name: "vatRate", Value: v.percent(item.VATRate)}, {Name: "category", Value: item.Category},
			{"supplierId", supplier[item.SupplierID], v.link("contacts", item.SupplierID)},
		},
	})
}
