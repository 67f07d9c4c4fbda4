package billing

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgOneQuantity = i18n.Phrase{
		EN: "needs exactly one of quantity (this period), cumulativeQuantity and cumulativePercent (to date).",
		PT: "precisa de exatamente um de quantity (neste período), cumulativeQuantity e cumulativePercent (até à data).",
	}
	msgMeasuredTwice = i18n.Phrase{
		EN: "measures a line that an earlier row has. Give each line once.",
		PT: "mede uma linha que já consta de outra medição. Indique cada linha uma só vez.",
	}
	msgNameTheItem = i18n.Phrase{
		EN: "needs positionId or ref, to say which of the quote's lines it measures.",
		PT: "precisa de positionId ou ref, para dizer que linha do orçamento mede.",
	}
	msgNoSuchItem = i18n.Phrase{
		EN: "names no item that counts in the quote. Sections and options that were not taken cannot be measured; get_quote shows each item's id and number.",
		PT: "não indica nenhum artigo que conte no orçamento. Capítulos e opções não escolhidas não se medem; get_quote mostra o id e o número de cada artigo.",
	}
	msgTwoItems = i18n.Phrase{
		EN: "has the positionId of one line and the ref of another. Give only one of them.",
		PT: "tem o positionId de uma linha e a ref de outra. Indique só um deles.",
	}
	msgAmbiguousRef = i18n.Phrase{
		EN: "has a ref that several lines print. Give positionId.",
		PT: "tem uma ref que várias linhas usam. Indique positionId.",
	}
	msgBelowZero = i18n.Phrase{
		EN: "takes back more than finalized invoices have billed of its line. Check the quantity.",
		PT: "retira mais do que as faturas finalizadas faturaram dessa linha. Verifique a quantidade.",
	}
	msgMoreThanLeft = i18n.Phrase{
		EN: "is more than is left of its line, drafts included. Lower it; or if more than quoted was really done, bill it in a row of measured with overrun: true.",
		PT: "é mais do que falta faturar dessa linha, rascunhos incluídos. Reduza; ou, se foi mesmo executado mais do que o orçamentado, fature-o numa linha de measured com overrun: true.",
	}
	msgMoreThanExtra = i18n.Phrase{
		EN: "is more than is left of its line in the extra, drafts included. Lower it, or bill the excess as a line with additional: true.",
		PT: "é mais do que falta faturar dessa linha do trabalho a mais, rascunhos incluídos. Reduza, ou fature o excesso numa linha com additional: true.",
	}
	msgShareNotLeft = i18n.Phrase{
		EN: "takes that share of every line, and some have less left, drafts included. It is this invoice's share, not the share to date. Leave it out to bill all that is left, or use measured.",
		PT: "aplica-se a todas as linhas, e há linhas com menos por faturar, rascunhos incluídos. É a parte desta fatura, e não a acumulada. Omita-o para faturar tudo o que falta, ou use measured.",
	}
	msgLeftOfLine = i18n.Phrase{
		EN: "Line %s has %s left.",
		PT: "Na linha %s faltam %s.",
	}
	msgBilledOfLine = i18n.Phrase{
		EN: "Line %s has %s billed.",
		PT: "A linha %s tem %s faturados.",
	}
	msgNotAnOption = i18n.Phrase{
		EN: "One of the chosen lines is not an option of this quote. Open the quote again, and choose anew.",
		PT: "Uma das linhas escolhidas não é uma opção deste orçamento. Abra o orçamento de novo, e volte a escolher.",
	}
	msgReplacedByNothing = i18n.Phrase{
		EN: "A line can be left out only where an alternative is taken in its place. For any other change, revise the quote.",
		PT: "Só se pode excluir uma linha quando se escolhe uma alternativa no seu lugar. Para outras alterações, reveja o orçamento.",
	}
	msgAdvance = i18n.Phrase{
		EN: "Advance",
		PT: "Adiantamento",
	}
	msgAdvanceOf = i18n.Phrase{
		EN: "Advance of %s%%",
		PT: "Adiantamento de %s%%",
	}
	msgPayback = i18n.Phrase{
		EN: "Advance paid back",
		PT: "Amortização do adiantamento",
	}
	msgAlreadyCredited = i18n.Phrase{
		EN: "Already given back by credit note",
		PT: "Já devolvido por nota de crédito",
	}
	msgRounding = i18n.Phrase{
		EN: "Rounding adjustment",
		PT: "Acerto de arredondamento",
	}
	msgDropped = i18n.Phrase{
		EN: "Billed earlier and no longer in the contract: %s",
		PT: "Já faturado e retirado do contrato: %s",
	}
	msgLowered = i18n.Phrase{
		EN: "Billed earlier beyond the contracted quantity: %s",
		PT: "Já faturado além da quantidade contratada: %s",
	}
	msgRepriced = i18n.Phrase{
		EN: "Difference to the agreed price on what was billed earlier: %s",
		PT: "Diferença para o preço acordado no que já foi faturado: %s",
	}
	msgManyRevised = i18n.Phrase{
		EN: "Difference to the revised quote on %d lines billed earlier",
		PT: "Diferença para o orçamento revisto em %d linhas já faturadas",
	}
	msgFormerLine = i18n.Phrase{
		EN: "a line of an earlier version",
		PT: "linha de uma versão anterior",
	}
	msgEndsShort = i18n.Phrase{
		EN: "This invoice closes the job. Quoted work that has not been billed will not be.",
		PT: "Esta fatura encerra a obra. Os trabalhos orçamentados que não foram faturados já não o serão.",
	}
	msgComputedHeading = i18n.Phrase{
		EN: "Deductions and adjustments",
		PT: "Deduções e acertos",
	}
	msgDroppedHeading = i18n.Phrase{
		EN: "No longer in the contract",
		PT: "Retirado do contrato",
	}
	msgOtherHeading = i18n.Phrase{
		EN: "Other work",
		PT: "Outros trabalhos",
	}
	msgWork = i18n.Phrase{
		EN: "Work carried out",
		PT: "Trabalhos executados",
	}
	msgHoursOf = i18n.Phrase{
		EN: "Hours: %s",
		PT: "Horas: %s",
	}
	msgReversesTwoRates = i18n.Phrase{
		EN: "takes back more than was billed at any one VAT rate. Take back less now, and the rest on the next invoice.",
		PT: "retira mais do que foi faturado a uma só taxa de IVA. Retire menos agora, e o resto na fatura seguinte.",
	}
)
