package console

import (
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// everyPage returns all that a filter selects, oldest first.
func everyPage[R model.Record](v *visit, resource *record.Kind[R], filter func(record.Listing) record.Filter[R]) (all []R, err error) {
	for listing := (record.Listing{Paging: record.Paging{Limit: 100}}); ; {
		found, err := resource.List(v.ctx, v.Session, filter(listing))
		if err != nil {
			return nil, err
		}
		all = append(all, found.Items...)
		if listing.Cursor = found.NextCursor; listing.Cursor == "" {
			slices.Reverse(all)
			return all, nil
		}
	}
}

// fullRecords returns each record of a list as a get shows it, read side by side.
func fullRecords[R model.Record](v *visit, kind *record.Kind[R], filter record.Filter[R]) ([]R, error) {
	found, err := kind.List(v.ctx, v.Session, filter)
	if err != nil {
		return nil, err
	}
	var group errgroup.Group
	group.SetLimit(10)
	for i, listed := range found.Items {
		group.Go(func() (err error) { found.Items[i], err = kind.Get(v.ctx, v.Session, listed.Base().ID); return err })
	}
	err = group.Wait()
	slices.Reverse(found.Items)
	return found.Items, err
}
