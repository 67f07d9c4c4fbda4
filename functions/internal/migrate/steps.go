package migrate

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Step converts the rows of one collection to the next format.
type Step struct {
	// Format is the one that the step leads to. It runs for firms of any earlier one.
	Format int
	// Name is stored while the step runs, so it never changes.
	Name       string
	Collection store.Collection
	// Convert runs once for each row, newest first, with its tags. It may read
	// anything, the old derived rows too. What it writes must follow from what
	// it reads, with no clock and no random id, so that every run ends the same.
	Convert func(ctx context.Context, c *access.Change, row store.Row) error
}

// steps run in this order. A change to derived data needs none: a rebuild always follows.
var steps = []Step{
	moveImportKeys,
	storeRequestOutcomes,
	bindInvoices,
	orderInvoices,
	// These two decode records as they are now, so they come after the steps that read format 1's own fields.
	costDocuments,
	costExtras,
}
