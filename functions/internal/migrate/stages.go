package migrate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// stage is one pass over one collection.
type stage struct {
	name       string
	collection store.Collection
	apply      func(ctx context.Context, c *access.Change, rows []store.Row) error
	// clears marks a stage that only deletes, and so can pass rows that cannot be read.
	clears bool
}

func forEach(do func(context.Context, *access.Change, store.Row) error) func(context.Context, *access.Change, []store.Row) error {
	return func(ctx context.Context, c *access.Change, rows []store.Row) error {
		for _, row := range rows {
			if err := do(ctx, c, row); err != nil {
				return fmt.Errorf("%s/%s: %w", row.Key.Collection, row.Key.ID, err)
			}
		}
		return nil
	}
}

// fence stops the writes that were under way when the firm was closed, those of
// an older Aedifica too. Each depends on its member's row, so changing every
// such row makes it authenticate again.
var fence = stage{name: "fence", collection: store.Members, apply: forEach(func(_ context.Context, c *access.Change, row store.Row) error {
	// Firestore does not count a write of the same content as a change.
	row.Counts = map[string]int64{"fences": row.Counts["fences"] + 1}
	c.Write(store.Swap(row))
	return nil
})}

// stagesFrom lists the work that takes a firm from a format to the present one. From the present one it is a rebuild alone.
func stagesFrom(format int) []stage {
	stages := []stage{fence}
	for _, step := range steps {
		if step.Format > format {
			stages = append(stages, stage{name: fmt.Sprintf("format %d: %s", step.Format, step.Name), collection: step.Collection, apply: forEach(step.Convert)})
		}
	}
	for _, derived := range derivedCollections() {
		stages = append(stages, stage{name: "clear " + string(derived.Name), collection: derived.Name, apply: forEach(remove), clears: true})
	}
	return append(stages, replays()...)
}

func remove(_ context.Context, c *access.Change, row store.Row) error {
	// The row goes with its deletion, since Firestore counts what is deleted towards a commit's size.
	c.Write(store.Write{Action: store.ActionDelete, Row: row})
	return nil
}

func derivedCollections() []store.Declaration {
	return slices.DeleteFunc(slices.Clone(store.Declarations), func(d store.Declaration) bool { return !d.Derived })
}

func replays() (stages []stage) {
	for _, kind := range office.Kinds() {
		collection := kind.Info().Collection
		stages = append(stages, stage{name: "rebuild " + string(collection), collection: collection, apply: kind.Replay})
	}
	return stages
}

const pageRows = 250

// batch is the part of a stage that fits one commit.
type batch struct {
	rows   []store.Row
	writes []store.Write
	// last is set where the stage has no rows after these.
	last bool
	// damage is why the batch's one row was passed over. One damaged record must not keep a whole firm closed.
	damage error
}

// plan returns the stage's next batch, from below the order before. It commits nothing.
func (s stage) plan(ctx context.Context, db store.Store, org *model.Organization, before string) (next batch, err error) {
	next.rows, err = db.Query(ctx, store.Query{Org: string(org.ID), Collection: s.collection, Before: before, Limit: pageRows, WithTags: true, ToDelete: s.clears})
	next.last = len(next.rows) < pageRows
	for err == nil {
		c := access.Unattended(db, org)
		failure := s.apply(ctx, c, next.rows)
		damaged := errors.Is(failure, store.ErrDamaged)
		next.writes = c.Writes()
		if damaged && len(next.rows) == 1 {
			next.writes, next.damage = nil, failure
			break
		}
		if len(next.rows) <= 1 || (!damaged && (failure != nil || store.Weigh(next.writes...).FitsBatch())) {
			return next, failure
		}
		next.rows, next.last = next.rows[:len(next.rows)/2], false
	}
	return next, err
}
