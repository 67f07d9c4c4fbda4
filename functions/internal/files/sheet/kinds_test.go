package sheet

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/i18n"
)

func TestComputedNumbers(t *testing.T) {
	runCases(t, catalog, "unitPrice", []readCase{
		{name: "binary noise", file: "Nome,Preço\nA,9.779999999999999\nB,0.30000000000000004\nC,9.779999733", want: "9.78\n0.3\n9.78"},
		{name: "a lot in the header", file: "Nome;Preço/100\nBucha;4,50", want: "0.045"},
		{name: "a lot in words", file: "Nome;Un.;Preço (€/milheiro)\nTelha;un;650\nTijolo;milheiro;300", want: "0.65\n300"},
		{name: "a lot in the title", file: "Preços por 100 unidades\nCódigo;Nome;Preço\nR;Rebite;2,50", want: "0.025"},
		{name: "a lot in a column", file: "Nome;Preço;Por\nTijolo;34;100\nBloco;0,89;1\nCal;5;", want: "0.34\n0.89\n5"},
		{name: "a third", file: "Nome;Preço\nA;6,666666667", want: "6.666667"},
		{name: "typed decimals", file: "Nome;Preço\nA;6,6666666", want: "wrong B2:…"},
	})
}

func TestWhatAListLeavesToItsNotesAndNeighbours(t *testing.T) {
	const list = "Designação;Preço\nTinta;123\n"
	runCases(t, catalog, "name unit unitPrice", []readCase{
		{name: "VAT included, says the title", file: "Tabela - IVA incluído à taxa de 23%\n" + list, want: "Tinta||100"},
		{name: "at each row's rate", file: "Nome;Preço;IVA\nCal;106;6\nPrices include VAT", want: "Cal||100"},
		{name: "at no rate", file: list + "Os preços incluem IVA à taxa legal;", want: `wrong B2: The file says "Os preços incluem IVA…`},
		{name: "VAT not included", file: "IVA não incluído (23%)\nAos preços acresce IVA a 23%\nPreços s/ IVA\nAcme Inc VAT 123456789\n" + list, want: "Tinta||123"},
		{name: "sizes", file: "Designação;Diâmetro;Preço\nVarão;8;1\nVarão;10;2\nVarão 12;12;3", want: "Varão 8||1\nVarão 10||2\nVarão 12||3"},
		{name: "materials and packs", file: "Item;Material;Embalagem;Preço\nTubo;PVC;6 m;1\nTubo;Cobre;6 m;2", want: "Tubo PVC 6 m||1\nTubo Cobre 6 m||2"},
		{name: "ditto marks", file: "Ref;Nome;Medida;Un;Preço\nT1;Tubo;20 mm;m;1\nT2;\"\"\"\";25 mm;idem;2", want: "Tubo 20 mm|m|1\nTubo 25 mm|m|2"},
		{name: "the unit in the header", file: "Nome;Preço (€/m2)\nMosaico;20", want: "Mosaico|m2|20"},
	})
}

func TestABillsAmounts(t *testing.T) {
	runCases(t, positions, "kind quantity unitPrice", []readCase{
		{name: "material and labour", file: "Designação;Un;Qtd;Material;Mão de obra;Total\nReboco;m2;10;4;7;110", want: "item|10|11"},
		{name: "a total of quantities", file: "Designação;Qtd;Quartos;Total\nPorta;2;5;10", want: "item|2|"},
		{name: "a total that may have VAT", file: "Designação;Qtd;Líquido;IVA;Valor total\nPorta;2;50;23;123", want: "item|2|"},
		{name: "a chapter's amount", file: "Art.;Designação;Un;Qtd;Preço;Total\n1;Muros;;1;;75\n1.1;Muro;m;2;30;75", want: "section||\nitem|2|30"},
		{name: "a summary at the end", file: "Art.;Designação;Un;Qtd;Preço;Total\n1.1;Muro;m;2;30;60\n1;Muros;;;;60\n;Total;;;;60", want: "item|2|30\nsection||"},
	})
}

func TestABillsPricesForALot(t *testing.T) {
	runCases(t, positions, "kind quantity unitPrice", []readCase{
		{name: "in the header", file: "Art.;Designação;Un.;Qtd.;Preço/1000\n1;Telhado;;;1300\n1.1;Telha;un;2000;650", want: "section||\nitem|2000|0.65"},
		{name: "in a column, with units", file: "No.;Description;Unit;Qty;Rate;Per\n1;Plaster;m2;50;900;100 m2\n2;Sand;m3;2;30;m3\n3;Tiles;100 un;2;65;100 un", want: "item|50|9\nitem|2|30\nitem|2|65"},
	})
}

func TestFootersAreLeftOutAndNamed(t *testing.T) {
	const bill = "Art.;Designação;Un.;Qtd.;Preço unitário;Total\n1;Reboco;m2;10;12,50;125,00\n"
	for footer, caption := range map[string]string{
		";;;Desconto;;5,00": "Desconto", ";;;;IVA 23%;28,75": "IVA 23%", ";IVA;;;23%;28,75": "IVA", ";;TOTAL;;;125": "TOTAL", ";Desconto 4%;;;;-5": "Desconto 4%",
		";;;;A pagar em 30 dias;125": "A pagar em 30 dias", ";Carried to summary;;;;125": "Carried to summary", "Página 1 de 2": "Página 1 de 2", ";;O técnico;;;": "O técnico",
	} {
		expect(t, outcome(bill+footer, positions, Options{}, "title"), "Reboco")
		file, err := Read([]byte(bill+footer), positions, Options{})
		check(t, err)
		if warnings := fmt.Sprint(file.report(i18n.English).Warnings); !strings.Contains(warnings, "row 3 ("+caption+")") {
			t.Errorf("%s: %s", footer, warnings)
		}
	}
	runCases(t, positions, "kind title quantity unitPrice", []readCase{
		{name: "a discount line", file: bill + "2;Desconto comercial;vg;1;-20,00;-20", want: "item|Reboco|10|12.5\nitem|Desconto comercial|-1|20"},
		{name: "one without a number or a unit", file: bill + ";Desconto;;1;(20,00);", want: "item|Reboco|10|12.5\nitem|Desconto|-1|20"},
		{name: "transport is work", file: bill + ";Transporte;vg;1;30;30", want: "item|Reboco|10|12.5\nitem|Transporte|1|30"},
		{name: "also without a unit or a price", file: bill + ";Transporte;;1\n;IVA;;23", want: "item|Reboco|10|12.5\nitem|Transporte|1|"},
		{name: "a price in parts", file: "Descrição;Qtd;Preço Unit. Material;Preço Unit. M.O.;Preço Unit. Total\nMuro;2;10;5;15", want: "item|Muro|2|15"},
		{name: "a wrong quantity is no footer", file: bill + ";Pintura;m2;muitos;3;", want: "wrong D3:…"},
	})
}

func TestHeadingsThatLookLikeItems(t *testing.T) {
	const head = "Art.;Designação;Un.;Qtd.;Preço\n"
	runCases(t, positions, "kind quantity unitPrice", []readCase{
		{name: "with their sum as a price", file: head + "1;Muros;;1;26\n1.1;Tijolo;m2;2;3\n1.2;Bloco;m2;4;5", want: "section||\nitem|2|3\nitem|4|5"},
		{name: "with a price of their own", file: head + "1;Muros;;1;500\n1.1;Tijolo;m2;2;3", want: "item|1|500\nitem|2|3"},
		{name: "with their items' unit", file: head + "1;Muros;m2;;\n1.1;Tijolo;m2;2;3", want: "section||\nitem|2|3"},
		{name: "with zeros", file: head + "1;Muros;;0;0,00\n1.1;Tijolo;m2;2;3", want: "section||\nitem|2|3"},
		{name: "a bill that is all zeros has no prices", file: head + "1;Tijolo;m2;2;0,00", want: "item|2|"},
	})
}

func TestMeasurements(t *testing.T) {
	const (
		head     = "Art.;Designação;Un.;Partes iguais;Comp.;Larg.;Alt.;Parciais;Totais;Preço unit.\n1;PAREDES\n"
		twoRows  = "Art.;Designação;Un.;N.º;Dimensões;;;Quantidades;;Preço;Importâncias;\n;;;;Comp.;Larg.;Alt.;Parciais;Totais;Unitário;Parciais;Totais\n1;PAREDES\n"
		rooms    = ";Sala;;2;4;;2,5;20;;\n;Porta;;-1;0,8;;2;-1,6;;\n"
		measured = `1|PAREDES||||` + "\n" + `1.1|Reboco|m2|18.4|9|[{"label":"Sala","count":"2","length":"4","height":"2.5"},{"label":"Porta","count":"-1","length":"0.8","height":"2"}]`
	)
	runCases(t, positions, "ref title unit quantity unitPrice measurements", []readCase{
		{name: "the total in a row below", file: head + "1.1;Reboco;m2\n" + rooms + ";;;;;;;;18,4;9", want: measured},
		{name: "with the word and the unit", file: head + "1.1;Reboco\n" + rooms + ";Total;m2;;;;;;18,4;9", want: measured},
		{name: "the total in the article's row", file: head + "1.1;Reboco;m2;;;;;;18,4;9\n" + rooms, want: measured},
		{name: "the total in the last measurement's row", file: head + "1.1;Reboco;m2\n;Sala;;2;4;;2,5;20;;\n;Porta;;1;0,8;;2;-1,6;18,4;9", want: measured},
		{name: "no total", file: head + "1.1;Reboco;m2;;;;;;;9\n" + rooms, want: measured},
		{name: "a header of two rows", file: twoRows + "1.1;Reboco;m2\n" + rooms + ";;;;;;;;18,4;9;165,6\n;Total do capítulo;;;;;;;;;;165,6", want: measured},
		{name: "results alone", file: "Art.;Designação;Un.;Parciais;Totais\n1.1;Reboco;m2\n;Sala;;20\n;Quarto;;12,5\n;;;;32,5\n1.2;Pintura;m2;;7",
			want: `1.1|Reboco|m2|32.5||[{"label":"Sala","count":"20"},{"label":"Quarto","count":"12.5"}]` + "\n1.2|Pintura|m2|7||"},
		{name: "rounded results", file: head + "1.1;Reboco;m2\n;Sala;;;3,33;;2,55;8,49\n;;;;;;;;8,49", want: "1|PAREDES||||\n" + `1.1|Reboco|m2|8.49||[{"label":"Sala","count":"8.49"}]`},
		{name: "a total that is rounded up stands", file: head + "1.1;Reboco;m2\n" + rooms + ";;;;;;;;19", want: "1|PAREDES||||\n1.1|Reboco|m2|19||"},
		{name: "subtotals and their sum", file: head + "1.1;Reboco;m2\n;A;;;;;;2;2\n;B;;;;;;3;3\n;;;;;;;;5", want: "1|PAREDES||||\n1.1|Reboco|m2|5||[…"},
		{name: "totals that agree with nothing", file: head + "1.1;Reboco;m2\n;A;;;;;;2;7\n;B;;;;;;3;9", want: "wrong I3: The rows below this article give several totals…"},
		{name: "a quantity below a long text", file: "Art.;Designação;Un.;Qtd.\n1.1;Reboco\n;com rede\n;;m2;5\n1.2;Pintura;m2;7", want: "1.1|Reboco|m2|5||\n1.2|Pintura|m2|7||"},
		{name: "a quantity of nothing", file: "Art.;Designação;Un.;Qtd.\n1.1;Reboco;m2;5\n;;m2;5", want: "wrong B3: The row has a quantity or a price, but no name…"},
		{name: "sums of money are no quantities", file: "Art.;Designação;Qtd.;Preço;Parciais;Totais\n1;Muro;2;3;6;6", want: "1|Muro||2|3|"},
		{name: "a window's size is no measurement", file: "Art.;Designação;Un.;Largura;Altura;Qtd.\n1;Janela;un;1,2;1,5;3", want: "1|Janela|un|3||"},
	})
}

func TestAddressBooks(t *testing.T) {
	runCases(t, people, "name email phone street city tags", []readCase{
		{name: "Google", file: "First Name,Middle Name,Last Name,Phonetic First Name,Nickname,Organization Name,Organization Title,Labels,E-mail 1 - Label,E-mail 1 - Value," +
			"Phone 1 - Label,Phone 1 - Value,Phone 2 - Label,Phone 2 - Value,Address 1 - Formatted,Address 1 - Street,Address 1 - City\n" +
			"Ana,Maria,Exemplo,,Aninhas,,,* myContacts,* Home,ana@example.com ::: a@example.com,Mobile,912 000 001 ::: +351912000001,Work,210000001,\"Rua Nova 1\nFaro\",Rua Nova 1,Faro\n" +
			",,,,,Obras Modelo,,* myContacts,,,Work,210000002,,,,,\n,,,,,,,* myContacts,,rui@example.com,,,,,,,\n",
			want: "Ana Maria Exemplo|ana@example.com|912 000 001 / 210000001|Rua Nova 1|Faro|\nObras Modelo||210000002|||\nrui@example.com|rui@example.com||||"},
		{name: "Outlook", file: "Title,First Name,Last Name,Company,Job Title,Business Street,Business City,Home Street,Home Street 2,Home City,Assistant's Phone,Business Fax," +
			"Mobile Phone,Manager's Name,E-mail Address,E-mail Type,E-mail Display Name,E-mail 2 Address\n" +
			"Eng.,Ana,Exemplo,Obras Modelo,Chefe,,Porto,Rua Nova 1,2.º,Faro,210000009,210000008,912000001,Zeca,/o=Obras/cn=ana,EX,Ana (ana@example.com),ana@example.com\n",
			want: "Ana Exemplo|ana@example.com|912000001|Rua Nova 1, 2.º|Faro|Obras Modelo"},
		{name: "a firm and whom to ask for", file: "Empresa;Contacto;Email\nObras Modelo;Rui Teste;geral@example.com", want: "Obras Modelo|geral@example.com||||Rui Teste"},
		{name: "a firm's NIF", file: "Nome;Empresa;NIF\nRui Teste;Obras Modelo;501964843\nAna;Obras Modelo;123456789", want: "Obras Modelo|||||Rui Teste\nAna|||||Obras Modelo"},
		{name: "Nome and Apelido", file: "Nome;Apelido;Telemóvel\nAna;Exemplo;912000001\nRui Amostra;Amostra;", want: "Ana Exemplo||912000001|||\nRui Amostra|||||"},
		{name: "Spanish", file: "Nombre;Apellidos;Correo electrónico;Teléfono;Dirección;Población\nAna;Ejemplo;ana@example.com;600000001;Calle Uno;Vigo",
			want: "Ana Ejemplo|ana@example.com|600000001|Calle Uno|Vigo|"},
		{name: "one person twice", file: "Nome;Email;Tel\nAna;;912000001\nRui;;912000001\nAna;ana@example.com;+351 912 000 001", want: "Ana|ana@example.com|912000001|||\nRui||912000001|||"},
		{name: "a phone that lost its digits", file: "Nome;Email;Tel;Tlm\nAna;ana@example.com;3,52E+11;912000001\nRui;;4E+11;", want: "Ana|ana@example.com|912000001|||\nRui|||||"},
		{name: "an address whole, and in parts", file: "Name,Home Address,Home Street,Home City\nAna,\"Rua Nova 1\nFaro\",Rua Nova 1,Faro\nRui,\"Largo 2\nBeja\",,", want: "Ana|||Rua Nova 1|Faro|\nRui|||Largo 2, Beja||"},
		{name: "one NIF for two", file: "Nome;NIF\nAna;123456789\nRui;123456789", want: `wrong B3: Row 2 gives this NIF to "Ana", and this row to "Rui"…`},
		{name: "the final consumer is nobody", file: "Nome;NIF\nAna;999999990\nRui;999999990", want: "Ana|||||\nRui|||||"},
	})
}

func TestAnArticleWithoutAQuantityIsNoChapter(t *testing.T) {
	const file = "SI;Description;Contract;Labour;Qty\n;Radio;900;50;\nP1;Survey;400;;1\nP2;Antenna;300;;\nP3;Rack;500;50;1"
	expect(t, outcome(file, positions, Options{}, "kind", "title"), "section|Radio\nitem|Survey\ntext|Antenna\nitem|Rack")
}

func TestHoursKeepTheirDescriptionAndTheirNotes(t *testing.T) {
	const head, day = "Nome;Data;Horas;Tarefa;Notas;Descrição\n", "Rui;2026-03-02;8;Paredes;"
	runCases(t, hours, "note", []readCase{
		{name: "both", file: head + day + "Choveu;Reboco", want: "Reboco; Choveu"},
		{name: "one in each row", file: head + day + "Choveu;\n" + day + ";Reboco\n" + day + ";", want: "Choveu\nReboco\nParedes"},
		{name: "the same twice", file: head + day + "Reboco;Reboco", want: "Reboco"},
	})
}

func TestTimeTrackers(t *testing.T) {
	const head, day = "User,Project,Start date,Start time,End date,End time,Duration\n", "Rui,Casa,2026-03-02,"
	runCases(t, hours, "member date minutes start end breakMinutes", []readCase{
		{name: "seconds", file: head + day + "08:01:12,2026-03-02,12:03:40,04:02:28", want: "Rui|2026-03-02|242|08:01|12:03|"},
		{name: "seconds that the clocks lose", file: head + day + "08:00:55,2026-03-02,08:10:05,00:09:10", want: "Rui|2026-03-02|9|08:01|08:10|"},
		{name: "seconds that the clocks lack", file: head + day + "08:00:05,2026-03-02,08:10:55,00:10:50", want: "Rui|2026-03-02|11|||"},
		{name: "past midnight", file: head + day + "11:30:00 PM,2026-03-03,12:15:00 AM,00:45:00", want: "Rui|2026-03-02|45|23:30|00:15|"},
		{name: "a timer stopped at once", file: head + day + "08:00:00,2026-03-02,08:00:04,00:00:04\n" + day + "09:00,2026-03-02,10:00,1:00", want: "Rui|2026-03-02|60|09:00|10:00|"},
		{name: "a timer saved twice", file: head + strings.Repeat(day+"08:00:00,2026-03-02,09:00:10,01:00:10\n", 2), want: "Rui|2026-03-02|60|08:00|09:00|"},
		{name: "a tracker's overlap", file: head + day + "08:00,,10:00,2:00\n" + day + "09:00,,10:00,1:00", want: "Rui|2026-03-02|120|||\nRui|2026-03-02|60|||"},
		{name: "a timesheet's stays, to be refused", file: "Nome,Obra,Data,Entrada,Saída,Horas\n" + day + "8:00,10:00,2\n" + day + "9:00,10:00,1",
			want: "Rui|2026-03-02|120|08:00|10:00|\nRui|2026-03-02|60|09:00|10:00|"},
		{name: "a timer left running", file: head + day + "08:00:00,2026-03-04,09:00:00,49:00:00", want: "wrong G2: The row has 49 hours…"},
		{name: "a staff number is no name", file: "Date,Hours,First Name,Last Name,Employee Id\n2026-03-02,1,Rui,Teste,EMP-7", want: "Rui Teste|2026-03-02|60|||"},
		{name: "two lengths", file: "User,Start Date,Duration (h),Duration (decimal),Billable Rate (USD)\nRui,03/17/2026,00:20:00,0.33,9", want: "Rui|2026-03-17|20|||"},
		{name: "names in two columns", file: "Date,Notes,Hours,Hours Rounded,Billable?,First Name,Last Name,Employee?\n2026-03-02,,1.125,1.25,Yes,Rui,Teste,Yes", want: "Rui Teste|2026-03-02|68|||"},
		{name: "dates with their times", file: "Nome;Início;Fim\nRui;2026-03-02T08:00:00;17/03/2026 09:30", want: "Rui|2026-03-02||08:00|09:30|"},
		{name: "lunch that no column has", file: "Nome;Data;Entrada;Saída;Horas\nRui;2026-03-02;8:00;17:00;8", want: "Rui|2026-03-02|480|08:00|17:00|60"},
		{name: "other ways to write them", file: "Nome;Data;Horas\nRui;46083;7h 30m\nRui;20260303;7,5 h\nRui;Wed, March 4, 2026;90 min\nRui;qui 19/03/2026;8",
			want: "Rui|2026-03-02|450|||\nRui|2026-03-03|450|||\nRui|2026-03-04|90|||\nRui|2026-03-19|480|||"},
		{name: "a morning and an afternoon", file: "Nome;Data;Entrada;Saída;Entrada;Saída\nRui;2026-03-02;8:00;12:00;13:00;17:00\nRui;2026-03-03;;;13:00;17:00",
			want: "Rui|2026-03-02||08:00|17:00|60\nRui|2026-03-03||13:00|17:00|"},
		{name: "a shift with no end", file: "Nome;Data;Entrada manhã;Saída manhã;Entrada tarde;Saída tarde\nRui;2026-03-02;8:00;;13:00;17:00", want: "wrong C2: Each start needs its end…"},
		{name: "overtime", file: "Nome;Data;Horas normais;Horas extra\nRui;2026-03-02;8;2\nRui;2026-03-07;;4", want: "Rui|2026-03-02|600|||\nRui|2026-03-07|240|||"},
		{name: "overtime beside a total", file: "Nome;Data;Horas;Horas extra;Total de horas\nRui;2026-03-02;8;2;10", want: "Rui|2026-03-02|600|||"},
		{name: "two columns of hours", file: "Nome;Data;Horas diurnas;Horas noturnas\nRui;2026-03-02;8;2", want: `wrong C1: Both "Horas diurnas" and "Horas noturnas"…`},
		{name: "starts alone", file: "Nome;Data;Início;Duração\nRui;2026-03-02;8:00:00;0:00:09\nRui;2026-03-02;9:00:00;0:30:00", want: "Rui|2026-03-02|30|||"},
		{name: "decimals that may be minutes", file: "Nome;Data;Horas\nRui;2026-03-02;7,30\nRui;2026-03-03;7h30", want: `wrong C2: "7,30" could be decimal hours…`},
		{name: "and no row says which", file: "Nome;Data;Horas\nRui;2026-03-02;7.30\nRui;2026-03-03;8", want: `wrong C2: "7.30" could be decimal hours…`},
		{name: "or one does", file: "Nome;Data;Horas\nRui;2026-03-02;7.30\nRui;2026-03-03;1.25", want: "Rui|2026-03-02|438|||\nRui|2026-03-03|75|||"},
		{name: "an absence", file: "Nome;Data;Horas\nRui;2026-03-02;F\nRui;2026-03-03;Férias\nRui;2026-03-04;8", want: "Rui|2026-03-04|480|||"},
		{name: "a grid of a month's days", file: "Dezembro\nNome;Obra;14/12;15/12;16/12;Total\nRui;Casa;8;8;8;24", want: "refused: This timesheet has a column for each day…"},
		{name: "a grid", file: "Colaborador;21/12/2026;22/12/2026;23/12/2026\nRui;8;8;4", want: "refused: This timesheet has a column for each day…"},
		{name: "a summary by project", file: "Client,Project,Registered time\nAna,Casa,40:00:00", want: "wrong 1: No column holds the dates…"},
		{name: "a summary", file: "User,Project,Duration\nRui,Casa,40:00:00", want: "wrong 1: No column holds the dates…"},
	})
}
