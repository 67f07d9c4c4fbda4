package payments

import "github.com/aedifica/aedifica/functions/internal/i18n"

var labels = map[string]i18n.Phrase{
	"invoiceId":        {EN: "Invoice", PT: "Fatura"},
	"invoiceReference": {EN: "Invoice", PT: "Fatura"},
	"amount":           {EN: "Amount, with VAT", PT: "Valor, com IVA"},
	"method":           {EN: "Method", PT: "Meio"},
	"receipt":          {EN: "Receipt", PT: "Recibo"},
	"assumed":          {EN: "Marked as settled", PT: "Dada como liquidada"},
	"transfer":         {EN: "Transfer", PT: "Transferência"},
	"cash":             {EN: "Cash", PT: "Numerário"},
	"cheque":           {EN: "Cheque", PT: "Cheque"},
	"card":             {EN: "Card", PT: "Cartão"},
	"other":            {EN: "Other", PT: "Outro"},
}

var (
	msgSameAsReceipt = i18n.Phrase{
		EN: "Receipt %s has already recorded this amount that week. If it is the same money, archive this payment.",
		PT: "O recibo %s já registou este valor nessa semana. Se for o mesmo dinheiro, arquive este recebimento.",
	}
	msgLongBeforeInvoice = i18n.Phrase{
		EN: "The date is months before the invoice's, %s. Check the year.",
		PT: "A data é meses anterior à da fatura, %s. Verifique o ano.",
	}
	msgFuture = i18n.Phrase{
		EN: "The date is in the future, and the payment already counts as received.",
		PT: "A data é futura, e o valor já conta como recebido.",
	}
	msgNotPositive = i18n.Phrase{
		EN: "Give the amount received, above 0. A negative amount records a refund, where the balance shows one. To undo a payment, archive it.",
		PT: "Indique o valor recebido, acima de 0. Um valor negativo regista uma devolução, se o saldo a mostrar. Para anular um recebimento, arquive-o.",
	}
	msgNotAnInvoice = i18n.Phrase{
		EN: "Only an invoice can be paid. For money received ahead of the work, first invoice an advance.",
		PT: "Só uma fatura pode ser paga. Para um valor recebido antes dos trabalhos, fature primeiro um adiantamento.",
	}
	msgNotFinalized = i18n.Phrase{
		EN: "Only an invoice that a person has finalized, and not cancelled, can be paid.",
		PT: "Só pode ser paga uma fatura que uma pessoa finalizou, e que não foi anulada.",
	}
	msgBeyondGross = i18n.Phrase{
		EN: "That is more than is still owed on this invoice. Record what is owed, and the rest on another invoice of the customer, or on an advance invoiced for it. If it is to be given back, mention it in the note.",
		PT: "É mais do que falta pagar desta fatura. Registe o que falta, e o resto noutra fatura do cliente, ou num adiantamento faturado para o efeito. Se for para devolver, refira-o na nota.",
	}
	msgStillOwed       = i18n.Phrase{EN: "Still owed, retention included: %s.", PT: "Falta pagar, com a retenção: %s."}
	msgBeyondRefund    = i18n.Phrase{EN: "That is more than the customer is owed.", PT: "É mais do que há a devolver ao cliente."}
	msgRefundIs        = i18n.Phrase{EN: "To give back: %s.", PT: "A devolver: %s."}
	msgUndoRefundFirst = i18n.Phrase{
		EN: "More would have been given back than was paid. Correct the invoice's refund first.",
		PT: "Ficaria devolvido mais do que foi pago. Corrija primeiro a devolução desta fatura.",
	}
	msgTooManyPayments = i18n.Phrase{
		EN: "An invoice takes up to %d payments. Add this amount to one of them.",
		PT: "Uma fatura admite até %d recebimentos. Some este valor a um deles.",
	}
	msgNothingRetained = i18n.Phrase{EN: "This document has no unpaid retention.", PT: "Este documento não tem retenção por pagar."}
	msgBadFiscalNumber = i18n.Phrase{
		EN: "Write the whole number as the certified program prints it, such as FT 2027/12.",
		PT: "Escreva o número completo, como o programa certificado o imprime, por exemplo FT 2027/12.",
	}
	msgCannotNumber = i18n.Phrase{
		EN: "Only an invoice or a credit note that was finalized here, and not cancelled, takes a fiscal number.",
		PT: "Só uma fatura ou nota de crédito finalizada aqui, e não anulada, recebe um número fiscal.",
	}
)
