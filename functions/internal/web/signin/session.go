// Package signin knows which person is at a browser.
//
// A session is a stored row that the __session cookie names. The cookie lets a
// browser read. To act it must also post the proof that it made up at sign-in
// and keeps in its origin's storage: cookies go to every port of a host, so on
// loopback any program that listens can be sent one.
package signin

import (
	"context"
	"crypto/subtle"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/identity"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	// hostedCookie is the only one that Firebase Hosting passes on.
	hostedCookie = "__session"
	// ProofField is what the pages' script adds to every posted form.
	ProofField = "proof"

	sessionPrefix  = "aed_ses_"
	sessionLife    = 14 * 24 * time.Hour
	minProofLength = 32
)

// Service signs people in and out.
type Service struct {
	Auth  *access.Authenticator
	Store store.Store
	// Firebase is nil on the local store, where one-time links stand in for passwords.
	Firebase  *identity.Firebase
	PublicURL string
	Log       *slog.Logger
}

// Cookie names the session's cookie. Browsers send a cookie
// to every port of a host, so servers on one computer each need their own name.
func (s *Service) Cookie() string {
	if address, err := url.Parse(s.PublicURL); s.Firebase == nil && err == nil && address.Port() != "" {
		return hostedCookie + "_" + address.Port()
	}
	return hostedCookie
}

type session struct {
	Profile   access.Profile  `json:"profile"`
	Tenure    int             `json:"tenure,omitzero"`
	SignIn    identity.SignIn `json:"signIn,omitzero"`
	ProofHash string          `json:"proofHash"`
}

// Reader returns the signed-in owner or admin, for showing a page. Anyone
// else is unauthenticated or forbidden, and should be asked to sign in.
func (s *Service) Reader(r *http.Request) (*access.Person, error) {
	current, err := s.sessionOf(r)
	if err != nil {
		return nil, err
	}
	return s.personIn(r.Context(), current)
}

// Actor is Reader for a request that changes something. readProof returns the
// form's ProofField, and is called only for a session, so that no stranger's form need be read.
func (s *Service) Actor(r *http.Request, readProof func() (string, error)) (*access.Person, error) {
	if err := s.checkOrigin(r); err != nil {
		return nil, err
	}
	current, err := s.sessionOf(r)
	if err != nil {
		return nil, err
	}
	proof, err := readProof()
	if err != nil {
		return nil, err
	}
	if subtle.ConstantTimeCompare([]byte(codec.Hash(proof)), []byte(current.ProofHash)) != 1 {
		return nil, fault.New(fault.Forbidden, msgNoProof)
	}
	return s.personIn(r.Context(), current)
}

func (s *Service) checkOrigin(r *http.Request) error {
	protection := http.NewCrossOriginProtection()
	// Behind Hosting, Host is not the address that the browser used.
	if err := protection.AddTrustedOrigin(s.PublicURL); err != nil {
		return err
	}
	if protection.Check(r) != nil {
		return ErrForeignForm
	}
	return nil
}

// ErrForeignForm means that a page of another origin posted the form.
var ErrForeignForm error = fault.New(fault.Forbidden, msgForeignForm)

// ErrSignedOut means that the request carries no session.
var ErrSignedOut error = fault.New(fault.Unauthenticated, msgSignedOut)

func (s *Service) sessionOf(r *http.Request) (session, error) {
	cookie, err := r.Cookie(s.Cookie())
	if err != nil {
		return session{}, ErrSignedOut
	}
	current, _, err := readTicket[session](r.Context(), s, sessionPrefix, cookie.Value)
	if errors.Is(err, errDeadTicket) {
		err = ErrSignedOut
	}
	return current, err
}

// personIn checks the membership and, on Firebase, revocation, side by side.
func (s *Service) personIn(ctx context.Context, current session) (*access.Person, error) {
	var (
		checking sync.WaitGroup
		revoked  error
	)
	if s.Firebase != nil {
		checking.Go(func() { revoked = s.Firebase.Recheck(ctx, current.SignIn) })
	}
	person, err := s.Auth.PersonAt(ctx, current.Profile)
	checking.Wait()
	switch {
	case revoked != nil:
		return nil, revoked
	case err == nil && (!person.Member.Upholds(current.Tenure) || (s.Firebase != nil && person.Member.UID != current.SignIn.UID)):
		return nil, ErrSignedOut
	}
	return person, err
}

// begin replaces the browser's session with one for person, in one commit with spent.
func (s *Service) begin(w http.ResponseWriter, r *http.Request, person *access.Person, signIn identity.SignIn, spent ...store.Write) error {
	secret, write := newTicket(s, sessionPrefix, sessionLife, session{
		Profile:   access.Profile{OrgID: person.Org.ID, MemberID: person.Member.ID},
		Tenure:    person.Member.Tenure,
		SignIn:    signIn,
		ProofHash: codec.Hash(r.PostFormValue(ProofField)),
	})
	if earlier, err := r.Cookie(s.Cookie()); err == nil {
		spent = append(spent, store.Delete(ticketKey(sessionPrefix, earlier.Value)))
	}
	err := s.Store.Commit(r.Context(), append(spent, write)...)
	if errors.Is(err, store.ErrConflict) {
		return errDeadTicket
	}
	if err == nil {
		s.setCookie(w, secret, int(sessionLife.Seconds()))
	}
	return err
}

func (s *Service) end(w http.ResponseWriter, r *http.Request) error {
	cookie, absent := r.Cookie(s.Cookie())
	if absent == nil {
		if err := s.Store.Commit(r.Context(), store.Delete(ticketKey(sessionPrefix, cookie.Value))); err != nil {
			return err
		}
	}
	s.setCookie(w, "", -1)
	return nil
}

// setCookie is Lax, so that a link in a chat opens signed in.
func (s *Service) setCookie(w http.ResponseWriter, value string, maxAge int) {
	http.SetCookie(w, &http.Cookie{
		Name: s.Cookie(), Value: value, Path: "/", MaxAge: maxAge,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(s.PublicURL, "https:"),
	})
}
