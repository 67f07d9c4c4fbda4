package search

import (
	"strings"
	"sync"
)

// synonyms holds, a line each, what architects, suppliers and builders call one thing. It is model-written.
const synonyms = `
demolição, remoção, levantamento, desmontagem, desmonte, picagem, arranque, retirada, remover, demolir, arrancar, deitar abaixo, desmontar, picar, retirar, levantar, derrube
aplicação, assentamento, montagem, colocação, instalação, execução, construção, aplicar, assentar, montar, colocar, instalar, executar, colagem, fixação
reparação, arranjo, conserto, recuperação, restauro, reabilitação
substituição, troca
escavação, abertura de vala, abrir vala, escavar, abertura de caboucos
entulho, resíduos, escombros, rcd, produtos sobrantes
vazadouro, aterro licenciado, depósito autorizado, operador licenciado
betão, concreto
betonilha, contrapiso
cofragem, fôrma
varão, vergalhão
malhasol, malha eletrossoldada, rede eletrossoldada, tela soldada
tout venant, agregado britado, abge
brita, pedra britada
parede, alvenaria
divisória, tabique
reboco, emboço
estuque, gesso projetado
gesso cartonado, pladur, gesso laminado, drywall, gesso acartonado
teto falso, teto suspenso, forro
placa, chapa, painel
azulejo, revestimento cerâmico
mosaico, ladrilho, pavimento cerâmico, tijoleira
grés, porcelânico, porcelanato
pavimento, piso, chão
flutuante, laminado
soalho, assoalho
afagamento, raspagem, lixagem
envernizamento, verniz
cimento cola, argamassa colante
betume de juntas, betumação de juntas, rejunte
lancil, meio fio
capoto, cappotto, etics, isolamento térmico pelo exterior, isolamento térmico exterior, isolamento térmico etics
xps, poliestireno extrudido
eps, poliestireno expandido, esferovite, isopor
lã de rocha, lã mineral
tela asfáltica, membrana betuminosa, manta asfáltica, tela betuminosa
cobertura, telhado
caleira, algeroz, calha
tubo de queda, condutor pluvial
cumeeira, cume
janela, caixilharia, caixilho
estore, persiana
roupeiro, armário embutido
guarda, guarda corpos, gradeamento
bancada, tampo
móvel, armário
loiça sanitária, louça sanitária, aparelho sanitário, peça sanitária, equipamento sanitário
sanita, retrete, bacia de retrete, bacia sanitária, vaso sanitário
autoclismo, caixa de descarga
duche, chuveiro, ducha
base de duche, poliban, polibã
resguardo, cabine
torneira, misturadora, monocomando
lava loiça, lava louça, pia de cozinha
casa de banho, instalação sanitária, wc, banheiro
tubo, tubagem, tubulação, canalização, cano
joelho, cotovelo
união, luva
válvula de corte, válvula de seccionamento, torneira de segurança, passador
esgoto, águas residuais, saneamento
caixa de visita, câmara de visita, caixa de inspeção, câmara de inspeção
termoacumulador, cilindro, boiler
ar condicionado, split
pead, polietileno de alta densidade
inox, inoxidável
cabo, condutor, cablagem
ponto de luz, ponto de iluminação
luminária, armadura de iluminação, candeeiro
projetor, foco, downlight, spot
encastrar, embutir
videoporteiro, vídeo porteiro
roço, rasgo
interior, interno
exterior, externo
húmido, úmido
impermeabilização, impermeabilizante
primário, selador
pintura, pintar, repintura
pintura, tinta
fachada, parede exterior
fundação, sapata
preto, preta
falso, falsa
frio, fria
fino, fina
liso, lisa
fixo, fixa
servente, ajudante
canalizador, picheleiro, encanador
pedreiro, trolha
aluguer, locação, aluguel
betão de limpeza, betão pobre, betão de regularização, betão magro
cofragem, molde, taipal
armadura, varão
laje aligeirada, pavimento aligeirado, laje de vigotas, pavimento pré esforçado
abobadilha, bloco de aligeiramento
lintel, padieira, verga
viga de fundação, lintel de fundação, baldrame
massame, laje térrea, pavimento térreo
enrocamento, caixa de brita
aterro, enchimento de vala, reaterro
decapagem de terra vegetal, desmatação
muro de suporte, muro de contenção
dreno, drenagem
perimetral, periférico, perímetro
geotêxtil, geotêxtil não tecido, feltro
tapamento, fecho, tapar, refechamento
reboco, argamassa de revestimento, monomassa
salpisco, chapisco, crespido
barramento, emassamento, barrar
fissura, fenda, rachadela, fendilhação
autonivelante, auto nivelante, autoalisante
soalho, tábua corrida, réguas de madeira
macheado, macho fêmea
parquet, parquê, taco
vinílico, vinil, lvt
click, clique, encaixe
alcatifa, carpete
deck, estrado
calçada, calcetamento, cubo
vidraço, calcário
pavê, bloco de encaixe, pedra de chão
lancil, guia
betuminoso, asfalto, alcatrão
peitoril, parapeito
cobertor, degrau
capeamento, capeado, coroamento
pedra, cantaria
sanca, moldura de teto
lambril, lambrim, lambri
aro, guarnição, alizar
portada, veneziana
claraboia, janela de cobertura, janela de sótão, velux
portão, porta de garagem
motorizado, automático, automatismo, motor
corta fogo, resistente ao fogo
blindada, de alta segurança, de segurança
puxador, maçaneta, muleta
correr, deslizante
corrimão, passamão
metálico, ferro, aço
galvanizado, zincado
vedação, cerca, fecho do lote
malha solta, simples torção, malha elástica
sandwich, sanduíche
telhão, telha de cumeeira
rufo, remate de cobertura, remate de encontro
beirado, beiral
subtelha, sub telha, onduline
ripado, ripa, sarrafo
barreira de vapor, para vapor
acústico, fónico, insonorização
cortiça, aglomerado negro, icb
lavagem, limpeza
jato de água, água sob pressão, alta pressão, hidrolavagem
fachada, paramento exterior, alçado
esmalte, tinta de esmalte
tinta plástica, tinta aquosa, tinta de água
lavatório, lava mãos
urinol, mictório
resguardo, divisória de duche, divisória de chuveiro, painel de duche
toalheiro, seca toalhas, radiador de toalhas
ralo, sumidouro, sifão de pavimento, caixa sifonada
fossa, fossa séptica
depósito, reservatório, cisterna
bomba, eletrobomba
aqs, águas quentes sanitárias
esquentador, aquecedor de água
recuperador de calor, insert
chaminé, conduta de fumos
piso radiante, pavimento radiante, chão radiante
extrator, exaustor, ventilador
vmc, ventilação mecânica
fotovoltaico, solar elétrico
elétrodo de terra, piquet, vareta de terra, haste de aterramento
quadro elétrico, quadro de distribuição, quadro geral
interruptor, comutador
esteira, caminho de cabos, calha técnica
tubo corrugado, tubo anelado, eletroduto
campainha, besouro
detetor, sensor
anilha, arruela
primário, primer
relva, relvado, grama
terra vegetal, terra viva
rega, irrigação
tapume, vedação provisória
contentor, caçamba
retroescavadora, retro
dois, duas, duplo, dupla, 2
três, 3
quatro, 4
tomada schuko, tomada elétrica, tomada de corrente, tomada monofásica
rj45, rede de dados, informática
tv, televisão, coaxial
corte térmico, rutura térmica, rpt
mobiliário, móvel
miniescavadora, mini giratória
extrator, ventoinha
fumo, incêndio
fita, perfil led
epóxi, epoxídica, resina
extrator, extração
painel fotovoltaico, módulo fotovoltaico, módulo solar
quartzo, silestone, compac, aglomerado de quartzo
motorizado, elétrico
interruptor simples, interruptor unipolar
limpeza final, limpeza geral, limpeza de fim de obra
abate, corte de árvore
carotagem, caroteadora, furo, furação
betão leve, argila expandida, leca, betão celular
enchimento, camada de forma
tijolo de vidro, bloco de vidro
refechamento, refechar
forra, revestimento de parede com placas, contraparede
amovível, modular, desmontável, registável
caruncho, xilófago, inseticida
madeira, madeiramento
canal de drenagem, caleira de pavimento, canalete
máquina, mecânico
emergência, iluminação de segurança
químico, portátil
carpinteiro, oficial de carpintaria
serralheiro, oficial de serralharia
pintor, oficial de pintura
eletricista, oficial de eletricidade`

// kinds holds, a line each, a general name and then things that it covers. Only a line's word stands for an item's.
const kinds = `
loiça sanitária: sanita, lavatório, bidé, urinol
zona húmida: casa de banho, instalação sanitária, wc, balneário, cozinha
fachada: exterior, empena
fundação: cabouco, ensoleiramento
pavimento: soalho, taco, parquet, mosaico, ladrilho, alcatifa, flutuante, tijoleira
terraço: cobertura plana, varanda
gradeamento: grade, guarda metálica
pedra: granito, mármore, calcário, xisto
cerâmica: azulejo, mosaico, ladrilho, grés
taco: soalho, parquet
transporte: remoção de entulho, remoção de resíduos, carga`

// mildWords describe a thing without making it another.
const mildWords = `tradicional normal corrente comum standard convencional habitual simples liso fino branco plástico aquoso acrílico
	interior interno exterior externo térmico elétrico cerâmico manual mecânico quantidade definir escolha escolher diverso vário
	primeira qualidade final acabamento acabado demão moradia edifício habitação fração apartamento quarto sala local`

// broadWords each cover things too unlike to stand for one another.
const broadWords = `pavimento piso parede alvenaria muro teto cobertura laje betão isolamento impermeabilização pintura porta portão janela vidro guarda
	ponto tomada quadro cabo tubo rede caixa painel placa chapa bloco móvel bomba válvula detetor sensor ar água gás aluguer abertura transporte
	estrutura ligação tratamento proteção limpeza reparação substituição ensaio projeto certificação`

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

func (t token) stem() string {
	if t.kind != word {
		return t.text
	}
	return stemOf(baseForm(t.text))
}

var tradeWords = sync.OnceValue(func() thesaurus {
	t := thesaurus{phrases: map[string][]phrase{}, narrow: map[string][]phrase{}, senses: map[string]sense{}, traits: new(readTraits()), dismantling: stemsOf("desmontagem")[0]}
	t.supplying, t.owners = stemsOf("fornecida")[0], stemsOf("dono cliente proprietário")
	t.covering, t.surfaces = stemsOf("revestimento")[0], stemsOf("parede teto")
	t.rubble = stemsOf("entulho resíduos escombros")
	groups := strings.Split(strings.TrimSpace(synonyms), "\n")
	for _, group := range groups {
		var alike [][]string
		for member := range strings.SplitSeq(group, ",") {
			alike = append(alike, stemsOf(member))
		}
		for _, stems := range alike {
			t.phrases[stems[0]] = append(t.phrases[stems[0]], phrase{stems, alike})
		}
	}
	for kind := range strings.SplitSeq(strings.TrimSpace(kinds), "\n") {
		general, covered, _ := strings.Cut(kind, ":")
		for member := range strings.SplitSeq(covered, ",") {
			stems := stemsOf(member)
			t.narrow[stems[0]] = append(t.narrow[stems[0]], phrase{stems, [][]string{stemsOf(general)}})
		}
	}
	t.mild, t.broad = setOf(strings.Join(stemsOf(mildWords), " ")), setOf(strings.Join(stemsOf(broadWords), " "))
	for is, words := range map[sense]string{
		removing:   groups[0],
		installing: groups[1],
		vague:      "revestimento sistema conjunto kit vão elemento paramento zona geral camada equipamento",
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
