package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/bridge"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/store/sqlite"
	"github.com/aedifica/aedifica/functions/internal/version"
)

type statusCommand struct{}

// Run makes no store and calls no Firestore, so that it is safe to ask anywhere.
func (statusCommand) Run(ctx context.Context) error {
	remote, err := remoteSettings()
	if err != nil {
		return err
	}
	say("version     %s", version.Number)
	if remote.URL.Value == "" {
		return ownStatus(ctx, remote)
	}
	address, _ := remote.Address()
	say("store       remote, %s, %s", cmp.Or(address, "(refused)"), remote.URL.Source())
	say("credential  %s", remote.Key.Source())
	say("signing     %s\n", remote.SigningSecret.Source())
	return report(bridge.New(remote, "").Smoke(ctx))
}

func ownStatus(ctx context.Context, remote bridge.Settings) error {
	settings, err := app.LoadSettings(os.Getenv)
	if err != nil {
		return err
	}
	say("store       %s", describeSettings(settings))
	say("credential  %s", remote.Key.Source())
	if !settings.Local() {
		return nil
	}
	path := localStorePath(settings)
	if !exists(path) {
		say("data        none yet: the first use makes a new firm there")
		return nil
	}
	if settings.DataDir == "" {
		adviseOnPlaces(thesePlaces())
	}
	if err := refuseEmpty(path); err != nil {
		return err
	}
	return withSettings(ctx, settings, func(a *app.App) error {
		if err := examine(ctx, a.Store); err != nil {
			return err
		}
		say("data        sound, and writable")
		firms, err := store.All[*model.Organization](ctx, a.Store, "", store.Organizations)
		for _, firm := range firms {
			switch {
			case firm.Upkeep != nil:
				say("note        the upgrade or repair of %s is unfinished: `aedifica migrate` finishes it", firm.ID)
			case firm.Format < model.StorageFormat:
				say("note        %s is in format %d, and is upgraded on first use or by `aedifica migrate`", firm.ID, firm.Format)
			}
		}
		return err
	})
}

func adviseOnPlaces(at places) {
	stores := at.stores()
	for _, unused := range stores[1:] {
		say("note        %s holds another store, which is not in use", unused)
	}
	if stores[0] != at.defaultFolder() {
		say("note        a desktop app may not find this folder, or delete it when it is uninstalled: close your assistant, and move it to %s", at.defaultFolder())
	}
}

// examine says what is wrong with a local store's file.
func examine(ctx context.Context, db store.Store) error {
	if local, isLocal := db.(*sqlite.Store); isLocal {
		return local.Examine(ctx)
	}
	return nil
}

func describeSettings(settings app.Settings) string {
	switch {
	case settings.Local() && settings.DataDir != "":
		return "local, " + localStorePath(settings) + ", from AEDIFICA_DATA_DIR"
	case settings.Local():
		return "local, " + localStorePath(settings) + ", the default"
	}
	text := "Firestore, project " + settings.Project + ", from " + settings.ProjectFrom
	if settings.FirestoreEmulator != "" {
		text += "; emulator " + settings.FirestoreEmulator + ", from FIRESTORE_EMULATOR_HOST"
	}
	if settings.AuthEmulator != "" {
		text += "; Auth emulator " + settings.AuthEmulator + ", from FIREBASE_AUTH_EMULATOR_HOST"
	}
	return text
}

func report(findings []bridge.Finding) error {
	failed, previous := 0, ""
	for _, finding := range findings {
		verdict, detail := "ok", finding.Detail
		if errors.Is(finding.Err, bridge.ErrNoCredential) {
			verdict, detail = "skip", finding.Err.Error()
		} else if finding.Err != nil {
			failed++
			if verdict, detail = "FAIL", finding.Err.Error(); detail == previous {
				detail = "the same"
			}
			previous = finding.Err.Error()
		}
		say("%-4s  %-20s  %s", verdict, finding.Check, detail)
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d checks failed", failed, len(findings))
	}
	return nil
}
