package migrate

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Format 1 kept no budget, gave a margin to lines with no cost, and knew nothing of payments.
var (
	costDocuments = Step{Format: 2, Name: "costs of documents", Collection: store.Documents,
		Convert: rewriting(func(ctx context.Context, c *access.Change, doc *model.Document) error {
			doc.Settlement.Untracked = doc.Collectible()
			return cost(ctx, c, &doc.Priced, doc.Terms())
		}),
	}
	costExtras = Step{Format: 2, Name: "costs of extras", Collection: store.Extras,
		Convert: rewriting(func(ctx context.Context, c *access.Change, extra *model.Extra) error {
			return cost(ctx, c, &extra.Priced, model.Terms{})
		}),
	}
)

// rewriting makes a Convert that edits each record in place. A field that the model no longer has is lost.
func rewriting[R model.Record](edit func(context.Context, *access.Change, R) error) func(context.Context, *access.Change, store.Row) error {
	return func(ctx context.Context, c *access.Change, row store.Row) error {
		record, err := store.Decode[R](row)
		if err == nil {
			err = edit(ctx, c, record)
		}
		c.Write(store.Swap(store.Holding(row, record)))
		return err
	}
}

func cost(ctx context.Context, c *access.Change, priced *model.Priced, terms model.Terms) error {
	// Read past the change, which would hold a whole page of documents' lines.
	lines, err := positions.Read(ctx, c.Tenant, c.Tenant, priced.Kept.Chunks)
	priced.Kept.Facts.Costing = priced.Totals.SetMargin(lines, terms)
	return err
}
