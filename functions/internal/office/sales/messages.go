package sales

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgDeadLink = i18n.Phrase{
		EN: "This link has expired, or its credential has ended. Ask for a new link.",
		PT: "Esta ligação expirou, ou a sua credencial terminou. Peça uma nova ligação.",
	}
	msgWrongDeadline = i18n.Phrase{
		EN: "does not apply to this type of document. Use %s.",
		PT: "não se aplica a este tipo de documento. Use %s.",
	}
	msgInvoiceOnly = i18n.Phrase{
		EN: "applies only to an invoice. Leave it out.",
		PT: "só se aplica a uma fatura. Retire-o.",
	}
	msgSourceNotQuote = i18n.Phrase{
		EN: "must name a quote.",
		PT: "tem de indicar um orçamento.",
	}
	msgSourceRefused = i18n.Phrase{
		EN: "was rejected, cancelled or archived, and cannot be billed.",
		PT: "foi rejeitado, anulado ou arquivado, e não pode ser faturado.",
	}
	msgOtherProject = i18n.Phrase{
		EN: "belongs to another project than the invoice. Bill each project on its own invoice.",
		PT: "pertence a um projeto diferente do da fatura. Fature cada projeto numa fatura própria.",
	}
	msgNothingToBill = i18n.Phrase{
		EN: "has nothing left to bill. Leave it out, or archive a draft invoice that bills it.",
		PT: "já não tem nada por faturar. Retire-o, ou arquive um rascunho de fatura que o inclua.",
	}
	msgBilledTwice = i18n.Phrase{
		EN: "lists %s twice. Give it once.",
		PT: "indica %s duas vezes. Indique-o uma só vez.",
	}
	msgAlreadyBilled = i18n.Phrase{
		EN: "one of them is already on another invoice. Leave it out, or take it off that invoice.",
		PT: "um deles já está noutra fatura. Retire-o daqui, ou dessa fatura.",
	}
	msgTheseAreBilled = i18n.Phrase{
		EN: "another invoice already has %s. Leave those out, or take them off that invoice.",
		PT: "outra fatura já inclui %s. Retire-os daqui, ou dessa fatura.",
	}
	msgBilledOn = i18n.Phrase{
		EN: "See these invoices: %s.",
		PT: "Veja estas faturas: %s.",
	}
	msgNotAccepted = i18n.Phrase{
		EN: "No person has marked the quote as accepted yet.",
		PT: "Ainda ninguém marcou o orçamento como aceite.",
	}
	msgNotApproved = i18n.Phrase{
		EN: "No person has approved these yet: %s.",
		PT: "Ainda ninguém aprovou: %s.",
	}
	msgQuoteBelowInvoices = i18n.Phrase{
		EN: "The quote is now worth less than the %s that its invoices bill.",
		PT: "O orçamento vale agora menos do que os %s das suas faturas.",
	}
	msgHoursHeading = i18n.Phrase{
		EN: "Labour",
		PT: "Mão de obra",
	}
	msgTravel = i18n.Phrase{
		EN: "%s (travel)",
		PT: "%s (deslocação)",
	}
	msgNotADraft = i18n.Phrase{
		EN: "Only a draft can be finalized.",
		PT: "Só um rascunho pode ser finalizado.",
	}
	msgNeedsCustomer = i18n.Phrase{
		EN: "The document has no customer. Set customerId first.",
		PT: "O documento não tem cliente. Defina primeiro customerId.",
	}
	msgNeedsLines = i18n.Phrase{
		EN: "The document has no lines that count. Add a position first.",
		PT: "O documento não tem linhas que contem. Acrescente primeiro uma posição.",
	}
	msgNeedsPrices = i18n.Phrase{
		EN: "Some lines have no price. Give each a unitPrice first, 0 if it is free.",
		PT: "Há linhas sem preço. Dê primeiro um unitPrice a cada uma, 0 se for gratuita.",
	}
	msgPartiesChanged = i18n.Phrase{
		EN: "The customer's or the firm's details have changed since this page was shown. Open it again.",
		PT: "Os dados do cliente ou da empresa mudaram depois de esta página ser mostrada. Abra-a de novo.",
	}
	msgCannotMark = i18n.Phrase{
		EN: "The document cannot go from its present status to that one.",
		PT: "O documento não pode passar do estado atual para esse.",
	}
	msgVATOutdated = i18n.Phrase{
		EN: "The customer's reverse charge or the firm's tax region has changed since this draft was saved. Saving it again, even with an empty patch, updates its default VAT.",
		PT: "A autoliquidação do cliente ou a região fiscal da empresa mudou depois de este rascunho ser guardado. Guardá-lo de novo, mesmo sem alterações, atualiza o IVA por omissão.",
	}
	msgCannotSend = i18n.Phrase{
		EN: "A cancelled or superseded document cannot be sent.",
		PT: "Um documento anulado ou substituído não pode ser enviado.",
	}
	msgUnprintable = i18n.Phrase{
		EN: "The PDF cannot print %s, and shows a mark in its place. See: %s.",
		PT: "O PDF não consegue imprimir %s, e mostra uma marca no seu lugar. Veja: %s.",
	}
	msgInTheFirm = i18n.Phrase{
		EN: "the firm's details",
		PT: "dados da empresa",
	}
	msgInTheHeading = i18n.Phrase{
		EN: "title, texts, customer or project",
		PT: "título, textos, cliente ou obra",
	}
)
