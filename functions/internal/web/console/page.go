package console

import (
	"embed"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/web/ui"
)

//go:embed templates
var files embed.FS

var pages = &ui.Pages{Files: files, Shared: []string{"templates/parts/*.html"}, Funcs: formats}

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
		Data: data, Base: v.at(""), Path: strings.TrimPrefix(pageOf(v.r).Path, v.at("")), Org: v.Org, Me: v.Member, Query: v.r.URL.Query(),
	}}
	if v.refusal = refusal; refusal != nil {
		view.Status = fault.From(refusal).Code.Status()
	}
	if v.r.Method == http.MethodPost {
		view.Data.Address = pageOf(v.r).RequestURI()
	}
	return view
}

func (v *visit) fail(err error) {
	back := v.at("/home")
	if v.r.Method == http.MethodPost {
		back = pageOf(v.r).RequestURI()
	}
	// Showing a page returns no error.
	_ = showProblem(v, "problem", back, err)
}

// mendable reports whether a refusal is about what the person asked for, and not about the server.
func mendable(err error) bool {
	return fault.Is(err, fault.InvalidArgument) || fault.Is(err, fault.InvalidState) || fault.Is(err, fault.Forbidden)
}
