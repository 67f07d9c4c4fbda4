package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
		if a.Settings.Local() {
			if err := examine(ctx, localStorePath(a.Settings)); err != nil {
				return err
			}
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
	OrgID model.ID `json:"orgId"`
	migrate.Difference
}

func (c checkCommand) Run(ctx context.Context) error {
	var report checkReport
	err := c.each(ctx, func(a *app.App, org model.ID) error {
		report.Firms++
		return c.check(ctx, a, org, &report)
	})
	if report.Firms > 0 {
		err = errors.Join(err, printJSON(report))
	}
	if err == nil && len(report.Differences) > 0 && !c.Repair {
		err = fmt.Errorf("differences: %d. `aedifica check --repair` mends them, and changes no record", len(report.Differences))
	}
	return err
}

func (c checkCommand) check(ctx context.Context, a *app.App, org model.ID, report *checkReport) error {
	if err := withProgress(a.Migrator, org).Migrate(ctx, org); err != nil {
		return err
	}
	found, err := differences(ctx, a.Store, org)
	for _, one := range found {
		report.Differences = append(report.Differences, difference{org, one})
	}
	if err != nil || len(found) == 0 || !c.Repair {
		return err
	}
	if err := withProgress(a.Migrator, org).Rebuild(ctx, org); err != nil {
		return err
	}
	if found, err = differences(ctx, a.Store, org); err == nil && len(found) > 0 {
		err = fmt.Errorf("a rebuild left differences, such as %s/%s", found[0].Collection, found[0].ID)
	}
	if err == nil {
		report.Repaired = append(report.Repaired, org)
	}
	return err
}

// differences checks a firm with a throwaway store as its scratch.
func differences(ctx context.Context, db store.Store, org model.ID) ([]migrate.Difference, error) {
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
	return found, errors.Join(err, scratch.Close())
}
