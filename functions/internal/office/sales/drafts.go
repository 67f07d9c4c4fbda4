package sales

import (
	"context"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// DocumentPatch is what may change in a draft.
type DocumentPatch struct {
	model.Heading
	Archived bool                  `json:"archived,omitzero"`
	Editor   positions.EditorPatch `json:"editor,omitzero"`
	Detail   model.Detail          `json:"detail,omitzero"`
}

// PositionsPatch changes positions alone.
type PositionsPatch struct {
	Editor positions.EditorPatch `json:"editor,omitzero" is:"required"`
}

// UpdateDocument patches a draft of Documents, Quotes or Invoices.
func UpdateDocument(ctx context.Context, s *record.Session, among *record.Kind[*model.Document], seen record.VersionRef, patch schema.Patch[DocumentPatch]) (*model.Document, error) {
	return editDraft(ctx, s, among, seen, patch.Given.Editor, func(doc *model.Document) {
		edited := DocumentPatch{Heading: doc.Heading, Archived: doc.Archived, Detail: doc.Detail}
		patch.Apply(&edited)
		formerIssue := doc.IssueDate
		doc.Heading, doc.Archived, doc.Detail = edited.Heading, edited.Archived, edited.Detail
		if patch.Given.ValidUntil == "" && patch.Given.DueDate == "" {
			followIssueDate(s, doc, formerIssue)
		}
	})
}

// UpdatePositions patches a draft's positions.
func UpdatePositions(ctx context.Context, s *record.Session, seen record.VersionRef, patch schema.Patch[PositionsPatch]) (*model.Document, error) {
	return editDraft(ctx, s, Documents, seen, patch.Given.Editor, nil)
}

// Remeasure gives a draft auto another measurement, in place of all that it bills of its quote. Its other lines stay.
func Remeasure(ctx context.Context, s *record.Session, seen record.VersionRef, rows []model.Measured) (*model.Document, error) {
	if len(rows) == 0 {
		return nil, fault.Field(fault.InvalidState, "measured", msgMeasuresNothing)
	}
	return editDraft(ctx, s, Invoices, seen, positions.EditorPatch{}, func(doc *model.Document) {
		if doc.Kept.Billing == nil {
			doc.Kept.Billing = &model.Sources{}
		}
		doc.Kept.Billing.Measured = rows
	})
}

func editDraft(ctx context.Context, s *record.Session, among *record.Kind[*model.Document], seen record.VersionRef, editor positions.EditorPatch, apply func(*model.Document)) (*model.Document, error) {
	return positions.Edit(ctx, s, among, seen, positions.Editing[*model.Document]{
		Editor: editor, Apply: apply,
		Wanted: func(doc *model.Document) []store.Key {
			if doc.Type == model.Quote {
				return record.KeysOf(s.Tenant, store.Documents, []model.ID{doc.RevisionOf})
			}
			return sourceKeys(s.Tenant, doc)
		},
		Edited: func(doc *model.Document, former []model.Line) { noteEdit(doc, former, s.Org.Language) },
	})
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
	today := org.Today(time.Now())
	model.ApplyVATDefaults(lines, org.TaxRegion.RatesOn(today), false)
	totals, facts := model.Calculate(lines, model.Terms{Discount: input.DiscountPercent, Retention: input.RetentionPercent})
	if facts.OutOfRange {
		return Calculated{}, fault.Invalid(positions.Path, money.TooLarge())
	}
	var notes model.Meta
	notes.WarnOfLines(lines, org, today)
	return Calculated{totals, notes.Warnings}, nil
}
