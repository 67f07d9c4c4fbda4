package crew

import (
	"context"
	"errors"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	// MaxLoggedEntries bounds the members times the dates of one call.
	MaxLoggedEntries  = 500
	maxLoggedWarnings = 10
)

// Hours are the same hours for each of some members on each of some dates.
type Hours struct {
	MemberIDs    []model.ID     `json:"memberIds" is:"required,max=500" doc:"From get_org"`
	Dates        []model.Date   `json:"dates" is:"required,max=500" doc:"Every day worked"`
	Minutes      int            `json:"minutes,omitzero" is:"min=1,max=1500" doc:"For each member and day. Or give start and end"`
	Start        model.Clock    `json:"start,omitzero" doc:"HH:MM"`
	End          model.Clock    `json:"end,omitzero"`
	BreakMinutes int            `json:"breakMinutes,omitzero" is:"min=0,max=1440"`
	ProjectID    model.ID       `json:"projectId,omitzero"`
	Kind         model.TimeKind `json:"kind,omitzero"`
	Note         string         `json:"note,omitzero" is:"max=2000"`
}

// Logged is what LogHours recorded.
type Logged struct {
	Created int `json:"created"`
	Minutes int `json:"minutes"`
	// URL is the page on which a person approves the week of the first date.
	URL      string          `json:"url"`
	Warnings []model.Warning `json:"warnings,omitzero"`
}

// LogHours records each member on each date, all or none, once for each key.
func LogHours(ctx context.Context, s *record.Session, hours Hours, key string) (Logged, error) {
	if count := len(record.Distinct(hours.MemberIDs)) * len(record.Distinct(hours.Dates)); count > MaxLoggedEntries {
		return Logged{}, fault.Invalid("data.dates", msgTooManyEntries.With(count, MaxLoggedEntries))
	}
	logged, err := record.Once(ctx, s, record.Intend("log_hours", key, hours), func(c *access.Change) (Logged, error) {
		c.Bulk = true
		logged, err := hours.insert(ctx, c)
		return logged, record.Under("data", err)
	})
	if err == nil && len(hours.Dates) > 0 {
		logged.URL = WeekURL(s, slices.Min(hours.Dates))
	}
	return logged, err
}

func (h Hours) entries() (entries []*model.TimeEntry) {
	for _, date := range slices.Compact(slices.Sorted(slices.Values(h.Dates))) {
		for _, member := range record.Distinct(h.MemberIDs) {
			entries = append(entries, &model.TimeEntry{
				MemberID: member, Date: date, Minutes: h.Minutes, Start: h.Start, End: h.End, BreakMinutes: h.BreakMinutes,
				ProjectID: h.ProjectID, Kind: h.Kind, Note: h.Note,
			})
		}
	}
	return entries
}

func (h Hours) insert(ctx context.Context, c *access.Change) (logged Logged, err error) {
	entries := h.entries()
	var wanted []store.Key
	for _, entry := range entries {
		wanted = append(wanted, TimeEntries.Wanted(c.Tenant, entry)...)
	}
	if _, err := c.Get(ctx, record.Distinct(wanted)...); err != nil {
		return logged, err
	}
	links := append(record.LinksTo("memberIds", store.Members, h.MemberIDs), record.LinkTo("projectId", store.Projects, h.ProjectID))
	if err := record.CheckLinks(ctx, c, links); err != nil {
		return logged, err
	}
	members, err := record.LoadMany[*model.Member](ctx, c.Tenant, c, store.Members, h.MemberIDs)
	if err != nil {
		return logged, err
	}
	for _, entry := range entries {
		if err := TimeEntries.Insert(ctx, c, entry); err != nil {
			if refusal, ok := errors.AsType[*fault.Error](err); ok && refusal.Code == fault.InvalidState {
				refusal.Text = msgNothingLogged.With(entry.MemberID, entry.Date)
				if refusal.Stored != nil {
					refusal.Stored = msgMemberIs.With(members[entry.MemberID].Name, refusal.Stored)
				}
			}
			return logged, err
		}
		logged.Created++
		logged.Minutes += entry.Minutes
		for _, warning := range entry.Warnings {
			if warning.Code != warnFutureDate && warning.Code != warnMemberLeft && warning.Code != warnJobEnded {
				warning.Message = members[entry.MemberID].Name + ": " + warning.Message
			}
			logged.Warnings = append(logged.Warnings, warning)
		}
	}
	logged.Warnings = append(h.doubts(c.Tenant), fewOf(record.Distinct(logged.Warnings), c.Org)...)
	return logged, nil
}

// fewOf keeps the first warnings and one of each later code, and says how many it left out.
func fewOf(all []model.Warning, org *model.Organization) (few []model.Warning) {
	for i, warning := range all {
		if i < maxLoggedWarnings || !slices.ContainsFunc(few, func(kept model.Warning) bool { return kept.Code == warning.Code }) {
			few = append(few, warning)
		}
	}
	if left := len(all) - len(few); left > 0 {
		few = append(few, model.Warning{Code: "more", Message: msgMoreWarnings.With(left).In(org.Language)})
	}
	return few
}
