package office

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Documents are quotes and invoices; Quotes and Invoices see only their type.
var (
	Documents = documentsOf("")
	Quotes    = documentsOf(model.Quote)
	Invoices  = documentsOf(model.Invoice)
)

func documentsOf(only model.DocumentType) *Resource[*model.Document] {
	return &Resource[*model.Document]{
		name:       "document",
		collection: store.Documents,
		versioned:  true,
		only:       facet("type", only),
		facets: func(doc *model.Document) []string {
			return []string{facet("projectId", doc.ProjectID), facet("customerId", doc.CustomerID), facet("status", doc.Status), facet("type", doc.Type)}
		},
		days:  func(doc *model.Document, _ model.Zone) model.Days { return oneDay(doc.IssueDate) },
		terms: func(doc *model.Document) search.Terms { return search.Terms{}.Text(doc.Title).Code(doc.Reference) },
		headline: func(doc *model.Document) (string, string) {
			return cmp.Or(doc.Title, doc.Reference, string(doc.Type)),
				joined(string(doc.Type), doc.Reference, string(doc.Status), string(doc.IssueDate), doc.Totals.Gross.String())
		},
		frozen: func(doc *model.Document) error { return frozenUnless(doc.Status, model.Draft) },
		settle: settleDocument,
		links:  func(doc *model.Document) []link { return headingLinks(doc.Heading) },
		claims: billingClaims,
		book:   bookInLedger,
		tally:  tallyOfDocument,
		expand: expandDocument,
		derive: func(_ context.Context, d *Desk, docs []*model.Document) error {
			for _, doc := range docs {
				doc.URL, doc.Kept = d.Links.Page(d.Org.ID, "documents", doc.ID), model.Kept{}
			}
			return nil
		},
	}
}

func headingLinks(heading model.Heading) []link {
	return []link{{"customerId", store.Contacts, heading.CustomerID}, {"projectId", store.Projects, heading.ProjectID}}
}

func settleDocument(ctx context.Context, c *access.Change, before, doc *model.Document) error {
	if err := settleDates(c, before, doc); err != nil {
		return err
	}
	reverseCharge, err := selfAssesses(ctx, c.Tenant, c, doc.CustomerID)
	if err != nil {
		return err
	}
	model.ApplyVATDefaults(doc.Lines, c.Org.TaxRegion, reverseCharge)
	return price(c, doc.ID, &doc.Priced, doc.Terms())
}

// selfAssesses reports whether a customer's lines default to reverse charge.
func selfAssesses(ctx context.Context, firm *access.Tenant, from store.Getter, customerID model.ID) (bool, error) {
	if customerID == "" {
		return false, nil
	}
	customer, _, err := store.Load[*model.Contact](ctx, from, firm.Key(store.Contacts, customerID))
	return customer != nil && customer.ReverseCharge, err
}

// deadline returns the document's own kind of last day, and the other kind.
func deadline(doc *model.Document) (own *model.Date, ownName string, other model.Date, otherName string) {
	if doc.Type == model.Quote {
		return &doc.ValidUntil, "validUntil", doc.DueDate, "dueDate"
	}
	return &doc.DueDate, "dueDate", doc.ValidUntil, "validUntil"
}

func usualDeadline(org *model.Organization, kind model.DocumentType, issued model.Date) model.Date {
	return issued.AddDays(choose(kind == model.Quote, org.QuoteValidityDays, org.PaymentTermDays))
}

// followIssueDate moves a last day that was on the firm's usual terms with the issue date.
func (d *Desk) followIssueDate(doc *model.Document, formerIssue model.Date) {
	if last, _, _, _ := deadline(doc); *last == usualDeadline(d.Org, doc.Type, formerIssue) {
		*last = usualDeadline(d.Org, doc.Type, cmp.Or(doc.IssueDate, d.Today()))
	}
}

func settleDates(c *access.Change, before, doc *model.Document) error {
	last, name, other, otherName := deadline(doc)
	if other != "" {
		return fault.Invalid(otherName, msgWrongDeadline.With(name))
	}
	doc.IssueDate = cmp.Or(doc.IssueDate, c.Today())
	if before == nil {
		*last = cmp.Or(*last, usualDeadline(c.Org, doc.Type, doc.IssueDate))
	}
	if *last != "" && *last < doc.IssueDate {
		return fault.Invalid(name, msgNotBefore.With("issueDate"))
	}
	return nil
}

func tallyOfDocument(doc *model.Document) tally {
	switch {
	case !doc.Counts():
		return tally{}
	case doc.Type == model.Quote && doc.Status == model.Accepted:
		return tallyOfWork(doc.ProjectID, sumQuoted, &doc.Priced)
	case doc.Type == model.Invoice && doc.Status != model.Draft:
		return tally{doc.ProjectID, map[string]int64{sumInvoiced: doc.Totals.Net.InCents()}}
	default:
		return tally{}
	}
}

// expandDocument adds the first positions and the latest requests.
func expandDocument(ctx context.Context, d *Desk, doc *model.Document) error {
	var (
		group    errgroup.Group
		requests Page[*model.Request]
	)
	// A document that this very call made has its lines, and no requests yet.
	if justMade := doc.Version == 1 && len(doc.Lines) > 0; !justMade {
		filter := RequestFilter{EntityID: doc.ID, Paging: Paging{Limit: 10}}
		group.Go(func() (err error) { requests, err = Requests.List(ctx, d, filter); return err })
	}
	// A save has just set the defaults; otherwise the customer may have changed since.
	checkVAT, reverseCharge := doc.Status == model.Draft && len(doc.Lines) == 0, false
	if checkVAT {
		group.Go(func() (err error) {
			reverseCharge, err = selfAssesses(ctx, d.Tenant, d.Tenant, doc.CustomerID)
			return err
		})
	}
	group.Go(func() error { return expandLines(ctx, d, doc) })
	err := group.Wait()
	if checkVAT && defaultsDiffer(doc.Lines, d.Org.TaxRegion, reverseCharge) {
		doc.Warn(d.language(), "vat_outdated", msgVATOutdated)
	}
	for _, request := range requests.Items {
		doc.Requests = append(doc.Requests, request.Brief())
	}
	return err
}

func defaultsDiffer(lines []model.Line, region model.TaxRegion, reverseCharge bool) bool {
	fresh := slices.Clone(lines)
	model.ApplyVATDefaults(fresh, region, reverseCharge)
	return !slices.EqualFunc(lines, fresh, func(a, b model.Line) bool { return a.VATRate.Equal(b.VATRate) })
}

// TypedFilter selects quotes or invoices; its period is of issueDate.
type TypedFilter struct {
	ProjectID  model.ID             `json:"projectId,omitzero"`
	CustomerID model.ID             `json:"customerId,omitzero"`
	Status     model.DocumentStatus `json:"status,omitzero"`
	Period
	Listing
}

func (f TypedFilter) selection() selection[*model.Document] {
	return selection[*model.Document]{
		Listing: f.Listing, Period: f.Period,
		facets: []string{facet("projectId", f.ProjectID), facet("customerId", f.CustomerID), facet("status", f.Status)},
	}
}

// DocumentFilter selects documents of either type.
type DocumentFilter struct {
	Type model.DocumentType `json:"type,omitzero"`
	TypedFilter
}

func (f DocumentFilter) selection() selection[*model.Document] {
	s := f.TypedFilter.selection()
	s.facets = append(s.facets, facet("type", f.Type))
	return s
}
