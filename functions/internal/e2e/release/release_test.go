package release_test

import (
	"archive/zip"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/emulator"
	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/ops"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/version"
)

const (
	host = runtime.GOOS + "-" + runtime.GOARCH
	tag  = "v" + version.Number
)

func TestTheBenchmarkBuildsAsAReleaseDoes(t *testing.T) {
	kit.Contains(t, readText(t, kit.InRepo(t, "scripts/bench")), "-tags "+version.BuildTags+" ")
}

func TestThereIsOneVersion(t *testing.T) {
	t.Parallel()
	f := kit.OnSQLite(t).NewFirm(t)
	newest := regexp.MustCompile(`(?m)^## (.*)$`).FindStringSubmatch(readText(t, kit.InRepo(t, "CHANGELOG.md")))
	for where, number := range map[string]string{
		"the binary":      strings.TrimSpace(kit.Run(t, kit.Aedifica(t, nil, "version")).Stdout),
		"MCP over HTTP":   f.Official().InitializeResult().ServerInfo.Version,
		"MCP over stdio":  kit.Stdio(t, f.World.Env(), "--local").InitializeResult().ServerInfo.Version,
		"whoami":          f.Call("whoami", `{}`).Get("serverVersion").Str,
		"/health":         f.Do(http.MethodGet, "/health", "").JSON().Get("version").Str,
		"/v1/tools":       f.Do(http.MethodGet, "/v1/tools", "").JSON().Get("serverVersion").Str,
		"OpenAPI":         f.Do(http.MethodGet, "/v1/openapi.json", "").JSON().Get("info.version").Str,
		"server.json":     gjson.Get(readText(t, kit.InRepo(t, "functions/server.json")), "version").Str,
		"the newest news": newest[1],
	} {
		kit.Equal(t, "the version of "+where, number, version.Number)
	}
}

// clone is a fresh clone of the checkout as it now stands, whose scripts/test only says how it went.
type clone struct {
	*shell
	origin, dir string
}

func newClone(t *testing.T) *clone {
	t.Helper()
	c := &clone{newShell(t), t.TempDir(), t.TempDir()}
	c.env = append(c.env, "GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@firm.example", "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@firm.example")
	root := kit.InRepo(t, ".")
	listed := kit.Run(t, c.command(root, "git", "-c", "safe.directory=*", "ls-files", "-z", "--cached", "--others", "--exclude-standard"))
	if listed.Exit != 0 {
		kit.Lacking(t, "a git checkout")
	}
	for name := range strings.SplitSeq(listed.Stdout, "\x00") {
		if text, err := os.ReadFile(filepath.Join(root, name)); err == nil {
			writeText(t, filepath.Join(c.origin, name), string(text))
		}
	}
	writeText(t, filepath.Join(c.origin, "scripts/test"), "#!/usr/bin/env bash\nexit \"${TESTS_EXIT:-0}\"\n")
	c.must(c.origin, "git", "init", "--quiet")
	c.must(c.origin, "git", "add", "--all")
	c.must(c.origin, "git", "commit", "--quiet", "--message", "All")
	c.must(c.origin, "git", "clone", "--quiet", ".", c.dir)
	return c
}

func (c *clone) release(deployed string, env ...string) kit.Ran {
	command := c.command(c.dir, filepath.Join(c.dir, "scripts/release"), "--platforms", host, "--url", deployed)
	command.Env = append(append(command.Environ(), "AEDIFICA_RELEASE_DOMAIN=mcp.obras.example", "AEDIFICA_RELEASE_SOURCE=https://github.com/obras/aedifica.git"), env...)
	return kit.Run(c.t, command)
}

func TestReleaseRefusesWhatIsNotReady(t *testing.T) {
	t.Parallel()
	c, current := newClone(t), kit.OnSQLite(t).URL
	refuses := func(ran kit.Ran, causes ...string) {
		t.Helper()
		kit.Equal(t, "exit code", ran.Exit, 1)
		kit.Contains(t, ran.Stderr, causes...)
		_, err := os.Stat(filepath.Join(c.dir, "dist"))
		kit.Equal(t, "nothing was built", os.IsNotExist(err), true)
	}
	older := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"status":"ok","version":"0.0.1"}`)
	}))
	defer older.Close()
	refuses(c.release(older.URL), `runs "0.0.1"`, "scripts/deploy first")
	refuses(c.release(current+"/elsewhere"), "404")
	refuses(c.release(current, "TESTS_EXIT=1"), "tests failed")
	refuses(c.release(current, "AEDIFICA_RELEASE_DOMAIN=https://obras.example"), "bare domain")

	writeText(t, filepath.Join(c.dir, "stray.txt"), "")
	refuses(c.release(current), "dirty", "stray.txt")
	kit.Check(t, os.Remove(filepath.Join(c.dir, "stray.txt")))

	c.must(c.origin, "git", "tag", tag)
	c.must(c.origin, "git", "commit", "--quiet", "--allow-empty", "--message", "More")
	refuses(c.release(current), "behind origin/")
	c.must(c.dir, "git", "pull", "--quiet", "--ff-only")
	refuses(c.release(current), tag+" is the tag of another commit")
	c.must(c.dir, "git", "checkout", "--quiet", "-b", "aside")
	refuses(c.release(current), "has an upstream")
}

func TestWhatUsersInstallRunsAlone(t *testing.T) {
	t.Parallel()
	c, deployed := newClone(t), kit.OnSQLite(t).URL
	t.Run("go install", func(t *testing.T) {
		bin := t.TempDir()
		install := c.command(c.dir, "go", "install", "./functions/cmd/aedifica")
		install.Env = append(install.Environ(), "GOBIN="+bin)
		kit.Equal(t, "go install", kit.Run(t, install), kit.Ran{})
		runsAlone(t, filepath.Join(bin, "aedifica"))
	})

	ran := c.release(deployed)
	if ran.Exit != 0 {
		t.Fatal(ran.Stderr)
	}
	kit.Equal(t, "changes to the clone", c.must(c.dir, "git", "status", "--porcelain"), "")
	// Nothing may depend on the source, so it goes.
	dist := filepath.Join(t.TempDir(), "dist")
	kit.Check(t, os.Rename(filepath.Join(c.dir, "dist", tag), dist))
	kit.Check(t, os.RemoveAll(c.dir))
	sumOf := func(name string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(readText(t, dist, name)))) }

	t.Run("the binary", func(t *testing.T) {
		binary := filepath.Join(dist, "aedifica-"+host)
		kit.Contains(t, kit.Must(buildinfo.ReadFile(binary))(t).String(), "CGO_ENABLED=0", "-trimpath=true")
		runsAlone(t, binary)
	})
	t.Run("checksums and notes", func(t *testing.T) {
		kit.Equal(t, "SHA256SUMS", readText(t, dist, "SHA256SUMS"), sumOf("aedifica-"+host)+"  aedifica-"+host+"\n"+sumOf("aedifica.mcpb")+"  aedifica.mcpb\n")
		kit.Contains(t, readText(t, kit.InRepo(t, "CHANGELOG.md")), "## "+version.Number+"\n\n"+readText(t, dist, "NOTES.md"))
	})
	t.Run("server.json", func(t *testing.T) {
		entry := gjson.Parse(readText(t, dist, "server.json"))
		kit.Has(t, entry, "name", "example.obras.mcp/aedifica", "version", version.Number, "repository.url", "https://github.com/obras/aedifica",
			"remotes.0.type", "streamable-http", "remotes.0.url", deployed+"/mcp", "packages.0.registryType", "mcpb", "packages.0.transport.type", "stdio",
			"packages.0.identifier", "https://github.com/obras/aedifica/releases/download/"+tag+"/aedifica.mcpb", "packages.0.fileSha256", sumOf("aedifica.mcpb"))
		kit.Contains(t, entry.Get("$schema").Str, "/2025-12-11/server.schema.json")
		for _, field := range []string{"title", "description"} {
			if length := utf8.RuneCountInString(entry.Get(field).Str); length < 1 || length > 100 {
				t.Errorf("the registry takes a %s of 1 to 100 characters, not %d", field, length)
			}
		}
	})
	t.Run("the bundle", func(t *testing.T) { bundleRuns(t, filepath.Join(dist, "aedifica.mcpb"), c.bin) })
}

// alone gives a command an empty PATH, and a home and a folder with nothing in them.
func alone(t *testing.T, program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir, command.Env = t.TempDir(), []string{"HOME=" + t.TempDir(), "PATH=" + t.TempDir()}
	return command
}

func runsAlone(t *testing.T, binary string) {
	t.Helper()
	address, said := emulator.Loopback(kit.Must(emulator.FreePorts(t.Context(), 1))(t)[0]), &kit.Output{}
	serve := alone(t, binary, "serve", "--demo", "--addr", address)
	serve.Stderr = said
	process := kit.Must(emulator.StartProcess(serve))(t)
	defer process.Stop()
	kit.Check(t, process.Await(t.Context(), address))
	kit.Eventually(t, 2*time.Minute, "the demo's key", func() bool { return strings.Contains(said.String(), "Key: ") })
	client := &kit.Client{T: t, URL: "http://" + address, Key: regexp.MustCompile(`aed_live_\w+`).FindString(said.String())}
	quote := kit.CallIn(t, client.Official(), "list_quotes", `{}`).Get("items.0")
	pdf := client.Do(http.MethodGet, client.Call("render_document_pdf_link", `{"id":%q}`, kit.ID(quote)).Get("url").Str, "")
	kit.Contains(t, pdf.Body[:8], "%PDF-")

	writesOverStdio(t, alone(t, binary, "mcp", "--local"))
}

func writesOverStdio(t *testing.T, command *exec.Cmd) {
	t.Helper()
	session := kit.Connect(t, &mcp.CommandTransport{Command: command})
	kit.Equal(t, "tools", len(kit.Must(session.ListTools(t.Context(), nil))(t).Tools),
		len(slices.DeleteFunc(ops.All(), func(op *ops.Op) bool { return !op.In(access.Standard) })))
	kit.CallIn(t, session, "create_contact", kit.Fresh(`{"name":"Inês"}`))
	kit.Has(t, kit.CallIn(t, session, "search_global", `{"query":"ines"}`), "items.0.title", "Inês")
}

// bundleRuns starts the bundle as a host does, after an unzipping that lost the files' modes.
func bundleRuns(t *testing.T, bundle, path string) {
	archive, dir := kit.Must(zip.OpenReader(bundle))(t), filepath.Join(t.TempDir(), "Claude Extensions")
	defer func() { _ = archive.Close() }()
	kit.Check(t, os.CopyFS(dir, archive))
	kit.Check(t, os.Chmod(filepath.Join(dir, "server", "aedifica-"+host), 0o644))
	manifest := gjson.Parse(readText(t, dir, "manifest.json"))
	kit.Has(t, manifest, "version", version.Number, "compatibility.platforms.0", runtime.GOOS)
	readText(t, dir, manifest.Get("server.entry_point").Str)

	pairs := []string{"${__dirname}", dir}
	for name, option := range manifest.Get("user_config").Map() {
		pairs = append(pairs, "${user_config."+name+"}", option.Get("default").Str)
	}
	config := gjson.Parse(strings.NewReplacer(pairs...).Replace(manifest.Get("server.mcp_config").Raw))
	command := alone(t, config.Get("command").Str, kit.Texts(config.Get("args"))...)
	command.Env = append(command.Env, "PATH="+path)
	for name, value := range config.Get("env").Map() {
		command.Env = append(command.Env, name+"="+value.Str)
	}
	writesOverStdio(t, command)
}
