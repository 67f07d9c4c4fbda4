package office

import (
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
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

func (n NewDocument) links() []link {
	return slices.Concat(
		headingLinks(n.Heading),
		[]link{{"sourceDocumentId", store.Documents, n.SourceDocumentID}},
		linksTo("extraIds", store.Extras, n.ExtraIDs),
		linksTo("timeEntryIds", store.TimeEntries, n.TimeEntryIDs),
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
func (d *Desk) CreateDocument(ctx context.Context, data NewDocument, key string) (*model.Document, error) {
	return Documents.create(ctx, d, intend(Documents.name, key, data), func(c *access.Change) (*model.Document, error) {
		if err := data.check(); err != nil {
			return nil, err
		}
		_, err := c.Get(ctx, slices.Concat(
			rowsBehind(c.Tenant, data.links(), claimsOnBilled(data.ExtraIDs, data.TimeEntryIDs)),
			keysOf(c.Tenant, store.Ledgers, []model.ID{data.SourceDocumentID}),
			keysOf(c.Tenant, store.CatalogItems, catalogIDsOf(data.Editor.Positions)),
		)...)
		if err == nil {
			err = checkLinks(ctx, c, data.links())
		}
		if err != nil {
			return nil, err
		}
		doc := &model.Document{Type: data.Type, Status: model.Draft, Heading: data.Heading, SourceDocumentID: data.SourceDocumentID}
		if err := drawOnSources(ctx, c, doc, data.NewInvoice); err != nil {
			return nil, err
		}
		doc.Lines, err = appendLines(ctx, c.Tenant, c, doc.Lines, data.Editor.Positions)
		return doc, err
	})
}

// DocumentPatch is what may change in a draft.
type DocumentPatch struct {
	model.Heading
	Archived bool        `json:"archived,omitzero"`
	Editor   EditorPatch `json:"editor,omitzero"`
}

// PositionsPatch changes positions alone.
type PositionsPatch struct {
	Editor EditorPatch `json:"editor,omitzero" is:"required"`
}

// UpdateDocument patches a draft of Documents, Quotes or Invoices.
func (d *Desk) UpdateDocument(ctx context.Context, among *Resource[*model.Document], seen Seen, patch schema.Patch[DocumentPatch]) (*model.Document, error) {
	return patchPriced(ctx, d, among, seen, d.wantedByEdit(seen, patch.Given.Editor), func(doc *model.Document) EditorPatch {
		edited := DocumentPatch{doc.Heading, doc.Archived, untouchedEditor()}
		patch.Apply(&edited)
		formerIssue := doc.IssueDate
		doc.Heading, doc.Archived = edited.Heading, edited.Archived
		if patch.Given.ValidUntil == "" && patch.Given.DueDate == "" {
			d.followIssueDate(doc, formerIssue)
		}
		return edited.Editor
	})
}

// UpdatePositions patches a draft's positions.
func (d *Desk) UpdatePositions(ctx context.Context, seen Seen, patch schema.Patch[PositionsPatch]) (*model.Document, error) {
	return patchPriced(ctx, d, Documents, seen, d.wantedByEdit(seen, patch.Given.Editor), func(*model.Document) EditorPatch {
		edited := PositionsPatch{untouchedEditor()}
		patch.Apply(&edited)
		return edited.Editor
	})
}

func (d *Desk) wantedByEdit(seen Seen, editor EditorPatch) []store.Key {
	return append(keysOf(d.Tenant, store.CatalogItems, editor.catalogIDs()), d.Key(store.Ledgers, seen.ID))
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
func Calculate(ctx context.Context, d *Desk, input Calculation) (Calculated, error) {
	var firm *access.Tenant
	org := model.NewOrganization("", "")
	if d != nil && d.Tenant != nil {
		firm, org = d.Tenant, d.Org
	}
	lines, err := appendLines(ctx, firm, firm, nil, input.Editor.Positions)
	if err != nil {
		return Calculated{}, err
	}
	model.ApplyVATDefaults(lines, org.TaxRegion, false)
	totals, facts := model.Calculate(lines, model.Terms{Discount: input.DiscountPercent, Retention: input.RetentionPercent})
	if facts.OutOfRange {
		return Calculated{}, fault.Invalid(positionsPath, msgAmountTooLarge)
	}
	var notes model.Meta
	notes.WarnOfLines(lines, org)
	return Calculated{totals, notes.Warnings}, nil
}
