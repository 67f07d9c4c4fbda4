package migrate

import (
	"context"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Format 1 kept the keys of imported rows among the claims. No record holds
// its key, so a rebuild could not write them anew.
var moveImportKeys = Step{Format: 2, Name: "import keys", Collection: store.Claims,
	Convert: func(_ context.Context, c *access.Change, row store.Row) error {
		if strings.HasPrefix(row.Key.ID, "import-") {
			c.Write(store.Put(store.Row{Key: c.Key(store.ImportKeys, model.ID(row.Key.ID)), Data: row.Data}))
		}
		return nil
	},
}
