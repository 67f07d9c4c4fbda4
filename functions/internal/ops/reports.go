package ops

import "github.com/aedifica/aedifica/functions/internal/office/reports"

func reportOps() []*Op {
	return []*Op{
		Define(Reads, About{
			"get_overview", "What needs attention", standard, "/v1/overview",
			"What needs attention today: requests, returned drafts, overdue invoices, invoices to issue, retention due, unanswered quotes, unbilled work, " +
				"proposed extras, hours to approve, purchases to assign or pay, clashes, jobs losing money.",
		}, reports.GetOverview),
		Define(Reads, About{
			"get_report", "Get a report", standard, "/v1/reports",
			"Exact totals and named rows; never add up lists yourself. receivables: who owes, which invoices, how late. payables: what suppliers are owed. " +
				"projects: forecast cost, margin and unbilled of running jobs, or of all active in the period, worst first. quotes: those unanswered, and the period's won and lost. " +
				"hours: by member, or project, week, day. sales: invoiced (faturação) and VAT by month, or customer, vatRate. " +
				"purchases: by month, or supplier, project, costKind. availability: who is free, planned or absent. Give from and to, or it covers all time.",
		}, reports.Get),
	}
}
