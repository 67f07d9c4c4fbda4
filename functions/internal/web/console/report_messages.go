package console

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgNoVAT          = i18n.Phrase{EN: "before VAT", PT: "sem IVA"}
	msgWithVAT        = i18n.Phrase{EN: "with VAT", PT: "com IVA"}
	msgThousandsNoVAT = i18n.Phrase{EN: "thousands of euros, before VAT", PT: "milhares de euros, sem IVA"}
	msgMonths         = i18n.Phrase{EN: "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", PT: "Jan Fev Mar Abr Mai Jun Jul Ago Set Out Nov Dez"}

	msgBudgetAndActual = i18n.Phrase{EN: "Budget and actual", PT: "Previsto e real"}
	msgWorkBudget      = i18n.Phrase{EN: "Work, budget", PT: "Trabalho, previsto"}
	msgWorkActual      = i18n.Phrase{EN: "Work, actual", PT: "Trabalho, real"}
	msgGoodsBudget     = i18n.Phrase{EN: "Goods, budget", PT: "Materiais, previsto"}
	msgGoodsActual     = i18n.Phrase{EN: "Goods, actual", PT: "Materiais, real"}
	msgBilledAndPaid   = i18n.Phrase{EN: "Billed and paid", PT: "Faturado e recebido"}
	msgReceived        = i18n.Phrase{EN: "Received", PT: "Recebido"}
	msgRetained        = i18n.Phrase{EN: "Retained", PT: "Retido"}

	msgSalesByMonth     = i18n.Phrase{EN: "Sales by month", PT: "Vendas por mês"}
	msgPurchasesByMonth = i18n.Phrase{EN: "Purchases by month", PT: "Compras por mês"}
	msgAgeing           = i18n.Phrase{EN: "Age of debts", PT: "Antiguidade das dívidas"}
	msgNotYetDue        = i18n.Phrase{EN: "Not yet due", PT: "Por vencer"}
	msgDaysLate         = i18n.Phrase{EN: "%d to %d days late", PT: "%d a %d dias de atraso"}
	msgLaterThan        = i18n.Phrase{EN: "Over %d days late", PT: "Mais de %d dias de atraso"}
	msgLateBy           = i18n.Phrase{EN: "days late: %d", PT: "dias de atraso: %d"}
	msgLateSince        = i18n.Phrase{EN: "Due %s · days late: %d", PT: "Venceu a %s · dias de atraso: %d"}

	msgQuoteExpired    = i18n.Phrase{EN: "Expired", PT: "Expirado"}
	msgUnassigned      = i18n.Phrase{EN: "Not given", PT: "Sem indicação"}
	msgFreeOn          = i18n.Phrase{EN: "Free: %s", PT: "Livre: %s"}
	msgPlannedOn       = i18n.Phrase{EN: "Planned: %s", PT: "Em obra: %s"}
	msgAbsentOn        = i18n.Phrase{EN: "Absent: %s", PT: "Ausente: %s"}
	msgUncostedHours   = i18n.Phrase{EN: "The cost leaves out %s of members with no cost per hour.", PT: "O custo não inclui %s de membros sem custo por hora."}
	msgUncostedRevenue = i18n.Phrase{EN: "No cost is known for %s of the revenue.", PT: "Não se conhece o custo de %s da receita."}
)

var reportLabels = map[string]i18n.Phrase{
	"receivables":  {EN: "Who owes us", PT: "Quem nos deve"},
	"payables":     {EN: "Whom we owe", PT: "A quem devemos"},
	"projects":     {EN: "Running jobs", PT: "Obras em curso"},
	"quotes":       {EN: "Open quotes", PT: "Orçamentos em aberto"},
	"hours":        {EN: "Hours", PT: "Horas"},
	"sales":        {EN: "Sales", PT: "Vendas"},
	"purchases":    {EN: "Purchases", PT: "Compras"},
	"availability": {EN: "Who is free", PT: "Quem está livre"},

	"receivables.note": {EN: "With VAT.", PT: "Com IVA."},
	"payables.note":    {EN: "With VAT.", PT: "Com IVA."},
	"projects.note": {
		EN: "Before VAT, the worst margin first. The cost is a forecast: the budget, or what was spent where that is more. A period shows every job that was active in it.",
		PT: "Sem IVA, com a pior margem primeiro. O custo é uma previsão: o orçamentado, ou o gasto quando é maior. Um período mostra todas as obras com movimento nele.",
	},
	"spent":       {EN: "Spent", PT: "Gasto"},
	"quotes.note": {EN: "Before VAT. The period is that of the won and the lost.", PT: "Sem IVA. O período é o dos ganhos e dos perdidos."},
	"sales.note":  {EN: "Finalized invoices, less credit notes.", PT: "Faturas finalizadas, menos notas de crédito."},

	"by.member":   {EN: "By member", PT: "Por membro"},
	"by.project":  {EN: "By project", PT: "Por obra"},
	"by.day":      {EN: "By day", PT: "Por dia"},
	"by.week":     {EN: "By week", PT: "Por semana"},
	"by.month":    {EN: "By month", PT: "Por mês"},
	"by.customer": {EN: "By customer", PT: "Por cliente"},
	"by.vatRate":  {EN: "By VAT rate", PT: "Por taxa de IVA"},
	"by.supplier": {EN: "By supplier", PT: "Por fornecedor"},
	"by.costKind": {EN: "By kind of cost", PT: "Por tipo de custo"},

	"count":    {EN: "Documents", PT: "Documentos"},
	"minutes":  {EN: "Hours", PT: "Horas"},
	"net":      {EN: "Before VAT", PT: "Sem IVA"},
	"vat":      {EN: "VAT", PT: "IVA"},
	"gross":    {EN: "With VAT", PT: "Com IVA"},
	"open":     {EN: "Open", PT: "Em aberto"},
	"overdue":  {EN: "Late", PT: "Em atraso"},
	"retained": msgRetained,
	"revenue":  {EN: "Revenue", PT: "Receita"},
	"cost":     {EN: "Cost", PT: "Custo"},
	"won":      {EN: "Accepted", PT: "Aceites"},
	"lost":     {EN: "Declined", PT: "Recusados"},
}
