package release_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// shell runs scripts on a PATH of one folder, from which no real gcloud,
// firebase, Node or Java can be reached, and with no module proxy.
type shell struct {
	t   *testing.T
	bin string
	env []string
}

func newShell(t *testing.T) *shell {
	t.Helper()
	s := &shell{t: t, bin: t.TempDir()}
	for _, name := range []string{"bash", "go", "git", "dirname", "cp", "uname", "chmod"} {
		kit.Check(t, os.Symlink(kit.Program(t, name), filepath.Join(s.bin, name)))
	}
	// With the same C toolchain, if there is one, builds find their cache.
	for _, name := range []string{"gcc", "clang", "as", "ld"} {
		if path, err := exec.LookPath(name); err == nil {
			kit.Check(t, os.Symlink(path, filepath.Join(s.bin, name)))
		}
	}
	home := t.TempDir()
	s.env = []string{"PATH=" + s.bin, "HOME=" + home, "GOPROXY=off", "GIT_CONFIG_NOSYSTEM=1"}
	ran := kit.Run(t, exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOFLAGS", "CGO_ENABLED"))
	for name, value := range gjson.Parse(ran.Stdout).Map() {
		s.env = append(s.env, name+"="+value.Str)
	}
	// Go would otherwise write counters into the home while it is being removed.
	s.must(home, "go", "telemetry", "off")
	return s
}

func (s *shell) command(dir, program string, args ...string) *exec.Cmd {
	if !filepath.IsAbs(program) {
		program = filepath.Join(s.bin, program)
	}
	command := exec.Command(program, args...)
	command.Dir, command.Env = dir, s.env
	return command
}

func (s *shell) must(dir, program string, args ...string) string {
	s.t.Helper()
	ran := kit.Run(s.t, s.command(dir, program, args...))
	if ran.Exit != 0 {
		s.t.Fatalf("%s %v: %s%s", program, args, ran.Stdout, ran.Stderr)
	}
	return strings.TrimSpace(ran.Stdout)
}

func readText(t *testing.T, path ...string) string {
	t.Helper()
	return string(kit.Must(os.ReadFile(filepath.Join(path...)))(t))
}

func writeText(t *testing.T, path, text string) {
	t.Helper()
	kit.Check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	kit.Check(t, os.WriteFile(path, []byte(text), 0o755))
}
