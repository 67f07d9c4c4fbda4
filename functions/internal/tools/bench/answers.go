package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/aedifica/aedifica/functions/internal/tools/workload"
)

// answers asks every question of two firms with the same open work, one five times as old as the other.
func (b *bench) answers() error {
	const teams, documentsAJob = 4, 4
	var (
		firms  [2]*workload.Firm
		meters [2]workload.Meter
		// The default of 100,000 records gives 250 days a year.
		past = workload.Past{DaysAYear: min(365, b.records/400), Teams: teams}
	)
	past.OpenDays = min(10, past.DaysAYear)
	for i, years := range []int{1, 5} {
		past.Years = years
		log.Printf("generating %d jobs", past.Jobs())
		var err error
		if firms[i], err = b.generate(b.newLocalStore(), workload.Size{Jobs: 1}, meters[i].Wrap); err != nil {
			return err
		}
		firms[i].Live(past)
	}
	table(fmt.Sprintf("Answers in a firm of five years (%s documents, %s time entries), in process on SQLite",
		grouped(documentsAJob*past.Jobs()), grouped(workload.TeamSize*past.Jobs())),
		"Question", "Median ms", "CPU ms", "Documents read", "In a firm of one year", "Target")
	for _, question := range firms[1].Questions() {
		var reads [2]int
		for i, firm := range firms {
			reads[i] = meters[i].Measure(0, func() { firm.Call(question.Tool, question.Args) }).Reads
		}
		before, _ := cpuTime(os.Getpid())
		middles, err := medians(b.samples, ready(func() error { firms[1].Call(question.Tool, question.Args); return firms[1].Err() }))
		after, failure := cpuTime(os.Getpid())
		if err = errors.Join(firms[0].Err(), err, failure); err != nil {
			return err
		}
		row(question.Name, figure(middles[0]), figure(milliseconds(after-before)/float64(b.samples+1)), strconv.Itoa(reads[1]), strconv.Itoa(reads[0]),
			verdict("30 ms, 1.5x", middles[0] < 30 && 2*reads[1] <= 3*reads[0]))
	}
	return nil
}
