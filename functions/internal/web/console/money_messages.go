package console

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgZipIt = i18n.Phrase{
		EN: "The file has more than %d MB. Zip it, or export a shorter period.",
		PT: "O ficheiro tem mais de %d MB. Comprima-o num ZIP, ou exporte um período mais curto.",
	}
	msgSayWhatIsPaid = i18n.Phrase{
		EN: "Say up to which day the new invoices are paid, or that only the file's receipts count.",
		PT: "Diga até que dia as faturas novas estão pagas, ou que só contam os recibos do ficheiro.",
	}
)
