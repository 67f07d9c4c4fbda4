// Command bench measures Aedifica and prints Markdown tables. docs/performance.md gives the method.
// It reads other processes' CPU time and memory from /proc, so it needs Linux.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"
)

const usage = `usage: scripts/bench [FLAG...] [SECTION...]

Sections (the default is operations, scale and cost):
  operations  every operation through each door, and the console's pages
  compare     against the Node.js server in tools/bench/node, on the Firestore emulator
  scale       more records, more positions, a PDF and an import
  cost        Firestore's reads and writes, and a monthly bill
  books       a 100 MB SAF-T, a job's summary as it ages, and the accountant's month
  memory      heavy loads at once, under a cap on memory
  search      finding and matching in small and large catalogs, on both stores
  autos       the 36th auto of a 3,000-line quote against its first
  answers     the overview and the reports, in a firm of one year and one of five
  soak        memory and goroutines under a long load

Flags:`

var sections = map[string]func(*bench) error{
	"operations": (*bench).operations,
	"compare":    (*bench).compare,
	"scale":      (*bench).scale,
	"cost":       (*bench).cost,
	"books":      (*bench).books,
	"memory":     (*bench).memory,
	"search":     (*bench).search,
	"autos":      (*bench).autos,
	"answers":    (*bench).answers,
	"soak":       (*bench).soak,
}

type options struct {
	bin            string
	records        int
	samples, calls int
	soakFor        time.Duration
	other          otherServer
}

func main() {
	log.SetFlags(log.Ltime)
	var o options
	flag.StringVar(&o.bin, "bin", ".cache/bench", "the `folder` with the aedifica and function programs")
	flag.IntVar(&o.records, "records", 100_000, "records in the large firm; half as many rows are imported")
	flag.IntVar(&o.samples, "samples", 15, "timed calls behind each median")
	flag.IntVar(&o.calls, "calls", 640, "compare: calls of each kind under load")
	flag.DurationVar(&o.soakFor, "soak", 10*time.Minute, "soak: its length")
	flag.StringVar(&o.other.dir, "other-dir", "functions/internal/tools/bench/node", "compare: the `folder` that the other server's commands run in")
	flag.StringVar(&o.other.http, "other-http", "node node_modules/.bin/functions-framework --target=mcp", "compare: the `command` that serves MCP at 127.0.0.1:$PORT/mcp")
	flag.StringVar(&o.other.stdio, "other-stdio", "node stdio.js", "compare: the `command` that serves MCP on stdio as $AEDIFICA_API_KEY")
	flag.StringVar(&o.other.keys, "other-keys", "node keys.js", "compare: the `command` that makes a firm and prints as many keys as its last argument says")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"operations", "scale", "cost"}
	}
	for _, name := range names {
		if sections[name] == nil {
			log.Fatalf("%q is no section; flags come first (see -h)", name)
		}
	}
	if o.samples < 1 || o.calls < callers || o.records < 3000 || o.soakFor <= 0 {
		log.Fatalf("give at least 1 sample, %d calls, 3000 records, and a soak of some length", callers)
	}
	if err := run(o, names); err != nil {
		log.Fatal(err)
	}
}

func run(o options, names []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	b, err := newBench(ctx, o)
	if err != nil {
		return err
	}
	defer b.undoTo(0)
	for _, name := range names {
		log.Println("running", name)
		if err := b.section(sections[name]); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	log.Println("done")
	return nil
}
