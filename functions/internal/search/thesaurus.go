package search

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

var (
	//go:embed trade/synonyms.txt
	synonyms string
	//go:embed trade/kinds.txt
	kinds string
)

// mildWords describe a thing without making it another.
const mildWords = `tradicional normal corrente comum standard convencional habitual simples liso fino branco plástico aquoso acrílico
	interior interno exterior externo térmico elétrico cerâmico manual mecânico quantidade definir escolha escolher diverso vário
	primeira qualidade final acabamento acabado demão moradia edifício habitação fração apartamento quarto sala local`

// broadWords each cover things too unlike to stand for one another.
const broadWords = `pavimento piso parede alvenaria muro teto cobertura laje betão isolamento impermeabilização pintura porta portão janela vidro guarda
	ponto tomada quadro cabo tubo rede caixa painel placa chapa bloco móvel bomba válvula detetor sensor ar água gás aluguer abertura transporte
	estrutura ligação tratamento proteção limpeza reparação substituição ensaio projeto certificação`

// carrierWords open a name whose later words are the particular ones, which a bill may give alone: "Pavimento em linóleo".
const carrierWords = "pavimento piso parede aluguer base rede isolamento estrutura"

// interchangeableWords may take one another's place in a phrase: "piso térreo" is "pavimento térreo". Commas part the groups.
const interchangeableWords = `pavimento piso chão, parede paramento, tubo tubagem canalização, placa painel chapa, tela membrana manta, duche chuveiro,
	loiça louça, rede malha, caixa câmara, cobertura telhado, esgoto saneamento, exterior externo, interior interno, betuminosa asfáltica`

// sense is the part that a word plays in a line or a name.
type sense uint8

const (
	// thing words say what is priced.
	thing sense = iota
	// removing and installing say what is done to it.
	removing
	installing
	// vague words stand before the thing in many lines, as in "sistema de rega".
	vague
	// padding stands in bills whatever they price.
	padding
	// aside opens the part of a line that lists what else the price covers.
	aside
	// denying words rule out the next, as in "sem aro".
	denying
)

// thesaurus holds the trade's words by their stems.
type thesaurus struct {
	// phrases are listed under their first stem.
	// narrow ones mean the general name that is their alike, and not the reverse.
	phrases, narrow map[string][]phrase
	senses          map[string]sense
	traits          *traitWords
	mild, broad     map[string]bool
	carriers        map[string]bool
	// interchangeable lists, for a stem, those that may take its place in a phrase.
	interchangeable map[string][]string
	// cutting, before a word for removing, is a part of that work.
	cutting string
	// dismantling is the stem that, after a word for installing, removes nothing that was there.
	dismantling string
	// supplying followed by one of owners says that the customer brings the goods.
	supplying string
	owners    []string
	// covering makes vague the one of surfaces that follows it, as in "revestimento de paredes com azulejo".
	covering string
	surfaces []string
	rubble   []string
}

type phrase struct {
	stems []string
	// alike are all the phrases that mean the same.
	alike [][]string
}

func stemsOf(text string) (stems []string) {
	for _, t := range tokenize(nil, fold(text)) {
		if !isFiller(t.text) {
			stems = append(stems, t.stem())
		}
	}
	return stems
}

// withSynonyms returns a phrase and those that mean the same.
func (t *thesaurus) withSynonyms(stems []string) [][]string {
	for _, p := range t.phrases[stems[0]] {
		if slices.Equal(p.stems, stems) {
			return p.alike
		}
	}
	return [][]string{stems}
}

// entriesOf returns the lines of a word list, without its headings.
func entriesOf(list string) []string {
	return slices.DeleteFunc(strings.Split(list, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" || line[0] == '#' })
}

func phrasesOf(entry string) (phrases [][]string) {
	for member := range strings.SplitSeq(entry, ",") {
		phrases = append(phrases, stemsOf(member))
	}
	return phrases
}

func (t token) stem() string {
	if t.kind != word {
		return t.text
	}
	return stemOf(baseForm(t.text))
}

var tradeWords = sync.OnceValue(func() thesaurus {
	t := thesaurus{phrases: map[string][]phrase{}, narrow: map[string][]phrase{}, senses: map[string]sense{}, interchangeable: map[string][]string{}, traits: new(readTraits()), dismantling: stemsOf("desmontagem")[0]}
	t.supplying, t.owners = stemsOf("fornecida")[0], stemsOf("dono cliente proprietário")
	t.covering, t.surfaces = stemsOf("revestimento")[0], stemsOf("parede teto pavimento piso")
	t.rubble = stemsOf("entulho resíduos escombros")
	for _, group := range entriesOf(synonyms) {
		alike := phrasesOf(group)
		for _, stems := range alike {
			t.phrases[stems[0]] = append(t.phrases[stems[0]], phrase{stems, alike})
		}
	}
	for _, kind := range entriesOf(kinds) {
		general, covered, _ := strings.Cut(kind, ":")
		alike := t.withSynonyms(stemsOf(general))
		for _, stems := range phrasesOf(covered) {
			t.narrow[stems[0]] = append(t.narrow[stems[0]], phrase{stems, alike})
		}
	}
	for is, word := range map[sense]string{removing: "demolição", installing: "aplicação"} {
		for _, stem := range slices.Concat(t.phrases[stemsOf(word)[0]][0].alike...) {
			t.senses[stem] = is
		}
	}
	for group := range strings.SplitSeq(interchangeableWords, ",") {
		stems := stemsOf(group)
		for _, stem := range stems {
			t.interchangeable[stem] = stems
		}
	}
	t.cutting, t.carriers = stemsOf("corte")[0], setOf(strings.Join(stemsOf(carrierWords), " "))
	t.mild, t.broad = setOf(strings.Join(stemsOf(mildWords), " ")), setOf(strings.Join(stemsOf(broadWords), " "))
	for is, words := range map[sense]string{
		vague: "revestimento sistema conjunto kit vão elemento paramento zona geral camada equipamento material produto pano régua solução unidade cartucho",
		padding: `fornecimento tipo existente novo nova completo equivalente similar marca modelo ref referência trabalho serviço
			necessário respetivo espessura dimensões diâmetro dn cor mão obra mm cm m m2 m3 mm2 ml kg un`,
		denying: "não sem",
		aside:   "incluindo incl inclui inclusive excluindo conforme segundo acordo tudo",
	} {
		for _, stem := range stemsOf(words) {
			t.senses[stem] = is
		}
	}
	return t
})
