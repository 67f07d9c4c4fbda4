// Package projects keeps jobs, their logs and their summaries.
package projects

import (
	"cmp"
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

var about = record.About{
	Name:       "project",
	Collection: store.Projects,
	One:        i18n.Phrase{EN: "Project", PT: "Obra"},
	Many:       i18n.Phrase{EN: "Projects", PT: "Obras"},
	Hint:       i18n.Phrase{EN: "project (see list_projects)", PT: "projeto (veja list_projects)"},
	Section:    "projects",
	Menu:       30,
	Icon:       "M3 11l9-7 9 7M5.5 9.5V20h13V9.5M10 20v-6h4v6",
	Route:      "projects",
	Sample:     `{"name":$text}`,
	Tools: record.Tools{
		Create: record.Tool{
			Name: "create_project", Title: "Create a project", Toolset: access.Standard,
			Description: "Add a job (obra) at one site.",
		},
		Update: record.Tool{
			Name: "update_project", Title: "Update a project", Toolset: access.Standard,
			Description: "Change or archive a project.",
		},
	},
}

// Kind is the firm's jobs.
var Kind = &record.Kind[*model.Project]{
	About:  about,
	Filter: record.FilterOf[Filter](),
	Facets: func(p *model.Project) []string {
		return []string{record.Facet("customerId", p.CustomerID), record.Facet("status", p.Status)}
	},
	Terms: func(p *model.Project) search.Terms {
		return search.Terms{}.Name(p.Name).Code(p.Reference).Text(p.SiteAddress.Street, p.SiteAddress.City, p.Description).Text(p.Tags...).Of(p.CustomerID)
	},
	Headline: func(p *model.Project) (string, string) {
		return p.Name, record.Joined(p.Reference, string(p.Status), p.SiteAddress.City)
	},
	Links: func(p *model.Project) []record.Link {
		return []record.Link{record.LinkTo("customerId", store.Contacts, p.CustomerID)}
	},
	Settle: func(_ context.Context, _ *access.Change, _, p *model.Project) error {
		p.Status, p.Tags = cmp.Or(p.Status, model.ProjectLead), record.Distinct(p.Tags)
		if p.EndDate != "" && p.EndDate < p.StartDate {
			return fault.Invalid("endDate", record.NotBefore("startDate"))
		}
		return nil
	},
	Finish: func(_ context.Context, s *record.Session, projects []*model.Project) error {
		for _, project := range projects {
			project.URL = about.URL(s, project.ID)
		}
		return nil
	},
}

// Filter selects projects.
type Filter struct {
	CustomerID  model.ID            `json:"customerId,omitzero"`
	Status      model.ProjectStatus `json:"status,omitzero"`
	WithSummary bool                `json:"withSummary,omitzero" doc:"Add each project's money and hours"`
	record.Listing
}

// Selection implements record.Filter.
func (f Filter) Selection() record.Selection[*model.Project] {
	return record.Selection[*model.Project]{Listing: f.Listing, Facets: []string{record.Facet("customerId", f.CustomerID), record.Facet("status", f.Status)}}
}

// Get returns a project with its summary.
func Get(ctx context.Context, s *record.Session, id model.ID) (*model.Project, error) {
	project, err := Kind.Get(ctx, s, id)
	if err != nil {
		return nil, err
	}
	return project, Summarize(ctx, s, project)
}

// List returns a page of projects, with summaries if asked.
func List(ctx context.Context, s *record.Session, filter Filter) (record.Page[*model.Project], error) {
	page, err := Kind.List(ctx, s, filter)
	if err != nil || !filter.WithSummary {
		return page, err
	}
	return page, Summarize(ctx, s, page.Items...)
}
