package record

import (
	"context"
	"errors"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const idempotencyLife = 30 * 24 * time.Hour

// Intent names one intended write: an operation, the caller's key and the data.
type Intent struct{ operation, key, fingerprint string }

// Intend fingerprints data as it was understood, so that 12.5 and "12,50" are the same call.
func Intend[T any](operation, key string, data T) Intent {
	return Intent{operation, key, codec.Hash(string(codec.Encode(data)))}
}

// outcome is what an idempotency key remembers.
type outcome[T any] struct {
	Fingerprint string `json:"fingerprint"`
	Result      T      `json:"result"`
}

// Once runs plan unless the key is spent, and then returns the first result.
// Most keys are new, so it reads the key only after plan or the commit has failed.
func Once[T any](ctx context.Context, s *Session, want Intent, plan func(*access.Change) (T, error)) (result T, err error) {
	key := s.Key(store.Idempotency, model.ID(codec.Hash(want.operation+"\n"+want.key)))
	err = s.Mutate(ctx, func(c *access.Change) error {
		row := store.Row{Key: key}
		// replay reports whether the key is spent, and if so sets the result.
		replay := func() (spent bool, err error) {
			var first outcome[T]
			if first, row, err = store.Load[outcome[T]](ctx, c.Tenant, key); err != nil || !row.Exists() || row.Expired(c.At) {
				return false, err
			}
			c.Discard()
			if first.Fingerprint != want.fingerprint {
				return true, fault.Field(fault.IdempotencyConflict, "idempotencyKey", msgKeyReused)
			}
			result = first.Result
			return true, nil
		}
		if c.Retry {
			if spent, err := replay(); spent || err != nil {
				return err
			}
		}
		var refusal error
		if result, refusal = plan(c); refusal != nil {
			// The first call's own effect may be what stands in the way.
			if spent, err := replay(); spent || err != nil {
				return err
			}
			return refusal
		}
		row.ExpiresAt = c.At.Add(idempotencyLife)
		c.Write(store.Swap(store.Holding(row, outcome[T]{want.fingerprint, result})))
		return nil
	})
	return result, err
}

// Create stores data as a new record, once for each key.
func (r *Kind[R]) Create(ctx context.Context, s *Session, data R, key string) (R, error) {
	encoded := store.Holding(store.Row{Revision: 1}, data)
	return r.CreateWith(ctx, s, Intend(r.Name, key, data), func(*access.Change) (R, error) {
		// Each attempt gets a copy of its own to fill in.
		return store.Decode[R](encoded)
	})
}

// CreateWith stores the record that build makes, once for each key. Each attempt builds anew.
func (r *Kind[R]) CreateWith(ctx context.Context, s *Session, want Intent, build func(*access.Change) (R, error)) (R, error) {
	record, err := Once(ctx, s, want, func(c *access.Change) (R, error) {
		record, err := build(c)
		if err == nil {
			err = r.Insert(ctx, c, record)
		}
		return record, Under("data", err)
	})
	if err != nil {
		return record, err
	}
	return record, r.Show(ctx, s, record)
}

// Insert settles and saves a new record.
func (r *Kind[R]) Insert(ctx context.Context, c *access.Change, record R) error {
	var none R
	record.Base().ID = c.NewID()
	return r.write(ctx, c, c.NewRow(r.Collection, record.Base().ID), none, record, "create")
}

// Under moves an error's field paths below the argument that held the record.
func Under(argument string, err error) error {
	if known, ok := errors.AsType[*fault.Error](err); ok {
		for i := range known.Problems {
			known.Problems[i].Path = argument + "." + known.Problems[i].Path
		}
	}
	return err
}
