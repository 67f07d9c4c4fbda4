// Package cli is the aedifica command. What a command makes goes to stdout as JSON; all else goes to stderr.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/version"
)

type commands struct {
	Serve serveCommand `cmd:"" help:"Serve MCP, REST, OAuth and the console behind one address."`

	MCP mcpCommand `cmd:"" name:"mcp" help:"Speak MCP on stdin and stdout."`

	Open openCommand `cmd:"" help:"Print a one-time link that signs you in to the console, on the local store."`

	Org orgCommands `cmd:"" help:"Manage organizations."`

	Key keyCommands `cmd:"" help:"Manage API keys."`

	Service serviceCommands `cmd:"" help:"Manage credentials that serve many firms."`

	Status statusCommand `cmd:"" help:"Say which store and credential apply. With a remote server, check it."`
	Login  loginCommand  `cmd:"" help:"Save a remote server's address and key for mcp. The key is read from stdin."`
	Logout logoutCommand `cmd:"" help:"Forget the saved login."`

	Import importCommand `cmd:"" help:"Import a price list, contacts, hours or a bill of quantities from CSV or XLSX, or sales from a SAF-T."`

	Export exportCommand `cmd:"" help:"Write a month's sales, payments, purchases and hours to a ZIP, for the accountant."`

	Backup backupCommand `cmd:"" help:"Write a firm's whole data, without credentials, to a file."`

	Restore restoreCommand `cmd:"" help:"Put a backup's firm into this store. It never overwrites a firm."`

	Migrate migrateCommand `cmd:"" help:"Bring firms to this version's storage format. It can be interrupted and run again."`
	Check   checkCommand   `cmd:"" help:"Recompute all derived data from the records, and name every difference."`
	Folder  folderCommand  `cmd:"" help:"Print the local store's folder."`

	Version versionCommand `cmd:"" help:"Print the version."`
}

// Main runs a command line and returns its exit code.
func Main(args []string) int {
	ctx, stop := untilSignalled()
	defer stop()
	parser := kong.Must(&commands{},
		kong.Name("aedifica"),
		kong.Description("The office of a building-trades firm, for AI assistants. They draft and ask; a person decides."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		say("aedifica: %v (see aedifica --help)", err)
		return 2
	}
	if err := command.Run(); err != nil {
		if errors.Is(err, context.Canceled) {
			err = errors.New(strings.ReplaceAll(err.Error(), context.Canceled.Error(), "interrupted"))
		}
		say("aedifica: %v", err)
		return 1
	}
	return 0
}

// untilSignalled ends its context on any signal that would end the process, so that the store is closed in order.
func untilSignalled() (context.Context, context.CancelFunc) {
	ending := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// A closed terminal sends SIGHUP, often twice. Under nohup it stays ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		ending = append(ending, syscall.SIGHUP)
	}
	// Writing to a client that has gone is then an error like any other.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), ending...)
	// A second Ctrl-C ends the process at once.
	context.AfterFunc(ctx, func() { signal.Reset(os.Interrupt, syscall.SIGTERM) })
	return ctx, stop
}

// say writes a line for the person at the terminal.
func say(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

func printJSON[T any](value T) error {
	data, err := json.Marshal(value, jsontext.WithIndent("  "))
	if err == nil {
		_, err = fmt.Println(string(data))
	}
	return err
}

// checked holds values from flags to the rules that callers' JSON is held to.
func checked[T any](value T) (T, error) { return schema.Read[T](codec.Encode(value)) }

type versionCommand struct{}

func (versionCommand) Run() error {
	_, err := fmt.Println(version.Number)
	return err
}
