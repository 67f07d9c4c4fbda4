package accountant

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgSales       = i18n.Phrase{EN: "Sales", PT: "Vendas"}
	msgSalesByRate = i18n.Phrase{EN: "Sales by VAT rate", PT: "Vendas por taxa de IVA"}
	msgPayments    = i18n.Phrase{EN: "Payments", PT: "Recebimentos"}
	msgPurchases   = i18n.Phrase{EN: "Purchases", PT: "Compras"}
	msgHours       = i18n.Phrase{EN: "Hours", PT: "Horas"}
	msgToIssue     = i18n.Phrase{EN: "To issue", PT: "Por emitir"}
	msgOverhead    = i18n.Phrase{EN: "Overhead", PT: "Despesa geral"}
	msgAssumed     = i18n.Phrase{EN: "Taken as settled, with no receipt", PT: "Dada como liquidada, sem recibo"}
)

var (
	colDate         = column{i18n.Phrase{EN: "Date", PT: "Data"}, asDate, 11}
	colDueDate      = column{i18n.Phrase{EN: "Due", PT: "Vencimento"}, asDate, 12}
	colPaidDate     = column{i18n.Phrase{EN: "Paid on", PT: "Paga em"}, asDate, 11}
	colType         = column{i18n.Phrase{EN: "Type", PT: "Tipo"}, asText, 15}
	colReference    = column{i18n.Phrase{EN: "Reference", PT: "Referência"}, asText, 16}
	colFiscalNumber = column{i18n.Phrase{EN: "Fiscal number", PT: "Número fiscal"}, asText, 18}
	colCorrects     = column{i18n.Phrase{EN: "Corrects", PT: "Corrige"}, asText, 18}
	colNumber       = column{i18n.Phrase{EN: "Number", PT: "Número"}, asText, 18}
	colReceipt      = column{i18n.Phrase{EN: "Receipt", PT: "Recibo"}, asText, 16}
	colCustomer     = column{i18n.Phrase{EN: "Customer", PT: "Cliente"}, asText, 32}
	colSupplier     = column{i18n.Phrase{EN: "Supplier", PT: "Fornecedor"}, asText, 32}
	colMember       = column{i18n.Phrase{EN: "Member", PT: "Membro"}, asText, 24}
	colNIF          = column{i18n.Phrase{EN: "NIF", PT: "NIF"}, asText, 13}
	colProject      = column{i18n.Phrase{EN: "Project", PT: "Obra"}, asText, 30}
	colStatus       = column{i18n.Phrase{EN: "Status", PT: "Estado"}, asText, 13}
	colMethod       = column{i18n.Phrase{EN: "Method", PT: "Meio"}, asText, 14}
	colCostKind     = column{i18n.Phrase{EN: "Kind of cost", PT: "Tipo de custo"}, asText, 15}
	colExemption    = column{i18n.Phrase{EN: "Exemption", PT: "Isenção"}, asText, 10}
	colNote         = column{i18n.Phrase{EN: "Note", PT: "Nota"}, asText, 36}
	colStart        = column{i18n.Phrase{EN: "Start", PT: "Início"}, asText, 7}
	colEnd          = column{i18n.Phrase{EN: "End", PT: "Fim"}, asText, 7}
	colRate         = column{i18n.Phrase{EN: "VAT %", PT: "IVA %"}, asNumber, 7}
	colNet          = column{i18n.Phrase{EN: "Net", PT: "Base tributável"}, asAmount, 14}
	colVAT          = column{i18n.Phrase{EN: "VAT", PT: "IVA"}, asAmount, 12}
	colGross        = column{i18n.Phrase{EN: "Total", PT: "Total"}, asAmount, 14}
	colRetention    = column{i18n.Phrase{EN: "Retention", PT: "Retenção de garantia"}, asAmount, 19}
	colAmount       = column{i18n.Phrase{EN: "Amount", PT: "Valor"}, asAmount, 14}
	colHours        = column{i18n.Phrase{EN: "Hours", PT: "Horas"}, asAmount, 8}
	colHourlyCost   = column{i18n.Phrase{EN: "Hourly cost", PT: "Custo horário"}, asAmount, 13}
	colCost         = column{i18n.Phrase{EN: "Cost", PT: "Custo"}, asAmount, 12}
)

// words name the values of records' fields.
var words = map[string]i18n.Phrase{
	"invoice":     {EN: "Invoice", PT: "Fatura"},
	"credit_note": {EN: "Credit note", PT: "Nota de crédito"},
	"cancelled":   {EN: "Cancelled", PT: "Anulada"},
	"transfer":    {EN: "Transfer", PT: "Transferência"},
	"cash":        {EN: "Cash", PT: "Numerário"},
	"cheque":      {EN: "Cheque", PT: "Cheque"},
	"card":        {EN: "Card", PT: "Cartão"},
	"other":       {EN: "Other", PT: "Outro"},
	"labour":      {EN: "Labour", PT: "Mão de obra"},
	"material":    {EN: "Material", PT: "Material"},
	"equipment":   {EN: "Equipment", PT: "Equipamento"},
	"subcontract": {EN: "Subcontract", PT: "Subempreitada"},
	"work":        {EN: "Work", PT: "Trabalho"},
	"travel":      {EN: "Travel", PT: "Deslocação"},
	"recorded":    {EN: "To approve", PT: "Por aprovar"},
	"approved":    {EN: "Approved", PT: "Aprovadas"},
}
