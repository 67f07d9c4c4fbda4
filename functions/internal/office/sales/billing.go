package sales

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/billed"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const maxSectionLevel = 4

// drawOnSources gives a new document the lines of its source, extras and hours, which all exist.
func drawOnSources(ctx context.Context, c *access.Change, doc *model.Document, data NewInvoice) error {
	if data.SourceDocumentID != "" {
		if err := drawOnDocument(ctx, c, doc, data.Percent); err != nil {
			return err
		}
	}
	if len(data.ExtraIDs)+len(data.TimeEntryIDs) == 0 {
		return nil
	}
	if err := refuseBilled(ctx, c, data); err != nil {
		return err
	}
	b := biller{c: c, invoice: doc}
	if err := b.billExtras(ctx, data.ExtraIDs); err != nil {
		return err
	}
	if err := b.billHours(ctx, data.TimeEntryIDs); err != nil {
		return err
	}
	if b.unapproved != nil {
		doc.Warn(c.Org.Language, "source_not_approved", msgNotApproved.With(model.Enumerate(b.unapproved)))
	}
	if doc.CustomerID != "" {
		return nil
	}
	var err error
	doc.CustomerID, err = customerOf(ctx, c, doc.ProjectID)
	return err
}

func drawOnDocument(ctx context.Context, c *access.Change, doc *model.Document, percent money.Decimal) error {
	source, _, err := store.Load[*model.Document](ctx, c, c.Key(store.Documents, doc.SourceDocumentID))
	if err != nil {
		return err
	}
	doc.Title, doc.CustomerID, doc.ProjectID = cmp.Or(doc.Title, source.Title), cmp.Or(doc.CustomerID, source.CustomerID), cmp.Or(doc.ProjectID, source.ProjectID)
	doc.DiscountPercent, doc.RetentionPercent = doc.DiscountPercent.Or(source.DiscountPercent), doc.RetentionPercent.Or(source.RetentionPercent)
	switch {
	case source.Type != model.Quote:
		return fault.Invalid("sourceDocumentId", msgSourceNotQuote)
	case doc.Type == model.Quote:
		doc.Intro, doc.Closing = cmp.Or(doc.Intro, source.Intro), cmp.Or(doc.Closing, source.Closing)
		doc.Lines, err = positions.Read(ctx, c.Tenant, c, source.Kept.Chunks)
		return err
	case source.Status == model.Rejected || !source.Counts():
		return fault.Field(fault.InvalidState, "sourceDocumentId", msgSourceRefused)
	case source.Status != model.Accepted:
		doc.Warn(c.Org.Language, "source_not_accepted", msgNotAccepted)
	}
	doc.Kept.Bills = source.ID
	return billQuote(ctx, c, doc, source, percent)
}

// refuseBilled names every extra and time entry that another invoice has, since no read shows which they are.
func refuseBilled(ctx context.Context, c *access.Change, data NewInvoice) error {
	refusal := &fault.Error{Code: fault.InvalidState}
	var holders []string
	for _, given := range []struct {
		path string
		ids  []model.ID
	}{{"extraIds", data.ExtraIDs}, {"timeEntryIds", data.TimeEntryIDs}} {
		var taken []string
		for _, id := range record.Distinct(given.ids) {
			holder, row, err := store.Load[record.ClaimRow](ctx, c, c.Key(store.Claims, billed.ClaimID(id)))
			if err != nil {
				return err
			}
			if row.Exists() {
				taken, holders = append(taken, string(id)), append(holders, string(holder.HeldBy))
			}
		}
		if taken != nil {
			refusal.Problems.Add(given.path, msgTheseAreBilled.With(strings.Join(taken, ", ")))
		}
	}
	if holders == nil {
		return nil
	}
	return refusal.Revealing(msgBilledOn.With(model.Enumerate(record.Distinct(holders))))
}

// biller adds extras and hours to an invoice.
type biller struct {
	c          *access.Change
	invoice    *model.Document
	unapproved []string
}

// billable is what an extra and a time entry have in common.
type billable struct {
	path, name        string
	project           model.ID
	refused, approved bool
}

func (b *biller) admit(item billable) error {
	b.invoice.ProjectID = cmp.Or(b.invoice.ProjectID, item.project)
	switch {
	case item.refused:
		return fault.Field(fault.InvalidState, item.path, msgSourceRefused)
	case item.project != "" && item.project != b.invoice.ProjectID:
		return fault.Invalid(item.path, msgOtherProject)
	case !item.approved:
		b.unapproved = append(b.unapproved, item.name)
	}
	return nil
}

func (b *biller) add(line model.Line, origin model.Origin) {
	line.ID, line.Origin = model.NewPositionID(), origin
	b.invoice.Lines = append(b.invoice.Lines, line)
}

func heading(title string) model.Line {
	return model.Line{Position: model.Position{Kind: model.Section, Level: 1, Title: title}}
}

func (b *biller) billExtras(ctx context.Context, ids []model.ID) error {
	extras, err := record.LoadMany[*model.Extra](ctx, b.c.Tenant, b.c, store.Extras, ids)
	if err != nil {
		return err
	}
	var chunks []string
	for _, extra := range extras {
		chunks = append(chunks, extra.Kept.Chunks...)
	}
	if _, err := b.c.Get(ctx, record.KeysOf(b.c.Tenant, store.PositionChunks, chunks)...); err != nil {
		return err
	}
	for i, id := range ids {
		extra, path := extras[id], record.Indexed("extraIds", i)
		if slices.Index(ids, id) < i {
			return fault.Field(fault.InvalidState, path, msgBilledTwice.With(id))
		}
		err := b.admit(billable{path, extra.Title, extra.ProjectID, extra.Archived || extra.Status == model.ExtraRejected, extra.Status == model.ExtraApproved})
		if err == nil {
			err = positions.Fill(ctx, b.c.Tenant, b.c, &extra.Priced)
		}
		if err != nil {
			return err
		}
		if extra.Kept.Facts.Items == 0 {
			return fault.Field(fault.InvalidState, path, msgNothingToBill)
		}
		b.add(heading(extra.Title), model.Origin{})
		for _, line := range billedLines(extra.Lines, func(*model.Line) bool { return true }) {
			if line.Kind == model.Section {
				line.Level = min(line.Level+1, maxSectionLevel)
			}
			b.add(line, model.Origin{Kind: model.FromExtra, ID: id})
		}
	}
	return nil
}

func (b *biller) billHours(ctx context.Context, ids []model.ID) error {
	if len(ids) == 0 {
		return nil
	}
	entries, err := record.LoadMany[*model.TimeEntry](ctx, b.c.Tenant, b.c, store.TimeEntries, ids)
	if err != nil {
		return err
	}
	var memberIDs []model.ID
	for _, entry := range entries {
		memberIDs = append(memberIDs, entry.MemberID)
	}
	members, err := record.LoadMany[*model.Member](ctx, b.c.Tenant, b.c, store.Members, memberIDs)
	if err != nil {
		return err
	}
	language := b.c.Org.Language
	b.add(heading(msgHoursHeading.In(language)), model.Origin{})
	for i, id := range ids {
		entry, path := entries[id], record.Indexed("timeEntryIds", i)
		if slices.Index(ids, id) < i {
			return fault.Field(fault.InvalidState, path, msgBilledTwice.With(id))
		}
		member := members[entry.MemberID]
		title := member.Name + ", " + entry.Date.Format(language)
		if entry.Kind == model.TimeTravel {
			title = msgTravel.With(title).In(language)
		}
		if err := b.admit(billable{path, title, entry.ProjectID, entry.Archived || entry.Status == model.TimeRejected, entry.Status == model.TimeApproved}); err != nil {
			return err
		}
		b.add(model.Line{DefaultVAT: true, Position: model.Position{
			Kind: model.Item, Title: title, Quantity: model.Hours(int64(entry.Minutes)).Round(money.MaxDecimals), Unit: "h",
			UnitPrice: member.RateOn(entry.Date), CostKind: model.CostLabour, UnitCost: member.CostOn(entry.Date),
		}}, model.Origin{Kind: model.FromHours, ID: id})
	}
	return nil
}

// billedLines returns the counted items that bill keeps, and may change, with
// the counted text and the sections that still have an item.
func billedLines(lines []model.Line, bill func(item *model.Line) bool) (taken []model.Line) {
	var waiting []model.Line // sections, and text under them, with no item yet
	for _, line := range lines {
		if line.Kind == model.Section {
			if closed := slices.IndexFunc(waiting, func(w model.Line) bool { return w.Level >= line.Level }); closed >= 0 {
				waiting = waiting[:closed]
			}
		}
		switch {
		case !line.Counted():
		case line.Kind == model.Section, line.Kind == model.Text && len(waiting) > 0:
			waiting = append(waiting, line)
		case line.Kind == model.Text, bill(&line):
			taken, waiting = append(append(taken, waiting...), line), nil
		}
	}
	return taken
}

// billingClaims holds each extra and time entry to one invoice, while its lines are there.
func billingClaims(doc *model.Document) []record.Claim {
	if doc.Type != model.Invoice || !doc.Counts() {
		return nil
	}
	return claimsOnBilled(doc.Kept.Facts.ExtraIDs, doc.Kept.Facts.TimeEntryIDs)
}

func claimsOnBilled(extraIDs, timeEntryIDs []model.ID) (claims []record.Claim) {
	for _, id := range extraIDs {
		claims = append(claims, record.Claim{ID: billed.ClaimID(id), Code: fault.InvalidState, Path: "extraIds", Refusal: msgAlreadyBilled})
	}
	for _, id := range timeEntryIDs {
		claims = append(claims, record.Claim{ID: billed.ClaimID(id), Code: fault.InvalidState, Path: "timeEntryIds", Refusal: msgAlreadyBilled})
	}
	return claims
}
