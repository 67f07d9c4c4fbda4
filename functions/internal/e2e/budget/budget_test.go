// Package budget_test holds every operation to what it may cost the store. Counts are tested here; times belong to scripts/bench.
package budget_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/record"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/tools/workload"
)

// allowedTrips is one round trip to authenticate and count, one more for a read, and two more for a write.
// What has positions or a summary may take another two.
func allowedTrips(op *ops.Op) int {
	trips := 3
	switch {
	case op.Name == "whoami", op.Name == "calculate_totals":
		return 1
	case op.Name == "list_messages", op.Name == "list_assignments", op.Name == "list_time_entries", op.Name == "list_purchases", op.Name == "get_time_entry":
		// Names, and the warnings on hours, are read from the rows that the records lead to.
		return 3
	case op.Name == "get_payment", op.Name == "update_payment":
		// The invoice is the one that the stored payment names.
		return record.Choose(op.ReadOnly, 3, 4)
	case op.Name == "update_assignment", op.Name == "update_time_entry":
		// Clashes are looked for on the days that the stored record gives.
		return 4
	case op.Name == "adjust_prices":
		// An unfinished adjustment is looked for, and then the items.
		return 4
	case op.Name == "get_report", op.Name == "get_overview":
		// What is open, its sums, and names.
		return 4
	case op.ReadOnly:
		trips = 2
	}
	for _, heavier := range []string{"document", "quote", "invoice", "extra", "positions", "get_project", "list_projects"} {
		if strings.Contains(op.Name, heavier) {
			return trips + 2
		}
	}
	return trips
}

// measure runs a call until its trips are within limit. A busy machine can make
// calls that go together look sequential, and never the reverse, so each try holds them longer.
func measure(meter *workload.Meter, limit int, prepare func() func()) (used workload.Usage) {
	for hold := 2 * time.Millisecond; hold < time.Second; hold *= 4 {
		if used = meter.Measure(hold, prepare()); used.Trips <= limit {
			break
		}
	}
	return used
}

func sampleOf(firm *workload.Firm, op *ops.Op) func() func() {
	return func() func() {
		args := firm.Sample(op.Name)
		return func() { firm.Call(op.Name, args) }
	}
}

// eachMetered runs a test on both stores, each with a meter of its own.
func eachMetered(t *testing.T, test func(*testing.T, *kit.World, *workload.Meter)) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T, ...kit.Config) *kit.World{"sqlite": kit.OnSQLite, "firestore": kit.OnEmulators} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			meter := &workload.Meter{}
			test(t, start(t, kit.Config{Wrap: meter.Wrap}), meter)
		})
	}
}

func TestEveryOperationKeepsToItsRoundTrips(t *testing.T) {
	eachMetered(t, func(t *testing.T, w *kit.World, meter *workload.Meter) {
		firm := kit.Must(workload.Generate(t.Context(), w.App, workload.Size{Jobs: 2, Listed: 2}))(t)
		for _, op := range w.App.Runner.Ops {
			used := measure(meter, allowedTrips(op), sampleOf(firm, op))
			kit.Check(t, firm.Err())
			if used.Trips > allowedTrips(op) {
				t.Errorf("%s takes %d round trips, and may take %d", op.Name, used.Trips, allowedTrips(op))
			}
			if op.ReadOnly && used.Writes != 1 {
				t.Errorf("%s makes %d writes, and may only count the request", op.Name, used.Writes)
			}
		}
	})
}

func TestTheDoorsAuthenticateOnceAndAlways(t *testing.T) {
	eachMetered(t, func(t *testing.T, w *kit.World, meter *workload.Meter) {
		f := w.NewFirm(t)
		kit.Equal(t, "a key's first use, which is also stamped", measure(meter, 3, func() func() {
			f.Client = f.NewClient(access.Read)
			return func() { f.Call("whoami", "{}") }
		}), workload.Usage{Trips: 3, Reads: 4, Writes: 2, Deletes: 1})
		for door, call := range map[string]func(){
			"tools/call": func() { f.Call("whoami", "{}") },
			"tools/list": func() { f.RPC("tools/list", "{}") },
			"REST":       func() { f.Do(http.MethodGet, "/v1/whoami", "") },
		} {
			// The organization, the membership and the key; and the count.
			kit.Equal(t, door, measure(meter, 1, func() func() { return call }), workload.Usage{Trips: 1, Reads: 3, Writes: 1})
		}
	})
}

func TestAWrongSecretCostsNoWrite(t *testing.T) {
	eachMetered(t, func(t *testing.T, w *kit.World, meter *workload.Meter) {
		f := w.NewFirm(t)
		f.Call("whoami", "{}")
		lookup := workload.Usage{Trips: 1, Reads: 1}
		for secret, want := range map[string]workload.Usage{
			f.Key[:len(f.Key)-1] + "_":                 lookup,
			access.NewSecret(access.AccessTokenPrefix): lookup,
			"not a secret of ours":                     {},
		} {
			for _, path := range []string{"/mcp", "/v1/contacts"} {
				stranger := &kit.Client{T: t, URL: w.URL, Key: secret}
				kit.Equal(t, path, meter.Measure(0, func() {
					kit.Equal(t, "status", stranger.Do(http.MethodPost, path, "{}").Status, http.StatusUnauthorized)
				}), want)
			}
		}
	})
}

// A row is a Firestore document, so SQLite gives the same counts, and fills sooner.
func TestTenTimesTheDataCostsNoMore(t *testing.T) {
	t.Parallel()
	meter := &workload.Meter{}
	w := kit.OnSQLite(t, kit.Config{Wrap: meter.Wrap})
	small := kit.Must(workload.Generate(t.Context(), w.App, workload.Small))(t)
	large := kit.Must(workload.Generate(t.Context(), w.App, workload.Size{Jobs: 10 * workload.Small.Jobs, Listed: 10 * workload.Small.Listed}))(t)
	for _, op := range w.App.Runner.Ops {
		if op.Name == "get_overview" {
			// It reads all open work, of which the larger firm has more. The answers' own tests age a firm.
			continue
		}
		few, many := meter.Measure(0, sampleOf(small, op)()), meter.Measure(0, sampleOf(large, op)())
		if many.Reads > few.Reads || many.Writes > few.Writes {
			// One save in several merges the search index, so never two in a row.
			many = meter.Measure(0, sampleOf(large, op)())
		}
		if many.Reads > few.Reads || many.Writes > few.Writes {
			t.Errorf("%s grows from %+v to %+v", op.Name, few, many)
		}
	}
	kit.Check(t, small.Err())
	kit.Check(t, large.Err())
}

func TestChangingOneLineWritesAsLittleInALongDocument(t *testing.T) {
	t.Parallel()
	meter := &workload.Meter{}
	firm := kit.Must(workload.Generate(t.Context(), kit.OnSQLite(t, kit.Config{Wrap: meter.Wrap}).App, workload.Size{Jobs: 1}))(t)
	for _, positions := range []int{20, 2000} {
		args := firm.LineEdit(firm.Quote(positions))
		used := meter.Measure(0, func() { firm.Call("update_draft_positions", args) })
		kit.Check(t, firm.Err())
		kit.Equal(t, "the count, the header, its version, one chunk and the audit event", used.Writes, 5)
	}
}
