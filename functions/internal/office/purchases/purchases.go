// Package purchases keeps suppliers' bills, and which job each was for.
package purchases

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/tallies"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

var about = record.About{
	Name:       "purchase",
	Collection: "purchases",
	One:        i18n.Phrase{EN: "Purchase", PT: "Compra"},
	Many:       i18n.Phrase{EN: "Purchases", PT: "Compras"},
	Hint:       i18n.Phrase{EN: "purchase (see list_purchases)", PT: "compra (veja list_purchases)"},
	Labels:     labels,
	Section:    "purchases",
	Menu:       26,
	Icon:       "M6 3h12v18l-3-2-3 2-3-2-3 2zM9.5 8h5M9.5 12h5",
	Route:      "purchases",
	Sample:     `{"net":"10.00","description":$text}`,
	Tools: record.Tools{
		List: record.Tool{
			Name: "list_purchases", Title: "List purchases", Toolset: access.Standard,
			Description: "List suppliers' bills. For totals, use get_report.",
		},
		Get: record.Tool{
			Name: "get_purchase", Title: "Get a purchase",
			Description: "Read one supplier's bill.",
		},
		Create: record.Tool{
			Name: "create_purchase", Title: "Record a purchase", Toolset: access.Standard,
			Description: "Record a supplier's bill (fatura de fornecedor), as a job's cost if it has projectId.",
		},
		Update: record.Tool{
			Name: "update_purchase", Title: "Update a purchase", Toolset: access.Standard,
			Description: "Assign a purchase to a job, mark it paid with paidDate, or correct it.",
		},
	},
}

// Kind is the purchases.
var Kind = &record.Kind[*model.Purchase]{
	About:  about,
	Filter: record.FilterOf[Filter](),
	Facets: func(p *model.Purchase) []string {
		return []string{
			record.Facet("projectId", p.ProjectID), record.Facet("supplierId", p.SupplierID), AmountTag(p),
			record.Choose(p.Unpaid(), model.TagUnpaid, ""), record.Choose(p.Unassigned(), model.TagUnassigned, ""),
		}
	},
	Days: func(p *model.Purchase, _ model.Zone) model.Days { return record.OneDay(p.Date) },
	Terms: func(p *model.Purchase) search.Terms {
		return search.Terms{}.Name(p.Description).Code(p.Number).Of(p.SupplierID, p.ProjectID)
	},
	Headline: func(p *model.Purchase) (string, string) {
		return cmp.Or(record.Joined(p.SupplierName, p.Number), p.Description, p.Net.String()), record.Joined(string(p.Date), p.Net.String(), p.ProjectName)
	},
	Links: func(p *model.Purchase) []record.Link {
		return []record.Link{record.LinkTo("supplierId", store.Contacts, p.SupplierID), record.LinkTo("projectId", store.Projects, p.ProjectID)}
	},
	Settle:  settle,
	Claims:  claims,
	Tallies: tallies.OfPurchase,
}

// NumberClaim names the claim on a supplier's number, if both are given.
func NumberClaim(supplier model.ID, number string) model.ID {
	if supplier == "" || number == "" {
		return ""
	}
	return model.ID("purchase-" + codec.Hash(string(supplier)+"\n"+model.NumberKey(number)))
}

func claims(p *model.Purchase) []record.Claim {
	id := NumberClaim(p.SupplierID, p.Number)
	if id == "" || p.Archived {
		return nil
	}
	return []record.Claim{{ID: id, Code: fault.InvalidState, Path: "number", Refusal: msgRecordedAlready}}
}

// AmountTag finds the purchases of the same net, among which a bill without a number may be.
func AmountTag(p *model.Purchase) string { return record.Facet("net", p.Net.Cents().String()) }

// highestRate is above every VAT rate in the European Union.
var highestRate = money.Int(28)

func settle(ctx context.Context, c *access.Change, before, p *model.Purchase) error {
	p.Date, p.Number = cmp.Or(p.Date, c.Today()), strings.Join(strings.Fields(p.Number), " ")
	// A project that is given later takes the place of "no project".
	if before != nil && before.Overhead && p.ProjectID != "" {
		p.Overhead = false
	}
	if before != nil && !before.Net.Equal(p.Net.Decimal) {
		p.FirstNet = record.Choose(c.Bulk, money.Amount{}, before.FirstNet.Or(before.Net.Decimal).Cents())
	}
	if err := check(p); err != nil {
		return err
	}
	if p.VAT.Sign() != 0 && p.VAT.Abs().Cmp(p.Net.Abs().Percent(highestRate).Cents().Decimal) > 0 {
		p.Warn(c.Org.Language, "unusual_vat", msgUnusualVAT)
	}
	if p.CostKind != "" || p.SupplierID == "" || (before != nil && before.SupplierID == p.SupplierID) {
		return nil
	}
	rows, err := c.Get(ctx, append([]store.Key{c.Key(store.Contacts, p.SupplierID)},
		record.RowsBehind(c.Tenant, []record.Link{record.LinkTo("projectId", store.Projects, p.ProjectID)}, claims(p))...)...)
	if err != nil {
		return err
	}
	supplier, err := store.Decode[model.Contact](rows[0])
	if slices.Contains(supplier.Roles, model.RoleSubcontractor) {
		p.CostKind = model.CostSubcontract
	}
	return err
}

func check(p *model.Purchase) error {
	var problems fault.Problems
	if problem := p.Net.WholeCents(); problem != nil {
		problems.Add("net", problem)
	}
	if problem := p.VAT.WholeCents(); problem != nil {
		problems.Add("vat", problem)
	}
	if p.Net.Sign()*p.VAT.Sign() < 0 {
		problems.Add("vat", msgSigns)
	}
	if p.DueDate != "" && p.DueDate < p.Date {
		problems.Add("dueDate", record.NotBefore("date"))
	}
	if p.Overhead && p.ProjectID != "" {
		problems.Add("overhead", msgOverheadOrProject)
	}
	return problems.Err()
}

// Pending is something that a purchase still waits for.
type Pending string

// Values lists what purchases wait for.
func (Pending) Values() []string { return []string{"unassigned", "unpaid"} }

// Filter selects purchases; its period is of their date.
type Filter struct {
	ProjectID  model.ID `json:"projectId,omitzero"`
	SupplierID model.ID `json:"supplierId,omitzero"`
	Status     Pending  `json:"status,omitzero"`
	record.Period
	record.Listing
}

// Selection implements record.Filter.
func (f Filter) Selection() record.Selection[*model.Purchase] {
	return record.Selection[*model.Purchase]{
		Listing: f.Listing, Period: f.Period,
		Facets: []string{record.Facet("open", f.Status), record.Facet("projectId", f.ProjectID), record.Facet("supplierId", f.SupplierID)},
	}
}
