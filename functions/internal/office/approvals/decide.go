package approvals

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// Decide confirms or rejects a request, given the version of its record that
// was shown. The first decision stands, and it executes nothing. A stale
// request can only be rejected, which lets the person say why.
func Decide(ctx context.Context, person *access.Person, id model.ID, entityVersion int, confirm bool, reason string) error {
	status := record.Choose(confirm, model.RequestConfirmed, model.RequestRejected)
	return person.Mutate(ctx, func(c *access.Change) error {
		return Kind.Change(ctx, c, id, string(status), func(request *model.Request) error {
			switch {
			case request.Decided():
				return fault.New(fault.InvalidState, msgAlreadyDecided)
			case entityVersion != request.EntityVersion, confirm && request.Status == model.RequestStale:
				return fault.New(fault.VersionConflict, msgChangedSinceShown)
			}
			// A change to the subject rewrites its open requests, so the request's own revision guards this read.
			asked, err := subjectOf(ctx, c, request)
			request.Status, request.DecidedBy, request.DecidedAt, request.Reason = status, c.Actor, c.At, reason
			request.AwaitsStep = confirm && request.Action.Remains(asked.Standing)
			return err
		})
	})
}
