package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/files/accountant"
	"github.com/aedifica/aedifica/functions/internal/office/books"
)

type exportCommand struct {
	orgFlag
	monthFlag
	File string `arg:"" help:"A new file, such as 2027-01.zip."`
}

type monthFlag struct {
	Month books.Month `json:"month" required:"" placeholder:"YYYY-MM" help:"The month."`
}

func (c exportCommand) Run(ctx context.Context) error {
	if _, err := checked(c.monthFlag); err != nil {
		return err
	}
	if err := c.checkMeant(); err != nil {
		return err
	}
	return c.asOwner(ctx, func(a *app.App, owner *access.Person) error {
		file, err := os.OpenFile(c.File, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s exists, and an export overwrites nothing: give a new name", c.File)
		}
		if err != nil {
			return err
		}
		// The month's records are held to the end, since the workbook sorts them by date.
		app.CollectSooner()
		summary, err := accountant.Write(ctx, a.Session(owner), c.Month, file)
		if err = errors.Join(err, file.Close()); err != nil {
			return errors.Join(err, os.Remove(c.File))
		}
		return printJSON(summary)
	})
}
