package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/backup"
	"github.com/aedifica/aedifica/functions/internal/migrate"
	"github.com/aedifica/aedifica/functions/internal/model"
)

type backupCommand struct {
	orgFlag
	File string `arg:"" help:"A new file, such as firm.jsonl.gz."`
}

func (c backupCommand) Run(ctx context.Context) error {
	if err := c.checkMeant(); err != nil {
		return err
	}
	return withExisting(ctx, func(a *app.App) error {
		org, err := c.existing(ctx, a)
		if err != nil {
			return err
		}
		return printResult(backup.Save(ctx, a.Store, org, c.File))
	})
}

// ownerLogin names who signs in as a firm's owner on Firebase.
type ownerLogin struct {
	OwnerEmail model.Email `json:"owner-email" xor:"login" help:"On Firebase: make this user, as the firm's owner."`
	OwnerUID   model.ID    `json:"owner-uid" xor:"login" name:"owner-uid" help:"On Firebase: make this existing user the firm's owner."`
}

// member returns the login, or nil if the flags name none.
func (l ownerLogin) member(a *app.App) (*model.Member, error) {
	l, err := checked(l)
	switch {
	case err != nil || l == ownerLogin{}:
		return nil, err
	case a.Settings.Local():
		return nil, errors.New("--owner-email and --owner-uid are for Firebase, and this is the local store: set GCLOUD_PROJECT, or leave them out")
	}
	return &model.Member{Email: l.OwnerEmail, UID: l.OwnerUID}, nil
}

type restoreCommand struct {
	ownerLogin
	File string `arg:"" help:"A file that backup wrote."`
}

type restored struct {
	backup.Summary
	PasswordLink string `json:"passwordLink,omitzero"`
}

func (c restoreCommand) Run(ctx context.Context) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return withApp(ctx, func(a *app.App) error {
		login, err := c.member(a)
		if err != nil {
			return err
		}
		summary, err := backup.Restore(ctx, a.Store, file)
		if err != nil {
			return fmt.Errorf("%s: %w", c.File, err)
		}
		// Should the migration be interrupted, the next use then finds this firm, and makes no empty one.
		if err := a.Auth.OfferOwnFirm(context.WithoutCancel(ctx), summary.OrgID); err != nil {
			return err
		}
		// The backup is the copy from before the migration, so none is set aside.
		if err := withProgress(migrate.Migrator{Store: a.Store}, summary.OrgID).Migrate(ctx, summary.OrgID); err != nil {
			return fmt.Errorf("the firm is restored, but its migration stopped: %w\nFinish with `aedifica migrate`, and then `aedifica org adopt --org %s`, which takes the same flags", err, summary.OrgID)
		}
		adopted, err := welcome(ctx, a, summary.OrgID, login)
		if err != nil {
			return fmt.Errorf("the firm is restored, but letting its owner in failed: %w\nFinish with `aedifica org adopt --org %s`, which takes the same flags", err, summary.OrgID)
		}
		return printJSON(restored{summary, adopted.PasswordLink})
	})
}

// welcome lets a restored firm's owner in where that displaces nobody, and otherwise says how.
func welcome(ctx context.Context, a *app.App, org model.ID, login *model.Member) (none app.CreatedOrg, err error) {
	if login != nil {
		return a.Adopt(ctx, org, login)
	}
	if !a.Settings.Local() {
		known, err := a.HasOwnerLogin(ctx, org)
		if err == nil && !known {
			say("No owner of this firm can sign in to %s yet. Name one with: aedifica org adopt --org %s --owner-email EMAIL", a.Settings.Project, org)
		}
		return none, err
	}
	inUse, err := a.Auth.OwnFirmInUse(ctx)
	if err != nil {
		return none, err
	}
	if inUse == "" || inUse == org {
		return a.Adopt(ctx, org, &model.Member{})
	}
	say("`mcp --local` and `open` still use your firm %s. Switch to the restored one with: aedifica org adopt --org %s", inUse, org)
	return none, nil
}

type orgAdoptCommand struct {
	Org model.ID `required:"" placeholder:"ID" help:"The organization."`
	ownerLogin
}

func (c orgAdoptCommand) Run(ctx context.Context) error {
	return withApp(ctx, func(a *app.App) error {
		login, err := c.member(a)
		if err != nil {
			return err
		}
		if login != nil {
			return printResult(a.Adopt(ctx, c.Org, login))
		}
		if !a.Settings.Local() {
			return errNoOwner
		}
		former, err := a.Auth.OwnFirmInUse(ctx)
		if err == nil {
			err = printResult(a.Adopt(ctx, c.Org, &model.Member{}))
		}
		if err == nil && former != "" && former != c.Org {
			say("Your former firm is still in the store. Switch back with: aedifica org adopt --org %s", former)
		}
		return err
	})
}
