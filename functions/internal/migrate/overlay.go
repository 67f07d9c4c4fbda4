package migrate

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/store"
)

// overlay is a firm's records with derived rows of its own. Writes go to the scratch store that it embeds.
type overlay struct {
	store.Store
	records store.Reader
}

func isDerived(collection store.Collection) bool {
	declaration, _ := collection.Declared()
	return declaration.Derived
}

func (o overlay) holder(collection store.Collection) store.Reader {
	if isDerived(collection) {
		return o.Store
	}
	return o.records
}

func (o overlay) Query(ctx context.Context, query store.Query) ([]store.Row, error) {
	return o.holder(query.Collection).Query(ctx, query)
}

// Get reads each run of keys of one collection together.
func (o overlay) Get(ctx context.Context, keys ...store.Key) (rows []store.Row, err error) {
	for len(keys) > 0 {
		end := 1
		for end < len(keys) && keys[end].Collection == keys[0].Collection {
			end++
		}
		part, err := o.holder(keys[0].Collection).Get(ctx, keys[:end]...)
		if err != nil {
			return nil, err
		}
		rows, keys = append(rows, part...), keys[end:]
	}
	return rows, nil
}
