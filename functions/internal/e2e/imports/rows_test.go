// Package sheets_test takes spreadsheets in and out through every door.
package imports_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// importRows calls import_rows with a new key. members is JSON without braces.
func importRows(c *kit.Client, members string, fill ...any) gjson.Result {
	c.T.Helper()
	return c.Call("import_rows", `{"idempotencyKey":"`+string(model.NewID())+`",`+members+`}`, fill...)
}

func counted(t *testing.T, result gjson.Result, created, updated, unchanged int) {
	t.Helper()
	kit.Has(t, result, "errors", "[]", "created", fmt.Sprint(created), "updated", fmt.Sprint(updated), "unchanged", fmt.Sprint(unchanged))
}

func item(f *kit.Firm, code string) gjson.Result {
	f.T.Helper()
	return f.Call("search_catalog", `{"query":%q}`, code).Get("items.0")
}

// lines returns n lines of a format that takes the line's number.
func lines(n int, format, separator string) string {
	all := make([]string, n)
	for i := range all {
		all[i] = fmt.Sprintf(format, i+1)
	}
	return strings.Join(all, separator)
}

func TestCatalogRowsUpdateByCode(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		f.Create("create_catalog_item", `{"type":"services","code":"PINT","name":"Pintura","unit":"m2","unitPrice":"9"}`)
		counted(t, importRows(f.Client, `"as":"catalog","rows":[{"code":"PINT","unitPrice":"9,50","unit":""},{"code":"007","name":"Areia"}]`), 1, 1, 0)
		kit.Has(t, item(f, "PINT"), "type", "services", "name", "Pintura", "unit", "m2", "unitPrice", "9.50", "version", "2")
		kit.Has(t, item(f, "007"), "type", "materials", "unitPrice", "")

		counted(t, importRows(f.Client, `"as":"catalog","rows":[{"code":" PINT ","unitPrice":9.5}]`), 0, 0, 1)
		kit.Has(t, item(f, "PINT"), "version", "2")
	})
}

func TestOneWrongRowWritesNothingAndSpendsNoKey(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		before := f.Data()
		result := f.Call("import_rows", `{"as":"catalog","idempotencyKey":"k","rows":[
			{"code":"A","name":"Good"},{"code":"a","name":"Again"},{"name":"Dear","unitPrice":"1,234"},{"code":"B"},{"name":"C","supplierId":"nobody"},{"colour":"red"}]}`)
		kit.Has(t, result, "created", "0", "errors.#.row", "[2,3,4,5,6]", "errors.#.field", `["code","unitPrice","name","supplierId","colour"]`)
		counted(t, importRows(f.Client, `"as":"catalog","dryRun":true,"rows":[{"name":"Good"}]`), 1, 0, 0)
		f.Refused(fault.InvalidArgument, "import_rows", `{"as":"catalog","idempotencyKey":"k","rows":[%s]}`, lines(501, `{"name":"%d"}`, ","))
		kit.Equal(t, "the firm's data", f.Data(), before)
		counted(t, f.Call("import_rows", `{"as":"catalog","idempotencyKey":"k","rows":[{"name":"Good"}]}`), 1, 0, 0)
	})
}

func TestAnImportHappensOnceForItsKey(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		const call = `{"as":"contacts","idempotencyKey":"k","rows":[{"name":"Ana"},{"name":"Rui"}]}`
		for _, outcome := range kit.Together(4, func(int) kit.Outcome { return f.Try("import_rows", call) }) {
			counted(t, outcome.Value, 2, 0, 0)
		}
		replay := f.Do(http.MethodPost, "/v1/imports", `{"as":"contacts","rows":[{"name":"Ana"},{"name":"Rui"}]}`, "Idempotency-Key", "k")
		counted(t, replay.JSON(), 2, 0, 0)
		f.Refused(fault.IdempotencyConflict, "import_rows", strings.Replace(call, "Rui", "Eva", 1))
		kit.Equal(t, "contacts", len(f.Walk("list_contacts", "")), 2)
	})
}

func TestPositionsAppendToADraft(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		customer := kit.ID(f.Create("create_contact", `{"name":"Ana"}`))
		id := kit.ID(f.Create("create_quote_draft", `{"customerId":%q,"editor":{"positions":[{"title":"First","unitPrice":"1"}]}}`, customer))
		wrong := importRows(f.Client, `"as":"positions","documentId":%q,"rows":[{"title":"How many?"},{"kind":"text","unitPrice":"3"}]`, id)
		kit.Has(t, wrong, "errors.#.field", `["quantity","kind"]`)

		const rows = `"as":"positions","documentId":%q,"version":1,"rows":[{"ref":"2.1","title":"Second","quantity":2,"unitPrice":5,"importKey":"a"}]`
		kit.Has(t, importRows(f.Client, rows, id), "created", "1", "version", "2")
		counted(t, importRows(f.Client, rows, id), 0, 0, 1)
		kit.Has(t, f.Call("get_document", `{"id":%q}`, id), "editor.positions.#.title", `["First","Second"]`, "totals.net", "11.00", "version", "2")

		const another = `{"as":"positions","idempotencyKey":"k","documentId":%q,"version":%d,"rows":[{"title":"Third","quantity":1}]}`
		f.Refused(fault.VersionConflict, "import_rows", another, id, 1)
		w.NewFirm(t).Refused(fault.NotFound, "import_rows", another, id, 2)
		f.Issue(id)
		f.Refused(fault.InvalidState, "import_rows", another, id, 3)
	})
}

func TestHoursNameTheirMemberAndProject(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		f.AddMember(`{"name":"João Sá","role":"member"}`)
		f.AddMember(`{"name":"Rui","role":"member"}`)
		f.AddMember(`{"name":"Rui","role":"member"}`)
		project := kit.ID(f.Create("create_project", `{"name":"Casa Azul"}`))
		wrong := importRows(f.Client, `"as":"time_entries","rows":[{"member":"Rui"},{"member":"Eva"},{"member":"joao sa","minutes":5}]`)
		kit.Has(t, wrong, "errors.#.field", `["member","member","date"]`)
		counted(t, importRows(f.Client, `"as":"time_entries","rows":[
			{"member":"joao sa","project":"CASA AZUL","date":"2026-03-02","minutes":90},
			{"member":"João Sá","projectId":%q,"date":"2026-03-03","start":"08:00","end":"09:00"}]`, project), 2, 0, 0)
		kit.Has(t, f.Call("get_project", `{"id":%q}`, project), "summary.minutesBooked", "150")
	})
}

func TestAWriteOnlyImporterLearnsNothingStored(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		f.Create("create_catalog_item", `{"type":"materials","code":"A","name":"Secret","unitPrice":"7"}`)
		writer := f.NewClient(access.Write)
		for _, guess := range []int{7, 8} {
			kit.Equal(t, "the answer to a guess", importRows(writer, `"as":"catalog","dryRun":true,"rows":[{"code":"A","unitPrice":%d}]`, guess).Raw, `{"errors":[]}`)
		}
		kit.Has(t, importRows(writer, `"as":"catalog","rows":[{"code":"A","unitPrice":-1}]`), "errors.0.field", "unitPrice")
		f.NewClient(access.Read).Refused(fault.Forbidden, "import_rows", `{"as":"catalog","idempotencyKey":"k","dryRun":true,"rows":[{"name":"B"}]}`)
	})
}

// watched counts a real store's round trips, and fails its commits once they run out.
type watched struct {
	store.Store
	trips, queries, commitsLeft *atomic.Int64
}

func (w watched) Get(ctx context.Context, keys ...store.Key) ([]store.Row, error) {
	w.trips.Add(1)
	return w.Store.Get(ctx, keys...)
}

func (w watched) Query(ctx context.Context, query store.Query) ([]store.Row, error) {
	w.queries.Add(1)
	return w.Store.Query(ctx, query)
}

func (w watched) Commit(ctx context.Context, writes ...store.Write) error {
	w.trips.Add(1)
	if w.commitsLeft.Add(-1) < 0 {
		return context.Canceled
	}
	return w.Store.Commit(ctx, writes...)
}

func watchedWorld(t *testing.T) (*kit.World, watched) {
	watch := watched{trips: new(atomic.Int64), queries: new(atomic.Int64), commitsLeft: new(atomic.Int64)}
	watch.commitsLeft.Store(1 << 30)
	return kit.OnSQLite(t, kit.Config{Wrap: func(db store.Store) store.Store { watch.Store = db; return watch }}), watch
}

func TestAFullBatchTakesAHandfulOfRoundTrips(t *testing.T) {
	t.Parallel()
	w, watch := watchedWorld(t)
	f := w.NewFirm(t)
	supplier, quote := kit.ID(f.Create("create_contact", `{"name":"Supplier"}`)), kit.ID(f.Create("create_quote_draft", `{}`))
	for _, batch := range []struct{ target, row string }{
		{`"as":"catalog"`, `{"code":"C%d","name":"New","supplierId":"` + supplier + `"}`},
		{`"as":"catalog"`, `{"code":"C%d","name":"New and changed","supplierId":"` + supplier + `"}`},
		{`"as":"contacts"`, `{"name":"Ana","email":"ana%d@mail.example"}`},
		{`"as":"time_entries"`, `{"member":"Olga Owner","date":"2%03d-03-02","minutes":60}`},
		{`"as":"positions","documentId":"` + quote + `"`, `{"title":"Line","quantity":%d}`},
	} {
		watch.trips.Store(0)
		watch.queries.Store(0)
		result := importRows(f.Client, `%s,"rows":[%s]`, batch.target, lines(500, batch.row, ","))
		kit.Equal(t, "rows written", result.Get("created").Int()+result.Get("updated").Int(), 500)
		if trips, queries := watch.trips.Load(), watch.queries.Load(); trips > 4 || queries > 2 {
			t.Errorf("%s took %d reads and commits with authentication and %d queries, want at most 4 and 2", batch.row, trips, queries)
		}
	}
}
