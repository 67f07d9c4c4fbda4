package ops

import "github.com/aedifica/aedifica/functions/internal/office/crew"

func hoursOps() []*Op {
	logs := Creates
	logs.advice = " One idempotencyKey for the whole call, the same key on a retry."
	return []*Op{
		Define(logs, About{
			"log_hours", "Log a crew's hours", standard, "/v1/time-entries/batches",
			"Record the same hours for each member on each date, such as a crew's week; up to 500 entries. " +
				"Give the person url, where they approve the whole week; no request is needed.",
		}, creating(crew.LogHours)),
	}
}
