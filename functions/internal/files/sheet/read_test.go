package sheet

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

const (
	catalog   = imports.AsCatalog
	people    = imports.AsContacts
	positions = imports.AsPositions
	hours     = imports.AsTimeEntries
)

var samples = map[imports.ImportKind]string{catalog: "precos.csv", people: "contactos.csv", positions: "mapa.csv", hours: "horas.csv"}

func sampleFile(t testing.TB, kind imports.ImportKind) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + samples[kind])
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// outcome words what a file gives: the chosen fields of each row, or else all that is wrong.
func outcome(data string, kind imports.ImportKind, options Options, fields ...string) string {
	file, err := Read([]byte(data), kind, options)
	if err != nil {
		return "refused: " + fault.From(err).Message(fault.Audience{})
	}
	var lines []string
	for _, wrong := range file.report(i18n.English).Errors {
		lines = append(lines, fmt.Sprintf("wrong %s%d: %s", wrong.Column, wrong.Row, wrong.Message))
	}
	if lines != nil {
		return strings.Join(lines, "\n")
	}
	if fields == nil {
		fields = Fields(kind)
	}
	for _, read := range file.Rows(MaxRows) {
		cells := make([]string, len(fields))
		for i, name := range fields {
			cells[i] = read[name]
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return strings.Join(lines, "\n")
}

// expect wants the whole outcome, or the start of one that ends in "…".
func expect(t *testing.T, got, want string) {
	t.Helper()
	if start, partial := strings.CutSuffix(want, "…"); got != want && (!partial || !strings.HasPrefix(got, start)) {
		t.Errorf("got:\n%.2000s\nwant:\n%s", got, want)
	}
}

func encoded(as encoding.Encoding, text string) string {
	data, err := as.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return data
}

// rewritten writes a sample's cells again, with each cell changed and then joined by separator.
func rewritten(text, separator string, change func(row int, cell string) string) string {
	records, err := csvReader(strings.NewReader(text), ',', false).ReadAll()
	if err != nil {
		panic(err)
	}
	var out strings.Builder
	for i, record := range records {
		for j, value := range record {
			if record[j] = change(i, value); strings.ContainsAny(record[j], `"`+separator) {
				record[j] = `"` + strings.ReplaceAll(record[j], `"`, `""`) + `"`
			}
		}
		out.WriteString(strings.Join(record, separator) + "\n")
	}
	return out.String()
}

func TestTheSamples(t *testing.T) {
	expect(t, outcome(sampleFile(t, catalog), catalog, Options{}, "code", "name", "unit", "unitPrice", "unitCost", "vatRate"), `00123|Cimento cinzento 25 kg|sc|5.49|4.1|23
A-77|Tubo PVC 1/2", união roscada|m|1.25|0.8|23
B-02|Bomba de calor água quente|un|1234.56|980|6
C-10|Mão de obra de ladrilhador|h|18|12.5|23
D-01|Pedra mármore à medida|m2|||23`)
	expect(t, outcome(sampleFile(t, positions), positions, Options{}, "ref", "kind", "level", "quantity", "unitPrice"),
		"1|section|1||\n1.1|item||42.5|12\n1.2|item||1|350\n2|section|1||\n2.1|section|2||\n2.1.1|item||1250.75|18.4\n2.1.2|item||36|")
	expect(t, outcome(sampleFile(t, people), people, Options{}, "name", "nif", "street"),
		"Ana Conceição|123456789|Rua das Flores, 12\nFerragens São João Lda|501964843|Av. da República 8\nJoão Sá||")
	expect(t, outcome(sampleFile(t, hours), hours, Options{}, "date", "minutes", "kind"), "2026-03-02|450|work\n2026-03-03|480|work\n2026-03-17|45|travel")
}

func TestEveryWayToSaveASampleGivesTheCleanResult(t *testing.T) {
	same := func(_ int, cell string) string { return cell }
	afterHeader := func(text, more string) string { return strings.Replace(text, "\n", "\n"+more, 1) }
	ways := map[string]func(string) string{
		"semicolons":       func(s string) string { return rewritten(s, ";", same) },
		"tabs":             func(s string) string { return rewritten(s, "\t", same) },
		"bars":             func(s string) string { return rewritten(s, "|", same) },
		"a sep line":       func(s string) string { return "sep=;\n" + rewritten(s, ";", same) },
		"a BOM":            func(s string) string { return "\ufeff" + s },
		"UTF-16":           func(s string) string { return encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), s) },
		"UTF-16BE":         func(s string) string { return encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), s) },
		"Windows-1252":     func(s string) string { return encoded(charmap.Windows1252, s) },
		"loose accents":    norm.NFD.String,
		"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":               func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"no final newline": strings.TrimSpace,
		"empty rows":       func(s string) string { return "\n,,\n" + afterHeader(s, ",,,\n\n") + " \n" },
		"an empty column":  func(s string) string { return "," + strings.ReplaceAll(s, "\n", "\n,") },
		"title rows":       func(s string) string { return "Construções Exemplo, Lda\nCliente:,Ana\nData:,02/03/2026\n\n" + s },
		"a rule":           func(s string) string { return afterHeader(s, "-----,-----\n") },
		"a total":          func(s string) string { return s + "Total,,1330.25\n" },
		"a repeated header": func(s string) string {
			header, _, _ := strings.Cut(s, "\n")
			return s + header + "\n"
		},
		"padding": func(s string) string {
			return rewritten(s, ";", func(_ int, cell string) string { return " " + cell + "\u00a0" })
		},
		"capital headers": func(s string) string {
			header, body, _ := strings.Cut(s, "\n")
			return strings.ToUpper(header) + "\n" + body
		},
		"English headers": strings.NewReplacer("Código,", "SKU,", "Designação", "Description", "Un.", "Unit", "Preço unitário", "unit_price", "Preço", "Price (EUR)",
			"Custo", "Cost", "IVA", "VAT %", "Art.", "Item", "Qtd.", "Qty", "Nome", "Name", "Colaborador", "Employee", "Horas", "Hours").Replace,
		"Portuguese numbers": func(s string) string {
			numbers := map[string]string{"5.49": "5,49 €", "4.10": "€4,10", "1.25": "1,250", "0.80": ",80", "1234.56": "1.234,56 €", "1250.75": "1\u00a0250,75", "23": "23%", "7.5": "7:30"}
			return rewritten(s, ";", func(_ int, cell string) string {
				if number, ok := numbers[cell]; ok {
					return number
				}
				if whole, cents, _ := strings.Cut(cell, "."); len(cents) == 2 && strings.Trim(whole+cents, digits) == "" {
					return whole + "," + cents
				}
				return cell
			})
		},
		"protected zeros": strings.NewReplacer("00123", `="00123"`).Replace,
		"Portuguese days": strings.NewReplacer("2026-03-02", "02/03/2026", "2026-03-03", "3 de março de 2026", "2026-03-17", "17-3-26").Replace,
	}
	for kind := range samples {
		clean := sampleFile(t, kind)
		for name, save := range ways {
			t.Run(string(kind)+" with "+name, func(t *testing.T) {
				expect(t, outcome(save(clean), kind, Options{}), outcome(clean, kind, Options{}))
			})
		}
	}
}

func TestAccentsThatComeLateSurvive(t *testing.T) {
	for _, last := range []string{"Betão 5 €\n", "Betão", "Pé"} {
		text := "Name\n" + strings.Repeat("Plain text without any accent\n", 20_000) + last
		for _, data := range []string{text, encoded(charmap.Windows1252, text)} {
			got := outcome(data, people, Options{}, "name")
			expect(t, got[strings.LastIndex(got, "\n")+1:], strings.TrimSpace(last))
		}
	}
}

type readCase struct {
	name, file, want string
	options          Options
}

func runCases(t *testing.T, kind imports.ImportKind, fields string, cases []readCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) { expect(t, outcome(c.file, kind, c.options, strings.Fields(fields)...), c.want) })
	}
}

func TestPriceLists(t *testing.T) {
	const head = "Ref.;Designação;Preço\n"
	chosen := func(field, column string) Options { return Options{Chosen: map[string]string{field: column}} }
	runCases(t, catalog, "code name unitPrice category", []readCase{
		{name: "nothing tells the separator", file: head + "A;Porta;12\n\nB;Janela;1.250\n", want: `wrong C4: "1.250" could be 1250, or 1 with three decimals…`},
		{name: "a comma tells", file: head + "A;Porta;12,5\nB;Janela;1.250\n", want: "A|Porta|12.5|\nB|Janela|1250|"},
		{name: "a point tells", file: head + "A;Porta;12.5\nB;Janela;1.250\n", want: "A|Porta|12.5|\nB|Janela|1.25|"},
		{name: "the file contradicts itself", file: head + "A;Porta;12.5\nB;Fio;0,5\nC;Janela;1,250\n", want: `wrong C4: "1,250" could be…`},
		{name: "the user tells", file: head + "B;Janela;1.250\n", options: Options{DecimalSeparator: ","}, want: "B|Janela|1250|"},
		{name: "no price", file: head + "A;Porta;\nB;Fio;-\nC;Janela;sob consulta\nD;Oferta;0\n", want: "A|Porta||\nB|Fio||\nC|Janela||\nD|Oferta|0|"},
		{name: "another currency", file: head + "A;Porta;$12\n", want: `wrong C2: "$12" is not in euros…`},
		{name: "chapters and totals", file: head + ";MADEIRAS;\nA;Porta;1\n;Subtotal;1\nÓleos e massas\n;Total Quartz 5W30;9\n", want: "A|Porta|1|MADEIRAS\n|Total Quartz 5W30|9|Óleos e massas"},
		{name: "totals that name their chapter", file: head + ";Madeiras;\nA;Porta;1\n;Sub-total portas;1\n;TOTAL MADEIRAS;1\n", want: "A|Porta|1|Madeiras"},
		{name: "a euro sign before the cents", file: head + "A;Porta;12€50\n", want: `wrong C2: "12€50" is not a number…`},
		{name: "an apostrophe before the cents", file: head + "A;Porta;12'50\n", want: `wrong C2: "12'50" is not a number…`},
		{name: "an apostrophe between thousands", file: head + "A;Porta;1'250.50\nB;Fio;(2 €)\n", want: "A|Porta|1250.5|\nB|Fio|-2|"},
		{name: "chapters among names and prices", file: "Nome;Preço\nPVC;\nTubo;1\nCobre;\nTubo;2\nCurva;\n", want: "|Tubo|1|PVC\n|Tubo|2|Cobre\n|Curva||Cobre"},
		{name: "an item without a price among them", file: "Nome;Preço\nTubo;1\nCurva;\nAro;2\n", want: "|Tubo|1|\n|Curva||\n|Aro|2|"},
		{name: "VAT in euros", file: "Nome;IVA\nPorta;2,30 €\n", options: chosen("vatRate", "B"), want: `wrong B2: "2,30 €" is in euros…`},
		{name: "what a thing is made of", file: "Ref;Descrição;Material;Preço\nA;Tubo;PVC;1\n", want: "A|Tubo|1|"},
		{name: "Material as the name", file: "Material;Descrição;Preço\nTubo;De 32;1\n", want: "|Tubo|1|"},
		{name: "a count of rows is no code", file: "Item;Descrição;Preço\n1;Porta;5\n2;Fio;6\n", want: "|Porta|5|\n|Fio|6|"},
		{name: "unless the user says so", file: "Item;Descrição;Preço\n1;Porta;5\n2;Fio;6\n", options: chosen("code", "Item"), want: "1|Porta|5|\n2|Fio|6|"},
		{name: "a row twice", file: head + "A;Porta;1\nA;Porta;1\n", want: "A|Porta|1|"},
		{name: "rows that differ in a column that is not read", file: "Nome;Marca;Preço\nAro;X;1\nAro;Y;1\nAro;Y;1\n", want: "|Aro|1|\n|Aro|1|"},
		{name: "a code twice", file: head + "A;Porta;1\na;Porta;2\n", want: `wrong A3: The code "a" is also in row 2…`},
		{name: "a ruined barcode", file: head + "5,60123E+12;Porta;1\n", want: "wrong A2: The spreadsheet has shortened…"},
		{name: "an inch mark", file: head + "A;Tubo 1/2\";1\nB;Tubo 3/4\";2\n", want: "A|Tubo 1/2\"|1|\nB|Tubo 3/4\"|2|"},
		{name: "an open quote", file: head + "A;\"Porta;1\nB;Fio;2\n", want: "refused: In row 2 a cell starts with a quotation mark…"},
		{name: "rows count as in a spreadsheet", file: head + "A;\"Porta\nlarga\";1\nB;Fio;x\n", want: "wrong C3:…"},
		{name: "a bare decimal comma", file: "Ref,Name,Price,Notes\nA,Porta,12,50,\nB,Fio,2,\n", want: "wrong 2: The row has more cells than the header…"},
		{name: "mixed encodings", file: head + "A;Betão;1\n" + strings.Repeat("\n", 2000) + "B;Bet\xe3o;1\n", want: "wrong B2003:…"},
		{name: "two price columns", file: "Ref;Nome;Preço;PVP\nA;Porta;1;2\n", want: `wrong C1: Both "Preço" and "PVP" (column D)…`},
		{name: "one of them by header", file: "Ref;Nome;Preço;PVP\nA;Porta;1;2\n", options: chosen("unitPrice", "pvp"), want: "A|Porta|2|"},
		{name: "one of them by letter", file: "Ref;Nome;Preço;PVP\nA;Porta;1;2\n", options: chosen("unitPrice", "D"), want: "A|Porta|2|"},
		{name: "a column left out", file: head + "A;Porta;x\n", options: chosen("unitPrice", ""), want: "A|Porta||"},
		{name: "a column that is not there", file: head + "A;Porta;1\n", options: chosen("unitPrice", "Líquido"), want: `refused: columns: No column of the header is "Líquido"…`},
		{name: "a field that is not there", file: head, options: chosen("colour", "A"), want: `refused: columns: "colour" is no field…`},
		{name: "no header", file: "A;Porta;1\n", want: "refused: No header names a column for name…"},
		{name: "letters make no header of a row", file: head + "A;Porta;1\n;Material;2000\n",
			options: Options{Chosen: map[string]string{"code": "A", "name": "B", "unitPrice": "C"}}, want: "A|Porta|1|\n|Material|2000|"},
		{name: "letters for no header", file: "A;Porta;1\n", options: Options{Chosen: map[string]string{"name": "B", "unitPrice": "C"}}, want: "|Porta|1|"},
		{name: "a price with VAT is not net", file: "Nome;Preço c/ IVA;Preço s/ IVA\nPorta;123;100\n", want: "|Porta|100|"},
		{name: "nor in a header of two rows", file: "Ref;Nome;Preço;\n;;c/ IVA;s/ IVA\nA;Porta;123;100\n", want: "A|Porta|100|"},
		{name: "one of two prices is the cost", file: "Ref;Nome;Preço;PVP\nA;Porta;1;2\n", options: chosen("unitCost", "C"), want: "A|Porta|2|"},
		{name: "Artigo as the code", file: "Artigo;Descrição;PVP\nA;Porta;1\n", want: "A|Porta|1|"},
		{name: "Artigo as the name", file: "Código;Artigo;PVP\nA;Porta;1\n", want: "A|Porta|1|"},
		{name: "only new prices", file: "Código;Preço\nA;1\n", want: "A||1|"},
		{name: "a rate as a fraction", file: "Nome;IVA\nPorta;0,23\n", want: `wrong B2: "0,23" could be 23% or 0,23%…`},
		{name: "a second table", file: head + "A;Porta;1\nDesignação;Preço;Ref.\nFio;2;B\n", want: "wrong 3: A table with other columns…"},
		{name: "only a header", file: head, want: "refused: The file has no rows to import."},
		{name: "an old workbook", file: "\xd0\xcf\x11\xe0\xa1\xb1", want: "refused: This is an old .xls…"},
		{name: "a PDF", file: "%PDF-1.7\n", want: "refused: This is neither…"},
	})
}

func TestBillsOfQuantities(t *testing.T) {
	const head = "Art.;Designação;Un.;Qtd.;Preço\n"
	runCases(t, positions, "ref kind level title quantity unitPrice", []readCase{
		{name: "an empty quantity", file: head + "1;Estaleiro;vg;;\n", want: "wrong D2: The item has a unit or a price, but no quantity…"},
		{name: "an empty quantity that the user explains", file: head + "1;Estaleiro;vg;;\n", options: Options{EmptyQuantity: money.Int(1)}, want: "1|item||Estaleiro|1|"},
		{name: "no quantities at all", file: "Art.;Designação;Preço\n1;Estaleiro;5\n", want: "wrong 1: No column holds the quantities…"},
		{name: "deductions", file: head + "1;Vão;m2;(2,5);\n2;Vão;m2;−1;\n", want: "1|item||Vão|-2.5|\n2|item||Vão|-1|"},
		{name: "totals", file: head + "1;Muro;m;2;3\n;Total do capítulo 1;;;6\n;A transportar;;;6\nTotal;;;2;6\n", want: "1|item||Muro|2|3"},
		{name: "a total that may be an item", file: head + ";Sala;m2;2;\n;Total;m2;2;\n", want: "wrong D3: This total has a unit…"},
		{name: "a named total of measurements", file: head + ";Sala;m2;2;\n;Total paredes;m2;2;\n", want: "wrong D3: This total has a unit…"},
		{name: "Sum as a unit", file: head + ";Earthworks;sum;1;900\n;Muros;Sum;;900\n", want: "|item||Earthworks|1|900"},
		{name: "only a rate is asked for", file: head + "1;Rocha;m3;R.O.;\n2;Aterro;m3;p.m.;9\n", want: "1|item||Rocha|0|\n2|item||Aterro|0|9"},
		{name: "a quantity with its unit", file: head + "1;Cabo;;70m;\n2;Reboco;m2;1 200,5 m²;\n", want: "1|item||Cabo|70|\n2|item||Reboco|1200.5|"},
		{name: "or with another, or a slip", file: head + "1;Cabo;kg;70m;\n2;Reboco;;1O;\n", want: "wrong D2: \"70m\" is not a number. Write it like \"1234.50\".\nwrong D3:…"},
		{name: "an amount past all bounds", file: head + "1;Poste;un;1501245;8650035\n", want: "wrong E2: The quantity times the price…"},
		{name: "a quantity in per cent", file: head + "1;Estaleiro;vg;30%;1000\n", want: `wrong D2: "30%" is a percentage…`},
		{name: "lettered parts", file: head + "1;Muros;;;\n1.1;Paredes;;;\na);Tijolo;m2;3;\nb);Não se aplica;;;\n1.2;Rede;m;1;\n",
			want: "1|section|1|Muros||\n1.1|text||Paredes||\na)|item||Tijolo|3|\nb)|text||Não se aplica||\n1.2|item||Rede|1|"},
		{name: "a header of two rows on each page", file: strings.Repeat("Art.;Designação;Un.;Qtd.;Preços;\n;;;;Unitário;Global\n1;Muro;m;2;3;6\n", 2),
			want: "1|item||Muro|2|3\n1|item||Muro|2|3"},
		{name: "chapter numbers in another column", file: "Cap.;Art.;Descrição;Qtd.\n1;;Muros;\n;1.1;Paredes;\n;;Piso 0;\n;1.1.1;Tijolo;2\n2;;Pinturas;\n;2.1;Tetos;3\n",
			want: "|section|1|Muros||\n1.1|section|2|Paredes||\n|text||Piso 0||\n1.1.1|item||Tijolo|2|\n|section|1|Pinturas||\n2.1|item||Tetos|3|"},
		{name: "a price that is the line's total", file: "Designação;Qtd.;Unitário;Preço\nMuro;2;3;6\n", want: "|item||Muro|2|3"},
		{name: "notes", file: head + "1;Muros;;;\n;Inclui andaimes;;;\n1.1;Muro;m;2;\n1.2;Não se aplica;;;\n1.3;Rede;m;1;\n",
			want: "1|section|1|Muros||\n|text||Inclui andaimes||\n1.1|item||Muro|2|\n1.2|text||Não se aplica||\n1.3|item||Rede|1|"},
		{name: "a heading does not swallow its sibling", file: head + "1;A;;;\n1.1;B;;;\n1.1.1;C;m;1;\n1.2;D;m;1;\n",
			want: "1|section|1|A||\n1.1|text||B||\n1.1.1|item||C|1|\n1.2|item||D|1|"},
		{name: "chapters in the first column", file: head + "CAPÍTULO II - Pinturas\n2.1;Tetos;m2;3;\n", want: "CAPÍTULO II|section|1|Pinturas||\n2.1|item||Tetos|3|"},
		{name: "chapters without numbers", file: "Designação;Un.;Qtd.\nPinturas;;\nTetos;m2;3\nPreços válidos 30 dias;;\n",
			want: "|section|1|Pinturas||\n|item||Tetos|3|\n|text||Preços válidos 30 dias||"},
		{name: "a header of two rows", file: "Art.;Designação;Un.;Qtd.;Preços;\n;;;;Total;Unitário\n1;Muro;m;2;6;3\n", want: "1|item||Muro|2|3"},
		{name: "a long text", file: head + "1;" + strings.Repeat("a", 501) + ";m;2;\n", want: "1|item|||2|"},
		{name: "too many lines", file: head + strings.Repeat("1;Muro;m;2;\n", 5001), want: "refused: The file has 5001 lines…"},
	})
}

func TestARateFilledDownOverHeadings(t *testing.T) {
	const chapter = "Art.;Designação;Qtd.;IVA\n1;Muros;;6%\n"
	runCases(t, positions, "kind vatRate", []readCase{
		{name: "is dropped", file: chapter + "1.1;Muro;2;6%\n", want: "section|\nitem|6"},
		{name: "unless an item may depend on it", file: chapter + "1.1;Muro;2;\n", want: "section|6\nitem|"},
	})
}

func TestPhones(t *testing.T) {
	runCases(t, people, "phone", []readCase{
		{name: "both columns", file: "Nome;Telefone;Telemóvel\nAna;210000001;910000001\nRui;;920000002\nEva;220000003;", want: "210000001 / 910000001\n920000002\n220000003"},
		{name: "mobiles alone", file: "Nome;Tlm\nAna;910000001", want: "910000001"},
	})
}

func TestBreaks(t *testing.T) {
	const day = "\nRui;2026-02-01;8:00;17:00;"
	runCases(t, hours, "breakMinutes", []readCase{
		{name: "an hour or a minute", file: "Nome;Data;Entrada;Saída;Almoço" + day + "1", want: `wrong E2: "1" could be hours or minutes…`},
		{name: "plain ones", file: "Nome;Data;Entrada;Saída;Almoço" + day + "1:00" + day + "45" + day + "0", want: "60\n45\n0"},
		{name: "the header tells", file: "Nome;Data;Entrada;Saída;Pausa (min)" + day + "1", want: "1"},
	})
}

func TestTimesheets(t *testing.T) {
	const head = "Nome;Data;Horas;Entrada;Saída\n"
	runCases(t, hours, "date minutes start end", []readCase{
		{name: "nothing tells the order", file: head + "Rui;01/02/2026;8\n", want: `wrong B2: "01/02/2026" could start with the day or the month…`},
		{name: "the user tells", file: head + "Rui;01/02/2026;8\n", options: Options{DateOrder: monthFirst}, want: "2026-01-02|480||"},
		{name: "another date tells", file: head + "Rui;1/2/26;7h30\nRui;1/13/26;0,33\n", want: "2026-01-02|450||\n2026-01-13|20||"},
		{name: "clocks and a day off", file: head + "Rui;2026-02-01;;8h;5:30 PM\nRui;2026-02-02;0\n", want: "2026-02-01||08:00|17:30"},
	})
}

func TestAFilePastALimitIsRefused(t *testing.T) {
	expect(t, outcome(strings.Repeat("a", MaxFileBytes+1), catalog, Options{}), "refused: The file is over 20 MB…")
	expect(t, outcome("Nome;Preço\n"+strings.Repeat(";", 1<<20), catalog, Options{}), "refused: This is neither…")
	expect(t, outcome("Nome\n"+strings.Repeat("a\n", MaxRows+1), catalog, Options{}), "refused: The file has over 100000 rows…")
}

func TestTheDOSCodePageIsToldFromWindows(t *testing.T) {
	for page, names := range map[*charmap.Charmap][]string{
		charmap.CodePage850: {"Betão", "Aço Ø8", "DÉCOR", "Tubería de presión", "Telha cerâmica, 1.ª, m²"},
		charmap.Windows1252: {"Betão", "Aço Ø8", "Wärme", "Tubo – 3”", "Porta £", "Cal\u00a0viva ‰ de ação"},
	} {
		for _, name := range names {
			expect(t, outcome(encoded(page, "Nome;Custo\n"+name+";1"), catalog, Options{}, "name"), tidy(name))
		}
	}
}
