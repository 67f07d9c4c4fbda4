// Package sales keeps quotes, extras and invoices, and a person's steps on them.
package sales

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

var aboutDocuments = record.About{
	Name:       "document",
	Collection: store.Documents,
	One:        i18n.Phrase{EN: "Document", PT: "Documento"},
	Many:       i18n.Phrase{EN: "Documents", PT: "Documentos"},
	Hint:       i18n.Phrase{EN: "document of this type (see list_documents)", PT: "documento deste tipo (veja list_documents)"},
	Section:    "documents",
	Menu:       20,
	Icon:       "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h6",
	Route:      "documents",
}

// Documents are quotes and invoices; Quotes and Invoices see only their type.
var (
	Documents = documentsOf("")
	Quotes    = documentsOf(model.Quote)
	Invoices  = documentsOf(model.Invoice)
)

func documentsOf(only model.DocumentType) *record.Kind[*model.Document] {
	return collectible(&record.Kind[*model.Document]{
		About:     aboutDocuments,
		Filter:    record.FilterOf[DocumentFilter](),
		Versioned: true,
		Only:      record.Facet("type", only),
		Facets: func(doc *model.Document) []string {
			return []string{record.Facet("projectId", doc.ProjectID), record.Facet("customerId", doc.CustomerID), record.Facet("status", doc.Status), record.Facet("type", doc.Type)}
		},
		Days: func(doc *model.Document, _ model.Zone) model.Days { return record.OneDay(doc.IssueDate) },
		Terms: func(doc *model.Document) search.Terms {
			return search.Terms{}.Name(doc.Title).Code(doc.Reference, doc.FiscalNumber).Text(typeWords[doc.Type]).Of(doc.CustomerID, doc.ProjectID)
		},
		Headline: func(doc *model.Document) (string, string) {
			return cmp.Or(doc.Title, doc.Reference, string(doc.Type)),
				record.Joined(string(doc.Type), doc.Reference, string(doc.Status), string(doc.IssueDate), doc.Totals.Gross.String())
		},
		Frozen:   func(doc *model.Document) error { return record.FrozenUnless(doc.Status, model.Draft) },
		Settle:   settleDocument,
		Links:    func(doc *model.Document) []record.Link { return headingLinks(doc.Heading) },
		Claims:   billingClaims,
		Verify:   verifyAgainstLedger,
		Derive:   bookInLedger,
		Reserved: func(doc *model.Document) string { return record.StatusUnless(doc.Status, model.Draft) + doc.Reference },
		Asks:     map[model.Action]func(*model.Document) error{model.ActionFinalize: finalizable, model.ActionSend: sendable},
		Tallies:  projects.TallyOfDocument,
		Expand:   expandDocument,
		Finish: func(_ context.Context, s *record.Session, docs []*model.Document) error {
			for _, doc := range docs {
				doc.URL, doc.Kept = aboutDocuments.URL(s, doc.ID), model.Kept{}
			}
			return nil
		},
	})
}

func headingLinks(heading model.Heading) []record.Link {
	return []record.Link{record.LinkTo("customerId", store.Contacts, heading.CustomerID), record.LinkTo("projectId", store.Projects, heading.ProjectID)}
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
	return positions.Price(c, doc.ID, &doc.Priced, doc.Terms())
}

// selfAssesses reports whether a customer's lines default to reverse charge.
func selfAssesses(ctx context.Context, tenant *access.Tenant, from store.Getter, customerID model.ID) (bool, error) {
	if customerID == "" {
		return false, nil
	}
	customer, _, err := store.Load[*model.Contact](ctx, from, tenant.Key(store.Contacts, customerID))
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
	return issued.AddDays(record.Choose(kind == model.Quote, org.QuoteValidityDays, org.PaymentTermDays))
}

// followIssueDate moves a last day that was on the firm's usual terms with the issue date.
func followIssueDate(s *record.Session, doc *model.Document, formerIssue model.Date) {
	if last, _, _, _ := deadline(doc); *last == usualDeadline(s.Org, doc.Type, formerIssue) {
		*last = usualDeadline(s.Org, doc.Type, cmp.Or(doc.IssueDate, s.Today()))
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
		return fault.Invalid(name, record.NotBefore("issueDate"))
	}
	return nil
}

// expandDocument adds the first positions and the latest requests.
func expandDocument(ctx context.Context, s *record.Session, doc *model.Document) error {
	var (
		group    errgroup.Group
		requests record.Page[*model.Request]
	)
	// A document that this very call made has its lines, and no requests yet.
	if justMade := doc.Version == 1 && len(doc.Lines) > 0; !justMade {
		filter := approvals.Filter{EntityID: doc.ID, Paging: record.Paging{Limit: 10}}
		group.Go(func() (err error) { requests, err = approvals.Kind.List(ctx, s, filter); return err })
		group.Go(func() (err error) { doc.Notes, err = approvals.Notes(ctx, s, doc.ID); return err })
	}
	// A save has just set the defaults; otherwise the customer may have changed since.
	checkVAT, reverseCharge := doc.Status == model.Draft && len(doc.Lines) == 0, false
	if checkVAT {
		group.Go(func() (err error) {
			reverseCharge, err = selfAssesses(ctx, s.Tenant, s.Tenant, doc.CustomerID)
			return err
		})
	}
	group.Go(func() error { return positions.Expand(ctx, s, doc) })
	err := group.Wait()
	if checkVAT && defaultsDiffer(doc.Lines, s.Org.TaxRegion, reverseCharge) {
		doc.Warn(s.Org.Language, "vat_outdated", msgVATOutdated)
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
	record.Period
	record.Listing
}

// Selection implements record.Filter.
func (f TypedFilter) Selection() record.Selection[*model.Document] {
	return record.Selection[*model.Document]{
		Listing: f.Listing, Period: f.Period,
		Facets: []string{record.Facet("projectId", f.ProjectID), record.Facet("customerId", f.CustomerID), record.Facet("status", f.Status)},
	}
}

// DocumentFilter selects documents of either type.
type DocumentFilter struct {
	Type model.DocumentType `json:"type,omitzero"`
	TypedFilter
}

// Selection implements record.Filter.
func (f DocumentFilter) Selection() record.Selection[*model.Document] {
	sel := f.TypedFilter.Selection()
	sel.Facets = append(sel.Facets, record.Facet("type", f.Type))
	return sel
}

// typeWords let a search say what sort of document it wants, in either language.
var typeWords = map[model.DocumentType]string{model.Quote: "orçamento quote", model.Invoice: "fatura invoice", model.CreditNote: "nota de crédito credit note"}
