package imports_test

import (
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestAnItemIsKnownByItsSupplierAndCode(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		o := officeIn(t, w)
		o.Create("create_contact", `{"name":"Cimentos Modelo, Lda."}`)
		o.Create("create_catalog_item", `{"type":"materials","name":"Cimento 25 kg","unit":"saco"}`)
		const head = "Fornecedor;Código;Designação;Un.;Custo\n"
		o.imports(prices(head+"Cimentos Modelo;1;Cimento 25kg;sc;4\nTintas Amostra;1;Tinta branca;l;9\n"), "1 1 0", "added as contacts: Tintas Amostra")
		o.holds(people, "name roles", "Cimentos Modelo, Lda.|", `Tintas Amostra|["supplier"]`)
		o.imports(prices(head+"Tintas Amostra;1;Tinta branca plástica;l;10\n"), "0 1 0")
		o.imports(prices(head+"Tintas Amostra;1;Diluente;l;3\n"), refused, "Diluente", "Tinta branca plástica")
		o.imports(prices(head+"Tintas Amostra;1;Tinta branca plástica;balde;90\n"), refused, "balde")
		// Without its supplier, a code needs the name to say whose it is.
		counted(t, importRows(o.Client, `"as":"catalog","rows":[{"code":"1","name":"Cimento","unitCost":5}]`), 0, 1, 0)
		o.imports(prices("Código;Custo\n1;6\n"), refused, "several records")
		o.Refused(fault.InvalidArgument, "create_catalog_item", `{"idempotencyKey":"k","data":{"type":"materials","name":"Cal","code":"1"}}`)
		o.holds(items, "code name unitCost", "1|Cimento|5.00", "1|Tinta branca plástica|10.00")

		const renamed = `"as":"catalog","rows":[{"code":"1","supplier":"Tintas Amostra","name":"Esmalte"}]`
		kit.Lacks(t, importRows(o.NewClient(access.Write), renamed).Raw, "plástica")
		counted(t, importRows(o.Client, `"rename":true,`+renamed), 0, 1, 0)
		o.Sound()
	})
}

func TestAWriteOnlyKeyKeepsASuppliersColumnsAndIsNotToldThem(t *testing.T) {
	t.Parallel()
	o, dir := officeIn(t, kit.OnSQLite(t)), newFolder(t)
	writer, supplier := o.NewClient(access.Write), kit.ID(o.Create("create_contact", `{"name":"Tintas Modelo"}`))
	report := importFile(t, inProcess(o.World, writer.Key, dir), `{"as":"catalog","supplierId":%q,"path":%q}`, supplier, dir.write(t, "list.csv", "Designação;Preço especial\nTinta;9\n"))
	kit.Has(t, report, "rows", "1", "errors", "[]")
	const recall = `"as":"catalog","supplierId":%q,"dryRun":true,"rows":[{}],"reading":{}`
	kit.Contains(t, importRows(o.Client, recall, supplier).Raw, "especial")
	kit.Lacks(t, importRows(writer, recall, supplier).Raw, "especial")
	o.Sound()
}

func TestItemsWithoutCodes(t *testing.T) {
	t.Parallel()
	o := officeIn(t, kit.OnSQLite(t))
	const head = "Designação;Descrição;Un.;Preço\n"
	o.imports(prices(head+"Tubo;20 mm;m;1\nPorta;;un;50\nPorta;;un;80\nCurva;;un;2\n"), "4 0 0", "kept as another item: row 4")
	o.imports(prices(head+"Tubo;25 mm;m;2\n"), "1 0 0", "much like it: row 2")
	o.imports(prices(head+"Porta;;un;55\nPorta;;un;80\n"), "0 1 1")
	o.imports(prices(head+"Porta;;un;60\n"), refused, "several records")
	curve := item(o.Firm, "Curva")
	o.Call("update_catalog_item", `{"id":%q,"version":1,"patch":{"name":"Joelho","category":"Acessórios"}}`, kit.ID(curve))
	o.imports(prices(head+"Curva;;un;3\n"), "0 1 0")
	o.holds(items, "name unitPrice", "Joelho|3.00", "Porta|55.00", "Porta|80.00", "Tubo|1.00", "Tubo|2.00")
}

func TestASizeTellsItemsApart(t *testing.T) {
	t.Parallel()
	o := officeIn(t, kit.OnSQLite(t))
	const head = "Designação;Diâmetro;Preço\n"
	o.imports(prices(head+"Varão;8;2\nVarão;10;3\n"), "2 0 0")
	o.imports(prices(head+"Varão;6;1\nVarão;8;2\nVarão;10;3\n"), "1 0 2")
	// The first release read no sizes, and its items are still found.
	o.imports(prices("Designação;Preço\nTubo;4\nTubo;5\n"), "2 0 0")
	o.imports(prices(head+"Tubo;20;4\nTubo;25;6\n"), "0 1 1")
	o.holds(items, "name unitPrice", "Tubo|4.00", "Tubo|6.00", "Varão 10|3.00", "Varão 6|1.00", "Varão 8|2.00")
}

func TestChaptersThatOnlyOneSideHas(t *testing.T) {
	t.Parallel()
	o := officeIn(t, kit.OnSQLite(t))
	const head = "Designação;Un.;Preço\n"
	o.imports(prices(head+"Tubo;m;5\nTubo;m;1\n"), "2 0 0")
	o.imports(prices(head+"PVC\nTubo;m;1\nCobre\nTubo;m;5\n"), "0 2 0")
	o.imports(prices(head+"Tubo;ml;2\nTubo;ml;6\n"), refused, "several records")
	o.holds(items, "category unitPrice", "Cobre|5.00", "PVC|1.00")
}

func TestContactsThatAreNotOne(t *testing.T) {
	t.Parallel()
	o := officeIn(t, kit.OnSQLite(t))
	const head = "Nome;NIF;Email;Telefone\n"
	o.imports(addresses(head+"Obras Modelo Lda;501964843;geral@example.com;\nAna Exemplo;;geral@example.com;\nRui Teste;;;912000001\nRui Teste;;;912000002\n"), "4 0 0")
	o.imports(addresses(head+"Zeca Amostra;501964843;;\n"), refused, "Zeca Amostra", "Obras Modelo")
	o.imports(addresses(head+"Zeca Amostra;;geral@example.com;\n"), refused, "Zeca Amostra")
	o.imports(addresses(head+"Rui Teste;;rui@example.com;\n"), refused, "several records")
	o.imports(addresses(head+"Rui Teste;;rui@example.com;912 000 002\nANA M. EXEMPLO;;Geral@example.com;\n"), "0 2 0")
	o.imports(addresses(head+"Rui Teste;;;912000003\n"), "1 0 0", "much like it")
	kit.Equal(t, "contacts", len(o.all(people, "name")), 5)
}

func TestHoursAreNotBookedTwice(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		o := officeIn(t, w)
		for _, day := range []string{"02", "03", "04"} {
			o.Create("create_time_entry", `{"memberId":%q,"date":"2026-03-%s","minutes":480}`, o.Owner.MemberID, day)
		}
		o.imports(timesheet("Data;Início;Fim\n2026-03-02;8:00;12:00\n2026-03-02;13:00;17:00\n"), "0 0 2")
		o.imports(timesheet("Data;Horas\n2026-03-03;7,5\n"), refused, "These 7h30", "has 8h00")
		o.imports(timesheet("Data;Horas\n2026-03-04;1\n"), "1 0 0", "on top of")
		o.imports(timesheet("Data;Horas\n2026-03-03;8\n2026-03-03;5\n"), "1 0 1")

		o.imports(timesheet("Data;Início;Fim\n2026-03-05;8:00;12:00\n2026-03-05;11:00;13:00\n"), refused, "overlaps", "another of these rows")
		o.imports(timesheet("Data;Início;Fim\n2026-03-06;8:00;12:00\n"), "1 0 0")
		o.imports(timesheet("Data;Início;Fim\n2026-03-06;9:00;12:00\n"), refused, "The other entry is from 08:00 to 12:00")

		rui := o.AddMember(`{"name":"Rui Teste","role":"member","email":"rui@example.com"}`)
		o.imports(timesheet("Data;Horas\n2026-03-04;1\n"), refused, "whose hours")
		o.imports(timesheet("User,Email,Date,Hours\nrteste,rui@example.com,2026-03-04,2\n"), "1 0 0")
		counted(t, importRows(o.Client, `"as":"time_entries","memberId":%q,"rows":[{"date":"2026-03-04","minutes":120}]`, rui), 0, 0, 1)
		// A caller's own key says that the row is another trip.
		counted(t, importRows(o.Client, `"as":"time_entries","memberId":%q,"rows":[{"date":"2026-03-04","minutes":120,"importKey":"trip 2"}]`, rui), 1, 0, 0)
		o.Sound()
	})
}

func TestARevisedBillKeepsTheFirmsWork(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		o := officeIn(t, w)
		id := o.draft()
		o.imports(bill(id, billHead+"1;MUROS\n1.1;Paredes\na);Tijolo;m2;10;0\n1.2;Rede;m;1;0\n"), "4 0 0")
		ids := o.linesOf(id, "id")
		o.Call("update_draft_positions", `{"id":%q,"version":2,"patch":{"editor":{"keepOthers":true,"positions":[{"id":%q,"unitPrice":"15"},{"title":"Andaime","unitPrice":"1"}]}}}`, id, ids[2])
		o.imports(bill(id, billHead+"1;MUROS\n1.1;Paredes\na);Tijolo furado;m2;12;0\n1.2;Rede;m;1;0\n2;PINTURAS\n2.1;Tetos;m2;3;0\n"), "2 1 3", "stay as they are: Andaime.")
		o.hasLines(id, "ref title quantity unitPrice", "1|MUROS||", "1.1|Paredes||", "a)|Tijolo furado|12|15.00", "1.2|Rede|1|", "|Andaime|1|1.00", "2|PINTURAS||", "2.1|Tetos|3|")
		kit.Equal(t, "the ids", o.linesOf(id, "id")[:4], ids)
		o.imports(bill(id, billHead+"1.2;Portão;un;1\n"), refused, "Portão", "Rede")
		counted(t, importRows(o.Client, `"as":"positions","documentId":%q,"rows":[{"ref":"2.1","title":"Tetos","unitPrice":4},{"ref":"2.1","title":"Outro","quantity":1}]`, id), 1, 1, 0)
		o.Sound()
	})
}

func TestAPartThatCameAloneJoinsItsArticle(t *testing.T) {
	t.Parallel()
	o := officeIn(t, kit.OnSQLite(t))
	id := o.draft()
	o.imports(bill(id, billHead+"a);Tijolo;m2;10;5\n"), "1 0 0")
	o.imports(bill(id, billHead+"1.1;Paredes\na);Tijolo;m2;12\n"), "1 1 0")
	o.hasLines(id, "ref quantity unitPrice", "1.1||", "a)|12|5.00")
}

func TestALongBillNamesTheLinesThatItLacks(t *testing.T) {
	t.Parallel()
	o := officeIn(t, kit.OnSQLite(t))
	id, rest := o.draft(), lines(510, "2.%[1]d;Vão %[1]d;un;1", "\n")
	o.imports(bill(id, billHead+"1.1;Estaleiro;vg;1\n"+rest+"\n"+lines(11, "3.%d;Limpeza;vg;1", "\n")), "522 0 0")
	o.imports(bill(id, billHead+rest), "0 0 510", "they are: 1.1 Estaleiro, 3.", "Limpeza and 2 more")
}

func TestACorrectedTimesheetAddsNothing(t *testing.T) {
	t.Parallel()
	o := officeIn(t, kit.OnSQLite(t))
	const head = "Nome;Data;Horas\nOlga Owner;2026-03-02;8\n"
	o.imports(timesheet(head+"Olga Owner;2026-03-03;4\n"), "2 0 0")
	o.imports(timesheet(head+"Olga Owner;2026-03-03;5\n"), refused, "has 4h00", "would have 9h00")
	o.imports(timesheet(head+"Olga Owner;2026-03-03;4\nOlga Owner;2026-03-03;5\n"), "1 0 2")
	o.imports(timesheet("Nome;Data;Horas\nOlga;2026-03-04;8\n"), refused, "The firm has: Olga Owner.")
}

func TestAFileAddsToWhatTheFirmTypedAndCorrectsItsOwn(t *testing.T) {
	t.Parallel()
	o := officeIn(t, kit.OnSQLite(t))
	const head = "Nome;Email;Telefone;Notas\n"
	ana := o.Create("create_contact", `{"name":"Ana","email":"ana@example.com","phone":"912000001","notes":"Portão azul"}`)
	first := addresses(head + "Ana;ana@example.com;930000003;Paga a 30 dias\nRui;rui@example.com;910000001;\n")
	o.imports(first, "1 1 0")
	o.imports(first, "0 0 2")
	o.imports(addresses(head+"Rui;rui@example.com;910000002;\n"), "0 1 0")
	o.holds(people, "phone", "910000002", "930000003 / 912000001")
	kit.Has(t, o.Call("get_contact", `{"id":%q}`, kit.ID(ana)), "notes", "Portão azul\nPaga a 30 dias")
}

func TestAPreviewShowsWhatAPriceListDoesBesides(t *testing.T) {
	t.Parallel()
	o, dir := officeIn(t, kit.OnSQLite(t)), newFolder(t)
	supplier := kit.ID(o.Create("create_contact", `{"name":"Tubos Modelo"}`))
	o.Create("create_catalog_item", `{"type":"materials","code":"A","name":"Tubo","unitCost":"10","markupPercent":"30","supplierId":%q}`, supplier)
	report := importFile(t, inProcess(o.World, o.Key, dir), `{"as":"catalog","dryRun":true,"path":%q}`, dir.write(t, "list.csv", "Fornecedor;Código;Designação;Custo\nTubos Modelo;A;Tubo;1000\n"))
	kit.Has(t, report, "warnings.#.code", `["price_leap"]`, `changes.#(field=="unitPrice").to`, "1300.00")
}

func TestAnotherBillWithALineAlikeIsAppended(t *testing.T) {
	t.Parallel()
	o := officeIn(t, kit.OnSQLite(t))
	id := o.draft()
	o.imports(bill(id, "Designação;Qtd.\nPintura;20\nBancada;1\n"), "2 0 0")
	o.imports(bill(id, "Designação;Qtd.\nPintura;21\nBancada;1\n"), "0 1 1")
	o.imports(bill(id, "Designação;Qtd.\nPintura;8\nBanheira;1\n"), "2 0 0")
	o.hasLines(id, "title quantity", "Pintura|21", "Bancada|1", "Pintura|8", "Banheira|1")
}

func TestPlainNumbersFollowTheirChapterOnlyWhereTheyStartAgain(t *testing.T) {
	t.Parallel()
	o := officeIn(t, kit.OnSQLite(t))
	running, restarting := o.draft(), o.draft()
	const rest = "\n1;Reboco;m2;1\n2;Pintura;m2;1\n3;Rodapé;m;1\n"
	o.imports(bill(running, billHead+";Interiores"+rest), "4 0 0")
	o.imports(bill(running, billHead+";Acabamentos"+rest), "1 0 3")
	o.imports(bill(restarting, billHead+";Sala\n1;Reboco;m2;1\n"), "2 0 0")
	o.imports(bill(restarting, billHead+";Quarto\n1;Reboco;m2;2\n"), "2 0 0")
}

func TestALongBillComesAgainAcrossCalls(t *testing.T) {
	t.Parallel()
	o := officeIn(t, kit.OnSQLite(t))
	id, fresh := o.draft(), o.draft()
	chapters := func(extra, price string) string {
		return billHead + lines(3, "%[1]d;CAPÍTULO %[1]d\n"+extra+strings.TrimSuffix(strings.Repeat("a);Porta;un;1;"+price+"\n", 220), "\n"), "\n")
	}
	o.imports(bill(id, chapters("", "")), "663 0 0")
	revised := chapters(";Aro;un;2;1\n", "5")
	o.imports(bill(id, revised), "3 660 3")
	o.imports(bill(fresh, revised), "666 0 0")
	o.hasLines(id, "ref title net", o.linesOf(fresh, "ref title net")...)
}

func TestTwoImportsOfOneFileAtOnceMakeEachRecordOnce(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		o := officeIn(t, w)
		doors := []door{o.door, byTool(t, o.Firm), byTool(t, o.Firm)}
		for list, file := range map[string]sent{
			items:   prices("Fornecedor;Ref;Nome\nTintas Amostra;A;Tinta\nTintas Amostra;;Rolo\n"),
			people:  addresses("Nome;Email\nAna Exemplo;ana@example.com\n"),
			entries: timesheet("Data;Horas\n2026-03-02;1\n2026-03-02;1\n"),
		} {
			for _, got := range kit.Together(len(doors), func(i int) answer { return doors[i](file) }) {
				if got.counts == refused {
					t.Errorf("%s: %s", list, got.said)
				}
			}
		}
		for _, list := range []string{items, people, entries} {
			kit.Equal(t, list, len(o.all(list, "id")), 2)
		}
		o.Sound()
	})
}

// Version 0.1.0 imported these files. The firm then renamed an item, a contact and a line, and corrected some hours.
func TestWhatTheFirstReleaseImportedIsStillKnown(t *testing.T) {
	t.Parallel()
	f := kit.OnSQLite(t).Restored(t, "testdata/released.jsonl.gz")
	o, before := office{f, t, byTool(t, f)}, f.Data()
	for kind, rows := range map[string]int{"catalog": 3, "contacts": 4, "time_entries": 3, "positions": 3} {
		file := sent{as: kind, content: string(kit.Must(os.ReadFile("testdata/released-" + kind + ".csv"))(t))}
		if kind == "positions" {
			file.document = o.all("list_documents", "id")[0]
		}
		o.imports(file, fmt.Sprint("0 0 ", rows))
	}
	kit.Equal(t, "the firm's data is the same", maps.Equal(f.Data(), before), true)
	o.imports(prices("Designação;Un.;Preço\nCobre\nTubo 20 mm;m;6\n"), "0 1 0")
	o.holds(items, "name category unitPrice", "Joelho a 90 graus|PVC|2.00", "Tubo 20 mm|Cobre|6.00", "Tubo 20 mm|PVC|1.00")
}

func TestWhatAListOrABillCouldHide(t *testing.T) {
	t.Parallel()
	o := officeIn(t, kit.OnSQLite(t))
	list := prices("Código;Designação;Preço;Custo\nA;Tubo PVC 110;20;15\n")
	list.supplier = kit.ID(o.Create("create_contact", `{"name":"Tubos Modelo"}`))
	for _, step := range [][3]string{
		{list.content, "1 0 0", ""}, {"Código;Custo\nA;26\n", "0 1 0", "below its cost"},
		{"Código;Designação\nA;Tubo cobre 22\n", refused, "Tubo PVC"}, {"Código;Designação\nB;Tubo PVC 110\n", "1 0 0", "much like it"},
	} {
		list.content = step[0]
		o.imports(list, step[1], step[2])
	}

	id := o.draft()
	o.imports(bill(id, billHead+"1.1;Parede\na);com 11 cm;m2;1;5\n1.2;Pintura;m2;1;6\n"), "3 0 0")
	o.imports(bill(id, billHead+"1.1;Parede\na);com 7 cm;m2;1\nb);com 11 cm;m2;1\n1.2;Pintura;m2;1\n"), "1 1 2")
	dir := newFolder(t)
	counted(t, importFile(t, inProcess(o.World, o.Key, dir), `{"as":"positions","rename":true,"documentId":%q,"path":%q}`,
		id, dir.write(t, "bill.csv", billHead+"1.2;Primário;m2;1\n1.3;Pintura;m2;1\n")), 1, 1, 0)
	o.hasLines(id, "ref title unitPrice", "1.1|Parede|", "a)|com 7 cm|", "b)|com 11 cm|5.00", "1.2|Primário|", "1.3|Pintura|6.00")

	job := kit.ID(o.Create("create_project", `{"name":"Casa"}`))
	o.Create("create_project", `{"name":"Loja"}`)
	o.Create("create_time_entry", `{"memberId":%q,"date":"2026-03-02","minutes":480}`, o.Owner.MemberID)
	o.imports(timesheet("Data;Obra;Horas\n2026-03-02;Casa;8\n"), "0 1 0")
	o.holds(entries, "projectId", job)
	o.imports(timesheet("Data;Obra;Horas\n2026-03-02;Loja;8\n"), "1 0 0", "on top of")
}
