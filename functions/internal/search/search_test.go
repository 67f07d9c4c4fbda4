package search_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/search/searchtest"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

// named makes an entry whose id is its name.
func named(name string, standing search.Standing) search.Entry {
	return search.Entry{ID: name, Version: 1, Class: search.Class{Standing: standing}, Terms: search.Terms{}.Name(name)}
}

func indexOfNames(names ...string) *search.Index {
	var entries []search.Entry
	for _, name := range names {
		entries = append(entries, named(name, search.Plentiful))
	}
	return indexOf(entries...)
}

func TestWhatFindsAName(t *testing.T) {
	for name, queries := range map[string][]string{
		"Tubo PVC Ø110":          {"tubo 110", "⌀110", "ø 110", "110mm", "DN110", "pvc tub", "tubos de pvc", "tubopvc", "tbuo", "tubo 11 cm", "tubo pcv"},
		"Placa 12,5 mm":          {"12,5mm", "12.5 mm", "placa 12,50"},
		"Azulejo 20 x 20":        {"20x20", "20×20", "20 X 20 cm", "20*20"},
		"Mosaico 30cmx60cm":      {"30x60", "60 x 30"},
		"Cabo XV 3G1,5":          {"cabo 1,5", "3x1.5", "3g1,5"},
		"Cabo 2,5 mm²":           {"2.5mm2", "cabos 2,5"},
		`Joelho 1/2"`:            {"joelho 1/2", "joelho ½"},
		`Curva 1.1/4"`:           {"curva 1 1/4", "curva 1¼"},
		"Depósito 1.000 L":       {"deposito 1000l"},
		"Teto falso":             {"tecto falso", "TETOS FALSOS", "tect", "falsos tectos"},
		"Quadro eléctrico":       {"quadro elétrico", "eletr", "elec", "quadros electricos", "eletrica"},
		"Rodapé lacado":          {"rodapés", "roda pé", "rodapes lacados", "rodapé lacada", "rodaep"},
		"REDUCAO LATAO":          {"reduções", "redução em latão"},
		"Painéis e perfis azuis": {"painel perfil azul"},
		"Tubagem interior":       {"tubagens interiores"},
		"Søren Ødegaard":         {"soren odegaard"},
		"J.M.F. Materiais, S.A.": {"JMF", "jmf sa", "J. M. F.", "j.m.f"},
		"Tubo PVC":               {"tubo p.v.c."},
		"Capoto EPS 60 mm":       {"capoto 6cm", "capoto 0,06 m"},
		"Base de duche 80x120":   {"base 1,20x0,80"},
		"Pá":                     {"pás"},
		"Tê":                     {"tês"},
		"DE":                     {"de"},
		"Ремонт кухни":           {"кухн"},
	} {
		index := indexOfNames(name, "Outra coisa 7")
		for _, query := range queries {
			assert.Equal(t, query, find(index, query), []string{name})
		}
	}
}

func TestSizesAreValues(t *testing.T) {
	for query, others := range map[string][]string{
		"cabo 2,5":   {"Cabo 25 mm2", "Cabo 2 x 5", "Cabo 12,5", "Cabo 2,55"},
		"cabo 25":    {"Cabo 2,5", "Cabo 250"},
		"cabo 2":     {"Cabo 4 mm2", "Cabo 2,5"},
		"joelho 1/2": {"Joelho DN 125", "Joelho 12", "Joelho 1 x 2"},
		"20x20":      {"Azulejo 20x30", "Azulejo 200x20"},
		"placa 6 cm": {"Placa 80 mm", "Placa 600 mm2"},
		"tubo 110":   {"Tubo 1100", "Tubo 111"},
	} {
		assert.Equal(t, query, find(indexOfNames(others...), query), nil)
	}
}

func TestTheBestComesFirst(t *testing.T) {
	for query, names := range map[string][]string{
		"cabo cobre 1,5": {"Cabo de cobre flexível, classe 5, secção 1,5 mm2", "Terminal de cobre para cabo 1,5"},
		"joelho 1/2":     {`Joelho latão roscado 1/2"`, `Joelho 1 1/2"`},
		"joelho 1 1/2":   {`Joelho latão roscado 1 1/2"`, `Joelho 1" x 1/2"`},
		"porta":          {"Porta interior lacada", "Puxador de porta", "Portão"},
		"tubo pvc":       {"Tubo PVC 50", "Tubo PVC 50 reforçado", "Cola para tubo PVC"},
		"Luva de PVC":    {"Luva de PVC", "Luvas PVC", "Luva PVC 20"},
		"Redução 32x40":  {"Redução 32x40", "Redução 40x32"},
		"tubo 50 mm":     {"Tubo rígido 50 mm", "Tubo 50 m"},
	} {
		assert.Equal(t, query, find(indexOfNames(names...), query), names)
	}
}

func TestATypoCountsOnlyWhenNothingElseFits(t *testing.T) {
	index := indexOfNames("Tubo PVC", "Cubo PVC", "Cubo inox")
	assert.Equal(t, "as typed", find(index, "tubo pvc"), []string{"Tubo PVC"})
	assert.Equal(t, "one slip", find(index, "tubo inox"), []string{"Cubo inox"})
	assert.Equal(t, "never two", find(index, "tubo pcv"), []string{"Tubo PVC"})
}

func TestTheTradesSynonymsFindEachOther(t *testing.T) {
	index := indexOfNames("Placa gesso cartonado", "Gesso em pó", "Vidro laminado", "Sanita suspensa")
	assert.Equal(t, "a word for a phrase", find(index, "pladur"), []string{"Placa gesso cartonado"})
	assert.Equal(t, "a phrase for a word", find(index, "bacia de retrete"), []string{"Sanita suspensa"})
}

func TestTheNearestAreMarkedPartial(t *testing.T) {
	index := indexOfNames("Torneira de cozinha", "Torneira de jardim", "Tinta azul", "Sanita")
	hits := firstPage(index, "torneira cozinha azul")
	assert.Equal(t, "hits", len(hits), 3)
	assert.Equal(t, "first", []any{hits[0].ID, hits[0].Fit}, []any{"Torneira de cozinha", search.Partial})
	assert.Equal(t, "no word at all", firstPage(index, "piscina de luxo"), nil)
}

func TestNumbersAreFoundWithOrWithoutACountry(t *testing.T) {
	var none search.Terms
	for _, c := range []struct {
		terms   search.Terms
		queries string
	}{
		{none.Phone("+33 1 99 00 00 01"), "0033199000001, +33199000001, 01 99 00 00 01, 199000001, 33 199 000 001"},
		{none.Phone("01 99 00 00 01"), "+33 1 99 00 00 01, 0199000001"},
		{none.Phone("912345678 ou 210000001"), "+351 912 345 678, 00351912345678, 351912345678, 91 234 56 78, 912 34, +351 912, 210 000 001"},
		{none.Phone("+44 (0)20 7946 0000"), "020 7946 0000, +442079460000"},
		{none.Phone("+1 202 555 0100"), "(202) 555-0100"},
		{none.TaxNumber("ESB00000000"), "B00000000, es b-00.000.000"},
		{none.TaxNumber("B00000000"), "ESB00000000"},
		{none.TaxNumber("123456789"), "PT 123 456 789, 123 456, 123.456.789"},
		{none.TaxNumber("BE0123456749"), "0123456749, 0123.456.749"},
		{none.TaxNumber("FR12345678901"), "12345678901"},
		{none.Code("ORC-2027-0013"), "13, orc 13, orc13, 2027/13, ORC 2027 013, orc20270013, orc-2027"},
		{none.Code("01.02.003"), "0102003, 01.02, 01 02 003"},
		{none.Email("joao.araujo@client.example"), "Joao.Araujo@client.example, joaoaraujo, araujo"},
	} {
		index := indexOf(search.Entry{ID: "it", Version: 1, Terms: c.terms})
		for query := range strings.SplitSeq(c.queries, ", ") {
			assert.Equal(t, query, find(index, query), []string{"it"})
		}
		assert.Equal(t, "another number", find(index, "912345679"), nil)
	}
}

func TestACustomerIsNeverBuried(t *testing.T) {
	entries := []search.Entry{named("António Carvalho", search.Foremost)}
	for i := range 300 {
		entries = append(entries, named("Carvalho aplainado "+strconv.Itoa(i), search.Plentiful))
	}
	assert.Equal(t, "first", find(indexOf(entries...), "carvalho")[0], "António Carvalho")
	for i := range 100 {
		exact := named("Carvalho", search.Plentiful)
		exact.ID = strconv.Itoa(i)
		entries = append(entries, exact)
	}
	assert.Equal(t, "place among exact names", slices.Index(find(indexOf(entries...), "carvalho"), "António Carvalho"), 3)
}

func TestARecordIsFoundByItsOwnersPresentName(t *testing.T) {
	customer := search.Entry{ID: "c", Version: 1, Class: search.Class{Standing: search.Foremost}, Terms: search.Terms{}.Name("Ana Rocha").Text("Braga")}
	index := indexOf(search.Entry{ID: "d", Version: 1, Terms: search.Terms{}.Name("Cozinha").Of("c")}, customer)
	assert.Equal(t, "by name", find(index, "rocha"), []string{"c", "d"})
	assert.Equal(t, "with its own word", find(index, "cozinha rocha"), []string{"d"})
	assert.Equal(t, "not by other text", find(index, "braga"), []string{"c"})

	customer.Version, customer.Terms = 2, search.Terms{}.Name("Ana Lopes")
	index.Absorb(search.Build([]search.Entry{customer})...)
	assert.Equal(t, "the former name", find(index, "rocha"), nil)
	assert.Equal(t, "owner", firstPage(index, "lopes cozinha")[0].Owner, "Ana Lopes")
}

func TestPagesGiveEachRecordOnce(t *testing.T) {
	index := indexOfItems(searchtest.Fittings(1440))
	request := search.Request{Query: search.Parse("tubo"), Keep: everything, Limit: 7}
	seen := map[string]int{}
	for page := index.Search(request); ; page = index.Search(request) {
		for _, hit := range page.Hits {
			seen[hit.ID]++
			request.After = &hit.Place
		}
		if !page.More {
			break
		}
		index.Absorb(search.Build([]search.Entry{named("Curva "+request.After.ID, search.Plentiful)})...)
	}
	assert.Equal(t, "records", len(seen), 180)
	for id, times := range seen {
		assert.Equal(t, id, times, 1)
	}
}

func FuzzAnyNameIsFoundByItself(f *testing.F) {
	for _, seed := range []string{"1,2.3/4x", "½ x ¼", "a\xffb", "1.1/2.3", "x 1 x", "3g1,5mm2x4", "0,0", "1 1/2 x 3/4", "ﬁ ㎡", "1.,2", "00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		entry := named(name, search.Plentiful)
		entry.ID = "it"
		segment := assert.Must(search.DecodeSegment(search.Build([]search.Entry{entry})[0].Encode()))(t)
		index := search.NewIndex()
		index.Absorb(segment)
		if !search.Parse(name).Empty() {
			assert.Equal(t, name, find(index, name), []string{"it"})
		}
		for _, matches := range index.Match([]search.Line{{Title: name}}) {
			if len(matches) > 1 {
				t.Errorf("%d matches in a catalog of one", len(matches))
			}
		}
	})
}

func TestAnAddressAndAShortCodeFindTheirRecord(t *testing.T) {
	var none search.Terms
	index := indexOf(
		search.Entry{ID: "ana", Version: 1, Class: search.Class{Standing: search.Foremost}, Terms: none.Address(model.Address{Street: "Rua das Flores, 7", PostalCode: "4700-123"})},
		search.Entry{ID: "coded", Version: 1, Terms: none.Name("Areia").Code("A-007")}, named("Rodapé 7 cm", search.Ordinary))
	for query, want := range map[string][]string{"rua das flores": {"ana"}, "4700-123": {"ana"}, "A-7": {"coded", "Rodapé 7 cm"}} {
		assert.Equal(t, query, find(index, query), want)
	}
}
