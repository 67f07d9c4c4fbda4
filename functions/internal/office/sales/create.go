package sales

import (
	"cmp"
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/billed"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// The order of these types' fields is part of each stored idempotency key, so new ones go last.

// NewDraft is what any document is made from.
type NewDraft struct {
	model.Heading
	Editor           model.Editor `json:"editor,omitzero"`
	SourceDocumentID model.ID     `json:"sourceDocumentId,omitzero" doc:"Quote to copy or bill, or invoice to credit"`
}

// NewQuote is what a quote is made from.
type NewQuote struct {
	NewDraft
	RevisionOf model.ID `json:"revisionOf,omitzero" doc:"A finalized quote that this replaces. Its lines are copied; then edit them"`
}

// NewInvoice is what an invoice is made from.
type NewInvoice struct {
	NewDraft
	Percent        money.Decimal    `json:"percent,omitzero" is:"min=0,max=100" doc:"This share of each line"`
	ExtraIDs       []model.ID       `json:"extraIds,omitzero" is:"max=50"`
	TimeEntryIDs   []model.ID       `json:"timeEntryIds,omitzero" is:"max=500"`
	Measured       []model.Measured `json:"measured,omitzero" is:"max=5000"`
	AdvancePercent money.Decimal    `json:"advancePercent,omitzero" is:"min=0,max=100"`
	AdvanceAmount  money.Amount     `json:"advanceAmount,omitzero" is:"min=0" doc:"Net euros"`
	Closes         bool             `json:"closes,omitzero" doc:"Ends the job short: the rest is never billed"`
	Detail         model.Detail     `json:"detail,omitzero" doc:"How it prints"`
}

// NewDocument is what a document of any type is made from.
type NewDocument struct {
	Type model.DocumentType `json:"type" is:"required"`
	NewInvoice
	RevisionOf model.ID `json:"revisionOf,omitzero"`
}

// Document returns the quote as a document of any type.
func (n NewQuote) Document() NewDocument {
	return NewDocument{Type: model.Quote, NewInvoice: NewInvoice{NewDraft: n.NewDraft}, RevisionOf: n.RevisionOf}
}

// Document returns the invoice as a document of any type.
func (n NewInvoice) Document() NewDocument { return NewDocument{Type: model.Invoice, NewInvoice: n} }

func (n NewDocument) links() []record.Link {
	return slices.Concat(
		headingLinks(n.Heading),
		[]record.Link{record.LinkTo("sourceDocumentId", store.Documents, n.SourceDocumentID), record.LinkTo("revisionOf", store.Documents, n.RevisionOf)},
		record.LinksTo("extraIds", store.Extras, n.ExtraIDs),
		record.LinksTo("timeEntryIds", store.TimeEntries, n.TimeEntryIDs),
	)
}

// withoutPlaceholders drops the zeros and the empty list that clients send for the manners that they do not mean.
func (n NewDocument) withoutPlaceholders() NewDocument {
	n.Percent, n.AdvancePercent, n.AdvanceAmount = n.Percent.Price().Nonzero().Decimal, n.AdvancePercent.Price().Nonzero().Decimal, n.AdvanceAmount.Nonzero()
	if len(n.Measured) == 0 {
		n.Measured = nil
	}
	return n
}

func (n NewDocument) check() error {
	var problems fault.Problems
	manner, advance := "", n.AdvancePercent.IsSet() || n.AdvanceAmount.IsSet()
	for _, field := range []struct {
		path            string
		given, isManner bool
	}{
		{"percent", n.Percent.IsSet(), true},
		{"measured", n.Measured != nil, true},
		{"advancePercent", n.AdvancePercent.IsSet(), true},
		{"advanceAmount", n.AdvanceAmount.IsSet(), true},
		{"closes", n.Closes, false},
		{"extraIds", len(n.ExtraIDs) > 0, false},
		{"timeEntryIds", len(n.TimeEntryIDs) > 0, false},
	} {
		switch {
		case !field.given:
		case n.Type != model.Invoice && (n.Type != model.CreditNote || field.path != "percent"):
			problems.Add(field.path, msgInvoiceOnly)
		case n.SourceDocumentID == "" && (field.isManner || field.path == "closes"):
			problems.Add(field.path, msgNeedsQuote)
		case field.isManner && manner != "":
			problems.Add(field.path, msgOneManner.With(manner))
		case field.isManner:
			manner = field.path
		case advance:
			problems.Add(field.path, msgAdvanceAlone)
		}
	}
	if problem := n.AdvanceAmount.WholeCents(); problem != nil {
		problems.Add("advanceAmount", problem)
	}
	switch {
	case n.RevisionOf != "" && n.Type != model.Quote:
		problems.Add("revisionOf", msgQuoteOnly)
	case n.RevisionOf != "" && n.SourceDocumentID != "":
		problems.Add("revisionOf", msgRevisionOrCopy)
	case n.Type == model.CreditNote && n.SourceDocumentID == "":
		problems.Add("sourceDocumentId", msgSourceNotInvoice)
	}
	return problems.Err()
}

// CreateDocument drafts a quote, an invoice or a credit note, once for each key.
func CreateDocument(ctx context.Context, s *record.Session, data NewDocument, key string) (*model.Document, error) {
	intent := record.Intend(Documents.Name, key, data)
	data = data.withoutPlaceholders()
	return Documents.CreateWith(ctx, s, intent, func(c *access.Change) (*model.Document, error) {
		if err := data.check(); err != nil {
			return nil, err
		}
		wanted := append(record.RowsBehind(c.Tenant, data.links(), nil), record.KeysOf(c.Tenant, store.CatalogItems, positions.CatalogIDs(data.Editor.Positions))...)
		for _, id := range data.TimeEntryIDs {
			wanted = append(wanted, billed.Prefetch(c.Tenant, id)...)
		}
		_, err := c.Get(ctx, wanted...)
		if err == nil {
			err = record.CheckLinks(ctx, c, data.links())
		}
		if err != nil {
			return nil, err
		}
		doc := &model.Document{Type: data.Type, Status: model.Draft, Heading: data.Heading, SourceDocumentID: data.SourceDocumentID, Detail: data.Detail}
		return doc, drawOnSources(ctx, c, doc, data)
	})
}

// drawOnSources gives a new document its own lines and what it takes from its sources, which all exist.
func drawOnSources(ctx context.Context, c *access.Change, doc *model.Document, data NewDocument) (err error) {
	var source *model.Document
	if id := cmp.Or(data.SourceDocumentID, data.RevisionOf); id != "" {
		if source, _, err = Documents.Load(ctx, c.Tenant, c, id); err != nil {
			return err
		}
	}
	if source != nil && doc.Type == model.Quote {
		if err := copyQuote(ctx, c, doc, source, data); err != nil {
			return err
		}
	}
	if err = positions.AppendTo(ctx, c, doc, data.Editor.Positions); err != nil {
		return err
	}
	switch {
	case doc.Type == model.CreditNote:
		return creditFrom(ctx, c, doc, source, data.Percent)
	case doc.Type == model.Quote, source == nil && len(data.ExtraIDs)+len(data.TimeEntryIDs) == 0:
		return nil
	}
	doc.Kept.Billing = &model.Sources{Measured: data.Measured, AdvanceAmount: data.AdvanceAmount}
	if source != nil {
		if err := declareQuote(ctx, c, doc, source, data.NewInvoice); err != nil {
			return err
		}
	}
	return declareOthers(ctx, c, doc, data.NewInvoice)
}

// inherit fills a heading's gaps from a quote.
func inherit(doc, quote *model.Document) {
	doc.Title, doc.CustomerID, doc.ProjectID = cmp.Or(doc.Title, quote.Title), cmp.Or(doc.CustomerID, quote.CustomerID), cmp.Or(doc.ProjectID, quote.ProjectID)
	doc.DiscountPercent, doc.RetentionPercent = doc.DiscountPercent.Or(quote.DiscountPercent), doc.RetentionPercent.Or(quote.RetentionPercent)
}

func copyQuote(ctx context.Context, c *access.Change, doc, source *model.Document, data NewDocument) (err error) {
	if data.RevisionOf != "" {
		err = revise(ctx, c, doc, source)
	} else if source.Type != model.Quote {
		err = fault.Invalid("sourceDocumentId", msgSourceNotQuote)
	}
	if err != nil {
		return err
	}
	inherit(doc, source)
	doc.Intro, doc.Closing = cmp.Or(doc.Intro, source.Intro), cmp.Or(doc.Closing, source.Closing)
	if _, err := c.Get(ctx, append(chunkKeys(c.Tenant, source.Kept.Chunks...), Documents.Wanted(c.Tenant, doc)...)...); err != nil {
		return err
	}
	doc.Lines, err = positions.Read(ctx, c.Tenant, c, source.Kept.Chunks)
	for i, position := range data.Editor.Positions {
		if position.ID != "" && slices.ContainsFunc(doc.Lines, func(line model.Line) bool { return line.ID == position.ID }) {
			return fault.Invalid(record.Indexed(positions.Path, i)+".id", msgEditRevisionAfter)
		}
	}
	return err
}

// declareQuote records how a new invoice bills a quote. Saving it then writes the lines.
func declareQuote(ctx context.Context, c *access.Change, doc, source *model.Document, data NewInvoice) error {
	if source.Type != model.Quote {
		return fault.Invalid("sourceDocumentId", msgSourceNotQuote)
	}
	quote, err := standing(ctx, c, source)
	switch {
	case err != nil:
		return err
	case quote != source && source.Status != model.Superseded:
		return fault.Field(fault.InvalidState, "sourceDocumentId", msgOtherIsAccepted).Revealing(msgAcceptedIs.With(quote.ID))
	case quote.Status == model.Rejected || quote.Status == model.Superseded || !quote.Counts():
		return fault.Field(fault.InvalidState, "sourceDocumentId", msgSourceRefused)
	case quote != source:
		if err := checkRefs(ctx, c, source, quote, data.Measured); err != nil {
			return err
		}
	}
	inherit(doc, quote)
	bill := &model.QuoteBill{Bill: model.Bill{Ledger: quote.Family(), Chunks: quote.Kept.Chunks}, Agreed: agreedIn(quote), Closes: data.Closes}
	switch {
	case data.Percent.IsSet():
		bill.Manner, bill.Percent = model.ByShare, data.Percent
	case data.AdvancePercent.IsSet() || data.AdvanceAmount.IsSet():
		bill.Manner, bill.Percent, doc.RetentionPercent = model.ByAdvance, data.AdvancePercent, money.Decimal{}
	case data.Measured != nil || data.Closes:
		bill.Manner = model.ByMeasure
	default:
		bill.Manner = model.ByRest
	}
	doc.SourceDocumentID, doc.Kept.Billing.Quote = quote.ID, bill
	return nil
}

// checkRefs refuses a number that means one line in the quote that was named, and another in its revision.
func checkRefs(ctx context.Context, c *access.Change, named, standing *model.Document, rows []model.Measured) error {
	if !slices.ContainsFunc(rows, func(row model.Measured) bool { return row.PositionID == "" }) {
		return nil
	}
	var byRef [2]map[string]model.ID
	for i, quote := range []*model.Document{named, standing} {
		lines, err := positions.Read(ctx, c.Tenant, c, quote.Kept.Chunks)
		if err != nil {
			return err
		}
		byRef[i] = make(map[string]model.ID, len(lines))
		for _, line := range lines {
			byRef[i][billing.PlainRef(line.PrintedNumber())] = line.ID
		}
	}
	var problems fault.Problems
	for i, row := range rows {
		if ref := billing.PlainRef(row.Ref); row.PositionID == "" && byRef[0][ref] != "" && byRef[0][ref] != byRef[1][ref] {
			problems.Add(record.Indexed("measured", i)+".ref", msgRefMoved)
		}
	}
	return problems.Err()
}

// declareOthers records the extras and hours that a new invoice bills, and gives it their project and its customer.
func declareOthers(ctx context.Context, c *access.Change, doc *model.Document, data NewInvoice) error {
	sources := doc.Kept.Billing
	for path, ids := range map[string][]model.ID{"extraIds": data.ExtraIDs, "timeEntryIds": data.TimeEntryIDs} {
		for i, id := range ids {
			if slices.Index(ids, id) < i {
				return fault.Field(fault.InvalidState, record.Indexed(path, i), msgBilledTwice.With(id))
			}
		}
	}
	for _, id := range data.ExtraIDs {
		extra, _, err := Extras.Load(ctx, c.Tenant, c, id)
		if err != nil {
			return err
		}
		doc.ProjectID = cmp.Or(doc.ProjectID, extra.ProjectID)
		sources.Extras = append(sources.Extras, model.ExtraBill{Bill: model.Bill{Ledger: id, Chunks: extra.Kept.Chunks}})
	}
	for _, id := range data.TimeEntryIDs {
		entry, _, err := store.Load[*model.TimeEntry](ctx, c, c.Key(store.TimeEntries, id))
		if err != nil {
			return err
		}
		doc.ProjectID = cmp.Or(doc.ProjectID, entry.ProjectID)
		sources.Hours = append(sources.Hours, model.BilledHours{ID: id, MemberID: entry.MemberID})
	}
	_, err := c.Get(ctx, append(sourceKeys(c.Tenant, doc), Documents.Wanted(c.Tenant, doc)...)...)
	if err == nil && doc.CustomerID == "" {
		doc.CustomerID, err = customerOf(ctx, c.Tenant, c, doc.ProjectID)
	}
	return err
}
