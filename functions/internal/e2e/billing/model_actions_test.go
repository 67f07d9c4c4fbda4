package billing_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/schema"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// action is something that an assistant or a person may try. It reports whether it changed anything.
type action struct {
	name   string
	weight int
	try    func(*run) bool
}

var actions = []action{
	{"bill a share", 4, billingBy(func(r *run) string { return fmt.Sprintf(`"percent":"%d.%d"`, 1+r.IntN(35), r.IntN(100)) })},
	{"bill a measurement", 9, billingBy((*run).measurement)},
	{"bill an advance", 3, billingBy(func(r *run) string {
		return pick(r, fmt.Sprintf(`"advancePercent":%d`, 1+r.IntN(40)), fmt.Sprintf(`"advanceAmount":"%d.37"`, r.IntN(900)))
	})},
	{"bill the rest", 2, billingBy(func(*run) string { return `` })},
	{"close short", 1, billingBy(func(r *run) string { return `"closes":true` + pick(r, ``, `,`+r.measurement()) })},
	{"bill extras and hours", 4, (*run).billOthers},
	{"credit", 3, func(r *run) bool {
		invoice := r.some(func(p *paper) bool { return p.is("invoice") && p.issued() })
		fields := pick(r, ``, `"percent":"33.3"`, `"percent":60`, editor(`{"unitPrice":"25.55"}`))
		return invoice != nil && r.create("create_document_draft", crediting(invoice.Result, fields))
	}},

	{"change a quantity", 4, editingLine(func(r *run) string { return fmt.Sprintf(`"quantity":"%d.%d"`, r.IntN(9)-1, r.IntN(1000)) })},
	{"measure anew", 2, stepOn(func(p *paper) bool { return p.is("invoice") && isDraft(p) }, func(r *run, p *paper) error {
		given := kit.Must(schema.Read[sales.NewInvoice]([]byte(object(r.measurement()))))(r.T)
		_, err := sales.Remeasure(r.T.Context(), r.Session(), kit.SeenOf(p.Result), given.Measured)
		return err
	})},
	{"reword a line", 1, editingLine(func(*run) string { return `"title":"Other words"` })},
	{"remove a line", 3, editingLine(func(*run) string { return `"remove":true` })},
	{"discount a line", 2, editingLine(func(r *run) string { return `"discountPercent":` + pick(r, "0", "20", "100") })},
	{"reprice or hide a line", 1, editingLine(func(r *run) string { return pick(r, `"unitPrice":"1"`, `"mode":"optional"`, `"vatRate":"13"`) })},
	{"retype", 2, editing(func(r *run) string {
		typed := `{"title":"Advance","unitPrice":"300"` + pick(r, `}`, `,"additional":true}`, `,"quantity":"-1","additional":true}`)
		return pick(r, object(editor(typed)), keeping(typed))
	})},
	{"discount", 2, editing(func(r *run) string { return `{"discountPercent":` + pick(r, "null", "5", "12.5") + `}` })},
	{"change the heading", 2, editing(func(r *run) string {
		return object(pick(r, `"customerId":"`+r.otherCustomer+`"`, `"customerId":"`+r.customer+`"`, `"projectId":"`+r.otherProject+`"`, `"projectId":null`, `"detail":"total"`))
	})},
	{"archive or bring back", 4, editing(func(r *run) string { return `{"archived":` + pick(r, "true", "false") + `}` })},
	{"switch reverse charge", 1, func(r *run) bool {
		r.Update("update_contact", r.Call("get_contact", `{"id":%q}`, r.customer), `{"reverseCharge":%t}`, r.IntN(3) == 0)
		return true
	}},

	{"revise", 3, func(r *run) bool {
		quote := r.some(func(p *paper) bool { return p.is("quote") })
		return r.create("create_quote_draft", `{"revisionOf":"`+quote.id()+`"}`) && r.changeQuote(r.papers[len(r.papers)-1])
	}},
	{"change a draft quote", 1, func(r *run) bool {
		quote := r.some(func(p *paper) bool { return p.is("quote") && p.status() == "draft" })
		return quote != nil && r.changeQuote(quote)
	}},
	{"change an extra or hours", 2, (*run).changeOthers},

	{"finalize", 18, stepOn(isDraft, func(r *run, p *paper) error { return r.finalize(p.Result) })},
	{"refresh", 4, stepOn(isDraft, func(r *run, p *paper) error { return sales.Refresh(r.T.Context(), r.person, kit.SeenOf(p.Result)) })},
	{"say what was credited", 6, func(r *run) bool { return slices.ContainsFunc(r.where(isDraft), r.answer) }},
	{"restore", 3, stepOn(func(p *paper) bool { return p.status() == "draft" }, func(r *run, p *paper) error {
		return sales.Restore(r.T.Context(), r.person, kit.SeenOf(p.Result), 1+r.IntN(int(p.Get("version").Int())))
	})},
	{"accept", 6, stepOn(func(p *paper) bool { return p.is("quote") && p.issued() && p.status() != "accepted" }, func(r *run, p *paper) error {
		return sales.Accept(r.T.Context(), r.person, kit.SeenOf(p.Result), pick(r, billing.Choice{}, billing.Choice{}, billing.Choice{Taken: []model.ID{"wish"}}))
	})},
	{"send, decline or cancel", 5, stepOn(func(p *paper) bool { return p.counts() }, func(r *run, p *paper) error {
		return sales.Mark(r.T.Context(), r.person, kit.SeenOf(p.Result), pick(r, model.Sent, model.Rejected, model.Cancelled, model.Cancelled))
	})},
	{"judge or reopen an extra", 4, func(r *run) bool {
		extra := &r.extras[r.IntN(len(r.extras))]
		var err error
		if extra.Get("status").Str == "proposed" {
			err = sales.JudgeExtra(r.T.Context(), r.person, kit.SeenOf(*extra), r.IntN(5) > 0)
		} else {
			err = sales.ReopenExtra(r.T.Context(), r.person, kit.SeenOf(*extra))
		}
		*extra = r.getExtra(*extra)
		return r.taken(err)
	}},
	{"judge or reopen hours", 4, func(r *run) bool {
		entry := &r.entries[r.IntN(len(r.entries))]
		var err error
		if entry.Get("status").Str == "recorded" {
			err = crew.JudgeHours(r.T.Context(), r.person, r.IntN(5) > 0, kit.SeenOf(*entry))
		} else {
			err = crew.ReopenHours(r.T.Context(), r.person, kit.SeenOf(*entry))
		}
		*entry = r.getHours(*entry)
		return r.taken(err)
	}},
}

func pick[T any](r *run, choices ...T) T { return choices[r.IntN(len(choices))] }

func isDraft(p *paper) bool { return p.status() == "draft" && p.counts() }

// answer says that none, a part or all of what a draft takes back was credited already, if that is asked.
func (r *run) answer(draft *paper) bool {
	asked := r.maybeCredited(draft.Result)
	if !asked.IsSet() {
		return false
	}
	share := money.Int(pick[int64](r, 0, 33, 100))
	kit.Check(r.T, sales.AnswerCredit(r.T.Context(), r.person, kit.SeenOf(draft.Result), model.CreditAnswer{Credited: asked.Percent(share).Cents(), Of: asked}))
	r.observe(draft.id())
	return true
}

// billingBy bills the accepted quote, or now and then any of its family.
func billingBy(fields func(*run) string) func(*run) bool {
	return func(r *run) bool {
		quote := r.some(func(p *paper) bool { return p.is("quote") })
		if accepted := r.books.accepted(); len(accepted) > 0 && r.IntN(6) > 0 {
			quote = accepted[0]
		}
		return r.create("create_invoice_draft", object(from(quote.Result), fields(r)))
	}
}

func editing(patch func(*run) string) func(*run) bool {
	return func(r *run) bool {
		draft := r.some(func(p *paper) bool { return !p.is("quote") && p.status() == "draft" })
		return draft != nil && r.update(draft, patch(r))
	}
}

func editingLine(fields func(*run) string) func(*run) bool {
	return func(r *run) bool {
		draft := r.some(func(p *paper) bool {
			return !p.is("quote") && p.status() == "draft" && p.Get("positionCount").Int() > 0
		})
		if draft == nil {
			return false
		}
		return r.update(draft, keeping(object(`"id":`+pick(r, draft.Get("editor.positions").Array()...).Get("id").Raw, fields(r))))
	}
}

func stepOn(which func(*paper) bool, step func(*run, *paper) error) func(*run) bool {
	return func(r *run) bool {
		p := r.some(which)
		if p == nil || !r.taken(step(r, p)) {
			return false
		}
		r.observe(p.id())
		return true
	}
}

// overrunLine is the one line that is measured beyond the contract. No revision changes its price.
const overrunLine = "l0"

func (r *run) quotedLine(id string) string {
	return fmt.Sprintf(`{"id":%q,"quantity":"%d.%03d","unitPrice":"%d.%03d","discountPercent":%s%s}`,
		id, 3+r.IntN(20), r.IntN(1000), 1+r.IntN(300), r.IntN(1000), pick(r, "0", "0", "7.5"), pick(r, ``, `,"vatRate":"6"`)+lineCosts[id])
}

func (r *run) measurement() string {
	var rows []string
	for _, n := range r.Perm(4)[:1+r.IntN(3)] {
		id := fmt.Sprint("l", n)
		figure := pick(r, fmt.Sprintf(`"quantity":"%d.%d"`, r.IntN(7)-1, r.IntN(100)), fmt.Sprintf(`"cumulativePercent":%d`, 10*r.IntN(11)), `"cumulativeQuantity":"3"`)
		if id == overrunLine && r.overruns && r.IntN(2) == 0 {
			figure = fmt.Sprintf(`"quantity":%d,"overrun":true`, 1+r.IntN(25))
		}
		rows = append(rows, object(`"positionId":"`+id+`"`, figure))
	}
	return `"measured":[` + strings.Join(rows, ",") + `]`
}

func (r *run) changeQuote(quote *paper) bool {
	id := fmt.Sprint(`"id":"l`, 1+r.IntN(3), `"`)
	patches := []string{
		keeping(object(id, `"remove":true`)),
		keeping(object(id, fmt.Sprintf(`"unitPrice":"%d.99"`, r.IntN(300)))),
		keeping(object(id, fmt.Sprintf(`"quantity":%d`, 1+r.IntN(25)))),
		keeping(fmt.Sprintf(`{"id":%q,"quantity":%d}`, overrunLine, 1+r.IntN(40))),
		keeping(`{"quantity":"2.5","unitPrice":"80.01"}`),
	}
	if !r.overruns {
		patches = append(patches, `{"discountPercent":`+pick(r, "0", "3", "10")+`}`)
	}
	r.update(quote, pick(r, patches...))
	return true
}

// billOthers bills an extra or a time entry, which must work exactly when some of it is left.
func (r *run) billOthers() bool {
	source, field := pick(r, r.extras...), "extraIds"
	if r.IntN(2) == 0 {
		source, field = pick(r, r.entries...), "timeEntryIds"
	}
	refused := source.Get("status").Str == "rejected" || source.Get("archived").Bool()
	want := !refused && r.isLeft(source)
	if accepted := r.books.accepted(); len(accepted) > 0 && r.IntN(3) == 0 {
		return r.create("create_invoice_draft", object(listing(field, source), from(accepted[0].Result), `"percent":2`))
	}
	if made := r.create("create_invoice_draft", object(listing(field, source))); made != want {
		r.failf("billing %s worked: %t, want %t", source.Raw, made, want)
	}
	return want
}

func (r *run) changeOthers() bool {
	tool, record := "update_extra", &r.extras[r.IntN(len(r.extras))]
	patch := pick(r, keeping(fmt.Sprintf(`{"id":"a","unitPrice":%d}`, 10+r.IntN(90))), keeping(fmt.Sprintf(`{"id":"b","quantity":%d}`, 1+r.IntN(6))))
	if r.IntN(2) == 0 {
		tool, record, patch = "update_time_entry", &r.entries[r.IntN(len(r.entries))], fmt.Sprintf(`{"minutes":%d}`, 30*(1+r.IntN(12)))
	}
	if r.IntN(5) == 0 {
		patch = `{"archived":` + pick(r, "true", "false") + `}`
	}
	if _, ok := r.attempt(tool, kit.Patching(*record, patch)); !ok {
		return false
	}
	*record = map[string]func(gjson.Result) gjson.Result{"update_extra": r.getExtra, "update_time_entry": r.getHours}[tool](*record)
	return true
}
