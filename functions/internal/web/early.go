package web

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"net/http"
	"strconv"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/ops"
)

// earlyBodyBytes keeps the work that may be in vain small.
const earlyBodyBytes = 32 << 10

// runEarly serves a request beside its authentication, and holds the answer
// back until that has passed. If it has not answered, early has the verdict, or is nil.
func (b *Bearer) runEarly(w http.ResponseWriter, r *http.Request, readBody func() ([]byte, error), next func(http.ResponseWriter, *http.Request, Admitted)) (early *access.Early, answered bool) {
	if r.ContentLength < 0 || r.ContentLength > earlyBodyBytes {
		return nil, false
	}
	working, stop := context.WithCancel(r.Context())
	defer stop()
	checking, cancel := context.WithTimeout(r.Context(), ops.Deadline)
	defer cancel()
	if early = b.Auth.AdmitEarly(checking, secretOf(r), stop); early == nil {
		return nil, false
	}
	held := &HeldAnswer{Headers: w.Header().Clone()}
	body, err := readBody()
	if err == nil {
		next(held, r.WithContext(working), Admitted{early.Guess, body})
	}
	if !early.Held() || err != nil {
		return early, false
	}
	held.SendTo(w, held.Body.Bytes())
	return early, true
}

// HeldAnswer is a ResponseWriter that sends nothing until it is told to.
type HeldAnswer struct {
	Headers http.Header
	Body    bytes.Buffer
	status  int
}

// Header implements http.ResponseWriter.
func (h *HeldAnswer) Header() http.Header { return h.Headers }

// WriteHeader implements http.ResponseWriter.
func (h *HeldAnswer) WriteHeader(status int) { h.status = status }

func (h *HeldAnswer) Write(piece []byte) (int, error) { return h.Body.Write(piece) }

// SendTo answers with the status and the headers that were set, and a body.
func (h *HeldAnswer) SendTo(w http.ResponseWriter, body []byte) {
	maps.Copy(w.Header(), h.Headers)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(cmp.Or(h.status, http.StatusOK))
	// A client that has gone is no failure of ours.
	_, _ = w.Write(body)
}
