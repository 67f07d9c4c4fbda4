package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/emulator"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/identity"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/store/sqlite"
	"github.com/aedifica/aedifica/functions/internal/tools/workload"
)

// noRateLimit still counts every request, and refuses none.
const noRateLimit = "AEDIFICA_RATE_LIMIT=100000000"

// bench is what sections share: a scratch folder and the firms generated in it.
type bench struct {
	options
	ctx   context.Context
	dir   string
	firms map[workload.Size]*workload.Firm
	undo  []func()
	// stores counts the SQLite files.
	stores int
}

func newBench(ctx context.Context, o options) (b *bench, err error) {
	b = &bench{options: o, ctx: ctx, firms: map[workload.Size]*workload.Firm{}}
	if b.bin, err = filepath.Abs(b.bin); err != nil {
		return nil, err
	}
	if b.dir, err = os.MkdirTemp("", "aedifica-bench-"); err != nil {
		return nil, err
	}
	b.later(func() { _ = os.RemoveAll(b.dir) })
	return b, nil
}

// later runs undo when the section ends.
func (b *bench) later(undo func()) { b.undo = append(b.undo, undo) }

func (b *bench) undoTo(kept int) {
	for _, undo := range slices.Backward(b.undo[kept:]) {
		undo()
	}
	b.undo = b.undo[:kept]
}

func (b *bench) section(run func(*bench) error) error {
	defer b.undoTo(len(b.undo))
	return run(b)
}

// generate makes a firm on the store that env names.
func (b *bench) generate(env []string, size workload.Size, wrap func(store.Store) store.Store) (*workload.Firm, error) {
	opened, err := b.open(env, wrap)
	if err != nil {
		return nil, err
	}
	return workload.Generate(b.ctx, opened, size)
}

// open wires the services to the store that env names. The store stays open until the program ends.
func (b *bench) open(env []string, wrap func(store.Store) store.Store) (*app.App, error) {
	settings, err := app.LoadSettings(func(name string) string {
		for _, variable := range env {
			if value, ok := strings.CutPrefix(variable, name+"="); ok {
				return value
			}
		}
		return ""
	})
	if err != nil {
		return nil, err
	}
	var db store.Store
	if settings.Local() {
		db, err = sqlite.Open(b.ctx, filepath.Join(settings.DataDir, "aedifica.db"))
	} else {
		db, err = app.OpenFirestore(b.ctx, settings)
	}
	if err != nil {
		return nil, err
	}
	if wrap != nil {
		db = wrap(db)
	}
	return app.New(settings, db, logs.New(io.Discard)), nil
}

func onSQLite(dir string) []string { return []string{noRateLimit, "AEDIFICA_DATA_DIR=" + dir} }

func onFirestore(host string) []string {
	return []string{
		noRateLimit, "GCLOUD_PROJECT=" + emulator.Project, "FIRESTORE_EMULATOR_HOST=" + host, identity.EmulatorVariable + "=" + os.Getenv(identity.EmulatorVariable),
		"OAUTH_ISSUER=http://127.0.0.1", "OAUTH_RESOURCE_URL=http://127.0.0.1/mcp",
	}
}

// localFirm returns the firm of a size, which has a SQLite file to itself.
func (b *bench) localFirm(size workload.Size) (*workload.Firm, error) {
	if b.firms[size] != nil {
		return b.firms[size], nil
	}
	log.Printf("generating %d records", size.Records())
	firm, err := b.generate(b.newLocalStore(), size, nil)
	b.firms[size] = firm
	return firm, err
}

func (b *bench) newLocalStore() []string {
	b.stores++
	return onSQLite(filepath.Join(b.dir, "store-"+grouped(b.stores)))
}

// firestore returns the address of an emulator: the one that the environment names, or else a new one.
func (b *bench) firestore() (string, error) {
	if host := os.Getenv("FIRESTORE_EMULATOR_HOST"); host != "" {
		return host, nil
	}
	emulators, err := emulator.Start(b.ctx)
	if err != nil {
		return "", err
	}
	b.later(emulators.Stop)
	// Firebase's SDK reads this from the process's own environment.
	return emulators.Firestore, os.Setenv(identity.EmulatorVariable, emulators.Auth)
}

// program is a server's command line, with all of its environment.
type program struct {
	dir       string
	line, env []string
}

func (b *bench) aedifica(env []string, args ...string) program {
	return program{b.dir, append([]string{filepath.Join(b.bin, "aedifica")}, args...), env}
}

func (b *bench) command(p program, env ...string) *exec.Cmd {
	command := exec.Command(p.line[0], p.line[1:]...)
	command.Dir, command.Env = p.dir, slices.Concat([]string{"HOME=" + b.dir, "PATH=" + os.Getenv("PATH")}, p.env, env)
	return command
}

// start runs a server until the section ends. Its log goes to a file, as in production it goes somewhere.
func (b *bench) start(command *exec.Cmd) (*emulator.Process, error) {
	output, err := os.CreateTemp(b.dir, "log-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = output.Close() }()
	command.Stderr = output
	process, err := emulator.StartProcess(command)
	if err == nil {
		b.later(process.Kill)
	}
	return process, err
}

// server is a process that serves HTTP.
type server struct {
	*emulator.Process
	url string
}

// serve starts a program on a free port, which it is told as $PORT, in its environment and its command line.
func (b *bench) serve(p program) (s server, err error) {
	ports, err := emulator.FreePorts(b.ctx, 1)
	if err != nil {
		return s, err
	}
	address := emulator.Loopback(ports[0])
	_, port, _ := strings.Cut(address, ":")
	command := b.command(p, "PORT="+port)
	for i, arg := range command.Args {
		command.Args[i] = strings.ReplaceAll(arg, "$PORT", port)
	}
	if s.Process, err = b.start(command); err != nil {
		return s, err
	}
	s.url = "http://" + address
	if err := s.Await(b.ctx, address); err != nil {
		said, _ := os.ReadFile(command.Stderr.(*os.File).Name())
		return s, fmt.Errorf("%w: %.1000s", err, said)
	}
	return s, nil
}

// served is a local firm behind the binary.
type served struct {
	*workload.Firm
	web httpDoor
}

func (b *bench) serveLocal(size workload.Size) (served, error) {
	firm, err := b.localFirm(size)
	if err != nil {
		return served{}, err
	}
	s, err := b.serve(b.aedifica(onSQLite(firm.App.Settings.DataDir), "serve", "--addr", "127.0.0.1:$PORT"))
	return served{firm, b.door(s.url, firm.Key)}, err
}
