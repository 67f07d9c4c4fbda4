package console

import (
	"bytes"
	"net/http"
	"strings"
	"time"

	"github.com/aedifica/aedifica/functions/internal/files/pdf"
	"github.com/aedifica/aedifica/functions/internal/files/sheet"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
)

// sendSpreadsheet returns the page that downloads a version of a document with the given extension.
func sendSpreadsheet(extension string) func(*visit) error {
	export := sheet.Exports[extension]
	return func(v *visit) error {
		shown, err := sales.View(v.ctx, v.Session, v.id(), v.number("version"))
		if err != nil {
			return err
		}
		data, err := export.Write(shown, v.Org.Language)
		if err != nil {
			return err
		}
		name := strings.TrimSuffix(pdf.FileName(shown.Document), "pdf") + extension
		v.w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
		v.w.Header().Set("Content-Type", export.MediaType)
		http.ServeContent(v.w, v.r, name, time.Time{}, bytes.NewReader(data))
		return nil
	}
}
