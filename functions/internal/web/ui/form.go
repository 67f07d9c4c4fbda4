package ui

import (
	"errors"
	"net/http"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/memory"
)

// ReadForm parses a posted form of at most limit bytes, files included, in memory.
func ReadForm(w http.ResponseWriter, r *http.Request, limit int64) error {
	size := limit
	if r.ContentLength >= 0 {
		size = min(limit, r.ContentLength)
	}
	// A file is held as it grows, as it is parsed, and as it is used.
	if err := memory.Need(r.Context(), 4*int(size)); err != nil {
		return err
	}
	r.Body = http.MaxBytesReader(w, r.Body, limit)
	err := r.ParseForm()
	if err == nil {
		err = r.ParseMultipartForm(limit)
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return fault.New(fault.TooLarge, msgFormTooLarge.With(limit>>20))
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return fault.New(fault.InvalidArgument, msgFormUnreadable)
	}
	return nil
}
