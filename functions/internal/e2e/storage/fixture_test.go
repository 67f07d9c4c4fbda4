package storage_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
	"github.com/aedifica/aedifica/functions/internal/record"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/recount"
)

// answers holds what the tools showed, by tool and arguments.
type answers map[string]jsontext.Value

func answer(f *kit.Firm, call string) gjson.Result {
	f.T.Helper()
	tool, args, _ := strings.Cut(call, " ")
	return gjson.Parse(strings.ReplaceAll(f.Call(tool, args).Raw, f.World.URL, ""))
}

// readWhole lists, gets and searches all that a firm has.
func readWhole(f *kit.Firm) answers {
	f.T.Helper()
	shown := answers{}
	ask := func(format string, args ...any) gjson.Result {
		call := fmt.Sprintf(format, args...)
		value := answer(f, call)
		shown[call] = jsontext.Value(value.Raw)
		return value
	}
	for list, get := range map[string]string{
		"list_contacts": "get_contact", "list_projects": "get_project", "list_catalog_items": "get_catalog_item",
		"list_documents": "get_document", "list_extras": "get_extra", "list_messages": "get_message", "list_requests": "get_request",
		"list_assignments": "", "list_time_entries": "", "list_payments": "", "list_purchases": "",
	} {
		ids := kit.Texts(ask(`%s {"limit":100}`, list).Get("items.#.id"))
		if len(ids) == 0 {
			f.T.Errorf("%s shows nothing", list)
		}
		for _, id := range ids {
			if get != "" {
				ask(`%s {"id":%q}`, get, id)
			}
			if get == "get_project" {
				ask(`list_time_entries {"projectId":%q}`, id)
			}
		}
	}
	ask(`get_org {}`)
	ask(`list_contacts {"archived":true}`)
	ask(`search_global {"query":"cafe imagin"}`)
	ask(`search_catalog {"query":"bet25"}`)
	return shown
}

// carriesOn works in the demo firm, on the rows that no tool shows: claims, ledgers, sequences and versions.
func carriesOn(t *testing.T, f *kit.Firm) {
	t.Helper()
	f.Refused(fault.InvalidArgument, "create_catalog_item", kit.Fresh(`{"type":"materials","name":"Outro","code":"bet-25"}`))
	accepted := f.Call("list_quotes", `{"status":"accepted"}`).Get(`items.#(title=="Remodelação da cozinha")`)
	f.Refused(fault.InvalidState, "create_invoice_draft", kit.Fresh(`{"sourceDocumentId":%q,"percent":"61"}`), kit.ID(accepted))
	rest := f.Create("create_invoice_draft", `{"sourceDocumentId":%q}`, kit.ID(accepted))
	f.Issue(kit.ID(rest))
	summary := f.Call("get_project", `{"id":%q}`, accepted.Get("projectId").Str).Get("summary")
	kit.Has(t, summary, "invoiced", accepted.Get("totals.net").Str)
	references := kit.Texts(f.Call("list_invoices", `{}`).Get("items.#.reference"))
	kit.Equal(t, "different references", len(slices.Compact(references)), int(f.Call("list_invoices", `{}`).Get("items.#").Int()))

	draft := f.Call("list_quotes", `{"status":"draft"}`).Get("items.0")
	first := kit.Must(sales.Print(t.Context(), f.Session(), model.ID(kit.ID(draft)), 1))(t)
	kit.Equal(t, "lines of a kept version", len(first.Document.Lines), 11)
	log := kit.Must(settings.AuditLog(t.Context(), f.Person(), model.ID(kit.ID(draft)), record.Paging{}))(t)
	kit.Equal(t, "audit events of the draft", len(log.Items), 2)
}

// stillShows reports each recorded value that has changed. Fields may have been added since.
func stillShows(t *testing.T, path string, got, recorded gjson.Result) {
	t.Helper()
	switch {
	case recorded.IsArray() && strings.HasPrefix(path, "search_") && strings.HasSuffix(path, ".items"):
		// Since format 2, search ranks what it finds, and finds more.
		for _, item := range recorded.Array() {
			stillShows(t, path+"["+kit.ID(item)+"]", got.Get(`#(id=="`+kit.ID(item)+`")`), item)
		}
	case strings.HasPrefix(path, "search_") && strings.HasSuffix(path, ".subtitle"):
		// It may name the customer as well.
		kit.Contains(t, got.Str, strings.Split(recorded.Str, " · ")...)
	case recorded.IsArray() && len(got.Array()) == len(recorded.Array()):
		for i, item := range recorded.Array() {
			stillShows(t, fmt.Sprintf("%s[%d]", path, i), got.Array()[i], item)
		}
	case recorded.IsObject():
		fields := got.Map()
		for name, value := range recorded.Map() {
			// Since format 2, lists leave long texts to the gets.
			if !fields[name].Exists() && strings.HasPrefix(path, "list_") && slices.Contains([]string{"description", "notes", "intro", "closing", "internalNotes"}, name) {
				continue
			}
			// A project's cost and margin changed their meaning in format 2.
			if strings.HasSuffix(path, ".summary") && !recorded.Get("revenue").Exists() && (name == "cost" || name == "margin") {
				continue
			}
			stillShows(t, path+"."+name, fields[name], value)
		}
	default:
		kit.Equal(t, path, got.Value(), recorded.Value())
	}
}

const (
	fixtureBackup  = "backup.jsonl.gz"
	fixtureSQLite  = "aedifica.db.gz"
	fixtureAnswers = "answers.json.gz"
)

func TestDataOfEveryFormatStillOpens(t *testing.T) {
	t.Parallel()
	if *newFixture {
		recordFixture(t, fmt.Sprintf("testdata/format-%d", model.StorageFormat))
	}
	fixtures := kit.Must(filepath.Glob("testdata/format-?"))(t)
	kit.Equal(t, "every earlier format has a fixture", len(fixtures) >= model.StorageFormat-1, true)
	for _, dir := range fixtures {
		recorded := gjson.Parse(unzipped(t, filepath.Join(dir, fixtureAnswers))).Map()
		check := func(t *testing.T, w *kit.World) {
			f := w.FirmOf(t, recorded["get_org {}"].Get("id").Str)
			for call, want := range recorded {
				stillShows(t, call, answer(f, call), want)
			}
			f.Sound()
			recount.Check(f)
			carriesOn(t, f)
			f.Sound()
			recount.Check(f)
		}
		t.Run(filepath.Base(dir)+" on Firestore", func(t *testing.T) {
			t.Parallel()
			w := onFixtureDay(kit.OnEmulators(t, kit.InOwnProject()))
			kit.Check(t, restore(t, w.App.Store, filepath.Join(dir, fixtureBackup)))
			check(t, w)
		})
		t.Run(filepath.Base(dir)+" backup", func(t *testing.T) {
			t.Parallel()
			w := onFixtureDay(kit.OnSQLite(t))
			kit.Check(t, restore(t, w.App.Store, filepath.Join(dir, fixtureBackup)))
			check(t, w)
		})
		t.Run(filepath.Base(dir)+" SQLite file", func(t *testing.T) {
			t.Parallel()
			w := onFixtureDay(withStoreFile(t, filepath.Join(dir, fixtureSQLite)))
			kit.Equal(t, "the store's own firm", string(kit.Must(w.App.Auth.OwnFirmInUse(t.Context()))(t)), recorded["get_org {}"].Get("id").Str)
			check(t, w)
		})
	}
}
