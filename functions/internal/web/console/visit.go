package console

import (
	"context"
	"embed"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/web/ui"
)

//go:embed templates
var files embed.FS

var pages = &ui.Pages{Files: files, Shared: []string{"templates/parts/*.html"}, Funcs: formats}

// visit is one request of a signed-in owner or admin. A form has been parsed and its proof checked.
type visit struct {
	*record.Session
	console *Console
	person  *access.Person
	w       http.ResponseWriter
	r       *http.Request
	ctx     context.Context
	// refusal is the failure that the page was shown with, for the log.
	refusal error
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
	// Address is set in the answer to a form: it is the page that a reload should show.
	Address string
}

// place is a link in a navigation bar.
type place struct {
	Href, Name, Icon string
	Current          bool
}

// Sections is the main navigation.
func (p page[T]) Sections() []place {
	first, _, _ := strings.Cut(strings.TrimPrefix(p.Path, "/"), "/")
	var places []place
	for _, section := range menu() {
		places = append(places, place{p.Base + "/" + section.Section, section.Section, section.Icon, section.Section == first})
	}
	return places
}

// Under reports whether the page is at or below a path.
func (p page[T]) Under(path string) bool { return strings.HasPrefix(p.Path+"/", path+"/") }

// menu holds the kinds that have a place in the navigation, between the pages that are no kind's.
var menu = sync.OnceValue(func() (sections []*record.About) {
	for _, kind := range office.Kinds() {
		if kind.Info().Menu > 0 {
			sections = append(sections, kind.Info())
		}
	}
	slices.SortStableFunc(sections, func(a, b *record.About) int { return a.Menu - b.Menu })
	return slices.Concat([]*record.About{{Section: "home", Icon: "M4 4h7v9H4zM14 4h6v5h-6zM14 12h6v8h-6zM4 16h7v4H4z"}}, sections, []*record.About{
		{Section: "reports", Icon: "M4 4v16h16M8.5 16v-4M13 16V8M17.5 16v-6"},
		{Section: "settings", Icon: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5"},
	})
})

// show answers with templates/NAME.html.
func show[T any](v *visit, name string, data T) error { return showProblem(v, name, data, nil) }

// showProblem is show for a page that also says why its form was refused.
func showProblem[T any](v *visit, name string, data T, problem error) error {
	view := viewOf(v, name, data, problem)
	if problem != nil {
		view.Data.Problem = v.explain(problem)
	}
	ui.Render(v.w, pages, view)
	return nil
}

// showRefused is show for a page whose form says itself why it was refused.
func showRefused[T any](v *visit, name string, data T, refusal error) error {
	ui.Render(v.w, pages, viewOf(v, name, data, refusal))
	return nil
}

func viewOf[T any](v *visit, name string, data T, refusal error) ui.View[page[T]] {
	view := ui.View[page[T]]{Name: name, Language: v.Org.Language, Data: page[T]{
		Data: data, Base: v.at(""), Path: strings.TrimPrefix(v.r.URL.Path, v.at("")), Org: v.Org, Me: v.Member, Query: v.r.URL.Query(),
	}}
	if v.refusal = refusal; refusal != nil {
		view.Status = fault.From(refusal).Code.Status()
	}
	if v.r.Method == http.MethodPost {
		view.Data.Address = pageOf(v.r)
	}
	return view
}

func (v *visit) fail(err error) {
	back := v.at("/home")
	if v.r.Method == http.MethodPost {
		back = pageOf(v.r)
	}
	// Showing a page returns no error.
	_ = showProblem(v, "problem", back, err)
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
func (v *visit) seen() record.VersionRef {
	return record.VersionRef{ID: v.id(), Version: v.number("version")}
}

// ticked returns the records whose boxes were ticked, each sent as its id and the version that was shown.
func (v *visit) ticked(name string) []record.VersionRef {
	return each(v.r.PostForm[name], func(ticked string) record.VersionRef {
		id, version, _ := strings.Cut(ticked, ":")
		// No record is at version 0.
		number, _ := strconv.Atoi(version)
		return record.VersionRef{ID: model.ID(id), Version: number}
	})
}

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
	query.Del("done")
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

// withQuery adds the parameters that have a value.
func withQuery(address string, query url.Values) string {
	return strings.TrimSuffix(address+"?"+query.Encode(), "?")
}
