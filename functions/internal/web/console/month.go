package console

import (
	"bytes"
	"strconv"

	"github.com/aedifica/aedifica/functions/internal/files/accountant"
	"github.com/aedifica/aedifica/functions/internal/office/books"
)

type monthChoice struct {
	Month books.Month `json:"month" is:"required"`
}

func showMonth(v *visit) error {
	lastMonth := (v.Today()[:len("2006-01")] + "-01").AddDays(-1).Month()
	return show(v, "month", lastMonth)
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
	header := v.w.Header()
	header.Set("Content-Type", "application/zip")
	header.Set("Content-Length", strconv.Itoa(archive.Len()))
	header.Set("Content-Disposition", `attachment; filename="`+string(chosen.Month)+`.zip"`)
	// A client that has gone is no failure of ours.
	_, _ = archive.WriteTo(v.w)
	return nil
}
