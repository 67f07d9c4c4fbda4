package record

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Tally is what one record adds to a row of sums, such as its project's. Each
// commit moves the sums by the difference, so reading them costs one row at any size.
type Tally struct {
	// ID names the row in store.Tallies. Without one the tally counts nowhere.
	ID   model.ID
	Sums map[string]int64
	// Open marks a row of sums that come back to zero, such as what each job has left
	// to bill. It holds only those that have not, as its Data, and a change to them reads it.
	Open bool
}

// post adds tallies to their rows, or with a sign of -1 takes them off.
func post(c *access.Change, tallies []Tally, sign int64) {
	for _, tally := range tallies {
		if tally.ID == "" || tally.Open {
			continue
		}
		signed := make(map[string]int64, len(tally.Sums))
		for name, n := range tally.Sums {
			signed[name] = sign * n
		}
		c.Write(store.Add(c.Key(store.Tallies, tally.ID), signed))
	}
}

// postOpen moves the open sums from one version of a record to the next.
func postOpen(ctx context.Context, c *access.Change, before, after []Tally) error {
	type sum struct {
		row  model.ID
		name string
	}
	moves := map[sum]int64{}
	for sign, tallies := range map[int64][]Tally{-1: before, +1: after} {
		for _, tally := range tallies {
			for name, n := range Choose(tally.Open, tally.Sums, nil) {
				moves[sum{tally.ID, name}] += sign * n
			}
		}
	}
	for moved, n := range moves {
		if n == 0 {
			continue
		}
		err := access.Revise(ctx, c, c.Key(store.Tallies, moved.row), func(sums *map[string]int64) error {
			if *sums == nil {
				*sums = map[string]int64{}
			}
			if (*sums)[moved.name] += n; (*sums)[moved.name] == 0 {
				delete(*sums, moved.name)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
