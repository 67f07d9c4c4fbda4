package console

import (
	"bytes"

	"github.com/aedifica/aedifica/functions/internal/files/accountant"
	"github.com/aedifica/aedifica/functions/internal/office/books"
)

type monthChoice struct {
	Month books.Month `json:"month" is:"required"`
}

func showMonth(v *visit) error {
	return show(v, "month", monthStart(v.Today(), -1).Month())
}

func sendMonth(v *visit) error {
	chosen, err := readValues[monthChoice](v.r.URL.Query(), "month")
	if err != nil {
		return showProblem(v, "month", v.r.FormValue("month"), err)
	}
	// Held whole, so that a failure gives a page and not half a file.
	var archive bytes.Buffer
	if _, err := accountant.Write(v.ctx, v.Session, chosen.Month, &archive); err != nil {
		return err
	}
	return v.download(string(chosen.Month)+".zip", "application/zip", archive.Bytes())
}
