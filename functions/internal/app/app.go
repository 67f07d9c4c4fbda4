// Package app wires the services together, for the Cloud Functions and the binary alike.
package app

import (
	"context"
	"log/slog"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/identity"
	"github.com/aedifica/aedifica/functions/internal/migrate"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/store/firestore"
	"github.com/aedifica/aedifica/functions/internal/web"
	"github.com/aedifica/aedifica/functions/internal/web/oauth"
	"github.com/aedifica/aedifica/functions/internal/web/signin"
)

// App is the services on one store.
type App struct {
	Settings Settings
	Store    store.Store
	Auth     *access.Authenticator
	Migrator migrate.Migrator
	Runner   *ops.Runner
	Bearer   *web.Bearer
	SignIn   *signin.Service
	// OAuth is nil where its settings are absent.
	OAuth *oauth.Server
	// Firebase is nil on the local store.
	Firebase *identity.Firebase
	Log      *slog.Logger
}

// OpenFirestore connects to the project that the settings name.
func OpenFirestore(ctx context.Context, settings Settings) (*firestore.Store, error) {
	return firestore.Open(ctx, settings.Project, settings.FirestoreEmulator)
}

// migrationPatience is how long a request works on its firm's migration. It is well inside ops.Deadline.
const migrationPatience = 15 * time.Second

// copiesAside is the local store. Naming it would link SQLite into the Cloud Functions.
type copiesAside interface {
	CopyAside(ctx context.Context, label string, still store.Row) error
}

// New wires the services. It makes no request.
func New(settings Settings, db store.Store, log *slog.Logger) *App {
	emulated := settings.FirestoreEmulator != ""
	migrator := migrate.Migrator{Store: db}
	if local, ok := db.(copiesAside); ok {
		migrator.Aside = local.CopyAside
	}
	auth := access.NewAuthenticator(db, access.Options{
		Upgrade: migrator.OnFirstUse(migrationPatience), HoldsMuch: CollectSooner, MostCached: settings.indexBytes(),
		RateLimit: settings.RateLimit, KeylessLimit: settings.KeylessLimit, Emulator: emulated, Local: settings.Local(), Now: time.Now,
	})
	a := &App{
		Settings: settings, Store: db, Migrator: migrator, Auth: auth, Log: log,
		Runner: &ops.Runner{Ops: ops.All(), Links: record.Links(settings.PublicURL), Log: log, Memory: settings.heavyPool()},
		Bearer: &web.Bearer{Auth: auth, Log: log, Forwarded: settings.OnCloudRun},
	}
	if !settings.Local() {
		a.Firebase = identity.NewFirebase(settings.Project, emulated)
		a.Firebase.WebAPIKey = settings.WebAPIKey
		auth.LoginEnded = func(ctx context.Context, uid model.ID) bool {
			ended, err := a.Firebase.Ended(ctx, uid)
			if err != nil {
				log.WarnContext(ctx, "could not ask whether a credential's user is disabled", "cause", err.Error())
			}
			return ended
		}
	}
	a.SignIn = &signin.Service{Auth: auth, Store: db, Firebase: a.Firebase, PublicURL: settings.PublicURL, Log: log}
	a.wireOAuth()
	return a
}

// Session returns the session in which a person reads and drafts.
func (a *App) Session(person *access.Person) *record.Session {
	return record.ForPerson(person, a.Runner.Links)
}
