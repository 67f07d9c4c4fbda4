package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/files/sheet"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

type importCommand struct {
	orgFlag
	settledFlag
	File             string             `arg:"" help:"A CSV or XLSX file, or a SAF-T, zipped or not."`
	As               imports.ImportKind `required:"" enum:"catalog,contacts,positions,time_entries,purchases,saft" placeholder:"KIND" help:"What the rows are: ${enum}."`
	Document         model.ID           `placeholder:"ID" help:"With --as positions: the draft. A dry run needs none."`
	Supplier         model.ID           `placeholder:"ID" help:"With --as catalog: the contact whose price list it is."`
	Member           model.ID           `placeholder:"ID" help:"With --as time_entries: whose hours they are, if the file names nobody."`
	Rename           bool               `help:"Let rows give a known code, NIF or article number another name."`
	DryRun           bool               `help:"Check and count, and write nothing."`
	Sheet            string             `placeholder:"NAME" help:"The sheet, if several hold such a table. * reads all of a bill's, each as a chapter."`
	Columns          map[string]string  `placeholder:"FIELD=COLUMN" help:"A field's header or column letter, where it is not recognised. May be repeated."`
	DecimalSeparator sheet.Separator    `placeholder:"MARK" help:"A comma or a point, for numbers like 1.250."`
	DateOrder        sheet.DateOrder    `placeholder:"ORDER" help:"dmy or mdy, for dates like 01/02/2026."`
	EmptyQuantity    *money.Decimal     `placeholder:"N" help:"The quantity of items whose cell is empty. Without it they are errors."`
	FirstRow         int                `placeholder:"N" help:"The first row of data, if the header is not found. 1 means that there is none."`
}

func (c importCommand) Run(ctx context.Context) error {
	if isBill := c.As == imports.AsPositions; isBill != (c.Document != "") && (!isBill || !c.DryRun) {
		return errors.New("--as positions and --document go together")
	}
	if err := c.checkMeant(); err != nil {
		return err
	}
	if _, err := checked(c.settledFlag); err != nil {
		return err
	}
	if c.As == asSAFT {
		return c.importSAFT(ctx)
	}
	if c.SettledUntil != "" && c.As != imports.AsPurchases {
		return errors.New("--settled-until goes with --as saft or --as purchases")
	}
	data, options, err := c.read()
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	return c.asOwner(ctx, func(a *app.App, owner *access.Person) error {
		loader := sheet.Loader{Send: imports.In(a.Session(owner)), Language: owner.Org.Language, Progress: showProgress()}
		target := imports.ImportTarget{As: c.As, DocumentID: c.Document, DryRun: c.DryRun, SupplierID: c.Supplier, MemberID: c.Member, Rename: c.Rename}
		file, err := loader.Read(ctx, data, target, options)
		if err != nil {
			return fmt.Errorf("%s: %w", c.File, err)
		}
		report, err := loader.Load(ctx, file, target)
		if err != nil {
			return err
		}
		for _, warning := range report.Warnings {
			say("aedifica: warning: %s", warning.Message)
		}
		for _, wrong := range report.Errors {
			say("%s: %s: %s", c.File, strings.TrimSuffix(fmt.Sprintf("row %d, column %s", wrong.Row, wrong.Column), ", column "), wrong.Message)
		}
		if err := printJSON(report); err != nil || len(report.Errors) == 0 {
			return err
		}
		return errors.New("nothing was written")
	})
}

func (c importCommand) read() ([]byte, sheet.Options, error) {
	options := sheet.Options{Sheet: c.Sheet, DecimalSeparator: c.DecimalSeparator, DateOrder: c.DateOrder, FirstRow: c.FirstRow}
	if c.EmptyQuantity != nil {
		options.EmptyQuantity = *c.EmptyQuantity
	}
	options, err := checked(options)
	if err != nil {
		return nil, options, err
	}
	opened, err := os.Open(c.File)
	if err != nil {
		return nil, options, errors.Unwrap(err)
	}
	data, err := sheet.ReadAll(opened)
	options.Chosen, options.PaidUntil = c.Columns, c.SettledUntil.Date()
	return data, options, errors.Join(err, opened.Close())
}

// showProgress rewrites one line on a terminal, and elsewhere writes one for each tenth.
func showProgress() func(storing bool, done, total int) {
	terminal, shown := term.IsTerminal(int(os.Stderr.Fd())), 0
	return func(storing bool, done, total int) {
		verb := "checked"
		if storing {
			verb = "stored"
		}
		line, tenth := fmt.Sprintf("aedifica: %s %d of %d rows", verb, done, total), 10*done/total
		if terminal && done < total {
			fmt.Fprint(os.Stderr, line, "\r")
		} else if tenth != shown || done == total {
			say("%s", line)
		}
		shown = tenth % 10
	}
}
