package search_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/search/searchtest"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

// firstMatches returns the name of each line's best item, or "".
func firstMatches(items []searchtest.Item, lines ...search.Line) (names []string) {
	for _, matches := range indexOfItems(items).Match(lines) {
		name := ""
		if len(matches) > 0 {
			name = items[numberOf(matches[0].ID)].Name
		}
		names = append(names, name)
	}
	return names
}

func TestBillsFindTheirItems(t *testing.T) {
	for name, mostMissed := range map[string]int{"bill": 0, "tuning": 0, "fresh": 0, "second": 0, "reworded": 2, "unseen": 4, "unseen_third": 5} {
		trade := cmp.Or(map[string]string{"reworded": "other_trade", "unseen_third": "third_trade"}[name], "trade")
		bill, items := searchtest.Bill(name), searchtest.BuilderOf(trade, 5000)
		lines := make([]search.Line, len(bill))
		for i, line := range bill {
			lines[i] = search.Line{Title: line.Title, Unit: model.UsualUnit(line.Unit)}
		}
		var missed []string
		for i, got := range firstMatches(items, lines...) {
			if bill[i].Item == "" {
				assert.Equal(t, bill[i].Title, got, "")
			} else if got != bill[i].Item {
				missed = append(missed, bill[i].Title+" → "+got)
			}
		}
		if len(missed) > mostMissed {
			t.Errorf("%s: %d lines miss their item: %q", name, len(missed), missed)
		}
	}
}

func TestWhatRulesAMatchOut(t *testing.T) {
	items := []searchtest.Item{
		{Name: "Assentamento de azulejo", Unit: "m2"}, {Name: "Remoção de rodapé", Unit: "ml"},
		{Name: "Cabo XV 2,5 mm2", Unit: "m"}, {Name: "Impermeabilização"}, {Name: "Tomada de TV"}, {Name: "Ponto de água"},
	}
	for line, want := range map[search.Line]string{
		{Title: "Assentamento de azulejos", Unit: "m2"}:                "Assentamento de azulejo",
		{Title: "Assentamento de azulejos"}:                            "Assentamento de azulejo",
		{Title: "Assentamento de azulejos", Unit: "m3"}:                "",
		{Title: "Remoção de azulejos"}:                                 "",
		{Title: "Fornecimento e aplicação de rodapé"}:                  "",
		{Title: "Arranque de rodapés", Unit: "m"}:                      "Remoção de rodapé",
		{Title: "Cabo XV 2.5"}:                                         "Cabo XV 2,5 mm2",
		{Title: "Cabo XV 25 mm2"}:                                      "",
		{Title: "Impermiabilização", Unit: "m2"}:                       "Impermeabilização",
		{Title: "Floreira, incluindo impermeabilização"}:               "",
		{Title: "Floreira", Detail: "Com impermeabilização"}:           "",
		{Detail: "Impermeabilização de floreiras, conforme o projeto"}: "Impermeabilização",
		{Title: "Tomadas schuko"}:                                      "",
		{Title: "Pontos de esgoto"}:                                    "",
		{}:                                                             "",
	} {
		assert.Equal(t, line.Title+line.Detail, firstMatches(items, line), []string{want})
	}
}

func TestRivalQualitiesAndUpkeepRuleAMatchOut(t *testing.T) {
	const walls, window, door, gutter = "Pintura de paredes interiores", "Janela de alumínio com corte térmico", "Porta interior de madeira", "Caleira em zinco"
	items := []searchtest.Item{{Name: walls}, {Name: window}, {Name: door}, {Name: gutter}, {Name: "Reparação de estores"}, {Name: "Placa EPS"}, {Name: "Pedreiro"}}
	for title, want := range map[string]string{
		"Pintura de paredes exteriores com tinta acrílica":           "",
		"Fornecimento e montagem de janela em PVC com corte térmico": "",
		"Janela em PVC com corte térmico, incluindo aro de alumínio": "",
		"Pintura de porta interior de madeira":                       "",
		"Execução de envernizamento de porta interior de madeira":    "",
		"Limpeza e desentupimento de caleira em zinco existente":     "",
		"Repintura de paredes internas":                              walls,
		"Pintura de paredes interiores e exteriores":                 walls,
		"Limpeza e pintura de paredes interiores":                    walls,
		"Janela com corte térmico":                                   window,
		"Porta interior de madeira para pintar, com puxador inox":    door,
		"Caleira, incluindo suportes em inox":                        gutter,
		"Conserto de estores":                                        "Reparação de estores",
		"Placas de esferovite":                                       "Placa EPS",
		"Trolha":                                                     "Pedreiro",
	} {
		assert.Equal(t, title, firstMatches(items, search.Line{Title: title}), []string{want})
	}
}

func TestALengthMatchesInAnyUnit(t *testing.T) {
	var items []searchtest.Item
	for name := range strings.SplitSeq("Alvenaria de tijolo 11 cm;Alvenaria de tijolo 15 cm;Capoto EPS 60 mm;Capoto EPS 80 mm;Betonilha 5 cm;Base de duche 80x80;Base de duche 80x120", ";") {
		items = append(items, searchtest.Item{Name: name})
	}
	for title, want := range map[string]string{
		"Alvenaria de tijolo com 0,15 m de espessura": "Alvenaria de tijolo 15 cm",
		"Alvenaria de tijolo com 0,22 m de espessura": "",
		"Sistema ETICS com EPS de 8 cm":               "Capoto EPS 80 mm",
		"Sistema ETICS com EPS de 0,06m":              "Capoto EPS 60 mm",
		"Betonilha com 50 mm":                         "Betonilha 5 cm",
		"Betonilha com 50 cm":                         "",
		"Base de duche 1,20x0,80":                     "Base de duche 80x120",
		"Base de duche 800x800":                       "Base de duche 80x80",
		"Base de duche 0.8 x 0.8 m":                   "Base de duche 80x80",
	} {
		assert.Equal(t, title, firstMatches(items, search.Line{Title: title}), []string{want})
	}
}

func TestAnotherVarietyScoresUnder70(t *testing.T) {
	const plain, wet, footings = "Teto falso em gesso cartonado", "Teto falso em gesso cartonado hidrófugo", "Betão armado C25/30 em sapatas"
	items := []searchtest.Item{
		{Name: plain}, {Name: wet}, {Name: footings}, {Name: "Betão armado C25/30 em pilares"}, {Name: "Sanita suspensa"}, {Name: "Remoção de sanita"},
		{Name: "Alvenaria de tijolo 15 cm"}, {Name: "Cabo sem halogéneos"}, {Name: "Pintura de fachadas"}, {Name: "Assentamento de azulejo"},
	}
	type best struct {
		Name string
		Sure bool
	}
	for line, want := range map[search.Line]best{
		{Title: "Tecto falso em pladur não hidrófugo"}:                         {plain, true},
		{Title: "Tecto falso em pladur hidrófugo"}:                             {wet, true},
		{Title: "Tecto falso em gesso cartonado corta-fogo"}:                   {plain, false},
		{Title: "Cabo sem halogéneos"}:                                         {"Cabo sem halogéneos", true},
		{Title: "Betão armado C25/30 em fundações"}:                            {footings, true},
		{Title: "Betão armado C25/30 em vigas"}:                                {"Betão armado C25/30 em pilares", false},
		{Title: "Assentamento de sanita suspensa fornecida pelo dono de obra"}: {"Sanita suspensa", false},
		{Title: "Alvenaria dupla de tijolo 15+11 com caixa de ar"}:             {"Alvenaria de tijolo 15 cm", false},
		{Title: "Pintura de paredes exteriores"}:                               {"Pintura de fachadas", true},
		{Title: "Revestimento de paredes com azulejo"}:                         {"Assentamento de azulejo", true},
		{Title: plain, Removal: true}:                                          {plain, false},
		{Title: "Sanita suspensa", Removal: true}:                              {"Remoção de sanita", true},
		{Title: "Montagem de sanita suspensa", Removal: true}:                  {"Sanita suspensa", true},
	} {
		for _, matches := range indexOfItems(items).Match([]search.Line{line}) {
			var got best
			if len(matches) > 0 {
				got = best{items[numberOf(matches[0].ID)].Name, matches[0].Score >= 70}
			}
			assert.Equal(t, line.Title, got, want)
		}
	}
	for heading, want := range map[string]bool{"DEMOLIÇÕES": true, "Cap. 2 - Trabalhos de demolição": true, "Capítulo II: Remoções": true, "Tetos": false, "Estaleiro e demolições": false} {
		assert.Equal(t, heading, search.IsRemoval(heading), want)
	}
}

func TestALineThatSaysLessIsOfferedAVarietyToCheck(t *testing.T) {
	const render, toilet, fittings, carting = "Reboco areado exterior", "Sanita compacta", "Remoção de loiças sanitárias", "Transporte de entulho a vazadouro"
	items := []searchtest.Item{
		{Name: render}, {Name: toilet}, {Name: fittings}, {Name: carting}, {Name: "Cal hidráulica NHL saco", Type: "materials"}, {Name: "Demolição de revestimentos"},
	}
	for title, want := range map[string]string{
		"Reboco tradicional":                render,
		"Reboco interior":                   "",
		"Reboco desumidificante":            "",
		"Sanita completa com autoclismo":    toilet,
		"Demolição de revestimentos":        "Demolição de revestimentos",
		"Cal tradicional":                   "",
		"Desmontagem de lavatório":          fittings,
		"Remoção de entulho para vazadouro": carting,
	} {
		assert.Equal(t, title, firstMatches(items, search.Line{Title: title}), []string{want})
	}
}

func TestARareThingAloneFindsItsFewServices(t *testing.T) {
	items := []searchtest.Item{{Name: "Radiador de alumínio", Unit: "un"}, {Name: "Linóleo em rolo", Unit: "m2"}, {Name: "Pavimento vinílico", Unit: "m2"}}
	for line, want := range map[search.Line]string{
		{Title: "Radiadores de aquecimento central", Unit: "un"}: "Radiador de alumínio",
		{Title: "Radiadores de aquecimento central"}:             "",
		{Title: "Radiadores em ferro fundido", Unit: "un"}:       "",
		{Title: "Pavimento em linóleo de 2,5 mm", Unit: "m2"}:    "Linóleo em rolo",
		{Title: "Pavimento desportivo em borracha", Unit: "m2"}:  "",
	} {
		assert.Equal(t, line.Title, firstMatches(items, line), []string{want})
	}
}

func TestALineThatDescribesAThingFindsItsName(t *testing.T) {
	const screed, screen, lime, chases, slab = "Betonilha", "Resguardo de duche", "Caiação de paredes", "Abertura e tapamento de roços", "Demolição de laje"
	items := []searchtest.Item{{Name: screed}, {Name: screen}, {Name: lime}, {Name: chases}, {Name: slab}, {Name: "Ponto de gás"}, {Name: "Aluguer de betoneira"}}
	for title, want := range map[string]string{
		"Camada de regularização em argamassa de cimento":  screed,
		"Divisória fixa de chuveiro":                       screen,
		"Divisória de vidro fosco entre quarto e chuveiro": "",
		"Divisória fixa, incluindo chuveiro":               "",
		"Pintura a leite de cal":                           lime,
		"Pintura de paredes":                               "",
		"Roços para instalações técnicas":                  chases,
		"Corte e demolição de laje":                        slab,
		"Biombo de chuveiro":                               screen,
		"Ligação à rede pública de gás":                    "",
		"Alimentação de gás ao fogão":                      "Ponto de gás",
		"Betoneira de 180 litros a gasóleo, basculante":    "Aluguer de betoneira",
	} {
		assert.Equal(t, title, firstMatches(items, search.Line{Title: title}), []string{want})
	}
}
