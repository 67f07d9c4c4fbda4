package record

import (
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
	// to bill. It holds only those that have not, and a change to them reads it.
	Open bool
}

// post adds tallies to their rows, or with a sign of -1 takes them off.
func post(c *access.Change, tallies []Tally, sign int64) {
	for _, tally := range tallies {
		if tally.ID == "" {
			continue
		}
		signed := make(map[string]int64, len(tally.Sums))
		for name, n := range tally.Sums {
			signed[name] = sign * n
		}
		c.Write(store.Add(c.Key(store.Tallies, tally.ID), signed))
		if tally.Open {
			c.Prune(c.Key(store.Tallies, tally.ID))
		}
	}
}
