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
	Version  int    `json:"version"`
	Status   string `json:"status"`
	Archived bool   `json:"archived"`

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

// subjectsOf reads each request's subject, in one round trip. A missing one has no row.
func subjectsOf(ctx context.Context, tenant *access.Tenant, from store.Getter, requests ...*model.Request) ([]subject, error) {
	var keys []store.Key
	for _, request := range requests {
		keys = append(keys, subjectKeys(tenant, request)...)
	}
	rows, err := from.Get(ctx, keys...)
	if err != nil {
		return nil, err
	}
	subjects := make([]subject, len(requests))
	for i, request := range requests {
		kinds := kindsAsked(request.Action)
		at := max(0, slices.IndexFunc(rows[:len(kinds)], store.Row.Exists))
		if subjects[i], err = store.Decode[subject](rows[at]); err != nil {
			return nil, err
		}
		subjects[i].kind, subjects[i].row, rows = kinds[at], rows[at], rows[len(kinds):]
	}
	return subjects, nil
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

// markStale turns pending requests stale where their record has moved on.
// Finalizing the very version that is to be sent is no such move.
func markStale(ctx context.Context, tenant *access.Tenant, from store.Getter, requests ...*model.Request) error {
	pending := slices.DeleteFunc(slices.Clone(requests), func(r *model.Request) bool { return r.Status != model.RequestPending })
	if len(pending) == 0 {
		return nil
	}
	subjects, err := subjectsOf(ctx, tenant, from, pending...)
	for i, now := range subjects {
		request := pending[i]
		awaitsSending := request.Action == model.ActionSend && request.OnlyFinalizedSince(now.Version, model.DocumentStatus(now.Status))
		if now.Version != request.EntityVersion && !awaitsSending {
			request.Status = model.RequestStale
		}
	}
	return err
}
