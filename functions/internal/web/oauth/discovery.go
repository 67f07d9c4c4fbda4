package oauth

import (
	"net/http"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/web"
)

const (
	authNone     = "none"
	methodS256   = "S256"
	responseCode = "code"
	grantCode    = "authorization_code"
	grantRefresh = "refresh_token"
)

var (
	grantTypes    = []string{grantCode, grantRefresh}
	responseTypes = []string{responseCode}
)

// describeServer answers as RFC 8414 says. Tokens are opaque, so there is no jwks_uri.
func (s *Server) describeServer(w http.ResponseWriter, _ *http.Request) error {
	web.WriteJSON(w, http.StatusOK, struct {
		Issuer            string   `json:"issuer"`
		Authorization     string   `json:"authorization_endpoint"`
		Token             string   `json:"token_endpoint"`
		Revocation        string   `json:"revocation_endpoint"`
		Registration      string   `json:"registration_endpoint"`
		Scopes            []string `json:"scopes_supported"`
		ResponseTypes     []string `json:"response_types_supported"`
		ResponseModes     []string `json:"response_modes_supported"`
		GrantTypes        []string `json:"grant_types_supported"`
		ChallengeMethods  []string `json:"code_challenge_methods_supported"`
		TokenAuth         []string `json:"token_endpoint_auth_methods_supported"`
		RevocationAuth    []string `json:"revocation_endpoint_auth_methods_supported"`
		SendsIssuer       bool     `json:"authorization_response_iss_parameter_supported"`
		MetadataDocuments bool     `json:"client_id_metadata_document_supported"`
	}{
		Issuer:        s.Issuer,
		Authorization: s.BaseURL + authorizePath, Token: s.BaseURL + tokenPath,
		Revocation: s.BaseURL + revokePath, Registration: s.BaseURL + registerPath,
		Scopes: access.Read.Values(), ResponseTypes: responseTypes, ResponseModes: []string{"query"},
		GrantTypes: grantTypes, ChallengeMethods: []string{methodS256},
		TokenAuth: []string{authNone}, RevocationAuth: []string{authNone},
		SendsIssuer: true, MetadataDocuments: true,
	})
	return nil
}

// describeResource answers as RFC 9728 says.
func (s *Server) describeResource(w http.ResponseWriter, _ *http.Request) error {
	web.WriteJSON(w, http.StatusOK, struct {
		Resource string   `json:"resource"`
		Name     string   `json:"resource_name"`
		Servers  []string `json:"authorization_servers"`
		Scopes   []string `json:"scopes_supported"`
		Methods  []string `json:"bearer_methods_supported"`
	}{s.Resource, "Aedifica", []string{s.Issuer}, access.Read.Values(), []string{"header"}})
	return nil
}
