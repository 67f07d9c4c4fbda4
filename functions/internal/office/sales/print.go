package sales

import (
	"cmp"
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/memory"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// shownLineBytes is about the memory that a line takes while it is laid out in a PDF or a page.
const shownLineBytes = 8 << 10

// View returns a version of a document, 0 for the present one, as a person
// reviews it: with its parties, its warnings and every line that it bills.
func View(ctx context.Context, s *record.Session, id model.ID, version int) (model.Print, error) {
	sheet, _, err := versionWithParties(ctx, s, id, version)
	if err != nil {
		return sheet, err
	}
	return sheet, Documents.Show(ctx, s, sheet.Document)
}

// versionWithParties returns a version with no lines yet, and the present one.
func versionWithParties(ctx context.Context, s *record.Session, id model.ID, version int) (sheet model.Print, present *model.Document, err error) {
	if present, _, err = Documents.Load(ctx, s.Tenant, s.Tenant, id); err != nil {
		return sheet, nil, err
	}
	if sheet.Document = present; version != 0 && version != present.Version {
		if sheet.Document, err = Documents.LoadVersion(ctx, s, id, version); err != nil {
			return sheet, nil, err
		}
	}
	if err := memory.NeedForEach(ctx, shownLineBytes*sheet.Document.PositionCount); err != nil {
		return sheet, nil, err
	}
	if present.Status == model.Cancelled || present.Status == model.Superseded {
		sheet.Void = present.Status
	}
	if sheet.Document.Kept.Parties != nil && present.Kept.Parties != nil {
		sheet.Parties = *present.Kept.Parties
		return sheet, present, nil
	}
	sheet.Parties, err = presentParties(ctx, s.Tenant, s.Tenant, sheet.Document)
	return sheet, present, err
}

// Print returns a version of a document or an extra, 0 for the present one, as
// its customer gets it. What it returns for a finalized document never changes, but for Void.
func Print(ctx context.Context, s *record.Session, id model.ID, version int) (model.Print, error) {
	sheet, err := printText(ctx, s, id, version)
	if err == nil {
		sheet.Logo, err = settings.Logo(ctx, s.Tenant, sheet.Parties.Firm.Logo)
	}
	return sheet, err
}

func printText(ctx context.Context, s *record.Session, id model.ID, version int) (model.Print, error) {
	sheet, present, err := versionWithParties(ctx, s, id, version)
	if present == nil && fault.Is(err, fault.NotFound) {
		if extra, _, missing := Extras.Load(ctx, s.Tenant, s.Tenant, id); missing == nil {
			return printExtra(ctx, s, extra, version)
		} else if !fault.Is(missing, fault.NotFound) {
			err = missing
		}
	}
	if err != nil {
		return sheet, err
	}
	doc := sheet.Document
	restoreOffer(doc)
	if err := positions.Fill(ctx, s.Tenant, s.Tenant, &doc.Priced); err != nil {
		return sheet, err
	}
	language := cmp.Or(sheet.Parties.Language, s.Org.Language)
	if doc.Type == model.CreditNote && doc.SourceDocumentID != "" {
		invoice, _, err := Documents.Load(ctx, s.Tenant, s.Tenant, doc.SourceDocumentID)
		if err != nil {
			return sheet, err
		}
		sheet.Source = invoice.Reference
	}
	if bill := doc.QuoteBill(); bill != nil && doc.Type == model.Invoice && !doc.Kept.Billing.Carried {
		if sheet.Statement, err = statementOf(ctx, s, doc, cmp.Or(bill.Earlier, present.QuoteBill().Earlier), language); err != nil {
			return sheet, err
		}
	}
	doc.Lines = billing.Condense(doc, language)
	return sheet, nil
}

// statementOf says where billing stands with an invoice, and gives one that is an auto in full the lines of an auto.
// frozen is nil for a draft, which follows the finalized invoices and the earlier drafts.
func statementOf(ctx context.Context, s *record.Session, doc *model.Document, frozen *model.Earlier, language i18n.Language) (*model.Statement, error) {
	bill := doc.QuoteBill()
	statement := &model.Statement{Bill: bill, Earlier: *cmp.Or(frozen, &model.Earlier{})}
	var (
		rows   snapshot
		ledger billing.Ledger
	)
	if frozen == nil {
		keys := append(ledgerKeys(s.Tenant, bill.Ledger), s.Key(store.Documents, doc.SourceDocumentID))
		read, err := s.Get(ctx, keys...)
		if err != nil {
			return nil, err
		}
		rows = snapshotOf(read)
		quote, failure := store.Decode[*model.Document](read[2])
		if ledger, err = store.Decode[billing.Ledger](read[0]); cmp.Or(err, failure) != nil {
			return nil, cmp.Or(err, failure)
		}
		earlier := ledger.OpenDrafts("", func(draft billing.Draft) bool { return draft.Place < bill.Place && draft.Lots != "" })
		bill.Agreed.Reference, statement.Earlier = quote.Reference, model.Earlier{Sums: ledger.Before(bill.Place), Number: ledger.Autos + len(earlier) + 1}
	}
	if !statement.IsAuto() || cmp.Or(doc.Detail, model.DetailLines) != model.DetailLines {
		return statement, nil
	}
	lots, err := readLots(ctx, s.Tenant, s.Tenant, bill.Lots, statement.Earlier.Lots)
	if err != nil {
		return nil, err
	}
	contract := billing.Contract{Lots: lots[1]}
	if frozen == nil {
		if contract.Lots, err = allLots(ctx, s.Tenant, rows, bill.Ledger); err != nil {
			return nil, err
		}
		later, err := draftLots(ctx, s.Tenant, s.Tenant, &ledger, func(draft billing.Draft) bool { return draft.Place >= bill.Place })
		if err != nil {
			return nil, err
		}
		contract.Lots = contract.Lots.Minus(later...)
	}
	if contract.Lines, err = positions.Read(ctx, s.Tenant, s.Tenant, bill.Chunks); err != nil {
		return nil, err
	}
	former := formerLines{ctx: ctx, tenant: s.Tenant, from: s.Tenant, family: bill.Ledger}
	doc.Lines, statement.Lines = contract.Auto(doc.Lines, lots[0], former.find, language)
	// The lines of the contract that the invoice lacks are printed too.
	return statement, cmp.Or(former.err, memory.NeedForEach(ctx, shownLineBytes*len(doc.Lines)))
}

func printExtra(ctx context.Context, s *record.Session, present *model.Extra, version int) (sheet model.Print, err error) {
	extra := present
	if version != 0 && version != present.Version {
		if extra, err = Extras.LoadVersion(ctx, s, present.ID, version); err != nil {
			return sheet, err
		}
	}
	customerID, err := customerOf(ctx, s.Tenant, s.Tenant, extra.ProjectID)
	if err != nil {
		return sheet, err
	}
	if sheet.Document = paperOf(extra, customerID); present.Status == model.ExtraRejected || present.Archived {
		sheet.Void = model.Cancelled
	}
	if extra.Kept.Parties != nil {
		sheet.Parties = *extra.Kept.Parties
	} else if sheet.Parties, err = presentParties(ctx, s.Tenant, s.Tenant, sheet.Document); err != nil {
		return sheet, err
	}
	if err := memory.NeedForEach(ctx, shownLineBytes*extra.PositionCount); err != nil {
		return sheet, err
	}
	return sheet, positions.Fill(ctx, s.Tenant, s.Tenant, &sheet.Document.Priced)
}

func presentParties(ctx context.Context, tenant *access.Tenant, from store.Getter, doc *model.Document) (model.Parties, error) {
	parties := model.Parties{Firm: tenant.Org.Letterhead, Language: tenant.Org.Language}
	rows, err := from.Get(ctx, record.RowsBehind(tenant, headingLinks(doc.Heading), nil)...)
	if err != nil {
		return parties, err
	}
	for _, row := range rows {
		if row.Key.Collection == store.Contacts {
			parties.Customer, err = store.Decode[model.Party](row)
		} else {
			var project model.Project
			project, err = store.Decode[model.Project](row)
			parties.Project, parties.Site = project.Name, project.SiteAddress
		}
		if err != nil {
			return parties, err
		}
	}
	return parties, nil
}
