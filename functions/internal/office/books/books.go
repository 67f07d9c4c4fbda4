// Package books gathers a month's sales, payments, purchases and hours for the firm's accountant.
package books

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/purchases"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Month is a calendar month, as YYYY-MM.
type Month string

var msgBadMonth = i18n.Phrase{EN: "is not a month. Write it like 2027-01.", PT: "não é um mês. Escreva-o como 2027-01."}

// ReadInput accepts a real month.
func (m *Month) ReadInput(text string) i18n.Text {
	if new(model.Date).ReadInput(text+"-01") != nil {
		return msgBadMonth
	}
	*m = Month(text)
	return nil
}

func (m Month) days() model.Days {
	first := model.Date(m + "-01")
	return model.Days{First: first, Last: (first.AddDays(31)[:len(m)] + "-01").AddDays(-1)}
}

// Books are a month's records, oldest first, with the records that they refer to.
type Books struct {
	Month Month
	// Sales are the invoices and credit notes that were ever finalized, so that no reference is missing from a series.
	Sales     []*model.Document
	Payments  []*model.Payment
	Purchases []*model.Purchase
	Hours     []*model.TimeEntry

	Invoices map[model.ID]*model.Document
	Contacts map[model.ID]*model.Contact
	Projects map[model.ID]*model.Project
	Members  map[model.ID]*model.Member
}

// Of reads a month's books.
func Of(ctx context.Context, s *record.Session, month Month) (*Books, error) {
	b := &Books{Month: month}
	var group errgroup.Group
	group.Go(func() (err error) {
		b.Sales, err = dated(ctx, s, sales.Documents, month, func(doc *model.Document) model.Date {
			return record.Choose(doc.Type != model.Quote && doc.Reference != "", doc.IssueDate, "")
		})
		return err
	})
	group.Go(func() (err error) {
		b.Payments, err = dated(ctx, s, payments.Kind, month, func(p *model.Payment) model.Date { return p.Date })
		return err
	})
	group.Go(func() (err error) {
		b.Purchases, err = dated(ctx, s, purchases.Kind, month, func(p *model.Purchase) model.Date { return p.Date })
		return err
	})
	group.Go(func() (err error) {
		b.Hours, err = dated(ctx, s, crew.TimeEntries, month, func(entry *model.TimeEntry) model.Date {
			return record.Choose(entry.Status != model.TimeRejected, entry.Date, "")
		})
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return b, b.readReferred(ctx, s)
}

// dated returns the records whose date is in the month. One that does not belong in the books has none.
func dated[R model.Record](ctx context.Context, s *record.Session, kind *record.Kind[R], month Month, date func(R) model.Date) ([]R, error) {
	days := month.days()
	records, err := kind.Tagged(ctx, s.Tenant, record.DayTags(days)...)
	records = slices.DeleteFunc(records, func(r R) bool { return r.Base().Archived || !days.Has(date(r)) })
	slices.Reverse(records)
	slices.SortStableFunc(records, func(a, b R) int { return cmp.Compare(date(a), date(b)) })
	return records, err
}

func (b *Books) readReferred(ctx context.Context, s *record.Session) error {
	var invoices, contacts, projects, members []model.ID
	for _, doc := range b.Sales {
		if projects = append(projects, doc.ProjectID); doc.Type == model.CreditNote {
			invoices = append(invoices, doc.SourceDocumentID)
		}
	}
	for _, payment := range b.Payments {
		invoices = append(invoices, payment.InvoiceID)
	}
	for _, purchase := range b.Purchases {
		contacts, projects = append(contacts, purchase.SupplierID), append(projects, purchase.ProjectID)
	}
	for _, entry := range b.Hours {
		members, projects = append(members, entry.MemberID), append(projects, entry.ProjectID)
	}
	// Most payments are of the month's own invoices, which need not be held twice.
	own := make(map[model.ID]*model.Document, len(b.Sales))
	for _, doc := range b.Sales {
		own[doc.ID] = doc
	}
	var group errgroup.Group
	group.Go(loading(ctx, s, &b.Invoices, store.Documents, slices.DeleteFunc(invoices, func(id model.ID) bool { return own[id] != nil })))
	group.Go(loading(ctx, s, &b.Contacts, store.Contacts, contacts))
	group.Go(loading(ctx, s, &b.Projects, store.Projects, projects))
	group.Go(loading(ctx, s, &b.Members, store.Members, members))
	if err := group.Wait(); err != nil {
		return err
	}
	maps.Copy(b.Invoices, own)
	return nil
}

func loading[R model.Record](ctx context.Context, s *record.Session, into *map[model.ID]R, collection store.Collection, ids []model.ID) func() error {
	return func() (err error) {
		*into, err = record.LoadMany[R](ctx, s.Tenant, s.Tenant, collection, ids)
		return err
	}
}
