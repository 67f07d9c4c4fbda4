package fiscal

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgForeign = i18n.Phrase{
		EN: "This SAF-T is of another firm: %s, NIF %s. This firm's NIF is %s. Nothing was stored.",
		PT: "Este SAF-T é de outra empresa: %s, NIF %s. O NIF desta empresa é %s. Nada foi guardado.",
	}
	msgBadFirmNIF = i18n.Phrase{
		EN: "The NIF of this SAF-T's firm, %s, is not a valid one. Nothing was stored.",
		PT: "O NIF da empresa deste SAF-T, %s, não é válido. Nada foi guardado.",
	}
	msgNIFAdopted = i18n.Phrase{
		EN: "The firm had no NIF, and takes the file's: %s.",
		PT: "A empresa não tinha NIF, e fica com o do ficheiro: %s.",
	}
	msgInterrupted = i18n.Phrase{
		EN: "The import stopped part of the way. Run it again with the same file: it adds only what is missing. %s",
		PT: "A importação parou a meio. Repita-a com o mesmo ficheiro: só acrescenta o que falta. %s",
	}
	msgChangedMeanwhile = i18n.Phrase{EN: "%s changed while the file was read.", PT: "%s mudou enquanto o ficheiro era lido."}
	msgNoDocuments      = i18n.Phrase{
		EN: "The file has no invoices. If it is the accounting SAF-T, export the invoicing one.",
		PT: "O ficheiro não tem faturas. Se for o SAF-T da contabilidade, exporte o de faturação.",
	}
	msgCountDiffers = i18n.Phrase{
		EN: "The file says that it has %d sales documents, and has %d.",
		PT: "O ficheiro diz ter %d documentos de venda, e tem %d.",
	}
	msgNIFKept       = i18n.Phrase{EN: "The SAF-T gives the NIF %s, which is not a valid one.", PT: "O SAF-T indica o NIF %s, que não é válido."}
	msgFinalConsumer = i18n.Phrase{EN: "Final consumer", PT: "Consumidor final"}

	msgSeveral = i18n.Phrase{
		EN: "Left out: it could be %s. Give the right one this fiscal number, and import again.",
		PT: "Ficou de fora: pode ser %s. Dê este número fiscal ao documento certo, e importe de novo.",
	}
	msgContested = i18n.Phrase{
		EN: "Left out: %d documents of the file could be %s. Give it the right fiscal number, and import again.",
		PT: "Ficou de fora: %d documentos do ficheiro podem ser %s. Dê-lhe o número fiscal certo, e importe de novo.",
	}
	msgDifferentTotal = i18n.Phrase{
		EN: "Left out: its total is %s, and it seems to be %s, whose total is %s. Correct the wrong one, or give ours its fiscal number, and import again.",
		PT: "Ficou de fora: o total é %s, e parece ser %s, cujo total é %s. Corrija o que estiver errado, ou dê ao nosso o número fiscal, e importe de novo.",
	}
	msgStoredDiffers = i18n.Phrase{
		EN: "Its total is %s, but %s, which has this number, totals %s.",
		PT: "O total é %s, mas %s, que tem este número, totaliza %s.",
	}
	msgOtherCustomer = i18n.Phrase{
		EN: "Left out: it names %s, but has another customer's NIF. If they are the same, give ours this fiscal number, and import again.",
		PT: "Ficou de fora: refere %s, mas tem o NIF de outro cliente. Se forem o mesmo, dê ao nosso este número fiscal, e importe de novo.",
	}
	msgNoNIF = i18n.Phrase{
		EN: "Left out: it has the total of %s, and there is no NIF to tell whether they are the same. Give ours its fiscal number, and import again.",
		PT: "Ficou de fora: tem o total de %s, e não há NIF que diga se são o mesmo. Dê ao nosso o número fiscal, e importe de novo.",
	}
	msgAlreadyIssued = i18n.Phrase{
		EN: "Left out: it names %s, which has another fiscal number. It may have been issued twice.",
		PT: "Ficou de fora: refere %s, que tem outro número fiscal. Pode ter sido emitido duas vezes.",
	}
	msgMistyped = i18n.Phrase{
		EN: "Left out: it seems to be %s, whose fiscal number is written differently. Correct that, and import again.",
		PT: "Ficou de fora: parece ser %s, cujo número fiscal está escrito de outra forma. Corrija-o, e importe de novo.",
	}
	msgRepeated = i18n.Phrase{
		EN: "The file has this number more than once. Only the first was read.",
		PT: "O ficheiro tem este número mais de uma vez. Só o primeiro foi lido.",
	}
	msgNumberReused = i18n.Phrase{
		EN: "Left out: a document of %s already has this number.",
		PT: "Ficou de fora: um documento de %s já tem este número.",
	}
	msgIssueAgain = i18n.Phrase{
		EN: "The certified program cancelled it, so %s loses this number. Unless another replaces it, issue ours again or cancel it.",
		PT: "O programa certificado anulou-o, pelo que %s perde este número. Se nenhum outro o substituir, emita o nosso de novo ou anule-o.",
	}
	msgCannotCancel = i18n.Phrase{
		EN: "The certified program cancelled it, but here it has credit notes or payments recorded by hand, or a later invoice counts on it. Undo or move those, and import again.",
		PT: "O programa certificado anulou-o, mas aqui tem notas de crédito ou recebimentos registados à mão, ou uma fatura posterior conta com ele. Anule-os ou mude-os, e importe de novo.",
	}
	msgWaitsForInvoice = i18n.Phrase{
		EN: "Left out until it is clear which invoice %s is.",
		PT: "Fica de fora até se saber que fatura é %s.",
	}
	msgCreditsAdvance = i18n.Phrase{
		EN: "Left out: it gives back the advance %s, which later invoices would still deduct. Make and finalize the same credit note here, and import again. If one of ours has deducted that amount already, nothing needs doing.",
		PT: "Ficou de fora: devolve o adiantamento %s, que as faturas seguintes continuariam a deduzir. Faça e finalize aqui a mesma nota de crédito, e importe de novo. Se uma fatura nossa já amortizou esse valor, não é preciso fazer nada.",
	}
	msgUnlinked = i18n.Phrase{
		EN: "This credit note lowers sales, but no invoice's balance: it names no one known invoice of its customer that it fits in. If the invoice is in an earlier SAF-T, import that, and then this one again.",
		PT: "Esta nota de crédito reduz as vendas, mas não o saldo de uma fatura: não refere uma única fatura conhecida do seu cliente em que caiba. Se a fatura estiver num SAF-T anterior, importe esse, e depois este de novo.",
	}
	msgUnclearReceipt = i18n.Phrase{
		EN: "Left out: this receipt does not say how much is for each invoice. Record its payments by hand.",
		PT: "Ficou de fora: este recibo não diz quanto é de cada fatura. Registe os recebimentos à mão.",
	}
	msgReceiptWithoutInvoice = i18n.Phrase{
		EN: "Its part for %s is left out, because that document is not in force here. Settle its doubt or import the earlier SAF-T that has it, and then import this one again.",
		PT: "A parte de %s ficou de fora, porque esse documento não está em vigor aqui. Resolva a dúvida dele ou importe o SAF-T anterior que o tem, e depois importe este de novo.",
	}
	msgReceiptLessUnknown = i18n.Phrase{
		EN: "Left out: it deducts %s, which is not known to correct an invoice here. Import the SAF-T that has the invoice and then this one again, or record the money by hand.",
		PT: "Ficou de fora: deduz %s, que não se sabe que fatura corrige. Importe o SAF-T que tem a fatura e depois este de novo, ou registe o dinheiro à mão.",
	}
	msgReceiptDiscount = i18n.Phrase{
		EN: "It gives a discount of %s, which stays open on %s. Close it with a credit note, or with a payment by other means.",
		PT: "Concede um desconto de %s, que fica em aberto em %s. Feche-o com uma nota de crédito, ou com um recebimento por outro meio.",
	}
	msgHandPaymentStays = i18n.Phrase{
		EN: "This receipt is cancelled, but the payment of %s that was recorded by hand on %s stays. Archive it if the money never came.",
		PT: "Este recibo está anulado, mas o recebimento de %s registado à mão em %s mantém-se. Arquive-o se o dinheiro nunca chegou.",
	}
	msgAssumedLowered = i18n.Phrase{
		EN: "It was taken as settled, and the file has a receipt or a credit note for it. The payment that was assumed goes from %s to %s. Check what was really paid.",
		PT: "Foi dada como liquidada, e o ficheiro tem um recibo ou uma nota de crédito dela. O recebimento presumido passa de %s para %s. Verifique o que foi realmente pago.",
	}
	msgIssuedTogether = i18n.Phrase{
		EN: "Left out: it is %s together. Give them the numbers %s (1), (2) and so on, and record their payments by hand.",
		PT: "Ficou de fora: junta %s. Dê-lhes os números %s (1), (2) e seguintes, e registe os recebimentos à mão.",
	}
	msgMaybeRecorded = i18n.Phrase{
		EN: "Left out: its %s for %s may be the payment of %s that was recorded by hand for %s. Correct or archive that one, or record this one too.",
		PT: "Ficou de fora: os seus %s para %s podem ser o recebimento de %s registado à mão em %s. Corrija ou arquive esse, ou registe também este.",
	}
	msgReceiptBeyond = i18n.Phrase{
		EN: "Left out: its %s do not fit in the balance of %s.",
		PT: "Ficou de fora: os seus %s não cabem no saldo de %s.",
	}
)
