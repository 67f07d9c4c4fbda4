package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/migrate"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/store/sqlite"
)

// firmsFlag picks the firms that are looked after.
type firmsFlag struct {
	Org model.ID `placeholder:"ID" help:"One organization. The default is every one in the store."`
}

// each runs work on every chosen firm. One that fails does not keep the others waiting.
func (f firmsFlag) each(ctx context.Context, work func(*app.App, model.ID) error) error {
	if err := orgFlag(f).checkMeant(); err != nil {
		return err
	}
	return withExisting(ctx, func(a *app.App) (failures error) {
		say("aedifica: store: %s", describeSettings(a.Settings))
		if err := examine(ctx, a.Store); err != nil {
			return err
		}
		if f.Org != "" {
			return work(a, f.Org)
		}
		for row, err := range store.Walk(ctx, a.Store, store.Query{Collection: store.Organizations, Limit: 200}) {
			if err = cmp.Or(ctx.Err(), err); err != nil {
				return errors.Join(failures, err)
			}
			if err := work(a, model.ID(row.Key.ID)); err != nil {
				failures = errors.Join(failures, fmt.Errorf("%s: %w", row.Key.ID, err))
			}
		}
		return failures
	})
}

// withProgress makes a migrator say each stage as it starts, and the rows done about once a second.
func withProgress(migrator migrate.Migrator, org model.ID) migrate.Migrator {
	var (
		current string
		done    int
		saidAt  time.Time
	)
	migrator.Progress = func(stage string, rows int) {
		if stage != current {
			current, done, saidAt = stage, 0, time.Time{}
		}
		if done += rows; time.Since(saidAt) >= time.Second {
			saidAt = time.Now()
			say("aedifica: %s: %s, %d rows", org, stage, done)
		}
	}
	told := map[store.Key]bool{}
	migrator.Damaged = func(key store.Key) {
		if !told[key] {
			say("aedifica: %s: %s/%s is damaged, and was left as it is. `aedifica check` says how", org, key.Collection, key.ID)
		}
		told[key] = true
	}
	if aside := migrator.Aside; aside != nil {
		migrator.Aside = func(ctx context.Context, label string, row store.Row) error {
			err := aside(ctx, label, row)
			if err == nil {
				say("aedifica: %s: the store as it was is kept beside it, as aedifica-%s.db", org, label)
			}
			return err
		}
	}
	return migrator
}

type migrateCommand struct{ firmsFlag }

type migrated struct {
	Format int `json:"format"`
	Firms  int `json:"firms"`
}

func (c migrateCommand) Run(ctx context.Context) error {
	result := migrated{Format: model.StorageFormat}
	err := c.each(ctx, func(a *app.App, org model.ID) error {
		result.Firms++
		return withProgress(a.Migrator, org).Migrate(ctx, org)
	})
	if err != nil && result.Firms > 0 {
		err = fmt.Errorf("%w\nWhat is done is kept: run it again to go on", err)
	}
	return printResult(result, err)
}

type checkCommand struct {
	firmsFlag
	Repair bool `help:"Rebuild a firm that has differences. It is closed to requests meanwhile."`
}

type checkReport struct {
	Firms       int          `json:"firms"`
	Differences []difference `json:"differences"`
	Repaired    []model.ID   `json:"repaired,omitzero"`
}

type difference struct {
	OrgID model.ID `json:"orgId,omitzero"`
	migrate.Difference
}

func (c checkCommand) Run(ctx context.Context) error {
	var report checkReport
	err := c.each(ctx, func(a *app.App, org model.ID) error {
		if report.Firms++; report.Firms == 1 {
			if err := c.checkPostings(ctx, a.Store, &report); err != nil {
				return err
			}
		}
		return c.check(ctx, a, org, &report)
	})
	if report.Firms > 0 {
		err = errors.Join(err, printJSON(report))
	}
	if err != nil {
		return err
	}
	others := len(mendable(report.Differences))
	if others > 0 && !c.Repair {
		err = fmt.Errorf("differences: %d. `aedifica check --repair` mends them, and changes no record", others)
	}
	if damaged := len(report.Differences) - others; damaged > 0 {
		err = errors.Join(err, fmt.Errorf("damaged records: %d. No repair brings them back: restore a backup into another folder", damaged))
	}
	return err
}

// checkPostings checks the local store's own index of tags, which all its firms share.
func (c checkCommand) checkPostings(ctx context.Context, db store.Store, report *checkReport) error {
	local, isLocal := db.(*sqlite.Store)
	if !isLocal {
		return nil
	}
	if agree, err := local.PostingsAgree(ctx); agree || err != nil {
		return err
	}
	report.Differences = append(report.Differences, difference{Difference: migrate.Difference{Collection: "postings", Stored: "other tags", Expected: "the rows' tags"}})
	if !c.Repair {
		return nil
	}
	return local.Reindex(ctx)
}

// mendable leaves out the damaged records.
func mendable(found []difference) []difference {
	return slices.DeleteFunc(slices.Clone(found), func(d difference) bool { return d.Damaged })
}

func (c checkCommand) check(ctx context.Context, a *app.App, org model.ID, report *checkReport) error {
	if err := withProgress(a.Migrator, org).Migrate(ctx, org); err != nil {
		return err
	}
	found, err := differences(ctx, a.Store, org)
	report.Differences = append(report.Differences, found...)
	if err != nil || len(mendable(found)) == 0 || !c.Repair {
		return err
	}
	if err := withProgress(a.Migrator, org).Rebuild(ctx, org); err != nil {
		return err
	}
	found, err = differences(ctx, a.Store, org)
	if found = mendable(found); err == nil && len(found) > 0 {
		err = fmt.Errorf("a rebuild left differences, such as %s/%s", found[0].Collection, found[0].ID)
	}
	if err == nil {
		report.Repaired = append(report.Repaired, org)
	}
	return err
}

// differences checks a firm with a throwaway store as its scratch.
func differences(ctx context.Context, db store.Store, org model.ID) (named []difference, err error) {
	folder, err := os.MkdirTemp("", "aedifica-check-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	scratch, err := sqlite.Open(ctx, filepath.Join(folder, storeFile))
	if err != nil {
		return nil, err
	}
	found, err := migrate.Check(ctx, db, scratch, org)
	for _, one := range found {
		named = append(named, difference{org, one})
	}
	return named, errors.Join(err, scratch.Close())
}
