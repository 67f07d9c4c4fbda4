package sales

import (
	"cmp"
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/billed"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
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
}

// Extras are change orders.
var Extras = &record.Kind[*model.Extra]{
	About:     aboutExtras,
	Filter:    record.FilterOf[ExtraFilter](),
	Versioned: true,
	Prefetch:  billed.Prefetch,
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
	Tallies: projects.TallyOfExtra,
	Expand:  positions.Expand[*model.Extra],
	Finish: func(_ context.Context, _ *record.Session, extras []*model.Extra) error {
		for _, extra := range extras {
			extra.Kept = model.Kept{}
		}
		return nil
	},
}

func settleExtra(ctx context.Context, c *access.Change, before, extra *model.Extra) error {
	if before != nil {
		if err := billed.Warn(ctx, c, &extra.Meta); err != nil {
			return err
		}
	}
	extra.Date = cmp.Or(extra.Date, c.Today())
	customerID, err := customerOf(ctx, c, extra.ProjectID)
	if err != nil {
		return err
	}
	reverseCharge, err := selfAssesses(ctx, c.Tenant, c, customerID)
	if err != nil {
		return err
	}
	model.ApplyVATDefaults(extra.Lines, c.Org.TaxRegion, reverseCharge)
	return positions.Price(c, extra.ID, &extra.Priced, model.Terms{})
}

// customerOf returns a project's customer, if both exist.
func customerOf(ctx context.Context, c *access.Change, projectID model.ID) (model.ID, error) {
	found, err := record.LoadMany[*model.Project](ctx, c.Tenant, c, store.Projects, []model.ID{projectID})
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
			extra.Lines, err = positions.Append(ctx, c.Tenant, c, nil, data.Editor.Positions)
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
	wanted := record.KeysOf(s.Tenant, store.CatalogItems, patch.Given.Editor.CatalogIDs())
	return positions.Edit(ctx, s, Extras, seen, wanted, nil, func(extra *model.Extra) positions.EditorPatch {
		edited := ExtraPatch{ExtraHeading: extra.ExtraHeading, Archived: extra.Archived}
		patch.Apply(&edited)
		extra.ExtraHeading, extra.Archived = edited.ExtraHeading, edited.Archived
		return edited.Editor
	})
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
