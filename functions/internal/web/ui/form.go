package ui

import (
	"errors"
	"net/http"

	"github.com/aedifica/aedifica/functions/internal/fault"
)

// ReadForm parses a posted form of at most limit bytes, files included, in memory.
func ReadForm(w http.ResponseWriter, r *http.Request, limit int64) error {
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
