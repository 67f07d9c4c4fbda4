package oauth

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/web/signin"
	"github.com/aedifica/aedifica/functions/internal/web/ui"
)

const (
	paramIDToken = "id_token"
	approve      = "approve"
	deny         = "deny"
)

// authorize answers a failure with a page for a browser, and with JSON for a program.
func (s *Server) authorize(w http.ResponseWriter, r *http.Request) {
	switch err := s.run("authorize", s.consult, w, r); {
	case err == nil:
	case strings.Contains(r.Header.Get("Accept"), "text/html"):
		ui.Fail(w, ui.LanguageOf(r), err)
	default:
		failJSON(w, err)
	}
}

// consult shows the request to a person, or takes their decision.
func (s *Server) consult(w http.ResponseWriter, r *http.Request) (err error) {
	params, posted := r.URL.Query(), url.Values{}
	if params.Has(paramIDToken) {
		return refuse(invalidRequest, msgIDTokenInQuery)
	}
	if r.Method == http.MethodPost {
		if posted, err = readBody(w, r); err != nil {
			return err
		}
	}
	for _, name := range requestParams {
		params[name] = append(params[name], posted[name]...)
	}
	asked, err := s.readRequest(r.Context(), params)
	if err != nil {
		return err
	}
	switch err := s.readTerms(asked); {
	case err != nil && asked.redirectsUnasked():
		s.sendError(w, asked, err)
		return nil
	case err != nil:
		return err
	case r.Method != http.MethodPost:
		return s.ask(w, r, asked)
	default:
		return s.decide(w, r, asked, posted)
	}
}

// decide reads the decision from the body alone, so that no link can make one.
func (s *Server) decide(w http.ResponseWriter, r *http.Request, asked *request, posted url.Values) error {
	if err := unambiguous(posted, "decision", "toolset", paramIDToken); err != nil {
		return err
	}
	decision, toolset := posted.Get("decision"), cmp.Or(access.Toolset(posted.Get("toolset")), access.Standard)
	if decision != approve && decision != deny {
		return refuse(invalidRequest, msgDecision)
	}
	if !slices.Contains(toolset.Values(), string(toolset)) {
		return refuse(invalidRequest, msgToolset)
	}
	automated := posted.Has(paramIDToken)
	person, err := s.decider(r, posted)
	switch {
	case err != nil && automated:
		return err
	// Whoever is on the page may refuse. A foreign page gets no redirect.
	case decision == deny && !errors.Is(err, signin.ErrForeignForm):
		s.sendError(w, asked, refuse(accessDenied, msgDenied))
		return nil
	case err != nil:
		s.SignIn.Ask(w, r, asked.pathWith(asked.choicesIn(posted)), err)
		return nil
	}
	scopes := asked.scopes
	if !automated {
		unticked := func(scope access.Scope) bool { return !slices.Contains(posted["allow"], string(scope)) }
		if scopes = slices.DeleteFunc(asked.offered(), unticked); len(scopes) == 0 {
			s.show(w, r, asked, asked.choicesIn(posted), person, fault.New(fault.InvalidArgument, msgNothingTicked))
			return nil
		}
	}
	secret, err := s.issueCode(r.Context(), person, asked, scopes, toolset)
	if err == nil {
		s.sendBack(w, asked, url.Values{"code": {secret}})
	}
	return err
}

// decider is the owner or admin behind an ID token, or else the one at the browser.
func (s *Server) decider(r *http.Request, posted url.Values) (*access.Person, error) {
	if !posted.Has(paramIDToken) {
		return s.SignIn.Actor(r, func() (string, error) { return posted.Get(signin.ProofField), nil })
	}
	if s.SignIn.Firebase == nil {
		return nil, refuse(invalidRequest, msgNoIDTokens)
	}
	signIn, err := s.SignIn.Firebase.Verify(r.Context(), posted.Get(paramIDToken))
	if err != nil {
		return nil, err
	}
	return s.Auth.PersonOf(r.Context(), signIn.UID)
}
