//go:build unix

package storage_test

import (
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// laptop is a data folder that only the binary opens.
type laptop struct {
	t      *testing.T
	folder string
	env    []string
}

func newLaptop(t *testing.T) laptop {
	t.Parallel()
	folder := t.TempDir()
	return laptop{t, folder, []string{"HOME=" + t.TempDir(), "AEDIFICA_DATA_DIR=" + folder}}
}

func (l laptop) file() string { return filepath.Join(l.folder, "aedifica.db") }

// assistant starts `mcp --local`, and has it write some quotes.
func (l laptop) assistant(quotes int) (*mcp.ClientSession, *exec.Cmd) {
	l.t.Helper()
	command := kit.Aedifica(l.t, l.env, "mcp", "--local")
	session := kit.Connect(l.t, &mcp.CommandTransport{Command: command})
	for range quotes {
		kit.CallIn(l.t, session, "create_quote_draft", kit.Fresh(`{"title":"Muro"}`))
	}
	return session, command
}

// quotesInACopy copies the one file, as a person would, and counts the quotes in the copy.
func (l laptop) quotesInACopy() int64 {
	l.t.Helper()
	other := l.t.TempDir()
	kit.Check(l.t, os.WriteFile(filepath.Join(other, "aedifica.db"), kit.Must(os.ReadFile(l.file()))(l.t), 0o600))
	path := filepath.Join(other, "backup")
	if kit.Run(l.t, kit.Aedifica(l.t, []string{"AEDIFICA_DATA_DIR=" + other}, "backup", path)).Exit != 0 {
		return 0
	}
	return int64(strings.Count(unzipped(l.t, path), `"collection":"documents"`))
}

func TestTheOneFileIsWholeWhileTheAssistantRuns(t *testing.T) {
	l := newLaptop(t)
	l.assistant(20)
	kit.Eventually(t, time.Minute, "the file alone to hold every quote", func() bool { return l.quotesInACopy() == 20 })
}

func TestTheOneFileIsWholeAfterTheTerminalCloses(t *testing.T) {
	l := newLaptop(t)
	// With a second process on the store, SQLite would leave the log alone on closing.
	l.assistant(0)
	session, command := l.assistant(20)
	kit.Check(t, command.Process.Signal(syscall.SIGHUP))
	// A second one may come too late to find the process.
	_ = command.Process.Signal(syscall.SIGHUP)
	_ = session.Wait()
	_ = session.Close()
	kit.Equal(t, "it ended by itself", command.ProcessState.Exited(), true)
	kit.Equal(t, "quotes", l.quotesInACopy(), 20)
}

func TestLookingAfterDataMakesNoFirm(t *testing.T) {
	l := newLaptop(t)
	out := filepath.Join(t.TempDir(), "firm.gz")
	for _, command := range [][]string{{"backup", out}, {"check"}, {"migrate"}} {
		kit.Contains(t, refusal(t, l.env, command...), "there is no store at "+l.file())
	}
	kit.Contains(t, kit.Run(t, kit.Aedifica(t, l.env, "status")).Stderr, "none yet")
	kit.Equal(t, "files made", len(kit.Must(os.ReadDir(l.folder))(t)), 0)

	kit.Run(t, kit.Aedifica(t, l.env, "org", "create", "--name", "Another", "--owner-email", "a@firm.example"))
	kit.Contains(t, refusal(t, l.env, "backup", out), "no firm of your own", "--org")
	kit.Equal(t, "files saved", len(kit.Must(os.ReadDir(filepath.Dir(out)))(t)), 0)
}

func TestAnInterruptedBackupLeavesNoFile(t *testing.T) {
	t.Parallel()
	f, folder := kit.OnSQLite(t).NewFirm(t), t.TempDir()
	// Rows that do not compress keep the backup busy.
	for range 12 {
		row := store.Row{Key: store.Key{Org: f.ID, Collection: store.Versions, ID: string(model.NewID())}}
		noise := make([]byte, 700_000)
		_, _ = rand.NewChaCha8([32]byte([]byte(row.Key.ID + row.Key.ID))).Read(noise)
		kit.Check(t, f.World.App.Store.Commit(t.Context(), store.Put(store.Holding(row, noise))))
	}
	command := kit.Aedifica(t, f.World.Env(), "backup", "--org", f.ID, filepath.Join(folder, "firm.gz"))
	kit.Check(t, command.Start())
	files := func() []string { return kit.Must(fs.Glob(os.DirFS(folder), "*"))(t) }
	kit.Eventually(t, time.Minute, "the backup to begin", func() bool { return len(files()) > 0 })
	_ = command.Process.Signal(syscall.SIGHUP)
	want := []string{"firm.gz"}
	if command.Wait() != nil {
		want = nil
	}
	kit.Equal(t, "files", files(), want)
}

func TestADamagedStoreSaysSo(t *testing.T) {
	l := newLaptop(t)
	session, _ := l.assistant(30)
	kit.Check(t, session.Close())
	sound := kit.Must(os.ReadFile(l.file()))(t)
	scrambled := slices.Concat(sound[:2*4096], bytes.Repeat([]byte{0xAB}, len(sound)-2*4096))
	for _, content := range [][]byte{[]byte(strings.Repeat("not a database\n", 500)), sound[:len(sound)/2], scrambled} {
		kit.Check(t, os.WriteFile(l.file(), content, 0o600))
		for _, command := range [][]string{{"status"}, {"check"}, {"mcp", "--local"}, {"backup", filepath.Join(t.TempDir(), "firm")}} {
			kit.Contains(t, refusal(t, l.env, command...), "is damaged")
		}
		kit.Equal(t, "the file is left as it is", bytes.Equal(kit.Must(os.ReadFile(l.file()))(t), content), true)
	}
}

func TestAReadOnlyStoreSaysSo(t *testing.T) {
	l := newLaptop(t)
	session, _ := l.assistant(1)
	kit.Check(t, session.Close())
	// Root may write to anything, so it runs the commands as nobody, from a place that nobody can reach.
	binary := filepath.Join(l.folder, "aedifica")
	kit.Check(t, os.WriteFile(binary, kit.Must(os.ReadFile(kit.Built(t, "aedifica")))(t), 0o755))
	kit.Check(t, errors.Join(os.Chmod(filepath.Dir(l.folder), 0o755), os.Chmod(l.file(), 0o444)))
	for _, folderMode := range []fs.FileMode{0o555, 0o777} {
		kit.Check(t, os.Chmod(l.folder, folderMode))
		for _, args := range [][]string{{"status"}, {"key", "create"}} {
			command := kit.Aedifica(t, l.env, args...)
			command.Path, command.Dir = binary, l.folder
			if os.Geteuid() == 0 {
				command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
			}
			ran := kit.Run(t, command)
			kit.Equal(t, "exit code", ran.Exit, 1)
			kit.Contains(t, ran.Stderr, "read-only")
		}
	}
}
