package main

import (
	"cmp"
	"context"
	"net/http/httptest"
	"os"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/tools/workload"
)

const soakReadings = 10

// soak loops over every operation through MCP and REST, on both stores. The
// servers run in this process, where their heap and goroutines can be read.
func (b *bench) soak() error {
	host, err := b.firestore()
	if err != nil {
		return err
	}
	var firms []served
	for _, env := range [][]string{b.newLocalStore(), b.newLocalStore(), onFirestore(host), onFirestore(host)} {
		firm, err := b.generate(env, workload.Size{Jobs: 1}, nil)
		if err != nil {
			return err
		}
		server := httptest.NewServer(firm.App.Handler(app.Functions...))
		b.later(server.Close)
		firms = append(firms, served{firm, b.door(server.URL, firm.Key)})
	}
	table("Soak", "Time", "Calls", "Live heap, MiB", "Resident, MiB", "Goroutines", "Open files")
	var calls atomic.Int64
	began := time.Now()
	for range soakReadings {
		period, cancel := context.WithTimeout(b.ctx, b.soakFor/soakReadings)
		var group errgroup.Group
		for _, firm := range firms {
			group.Go(func() error { return firm.churn(period, &calls) })
		}
		err := group.Wait()
		cancel()
		if err == nil {
			err = soakReading(time.Since(began), int(calls.Load()))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// churn makes whole rounds of calls until the period ends.
func (s served) churn(period context.Context, calls *atomic.Int64) error {
	for period.Err() == nil {
		trials := []trial{s.pdf(20)}
		for _, op := range s.App.Runner.Ops {
			trials = append(trials, s.asTool(s.web.mcp(), op.Name), s.asRoute(op))
		}
		for _, prepare := range slices.DeleteFunc(trials, func(t trial) bool { return t == nil }) {
			if err := prepare()(); err != nil {
				// A sample that could not be made is the cause.
				return cmp.Or(s.Err(), err)
			}
			calls.Add(1)
		}
	}
	return s.Err()
}

// soakReading is taken between calls, so that it shows only what they left behind.
func soakReading(elapsed time.Duration, calls int) error {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	resident, err := residentMiB(os.Getpid(), "VmRSS")
	if err != nil {
		return err
	}
	files, err := os.ReadDir("/proc/self/fd")
	row(elapsed.Round(time.Second).String(), grouped(calls), figure(float64(memory.HeapAlloc)/(1<<20)), figure(resident),
		grouped(runtime.NumGoroutine()), grouped(len(files)))
	return err
}
