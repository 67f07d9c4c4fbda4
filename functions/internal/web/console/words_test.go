package console

import (
	"testing"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
)

func TestMessagesAreRewordedForPeople(t *testing.T) {
	for message, want := range map[string]string{
		"Defina primeiro customerId.":                                                              "Defina primeiro «Cliente».",
		"tem de ser depois de start.":                                                              "tem de ser depois de «Início».",
		"nenhum contacto (veja list_contacts) serve. Use search_global.":                           "nenhum contacto serve.",
		"resulta das medições. Envie measurements: null com a quantidade.":                         "resulta das medições.",
		"Falhou. Repita com a mesma idempotencyKey. Ou espere.":                                    "Falhou. Ou espere.",
		`Rui (abcdefghijklmnopqrst) está em "start iPhone", de 2027-03-01 a 2027-03-02T08:30:00Z.`: `Rui está em "start iPhone", de 01/03/2027 a 02/03/2027, 08:30.`,
		"Estas linhas não têm preço: 1.2 iPhone, nome@example.com.":                                "Estas linhas não têm preço: 1.2 iPhone, nome@example.com.",
	} {
		if got := plain(message, i18n.Portuguese); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got, want := plain("Give start and end, or clear breakMinutes.", i18n.English), "Give start and end, or clear “Break, in minutes”."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryFieldAndValueThatAPersonSetsHasALabel(t *testing.T) {
	for _, kind := range sections() {
		var check func([]field)
		check = func(fields []field) {
			for _, f := range fields {
				for _, code := range append([]string{f.Name}, f.Values...) {
					if !hasLabel(kind.About, code) && (code != f.Name || f.refers == nil) {
						t.Errorf("%s: %q has no label", kind.Name, code)
					}
				}
				check(f.columns)
			}
		}
		if check(kind.filters); kind.create != nil || kind.update != nil {
			check(inputs(kind.fields))
		}
	}
}

func TestTypedNumbersAreReadAsTheLanguageWritesThem(t *testing.T) {
	for typed, want := range map[string]string{"1,250": "1.250", "12,5 €": "12,5", "−3": "-3", "1.250,00": "1.250,00", "0.125": "0.125", "1.250": ""} {
		got, problem := readNumber(typed, i18n.Portuguese)
		if (problem != nil) != (want == "") || (problem == nil && got != want) {
			t.Errorf("%q gave %q, %v", typed, got, problem)
		}
	}
}

func TestTheProductsOwnNamesAreTranslated(t *testing.T) {
	for want, actor := range map[string]model.Actor{
		"Assistente local": {Name: "Local assistant", Kind: model.ActorLocal}, "Chave de API": {Name: "API key", Kind: model.ActorAPIKey},
		"Linha de comandos": {Kind: model.ActorOperator}, "Codex": {Name: "Codex", Kind: model.ActorAPIKey},
	} {
		if got := actorName(actor, i18n.Portuguese); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
