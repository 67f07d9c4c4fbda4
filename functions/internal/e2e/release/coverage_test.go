package release_test

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/hosting"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/store/firestore"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/web"
)

// pathsInSource returns every path that the source spells, since a ServeMux cannot list its routes.
func pathsInSource(t *testing.T) (paths []string) {
	literal, wildcard := regexp.MustCompile(`"(?:[A-Z]+ )?(/[\w./{}$-]*)"`), regexp.MustCompile(`\{[\w.]+\}`)
	source := os.DirFS(kit.InRepo(t, "functions"))
	kit.Check(t, fs.WalkDir(source, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(source, name)
		for _, found := range literal.FindAllSubmatch(text, -1) {
			path := wildcard.ReplaceAllString(strings.TrimSuffix(string(found[1]), "{$}"), "x")
			paths = append(paths, path, strings.TrimSuffix(path, "/")+"/x")
		}
		return err
	}))
	for _, op := range ops.All() {
		if op.Path != "" {
			paths = append(paths, wildcard.ReplaceAllString(op.Path, "x"))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func TestHostingSendsEveryRouteToAFunctionThatServesIt(t *testing.T) {
	t.Parallel()
	w, rewrites := kit.OnEmulators(t), kit.Must(hosting.Load(kit.InRepo(t, ".")))(t)
	noRoute := httptest.NewRecorder()
	web.NotFound(noRoute, nil)
	servedBy := map[string][]string{}
	for _, function := range app.Functions {
		handler := w.App.Handler(function)
		for _, path := range pathsInSource(t) {
			for _, method := range []string{http.MethodGet, http.MethodPost} {
				answer := httptest.NewRecorder()
				handler.ServeHTTP(answer, httptest.NewRequest(method, w.URL+path, nil))
				// The mux itself redirects a path that is not clean.
				if answer.Body.String() != noRoute.Body.String() && !strings.Contains(path, "//") && !strings.Contains(path+"/", "./") {
					servedBy[path] = append(servedBy[path], string(function))
				}
			}
		}
	}
	for path, functions := range servedBy {
		if !slices.Contains(functions, rewrites.Function(path)) {
			t.Errorf("%s is served by %v, and Hosting sends it to %q", path, functions, rewrites.Function(path))
		}
	}
	for path, want := range map[string]string{
		"/mcp": "mcp", "/oauth/token": "oauth", "/.well-known/oauth-authorization-server": "oauth",
		"/v1/contacts/x": "api", "/v1/pdf/x": "api", "/app/sign-in": "api", "/health": "api",
	} {
		kit.Equal(t, "found in the source: "+path, slices.Contains(servedBy[path], want), true)
		kit.Equal(t, "the function of "+path, rewrites.Function(path), want)
	}
}

func TestEveryQueryThatAStoreAcceptsHasAnIndex(t *testing.T) {
	t.Parallel()
	kit.Generated(t, "firestore.indexes.json", kit.Must(firestore.IndexFile())(t))
	file := gjson.Parse(readText(t, kit.InRepo(t, "firestore.indexes.json")))
	for _, collection := range store.Declarations {
		query := store.Query{Org: "firm", Collection: collection.Name, Limit: 1}
		if collection.TopLevel {
			query.Org = ""
		}
		of := `#(collectionGroup=="` + string(collection.Name) + `")#`
		overrides := file.Get("fieldOverrides." + of)
		// Without tags a query needs only the automatic index on its order.
		kit.Check(t, query.Check())
		kit.Lacks(t, overrides.Get("#.fieldPath").Raw, `"order"`, `"*"`)
		kit.Has(t, overrides, `#(fieldPath=="data").indexes`, "[]")
		kit.Equal(t, "the counts of "+string(collection.Name)+" are not indexed", overrides.Get(`#(fieldPath=="counts").indexes`).Raw == "[]", collection.Counted)
		kit.Equal(t, "a TTL policy on "+string(collection.Name), overrides.Get(`#(fieldPath=="expiresAt").ttl`).Bool(), collection.Expires)

		want := "[]"
		if query.AnyTag = []string{"tag"}; query.Check() == nil {
			want = `[[{"fieldPath":"tags","arrayConfig":"CONTAINS"},{"fieldPath":"order","order":"DESCENDING"}]]`
		}
		kit.Equal(t, "indexes of "+string(collection.Name), file.Get("indexes."+of+".fields|@ugly").Raw, want)
	}
	for _, list := range []string{"indexes", "fieldOverrides"} {
		if count := file.Get(list + ".#").Int(); count > 200 {
			t.Errorf("there are %d %s, and Firestore's lowest limit is 200", count, list)
		}
	}
}
