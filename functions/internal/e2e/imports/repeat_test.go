package imports_test

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/files/filetools"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// inProcess returns the file tools on the world's own store and clock.
func inProcess(w *kit.World, key string, dir folder) wire.Toolbox {
	folders, _ := filetools.ParseFolders(string(dir))
	return filetools.Toolbox{Folders: folders, Inner: w.App.Runner.Toolbox(func(ctx context.Context, _ func() model.ID) (*access.Caller, error) {
		return w.App.Auth.Authenticate(ctx, key)
	})}
}

func importFile(t *testing.T, tools wire.Toolbox, args string, fill ...any) gjson.Result {
	t.Helper()
	return gjson.Parse(kit.Must(tools.Call(t.Context(), "import_file", fmt.Appendf(nil, args, fill...)))(t).Content[0].Text)
}

func TestAnInterruptedImportFinishesWithNoDuplicates(t *testing.T) {
	t.Parallel()
	// Where rows are identical, each still counts: two men may share a name, and one may make two trips.
	for name, c := range map[string]struct {
		as, file   string
		collection store.Collection
	}{
		"coded items":   {"catalog", "Ref;Nome\n" + lines(600, "C%d;Porta", "\n"), store.CatalogItems},
		"uncoded items": {"catalog", "Nome;Preço\n" + lines(600, "Porta;%d", "\n"), store.CatalogItems},
		"contacts":      {"contacts", "Nome\n" + strings.Repeat("João Silva\n", 600), store.Contacts},
		"hours":         {"time_entries", "Nome;Data;Horas\n" + strings.Repeat("Olga Owner;2026-03-02;0:02\n", 600), store.TimeEntries},
		"positions":     {"positions", "Designação;Qtd\n" + strings.Repeat("Porta;1\n", 600), ""},
	} {
		t.Run(name, func(t *testing.T) {
			w, watch := watchedWorld(t)
			f, dir := w.NewFirm(t), newFolder(t)
			tools, quote := inProcess(w, f.Key, dir), kit.ID(f.Create("create_quote_draft", `{}`))
			args := fmt.Sprintf(`"as":%q,"path":%q`, c.as, dir.write(t, "file.csv", c.file))
			stored := func() int { return len(w.Rows(f.ID, c.collection)) }
			if c.as == "positions" {
				args += `,"version":1,"documentId":"` + quote + `"`
				stored = func() int { return int(f.Call("get_document", `{"id":%q}`, quote).Get("positionCount").Int()) }
			}
			watch.commitsLeft.Store(1)
			message, first := importFile(t, tools, `{%s}`, args).Get("error.message").Str, stored()
			kit.Contains(t, message, fmt.Sprintf("stopped after %d of 600 rows", first))
			kit.Equal(t, "one batch of the two is stored", first == 500 || first == 100, true)

			watch.commitsLeft.Store(1 << 30)
			counted(t, importFile(t, tools, `{%s}`, args), 600-first, 0, first)
			before := f.Data()
			counted(t, importFile(t, tools, `{%s}`, args), 0, 0, 600)
			kit.Equal(t, "stored in the end", stored(), 600)
			kit.Equal(t, "the firm's data is the same", maps.Equal(f.Data(), before), true)
		})
	}
}

func TestAPriceListThatIsChangedBackStillApplies(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f, dir := w.NewFirm(t), newFolder(t)
		for _, price := range []string{"10.00", "12.00", "10.00"} {
			path := dir.write(t, "prices.csv", "Ref;Nome;Preço\nA;Porta;"+price+"\n;Janela;"+price+"\n")
			kit.Has(t, importFile(t, inProcess(w, f.Key, dir), `{"as":"catalog","path":%q,"idempotencyKey":"k"}`, path), "errors", "[]")
			kit.Has(t, f.Call("list_catalog_items", `{}`), "items.#.unitPrice", fmt.Sprintf("[%q,%[1]q]", price))
		}
	})
}

func TestContactsAreUpdatedWhoeverEnteredThem(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f, dir := w.NewFirm(t), newFolder(t)
		f.Create("create_contact", `{"name":"Ana","nif":"123456789"}`)
		importing := func(town string) gjson.Result {
			path := dir.write(t, "contacts.csv", "Nome;NIF;Email;Localidade;Papel\nRui;;rui@mail.example;"+town+";Cliente/Fornecedor\nAna Sá;PT 123 456 789;n/a\n")
			return importFile(t, inProcess(w, f.Key, dir), `{"as":"contacts","path":%q}`, path)
		}
		first := importing("Porto")
		counted(t, first, 1, 1, 0)
		kit.Has(t, first, "changes", `[{"row":3,"name":"Ana · 123456789","field":"name","from":"Ana","to":"Ana Sá"}]`)
		second := importing("Faro")
		counted(t, second, 0, 1, 1)
		kit.Has(t, second, "warnings", "")
		kit.Has(t, f.Call("list_contacts", `{"role":"supplier"}`), "items.#.address.city", `["Faro"]`, "items.0.roles", `["customer","supplier"]`)
	})
}

func TestARowSwitchesAFlagOffAndAnEmptyCellDoesNot(t *testing.T) {
	t.Parallel()
	w := kit.OnSQLite(t)
	f, dir := w.NewFirm(t), newFolder(t)
	for _, step := range [][2]string{{"Sim", "true"}, {"", "true"}, {"Não", ""}} {
		path := dir.write(t, "contacts.csv", "Nome;NIF;Autoliquidação\nObras Lda;501964843;"+step[0]+"\n")
		kit.Has(t, importFile(t, inProcess(w, f.Key, dir), `{"as":"contacts","path":%q}`, path), "errors", "[]")
		kit.Has(t, f.Call("list_contacts", `{}`), "items.#", "1", "items.0.reverseCharge", step[1])
	}
	counted(t, importRows(f.Client, `"as":"catalog","rows":[{"code":"A","name":"Porta","archived":true}]`), 1, 0, 0)
	counted(t, importRows(f.Client, `"as":"catalog","rows":[{"code":"A","archived":null}]`), 0, 0, 1)
	counted(t, importRows(f.Client, `"as":"catalog","rows":[{"code":"A","archived":false}]`), 0, 1, 0)
	kit.Has(t, item(f, "Porta"), "code", "A")
}

func TestAServersUserDoesNotGetThisComputersFirmUnawares(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	env := []string{"HOME=" + home, "AEDIFICA_URL=http://127.0.0.1:1"}
	path := newFolder(t).write(t, "prices.csv", priceList)
	for _, args := range [][]string{{"import", path, "--as", "catalog"}, {"backup", "firm.jsonl.gz"}} {
		refused := kit.Run(t, kit.Aedifica(t, env, args...))
		kit.Equal(t, "exit code", refused.Exit, 1)
		kit.Contains(t, refused.Stderr, "AEDIFICA_URL names a server", "AEDIFICA_DATA_DIR="+home)
		kit.Equal(t, "exit code with a store named", kit.Run(t, kit.Aedifica(t, append(env, "AEDIFICA_DATA_DIR="+home), args...)).Exit, 0)
	}
}

func TestTheWholeFileIsCheckedBeforeTheFirstWrite(t *testing.T) {
	t.Parallel()
	w := kit.OnSQLite(t)
	f, dir := w.NewFirm(t), newFolder(t)
	tools := inProcess(w, f.Key, dir)
	quote := kit.ID(f.Create("create_quote_draft", `{"editor":{"positions":[%s]}}`, lines(4000, `{"title":"%d"}`, ",")))
	before := f.Data()

	contacts := dir.write(t, "contacts.csv", "Clientes\n\nNome;NIF\n"+lines(600, "Ana %d;", "\n")+"\nRui;123456780\n")
	kit.Has(t, importFile(t, tools, `{"as":"contacts","path":%q}`, contacts), "created", "0", "errors.#", "1", "errors.0.row", "604", "errors.0.column", "B")
	prices := dir.write(t, "prices.csv", "Ref;Nome;Preço\n"+lines(600, "C%d;Porta;1", "\n")+"\nD;Janela;1.250\n")
	kit.Has(t, importFile(t, tools, `{"as":"catalog","path":%q}`, prices), "errors.0.row", "602", "errors.0.column", "C")
	counted(t, importFile(t, tools, `{"as":"catalog","path":%q,"decimalSeparator":",","dryRun":true}`, prices), 601, 0, 0)
	for _, bill := range []string{lines(1001, "Porta %d;1;", "\n"), lines(600, "Porta %d;1;"+strings.Repeat("a", 5000), "\n")} {
		path := dir.write(t, "bill.csv", "Designação;Qtd;Descrição\n"+bill)
		kit.Has(t, importFile(t, tools, `{"as":"positions","documentId":%q,"path":%q}`, quote, path), "error.code", "too_large")
	}
	kit.Equal(t, "the firm's data is the same", maps.Equal(f.Data(), before), true)
}

func TestImportFromTheCommandLine(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f, dir := w.NewFirm(t), newFolder(t)
		path := dir.write(t, "prices.csv", "Ref.;Designação;Líquido\nA;Porta;1.250\n")
		run := func(more ...string) kit.Ran {
			return kit.Run(t, kit.Aedifica(t, w.Env(), append([]string{"import", path, "--as", "catalog", "--org", f.ID, "--columns", "unitCost=Líquido"}, more...)...))
		}
		before, refused := f.Data(), run()
		kit.Equal(t, "exit code", refused.Exit, 1)
		kit.Contains(t, refused.Stderr, "row 2, column C", `"1.250" could be`, "nothing was written")
		kit.Has(t, gjson.Parse(run("--decimal-separator", ",", "--dry-run").Stdout), "created", "1", "dryRun", "true", "sample.0.unitCost", "1250")
		kit.Equal(t, "the firm's data is the same", maps.Equal(f.Data(), before), true)

		done := run("--decimal-separator", ".")
		kit.Contains(t, done.Stderr, "checked 1 of 1 rows", "stored 1 of 1 rows")
		counted(t, gjson.Parse(done.Stdout), 1, 0, 0)
		kit.Has(t, item(f, "Porta"), "unitCost", "1.25", "createdBy.kind", "operator")
	})
}
