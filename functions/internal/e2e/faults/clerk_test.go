// Package faults_test kills the server, breaks its network and fills its disk, and then checks the books.
package faults_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

var seed = flag.Uint64("seed", 1, "chooses the writes and the faults")

func seeded(stream int) *rand.Rand { return rand.New(rand.NewPCG(*seed, uint64(stream))) }

// attempt calls a tool on a server that may be gone, which is unavailable too.
func attempt(c *kit.Client, tool, args string, headers ...string) kit.Outcome {
	response, err := c.Send(http.MethodPost, wire.CallPath, callBody(tool, args), headers...)
	if err != nil {
		return kit.Outcome{Code: fault.Unavailable, Message: err.Error()}
	}
	answer := response.JSON()
	if value := answer.Get("structuredContent"); value.Exists() {
		return kit.Outcome{Value: value}
	}
	if answer.Get("isError").Bool() {
		answer = gjson.Parse(answer.Get("content.0.text").Str)
	}
	if !answer.Get("error.code").Exists() {
		return kit.Outcome{Code: fault.Internal, Message: response.Body}
	}
	return kit.Outcome{Code: fault.Code(answer.Get("error.code").Str), Message: answer.Get("error.message").Str}
}

func callBody(tool, args string) string { return fmt.Sprintf(`{"name":%q,"args":%s}`, tool, args) }

// errand is one intended write.
type errand struct {
	tool, args string
	// record and reader name what an update changes, and the tool that reads it.
	record gjson.Result
	reader string
	// doubtful is set once an attempt has ended with no answer.
	doubtful bool
	// versionless says that the answer is not held to a version.
	versionless bool
	done        func(gjson.Result)
}

// clerk writes as a careful client does: one errand at a time, repeated until it is answered.
// No other clerk changes its records, so any conflict that it did not cause itself is false.
type clerk struct {
	t       *testing.T
	job     *job
	name    string
	random  *rand.Rand
	pending *errand
	errands int
	// repeats counts the errands that took more than one attempt.
	repeats int

	// What the server acknowledged.
	items    []gjson.Result
	quote    gjson.Result
	lines    []string
	entries  []gjson.Result
	invoices []gjson.Result
	autos    []string
	moved    [accountErrands]int
}

// next chooses among writes that between them take claims, chunks, kept versions, tallies and the ledger.
func (c *clerk) next() *errand {
	c.errands++
	label := fmt.Sprintf("%s-%d", c.name, c.errands)
	keep := func(list *[]gjson.Result) func(gjson.Result) {
		return func(record gjson.Result) { *list = append(*list, record) }
	}
	const own = 5
	switch kind := c.random.IntN(own + accountErrands); {
	case kind >= own:
		return c.accountErrand(kind - own)
	case kind == 0 || len(c.items) == 0:
		return &errand{tool: "create_catalog_item", args: kit.Fresh(`{"type":"materials","name":"Brick","code":"` + label + `"}`), done: keep(&c.items)}
	case kind == 1:
		item := &c.items[c.random.IntN(len(c.items))]
		return &errand{
			tool: "update_catalog_item", args: kit.Patching(*item, `{"code":"`+label+`"}`), record: *item, reader: "get_catalog_item",
			done: func(record gjson.Result) {
				kit.Has(c.t, record, "code", label)
				*item = record
			},
		}
	case kind == 2:
		return &errand{
			tool: "update_draft_positions", record: c.quote, reader: "get_quote",
			args: kit.Patching(c.quote, `{"editor":{"keepOthers":true,"positions":[{"title":"`+label+`","unitPrice":1}]}}`),
			done: func(record gjson.Result) { c.quote, c.lines = record, append(c.lines, label) },
		}
	case kind == 3:
		entry := fmt.Sprintf(`{"memberId":%q,"projectId":%q,"date":"2027-01-04","minutes":1}`, c.job.member, c.job.project)
		return &errand{tool: "create_time_entry", args: kit.Fresh(entry), done: keep(&c.entries)}
	default:
		return &errand{tool: "create_invoice_draft", args: kit.Fresh(`{"sourceDocumentId":"` + c.job.quote + `","percent":"0.01"}`), done: keep(&c.invoices)}
	}
}

// step makes one attempt at the pending errand, or at a new one. It returns
// the server's excuse, or "" if the errand is over.
func (c *clerk) step(server *kit.Client) (excuse string) {
	if c.pending == nil {
		c.pending = c.next()
	}
	e := c.pending
	outcome := attempt(server, e.tool, e.args)
	if outcome.Code == fault.VersionConflict && e.doubtful {
		// The earlier attempt must be what it conflicts with; done and the books check that.
		outcome = attempt(server, e.reader, `{"id":"`+kit.ID(e.record)+`"}`)
	}
	switch outcome.Code {
	case fault.Unavailable:
		e.doubtful = true
		return outcome.Message
	case "":
		if !e.versionless {
			kit.Equal(c.t, e.tool+"'s version", outcome.Value.Get("version").Int(), e.record.Get("version").Int()+1)
		}
		e.done(outcome.Value)
	default:
		c.t.Errorf("%s %s: %s: %s", e.tool, e.args, outcome.Code, outcome.Message)
	}
	if c.pending = nil; e.doubtful {
		c.repeats++
	}
	return ""
}
