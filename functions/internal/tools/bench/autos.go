package main

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/tools/workload"
)

const (
	autoLines    = 3000
	autoMonths   = 36
	autoJobs     = 5
	mostSlowdown = 1.5
)

// autoCost is what drafting and finalizing one auto took.
type autoCost struct {
	cpu, mebibytes float64
	workload.Usage
}

// autos bills a large quote month by month, and compares its last auto with its first.
func (b *bench) autos() error {
	var meter workload.Meter
	firm, err := b.generate(b.newLocalStore(), workload.Size{Jobs: 1, Listed: 1}, meter.Wrap)
	if err != nil {
		return err
	}
	table(fmt.Sprintf("Drafting and finalizing an auto of a %s-line quote", grouped(autoLines)),
		"Each auto bills", "Auto", "CPU, ms", "Allocated, MiB", "Reads", "Writes", "CPU against the first")
	for _, manner := range []struct {
		name   string
		fields func(month int) string
	}{
		{"The next 83 lines", nextLines},
		{"2.5% of every line", func(int) string { return `"percent":"2.5"` }},
	} {
		var first, last []autoCost
		for range autoJobs {
			quote := firm.Quote(autoLines)
			firm.Issue(quote, model.Accepted)
			firm.Issue(firm.Create("create_invoice_draft", `{"sourceDocumentId":"`+quote+`","advancePercent":"10"}`))
			for month := range autoMonths {
				cost, err := measureAuto(firm, &meter, `{"sourceDocumentId":"`+quote+`",`+manner.fields(month)+`}`)
				switch {
				case err != nil:
					return err
				case month == 0:
					first = append(first, cost)
				case month == autoMonths-1:
					last = append(last, cost)
				}
			}
		}
		ratio := middleCost(last).cpu / middleCost(first).cpu
		middleCost(first).print(manner.name, "1st", "")
		middleCost(last).print("", "36th", fmt.Sprintf("%.2fx (%s)", ratio, verdict("at most "+times(mostSlowdown), ratio <= mostSlowdown)))
	}
	return nil
}

// nextLines measures half of each item in one month's stretch of the quote, where every twentieth line is a section.
func nextLines(month int) string {
	const stretch = autoLines / autoMonths
	var rows []string
	for n := month * stretch; n < (month+1)*stretch; n++ {
		if n%20 != 0 {
			rows = append(rows, fmt.Sprintf(`{"ref":"%d.%d","cumulativePercent":"50"}`, 1+n/20, n%20))
		}
	}
	return `"measured":[` + strings.Join(rows, ",") + `]`
}

func measureAuto(firm *workload.Firm, meter *workload.Meter, data string) (cost autoCost, err error) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	began, err := cpuTime(os.Getpid())
	if err != nil {
		return cost, err
	}
	cost.Usage = meter.Measure(0, func() { firm.Issue(firm.Create("create_invoice_draft", data)) })
	ended, err := cpuTime(os.Getpid())
	runtime.ReadMemStats(&after)
	cost.cpu, cost.mebibytes = milliseconds(ended-began), float64(after.TotalAlloc-before.TotalAlloc)/(1<<20)
	return cost, cmp.Or(firm.Err(), err)
}

func middleCost(costs []autoCost) autoCost {
	return slices.SortedFunc(slices.Values(costs), func(a, b autoCost) int { return cmp.Compare(a.cpu, b.cpu) })[len(costs)/2]
}

func (c autoCost) print(manner, auto, verdict string) {
	row(manner, auto, figure(c.cpu), figure(c.mebibytes), strconv.Itoa(c.Reads), strconv.Itoa(c.Writes), verdict)
}
