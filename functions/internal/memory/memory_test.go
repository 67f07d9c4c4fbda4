package memory_test

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/memory"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

const mib = 1 << 20

func TestHeavyRequestsWaitAndLightOnesGoOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := memory.NewPool(30*mib, time.Second)
		first, endFirst := pool.Begin(t.Context())
		assert.Check(t, memory.Need(first, 100*mib))

		light, endLight := pool.Begin(t.Context())
		assert.Check(t, memory.Reading(light, 100_000))
		endLight()

		refused, endRefused := pool.Begin(t.Context())
		err := memory.Need(refused, 10*mib)
		assert.Equal(t, "told when to come back", fault.Is(err, fault.Unavailable) && fault.From(err).RetryAfter > 0, true)
		endRefused()

		waiting, endWaiting := pool.Begin(t.Context())
		defer endWaiting()
		time.AfterFunc(time.Second/2, endFirst)
		assert.Check(t, memory.Need(waiting, 10*mib))
	})
}

func TestASeriesOfJobsHoldsOnlyItsLargest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := memory.NewPool(30*mib, time.Second)
		first, endFirst := pool.Begin(t.Context())
		defer endFirst()
		assert.Check(t, memory.Need(first, 5*mib))
		series, endSeries := pool.Begin(t.Context())
		defer endSeries()
		for range 100 {
			assert.Check(t, memory.NeedForEach(series, 10*mib))
		}
		assert.Equal(t, "a job too large for what is left", fault.Is(memory.NeedForEach(series, 26*mib), fault.Unavailable), true)
	})
}

func TestRequestsThatGrowAllFinishWithinThePoolAndOneJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := memory.NewPool(60*mib, time.Hour)
		var (
			mu         sync.Mutex
			held, peak int
			requests   sync.WaitGroup
		)
		note := func(bytes int) {
			mu.Lock()
			defer mu.Unlock()
			held += bytes
			peak = max(peak, held)
		}
		for range 40 {
			requests.Go(func() {
				ctx, end := pool.Begin(t.Context())
				defer end()
				for range 3 {
					assert.Equal(t, "admitted", memory.Need(ctx, 10*mib), nil)
					note(10 * mib)
					time.Sleep(time.Second)
				}
				note(-30 * mib)
			})
		}
		requests.Wait()
		assert.Equal(t, "they ran together, and within bounds", peak > 30*mib && peak <= 90*mib, true)
	})
}

func TestWhatIsBuiltFromReadsIsChargedOnceAndWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := memory.NewPool(96*mib, time.Second)
		first, endFirst := pool.Begin(t.Context())
		defer endFirst()
		assert.Check(t, memory.Need(first, 5*mib))
		loading, endLoading := pool.Begin(t.Context())
		defer endLoading()
		assert.Check(t, memory.Reading(loading, 10*mib))
		assert.Check(t, memory.Building(loading, 91*mib))
		assert.Check(t, memory.Reading(loading, mib))
		assert.Equal(t, "past the pool", fault.Is(memory.Building(loading, 92*mib), fault.Unavailable), true)
	})
}
