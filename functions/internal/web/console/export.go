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
		return v.download(strings.TrimSuffix(pdf.FileName(shown.Document), "pdf")+extension, export.MediaType, data)
	}
}

func (v *visit) download(name, mediaType string, data []byte) error {
	v.w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	v.w.Header().Set("Content-Type", mediaType)
	http.ServeContent(v.w, v.r, name, time.Time{}, bytes.NewReader(data))
	return nil
}

func sendPDF(v *visit) error {
	sheet, err := sales.Print(v.ctx, v.Session, v.id(), v.number("version"))
	if err != nil {
		return err
	}
	return pdf.Send(v.w, sheet, v.Org.Language)
}
