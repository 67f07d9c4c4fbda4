package crew

import (
	"cmp"
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const maxClashWarnings = 25

var aboutAssignments = record.About{
	Name:       "assignment",
	Collection: store.Assignments,
	One:        i18n.Phrase{EN: "Assignment", PT: "Marcação"},
	Many:       i18n.Phrase{EN: "Plan", PT: "Planeamento"},
	Hint:       i18n.Phrase{EN: "assignment (see list_assignments)", PT: "agendamento (veja list_assignments)"},
	Labels:     map[string]i18n.Phrase{"everyDay": {EN: "Also on days off", PT: "Também nos dias de descanso"}},
	Section:    "plan",
	Menu:       50,
	Icon:       "M4 6h16v14H4zM4 10.5h16M8 3v4M16 3v4",
	Route:      "assignments",
	Sample:     `{"title":$text,"memberIds":[$memberId],"start":"2027-03-01","end":"2027-03-01"}`,
	Tools: record.Tools{
		List: record.Tool{
			Name: "list_assignments", Title: "List assignments", Toolset: access.Standard,
			Description: "See who is planned where between from and to. For who is free, use get_report.",
		},
		Get: record.Tool{
			Name: "get_assignment", Title: "Get an assignment",
			Description: "Read one assignment.",
		},
		Create: record.Tool{
			Name: "create_assignment", Title: "Create an assignment", Toolset: access.Standard,
			Description: "Plan members on a job, or with kind absence record sickness or leave (baixa, férias). Work of several days skips days off. Clashes warn.",
		},
		Update: record.Tool{
			Name: "update_assignment", Title: "Update an assignment", Toolset: access.Standard,
			Description: "Move, reassign, finish or cancel an assignment.",
		},
	},
}

// Assignments are the plan: who works where, and who is absent.
var Assignments = &record.Kind[*model.Assignment]{
	About:  aboutAssignments,
	Filter: record.FilterOf[AssignmentFilter](),
	Facets: func(a *model.Assignment) []string {
		return append(record.FacetEach("memberId", a.MemberIDs), record.Facet("projectId", a.ProjectID), record.Facet("kind", a.Kind), record.Facet("status", a.Status))
	},
	Days: (*model.Assignment).Days,
	Links: func(a *model.Assignment) []record.Link {
		return append(record.LinksTo("memberIds", store.Members, a.MemberIDs), record.LinkTo("projectId", store.Projects, a.ProjectID))
	},
	Settle: func(_ context.Context, c *access.Change, _, a *model.Assignment) error {
		a.Kind, a.Status = cmp.Or(a.Kind, model.AssignmentWork), cmp.Or(a.Status, model.AssignmentPlanned)
		a.MemberIDs = record.Distinct(a.MemberIDs)
		return a.Pin(c.Org.Timezone)
	},
	Reads:  absenceRows,
	Verify: verifyAssignment,
	Derive: bookAbsence,
	Neighbours: func(c *access.Change, _, a *model.Assignment) []string {
		if !a.Stands() {
			return nil
		}
		return record.DayTags(a.Days(c.Org.Timezone))
	},
	Warn: warnOfClashes,
}

func warnOfClashes(ctx context.Context, c *access.Change, a *model.Assignment, others []*model.Assignment) error {
	own := func(id model.ID) bool { return slices.Contains(a.MemberIDs, id) }
	others = slices.DeleteFunc(others, func(other *model.Assignment) bool {
		return !slices.ContainsFunc(other.MemberIDs, own) || a.FirstClash(other, c.Org) == ""
	})
	if len(others) == 0 {
		return nil
	}
	var jobs []model.Name
	for _, other := range others[:min(len(others), maxClashWarnings)] {
		jobs = append(jobs, model.ProjectName(other.ProjectID, &other.ProjectName))
	}
	members, err := record.LoadMany[*model.Member](ctx, c.Tenant, c, store.Members, a.MemberIDs)
	if err == nil {
		err = record.FillNames(ctx, c.Tenant, jobs)
	}
	if err != nil {
		return err
	}
	clashes := 0
	for _, other := range others {
		for _, id := range other.MemberIDs {
			member := members[id]
			if member == nil {
				continue
			}
			if clashes++; clashes <= maxClashWarnings {
				what := Describe(other, c.Org.Language)
				a.Warn(c.Org.Language, "overlap", msgClash.With(member.Name, id, what, other.ID, other.Start, other.End))
			}
		}
	}
	if clashes > maxClashWarnings {
		a.Warn(c.Org.Language, "overlap", msgMoreClashes.With(clashes-maxClashWarnings))
	}
	return nil
}

// Describe names an assignment, which has its ProjectName, in a few words.
func Describe(a *model.Assignment, language i18n.Language) string {
	return cmp.Or(record.Joined(a.Title, a.ProjectName), record.Choose(a.Kind == model.AssignmentAbsence, msgAbsence, msgWork).In(language))
}

// AssignmentFilter selects assignments; its period matches by overlap.
type AssignmentFilter struct {
	MemberID  model.ID               `json:"memberId,omitzero"`
	ProjectID model.ID               `json:"projectId,omitzero"`
	Kind      model.AssignmentKind   `json:"kind,omitzero"`
	Status    model.AssignmentStatus `json:"status,omitzero"`
	record.Period
	record.Listing
}

// Selection implements record.Filter.
func (f AssignmentFilter) Selection() record.Selection[*model.Assignment] {
	return record.Selection[*model.Assignment]{
		Listing: f.Listing, Period: f.Period,
		Facets: []string{record.Facet("projectId", f.ProjectID), record.Facet("memberId", f.MemberID), record.Facet("kind", f.Kind), record.Facet("status", f.Status)},
	}
}
