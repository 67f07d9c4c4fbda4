package sales

import (
	"cmp"
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/billed"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

func billableHours(entry *model.TimeEntry, member string, language i18n.Language) billable {
	name := record.Choose(member == "", "", member+", ") + entry.Date.Format(language)
	if entry.Kind == model.TimeTravel {
		name = msgTravel.With(name).In(language)
	}
	return billable{entry.ID, entry.Date, name, entry.ProjectID, entry.Archived || entry.Status == model.TimeRejected, entry.Status == model.TimeApproved}
}

func hoursOf(entry *model.TimeEntry) money.Decimal {
	return model.Hours(int64(entry.Minutes)).Round(money.MaxDecimals)
}

func billedHours(entry *model.TimeEntry, member *model.Member) model.BilledHours {
	return model.BilledHours{ID: entry.ID, MemberID: member.ID, Member: member.Name, Date: entry.Date, Minutes: entry.Minutes}
}

// hoursLine bills a time entry at its member's rate.
func hoursLine(entry *model.TimeEntry, member *model.Member, title string) model.Line {
	rate, cost := member.RateOn(entry.Date), member.CostOn(entry.Date)
	return model.Line{
		DefaultVAT: true, Origin: model.Origin{Kind: model.FromHours, ID: entry.ID, Unpriced: !rate.IsSet()},
		Position: model.Position{
			ID: model.NewPositionID(), Kind: model.Item, Title: title, Quantity: hoursOf(entry), Unit: "h",
			UnitPrice: rate, CostKind: model.CostLabour, UnitCost: cost,
		},
	}
}

// followHours writes a line for each time entry that is new or has changed, and forgets those whose line is gone.
func (b *biller) followHours(ctx context.Context) error {
	lines, gone := map[model.ID]*model.Line{}, map[model.ID]bool{}
	for i := range b.doc.Lines {
		if line := &b.doc.Lines[i]; line.Bills(model.FromHours) {
			lines[line.Origin.ID] = line
		}
	}
	var (
		kept  []model.BilledHours
		fresh []model.Line
	)
	for i, hours := range b.sources.Hours {
		line := lines[hours.ID]
		if line == nil && !b.isNew() {
			continue
		}
		entry, _, err := store.Load[*model.TimeEntry](ctx, b.c, b.c.Key(store.TimeEntries, hours.ID))
		if err != nil {
			return err
		}
		member, _, err := store.Load[*model.Member](ctx, b.c, b.c.Key(store.Members, entry.MemberID))
		if err != nil {
			return err
		}
		source := billableHours(entry, member.Name, b.language)
		stays, err := b.admit(source, record.Indexed("timeEntryIds", i))
		switch written := hoursLine(entry, member, source.name); {
		case err != nil:
			return err
		case !stays:
			gone[hours.ID] = true
			continue
		case line == nil:
			fresh = append(fresh, written)
		case !hours.Describes(entry):
			written.ID, written.UnitPrice = line.ID, written.UnitPrice.Or(line.UnitPrice.Decimal).Price()
			*line, b.followed = billing.Replace([]model.Line{*line}, []model.Line{written}, isHours)[0], append(b.followed, source.name)
		case line.Quantity.Sign() < 0 || line.Quantity.Cmp(hoursOf(entry)) > 0:
			return fault.Field(fault.InvalidState, cmp.Or(line.Path, positions.Path), msgMoreThanWorked)
		}
		kept = append(kept, billedHours(entry, member))
	}
	b.sources.Hours = kept
	b.doc.Lines = slices.DeleteFunc(b.doc.Lines, func(line model.Line) bool { return isHours(&line) && gone[line.Origin.ID] })
	if fresh == nil {
		return nil
	}
	heading := billing.Heading(model.Origin{Kind: model.FromHours}, msgHoursHeading.In(b.language))
	b.doc.Lines = slices.Concat([]model.Line{heading}, fresh, b.doc.Lines)
	return b.refuseBilledHours(ctx)
}

func isHours(line *model.Line) bool { return line.Origin.Kind == model.FromHours }

func (b *biller) refuseBilledHours(ctx context.Context) error {
	var taken alreadyBilled
	for _, hours := range b.sources.Hours {
		holder, row, err := store.Load[record.ClaimRow](ctx, b.c, b.c.Key(store.Claims, billed.ClaimID(hours.ID)))
		if err != nil {
			return err
		}
		if row.Exists() {
			taken.add(hours.ID, holder.HeldBy)
		}
	}
	return taken.err("timeEntryIds")
}

// hoursClaims holds each time entry to one invoice, while its line is there.
func hoursClaims(doc *model.Document) (claims []record.Claim) {
	if doc.Kept.Billing == nil || !doc.Counts() {
		return nil
	}
	for _, hours := range doc.Kept.Billing.Hours {
		claims = append(claims, record.Claim{ID: billed.ClaimID(hours.ID), Code: fault.InvalidState, Path: "timeEntryIds", Refusal: msgAlreadyBilled})
	}
	return claims
}
