package cli

import (
	"bytes"
	"context"
	"os"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/files/filetools"
	"github.com/aedifica/aedifica/functions/internal/files/pdf"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// pdfFetcher follows the token of a PDF link.
type pdfFetcher func(ctx context.Context, token string) ([]byte, error)

// withFileTools adds the file tools, if the user has allowed any folder.
func withFileTools(tools wire.Toolbox, fetchPDF pdfFetcher) (wire.Toolbox, error) {
	folders, err := filetools.ParseFolders(os.Getenv(filetools.FoldersVariable))
	if len(folders) == 0 {
		return tools, err
	}
	return filetools.Toolbox{Inner: tools, Folders: folders, FetchPDF: fetchPDF, Language: systemLanguage()}, nil
}

// pdfInProcess follows links with no server running.
func pdfInProcess(a *app.App) pdfFetcher {
	return func(ctx context.Context, token string) ([]byte, error) {
		caller, seen, err := sales.FollowPDFLink(ctx, a.Store, a.Auth, token)
		if err != nil {
			return nil, err
		}
		shown, err := sales.Print(ctx, record.ForAssistant(caller, a.Runner.Links), seen.ID, seen.Version)
		if err != nil {
			return nil, err
		}
		var file bytes.Buffer
		err = pdf.Render(&file, shown, caller.Org.Language)
		return file.Bytes(), err
	}
}
