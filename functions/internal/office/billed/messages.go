package billed

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgEditedAfterBilling = i18n.Phrase{
		EN: "Invoice %s already bills this, and keeps the earlier figures. Correct it too.",
		PT: "A fatura %s já inclui isto, e mantém os valores anteriores. Corrija-a também.",
	}
	msgInvoiced = i18n.Phrase{
		EN: "A finalized invoice bills this, so it stays as it is. Cancel that invoice first.",
		PT: "Uma fatura finalizada inclui isto, por isso fica como está. Anule primeiro essa fatura.",
	}
	msgInvoiceIs = i18n.Phrase{
		EN: "The invoice is %s.",
		PT: "A fatura é %s.",
	}
)
