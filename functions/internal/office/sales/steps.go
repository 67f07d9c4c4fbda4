package sales

import (
	"context"
	"fmt"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Finalize freezes a draft with its parties, and gives it the next reference
// of its type and year. partiesShown is their Fingerprint on the person's page.
func Finalize(ctx context.Context, person *access.Person, seen record.VersionRef, partiesShown string) error {
	return record.Step(ctx, person, Documents, string(model.Finalized), func(c *access.Change, doc *model.Document) error {
		if err := finalizable(doc); err != nil {
			return err
		}
		parties, err := presentParties(ctx, c.Tenant, c, doc)
		if err != nil {
			return err
		}
		if Fingerprint(parties) != partiesShown {
			return fault.New(fault.VersionConflict, msgPartiesChanged)
		}
		doc.Status, doc.Kept.Parties = model.Finalized, &parties
		doc.Reference, err = nextReference(ctx, c, doc.Type)
		return err
	}, seen)
}

// Fingerprint identifies the parties that a page shows.
func Fingerprint(parties model.Parties) string {
	return codec.Hash(string(codec.Encode(parties)))[:32]
}

type sequence struct {
	Last int `json:"last"`
}

// nextReference counts in the document's own commit, so a failed one leaves no gap.
func nextReference(ctx context.Context, c *access.Change, kind model.DocumentType) (string, error) {
	series := fmt.Sprintf("%s-%d", record.Choose(kind == model.Quote, "ORC", "FAT"), c.Today().Time().Year())
	counter, row, err := store.Load[sequence](ctx, c, c.Key(store.Sequences, model.ID(series)))
	counter.Last++
	c.Write(store.Swap(store.Holding(row, counter)))
	return fmt.Sprintf("%s-%04d", series, counter.Last), err
}

// NextStatuses lists what a person may mark a document as. Finalize is a step of its own.
func NextStatuses(doc *model.Document) []model.DocumentStatus {
	var next []model.DocumentStatus
	if doc.Status == model.Finalized {
		next = append(next, model.Sent)
	}
	if doc.Type == model.Quote && doc.Status != model.Draft {
		next = append(next, model.Accepted, model.Rejected)
	}
	if doc.Status == model.Cancelled {
		return nil
	}
	return slices.DeleteFunc(append(next, model.Cancelled), func(status model.DocumentStatus) bool { return status == doc.Status })
}

// Mark records that a document was sent, accepted, rejected or cancelled.
func Mark(ctx context.Context, person *access.Person, seen record.VersionRef, status model.DocumentStatus) error {
	return record.Step(ctx, person, Documents, string(status), func(_ *access.Change, doc *model.Document) error {
		if !slices.Contains(NextStatuses(doc), status) {
			return fault.New(fault.InvalidState, msgCannotMark)
		}
		doc.Status = status
		return nil
	}, seen)
}

// JudgeExtra approves or rejects an extra, which freezes it.
func JudgeExtra(ctx context.Context, person *access.Person, seen record.VersionRef, approve bool) error {
	status := record.Choose(approve, model.ExtraApproved, model.ExtraRejected)
	return record.Step(ctx, person, Extras, string(status), func(_ *access.Change, extra *model.Extra) error {
		if approve && extra.Kept.Facts.Unpriced > 0 {
			return fault.New(fault.InvalidState, msgNeedsPrices)
		}
		err := Extras.Frozen(extra)
		extra.Status = status
		return err
	}, seen)
}

// Restore makes an earlier version's content the draft's next version.
func Restore(ctx context.Context, person *access.Person, seen record.VersionRef, version int) error {
	earlier, err := Documents.LoadVersion(ctx, record.ForPerson(person, ""), seen.ID, version)
	if err != nil {
		return err
	}
	return record.Step(ctx, person, Documents, "restore", func(c *access.Change, doc *model.Document) (err error) {
		if err := Documents.Frozen(doc); err != nil {
			return err
		}
		doc.Heading, doc.Archived = earlier.Heading, earlier.Archived
		if doc.Lines, err = positions.Read(ctx, c.Tenant, c, earlier.Kept.Chunks); err != nil {
			return err
		}
		return settleDocument(ctx, c, doc, doc)
	}, seen)
}

func finalizable(doc *model.Document) error {
	switch {
	case doc.Status != model.Draft:
		return fault.New(fault.InvalidState, msgNotADraft)
	case doc.Archived:
		return record.ErrArchived()
	case doc.CustomerID == "":
		return fault.New(fault.InvalidState, msgNeedsCustomer)
	case doc.Kept.Facts.Items == 0:
		return fault.New(fault.InvalidState, msgNeedsLines)
	case doc.Kept.Facts.Unpriced > 0:
		return fault.New(fault.InvalidState, msgNeedsPrices)
	default:
		return nil
	}
}

func sendable(doc *model.Document) error {
	if doc.Status == model.Cancelled {
		return fault.New(fault.InvalidState, msgCannotSend)
	}
	return nil
}
