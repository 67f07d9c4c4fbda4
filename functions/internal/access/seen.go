package access

import (
	"context"
	"errors"
	"time"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const sightKept = 400 * 24 * time.Hour

// Sight is the latest version of a record that a person was shown, and the one before that. 0 is none.
type Sight struct {
	Latest  int `json:"latest"`
	Earlier int `json:"earlier,omitzero"`
}

// Before returns the last version that the person was shown before one, or 0.
func (s Sight) Before(version int) int {
	if s.Latest < version {
		return s.Latest
	}
	if s.Earlier < version {
		return s.Earlier
	}
	return 0
}

func (p *Person) sightKey(id model.ID) store.Key {
	return p.Key(store.Sights, model.ID(codec.Hash(string(p.Member.ID + " " + id))[:32]))
}

// SightOf returns what the person has seen of a record.
func (p *Person) SightOf(ctx context.Context, id model.ID) (Sight, error) {
	sight, _, err := store.Load[Sight](ctx, p, p.sightKey(id))
	return sight, err
}

// Saw notes that a version was on the person's screen. It changes nothing of the firm's, so it is not audited.
func (p *Person) Saw(ctx context.Context, id model.ID, version int) error {
	sight, row, err := store.Load[Sight](ctx, p, p.sightKey(id))
	if err != nil || version <= sight.Latest {
		return err
	}
	row.ExpiresAt = p.Now().Add(sightKept)
	if err = p.auth.db.Commit(ctx, store.Swap(store.Holding(row, Sight{version, sight.Latest}))); errors.Is(err, store.ErrConflict) {
		return p.Saw(ctx, id, version)
	}
	return err
}
