package rest

import (
	"context"
	"net/http"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/files/pdf"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/web"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

const (
	pdfRoute     = wire.PDFPath + "{token}"
	pdfOperation = "download_pdf"
)

// servePDF follows a link. The token in its path is a secret, so the path is never logged.
func (a API) servePDF(w http.ResponseWriter, r *http.Request) {
	began := time.Now()
	ctx, cancel := context.WithTimeout(r.Context(), ops.Deadline)
	defer cancel()
	var org model.ID
	caller, seen, err := sales.FollowPDFLink(ctx, a.Store, a.Bearer.Auth, r.PathValue("token"))
	if err == nil {
		org = caller.Org.ID
		err = a.sendPDF(ctx, w, caller, seen)
	}
	logs.Outcome(ctx, a.Runner.Log, pdfOperation, org, began, err)
	if err != nil {
		web.Fail(w, err, caller.Audience())
	}
}

func (a API) sendPDF(ctx context.Context, w http.ResponseWriter, caller *access.Caller, seen record.VersionRef) error {
	sheet, err := sales.Print(ctx, record.ForAssistant(caller, a.Runner.Links), seen.ID, seen.Version)
	if err != nil {
		return err
	}
	return pdf.Send(w, sheet, caller.Org.Language)
}

func describePDF() operation {
	described := operation{
		OperationID: pdfOperation, Summary: "Download a PDF",
		Description: "Follow a link from render_document_pdf_link. It needs no header, and counts against the rate limit of the credential that made it.",
		Security:    []map[string][]string{},
		Parameters:  []parameter{{Name: "token", In: "path", Required: true, Schema: &schema.Schema{Type: "string"}}},
		Responses:   responses(http.StatusOK, nil),
	}
	described.Responses["200"] = payload{Description: "The PDF", Content: map[string]map[string]*schema.Schema{pdf.ContentType: {}}}
	return described
}
