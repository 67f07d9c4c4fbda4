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

func ask(ctx context.Context, c *access.Change, request *model.Request) (*model.Request, error) {
	if _, err := c.Get(ctx, append(subjectKeys(c.Tenant, request), openKey(c.Tenant, request.EntityID))...); err != nil {
		return nil, err
	}
	asked, err := subjectOf(ctx, c, request)
	if err == nil {
		err = asked.askable(request.Action)
	}
	if err != nil {
		return nil, err
	}
	request.EntityVersion = asked.Version
	c.Write(store.Guard(asked.row))
	earlier, err := openAbout(ctx, c, request.EntityID)
	if err != nil {
		return nil, err
	}
	for _, other := range earlier {
		switch {
		case other.Action != request.Action:
		case other.Status == model.RequestPending:
			c.Audit(model.AuditEvent{Action: "request.repeat", EntityID: other.ID, Version: other.Version})
			return other, nil
		default:
			// The new request takes the confirmed one's place in the inbox.
			other.AwaitsStep = false
			if err := replace(ctx, c, other, "closed"); err != nil {
				return nil, err
			}
		}
	}
	return request, Kind.Insert(ctx, c, request)
}
