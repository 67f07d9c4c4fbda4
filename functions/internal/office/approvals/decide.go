package approvals

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Decide confirms or rejects a request, given the version of its record that
// was shown. The first decision stands, and it executes nothing.
func Decide(ctx context.Context, person *access.Person, id model.ID, entityVersion int, confirm bool, reason string) error {
	status := record.Choose(confirm, model.RequestConfirmed, model.RequestRejected)
	return person.Mutate(ctx, func(c *access.Change) error {
		return Kind.Change(ctx, c, id, string(status), func(request *model.Request) error {
			if request.Status != model.RequestPending {
				return fault.New(fault.InvalidState, msgAlreadyDecided)
			}
			subjects, err := subjectsOf(ctx, c.Tenant, c, request)
			if err == nil {
				err = markStale(ctx, c.Tenant, c, request)
			}
			if err != nil {
				return err
			}
			if request.Status == model.RequestStale || entityVersion != request.EntityVersion {
				return fault.New(fault.VersionConflict, msgChangedSinceShown)
			}
			c.Write(store.Guard(subjects[0].row))
			request.Status, request.DecidedBy, request.DecidedAt, request.Reason = status, c.Actor, c.At, reason
			return nil
		})
	})
}
