package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/tools/storeproxy"
	"github.com/aedifica/aedifica/functions/internal/tools/workload"
)

const (
	callers    = 8
	addedDelay = 10 * time.Millisecond
	starts     = 7
)

// otherServer is the commands of the server to compare with. They are split at spaces, and run without a shell.
type otherServer struct{ dir, http, stdio, keys string }

// compare runs the mcp function and another server in turn, on one emulator.
func (b *bench) compare() error {

	host, err := b.firestore()
	if err != nil {
		return err
	}
	sides, err := b.sides(host)
	if err != nil {
		return err
	}
	// Load comes first, and warms the emulator for the timed calls.
	var cpu [2][]float64
	var memory [2]float64
	for i, side := range sides {
		log.Println("loading", side.http.line[0])
		if cpu[i], memory[i], err = b.load(side, host); err != nil {
			return err
		}
	}
	// New firms, since the emulator scans a whole collection for each query.
	if sides, err = b.sides(host); err != nil {
		return err
	}
	latency, err := b.latency(sides, host)
	if err != nil {
		return err
	}
	start, err := b.startUp(sides, host)
	if err != nil {
		return err
	}
	table("Beside the other server", "Measure", "Other", "Aedifica", "Ratio", "Target")
	comparedCalls("Latency", latency, 4, 2.5)
	comparedCalls("CPU", cpu, 15, 8)
	last := len(comparedTools)
	compared("CPU, `tools/list`, ms", cpu[0][last], cpu[1][last], 3)
	compared("Start to first answer, HTTP, ms", start[0], start[1], 20)
	compared("Start to first answer, stdio, ms", start[2], start[3], 20)
	compared("Peak memory under load, MiB", memory[0], memory[1], 5)
	return nil
}

func compared(name string, theirs, ours, target float64) {
	judged := ""
	if target > 0 {
		judged = verdict(fmt.Sprintf("%gx", target), theirs/ours >= target)
	}
	row(name, figure(theirs), figure(ours), times(theirs/ours), judged)
}

func comparedCalls(measure string, ms [2][]float64, meanTarget, eachTarget float64) {
	for i, tool := range comparedTools {
		compared(measure+", "+code(tool)+", ms", ms[0][i], ms[1][i], eachTarget)
	}
	n := len(comparedTools)
	compared("**"+measure+", geometric mean, ms**", geometricMean(ms[0][:n]), geometricMean(ms[1][:n]), meanTarget)
}

// side is one of the two servers, with a firm that has a key for each caller.
type side struct {
	http, stdio program
	keys        []string
}

// on returns the program as it runs against the store at host.
func (p program) on(host string) program {
	p.env = slices.Concat(p.env, onFirestore(host))
	return p
}

// sides returns the other server and then ours, each with a new firm.
func (b *bench) sides(host string) (sides [2]side, err error) {
	firm, err := b.generate(onFirestore(host), workload.Size{}, nil)
	if err != nil {
		return sides, err
	}
	ours := side{http: program{b.dir, []string{filepath.Join(b.bin, "function")}, []string{"FUNCTION_TARGET=mcp"}}, stdio: b.aedifica(nil, "mcp")}
	for range callers {
		ours.keys = append(ours.keys, firm.NewKey(access.Standard))
	}
	caller, err := firm.App.Auth.Authenticate(b.ctx, ours.keys[0])
	if err != nil {
		return sides, errors.Join(firm.Err(), err)
	}
	tools, err := firm.App.Runner.ToolboxOf(caller).Tools(b.ctx)
	toolsFile := filepath.Join(b.dir, "tools.json")
	if err = errors.Join(err, os.WriteFile(toolsFile, tools, 0o600)); err != nil {
		return sides, err
	}
	other := func(line string) program {
		return program{b.other.dir, strings.Fields(line), []string{"TOOLS_FILE=" + toolsFile}}
	}
	command := b.command(other(b.other.keys + " " + strconv.Itoa(callers)).on(host))
	command.Stderr = os.Stderr
	printed, err := command.Output()
	theirs := side{other(b.other.http), other(b.other.stdio), strings.Fields(string(printed))}
	if err == nil && len(theirs.keys) != callers {
		err = fmt.Errorf("-other-keys printed %d keys, not %d", len(theirs.keys), callers)
	}
	return [2]side{theirs, ours}, err
}

// latency returns each side's median for each tool, with one caller and a distant store.
func (b *bench) latency(sides [2]side, host string) (ms [2][]float64, err error) {
	defer b.undoTo(len(b.undo))
	proxy, err := storeproxy.Start(b.ctx, host, addedDelay)
	if err != nil {
		return ms, err
	}
	var assistants [2]*assistant
	for i, side := range sides {
		_, crowd, err := b.serveSide(side, proxy.Addr)
		if err != nil {
			return ms, err
		}
		assistants[i] = crowd[0]
	}
	for _, tool := range comparedTools {
		middles, err := medians(2*b.samples, assistants[0].trial(tool), assistants[1].trial(tool))
		if err != nil {
			return ms, err
		}
		ms[0], ms[1] = append(ms[0], middles[0]), append(ms[1], middles[1])
	}
	return ms, nil
}

// startUp returns the medians from starting a process to its answer to whoami: both sides on HTTP, then on stdio.
func (b *bench) startUp(sides [2]side, host string) ([]float64, error) {
	defer b.undoTo(len(b.undo))
	running := len(b.undo)
	cold := func(open func() (rpc, error)) trial {
		return func() func() error {
			b.undoTo(running)
			return func() error {
				door, err := open()
				if err == nil {
					_, err = door.tool("whoami", "{}")
				}
				return err
			}
		}
	}
	trials := make([]trial, 2*len(sides))
	for i, side := range sides {
		trials[i] = cold(func() (rpc, error) {
			s, err := b.serve(side.http.on(host))
			return b.door(s.url, side.keys[0]).mcp(), err
		})
		trials[len(sides)+i] = cold(func() (rpc, error) { return b.stdio(side.stdio.on(host), side.keys[0]) })
	}
	return medians(starts, trials...)
}
