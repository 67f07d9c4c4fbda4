package record

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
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
		if _, err := LoadMany[R](ctx, c.Tenant, c, r.Collection, ids); err != nil {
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
