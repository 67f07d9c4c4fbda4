package access

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"reflect"

	"github.com/aedifica/aedifica/functions/internal/store"
)

// Gatherer collects from all the saves of a change, and writes once for them all.
type Gatherer interface {
	// Flush adds to the change what it has collected since the last Flush.
	Flush(*Change)
	// Committed runs once the change is stored. Nothing that it does can fail the change.
	Committed(context.Context, *Tenant)
}

// Gather returns the attempt's gatherer of a type, which is empty at first.
func Gather[T any, P interface {
	*T
	Gatherer
}](c *Change) P {
	for _, gatherer := range c.gatherers {
		if found, is := gatherer.(P); is {
			return found
		}
	}
	made := P(new(T))
	c.gatherers = append(c.gatherers, made)
	return made
}

func (c *Change) flush() {
	for _, gatherer := range c.gatherers {
		gatherer.Flush(c)
	}
}

func (c *Change) committed(ctx context.Context) {
	for _, gatherer := range c.gatherers {
		gatherer.Committed(ctx, c.Tenant)
	}
}

// Rearrange commits writes to derived rows that leave their meaning as it was, and so need no audit event.
func (t *Tenant) Rearrange(ctx context.Context, writes ...store.Write) error {
	c := t.begin()
	for _, write := range writes {
		if declaration, _ := write.Row.Key.Collection.Declared(); !declaration.Derived {
			return fmt.Errorf("access: %s is not derived", write.Row.Key.Collection)
		}
		c.Write(write)
	}
	for _, guard := range t.guards {
		c.Write(store.Guard(guard))
	}
	if err := c.permitted(); err != nil {
		return err
	}
	return t.auth.db.Commit(ctx, c.writes...)
}

// CacheOf returns this instance's one value of a type, which all its tenants share. create makes it.
func CacheOf[T any](t *Tenant, create func() *T) *T {
	key := reflect.TypeFor[T]()
	cache, made := t.auth.caches.Load(key)
	if !made {
		cache, _ = t.auth.caches.LoadOrStore(key, create())
	}
	return cache.(*T)
}

// HoldsMuch says that a cache has become most of the process's heap.
func (t *Tenant) HoldsMuch() {
	if t.auth.HoldsMuch != nil {
		t.auth.HoldsMuch()
	}
}

// MostCached is the bytes that a cache may hold between requests.
func (t *Tenant) MostCached() int { return cmp.Or(t.auth.MostCached, math.MaxInt) }
