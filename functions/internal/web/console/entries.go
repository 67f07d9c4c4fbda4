package console

import (
	"cmp"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/catalog"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/office/purchases"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

func init() {
	listAs(contacts.Kind, contactEntries)
	listAs(projects.Kind, projectEntries)
	listAs(projects.Messages, messageEntries)
	listAs(catalog.Kind, catalogEntries)
	listAs(catalog.Adjustments, adjustmentEntries)
	listAs(payments.Kind, paymentEntries)
	listAs(purchases.Kind, purchaseEntries)
	listAs(sales.Documents, documentEntries)
	listAs(sales.Extras, extraEntries)
	listAs(crew.Assignments, assignmentEntries)
	listAs(crew.TimeEntries, hoursEntries)
	listAs(approvals.Kind, requestEntries)
}

func contactEntries(v *visit, list []*model.Contact) ([]entry, error) {
	return each(list, func(c *model.Contact) entry {
		roles := strings.Join(each(c.Roles, func(role model.ContactRole) string { return v.label(string(role)) }), ", ")
		return entry{Href: v.link("contacts", c.ID), Title: c.Name, Detail: dotted(roles, string(c.Email), c.Phone, c.Address.City), Apart: dotted(c.Address.City, cmp.Or(string(c.NIF), c.Phone))}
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
	return each(list, func(m *model.Message) entry {
		return entry{
			Href: v.link("messages", m.ID), Title: dotted(v.label(string(m.Kind)), m.ProjectName),
			Detail: dotted(v.moment(m.OccurredAt), v.actor(m.CreatedBy)), Body: m.Body,
		}
	}), nil
}

func catalogEntries(v *visit, list []*model.CatalogItem) ([]entry, error) {
	suppliers, err := v.contactNames(each(list, func(item *model.CatalogItem) model.ID { return item.SupplierID })...)
	return each(list, func(item *model.CatalogItem) entry {
		return entry{
			Href: v.link("catalog", item.ID), Title: item.Name, Amount: v.euros(item.UnitPrice),
			Detail: dotted(item.Code, v.label(string(item.Type)), item.Category, item.Unit, suppliers[item.SupplierID]),
			Apart:  dotted(item.Code, item.Unit, suppliers[item.SupplierID]),
		}
	}), err
}

func paymentEntries(v *visit, list []*model.Payment) ([]entry, error) {
	return each(list, func(p *model.Payment) entry {
		line := v.paymentEntry(p.Brief())
		line.Title, line.Detail = dotted(p.CustomerName, p.InvoiceReference), dotted(line.Title, line.Detail)
		return line
	}), nil
}

func (v *visit) paymentEntry(p model.PaymentBrief) entry {
	return entry{
		Href: v.link(payments.Kind.Section, p.ID), Title: v.date(p.Date), Amount: v.euros(p.Amount), Sum: p.Amount,
		Detail: dotted(v.label(string(p.Method)), p.Receipt, record.Choose(p.Assumed, v.label("assumed"), "")),
	}
}

func purchaseEntries(v *visit, list []*model.Purchase) ([]entry, error) {
	var names []model.Name
	for _, p := range list {
		names = append(names, p.Names()...)
	}
	err := record.FillNames(v.ctx, v.Tenant, names)
	return each(list, v.purchaseEntry), err
}

func (v *visit) purchaseEntry(p *model.Purchase) entry {
	line := entry{
		Href: v.link(purchases.Kind.Section, p.ID), Title: cmp.Or(p.SupplierName, p.Description, p.Number, v.say(purchases.Kind.One)),
		Amount: v.euros(p.Net), Sum: p.Net,
	}
	line.Detail = dotted(v.date(p.Date), p.Number, record.Choose(p.SupplierName == "", "", p.Description), p.ProjectName)
	if p.Unassigned() {
		line.Status = "unassigned"
	} else if p.Unpaid() {
		line.Status = "unpaid"
	}
	return line
}
