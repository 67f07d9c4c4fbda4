package ops

import (
	"context"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// Authenticator finds the caller of one request. selects returns the orgId that it names, which only a service's needs.
type Authenticator func(ctx context.Context, selects func() model.ID) (*access.Caller, error)

// Toolbox returns tools that authenticate anew on every use.
func (r *Runner) Toolbox(authenticate Authenticator) wire.Toolbox { return toolbox{r, authenticate} }

// ToolboxOf returns the tools of a caller who is authenticated for this one request.
func (r *Runner) ToolboxOf(caller *access.Caller) wire.Toolbox {
	return r.Toolbox(func(context.Context, func() model.ID) (*access.Caller, error) { return caller, nil })
}

type toolbox struct {
	*Runner
	authenticate Authenticator
}

func (t toolbox) caller(ctx context.Context, args jsontext.Value) (*access.Caller, error) {
	began := time.Now()
	ctx, cancel := context.WithTimeout(ctx, Deadline)
	defer cancel()
	caller, err := t.authenticate(ctx, func() model.ID { return SelectedIn(args) })
	if err != nil {
		logs.Outcome(ctx, t.Log, "authenticate", "", began, err)
	}
	return caller, err
}

func (t toolbox) Tools(ctx context.Context) (jsontext.Value, error) {
	caller, err := t.caller(ctx, nil)
	if err != nil {
		return nil, err
	}
	return t.Catalogue(caller)
}

func (t toolbox) Call(ctx context.Context, name string, args jsontext.Value) (wire.Result, error) {
	caller, err := t.caller(ctx, args)
	if err != nil {
		return wire.ResultOf(nil, err, caller.Audience()), nil
	}
	op, err := t.Tool(name)
	if err != nil {
		return wire.Result{}, err
	}
	value, err := t.Run(ctx, caller, op, args)
	return wire.ResultOf(value, err, caller.Audience()), nil
}
