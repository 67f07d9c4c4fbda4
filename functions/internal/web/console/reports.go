package console

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/reports"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// reportPage is a report as a table, under the pictures that it has.
type reportPage struct {
	Title, Note string
	Reports     []place
	Groupings   []place
	Narrowing   narrowing
	Charts      []*chart
	Figures     []fact
	Warnings    []model.Warning
	Columns     []string
	Rows        []reportRow
	Totals      []string
	Next        string
}

type reportRow struct {
	Title, Href, Detail string
	Cells               []string
	// Parts are the row's invoices.
	Parts []place
}

// column is a figure of a report. It is shown if any row has it.
type column struct {
	name string
	text func(v *visit, f reports.Figures) string
}

func amountColumn(name string, of func(reports.Figures) money.Amount) column {
	return column{name, func(v *visit, f reports.Figures) string { return v.euros(of(f)) }}
}

func countColumn(name string, of func(reports.Figures) *int, write func(int) string) column {
	return column{name, func(_ *visit, f reports.Figures) string {
		if of(f) == nil {
			return ""
		}
		return write(*of(f))
	}}
}

var columns = []column{
	countColumn("count", func(f reports.Figures) *int { return f.Count }, strconv.Itoa),
	countColumn("minutes", func(f reports.Figures) *int { return f.Minutes }, duration[int]),
	countColumn("minutesApproved", func(f reports.Figures) *int { return f.MinutesApproved }, duration[int]),
	amountColumn("net", func(f reports.Figures) money.Amount { return f.Net }),
	amountColumn("vat", func(f reports.Figures) money.Amount { return f.VAT }),
	amountColumn("gross", func(f reports.Figures) money.Amount { return f.Gross }),
	amountColumn("open", func(f reports.Figures) money.Amount { return f.Open }),
	amountColumn("overdue", func(f reports.Figures) money.Amount { return f.Overdue }),
	amountColumn("retained", func(f reports.Figures) money.Amount { return f.Retained }),
	amountColumn("revenue", func(f reports.Figures) money.Amount { return f.Revenue }),
	amountColumn("cost", func(f reports.Figures) money.Amount { return f.Cost }),
	amountColumn("spent", func(f reports.Figures) money.Amount { return f.Spent }),
	amountColumn("margin", func(f reports.Figures) money.Amount { return f.Margin }),
	amountColumn("unbilled", func(f reports.Figures) money.Amount { return f.Unbilled }),
}

var aboutReports = &record.About{Labels: reportLabels}

// reportParameters are the address's, with the period that a report starts with.
func (v *visit) reportParameters(report reports.Report) url.Values {
	given := v.r.URL.Query()
	given.Set("report", string(report))
	given.Set("limit", "100")
	if period := v.lastYear(); !given.Has("from") && !given.Has("to") && slices.Contains([]reports.Report{reports.Sales, reports.Purchases, reports.Quotes, reports.Hours}, report) {
		given.Set("from", string(record.Choose(report == reports.Hours, monthStart(v.Today(), 0), period.From)))
		given.Set("to", string(period.To))
	}
	return given
}

func showReport(v *visit) error {
	report := reports.Report(cmp.Or(v.r.PathValue("report"), string(reports.Receivables)))
	if !slices.Contains(report.Values(), string(report)) {
		return errNoPage
	}
	given := v.reportParameters(report)
	var result reports.Result
	query, refusal := readValues[reports.Query](given, append([]string{"report", "groupBy", "limit", "cursor"}, report.Filters()...)...)
	if refusal == nil {
		result, refusal = reports.Get(v.ctx, v.Session, query)
	}
	if refusal != nil && !mendable(refusal) {
		return refusal
	}
	page := v.reportTable(report, result)
	page.Reports = each(report.Values(), func(name string) place {
		return place{Href: v.at("/reports/" + name), Name: v.labelIn(aboutReports, name), Current: name == string(report)}
	})
	if groupings := report.Groupings(); len(groupings) > 1 {
		query.GroupBy = cmp.Or(query.GroupBy, groupings[0])
		page.Groupings = each(groupings, func(by reports.Grouping) place {
			return place{Href: v.with("groupBy", string(by)), Name: v.labelIn(aboutReports, "by."+string(by)), Current: by == query.GroupBy}
		})
	}
	var err error
	if page.Narrowing.Form, err = formOf[reports.Query](v, report.Filters()...).suggest(given).show(nil); err != nil {
		return err
	}
	page.Narrowing.Kept, page.Narrowing.Open = url.Values{"groupBy": given["groupBy"]}, slices.ContainsFunc(report.Filters(), v.r.URL.Query().Has)
	if query.From != "" || query.To != "" {
		page.Note = dotted(v.date(query.From)+" – "+v.date(query.To), page.Note)
	}
	if refusal == nil {
		if page.Charts, err = v.reportCharts(query, result); err != nil {
			return err
		}
	}
	return showProblem(v, "report", page, refusal)
}

func (v *visit) reportTable(report reports.Report, result reports.Result) reportPage {
	page := reportPage{
		Title: v.labelIn(aboutReports, string(report)), Note: v.say(reportLabels[string(report)+".note"]), Warnings: result.Warnings, Next: v.next(result.NextCursor),
	}
	shown := slices.DeleteFunc(slices.Clone(columns), func(c column) bool {
		return !slices.ContainsFunc(result.Rows, func(row *reports.Row) bool { return c.text(v, row.Figures) != "" })
	})
	cells := func(f reports.Figures) []string { return each(shown, func(c column) string { return c.text(v, f) }) }
	page.Columns, page.Totals = each(shown, func(c column) string { return v.labelIn(aboutReports, c.name) }), cells(result.Totals)
	for _, row := range result.Rows {
		// A new firm's first sale would stand below screens of empty months.
		if page.Rows == nil && row.Month != "" && row.Count != nil && *row.Count == 0 {
			continue
		}
		line := v.reportRow(report, row)
		line.Cells = cells(row.Figures)
		page.Rows = append(page.Rows, line)
	}
	for name, answered := range map[string]*reports.Answered{"won": result.Totals.Won, "lost": result.Totals.Lost} {
		if answered != nil {
			page.Figures = append(page.Figures, fact{Name: v.labelIn(aboutReports, name) + " (" + strconv.Itoa(answered.Count) + ")", Value: v.euros(answered.Net)})
		}
	}
	slices.SortFunc(page.Figures, func(a, b fact) int { return cmp.Compare(a.Name, b.Name) })
	if result.Totals.MinutesUncosted > 0 {
		page.Warnings = append(page.Warnings, model.Warning{Message: v.say(msgUncostedHours.With(duration(result.Totals.MinutesUncosted)))})
	}
	if result.Totals.Uncosted.Sign() != 0 {
		page.Warnings = append(page.Warnings, model.Warning{Message: v.say(msgUncostedRevenue.With(v.euros(result.Totals.Uncosted)))})
	}
	return page
}

// reportRow says what a row is about.
func (v *visit) reportRow(report reports.Report, row *reports.Row) (line reportRow) {
	switch {
	case row.ID != "":
		line = reportRow{Title: dotted(row.Reference, row.Title), Href: v.link("documents", row.ID)}
		line.Detail = dotted(row.CustomerName, v.date(row.IssueDate), record.Choose(row.Expired, v.say(msgQuoteExpired), ""))
	case row.ProjectID != "":
		line = reportRow{Title: row.ProjectName, Href: v.link("projects", row.ProjectID), Detail: dotted(row.CustomerName, v.label(row.Status))}
	case row.MemberID != "":
		line = reportRow{Title: row.MemberName, Href: v.at("/hours/all?memberId=" + string(row.MemberID))}
	case row.CustomerID != "" || row.SupplierID != "":
		line = reportRow{Title: row.CustomerName + row.SupplierName, Href: v.link("contacts", row.CustomerID+row.SupplierID)}
	case row.Month != "":
		line.Title = v.month(row.Month)
	case row.Week != "" || row.Day != "":
		line = reportRow{Title: v.date(row.Week + row.Day), Href: v.at("/hours?week=" + string(row.Week+row.Day))}
	default:
		line.Title = cmp.Or(dotted(row.CustomerName, v.percent(row.VATRate), row.ExemptionCode, v.label(string(row.CostKind))), v.say(msgUnassigned))
	}
	if report == reports.Availability {
		line.Href, line.Detail = v.at("/plan"), dotted(v.days(msgFreeOn, row.Free), v.days(msgPlannedOn, row.Planned), v.days(msgAbsentOn, row.Absent))
		for _, part := range row.PartDays {
			hours := v.shortDay(part.Day) + " " + string(part.Start) + "–" + string(part.End)
			line.Detail = dotted(line.Detail, v.say(record.Choose(part.Kind == model.AssignmentAbsence, msgAbsentOn, msgPlannedOn).With(hours)))
		}
	}
	line.Parts = each(row.Invoices, func(invoice reports.Invoice) place {
		late := record.Choose(invoice.DaysLate > 0, v.say(msgLateBy.With(invoice.DaysLate)), v.date(invoice.DueDate))
		return place{
			Href: v.link(record.Choose(report == reports.Payables, "purchases", "documents"), invoice.ID),
			Name: dotted(invoice.Reference, v.euros(invoice.Open.Nonzero()), v.labelled("retention", invoice.Retained), record.Choose(invoice.Open.Sign() == 0, "", late)),
		}
	})
	return line
}

func (v *visit) days(what i18n.Phrase, days []model.Date) string {
	if len(days) == 0 {
		return ""
	}
	return v.say(what.With(strings.Join(each(days, v.shortDay), ", ")))
}

// maxBars is how many of a report's first rows are drawn.
const maxBars = 10

func (v *visit) reportCharts(query reports.Query, result reports.Result) ([]*chart, error) {
	rows, c := result.Rows[:min(len(result.Rows), maxBars)], chart{Title: v.labelIn(aboutReports, string(query.Report)), Note: v.say(msgNoVAT)}
	switch {
	case query.Report == reports.Receivables:
		invoices, err := sales.Documents.Tagged(v.ctx, v.Tenant, model.TagUnpaid)
		return present(v.ageingChart(slices.DeleteFunc(invoices, func(doc *model.Document) bool { return !query.Covers(doc) }))), err
	case query.Report == reports.Projects:
		c.Title = v.label("margin")
		for _, row := range rows {
			if row.Margin.IsSet() {
				c.Bars = append(c.Bars, v.bar(row.ProjectName, row.Margin, "good"))
			}
		}
	case query.Report != reports.Sales && query.Report != reports.Purchases:
	case query.GroupBy == reports.ByMonth && len(result.Rows) > 0:
		days := model.Days{First: query.From, Last: cmp.Or(query.To, model.Date(result.Rows[len(result.Rows)-1].Month+"-01"))}
		return present(v.monthChart(record.Choose(query.Report == reports.Sales, msgSalesByMonth, msgPurchasesByMonth), result.Rows, days)), nil
	default:
		c.Bars = each(rows, func(row *reports.Row) bar { return v.bar(v.reportRow(query.Report, row).Title, row.Net, "") })
	}
	return present(scaled(c)), nil
}
