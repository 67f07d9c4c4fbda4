package projects

import "github.com/aedifica/aedifica/functions/internal/record"

// UnbilledIn returns the cents by which a tally of a project changes the work that is agreed and not yet billed.
func UnbilledIn(tally record.Tally) int64 {
	return tally.Sums[sumQuoted] + tally.Sums[sumExtras] - tally.Sums[sumConsumed]
}
