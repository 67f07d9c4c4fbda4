package faults_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// state is a record as a register.
type state struct {
	version int64
	value   string
}

// register says how to read and write one value in a kind of record.
type register struct{ create, get, update, list, data, path string }

// The quote's value is in its lines, which are rows apart from its version.
var registers = []register{
	{"create_contact", "get_contact", "update_contact", "list_contacts", `{"name":%q}`, "name"},
	{"create_catalog_item", "get_catalog_item", "update_catalog_item", "list_catalog_items", `{"type":"services","name":"Work","code":%q}`, "code"},
	{"create_quote_draft", "get_quote", "update_draft_positions", "", `{"editor":{"positions":[{"title":%q}]}}`, "editor.positions.0.title"},
}

func (r register) stateOf(record gjson.Result) state {
	return state{record.Get("version").Int(), record.Get(r.path).Str}
}

// answer is what a call gave. Its input is the state that an update wants, or none for a read.
type answer struct {
	state
	code fault.Code
}

var versioned = porcupine.Model{
	Init: func() any { return state{1, "first"} },
	Step: func(before, input, output any) (bool, any) {
		now, want, got := before.(state), input.(state), output.(answer)
		switch {
		case want == state{}:
			return got.code == fault.Unavailable || got == answer{state: now}, now
		case want.version == now.version+1:
			return got.code == fault.Unavailable || got == answer{state: want}, want
		default:
			return got.code == fault.Unavailable || got.code == fault.VersionConflict, now
		}
	},
}

// visit makes one client's calls, and returns their history for each register.
func visit(t *testing.T, door *mcp.ClientSession, client int, ids []string, epoch time.Time) [][]porcupine.Operation {
	random, histories := seeded(client), make([][]porcupine.Operation, len(registers))
	seen := slices.Repeat([]int64{1}, len(registers))
	for n := range 25 {
		i := random.IntN(len(registers))
		r := registers[i]
		call := func(want state, tool, args, path string) {
			began := time.Since(epoch)
			outcome := kit.TryIn(t, door, tool, args)
			ended, got := time.Since(epoch), answer{r.stateOf(outcome.Value.Get(path)), outcome.Code}
			if outcome.Code == fault.Unavailable {
				// It may take effect at any later time.
				ended = math.MaxInt64
			}
			seen[i] = max(seen[i], got.version)
			histories[i] = append(histories[i], porcupine.Operation{ClientId: client, Input: want, Output: got, Call: int64(began), Return: int64(ended)})
		}
		switch way := random.IntN(4); {
		case way == 0 && r.list != "":
			call(state{}, r.list, `{}`, "items.0")
		case way < 3:
			call(state{}, r.get, `{"id":"`+ids[i]+`"}`, "@this")
		}
		want := state{seen[i] + 1, fmt.Sprintf("v%d-%d", client, n)}
		call(want, r.update, fmt.Sprintf(`{"id":%q,"version":%d,"patch":`+r.data+`}`, ids[i], seen[i], want.value), "@this")
	}
	return histories
}

func TestThreeProcessesOnOneStoreAreLinearizable(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		doors := []*mcp.ClientSession{kit.Stdio(t, w.Env("AEDIFICA_API_KEY="+f.Key))}
		for range 2 {
			doors = append(doors, (&kit.Client{T: t, URL: kit.Serve(t, w.Env()).URL, Key: f.Key}).Official())
		}
		var ids []string
		for _, r := range registers {
			args := kit.Fresh(r.data)
			made := kit.Together(len(doors), func(i int) string { return kit.ID(kit.TryIn(t, doors[i], r.create, args, "first").Value) })
			kit.Equal(t, "records made by one key through every door", len(slices.Compact(made)), 1)
			ids = append(ids, made[0])
		}
		epoch := time.Now()
		visits := kit.Together(2*len(doors), func(i int) [][]porcupine.Operation { return visit(t, doors[i%len(doors)], i, ids, epoch) })
		for i, r := range registers {
			var history []porcupine.Operation
			for _, histories := range visits {
				history = append(history, histories[i]...)
			}
			if !porcupine.CheckOperations(versioned, history) {
				t.Errorf("the history of %s is not linearizable: %+v", r.update, history)
			}
			kit.Equal(t, "some updates raced", slices.ContainsFunc(history, func(op porcupine.Operation) bool {
				return op.Output.(answer).code == fault.VersionConflict
			}), true)
			now := int64(time.Since(epoch))
			stale := porcupine.Operation{Input: state{}, Output: answer{state: versioned.Init().(state)}, Call: now, Return: now}
			kit.Equal(t, "the check would pass a stale read", porcupine.CheckOperations(versioned, append(history, stale)), false)
		}
		f.Sound()
	})
}

// counter is a sum that each write raises by one. An operation's input says whether it is a write; a read's output is the sum.
var counter = porcupine.Model{
	Init: func() any { return 0 },
	Step: func(before, input, output any) (bool, any) {
		if input.(bool) {
			return true, before.(int) + 1
		}
		return output == before, before
	},
}

func TestSumsAndSearchAreLinearizableAcrossProcesses(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w, 1)
		a, c := j.accounts, j.clerks[0]
		doors := []*kit.Client{j.Client, j.at(kit.Serve(t, w.Env()).URL), j.at(kit.Serve(t, w.Env()).URL)}
		byID := func(id string) string { return `{"id":"` + id + `"}` }
		making := func(kind int) func() *errand { return func() *errand { return c.accountErrand(kind) } }
		for _, sum := range []struct {
			write            func() *errand
			read, args, path string
			// The value at path is from + each * the number of writes.
			from, each float64
		}{
			{making(paying), "get_document", byID(a.invoice), "balance.paid", 0, 1},
			{making(measuring), "get_document", byID(a.quote), "editor.positions.0.left", quoted, -1},
			{making(loggingHours), "get_project", byID(a.project), "summary.minutesBooked", 0, 2},
			{making(raisingPrices), "get_catalog_item", byID(a.records[len(a.records)-1]), "unitPrice", 1000, 0.1},
			{newGravel, "search_catalog", `{"query":"gravel","limit":50}`, "items.#", 0, 1},
		} {
			epoch := time.Now()
			histories := kit.Together(len(doors), func(client int) (history []porcupine.Operation) {
				for n := range 10 {
					op := porcupine.Operation{ClientId: client, Input: n%2 == 0, Call: int64(time.Since(epoch))}
					tool, args := sum.read, sum.args
					if n%2 == 0 {
						e := sum.write()
						tool, args = e.tool, e.args
					}
					eventually(t, func() string {
						outcome := attempt(doors[client], tool, args)
						op.Output = int(math.Round((outcome.Value.Get(sum.path).Float() - sum.from) / sum.each))
						if outcome.Code != "" && outcome.Code != fault.Unavailable {
							t.Errorf("%s: %s", tool, outcome.Message)
						}
						return outcome.Message
					})
					op.Return = int64(time.Since(epoch))
					history = append(history, op)
				}
				return history
			})
			if history := slices.Concat(histories...); !porcupine.CheckOperations(counter, history) {
				t.Errorf("the history of %s is not linearizable: %+v", sum.path, history)
			}
		}
		j.Sound()
	})
}

func newGravel() *errand {
	return &errand{tool: "create_catalog_item", args: kit.Fresh(`{"type":"materials","name":"Gravel"}`)}
}
