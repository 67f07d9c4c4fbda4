// Package approvals keeps the requests in which an assistant asks a person for a step.
package approvals

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

var about = record.About{
	Name:       "request",
	Collection: store.Requests,
	Keeps:      []store.Declaration{{Name: notes, FirmData: true, PeopleOnly: true}},
	One:        i18n.Phrase{EN: "Request", PT: "Pedido"},
	Many:       i18n.Phrase{EN: "Inbox", PT: "Pedidos"},
	Hint:       i18n.Phrase{EN: "request (see list_requests)", PT: "pedido (veja list_requests)"},
	Labels:     map[string]i18n.Phrase{"open": {EN: "Waiting for you", PT: "À sua espera"}},
	Section:    "requests",
	Menu:       10,
	Icon:       "M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5",
	Route:      "requests",
	Tools: record.Tools{
		List: record.Tool{
			Name: "list_requests", Title: "List requests", Toolset: access.All,
			Description: "List what was asked of people, and what they decided.",
		},
		Get: record.Tool{
			Name: "get_request", Title: "Get a request", Toolset: access.All,
			Description: "See whether a person has decided a request, and why. Confirmed means agreed: they take the step itself separately.",
		},
	},
}

// TagOpen is on the requests that make up the inbox.
const TagOpen = "open=request"

// Kind is the questions that assistants put to people.
var Kind = &record.Kind[*model.Request]{
	About:  about,
	Filter: record.FilterOf[Filter](),
	Facets: func(r *model.Request) []string {
		return []string{
			record.Facet("entityId", r.EntityID), record.Facet("status", r.Status), record.Facet("action", r.Action), record.Choose(r.Open(), TagOpen, ""),
			record.Choose(cameBack(r), tagReturned, ""),
		}
	},
	Reserved: func(r *model.Request) string { return record.Choose(r.Decided(), string(r.Status), "") },
	Reads: func(tenant *access.Tenant, r *model.Request) []store.Key {
		return []store.Key{openKey(tenant, r.EntityID)}
	},
	Derive: noteOpen,
	Finish: func(_ context.Context, s *record.Session, requests []*model.Request) error {
		for _, request := range requests {
			request.ConfirmationURL = about.URL(s, request.ID)
		}
		return nil
	},
}

// Filter selects requests.
type Filter struct {
	EntityID model.ID            `json:"entityId,omitzero"`
	Status   model.RequestStatus `json:"status,omitzero"`
	Action   model.Action        `json:"action,omitzero"`
	Open     bool                `json:"open,omitzero" doc:"Pending, or confirmed with the step still to take"`
	record.Paging
}

// Selection implements record.Filter.
func (f Filter) Selection() record.Selection[*model.Request] {
	return record.Selection[*model.Request]{
		Listing: record.Listing{Paging: f.Paging},
		Facets:  []string{record.Facet("entityId", f.EntityID), record.Facet("status", f.Status), record.Facet("action", f.Action), record.Choose(f.Open, TagOpen, "")},
	}
}
