package clients_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/web/oauth/oauthtest"
)

const patience = 4 * time.Minute

// node returns the command for a script under emulator/clients, with no setting but env and a home of its own.
func node(t *testing.T, script string, env []string, args ...string) *exec.Cmd {
	t.Helper()
	if _, err := os.Stat(kit.InRepo(t, "emulator/clients/node_modules")); err != nil {
		kit.Lacking(t, "the npm packages of emulator/clients")
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, kit.Program(t, "node"), append([]string{kit.InRepo(t, "emulator/clients/"+script)}, args...)...)
	command.Dir = t.TempDir()
	command.Env = append([]string{"HOME=" + command.Dir}, env...)
	// Codex's launcher hands an interrupt on to the real program; a kill would orphan it.
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = 10 * time.Second
	return command
}

// dialogue is a running program that a test answers line by line.
type dialogue struct {
	t       *testing.T
	command *exec.Cmd
	in      io.WriteCloser
	lines   *bufio.Scanner
	said    strings.Builder
}

func converse(t *testing.T, command *exec.Cmd) *dialogue {
	t.Helper()
	d := &dialogue{t: t, command: command, in: kit.Must(command.StdinPipe())(t), lines: bufio.NewScanner(kit.Must(command.StdoutPipe())(t))}
	command.Stderr = command.Stdout
	kit.Check(t, command.Start())
	return d
}

// await returns the next line that starts with prefix.
func (d *dialogue) await(prefix string) string {
	d.t.Helper()
	for d.lines.Scan() {
		line := strings.TrimSpace(d.lines.Text())
		if fmt.Fprintln(&d.said, line); strings.HasPrefix(line, prefix) {
			return line
		}
	}
	d.t.Fatalf("no line starts with %q in:\n%s", prefix, &d.said)
	return ""
}

func (d *dialogue) say(line string) {
	d.t.Helper()
	kit.Must(fmt.Fprintln(d.in, line))(d.t)
}

// consent approves the authorization that the program asks for, and gives it the address that a browser would land on.
func (d *dialogue) consent(f *kit.Firm) {
	d.t.Helper()
	asked := kit.Must(url.Parse(d.await(f.URL + "/oauth/authorize?")))(d.t)
	d.say(oauthtest.SignIn(f).Approve(asked.Query()).String())
}

func (d *dialogue) finish() {
	d.t.Helper()
	_ = d.in.Close()
	for d.lines.Scan() {
		fmt.Fprintln(&d.said, d.lines.Text())
	}
	if err := d.command.Wait(); err != nil {
		d.t.Fatalf("%v:\n%s", err, &d.said)
	}
}

// audited counts a firm's audit events of one action.
func audited(f *kit.Firm, action string) (count int) {
	for _, row := range f.World.Rows(f.ID, store.Audit) {
		count += strings.Count(string(row.Data), `"action":"`+action+`"`)
	}
	return count
}
