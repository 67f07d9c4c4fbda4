package console

import (
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
)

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
		http.Redirect(v.w, v.r, pageOf(v.r).RequestURI(), http.StatusSeeOther)
	}
	return err
}

// with returns the page's own address with one parameter changed, from its first page on.
func (v *visit) with(name, value string) string {
	query := v.r.URL.Query()
	query.Del("cursor")
	query.Del("done")
	if query.Set(name, value); value == "" {
		query.Del(name)
	}
	return withQuery(pageOf(v.r).EscapedPath(), query)
}

// saveAddress is where the page's form is posted. It keeps the query, so that a refused form still knows where it came from.
func (v *visit) saveAddress() string { return pageOf(v.r).JoinPath("save").RequestURI() }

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

// backOr returns the page that the parameter "back" names, which is below the firm's address, or else fallback.
func (v *visit) backOr(fallback string) string {
	if back := v.r.URL.Query().Get("back"); strings.HasPrefix(back, "/") && !strings.ContainsAny(back, ".\\%") {
		return back
	}
	return fallback
}

// markedSaved adds a parameter that makes the next page say that something was saved.
func markedSaved(address string) string {
	address, fragment, _ := strings.Cut(address, "#")
	separator := "?"
	if strings.Contains(address, "?") {
		separator = "&"
	}
	return strings.TrimSuffix(address+separator+"done=saved#"+fragment, "#")
}

// pageOf is the page that a request shows, or that its form was on.
func pageOf(r *http.Request) *url.URL {
	page := *r.URL
	if r.Method == http.MethodPost {
		page.Path, page.RawPath = path.Dir(page.Path), ""
	}
	return &page
}
