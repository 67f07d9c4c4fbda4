package record

import (
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Claim is something that only one record may hold, such as a code. A commit
// can depend on a row but not on a query, so each claim is a row.
type Claim struct {
	ID model.ID
	// Code, Path and Refusal make the error for a record that wants a claim which another holds.
	Code    fault.Code
	Path    string
	Refusal i18n.Text
}

// ClaimRow is what a claim's row holds.
type ClaimRow struct {
	HeldBy model.ID `json:"heldBy"`
}

// claimsNotIn returns the claims that others lacks.
func claimsNotIn(claims, others []Claim) []Claim {
	known := make(map[model.ID]bool, len(others))
	for _, other := range others {
		known[other.ID] = true
	}
	return slices.DeleteFunc(slices.Clone(claims), func(claim Claim) bool { return known[claim.ID] })
}

// take gives claims to a record, or says who has one of them.
func take(ctx context.Context, c *access.Change, claims []Claim, holder model.ID) error {
	for _, wanted := range claims {
		other, row, err := store.Load[ClaimRow](ctx, c, c.Key(store.Claims, wanted.ID))
		if err != nil {
			return err
		}
		if row.Exists() {
			return fault.Field(wanted.Code, wanted.Path, wanted.Refusal).Revealing(msgHeldBy.With(other.HeldBy))
		}
		// In the order of time, a bulk change's claims lie together in the store's index. Their ids are hashes.
		row.Order = c.NewRow(store.Claims, holder).Order
		c.Write(store.Swap(store.Holding(row, ClaimRow{holder})))
	}
	return nil
}
