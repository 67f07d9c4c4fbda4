package office_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// pair is two records of each kind that differ in every field, so that each argument can show its effect.
type pair struct {
	*kit.Firm
	// refs holds the two ids for each field that takes one.
	refs map[string][2]string
}

func newPair(t *testing.T, w *kit.World) pair {
	t.Helper()
	p := pair{w.NewFirm(t), map[string][2]string{}}
	both := func(create func() string) [2]string { return [2]string{create(), create()} }
	p.refs["customerId"] = both(func() string { return kit.ID(p.Create("create_contact", `{"name":"Reference"}`)) })
	p.refs["supplierId"] = p.refs["customerId"]
	p.refs["projectId"] = both(func() string { return kit.ID(p.Create("create_project", `{"name":"Reference"}`)) })
	p.refs["memberId"] = both(func() string { return p.AddMember(`{"name":"Reference","role":"member"}`) })
	p.refs["memberIds"] = p.refs["memberId"]
	p.refs["catalogItemId"] = both(func() string {
		return kit.ID(p.Create("create_catalog_item", `{"type":"equipment","name":"Reference"}`))
	})
	p.refs["invoiceId"] = both(func() string {
		id := kit.ID(p.Create("create_invoice_draft", `{"customerId":%q,"projectId":%q,"issueDate":"2027-06-01","editor":{"positions":[{"unitPrice":"9000"}]}}`,
			p.refs["customerId"][1], p.refs["projectId"][1]))
		p.Issue(id)
		return id
	})
	return p
}

// samples gives two values for each field that takes more than free text, or that others constrain.
var samples = map[string][2]string{
	"nif": {`"123456789"`, `"999999990"`}, "email": {`"a@client.example"`, `"b@client.example"`},
	"date": {`"2027-03-01"`, `"2027-06-01"`}, "issueDate": {`"2027-03-01"`, `"2027-06-01"`}, "startDate": {`"2027-03-01"`, `"2027-06-01"`},
	"occurredAt": {`"2027-03-01T10:00:00Z"`, `"2027-06-01T10:00:00Z"`},
	"endDate":    {`"2027-07-01"`, `"2027-07-02"`}, "validUntil": {`"2027-07-01"`, `"2027-07-02"`}, "dueDate": {`"2027-07-01"`, `"2027-07-02"`},
	"assignment.start": {`"2027-03-01"`, `"2027-06-01"`}, "assignment.end": {`"2027-03-02"`, `"2027-06-02"`},
	"time_entry.start": {`"08:00"`, `"09:00"`}, "time_entry.end": {`"12:00"`, `"14:00"`}, "minutes": {`239`, `298`},
	"unitPrice": {`"1.50"`, `"2.123456"`}, "unitCost": {`"0.50"`, `"0.75"`}, "markupPercent": {`"10"`, `"20"`},
	"discountPercent": {`"10"`, `"20"`}, "retentionPercent": {`"5"`, `"10"`},
	"vatRate": {`"0"`, `"6"`}, "exemptionCode": {`"M07"`, `""`}, "quantity": {`"1"`, `"16"`},
	"count": {`"1"`, `"2"`}, "length": {`"1"`, `"2"`}, "width": {`"1"`, `"2"`}, "height": {`"1"`, `"2"`},
	"positions.kind": {`"item"`, `"item"`}, "archived": {`false`, `false`}, "reverseCharge": {`true`, `false`}, "everyDay": {`true`, `false`},
	"amount": {`"1.50"`, `"2.50"`}, "vat": {`"0.23"`, `"0.46"`}, "paidDate": {`"2027-07-01"`, `"2027-07-02"`}, "overhead": {`false`, `false`},
	"purchase.net":        {`"1.00"`, `"2.00"`},
	"document_draft.type": {`"quote"`, `"invoice"`},
}

// shownElsewhere are the arguments that act on other fields, which the billing, position and catalog tests show.
var shownElsewhere = []string{
	"sourceDocumentId", "percent", "extraIds", "timeEntryIds",
	"measured", "advancePercent", "advanceAmount", "closes", "detail", "revisionOf", "additional", "components",
	"id", "level", "number", "net", "afterId", "remove", "keepOthers", "removeCount",
}

// sample writes a record that gives every field of a schema its first or second value.
func (p pair) sample(schema *schema.Schema, owner, name string, n int) string {
	for _, key := range []string{owner + "." + name, name} {
		if values, ok := samples[key]; ok {
			return values[n]
		}
	}
	switch {
	case schema.Type == "object":
		var members []string
		for _, property := range schema.Properties {
			if _, own := samples[name+"."+property.Name]; own || !slices.Contains(shownElsewhere, property.Name) {
				members = append(members, fmt.Sprintf("%q:%s", property.Name, p.sample(property.Schema, name, property.Name, n)))
			}
		}
		return "{" + strings.Join(members, ",") + "}"
	case schema.Type == "array":
		return "[" + p.sample(schema.Items, owner, name, n) + "]"
	case schema.Type == "integer":
		return fmt.Sprint(n + 1)
	case schema.Enum != nil:
		return fmt.Sprintf("%q", schema.Enum[n])
	case p.refs[name][n] != "":
		return fmt.Sprintf("%q", p.refs[name][n])
	default:
		return fmt.Sprintf(`"Sample %s"`, []string{"first", "second"}[n])
	}
}

// record is sample for a tool's data or patch, with only the kind of deadline that the document takes.
func (p pair) record(op *ops.Op, argument string, n int, isInvoice bool) string {
	_, kind, _ := strings.Cut(op.Name, "_")
	record := p.sample(op.Input().Properties.Get(argument), "", kind, n)
	if kind == "purchase" {
		return record
	}
	unwanted := map[bool]string{true: "validUntil", false: "dueDate"}[isInvoice]
	return strings.Replace(record, fmt.Sprintf("%q:%s,", unwanted, samples[unwanted][n]), "", 1)
}

// create calls a create tool with its first or second record.
func (p pair) create(op *ops.Op, n int) (sent string, made gjson.Result) {
	p.T.Helper()
	sent = p.record(op, "data", n, op.Name == "create_invoice_draft" || (op.Name == "create_document_draft" && n == 1))
	return sent, p.Create(op.Name, sent)
}

// shows checks that a result holds every value that was sent.
func shows(t *testing.T, result gjson.Result, path string, sent gjson.Result) {
	t.Helper()
	if !sent.IsObject() && !sent.IsArray() {
		got := result.Get(path[1:])
		if got.String() != sent.String() && (got.Exists() || sent.Raw != "false") {
			t.Errorf("%s is %s, but %s was sent", path, got.Raw, sent.Raw)
		}
		return
	}
	sent.ForEach(func(key, value gjson.Result) bool {
		shows(t, result, path+"."+key.String(), value)
		return true
	})
}

func toolsNamed(w *kit.World, prefixes ...string) (tools []*ops.Op) {
	for _, op := range w.App.Runner.Ops {
		if op.In("all") && slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(op.Name, prefix) }) {
			tools = append(tools, op)
		}
	}
	return tools
}

func TestEveryFieldOfEveryCreateAndUpdateIsKept(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		p := newPair(t, w)
		made := map[string]gjson.Result{}
		for _, op := range toolsNamed(w, "create_") {
			sent, record := p.create(op, 0)
			shows(t, record, "", gjson.Parse(sent))
			made[strings.Replace(op.Name, "create_", "update_", 1)] = record
		}
		made["update_draft_positions"] = made["update_quote_draft"]
		for _, op := range toolsNamed(w, "update_") {
			patch := p.record(op, "patch", 1, false)
			updated := p.Update(op.Name, made[op.Name], patch)
			shows(t, updated, "", gjson.Parse(patch))
			stored := p.Do("GET", strings.Replace(strings.TrimSuffix(op.Path, "/positions"), "{id}", kit.ID(updated), 1), "")
			shows(t, stored.JSON(), "", gjson.Parse(patch))
		}
	})
}

// fill makes both records of every kind, with statuses that differ too.
func (p pair) fill() {
	t := p.T
	for _, op := range toolsNamed(p.World, "create_") {
		_, first := p.create(op, 0)
		_, second := p.create(op, 1)
		switch op.Name {
		case "create_extra":
			kit.Check(t, sales.JudgeExtra(t.Context(), p.Person(), kit.SeenOf(first), true))
		case "create_time_entry":
			p.Call("request_approve_time", kit.Asking(kit.ID(first)))
			kit.Check(t, crew.JudgeHours(t.Context(), p.Person(), true, kit.SeenOf(first)))
		case "create_quote_draft", "create_invoice_draft":
			p.Issue(kit.ID(first))
			p.Call("request_send_document", kit.Asking(kit.ID(second)))
		}
		_, kind, _ := strings.Cut(op.Name, "_")
		archived := strings.Replace(p.record(op, "data", 0, op.Name == "create_invoice_draft"), `"code":"Sample first"`, `"code":""`, 1)
		if strings.Contains(archived, `"archived":false`) {
			p.Create(op.Name, strings.Replace(archived, `"archived":false`, `"archived":true`, 1))
		} else {
			p.Update(map[bool]string{true: "update_extra", false: "update_document_draft"}[kind == "extra"], p.Create(op.Name, archived), `{"archived":true}`)
		}
	}
}

func ids(records []gjson.Result) (ids []string) {
	for _, record := range records {
		ids = append(ids, kit.ID(record))
	}
	return ids
}

// query is what a search needs to find the samples; a list needs nothing.
func query(op *ops.Op) string {
	if slices.Contains(op.Input().Required, "query") {
		return `"query":"sam",`
	}
	return ""
}

// valuesOf returns what a record holds for a filter, under its name or the plural.
func valuesOf(record gjson.Result, filter string) []string {
	return append(kit.Texts(record.Get(filter)), kit.Texts(record.Get(filter+"s"))...)
}

func TestEveryFilterOfEveryListHasItsEffect(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		p := newPair(t, w)
		p.fill()
		for _, op := range toolsNamed(w, "list_", "search_") {
			all := p.Walk(op.Name, query(op)+`"limit":100`)
			expect := func(filter string, keeps func(gjson.Result) bool) {
				t.Helper()
				want := ids(slices.DeleteFunc(slices.Clone(all), func(record gjson.Result) bool { return !keeps(record) }))
				kit.Equal(t, op.Name+" with "+filter, ids(p.Walk(op.Name, query(op)+filter)), want)
				kit.Equal(t, op.Name+" with "+filter+" keeps some and drops some", len(want) > 0 && len(want) < len(all), true)
			}
			byValue := func(filter string) {
				for _, record := range all {
					for _, value := range valuesOf(record, filter) {
						expect(fmt.Sprintf("%q:%q", filter, value), func(other gjson.Result) bool { return slices.Contains(valuesOf(other, filter), value) })
					}
				}
				kit.Equal(t, op.Name+" shows "+filter, len(valuesOf(all[0], filter)) > 0, true)
			}
			inMarch := func(record gjson.Result) bool {
				return strings.Contains(record.Get("[date,issueDate,occurredAt,start]").Raw, "2027-03")
			}
			for _, property := range op.Input().Properties {
				switch filter := property.Name; filter {
				case "limit", "cursor":
					kit.Has(t, p.Call(op.Name, `{`+query(op)+`"limit":1}`), "items.#", "1")
					kit.Equal(t, op.Name+" one at a time", ids(p.Walk(op.Name, query(op)+`"limit":1`)), ids(all))
				case "status":
					if op.Name == "list_purchases" {
						kit.Equal(t, "paid purchases that are unpaid", len(p.Walk(op.Name, `"status":"unpaid"`)), 0)
						continue
					}
					byValue(filter)
				case "query":
					kit.Equal(t, op.Name+" with another query", len(p.Walk(op.Name, `"query":"absent"`)), 0)
				case "open":
					expect(`"open":true`, func(request gjson.Result) bool {
						return request.Get("status").Str == "pending" || request.Get("awaitsStep").Bool()
					})
				case "withSummary":
					kit.Has(t, p.Call(op.Name, `{"withSummary":true}`), "items.0.summary.quoted", "0.00")
				case "archived":
					archived := ids(p.Walk(op.Name, query(op)+`"archived":true`))
					kit.Equal(t, op.Name+" archived", len(archived) > 0 && !slices.ContainsFunc(archived, func(id string) bool { return slices.Contains(ids(all), id) }), true)
				case "from":
					expect(`"from":"2027-06-01"`, func(record gjson.Result) bool { return !inMarch(record) })
					expect(`"from":"2027-03-01","to":"2027-03-01"`, inMarch)
					expect(`"from":"2026-01-01","to":"2027-05-31"`, inMarch)
				case "to":
					expect(`"to":"2027-03-01"`, inMarch)
				default:
					byValue(filter)
				}
			}
		}
	})
}

func TestEveryListWalksToItsEndOnceWhileOthersWrite(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		p := newPair(t, w)
		p.fill()
		// write adds one more record of each kind, and edits what it can of each list.
		write := func() {
			for _, op := range toolsNamed(w, "create_") {
				record := strings.Replace(p.record(op, "data", 0, op.Name == "create_invoice_draft"), `"code":"Sample first"`, `"code":""`, 1)
				if made := p.Try(op.Name, kit.Fresh(record)); op.Name == "create_quote_draft" {
					p.Try("request_send_document", kit.Asking(kit.ID(made.Value)))
				}
			}
		}
		updates := map[string]string{
			"list_contacts": "update_contact", "list_projects": "update_project", "list_catalog_items": "update_catalog_item",
			"search_catalog": "update_catalog_item", "list_documents": "update_document_draft", "list_quotes": "update_document_draft",
			"list_invoices": "update_document_draft", "list_extras": "update_extra", "list_assignments": "update_assignment", "list_time_entries": "update_time_entry",
		}
		for _, op := range toolsNamed(w, "list_", "search_") {
			before := p.Walk(op.Name, query(op)+`"limit":100`)
			var (
				writers sync.WaitGroup
				walked  []string
			)
			page := p.Call(op.Name, `{`+query(op)+`"limit":2}`)
			writers.Go(write)
			// An edit of the oldest record, which is yet to come, must not move it.
			if tool := updates[op.Name]; tool != "" {
				p.Try(tool, kit.Patching(before[len(before)-1], `{}`))
			}
			for {
				walked = append(walked, ids(page.Get("items").Array())...)
				if page.Get("nextCursor").Str == "" {
					break
				}
				page = p.Call(op.Name, `{`+query(op)+`"limit":7,"cursor":%q}`, page.Get("nextCursor").Str)
			}
			writers.Wait()
			if query(op) != "" {
				// A search is ranked, so a record that was made meanwhile may take its place on a later page.
				kit.Equal(t, op.Name+" repeats none", record.Distinct(walked), walked)
				walked = slices.DeleteFunc(walked, func(id string) bool { return !slices.Contains(ids(before), id) })
			}
			kit.Equal(t, op.Name, walked, ids(before))
		}
	})
}
