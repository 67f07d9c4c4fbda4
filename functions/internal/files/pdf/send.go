package pdf

import (
	"bytes"
	"net/http"
	"strconv"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// Send answers with a document's PDF. After an error nothing has been written.
func Send(w http.ResponseWriter, sheet model.Print, language i18n.Language) error {
	var file bytes.Buffer
	if err := Render(&file, sheet, language); err != nil {
		return err
	}
	header := w.Header()
	header.Set("Content-Type", ContentType)
	header.Set("Content-Length", strconv.Itoa(file.Len()))
	header.Set("Content-Disposition", `inline; filename="`+FileName(sheet.Document)+`"`)
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Robots-Tag", "noindex")
	// A client that has gone is no failure of ours.
	_, _ = file.WriteTo(w)
	return nil
}
