package billed

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgEditedAfterBilling = i18n.Phrase{
		EN: "Invoice %s already bills this, and keeps the earlier figures. Correct it too.",
		PT: "A fatura %s já inclui isto, e mantém os valores anteriores. Corrija-a também.",
	}
)
