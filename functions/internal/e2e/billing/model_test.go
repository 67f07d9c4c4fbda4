package billing_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/recount"
)

var (
	modelSteps = flag.Int("steps", 0, "steps of the model test on each store; by default a few jobs")
	modelSeed  = flag.Uint64("seed", 1, "the first job's seed; each job takes the next")
	checkEvery = flag.Int("check-every", 1, "run check after every so many changes, and at each job's end")
)

const stepsPerJob = 80

// run is one job in a firm of its own, with the model's books of it.
type run struct {
	*job
	*rand.Rand
	books
	till
	person                      *access.Person
	otherCustomer, otherProject string
	// extras and entries are as they were last read. An invoice's lines show them by unit and by cost.
	extras, entries []gjson.Result
	// overruns says whether this job measures beyond the contract, or else revises its discount.
	overruns bool
	dry      *atomic.Bool
	story    []string
}

// dryStore forgets commits while it is told to, so that a call can be asked what it would do.
type dryStore struct {
	store.Store
	dry *atomic.Bool
}

func (s dryStore) Commit(ctx context.Context, writes ...store.Write) error {
	if s.dry.Load() {
		return nil
	}
	return s.Store.Commit(ctx, writes...)
}

// Random calls, edits and steps on a job, after each of which the money must still add up.
func TestAnySequenceBillsWhatWasAgreed(t *testing.T) {
	t.Parallel()
	for name, setup := range map[string]struct {
		start func(*testing.T, ...kit.Config) *kit.World
		steps int
	}{"sqlite": {kit.OnSQLite, 2 * stepsPerJob}, "firestore": {kit.OnEmulators, stepsPerJob / 2}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dry, steps, worked := &atomic.Bool{}, cmp.Or(*modelSteps, setup.steps), map[string]int{}
			w := setup.start(t, kit.Config{Wrap: func(s store.Store) store.Store { return dryStore{s, dry} }})
			for seed := *modelSeed; steps > 0; seed, steps = seed+1, steps-stepsPerJob {
				t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { newRun(w.NewFirm(t), seed, dry).play(min(steps, stepsPerJob), worked) })
			}
			t.Log("what worked:", worked)
		})
	}
}

func newRun(f *kit.Firm, seed uint64, dry *atomic.Bool) *run {
	r := &run{job: newJob(f), Rand: rand.New(rand.NewPCG(seed, 12)), books: books{absorbed: map[string]number{}}, person: f.Person(), dry: dry}
	r.otherCustomer, r.otherProject = kit.ID(r.Create("create_contact", `{"name":"Other"}`)), kit.ID(r.Create("create_project", `{"name":"Other"}`))
	r.overruns, r.released = r.IntN(2) == 0, map[string]bool{}
	for i := range 2 {
		r.extras = append(r.extras, r.extra(fmt.Sprintf(`{"id":"a","unit":"x%[1]da","quantity":2,"unitPrice":50},{"id":"b","unit":"x%[1]db","quantity":4,"unitPrice":"10"}`, i)))
		member := r.AddMember(fmt.Sprintf(`{"name":"Member","role":"member","hourlyRate":"20","hourlyCost":"%d"}`, 10+i))
		r.entries = append(r.entries, r.hours(member, 2, 240))
	}
	lines := []string{`{"kind":"section"}`, `{"id":"wish","unitPrice":"333.33","mode":"optional"}`}
	for i := range 4 {
		lines = append(lines, r.quotedLine(fmt.Sprint("l", i)))
	}
	quote := r.quote(`"retentionPercent":5,"discountPercent":`+pick(r, "0", "3"), strings.Join(lines, ","))
	if r.IntN(5) > 0 {
		r.Issue(kit.ID(quote), model.Accepted)
	}
	r.observe(kit.ID(quote))
	return r
}

func (r *run) play(steps int, worked map[string]int) {
	var deck []action
	for _, a := range slices.Concat(actions, moneyActions) {
		deck = append(deck, slices.Repeat([]action{a}, a.weight)...)
	}
	changes := 0
	for range steps {
		a := pick(r, deck...)
		if r.story = append(r.story, "## "+a.name); !a.try(r) {
			continue
		}
		worked[a.name]++
		for _, holds := range invariants {
			holds(r)
		}
		if changes++; changes%*checkEvery == 0 {
			r.checkDerivedData()
		}
	}
	recount.Check(r.Firm)
	r.finish()
	r.checkDerivedData()
}

func (r *run) checkDerivedData() {
	if found := r.Differences(); found != nil {
		r.failf("check finds %v", found)
	}
}

func (r *run) failf(format string, args ...any) {
	r.T.Helper()
	r.T.Fatalf("%s\nafter:\n%s", fmt.Sprintf(format, args...), strings.Join(r.story, "\n"))
}

func (r *run) some(keep func(*paper) bool) *paper {
	if found := r.where(keep); len(found) > 0 {
		return pick(r, found...)
	}
	return nil
}

// taken reports whether a step worked. It may be refused, but never fail.
func (r *run) taken(err error) bool {
	if err != nil && !fault.Is(err, fault.InvalidState) && !fault.Is(err, fault.InvalidArgument) {
		r.failf("a step failed: %v", err)
	}
	if err != nil {
		r.story = append(r.story, "refused: "+err.Error())
	}
	return err == nil
}

func (r *run) attempt(tool, args string) (gjson.Result, bool) {
	outcome := r.Try(tool, args)
	r.story = append(r.story, fmt.Sprintf("%s %s %.120s", tool, args, outcome.Message))
	if outcome.Code != "" && outcome.Code != fault.InvalidState && outcome.Code != fault.InvalidArgument {
		r.failf("%s failed: %s", tool, outcome.Value.Raw)
	}
	return outcome.Value, outcome.Code == ""
}

func (r *run) create(tool, data string) bool {
	made, ok := r.attempt(tool, kit.Fresh(data))
	if ok {
		r.observe(kit.ID(made))
	}
	return ok
}

func (r *run) update(p *paper, patch string) bool {
	_, ok := r.attempt("update_document_draft", kit.Patching(p.Result, patch))
	if ok {
		r.observe(p.id())
	}
	return ok
}

// observe reads a paper that has just changed into the books.
func (r *run) observe(id string) {
	p := r.byID(id)
	if p == nil {
		p = &paper{}
		r.papers = append(r.papers, p)
	}
	was, formerly := p.status(), r.books.accepted()
	p.Result = r.Call("get_document", `{"id":%q}`, id)
	r.story = append(r.story, p.Get("[id,type,status,archived,totals.net,sourceDocumentId,editor.positions.#.[id,bound,quantity,overrun,net]]").Raw)
	net, vat, retention := totalsOf(p)
	switch {
	case p.is("quote") && p.status() != was:
		if p.status() == "accepted" && len(formerly) > 0 {
			r.absorb(formerly[0].Result, p.Result)
		}
		for _, other := range r.where(func(other *paper) bool { return other.is("quote") && other != p && other.issued() }) {
			other.Result = r.get(other.Result)
		}
	case p.is("invoice") && p.status() == "draft" && p.Get("sourceDocumentId").Exists():
		p.agreed = r.byID(p.Get("sourceDocumentId").Str).Result
		r.square(p)
		net, vat, retention = totalsOf(p)
	case p.is("invoice") && was == "draft" && p.issued():
		r.checkFinalized(p)
	}
	if got := p.Get("totals"); net.Cmp(p.net()) != 0 || vat.Cmp(num(got.Get("vatTotal"))) != 0 || retention.Cmp(num(got.Get("retention"))) != 0 {
		r.failf("totals are %s, want %s, %s and %s", got.Raw, net.FloatString(2), vat.FloatString(2), retention.FloatString(2))
	}
}

// checkFinalized holds a newly finalized invoice against the quote that is accepted now.
func (r *run) checkFinalized(p *paper) {
	if !p.agreed.Exists() {
		return
	}
	quote := r.byID(p.Get("sourceDocumentId").Str)
	if quote.status() != "accepted" {
		r.failf("an invoice of a %s quote was finalized", quote.status())
	}
	within, _ := r.quantities(r.ofQuote((*paper).issued))
	for _, line := range items(p.Result, "quote") {
		id := line.Get("id").Str
		item, adds := itemOf(quote.Result, id), minus(num(line.Get("quantity")), num(line.Get("overrun"))).Sign() > 0
		if line.Get("unitPrice").Str != item.Get("unitPrice").Str || unitWorth(line, p.Result).Cmp(unitWorth(item, quote.Result)) > 0 {
			r.failf("%s is billed at another price than %s", line.Raw, item.Raw)
		}
		if adds && within[id].Cmp(num(item.Get("quantity"))) > 0 {
			r.failf("%s of %s is billed", within[id].FloatString(6), item.Raw)
		}
	}
	for _, line := range items(p.Result, "adjustment") {
		if abs(num(line.Get("net"))).Cmp(whole(1)) > 0 {
			r.failf("an adjustment of more than cents: %s", line.Raw)
		}
	}
}

// invariants hold after every change.
var invariants = []func(*run){
	(*run).quoteAddsUp, (*run).othersAreBilledOnce, (*run).creditsStayWithin, (*run).creditsAreSetOffOnce,
	(*run).projectAgrees, (*run).balancesAgree, (*run).costsAgree, (*run).revenueAgrees,
}

func closesTheJob(p *paper) bool {
	return p.is("invoice") && strings.Contains(p.Get("editor").Raw, "closes the job")
}

// quoteAddsUp checks that what is billed, with what is left, is what was agreed: no more, no less, and no gift.
func (r *run) quoteAddsUp() {
	accepted, invoices := r.books.accepted(), r.ofQuote((*paper).counts)
	if len(accepted) > 1 || (len(accepted) == 0 && slices.ContainsFunc(invoices, (*paper).issued)) {
		r.failf("%d quotes are accepted", len(accepted))
	}
	if len(accepted) == 0 {
		return
	}
	quote := r.get(accepted[0].Result)
	within, over := r.quantities(r.ofQuote((*paper).issued))
	for id, beyond := range over {
		if beyond.Sign() != 0 && plus(within[id]).Cmp(num(itemOf(quote, id).Get("quantity"))) < 0 {
			r.failf("%s has an overrun above %s", id, plus(within[id]).FloatString(6))
		}
	}
	within, over = r.quantities(invoices)
	closing := slices.IndexFunc(invoices, closesTheJob)
	unbilled := whole(0)
	for _, item := range items(quote, "") {
		id := item.Get("id").Str
		left := notNegative(minus(num(item.Get("quantity")), within[id]))
		if plus(within[id], over[id]).Cmp(num(item.Get("billed"))) != 0 || (closing < 0 && left.Cmp(num(item.Get("left"))) != 0) {
			r.failf("%s, want %s left", item.Raw, left.FloatString(6))
		}
		unbilled = plus(unbilled, times(left, unitWorth(item, quote)))
	}
	beyond, doubt := r.beyond(quote)
	reduces := func(p *paper) bool {
		return isDraft(p) && (p.squared != nil || slices.ContainsFunc(items(p.Result, "quote"), func(line gjson.Result) bool { return num(line.Get("quantity")).Sign() < 0 }))
	}
	var rest number
	switch {
	case closing >= 0 && invoices[closing].issued():
		rest, doubt = unbilled, plus(doubt, big.NewRat(int64(4*len(invoices)+4), 100))
	case closing >= 0 || slices.ContainsFunc(invoices, reduces):
		// What is left depends on whether those drafts stay.
		return
	default:
		r.dry.Store(true)
		made, _ := r.attempt("create_invoice_draft", kit.Fresh(object(from(quote))))
		r.dry.Store(false)
		rest, r.story = num(made.Get("totals.net")), r.story[:len(r.story)-1]
	}
	if got, want := plus(r.charged(), rest), plus(accepted[0].net(), beyond); abs(minus(got, want)).Cmp(doubt) > 0 {
		r.failf("billed and left (%s) come to %s, want %s give or take %s", rest.FloatString(2), got.FloatString(2), want.FloatString(2), doubt.FloatString(2))
	}
}

// parts lists an extra's items, or a time entry as one, each with the text that its invoice lines have.
func (r *run) parts(source gjson.Result) map[string]gjson.Result {
	parts := map[string]gjson.Result{}
	for _, item := range items(source, "") {
		parts[`"unit":`+item.Get("unit").Raw] = item
	}
	if at := slices.IndexFunc(r.entries, func(entry gjson.Result) bool { return kit.ID(entry) == kit.ID(source) }); at >= 0 {
		parts[fmt.Sprintf(`"unitCost":"%d.00"`, 10+at)] = gjson.Parse(fmt.Sprintf(`{"quantity":"%d/60","unitPrice":"20.00","once":true}`, source.Get("minutes").Int()))
	}
	return parts
}

func (r *run) linesOf(mark string, which func(*paper) bool) (lines []gjson.Result, quantity number) {
	for _, p := range r.where(which) {
		for _, line := range items(p.Result, "extra", "hours") {
			if strings.Contains(line.Raw, mark) {
				lines, quantity = append(lines, line), plus(quantity, num(line.Get("quantity")))
				if p.Get("projectId").Str != r.project {
					r.failf("%s has left its project", line.Raw)
				}
			}
		}
	}
	return lines, plus(quantity)
}

func (r *run) isLeft(source gjson.Result) bool {
	for mark, part := range r.parts(source) {
		if lines, quantity := r.linesOf(mark, (*paper).counts); lines == nil || (!part.Get("once").Bool() && quantity.Cmp(num(part.Get("quantity"))) < 0) {
			return true
		}
	}
	return false
}

func (r *run) othersAreBilledOnce() {
	for _, source := range slices.Concat(r.extras, r.entries) {
		for mark, part := range r.parts(source) {
			if lines, _ := r.linesOf(mark, (*paper).counts); part.Get("once").Bool() && len(lines) > 1 {
				r.failf("%s is on %d invoices", source.Raw, len(lines))
			}
			lines, quantity := r.linesOf(mark, (*paper).issued)
			repriced := slices.ContainsFunc(lines, func(line gjson.Result) bool { return line.Get("unitPrice").Str != part.Get("unitPrice").Str })
			if lines != nil && (source.Get("status").Str != "approved" || repriced || quantity.Cmp(num(part.Get("quantity"))) > 0) {
				r.failf("finalized invoices bill %v of %s", lines, source.Raw)
			}
		}
	}
}

func (r *run) creditsStayWithin() {
	for _, invoice := range r.where(func(p *paper) bool { return p.is("invoice") }) {
		var net, gross number
		for _, note := range r.where(func(p *paper) bool { return p.issued() && p.Get("sourceDocumentId").Str == invoice.id() }) {
			net, gross = plus(net, note.net()), plus(gross, num(note.Get("totals.gross")))
		}
		if net != nil && (!invoice.issued() || net.Cmp(invoice.net()) > 0 || gross.Cmp(num(invoice.Get("totals.gross"))) > 0) {
			r.failf("%s is credited of %s", net.FloatString(2), invoice.Raw)
		}
	}
}

// creditsAreSetOffOnce checks that invoices withhold no more of a refund than credit notes of the quote's work gave.
func (r *run) creditsAreSetOffOnce() {
	var left number
	for _, invoice := range r.ofQuote((*paper).issued) {
		for _, line := range items(invoice.Result, "already_credited") {
			left = minus(left, num(line.Get("net")))
		}
		for _, note := range r.where(func(p *paper) bool { return p.issued() && p.Get("sourceDocumentId").Str == invoice.id() }) {
			if len(items(invoice.Result, "advance")) == 0 {
				left = plus(left, note.net())
			}
		}
	}
	if plus(left).Sign() < 0 {
		r.failf("%s more is set off than was credited", abs(left).FloatString(2))
	}
}

func (r *run) projectAgrees() {
	var invoiced, quoted number
	for _, p := range r.where(func(p *paper) bool { return p.issued() && p.Get("projectId").Str == r.project }) {
		switch {
		case p.is("invoice"):
			invoiced = plus(invoiced, p.net())
		case p.is("credit_note"):
			invoiced = minus(invoiced, p.net())
		case p.status() == "accepted":
			quoted = p.net()
		}
	}
	if summary := r.summary(); num(summary.Get("invoiced")).Cmp(plus(invoiced)) != 0 || num(summary.Get("quoted")).Cmp(plus(quoted)) != 0 {
		r.failf("the summary is %s, want %s invoiced", summary.Raw, plus(invoiced).FloatString(2))
	}
}

// settleDrafts finalizes or archives every draft. Those that only wait for each other must all get their turn.
func (r *run) settleDrafts() {
	for round := 0; r.some(isDraft) != nil; round++ {
		if round == 12 {
			r.failf("drafts wait for each other for ever")
		}
		for _, draft := range r.where(isDraft) {
			saved := !draft.is("quote") && r.update(draft, `{}`)
			r.answer(draft)
			switch codes := draft.Get("warnings.#.code").Raw; {
			case saved && r.taken(r.finalize(draft.Result)):
				r.observe(draft.id())
			case !saved, !waitsForOthers.MatchString(codes), strings.Contains(codes, "source_"):
				r.update(draft, `{"archived":true}`)
			}
			for _, holds := range invariants {
				holds(r)
			}
		}
	}
}

var waitsForOthers = regexp.MustCompile(`earlier_draft|billing_changed|advance_not_finalized`)

// finish settles the open drafts and bills all that is left, after which nothing may be unbilled.
func (r *run) finish() {
	r.story = append(r.story, "## finish")
	r.settleDrafts()
	var sources []string
	for _, quote := range r.books.accepted() {
		sources = append(sources, from(quote.Result))
	}
	for _, extra := range r.extras {
		if extra.Get("status").Str == "approved" {
			sources = append(sources, listing("extraIds", extra))
		}
	}
	for _, source := range sources {
		if r.create("create_invoice_draft", object(source)) {
			last := r.papers[len(r.papers)-1]
			r.answer(last)
			if err := r.finalize(last.Result); err != nil {
				r.failf("the last invoice cannot be finalized: %v", err)
			}
			r.observe(last.id())
		}
	}
	for _, holds := range invariants {
		holds(r)
	}
	if unbilled := num(r.summary().Get("unbilled")); unbilled.Sign() != 0 {
		r.failf("the summary has %s unbilled at the end", unbilled.FloatString(2))
	}
}
