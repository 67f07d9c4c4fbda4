package approvals

import (
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// subject is what a request needs to know of the record that it is about, whatever its kind.
type subject struct {
	model.Standing

	kind record.AnyKind
	row  store.Row
}

// kindsAsked lists the kinds that take requests for an action.
func kindsAsked(action model.Action) []record.AnyKind {
	return slices.DeleteFunc(slices.Clone(record.Kinds()), func(kind record.AnyKind) bool { return kind.Asked(action) == nil })
}

// subjectKeys names the rows that could hold a request's subject, one for each of kindsAsked.
func subjectKeys(tenant *access.Tenant, request *model.Request) (keys []store.Key) {
	for _, kind := range kindsAsked(request.Action) {
		keys = append(keys, tenant.Key(kind.Info().Collection, request.EntityID))
	}
	return keys
}

// subjectOf reads a request's subject. A missing one has no row.
func subjectOf(ctx context.Context, c *access.Change, request *model.Request) (subject, error) {
	rows, err := c.Get(ctx, subjectKeys(c.Tenant, request)...)
	if err != nil {
		return subject{}, err
	}
	at := max(0, slices.IndexFunc(rows, store.Row.Exists))
	found, err := store.Decode[subject](rows[at])
	found.kind, found.row = kindsAsked(request.Action)[at], rows[at]
	return found, err
}

func (s subject) askable(action model.Action) error {
	switch {
	case !s.row.Exists():
		return fault.Field(fault.NotFound, "entityId", record.Missing(s.kind.Info().Collection))
	case s.Archived:
		return record.ErrArchived()
	default:
		return s.kind.Asked(action)(s.row)
	}
}
