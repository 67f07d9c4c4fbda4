package app

import (
	"cmp"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/aedifica/aedifica/functions/internal/memory"
)

const (
	memoryVariable = "AEDIFICA_MEMORY_MIB"
	// heavyPatience is how long heavy work waits for room.
	heavyPatience = 5 * time.Second
	// mostHeavyMiB is enough to keep a function's one CPU busy. More would only raise its peak.
	mostHeavyMiB = 96
)

// MemoryMiB is what the function is deployed with.
func (f Function) MemoryMiB() int {
	if f == API {
		return 1024
	}
	return 512
}

// FunctionCPUs is what each function is deployed with.
const FunctionCPUs = 1

// LimitThreads fits the scheduler to a function's CPUs, unless GOMAXPROCS says otherwise.
// Go would take two at least, and the second would spend the one CPU on looking for work.
func LimitThreads() {
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(FunctionCPUs)
	}
}

// LimitMemory has the garbage collector work harder before the process nears its memory, unless GOMEMLIMIT says otherwise.
func (s Settings) LimitMemory() {
	if s.MemoryMiB > 0 && os.Getenv("GOMEMLIMIT") == "" {
		// The rest is for the program's own pages, and for what is allocated during a collection.
		debug.SetMemoryLimit(int64(s.MemoryMiB) << 20 * 6 / 10)
	}
}

// CollectSooner is for a process whose heap is mostly data that stays, such as a large index.
// The usual doubling between collections would be only waste there. GOGC overrules it.
var CollectSooner = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(35)
	}
})

func (s Settings) heavyPool() *memory.Pool {
	return memory.NewPool(min(cmp.Or(s.MemoryMiB, API.MemoryMiB())/5, mostHeavyMiB)<<20, heavyPatience)
}

// indexBytes is what search indexes may keep: with the pool's fifth, the memory limit.
func (s Settings) indexBytes() int { return s.MemoryMiB << 20 * 2 / 5 }
