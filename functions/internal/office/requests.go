package office

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Requests are the questions that assistants put to people.
var Requests = &Resource[*model.Request]{
	name:       "request",
	collection: store.Requests,
	facets: func(r *model.Request) []string {
		return []string{facet("entityId", r.EntityID), facet("status", r.Status), facet("action", r.Action)}
	},
	derive: func(ctx context.Context, d *Desk, requests []*model.Request) error {
		for _, request := range requests {
			request.ConfirmationURL = d.Links.Page(d.Org.ID, "requests", request.ID)
		}
		return markStale(ctx, d.Tenant, d.Tenant, requests...)
	},
}

// subject is what a request needs to know of a document or a time entry.
type subject struct {
	Version  int    `json:"version"`
	Status   string `json:"status"`
	Archived bool   `json:"archived"`
}

func subjectCollection(action model.Action) store.Collection {
	if action == model.ActionApproveTime {
		return store.TimeEntries
	}
	return store.Documents
}

func subjectKey(firm *access.Tenant, request *model.Request) store.Key {
	return firm.Key(subjectCollection(request.Action), request.EntityID)
}

// markStale turns pending requests stale where their record has moved on.
// Finalizing the very version that is to be sent is no such move.
func markStale(ctx context.Context, firm *access.Tenant, from store.Getter, requests ...*model.Request) error {
	var (
		pending []*model.Request
		keys    []store.Key
	)
	for _, request := range requests {
		if request.Status == model.RequestPending {
			pending, keys = append(pending, request), append(keys, subjectKey(firm, request))
		}
	}
	if pending == nil {
		return nil
	}
	rows, err := from.Get(ctx, keys...)
	if err != nil {
		return err
	}
	for i, request := range pending {
		now, err := store.Decode[subject](rows[i])
		if err != nil {
			return err
		}
		onlyFinalized := request.Action == model.ActionSend && now.Status == string(model.Finalized) && now.Version == request.EntityVersion+1
		if now.Version != request.EntityVersion && !onlyFinalized {
			request.Status = model.RequestStale
		}
	}
	return nil
}

// Ask is the pending request: it records a question about a record's present
// version and changes nothing else. While one is pending, asking returns it.
func (d *Desk) Ask(ctx context.Context, action model.Action, entityID model.ID, key string) (*model.Request, error) {
	var planned *model.Request
	request, err := once(ctx, d, intend("request."+string(action), key, entityID), func(c *access.Change) (_ *model.Request, err error) {
		planned, err = ask(ctx, c, &model.Request{Action: action, EntityID: entityID, Status: model.RequestPending})
		return planned, err
	})
	if err != nil {
		return nil, err
	}
	if request != planned {
		// A replay shows the present status.
		return Requests.Get(ctx, d, request.ID)
	}
	request.ConfirmationURL = d.Links.Page(d.Org.ID, "requests", request.ID)
	return request, nil
}

func ask(ctx context.Context, c *access.Change, request *model.Request) (*model.Request, error) {
	rows, err := c.Get(ctx, subjectKey(c.Tenant, request), c.Key(store.Claims, model.ID(request.Action)+"-"+request.EntityID))
	if err != nil {
		return nil, err
	}
	entity, latest := rows[0], rows[1]
	if request.EntityVersion, err = askable(request.Action, entity); err != nil {
		return nil, err
	}
	c.Write(store.Guard(entity))
	if latest.Exists() {
		if pending, err := stillPending(ctx, c, latest); pending != nil || err != nil {
			return pending, err
		}
	}
	if err := Requests.insert(ctx, c, request); err != nil {
		return nil, err
	}
	c.Write(store.Swap(store.Holding(latest, claimRow{request.ID})))
	return request, nil
}

// stillPending returns the request that holds a claim, unless it is decided or stale.
func stillPending(ctx context.Context, c *access.Change, claimed store.Row) (*model.Request, error) {
	holder, err := store.Decode[claimRow](claimed)
	if err != nil {
		return nil, err
	}
	request, row, err := Requests.load(ctx, c.Tenant, c, holder.HeldBy)
	if err == nil {
		err = markStale(ctx, c.Tenant, c, request)
	}
	if err != nil || request.Status != model.RequestPending {
		return nil, err
	}
	c.Write(store.Guard(row))
	c.Audit(model.AuditEvent{Action: "request.repeat", EntityID: request.ID, Version: request.Version})
	return request, nil
}

// askable returns the version of a record that an action can be asked for.
func askable(action model.Action, row store.Row) (int, error) {
	entity, err := store.Decode[subject](row)
	switch {
	case err != nil:
	case !row.Exists():
		err = fault.Field(fault.NotFound, "entityId", link{collection: subjectCollection(action)}.missing())
	case entity.Archived:
		err = fault.New(fault.InvalidState, msgArchived)
	case action == model.ActionApproveTime && entity.Status != string(model.TimeRecorded):
		err = fault.New(fault.InvalidState, msgHoursDecided)
	case action == model.ActionSend && entity.Status == string(model.Cancelled):
		err = fault.New(fault.InvalidState, msgCannotSend)
	case action == model.ActionFinalize:
		var doc *model.Document
		if doc, err = store.Decode[*model.Document](row); err == nil {
			err = finalizable(doc)
		}
	}
	return entity.Version, err
}

func finalizable(doc *model.Document) error {
	switch {
	case doc.Status != model.Draft:
		return fault.New(fault.InvalidState, msgNotADraft)
	case doc.Archived:
		return fault.New(fault.InvalidState, msgArchived)
	case doc.CustomerID == "":
		return fault.New(fault.InvalidState, msgNeedsCustomer)
	case doc.Kept.Facts.Items == 0:
		return fault.New(fault.InvalidState, msgNeedsLines)
	case doc.Kept.Facts.Unpriced > 0:
		return fault.New(fault.InvalidState, msgNeedsPrices)
	default:
		return nil
	}
}

// RequestFilter selects requests.
type RequestFilter struct {
	EntityID model.ID            `json:"entityId,omitzero"`
	Status   model.RequestStatus `json:"status,omitzero"`
	Action   model.Action        `json:"action,omitzero"`
	Paging
}

func (f RequestFilter) selection() selection[*model.Request] {
	facets := func(status model.RequestStatus) []string {
		return present(facet("entityId", f.EntityID), facet("status", status), facet("action", f.Action))
	}
	s := selection[*model.Request]{Listing: Listing{Paging: f.Paging}, facets: facets(f.Status)}
	if f.Status == model.RequestStale {
		s.stored = facets(model.RequestPending)
	}
	return s
}
