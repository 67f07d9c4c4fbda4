package storage_test

import (
	"bytes"
	"errors"
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/files/saft"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/fiscal"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/saftfile"
)

var newFixture = flag.Bool("new-fixture", false, "record the fixture of the present storage format, if there is none")

// onFixtureDay sets the clock to the day on which every fixture is recorded and read, since what is overdue depends on it.
func onFixtureDay(w *kit.World) *kit.World {
	w.Advance(time.Date(2027, time.January, 5, 12, 0, 0, 0, time.UTC).Sub(w.App.Auth.Now()))
	return w
}

// recordFixture never replaces one: a fixture stands for data that users already have.
func recordFixture(t *testing.T, dir string) {
	if _, err := os.Stat(dir); !errors.Is(err, os.ErrNotExist) {
		t.Fatalf("%s exists", dir)
	}
	data, files := t.TempDir(), map[string][]byte{}
	// The store closes with this subtest, which folds its log into the file.
	recorded := t.Run("record", func(t *testing.T) {
		f := firmWithEverything(t, onFixtureDay(kit.OnSQLite(t, kit.Config{Env: map[string]string{"AEDIFICA_DATA_DIR": data}})))
		files[fixtureAnswers] = zipped(t, string(kit.Must(json.Marshal(readWhole(f), json.Deterministic(true)))(t)))
		files[fixtureBackup] = kit.Must(os.ReadFile(save(t, f)))(t)
	})
	if !recorded {
		t.FailNow()
	}
	files[fixtureSQLite] = zipped(t, string(kit.Must(os.ReadFile(filepath.Join(data, "aedifica.db")))(t)))
	kit.Check(t, os.MkdirAll(dir, 0o755))
	for name, content := range files {
		kit.Check(t, os.WriteFile(filepath.Join(dir, name), content, 0o644))
	}
}

// firmWithEverything adds what the demo lacks. That has autos, an advance, a credit note, payments, purchases and a pay rise.
func firmWithEverything(t *testing.T, w *kit.World) *kit.Firm {
	t.Helper()
	f, ctx := demoFirm(t, w), t.Context()
	var logo bytes.Buffer
	kit.Check(t, png.Encode(&logo, image.NewGray(image.Rect(0, 0, 60, 20))))
	kit.Check(t, settings.SetLogo(ctx, f.Person(), logo.Bytes()))

	revision := f.Create("create_quote_draft", `{"revisionOf":%q}`, kit.ID(f.Call("list_quotes", `{"status":"sent"}`).Get("items.0")))
	kit.Check(t, approvals.LeaveNote(ctx, f.Person(), sales.Documents, kit.SeenOf(revision), "Confirmar a altura do muro."))
	f.Issue(kit.ID(revision))

	tile := f.Call("search_catalog", `{"query":"AZU-3060"}`).Get("items.0")
	f.Create("create_catalog_item", `{"type":"services","name":"Parede azulejada","unit":"m2","markupPercent":"20","components":[{"catalogItemId":%q,"quantity":"1.1"}]}`, kit.ID(tile))
	f.Create("adjust_prices", `{"percent":"5","field":"unitCost"}`)
	f.Call("import_rows", `{"as":"contacts","idempotencyKey":"list","rows":[{"name":"Carla Fictícia","importKey":"linha 1"}]}`)
	reading := imports.Reading{Columns: []imports.Column{{Letter: "A", Header: "Artigo", Field: "name"}}}
	list := imports.ImportTarget{As: imports.AsCatalog, SupplierID: model.ID(tile.Get("supplierId").Str)}
	kit.Must(imports.ImportRows(ctx, f.Session(), imports.AboutReading(list, reading), "reading"))(t)

	export := saftfile.File{
		NIF: string(f.Person().Org.NIF), Customers: []saftfile.Party{{ID: "rui", NIF: "500000000", Name: "Rui & Filhos"}},
		Invoices: []saftfile.Invoice{
			{Number: "FT A/1", Date: "2026-03-02", Customer: "rui", Net: "100.00", Lines: 3},
			{Number: "NC A/1", Date: "2026-03-09", Customer: "rui", Net: "100.00", Corrects: "FT A/1"},
		},
		Receipts: []saftfile.Receipt{{Number: "RG A/1", Date: "2026-04-01", Pays: []string{"FT A/1", "123.00"}}},
	}.Bytes()
	file := kit.Must(saft.Open(bytes.NewReader(export), int64(len(export))))(t)
	report := kit.Must(fiscal.Import(ctx, f.Person(), file, fiscal.Options{SettledUntil: fiscal.NoneSettled}))(t)
	kit.Equal(t, "issued elsewhere", report.Counts, fiscal.Counts{Contacts: 1, Invoices: 1, CreditNotes: 1, Payments: 1})
	return f
}

func TestTheNextFixtureHasRowsInEveryCollection(t *testing.T) {
	t.Parallel()
	f := firmWithEverything(t, kit.OnSQLite(t))
	for _, collection := range store.Declarations {
		if collection.FirmData && len(f.World.Rows(f.ID, collection.Name)) == 0 {
			t.Errorf("firmWithEverything puts nothing in %s", collection.Name)
		}
	}
}
