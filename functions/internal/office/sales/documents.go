// Package sales keeps quotes, extras, invoices and credit notes, and a person's steps on them.
package sales

import (
	"cmp"
	"context"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/office/tallies"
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
	Labels: map[string]i18n.Phrase{
		"credit_note": {EN: "Credit note", PT: "Nota de crédito"},
		"superseded":  {EN: "Superseded", PT: "Substituído"},
		"revisionOf":  {EN: "Revision of", PT: "Revisão de"},
		"additional":  {EN: "Additional", PT: "Adicional"},
		"detail":      {EN: "Printed detail", PT: "Detalhe impresso"},
		"lines":       {EN: "Every line", PT: "Todas as linhas"},
		"sections":    {EN: "A line for each section", PT: "Uma linha por capítulo"},
		"total":       {EN: "Total", PT: "Total"},
		"credited":    {EN: "Already given back", PT: "Já devolvido"},
		"offsets":     {EN: "Set against an earlier invoice", PT: "Abatido a uma fatura anterior"},
		"refresh":     {EN: "Brought up to date", PT: "Atualização"},
	},
}

// Documents are quotes, invoices and credit notes; Quotes and Invoices see only their type.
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
		Claims:   hoursClaims,
		Derive:   bookInLedgers,
		Reserved: func(doc *model.Document) string { return record.StatusUnless(doc.Status, model.Draft) + doc.Reference },
		Asks:     map[model.Action]func(*model.Document) error{model.ActionFinalize: finalizable, model.ActionSend: sendable},
		Tallies:  tallies.OfDocument,
		Expand:   expandDocument,
		Finish: func(_ context.Context, s *record.Session, docs []*model.Document) error {
			for _, doc := range docs {
				doc.URL = aboutDocuments.URL(s, doc.ID)
				positions.Finish(s, doc)
			}
			return nil
		},
	})
}

func headingLinks(heading model.Heading) []record.Link {
	return []record.Link{record.LinkTo("customerId", store.Contacts, heading.CustomerID), record.LinkTo("projectId", store.Projects, heading.ProjectID)}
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
