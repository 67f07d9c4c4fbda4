package migrate

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Format 1 stored a stale request as pending, and did not say whether a confirmed one's step had been taken.
var storeRequestOutcomes = Step{Format: 2, Name: "request outcomes", Collection: store.Requests,
	Convert: func(ctx context.Context, c *access.Change, row store.Row) error {
		request, err := store.Decode[*model.Request](row)
		if err == nil {
			err = approvals.Upgrade(ctx, c, request)
		}
		if err == nil {
			c.Write(store.Swap(store.Holding(row, request)))
		}
		return err
	},
}
