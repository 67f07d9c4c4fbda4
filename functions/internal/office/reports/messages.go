package reports

import (
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
)

var (
	msgNotAFilter = i18n.Phrase{
		EN: "does not narrow the report %s, which takes %s. Leave it out.",
		PT: "não restringe o relatório %s, que aceita %s. Omita-o.",
	}
	msgNotASupplierFilter = i18n.Phrase{
		EN: "customerId keeps the purchases for that customer's jobs. For what was bought from a supplier, leave it out and read their row, with groupBy supplier.",
		PT: "customerId restringe às compras para as obras desse cliente. Para o que foi comprado a um fornecedor, omita-o e leia a linha dele, com groupBy supplier.",
	}
	msgNoGroupings = i18n.Phrase{
		EN: "does not apply to the report %s. Leave it out.",
		PT: "não se aplica ao relatório %s. Omita-o.",
	}
	msgGroupings = i18n.Phrase{
		EN: "for the report %s must be one of: %s.",
		PT: "no relatório %s tem de ser um de: %s.",
	}
	msgPeriodTooLong = i18n.Phrase{
		EN: "makes a period of more than %d days. Ask for a shorter one.",
		PT: "dá um período de mais de %d dias. Peça um mais curto.",
	}
	msgUntracked = i18n.Phrase{
		EN: "%d of these invoices are from before payments were recorded, and may have been paid. A person can mark them as settled in the console.",
		PT: "%d destas faturas são de antes de haver registo de recebimentos, e podem já estar pagas. Uma pessoa pode dá-las como liquidadas na consola.",
	}
	msgWeekOf  = i18n.Phrase{EN: "Week of %s", PT: "Semana de %s"}
	msgRefunds = i18n.Phrase{
		EN: "The firm owes %s back, for what was paid and then credited on: %s.",
		PT: "A empresa tem %s a devolver, pelo que foi pago e depois creditado em: %s.",
	}
)

var steps = map[model.Action]i18n.Phrase{
	model.ActionFinalize:    {EN: "Finalize", PT: "Finalizar"},
	model.ActionSend:        {EN: "Send", PT: "Enviar"},
	model.ActionApproveTime: {EN: "Approve hours", PT: "Aprovar horas"},
}

var titles = map[Subject]i18n.Phrase{
	PendingRequests:   {EN: "Requests to decide", PT: "Pedidos por decidir"},
	ConfirmedRequests: {EN: "Confirmed, and still to do", PT: "Confirmados, e ainda por fazer"},
	ReturnedDrafts:    {EN: "Drafts to take up again", PT: "Rascunhos por retomar"},
	RefundsDue:        {EN: "Refunds to customers", PT: "Devoluções a clientes"},
	OverdueInvoices:   {EN: "Overdue invoices", PT: "Faturas vencidas"},
	InvoicesToIssue:   {EN: "To issue in the certified program", PT: "Por emitir no programa certificado"},
	RetentionDue:      {EN: "Retention due", PT: "Retenções a receber"},
	UnansweredQuotes:  {EN: "Quotes awaiting an answer", PT: "Orçamentos sem resposta"},
	UnbilledWork:      {EN: "Work to bill", PT: "Trabalho por faturar"},
	ProposedExtras:    {EN: "Proposed extras", PT: "Trabalhos a mais propostos"},
	HoursToApprove:    {EN: "Hours to approve", PT: "Horas por aprovar"},
	PurchasesToAssign: {EN: "Purchases with no project", PT: "Compras sem obra"},
	PurchasesToPay:    {EN: "Purchases to pay", PT: "Compras por pagar"},
	Clashes:           {EN: "Clashes this week", PT: "Sobreposições nesta semana"},
	LosingJobs:        {EN: "Jobs losing money", PT: "Obras a dar prejuízo"},
}
