package access

import (
	"context"
	"fmt"

	"github.com/aedifica/aedifica/functions/internal/store"
)

// Puts reports whether the attempt writes a row, so that a record can refer to another of the same commit.
func (c *Change) Puts(key store.Key) bool {
	at, written := c.written[key]
	return written && c.writes[at].Action == store.ActionPut
}

// Stash keeps pieces of a person's upload until they expire. They are no part of the firm's data, so they leave no audit event.
func (p *Person) Stash(ctx context.Context, pieces ...store.Row) error {
	tenant := p.Tenant()
	writes := make([]store.Write, len(pieces))
	for i, piece := range pieces {
		if piece.Key.Collection != store.Uploads || piece.ExpiresAt.IsZero() || tenant.owns(piece.Key) != nil {
			return fmt.Errorf("access: a row of %s cannot be stashed", piece.Key.Collection)
		}
		writes[i] = store.Put(piece)
	}
	return tenant.auth.db.Commit(ctx, writes...)
}
