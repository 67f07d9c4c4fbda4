// Package oauthtest gives a firm's consent over HTTP, for tests that need no browser.
package oauthtest

import (
	"net/http"
	"net/url"
	"strings"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
	"github.com/aedifica/aedifica/functions/internal/web/signin"
)

// Owner decides for a firm: by ID token on the emulators, by session on the local store.
type Owner struct {
	*kit.Firm
	IDToken       string
	Cookie, Proof string
}

// SignIn signs a firm's owner in.
func SignIn(f *kit.Firm) *Owner {
	t, a := f.T, f.World.App
	t.Helper()
	owner := &Owner{Firm: f}
	if a.Firebase != nil {
		kit.Check(t, a.Firebase.SetPassword(t.Context(), f.Owner.MemberID, visitor.Password))
		owner.IDToken = kit.Must(a.Firebase.IDToken(t.Context(), f.Person().Member.Email, visitor.Password))(t)
		return owner
	}
	owner.Proof = strings.Repeat("proof", 8)
	entered := owner.Post("/app/enter", url.Values{"ticket": {kit.Must(a.SignIn.Link(t.Context(), f.Owner))(t)}, signin.ProofField: {owner.Proof}})
	owner.Cookie, _, _ = strings.Cut(entered.Header.Get("Set-Cookie"), ";")
	return owner
}

// Stranger is a client with no credential.
func (o *Owner) Stranger() *kit.Client { return &kit.Client{T: o.T, URL: o.URL} }

// Post sends a form with no bearer credential.
func (o *Owner) Post(path string, form url.Values, headers ...string) kit.Response {
	o.T.Helper()
	return o.Stranger().Do(http.MethodPost, path, form.Encode(), append(headers, "Content-Type", "application/x-www-form-urlencoded")...)
}

// Decide posts a decision on all that an authorization request asks for.
func (o *Owner) Decide(request url.Values, decision string) kit.Response {
	o.T.Helper()
	form := kit.Must(url.ParseQuery(request.Encode()))(o.T)
	form.Set("decision", decision)
	if o.IDToken != "" {
		form.Set("id_token", o.IDToken)
	} else {
		form[signin.ProofField], form["allow"] = []string{o.Proof}, []string{"read", "write"}
	}
	return o.Post("/oauth/authorize", form, "Cookie", o.Cookie)
}

// Approve consents to an authorization request, and returns where the browser is sent.
func (o *Owner) Approve(request url.Values) *url.URL {
	o.T.Helper()
	response := o.Decide(request, "approve")
	back, err := url.Parse(response.Header.Get("Location"))
	if err != nil || response.Status != http.StatusSeeOther || !back.Query().Has("code") {
		o.T.Fatalf("want a redirect with a code, got %d to %q: %.500s", response.Status, back, response.Body)
	}
	return back
}
