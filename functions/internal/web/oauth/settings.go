package oauth

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
)

// Settings are the OAUTH_ variables. Nothing is derived from a request's Host.
type Settings struct {
	Issuer string
	// Resource is the exact MCP URL, the audience of MCP and REST alike.
	Resource string
	// ClientID and RedirectURIs describe the optional pre-registered client.
	ClientID     string
	RedirectURIs []string
}

// LoadSettings reads what the environment has, and names a variable that is
// malformed. The form of the issuer, which also starts links, is the caller's to check.
func LoadSettings(getenv func(string) string) (Settings, error) {
	s := Settings{
		Issuer:   strings.TrimSuffix(getenv("OAUTH_ISSUER"), "/"),
		Resource: getenv("OAUTH_RESOURCE_URL"),
		ClientID: strings.TrimSpace(getenv("OAUTH_CLIENT_ID")),
	}
	if resource, err := url.Parse(s.Resource); s.Resource != "" && (err != nil || !isSecureWeb(resource) || resource.RawQuery != "" ||
		!isRedirectable(s.Resource) || !strings.HasSuffix(s.Resource, "/mcp")) {
		return s, fmt.Errorf("OAUTH_RESOURCE_URL is %q: give the exact https address that ends in /mcp; plain http is for loopback only", s.Resource)
	}
	for redirect := range strings.SplitSeq(getenv("OAUTH_REDIRECT_URIS"), ",") {
		if redirect = strings.TrimSpace(redirect); redirect == "" {
			continue
		}
		if !isRedirectable(redirect) {
			return s, fmt.Errorf("OAUTH_REDIRECT_URIS has %q: %s", redirect, msgRedirectForm.EN)
		}
		s.RedirectURIs = append(s.RedirectURIs, redirect)
	}
	return s, nil
}

// Enabled reports whether tokens can be issued and honoured.
func (s Settings) Enabled() bool { return s.Issuer != "" && s.Resource != "" }

// Complete names the variable that is missing. Unless required, none at all is complete too.
func (s Settings) Complete(required bool) error {
	switch {
	case !required && s.Issuer+s.Resource+s.ClientID == "" && len(s.RedirectURIs) == 0:
		return nil
	case s.Issuer == "":
		return errors.New("set OAUTH_ISSUER to the public address, such as https://example.com")
	case s.Resource == "":
		return errors.New("set OAUTH_RESOURCE_URL to the exact MCP address, such as " + s.Issuer + "/mcp")
	case s.ClientID == "" && len(s.RedirectURIs) > 0:
		return errors.New("set OAUTH_CLIENT_ID to name the client of those redirect addresses")
	case s.ClientID != "" && len(s.RedirectURIs) == 0:
		return errors.New("set OAUTH_REDIRECT_URIS to the pre-registered client's redirect addresses, separated by commas")
	}
	return nil
}

// Honours reports whether a grant still fits the settings: changing the
// issuer, the resource or the pre-registered client ends the grants made for it.
func (s Settings) Honours(audience access.Audience) bool {
	id := audience.ClientID
	return s.Enabled() && audience.Issuer == s.Issuer && audience.Resource == s.Resource &&
		(s.preregistered(id) || isRegistration(id) || isDocumentURL(id))
}

func (s Settings) preregistered(clientID string) bool {
	return clientID != "" && clientID == s.ClientID
}
