package console_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

func seated(f *kit.Firm, id string) *access.Person {
	return kit.Must(f.World.App.Auth.PersonAt(f.T.Context(), access.Profile{OrgID: f.Owner.OrgID, MemberID: model.ID(id)}))(f.T)
}

func TestAccessThatWasTakenAwayDoesNotComeBack(t *testing.T) {
	for field, values := range map[string][2]string{"active": {"", "true"}, "role": {"member", "admin"}} {
		t.Run(field, func(t *testing.T) {
			f := onEmulators(t)
			boss := owner(f)
			deputy, id, email := admin(f)
			key, app := f.ClientOf(seated(f, id), access.KeySpec{Name: "Deputy's key"}), connectApp(f, "Deputy's app", email)
			seat := f.AddMember(`{"name":"X","role":"admin","email":"` + newEmail() + `"}`)
			invitation := deputy.Open("/settings/members/" + seat).Submit("#invite").TextOf("#invitation pre")
			key.Call("whoami", `{}`)
			app.Call("whoami", `{}`)

			list := boss.Open("/settings/members/"+id).Submit("#member", field, values[0])
			kit.Contains(t, list.Text(), "Adão Admin Can no longer sign in")
			boss.Open("/settings/members/"+id).Submit("#member", field, values[1])

			key.Refused(fault.Unauthenticated, "whoami", `{}`)
			app.Refused(fault.Unauthenticated, "whoami", `{}`)
			kit.Equal(t, "the old session is asked to sign in", deputy.Visit(at(f, "/contacts")).Has(signInForm), true)
			kit.Contains(t, stranger(f).post("/app/join", "ticket=%s", invitation).Body, "already used, or has expired")
			kit.Contains(t, boss.Open("/settings/api").Text(), "Deputy's key Ended with", "Deputy's app Ended with")

			deputy.signInAs(email, visitor.Password)
			deputy.Open("/contacts")
			f.ClientOf(seated(f, id), access.KeySpec{}).Call("whoami", `{}`)
		})
	}
}

func TestDisablingAUserEndsTheirKeys(t *testing.T) {
	f := onEmulators(t)
	f.Call("whoami", `{}`)
	updateUser(t, f.Owner.MemberID, `"disableUser":true`)
	f.World.Advance(time.Minute)
	f.Refused(fault.Unauthenticated, "whoami", `{}`)
	updateUser(t, f.Owner.MemberID, `"disableUser":false`)
	f.Refused(fault.Unauthenticated, "whoami", `{}`)
	f.NewClient(access.Read).Call("whoami", `{}`)
	kit.Contains(t, owner(f).Open("/settings/audit").Text(), "Olga Owner · Access ended, as the account was disabled")
}

func TestAMembersEmailIsTheOneThatSignsIn(t *testing.T) {
	f := onEmulators(t)
	boss := owner(f)
	deputy, id, email := admin(f)
	page, next := boss.Open("/settings/members/"+id), newEmail()
	kit.Contains(t, page.Try("#member", "email", next).Text(), "signs in with")
	kit.Contains(t, boss.Open("/settings/members").Try("#add", "name", "Twin", "email", email).Text(), `Already belongs to "Adão Admin"`)
	kit.Equal(t, "an admin removing the owner's login", deputy.Open("/settings/members/"+string(f.Owner.MemberID)).Try("#unlink").Status, http.StatusForbidden)

	page.Submit("#unlink").Submit("#member", "email", next)
	kit.Equal(t, "the old e-mail", stranger(f).signInAs(email, visitor.Password).Status, http.StatusForbidden)
	const short = "8 chars."
	kit.Check(t, f.World.App.Firebase.Enrol(t.Context(), model.Email(next), short))
	link := boss.Open("/settings/members/" + id).Submit("#invite").TextOf("#invitation pre")
	kit.Equal(t, "joining with an account's short password", stranger(f).post("/app/join", "ticket=%s&password=%s", link, short).Status, http.StatusSeeOther)

	moved := newEmail()
	updateUser(t, seated(f, id).Member.UID, `"email":"`+moved+`"`)
	stranger(f).signInAs(moved, short)
	kit.Contains(t, boss.Open("/settings/members").Text(), moved)

	same, form := newEmail(), boss.Open("/settings/members").Values("#add")
	added := kit.Together(6, func(int) kit.Response {
		return boss.Post(at(f, "/settings/members/add"), url.Values{"name": {"Twin"}, "role": form["role"], "email": {same}})
	})
	kit.Equal(t, "six members with one e-mail at once", statuses(added), map[int]int{http.StatusSeeOther: 1, http.StatusBadRequest: 5})
}

func TestAKeysFormThatIsSentTwiceActsOnce(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		v := owner(f)
		refused := v.Open("/settings/api").Try("#create", "name", "Codex", "toolset", "minimal", "expires", "2020-01-01")
		kit.Contains(t, refused.Text(), "Is in the past")
		key := &kit.Client{T: t, URL: f.URL, Key: refused.Submit("#create", "expires", "").TextOf("#secret pre")}
		kit.Contains(t, refused.Try("#create", "expires", "").Text(), "already created")
		page := v.Open("/settings/api")
		kit.Equal(t, "the keys", page.Find("#keys li").Length(), 2)
		kit.Contains(t, page.TextOf("#keys li:first-child"), "Codex", "Minimal", "No use on record")

		key.Key = page.Submit("#keys li:first-child [action$=rotate] button").TextOf("#secret pre")
		kit.Contains(t, page.Try("#keys li:first-child [action$=rotate] button").Text(), "already rotated")
		key.Call("whoami", `{}`)
		kit.Contains(t, v.Open("/settings/api").TextOf("#keys li:first-child"), "Last used: "+f.Person().Today().Format(i18n.English))
	})
}

func TestNothingIsFinalizedBeforeTheFirmHasSaidWhoItIs(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		doc := draft(f)
		f.Configure(`{"name":"A minha empresa","nif":null}`)
		kit.Equal(t, "the way back from a refused form", owner(f).Open("/contacts/new").Try("#form", "email", "x").Find("#welcome a").AttrOr("href", ""),
			"/app/"+f.ID+"/welcome?back=%2fcontacts%2fnew")
		welcome := owner(f).Open("/documents/" + kit.ID(doc)).Submit("#finalize button")
		kit.Has(t, reread(f, "get_document", doc), "status", "draft")
		kit.Equal(t, "names that nobody chose", welcome.Values("#form").Get("name")+welcome.Values("#form").Get("ownName"), "")
		kit.Contains(t, welcome.Try("#form", "name", "Telhados Lda").TextOf("label:has([name=nif]), label:has([name=ownName])"), "Your name Is needed. NIF Is needed.")
		wrong := welcome.Try("#form", "ownName", "Olga Sousa", "name", "Telhados Lda", "nif", "501964843", "iban", "PT50 0002 0123 1234 5678 9015 5")
		kit.Contains(t, wrong.TextOf("label:has([name=iban])"), "wrong digit")
		page := wrong.Submit("#form", "iban", "000201231234567890154").Submit("#finalize button")
		kit.Contains(t, page.Text(), reference(f, 1), "Telhados Lda", "PT50 0002 0123 1234 5678 9015 4")
		kit.Has(t, f.Call("get_org", `{}`), "members.0.name", "Olga Sousa")

		owner(f).Open("/settings/members/"+string(f.Owner.MemberID)).Submit("#member", "name", model.UnnamedOwner.PT)
		kit.Contains(t, owner(f).Visit(draft(f).Get("url").Str).Submit("#finalize button").Text(), "Your name")
	})
}

func TestNoOtherStepFinalizesForAFirmWithNoNIF(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		doc, v := draft(f), owner(f)
		_, link := ask(f, doc)
		earlier := v.Visit(link)
		f.Configure(`{"nif":null}`)
		f.Call("request_send_document", kit.Asking(kit.ID(doc)))
		for _, page := range []*visitor.Page{earlier, v.Visit(link), v.Open("/requests").Follow(".entries a"), v.Open("").Follow("#pendingRequests a")} {
			kit.Contains(t, page.Submit("#finalize button").Text(), "Welcome")
		}
		for range 2 {
			v.Open("").Follow("#pendingRequests a").Submit(confirmButton)
		}
		for _, status := range []string{"finalized", "sent", "accepted", "rejected", "superseded"} {
			kit.Equal(t, "marking as "+status, v.post(doc.Get("url").Str+"/mark", "version=1&status=%s", status).Status, http.StatusConflict)
		}
		kit.Has(t, reread(f, "get_document", doc), "status", "draft", "reference", "")
	})
}

func TestTheLocalAssistantOutlastsTheFirstOwner(t *testing.T) {
	t.Parallel()
	f := kit.OnSQLite(t).NewFirm(t)
	f.AddMember(`{"name":"Heir","role":"owner"}`)
	owner(f).Open("/settings/members/"+string(f.Owner.MemberID)).Try("#member", "active", "")
	kit.Equal(t, "its member", kit.Must(f.World.App.Auth.LocalAssistant(t.Context(), f.Owner, access.Standard))(t).Member.Name, "Heir")
}

func TestTheAuditLogSaysWhoChangedWhat(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		f.Configure(`{"language":"pt","address":{"city":"Faro"}}`)
		rui, v := f.AddMember(`{"name":"Rui","role":"member","hourlyCost":"15"}`), owner(f)
		v.Open("/settings/members/"+rui).Submit("#member", "hourlyCost", "17,5", "active", "")
		customer := f.Create("create_contact", `{"name":"Ana"}`)
		f.Update("update_project", f.Create("create_project", `{"name":"Telhado"}`), `{"customerId":%q,"status":"won"}`, kit.ID(customer))
		kit.Contains(t, v.Open("/settings/audit").Text(),
			"Membro · Rui · Alteração Olga Owner", "Trabalha na empresa: Sim → Não", "Custo por hora (€): 15,00 € → 17,50 €",
			"Obra · Telhado · Alteração Chave de API ·", "Cliente: Ana", "Estado: Oportunidade → Adjudicada", "Localidade: Faro", "Idioma: English → Português")
	})
}

func TestAnOutageOfSignInIsWordedForPeople(t *testing.T) {
	f := kit.OnEmulators(t).NewFirm(t)
	v := owner(f)
	down := httptest.NewServer(http.NotFoundHandler())
	defer down.Close()
	t.Setenv("FIREBASE_AUTH_EMULATOR_HOST", down.Listener.Addr().String())
	page := v.signInAs(f.OwnerEmail, visitor.Password).Body
	kit.Contains(t, page, "did not answer in time")
	kit.Lacks(t, page, "idempotencyKey")
}

func TestABrowserKeepsItsSessionsAndWhatWasTyped(t *testing.T) {
	t.Parallel()
	f, other := kit.OnSQLite(t).NewFirm(t), kit.OnSQLite(t).NewFirm(t)
	link := func(f *kit.Firm) string { return kit.Must(f.World.App.SignIn.Link(t.Context(), f.Owner))(t) }
	p := browser.Start(t)
	p.Open(f.URL + "/health")
	p.Follow(f.URL + "/app/enter#aed_link_dead")
	kit.Contains(t, p.Text(), "already used")
	p.Follow(link(f))
	p.Follow(link(other))
	p.Open(at(f, "/contacts/new"))
	p.Fill("[name=name]", "Ana Costa")
	p.Fill("[name=notes]", "A long story")
	p.Click("[value=supplier]")

	f.World.Advance(15 * 24 * time.Hour)
	p.Press("#form button")
	p.SignIn(f)
	kit.Contains(t, p.Text(), "What you typed was kept")
	p.Press("#form button")
	listed := f.Call("list_contacts", `{}`)
	kit.Has(t, listed, "items.#", "1", "items.0.roles", `["supplier"]`)
	kit.Has(t, f.Call("get_contact", `{"id":%q}`, listed.Get("items.0.id").Str), "notes", "A long story")
	p.Open(at(f, "/contacts/new"))
	kit.Lacks(t, p.Text(), "What you typed")
}

func TestTheConsentPageKeepsItsChoices(t *testing.T) {
	f := onEmulators(t)
	v := owner(f)
	ask := authorization(f, "Site chat")
	ask.Del("scope")
	page := v.Visit("/oauth/authorize?" + ask.Encode())
	const allow = "button[value=approve]"
	refused := page.Try(allow, "allow", "", "toolset", "minimal")
	kit.Equal(t, "after ticking nothing", refused.Values("form:has("+allow+")"), url.Values{"toolset": {"minimal"}})

	v.post("/app/sign-out", "")
	again := page.Try(allow, "allow", "write", "toolset", "minimal").Submit(signInForm, "email", f.OwnerEmail, "password", visitor.Password)
	kit.Equal(t, "after signing in again", again.Values("form:has("+allow+")"), url.Values{"toolset": {"minimal"}})
}
