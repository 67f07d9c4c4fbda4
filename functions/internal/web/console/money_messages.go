package console

import (
	"maps"

	"github.com/aedifica/aedifica/functions/internal/i18n"
)

func init() {
	maps.Copy(labels, map[string]i18n.Phrase{
		"importSAFT":    {EN: "Import a SAF-T", PT: "Importar SAF-T"},
		"importEFatura": {EN: "Import from e-Fatura", PT: "Importar do e-Fatura"},
		"sortPurchases": {EN: "Assign or pay several", PT: "Atribuir ou pagar várias"},
		"forAccountant": {EN: "For the accountant", PT: "Para a contabilidade"},
		"fiscalNumber":  {EN: "Fiscal number", PT: "Número fiscal"},
		"until":         {EN: "Issued up to", PT: "Emitidas até"},
		"month":         {EN: "Month", PT: "Mês"},
		"release":       {EN: "Retention released", PT: "Retenção libertada"},
		"hold":          {EN: "Retention held again", PT: "Retenção de novo retida"},
		"settle":        {EN: "Earlier payments answered for", PT: "Recebimentos anteriores indicados"},
		"ratesFrom":     {EN: "A new cost or price applies from", PT: "Um novo custo ou preço vale desde"},
		"ratesFrom.hint": {
			EN: "Today, if left empty. Earlier hours keep their values, unless they had none.",
			PT: "Hoje, se ficar vazio. As horas anteriores mantêm os seus valores, salvo se não os tinham.",
		},
	})
}

var (
	msgCreditNote = i18n.Phrase{EN: "Credit note", PT: "Nota de crédito"}
	msgZipIt      = i18n.Phrase{
		EN: "The file has more than %d MB. Zip it, or export a shorter period.",
		PT: "O ficheiro tem mais de %d MB. Comprima-o num ZIP, ou exporte um período mais curto.",
	}
	msgSayWhatIsPaid = i18n.Phrase{
		EN: "Say up to which day the new invoices are paid, or that only the file's receipts count.",
		PT: "Diga até que dia as faturas novas estão pagas, ou que só contam os recibos do ficheiro.",
	}
)
