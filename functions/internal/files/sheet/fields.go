package sheet

import (
	"slices"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/office/imports"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// valueType says how a field's cells are read.
type valueType int

const (
	asText valueType = iota
	// asCode is text that a spreadsheet may have taken for a number.
	asCode
	asNumber
	asPercent
	asDate
	asClock
	asHours
	asMinutes
	asChoice
	asChoices
	asList
)

// field is something that a column can hold.
type field struct {
	name string
	valueType
	// headers are its other names, as headerKey writes them. Those after a / give way to those before.
	headers string
	// choices lists, for each value, the value and then the other words for it.
	choices []string
}

// layout is the fields of one kind of import.
type layout struct {
	fields []field
	// label is the field that says what a row is. A header needs it.
	label string
	// byHeader is built at the first use.
	byHeader func() map[string]match
}

// match is a field that a header names. A lower rank is surer.
type match struct {
	*field
	rank int
}

// vagueHeaders may head the codes or the names.
const vagueHeaders = "artigo artigos item items article"

var (
	unitField        = field{name: "unit", headers: "un und unid uni unidade unidades um unmedida unidademedida units uom"}
	descriptionField = field{name: "description", headers: "descricao descricaoartigo descricaoproduto descricaotrabalhos descritivo descr itemdescription / detalhes details"}
	priceField       = field{name: "unitPrice", valueType: asNumber, headers: "preco precos pvp price precounitario precosunitarios precounit precoun punit punitario pu prunit " +
		"precovenda valorunitario valorunit salesprice sellingprice unitario / precotabela listprice"}
	costField = field{name: "unitCost", valueType: asNumber, headers: "custo cost custounitario custounit precocusto precocompra costprice purchaseprice"}
	vatField  = field{name: "vatRate", valueType: asPercent, headers: "iva vat taxaiva txiva taxrate / taxa tax"}
)

var layouts = map[imports.ImportKind]*layout{
	imports.AsCatalog: newLayout("name",
		field{name: "code", valueType: asCode, headers: "codigo cod ref refa referencia reference sku codigoartigo codartigo codigoproduto itemcode productcode / " + vagueHeaders},
		field{name: "name", headers: "designacao designacaoartigo nome produto product productname itemname designation / material"},
		descriptionField, unitField, priceField, costField, vatField,
		field{name: "markupPercent", valueType: asPercent, headers: "markup margemsobrecusto"},
		field{name: "category", headers: "categoria familia family / grupo group"},
		field{name: "type", valueType: asChoice, headers: "tipo", choices: []string{
			"materials material materiais produto produtos mercadoria", "services service servico servicos maoobra labour labor", "equipment equipamento equipamentos",
		}},
		field{name: "supplierId"},
	),
	imports.AsContacts: newLayout("name",
		field{name: "name", headers: "nome nomecompleto fullname nomecliente nomefornecedor razaosocial designacao designacaosocial / " +
			"cliente fornecedor entidade customer client supplier / empresa company"},
		field{name: "nif", valueType: asCode, headers: "nipc nifnipc contribuinte nocontribuinte ncontribuinte numerocontribuinte vatnumber vatno taxid taxnumber"},
		field{name: "email", headers: "mail emailaddress correioeletronico correioelectronico"},
		field{name: "phone", valueType: asCode, headers: "telefone tel telef telephone phonenumber / contacto"},
		field{name: "mobile", valueType: asCode, headers: "telemovel tlm telem"},
		field{name: "street", headers: "morada endereco rua address"},
		field{name: "postalCode", valueType: asCode, headers: "codigopostal codpostal cpostal cp postcode zip zipcode"},
		field{name: "city", headers: "localidade cidade town / concelho"},
		field{name: "country", headers: "pais"},
		field{name: "kind", valueType: asChoice, headers: "natureza tipoentidade", choices: []string{
			"person pessoa particular singular pessoasingular individual", "company empresa coletiva pessoacoletiva",
		}},
		field{name: "roles", valueType: asChoices, headers: "role papel relacao", choices: []string{
			"customer client cliente", "supplier fornecedor", "subcontractor subempreiteiro",
		}},
		field{name: "reverseCharge", valueType: asChoice, headers: "autoliquidacao", choices: []string{"true yes y sim s x 1 verdadeiro", "false no n nao 0 falso"}},
		field{name: "notes", headers: "notas observacoes obs note comments"},
		field{name: "tags", valueType: asList, headers: "etiquetas"},
	),
	imports.AsPositions: newLayout("title",
		field{name: "ref", valueType: asCode, headers: "art arto noartigo itemno pos posicao " + vagueHeaders + " / no n num numero number / codigo cod code referencia"},
		field{name: "title", headers: "designacao designacaotrabalhos designacaoartigo titulo trabalhos designation name"},
		descriptionField, unitField,
		field{name: "quantity", valueType: asNumber, headers: "qtd qtde qt qty quant quantidade quantidades quantities qtdtotal quanttotal quantidadetotal quantidadestotais / medicao"},
		priceField, costField, vatField,
		field{name: "discountPercent", valueType: asPercent, headers: "desconto discount desc% disc%"},
		field{name: "exemptionCode", headers: "isencao motivoisencao exemption"},
		field{name: "mode", valueType: asChoice, headers: "modo", choices: []string{"normal", "optional opcional", "alternative alternativa"}},
		field{name: "kind", valueType: asChoice, headers: "tipolinha linetype", choices: []string{"item artigo", "section capitulo chapter", "text texto", "total"}},
		field{name: "level", valueType: asNumber, headers: "nivel"},
	),
	imports.AsTimeEntries: newLayout("member",
		field{name: "member", headers: "memberid colaborador trabalhador funcionario membro worker employee / nome name"},
		field{name: "date", valueType: asDate, headers: "data / dia day"},
		field{name: "hours", valueType: asHours, headers: "horas nohoras totalhoras horastrabalhadas totalhours / duracao duration"},
		field{name: "minutes", valueType: asMinutes, headers: "minutos"},
		field{name: "start", valueType: asClock, headers: "inicio entrada horainicio horaentrada starttime"},
		field{name: "end", valueType: asClock, headers: "fim saida horafim horasaida endtime"},
		field{name: "breakMinutes", valueType: asMinutes, headers: "pausa pausamin pausaminutos intervalo almoco break"},
		field{name: "project", valueType: asCode, headers: "projectid obra projeto projecto job"},
		field{name: "kind", valueType: asChoice, headers: "tipo type", choices: []string{"work trabalho", "travel deslocacao viagem"}},
		field{name: "note", headers: "nota notas notes observacoes obs / descricao description"},
	),
}

func newLayout(label string, fields ...field) *layout {
	return &layout{fields: fields, label: label, byHeader: sync.OnceValue(func() map[string]match {
		known := map[string]match{}
		for i := range fields {
			for rank, tier := range strings.Split(strings.ToLower(fields[i].name)+" "+fields[i].headers, "/") {
				for header := range strings.FieldsSeq(tier) {
					known[header] = match{&fields[i], rank}
				}
			}
		}
		return known
	})}
}

// Fields names what the columns of a kind of file can hold.
func Fields(kind imports.ImportKind) (names []string) {
	for _, f := range layouts[kind].fields {
		names = append(names, f.name)
	}
	return names
}

func (l *layout) field(name string) *field {
	if i := slices.IndexFunc(l.fields, func(f field) bool { return f.name == name }); i >= 0 {
		return &l.fields[i]
	}
	return nil
}

// headerKey reduces a header or a choice to what tells it from others: "Preço de venda (€)" is "precovenda".
func headerKey(text string) string {
	words := slices.DeleteFunc(search.Words(text), func(word string) bool {
		return slices.Contains([]string{"de", "do", "da", "dos", "das", "em", "of", "eur", "euro", "euros"}, word)
	})
	return strings.Join(words, "")
}

// recognise finds the field that a header names. Prices are net, so "com IVA" names none.
func (l *layout) recognise(header string) (match, bool) {
	if len(header) > 100 {
		return match{}, false
	}
	key := headerKey(header)
	for _, net := range []string{"semiva", "siva", "exclvat", "exvat"} {
		key = strings.TrimSuffix(key, net)
	}
	found, ok := l.byHeader()[key]
	if !ok && strings.Contains(header, "%") {
		found, ok = l.byHeader()[key+"%"]
	}
	// "IVA (€)" is an amount, not the rate.
	return found, ok && (found.valueType != asPercent || !namesEuros(header))
}

// choose returns the value that a word stands for.
func (f *field) choose(word string) (value string, ok bool) {
	key := headerKey(word)
	for _, choice := range f.choices {
		if words := strings.Fields(choice); slices.Contains(words, key) {
			return words[0], true
		}
	}
	return "", false
}
