package console_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

const confirming = "version=1&decision=confirm"

// undecided returns a request's link, and fails the test if it is not pending at the end.
func undecided(f *kit.Firm) (link string, check func()) {
	request, link := ask(f, draft(f))
	return link, func() { kit.Has(f.T, reread(f, "get_request", request), "status", "pending") }
}

func TestAnAPIKeyCannotDecideOrSignIn(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		link, check := undecided(f)
		defer check()
		v := stranger(f)
		v.Key, v.Cookie = f.Key, f.Key
		kit.Equal(t, "deciding", v.post(link+"/decide", confirming).Status, http.StatusUnauthorized)
		kit.Lacks(t, v.Get(link).Body, "Garage roof", "aed_")
		for _, secret := range []string{f.Key, link, ""} {
			for _, door := range []string{"/app/enter", "/app/join", "/app/sign-in"} {
				answer := v.post(door, "ticket=%s&email=%s&password=%s", secret, f.OwnerEmail, secret)
				kit.Equal(t, "the cookie from "+door, answer.Header.Get("Set-Cookie"), "")
			}
		}
	})
}

func TestAPlainMemberCannotDecide(t *testing.T) {
	f := onEmulators(t)
	link, check := undecided(f)
	defer check()
	_, id, email := admin(f)
	p := browser.Start(t)
	p.Open(link)
	p.SignInAs(email, visitor.Password)
	demoted := owner(f).post(at(f, "/settings/members/"+id+"/save"), "version=3&name=Adão&role=member&active=true")
	kit.Equal(t, "demoting", demoted.Status, http.StatusSeeOther)

	p.Press(confirmButton)
	kit.Contains(t, p.Text(), "Only an owner or admin")
	p.SignInAs(email, visitor.Password)
	kit.Contains(t, p.Text(), "Only an owner or admin")
	kit.Lacks(t, p.Text(), "Garage roof")
}

func TestAnotherFirmsOwnerCannotDecide(t *testing.T) {
	f := onEmulators(t)
	link, check := undecided(f)
	defer check()
	other := f.World.NewFirm(t)
	p := signedIn(other, link)
	kit.Contains(t, p.Text(), "not for your firm")
	kit.Lacks(t, p.Text(), "Garage roof")

	_, own := ask(other, draft(other))
	for _, action := range []string{link, at(other, link[len(at(f, "")):])} {
		p.Open(own)
		browser.Eval[string](p, `document.querySelector("#decide").action = %q`, action+"/decide")
		p.Press(confirmButton)
		kit.Contains(t, p.Text(), "That did not work")
	}
}

func TestAnotherOriginCannotDecide(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		link, check := undecided(f)
		defer check()
		p := signedIn(f, link)
		proof := browser.Eval[string](p, `localStorage.proof`)
		cookies := make(chan string, 10)
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if cookie, err := r.Cookie(f.World.App.SignIn.Cookie()); err == nil {
				cookies <- cookie.Value
			}
			_, _ = fmt.Fprintf(w, `<!doctype html><form method="post" action="%s/decide"><input name="version" value="1"><input name="proof" value="%s">
				<button name="decision" value="confirm">Go</button></form>`, link, proof)
		}))
		defer site.Close()

		// Even a form that has the proof is refused.
		p.Open(site.URL)
		kit.Equal(t, "the proof at another port", browser.Eval[string](p, `String(localStorage.proof)`), "undefined")
		p.Press("button")
		kit.Contains(t, p.Text(), "came from another site")

		// The browser gave its cookie to that port. It reads, and no page holds what deciding needs.
		v := stranger(f)
		v.Cookie = <-cookies
		page := v.Get(link)
		kit.Contains(t, page.Body, "Garage roof")
		kit.Lacks(t, page.Body, proof)
		kit.Contains(t, page.Header.Get("Content-Security-Policy"), "frame-ancestors 'none'", "default-src 'none'", "form-action 'self'")
		for _, v.Proof = range []string{v.Proof, "", v.Cookie} {
			kit.Equal(t, "deciding with the cookie alone", v.post(link+"/decide", confirming).Status, http.StatusForbidden)
			kit.Equal(t, "making a key with it", v.post(at(f, "/settings/api/create"), "scope=read").Status, http.StatusForbidden)
		}
	})
}

func TestAStrangersUploadIsNeverRead(t *testing.T) {
	t.Parallel()
	f := kit.OnSQLite(t).NewFirm(t)
	for _, cookie := range []string{"", f.World.App.SignIn.Cookie() + "=invented"} {
		const form = "as=catalog"
		body, answer := strings.NewReader(form), httptest.NewRecorder()
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, at(f, "/import/upload"), body)
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		request.Header.Set("Cookie", cookie)
		f.World.App.Handler(app.API).ServeHTTP(answer, request)
		kit.Equal(t, "the status and the bytes left unread", []int{answer.Code, body.Len()}, []int{http.StatusUnauthorized, len(form)})
	}
}

func TestARevokedUserCannotDecide(t *testing.T) {
	f := onEmulators(t)
	link, check := undecided(f)
	defer check()
	p := signedIn(f, link)
	firebase := f.World.App.Firebase
	token := kit.Must(firebase.IDToken(t.Context(), model.Email(f.OwnerEmail), visitor.Password))(t)
	updateUser(t, f.Owner.MemberID, revocation())
	p.Press(confirmButton)
	kit.Contains(t, p.Text(), "has ended")
	p.Open(link)
	kit.Equal(t, "asked to sign in", p.Has(signInForm), true)
	for _, token := range []string{token, "", "not.a.token"} {
		_, err := firebase.Verify(t.Context(), token)
		kit.Equal(t, "verifying", fault.From(err).Code, fault.Unauthenticated)
	}

	v, _, email := admin(f)
	uid := kit.Must(firebase.Verify(t.Context(), kit.Must(firebase.IDToken(t.Context(), model.Email(email), visitor.Password))(t)))(t).UID
	updateUser(t, uid, `"disableUser":true`)
	kit.Equal(t, "a disabled user deciding", v.post(link+"/decide", confirming).Status, http.StatusUnauthorized)
}

func TestASessionEnds(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		link, check := undecided(f)
		defer check()
		v := owner(f)
		v.post("/app/sign-out", "")
		kit.Equal(t, "the old cookie after signing out", v.post(link+"/decide", confirming).Status, http.StatusUnauthorized)

		v = owner(f)
		w.Advance(13 * 24 * time.Hour)
		kit.Contains(t, v.Get(link).Body, "Garage roof")
		w.Advance(24 * time.Hour)
		kit.Equal(t, "the cookie after two weeks", v.post(link+"/decide", confirming).Status, http.StatusUnauthorized)
	})
}
