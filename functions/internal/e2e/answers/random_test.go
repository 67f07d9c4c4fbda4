package answers_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/reports"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/recount"
)

// wanderer does at random all that moves a sum. Much of it is refused, which must move none.
type wanderer struct {
	site
	*rand.Rand
	contacts, projects, members []string
	// made holds the ids of what succeeded, by its REST resource.
	made map[string][]string
	done int
}

func (w *wanderer) any(values ...string) string { return values[w.IntN(len(values))] }

func (w *wanderer) date() model.Date { return today.AddDays(20 - w.IntN(120)) }

func (w *wanderer) price() string { return fmt.Sprintf("%d.%02d", w.IntN(900), w.IntN(100)) }

func (w *wanderer) allow(err error) {
	w.T.Helper()
	if err == nil {
		w.done++
	} else if !fault.Is(err, fault.InvalidState) && !fault.Is(err, fault.InvalidArgument) {
		w.T.Fatal(err)
	}
}

func (w *wanderer) try(tool, args string, fill ...any) gjson.Result {
	w.T.Helper()
	outcome := w.Try(tool, args, fill...)
	if outcome.Code != "" {
		w.allow(fault.New(outcome.Code, i18n.Phrase{EN: tool + ": " + outcome.Message}))
		return gjson.Result{}
	}
	w.done++
	return outcome.Value
}

func (w *wanderer) add(resource, tool, data string, fill ...any) gjson.Result {
	w.T.Helper()
	made := w.try(tool, kit.Fresh(data), fill...)
	if made.Exists() {
		w.made[resource] = append(w.made[resource], kit.ID(made))
	}
	return made
}

// with acts on one of a resource's records as it is now, if there is any.
func (w *wanderer) with(resource string, act func(gjson.Result)) {
	if ids := w.made[resource]; len(ids) > 0 {
		act(w.Do("GET", "/v1/"+resource+"/"+w.any(ids...), "").JSON())
	}
}

func (w *wanderer) step(take func(*access.Person) error) { w.allow(take(w.Person())) }

// issue finalizes a draft, if one was made, and then marks it.
func (w *wanderer) issue(draft gjson.Result, statuses ...model.DocumentStatus) {
	if !draft.Exists() {
		return
	}
	ctx, seen := w.T.Context(), kit.SeenOf(draft)
	shown := kit.Must(sales.Print(ctx, w.Session(), seen.ID, 0))(w.T)
	w.step(func(p *access.Person) error { return sales.Finalize(ctx, p, seen, sales.Fingerprint(shown.Parties)) })
	for _, status := range statuses {
		w.step(func(p *access.Person) error {
			return sales.Mark(ctx, p, kit.SeenOf(w.get("get_document", draft)), status)
		})
	}
}

func (w *wanderer) document() string {
	line := func(int) string {
		return fmt.Sprintf(`{"title":"Work","quantity":3,"unitPrice":%q,"unitCost":%q,"vatRate":%q}`, w.price(), w.any("", w.price()), w.any("23", "23", "6", "0"))
	}
	return fmt.Sprintf(`{"customerId":%q,"projectId":%q,"issueDate":%q,"discountPercent":%q,"retentionPercent":%q,"editor":{"positions":%s}}`,
		w.any(w.contacts...), w.any(w.projects...), w.date(), w.any("", "2.5"), w.any("", "5"), repeated(1+w.IntN(3), line))
}

func (w *wanderer) sell() {
	ctx, status := w.T.Context(), model.DocumentStatus(w.any("sent", "accepted", "accepted", "rejected", "cancelled"))
	switch w.IntN(11) {
	case 0, 1:
		w.issue(w.add("quotes", "create_quote_draft", w.document()), status)
	case 2:
		w.issue(w.add("invoices", "create_invoice_draft", w.document()))
	case 3, 4:
		w.with("quotes", func(quote gjson.Result) {
			w.issue(w.add("invoices", "create_invoice_draft", `{"sourceDocumentId":%q,"issueDate":%q%s}`, kit.ID(quote), w.date(),
				w.any(`,"percent":"33"`, `,"advancePercent":"20"`, `,"closes":true`, ``)))
		})
	case 5:
		w.with("quotes", func(quote gjson.Result) {
			w.issue(w.add("quotes", "create_quote_draft", `{"revisionOf":%q}`, kit.ID(quote)), status)
		})
	case 6:
		w.with("invoices", func(invoice gjson.Result) {
			w.issue(w.add("documents", "create_document_draft", `{"type":"credit_note","sourceDocumentId":%q,"percent":"15"}`, kit.ID(invoice)))
		})
	case 7:
		w.with(w.any("quotes", "invoices", "documents"), func(doc gjson.Result) {
			w.step(func(p *access.Person) error { return sales.Mark(ctx, p, kit.SeenOf(doc), status) })
		})
	case 8:
		w.with("invoices", func(invoice gjson.Result) {
			w.add("payments", "create_payment", `{"invoiceId":%q,"amount":%q}`, kit.ID(invoice), w.any("10", invoice.Get("balance.open").Str))
			w.step(func(p *access.Person) error { return payments.ReleaseRetention(ctx, p, kit.SeenOf(invoice), w.date()) })
		})
	case 9:
		w.with("payments", func(payment gjson.Result) {
			w.try("update_payment", kit.Patching(payment, w.any(`{"archived":true}`, `{"amount":"5"}`)))
		})
	default:
		w.add("extras", "create_extra", `{"projectId":%q,"title":"More","editor":{"positions":[{"unitPrice":%q}]}}`, w.project, w.price())
		w.with("extras", func(extra gjson.Result) {
			w.step(func(p *access.Person) error { return sales.JudgeExtra(ctx, p, kit.SeenOf(extra), w.IntN(3) > 0) })
		})
	}
}

func (w *wanderer) spend() {
	patch := w.any(`{"archived":true}`, `{"archived":false}`, `{"projectId":"`+w.any(w.projects...)+`"}`, `{"date":"`+string(w.date())+`"}`)
	switch w.IntN(9) {
	case 0, 1:
		w.add("time-entries", "create_time_entry", `{"memberId":%q,"projectId":%q,"date":%q,"minutes":%d}`, w.any(w.members...), w.any(w.projects...), w.date(), 1+w.IntN(700))
	case 2:
		w.try("log_hours", kit.Fresh(`{"memberIds":%s,"projectId":%q,"dates":%s,"start":"22:10","end":"05:00"}`), quoted(w.members...), w.any(w.projects...), quoted(w.date(), w.date()))
	case 3:
		w.with("time-entries", func(entry gjson.Result) {
			w.try("update_time_entry", kit.Patching(entry, w.any(patch, `{"memberId":"`+w.any(w.members...)+`","minutes":77}`)))
		})
	case 4:
		w.with("time-entries", func(entry gjson.Result) {
			if entry.Get("status").Str == "recorded" {
				w.allow(w.judge(w.IntN(3) > 0, entry))
			} else {
				w.allow(crew.ReopenHours(w.T.Context(), w.Person(), kit.SeenOf(entry)))
			}
		})
	case 5:
		w.editMember(w.any(w.members[1:]...), fmt.Sprintf(`{"hourlyCost":"%d.37","ratesFrom":%q}`, 9+w.IntN(9), w.date()))
	case 6:
		w.add("purchases", "create_purchase", `{"supplierId":%q,"projectId":%q,"net":"%s%s","date":%q,"dueDate":%q,"costKind":%q}`,
			w.any(w.contacts...), w.any(w.projects...), w.any("", "", "-"), w.price(), w.date(), w.any("", string(today)), w.any("", "material", "subcontract"))
	case 7:
		w.with("purchases", func(purchase gjson.Result) {
			w.try("update_purchase", kit.Patching(purchase, w.any(patch, `{"paidDate":"`+string(today)+`"}`, `{"vat":"1.23"}`)))
		})
	default:
		w.with("projects", func(project gjson.Result) {
			w.try("update_project", kit.Patching(project, w.any(`{"status":"completed"}`, `{"status":"in_progress"}`, `{"archived":true}`, `{"archived":false}`)))
		})
	}
}

func wander(t *testing.T, world *kit.World, seed uint64, steps int) {
	s := newSite(t, world)
	w := &wanderer{site: s, Rand: rand.New(rand.NewPCG(seed, 1)), made: map[string][]string{"projects": {s.project}}}
	w.contacts = []string{s.customer, kit.ID(s.Create("create_contact", `{"name":"Bruno","reverseCharge":true}`))}
	w.projects = []string{"", s.project, kit.ID(w.add("projects", "create_project", `{"name":"Roof","customerId":%q}`, w.contacts[1]))}
	w.members = []string{string(s.Owner.MemberID), s.rui, s.AddMember(`{"name":"Inês","role":"member"}`)}
	for step := range steps {
		record.Choose(step%2 == 0, w.sell, w.spend)()
		world.Advance(5 * time.Hour)
		if step == steps/2 {
			s.Configure(`{"timezone":"Atlantic/Azores"}`)
		}
	}
	kit.Equal(t, "most steps were taken", w.done > steps, true)
	narrower := []reports.Query{
		{Period: record.Period{From: today.AddDays(-90 + w.IntN(30)), To: today.AddDays(w.IntN(10))}},
		{Period: record.Period{From: w.date()}, CustomerID: model.ID(w.any(w.contacts...))},
		{Period: record.Period{To: w.date()}, MemberID: model.ID(s.rui)},
		{ProjectID: model.ID(s.project)},
	}
	recount.Check(s.Firm, narrower[:record.Choose(world.App.Settings.Local(), len(narrower), 1)]...)
	s.Sound()
}

func TestReportsEqualARecountAfterRandomWork(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint("sqlite/", seed), func(t *testing.T) { t.Parallel(); wander(t, kit.OnSQLite(t), seed, 160) })
	}
	t.Run("firestore", func(t *testing.T) { t.Parallel(); wander(t, kit.OnEmulators(t), 99, 50) })
}

var seeds = flag.Int("seeds", 2, "how many random sequences to run on SQLite")
