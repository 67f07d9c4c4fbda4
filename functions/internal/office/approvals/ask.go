package approvals

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Ask records a question about a record's present
// version and changes nothing else. While one is pending, asking returns it.
func Ask(ctx context.Context, s *record.Session, action model.Action, entityID model.ID, key string) (*model.Request, error) {
	var planned *model.Request
	request, err := record.Once(ctx, s, record.Intend("request."+string(action), key, entityID), func(c *access.Change) (_ *model.Request, err error) {
		planned, err = ask(ctx, c, &model.Request{Action: action, EntityID: entityID, Status: model.RequestPending})
		return planned, err
	})
	if err != nil {
		return nil, err
	}
	if request != planned {
		// A replay shows the present status.
		return Kind.Get(ctx, s, request.ID)
	}
	request.ConfirmationURL = about.URL(s, request.ID)
	return request, nil
}

// latest is the claim row of one action on one record. Racing requests all need it, so only one becomes pending.
type latest struct {
	// EntityVersion is the highest that was asked about, and HeldBy the request about it that is undecided, if any.
	EntityVersion int      `json:"entityVersion"`
	HeldBy        model.ID `json:"heldBy,omitzero"`
}

func latestKey(tenant *access.Tenant, request *model.Request) store.Key {
	return tenant.Key(store.Claims, model.ID(request.Action)+"-"+request.EntityID)
}

func noteLatest(ctx context.Context, c *access.Change, _, request *model.Request) error {
	return access.Revise(ctx, c, latestKey(c.Tenant, request), func(known *latest) error {
		if request.EntityVersion > known.EntityVersion {
			*known = latest{EntityVersion: request.EntityVersion}
		}
		if request.EntityVersion == known.EntityVersion && request.Status == model.RequestPending {
			known.HeldBy = request.ID
		} else if known.HeldBy == request.ID {
			known.HeldBy = ""
		}
		return nil
	})
}

func ask(ctx context.Context, c *access.Change, request *model.Request) (*model.Request, error) {
	if _, err := c.Get(ctx, append(subjectKeys(c.Tenant, request), latestKey(c.Tenant, request))...); err != nil {
		return nil, err
	}
	subjects, err := subjectsOf(ctx, c.Tenant, c, request)
	if err == nil {
		err = subjects[0].askable(request.Action)
	}
	if err != nil {
		return nil, err
	}
	request.EntityVersion = subjects[0].Version
	c.Write(store.Guard(subjects[0].row))
	if pending, err := stillPending(ctx, c, latestKey(c.Tenant, request)); pending != nil || err != nil {
		return pending, err
	}
	return request, Kind.Insert(ctx, c, request)
}

// stillPending returns the latest request, unless it is decided or stale.
func stillPending(ctx context.Context, c *access.Change, key store.Key) (*model.Request, error) {
	known, _, err := store.Load[latest](ctx, c, key)
	if err != nil || known.HeldBy == "" {
		return nil, err
	}
	request, row, err := Kind.Load(ctx, c.Tenant, c, known.HeldBy)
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
