package access_test

import (
	"context"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
	"github.com/aedifica/aedifica/functions/internal/testkit/local"
)

func TestOnlyThePresentSecretIsAdmitted(t *testing.T) {
	f := local.NewFirm(t)
	assert.Equal(t, "the firm", f.Caller().Org.ID, f.Owner.Org.ID)
	rotated := assert.Must(f.Owner.RotateKey(t.Context(), f.Key.ID))(t)
	for name, secret := range map[string]string{
		"none": "", "another kind": "sk-123", "invented": access.NewSecret(access.LiveKeyPrefix), "rotated away": f.Key.Secret,
		"a test key":    assert.Must(f.Owner.CreateKey(t.Context(), access.KeySpec{Test: true}))(t).Secret,
		"a stored hash": codec.Hash(rotated.Secret),
	} {
		_, err := f.Auth.Authenticate(t.Context(), secret)
		assert.Equal(t, name+" is refused", fault.Is(err, fault.Unauthenticated), true)
	}
	assert.Must(f.Auth.Authenticate(t.Context(), rotated.Secret))(t)
}

func TestAKeyEndsWithItsLastDay(t *testing.T) {
	f := local.NewFirm(t)
	today := f.Owner.Today()
	key := assert.Must(f.Owner.CreateKey(t.Context(), access.KeySpec{Expires: today}))(t)
	midnight := f.Owner.Org.Timezone.StartOf(today.AddDays(1))
	for at, admitted := range map[time.Time]bool{midnight.Add(-time.Second): true, midnight: false} {
		f.Auth.Now = func() time.Time { return at }
		_, err := f.Auth.Authenticate(t.Context(), key.Secret)
		assert.Equal(t, at.String(), err == nil, admitted)
	}
}

func TestTheRateLimitCountsEachMinute(t *testing.T) {
	f := local.NewFirm(t)
	now := time.Now().Truncate(time.Minute).Add(45 * time.Second)
	f.Auth.RateLimit, f.Auth.Now = 2, func() time.Time { return now }
	f.Caller()
	f.Caller()
	_, err := f.Auth.Authenticate(t.Context(), f.Key.Secret)
	assert.Equal(t, "the third is told to wait", fault.From(err).RetryAfter, 15*time.Second)
	now = now.Add(15 * time.Second)
	f.Caller()
}

func TestAFirmThatIsNotReadyIsUpgradedFirst(t *testing.T) {
	f := local.NewFirm(t)
	setFormat := func(format int) error {
		org := *f.Owner.Org
		org.Format = format
		return f.Store.Commit(t.Context(), store.Put(store.Holding(store.Row{Key: f.Owner.OrgKey()}, &org)))
	}
	assert.Check(t, setFormat(1))
	f.Auth.Upgrade = func(context.Context, model.ID) error { return fault.Unreachable(nil) }
	_, err := f.Auth.Authenticate(t.Context(), f.Key.Secret)
	assert.Equal(t, "it waits for the upgrade", fault.Is(err, fault.Unavailable), true)
	f.Auth.Upgrade = func(context.Context, model.ID) error { return setFormat(model.StorageFormat) }
	assert.Equal(t, "ready", f.Caller().Org.Ready(), true)
}
