package cli

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/web"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

const (
	anyPort       = "127.0.0.1:0"
	takeOverEvery = 250 * time.Millisecond
)

// post is a duty to serve the local store, held by one process at a time. Its
// files are in the data folder: a lock, which dies with its process, and the
// address. So no process has to ask a port who is behind it.
type post struct {
	path string
	held *flock.Flock
}

// The posts: that of `serve`, and the one that `mcp --local` and `open` share.
const (
	servePost   = "serve"
	consolePost = "console"
)

// withPost runs look while no other process is reading or changing the post.
func withPost(settings app.Settings, name string, look func(post) error) error {
	dir := filepath.Dir(localStorePath(settings))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	path := filepath.Join(dir, name)
	turn := flock.New(path + ".turn")
	if err := turn.Lock(); err != nil {
		return err
	}
	return errors.Join(look(post{path, flock.New(path + ".lock")}), turn.Unlock())
}

// address is where the post's holder serves, or last served.
func (p post) address() (string, error) {
	text, err := os.ReadFile(p.path + ".address")
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return string(text), err
}

func (p post) record(address string) error {
	return os.WriteFile(p.path+".address", []byte(address), 0o600)
}

// announce lets `open` find `serve` until release is called.
func announce(settings app.Settings) (release func() error, err error) {
	err = withPost(settings, servePost, func(p post) error {
		release = p.held.Unlock
		if first, err := p.held.TryLock(); !first {
			return err
		}
		return p.record(settings.PublicURL)
	})
	return release, err
}

// served returns the addresses at which other processes serve the local store now.
func served(settings app.Settings) (addresses []string, err error) {
	for _, name := range []string{consolePost, servePost} {
		err = errors.Join(err, withPost(settings, name, func(p post) error {
			if vacant, err := p.held.TryLock(); vacant || err != nil {
				return errors.Join(err, p.held.Unlock())
			}
			address, err := p.address()
			addresses = append(addresses, address)
			return err
		}))
	}
	return addresses, err
}

// sharedConsole is one process's part in keeping the console up.
type sharedConsole struct {
	post
	url string
	// listener is nil while another process holds the post.
	listener net.Listener
}

func listen(ctx context.Context, url string) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", strings.TrimPrefix(url, "http://"))
}

// joinConsole keeps the last address if it can, so that earlier links and the browser's sign-in still work.
func joinConsole(ctx context.Context, settings app.Settings) (console sharedConsole, err error) {
	err = withPost(settings, consolePost, func(p post) (err error) {
		console.post = p
		if console.url, err = p.address(); err != nil {
			return err
		}
		if first, err := p.held.TryLock(); !first {
			return err
		}
		if wire.IsLoopback(strings.TrimPrefix(console.url, "http://")) {
			console.listener, _ = listen(ctx, console.url)
		}
		if console.listener == nil {
			if console.listener, err = listen(ctx, anyPort); err != nil {
				return errors.Join(err, p.held.Unlock())
			}
		}
		console.url = "http://" + console.listener.Addr().String()
		return p.record(console.url)
	})
	return console, err
}

// serve answers until ctx ends, from when the process before it has left.
func (c sharedConsole) serve(ctx context.Context, a *app.App) (err error) {
	defer func() { err = errors.Join(err, c.held.Unlock()) }()
	if c.listener == nil {
		if mine, err := c.held.TryLockContext(ctx, takeOverEvery); !mine {
			return err
		}
		if c.listener, err = listen(ctx, c.url); err != nil {
			return err
		}
		if err := c.record(c.url); err != nil {
			return err
		}
	}
	// The console's connection lines name /mcp at its own address.
	return web.Serve(ctx, c.listener, a.Handler(app.API, app.MCP))
}

// withConsole is withApp for a command whose links must lead somewhere. On the
// local store it serves them meanwhile, unless the settings name an address.
func withConsole(ctx context.Context, work func(*app.App) error) error {
	settings, err := app.LoadSettings(os.Getenv)
	if err != nil {
		return err
	}
	if !settings.Local() || settings.PublicURL != "" {
		return withSettings(ctx, settings, work)
	}
	const failed = "aedifica: the console is not served, so its links need `aedifica serve`: %v"
	console, err := joinConsole(ctx, settings)
	if err != nil {
		say(failed, err)
		return withSettings(ctx, settings, work)
	}
	settings.PublicURL = console.url
	return withSettings(ctx, settings, func(a *app.App) error {
		ctx, stop := context.WithCancel(ctx)
		var serving sync.WaitGroup
		defer serving.Wait()
		defer stop()
		serving.Go(func() {
			if err := console.serve(ctx, a); err != nil && ctx.Err() == nil {
				say(failed, err)
			}
		})
		return work(a)
	})
}
