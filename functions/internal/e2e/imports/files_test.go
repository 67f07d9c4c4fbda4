package imports_test

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/files/filetools"
	"github.com/aedifica/aedifica/functions/internal/safehttp/safehttptest"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

const priceList = "Ref.;Designação;Preço\nA;Porta;12,50\n"

// folder is a user's allowed folder.
type folder string

func newFolder(t *testing.T) folder { return folder(t.TempDir()) }

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

func (f folder) write(t *testing.T, name, content string) string {
	t.Helper()
	kit.Check(t, os.WriteFile(f.path(name), []byte(content), 0o600))
	return f.path(name)
}

func (f folder) read(t *testing.T, name string) string {
	t.Helper()
	return string(kit.Must(os.ReadFile(f.path(name)))(t))
}

func (f folder) names(t *testing.T) (names []string) {
	t.Helper()
	for _, entry := range kit.Must(os.ReadDir(string(f)))(t) {
		names = append(names, entry.Name())
	}
	return names
}

func (f folder) setting() string { return filetools.FoldersVariable + "=" + string(f) }

// bridged starts `aedifica mcp` as a bridge to the world, with no access to its store.
func bridged(t *testing.T, w *kit.World, key string, dir folder) *mcp.ClientSession {
	return kit.Stdio(t, []string{"HOME=" + t.TempDir(), "AEDIFICA_URL=" + w.URL, "AEDIFICA_API_KEY=" + key, dir.setting()})
}

// eachDoor runs a test in process and through the bridge.
func eachDoor(t *testing.T, test func(t *testing.T, w *kit.World, open func(key string, dir folder) *mcp.ClientSession)) {
	t.Parallel()
	t.Run("in process", func(t *testing.T) {
		w := kit.OnSQLite(t)
		test(t, w, func(key string, dir folder) *mcp.ClientSession {
			return kit.Stdio(t, w.Env("AEDIFICA_API_KEY="+key, dir.setting()))
		})
	})
	t.Run("bridge", func(t *testing.T) {
		w := kit.OnSQLite(t)
		test(t, w, func(key string, dir folder) *mcp.ClientSession { return bridged(t, w, key, dir) })
	})
}

// fileTools returns the input schemas of the file tools that a session lists.
func fileTools(t *testing.T, session *mcp.ClientSession) (names []string, schemas []gjson.Result) {
	for _, tool := range kit.Must(session.ListTools(t.Context(), nil))(t).Tools {
		if tool.Name == "import_file" || tool.Name == "save_document" {
			names, schemas = append(names, tool.Name), append(schemas, gjson.ParseBytes(codec.Encode(tool.InputSchema)))
		}
	}
	return names, schemas
}

func TestFileToolsNeedFoldersAndFollowTheScopes(t *testing.T) {
	eachDoor(t, func(t *testing.T, w *kit.World, open func(string, folder) *mcp.ClientSession) {
		f, dir := w.NewFirm(t), newFolder(t)
		path := dir.write(t, "prices.csv", priceList)
		without := open(f.Key, "")
		reader, writer := open(f.NewClient(access.Read).Key, dir), open(f.NewClient(access.Write).Key, dir)
		for session, want := range map[*mcp.ClientSession][]string{without: nil, reader: {"save_document"}, writer: {"import_file"}} {
			names, schemas := fileTools(t, session)
			kit.Equal(t, "file tools", names, want)
			for _, schema := range schemas {
				kit.Lacks(t, schema.Raw, "orgId")
			}
		}
		if _, err := without.CallTool(t.Context(), &mcp.CallToolParams{Name: "import_file", Arguments: map[string]string{"as": "catalog", "path": path}}); err == nil {
			t.Error("import_file ran with no folder allowed")
		}
		kit.Equal(t, "a reader's import", kit.TryIn(t, reader, "import_file", `{"as":"catalog","path":%q}`, path).Code, fault.Forbidden)
		kit.Equal(t, "a writer's export", kit.TryIn(t, writer, "save_document", `{"id":"x","format":"csv","path":%q}`, dir.path("a.csv")).Code, fault.Forbidden)
		kit.Equal(t, "a key's orgId", kit.TryIn(t, writer, "import_file", `{"orgId":%q,"as":"catalog","path":%q}`, f.ID, path).Code, fault.InvalidArgument)
		kit.Has(t, kit.CallIn(t, writer, "import_file", `{"as":"catalog","path":%q}`, path), "rows", "1", "errors", "[]", "created", "", "unchanged", "")
		kit.Has(t, item(f, "Porta"), "unitPrice", "12.50")
	})
}

func TestPathsStayInsideTheAllowedFolders(t *testing.T) {
	eachDoor(t, func(t *testing.T, w *kit.World, open func(string, folder) *mcp.ClientSession) {
		f, parent := w.NewFirm(t), newFolder(t)
		dir, outside := folder(parent.path("work")), folder(parent.path("work-private"))
		kit.Check(t, os.Mkdir(string(dir), 0o700))
		kit.Check(t, os.Mkdir(string(outside), 0o700))
		outside.write(t, "old.csv", priceList)
		for link, target := range map[string]string{
			"out": string(outside), "up": "../work-private", "linked-old.csv": outside.path("old.csv"), "linked-new.csv": outside.path("new.csv"),
			"inside.csv": dir.write(t, "mine.csv", priceList),
		} {
			kit.Check(t, os.Symlink(target, dir.path(link)))
		}
		session, quote := open(f.Key, dir), kit.ID(f.Create("create_quote_draft", `{}`))
		before, files := f.Data(), dir.names(t)
		for prefix, want := range map[string][]fault.Code{
			string(dir) + "/../work-private/": {fault.InvalidArgument},
			"../work-private/":                {fault.InvalidArgument},
			"":                                {fault.InvalidArgument},
			string(outside) + "/":             {fault.Forbidden},
			dir.path("out") + "/":             {fault.Forbidden},
			dir.path("up") + "/":              {fault.Forbidden},
			// A link to nothing is a name that is taken.
			dir.path("linked-"): {fault.Forbidden, fault.InvalidState},
		} {
			kit.Equal(t, "reading "+prefix, kit.TryIn(t, session, "import_file", `{"as":"catalog","path":%q}`, prefix+"old.csv").Code, want[0])
			kit.Equal(t, "reading nothing at "+prefix, kit.TryIn(t, session, "import_file", `{"as":"catalog","path":%q}`, prefix+"new.csv").Code, want[0])
			if got := kit.TryIn(t, session, "save_document", `{"id":%q,"format":"csv","path":%q}`, quote, prefix+"new.csv").Code; !slices.Contains(want, got) {
				t.Errorf("writing %s: got %q, want %v", prefix, got, want)
			}
		}
		kit.Equal(t, "overwriting", kit.TryIn(t, session, "save_document", `{"id":%q,"format":"csv","path":%q}`, quote, dir.path("mine.csv")).Code, fault.InvalidState)
		kit.Equal(t, "a script", kit.TryIn(t, session, "save_document", `{"id":%q,"format":"csv","path":%q}`, quote, dir.path("run.sh")).Code, fault.InvalidArgument)
		kit.Equal(t, "no document", kit.TryIn(t, session, "save_document", `{"id":"x","format":"csv","path":%q}`, dir.path("x.csv")).Code, fault.NotFound)
		kit.Equal(t, "no file", kit.TryIn(t, session, "import_file", `{"as":"catalog","path":%q}`, dir.path("x.csv")).Code, fault.NotFound)
		kit.Equal(t, "a folder", kit.TryIn(t, session, "import_file", `{"as":"catalog","path":%q}`, dir).Code, fault.InvalidArgument)
		kit.Equal(t, "the files outside", outside.names(t), []string{"old.csv"})
		kit.Equal(t, "the files inside", dir.names(t), files)
		kit.Equal(t, "the file that was there", dir.read(t, "mine.csv"), priceList)
		kit.Equal(t, "the firm's data", f.Data(), before)

		counted(t, kit.CallIn(t, session, "import_file", `{"as":"catalog","path":%q}`, dir.path("inside.csv")), 1, 0, 0)
	})
}

func TestAServiceNamesTheFirmOfEachFile(t *testing.T) {
	eachDoor(t, func(t *testing.T, w *kit.World, open func(string, folder) *mcp.ClientSession) {
		granting, other, dir := w.NewFirm(t), w.NewFirm(t), newFolder(t)
		granting.Configure(`{"language":"pt"}`)
		service := gjson.Parse(kit.Run(t, kit.Aedifica(t, w.Env(), "service", "create", "--name", "Assistant")).Stdout)
		kit.Equal(t, "granting", kit.Run(t, kit.Aedifica(t, w.Env(), "service", "grant", "--org", granting.ID, "--scopes", "read,write", kit.ID(service))).Exit, 0)
		session, path := open(service.Get("secret").Str, dir), dir.write(t, "prices.csv", priceList)
		names, schemas := fileTools(t, session)
		kit.Equal(t, "file tools", names, []string{"import_file", "save_document"})
		for _, schema := range schemas {
			kit.Has(t, schema, "required.0", "orgId", "properties.orgId.type", "string")
		}
		kit.Equal(t, "no firm", kit.TryIn(t, session, "import_file", `{"as":"catalog","path":%q}`, path).Code, fault.InvalidArgument)
		kit.Equal(t, "another firm", kit.TryIn(t, session, "import_file", `{"orgId":%q,"as":"catalog","path":%q}`, other.ID, path).Code, fault.NotFound)
		counted(t, kit.CallIn(t, session, "import_file", `{"orgId":%q,"as":"catalog","path":%q}`, granting.ID, path), 1, 0, 0)

		quote := kit.ID(granting.Create("create_quote_draft", `{"editor":{"positions":[{"title":"Porta","unitPrice":"12.5"}]}}`))
		for _, format := range []string{"csv", "pdf"} {
			kit.CallIn(t, session, "save_document", `{"orgId":%q,"id":%q,"format":%q,"path":%q}`, granting.ID, quote, format, dir.path("quote."+format))
		}
		kit.Contains(t, dir.read(t, "quote.csv"), "Art.;Designação;", "1;Porta;;;1;12,50;")
		kit.Contains(t, dir.read(t, "quote.pdf"), "%PDF-", "%%EOF")
	})
}

func TestImportFromAnAddress(t *testing.T) {
	t.Parallel()
	w := kit.OnSQLite(t)
	f := w.NewFirm(t)
	address, trusting := safehttptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(priceList)) }))
	tools := filetools.Toolbox{Inner: w.App.Runner.ToolboxOf(kit.Must(w.App.Auth.Authenticate(t.Context(), f.Key))(t))}
	importFrom := func(url string) gjson.Result {
		return gjson.Parse(kit.Must(tools.Call(t.Context(), "import_file", []byte(`{"as":"catalog","url":"`+url+`"}`)))(t).Content[0].Text)
	}
	// The test's own server is on loopback, which is not public.
	kit.Contains(t, importFrom(address).Get("error.message").Str, "public")
	tools.Web = trusting
	kit.Contains(t, importFrom(strings.Replace(address, "https", "http", 1)).Get("error.message").Str, "https")
	counted(t, importFrom(address), 1, 0, 0)
}
