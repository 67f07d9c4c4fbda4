package ops

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/memory"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// Deadline bounds authentication, and then an operation. Together they stay
// inside the 60 seconds after which Firebase Hosting gives up.
const Deadline = 25 * time.Second

// Runner runs operations for authenticated callers.
type Runner struct {
	Ops   []*Op
	Links record.Links
	Log   *slog.Logger
	// Memory admits heavy work.
	Memory *memory.Pool

	catalogues sync.Map // catalogueKey to jsontext.Value
}

// Tool returns the named tool, whatever toolset lists it.
func (r *Runner) Tool(name string) (*Op, error) {
	i := slices.IndexFunc(r.Ops, func(op *Op) bool { return op.Name == name && op.Toolset != restOnly })
	if i < 0 {
		return nil, UnknownTool(name)
	}
	return r.Ops[i], nil
}

// UnknownTool is the error for a name that no tool has.
func UnknownTool(name string) error { return fault.New(fault.NotFound, msgUnknownTool.With(name)) }

// Run is the one wrapper round every operation: scope, deadline, panic recovery and one log line.
func (r *Runner) Run(ctx context.Context, caller *access.Caller, op *Op, args jsontext.Value) (result jsontext.Value, err error) {
	defer func(began time.Time) {
		if refusal := caller.Confirmed(); refusal != nil {
			result, err = nil, refusal
			return
		}
		logs.Outcome(ctx, r.Log, op.Name, caller.Location.OrgID, began, err)
	}(time.Now())
	defer logs.Recover(&err)
	if args, err = ownArguments(caller, args); err != nil {
		return nil, err
	}
	if err := op.Permit(caller); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, Deadline)
	defer cancel()
	ctx, end := r.Memory.Begin(ctx)
	defer end()
	mayRead := caller.Tenant == nil || caller.Credential.Has(access.Read)
	return op.answer(ctx, record.ForAssistant(caller, r.Links), args, mayRead)
}
