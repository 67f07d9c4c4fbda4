package sheet

import (
	"strings"
	"testing"
)

func TestNoWordHasTwoMeanings(t *testing.T) {
	seen := map[string]bool{}
	for word := range strings.FieldsSeq(vocabulary) {
		if seen[word] && concepts()[word] != word {
			t.Errorf("%q is in the vocabulary twice", word)
		}
		seen[word] = true
	}
	for kind, l := range layouts {
		for _, f := range l.fields {
			for _, concept := range strings.FieldsFunc(f.headers+" "+f.beside, func(r rune) bool { return strings.ContainsRune(" +=/", r) }) {
				if concepts()[concept] != concept {
					t.Errorf("%s of %s names %q, which is no concept", f.name, kind, concept)
				}
			}
			if _, named := f.rank(meaningOf(f.name)); !named {
				t.Errorf("%s of %s is not known by its own name", f.name, kind)
			}
		}
	}
}

func TestHeadersAreKnownByTheirWords(t *testing.T) {
	const cement, want = "\nZZ-1;Cimento;kg;5,45\n", "ZZ-1|Cimento|kg|5.45"
	var cases []readCase
	for _, header := range []string{
		"Código;Descrição do insumo;Unidade;Preço mediano", "CODIGO;DESCRIPCION;UND;VR. UNIT.", "Item No.;Product Name;UOM;Unit Price (excl. VAT)",
		"Ref.ª;Designação do artigo;U.M.;P.V.P.", "itemCode;itemDescription;unitOfMeasure;UNITPRICE", "Artículo;Denominación;Ud.;Precio sin IVA €",
		"Produto;Descrição;Medida;Valor", "Artigo;Nome;Un;PVP1;PVP2",
	} {
		cases = append(cases, readCase{name: header, file: header + cement, want: want})
	}
	runCases(t, catalog, "code name unit unitPrice", append(cases, []readCase{
		{name: "other prices are not the price", file: "Nome;Preço total;Preço anterior;Preço mínimo;Peso unitário\nPorta;1;2;3;4", want: "|Porta||"},
		{name: "another's name is not the name", file: "Nome do fabricante;Descrição;Preço\nModelo;Porta;1", want: "|Porta||1"},
		{name: "Item holds names", file: "Item;Description;Price\nPorta;De pinho;1", want: "|Porta||1"},
		{name: "an empty rival gives way", file: "Nome;Preço;PVP\nPorta;;1", want: "|Porta||1"},
		{name: "a description that few rows have is not the name", file: "PartNo;Model;RRP;Description\nA1;Porta;1;Lisa\n" + strings.Repeat("A2;Aro;2;\n", 11), want: "A1|Porta||1\nA2|Aro||2"},
		{name: "an equal rival does not matter", file: "Nome;Preço;PVP\nPorta;1;1", want: "|Porta||1"},
		{name: "a state is no price", file: "Nome;SP;PR;RJ\nPorta;1;2;3", want: `wrong C1: Both "PR" and "SP" (column B) could be meant…`},
		{name: "a state that the user chose", file: "Nome;SP;PR;RJ\nPorta;1;2;3", options: Options{Chosen: map[string]string{"unitPrice": "PR"}}, want: "|Porta||2"},
		{name: "initials beside a weight", file: "Nome;Kg;PU\nPorta;20;2", want: "|Porta||2"},
		{name: "a regular price", file: "Name,Regular price\nPorta,2", want: "|Porta||2"},
		{name: "a variant", file: "Insumo,Opción,Precio\nVidrio,Corriente,3\nVidrio,Antirreflejo,6", want: "|Vidrio Corriente||3\n|Vidrio Antirreflejo||6"},
		{name: "the one column of names", file: "Viatura;Preço\nDumper;1\nGrua;2", want: "|Dumper||1\n|Grua||2"},
		{name: "but not one of two", file: "Viatura;Parque;Preço\nDumper;Norte;1\nGrua;Sul;2", want: "refused: No header names a column for name…"},
		{name: "a type that is no choice", file: "Nome;Tipo;Preço\nPorta;Madeira;1", want: "|Porta||1"},
	}...))
}

func TestAColumnOfNumbersIsNeverATitle(t *testing.T) {
	runCases(t, positions, "ref title quantity unitPrice", []readCase{
		{name: "Item", file: "Item;Descrição dos serviços;Unid.;Quant.;Preço unit.\n1.1;Escavação;m3;10;8,25", want: "1.1|Escavação|10|8.25"},
		{name: "an unknown header beside it", file: "Item;O que fazer;Quant.\n1.1;Escavação;10\n1.2;Aterro;2", want: "1.1|Escavação|10|\n1.2|Aterro|2|"},
		{name: "nothing else", file: "Item;Quant.\n1.1;10", want: "refused: No header names a column for title…"},
		{name: "Título over numbers", file: "Título;Descrição;Qtd\n1.1;Escavação;10", want: "|Escavação|10|"},
		{name: "Item over names", file: "S.No;Item;Qty;Rate;Amount\n1;Excavation;10;8.25;82.5", want: "1|Excavation|10|8.25"},
		{name: "the article before the code", file: "Código;Item;Descripción;Ud;Medición;Precio;Importe\nE02;1.1;Zanja;m3;10;8;80", want: "1.1|Zanja|10|8"},
		{name: "numbered columns", file: "Art.;Designação;Qtd.\n(1);(2);(3)\n1;Muro;2", want: "1|Muro|2|"},
	})
}

func TestAHeaderIsNeverData(t *testing.T) {
	first := func(row int) Options { return Options{Chosen: map[string]string{"name": "A"}, FirstRow: row} }
	runCases(t, people, "name", []readCase{
		{name: "over addresses", file: "Quem,Onde\nAna Exemplo,ana@example.com", options: first(0), want: "Ana Exemplo"},
		{name: "over numbers, below a title", file: "Lista\nQuem;Toque\nAna;912000001\nRui;912000002", options: first(0), want: "Ana\nRui"},
		{name: "with one known word", file: "Quem;Terra;Notas\nAna;Faro;Boa", options: first(0), want: "Ana"},
		{name: "none", file: "Ana,ana@example.com\nRui,rui@example.com", options: first(0), want: "Ana\nRui"},
		{name: "none, and data that starts like one", file: "Cliente Antigo;Rua Direita;912000001\nRui;Rua Nova;912000002", options: first(0), want: "Cliente Antigo\nRui"},
		{name: "data that is a header's word", file: "Ana;Cliente\nRui;Cliente", options: first(0), want: "refused: firstRow: Row 1 (Ana)…"},
		{name: "nothing tells", file: "Quem\nAna", options: first(0), want: "refused: firstRow: Row 1 (Quem) could be a header or the first row of data…"},
		{name: "the user says that there is one", file: "Quem\nAna", options: first(2), want: "Ana"},
		{name: "the user says that there is none", file: "Rui\nAna", options: first(1), want: "Rui\nAna"},
		{name: "below a title that is a header's word", file: "Clientes\nNome\nAna", want: "Ana"},
	})
}

func TestAStrayQuoteIsNamed(t *testing.T) {
	const head = "Ref.;Designação;Preço\n"
	runCases(t, catalog, "name", []readCase{
		{name: "closed by an inch mark", file: head + "A;\"Porta;1\n" + strings.Repeat("B;Fio;2\n", 20) + "C;Tubo 3/4\";3\n",
			want: "refused: In row 2 a cell starts with a quotation mark that is not closed, so it takes in all the rows up to 23…"},
		{name: "in the next row", file: head + "A;\"Porta;1\nC;Tubo 3/4\";3\n", want: "refused: In row 2…"},
		{name: "in a list of names alone", file: "Nome\n\"Porta\nFio\nTubo 3/4\"\n", want: "refused: In row 2…"},
		{name: "closed by another stray one", file: head + "A;\"Porta;1\nB;Fio;2\nC;Aro\";3\n", want: "refused: In row 2…"},
		{name: "a text of several lines is none", file: head + "A;\"Porta; com aro\nde 80\";1\n", want: "Porta; com aro\nde 80"},
	})
}
