package app

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/identity"
	"github.com/aedifica/aedifica/functions/internal/web/oauth"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// Settings are what the environment says.
type Settings struct {
	// Project is empty for the local store. ProjectFrom names its variable.
	Project, ProjectFrom            string
	FirestoreEmulator, AuthEmulator string
	// WebAPIKey lets the console check passwords with Firebase Auth.
	WebAPIKey string
	// DataDir is the local store's folder, or empty for the user's own.
	DataDir string
	// PublicURL starts every link. It is never derived from a request.
	PublicURL    string
	RateLimit    int
	KeylessLimit int
	// MemoryMiB is the memory that the process has, or 0 if that is not known.
	MemoryMiB  int
	OnCloudRun bool
	OAuth      oauth.Settings
}

// LoadSettings reads the environment, and names the variable that is wrong.
func LoadSettings(getenv func(string) string) (s Settings, err error) {
	s = Settings{
		FirestoreEmulator: getenv("FIRESTORE_EMULATOR_HOST"),
		AuthEmulator:      getenv(identity.EmulatorVariable),
		WebAPIKey:         getenv(identity.WebAPIKeyVariable),
		DataDir:           getenv("AEDIFICA_DATA_DIR"),
		OnCloudRun:        getenv("K_SERVICE") != "",
		RateLimit:         access.DefaultRateLimit,
		KeylessLimit:      access.DefaultKeylessLimit,
	}
	if err := s.loadProject(getenv); err != nil {
		return s, err
	}
	if limit := getenv("AEDIFICA_RATE_LIMIT"); limit != "" {
		if s.RateLimit, err = strconv.Atoi(limit); err != nil || s.RateLimit < 1 {
			return s, fmt.Errorf("AEDIFICA_RATE_LIMIT is %q: give the requests a minute, 1 or more", limit)
		}
	}
	if limit := getenv("AEDIFICA_KEYLESS_LIMIT"); limit != "" {
		if s.KeylessLimit, err = strconv.Atoi(limit); err != nil || s.KeylessLimit < 0 {
			return s, fmt.Errorf("AEDIFICA_KEYLESS_LIMIT is %q: give the calls an hour, or 0 to serve none", limit)
		}
	}
	if size := getenv(memoryVariable); size != "" {
		if s.MemoryMiB, err = strconv.Atoi(size); err != nil || s.MemoryMiB < 256 {
			return s, fmt.Errorf("%s is %q: give the process's memory in MiB, 256 or more", memoryVariable, size)
		}
	}
	for _, name := range []string{"OAUTH_ISSUER", "OAUTH_PUBLIC_BASE_URL"} {
		address := strings.TrimSuffix(getenv(name), "/")
		if address != "" && !isPublicAddress(address) {
			return s, fmt.Errorf("%s is %q: give an https address with no path; plain http is for loopback only", name, address)
		}
		s.PublicURL = cmp.Or(address, s.PublicURL)
	}
	s.OAuth, err = oauth.LoadSettings(getenv)
	return s, err
}

func isPublicAddress(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Host != "" && address == parsed.Scheme+"://"+parsed.Host &&
		(parsed.Scheme == "https" || (parsed.Scheme == "http" && wire.IsLoopback(parsed.Host)))
}

func (s *Settings) loadProject(getenv func(string) string) (err error) {
	if s.Project = getenv("GCLOUD_PROJECT"); s.Project != "" {
		s.ProjectFrom = "GCLOUD_PROJECT"
	} else if config := getenv("FIREBASE_CONFIG"); config != "" {
		s.ProjectFrom = "FIREBASE_CONFIG"
		if s.Project, err = projectIn(config); err != nil {
			return fmt.Errorf("FIREBASE_CONFIG must be JSON with a projectId, or the path of such a file: %w", err)
		}
	}
	emulated := s.FirestoreEmulator != "" || s.AuthEmulator != ""
	switch {
	case emulated && s.OnCloudRun:
		return errors.New("FIRESTORE_EMULATOR_HOST and FIREBASE_AUTH_EMULATOR_HOST cannot be set on Cloud Run (K_SERVICE is set): unset them")
	case emulated && s.Project == "":
		return errors.New("FIRESTORE_EMULATOR_HOST or FIREBASE_AUTH_EMULATOR_HOST is set with no project: set GCLOUD_PROJECT, or unset them to use the local store")
	case s.AuthEmulator != "" && s.FirestoreEmulator == "":
		// The Auth emulator's tokens are unsigned: anyone could sign in to real data.
		return errors.New("FIREBASE_AUTH_EMULATOR_HOST is set without FIRESTORE_EMULATOR_HOST: set both or neither")
	}
	return nil
}

func projectIn(config string) (_ string, err error) {
	data := []byte(config)
	if !strings.HasPrefix(strings.TrimSpace(config), "{") {
		if data, err = os.ReadFile(config); err != nil {
			return "", err
		}
	}
	var firebase struct {
		ProjectID string `json:"projectId"`
	}
	if err = json.Unmarshal(data, &firebase); err == nil && firebase.ProjectID == "" {
		err = errors.New("it has no projectId")
	}
	return firebase.ProjectID, err
}

// Local reports whether the data is in the embedded store.
func (s Settings) Local() bool { return s.Project == "" }
