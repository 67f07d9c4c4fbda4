package release_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/oauth2"

	"github.com/aedifica/aedifica/emulator"
	"github.com/aedifica/aedifica/functions/internal/hosting"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/web/oauth/oauthtest"
)

// buildAsTheBuildpack follows Google's Go buildpack: it takes the one package
// beside go.mod, and builds a main that imports it and nothing else of ours.
// That main is cmd/function here, which listens on loopback only.
func buildAsTheBuildpack(t *testing.T, s *shell, source string) string {
	t.Helper()
	rootFiles := kit.Must(filepath.Glob(filepath.Join(source, "*.go")))(t)
	kit.Equal(t, "files beside go.mod", len(rootFiles), 1)
	root := kit.Must(parser.ParseFile(token.NewFileSet(), rootFiles[0], nil, parser.ImportsOnly))(t)
	kit.Equal(t, "the package can be imported", root.Name.Name != "main", true)
	kit.Contains(t, s.must(source, "go", "list", "-f", "{{.Imports}}", "."), "github.com/GoogleCloudPlatform/functions-framework-go/functions")

	module := s.must(source, "go", "list", "-m")
	kit.Contains(t, strings.Split(module, "/")[0], ".")
	main := strings.Replace(readText(t, kit.InRepo(t, "functions/cmd/function/main.go")), `"`+module+`/functions"`, `"`+module+`"`, 1)
	kit.Lacks(t, main, module+"/")
	writeText(t, filepath.Join(source, "functions.local/app/main.go"), main)
	program := filepath.Join(t.TempDir(), "main")
	s.must(source, "go", "build", "-o", program, "./functions.local/app")
	kit.Lacks(t, s.must(source, "go", "version", "-m", program), "sqlite")
	return program
}

func TestTheUploadedSourceServesAToolCallAndAnOAuthFlow(t *testing.T) {
	var callback, address = "https://assistant.example/callback", "https://" + project + ".web.app"
	w, c := kit.OnEmulators(t), newCloud(t)
	c.deployed("OAUTH_CLIENT_ID=ours\nOAUTH_REDIRECT_URIS="+callback, "", "--yes")
	t.Parallel()
	source := filepath.Join(c.dir, "source")
	kit.Check(t, fs.WalkDir(os.DirFS(source), ".", func(name string, _ fs.DirEntry, err error) error {
		kit.Lacks(t, name, "_test.go", "testdata", ".env", "testkit", "node_modules")
		return err
	}))
	program := buildAsTheBuildpack(t, c.shell, source)

	// The functions get the settings that were deployed, but for where the data is.
	env := w.Env()
	for name, value := range settingsOf(c, "api") {
		env = append(env, name+"="+value)
	}
	site := kit.Must(kit.Must(hosting.Load(kit.InRepo(t, ".")))(t).StartSite(t.Context(), program, append(env, "GCLOUD_PROJECT="+emulator.Project), w.Logs))(t)
	t.Cleanup(site.Stop)
	front := httptest.NewServer(site)
	t.Cleanup(front.Close)
	f := w.NewFirm(t)
	f.URL = front.URL
	owner := oauthtest.SignIn(f)
	stranger := owner.Stranger()

	kit.Contains(t, stranger.RPC("tools/list", "{}").Header.Get("WWW-Authenticate"), address+"/.well-known/oauth-protected-resource")
	kit.Has(t, stranger.Do(http.MethodGet, "/.well-known/oauth-protected-resource", "").JSON(), "resource", address+"/mcp")
	kit.Has(t, stranger.Do(http.MethodGet, "/.well-known/oauth-authorization-server", "").JSON(), "token_endpoint", address+"/oauth/token")
	verifier := oauth2.GenerateVerifier()
	request := url.Values{
		"response_type": {"code"}, "client_id": {"ours"}, "redirect_uri": {callback}, "scope": {"read write"}, "state": {"s"},
		"code_challenge": {oauth2.S256ChallengeFromVerifier(verifier)}, "code_challenge_method": {"S256"}, "resource": {address + "/mcp"},
	}
	kit.Contains(t, stranger.Do(http.MethodGet, "/oauth/authorize?"+request.Encode(), "", "Accept", "text/html").Body, "<form", "assistant.example")
	tokens := owner.Post("/oauth/token", url.Values{
		"grant_type": {"authorization_code"}, "client_id": {"ours"}, "redirect_uri": {callback}, "resource": {address + "/mcp"},
		"code": {owner.Approve(request).Query().Get("code")}, "code_verifier": {verifier},
	}).JSON()

	assistant := &kit.Client{T: t, URL: front.URL, Key: tokens.Get("access_token").Str}
	quote := kit.CallIn(t, assistant.Official(), "create_quote_draft", kit.Fresh(`{"editor":{"positions":[{"title":"Pintura","unitPrice":"100"}]}}`))
	kit.Has(t, assistant.Do(http.MethodGet, "/v1/quotes/"+kit.ID(quote), "").JSON(), "totals.gross", "123.00", "createdBy.kind", "oauth")
	link := assistant.Call("render_document_pdf_link", `{"id":%q}`, kit.ID(quote)).Get("url").Str
	kit.Contains(t, stranger.Do(http.MethodGet, strings.TrimPrefix(link, address), "").Body, "%PDF-")

	owner.Post("/oauth/revoke", url.Values{"client_id": {"ours"}, "token": {assistant.Key}})
	kit.Equal(t, "status after revoking", assistant.RPC("tools/list", "{}").Status, http.StatusUnauthorized)
}
