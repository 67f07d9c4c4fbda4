package billing_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

var keepIn = flag.String("keep", "", "a `folder` to write the jobs' PDFs to, to look at")

func (j *job) keep(name string, doc gjson.Result) {
	if *keepIn != "" {
		kit.Check(j.T, os.WriteFile(filepath.Join(*keepIn, name+".pdf"), []byte(j.pdfFile(doc)), 0o644))
	}
}

// billOf returns n items in sections of ten, at two VAT rates and with figures that round badly.
func billOf(n int, description string) string {
	var lines []string
	for i := range n {
		if i%10 == 0 {
			lines = append(lines, fmt.Sprintf(`{"kind":"section","title":"Chapter %d"}`, 1+i/10))
		}
		lines = append(lines, fmt.Sprintf(`{"id":"l%d","title":"Item%d","description":%q,"unit":"m2","quantity":"%d.%03d","unitPrice":"%d.%02d","vatRate":%d}`,
			i, i, description, 5+i*7%90, i*373%1000, 3+i*11%140, i*37%100, []int{23, 23, 6}[i%3]))
	}
	return strings.Join(lines, ",")
}

func measuring(first, end, percent int) string {
	var rows []string
	for i := first; i < end; i++ {
		rows = append(rows, fmt.Sprintf(`{"ref":"%d.%d","cumulativePercent":%d}`, 1+i/10, 1+i%10, percent))
	}
	return `"measured":[` + strings.Join(rows, ",") + `]`
}

// columns are the contracted, before, this period and to date of one row of an auto's PDF.
type columns [4]money.Decimal

var autoRow = regexp.MustCompile(`(?:\d (Item\d+) m2 \S+ \d+% (\S+)|(Contract work billed|Advance outstanding|Retention on invoices)()) (\S+)(?: €)? (\S+)(?: €)? (\S+)`)

func rowsOf(printed string) map[string]columns {
	rows := map[string]columns{}
	for _, match := range autoRow.FindAllStringSubmatch(strings.ReplaceAll(printed, "\u00a0", " "), -1) {
		var row columns
		for i, text := range []string{match[2], match[5], match[6], match[7]} {
			row[i], _ = money.Parse(strings.ReplaceAll(text, ",", ""))
		}
		rows[match[1]+match[3]] = row
	}
	return rows
}

func TestAWholeJobSumsToWhatWasAgreed(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		a := j.accepted(`"title":"House","discountPercent":"3.5","retentionPercent":"5"`, billOf(60, ""))
		advance := j.invoice(a, `"advancePercent":"30"`)
		kit.Has(t, advance, "totals.net", sumOf("totals.net", a).Percent(money.Int(30)).Cents().String(), "totals.vat.#.rate", `["23","6"]`, "totals.retention", "0.00")
		autos := []gjson.Result{j.invoice(a, measuring(0, 30, 35)), j.invoice(a, measuring(5, 45, 70))}
		frozen := j.pdfFile(autos[1])

		b := j.issue(j.revise(a, `{"id":"l9","remove":true},{"id":"l12","quantity":"150","unitPrice":"140"}`), model.Accepted)
		extra := j.approvedExtra(`{"title":"Niche","quantity":"3","unitPrice":"133.33"}`)
		overrun := j.invoice(b, `"measured":[{"ref":"1.1","cumulativeQuantity":"9","overrun":true}],`+listing("extraIds", extra))
		last := j.invoice(b, ``)
		autos = append(autos, overrun, last)
		j.cannotBill(fault.InvalidState, b, ``)

		// Item0 is 5 m2 at 3.00, so the 4 beyond it are 12.00, less 3.5%.
		beyond := gjson.Parse(`{"totals":{"net":"11.58","vatTotal":"2.66","vat":[{"rate":"23","base":"11.58"}]}}`)
		agreed, billed := []gjson.Result{b, extra, beyond}, append([]gjson.Result{advance}, autos...)
		for _, path := range []string{"totals.net", `totals.vat.#(rate=="23").base`, `totals.vat.#(rate=="6").base`} {
			kit.Equal(t, path, sumOf(path, billed...).String(), sumOf(path, agreed...).String())
		}
		// Each document rounds its own VAT, by at most half a cent for each of the two rates.
		vat := sumOf("totals.vatTotal", billed...).Minus(sumOf("totals.vatTotal", agreed...))
		kit.Equal(t, "VAT is off by "+vat.String(), max(vat.InCents(), -vat.InCents()) <= int64(len(billed)+len(agreed)), true)
		kit.Has(t, j.summary(), "revenue", netOf(agreed...), "invoiced", netOf(agreed...), "unbilled", "0.00", "retained", sumOf("totals.retention", billed...).String())

		earlier := map[string]columns{"Advance outstanding": {3: sumOf("totals.net", advance).Decimal}}
		for n, auto := range autos {
			printed := j.printed(auto)
			kit.Contains(t, printed, fmt.Sprint("Progress statement no. ", n+1), []gjson.Result{a, b}[n/2].Get("reference").Str, "The contractor", "site inspector")
			rows := rowsOf(printed)
			kit.Equal(t, "rows read", len(rows), 63)
			for name, row := range rows {
				if row[1].Cmp(earlier[name][3]) != 0 || row[1].Add(row[2]).Cmp(row[3]) != 0 {
					t.Errorf("auto %d has %v for %s, after %v", n+1, row, name, earlier[name])
				}
			}
			earlier = rows
			j.keep(fmt.Sprint("job-auto-", n+1), auto)
		}
		for name, row := range earlier {
			want := map[string]string{"Item0": "9", "Contract work billed": netOf(b), "Retention on invoices": sumOf("totals.retention", billed...).String()}[name]
			if contracted, _ := money.Parse(want); row[3].Cmp(contracted.Or(row[0])) != 0 {
				t.Errorf("%s ends at %v", name, row)
			}
		}
		kit.Equal(t, "an earlier PDF is the same", j.pdfFile(autos[1]) == frozen, true)
		j.keep("job-advance", advance)
	})
}

func TestAnAutoPrintsShortAndLong(t *testing.T) {
	t.Parallel()
	j := newJob(kit.OnSQLite(t).NewFirm(t))
	j.Configure(`{"language":"pt","name":"Construções Exemplo, Lda.","nif":"501964843","iban":"PT50000201231234567890154"}`)
	short := j.accepted(`"title":"Remodelação de cozinha","retentionPercent":"5"`, `{"title":"Estaleiro","unit":"vg","unitPrice":"1200"},
		{"title":"Demolição de paredes","description":"➢ Inclui transporte a vazadouro ✓","unit":"m²","quantity":"24.5","unitPrice":"18"},
		{"title":"Pavimento cerâmico","unit":"m²","quantity":"55","unitPrice":"42.5","discountPercent":"5"},
		{"title":"Pintura","unit":"m²","quantity":"130","unitPrice":"9.8","vatRate":"6"},{"title":"Portas","unit":"un","quantity":"3","unitPrice":"310"}`)
	j.invoice(short, `"advancePercent":"20"`)
	share := j.printed(j.invoice(short, `"percent":"40"`))
	kit.Contains(t, share, "Auto de medição n.º 1 · 40% do orçamento "+short.Get("reference").Str, "Estaleiro vg 1.200,00 23% 100% – 40% 40% 480,00", "➢ Inclui", "✓")
	kit.Lacks(t, share, "0,4 ", "�")
	auto := j.invoice(short, `"measured":[{"ref":"2","cumulativePercent":100},{"ref":"3","cumulativeQuantity":58,"overrun":true}],`+
		editor(`{"title":"Estacionamento","unitPrice":"45","additional":true}`))
	kit.Contains(t, j.printed(auto), "Portas un 310,00 23% 3 1,2 – 1,2 –", "A1 Estacionamento")
	j.keep("auto-5", auto)

	long := j.accepted(`"title":"Moradia"`, billOf(300, "Fornecimento e aplicação, incluindo todos os trabalhos e materiais necessários."))
	j.invoice(long, measuring(0, 120, 50))
	auto = j.bill(long, measuring(60, 200, 80))
	pages := kit.PDFPages(t, []byte(j.pdfFile(auto)))
	for _, page := range pages[:len(pages)-2] {
		kit.Contains(t, page, "Contratado Anterior Este auto Acumulado", "RASCUNHO")
	}
	kit.Contains(t, strings.Join(pages, " "), "Auto de medição n.º 2", "Item299", "O empreiteiro")
	j.keep("auto-300", auto)
}
