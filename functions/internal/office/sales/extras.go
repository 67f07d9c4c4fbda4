package sales

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/office/tallies"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

var aboutExtras = record.About{
	Name:       "extra",
	Collection: store.Extras,
	One:        i18n.Phrase{EN: "Extra", PT: "Trabalho a mais"},
	Many:       i18n.Phrase{EN: "Extras", PT: "Trabalhos a mais"},
	Hint:       i18n.Phrase{EN: "extra (see list_extras)", PT: "trabalho a mais (veja list_extras)"},
	Section:    "extras",
	Menu:       40,
	Icon:       "M4 4h16v16H4zM12 8v8M8 12h8",
	Route:      "extras",
	Labels:     map[string]i18n.Phrase{"reopen": {EN: "Reopened", PT: "Reabertura"}},
}

// Extras are change orders.
var Extras = &record.Kind[*model.Extra]{
	About:     aboutExtras,
	Filter:    record.FilterOf[ExtraFilter](),
	Versioned: true,
	Prefetch:  func(tenant *access.Tenant, id model.ID) []store.Key { return []store.Key{ledgerKey(tenant, id)} },
	Asks:      map[model.Action]func(*model.Extra) error{model.ActionSend: sendableExtra},
	Reserved:  func(e *model.Extra) string { return record.StatusUnless(e.Status, model.ExtraProposed) },
	Facets: func(e *model.Extra) []string {
		return []string{record.Facet("projectId", e.ProjectID), record.Facet("status", e.Status)}
	},
	Days: func(e *model.Extra, _ model.Zone) model.Days { return record.OneDay(e.Date) },
	Terms: func(e *model.Extra) search.Terms {
		return search.Terms{}.Name(e.Title).Text(e.Description).Of(e.ProjectID)
	},
	Headline: func(e *model.Extra) (string, string) {
		return e.Title, record.Joined(string(e.Status), string(e.Date), e.Totals.Gross.String())
	},
	Frozen: func(e *model.Extra) error { return record.FrozenUnless(e.Status, model.ExtraProposed) },
	Settle: settleExtra,
	Links: func(e *model.Extra) []record.Link {
		return []record.Link{record.LinkTo("projectId", store.Projects, e.ProjectID)}
	},
	Tallies: tallies.OfExtra,
	Expand:  expandExtra,
	Finish: func(_ context.Context, s *record.Session, extras []*model.Extra) error {
		for _, extra := range extras {
			extra.URL = aboutExtras.URL(s, extra.ID)
			positions.Finish(s, extra)
		}
		return nil
	},
}

func settleExtra(ctx context.Context, c *access.Change, before, extra *model.Extra) error {
	if before != nil {
		ledger, _, err := store.Load[billing.Ledger](ctx, c, ledgerKey(c.Tenant, extra.ID))
		if err != nil {
			return err
		}
		if holders := append(slices.Sorted(maps.Keys(ledger.Holders)), ledger.OpenDrafts("", nil)...); len(holders) > 0 {
			extra.Warn(c.Org.Language, "already_billed", msgExtraIsBilled.With(enumerateIDs(holders)))
		}
	}
	extra.Date = cmp.Or(extra.Date, c.Today())
	customerID, err := customerOf(ctx, c.Tenant, c, extra.ProjectID)
	if err != nil {
		return err
	}
	if err := applyVATDefaults(ctx, c, paperOf(extra, customerID), extra.Lines); err != nil {
		return err
	}
	model.KeepNumbersApart(extra.Lines, false)
	return positions.Price(c, extra.ID, &extra.Priced, model.Terms{}, positions.Usual)
}

func expandExtra(ctx context.Context, s *record.Session, extra *model.Extra) error {
	var keys []store.Key
	if extra.Status == model.ExtraApproved {
		keys = append(keys, ledgerKey(s.Tenant, extra.ID))
	}
	// An extra that this very call saved has its lines, and no request that still stands.
	rows, requests, err := expand(ctx, s, extra, extra.Date, keys, extra.Lines == nil)
	if extra.Status == model.ExtraProposed {
		warnOfUnprintable(&extra.Meta, s.Org, extra.Lines, extra.Title, extra.Description)
	}
	if extra.Requests = requests; err != nil || keys == nil {
		return err
	}
	ledger, _, err := store.Load[billing.Ledger](ctx, rows, keys[0])
	extra.Billing, extra.Invoiced = ledger.Progress(extra.Totals.Net), ledger.Invoices > 0
	return err
}

// paperOf returns the document that an extra prints as.
func paperOf(extra *model.Extra, customerID model.ID) *model.Document {
	return &model.Document{
		Meta: extra.Meta, Type: model.ExtraPaper, Status: model.Finalized, Priced: extra.Priced,
		Heading: model.Heading{Title: extra.Title, Intro: extra.Description, CustomerID: customerID, ProjectID: extra.ProjectID, IssueDate: extra.Date},
	}
}

func sendableExtra(extra *model.Extra) error {
	if extra.Status == model.ExtraRejected {
		return fault.New(fault.InvalidState, msgCannotSendExtra)
	}
	return nil
}

// JudgeExtra approves or rejects an extra, which freezes it.
func JudgeExtra(ctx context.Context, person *access.Person, seen record.VersionRef, approve bool) error {
	status := record.Choose(approve, model.ExtraApproved, model.ExtraRejected)
	return record.Step(ctx, person, Extras, string(status), func(c *access.Change, extra *model.Extra) error {
		if err := Extras.Frozen(extra); err != nil {
			return err
		}
		extra.Status = status
		switch {
		case extra.Archived:
			return record.ErrArchived()
		case !approve:
			return refuseIfInvoiced(ctx, c, extra)
		case extra.Kept.Facts.Unpriced > 0:
			return fault.New(fault.InvalidState, msgNeedsPrices)
		}
		customerID, err := customerOf(ctx, c.Tenant, c, extra.ProjectID)
		if err != nil {
			return err
		}
		parties, err := presentParties(ctx, c.Tenant, c, paperOf(extra, customerID))
		extra.Kept.Parties = &parties
		return err
	}, seen)
}

// ReopenExtra makes an approved or rejected extra a proposal again.
func ReopenExtra(ctx context.Context, person *access.Person, seen record.VersionRef) error {
	return record.Step(ctx, person, Extras, "reopen", func(c *access.Change, extra *model.Extra) error {
		if extra.Status == model.ExtraProposed {
			return fault.New(fault.InvalidState, msgAlreadyOpen)
		}
		extra.Status, extra.Kept.Parties = model.ExtraProposed, nil
		return refuseIfInvoiced(ctx, c, extra)
	}, seen)
}

func refuseIfInvoiced(ctx context.Context, c *access.Change, extra *model.Extra) error {
	ledger, err := guardedLedger(ctx, c, extra.ID)
	if ledger.Invoices > 0 {
		return fault.New(fault.InvalidState, msgExtraInvoiced)
	}
	return err
}

// customerOf returns a project's customer, if both exist.
func customerOf(ctx context.Context, tenant *access.Tenant, from store.Getter, projectID model.ID) (model.ID, error) {
	found, err := record.LoadMany[*model.Project](ctx, tenant, from, store.Projects, []model.ID{projectID})
	if project := found[projectID]; project != nil {
		return project.CustomerID, nil
	}
	return "", err
}

// NewExtra is what an extra is made from.
type NewExtra struct {
	model.ExtraHeading
	Editor model.Editor `json:"editor,omitzero"`
}

// CreateExtra proposes an extra, once for each key.
func CreateExtra(ctx context.Context, s *record.Session, data NewExtra, key string) (*model.Extra, error) {
	return Extras.CreateWith(ctx, s, record.Intend(Extras.Name, key, data), func(c *access.Change) (extra *model.Extra, err error) {
		extra = &model.Extra{Status: model.ExtraProposed, ExtraHeading: data.ExtraHeading}
		wanted := record.KeysOf(c.Tenant, store.CatalogItems, positions.CatalogIDs(data.Editor.Positions))
		if _, err = c.Get(ctx, append(wanted, c.Key(store.Projects, data.ProjectID))...); err == nil {
			err = positions.AppendTo(ctx, c, extra, data.Editor.Positions)
		}
		return extra, err
	})
}

// ExtraPatch is what may change in a proposed extra.
type ExtraPatch struct {
	model.ExtraHeading
	Archived bool                  `json:"archived,omitzero"`
	Editor   positions.EditorPatch `json:"editor,omitzero"`
}

// UpdateExtra patches a proposed extra.
func UpdateExtra(ctx context.Context, s *record.Session, seen record.VersionRef, patch schema.Patch[ExtraPatch]) (*model.Extra, error) {
	return positions.Edit(ctx, s, Extras, seen, positions.Editing[*model.Extra]{Editor: patch.Given.Editor, Apply: func(extra *model.Extra) {
		edited := ExtraPatch{ExtraHeading: extra.ExtraHeading, Archived: extra.Archived}
		patch.Apply(&edited)
		extra.ExtraHeading, extra.Archived = edited.ExtraHeading, edited.Archived
	}})
}

// ExtraFilter selects extras.
type ExtraFilter struct {
	ProjectID model.ID          `json:"projectId,omitzero"`
	Status    model.ExtraStatus `json:"status,omitzero"`
	record.Period
	record.Listing
}

// Selection implements record.Filter.
func (f ExtraFilter) Selection() record.Selection[*model.Extra] {
	return record.Selection[*model.Extra]{
		Listing: f.Listing, Period: f.Period,
		Facets: []string{record.Facet("projectId", f.ProjectID), record.Facet("status", f.Status)},
	}
}
