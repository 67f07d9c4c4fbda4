package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/version"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

const (
	goRuntime = "go127"
	// builder is the account that compiles the functions. The project's default one may be an editor.
	builder       = "build"
	exclusionName = "aedifica-private-urls"
)

var services = []string{
	"artifactregistry", "cloudbuild", "cloudfunctions", "cloudresourcemanager", "firebase", "firebasehosting",
	"firebaserules", "firestore", "iam", "identitytoolkit", "logging", "run",
}

// customRole stands in for Firebase Authentication Admin, which could also change any password.
type customRole struct{ id, permissions string }

var (
	checksUsers = customRole{"aedificaCheckUsers", "firebaseauth.users.get"}
	enrolsUsers = customRole{"aedificaEnrolUsers", "firebaseauth.users.create"}
)

// needs is what a function is given.
type needs struct {
	concurrency int
	roles       []customRole
}

var needsOf = map[app.Function]needs{
	app.MCP:   {40, []customRole{checksUsers}},
	app.OAuth: {80, []customRole{checksUsers}},
	app.API:   {40, []customRole{checksUsers, enrolsUsers}},
}

func (d *deployment) gcloud(args ...string) call {
	return slices.Concat(call{"gcloud"}, args, call{"--project=" + d.Project, "--quiet"})
}

func (d *deployment) firebase(args ...string) call {
	return slices.Concat(call{"firebase"}, args, call{"--project=" + d.Project, "--non-interactive"})
}

// plan locks the data and filters the logs before any function is public, and turns the address over last.
func (d *deployment) plan() []step {
	return []step{
		d.enableServices(),
		d.createDatabase(),
		d.grantAccess(),
		d.excludeURLs(),
		{title: "Deploy the Firestore rules, indexes and TTL policies, and turn on sign-in by password", actions: []action{
			{do: d.firebase("deploy", "--only=firestore,auth"), patient: true},
		}},
		{title: "Close Firebase's own sign-up, with your application default credentials", prepare: d.closeSignUp},
		d.deployFunctions(),
		{title: "Deploy the Hosting rewrites", actions: []action{{do: d.firebase("deploy", "--only=hosting")}}},
		// The old functions cannot read a migrated firm, so this waits until they are gone.
		{title: "Migrate the firms", actions: []action{{
			env: []string{"GCLOUD_PROJECT=" + d.Project}, do: call{"go", "run", "./functions/cmd/aedifica", "migrate"},
		}}},
		{title: "Write through the functions, in a trial firm that is then removed", prepare: d.tryWriting},
	}
}

func (d *deployment) enableServices() step {
	enable := []string{"services", "enable"}
	for _, service := range services {
		enable = append(enable, service+".googleapis.com")
	}
	// Any site will do behind the owner's domain; without one it must be the site that the settings name.
	site := "DEFAULT_SITE"
	if d.address == d.defaultAddress() {
		site = d.address
	}
	return step{title: "Turn on the APIs, Firebase and Hosting", actions: []action{
		{do: d.gcloud(enable...)},
		{do: d.firebase("projects:addfirebase", d.Project), list: d.firebase("projects:list", "--json"), has: d.Project,
			advice: "If it says 403, accept Firebase's terms once at https://console.firebase.google.com, which no command can do for you."},
		{do: d.firebase("hosting:sites:create", d.Project), list: d.firebase("hosting:sites:list", "--json"), has: site},
	}}
}

func (d *deployment) createDatabase() step {
	return step{title: "Create the Firestore database, whose place can never change", actions: []action{{
		do:   d.gcloud("firestore", "databases", "create", "--location="+d.region, "--type=firestore-native", "--delete-protection"),
		list: d.gcloud("firestore", "databases", "list", "--format=value(name)"), has: "projects/" + d.Project + "/databases/(default)",
		patient: true,
	}}}
}

func (d *deployment) account(name string) string {
	return fmt.Sprintf("aedifica-%s@%s.iam.gserviceaccount.com", name, d.Project)
}

func (d *deployment) roleName(role customRole) string {
	return "projects/" + d.Project + "/roles/" + role.id
}

func (d *deployment) grantAccess() step {
	var creations, bindings []action
	for _, role := range []customRole{checksUsers, enrolsUsers} {
		define := func(verb string) call {
			return d.gcloud("iam", "roles", verb, role.id, "--title="+role.id, "--stage=GA", "--permissions="+role.permissions, "--format=none")
		}
		creations = append(creations, action{
			do: define("create"), list: d.gcloud("iam", "roles", "list", "--format=value(name)"), has: d.roleName(role), instead: define("update"),
		})
	}
	grant := func(name string, roles ...string) {
		creations = append(creations, action{
			do:   d.gcloud("iam", "service-accounts", "create", "aedifica-"+name, "--display-name=Aedifica "+name),
			list: d.gcloud("iam", "service-accounts", "list", "--format=value(email)"), has: d.account(name),
		})
		for _, role := range roles {
			bindings = append(bindings, action{patient: true, do: d.gcloud("projects", "add-iam-policy-binding", d.Project,
				"--member=serviceAccount:"+d.account(name), "--role="+role, "--condition=None", "--format=none")})
		}
	}
	grant(builder, "roles/logging.logWriter", "roles/artifactregistry.writer", "roles/storage.objectViewer")
	for _, function := range app.Functions {
		roles := []string{"roles/datastore.user"}
		for _, role := range needsOf[function].roles {
			roles = append(roles, d.roleName(role))
		}
		grant(string(function), roles...)
	}
	return step{title: "IAM: give the build and each function an account of its own", actions: slices.Concat(creations, bindings)}
}

// excludeURLs drops request logs whose address is a secret or holds a firm's
// data. The filter has no comma, which gcloud would take for the next key.
func (d *deployment) excludeURLs() step {
	sources := []string{`resource.type="firebase_domain"`}
	for _, function := range app.Functions {
		sources = append(sources, fmt.Sprintf("resource.labels.service_name=%q", function))
	}
	exclusion := fmt.Sprintf(`name=%s,filter=(%s) AND httpRequest.requestUrl=~"/oauth/|%s|[?]"`, exclusionName, strings.Join(sources, " OR "), wire.PDFPath)
	update := func(flag string) call {
		return d.gcloud("logging", "sinks", "update", "_Default", flag+"="+exclusion, "--format=none")
	}
	return step{title: "Keep OAuth requests, PDF links and query strings out of the request logs", actions: []action{{
		do:   update("--add-exclusion"),
		list: d.gcloud("logging", "sinks", "describe", "_Default", "--format=value(exclusions[].name)"), has: exclusionName,
		instead: update("--update-exclusion"),
	}}}
}

func (d *deployment) deployFunctions() step {
	deploy := step{
		title:   "IAM: deploy the functions, open to all since they check credentials themselves, with the project's web API key",
		prepare: d.writeSettings,
	}
	for _, function := range app.Functions {
		name, needs := string(function), needsOf[function]
		deploy.actions = append(deploy.actions, action{patient: true, do: d.gcloud("functions", "deploy", name,
			"--gen2", "--region="+d.region, "--runtime="+goRuntime, "--source="+d.source(), "--entry-point="+name,
			"--trigger-http", "--allow-unauthenticated", "--serve-all-traffic-latest-revision",
			"--service-account="+d.account(name),
			"--build-service-account=projects/"+d.Project+"/serviceAccounts/"+d.account(builder),
			"--set-build-env-vars=GOFLAGS=-tags="+version.BuildTags,
			"--cpu="+strconv.Itoa(app.FunctionCPUs), "--memory="+strconv.Itoa(function.MemoryMiB())+"Mi", "--concurrency="+strconv.Itoa(needs.concurrency),
			"--max-instances="+strconv.Itoa(d.MaxInstances), "--timeout=60s",
			"--env-vars-file="+d.settingsFile(), "--format=none")})
	}
	return deploy
}
