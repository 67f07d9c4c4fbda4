package billing_test

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// till is the model's books of what a job was paid and what it cost.
type till struct {
	payments, purchases []gjson.Result
	// released holds the invoices whose retention is payable today.
	released map[string]bool
	// helper works hours that are never billed. costs is the hourly cost on each day of March, by its number.
	helper      record.VersionRef
	helperHours []gjson.Result
	costs       [10]int
	completed   bool
}

var moneyActions = []action{
	{"pay", 7, (*run).pay},
	{"undo a payment", 2, func(r *run) bool {
		return r.patchOne("update_payment", r.payments, pick(r, `{"archived":true}`, `{"archived":false}`, `{"amount":"7.77"}`))
	}},
	{"release retention", 2, func(r *run) bool {
		invoice, days := r.some(isPayable), pick(r, -3, 0, 30)
		if invoice == nil || !r.taken(payments.ReleaseRetention(r.T.Context(), r.person, kit.SeenOf(invoice.Result), r.person.Today().AddDays(days))) {
			return false
		}
		r.released[invoice.id()] = days <= 0
		return true
	}},
	{"buy", 3, func(r *run) bool {
		r.purchases = append(r.purchases, r.Create("create_purchase", `{"net":"%d.%02d","projectId":%q,"costKind":%q}`,
			r.IntN(3000)-200, r.IntN(100), pick(r, r.project, r.project, ""), pick(r, "", "material", "subcontract", "labour")))
		return true
	}},
	{"change a purchase", 2, func(r *run) bool {
		return r.patchOne("update_purchase", r.purchases, object(pick(r, `"archived":true`, `"archived":false`, `"costKind":"equipment"`,
			`"projectId":"`+r.project+`"`, `"projectId":"`+r.otherProject+`"`)))
	}},
	{"work or get a rise", 3, (*run).helpOut},
	{"complete or resume", 1, func(r *run) bool {
		r.completed = !r.completed
		r.Update("update_project", r.Call("get_project", `{"id":%q}`, r.project), `{"status":%q}`, record.Choose(r.completed, "completed", "in_progress"))
		return true
	}},
}

// lineCosts are the costs of the quote's lines. The last has none.
var lineCosts = map[string]string{"l0": `,"unitCost":"61.005","costKind":"labour"`, "l1": `,"unitCost":"80"`, "l2": `,"unitCost":"33.33","costKind":"subcontract"`}

func isPayable(p *paper) bool { return p.is("invoice") && p.issued() }

func (r *run) patchOne(tool string, records []gjson.Result, patch string) bool {
	if len(records) == 0 {
		return false
	}
	at := r.IntN(len(records))
	patched, ok := r.attempt(tool, kit.Patching(records[at], patch))
	if ok {
		records[at] = patched
	}
	return ok
}

// standing returns what an invoice has been paid and credited, and what is left of it.
func (r *run) standing(invoice *paper) (paid, credited, left number) {
	for _, payment := range r.payments {
		if payment.Get("invoiceId").Str == invoice.id() && !payment.Get("archived").Bool() {
			paid = plus(paid, num(payment.Get("amount")))
		}
	}
	for _, note := range r.where(func(p *paper) bool { return p.issued() && p.Get("sourceDocumentId").Str == invoice.id() }) {
		credited = plus(credited, num(note.Get("totals.gross")))
	}
	for _, other := range r.where(isPayable) {
		for _, offset := range other.Get("offsets").Array() {
			if other == invoice {
				credited = minus(credited, num(offset.Get("gross")))
			} else if offset.Get("id").Str == invoice.id() {
				credited = plus(credited, num(offset.Get("gross")))
			}
		}
	}
	return plus(paid), plus(credited), minus(num(invoice.Get("totals.gross")), plus(paid, credited))
}

// pay must work exactly when the invoice is finalized and the amount fits.
func (r *run) pay() bool {
	invoice := r.some(func(p *paper) bool { return isPayable(p) || (p.is("invoice") && r.IntN(4) == 0) })
	if invoice == nil {
		return false
	}
	_, _, left := r.standing(invoice)
	amount := cents(abs(pick(r, left, plus(left, big.NewRat(1, 100)), times(left, big.NewRat(1, 3)), times(left, big.NewRat(97, 100)))))
	want := invoice.issued() && amount.Sign() > 0 && amount.Cmp(left) <= 0
	payment, paid := r.attempt("create_payment", kit.Fresh(fmt.Sprintf(`{"invoiceId":%q,"amount":%q}`, invoice.id(), amount.FloatString(2))))
	if paid != want {
		r.failf("paying %s of %s worked: %t", amount.FloatString(2), left.FloatString(2), paid)
	}
	if paid {
		r.payments = append(r.payments, payment)
	}
	return paid
}

func (r *run) helpOut() bool {
	day := 1 + r.IntN(len(r.costs)-1)
	switch {
	case r.helper.ID == "":
		r.helper = record.VersionRef{ID: model.ID(r.AddMember(`{"name":"Helper","role":"member","hourlyCost":"9"}`)), Version: 1}
		copy(r.costs[:], slices.Repeat([]int{9}, len(r.costs)))
	case r.IntN(3) > 0:
		r.helperHours = append(r.helperHours, r.hours(string(r.helper.ID), day, 1+r.IntN(100)))
	default:
		cost := 12 + r.IntN(9)
		rise := kit.Must(schema.Read[schema.Patch[*model.Member]](fmt.Appendf(nil, `{"hourlyCost":%d,"ratesFrom":"2026-03-%02d"}`, cost, day)))(r.T)
		r.helper.Version = kit.Must(crew.UpdateMember(r.T.Context(), r.person, r.helper, rise))(r.T).Version
		copy(r.costs[day:], slices.Repeat([]int{cost}, len(r.costs)))
	}
	return true
}

func (r *run) expect(shown gjson.Result, want map[string]number) {
	for path, value := range want {
		if num(shown.Get(path)).Cmp(plus(value)) != 0 {
			r.failf("%s should be %s in %s", path, plus(value).FloatString(2), shown.Raw)
		}
	}
}

// balancesAgree recomputes each invoice's balance, and their sums in the project.
func (r *run) balancesAgree() {
	sums := map[string]number{"paid": nil, "open": nil, "retained": nil, "refund": nil}
	listed := r.Call("list_invoices", `{"limit":100}`)
	for _, invoice := range r.where(func(p *paper) bool { return p.is("invoice") }) {
		paid, credited, left := r.standing(invoice)
		if !invoice.issued() {
			r.expect(gjson.Result{}, map[string]number{"paid on an invoice that does not count": paid})
			continue
		}
		if abs(credited).Cmp(abs(num(invoice.Get("totals.gross")))) > 0 {
			r.failf("%s is credited of %s", credited.FloatString(2), invoice.Raw)
		}
		retained := whole(0)
		if gross := num(invoice.Get("totals.gross")); !r.released[invoice.id()] && gross.Sign() > 0 {
			noted, takenOff := credited, whole(0)
			for _, other := range r.where(isPayable) {
				offset := other.Get(`offsets.#(id=="` + invoice.id() + `")`)
				noted, takenOff = minus(noted, num(offset.Get("gross"))), plus(takenOff, num(offset.Get("retention")))
			}
			uncredited := new(big.Rat).Quo(minus(gross, noted), gross)
			retained = notNegative(lesser(minus(cents(times(num(invoice.Get("totals.retention")), uncredited)), takenOff), left))
		}
		want := map[string]number{"paid": paid, "credited": credited, "retained": retained, "open": minus(notNegative(left), retained), "refund": notNegative(minus(nil, left))}
		if shown := listed.Get(`items.#(id=="` + invoice.id() + `").balance`); shown.Exists() || !listed.Get("nextCursor").Exists() {
			r.expect(shown, want)
		}
		for name := range sums {
			if invoice.Get("projectId").Str == r.project {
				sums[name] = plus(sums[name], want[name])
			}
		}
	}
	r.expect(r.summary(), sums)
}

func partOf(costed gjson.Result) string {
	return record.Choose(slices.Contains([]string{"labour", "subcontract"}, costed.Get("costKind").Str), "work", "goods")
}

// costsAgree recomputes the budget, the actual costs and the margin.
func (r *run) costsAgree() {
	want := map[string]number{}
	for _, quote := range r.books.accepted() {
		for _, item := range items(quote.Result, "") {
			path := "budget." + partOf(item)
			want[path] = plus(want[path], cents(times(num(item.Get("quantity")), num(item.Get("unitCost")))))
		}
	}
	minuteCosts := 0
	for i, entry := range r.entries {
		if entry.Get("status").Str != "rejected" && !entry.Get("archived").Bool() {
			minuteCosts += (10 + i) * int(entry.Get("minutes").Int())
		}
	}
	for _, entry := range r.helperHours {
		minuteCosts += r.costs[model.Date(entry.Get("date").Str).Time().Day()] * int(entry.Get("minutes").Int())
	}
	want["actual.work"] = cents(big.NewRat(int64(minuteCosts), 60))
	for _, purchase := range r.purchases {
		if path := "actual." + partOf(purchase); purchase.Get("projectId").Str == r.project && !purchase.Get("archived").Bool() {
			want[path] = plus(want[path], num(purchase.Get("net")))
		}
	}
	for _, part := range []string{"work", "goods"} {
		budget, actual := plus(want["budget."+part]), plus(want["actual."+part])
		counted := record.Choose(actual.Cmp(budget) > 0 || (r.completed && actual.Sign() > 0), actual, budget)
		want["budget."+part], want["actual."+part], want["cost"] = budget, actual, plus(want["cost"], counted)
	}
	summary := r.summary()
	if summary.Get("margin").Exists() || want["cost"].Sign() != 0 {
		want["margin"] = minus(num(summary.Get("revenue")), want["cost"])
	}
	r.expect(summary, want)
}

// revenueAgrees recomputes the revenue from the lines of what is accepted, approved and finalized.
func (r *run) revenueAgrees() {
	final := books{papers: r.where((*paper).issued), absorbed: r.absorbed}
	var want, doubt number
	for _, quote := range final.accepted() {
		var beyond number
		beyond, doubt = final.beyond(quote.Result)
		want = plus(quote.net(), beyond)
		if slices.ContainsFunc(final.papers, closesTheJob) {
			want = final.charged()
		}
	}
	for _, extra := range r.extras {
		if extra.Get("status").Str == "approved" && !extra.Get("archived").Bool() {
			want = plus(want, num(extra.Get("totals.net")))
		}
	}
	for _, p := range final.where(func(p *paper) bool { return !p.is("quote") && p.Get("projectId").Str == r.project }) {
		switch {
		case p.is("credit_note") && len(items(r.byID(p.Get("sourceDocumentId").Str).Result, "advance")) == 0:
			want = minus(want, p.net())
		case p.is("credit_note"):
		case p.agreed.Exists():
			for _, line := range items(p.Result, "", "extra", "hours", "already_credited") {
				want = plus(want, num(line.Get("net")))
			}
		default:
			want = plus(want, p.net())
		}
		// An extra counts when it is approved, so its invoice adds only what it gives away.
		for _, line := range items(p.Result, "extra") {
			want, doubt = minus(want, times(num(line.Get("quantity")), num(line.Get("unitPrice")))), plus(doubt, big.NewRat(1, 100))
		}
	}
	if summary := r.summary(); abs(minus(num(summary.Get("revenue")), want)).Cmp(plus(doubt)) > 0 {
		r.failf("the revenue should be %s, give or take %s, in %s", plus(want).FloatString(2), plus(doubt).FloatString(2), summary.Raw)
	}
}
