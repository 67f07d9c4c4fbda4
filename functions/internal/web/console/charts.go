package console

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/reports"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// chart is bars on one scale. Every bar has its value in words, so the picture adds nothing that a reader would miss.
type chart struct {
	Title, Note string
	// Upright draws columns, for a run of months.
	Upright bool
	Bars    []bar
}

type bar struct {
	Label, Text string
	// Tone is good, warn, bad or faint; the default is the accent.
	Tone  string
	value int64
	// Size is a percentage of the chart's largest.
	Size float64
}

// Top is where an upright bar starts, from above.
func (b bar) Top() float64 { return math.Round(10*(100-b.Size)) / 10 }

// scaled sizes the bars, and returns nil for a chart in which all are zero. A negative bar has its length, in red.
func scaled(c chart) *chart {
	var largest float64
	for _, b := range c.Bars {
		largest = max(largest, math.Abs(float64(b.value)))
	}
	if largest == 0 {
		return nil
	}
	for i, b := range c.Bars {
		if c.Bars[i].Size = math.Ceil(1000*math.Abs(float64(b.value))/largest) / 10; b.value < 0 {
			c.Bars[i].Tone = "bad"
		}
	}
	return &c
}

func (v *visit) bar(label string, amount money.Amount, tone string) bar {
	amount = amount.Plus(money.FromCents(0))
	return bar{Label: label, Text: v.euros(amount), Tone: tone, value: amount.InCents()}
}

// jobCharts draws a job's budget against its actual cost, and what it billed against what was paid.
func (v *visit) jobCharts(sum *model.ProjectSummary) []*chart {
	actual := func(label i18n.Phrase, spent, budget money.Amount) bar {
		return v.bar(v.say(label), spent, record.Choose(budget.Sign() > 0 && spent.Cmp(budget.Decimal) > 0, "bad", ""))
	}
	return present(
		scaled(chart{Title: v.say(msgBudgetAndActual), Note: v.say(msgNoVAT), Bars: []bar{
			v.bar(v.say(msgWorkBudget), sum.Budget.Work, "faint"), actual(msgWorkActual, sum.Actual.Work, sum.Budget.Work),
			v.bar(v.say(msgGoodsBudget), sum.Budget.Goods, "faint"), actual(msgGoodsActual, sum.Actual.Goods, sum.Budget.Goods),
		}}),
		scaled(chart{Title: v.say(msgBilledAndPaid), Note: v.say(msgWithVAT), Bars: []bar{
			v.bar(v.label("invoiced"), sum.Paid.Plus(sum.Open).Plus(sum.Retained), "faint"), v.bar(v.say(msgReceived), sum.Paid, "good"),
			v.bar(v.label("owed"), sum.Open, "warn"), v.bar(v.say(msgRetained), sum.Retained, ""),
		}}),
	)
}

func present(charts ...*chart) []*chart {
	return slices.DeleteFunc(charts, func(c *chart) bool { return c == nil })
}

// maxMonths is how many columns fit a phone.
const maxMonths = 12

// monthChart draws the last months up to a day, with the empty ones.
func (v *visit) monthChart(title i18n.Text, rows []*reports.Row, days model.Days) *chart {
	c := chart{Title: v.say(title), Note: v.say(msgThousandsNoVAT), Upright: true}
	for back := maxMonths - 1; back >= 0; back-- {
		month := monthStart(days.Last, -back).Month()
		if days.First != "" && month < days.First.Month() {
			continue
		}
		column := bar{Label: strings.Fields(v.month(month))[0]}
		if at := slices.IndexFunc(rows, func(row *reports.Row) bool { return row.Month == month && row.Net.Sign() != 0 }); at >= 0 {
			column.value, column.Text = rows[at].Net.InCents(), thousands(rows[at].Net, v.Org.Language)
		}
		c.Bars = append(c.Bars, column)
	}
	return scaled(c)
}

func thousands(amount money.Amount, language i18n.Language) string {
	scaledDown := amount.Div(money.Int(1000))
	return money.Format(scaledDown.Round(record.Choose[uint8](scaledDown.Abs().CmpInt(100) < 0, 1, 0)), language)
}

// month words YYYY-MM.
func (v *visit) month(month string) string {
	year, number, _ := strings.Cut(month, "-")
	n, _ := strconv.Atoi(number)
	return strings.Fields(v.say(msgMonths))[n-1] + " " + year
}

// ageLimits are the last days of the bands of lateness. The last band has no end.
var ageLimits = []int{30, 60, 90}

// ageingChart sorts what unpaid invoices owe by how late it is.
func (v *visit) ageingChart(invoices []*model.Document) *chart {
	var (
		today, current = v.Today(), money.Amount{}
		late           = make([]money.Amount, len(ageLimits)+1)
	)
	for _, invoice := range invoices {
		balance := invoice.BalanceOn(today)
		band, _ := slices.BinarySearch(ageLimits, invoice.DaysLate(today))
		current, late[band] = current.Plus(balance.Open.Minus(balance.Overdue)), late[band].Plus(balance.Overdue)
	}
	c, first := chart{Title: v.say(msgAgeing), Note: v.say(msgWithVAT), Bars: []bar{v.bar(v.say(msgNotYetDue), current, "faint")}}, 1
	for band, last := range ageLimits {
		c.Bars, first = append(c.Bars, v.bar(v.say(msgDaysLate.With(first, last)), late[band], record.Choose(band == 0, "warn", "bad"))), last+1
	}
	c.Bars = append(c.Bars, v.bar(v.say(msgLaterThan.With(first-1)), late[len(ageLimits)], "bad"))
	return scaled(c)
}
