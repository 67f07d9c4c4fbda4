package purchases

import "github.com/aedifica/aedifica/functions/internal/i18n"

var labels = map[string]i18n.Phrase{
	"net":         {EN: "Amount, without VAT", PT: "Valor, sem IVA"},
	"vat":         {EN: "VAT, in euros", PT: "IVA, em euros"},
	"supplierId":  {EN: "Supplier", PT: "Fornecedor"},
	"overhead":    {EN: "Overhead, of no project", PT: "Despesa geral, sem obra"},
	"number":      {EN: "Number", PT: "Número"},
	"paidDate":    {EN: "Paid on", PT: "Paga em"},
	"supplierNif": {EN: "Supplier's NIF", PT: "NIF do fornecedor"},
	"gross":       {EN: "Total, with VAT", PT: "Total, com IVA"},
	"docType":     {EN: "Type of document", PT: "Tipo de documento"},
	"unassigned":  {EN: "To assign", PT: "Por atribuir"},
	"unpaid":      {EN: "To pay", PT: "Por pagar"},
}

var (
	msgRecordedAlready = i18n.Phrase{
		EN: "This supplier's bill with this number is already recorded. To split it between jobs, lower that one and add a suffix to this number, such as \"(2)\".",
		PT: "O documento deste fornecedor com este número já está registado. Para o repartir por obras, reduza esse e junte um sufixo a este número, como \"(2)\".",
	}
	msgSigns = i18n.Phrase{
		EN: "The VAT has the sign of the amount: on a supplier's credit note both are negative.",
		PT: "O IVA tem o sinal do valor: numa nota de crédito de fornecedor, ambos são negativos.",
	}
	msgUnusualVAT = i18n.Phrase{
		EN: "The VAT is higher than any rate would give. It is an amount in euros, not a percentage, and is lowered with the net when a bill is split.",
		PT: "O IVA é mais alto do que qualquer taxa daria. É um valor em euros, não uma percentagem, e baixa com o valor sem IVA quando se divide uma fatura.",
	}
	msgOverheadOrProject = i18n.Phrase{
		EN: "A purchase is either a project's or overhead. Clear one of the two.",
		PT: "Uma compra é de uma obra ou é despesa geral. Retire uma das duas.",
	}
	msgTickSome     = i18n.Phrase{EN: "Tick from 1 to %d purchases.", PT: "Assinale de 1 a %d compras."}
	msgSaySomething = i18n.Phrase{
		EN: "Choose a project, a kind of cost or a day of payment for the ticked purchases.",
		PT: "Escolha uma obra, um tipo de custo ou uma data de pagamento para as compras assinaladas.",
	}
)
