package sales

import (
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// NewQuote is what a quote is made from.
type NewQuote struct {
	model.Heading
	Editor           model.Editor `json:"editor,omitzero"`
	SourceDocumentID model.ID     `json:"sourceDocumentId,omitzero" doc:"A quote whose lines the server copies, or for an invoice bills"`
}

// NewInvoice is what an invoice is made from.
type NewInvoice struct {
	NewQuote
	Percent      money.Decimal `json:"percent,omitzero" is:"min=0,max=100" doc:"Share of the source to bill; omit for all that is left"`
	ExtraIDs     []model.ID    `json:"extraIds,omitzero" is:"max=50" doc:"Extras to bill"`
	TimeEntryIDs []model.ID    `json:"timeEntryIds,omitzero" is:"max=500" doc:"Hours to bill at each member's rate"`
}

// NewDocument is what either type is made from.
type NewDocument struct {
	Type model.DocumentType `json:"type" is:"required"`
	NewInvoice
}

func (n NewDocument) links() []record.Link {
	return slices.Concat(
		headingLinks(n.Heading),
		[]record.Link{record.LinkTo("sourceDocumentId", store.Documents, n.SourceDocumentID)},
		record.LinksTo("extraIds", store.Extras, n.ExtraIDs),
		record.LinksTo("timeEntryIds", store.TimeEntries, n.TimeEntryIDs),
	)
}

func (n NewDocument) check() error {
	var problems fault.Problems
	invoiceOnly := func(path string, given bool) {
		if given && n.Type != model.Invoice {
			problems.Add(path, msgInvoiceOnly)
		}
	}
	invoiceOnly("percent", n.Percent.IsSet())
	invoiceOnly("extraIds", len(n.ExtraIDs) > 0)
	invoiceOnly("timeEntryIds", len(n.TimeEntryIDs) > 0)
	if n.Type == model.Invoice && n.Percent.IsSet() && (n.SourceDocumentID == "" || n.Percent.Sign() == 0) {
		problems.Add("percent", msgPercentNeedsSource)
	}
	return problems.Err()
}

// CreateDocument drafts a quote or an invoice, once for each key.
func CreateDocument(ctx context.Context, s *record.Session, data NewDocument, key string) (*model.Document, error) {
	return Documents.CreateWith(ctx, s, record.Intend(Documents.Name, key, data), func(c *access.Change) (*model.Document, error) {
		if err := data.check(); err != nil {
			return nil, err
		}
		_, err := c.Get(ctx, slices.Concat(
			record.RowsBehind(c.Tenant, data.links(), claimsOnBilled(data.ExtraIDs, data.TimeEntryIDs)),
			record.KeysOf(c.Tenant, store.Ledgers, []model.ID{data.SourceDocumentID}),
			record.KeysOf(c.Tenant, store.CatalogItems, positions.CatalogIDs(data.Editor.Positions)),
		)...)
		if err == nil {
			err = record.CheckLinks(ctx, c, data.links())
		}
		if err != nil {
			return nil, err
		}
		doc := &model.Document{Type: data.Type, Status: model.Draft, Heading: data.Heading, SourceDocumentID: data.SourceDocumentID}
		if err := drawOnSources(ctx, c, doc, data.NewInvoice); err != nil {
			return nil, err
		}
		doc.Lines, err = positions.Append(ctx, c.Tenant, c, doc.Lines, data.Editor.Positions)
		return doc, err
	})
}

// DocumentPatch is what may change in a draft.
type DocumentPatch struct {
	model.Heading
	Archived bool                  `json:"archived,omitzero"`
	Editor   positions.EditorPatch `json:"editor,omitzero"`
}

// PositionsPatch changes positions alone.
type PositionsPatch struct {
	Editor positions.EditorPatch `json:"editor,omitzero" is:"required"`
}

// UpdateDocument patches a draft of Documents, Quotes or Invoices.
func UpdateDocument(ctx context.Context, s *record.Session, among *record.Kind[*model.Document], seen record.VersionRef, patch schema.Patch[DocumentPatch]) (*model.Document, error) {
	return editDraft(ctx, s, among, seen, wantedByEdit(s, seen, patch.Given.Editor), func(doc *model.Document) positions.EditorPatch {
		edited := DocumentPatch{Heading: doc.Heading, Archived: doc.Archived}
		patch.Apply(&edited)
		formerIssue := doc.IssueDate
		doc.Heading, doc.Archived = edited.Heading, edited.Archived
		if patch.Given.ValidUntil == "" && patch.Given.DueDate == "" {
			followIssueDate(s, doc, formerIssue)
		}
		return edited.Editor
	})
}

// UpdatePositions patches a draft's positions.
func UpdatePositions(ctx context.Context, s *record.Session, seen record.VersionRef, patch schema.Patch[PositionsPatch]) (*model.Document, error) {
	return editDraft(ctx, s, Documents, seen, wantedByEdit(s, seen, patch.Given.Editor), func(*model.Document) positions.EditorPatch {
		return patch.Given.Editor
	})
}

func wantedByEdit(s *record.Session, seen record.VersionRef, editor positions.EditorPatch) []store.Key {
	return append(record.KeysOf(s.Tenant, store.CatalogItems, editor.CatalogIDs()), s.Key(store.Ledgers, seen.ID))
}

// Calculation is positions to sum without storing them.
type Calculation struct {
	Editor           model.Editor  `json:"editor" is:"required"`
	DiscountPercent  money.Decimal `json:"discountPercent,omitzero" is:"min=0,max=100"`
	RetentionPercent money.Decimal `json:"retentionPercent,omitzero" is:"min=0,max=100"`
}

// Calculated is a Calculation's result.
type Calculated struct {
	model.Totals
	Warnings []model.Warning `json:"warnings,omitzero"`
}

// Calculate sums positions. With no firm it takes mainland rates and has no catalog.
func Calculate(ctx context.Context, s *record.Session, input Calculation) (Calculated, error) {
	var tenant *access.Tenant
	org := model.NewOrganization("", "")
	if s != nil && s.Tenant != nil {
		tenant, org = s.Tenant, s.Org
	}
	lines, err := positions.Append(ctx, tenant, tenant, nil, input.Editor.Positions)
	if err != nil {
		return Calculated{}, err
	}
	model.ApplyVATDefaults(lines, org.TaxRegion, false)
	totals, facts := model.Calculate(lines, model.Terms{Discount: input.DiscountPercent, Retention: input.RetentionPercent})
	if facts.OutOfRange {
		return Calculated{}, fault.Invalid(positions.Path, money.TooLarge())
	}
	var notes model.Meta
	notes.WarnOfLines(lines, org)
	return Calculated{totals, notes.Warnings}, nil
}

func editDraft(ctx context.Context, s *record.Session, among *record.Kind[*model.Document], seen record.VersionRef, wanted []store.Key, edit func(*model.Document) positions.EditorPatch) (*model.Document, error) {
	return positions.Edit(ctx, s, among, seen, wanted, func(doc *model.Document, former []model.Line) {
		if doc.Kept.Bills != "" {
			standInForQuote(former, doc.Lines)
		}
	}, edit)
}
