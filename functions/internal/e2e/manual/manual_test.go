//go:build unix

// Package manual_test runs the commands and examples that the README and the docs give.
package manual_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/emulator"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func read(t *testing.T, name string) string {
	t.Helper()
	return string(kit.Must(os.ReadFile(kit.InRepo(t, name)))(t))
}

// block returns the first fenced block of a page that holds a text.
func block(t *testing.T, page, holding string) string {
	t.Helper()
	for _, found := range regexp.MustCompile("(?s)```\\w+\n(.*?)\n```").FindAllStringSubmatch(read(t, page), -1) {
		if strings.Contains(found[1], holding) {
			return found[1]
		}
	}
	t.Fatalf("%s has no block with %q", page, holding)
	return ""
}

// shell runs a script in the checkout, with none of the settings of this test run.
func shell(t *testing.T, script string, env ...string) *exec.Cmd {
	t.Helper()
	command := exec.Command(kit.Program(t, "bash"), "-ec", script)
	command.Dir = kit.InRepo(t, ".")
	command.Env = append(slices.DeleteFunc(os.Environ(), regexp.MustCompile(`^(AEDIFICA|GCLOUD|OAUTH|FIREBASE|FIRESTORE_EMULATOR_HOST)`).MatchString), env...)
	return command
}

func succeeds(t *testing.T, command *exec.Cmd) kit.Ran {
	t.Helper()
	ran := kit.Run(t, command)
	if ran.Exit != 0 {
		t.Fatalf("%s: exit %d: %s%s", command, ran.Exit, ran.Stdout, ran.Stderr)
	}
	return ran
}

// demo is a server with the demo firm, in a process group of its own, as at a terminal.
type demo struct {
	*kit.Client
	group    int
	greeting string
}

func startDemo(t *testing.T, script, lastLine string) demo {
	t.Helper()
	command, output := shell(t, script), &kit.Output{}
	command.Stderr, command.SysProcAttr = output, &syscall.SysProcAttr{Setpgid: true}
	d := demo{group: kit.Must(emulator.StartProcess(command))(t).PID()}
	t.Cleanup(func() { _ = syscall.Kill(-d.group, syscall.SIGKILL) })
	kit.Eventually(t, 10*time.Minute, "the greeting", func() bool { return strings.Contains(output.String(), lastLine) || !d.running() })
	d.greeting = output.String()
	d.Client = &kit.Client{T: t, URL: d.printed(t, `http://127\.0\.0\.1:\d+`), Key: d.printed(t, `aed_live_\w+`)}
	return d
}

func (d demo) printed(t *testing.T, pattern string) string {
	t.Helper()
	found := regexp.MustCompile(pattern).FindString(d.greeting)
	if found == "" {
		t.Fatalf("no %s in: %s", pattern, d.greeting)
	}
	return found
}

func (d demo) running() bool { return syscall.Kill(-d.group, 0) == nil }

func (d demo) pastesCurlAndStops(t *testing.T) {
	t.Helper()
	kit.Program(t, "curl")
	kit.Contains(t, succeeds(t, shell(t, d.printed(t, `curl -H .*`))).Stdout, "Remodelação da cozinha")
	kit.Check(t, syscall.Kill(-d.group, syscall.SIGINT))
	kit.Eventually(t, 10*time.Minute, "every process to end after Ctrl-C", func() bool { return !d.running() })
}

func TestTheDemoAndTheRESTExample(t *testing.T) {
	t.Parallel()
	kit.Program(t, "curl")
	d := startDemo(t, block(t, "README.md", "serve --demo")+" --addr 127.0.0.1:0", "claude mcp add")
	kit.Contains(t, d.greeting, "fictional", "codex mcp add aedifica --url "+d.URL+"/mcp")
	kit.Contains(t, succeeds(t, shell(t, block(t, "docs/rest.md", "api()"), "URL="+d.URL, "KEY="+d.Key)).Stdout,
		"Betão C25/30", `"net":"570.00"`, `"status":"pending"`, `"orgName"`)

	// The patch that docs/tools.md shows, on a quote with those lines.
	quote := d.Create("create_quote_draft", `{"editor":{"positions":[{"id":"k2m4p7qs3a","unitPrice":"1"},{"id":"x6b3c5dd2e"}]}}`)
	patch := gjson.Get(block(t, "docs/tools.md", "keepOthers"), "patch").Raw
	kit.Has(t, d.Update("update_draft_positions", quote, patch), "totals.net", "21.50", "changes.[added,changed,removed,positions.#]", "[1,1,1,2]")
	d.pastesCurlAndStops(t)
}

func TestTheLaptopCommands(t *testing.T) {
	t.Parallel()
	bin, home := t.TempDir(), t.TempDir()
	// Codex is run by the tests of clients; here a stand-in starts the server as it does, with only the variables that it was given.
	const codex = `codex() { given=$5; shift 6; echo '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}' | env -i PATH="$PATH" HOME="$SCRATCH" "$given" "$@"; }`
	ran := succeeds(t, shell(t, codex+"\n"+block(t, "README.md", "go install"),
		"GOBIN="+bin, "PATH="+bin+":"+os.Getenv("PATH"), "AEDIFICA_DATA_DIR="+home, "SCRATCH="+t.TempDir(), "XDG_CONFIG_HOME="+home, "GOENV="+goEnvFile(t)))
	kit.Has(t, gjson.Parse(ran.Stdout), "result.serverInfo.name", "aedifica")
	kit.Contains(t, ran.Stderr, filepath.Join(home, "aedifica.db"), "sound, and writable")
}

// goEnvFile keeps the go command's own settings while the configuration folder moves.
func goEnvFile(t *testing.T) string {
	t.Helper()
	return strings.TrimSpace(succeeds(t, shell(t, "go env GOENV")).Stdout)
}

func TestTheDeployCommandAndCI(t *testing.T) {
	t.Parallel()
	kit.Contains(t, read(t, ".ci/run"), block(t, "README.md", "scripts/test"))
	// Were the dry run ever to call a cloud tool, it would reach only these.
	guard := t.TempDir()
	for _, tool := range []string{"gcloud", "firebase"} {
		kit.Check(t, os.WriteFile(filepath.Join(guard, tool), []byte("#!/bin/sh\necho called >&2; exit 1\n"), 0o755))
	}
	ran := succeeds(t, shell(t, block(t, "README.md", "--dry-run")+" --settings /dev/null", "PATH="+guard+":"+os.Getenv("PATH")))
	kit.Contains(t, ran.Stdout+ran.Stderr, "functions deploy mcp", "my-project")
}

func TestDevServesAllFunctionsAndLeavesNothingRunning(t *testing.T) {
	t.Parallel()
	// The script starts emulators of its own, which needs what the shared ones needed.
	kit.OnEmulators(t)
	d := startDemo(t, "scripts/dev -addr 127.0.0.1:0", "Ctrl-C stops")
	kit.Contains(t, d.Call("whoami", `{}`).Get("orgName").Str, "fictícia")
	kit.Has(t, d.Do(http.MethodGet, "/.well-known/oauth-protected-resource", "").JSON(), "resource", d.URL+"/mcp")
	d.pastesCurlAndStops(t)
}

func TestEverySettingIsInTheManual(t *testing.T) {
	manual := read(t, "docs/configuration.md")
	for _, name := range regexp.MustCompile(`\b(AEDIFICA|OAUTH|FIRE|GCLOUD)[A-Z_]+`).FindAllString(read(t, "functions/.env.example"), -1) {
		kit.Contains(t, manual, "`"+name+"`")
	}
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	pages := []string{"README.md"}
	for _, path := range kit.Must(filepath.Glob(kit.InRepo(t, "docs/*.md")))(t) {
		pages = append(pages, "docs/"+filepath.Base(path))
		kit.Contains(t, read(t, "README.md"), "("+pages[len(pages)-1]+")")
	}
	anchorOf := strings.NewReplacer(" ", "-", "`", "", ",", "", ":", "", "/", "", ".", "", "'", "")
	for _, page := range pages {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			text := anchorOf.Replace(strings.ToLower(read(t, target)))
			if link[2] != "" && !strings.Contains(text, fmt.Sprintf("#-%s\n", link[2])) {
				t.Errorf("%s links to %s, which has no such heading", page, link[0])
			}
		}
	}
}
