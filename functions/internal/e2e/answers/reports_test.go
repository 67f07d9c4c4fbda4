package answers_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/reports"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/recount"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

// report takes further arguments as JSON members, each after a comma.
func (s site) report(name, arguments string, fill ...any) gjson.Result {
	s.T.Helper()
	return s.Call("get_report", `{"report":"`+name+`"`+arguments+`}`, fill...)
}

func (s site) editMember(id, patch string) {
	s.T.Helper()
	member := kit.Must(crew.Members.Get(s.T.Context(), s.Session(), model.ID(id)))(s.T)
	edit := kit.Must(schema.Read[schema.Patch[*model.Member]]([]byte(patch)))(s.T)
	kit.Must(crew.UpdateMember(s.T.Context(), s.Person(), record.VersionRef{ID: member.ID, Version: member.Version}, edit))(s.T)
}

func TestABusyFirmsAnswers(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		b := newBusy(t, w)
		b.checkOverview()
		b.checkMoney()
		b.checkHours()
		b.checkAvailability()
		b.checkArguments()
		recount.Check(b.Firm, reports.Query{CustomerID: model.ID(b.bruno)})
	})
}

func (b busy) checkOverview() {
	overview := b.Call("get_overview", `{}`)
	var topics []string
	for _, topic := range overview.Get("topics").Array() {
		topics = append(topics, strings.Join(kit.Texts(topic.Get("[topic,count,sum,minutes,items.0.title]")), " | "))
	}
	kit.Equal(b.T, "the topics", topics, []string{
		"pendingRequests | 1 | 1200.00 | Finalize · Terrace · Ana Sousa",
		"confirmedRequests | 1 | 50.00 | Send · ORC-2027-0007 · Ana Sousa",
		"overdueInvoices | 1 | 3720.00 | FAT-2027-0001 · Ana Sousa",
		"invoicesToIssue | 1 | 4920.00 | FAT-2027-0001 · Ana Sousa",
		"retentionDue | 1 | 150.00 | FAT-2027-0002 · Bruno Matos",
		"unansweredQuotes | 3 | 8950.00 | ORC-2027-0005 · Ana Sousa",
		"unbilledWork | 3 | 9700.00 | Bathroom · Ana Sousa",
		"proposedExtras | 1 | 250.00 | Niche · Bathroom",
		"hoursToApprove | 216 | 31230 | Week of 1 Feb 2027",
		"purchasesToAssign | 1 | 100.00 | A/2 · Tiles & Co",
		"purchasesToPay | 2 | 738.00 | A/1 · Tiles & Co",
		"clashesThisWeek | 1 | Rui · Bathroom · Absence",
		"jobsLosingMoney | 1 | -2800.00 | Garage · Bruno Matos",
	})
	console := b.World.URL + "/app/" + b.ID
	kit.Has(b.T, overview, "today", string(today), "topics.0.items.0.id", kit.ID(b.draft), "topics.2.items.0.date", "2027-02-09",
		"topics.2.items.0.url", console+"/documents/"+kit.ID(b.late), "topics.8.items.0.url", console+"/hours?week=2027-02-01",
		"topics.11.items.0.url", console+"/plan?week=2027-03-15", "topics.11.items.0.date", "2027-03-18")
	kit.Equal(b.T, "over REST", b.Do(http.MethodGet, "/v1/overview", "").JSON().Raw, overview.Raw)
}

func (b busy) checkMoney() {
	t := b.T
	kit.Has(t, b.report("receivables", ``), "totals", `{"count":2,"open":"3870.00","overdue":"3720.00","retained":"200.00"}`,
		"rows.#.customerName", `["Ana Sousa","Bruno Matos"]`, "rows.0.daysLate", "36", "rows.1.invoices.0.fiscalNumber", "FT A/7", "rows.1.overdue", "0.00",
		"rows.0.invoices", `[{"id":"`+kit.ID(b.late)+`","reference":"FAT-2027-0001","dueDate":"2027-02-09","open":"3720.00","retained":"200.00","daysLate":36}]`)
	kit.Has(t, b.report("payables", ``), "totals", `{"count":2,"open":"738.00","overdue":"615.00"}`,
		"rows.0.supplierName", "Tiles & Co", "rows.0.daysLate", "14", "rows.0.invoices.#.reference", `["A/1","A/2"]`)
	kit.Has(t, b.report("projects", ``), "rows.#.projectName", `["Garage","Bathroom"]`, "rows.#.margin", `["-2800.00","1600.00"]`, "rows.0.customerName", "Bruno Matos",
		"totals", `{"count":2,"revenue":"13000.00","cost":"14200.00","spent":"7900.00","margin":"-1200.00","unbilled":"9000.00"}`)
	kit.Has(t, b.report("projects", `,"projectId":%q`, b.roof), "rows.0.status", "completed", "rows.0.margin", "", "totals.margin", "", "totals.uncosted", "700.00")
	kit.Has(t, b.report("quotes", `,"from":"2027-03-01"`), "rows.#.net", `["900.00","8000.00","50.00"]`, "rows.0.expired", "true", "rows.0.daysWaiting", "71",
		"rows.0.customerName", "Bruno Matos", "rows.1.expired", "", "totals", `{"count":3,"net":"8950.00","won":{"count":3,"net":"13700.00"},"lost":{"count":1,"net":"400.00"}}`)
	kit.Has(t, b.report("quotes", `,"to":"2027-02-28"`), "totals.won", `{"count":0,"net":"0.00"}`)

	const sold = `{"count":2,"net":"5500.00","vat":"1180.00","gross":"6680.00"}`
	kit.Has(t, b.report("sales", ``), "totals", sold, "rows.#.month", `["2027-01","2027-02"]`, "rows.#.net", `["4000.00","1500.00"]`)
	kit.Has(t, b.report("sales", `,"groupBy":"vatRate"`), "totals", sold, "rows.#.vatRate", `["23","6"]`, "rows.#.vat", `["1150.00","30.00"]`, "rows.#.count", `[2,1]`)
	kit.Has(t, b.report("sales", `,"groupBy":"customer","from":"2027-01-11","to":"2027-02-20"`), "rows.#.customerName", `["Bruno Matos"]`)
	kit.Has(t, b.report("sales", `,"from":"2026-01-01","to":"2026-12-31"`), "rows", "[]", "totals", `{"count":0,"net":"0.00","vat":"0.00","gross":"0.00"}`)
	kit.Has(t, b.report("purchases", ``), "rows.#.net", `["500.00","300.00"]`, "totals", `{"count":3,"net":"800.00","vat":"184.00","gross":"984.00"}`)
	kit.Has(t, b.report("purchases", `,"groupBy":"project"`), "rows.#.projectName", `["Bathroom","Garage"]`, "rows.2.net", "100.00")
	kit.Has(t, b.report("purchases", `,"groupBy":"costKind"`), "rows.0.costKind", "material", "rows.0.net", "700.00")
}

func (b busy) checkHours() {
	t := b.T
	const february, all = `,"from":"2027-02-01","to":"2027-02-28"`, `{"minutes":33630,"minutesApproved":2400,"minutesUncosted":30,"cost":"7200.00"}`
	kit.Has(t, b.report("hours", february), "totals", all, "rows.#", "12", "rows.0.memberName", "Olga Owner", "rows.0.cost", "",
		"rows.1", `{"memberId":"`+b.rui+`","memberName":"Rui","minutes":9600,"minutesApproved":2400,"cost":"2400.00"}`)
	kit.Has(t, b.report("hours", `,"groupBy":"week"`), "totals", all, "rows.#.week", `["2027-02-01","2027-02-08","2027-02-15","2027-02-22"]`, "rows.3.minutes", "8430")
	kit.Has(t, b.report("hours", `,"groupBy":"project"`), "totals", all, "rows.#.projectName", `["Garage","Bathroom"]`)
	kit.Has(t, b.report("hours", `,"groupBy":"day","from":"2027-02-25","memberId":%q`, b.rui), "rows.#.day", `["2027-02-25","2027-02-26"]`, "totals.cost", "240.00")
	kit.Has(t, b.report("hours", `,"customerId":%q`, b.bruno), "totals.minutes", "24000")

	first := b.report("hours", february+`,"limit":7`)
	rest := b.report("hours", february+`,"cursor":%q`, first.Get("nextCursor").Str)
	kit.Has(t, first, "rows.#", "7", "totals", all)
	kit.Has(t, rest, "rows.#", "5", "totals", all, "rows.0.memberName", "Worker 5", "nextCursor", "")
	b.Refused(fault.InvalidArgument, "get_report", `{"report":"hours","cursor":%q}`, first.Get("nextCursor").Str)

	// A rise changes no earlier hour's cost, also within its month.
	b.editMember(b.rui, `{"hourlyCost":"20","ratesFrom":"2027-02-22"}`)
	kit.Has(t, b.report("hours", february), "rows.1.cost", "2600.00")
}

func (b busy) checkAvailability() {
	t := b.T
	b.editMember(b.workers[9], `{"active":false}`)
	thursday := b.report("availability", `,"from":"2027-03-18","to":"2027-03-18"`)
	kit.Has(t, thursday, `rows.#(free.#>0)#.memberName`, `["Olga Owner","Worker 8"]`, `rows.#(absent.#>0)#.memberName`, `["Rui"]`, "totals.count", "11")
	kit.Has(t, b.report("availability", `,"memberId":%q`, b.rui), "daysOff", `["2027-03-20","2027-03-21"]`,
		"rows.0.planned", `["2027-03-17"]`, "rows.0.absent", `["2027-03-18","2027-03-19"]`, "rows.0.free", `["2027-03-22","2027-03-23"]`)
	kit.Has(t, b.report("availability", `,"from":"2027-03-20","to":"2027-03-20"`), `rows.#(free.#==0)#.memberName`, `["Rui"]`)
}

func (b busy) checkArguments() {
	for arguments, cause := range map[string]string{
		`"report":"sales","groupBy":"member"`:                           "month, customer, project, vatRate",
		`"report":"quotes","groupBy":"month"`:                           "groupBy",
		`"report":"sales","memberId":"` + b.rui + `"`:                   "memberId",
		`"report":"availability","projectId":"` + b.roof + `"`:          "projectId",
		`"report":"hours","projectId":"` + b.rui + `"`:                  "projectId",
		`"report":"hours","from":"2027-03-02","to":"2027-03-01"`:        "to",
		`"report":"availability","from":"2027-01-01","to":"2028-01-02"`: "366 days",
		`"report":"profit"`:                                             "receivables",
	} {
		kit.Contains(b.T, b.Refused(fault.InvalidArgument, "get_report", "{"+arguments+"}"), cause)
	}
	kit.Has(b.T, b.Do(http.MethodGet, "/v1/reports?report=sales&from=2027-02-01&groupBy=customer", "").JSON(), "totals.net", "1500.00")
}

func TestAnIdleFirmHasNothingToShow(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		kit.Equal(t, "the overview", s.Call("get_overview", `{}`).Raw, `{"today":"2027-03-17","topics":[]}`)
		for name, totals := range map[string]string{
			"receivables": `{"count":0,"open":"0.00","overdue":"0.00","retained":"0.00"}`, "hours": `{"minutes":0,"minutesApproved":0,"cost":"0.00"}`,
			"projects": `{"count":0,"revenue":"0.00","cost":"0.00","spent":"0.00","margin":"0.00","unbilled":"0.00"}`,
		} {
			kit.Has(t, s.report(name, ``), "rows", "[]", "totals", totals)
		}
	})
}

func TestTheOverviewFitsHoweverMuchWaits(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		b := newBusy(t, w)
		long := strings.Repeat("Construções ", 16)
		b.Update("update_contact", b.Call("get_contact", `{"id":%q}`, b.customer), `{"name":%q}`, long)
		for i := range 3 {
			b.ask("finalize_document", b.site.draft("quote", "999999999", `"title":"`+long+`",`))
			b.Issue(kit.ID(b.site.draft("invoice", "999999999", `"issueDate":"2027-01-02",`)))
			b.Create("create_purchase", `{"net":"1","description":%q}`, long)
			b.Create("create_extra", `{"projectId":%q,"title":%q}`, b.project, long)
			b.plan("2027-03-15", "2027-03-15", fmt.Sprintf(`"title":"%d %s",`, i, long))
		}
		overview := b.Call("get_overview", `{}`)
		kit.Equal(t, "it fits", len(overview.Raw) <= reports.MaxOverviewBytes, true)
		kit.Has(t, overview, "topics.#", "13", "topics.0.count", "4", "topics.#(items.#==0)#.topic", "[]")
	})
}

func TestALongReportIsCutBetweenRows(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		crowd := map[string]bool{s.rui: true, string(s.Owner.MemberID): true}
		for range 18 {
			crowd[s.AddMember(`{"name":"Worker","role":"member"}`)] = true
		}
		for cursor, more := "", true; more; more = cursor != "" {
			page := s.report("availability", `,"from":"2027-01-01","to":"2027-12-31","cursor":%q`, cursor)
			kit.Equal(t, "a page fits", len(page.Raw) <= record.MaxResultBytes, true)
			for _, id := range kit.Texts(page.Get("rows.#.memberId")) {
				kit.Equal(t, "a member comes once", crowd[id], true)
				delete(crowd, id)
			}
			cursor = page.Get("nextCursor").Str
		}
		kit.Equal(t, "members left out", len(crowd), 0)
	})
}

func TestAQuoteWithNoProjectIsUnbilledWorkToo(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		quote := s.Create("create_quote_draft", `{"customerId":%q,"discountPercent":"10","editor":{"positions":[{"quantity":10,"unitPrice":"1000"}]}}`, s.customer)
		s.Issue(kit.ID(quote), model.Accepted)
		left := func(want string) {
			t.Helper()
			kit.Has(t, s.Call("get_overview", `{}`), `topics.#(topic=="unbilledWork").sum`, want)
		}
		bill := func(tool, data string, source gjson.Result) gjson.Result {
			doc := s.Create(tool, `{"sourceDocumentId":%q%s}`, kit.ID(source), data)
			s.Issue(kit.ID(doc))
			return doc
		}
		left("9000.00")
		advance := bill("create_invoice_draft", `,"advanceAmount":"2000"`, quote)
		left("7000.00")
		bill("create_document_draft", `,"type":"credit_note","percent":"50"`, advance)
		left("8000.00")
		bill("create_invoice_draft", `,"percent":"50"`, quote)
		left("4000.00")
		bill("create_invoice_draft", `,"closes":true,"measured":[{"ref":"1","quantity":1}]`, quote)
		left("")
		s.Sound()
	})
}

func TestADraftThatCameBackIsNotForgotten(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		returned := func(count, note string) {
			t.Helper()
			kit.Has(t, s.Call("get_overview", `{}`).Get(`topics.#(topic=="returnedDrafts")`), "count", count, "items.0.note", note)
		}
		quote := s.draft("quote", "100", "")
		s.ask("finalize_document", quote)
		returned("", "")
		kit.Check(t, approvals.LeaveNote(t.Context(), s.Person(), sales.Documents, kit.SeenOf(quote), "Add the door"))
		returned("1", "Add the door")
		quote = s.Update("update_document_draft", quote, `{"title":"With the door"}`)
		returned("1", "Add the door")
		again := s.ask("finalize_document", quote)
		returned("", "")
		w.Advance(time.Second)
		kit.Check(t, s.decide(again, false, "Too cheap"))
		returned("1", "Too cheap")
		s.Issue(kit.ID(quote))
		returned("", "")
	})
}

func TestWhatTheFirmOwesBackIsShown(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		invoice := kit.ID(s.draft("invoice", "1000", ""))
		s.Issue(invoice)
		s.Create("create_payment", `{"invoiceId":%q,"amount":"1230"}`, invoice)
		s.Issue(kit.ID(s.Create("create_document_draft", `{"type":"credit_note","sourceDocumentId":%q,"percent":"50"}`, invoice)))
		kit.Has(t, s.Call("get_overview", `{}`), `topics.#(topic=="refundsDue").sum`, "615.00")
		owed := s.report("receivables", ``)
		kit.Has(t, owed, "rows", "[]", "totals.refund", "615.00", "totals.open", "0.00")
		kit.Contains(t, owed.Get("warnings.0.message").Str, "FAT-2027-0001")
		s.Create("create_payment", `{"invoiceId":%q,"amount":"-615"}`, invoice)
		kit.Has(t, s.report("receivables", ``), "totals.refund", "", "warnings", "")
	})
}

func TestAnEmptyMonthOrWeekHasItsRow(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		for _, date := range []string{"2016-11-30", "2026-10-31", "2027-01-04"} {
			s.Issue(kit.ID(s.draft("invoice", "100", `"issueDate":"`+date+`",`)))
			s.Create("create_purchase", `{"net":"100","date":%q}`, date)
			s.hours(`"minutes":60,"date":"` + date + `"`)
		}
		for _, report := range []string{"sales", "purchases", "hours"} {
			for period, months := range map[string]string{
				``:                                       `["2016-11","2026-10","2026-11","2026-12","2027-01"]`,
				`,"from":"2026-09-15","to":"2027-12-31"`: `["2026-09","2026-10","2026-11","2026-12","2027-01","2027-02","2027-03"]`,
				`,"from":"2020-01-01","to":"2026-11-01"`: `["2026-10","2026-11"]`,
				`,"from":"2026-11-01","to":"2026-12-31"`: `[]`,
			} {
				kit.Has(t, s.report(report, `,"groupBy":"month"`+period), "rows.#.month", months)
			}
		}
		kit.Has(t, s.report("sales", ``), "rows.2", `{"month":"2026-11","count":0,"net":"0.00","vat":"0.00","gross":"0.00"}`)
		kit.Has(t, s.report("hours", `,"groupBy":"week","from":"2027-01-01","to":"2027-01-11"`),
			"rows.#.week", `["2026-12-28","2027-01-04","2027-01-11"]`, "rows.#.minutes", "[0,60,0]")
	})
}

func TestAPeriodShowsTheJobsThatEndedAtALoss(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		s.Issue(kit.ID(s.draft("invoice", "1000", `"issueDate":"2026-05-04",`)))
		s.Create("create_purchase", `{"net":"2000","date":"2026-06-01","projectId":%q}`, s.project)
		s.Create("create_time_entry", `{"memberId":%q,"date":"2026-05-04","minutes":90,"projectId":%q}`, s.Owner.MemberID, s.project)
		s.Update("update_project", s.Call("get_project", `{"id":%q}`, s.project), `{"status":"completed"}`)
		s.hours(`"date":"2027-03-08","minutes":60,"projectId":"` + s.newProject("Garage") + `"`)
		kit.Has(t, s.report("projects", ``), "rows.#.projectName", `["Garage"]`)
		kit.Has(t, s.report("projects", `,"from":"2026-06-01","to":"2026-12-31"`), "rows.#.projectName", `["Bathroom"]`,
			"rows.0.margin", "-1000.00", "rows.0.spent", "2000.00", "rows.0.minutesUncosted", "90", "totals.minutesUncosted", "90")
		recount.Check(s.Firm, reports.Query{Period: record.Period{To: "2026-05-31"}})
		kit.Contains(t, visitor.Owner(s.Firm).Open("/reports/projects?to=2026-12-31").Text(), "Bathroom", "Spent", "leaves out")
	})
}

func TestASuppliersCreditComesOffWhatIsLate(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		supplier := kit.ID(s.Create("create_contact", `{"name":"Tiles & Co"}`))
		for _, step := range [][2]string{{`"net":"-200"`, "0.00"}, {`"net":"1000","dueDate":"2027-03-01"`, "800.00"}, {`"net":"50"`, "800.00"}} {
			s.Create("create_purchase", `{"supplierId":%q,"date":"2027-02-01",%s}`, supplier, step[0])
			kit.Has(t, s.report("payables", ``), "rows.0.overdue", step[1], "totals.overdue", step[1])
		}
		kit.Has(t, s.report("payables", `,"customerId":%q`, supplier), "rows", "[]", "warnings.#.code", `["customer_filter"]`)
	})
}

func TestAvailabilityShowsPartsOfADay(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		s.plan("2027-04-05T08:00", "2027-04-05T10:00", `"kind":"absence",`)
		s.plan("2027-04-06", "2027-04-06", "")
		s.plan("2027-04-06T08:00", "2027-04-06T13:00", `"kind":"absence",`)
		s.plan("2027-04-07T16:00", "2027-04-07T17:00", "")
		s.plan("2027-04-08T08:00", "2027-04-08T17:00", `"kind":"absence",`)
		kit.Has(t, s.report("availability", `,"from":"2027-04-05","to":"2027-04-08","memberId":%q`, s.rui).Get("rows.0"),
			"free", `["2027-04-05"]`, "planned", `["2027-04-06","2027-04-07"]`, "absent", `["2027-04-08"]`, "partDays.#.kind", `["absence","absence","work"]`,
			"partDays.1", `{"day":"2027-04-06","start":"08:00","end":"13:00","kind":"absence"}`)
		kit.Contains(t, visitor.Owner(s.Firm).Open("/reports/availability?from=2027-04-05").Text(), "08:00–10:00")
	})
}
