package model

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgComputedLine = i18n.Phrase{
		EN: "belongs to a line that the server works out from the others, and cannot be changed or removed. Leave the line as it is.",
		PT: "pertence a uma linha que o servidor calcula a partir das outras, e não pode ser alterada nem removida. Deixe a linha como está.",
	}
	msgBoundLine = i18n.Phrase{
		EN: "cannot change on a line that bills a quote, an extra or hours. To leave the work unbilled, remove the line.",
		PT: "não pode mudar numa linha que fatura um orçamento, um trabalho a mais ou horas. Para não faturar o trabalho, remova a linha.",
	}
	msgBoundPrice = i18n.Phrase{
		EN: "is the agreed price, and cannot change. To bill a part, change quantity; to charge less, raise discountPercent; to charge more, add a line with additional: true or revise the quote (revisionOf).",
		PT: "é o preço acordado, e não pode mudar. Para faturar uma parte, altere quantity; para cobrar menos, aumente discountPercent; para cobrar mais, acrescente uma linha com additional: true ou reveja o orçamento (revisionOf).",
	}
	msgBoundAdvance = i18n.Phrase{
		EN: "cannot change on an advance. Archive this draft, and make another with advancePercent or advanceAmount.",
		PT: "não pode mudar num adiantamento. Arquive este rascunho, e crie outro com advancePercent ou advanceAmount.",
	}
	msgBoundDiscount = i18n.Phrase{
		EN: "is lower than the agreed discount. It can only be raised.",
		PT: "é inferior ao desconto acordado. Só pode ser aumentado.",
	}
	msgNegativePrice = i18n.Phrase{
		EN: "cannot be negative. For a deduction, give a positive price and quantity -1.",
		PT: "não pode ser negativo. Para uma dedução, indique um preço positivo e quantity -1.",
	}
	msgCodeNotYet = i18n.Phrase{
		EN: "These lines have an exemption code that did not exist on the document's date: %s.",
		PT: "Estas linhas têm um código de isenção que não existia na data do documento: %s.",
	}
)
