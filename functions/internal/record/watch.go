package record

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Watcher keeps requests in step with the records that they are about. It is
// told of each new version of a kind that has Asks, within that version's commit.
type Watcher struct {
	// Row names the row that says whether anything is asked about a record, and Reads the rows that it leads to.
	Row   func(*access.Tenant, model.ID) store.Key
	Reads func(context.Context, *access.Change, model.ID) ([]store.Key, error)
	Saved func(context.Context, *access.Change, store.Row) error
}

var watcher *Watcher

// Watch sets the one Watcher. Like Register, it is for init functions.
func Watch(w Watcher) { watcher = &w }

func (r *Kind[R]) watched() bool { return watcher != nil && len(r.Asks) > 0 }
