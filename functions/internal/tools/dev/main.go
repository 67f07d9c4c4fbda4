// Command dev runs the emulators and each function as its own process, behind
// one address, with the demo firm.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/aedifica/aedifica/emulator"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/demo"
	"github.com/aedifica/aedifica/functions/internal/hosting"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/web"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

func main() {
	address := flag.String("addr", "127.0.0.1:8787", "the loopback address to listen on")
	program := flag.String("function", ".cache/bin/function", "the build of functions/cmd/function")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*address, *program); err != nil && !errors.Is(err, context.Canceled) {
		log.Fatal(err)
	}
}

func run(address, program string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if !wire.IsLoopback(address) {
		return fmt.Errorf("%s is not loopback, and the emulators accept any sign-in", address)
	}
	rewrites, err := hosting.Load(".")
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return err
	}
	emulators, err := emulator.Start(ctx)
	if err != nil {
		return err
	}
	defer emulators.Stop()
	public := "http://" + listener.Addr().String()
	for _, setting := range append(emulators.Env(), "OAUTH_ISSUER="+public, "OAUTH_RESOURCE_URL="+public+"/mcp") {
		name, value, _ := strings.Cut(setting, "=")
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	firm, err := seed(ctx)
	if err != nil {
		return err
	}
	site, err := rewrites.StartSite(ctx, program, os.Environ(), os.Stderr)
	if err != nil {
		return err
	}
	defer site.Stop()
	log.Printf("%s\nConsole: %s/app, as %s with the password %s\n\nFor the aedifica command:\n  export %s\n\nCtrl-C stops everything.",
		firm.Greeting(public), public, demo.OwnerEmail, demo.OwnerPassword, strings.Join(emulators.Env(), " "))
	return web.Serve(ctx, listener, site)
}

func seed(ctx context.Context) (demo.Firm, error) {
	settings, err := app.LoadSettings(os.Getenv)
	if err != nil {
		return demo.Firm{}, err
	}
	db, err := app.OpenFirestore(ctx, settings)
	if err != nil {
		return demo.Firm{}, err
	}
	firm, err := demo.Seed(ctx, app.New(settings, db, logs.New(io.Discard)))
	return firm, errors.Join(err, db.Close())
}
