package access_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
	"github.com/aedifica/aedifica/functions/internal/testkit/local"
)

// writing is a plan that makes some writes, with its audit event.
func writing(writes ...store.Write) func(*access.Change) error {
	return func(c *access.Change) error {
		c.Write(writes...)
		c.Audit(model.AuditEvent{Action: "test"})
		return nil
	}
}

func put(key store.Key) store.Write { return store.Put(store.Row{Key: key, Data: []byte(`1`)}) }

func TestACommitRefusesWhatIsNotTheActors(t *testing.T) {
	f := local.NewFirm(t)
	other, caller := f.Another(), f.Caller()
	for name, c := range map[string]struct {
		plan           func(*access.Change) error
		personMay      bool
		credentialGets fault.Code
	}{
		"a claim":            {writing(put(caller.Key(store.Claims, "a"))), true, ""},
		"a reference":        {writing(put(caller.Key(store.Sequences, "a"))), true, fault.Forbidden},
		"a key":              {writing(put(caller.Key(store.APIKeys, "a"))), true, fault.Forbidden},
		"a person's step":    {func(c *access.Change) error { c.RequirePerson(); return writing()(c) }, true, fault.Forbidden},
		"another firm's row": {writing(put(other.Owner.Key(store.Claims, "a"))), false, fault.Internal},
		"another firm":       {writing(put(other.Owner.OrgKey())), false, fault.Internal},
		"no audit event":     {func(c *access.Change) error { c.Write(put(c.Key(store.Claims, "b"))); return nil }, false, fault.Internal},
	} {
		var code fault.Code
		if err := caller.Mutate(t.Context(), c.plan); err != nil {
			code = fault.From(err).Code
		}
		assert.Equal(t, name+", by a credential", code, c.credentialGets)
		assert.Equal(t, name+", by a person", f.Owner.Mutate(t.Context(), c.plan) == nil, c.personMay)
	}
	_, err := caller.Get(t.Context(), other.Owner.Key(store.Claims, "a"))
	assert.Equal(t, "reading another firm's row fails", err != nil, true)
}

func TestAKeyRevokedBeforeTheCommitWritesNothing(t *testing.T) {
	f := local.NewFirm(t)
	caller := f.Caller()
	assert.Check(t, f.Owner.Revoke(t.Context(), model.ActorAPIKey, f.Key.ID))
	assert.Equal(t, "refused", fault.Is(caller.Mutate(t.Context(), writing(put(caller.Key(store.Claims, "a")))), fault.Unauthenticated), true)
	assert.Equal(t, "written", f.Row(store.Claims, "a").Exists(), false)
}

// lossy applies the next commit and then loses its answer.
type lossy struct {
	store.Store
	lose bool
}

func (l *lossy) Commit(ctx context.Context, writes ...store.Write) error {
	err := l.Store.Commit(ctx, writes...)
	if l.lose {
		l.lose = false
		return fault.Unreachable(errors.New("the answer was lost"))
	}
	return err
}

func TestACommitWhoseAnswerIsLostHappensOnce(t *testing.T) {
	f := local.NewFirm(t)
	f.Auth = access.NewAuthenticator(&lossy{f.Store, true}, f.Auth.Options)
	caller := f.Caller()
	assert.Check(t, caller.Mutate(t.Context(), writing(store.Add(caller.Key(store.Tallies, "a"), map[string]int64{"n": 1}))))
	assert.Equal(t, "the count", f.Row(store.Tallies, "a").Counts["n"], 1)
}

func TestRevisionsOfOneRowAllCount(t *testing.T) {
	f := local.NewFirm(t)
	caller := f.Caller()
	revise := func(edits ...func(*[]int)) error {
		return caller.Mutate(t.Context(), func(c *access.Change) error {
			for _, edit := range edits {
				if err := access.Revise(t.Context(), c, c.Key(store.Claims, "list"), func(list *[]int) error { edit(list); return nil }); err != nil {
					return err
				}
			}
			return writing()(c)
		})
	}
	add, empty := func(list *[]int) { *list = append(*list, len(*list)) }, func(list *[]int) { *list = nil }
	var racing errgroup.Group
	for range 4 {
		racing.Go(func() error { return revise(add, add) })
	}
	assert.Check(t, racing.Wait())
	assert.Equal(t, "after a race", string(f.Row(store.Claims, "list").Data), "[0,1,2,3,4,5,6,7]")
	assert.Check(t, revise(empty, add))
	assert.Equal(t, "emptied and added to", string(f.Row(store.Claims, "list").Data), "[0]")
	assert.Check(t, revise(add, empty))
	assert.Equal(t, "an empty value has a row", f.Row(store.Claims, "list").Exists(), false)
}

func TestRowsSortAsTheyWereMadeWhateverAnotherClockSays(t *testing.T) {
	f := local.NewFirm(t)
	other, stopped := f.Another(), time.Now()
	f.Auth.Now = func() time.Time { return stopped }
	other.Auth.Now = func() time.Time { return stopped.Add(time.Hour) }
	last := ""
	for _, id := range []model.ID{"c", "b", "a"} {
		assert.Check(t, other.Owner.Mutate(t.Context(), writing()))
		assert.Check(t, f.Owner.Mutate(t.Context(), func(c *access.Change) error {
			order := c.NewRow(store.Claims, id).Order
			assert.Equal(t, "later than "+last, order > last, true)
			last = order
			return nil
		}))
	}
}
