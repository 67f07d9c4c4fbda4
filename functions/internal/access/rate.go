package access

import (
	"context"
	"strconv"
	"time"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Quota is a number of uses in each fixed window of time, over all instances.
type Quota struct {
	// Counter names the count; each window gets a row of its own.
	Counter store.Key
	Limit   int
	Window  time.Duration
	// Refusal takes the limit and the seconds to wait.
	Refusal i18n.Phrase
}

// window is one period of a quota. A count only rises, so a spent window stays spent.
type window struct {
	counter store.Key
	limit   int
}

func (q Quota) ends(now time.Time) time.Time { return now.Truncate(q.Window).Add(q.Window) }

func (q Quota) window(now time.Time) window {
	key := q.Counter
	key.ID += "-" + strconv.FormatInt(q.ends(now).Unix(), 10)
	return window{key, q.Limit}
}

func (q Quota) refuse(now time.Time) error {
	refusal := &fault.Error{Code: fault.RateLimited, RetryAfter: q.ends(now).Sub(now)}
	refusal.Text = q.Refusal.With(q.Limit, refusal.RetryAfterSeconds())
	return refusal
}

// Spend counts one use of each quota in turn, and returns rate_limited at the first that is past.
func (a *Authenticator) Spend(ctx context.Context, quotas ...Quota) error {
	return a.spend(ctx, nil, quotas...)
}

// spend counts only if some rows are unchanged, and otherwise returns store.ErrConflict.
func (a *Authenticator) spend(ctx context.Context, unchanged []store.Row, quotas ...Quota) error {
	now := a.Now()
	for _, quota := range quotas {
		if a.spent.Contains(quota.window(now)) {
			return quota.refuse(now)
		}
	}
	for _, quota := range quotas {
		present := quota.window(now)
		count, err := a.db.CountUp(ctx, present.counter, quota.ends(now).Add(quota.Window), unchanged...)
		if err != nil {
			return err
		}
		if count > int64(quota.Limit) {
			a.spent.Add(present, struct{}{})
			return quota.refuse(now)
		}
	}
	return nil
}

func (a *Authenticator) countRequest(ctx context.Context, location Location, unchanged ...store.Row) error {
	counter := store.Key{Org: string(location.OrgID), Collection: store.RateLimits, ID: string(location.CredentialID)}
	if location.OrgID == "" {
		counter.Collection = store.InstallationRates
	}
	return a.spend(ctx, unchanged, Quota{Counter: counter, Limit: a.RateLimit, Window: time.Minute, Refusal: msgRateLimited})
}
