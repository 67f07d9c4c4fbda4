package access

import (
	"context"
	"errors"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Authentication costs a round trip to Firestore, and so does an operation's
// first read. To save one, a request whose secret was admitted last time starts
// on a guess while it is authenticated in full. Until that has confirmed the
// guess, it commits nothing and nothing of its answer leaves.

const rememberedCallers = 1000

// errWrongGuess ends work that began on a wrong guess. No caller sees it.
var errWrongGuess = errors.New("access: the request began on a guess that did not hold")

// Early is a request that runs beside its own authentication.
type Early struct {
	// Guess is the caller that the secret gave last time.
	Guess *Caller

	done   chan struct{}
	caller *Caller
	err    error
}

// noteAdmitted keeps a guess only after a success, so a refused secret gets no further reads out of it.
func (a *Authenticator) noteAdmitted(hash string, caller *Caller) {
	// The local store has no round trip to save. A signature or a service's firm depends on the request.
	if caller == nil || a.Local || caller.Service != nil || caller.Credential.Signed {
		a.admitted.Remove(hash)
		return
	}
	a.admitted.Add(hash, *caller.copy())
}

// copy gives a request values of its own to work on.
func (c Caller) copy() *Caller {
	c.Tenant, c.Credential = new(*c.Tenant), new(*c.Credential)
	c.Org, c.Member = new(*c.Org), new(*c.Member)
	return &c
}

// AdmitEarly starts Admit beside the caller's work, and calls stop if that work
// turns out to be in vain. It returns nil, and starts nothing, if it has no guess.
func (a *Authenticator) AdmitEarly(ctx context.Context, secret string, stop func()) *Early {
	last, known := a.admitted.Get(codec.Hash(secret))
	if !known {
		return nil
	}
	early := &Early{Guess: last.copy(), done: make(chan struct{})}
	early.Guess.awaited = early
	go func() {
		defer func() {
			if close(early.done); !early.Held() {
				stop()
			}
		}()
		defer logs.Recover(&early.err)
		early.caller, early.err = a.Authenticate(ctx, secret)
	}()
	return early
}

// Wait returns what Admit did.
func (e *Early) Wait() (*Caller, error) {
	<-e.done
	return e.caller, e.err
}

// Held waits, and reports whether the request was admitted on the very rows that the guess stood on.
func (e *Early) Held() bool {
	caller, err := e.Wait()
	return err == nil && caller.orgRow.Revision == e.Guess.orgRow.Revision &&
		slices.EqualFunc(caller.guards, e.Guess.guards, func(a, b store.Row) bool { return a.Revision == b.Revision })
}

// Confirmed waits for the authentication that the request runs ahead of, if any. After an error nothing may leave.
func (t *Tenant) Confirmed() error {
	if t != nil && t.awaited != nil && !t.awaited.Held() {
		return errWrongGuess
	}
	return nil
}
