package payments

import (
	"context"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Note records something that has happened to a finalized document. It makes no
// new version: the document says what it said, and a request to send it still stands.
func Note(ctx context.Context, c *access.Change, id model.ID, verb string, edit func(*model.Document) error) error {
	return sales.Documents.Restate(ctx, c, id, func(doc *model.Document) error {
		c.Audit(model.AuditEvent{Action: sales.Documents.Name + "." + verb, EntityID: id, Version: doc.Version})
		return edit(doc)
	})
}

func step(ctx context.Context, person *access.Person, seen record.VersionRef, verb string, take func(*access.Change, *model.Document) error) error {
	return person.Mutate(ctx, func(c *access.Change) error {
		return Note(ctx, c, seen.ID, verb, func(doc *model.Document) error {
			if doc.Version != seen.Version {
				return record.VersionConflict(seen.Version, doc.Version)
			}
			return take(c, doc)
		})
	})
}

// ReleaseRetention makes an invoice's retention payable from a day. With no day it is held again.
func ReleaseRetention(ctx context.Context, person *access.Person, seen record.VersionRef, from model.Date) error {
	return step(ctx, person, seen, record.Choose(from == "", "hold", "release"), func(_ *access.Change, invoice *model.Document) error {
		if invoice.Debt().Retention.Sign() == 0 {
			return fault.New(fault.InvalidState, msgNothingRetained)
		}
		invoice.RetentionReleaseDate = from
		return nil
	})
}

// SetFiscalNumber records the number under which the certified program issued a document, or clears it.
func SetFiscalNumber(ctx context.Context, person *access.Person, seen record.VersionRef, number string) error {
	const longest = 60
	number = strings.Join(strings.Fields(number), " ")
	if len([]rune(number)) > longest || (number != "" && !strings.ContainsAny(number, "123456789")) {
		return fault.Invalid("fiscalNumber", msgBadFiscalNumber)
	}
	return step(ctx, person, seen, "number", func(_ *access.Change, doc *model.Document) error {
		if !doc.Fiscal() || doc.IssuedElsewhere {
			return fault.New(fault.InvalidState, msgCannotNumber)
		}
		doc.Number(number)
		return nil
	})
}

// Assume records that an invoice was settled, without knowing when or how.
func Assume(ctx context.Context, c *access.Change, invoice *model.Document, amount money.Amount, method model.PaymentMethod, on model.Date) error {
	payment := &model.Payment{Amount: amount, Date: on, Method: method, Assumed: true}
	payment.Pays(invoice)
	return Kind.Adopt(ctx, c, payment)
}

// LikelyPaidOn is the day on which an invoice that was settled by a day is taken to have been paid.
func LikelyPaidOn(invoice *model.Document, by model.Date) model.Date {
	return max(invoice.IssueDate, min(invoice.DueDate, by))
}

// Untracked returns the invoices from before payments were recorded, of which nobody has yet said whether they were paid.
func Untracked(ctx context.Context, s *record.Session) ([]*model.Document, error) {
	return sales.Documents.Tagged(ctx, s.Tenant, model.TagUntracked)
}

// AnyUntracked reports whether there is such an invoice, at one read.
func AnyUntracked(ctx context.Context, s *record.Session) (bool, error) {
	rows, err := s.Query(ctx, store.Query{Collection: store.Documents, AnyTag: []string{model.TagUntracked}, Limit: 1})
	return len(rows) > 0, err
}

// Settling says which untracked invoices were paid.
type Settling struct {
	// Until is the last issue date of those that were. Without one, none was.
	Until model.Date `json:"until" is:"required"`
	// Retention says that their retention was paid too.
	Retention bool `json:"retention"`
}

// SettleUntracked answers for every untracked invoice, and returns how many it
// settled. If it is interrupted, the rest are still untracked.
func SettleUntracked(ctx context.Context, person *access.Person, answer Settling) (settled int, err error) {
	const perCommit = 50
	invoices, err := Untracked(ctx, record.ForPerson(person, ""))
	for batch := range slices.Chunk(invoices, perCommit) {
		var keys []store.Key
		for _, invoice := range batch {
			keys = append(keys, person.Key(store.Documents, invoice.ID))
		}
		before := settled
		err := person.Mutate(ctx, func(c *access.Change) error {
			c.Bulk, settled = true, before
			if _, err := c.Get(ctx, keys...); err != nil {
				return err
			}
			for _, invoice := range batch {
				paid, err := settleUntracked(ctx, c, invoice.ID, answer)
				if err != nil {
					return err
				}
				settled += record.Choose(paid, 1, 0)
			}
			return nil
		})
		if err != nil {
			return before, err
		}
	}
	return settled, err
}

func settleUntracked(ctx context.Context, c *access.Change, id model.ID, answer Settling) (paid bool, err error) {
	var invoice *model.Document
	err = Note(ctx, c, id, "settle", func(doc *model.Document) error {
		paid = doc.Settlement.Untracked && doc.IssueDate <= answer.Until
		invoice, doc.Settlement.Untracked, doc.Settlement.Historic = doc, false, doc.Settlement.Historic || paid
		return nil
	})
	if err != nil || !paid {
		return false, err
	}
	debt := invoice.Debt()
	if amount := record.Choose(answer.Retention, debt.Owed(), debt.Ordinary); amount.Sign() > 0 {
		err = Assume(ctx, c, invoice, amount, "", LikelyPaidOn(invoice, c.Today()))
	}
	return true, err
}
