package office

import (
	"cmp"
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Extras are change orders.
var Extras = &Resource[*model.Extra]{
	name:       "extra",
	collection: store.Extras,
	versioned:  true,
	billable:   true,
	facets: func(e *model.Extra) []string {
		return []string{facet("projectId", e.ProjectID), facet("status", e.Status)}
	},
	days:  func(e *model.Extra, _ model.Zone) model.Days { return oneDay(e.Date) },
	terms: func(e *model.Extra) search.Terms { return search.Terms{}.Text(e.Title, e.Description) },
	headline: func(e *model.Extra) (string, string) {
		return e.Title, joined(string(e.Status), string(e.Date), e.Totals.Gross.String())
	},
	frozen: func(e *model.Extra) error { return frozenUnless(e.Status, model.ExtraProposed) },
	settle: settleExtra,
	links:  func(e *model.Extra) []link { return []link{{"projectId", store.Projects, e.ProjectID}} },
	tally: func(e *model.Extra) tally {
		if e.Archived || e.Status != model.ExtraApproved {
			return tally{}
		}
		return tallyOfWork(e.ProjectID, sumExtras, &e.Priced)
	},
	expand: expandLines[*model.Extra],
	derive: func(_ context.Context, _ *Desk, extras []*model.Extra) error {
		for _, extra := range extras {
			extra.Kept = model.Kept{}
		}
		return nil
	},
}

func settleExtra(ctx context.Context, c *access.Change, _, extra *model.Extra) error {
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
	return price(c, extra.ID, &extra.Priced, model.Terms{})
}

// customerOf returns a project's customer, if both exist.
func customerOf(ctx context.Context, c *access.Change, projectID model.ID) (model.ID, error) {
	projects, err := loadMany[*model.Project](ctx, c.Tenant, c, store.Projects, []model.ID{projectID})
	if project := projects[projectID]; project != nil {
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
func (d *Desk) CreateExtra(ctx context.Context, data NewExtra, key string) (*model.Extra, error) {
	return Extras.create(ctx, d, intend(Extras.name, key, data), func(c *access.Change) (extra *model.Extra, err error) {
		extra = &model.Extra{Status: model.ExtraProposed, ExtraHeading: data.ExtraHeading}
		wanted := keysOf(c.Tenant, store.CatalogItems, catalogIDsOf(data.Editor.Positions))
		if _, err = c.Get(ctx, append(wanted, c.Key(store.Projects, data.ProjectID))...); err == nil {
			extra.Lines, err = appendLines(ctx, c.Tenant, c, nil, data.Editor.Positions)
		}
		return extra, err
	})
}

// ExtraPatch is what may change in a proposed extra.
type ExtraPatch struct {
	model.ExtraHeading
	Archived bool        `json:"archived,omitzero"`
	Editor   EditorPatch `json:"editor,omitzero"`
}

// UpdateExtra patches a proposed extra.
func (d *Desk) UpdateExtra(ctx context.Context, seen Seen, patch schema.Patch[ExtraPatch]) (*model.Extra, error) {
	wanted := keysOf(d.Tenant, store.CatalogItems, patch.Given.Editor.catalogIDs())
	return patchPriced(ctx, d, Extras, seen, wanted, func(extra *model.Extra) EditorPatch {
		edited := ExtraPatch{extra.ExtraHeading, extra.Archived, untouchedEditor()}
		patch.Apply(&edited)
		extra.ExtraHeading, extra.Archived = edited.ExtraHeading, edited.Archived
		return edited.Editor
	})
}

// ExtraFilter selects extras.
type ExtraFilter struct {
	ProjectID model.ID          `json:"projectId,omitzero"`
	Status    model.ExtraStatus `json:"status,omitzero"`
	Period
	Listing
}

func (f ExtraFilter) selection() selection[*model.Extra] {
	return selection[*model.Extra]{
		Listing: f.Listing, Period: f.Period,
		facets: []string{facet("projectId", f.ProjectID), facet("status", f.Status)},
	}
}
