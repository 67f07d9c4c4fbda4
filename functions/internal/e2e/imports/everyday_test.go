package imports_test

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

const (
	items, people, entries = "list_catalog_items", "list_contacts", "list_time_entries"
	billHead               = "Art.;Designação;Un.;Qtd.;Preço unitário;Total\n"
)

func prices(content string) sent    { return sent{as: "catalog", content: content} }
func addresses(content string) sent { return sent{as: "contacts", content: content} }
func timesheet(content string) sent { return sent{as: "time_entries", content: content} }
func bill(draft, content string) sent {
	return sent{as: "positions", content: content, document: draft}
}

// inCapitals returns a workbook whose part names differ in case from its relationships'.
func inCapitals(t *testing.T) string {
	book := excelize.NewFile()
	kit.Check(t, book.SetSheetCol("Sheet1", "A1", &[]string{"Designação", "Cimento"}))
	saved := kit.Must(book.WriteToBuffer())(t)
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, part := range kit.Must(zip.NewReader(bytes.NewReader(saved.Bytes()), int64(saved.Len())))(t).File {
		kit.Must(io.Copy(kit.Must(archive.Create(strings.ToUpper(part.Name)))(t), kit.Must(part.Open())(t)))(t)
	}
	kit.Check(t, archive.Close())
	return out.String()
}

// everyday holds files as people have them, and what a firm has after each.
var everyday = map[string]func(office){
	"an article's number under Item": func(o office) {
		id := o.draft()
		o.imports(bill(id, "Item;Descrição dos serviços;Unid.;Quant.;Preço unit.\n1.1;Escavação;m3;10;8,25\n"), "1 0 0")
		o.hasLines(id, "ref title net", "1.1|Escavação|82.50")
	},
	"an unknown header": func(o office) {
		o.imports(sent{as: "contacts", content: "Pessoa,Correio\nAna Exemplo,ana@example.com\n", nameColumn: "A"}, "1 0 0")
		o.imports(sent{as: "contacts", content: "Quem,Onde\nRui Teste,rui@example.com\n", nameColumn: "A"}, "1 0 0")
		o.holds(people, "name", "Ana Exemplo", "Rui Teste")
	},
	"footers": func(o office) {
		for footer, named := range map[string]string{";;;Desconto;;5,00": "row 3 (Desconto)", ";;;;Valor total;125\n;;;;IVA 23%;28,75\n;;;;Total c/ IVA;153,75": "4 (IVA 23%)"} {
			id := o.draft()
			o.imports(bill(id, billHead+"1;Reboco;m2;10;12,50;125,00\n"+footer), "1 0 0", named)
			o.hasLines(id, "title net", "Reboco|125.00")
			kit.Lacks(o.t, o.door(bill(id, billHead+"1;Reboco;m2;10;12,50;125,00\n"+footer)).said, "highest total")
		}
	},
	"long headers, float noise and part names": func(o office) {
		o.imports(prices("Código;Descrição do insumo;Unidade;Preço mediano\nZZ-1;Cal;kg;5,45\n"), "1 0 0")
		o.imports(prices("Designação,Preço\nAreia,9.779999999999999\n"), "1 0 0")
		o.imports(prices(inCapitals(o.t)), "1 0 0")
		o.holds(items, "name unitPrice", "Areia|9.78", "Cal|5.45", "Cimento|")
	},
	"Google and Outlook": func(o office) {
		o.imports(addresses("First Name,Last Name,E-mail 1 - Value,Phone 1 - Value\nAna,Exemplo,ana@example.com,912000001\n"), "1 0 0")
		o.imports(addresses("First Name,Last Name,Company,E-mail Address,Mobile Phone\nAna,Exemplo,Obras Modelo,ana@example.com,912000001\nZeca,Amostra,,zeca@example.com,930000003\n"), "1 1 0")
		o.holds(people, "name email phone", "Ana Exemplo|ana@example.com|912000001", "Zeca Amostra|zeca@example.com|930000003")
	},
	"an e-mail that is none": func(o office) {
		o.imports(addresses("Nome;Email\nAna;ana@example.com\nRui;rui.example.com\n"), refused, "e-mail address")
		export := addresses("First Name,Middle Name,Notes,E-mail 1 - Value\nAna,,,ana@example.com\nRui,,Pintor,rui#example.com\n")
		o.imports(export, "2 0 0", "notes: row 3")
		o.imports(export, "0 0 2")
		o.holds(people, "name email", "Ana|ana@example.com", "Rui|")
		kit.Has(o.t, o.Call("get_contact", `{"id":%q}`, strings.TrimPrefix(o.all(people, "name id")[1], "Rui|")), "notes", "Pintor\nrui#example.com")
	},
	"a time tracker, and a date as a number": func(o office) {
		o.AddMember(`{"name":"Rui Teste","role":"member"}`)
		o.Create("create_project", `{"name":"Moradia Azul"}`)
		o.imports(timesheet("User,Project,Start date,Start time,End time,Duration\nRui Teste,Moradia Azul,2026-03-03,08:01:12,12:03:40,04:02:28\n"), "1 0 0")
		o.imports(timesheet("Nome;Data;Horas\nRui Teste;46083;8\n"), "1 0 0")
		o.holds(entries, "date minutes", "2026-03-02|480", "2026-03-03|242")
	},
	"timers that overlap": func(o office) {
		const day = "Olga Owner,2026-03-03,"
		file := timesheet("User,Start date,Start time,End time,Duration\n" + day + "08:00:00,09:00:20,01:00:20\n" + day + "08:50:00,09:20:00,00:30:00\n" + day + "10:00:00,11:00:00,01:00:00\n")
		o.imports(file, "3 0 0", "overlap", "rows 2, 3")
		o.imports(file, "0 0 3")
		o.holds(entries, "minutes start", "30|", "60|", "60|10:00")
	},
	"a discount line": func(o office) {
		id := o.draft()
		o.imports(bill(id, billHead+"1;Reboco;m2;10;12,50\n2;Desconto comercial;vg;1;-20,00\n"), "2 0 0")
		kit.Has(o.t, o.Call("get_document", `{"id":%q}`, id), "totals.net", "105.00")
	},
	"measurements with their total below": func(o office) {
		id, file := o.draft(), "Art.;Designação;Un.;Comp.;Alt.;Parciais;Totais\n1.1;Reboco;m2\n;Sala;;4;2,5;10\n;Quarto;;3;2,5;7,5\n;;;;;;17,5\n"
		o.imports(bill(id, file), "1 0 0")
		o.imports(bill(id, file), "0 0 1")
		o.hasLines(id, "title quantity measurements.#.label measurements.#.length", `Reboco|17.5|["Sala","Quarto"]|["4","3"]`)
	},
	"a stray quote": func(o office) {
		o.imports(prices("Ref;Nome;Preço\nA;\"Porta;1\n"+lines(20, "B%d;Fio;2", "\n")+"\nC;Tubo 3/4\";3\n"), refused, "In row 2", "quotation mark")
		o.holds(items, "name")
	},
	"one name in two chapters": func(o office) {
		const head = "Designação;Un.;Preço\n"
		o.imports(prices(head+"PVC\nTubo 20 mm;m;1\nCobre\nTubo 20 mm;m;5\n"), "2 0 0")
		o.imports(prices(head+"Cobre\nTubo 20 mm;m;6\n"), "0 1 0")
		o.imports(prices(head+"Tubo 20 mm;m;7\n"), refused, "several records", "PVC", "Cobre")
		o.holds(items, "category unitPrice", "Cobre|6.00", "PVC|1.00")
	},
	"one code of two suppliers": func(o office) {
		cement, paint := prices("Código;Designação;Preço\n00123;Cimento;5\n"), prices("Código;Designação;Preço\n00123;Tinta;30\n")
		o.imports(cement, "1 0 0")
		o.imports(paint, refused, "Cimento", "Tinta")
		paint.supplier = kit.ID(o.Create("create_contact", `{"name":"Tintas Modelo"}`))
		o.imports(paint, "1 0 0")
		o.holds(items, "code name unitPrice unitCost", "00123|Cimento|5.00|", "00123|Tinta||30.00")
	},
	"a list that does not say whose it is": func(o office) {
		const head = "Código;Designação;Custo\n"
		first, second := prices(head+"10;Cimento;5,60\n;Areia;20\n"), prices(head+"10;Cimento;4,40\n;Areia;18\n")
		o.imports(sent{as: "catalog", content: first.content, supplier: kit.ID(o.Create("create_contact", `{"name":"Materiais do Minho"}`))}, "2 0 0")
		o.imports(first, "0 0 2")
		o.imports(second, refused, "whose list", "Cimento", "Areia", "from Materiais do Minho")
		second.supplier = kit.ID(o.Create("create_contact", `{"name":"Lima"}`))
		o.imports(second, "2 0 0")
		o.holds(items, "name unitCost", "Areia|18.00", "Areia|20.00", "Cimento|4.40", "Cimento|5.60")
	},
	"a line that becomes other work": func(o office) {
		id := o.draft()
		o.imports(bill(id, billHead+"1.1;Reboco;m2;10;11\n"), "1 0 0")
		o.imports(bill(id, billHead+"1.1;Reboco armado com rede e isolamento ETICS;m2;10\n"), refused, "ETICS", "The stored one")
		o.imports(bill(id, billHead+"1.1;Reboco armado;m2;10\n"), "0 1 0", "keeps your price")
		o.hasLines(id, "title unitPrice", "Reboco armado|11.00")
	},
	"contacts again": func(o office) {
		o.Create("create_contact", `{"name":"Sr. Zeca Amostra","phone":"+351 930 000 003","roles":["customer"]}`)
		o.imports(addresses("Nome;Email\nAna Exemplo;\nRui Teste;\n"), "2 0 0")
		o.imports(addresses("Nome;Email\nAna Exemplo;ana@example.com\nRui Teste;\n"), "0 1 1")
		o.imports(addresses("Nome;Email;Telemóvel;Papel\nAna Exemplo;ana@example.com;;\nRui Teste;;912000002;\nZeca Amostra;;930000003;Fornecedor\n"), "0 2 1")
		o.holds(people, "name email phone roles", "Ana Exemplo|ana@example.com||", "Rui Teste||912000002|", `Zeca Amostra||+351 930 000 003|["customer","supplier"]`)
	},
	"a bill again, now with prices": func(o office) {
		id := o.draft()
		o.imports(bill(id, billHead+"1;MUROS\n1.1;Tijolo;m2;10\n1.3;Reboco;m2;20\n"), "3 0 0")
		o.imports(bill(id, billHead+"1;MUROS\n1.1;Tijolo;m2;10;15\n1.2;Rede;m2;5;2\n1.3;Reboco;m2;22;9\n"), "1 2 1")
		o.hasLines(id, "ref net", "1|358.00", "1.1|150.00", "1.2|10.00", "1.3|198.00")
	},
	"a supplier by name": func(o office) {
		supplier := kit.ID(o.Create("create_contact", `{"name":"Tintas Modelo"}`))
		o.imports(prices("Fornecedor;Designação;Custo\nTintas Modelo;Tinta;9\n"), "1 0 0")
		o.holds(items, "name supplierId", "Tinta|"+supplier)
	},
	"a supplier's next list": func(o office) {
		list := sent{as: "catalog", content: "Ref.;Txt;Obs;Preço\nA;Tinta branca;Lavável;9\n", nameColumn: "B", supplier: kit.ID(o.Create("create_contact", `{"name":"Tintas Modelo"}`))}
		o.imports(list, "1 0 0")
		list.content, list.nameColumn = "Designação;Ref.;Preço;Txt\nInterior;B;4;Primário\n", ""
		o.imports(list, "1 0 0")
		o.holds(items, "code name unitCost", "A|Tinta branca|9.00", "B|Primário|4.00")
	},
	"a supplier's price is the firm's cost": func(o office) {
		supplier := func(name string) string { return kit.ID(o.Create("create_contact", `{"name":%q}`, name)) }
		net := sent{as: "catalog", content: "Ref.;Descrição;Preço Tabela;Desc. %;Preço Líquido\nA;Cimento;9,80;20;7,84\n", supplier: supplier("Minho")}
		o.Create("create_catalog_item", `{"type":"materials","code":"A","name":"Cimento","unitPrice":"14","supplierId":%q}`, net.supplier)
		o.imports(net, "0 1 0", "read as your costs")
		o.imports(sent{as: "catalog", content: "Ref.;Descrição;PVP;Desc. %\nB;Cal;5;10\n", supplier: supplier("Lima")}, "1 0 0", "discount is taken off")
		o.holds(items, "name unitPrice unitCost", "Cal||4.50", "Cimento|14.00|7.84")
	},
	"a bill's lump sums and its total": func(o office) {
		const rows = billHead + "1;GERAL;;;;1860\n1.1;Estaleiro;vg;1;;1500\n1.2;Pintura;m2;10;6;60\n1.3;Limpeza;;;;300\n"
		id := o.draft()
		o.imports(bill(id, rows+";TOTAL;;;;1860\n"), "4 0 0", "lump sum: row 5")
		o.hasLines(id, "ref net", "1|1860.00", "1.1|1500.00", "1.2|60.00", "1.3|300.00")
		o.imports(bill(o.draft(), rows+";TOTAL;;;;2000\n"), "4 0 0", "total is 2,000.00", "come to 1,560.00")
	},
	"a bill that lacks lines, and a part alone": func(o office) {
		id := o.draft()
		o.imports(bill(id, billHead+"1.1;Paredes\na);Tijolo;m2;10;5\nb);Juntas;m;2;1\n1.2;Muros\nb);Juntas;m;3;1\n"), "5 0 0")
		o.imports(bill(id, billHead+"a);Tijolo;m2;12;5\n"), "0 1 0", "1.1 Paredes, b) Juntas, 1.2 Muros, b) Juntas")
		o.imports(bill(id, billHead+"b);Juntas;m;4;1\n"), refused, "part of an article")
		o.imports(bill(id, billHead+"c);Rede;m;4;1\n"), refused, "part of an article")
		o.hasLines(id, "ref quantity", "1.1|", "a)|12", "b)|2", "1.2|", "b)|3")
	},
	"hours that an assistant entered": func(o office) {
		o.Create("create_time_entry", `{"memberId":%q,"date":"2026-03-02","minutes":480,"note":"Reboco"}`, o.Owner.MemberID)
		o.imports(timesheet("Nome;Data;Horas\nOlga Owner;2026-03-02;8\nOlga Owner;2026-03-03;8\n"), "1 0 1")
		o.holds(entries, "date minutes", "2026-03-02|480", "2026-03-03|480")
	},
}

func TestEverydayFilesThroughEveryDoor(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		start func(*testing.T, ...kit.Config) *kit.World
		open  func(*testing.T, *kit.Firm) door
	}{
		"command/sqlite": {kit.OnSQLite, byCommand}, "tool/sqlite": {kit.OnSQLite, byTool}, "console/sqlite": {kit.OnSQLite, byConsole},
		"command/firestore": {kit.OnEmulators, byCommand}, "tool/firestore": {kit.OnEmulators, byTool}, "console/firestore": {kit.OnEmulators, byConsole},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := c.start(t)
			for name, steps := range everyday {
				t.Run(name, func(t *testing.T) {
					f := w.NewFirm(t)
					steps(office{f, t, c.open(t, f)})
				})
			}
		})
	}
}
