package office

import (
	"context"
	"fmt"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// step takes one human step on records that are all still as they were shown, in one commit.
func step[R model.Record](ctx context.Context, d *Director, r *Resource[R], verb string, take func(*access.Change, R) error, shown ...Seen) error {
	shown = distinct(shown)
	ids := make([]model.ID, len(shown))
	for i, seen := range shown {
		ids[i] = seen.ID
	}
	return d.Mutate(ctx, func(c *access.Change) error {
		if _, err := loadMany[R](ctx, c.Tenant, c, r.collection, ids); err != nil {
			return err
		}
		for _, seen := range shown {
			rev, err := r.open(ctx, c, seen)
			if err == nil {
				err = take(c, rev.after)
			}
			if err == nil {
				err = r.save(ctx, c, rev, verb)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Decide confirms or rejects a request, given the version of its record that
// was shown. The first decision stands, and it executes nothing.
func (d *Director) Decide(ctx context.Context, id model.ID, entityVersion int, confirm bool, reason string) error {
	status := choose(confirm, model.RequestConfirmed, model.RequestRejected)
	return d.Mutate(ctx, func(c *access.Change) error {
		request, row, err := Requests.load(ctx, c.Tenant, c, id)
		if err != nil {
			return err
		}
		decided := *request
		if err := markStale(ctx, c.Tenant, c, &decided); err != nil {
			return err
		}
		switch {
		case request.Status != model.RequestPending:
			return fault.New(fault.InvalidState, msgAlreadyDecided)
		case decided.Status == model.RequestStale, entityVersion != request.EntityVersion:
			return fault.New(fault.VersionConflict, msgChangedSinceShown)
		}
		entity, err := c.Get(ctx, subjectKey(c.Tenant, request))
		if err != nil {
			return err
		}
		c.Write(store.Guard(entity[0]))
		decided.Status, decided.DecidedBy, decided.DecidedAt, decided.Reason = status, c.Actor, c.At, reason
		return Requests.save(ctx, c, revision[*model.Request]{row, request, &decided}, string(status))
	})
}

func choose[T any](yes bool, ifYes, ifNo T) T {
	if yes {
		return ifYes
	}
	return ifNo
}

// Finalize freezes a draft with its parties, and gives it the next reference
// of its type and year. partiesShown is their Fingerprint on the person's page.
func (d *Director) Finalize(ctx context.Context, seen Seen, partiesShown string) error {
	return step(ctx, d, Documents, string(model.Finalized), func(c *access.Change, doc *model.Document) error {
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
	series := fmt.Sprintf("%s-%d", choose(kind == model.Quote, "ORC", "FAT"), c.Today().Time().Year())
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
func (d *Director) Mark(ctx context.Context, seen Seen, status model.DocumentStatus) error {
	return step(ctx, d, Documents, string(status), func(_ *access.Change, doc *model.Document) error {
		if !slices.Contains(NextStatuses(doc), status) {
			return fault.New(fault.InvalidState, msgCannotMark)
		}
		doc.Status = status
		return nil
	}, seen)
}

// JudgeExtra approves or rejects an extra, which freezes it.
func (d *Director) JudgeExtra(ctx context.Context, seen Seen, approve bool) error {
	status := choose(approve, model.ExtraApproved, model.ExtraRejected)
	return step(ctx, d, Extras, string(status), func(_ *access.Change, extra *model.Extra) error {
		if approve && extra.Kept.Facts.Unpriced > 0 {
			return fault.New(fault.InvalidState, msgNeedsPrices)
		}
		err := Extras.frozen(extra)
		extra.Status = status
		return err
	}, seen)
}

// JudgeHours approves or rejects time entries, all or none, which freezes them.
func (d *Director) JudgeHours(ctx context.Context, approve bool, shown ...Seen) error {
	status := choose(approve, model.TimeApproved, model.TimeRejected)
	return step(ctx, d, TimeEntries, string(status), func(_ *access.Change, entry *model.TimeEntry) error {
		err := TimeEntries.frozen(entry)
		entry.Status = status
		return err
	}, shown...)
}

// Restore makes an earlier version's content the draft's next version.
func (d *Director) Restore(ctx context.Context, seen Seen, version int) error {
	earlier, err := Documents.loadVersion(ctx, d.Desk, seen.ID, version)
	if err != nil {
		return err
	}
	return step(ctx, d, Documents, "restore", func(c *access.Change, doc *model.Document) (err error) {
		if err := Documents.frozen(doc); err != nil {
			return err
		}
		doc.Heading, doc.Archived = earlier.Heading, earlier.Archived
		if doc.Lines, err = readLines(ctx, c.Tenant, c, earlier.Kept.Chunks); err != nil {
			return err
		}
		return settleDocument(ctx, c, doc, doc)
	}, seen)
}
