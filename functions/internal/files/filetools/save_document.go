package filetools

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/files/sheet"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

const saveDocumentName = "save_document"

type format string

func (format) Values() []string { return []string{"pdf", "xlsx", "csv"} }

type saveInput struct {
	selector
	ID     model.ID `json:"id" is:"required"`
	Path   string   `json:"path" is:"required,max=4096" doc:"Absolute path of a new file in an allowed folder, ending in the format's extension"`
	Format format   `json:"format" is:"required"`
}

type saved struct {
	Path    string `json:"path"`
	Bytes   int    `json:"bytes"`
	Version int    `json:"version"`
}

func describeSaveDocument() wire.Tool {
	return wire.Tool{
		Name: saveDocumentName, Title: "Save a document as a file",
		Description: "Save a quote or an invoice on this computer: as PDF for the customer, or as XLSX or CSV for the architect or for invoicing software. " +
			"It never overwrites a file, sends nothing, and leaves out costs and internal notes.",
		InputSchema: schema.InputSchema[saveInput](), OutputSchema: schema.OutputSchema[saved](),
	}
}

func saveDocument(ctx context.Context, c *call, in saveInput) (saved, error) {
	made := saved{Path: in.Path}
	err := c.Folders.create(in.Path, func() (data []byte, err error) {
		// A document holds other people's text, which must not end up in a script or a settings file.
		if !strings.EqualFold(filepath.Ext(in.Path), "."+string(in.Format)) {
			return nil, fault.Invalid("path", msgWrongExtension.With(in.Format))
		}
		if in.Format == "pdf" {
			data, made.Version, err = c.pdf(ctx, in.ID)
		} else {
			data, made.Version, err = c.spreadsheet(ctx, in.ID, sheet.Exports[string(in.Format)])
		}
		made.Bytes = len(data)
		return data, err
	})
	return made, err
}

func (c *call) pdf(ctx context.Context, id model.ID) (data []byte, version int, err error) {
	link, err := ask[sales.PDFLink](ctx, c, "render_document_pdf_link", record.ByID{ID: id})
	if err != nil {
		return nil, 0, err
	}
	err = patiently(ctx, func() (err error) { data, err = c.FetchPDF(ctx, path.Base(link.URL)); return err })
	return data, link.Version, err
}

// spreadsheet reads every page of a document. Its cursors keep to the version of the first.
func (c *call) spreadsheet(ctx context.Context, id model.ID, export sheet.Export) ([]byte, int, error) {
	var first *model.Document
	for want := (positions.PageRef{ID: id}); first == nil || want.Cursor != ""; {
		page, err := ask[model.Document](ctx, c, "get_document", want)
		if err != nil {
			return nil, 0, err
		}
		first, want.Cursor = cmp.Or(first, &page), page.NextCursor
		for _, position := range cmp.Or(page.Editor, &model.Editor{}).Positions {
			first.Lines = append(first.Lines, model.Line{Position: position, Alias: position.Number})
		}
	}
	model.Outline(first.Lines)
	shown := model.Print{Document: first}
	if card := first.ToIssue; card != nil {
		shown.Parties.Customer = model.Party{Name: card.Customer, NIF: card.NIF}
	} else if first.CustomerID != "" {
		customer, err := ask[model.Contact](ctx, c, "get_contact", record.ByID{ID: first.CustomerID})
		if err != nil {
			return nil, 0, err
		}
		shown.Parties.Customer = customer.Party
	}
	data, err := export.Write(shown, c.Language)
	return data, first.Version, err
}
