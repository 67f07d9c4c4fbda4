package imports_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

var defaultRate = kit.Config{Env: map[string]string{"AEDIFICA_RATE_LIMIT": ""}}

func TestTenThousandPricesThroughTheBridge(t *testing.T) {
	t.Parallel()
	w := kit.OnSQLite(t, defaultRate)
	f, dir := w.NewFirm(t), newFolder(t)
	path := dir.write(t, "prices.csv", "Código;Designação;Un.;PVP;IVA\n"+lines(10_000, "%05[1]d;Varão %[1]d;m;%[1]d,25 €;23%%", "\n"))
	session := bridged(t, w, f.Key, dir)
	counted(t, kit.CallIn(t, session, "import_file", `{"as":"catalog","path":%q}`, path), 10_000, 0, 0)
	// However the run fell across the minutes, one minute would have held it.
	if calls := strings.Count(w.Logs.String(), `"operation":"import_rows"`); calls != 40 || w.App.Settings.RateLimit != 60 {
		t.Errorf("%d calls under a limit of %d, want 40 under 60", calls, w.App.Settings.RateLimit)
	}
	kit.Has(t, item(f, "09999"), "code", "09999", "name", "Varão 9999", "unitPrice", "9999.25", "vatRate", "23")

	w.Advance(time.Minute)
	before := f.Data()
	counted(t, kit.CallIn(t, session, "import_file", `{"as":"catalog","path":%q}`, path), 0, 0, 10_000)
	kit.Lacks(t, w.Logs.String(), string(fault.RateLimited))
	kit.Equal(t, "the firm's data is the same", maps.Equal(f.Data(), before), true)
}

func TestAnImportWaitsOutTheRateLimit(t *testing.T) {
	t.Parallel()
	w := kit.OnSQLite(t, kit.Config{Env: map[string]string{"AEDIFICA_RATE_LIMIT": "2"}})
	f, dir := w.NewFirm(t), newFolder(t)
	// The clock stands a second before the minute's end, until the import has been refused once.
	stopped := time.Now().Truncate(time.Minute).Add(59 * time.Second)
	w.App.Auth.Now = func() time.Time {
		return stopped.Add(time.Duration(strings.Count(w.Logs.String(), string(fault.RateLimited))) * time.Minute)
	}
	tools := inProcess(w, f.Key, dir)
	counted(t, importFile(t, tools, `{"as":"catalog","path":%q}`, dir.write(t, "prices.csv", priceList)), 1, 0, 0)
	kit.Contains(t, w.Logs.String(), string(fault.RateLimited))
}

// architectsBill has 30 chapters of 49 unpriced items, numbered with gaps, as no program would number them.
func architectsBill(t *testing.T, path string) (numbers []string) {
	book, row := excelize.NewFile(), 0
	add := func(cells ...any) {
		row++
		kit.Check(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", row), &cells))
	}
	add("MAPA DE QUANTIDADES · Moradia fictícia")
	add()
	add("Art.", "Designação", "Un.", "Quant.", "Preço unit.", "Total")
	for chapter := 2; chapter <= 60; chapter += 2 {
		numbers = append(numbers, fmt.Sprint(chapter))
		add(chapter, fmt.Sprint("CAPÍTULO DE BETÃO ", chapter))
		for n := 1; n <= 49; n++ {
			numbers = append(numbers, fmt.Sprintf("%d.%d", chapter, 10*n))
			add(numbers[len(numbers)-1], "Fornecimento e aplicação", "m2", 1.125)
		}
		add(nil, fmt.Sprint("Total do capítulo ", chapter), nil, nil, nil, 0)
	}
	kit.Check(t, book.SaveAs(path))
	return numbers
}

func TestABillOfQuantitiesGoesInIsPricedAndComesOut(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f, dir := w.NewFirm(t), newFolder(t)
		numbers, session := architectsBill(t, dir.path("mapa.xlsx")), bridged(t, w, f.Key, dir)
		id := kit.ID(f.Create("create_quote_draft", `{}`))
		imported := kit.CallIn(t, session, "import_file", `{"as":"positions","documentId":%q,"version":1,"path":%q}`, id, dir.path("mapa.xlsx"))
		counted(t, imported, 1500, 0, 0)
		kit.Has(t, imported, "warnings.#.code", `["missing_price","total_rows"]`)

		var prices []string
		for cursor, more := "", true; more; more = cursor != "" {
			page := f.Call("get_document", `{"id":%q,"cursor":%q}`, id, cursor)
			kit.Has(t, page, "warnings.0.code", "missing_price", "editor.positions.#.unitPrice", "[]")
			for _, line := range kit.Texts(page.Get(`editor.positions.#(kind=="item")#.id`)) {
				prices = append(prices, `{"id":"`+line+`","unitPrice":"8"}`)
			}
			cursor = page.Get("nextCursor").Str
		}
		priced := f.Call("update_draft_positions", `{"id":%q,"version":%d,"patch":{"editor":{"keepOthers":true,"positions":[%s]}}}`, id, imported.Get("version").Int(), strings.Join(prices, ","))
		kit.Has(t, priced, "totals.net", "13230.00")

		kit.CallIn(t, session, "save_document", `{"id":%q,"format":"xlsx","path":%q}`, id, dir.path("proposta.xlsx"))
		book := kit.Must(excelize.OpenFile(dir.path("proposta.xlsx")))(t)
		rows := kit.Must(book.GetRows("Positions", excelize.Options{RawCellValue: true}))(t)[1:]
		for i, number := range numbers {
			want := number + "|Fornecimento e aplicação||m2|1.125|8||23||9||item"
			if !strings.Contains(number, ".") {
				want = number + "|CAPÍTULO DE BETÃO " + number + "||||||||||section|1"
			}
			if got := strings.TrimRight(strings.Join(rows[i], "|"), "|"); got != want {
				t.Fatalf("line %d is %s, want %s", i+1, got, want)
			}
		}
		kit.Contains(t, fmt.Sprint(rows[len(numbers):]), "13230", "3042.9", "16272.9")
	}, defaultRate)
}

func TestLongRowsStayUnderTheBodyLimit(t *testing.T) {
	t.Parallel()
	w := kit.OnSQLite(t)
	f, dir := w.NewFirm(t), newFolder(t)
	path := dir.write(t, "long.csv", "Nome;Notas\n"+lines(300, "Ana %d;"+strings.Repeat("ç", 5000), "\n"))
	counted(t, kit.CallIn(t, bridged(t, w, f.Key, dir), "import_file", `{"as":"contacts","path":%q}`, path), 300, 0, 0)
	kit.Equal(t, "contacts", len(w.Rows(f.ID, store.Contacts)), 300)
}

// The rows are light, and the records that they change are not.
func TestAFileIsCutByWhatItsCommitsWeigh(t *testing.T) {
	t.Parallel()
	o := officeIn(t, kit.OnSQLite(t))
	o.imports(addresses("Nome;Email;Notas;Morada\n"+lines(500, "Loja %[1]d;loja%[1]d@example.com;"+strings.Repeat("🧱", 5000)+";"+strings.Repeat("🧱", 200), "\n")), "500 0 0")
	rows := lines(500, `{"email":"loja%d@example.com","kind":"company"}`, ",")
	for _, dryRun := range []bool{true, false} {
		o.Refused(fault.TooLarge, "import_rows", `{"as":"contacts","idempotencyKey":"k","dryRun":%v,"rows":[%s]}`, dryRun, rows)
	}
	o.imports(addresses("Nome;Email;Tipo\n"+lines(500, "Loja %[1]d;loja%[1]d@example.com;Empresa", "\n")), "0 500 0")
}

func TestAReportStaysShort(t *testing.T) {
	t.Parallel()
	o, dir, long := officeIn(t, kit.OnSQLite(t)), newFolder(t), strings.Repeat("ç", 200)
	const head = "Nome;Família;Descrição\n"
	o.imports(prices(head+lines(60, long+";%[1]d"+long[:300]+";"+long, "\n")), "60 0 0")
	for field, rows := range map[string]string{"errors": lines(30, long+";;"+long+" %d", "\n"), "changes": lines(60, long+";%d"+long[:300]+";"+long+" novo", "\n")} {
		report := importFile(t, inProcess(o.World, o.Key, dir), `{"as":"catalog","dryRun":true,"path":%q}`, dir.write(t, "list.csv", head+rows))
		if len(report.Raw) > record.MaxResultBytes || report.Get(field+".#").Int() == 0 {
			t.Errorf("want some %s in a short report, got %d bytes: %.300s", field, len(report.Raw), report.Raw)
		}
	}
}
