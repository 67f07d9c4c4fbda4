package filetools

import (
	"context"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// maxWaits bounds how many windows of the rate limit one request waits for.
const maxWaits = 3

// call is one use of a file tool. Its Language is the firm's, once that is known.
type call struct {
	Toolbox
	org model.ID
}

// ask calls an inner tool. A file takes many calls, so it waits out the rate limit.
func ask[Out, In any](ctx context.Context, c *call, tool string, in In) (out Out, err error) {
	args := codec.Encode(struct {
		selector
		In In `json:",embed"`
	}{selector{c.org}, in})
	err = patiently(ctx, func() error {
		result, err := c.Inner.Call(ctx, tool, args)
		switch {
		case err != nil:
			return err
		case result.IsError:
			return fault.Relayed([]byte(result.Content[0].Text))
		}
		return json.Unmarshal([]byte(result.Content[0].Text), &out)
	})
	return out, err
}

func patiently(ctx context.Context, attempt func() error) error {
	for waits := 0; ; waits++ {
		err := attempt()
		if !fault.Is(err, fault.RateLimited) || waits == maxWaits {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(min(max(fault.From(err).RetryAfter, time.Second), time.Minute)):
		}
	}
}
