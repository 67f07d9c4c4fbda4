package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/bridge"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/version"
	"github.com/aedifica/aedifica/functions/internal/web/mcpserver"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

type mcpCommand struct {
	Local   bool           `json:"local" help:"Act for the local store's own organization, with no key."`
	Toolset access.Toolset `json:"toolset" help:"With --local: minimal, standard (the default) or all."`
}

func (c mcpCommand) Run(ctx context.Context) error {
	if _, err := checked(c); err != nil {
		return err
	}
	if c.Toolset != "" && !c.Local {
		return errors.New("--toolset needs --local: a key has the toolset that it was made with")
	}
	return c.withToolbox(ctx, func(tools wire.Toolbox, serverVersion string, fetchPDF pdfFetcher) error {
		tools, err := withFileTools(tools, fetchPDF)
		if err != nil {
			return err
		}
		return mcpserver.ServeStdio(ctx, tools, serverVersion, os.Stdin, os.Stdout)
	})
}

// withToolbox runs work on a remote server's tools, or else on those of the store, in process.
func (c mcpCommand) withToolbox(ctx context.Context, work func(tools wire.Toolbox, serverVersion string, fetchPDF pdfFetcher) error) (err error) {
	remote := bridge.FromEnvironment(os.Getenv)
	if !c.Local {
		if remote, err = remoteSettings(); err != nil {
			return err
		}
	}
	switch {
	case remote.URL.Value != "" && c.Local:
		return fmt.Errorf("--local is for the local store, and %s names a server: drop one of them", remote.URL.From)
	case remote.URL.Value != "":
		tools, serverVersion := startBridge(ctx, remote)
		return work(tools, serverVersion, tools.FetchPDF)
	}
	open := withApp
	if c.Local {
		open = withConsole
	}
	return open(ctx, func(a *app.App) error {
		authenticate, err := c.authenticator(ctx, a, remote.Key.Value)
		if err != nil {
			return err
		}
		return work(a.Runner.Toolbox(authenticate), version.Number, pdfInProcess(a))
	})
}

// authenticator never falls back from a key to the keyless local assistant.
func (c mcpCommand) authenticator(ctx context.Context, a *app.App, key string) (ops.Authenticator, error) {
	if c.Local {
		own, err := ownFirm(ctx, a)
		return func(ctx context.Context, _ func() model.ID) (*access.Caller, error) {
			return a.Auth.LocalAssistant(ctx, own, cmp.Or(c.Toolset, access.Standard))
		}, err
	}
	if key == "" {
		say("aedifica: AEDIFICA_API_KEY is not set, so every call will be refused. Set it, or pass --local.")
	}
	return func(ctx context.Context, selects func() model.ID) (*access.Caller, error) {
		return a.Auth.Admit(ctx, access.Request{Secret: key, Selects: selects})
	}, nil
}
