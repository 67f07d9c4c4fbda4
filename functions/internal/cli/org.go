package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
)

type orgCommands struct {
	Create orgCreateCommand `cmd:"" help:"Make an organization with its owner, and print {orgId, ownerId}."`
	Adopt  orgAdoptCommand  `cmd:"" help:"Let a restored firm's owner in: a Firebase user or, on the local store, you."`
}

var errNoOwner = errors.New("give --owner-email, or --owner-uid for an existing Firebase user")

type orgCreateCommand struct {
	Name       string        `json:"name" is:"required" required:"" help:"The firm's name."`
	OwnerEmail model.Email   `json:"owner-email" help:"The owner's e-mail. On Firebase this makes their user."`
	OwnerUID   model.ID      `json:"owner-uid" name:"owner-uid" help:"An existing Firebase user to make the owner."`
	OwnerName  string        `json:"owner-name" help:"The owner's name (default: from the e-mail)."`
	Language   i18n.Language `json:"language" help:"pt or en (default: the system's)."`
}

func (c orgCreateCommand) Run(ctx context.Context) error {
	c, err := checked(c)
	if err != nil {
		return err
	}
	if c.OwnerEmail == "" && c.OwnerUID == "" {
		return errNoOwner
	}
	return withApp(ctx, func(a *app.App) error {
		founded, err := a.CreateOrg(ctx,
			model.NewOrganization(c.Name, cmp.Or(c.Language, systemLanguage())),
			&model.Member{Name: c.OwnerName, Email: c.OwnerEmail, UID: c.OwnerUID})
		if err != nil {
			return err
		}
		return printJSON(founded)
	})
}
