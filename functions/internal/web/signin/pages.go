package signin

import (
	"context"
	"embed"
	"errors"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/identity"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/web"
	"github.com/aedifica/aedifica/functions/internal/web/ui"
)

const (
	home          = "/app"
	maxAttempts   = 10
	attemptWindow = 5 * time.Minute
)

//go:embed templates
var files embed.FS

var pages = &ui.Pages{Files: files}

// screen is the data of every page here.
type screen struct {
	Form    ui.SignInForm
	Problem string
	// Action is where a link's secret is posted.
	Action string
	// Ticket, Firm and Member are an invitation's.
	Ticket, Firm string
	Member       *model.Member
}

// Register adds the routes, which the api function serves for every function's pages.
func (s *Service) Register(mux *http.ServeMux) {
	mux.HandleFunc("POST /app/sign-out", s.posted("sign_out", "sign-in", s.signOut))
	// A browser that reloads the answer to a refused form lands here.
	mux.Handle("GET /app/sign-in", http.RedirectHandler(home, http.StatusSeeOther))
	if s.Firebase == nil {
		mux.HandleFunc("GET "+enterPath, s.arrive)
		mux.HandleFunc("POST "+enterPath, s.posted("sign_in", "sign-in", s.enter))
		return
	}
	mux.HandleFunc("POST /app/sign-in", s.posted("sign_in", "sign-in", s.signIn))
	mux.HandleFunc("GET "+joinPath, s.arrive)
	mux.HandleFunc("POST "+joinPath, s.posted("join", "sign-in", s.join))
	mux.HandleFunc("GET /app/reset", func(w http.ResponseWriter, r *http.Request) { show(w, r, "reset", screen{}, nil) })
	mux.HandleFunc("POST /app/reset", s.posted("reset_password", "reset", s.reset))
}

// Form returns the data of the "sign-in" template, for a page that holds the form itself.
// next is a path under /app, or /oauth/authorize with its query.
func (s *Service) Form(next string) ui.SignInForm {
	return ui.SignInForm{Local: s.Firebase == nil, Next: safeNext(next)}
}

// Ask answers a request that Reader or Actor refused: with the sign-in form, unless the failure is ours.
func (s *Service) Ask(w http.ResponseWriter, r *http.Request, next string, refusal error) {
	if !fault.Is(refusal, fault.Unauthenticated) && !fault.Is(refusal, fault.Forbidden) {
		ui.Fail(w, ui.LanguageOf(r), refusal)
		return
	}
	if errors.Is(refusal, ErrSignedOut) && r.Method == http.MethodGet {
		refusal = nil
	}
	show(w, r, "sign-in", screen{Form: s.Form(next)}, refusal)
}

// safeNext keeps a redirect after sign-in on our own pages.
func safeNext(next string) string {
	parsed, err := url.Parse(next)
	if err != nil || parsed.Path != path.Clean(parsed.Path) || strings.Contains(parsed.Path, `\`) ||
		(!strings.HasPrefix(next, home+"/") && !strings.HasPrefix(next, "/oauth/authorize?")) {
		return home
	}
	return next
}

func show(w http.ResponseWriter, r *http.Request, name string, data screen, problem error) {
	view := ui.View[screen]{Name: name, Language: ui.LanguageOf(r), Data: data}
	if problem != nil {
		view.Status, view.Data.Problem = fault.From(problem).Code.Status(), ui.Explain(problem, view.Language)
	}
	ui.Render(w, pages, view)
}

// posted takes a form from our own pages, and shows the page onFailure if handle refuses it.
func (s *Service) posted(operation, onFailure string, handle func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		began := time.Now()
		err := s.checkOrigin(r)
		if err == nil {
			err = ui.ReadForm(w, r, web.MaxBodyBytes)
		}
		if err == nil && len(r.PostFormValue(ProofField)) < minProofLength {
			err = fault.New(fault.InvalidArgument, msgNeedsScript)
		}
		if err == nil {
			err = handle(w, r)
		}
		logs.Outcome(r.Context(), s.Log, "console."+operation, "", began, err)
		if err != nil {
			form := s.Form(r.PostForm.Get("next"))
			form.Email = r.PostForm.Get("email")
			show(w, r, onFailure, screen{Form: form}, err)
		}
	}
}

func comeBack(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, safeNext(r.PostFormValue("next")), http.StatusSeeOther)
}

func (s *Service) signIn(w http.ResponseWriter, r *http.Request) error {
	email, err := postedEmail(r)
	if err != nil {
		return err
	}
	signIn, err := s.checkPassword(r.Context(), email, r.PostFormValue("password"))
	if err != nil {
		return err
	}
	return s.admit(w, r, signIn, email)
}

func (s *Service) admit(w http.ResponseWriter, r *http.Request, signIn identity.SignIn, email model.Email) error {
	person, err := s.Auth.PersonOf(r.Context(), signIn.UID)
	if err == nil && !strings.EqualFold(string(person.Member.Email), string(email)) {
		// The account's e-mail was changed in Firebase. The member shows the one that signs in.
		err = s.Auth.SetLogin(r.Context(), access.Profile{OrgID: person.Org.ID, MemberID: person.Member.ID}, signIn.UID, email)
	}
	if err == nil {
		err = s.begin(w, r, person, signIn)
	}
	if err == nil {
		comeBack(w, r)
	}
	return err
}

func postedEmail(r *http.Request) (email model.Email, err error) {
	if email.ReadInput(r.PostFormValue("email")) != nil {
		err = fault.New(fault.InvalidArgument, msgBadEmail)
	}
	return email, err
}

func (s *Service) checkPassword(ctx context.Context, email model.Email, password string) (identity.SignIn, error) {
	if err := s.countAttempt(ctx, "password", email); err != nil {
		return identity.SignIn{}, err
	}
	token, err := s.Firebase.IDToken(ctx, email, password)
	if err != nil {
		return identity.SignIn{}, err
	}
	return s.Firebase.Verify(ctx, token)
}

// countAttempt slows guessing, which Firebase sees as coming from this server's one address.
func (s *Service) countAttempt(ctx context.Context, kind string, email model.Email) error {
	return s.Auth.Spend(ctx, access.Quota{
		Counter: store.Key{Collection: store.InstallationRates, ID: kind + "-" + codec.Hash(strings.ToLower(string(email)))},
		Limit:   maxAttempts, Window: attemptWindow, Refusal: msgTooManyAttempts,
	})
}

func (s *Service) reset(w http.ResponseWriter, r *http.Request) error {
	email, err := postedEmail(r)
	if err == nil {
		err = s.countAttempt(r.Context(), "reset", email)
	}
	if err == nil {
		err = s.Firebase.SendPasswordReset(r.Context(), email, ui.LanguageOf(r))
	}
	if err == nil {
		show(w, r, "reset-sent", screen{}, nil)
	}
	return err
}

// arrive serves the page that posts a link's secret, so that a link preview spends nothing.
func (s *Service) arrive(w http.ResponseWriter, r *http.Request) {
	show(w, r, "arrive", screen{Action: r.URL.Path}, nil)
}

func (s *Service) enter(w http.ResponseWriter, r *http.Request) error {
	profile, row, err := readTicket[access.Profile](r.Context(), s, linkPrefix, secretIn(r.PostFormValue("ticket")))
	if err != nil {
		return err
	}
	person, err := s.Auth.PersonAt(r.Context(), profile)
	if err == nil {
		err = s.begin(w, r, person, identity.SignIn{}, store.Take(row))
	}
	if err == nil {
		comeBack(w, r)
	}
	return err
}

func (s *Service) signOut(w http.ResponseWriter, r *http.Request) error {
	err := s.end(w, r)
	if err == nil {
		comeBack(w, r)
	}
	return err
}
