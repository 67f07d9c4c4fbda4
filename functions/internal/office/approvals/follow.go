package approvals

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Watcher ends a record's requests in the commit that changes it, so that the inbox holds only those that are open.
var Watcher = record.Watcher{Row: openKey, Reads: openRows, Saved: follow}

// openKey names the row that lists the open requests about a record. Racing requests and edits all depend on it.
func openKey(tenant *access.Tenant, entityID model.ID) store.Key {
	return tenant.Key(store.Claims, "asked-"+entityID)
}

func noteOpen(ctx context.Context, c *access.Change, before, request *model.Request) error {
	if wasOpen := before != nil && before.Open(); wasOpen == request.Open() {
		return nil
	}
	return access.Revise(ctx, c, openKey(c.Tenant, request.EntityID), func(ids *[]model.ID) error {
		if *ids = slices.DeleteFunc(*ids, func(id model.ID) bool { return id == request.ID }); request.Open() {
			*ids = append(*ids, request.ID)
			slices.Sort(*ids)
		}
		return nil
	})
}

// openRows names the open requests about a record, and makes the commit depend on there being no others.
func openRows(ctx context.Context, c *access.Change, entityID model.ID) ([]store.Key, error) {
	ids, row, err := store.Load[[]model.ID](ctx, c, openKey(c.Tenant, entityID))
	if err == nil {
		c.Write(store.Guard(row))
	}
	return record.KeysOf(c.Tenant, store.Requests, ids), err
}

func openAbout(ctx context.Context, c *access.Change, entityID model.ID) ([]*model.Request, error) {
	keys, err := openRows(ctx, c, entityID)
	if err != nil {
		return nil, err
	}
	rows, err := c.Get(ctx, keys...)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		c.Write(store.Guard(row))
	}
	return record.DecodeAll[*model.Request](rows)
}

// follow is told of a record's next version, as the row that will be stored.
func follow(ctx context.Context, c *access.Change, next store.Row) error {
	requests, err := openAbout(ctx, c, model.ID(next.Key.ID))
	if err != nil || len(requests) == 0 {
		return err
	}
	var now model.Standing
	before, _, err := store.Load[model.Standing](ctx, c, next.Key)
	if err == nil {
		err = json.Unmarshal(next.Data, &now)
	}
	if err != nil {
		return err
	}
	for _, request := range requests {
		was := request.Status
		if request.Follow(before, now, c.Actor, c.At); request.Open() {
			continue
		}
		if err := replace(ctx, c, request, record.Choose(request.Status == was, "closed", string(request.Status))); err != nil {
			return err
		}
	}
	return nil
}

// replace saves a request as its next version.
func replace(ctx context.Context, c *access.Change, next *model.Request, verb string) error {
	return Kind.Change(ctx, c, next.ID, verb, func(request *model.Request) error {
		*request = *next
		return nil
	})
}

// Upgrade gives a request of storage format 1 the outcome that was then worked out on reading.
func Upgrade(ctx context.Context, c *access.Change, request *model.Request) error {
	if request.Status == model.RequestRejected {
		return nil
	}
	now, err := subjectOf(ctx, c, request)
	unchanged := now.Version == request.EntityVersion ||
		(request.Action == model.ActionSend && request.OnlyFinalizedSince(now.Version, model.DocumentStatus(now.Status)))
	if request.Decided() {
		request.AwaitsStep = unchanged && request.Action.Remains(now.Standing)
	} else if !unchanged {
		request.Status = model.RequestStale
	}
	return err
}
