package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/files/saft"
	"github.com/aedifica/aedifica/functions/internal/office/fiscal"
)

// asSAFT is the one kind of import that is no spreadsheet.
const asSAFT = "saft"

type settledFlag struct {
	SettledUntil fiscal.SettledUntil `json:"settled-until,omitzero" placeholder:"DATE|none" help:"With --as saft or purchases: invoices up to this day count as paid. With none, only the file says which are."`
}

func (c importCommand) importSAFT(ctx context.Context) error {
	// What is held of the file lasts to the end.
	app.CollectSooner()
	opened, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer func() { _ = opened.Close() }()
	info, err := opened.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is read twice, so it must be a file, not a folder or a pipe")
	}
	var file *saft.File
	if err == nil {
		file, err = saft.Open(opened, info.Size())
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	return c.asOwner(ctx, func(_ *app.App, owner *access.Person) error {
		report, err := fiscal.Import(ctx, owner, file, fiscal.Options{SettledUntil: c.SettledUntil, DryRun: c.DryRun})
		if errors.Is(err, fiscal.ErrSettledUnknown) {
			return fmt.Errorf("%s: %w: give --settled-until DATE, or --settled-until none to go by its receipts alone", c.File, err)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", c.File, err)
		}
		for _, warning := range report.Warnings {
			say("aedifica: warning: %s", warning.Message)
		}
		for _, doubt := range report.Doubts {
			say("%s: %s: %s", c.File, doubt.Number, doubt.Message)
		}
		return printJSON(report)
	})
}
