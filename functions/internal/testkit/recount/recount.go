// Package recount works a firm's reports out again from its records, the slow and plain way, and compares.
package recount

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/purchases"
	"github.com/aedifica/aedifica/functions/internal/office/reports"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// books are all of a firm's records, as they are stored.
type books struct {
	*kit.Firm
	today     model.Date
	members   map[model.ID]*model.Member
	projects  map[model.ID]*model.Project
	documents map[model.ID]*model.Document
	extras    map[model.ID]*model.Extra
	hours     map[model.ID]*model.TimeEntry
	purchases map[model.ID]*model.Purchase
	payments  map[model.ID]*model.Payment
}

func stored[R model.Record](f *kit.Firm, collection store.Collection) map[model.ID]R {
	records := map[model.ID]R{}
	for _, row := range f.World.Rows(f.ID, collection) {
		records[model.ID(row.Key.ID)] = kit.Must(store.Decode[R](row))(f.T)
	}
	return records
}

// Check compares the totals and rows of the reports, for all time and for each of
// some narrower queries, and the overview's sums, with what the records give.
func Check(f *kit.Firm, narrower ...reports.Query) {
	f.T.Helper()
	b := books{
		f, f.Person().Today(), stored[*model.Member](f, store.Members), stored[*model.Project](f, store.Projects),
		stored[*model.Document](f, store.Documents), stored[*model.Extra](f, store.Extras), stored[*model.TimeEntry](f, store.TimeEntries),
		stored[*model.Purchase](f, purchases.Kind.Collection), stored[*model.Payment](f, store.Payments),
	}
	for _, q := range append(narrower, reports.Query{}) {
		for report, count := range map[reports.Report]func(reports.Query, sheet){
			reports.Receivables: b.receivables, reports.Payables: b.payables, reports.Projects: b.margins, reports.Quotes: b.quotes,
			reports.Hours: b.worked, reports.Sales: b.sold, reports.Purchases: b.bought,
		} {
			if q.MemberID != "" && report != reports.Hours {
				continue
			}
			for _, q.GroupBy = range record.Choose(report == reports.Quotes, []reports.Grouping{""}, report.Groupings()) {
				q.Report = report
				want := sheet{}
				count(q, want)
				b.compare(q, want)
			}
		}
	}
	// A job that does not run has its row only when it is asked for.
	for _, project := range b.projects {
		if !b.summary(project).runs(project) {
			q, want := reports.Query{Report: reports.Projects, GroupBy: reports.ByProject, ProjectID: project.ID}, sheet{}
			b.margins(q, want)
			b.compare(q, want)
		}
	}
	b.overview()
}

// sheet holds figures by "row/figure".
type sheet map[string]money.Decimal

const totals = "totals"

func (s sheet) addTo(row, figure string, n money.Decimal) {
	s[row+"/"+figure] = s[row+"/"+figure].Add(n)
}

// add counts figures in a row and in the totals.
func (s sheet) add(row string, figures map[string]money.Decimal) {
	for figure, n := range figures {
		s.addTo(row, figure, n)
		s.addTo(totals, figure, n)
	}
}

// nonzero gives the figures that are not zero, to the cent.
func (s sheet) nonzero() map[string]string {
	figures := map[string]string{}
	for name, n := range s {
		if strings.HasSuffix(name, "/cost*60") {
			name, n = strings.TrimSuffix(name, "*60"), n.Div(money.Int(60))
		}
		if n.Cents().Sign() != 0 {
			figures[name] = n.Cents().String()
		}
	}
	return figures
}

var figureNames = strings.Fields(`count creditNotes minutes minutesApproved minutesUncosted net vat gross open overdue retained
	revenue cost spent margin unbilled won.count won.net lost.count lost.net`)

func (s sheet) read(row string, figures gjson.Result) {
	for _, name := range figureNames {
		if value := figures.Get(name); value.Exists() {
			s.addTo(row, name, money.Must(value.String()))
		}
	}
}

func (b books) compare(q reports.Query, want sheet) {
	b.T.Helper()
	asked, got := string(codec.Encode(q)), sheet{}
	key := map[reports.Grouping]string{
		"": "id", reports.ByMember: "memberId", reports.ByProject: "projectId", reports.ByCustomer: "customerId", reports.BySupplier: "supplierId",
	}[q.GroupBy]
	for q.Limit = 100; ; {
		page := b.Call("get_report", string(codec.Encode(q)))
		for _, row := range page.Get("rows").Array() {
			got.read(row.Get(cmp.Or(key, string(q.GroupBy))).Str+record.Choose(q.GroupBy == reports.ByVATRate, row.Get("exemptionCode").Str, ""), row)
		}
		if q.Cursor = page.Get("nextCursor").Str; q.Cursor == "" {
			got.read(totals, page.Get("totals"))
			break
		}
	}
	kit.Equal(b.T, asked, got.nonzero(), want.nonzero())
}
