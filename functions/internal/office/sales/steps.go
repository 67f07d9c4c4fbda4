package sales

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Finalize freezes a draft with its parties, and gives it the next reference
// of its type and of the year that it is dated.
// partiesShown is their Fingerprint on the person's page.
func Finalize(ctx context.Context, person *access.Person, seen record.VersionRef, partiesShown string) error {
	return record.Step(ctx, person, Documents, string(model.Finalized), func(c *access.Change, doc *model.Document) error {
		if err := finalizable(doc); err != nil {
			return err
		}
		if err := checkSources(ctx, c, doc); err != nil {
			return err
		}
		parties, err := presentParties(ctx, c.Tenant, c, doc)
		if err != nil {
			return err
		}
		if Fingerprint(parties) != partiesShown {
			return fault.New(fault.VersionConflict, msgPartiesChanged)
		}
		doc.Status, doc.FinalizedAt, doc.Kept.Parties = model.Finalized, c.At, &parties
		if doc.RevisionOf != "" {
			return numberRevision(ctx, c, doc)
		}
		if doc.Reference, err = nextReference(ctx, c, doc); err != nil {
			return err
		}
		if err := setOff(ctx, c, doc); err != nil {
			return err
		}
		return freezeStatement(ctx, c, doc)
	}, seen)
}

// checkSources refuses a draft that has an obstacle, and makes the commit depend on all that it looked at.
func checkSources(ctx context.Context, c *access.Change, doc *model.Document) error {
	rows, err := c.Get(ctx, reviewKeys(c.Tenant, doc)...)
	if err != nil {
		return err
	}
	for _, row := range rows {
		c.Write(store.Guard(row))
	}
	obstacles, err := obstaclesTo(ctx, c.Tenant, c, doc)
	var said i18n.Sentences
	for _, obstacle := range obstacles {
		said = append(said, msgAsSaid.With(obstacle.Message))
	}
	if said != nil {
		return fault.New(fault.InvalidState, msgCannotFinalizeYet).Revealing(said)
	}
	return err
}

// freezeStatement records what had been billed before an invoice of a quote, and its number among the autos.
func freezeStatement(ctx context.Context, c *access.Change, doc *model.Document) error {
	bill := doc.QuoteBill()
	if bill == nil || doc.Type != model.Invoice {
		return nil
	}
	quote, _, err := store.Load[*model.Document](ctx, c, c.Key(store.Documents, doc.SourceDocumentID))
	if err != nil {
		return err
	}
	ledger, err := guardedLedger(ctx, c, bill.Ledger)
	if bill.Agreed, bill.Earlier = agreedIn(quote), (&model.Earlier{Sums: ledger.Issued}); err != nil || bill.Manner == model.ByAdvance {
		return err
	}
	lots, err := lotsWithout(ctx, c.Tenant, c, bill.Ledger, &ledger, nil)
	bill.Earlier.Number, bill.Earlier.Lots = ledger.Autos+1, keepLots(c, doc.ID, lots, bill.Lots)
	return err
}

// Fingerprint identifies the parties that a page shows.
func Fingerprint(parties model.Parties) string {
	return codec.Hash(string(codec.Encode(parties)))[:32]
}

type sequence struct {
	Last int `json:"last"`
}

// nextReference counts in the document's own commit, so a failed one leaves no gap.
func nextReference(ctx context.Context, c *access.Change, doc *model.Document) (string, error) {
	prefixes := map[model.DocumentType]string{model.Quote: "ORC", model.Invoice: "FAT", model.CreditNote: "NC"}
	series := fmt.Sprintf("%s-%d", prefixes[doc.Type], doc.IssueDate.Time().Year())
	counter, row, err := store.Load[sequence](ctx, c, c.Key(store.Sequences, model.ID(series)))
	counter.Last++
	c.Write(store.Swap(store.Holding(row, counter)))
	return fmt.Sprintf("%s-%04d", series, counter.Last), err
}

// Refresh saves a draft again as it is, which brings it up to date with what it bills.
func Refresh(ctx context.Context, person *access.Person, seen record.VersionRef) error {
	return resave(ctx, person, seen, "refresh", func(doc *model.Document) (*model.Document, error) { return doc, nil })
}

// AnswerCredit records how much of the work that a draft invoice takes back was refunded by credit notes already.
func AnswerCredit(ctx context.Context, person *access.Person, seen record.VersionRef, answer model.CreditAnswer) error {
	if problem := answer.Credited.WholeCents(); problem != nil {
		return fault.Invalid("credited", problem)
	}
	if answer.Credited.Cmp(answer.Of.Decimal) > 0 {
		return fault.Invalid("credited", msgAtMostInQuestion.With(money.InEuros(answer.Of)))
	}
	return resave(ctx, person, seen, "update", func(doc *model.Document) (*model.Document, error) {
		if bill := doc.QuoteBill(); bill != nil && doc.Type == model.Invoice {
			bill.Answer = answer
		}
		return doc, nil
	})
}

// Restore makes an earlier version's content the draft's next version.
func Restore(ctx context.Context, person *access.Person, seen record.VersionRef, version int) error {
	earlier, err := Documents.LoadVersion(ctx, record.ForPerson(person, ""), seen.ID, version)
	if err != nil {
		return err
	}
	encoded := codec.Encode(earlier)
	return resave(ctx, person, seen, "restore", func(doc *model.Document) (*model.Document, error) {
		// Each attempt gets a copy of its own to settle.
		content, err := store.Decode[*model.Document](store.Row{Data: encoded, Revision: 1})
		if err == nil {
			restoreContent(doc, content)
		}
		return content, err
	})
}

// resave settles a draft anew, after an edit that returns the version whose lines it is to have.
func resave(ctx context.Context, person *access.Person, seen record.VersionRef, verb string, edit func(*model.Document) (*model.Document, error)) error {
	return record.Step(ctx, person, Documents, verb, func(c *access.Change, doc *model.Document) error {
		if err := Documents.Frozen(doc); err != nil {
			return err
		}
		before, _, err := Documents.Load(ctx, c.Tenant, c, doc.ID)
		if err != nil {
			return err
		}
		content, err := edit(doc)
		if err != nil {
			return err
		}
		if doc.Lines, err = positions.Read(ctx, c.Tenant, c, content.Kept.Chunks); err != nil {
			return err
		}
		// Only format 1 kept an invoice's versions without their sources.
		if content.Kept.Billing == nil && (doc.Kept.Billing != nil || slices.ContainsFunc(doc.Lines, func(line model.Line) bool { return line.Origin.Kind != "" })) {
			doc.Kept.Billing = cmp.Or(doc.Kept.Billing, &model.Sources{})
			doc.Kept.Billing.Carried = true
		}
		return settleDocument(ctx, c, before, doc)
	}, seen)
}

func restoreContent(doc, earlier *model.Document) {
	doc.Heading, doc.Archived, doc.Detail, doc.SourceDocumentID = earlier.Heading, earlier.Archived, earlier.Detail, earlier.SourceDocumentID
	if present := doc.QuoteBill(); earlier.Kept.Billing != nil {
		if doc.Kept.Billing = earlier.Kept.Billing; present != nil {
			doc.QuoteBill().Place = present.Place
		}
	}
}

func finalizable(doc *model.Document) error {
	switch {
	case doc.Status != model.Draft:
		return fault.New(fault.InvalidState, msgNotADraft)
	case doc.Archived:
		return record.ErrArchived()
	case doc.CustomerID == "":
		return fault.New(fault.InvalidState, msgNeedsCustomer)
	case doc.Kept.Facts.Items == 0 && (doc.QuoteBill() == nil || !doc.QuoteBill().Short),
		doc.Type == model.CreditNote && doc.Totals.Gross.Sign() <= 0:
		return fault.New(fault.InvalidState, msgNeedsLines)
	case doc.Kept.Facts.Unpriced > 0:
		return fault.New(fault.InvalidState, msgNeedsPrices)
	default:
		return nil
	}
}

func sendable(doc *model.Document) error {
	if doc.Status == model.Cancelled || doc.Status == model.Superseded {
		return fault.New(fault.InvalidState, msgCannotSend)
	}
	return nil
}
