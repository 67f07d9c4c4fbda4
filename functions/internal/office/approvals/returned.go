package approvals

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	tagReturned = "returned"
	// latestReturns is how many notes, and how many requests, Returned looks back over.
	latestReturns = 20
)

func cameBack(r *model.Request) bool {
	if r.Action == model.ActionApproveTime {
		// Hours wait on their week's page anyway, so only a reason is news.
		return r.Status == model.RequestRejected && r.Reason != ""
	}
	return r.Status == model.RequestStale || r.Status == model.RequestRejected
}

// Return is a record with a person's note, or with a request that was rejected or went stale.
type Return struct {
	EntityID model.ID
	// Said is the latest note or reason, if there is one, and NoteOn the version that the latest note is about.
	Said   string
	NoteOn int
	// HoursOn is set for a time entry: the version whose request was rejected.
	HoursOn int

	at, saidAt time.Time
}

// Returned lists the records that came back most lately, the latest first.
func Returned(ctx context.Context, s *record.Session) ([]*Return, error) {
	var (
		group        errgroup.Group
		noted, ended []store.Row
	)
	group.Go(func() (err error) {
		noted, err = s.Query(ctx, store.Query{Collection: notes, Limit: latestReturns})
		return err
	})
	group.Go(func() (err error) {
		ended, err = s.Query(ctx, store.Query{Collection: store.Requests, AnyTag: []string{tagReturned}, Limit: latestReturns})
		return err
	})
	err := group.Wait()
	written, unreadNotes := record.DecodeAll[[]model.Note](noted)
	requests, unreadRequests := record.DecodeAll[*model.Request](ended)
	returns := map[model.ID]*Return{}
	hear := func(id model.ID, said string, at time.Time) *Return {
		back := cmp.Or(returns[id], &Return{EntityID: id})
		if returns[id] = back; at.After(back.at) {
			back.at = at
		}
		if said != "" && !at.Before(back.saidAt) {
			back.Said, back.saidAt = said, at
		}
		return back
	}
	for _, request := range requests {
		if back := hear(request.EntityID, request.Reason, request.UpdatedAt); request.Action == model.ActionApproveTime {
			back.HoursOn = max(back.HoursOn, request.EntityVersion)
		}
	}
	for i, kept := range written {
		hear(model.ID(noted[i].Key.ID), kept[0].Text, kept[0].At).NoteOn = kept[0].Version
	}
	return slices.SortedFunc(maps.Values(returns), func(a, b *Return) int {
		return cmp.Or(b.at.Compare(a.at), cmp.Compare(a.EntityID, b.EntityID))
	}), cmp.Or(err, unreadNotes, unreadRequests)
}

// Asked says which of some records have an open request.
func Asked(ctx context.Context, s *record.Session, ids []model.ID) (map[model.ID]bool, error) {
	keys := make([]store.Key, len(ids))
	for i, id := range ids {
		keys[i] = openKey(s.Tenant, id)
	}
	rows, err := s.Get(ctx, keys...)
	asked := make(map[model.ID]bool, len(rows))
	for i, row := range rows {
		asked[ids[i]] = row.Exists()
	}
	return asked, err
}
