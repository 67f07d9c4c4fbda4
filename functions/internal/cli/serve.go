package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/demo"
	"github.com/aedifica/aedifica/functions/internal/web"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

type serveCommand struct {
	Addr string `default:"127.0.0.1:8787" help:"The address to listen on. Port 0 picks a free one."`
	Demo bool   `help:"Use a throwaway store with a fictional firm."`
}

func (c serveCommand) Run(ctx context.Context) error {
	settings, err := app.LoadSettings(c.getenv)
	if err != nil {
		return err
	}
	if !wire.IsLoopback(c.Addr) {
		if settings.Local() {
			return fmt.Errorf("the local store serves loopback only, and %s is not: use 127.0.0.1, or Firestore with GCLOUD_PROJECT", c.Addr)
		}
		if settings.PublicURL == "" {
			return fmt.Errorf("%s is not loopback: set OAUTH_ISSUER to the https address that clients use", c.Addr)
		}
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Addr)
	if err != nil {
		return fmt.Errorf("%w: choose another address with --addr", err)
	}
	defer func() { _ = listener.Close() }()
	settings.PublicURL = cmp.Or(settings.PublicURL, "http://"+listener.Addr().String())
	settings.OAuth.Issuer = cmp.Or(settings.OAuth.Issuer, settings.PublicURL)
	settings.OAuth.Resource = cmp.Or(settings.OAuth.Resource, settings.PublicURL+"/mcp")
	if err := settings.OAuth.Complete(true); err != nil {
		return err
	}
	if c.Demo {
		if settings.DataDir, err = os.MkdirTemp("", "aedifica-demo-"); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(settings.DataDir) }()
	}
	if settings.Local() {
		release, err := announce(settings)
		if err != nil {
			return err
		}
		defer func() { _ = release() }()
	}
	return withSettings(ctx, settings, func(a *app.App) error {
		if err := c.greet(ctx, a); err != nil {
			return err
		}
		return web.Serve(ctx, listener, a.Handler(app.Functions...))
	})
}

// getenv hides from the demo all that could lead it to real data.
func (c serveCommand) getenv(name string) string {
	if c.Demo && name != "AEDIFICA_RATE_LIMIT" {
		return ""
	}
	return os.Getenv(name)
}

func (c serveCommand) greet(ctx context.Context, a *app.App) error {
	address := a.Settings.PublicURL
	switch {
	case c.Demo:
		firm, err := demo.Seed(ctx, a)
		if err != nil {
			return fmt.Errorf("filling the demo: %w", err)
		}
		say("%s", firm.Greeting(address))
		say("For another sign-in link: AEDIFICA_DATA_DIR=%s aedifica open", a.Settings.DataDir)
		return printLink(ctx, a, address, firm.Owner)
	case a.Settings.Local():
		own, err := ownFirm(ctx, a)
		if err != nil {
			return err
		}
		say("Aedifica is at %s, on %s.\nMake a key for your firm with: aedifica key create --org %s --scopes read,write",
			address, localStorePath(a.Settings), own.OrgID)
		return printLink(ctx, a, address, own)
	default:
		say("Aedifica is at %s, on the Firestore of %s.", address, a.Settings.Project)
	}
	return nil
}
