package console

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgSinceSeen       = i18n.Phrase{EN: "Since you last saw it (version %d)", PT: "Desde que o viu pela última vez (versão %d)"}
	msgSinceAsked      = i18n.Phrase{EN: "Since this request (version %d)", PT: "Desde este pedido (versão %d)"}
	msgSinceFirstAsked = i18n.Phrase{EN: "Since the first request (version %d)", PT: "Desde o primeiro pedido (versão %d)"}
	msgSinceVersion    = i18n.Phrase{EN: "Since version %d", PT: "Desde a versão %d"}
	msgFromRevised     = i18n.Phrase{EN: "Compared with the quote that it revises", PT: "Em relação ao orçamento que revê"}
	msgMeanwhile       = i18n.Phrase{EN: "Changed while you were editing", PT: "Alterado enquanto editava"}

	msgNewQuote   = i18n.Phrase{EN: "New quote", PT: "Novo orçamento"}
	msgNewInvoice = i18n.Phrase{EN: "New invoice with no quote", PT: "Nova fatura sem orçamento"}
	msgNewExtra   = i18n.Phrase{EN: "New extra", PT: "Novo trabalho a mais"}
	msgOnToLines  = i18n.Phrase{EN: "On to the lines", PT: "Seguir para as linhas"}
	msgMakeDraft  = i18n.Phrase{EN: "Make the draft", PT: "Criar o rascunho"}

	msgReviseIntro = i18n.Phrase{
		EN: "A revision starts as a copy and takes the same reference with a letter. What was billed still counts on it.",
		PT: "Uma revisão começa como cópia e leva a mesma referência com uma letra. O que já foi faturado continua a contar nela.",
	}
	msgCopyIntro = i18n.Phrase{
		EN: "A copy is a new quote with no tie to this one. Left empty, its customer and project are the same. To change this job's quote, revise it instead.",
		PT: "Uma cópia é um orçamento novo, sem ligação a este. Em branco, o cliente e a obra são os mesmos. Para alterar o orçamento desta obra, faça antes uma revisão.",
	}
	msgAdvanceIntro = i18n.Phrase{
		EN: "Give a percentage or an amount before VAT. Later invoices pay the advance back by themselves.",
		PT: "Indique uma percentagem ou um valor sem IVA. As faturas seguintes amortizam o adiantamento sozinhas.",
	}
	msgShareIntro = i18n.Phrase{
		EN: "Bills the same share of every line.",
		PT: "Fatura a mesma percentagem de todas as linhas.",
	}
	msgRestIntro = i18n.Phrase{
		EN: "Bills all that is left of the quote, less what remains of any advance.",
		PT: "Fatura tudo o que falta do orçamento, descontando o que restar de adiantamentos.",
	}
	msgCreditIntro = i18n.Phrase{
		EN: "With no percentage it credits all that is left of the invoice. You can then edit its lines.",
		PT: "Sem percentagem, credita tudo o que resta da fatura. Depois pode editar as linhas.",
	}
	msgAutoTitle       = i18n.Phrase{EN: "Measured work", PT: "Auto de medição"}
	msgAdvanceTitle    = i18n.Phrase{EN: "Advance", PT: "Adiantamento"}
	msgShareTitle      = i18n.Phrase{EN: "Stage payment", PT: "Prestação"}
	msgRestTitle       = i18n.Phrase{EN: "Final invoice", PT: "Fatura final"}
	msgMayOverrun      = i18n.Phrase{EN: "If more was really done, tick “%s”.", PT: "Se foi mesmo executado mais, assinale «%s»."}
	msgAboveZero       = i18n.Phrase{EN: "needs a value above zero.", PT: "precisa de um valor acima de zero."}
	msgNothingMeasured = i18n.Phrase{EN: "Type the quantity of at least one line.", PT: "Escreva a quantidade de pelo menos uma linha."}
	msgNothingTicked   = i18n.Phrase{EN: "Tick at least one.", PT: "Assinale pelo menos um."}
)

var measuringLabels = map[string]i18n.Phrase{
	"quantity":     {EN: "Done", PT: "Executado"},
	"toDate":       {EN: "These are totals to date", PT: "Os valores são acumulados"},
	"toDate.hint":  {EN: "What was billed before is taken off them.", PT: "É-lhes descontado o que já foi faturado."},
	"overrun":      {EN: "Allow more than was quoted", PT: "Permitir mais do que o orçamentado"},
	"overrun.hint": {EN: "The excess is further work, at the quote's price.", PT: "O excesso é trabalho a mais, ao preço do orçamento."},
	"closes":       {EN: "This ends the job", PT: "Este auto fecha a obra"},
	"closes.hint":  {EN: "What is then left is never billed.", PT: "O que ficar por medir nunca será faturado."},
}
