package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/search"
)

// vocabulary has a line for each concept that headers speak of: its name, then
// its other words in Portuguese, Spanish and English. A phrase is written as
// one word. A plural needs no entry. The words after "-" mean nothing, and
// those after "unread" mean something that no field holds.
const vocabulary = `
- de do da dos das del la el o a e y em en of the per por and in s eur euro usd gbp brl rs r semiva siva siniva exclvat exvat excludingvat withoutvat beforevat
unread peso weight stock estoque existencia minimo maximo max marca brand fabricante manufacturer fax pager url link web website imagem image foto photo
unread prefix suffix yomi phonetic nickname alcunha maiden birthday extended box anterior previous old antigo display
unread jobtitle cargo department departamento assistant manager spouse radio telex isdn callback tty billable faturavel facturable rounded origem origin cor color

code codigo cod sku ref refa referencia reference clave
item artigo art arto article articulo partida pos posicao position rubrica
number no n num numero nr nro srno sno slno sn serialno
id
name nome nombre designacao designation denominacao denominacion razaosocial razonsocial designacaosocial
title titulo
description descricao descr descrip descritivo descripcion discriminacao especificacao specification particulars concepto resumen articulado
desc
detail detalhe detalle
product produto producto insumo mercadoria equipamento equipment equipo part peca pieza
model modelo
material materiais
service servico servicio trabalho trabajo work composicao
labour labor mo maoobra maodeobra manodeobra
unit un und unid uni unidade unidad ud um uom
unitary unitario unitaria
measure medida measurement medicao medicoes medicion
quantity qtd qtde qtdade qt qty qnty qte quant quantidade quantities cant cantidad
price preco precio pvp pr prec rrp msrp mrp
unitprice pu punit punitario vu vunit vlrunit
rate tarifa
value valor vr vlr vl
amount importe importancia montante
cost custo costo coste
sale venda venta selling sell retail
purchase compra buy buying
list tabela lista
total totais subtotal global
partial parcial parciais
count partes partesiguais iguais veces times timesing nos
length comp compr comprimento longitud largo
width larg largura anchura ancho breadth
height alt altura alto espessura esp depth
dimension dimensao dimensoes dim
size tamanho tamano talla diametro diameter diam calibre bitola embalagem package packaging pack packsize presentacion envase opcao opcion variante variant
gross comiva civa coniva inclvat incvat includingvat withvat ivaincluido ivaincl incltax
vat iva
tax taxa tx tasa imposto impuesto
percent pct percentagem porcentaje
money
discount desconto descuento dto disc
markup margemsobrecusto
exemption isencao motivoisencao exencion
category categoria categories familia family
group grupo classe class rubro
chapter capitulo cap section seccao
type tipo label
kind natureza
line linha linea
mode modo
level nivel
supplier fornecedor proveedor vendor emitente

first given primeiro primer proprio
middle additional meio segundo
last ultimo
surname apelido sobrenome apellido familyname
full completo
person pessoa persona
customer cliente client entidade
company empresa org organization organizacao organisation organizacion firma compania
contact contacto contato
nif nipc contribuinte cif vatnumber vatno vatid taxid taxnumber fiscal
email mail correio correo correioeletronico correioelectronico correoelectronico
phone telefone tel telef telefono telephone fone tlf
mobile telemovel tlm telem movil celular cell whatsapp
address morada endereco direccion domicilio
street rua calle logradouro
formatted formatado
postcode codigopostal codpostal cpostal cp postalcode zip zipcode cep
city localidade cidade town ciudad localidad poblacion
district concelho municipio
country pais countryregion paisregiao
business profissional comercial office escritorio primary principal main
home casa residencial pessoal personal particular domestico
other outro otro
role papel relacao
reversecharge autoliquidacao
note nota observacao observacoes obs observacion comment comentario remark
tag etiqueta

member colaborador trabalhador funcionario membro worker employee empleado trabajador operario user utilizador usuario username staff tecnico
date data fecha
day dia
time tempo tiempo
hour hora hr h
minute minuto min
duration duracao duracion
decimal
worked registered tracked trabalhada trabajada spent logged normal normais regular
overtime extra extraordinaria suplementar suplementares
shift manha tarde manana morning afternoon am pm
start inicio inicial entrada begin started from desde clockin timein checkin
end fim fin final saida salida termino stop finish ended to out ate hasta clockout timeout checkout
break pausa intervalo almoco lunch descanso
project projeto projecto proyecto obra job
task tarefa tarea atividade actividade actividad activity

status estado situacao
invoice fatura factura bill document documento doc atcud
issue issued emissao emision
due vencimento vencimiento
paid pago paga pagamento payment
`

const (
	noMeaning = "-"
	// longestPhrase is in words: P.V.P. has three.
	longestPhrase = 4
	longestHeader = 100
)

var concepts = sync.OnceValue(func() map[string]string {
	known := map[string]string{}
	for line := range strings.Lines(vocabulary) {
		words := strings.Fields(line)
		for _, word := range words {
			known[word] = words[0]
		}
	}
	return known
})

func conceptOf(word string) (string, bool) {
	for _, plural := range []string{"", "s", "es"} {
		if stem, ok := strings.CutSuffix(word, plural); ok && (plural == "" || len(stem) > 1) {
			if concept, known := concepts()[stem]; known {
				return concept, true
			}
		}
	}
	return "", false
}

// meaning is what a header says.
type meaning struct {
	concepts []string
	// strange counts the words that the vocabulary lacks.
	strange int
	// ordinal is the 2 of "E-mail 2".
	ordinal int
}

func (m meaning) has(concept string) bool { return slices.Contains(m.concepts, concept) }

// is reports whether a text says one thing, with a percentage at most.
func (m meaning) is(concept string) bool {
	return m.has(concept) && !slices.ContainsFunc(m.concepts, func(other string) bool { return other != concept && other != "percent" }) && m.strange == 0
}

var (
	signWords = strings.NewReplacer("%", " percent ", "€", " money ", "#", " number ")
	// wordBreaks part unitPrice and phone2.
	wordBreaks = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\p{Ll})(\p{Lu})|(\pL)(\d)`) })
)

func meaningOf(header string) (m meaning) {
	if len(header) > longestHeader {
		return meaning{strange: 1}
	}
	words := search.Words(wordBreaks().ReplaceAllString(signWords.Replace(header), "$1$3 $2$4"))
	for len(words) > 0 {
		found, used := firstConcepts(words)
		if ordinal, err := strconv.Atoi(words[0]); err == nil && ordinal < 10 {
			m.ordinal = ordinal
		} else if found == nil {
			m.strange++
		}
		for _, concept := range found {
			if concept != noMeaning && !m.has(concept) {
				m.concepts = append(m.concepts, concept)
			}
		}
		words = words[used:]
	}
	return m
}

// firstConcepts reads the longest phrase that words start with, or else two words that were written as one.
func firstConcepts(words []string) (found []string, used int) {
	for used = min(len(words), longestPhrase); used > 0; used-- {
		// The s of "Preço s/ IVA" makes no plural.
		if concept, ok := conceptOf(strings.Join(words[:used], "")); ok && (used == 1 || words[used-1] != "s") {
			return []string{concept}, used
		}
	}
	word := words[0]
	for cut := 3; cut <= len(word)-2; cut++ {
		first, second := concepts()[word[:cut]], concepts()[word[cut:]]
		if first != "" && second != "" && first != noMeaning && second != noMeaning {
			return []string{first, second}, 1
		}
	}
	return nil, 1
}

// choiceKey reduces a cell to what tells it from other choices: "Mão de obra" is "maoobra".
func choiceKey(text string) string {
	words := slices.DeleteFunc(search.Words(text), func(word string) bool {
		return slices.Contains([]string{"de", "do", "da", "dos", "das", "em", "of", "eur", "euro", "euros"}, word)
	})
	return strings.Join(words, "")
}
