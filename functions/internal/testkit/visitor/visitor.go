// Package visitor reads the console's pages and sends their forms as a browser would, without the cost of one.
package visitor

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"github.com/aedifica/aedifica/functions/internal/model"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/web/signin"
)

// Password is what a firm's owner signs in with on the emulators.
const Password = "a password for tests"

// Visitor holds a session's cookie, and the proof that the pages' script would add to forms.
type Visitor struct {
	kit.Client
	CookieName, Cookie, Proof string
	// Base is /app/{org}.
	Base string
}

// Stranger has not signed in.
func Stranger(f *kit.Firm) *Visitor {
	return &Visitor{Client: kit.Client{T: f.T, URL: f.World.URL}, CookieName: f.World.App.SignIn.Cookie(), Proof: strings.Repeat(string(model.NewID()), 2), Base: "/app/" + f.ID}
}

// Owner signs the firm's owner in, on either store.
func Owner(f *kit.Firm) *Visitor {
	f.T.Helper()
	v, a := Stranger(f), f.World.App
	if a.Firebase == nil {
		v.Post("/app/enter", url.Values{"ticket": {kit.Must(a.SignIn.Link(f.T.Context(), f.Owner))(f.T)}})
	} else {
		GivePassword(f)
		v.Post("/app/sign-in", url.Values{"email": {f.OwnerEmail}, "password": {Password}})
	}
	if v.Cookie == "" {
		f.T.Fatal("the owner could not sign in")
	}
	return v
}

// GivePassword sets the owner's to Password, once: setting one revokes the sign-ins before it.
func GivePassword(f *kit.Firm) {
	f.T.Helper()
	firebase := f.World.App.Firebase
	if _, err := firebase.IDToken(f.T.Context(), f.Person().Member.Email, Password); err != nil {
		kit.Check(f.T, firebase.SetPassword(f.T.Context(), f.Owner.MemberID, Password))
	}
}

// Get asks for an address, and follows no redirect.
func (v *Visitor) Get(address string) kit.Response {
	v.T.Helper()
	return v.Do(http.MethodGet, address, "", "Cookie", v.CookieName+"="+v.Cookie)
}

// Post sends a form with the proof, and follows no redirect.
func (v *Visitor) Post(address string, form url.Values) kit.Response {
	v.T.Helper()
	response := v.Do(http.MethodPost, address, form.Encode()+"&"+signin.ProofField+"="+v.Proof,
		"Content-Type", "application/x-www-form-urlencoded", "Cookie", v.CookieName+"="+v.Cookie)
	if cookie, err := http.ParseSetCookie(response.Header.Get("Set-Cookie")); err == nil && cookie.Value != "" {
		v.CookieName, v.Cookie = cookie.Name, cookie.Value
	}
	return response
}

// Page is an answer, after its redirects.
type Page struct {
	*goquery.Document
	Status  int
	Address string

	v *Visitor
}

// Open shows a path below the firm's address, which must exist.
func (v *Visitor) Open(path string) *Page {
	v.T.Helper()
	page := v.Visit(v.Base + path)
	if page.Status != http.StatusOK {
		v.T.Fatalf("%s answered %d: %.600s", path, page.Status, page.Text())
	}
	return page
}

// Visit shows an address, whatever it answers.
func (v *Visitor) Visit(address string) *Page {
	v.T.Helper()
	address, _, _ = strings.Cut(address, "#")
	return v.arrive(address, v.Get(address))
}

func (v *Visitor) arrive(address string, response kit.Response) *Page {
	v.T.Helper()
	if next := response.Header.Get("Location"); strings.HasPrefix(next, "/") {
		return v.Visit(next)
	}
	page := &Page{kit.Must(goquery.NewDocumentFromReader(strings.NewReader(response.Body)))(v.T), response.Status, address, v}
	for _, beacon := range page.Find("[data-beacon]").EachIter() {
		kit.Equal(v.T, "reporting the page as seen", v.Post(beacon.AttrOr("action", ""), valuesOf(beacon)).Status, http.StatusNoContent)
	}
	return page
}

// Text returns the words of the page's main part, with single spaces.
func (p *Page) Text() string { return p.TextOf("main") }

// TextOf returns the words of the elements that a selector matches.
func (p *Page) TextOf(selector string) string {
	shown := p.Find(selector).Clone()
	shown.Find("script, style").Remove()
	shown.Find("p, div, li, dt, dd, td, th, h1, h2, h3, label, option, textarea, button, summary, legend, small, br, .badge, nav a, .button, a.add, .slot").BeforeHtml(" ").AfterHtml(" ")
	return strings.Join(strings.Fields(strings.Join(shown.Map(func(_ int, part *goquery.Selection) string { return part.Text() }), " ")), " ")
}

// Has reports whether the page has such an element.
func (p *Page) Has(selector string) bool { return p.Find(selector).Length() > 0 }

func (p *Page) need(selector string) *goquery.Selection {
	p.v.T.Helper()
	if !p.Has(selector) {
		p.v.T.Fatalf("no %s at %s: %.1500s", selector, p.Address, p.Text())
	}
	return p.Find(selector).First()
}

// Follow opens the first link that a selector matches, such as a:contains("Edit").
func (p *Page) Follow(selector string) *Page {
	p.v.T.Helper()
	return p.v.Visit(p.need(selector).AttrOr("href", ""))
}

// ID returns the last segment of the page's path.
func (p *Page) ID() string {
	path, _, _ := strings.Cut(p.Address, "?")
	return path[strings.LastIndex(path, "/")+1:]
}

// Values returns what a form would send as it stands.
func (p *Page) Values(selector string) url.Values {
	p.v.T.Helper()
	return valuesOf(p.need(selector))
}

// Ticks returns what Try needs to tick every box of a name.
func (p *Page) Ticks(name string) (typed []string) {
	for _, box := range p.Find(`[type=checkbox][name="` + name + `"]`).EachIter() {
		typed = append(typed, name, box.AttrOr("value", ""))
	}
	return typed
}

func valuesOf(form *goquery.Selection) url.Values {
	values := url.Values{}
	for _, field := range form.Find("input[name], select[name], textarea[name]").EachIter() {
		switch name := field.AttrOr("name", ""); {
		case field.Is("select"):
			values.Add(name, field.Find("option[selected]").AttrOr("value", field.Find("option").AttrOr("value", "")))
		case field.Is("textarea"):
			values.Add(name, strings.ReplaceAll(field.Text(), "\n", "\r\n"))
		case !field.Is("[type=checkbox], [type=radio]") || field.Is("[checked]"):
			values.Add(name, field.AttrOr("value", ""))
		}
	}
	return values
}

// Try types names and values into a form and sends it. The selector matches the
// form or one of its buttons. A name that is given twice ticks two boxes.
func (p *Page) Try(selector string, typed ...string) *Page {
	p.v.T.Helper()
	button := p.need(selector)
	form := button.Closest("form")
	if id, ok := button.Attr("form"); ok {
		form = p.need("#" + id)
	}
	values, given := valuesOf(form), url.Values{}
	for i := 0; i < len(typed); i += 2 {
		name, value := typed[i], typed[i+1]
		field := form.Find(`[name="` + name + `"]`)
		if field.Length() == 0 || (field.Is("select") && field.Find(`option[value="`+value+`"]`).Length() == 0) {
			p.v.T.Fatalf("%s at %s does not offer %s=%s: %.1500s", selector, p.Address, name, value, p.Text())
		}
		given.Add(name, value)
		values[name] = given[name]
	}
	if name, ok := button.Attr("name"); ok {
		values.Add(name, button.AttrOr("value", ""))
	}
	action := button.AttrOr("formaction", form.AttrOr("action", strings.Split(p.Address, "?")[0]))
	if form.AttrOr("method", "get") == "get" {
		return p.v.Visit(action + "?" + values.Encode())
	}
	return p.v.arrive(action, p.v.Post(action, values))
}

// Submit is Try for a form that must be accepted.
func (p *Page) Submit(selector string, typed ...string) *Page {
	p.v.T.Helper()
	next := p.Try(selector, typed...)
	if next.Status != http.StatusOK {
		p.v.T.Fatalf("%s at %s answered %d: %.1500s", selector, p.Address, next.Status, next.Text())
	}
	return next
}
