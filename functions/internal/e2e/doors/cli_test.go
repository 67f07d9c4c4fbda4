package doors_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestOrgAndKeyCommands(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		run := func(exit int, args ...string) (gjson.Result, string) {
			t.Helper()
			ran := kit.Run(t, kit.Aedifica(t, w.Env("LANG=pt_PT.UTF-8"), args...))
			kit.Equal(t, strings.Join(args, " ")+": "+ran.Stderr, ran.Exit, exit)
			return gjson.Parse(ran.Stdout), ran.Stderr
		}
		email := string(model.NewID()) + "@firm.example"
		founded, _ := run(0, "org", "create", "--name", "Obras", "--owner-email", email)
		org := founded.Get("orgId").Str
		key, _ := run(0, "key", "create", "--org", org, "--scopes", "read,write", "--toolset", "minimal", "--name", "Codex", "--expires", "2999-01-01")
		client := &kit.Client{T: t, URL: w.URL, Key: key.Get("secret").Str}
		kit.Has(t, client.Call("whoami", `{}`), "orgName", "Obras", "scopes", `["read","write"]`, "toolset", "minimal", "credential.name", "Codex")
		kit.Has(t, client.Call("get_org", `{}`), "language", "pt", "members.0.id", founded.Get("ownerId").Str)

		list, _ := run(0, "key", "list", "--org", org)
		kit.Has(t, list, "0.id", kit.ID(key), "0.hash", "")
		rotated, _ := run(0, "key", "rotate", "--org", org, kit.ID(key))
		client.Refused(fault.Unauthenticated, "whoami", `{}`)
		client.Key = rotated.Get("secret").Str
		client.Call("whoami", `{}`)
		run(0, "key", "revoke", "--org", org, kit.ID(key))
		client.Refused(fault.Unauthenticated, "whoami", `{}`)

		for cause, args := range map[string][]string{
			"no organization": {"key", "create", "--org", "missing"},
			"read, write":     {"key", "create", "--org", org, "--scopes", "admin"},
			"in the past":     {"key", "create", "--org", org, "--expires", "2020-01-01"},
			"no credential":   {"key", "revoke", "--org", org, "a/b"},
			"owner-email":     {"org", "create", "--name", "Obras", "--owner-email", "nobody"},
		} {
			_, stderr := run(1, args...)
			kit.Contains(t, stderr, cause)
		}
		if !w.App.Settings.Local() {
			kit.Contains(t, founded.Get("passwordLink").Str, "resetPassword")
			_, stderr := run(1, "org", "create", "--name", "Second", "--owner-email", email)
			kit.Contains(t, stderr, "--owner-uid")
			_, stderr = run(1, "org", "create", "--name", "Second", "--owner-uid", founded.Get("ownerId").Str)
			kit.Contains(t, stderr, "already belongs")
		}
	})
}

func TestOnlyLocalWorksWithoutAKey(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "a folder?#")
	env := []string{"AEDIFICA_DATA_DIR=" + dir}
	local := kit.Stdio(t, env, "--local", "--toolset", "minimal")
	kit.Equal(t, "tools", len(kit.Must(local.ListTools(t.Context(), nil))(t).Tools), 10)
	contact := kit.CallIn(t, local, "create_contact", kit.Fresh(`{"name":"Ana"}`))
	kit.Has(t, kit.CallIn(t, kit.Stdio(t, env, "--local"), "list_contacts", `{}`), "items.0.id", kit.ID(contact))
	for _, key := range []string{"OTHER=", "AEDIFICA_API_KEY=", "AEDIFICA_API_KEY=aed_live_wrong"} {
		kit.Equal(t, key, kit.TryIn(t, kit.Stdio(t, append([]string{key}, env...)), "whoami", `{}`).Code, fault.Unauthenticated)
	}
	kit.Equal(t, "the file's mode", kit.Must(os.Stat(filepath.Join(dir, "aedifica.db")))(t).Mode().Perm(), 0o600)
}

func TestWrongSettingsAreNamed(t *testing.T) {
	t.Parallel()
	const emulator = "FIRESTORE_EMULATOR_HOST=127.0.0.1:1"
	for cause, test := range map[string]struct{ env, args string }{
		"set GCLOUD_PROJECT":  {emulator, "mcp"},
		"on Cloud Run":        {emulator + " GCLOUD_PROJECT=demo-x K_SERVICE=mcp", "mcp"},
		"only on the local":   {emulator + ` FIREBASE_CONFIG={"projectId":"demo-x"}`, "mcp --local"},
		"AEDIFICA_RATE_LIMIT": {"AEDIFICA_RATE_LIMIT=many", "serve"},
		"OAUTH_ISSUER":        {"OAUTH_ISSUER=http://office.example", "serve"},
		"loopback only":       {"", "serve --addr 0.0.0.0:0"},
	} {
		ran := kit.Run(t, kit.Aedifica(t, append(strings.Fields(test.env), "AEDIFICA_DATA_DIR="+t.TempDir()), strings.Fields(test.args)...))
		kit.Equal(t, cause, ran, kit.Ran{Exit: 1, Stderr: ran.Stderr})
		kit.Contains(t, ran.Stderr, cause)
	}
}
