package sales

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// snapshot is rows that were read in one round trip. Any other is taken as missing.
type snapshot map[store.Key]store.Row

func snapshotOf(rows []store.Row) snapshot {
	s := make(snapshot, len(rows))
	for _, row := range rows {
		s[row.Key] = row
	}
	return s
}

func (s snapshot) Get(_ context.Context, keys ...store.Key) ([]store.Row, error) {
	rows := make([]store.Row, len(keys))
	for i, key := range keys {
		rows[i] = s[key]
		rows[i].Key = key
	}
	return rows, nil
}

// expand reads a record's lines, some other rows and, if it may have been asked about, its latest requests, all at once.
func expand[R positions.Owner](ctx context.Context, s *record.Session, owner R, day model.Date, keys []store.Key, asked bool) (rows snapshot, briefs []model.RequestBrief, err error) {
	var (
		group    errgroup.Group
		requests record.Page[*model.Request]
		read     []store.Row
	)
	if asked {
		filter := approvals.Filter{EntityID: owner.Base().ID, Paging: record.Paging{Limit: 10}}
		group.Go(func() (err error) { requests, err = approvals.Kind.List(ctx, s, filter); return err })
	}
	if len(keys) > 0 {
		group.Go(func() (err error) { read, err = s.Get(ctx, keys...); return err })
	}
	group.Go(func() error { return positions.Expand(ctx, s, owner, day) })
	err = group.Wait()
	for _, request := range requests.Items {
		briefs = append(briefs, request.Brief())
	}
	return snapshotOf(read), briefs, err
}

// expandDocument adds the positions, the latest requests, the state of billing, and all warnings.
func expandDocument(ctx context.Context, s *record.Session, doc *model.Document) error {
	keys := reviewKeys(s.Tenant, doc)
	// A save has just set the defaults; otherwise the customer may have changed since.
	checkVAT := doc.Status == model.Draft && len(doc.Lines) == 0 && doc.Type != model.CreditNote
	if checkVAT {
		keys = append(keys, record.RowsBehind(s.Tenant, headingLinks(doc.Heading), nil)...)
	}
	if doc.Status == model.Accepted {
		keys = append(keys, ledgerKey(s.Tenant, billing.LotsID(doc.Family())))
	}
	// A document that this very call made has its lines, and no requests yet.
	asked := doc.Version > 1 || len(doc.Lines) == 0
	var notes errgroup.Group
	if asked {
		notes.Go(func() (err error) { doc.Notes, err = approvals.Notes(ctx, s, doc.ID); return err })
	}
	rows, requests, err := expand(ctx, s, doc, doc.IssueDate, keys, asked)
	if err = cmp.Or(notes.Wait(), err); err != nil {
		return err
	}
	doc.Requests = requests
	if checkVAT {
		reverseCharge, err := selfAssesses(ctx, s.Tenant, rows, doc.CustomerID)
		if err != nil {
			return err
		}
		if defaultsDiffer(doc.Lines, s.Org.TaxRegion.RatesOn(doc.IssueDate), reverseCharge) {
			doc.Warn(s.Org.Language, "vat_outdated", msgVATOutdated)
		}
	}
	if doc.Status == model.Draft {
		parties, err := presentParties(ctx, s.Tenant, rows, doc)
		if err != nil {
			return err
		}
		warnOfUnprintable(&doc.Meta, s.Org, doc.Lines, printedTexts(doc, parties)...)
	}
	if doc.Obstacles, err = obstaclesTo(ctx, s.Tenant, rows, doc); err != nil {
		return err
	}
	for _, obstacle := range doc.Obstacles {
		doc.Warnings = append(doc.Warnings, obstacle.Warning)
	}
	if doc.Type == model.Quote {
		return reviewQuote(ctx, s, rows, doc)
	}
	return reviewInvoice(ctx, s, rows, doc)
}

func defaultsDiffer(lines []model.Line, rates model.VATRates, reverseCharge bool) bool {
	fresh := slices.Clone(lines)
	model.ApplyVATDefaults(fresh, rates, reverseCharge)
	return !slices.EqualFunc(lines, fresh, func(a, b model.Line) bool { return a.VATRate.Equal(b.VATRate) })
}

func reviewQuote(ctx context.Context, s *record.Session, rows snapshot, quote *model.Document) error {
	language := s.Org.Language
	awaited := quote.Status == model.Draft || quote.Status == model.Finalized || quote.Status == model.Sent
	if awaited && quote.ValidUntil != "" && quote.ValidUntil < s.Today() {
		quote.Warn(language, "expired", msgExpired.With(quote.ValidUntil.Format(language)))
	}
	copied, _, err := store.Load[*model.Document](ctx, rows, s.Key(store.Documents, quote.SourceDocumentID))
	if copied != nil && copied.Status == model.Accepted && copied.CustomerID == quote.CustomerID && copied.ProjectID == quote.ProjectID {
		quote.Warn(language, "copy_of_accepted", msgCopyOfAccepted.With(copied.Reference))
	}
	if err != nil {
		return err
	}
	ledger, _, err := store.Load[billing.Ledger](ctx, rows, ledgerKey(s.Tenant, quote.Family()))
	if billed := ledger.Besides("").Work.Sum(); awaited && billed.Sign() > 0 && billed.Cmp(quote.Totals.Net.Decimal) > 0 {
		quote.Warn(language, "over_billed", msgQuoteBelowInvoices.With(billed.Euros(language)))
	}
	if err != nil || quote.Status != model.Accepted {
		return err
	}
	quote.Billing, quote.Invoiced = ledger.Progress(quote.Totals.Net), ledger.Invoices > 0
	lots, err := allLots(ctx, s.Tenant, rows, quote.Family())
	ended := ledger.HasEnded()
	for item := range (&billing.Contract{Lines: quote.Lines}).Items {
		item.Billed, item.Left = lots.Total(billing.KeyOf(item.ID)), record.Choose(ended, money.Int(0), billing.Left(item, lots))
	}
	return err
}

func reviewInvoice(ctx context.Context, s *record.Session, rows snapshot, doc *model.Document) error {
	bill, language, draft := doc.QuoteBill(), s.Org.Language, doc.Status == model.Draft
	if draft && doc.Type == model.Invoice && doc.Totals.Gross.Sign() < 0 {
		doc.Warn(language, "negative_total", msgNegativeTotal)
	}
	source, _, err := store.Load[*model.Document](ctx, rows, s.Key(store.Documents, doc.SourceDocumentID))
	if err != nil {
		return err
	}
	if draft && source != nil && doc.IssueDate < source.IssueDate {
		doc.Warn(language, "backdated", msgBackdated.With(source.IssueDate.Format(language)))
	}
	if draft && source != nil && doc.Type == model.CreditNote {
		return reviewCredit(ctx, s, rows, doc, source)
	}
	if bill == nil || doc.Type != model.Invoice {
		return nil
	}
	ledger, _, err := store.Load[billing.Ledger](ctx, rows, ledgerKey(s.Tenant, bill.Ledger))
	if doc.Billing = ledger.ProgressWith(doc.ID, bill); !draft || doc.Archived {
		return err
	}
	if !bill.Last && len(doc.Billing.Drafts) > 0 {
		doc.Warn(language, "other_drafts", msgReservedBy.With(enumerateIDs(doc.Billing.Drafts)))
	}
	if credited := ledger.Besides("").Credited; bill.Last && credited.Sign() > 0 && len(doc.Obstacles) == 0 {
		doc.Warn(language, "credits_stay", msgCreditsStay.With(money.InEuros(credited)))
	}
	if bill.Retyped != nil && !bill.Short {
		doc.Warn(language, "repeats_quote", msgRetyped.With(model.Enumerate(bill.Retyped)))
	}
	if bill.Short {
		doc.Warn(language, "closes_short", msgClosesShort.With(bill.Closed.Cents().Euros(language)))
	}
	if bill.Manner != model.ByAdvance && doc.RetentionPercent.Cmp(bill.Agreed.Retention) != 0 {
		doc.Warn(language, "retention_differs", msgRetentionDiffers.With(money.Format(bill.Agreed.Retention.Or(money.Int(0)), language)))
	}
	if bill.Agreed.CustomerID != "" && doc.CustomerID != bill.Agreed.CustomerID {
		doc.Warn(language, "other_customer", msgOtherCustomer)
	}
	if slices.ContainsFunc(doc.Lines, func(line model.Line) bool { return line.Additional && line.Net.Sign() < 0 }) && ledger.Besides(doc.ID).Advance != nil {
		doc.Warn(language, "manual_deduction", msgManualDeduction)
	}
	return err
}

// reviewCredit says what crediting an invoice does not undo, for whoever means to issue it again.
func reviewCredit(ctx context.Context, s *record.Session, rows snapshot, note, invoice *model.Document) error {
	language := s.Org.Language
	if note.QuoteBill() != nil {
		note.Warn(language, "advance_given_back", msgGivesAdvanceBack)
	}
	if invoice.Kept.Billing == nil || note.QuoteBill() != nil {
		return nil
	}
	ledger, _, err := store.Load[billing.Ledger](ctx, rows, ledgerKey(s.Tenant, ledgerOf(note)))
	if takenBack := ledger.Issued.TakenBack; takenBack.Sign() > 0 {
		note.Warn(language, "taken_back", msgTakenBackAlready.With(money.InEuros(takenBack)))
	}
	said := i18n.Sentences{msgCreditReopensNothing.With(note.Totals.Net.Cents().Euros(language))}
	if bill := invoice.QuoteBill(); bill != nil && bill.Advance.Sum().Sign() < 0 {
		said = append(said, msgAdvanceStaysPaidBack.With(bill.Advance.Sum().Negated().Euros(language)))
	}
	note.Warn(language, "reopens_nothing", append(said, record.Choose(invoice.FiscalNumber == "", msgCancelToReissue, msgMeasureOrReissue)))
	return err
}
