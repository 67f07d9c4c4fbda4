// Package web is what the HTTP doors share: limits, JSON answers and bearer authentication.
package web

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/memory"
)

// MaxBodyBytes bounds a request's body, and a line on stdio.
const MaxBodyBytes = 1 << 20

const (
	requestTimeout = 55 * time.Second
	bodyTimeout    = 30 * time.Second
	lingerTimeout  = 5 * time.Second
	// A smaller body has arrived whole before it is refused.
	lingerFromBytes = 16 << 10
	// parsedBody is about how many bytes a byte of a body takes, with its copies and what is made of it.
	parsedBody = 16
)

// Edge gives each request what functions-framework-go does not: an id, a
// deadline, its share of memory, safe headers, and a panic that costs only that request.
func Edge(log *slog.Logger, heavy *memory.Pool, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, id := logs.NewRequest(r.Context())
		ctx, cancel := context.WithTimeout(ctx, requestTimeout)
		defer cancel()
		ctx, end := heavy.Begin(ctx)
		defer end()
		header := w.Header()
		header.Set("X-Request-Id", id)
		// Firebase Hosting would otherwise cache a 404 for ten minutes.
		header.Set("Cache-Control", "no-store")
		header.Set("X-Content-Type-Options", "nosniff")
		var panicked error
		defer func(began time.Time) {
			if panicked != nil {
				logs.Outcome(ctx, log, "http", "", began, panicked)
				Fail(w, panicked, fault.Audience{})
			}
		}(time.Now())
		defer logs.Recover(&panicked)
		next.ServeHTTP(w, r.WithContext(ctx))
		linger(w, r)
	})
}

// linger lets a client that asked to close finish sending a body that was refused
// unread. Closing on it would reset the connection, and lose the refusal.
func linger(w http.ResponseWriter, r *http.Request) {
	if !r.Close || r.ContentLength < lingerFromBytes || r.Header.Get("Expect") != "" {
		return
	}
	control := http.NewResponseController(w)
	if control.Flush() == nil && control.SetReadDeadline(time.Now().Add(lingerTimeout)) == nil {
		_, _ = io.Copy(io.Discard, r.Body)
	}
}

// ErrTooLarge refuses a message of more than MaxBodyBytes.
func ErrTooLarge() error { return fault.New(fault.TooLarge, msgBodyTooLarge) }

// ReadBody returns a request's body, or too_large.
func ReadBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	if r.ContentLength > MaxBodyBytes {
		return nil, ErrTooLarge()
	}
	if r.ContentLength == 0 {
		return nil, nil
	}
	if err := memory.Need(r.Context(), int(max(r.ContentLength, 0))*parsedBody); err != nil {
		return nil, err
	}
	// Where the server cannot set deadlines, the platform's own timeout applies.
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(bodyTimeout))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBodyBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, ErrTooLarge()
	}
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, msgBodyCut)
	}
	_ = control.SetReadDeadline(time.Time{})
	if r.ContentLength < 0 {
		// Its length was not known before.
		return body, memory.Need(r.Context(), len(body)*parsedBody)
	}
	return body, nil
}

// WriteRaw answers with JSON that is already encoded.
func WriteRaw(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	// A client that has gone is no failure of ours.
	_, _ = w.Write(body)
}

// WriteJSON answers with a value.
func WriteJSON[T any](w http.ResponseWriter, status int, value T) {
	body, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err)
	}
	WriteRaw(w, status, body)
}

// Fail answers with an error, masked unless it is a fault.
func Fail(w http.ResponseWriter, err error, to fault.Audience) {
	failure := fault.From(err)
	if failure.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(failure.RetryAfterSeconds()))
	}
	WriteJSON(w, failure.Code.Status(), failure.Body(to))
}

// NotFound answers a path that nothing serves.
func NotFound(w http.ResponseWriter, _ *http.Request) {
	Fail(w, fault.New(fault.NotFound, msgNoRoute), fault.Audience{})
}

// WrongMethod answers 405.
func WrongMethod(w http.ResponseWriter, to fault.Audience, allowed ...string) {
	list := strings.Join(allowed, ", ")
	w.Header().Set("Allow", list)
	WriteJSON(w, http.StatusMethodNotAllowed, fault.New(fault.InvalidArgument, msgWrongMethod.With(list)).Body(to))
}
