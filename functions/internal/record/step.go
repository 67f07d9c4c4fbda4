package record

import (
	"context"
	"maps"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Step takes one of a person's steps on records that are all still as they were shown, in one commit.
func Step[R model.Record](ctx context.Context, person *access.Person, r *Kind[R], verb string, take func(*access.Change, R) error, shown ...VersionRef) error {
	shown = Distinct(shown)
	ids := make([]model.ID, len(shown))
	for i, seen := range shown {
		ids[i] = seen.ID
	}
	return person.Mutate(ctx, func(c *access.Change) error {
		c.RequirePerson()
		if err := r.readAhead(ctx, c, ids); err != nil {
			return err
		}
		for _, seen := range shown {
			rev, err := r.open(ctx, c, seen)
			if err == nil {
				err = take(c, rev.after)
			}
			if err == nil {
				err = r.save(ctx, c, rev, verb)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// readAhead reads what saving the records will, so that a step on many takes no more round trips than a step on one.
func (r *Kind[R]) readAhead(ctx context.Context, c *access.Change, ids []model.ID) error {
	var keys []store.Key
	for _, id := range ids {
		keys = append(keys, r.early(c.Tenant, id)...)
	}
	if _, err := c.Get(ctx, keys...); err != nil {
		return err
	}
	records, err := LoadMany[R](ctx, c.Tenant, c, r.Collection, ids)
	if err != nil {
		return err
	}
	keys = r.reads(c.Tenant, slices.Collect(maps.Values(records))...)
	for id := range records {
		if r.watched() {
			further, err := watcher.Reads(ctx, c, id)
			if keys = append(keys, further...); err != nil {
				return err
			}
		}
	}
	_, err = c.Get(ctx, keys...)
	return err
}
