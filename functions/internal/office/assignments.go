package office

import (
	"cmp"
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const maxClashWarnings = 50

// Assignments are the plan: who works where, and who is absent.
var Assignments = &Resource[*model.Assignment]{
	name:       "assignment",
	collection: store.Assignments,
	facets: func(a *model.Assignment) []string {
		return append(facetEach("memberId", a.MemberIDs), facet("projectId", a.ProjectID), facet("kind", a.Kind), facet("status", a.Status))
	},
	days: (*model.Assignment).Days,
	links: func(a *model.Assignment) []link {
		return append(linksTo("memberIds", store.Members, a.MemberIDs), link{"projectId", store.Projects, a.ProjectID})
	},
	settle: func(_ context.Context, c *access.Change, _, a *model.Assignment) error {
		a.Kind, a.Status = cmp.Or(a.Kind, model.AssignmentWork), cmp.Or(a.Status, model.AssignmentPlanned)
		a.MemberIDs = distinct(a.MemberIDs)
		return a.Pin(c.Org.Timezone)
	},
	neighbours: func(c *access.Change, _, a *model.Assignment) []string {
		if !a.Stands() {
			return nil
		}
		return dayTags(a.Days(c.Org.Timezone))
	},
	warn: warnOfClashes,
}

func warnOfClashes(ctx context.Context, c *access.Change, a *model.Assignment, others []*model.Assignment) error {
	others = slices.DeleteFunc(others, func(other *model.Assignment) bool { return !a.Overlaps(other, c.Org.Timezone) })
	if len(others) == 0 {
		return nil
	}
	members, err := loadMany[*model.Member](ctx, c.Tenant, c, store.Members, a.MemberIDs)
	if err != nil {
		return err
	}
	for _, other := range others {
		for _, id := range other.MemberIDs {
			if member := members[id]; member != nil && len(a.Warnings) < maxClashWarnings {
				what := cmp.Or(other.Title, string(other.Kind))
				a.Warn(c.Org.Language, "overlap", msgClash.With(member.Name, id, what, other.ID, other.Start, other.End))
			}
		}
	}
	return nil
}

// AssignmentFilter selects assignments; its period matches by overlap.
type AssignmentFilter struct {
	MemberID  model.ID               `json:"memberId,omitzero"`
	ProjectID model.ID               `json:"projectId,omitzero"`
	Kind      model.AssignmentKind   `json:"kind,omitzero"`
	Status    model.AssignmentStatus `json:"status,omitzero"`
	Period
	Listing
}

func (f AssignmentFilter) selection() selection[*model.Assignment] {
	return selection[*model.Assignment]{
		Listing: f.Listing, Period: f.Period,
		facets: []string{facet("projectId", f.ProjectID), facet("memberId", f.MemberID), facet("kind", f.Kind), facet("status", f.Status)},
	}
}
