// Package migrate brings a firm to the present storage format, rebuilds its
// derived data, and checks that data against the records.
//
// The firm's own row says how far the work has come, and each batch commits
// together with that row. So a batch happens exactly once, whichever process
// runs it, and any process can go on where another stopped.
package migrate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Migrator works on the firms of one store.
type Migrator struct {
	Store store.Store
	// Aside, if set, copies the store before a migration changes it. It returns store.ErrConflict if the row has changed.
	Aside func(ctx context.Context, label string, org store.Row) error
	// Progress, if set, is told of each batch.
	Progress func(stage string, rows int)
	// Damaged, if set, is told of each record that was left as it is because it cannot be read.
	Damaged func(store.Key)
}

// Migrate makes a firm ready to be served, and finishes a rebuild that was interrupted. It does nothing to a ready one.
func (m Migrator) Migrate(ctx context.Context, orgID model.ID) error { return m.run(ctx, orgID, false) }

// Rebuild writes all of a firm's derived data anew, from its records.
func (m Migrator) Rebuild(ctx context.Context, orgID model.ID) error { return m.run(ctx, orgID, true) }

func (m Migrator) run(ctx context.Context, orgID model.ID, rebuild bool) error {
	for {
		org, row, err := load(ctx, m.Store, orgID)
		switch {
		case err != nil, org.Ready() && !rebuild:
			return err
		case org.Upkeep == nil:
			err = m.begin(ctx, org, row)
			rebuild = rebuild && err != nil
		default:
			err = m.advance(ctx, org, row)
		}
		// After a conflict another process has done that batch.
		if err != nil && !errors.Is(err, store.ErrConflict) && !m.overtaken(ctx, row) {
			return err
		}
	}
}

// overtaken reports whether the firm's row has changed. A failure then means
// nothing: the batch read another process's half-done work, or only its answer was lost.
func (m Migrator) overtaken(ctx context.Context, row store.Row) bool {
	now, err := m.Store.Get(ctx, row.Key)
	return err == nil && now[0].Revision != row.Revision
}

// load returns a firm's own row, unless this build is too old for it.
func load(ctx context.Context, from store.Getter, orgID model.ID) (org *model.Organization, row store.Row, err error) {
	if store.ValidID(string(orgID)) {
		org, row, err = store.Load[*model.Organization](ctx, from, store.OrgKey(orgID))
	}
	switch {
	case err != nil:
	case org == nil:
		err = fault.New(fault.NotFound, msgNoSuchFirm.With(orgID))
	case org.Format > model.StorageFormat:
		err = fault.New(fault.Unavailable, msgNewerFormat.With(org.Format, model.StorageFormat))
	}
	return org, row, err
}

// begin closes the firm. Its format is raised at once, so that an older Aedifica stays out from here on.
func (m Migrator) begin(ctx context.Context, org *model.Organization, row store.Row) error {
	// A copy cannot be resumed, so no deadline cuts it, or the commit that ends the need for it.
	if org.Format < model.StorageFormat && m.Aside != nil {
		ctx = context.WithoutCancel(ctx)
		if err := m.Aside(ctx, fmt.Sprintf("format-%d-%s", org.Format, org.ID), row); err != nil {
			return err
		}
	}
	org.Upkeep, org.Format = &model.Upkeep{From: org.Format, Stage: fence.name}, model.StorageFormat
	return m.Store.Commit(ctx, store.Swap(store.Holding(row, org)))
}

// advance commits the next batch. The last one opens the firm again.
func (m Migrator) advance(ctx context.Context, org *model.Organization, row store.Row) error {
	stages := stagesFrom(org.Upkeep.From)
	at := slices.IndexFunc(stages, func(s stage) bool { return s.name == org.Upkeep.Stage })
	if at < 0 {
		return fault.New(fault.Unavailable, msgUnknownStage.With(org.Upkeep.Stage))
	}
	next, err := stages[at].plan(ctx, m.Store, org, org.Upkeep.Before)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", stages[at].name, err)
	case !next.last:
		org.Upkeep.Before = next.rows[len(next.rows)-1].Order
	case at+1 < len(stages):
		org.Upkeep.Stage, org.Upkeep.Before = stages[at+1].name, ""
	default:
		org.Upkeep = nil
	}
	err = m.Store.Commit(ctx, append(next.writes, store.Swap(store.Holding(row, org)))...)
	if err == nil && m.Damaged != nil && next.damage != nil {
		m.Damaged(next.rows[0].Key)
	}
	if err == nil && m.Progress != nil && len(next.rows) > 0 {
		m.Progress(stages[at].name, len(next.rows))
	}
	return err
}
