package bridge

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// Setting is a value, and the variable or file that it came from.
type Setting struct{ Value, From string }

// Source says where the value came from, without showing it.
func (s Setting) Source() string {
	if s.Value == "" {
		return "none"
	}
	return "from " + s.From
}

// Settings say where the server is and how to prove who calls. Without a URL there is no bridge.
type Settings struct{ URL, Key, SigningSecret Setting }

// FromEnvironment reads the settings' variables and their aliases.
func FromEnvironment(getenv func(string) string) Settings {
	first := func(names ...string) Setting {
		for _, name := range names {
			if value := strings.TrimSpace(getenv(name)); value != "" {
				return Setting{value, name}
			}
		}
		return Setting{}
	}
	return Settings{
		URL:           first("AEDIFICA_URL", "AEDIFICA_API_URL"),
		Key:           first("AEDIFICA_API_KEY", "AEDIFICA_SERVICE_SECRET"),
		SigningSecret: first("AEDIFICA_SIGNING_SECRET"),
	}
}

// Load takes each setting from the environment, else from the login file. The
// file ranks below any sign that Firestore is meant, and its secrets go only to its own URL.
func Load(getenv func(string) string, loginPath string) (Settings, error) {
	s := FromEnvironment(getenv)
	hasURL := s.URL.Value != ""
	meansFirestore := getenv("GCLOUD_PROJECT")+getenv("FIREBASE_CONFIG")+getenv("FIRESTORE_EMULATOR_HOST")+getenv("FIREBASE_AUTH_EMULATOR_HOST") != ""
	if (hasURL && s.Key.Value != "") || (!hasURL && meansFirestore) {
		return s, nil
	}
	saved, err := readLogin(loginPath)
	if err != nil {
		return s, err
	}
	s.URL = cmp.Or(s.URL, saved.URL)
	if s.Key.Value == "" && baseOf(s.URL.Value) == baseOf(saved.URL.Value) {
		s.Key, s.SigningSecret = saved.Key, cmp.Or(s.SigningSecret, saved.SigningSecret)
	}
	return s, nil
}

// baseOf takes off the endings that people paste with a server's address.
func baseOf(address string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(address, "/"), "/mcp"), "/v1")
}

// Address returns the server's address, if a key may be sent there. An error
// never quotes the value, which may be a secret put in the wrong variable.
func (s Settings) Address() (string, error) {
	address := baseOf(s.URL.Value)
	parsed, err := url.Parse(address)
	switch {
	case err != nil || parsed.Hostname() == "" || parsed.User != nil || strings.ContainsAny(address, "?#") ||
		(parsed.Scheme != "https" && parsed.Scheme != "http"):
		return "", fault.New(fault.InvalidArgument, msgBadAddress.With(s.URL.From))
	case parsed.Scheme == "http" && !wire.IsLoopback(parsed.Host):
		return "", fault.New(fault.InvalidArgument, msgPlainHTTP.With(s.URL.From))
	}
	return address, nil
}

// Sources names where each setting came from, and no secret.
func (s Settings) Sources() string {
	address, _ := s.Address()
	return "URL " + cmp.Or(address, "(refused)") + " " + s.URL.Source() + "; credential " + s.Key.Source() + "; signing secret " + s.SigningSecret.Source()
}
