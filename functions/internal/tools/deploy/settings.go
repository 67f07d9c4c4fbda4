package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/joho/godotenv"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/hosting"
	"github.com/aedifica/aedifica/functions/internal/identity"
)

// deployment is all that is known before any call to Google Cloud.
type deployment struct {
	options
	region, address string
	// work is a scratch folder.
	work     string
	settings map[string]string
	// ignored names what the settings file holds that no function reads.
	ignored []string
}

var projectID = regexp.MustCompile(`^[a-z][a-z0-9-]{4,28}[a-z0-9]$`)

func newDeployment(o options, work string) (d *deployment, err error) {
	if !projectID.MatchString(o.Project) {
		return nil, fmt.Errorf("%q is not a project id, which has 6 to 30 lower-case letters, digits and hyphens: see `gcloud projects list`", o.Project)
	}
	if o.MaxInstances < 1 {
		return nil, errors.New("--max-instances must be 1 or more")
	}
	d = &deployment{options: o, work: work}
	if d.region, err = regionIn(o.Checkout); err != nil {
		return nil, err
	}
	path := cmp.Or(o.Settings, filepath.Join(o.Checkout, "functions", ".env"))
	if err := d.loadSettings(path); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return d, nil
}

// regionIn returns the region that Hosting sends requests to, so that the functions are never anywhere else.
func regionIn(checkout string) (region string, err error) {
	rewrites, err := hosting.Load(checkout)
	for _, rewrite := range rewrites {
		if region = cmp.Or(region, rewrite.Run.Region); rewrite.Run.Region != region {
			return "", fmt.Errorf("the rewrites in firebase.json name both %q and %q: give them all one region", region, rewrite.Run.Region)
		}
	}
	return region, err
}

func (d *deployment) defaultAddress() string { return "https://" + d.Project + ".web.app" }

// loadSettings holds the file to the functions' own rules, and keeps only what they read.
func (d *deployment) loadSettings(path string) error {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	file, err := godotenv.Unmarshal(strings.TrimPrefix(string(text), "\ufeff"))
	if err != nil {
		// The parser's message quotes the rest of the file.
		return errors.New("write one NAME=value on each line")
	}
	maps.DeleteFunc(file, func(_, value string) bool { return value == "" })
	if named := file["GCLOUD_PROJECT"]; named != "" && named != d.Project {
		return fmt.Errorf("these are the settings of %s, not of %s: remove GCLOUD_PROJECT, or give another file as --settings", named, d.Project)
	}
	file["GCLOUD_PROJECT"] = d.Project
	file["OAUTH_ISSUER"] = strings.TrimSuffix(cmp.Or(file["OAUTH_ISSUER"], d.defaultAddress()), "/")
	d.address = strings.TrimSuffix(cmp.Or(file["OAUTH_PUBLIC_BASE_URL"], file["OAUTH_ISSUER"]), "/")
	file["OAUTH_RESOURCE_URL"] = cmp.Or(file["OAUTH_RESOURCE_URL"], d.address+"/mcp")

	d.settings = map[string]string{}
	loaded, err := app.LoadSettings(func(name string) string {
		if name == "K_SERVICE" {
			return "set by Cloud Run"
		}
		if file[name] != "" {
			d.settings[name] = file[name]
		}
		return file[name]
	})
	if err == nil {
		err = loaded.OAuth.Complete(true)
	}
	for _, name := range slices.Sorted(maps.Keys(file)) {
		if d.settings[name] == "" {
			d.ignored = append(d.ignored, name)
		}
	}
	for _, name := range []string{"OAUTH_ISSUER", "OAUTH_PUBLIC_BASE_URL", "OAUTH_RESOURCE_URL"} {
		if err == nil && strings.HasPrefix(file[name], "http:") {
			err = fmt.Errorf("%s is %s, which is for this machine: give the public https address, or remove it", name, file[name])
		}
	}
	return err
}

// writeSettings adds the web API key, which exists only once sign-in is set up. JSON is YAML too.
func (d *deployment) writeSettings(ctx context.Context) error {
	if d.settings[identity.WebAPIKeyVariable] == "" {
		key, err := d.webAPIKey(ctx)
		if err != nil {
			return fmt.Errorf("reading the web API key, which can also be set as %s: %w", identity.WebAPIKeyVariable, err)
		}
		d.settings[identity.WebAPIKeyVariable] = key
	}
	return os.WriteFile(d.settingsFile(), codec.Encode(d.settings), 0o600)
}

func (d *deployment) webAPIKey(ctx context.Context) (string, error) {
	type webApp struct {
		AppID string `json:"appId"`
	}
	apps, err := askFirebase[[]webApp](ctx, d, "apps:list", "WEB")
	if err == nil && len(apps) == 0 {
		apps = make([]webApp, 1)
		apps[0], err = askFirebase[webApp](ctx, d, "apps:create", "WEB", "Aedifica")
	}
	if err != nil {
		return "", err
	}
	config, err := askFirebase[struct {
		SDKConfig struct {
			APIKey string `json:"apiKey"`
		} `json:"sdkConfig"`
	}](ctx, d, "apps:sdkconfig", "WEB", apps[0].AppID)
	if err == nil && config.SDKConfig.APIKey == "" {
		err = errors.New("the web app has none")
	}
	return config.SDKConfig.APIKey, err
}

func askFirebase[T any](ctx context.Context, d *deployment, args ...string) (T, error) {
	var answer struct {
		Result T `json:"result"`
	}
	output, err := d.firebase(append(args, "--json")...).output(ctx, d.Checkout)
	if err == nil {
		err = json.Unmarshal(output, &answer)
	}
	return answer.Result, err
}
