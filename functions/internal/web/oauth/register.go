package oauth

import (
	"encoding/base64"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/web"
)

// A dynamic registration (RFC 7591) is its own client id: the name and the
// redirects, a line each. So it stores nothing and never expires. It needs no
// signature, since anyone may register anything.
const (
	registrationPrefix   = "aed_dyn_"
	maxRegistrationBytes = 2000
)

type registered struct {
	client
	IssuedAt      int64    `json:"client_id_issued_at"`
	AuthMethod    string   `json:"token_endpoint_auth_method"`
	GrantTypes    []string `json:"grant_types"`
	ResponseTypes []string `json:"response_types"`
}

// register answers with what this server offers, whichever method and grant types were asked for.
func (s *Server) register(w http.ResponseWriter, r *http.Request) error {
	body, err := web.ReadBody(w, r)
	if err != nil {
		return err
	}
	var asked client
	if json.Unmarshal(body, &asked) != nil {
		return refuse(invalidClientMetadata, msgRegistrationForm)
	}
	if len(asked.RedirectURIs) == 0 || slices.ContainsFunc(asked.RedirectURIs, func(uri string) bool { return !isRedirectable(uri) }) {
		return refuse(invalidRedirectURI, msgRedirectForm)
	}
	asked.Name = plainName(asked.Name)
	asked.ID = registrationPrefix + base64.RawURLEncoding.EncodeToString([]byte(asked.Name+"\n"+strings.Join(asked.RedirectURIs, "\n")))
	if len(asked.ID) > maxRegistrationBytes {
		return refuse(invalidClientMetadata, msgRegistrationLong)
	}
	web.WriteJSON(w, http.StatusCreated, registered{asked, s.Auth.Now().Unix(), authNone, grantTypes, responseTypes})
	return nil
}

func isRegistration(id string) bool {
	return strings.HasPrefix(id, registrationPrefix) && len(id) <= maxRegistrationBytes
}

func readRegistration(id string) (client, error) {
	text, err := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(id, registrationPrefix))
	name, redirects, found := strings.Cut(string(text), "\n")
	if err != nil || !found {
		return client{}, refuse(invalidClient, msgUnknownClient)
	}
	return client{ID: id, Name: strings.ToValidUTF8(name, ""), RedirectURIs: strings.Split(redirects, "\n")}, nil
}
