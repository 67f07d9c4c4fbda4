package pdf

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgQuote = i18n.Phrase{
		EN: "Quote",
		PT: "Orçamento",
	}
	msgInvoice = i18n.Phrase{
		EN: "Pro forma invoice",
		PT: "Fatura pró-forma",
	}
	msgNotice = i18n.Phrase{
		EN: "Este documento não serve de fatura · This document is not a tax invoice",
		PT: "Este documento não serve de fatura",
	}
	msgDraft = i18n.Phrase{
		EN: "RASCUNHO · DRAFT",
		PT: "RASCUNHO",
	}
	msgCancelled = i18n.Phrase{
		EN: "ANULADO · CANCELLED",
		PT: "ANULADO",
	}
	msgPage = i18n.Phrase{
		EN: "Page %d of %d",
		PT: "Página %d de %d",
	}
	msgNIF = i18n.Phrase{
		EN: "Tax no. %s",
		PT: "NIF %s",
	}
	msgLicence = i18n.Phrase{
		EN: "Licence: %s",
		PT: "Alvará: %s",
	}
	msgCustomer = i18n.Phrase{
		EN: "CUSTOMER",
		PT: "CLIENTE",
	}
	msgSite = i18n.Phrase{
		EN: "PROJECT",
		PT: "OBRA",
	}
	msgIssued = i18n.Phrase{
		EN: "Date",
		PT: "Data",
	}
	msgValidUntil = i18n.Phrase{
		EN: "Valid until",
		PT: "Válido até",
	}
	msgDue = i18n.Phrase{
		EN: "Due",
		PT: "Vencimento",
	}
	msgNumber = i18n.Phrase{
		EN: "No.",
		PT: "Art.",
	}
	msgDescription = i18n.Phrase{
		EN: "Description",
		PT: "Descrição",
	}
	msgQuantity = i18n.Phrase{
		EN: "Qty",
		PT: "Qtd.",
	}
	msgUnit = i18n.Phrase{
		EN: "Unit",
		PT: "Un.",
	}
	msgUnitPrice = i18n.Phrase{
		EN: "Unit price",
		PT: "Preço unit.",
	}
	msgLineDiscount = i18n.Phrase{
		EN: "Disc.",
		PT: "Desc.",
	}
	msgVAT = i18n.Phrase{
		EN: "VAT",
		PT: "IVA",
	}
	msgAmount = i18n.Phrase{
		EN: "Amount (€)",
		PT: "Valor (€)",
	}
	msgUnpriced = i18n.Phrase{
		EN: "to be priced",
		PT: "a definir",
	}
	msgOptional = i18n.Phrase{
		EN: "OPTIONAL · not included in the total",
		PT: "OPCIONAL · não incluído no total",
	}
	msgAlternative = i18n.Phrase{
		EN: "ALTERNATIVE · not included in the total",
		PT: "ALTERNATIVA · não incluída no total",
	}
	msgSubtotal = i18n.Phrase{
		EN: "Subtotal %s",
		PT: "Subtotal %s",
	}
	msgSummary = i18n.Phrase{
		EN: "SUMMARY",
		PT: "RESUMO",
	}
	msgVATSummary = i18n.Phrase{
		EN: "VAT SUMMARY",
		PT: "RESUMO DO IVA",
	}
	msgRate = i18n.Phrase{
		EN: "Rate",
		PT: "Taxa",
	}
	msgBase = i18n.Phrase{
		EN: "Taxable amount",
		PT: "Incidência",
	}
	msgSum = i18n.Phrase{
		EN: "Sum",
		PT: "Soma",
	}
	msgDiscount = i18n.Phrase{
		EN: "Discount %s",
		PT: "Desconto %s",
	}
	msgNet = i18n.Phrase{
		EN: "Total before VAT",
		PT: "Total sem IVA",
	}
	msgGross = i18n.Phrase{
		EN: "Total with VAT",
		PT: "Total com IVA",
	}
	msgRetention = i18n.Phrase{
		EN: "Retention %s",
		PT: "Retenção de garantia %s",
	}
	msgPayable = i18n.Phrase{
		EN: "Amount payable",
		PT: "Valor a pagar",
	}
	msgOptionalNet = i18n.Phrase{
		EN: "Options and alternatives, in brackets, are not included. They add up to %s before VAT.",
		PT: "As opções e alternativas, entre parênteses, não estão incluídas. Somam %s sem IVA.",
	}
	msgUnpricedNote = i18n.Phrase{
		EN: "Lines that are still to be priced are not included.",
		PT: "Os artigos com preço a definir não estão incluídos.",
	}
	msgPayment = i18n.Phrase{
		EN: "PAYMENT",
		PT: "PAGAMENTO",
	}
	msgAcceptance = i18n.Phrase{
		EN: "Accepted by the customer (date and signature)",
		PT: "Aceite pelo cliente (data e assinatura)",
	}
	msgQuotedDiscount = i18n.Phrase{
		EN: "Discount %s on the quoted work",
		PT: "Desconto %s sobre o orçamentado",
	}
	msgTooLong = i18n.Phrase{
		EN: "The positions have more than %d line breaks and measurement rows, which is over a thousand pages. Shorten them, or split the document.",
		PT: "Os artigos têm mais de %d quebras de linha e linhas de medição, o que passa de mil páginas. Encurte-os, ou divida o documento.",
	}
	msgCreditNote = i18n.Phrase{
		EN: "Pro forma credit note",
		PT: "Nota de crédito pró-forma",
	}
	msgExtra = i18n.Phrase{
		EN: "Additional work",
		PT: "Trabalhos a mais",
	}
	msgSuperseded = i18n.Phrase{
		EN: "SUBSTITUÍDO · SUPERSEDED",
		PT: "SUBSTITUÍDO",
	}
	msgCredits = i18n.Phrase{
		EN: "Credits invoice %s",
		PT: "Referente à fatura %s",
	}
	msgCredited = i18n.Phrase{
		EN: "Total credited",
		PT: "Total a creditar",
	}
	msgTheQuote = i18n.Phrase{
		EN: "quote %s",
		PT: "orçamento %s",
	}
	msgAdvanceOn = i18n.Phrase{
		EN: "Advance on %s",
		PT: "Adiantamento sobre o %s",
	}
	msgAsQuoted = i18n.Phrase{
		EN: "As per %s",
		PT: "Conforme o %s",
	}
	msgAuto = i18n.Phrase{
		EN: "Progress statement no. %d",
		PT: "Auto de medição n.º %d",
	}
	msgLastAuto = i18n.Phrase{
		EN: "%s (final)",
		PT: "%s (final)",
	}
	msgShareOf = i18n.Phrase{
		EN: "%s of %s",
		PT: "%s do %s",
	}
	msgContracted = i18n.Phrase{
		EN: "Contracted",
		PT: "Contratado",
	}
	msgBefore = i18n.Phrase{
		EN: "Before",
		PT: "Anterior",
	}
	msgThisPeriod = i18n.Phrase{
		EN: "This period",
		PT: "Este auto",
	}
	msgToDate = i18n.Phrase{
		EN: "To date",
		PT: "Acumulado",
	}
	msgOverrun = i18n.Phrase{
		EN: "Includes %s beyond the contract",
		PT: "Inclui %s além do contratado",
	}
	msgStanding = i18n.Phrase{
		EN: "THE JOB SO FAR, BEFORE VAT",
		PT: "SITUAÇÃO DA OBRA, SEM IVA",
	}
	msgContractValue = i18n.Phrase{
		EN: "Contract value",
		PT: "Valor do contrato",
	}
	msgWorkDone = i18n.Phrase{
		EN: "Contract work billed",
		PT: "Trabalhos contratuais faturados",
	}
	msgLeftToBill = i18n.Phrase{
		EN: "Left to bill",
		PT: "Por faturar",
	}
	msgNotCarriedOut = i18n.Phrase{
		EN: "Not carried out",
		PT: "Não executado",
	}
	msgBeyondContract = i18n.Phrase{
		EN: "Quantities beyond the contract",
		PT: "Quantidades além do contratado",
	}
	msgAdvanceOutstanding = i18n.Phrase{
		EN: "Advance outstanding",
		PT: "Adiantamento por amortizar",
	}
	msgRetentionHeld = i18n.Phrase{
		EN: "Retention on invoices",
		PT: "Retenção nas faturas",
	}
	msgContractorSigns = i18n.Phrase{
		EN: "The contractor (date and signature)",
		PT: "O empreiteiro (data e assinatura)",
	}
	msgInspectorSigns = i18n.Phrase{
		EN: "The owner or site inspector (date and signature)",
		PT: "O dono de obra ou a fiscalização (data e assinatura)",
	}
	msgRetentionOnWork = i18n.Phrase{
		EN: "Retention %s of the work",
		PT: "Retenção de %s dos trabalhos",
	}
)
