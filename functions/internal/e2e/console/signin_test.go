package console_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/aedifica/aedifica/emulator"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/hosting"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

func TestResetSignInAndOutBehindHosting(t *testing.T) {
	f := onEmulators(t)
	api := httptest.NewServer(f.World.App.Handler(app.API))
	defer api.Close()
	front := httptest.NewServer(kit.Must(hosting.Load(kit.InRepo(t, ".")))(t).Proxy(map[string]string{"api": api.Listener.Addr().String()}))
	defer front.Close()

	p := browser.Start(t)
	p.Open(front.URL)
	p.SignInAs(f.OwnerEmail, "a guess")
	wrong := p.Text()
	kit.Contains(t, wrong, "The e-mail or the password is wrong")
	p.SignInAs(newEmail(), "a guess")
	kit.Equal(t, "the page for an unknown e-mail", p.Text(), wrong)

	for _, email := range []string{newEmail(), f.OwnerEmail} {
		p.Open(front.URL + "/app/reset")
		p.Fill("[name=email]", email)
		p.Press("button")
		kit.Contains(t, p.Text(), "Check your e-mail")
	}
	// Founding made the first code, and the page the second.
	codes := authEmulator(t).Do(http.MethodGet, "/emulator/v1/projects/"+emulator.Project+"/oobCodes", "").JSON().Get(`oobCodes.#(email=="` + f.OwnerEmail + `")#.oobCode`)
	kit.Equal(t, "reset codes", len(codes.Array()), 2)
	authEmulator(t).Do(http.MethodPost, "/identitytoolkit.googleapis.com/v1/accounts:resetPassword", `{"newPassword":"a new password","oobCode":`+codes.Get("1").Raw+`}`)

	p.Press("a")
	p.SignInAs(f.OwnerEmail, "a new password")
	kit.Equal(t, "the first page", p.URL(), front.URL+"/app/"+f.ID+"/home")
	kit.Equal(t, "cookies that a script sees", browser.Eval[string](p, `document.cookie`), "")
	p.Press(`form[action="/app/sign-out"] button`)
	kit.Equal(t, "asked to sign in", p.Has(signInForm), true)
}

func TestSignInLeadsOnlyToOurOwnPages(t *testing.T) {
	t.Parallel()
	f := kit.OnSQLite(t, kit.Config{Env: map[string]string{"OAUTH_ISSUER": "https://firm.example", "OAUTH_RESOURCE_URL": "https://firm.example/mcp"}}).NewFirm(t)
	for next, want := range map[string]string{
		"/app/x/hours?week=2026-03-02": "/app/x/hours?week=2026-03-02", "/oauth/authorize?state=1": "/oauth/authorize?state=1",
		"https://other.example/app/x": "/app", "//other.example/app/": "/app", `/app/../\other.example`: "/app", "/app/..//other.example": "/app", "": "/app",
	} {
		answer := stranger(f).post("/app/enter", "ticket=%s&next=%s", kit.Must(f.World.App.SignIn.Link(t.Context(), f.Owner))(t), next)
		kit.Equal(t, next, answer.Header.Get("Location"), want)
		kit.Contains(t, answer.Header.Get("Set-Cookie"), "__session=", "HttpOnly", "Secure", "SameSite=Lax")
	}
}

func TestALocalLinkWorksOnceAndBriefly(t *testing.T) {
	t.Parallel()
	f := kit.OnSQLite(t).NewFirm(t)
	link := kit.Must(f.World.App.SignIn.Link(t.Context(), f.Owner))(t)
	scriptless := stranger(f)
	scriptless.Proof = ""
	kit.Equal(t, "with no proof", scriptless.post("/app/enter", "ticket=%s", link).Status, http.StatusBadRequest)
	answers := kit.Together(8, func(int) kit.Response { return stranger(f).post("/app/enter", "ticket=%s", link) })
	kit.Equal(t, "eight at once", statuses(answers), map[int]int{http.StatusSeeOther: 1, http.StatusUnauthorized: 7})

	v := owner(f)
	kit.Equal(t, "a cookie as a link", stranger(f).post("/app/enter", "ticket=%s", v.Cookie).Status, http.StatusUnauthorized)
	for _, row := range f.World.Rows("", store.Tickets) {
		kit.Lacks(t, row.Key.ID+string(row.Data), v.Cookie, v.Proof)
	}
	link = kit.Must(f.World.App.SignIn.Link(t.Context(), f.Owner))(t)
	f.World.Advance(15 * time.Minute)
	kit.Contains(t, stranger(f).post("/app/enter", "ticket=%s", link).Body, "already used, or has expired")
}

func TestGuessingIsSlowedAndThereIsNoSignUp(t *testing.T) {
	f := onEmulators(t)
	guesses := kit.Together(21, func(int) kit.Response { return stranger(f).signInAs(f.OwnerEmail, "a guess") })
	// The guesses may straddle two windows of ten.
	kit.Equal(t, "some were not tried", statuses(guesses)[http.StatusTooManyRequests] > 0, true)

	// An account with a member's e-mail is not that member.
	email := newEmail()
	f.AddMember(`{"name":"Adão","role":"admin","email":"` + email + `"}`)
	kit.Check(t, f.World.App.Firebase.Enrol(t.Context(), model.Email(email), visitor.Password))
	kit.Equal(t, "signing in", stranger(f).signInAs(email, visitor.Password).Status, http.StatusForbidden)
}

func TestAnInvitationStandsOnlyWhileAllBehindItDoes(t *testing.T) {
	f := onEmulators(t)
	boss := owner(f)
	join := func(link, password string) kit.Response {
		return stranger(f).post("/app/join", "ticket=%s&password=%s", link, password)
	}
	const dead = "already used, or has expired"

	email := newEmail()
	id, first := invited(f, email)
	second := secretOn(boss.post(at(f, "/settings/members/"+id+"/invite"), "version=2").Body)
	kit.Contains(t, join(first, visitor.Password).Body, dead)
	kit.Contains(t, join(second, "short").Body, "at least 10")
	kit.Check(t, f.World.App.Firebase.Enrol(t.Context(), model.Email(email), visitor.Password))
	kit.Contains(t, join(second, "another password").Body, "already has an account")
	kit.Equal(t, "with that account's password", join(second, visitor.Password).Status, http.StatusSeeOther)
	kit.Contains(t, join(second, visitor.Password).Body, dead)
	kit.Equal(t, "the audit log", auditOf(f, id)[:2], []string{"member.join by Adão Admin", "member.invite by Olga Owner"})

	_, elsewhere := invited(f.World.NewFirm(t), email)
	kit.Contains(t, join(elsewhere, visitor.Password).Body, "already belongs to a firm")

	deputy, deputyID, _ := admin(f)
	seat := func(role string) string {
		return at(f, "/settings/members/"+f.AddMember(`{"name":"X","role":"`+role+`","email":"`+newEmail()+`"}`)+"/invite")
	}
	kit.Equal(t, "an admin inviting an owner", deputy.post(seat("owner"), "version=1").Status, http.StatusForbidden)
	kit.Equal(t, "inviting a plain member", deputy.post(seat("member"), "version=1").Status, http.StatusConflict)
	kit.Equal(t, "inviting over a login", deputy.post(at(f, "/settings/members/"+id+"/invite"), "version=4").Status, http.StatusConflict)
	byDeputy := secretOn(deputy.post(seat("admin"), "version=1").Body)
	kit.Contains(t, stranger(f).post("/app/join", "ticket=%s", byDeputy).Body, "Join Test Builders")
	boss.post(at(f, "/settings/members/"+deputyID+"/save"), "version=3&was=active%%3Dtrue")
	kit.Contains(t, join(byDeputy, visitor.Password).Body, dead)

	_, late := invited(f, newEmail())
	f.World.Advance(7 * 24 * time.Hour)
	kit.Contains(t, join(late, visitor.Password).Body, dead)
}
