package sheet

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgExportCustomer = i18n.Phrase{
		EN: "Customer: %s",
		PT: "Cliente: %s",
	}
	msgExportNIF = i18n.Phrase{
		EN: "Tax no.: %s",
		PT: "NIF: %s",
	}
	msgExportCreditNote = i18n.Phrase{
		EN: "Pro forma credit note",
		PT: "Nota de crédito pró-forma",
	}
)
