package record

import (
	"context"
	"slices"
	"strconv"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Link is a reference to another record. Nothing is deleted, so one check holds for ever.
type Link struct {
	path       string
	collection store.Collection
	id         model.ID
}

// LinkTo returns the link in the field at path. One with no id is not checked.
func LinkTo(path string, collection store.Collection, id model.ID) Link {
	return Link{path, collection, id}
}

// LinksTo returns the links in a list of ids.
func LinksTo(path string, collection store.Collection, ids []model.ID) []Link {
	links := make([]Link, len(ids))
	for i, id := range ids {
		links[i] = Link{Indexed(path, i), collection, id}
	}
	return links
}

// Indexed returns the path of a list's item.
func Indexed(path string, i int) string { return path + "[" + strconv.Itoa(i) + "]" }

// CheckLinks reads the linked rows in one round trip, and names every one that is missing.
func CheckLinks(ctx context.Context, c *access.Change, links []Link) error {
	links = slices.DeleteFunc(slices.Clone(links), func(l Link) bool {
		_, pending := c.Pending(c.Key(l.collection, l.id))
		return l.id == "" || pending
	})
	rows, err := c.Get(ctx, RowsBehind(c.Tenant, links, nil)...)
	if err != nil {
		return err
	}
	var problems fault.Problems
	for i, row := range rows {
		if !row.Exists() && !c.Puts(row.Key) {
			problems.Add(links[i].path, Missing(links[i].collection))
		}
	}
	return problems.Err()
}
