// Package accountant writes a month for the firm's accountant: one ZIP with a workbook and the PDFs.
package accountant

import (
	"archive/zip"
	"context"
	"fmt"
	"io"

	"github.com/aedifica/aedifica/functions/internal/files/pdf"
	"github.com/aedifica/aedifica/functions/internal/office/books"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// Summary counts what an archive holds.
type Summary struct {
	Month     books.Month `json:"month"`
	Sales     int         `json:"sales"`
	PDFs      int         `json:"pdfs"`
	Payments  int         `json:"payments"`
	Purchases int         `json:"purchases"`
	Hours     int         `json:"hours"`
}

// Write writes a month's archive, in the firm's language. A document that was issued elsewhere has its row, and no PDF.
func Write(ctx context.Context, s *record.Session, month books.Month, to io.Writer) (Summary, error) {
	b, err := books.Of(ctx, s, month)
	if err != nil {
		return Summary{}, err
	}
	summary := Summary{Month: month, Sales: len(b.Sales), Payments: len(b.Payments), Purchases: len(b.Purchases), Hours: len(b.Hours)}
	archive := zip.NewWriter(to)
	add := func(name string, write func(io.Writer) error) error {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: s.Now()})
		if err != nil {
			return err
		}
		return write(member)
	}
	language := s.Org.Language
	if err := add(string(month)+".xlsx", func(w io.Writer) error { return writeWorkbook(w, language, tablesOf(b, language)) }); err != nil {
		return summary, err
	}
	for _, doc := range b.Sales {
		if doc.IssuedElsewhere {
			continue
		}
		sheet, err := sales.Print(ctx, s, doc.ID, 0)
		if err == nil {
			err = add("pdf/"+pdf.FileName(doc), func(w io.Writer) error { return pdf.Render(w, sheet, language) })
		}
		if err != nil {
			return summary, fmt.Errorf("%s: %w", doc.Reference, err)
		}
		summary.PDFs++
	}
	return summary, archive.Close()
}
