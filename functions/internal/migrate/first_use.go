package migrate

import (
	"context"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// OnFirstUse returns the function that authentication calls for a firm that is
// not ready. It migrates for as long as a request can wait. A large firm is
// then asked to come back, and each later request takes the work further.
func (m Migrator) OnFirstUse(patience time.Duration) func(context.Context, model.ID) error {
	var running singleflight.Group
	return func(ctx context.Context, orgID model.ID) error {
		_, err, _ := running.Do(string(orgID), func() (any, error) {
			ctx, cancel := context.WithTimeout(ctx, patience)
			defer cancel()
			err := m.Migrate(ctx, orgID)
			if err != nil && ctx.Err() != nil {
				err = &fault.Error{Code: fault.Unavailable, Text: msgUpgrading, RetryAfter: time.Second}
			}
			return nil, err
		})
		return err
	}
}
