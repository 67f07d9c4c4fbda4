// Package console is the web pages under /app, where a person reviews, decides and manages the firm.
//
// Each kind of record gets a list, a page and forms from its description. To add another page, write
// a func(*visit) error that ends in show, a file
// templates/NAME.html that defines "title" and "main", and a line in routes.
package console

import (
	"cmp"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/web"
	"github.com/aedifica/aedifica/functions/internal/web/signin"
	"github.com/aedifica/aedifica/functions/internal/web/ui"
)

// Console serves the pages.
type Console struct {
	SignIn *signin.Service
	Links  record.Links
	Log    *slog.Logger
}

// route is a page or a step under /app/{org}. A step's path is its page's and one more segment.
type route struct {
	pattern string
	handle  func(*visit) error
}

// formLimits holds the bytes that a route's form may have, where that is more than web.MaxBodyBytes.
var formLimits = map[string]int64{logoRoute: logoFormLimit, uploadRoute: uploadLimit, saftUploadRoute: uploadLimit}

// Register adds the routes.
func (c *Console) Register(mux *http.ServeMux) {
	mux.Handle("GET /{$}", http.RedirectHandler("/app", http.StatusFound))
	for _, pattern := range []string{"/app", "/app/{$}", "/app/{org}", "/app/{org}/{$}"} {
		mux.Handle("GET "+pattern, c.serve(route{"GET /", func(v *visit) error { return v.goTo("/home") }}))
	}
	mux.Handle("GET /app/{org}/", c.serve(route{"GET /…", func(*visit) error { return errNoPage }}))
	for _, route := range withSections(slices.Concat(routes(), documentPapers.routes(), extraPapers.routes())) {
		method, below, _ := strings.Cut(route.pattern, " ")
		mux.Handle(method+" /app/{org}"+below, c.serve(route))
	}
}

// withSections adds the pages of each kind of record that routes lacks.
func withSections(routes []route) []route {
	for _, kind := range sections() {
		for _, standard := range kind.routes() {
			if !slices.ContainsFunc(routes, func(own route) bool { return own.pattern == standard.pattern }) {
				routes = append(routes, standard)
			}
		}
	}
	return routes
}

var errNoPage error = fault.New(fault.NotFound, msgNoPage)

func (c *Console) serve(route route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		began, operation := time.Now(), "console "+route.pattern
		person, err := c.personAt(w, r, route)
		if err != nil {
			logs.Outcome(r.Context(), c.Log, operation, "", began, err)
			c.SignIn.Ask(w, r, pageOf(r).RequestURI(), err)
			return
		}
		v := &visit{Session: record.ForPerson(person, c.Links), console: c, person: person, w: w, r: r, ctx: r.Context()}
		// The organization in the path grants nothing: it can only fail to be the person's.
		if org := r.PathValue("org"); org != "" && org != string(person.Org.ID) {
			err = fault.New(fault.NotFound, msgOtherFirm)
		} else {
			err = route.handle(v)
		}
		logs.Outcome(v.ctx, c.Log, operation, person.Org.ID, began, cmp.Or(err, v.refusal))
		if err != nil {
			v.fail(err)
		}
	}
}

func (c *Console) personAt(w http.ResponseWriter, r *http.Request, route route) (*access.Person, error) {
	if r.Method != http.MethodPost {
		return c.SignIn.Reader(r)
	}
	return c.SignIn.Actor(r, func() (string, error) {
		if err := ui.ReadForm(w, r, max(formLimits[route.pattern], web.MaxBodyBytes)); err != nil {
			return "", err
		}
		return r.PostFormValue(signin.ProofField), nil
	})
}
