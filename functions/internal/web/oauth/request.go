package oauth

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
)

const maxStateBytes = 4000

// requestParams are all that is read of an authorization request. Others are ignored.
var requestParams = []string{"response_type", "client_id", "redirect_uri", "scope", "state", "code_challenge", "code_challenge_method", "resource"}

// request is an authorization request whose client, redirect and challenge are sound.
type request struct {
	params                 url.Values
	client                 client
	redirectURI, challenge string
	redirect               *url.URL
	// scopes is empty if the client named none.
	scopes []access.Scope
}

// readRequest refuses what must not be answered by a redirect.
func (s *Server) readRequest(ctx context.Context, params url.Values) (asked *request, err error) {
	if err := cmp.Or(unambiguous(params, requestParams...), require(params, "client_id", "redirect_uri")); err != nil {
		return nil, err
	}
	asked = &request{params: params, redirectURI: params.Get("redirect_uri"), challenge: params.Get("code_challenge")}
	digest, err := base64.RawURLEncoding.DecodeString(asked.challenge)
	if err != nil || len(digest) != sha256.Size || params.Get("code_challenge_method") != methodS256 {
		return nil, refuse(invalidRequest, msgNeedsPKCE)
	}
	if len(params.Get("state")) > maxStateBytes {
		return nil, refuse(invalidRequest, msgStateLong.With(maxStateBytes))
	}
	if asked.client, err = s.findClient(ctx, params.Get("client_id")); err != nil {
		return nil, err
	}
	if !asked.client.redirectsTo(asked.redirectURI) {
		return nil, refuse(invalidRequest, msgUnknownRedirect)
	}
	asked.redirect, err = url.Parse(asked.redirectURI)
	return asked, err
}

// readTerms refuses what the client may be told by a redirect.
func (s *Server) readTerms(asked *request) error {
	if asked.params.Get("response_type") != responseCode {
		return refuse(unsupportedResponseType, msgResponseType)
	}
	for name := range strings.FieldsSeq(asked.params.Get("scope")) {
		switch scope := access.Scope(name); scope {
		case access.Read, access.Write:
			if !slices.Contains(asked.scopes, scope) {
				asked.scopes = append(asked.scopes, scope)
			}
		case "offline_access":
			// Every grant has a refresh token.
		default:
			return refuse(invalidScope, msgUnknownScope)
		}
	}
	return s.checkResource(asked.params)
}

// redirectsUnasked reports whether an error may go to the client before a
// person has seen where to. Anyone can register any site, and would
// otherwise have an open redirector (RFC 9700, section 4.11.2).
func (r *request) redirectsUnasked() bool { return r.client.verified || isLoopbackWeb(r.redirect) }

// sendBack answers the client through the browser. iss guards it against mix-up (RFC 9207).
func (s *Server) sendBack(w http.ResponseWriter, asked *request, answer url.Values) {
	answer.Set("iss", s.Issuer)
	if state := asked.params.Get("state"); state != "" {
		answer.Set("state", state)
	}
	separator := "?"
	if strings.Contains(asked.redirectURI, "?") {
		separator = "&"
	}
	w.Header().Set("Location", asked.redirectURI+separator+answer.Encode())
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.WriteHeader(http.StatusSeeOther)
}

func (s *Server) sendError(w http.ResponseWriter, asked *request, err error) {
	wire := onWire(err)
	s.sendBack(w, asked, url.Values{"error": {string(wire.Code)}, "error_description": {wire.Description}})
}
