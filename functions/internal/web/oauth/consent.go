package oauth

import (
	"cmp"
	"embed"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/web/signin"
	"github.com/aedifica/aedifica/functions/internal/web/ui"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

//go:embed templates
var files embed.FS

var pages = &ui.Pages{Files: files, FormsLeave: true}

// consentPage is the data of templates/consent.html.
type consentPage struct {
	Client, Publisher string
	Verified          bool
	// Destination is where the browser goes with the answer; OnDevice, that it is a program there.
	Destination string
	OnDevice    bool
	Read, Write bool
	// Ticked and Toolset are the choices that the form starts with.
	Ticked  map[string]bool
	Toolset string
	// Path asks the same again.
	Path string
	// Person is nil until someone has signed in.
	Person  *access.Person
	SignIn  ui.SignInForm
	Problem string
}

// offered are the scopes that the person may tick.
func (r *request) offered() []access.Scope {
	if len(r.scopes) == 0 {
		return []access.Scope{access.Read, access.Write}
	}
	return slices.Clone(r.scopes)
}

// destination is what people see of the redirect. In an application's own scheme the host proves nothing, so it is not shown as one.
func (r *request) destination() string {
	if isSecureWeb(r.redirect) {
		return r.redirect.Host
	}
	return r.redirect.Scheme + "://"
}

// path is the request without the parameters that were ignored.
func (r *request) path() string {
	query := url.Values{}
	for _, name := range requestParams {
		if value := r.params.Get(name); value != "" {
			query.Set(name, value)
		}
	}
	return authorizePath + "?" + query.Encode()
}

// paramWithout names a scope that the person has unticked.
const paramWithout = "without"

// choicesIn returns what a posted form chose, for the page to be shown with again.
func (r *request) choicesIn(posted url.Values) url.Values {
	chosen := url.Values{"toolset": posted["toolset"]}
	for _, scope := range r.offered() {
		if !slices.Contains(posted["allow"], string(scope)) {
			chosen.Add(paramWithout, string(scope))
		}
	}
	return chosen
}

// pathWith asks the same again, with the person's choices.
func (r *request) pathWith(chosen url.Values) string {
	return strings.TrimSuffix(r.path()+"&"+url.Values{"toolset": chosen["toolset"], paramWithout: chosen[paramWithout]}.Encode(), "&")
}

func (s *Server) ask(w http.ResponseWriter, r *http.Request, asked *request) error {
	person, err := s.SignIn.Reader(r)
	if errors.Is(err, signin.ErrSignedOut) {
		err = nil
	}
	if err != nil && !fault.Is(err, fault.Unauthenticated) && !fault.Is(err, fault.Forbidden) {
		return err
	}
	s.show(w, r, asked, r.URL.Query(), person, err)
	return nil
}

func (s *Server) show(w http.ResponseWriter, r *http.Request, asked *request, chosen url.Values, person *access.Person, problem error) {
	view := ui.View[consentPage]{Name: "consent", Language: ui.LanguageOf(r), Data: consentPage{
		Client: asked.client.label(), Publisher: asked.client.publisher, Verified: asked.client.verified,
		Destination: asked.destination(), OnDevice: !isSecureWeb(asked.redirect) || wire.IsLoopback(asked.redirect.Host),
		Read: slices.Contains(asked.offered(), access.Read), Write: slices.Contains(asked.offered(), access.Write),
		Path: asked.path(), Person: person, SignIn: s.SignIn.Form(asked.pathWith(chosen)),
		Ticked: map[string]bool{"read": true, "write": asked.client.verified}, Toolset: cmp.Or(chosen.Get("toolset"), string(access.Standard)),
	}}
	// Choices come back through an address, which anyone can write, so they can only untick.
	for _, scope := range chosen[paramWithout] {
		view.Data.Ticked[scope] = false
	}
	if person != nil {
		view.Language = person.Org.Language
	}
	if problem != nil {
		view.Status, view.Data.Problem = fault.From(problem).Code.Status(), ui.Explain(problem, view.Language)
	}
	ui.Render(w, pages, view)
}
