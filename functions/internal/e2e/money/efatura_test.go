package money_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/charmap"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/files/sheet"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

const (
	eFaturaHeader = "Setor;Emitente;Nº Fatura / ATCUD;Tipo;Data Emissão;Total;IVA;Base Tributável;Situação;Comunicação  Emitente;Comunicação  Adquirente\r\n"
	eFatura       = eFaturaHeader +
		"Outros;500000000 - Areias - Sul, Lda;FT A/12 / JFAB12CD-12;Fatura;2026-03-02;1.230,00 €;230,00 €;1.000,00 €;Registado;X;\r\n" +
		"Outros;500000000 - Areias - Sul, Lda;NC A/3 / JFAB12CE-3;Nota de crédito;2026-03-09;123,00 €;23,00 €;100,00 €;Registado;X;\r\n" +
		"Outros;501442600 - TOTAL TINTAS SA;FS 1/77 / 0;Fatura simplificada;2026-03-10;12,30 €;2,30 €;10,00 €;Pendente;X;\r\n" +
		"Outros;501442600 - TOTAL TINTAS SA;FT 1/5 / ABCD1234-5;Fatura;2026-03-11;104,00 €;0,00 €;100,00 €;Registado;X;\r\n" +
		"Outros;501442600 - TOTAL TINTAS SA;FT 1/5 / ABCD1234-5;Fatura;2026-03-11;104,00 €;0,00 €;100,00 €;Registado;;X\r\n" +
		"Outros;502011475 - Nunca Comprámos;FT 9/9 / ABCD1234-9;Fatura;2026-03-12;61,50 €;11,50 €;50,00 €;Anulado;X;\r\n"
)

func (j job) loadPurchases(csv string) gjson.Result {
	j.T.Helper()
	file := kit.Must(sheet.Read([]byte(csv), imports.AsPurchases, sheet.Options{}))(j.T)
	loader := sheet.Loader{Send: imports.In(j.Session()), Language: i18n.English}
	return gjson.ParseBytes(codec.Encode(kit.Must(loader.Load(j.T.Context(), file, imports.ImportTarget{As: imports.AsPurchases}))(j.T)))
}

// bills returns the purchases by their numbers.
func (j job) bills() map[string]gjson.Result {
	byNumber := map[string]gjson.Result{}
	for _, purchase := range j.Walk("list_purchases", `"limit":100`) {
		byNumber[purchase.Get("number").Str] = purchase
	}
	return byNumber
}

func TestEFaturasExportBecomesPurchases(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		paints := j.Create("create_contact", `{"name":"Total Tintas, S.A."}`)
		// Entered from the paper, before the export had it.
		byHand := j.Create("create_purchase", `{"net":"1000","date":"2026-03-02","projectId":%q,"description":"Areia"}`, j.project)
		kit.Has(t, j.loadPurchases(kit.Must(charmap.Windows1252.NewEncoder().String(eFatura))(t)), "created", "3", "updated", "1", "errors", "[]")
		bills := j.bills()
		kit.Equal(t, "purchases", len(bills), 4)
		kit.Has(t, bills["FT A/12"], "id", kit.ID(byHand), "vat", "230.00", "projectId", j.project, "description", "Areia", "paidDate", "")
		kit.Has(t, j.Call("get_contact", `{"id":%s}`, bills["FT A/12"].Get("supplierId").Raw), "name", "Areias - Sul, Lda", "nif", "500000000", "roles.0", "supplier")
		kit.Has(t, bills["NC A/3"], "net", "-100.00", "vat", "-23.00")
		kit.Has(t, bills["FS 1/77"], "paidDate", "2026-03-10", "supplierId", kit.ID(paints))
		kit.Has(t, bills["FT 1/5"], "net", "104.00")
		kit.Equal(t, "contacts", len(j.Walk("list_contacts", "")), 3)
		kit.Equal(t, "waiting", len(j.Walk("list_purchases", `"status":"unassigned"`)), 3)

		// What the firm has done since stands: a bill split between jobs, one that it lowered, and one that it threw out.
		j.Update("update_purchase", bills["FT A/12"], `{"net":"600","vat":"138"}`)
		j.Create("create_purchase", `{"net":"400","number":"FT A/12 (2)","supplierId":%s}`, bills["FT A/12"].Get("supplierId").Raw)
		j.Update("update_purchase", bills["FS 1/77"], `{"archived":true}`)
		j.Update("update_purchase", bills["FT 1/5"], `{"net":"60"}`)
		before := j.Data()
		kit.Has(t, j.loadPurchases(eFatura), "created", "0", "updated", "0")
		kit.Equal(t, "data after a second run", j.Data(), before)

		kit.Has(t, j.loadPurchases(strings.Replace(eFatura, "100,00 €;Registado", "100,00 €;Anulado pelo emitente", 1)), "updated", "1")
		kit.Equal(t, "a bill that was cancelled since", j.bills()["NC A/3"].Exists(), false)
		j.loadPurchases(strings.Replace(eFatura, "1.000,00 €;Registado", "1.000,00 €;Anulado", 1))
		kit.Equal(t, "the parts of a cancelled bill", j.bills()["FT A/12"].Exists() || j.bills()["FT A/12 (2)"].Exists(), false)
		j.Sound()
	})
}

func TestAnyListOfBillsIsRead(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		for csv, want := range map[string][]string{
			"Fornecedor;N.º documento;Data;Vencimento;Valor s/ IVA;IVA;Obra\nAreias;77;15/03/2026;14/04/2026;100,00;23,00;moradia\nTotal;;;;100,00;23,00;": {
				"net", "100.00", "vat", "23.00", "number", "77", "dueDate", "2026-04-14"},
			"Supplier,Invoice no,Date,Net,Total,Status\nSands,INV-7,2026-03-15,100.00,123.00,Paid": {"net", "100.00", "vat", "23.00", "paidDate", "2026-03-15"},
			"NIF;Nome;Tipo;Número;Data;Total;IVA\n500000000;Areias;NC;4;15-03-2026;-12,30;-2,30":   {"net", "-10.00", "number", "NC 4"},
			"Data;Descrição;Total c/ IVA\n2026-03-15;Gasóleo;61,50":                                {"net", "61.50", "description", "Gasóleo"},
		} {
			j := newJob(t, w)
			kit.Has(t, j.loadPurchases(csv), "created", "1")
			kit.Has(t, j.loadPurchases(csv), "unchanged", "1")
			kit.Has(t, j.Call("list_purchases", `{}`).Get("items.0"), want...)
		}
		j := newJob(t, w)
		for row, cause := range map[string]string{
			"Outros;500000001 - Gralha;FT 1/1 / 0;Fatura;2026-03-02;1,23 €;0,23 €;1,00 €;Registado;X;":            "check digit",
			"Outros;500000000 - Areias;FT A/12 / JFAB12CD-12;Fatura;2026-03-02;9,00 €;0,00 €;9,00 €;Registado;X;": "Row 2 has this",
		} {
			kit.Contains(t, j.loadPurchases(eFatura+row).Get("errors").Raw, cause)
			kit.Equal(t, "purchases", len(j.bills()), 0)
		}
	})
}

func TestALongExportMakesEachSupplierOnce(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j, csv, path := newJob(t, w), eFaturaHeader, filepath.Join(t.TempDir(), "e-fatura.csv")
		for n := range 1100 {
			csv += fmt.Sprintf("Outros;500000000 - Areias;FT A/%d / X-%[1]d;Fatura;2026-0%d-15;%[1]d,00 €;0,00 €;%[1]d,00 €;Registado;X;\r\n", n+1, 3+n/1095)
		}
		kit.Check(t, os.WriteFile(path, []byte(csv), 0o600))
		ran := kit.Run(t, kit.Aedifica(t, w.Env(), "import", path, "--as", "purchases", "--settled-until", "2026-03-31", "--org", j.ID))
		kit.Has(t, gjson.Parse(ran.Stdout), "created", "1100")
		kit.Equal(t, "contacts", len(j.Walk("list_contacts", "")), 2)
		kit.Equal(t, "unpaid", len(j.Walk("list_purchases", `"status":"unpaid"`)), 5)
	})
}
