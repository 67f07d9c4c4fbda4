// Package ui renders the pages that people see: one layout, one style sheet,
// one script, and the headers that keep everything else out.
//
// A page is a file that defines "title" and "main", and may replace "body".
// Its wording stands in it, in both languages: {{t "Sign in" "Entrar"}}.
package ui

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io/fs"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
)

// The style and the script go inside each page, so that any function serves a whole page in one round trip.
var (
	//go:embed style.css
	baseStyle string
	//go:embed console.css
	consoleStyle string
	//go:embed script.js
	script string
	//go:embed templates/layout.html
	layout string
	//go:embed templates/failure.html
	ownFiles embed.FS

	ownPages = &Pages{Files: ownFiles}
)

var style = sync.OnceValue(func() string { return baseStyle + consoleStyle })

var policy = sync.OnceValue(func() string {
	return "default-src 'none'; img-src data:; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'; style-src " + digest(style()) + "; script-src " + digest(script)
})

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// Pages are the files templates/NAME.html of one package. Each is parsed when it is first shown.
type Pages struct {
	Files fs.FS
	// Shared matches the files that every page may call on.
	Shared []string
	// Funcs adds functions for a language.
	Funcs func(i18n.Language) template.FuncMap
	// FormsLeave lets a form's answer redirect to another site, which form-action would block.
	FormsLeave bool

	parsed sync.Map
}

// View is a page about to be shown.
type View[T any] struct {
	Name     string
	Language i18n.Language
	// Status defaults to 200.
	Status int
	Data   T
}

// Render answers with a page. A template that fails is a bug, and panics before anything is written.
func Render[T any](w http.ResponseWriter, pages *Pages, view View[T]) {
	var body bytes.Buffer
	if err := pages.template(view.Name, view.Language).Execute(&body, view.Data); err != nil {
		panic(err)
	}
	header, csp := w.Header(), policy()
	if !pages.FormsLeave {
		csp += "; form-action 'self'"
	}
	header.Set("Content-Security-Policy", csp)
	header.Set("X-Frame-Options", "DENY")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Length", strconv.Itoa(body.Len()))
	w.WriteHeader(max(view.Status, http.StatusOK))
	// A browser that has gone is no failure of ours.
	_, _ = body.WriteTo(w)
}

func (p *Pages) template(name string, language i18n.Language) *template.Template {
	key := string(language) + "/" + name
	if known, ok := p.parsed.Load(key); ok {
		return known.(*template.Template)
	}
	page := template.New("layout").Funcs(template.FuncMap{
		"t":      func(en, pt string) string { return i18n.Phrase{EN: en, PT: pt}.In(language) },
		"say":    func(text i18n.Text) string { return text.In(language) },
		"style":  func() template.CSS { return template.CSS(style()) },
		"script": func() template.JS { return template.JS(script) },
	})
	if p.Funcs != nil {
		page.Funcs(p.Funcs(language))
	}
	template.Must(page.Parse(layout))
	if len(p.Shared) > 0 {
		template.Must(page.ParseFS(p.Files, p.Shared...))
	}
	p.parsed.Store(key, template.Must(page.ParseFS(p.Files, "templates/"+name+".html")))
	return page
}

// LanguageOf is the language for someone whose firm is not yet known: the browser's first.
func LanguageOf(r *http.Request) i18n.Language {
	if strings.HasPrefix(strings.ToLower(r.Header.Get("Accept-Language")), "pt") {
		return i18n.Portuguese
	}
	return i18n.English
}

// Explain words an error for a person, masked unless it is a fault.
func Explain(err error, language i18n.Language) string {
	failure := fault.From(err)
	switch {
	case failure.Code == fault.Internal:
		return msgOurFault.In(language)
	case failure.Code == fault.Unavailable && failure.Text == fault.Unreachable(nil).Text:
		return msgNoAnswer.In(language)
	}
	return failure.Message(fault.Audience{Language: language, MayRead: true})
}

// Fail answers with a page that says what went wrong.
func Fail(w http.ResponseWriter, language i18n.Language, err error) {
	Render(w, ownPages, View[string]{"failure", language, fault.From(err).Code.Status(), Explain(err, language)})
}

// SignInForm is the data of {{template "sign-in" .}}.
type SignInForm struct {
	// Local asks for a one-time link in place of a password.
	Local bool
	// Next is the path to come back to.
	Next  string
	Email string
}
