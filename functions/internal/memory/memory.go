// Package memory keeps the requests of one process within its memory. Code that
// is about to hold much says so with Need. Light requests never wait. Heavy ones
// share a pool, wait briefly for room, and are otherwise asked to come back.
package memory

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/aedifica/aedifica/functions/internal/fault"
)

const (
	// light is what any request may hold without asking the pool.
	light = 2 << 20
	// decoded is about how many bytes a byte of JSON takes while it is worked on.
	decoded = 8
	// mostRead bounds what reading is charged: a request that walks a firm holds only a part at a time.
	mostRead = 48 << 20
)

// Pool is the memory that heavy requests share.
type Pool struct {
	size     int
	patience time.Duration

	mu   sync.Mutex
	used int
	// holders are the requests that have taken some, oldest first.
	holders []*share
	// freed is closed, and replaced, whenever one of them ends.
	freed chan struct{}
}

// NewPool returns a pool of size bytes, for which a request waits up to patience.
func NewPool(size int, patience time.Duration) *Pool {
	return &Pool{size: size, patience: patience, freed: make(chan struct{})}
}

// share is one request's part. The pool's mutex guards it.
type share struct {
	pool *Pool
	// needed is all that it has asked for, read the part of that for stored data, and held what it has of the pool.
	needed, read, held int
	largestJob         int
	ended              bool
}

type shareKey struct{}

// Begin starts a request, which holds what it needs until end is called. Inside another request it does nothing.
func (p *Pool) Begin(ctx context.Context) (_ context.Context, end func()) {
	if p == nil || ctx.Value(shareKey{}) != nil {
		return ctx, func() {}
	}
	s := &share{pool: p}
	return context.WithValue(ctx, shareKey{}, s), s.end
}

func (s *share) end() {
	p := s.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	if s.ended = true; s.held == 0 {
		return
	}
	p.used -= s.held
	p.holders = slices.DeleteFunc(p.holders, func(holder *share) bool { return holder == s })
	close(p.freed)
	p.freed = make(chan struct{})
}

// Need adds to what the request holds. It returns unavailable if no room comes in time. Outside a request it does nothing.
func Need(ctx context.Context, bytes int) error {
	return charge(ctx, func(s *share) { s.needed += bytes })
}

// NeedForEach is Need for one of a series of jobs, each of which lets go before the next begins.
func NeedForEach(ctx context.Context, bytes int) error {
	return charge(ctx, func(s *share) {
		more := max(0, bytes-s.largestJob)
		s.largestJob, s.needed = s.largestJob+more, s.needed+more
	})
}

// Reading is Need for stored JSON that the request will decode.
func Reading(ctx context.Context, jsonBytes int) error {
	return charge(ctx, func(s *share) {
		more := min(decoded*jsonBytes, max(0, mostRead-s.read))
		s.read, s.needed = s.read+more, s.needed+more
	})
}

// Building is Reading for what is built from all that the request has read, such as an index. bytes is its size so far.
func Building(ctx context.Context, bytes int) error {
	return charge(ctx, func(s *share) {
		more := max(0, bytes-s.read)
		s.read, s.needed = s.read+more, s.needed+more
	})
}

func charge(ctx context.Context, add func(*share)) error {
	s, inRequest := ctx.Value(shareKey{}).(*share)
	if !inRequest {
		return nil
	}
	freed := s.take(add)
	if freed == nil {
		return nil
	}
	timeUp := time.NewTimer(s.pool.patience)
	defer timeUp.Stop()
	for ; freed != nil; freed = s.take(func(*share) {}) {
		select {
		case <-freed:
		case <-ctx.Done():
			return ctx.Err()
		case <-timeUp.C:
			return &fault.Error{Code: fault.Unavailable, Text: msgBusy, RetryAfter: s.pool.patience}
		}
	}
	return nil
}

// take brings what the request holds up to what it needs, or returns what to wait on.
func (s *share) take(add func(*share)) (freed <-chan struct{}) {
	p := s.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	add(s)
	if s.ended || s.needed <= light {
		return nil
	}
	more := s.needed - s.held
	// The oldest holder never waits. So holders cannot wait for each other for ever, and a job larger than the pool still runs.
	oldest := len(p.holders) == 0 || p.holders[0] == s
	// Newcomers leave a third of the pool for those under way to grow into.
	room := p.size
	if s.held == 0 {
		room -= p.size / 3
	}
	if more > 0 && !oldest && p.used+more > room {
		return p.freed
	}
	if s.held == 0 {
		p.holders = append(p.holders, s)
	}
	p.used, s.held = p.used+more, s.needed
	return nil
}
