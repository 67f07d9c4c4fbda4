package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/jeandeaual/go-locale"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/store/sqlite"
)

const defaultAddress = "127.0.0.1:8787"

// withApp runs work on the store that the environment names.
func withApp(ctx context.Context, work func(*app.App) error) error {
	settings, err := app.LoadSettings(os.Getenv)
	if err != nil {
		return err
	}
	return withSettings(ctx, settings, work)
}

func withSettings(ctx context.Context, settings app.Settings, work func(*app.App) error) (err error) {
	settings.PublicURL = cmp.Or(settings.PublicURL, "http://"+defaultAddress)
	settings.LimitMemory()
	var db store.Store
	if settings.Local() {
		db, err = sqlite.Open(ctx, localStorePath(settings))
	} else {
		db, err = app.OpenFirestore(ctx, settings)
	}
	if err != nil {
		return err
	}
	return errors.Join(work(app.New(settings, db, logs.New(os.Stderr))), db.Close())
}

// ownFirm returns the local store's own firm, which its first use makes.
func ownFirm(ctx context.Context, a *app.App) (access.Profile, error) {
	if own, err := a.Auth.OwnFirmIfAny(ctx); err != nil || own.OrgID != "" {
		return own, err
	}
	say("aedifica: making a new firm in %s", localStorePath(a.Settings))
	language := systemLanguage()
	owner := &model.Member{Name: model.UnnamedOwner.In(language)}
	return a.Auth.OwnFirm(ctx, model.NewOrganization(model.UnnamedFirm.In(language), language), owner)
}

// systemLanguage asks the system itself, since a desktop app on Windows or macOS has no LANG.
func systemLanguage() i18n.Language {
	// A system that does not say speaks English.
	if language, _ := locale.GetLanguage(); language == string(i18n.Portuguese) {
		return i18n.Portuguese
	}
	return i18n.English
}

// withExisting is withApp for a command that looks after data, and so must never make a store.
func withExisting(ctx context.Context, work func(*app.App) error) error {
	settings, err := app.LoadSettings(os.Getenv)
	if err != nil {
		return err
	}
	if path := localStorePath(settings); settings.Local() && !exists(path) {
		return fmt.Errorf("there is no store at %s: check AEDIFICA_DATA_DIR, or see `aedifica status`", path)
	}
	if settings.Local() {
		if err := refuseEmpty(localStorePath(settings)); err != nil {
			return err
		}
	}
	return withSettings(ctx, settings, work)
}

// refuseEmpty keeps a file that was cut to nothing from passing as a new store.
func refuseEmpty(path string) error {
	if info, err := os.Stat(path); err != nil || info.Size() > 0 {
		return err
	}
	return fmt.Errorf("%s is an empty file. If it held a firm, restore a backup", path)
}

// orgFlag picks the firm that a command acts on.
type orgFlag struct {
	Org model.ID `placeholder:"ID" help:"The organization. On the local store the default is your own."`
}

// asOwner runs work as the operator of the chosen firm.
func (f orgFlag) asOwner(ctx context.Context, work func(*app.App, *access.Person) error) error {
	return withApp(ctx, func(a *app.App) error {
		owner, err := f.owner(ctx, a)
		if err != nil {
			return err
		}
		return work(a, owner)
	})
}

// checkMeant keeps someone who works on a server from filling, or backing up, this computer's firm unawares.
func (f orgFlag) checkMeant() error {
	settings, err := app.LoadSettings(os.Getenv)
	if err != nil || f.Org != "" || !settings.Local() || settings.DataDir != "" {
		return err
	}
	// A login that cannot be read names no server.
	if remote, _ := remoteSettings(); remote.URL.Value != "" {
		return fmt.Errorf("%s names a server, and this command works only on a store: for that server's, set GCLOUD_PROJECT and give --org; for this computer's, set AEDIFICA_DATA_DIR=%s",
			remote.URL.From, filepath.Dir(localStorePath(settings)))
	}
	return nil
}

func (f orgFlag) owner(ctx context.Context, a *app.App) (*access.Person, error) {
	if f.Org == "" {
		if !a.Settings.Local() {
			return nil, errNoOrg
		}
		own, err := ownFirm(ctx, a)
		if err != nil {
			return nil, err
		}
		f.Org = own.OrgID
	}
	return a.Auth.Operator(ctx, f.Org)
}

var errNoOrg = errors.New("give the organization's id as --org")

// existing returns the chosen firm's id. It makes no firm.
func (f orgFlag) existing(ctx context.Context, a *app.App) (model.ID, error) {
	if f.Org != "" {
		return f.Org, nil
	}
	if !a.Settings.Local() {
		return "", errNoOrg
	}
	own, err := a.Auth.OwnFirmIfAny(ctx)
	if err == nil && own.OrgID == "" {
		err = fmt.Errorf("%s holds no firm of your own: check AEDIFICA_DATA_DIR, or %w", localStorePath(a.Settings), errNoOrg)
	}
	return own.OrgID, err
}
