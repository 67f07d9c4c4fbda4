// Package release_test rehearses what takes Aedifica to its users: deployment and releases.
package release_test

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/backup"
	"github.com/aedifica/aedifica/functions/internal/hosting"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/version"
)

var project = "demo-" + string(model.NewID())

// cloud is scripts/deploy with stand-ins for gcloud and firebase.
type cloud struct {
	*shell
	dir string
	// world is the project on the emulators, where the script migrates.
	world *kit.World
}

func newCloud(t *testing.T, env ...string) *cloud {
	t.Helper()
	c := &cloud{newShell(t), t.TempDir(), kit.OnEmulators(t, kit.Config{Env: map[string]string{"GCLOUD_PROJECT": project}})}
	c.env = slices.Concat(c.env, env, []string{"CLOUD=" + c.dir,
		"FIRESTORE_EMULATOR_HOST=" + c.world.App.Settings.FirestoreEmulator, "FIREBASE_AUTH_EMULATOR_HOST=" + c.world.App.Settings.AuthEmulator})
	for _, name := range []string{"gcloud", "firebase"} {
		kit.Check(t, os.Symlink(kit.InRepo(t, "functions/internal/e2e/release/testdata/stand-in"), filepath.Join(c.bin, name)))
	}
	return c
}

// deploy runs the script from outside the checkout, and returns the calls that it made.
func (c *cloud) deploy(settings, typed string, args ...string) (kit.Ran, calls) {
	c.t.Helper()
	writeText(c.t, filepath.Join(c.dir, "calls"), "")
	writeText(c.t, filepath.Join(c.dir, "my settings"), settings)
	command := c.command(c.dir, kit.InRepo(c.t, "scripts/deploy"), append(args, "--settings", "my settings", "--try-at", c.world.URL)...)
	command.Stdin = strings.NewReader(typed)
	ran := kit.Run(c.t, command)
	var made calls
	for line := range strings.Lines(readText(c.t, c.dir, "calls")) {
		made = append(made, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return ran, made
}

func (c *cloud) deployed(settings, typed string, args ...string) calls {
	c.t.Helper()
	ran, made := c.deploy(settings, typed, append(args, project)...)
	if ran.Exit != 0 {
		c.t.Fatalf("%s%s", ran.Stdout, ran.Stderr)
	}
	return made
}

type calls [][]string

func (made calls) first(start string) int {
	return slices.IndexFunc(made, func(call []string) bool { return strings.HasPrefix(strings.Join(call, " "), start) })
}

func flagOf(call []string, name string) string {
	for _, word := range call {
		if value, found := strings.CutPrefix(word, name+"="); found {
			return value
		}
	}
	return ""
}

func account(name string) string {
	return "aedifica-" + name + "@" + project + ".iam.gserviceaccount.com"
}

// The deploy tests are not parallel with each other, since the script builds its program in one place.
func TestDeployAsksForAllThatIsNeededAndCanBeRunAgain(t *testing.T) {
	c := newCloud(t, "FAIL_ONCE=gcloud projects add-iam-policy-binding|firebase deploy --only=firestore")
	const settings = "\ufeff# As Windows saves it\r\nexport OAUTH_ISSUER=\"https://obras.example/\"\r\nAEDIFICA_RATE_LIMIT = 120\r\n" +
		"OAUTH_CLIENT_ID=ours\r\nOAUTH_REDIRECT_URIS=https://a.example/cb,https://b.example/cb\r\nOAUTH_PUBLIC_BASE_URL=\r\nAEDIFICA_API_KEY=aed_live_secret\r\n"
	old := kit.Must(backup.Restore(t.Context(), c.world.App.Store,
		strings.NewReader(readText(t, kit.InRepo(t, "functions/internal/e2e/storage/testdata/format-1/backup.jsonl.gz")))))(t)
	made := c.deployed(settings, "yes\n", "--max-instances", "3")
	kit.Equal(t, "firms left beside it", len(c.world.Rows("", store.Organizations)), 1)
	kit.Equal(t, "writes through the functions", strings.Count(c.world.Logs.String(), "create_contact: ok"), 2)
	org, _, err := store.Load[*model.Organization](t.Context(), c.world.App.Store, store.OrgKey(old.OrgID))
	kit.Equal(t, "a firm of format 1 is migrated", err == nil && org.Ready(), true)

	for _, call := range made {
		kit.Equal(t, "project of "+strings.Join(call[:3], " "), flagOf(call, "--project"), project)
	}
	previous := -1
	for _, start := range []string{
		"gcloud services enable", "firebase projects:addfirebase", "firebase hosting:sites:create",
		"gcloud firestore databases create --location=europe-west1",
		"gcloud iam service-accounts create", "gcloud logging sinks update _Default --add-exclusion",
		"firebase deploy --only=firestore,auth", "gcloud functions deploy", "firebase deploy --only=hosting",
	} {
		if made.first(start) <= previous {
			t.Fatalf("%s is missing or too early in %q", start, made)
		}
		previous = made.first(start)
	}
	indexes := made.first("firebase deploy --only=firestore")
	kit.Equal(t, "the indexes are tried again", made[indexes+1], made[indexes])
	auth := &kit.Client{T: t, URL: "http://" + c.world.App.Settings.AuthEmulator, Key: "owner"}
	kit.Has(t, auth.Do(http.MethodGet, "/identitytoolkit.googleapis.com/v2/projects/"+project+"/config", "").JSON(), "client.permissions.disabledUserSignup", "true")
	checkFunctions(t, c, made)
	checkRoles(t, made)
	checkExclusion(t, flagOf(made[made.first("gcloud logging sinks update")], "--add-exclusion"))

	again := c.deployed(settings, "", "--yes")
	for _, call := range again {
		kit.Lacks(t, strings.Join(call, " "), " create ", ":create", "addfirebase", "--add-exclusion")
	}
	kit.Equal(t, "the exclusion is kept current", again.first("gcloud logging sinks update _Default --update-exclusion") >= 0, true)
	kit.Equal(t, "the functions are deployed again", again.first("gcloud functions deploy api") >= 0, true)
}

func checkFunctions(t *testing.T, c *cloud, made calls) {
	t.Helper()
	for _, rewrite := range kit.Must(hosting.Load(kit.InRepo(t, ".")))(t) {
		name := rewrite.Run.Function
		call := made[made.first("gcloud functions deploy "+name)]
		kit.Contains(t, strings.Join(call, " ")+" ", "--gen2 ", "--trigger-http ", "--allow-unauthenticated ", "--runtime=go127 ",
			"--entry-point="+name+" ", "--region="+rewrite.Run.Region+" ", "--cpu=1 ", "--set-build-env-vars=GOFLAGS=-tags="+version.BuildTags+" ", "--max-instances=3 ", "--timeout=60s ",
			"--service-account="+account(name)+" ", "--build-service-account=projects/"+project+"/serviceAccounts/"+account("build")+" ")
		kit.Equal(t, "concurrency above one", gjson.Parse(flagOf(call, "--concurrency")).Int() > 1, true)
		kit.Equal(t, "memory is given", regexp.MustCompile(`^\d+[MG]i$`).MatchString(flagOf(call, "--memory")), true)
		kit.Equal(t, "settings of "+name, settingsOf(c, name), map[string]string{
			"GCLOUD_PROJECT": project, "AEDIFICA_RATE_LIMIT": "120", "AEDIFICA_WEB_API_KEY": "web-key",
			"OAUTH_ISSUER": "https://obras.example", "OAUTH_RESOURCE_URL": "https://obras.example/mcp",
			"OAUTH_CLIENT_ID": "ours", "OAUTH_REDIRECT_URIS": "https://a.example/cb,https://b.example/cb",
		})
	}
}

func settingsOf(c *cloud, function string) map[string]string {
	settings := map[string]string{}
	for name, value := range gjson.Parse(readText(c.t, c.dir, "settings-"+function)).Map() {
		settings[name] = value.Str
	}
	return settings
}

func checkRoles(t *testing.T, made calls) {
	t.Helper()
	custom, granted := map[string]string{}, map[string][]string{}
	for _, call := range made {
		if permissions := flagOf(call, "--permissions"); permissions != "" {
			custom["projects/"+project+"/roles/"+call[4]] = permissions
		}
		if member, role := strings.TrimPrefix(flagOf(call, "--member"), "serviceAccount:"), flagOf(call, "--role"); member != "" {
			if custom[role] != "" {
				role = custom[role]
			}
			granted[member] = slices.Compact(append(granted[member], role))
		}
	}
	kit.Equal(t, "rights", granted, map[string][]string{
		account("build"): {"roles/logging.logWriter", "roles/artifactregistry.writer", "roles/storage.objectViewer"},
		account("mcp"):   {"roles/datastore.user", "firebaseauth.users.get"},
		account("oauth"): {"roles/datastore.user", "firebaseauth.users.get"},
		account("api"):   {"roles/datastore.user", "firebaseauth.users.get", "firebaseauth.users.create"},
	})
}

// checkExclusion tries the filter's pattern, which is RE2 in Cloud Logging too, on real addresses.
func checkExclusion(t *testing.T, exclusion string) {
	t.Helper()
	kit.Equal(t, "keys that gcloud would see", len(strings.Split(exclusion, ",")), 2)
	for _, function := range app.Functions {
		kit.Contains(t, exclusion, `service_name="`+string(function)+`"`)
	}
	_, pattern, _ := strings.Cut(exclusion, "httpRequest.requestUrl=~")
	excluded := regexp.MustCompile(gjson.Parse(pattern).Str)
	f := kit.OnSQLite(t).NewFirm(t)
	link := f.Call("render_document_pdf_link", `{"id":%q}`, kit.ID(f.Create("create_quote_draft", `{}`))).Get("url").Str
	for address, want := range map[string]bool{
		link: true, "/oauth/authorize?state=1": true, "/oauth/token": true, "/v1/search?query=Ana": true,
		"/mcp": false, "/v1/contacts": false, "/health": false,
	} {
		kit.Equal(t, "excluded: "+address, excluded.MatchString(address), want)
	}
}

func TestDeployCallsNothingWithoutAYes(t *testing.T) {
	c := newCloud(t)
	ran, made := c.deploy(readText(t, kit.InRepo(t, "functions/.env.example"))+"MY_SECRET=hush", "yes\n", project, "--dry-run")
	kit.Equal(t, "exit code and calls of a dry run", []int{ran.Exit, len(made)}, []int{0, 0})
	kit.Contains(t, ran.Stdout, "OAUTH_ISSUER=https://"+project+".web.app\n", "gcloud functions deploy oauth", "add-iam-policy-binding", "MY_SECRET")
	kit.Lacks(t, ran.Stdout, "hush")

	for _, typed := range []string{"", "\n", "no\n"} {
		ran, made = c.deploy("", typed, project)
		kit.Equal(t, "exit code and calls", []int{ran.Exit, len(made)}, []int{1, 0})
		kit.Contains(t, ran.Stdout, "--role=roles/datastore.user", "changes the IAM of "+project, "Firebase's terms")
	}
	for settings, cause := range map[string]string{
		"FIRESTORE_EMULATOR_HOST=127.0.0.1:8080": "FIRESTORE_EMULATOR_HOST",
		"OAUTH_ISSUER=http://127.0.0.1:8787":     "OAUTH_ISSUER",
		"OAUTH_CLIENT_ID=ours":                   "OAUTH_REDIRECT_URIS",
		"GCLOUD_PROJECT=demo-another":            "demo-another",
		"AEDIFICA_RATE_LIMIT=many":               "AEDIFICA_RATE_LIMIT",
		"A=\"open\nB=hush":                       "NAME=value",
	} {
		ran, made = c.deploy(settings, "", project, "--yes")
		kit.Equal(t, "exit code and calls with "+settings, []int{ran.Exit, len(made)}, []int{1, 0})
		kit.Contains(t, ran.Stderr, cause)
		kit.Lacks(t, ran.Stderr, "hush")
	}
	ran, _ = c.deploy("", "", "My Project", "--yes")
	kit.Contains(t, ran.Stderr, "not a project id")

	kit.Check(t, os.Remove(filepath.Join(c.bin, "firebase")))
	ran, made = c.deploy("", "", project, "--yes")
	kit.Contains(t, ran.Stderr, "firebase is not on the PATH")
	kit.Equal(t, "calls", len(made), 0)
}

func TestAFailedDeployStopsBeforeHostingAndResumes(t *testing.T) {
	c := newCloud(t, "FAIL_ONCE=firebase apps:sdkconfig")
	ran, made := c.deploy("", "", project, "--yes")
	kit.Equal(t, "exit code", ran.Exit, 1)
	kit.Contains(t, ran.Stderr, "firebase apps:sdkconfig", "run this again")
	kit.Equal(t, "Hosting was left alone", made.first("firebase deploy --only=hosting"), -1)
	kit.Equal(t, "Hosting is deployed next time", c.deployed("", "", "--yes").first("firebase deploy --only=hosting") > 0, true)
}

func TestADeployWhoseFunctionsCannotWriteFailsAndLeavesNoTrialFirm(t *testing.T) {
	c := newCloud(t, "FAIL_ONCE=gcloud functions deploy mcp")
	firms := len(c.world.Rows("", store.Organizations))
	// These functions are on another store, where the trial's key is unknown.
	c.world.URL = kit.OnSQLite(t).URL
	ran, _ := c.deploy("", "", project, "--yes")
	kit.Equal(t, "exit code", ran.Exit, 1)
	kit.Contains(t, ran.Stdout+ran.Stderr, "Trying again", "answered 401")
	kit.Equal(t, "firms", len(c.world.Rows("", store.Organizations)), firms)
}
