// Package functions registers Aedifica's Cloud Functions.
package functions

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"os"
	"sync"

	"github.com/GoogleCloudPlatform/functions-framework-go/functions"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/logs"
)

func init() {
	for _, function := range app.Functions {
		handler := sync.OnceValue(func() http.Handler { return start(function) })
		functions.HTTP(string(function), func(w http.ResponseWriter, r *http.Request) { handler().ServeHTTP(w, r) })
		// Only the deployed target is built, and wrong settings stop it before it listens.
		if os.Getenv("FUNCTION_TARGET") == string(function) {
			app.LimitThreads()
			handler()
		}
	}
}

func start(function app.Function) http.Handler {
	log := logs.New(os.Stderr)
	settings, err := loadSettings(function)
	if err == nil {
		settings.MemoryMiB = cmp.Or(settings.MemoryMiB, function.MemoryMiB())
		settings.LimitMemory()
		db, openErr := app.OpenFirestore(context.Background(), settings)
		if err = openErr; err == nil {
			return app.New(settings, db, log).Handler(function)
		}
	}
	log.Error("cannot start " + string(function) + ": " + err.Error())
	os.Exit(1)
	return nil
}

func loadSettings(function app.Function) (app.Settings, error) {
	settings, err := app.LoadSettings(os.Getenv)
	switch {
	case err != nil:
	case settings.Local():
		err = errors.New("set GCLOUD_PROJECT: the functions run on Firestore only")
	case settings.PublicURL == "":
		err = errors.New("set OAUTH_ISSUER, or OAUTH_PUBLIC_BASE_URL, to the public address that links start with")
	default:
		err = settings.OAuth.Complete(function == app.OAuth)
	}
	return settings, err
}
