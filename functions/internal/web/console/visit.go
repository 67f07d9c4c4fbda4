package console

import (
	"context"
	"embed"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office"
	"github.com/aedifica/aedifica/functions/internal/web/ui"
)

//go:embed templates
var files embed.FS

var pages = &ui.Pages{Files: files, Shared: []string{"templates/parts/*.html"}, Funcs: formats}

// visit is one request of a signed-in owner or admin. A form has been parsed and its proof checked.
type visit struct {
	*office.Director
	console *Console
	person  *access.Person
	w       http.ResponseWriter
	r       *http.Request
	ctx     context.Context
}

// page is a template's dot.
type page[T any] struct {
	Data T
	// Base is /app/{org}, and Path what follows it.
	Base, Path string
	Org        *model.Organization
	Me         *model.Member
	Query      url.Values
	Problem    string
}

// place is a link in a navigation bar.
type place struct {
	Href, Name, Icon string
	Current          bool
}

// Sections is the main navigation.
func (p page[T]) Sections() []place {
	first, _, _ := strings.Cut(strings.TrimPrefix(p.Path, "/"), "/")
	places := make([]place, len(sections))
	for i, section := range sections {
		places[i] = place{p.Base + "/" + section.name, section.name, section.icon, section.name == first}
	}
	return places
}

// Under reports whether the page is at or below a path.
func (p page[T]) Under(path string) bool { return strings.HasPrefix(p.Path+"/", path+"/") }

// sections holds each icon as an SVG path.
var sections = []struct{ name, icon string }{
	{"requests", "M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5"},
	{"documents", "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h6"},
	{"projects", "M3 11l9-7 9 7M5.5 9.5V20h13V9.5M10 20v-6h4v6"},
	{"extras", "M4 4h16v16H4zM12 8v8M8 12h8"},
	{"plan", "M4 6h16v14H4zM4 10.5h16M8 3v4M16 3v4"},
	{"hours", "M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l3.5 2"},
	{"contacts", "M12 4a4 4 0 100 8 4 4 0 000-8M4.5 20c1-6.5 14-6.5 15 0"},
	{"catalog", "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9"},
	{"settings", "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5"},
}

// show answers with templates/NAME.html.
func show[T any](v *visit, name string, data T) error { return showProblem(v, name, data, nil) }

// showProblem is show for a page that also says why its form was refused.
func showProblem[T any](v *visit, name string, data T, problem error) error {
	view := ui.View[page[T]]{Name: name, Language: v.Org.Language, Data: page[T]{
		Data: data, Base: v.at(""), Path: strings.TrimPrefix(v.r.URL.Path, v.at("")), Org: v.Org, Me: v.Member, Query: v.r.URL.Query(),
	}}
	if problem != nil {
		view.Status, view.Data.Problem = fault.From(problem).Code.Status(), v.explain(problem)
	}
	ui.Render(v.w, pages, view)
	return nil
}

func (v *visit) fail(err error) {
	back := v.at("/requests")
	if v.r.Method == http.MethodPost {
		back = pageOf(v.r)
	}
	// Showing a page returns no error.
	_ = showProblem(v, "problem", back, err)
}

// explain rewords for a person what is worded for an assistant.
func (v *visit) explain(err error) string {
	failure := *fault.From(err)
	switch {
	case failure.CurrentVersion > 0:
		return v.say(msgChangedMeanwhile)
	case failure.Code == fault.NotFound && failure.Text != i18n.Text(msgOtherFirm) && v.r.Method != http.MethodPost:
		return v.say(msgNoPage)
	}
	named := make(fault.Problems, len(failure.Problems))
	for i, problem := range failure.Problems {
		named[i] = fault.Problem{Path: v.label(problem.Path), Text: problem.Text}
	}
	failure.Problems = named
	return ui.Explain(&failure, v.Org.Language)
}

func (v *visit) say(text i18n.Text) string { return text.In(v.Org.Language) }

// at returns the address of one of the firm's pages.
func (v *visit) at(path string) string { return "/app/" + string(v.Org.ID) + path }

func (v *visit) link(section string, id model.ID) string {
	return v.at("/" + section + "/" + string(id))
}

func (v *visit) goTo(path string) error {
	http.Redirect(v.w, v.r, v.at(path), http.StatusSeeOther)
	return nil
}

// back ends a step: unless it failed, the browser returns to the step's page.
func (v *visit) back(err error) error {
	if err == nil {
		http.Redirect(v.w, v.r, pageOf(v.r), http.StatusSeeOther)
	}
	return err
}

func (v *visit) id() model.ID { return model.ID(v.r.PathValue("id")) }

// number reads a field or a parameter; anything but a count is 0.
func (v *visit) number(name string) int {
	n, _ := strconv.Atoi(v.r.FormValue(name))
	return max(n, 0)
}

// seen is the record in the path, at the version that the form's page showed.
func (v *visit) seen() office.Seen { return office.Seen{ID: v.id(), Version: v.number("version")} }

// choice reads a form's decision, which must be one of the two.
func (v *visit) choice(yes, no string) (bool, error) {
	decision := v.r.PostFormValue("decision")
	if decision != yes && decision != no {
		return false, fault.New(fault.InvalidArgument, msgNoDecision)
	}
	return decision == yes, nil
}

// with returns the page's own address with one parameter changed, from its first page on.
func (v *visit) with(name, value string) string {
	query := v.r.URL.Query()
	query.Del("cursor")
	if query.Set(name, value); value == "" {
		query.Del(name)
	}
	return (&url.URL{Path: v.r.URL.Path, RawQuery: query.Encode()}).String()
}

// next returns the address of the page after this one, if there is one.
func (v *visit) next(cursor string) string {
	if cursor == "" {
		return ""
	}
	return v.with("cursor", cursor)
}
