package faults_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/ops"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func creating(data string) string { return `{"idempotencyKey":"$key","data":` + data + `}` }

func patching(id, patch string) string {
	return `{"id":"` + id + `","version":"$version","patch":` + patch + `}`
}

const someLines = `{"positions":[{"kind":"section","level":1,"title":"Walls"},{"catalogItemId":"$item","quantity":"2","discountPercent":"5"},
	{"title":"Paint","ref":"A1","unitPrice":"9","unitCost":"4","vatRate":"0","exemptionCode":"M07","measurements":[{"label":"a","count":"2","length":"3"}]}]}`

// examples are calls that succeed. Those that make a record come before those that name it.
var examples = []struct{ makes, tool, args string }{
	{"$contact", "create_contact", creating(`{"name":"Ana Silva","nif":"123456789","email":"ana@firm.example","phone":"912 345 678","tags":["a"]}`)},
	{"$project", "create_project", creating(`{"name":"Ana's house","customerId":"$contact","reference":"P1","startDate":"2027-01-04","endDate":"2027-02-01"}`)},
	{"$item", "create_catalog_item", creating(`{"type":"materials","name":"Brick","code":"$key","unitCost":"1","markupPercent":"20"}`)},
	{"$quote", "create_quote_draft", creating(`{"customerId":"$contact","issueDate":"2027-01-04","discountPercent":"5","retentionPercent":"5","editor":` + someLines + `}`)},
	{"$extra", "create_extra", creating(`{"projectId":"$project","title":"Niche","editor":{"positions":[{"title":"Niche","quantity":"1","unitPrice":"5"}]}}`)},
	{"$visit", "create_assignment", creating(`{"memberIds":["$member"],"start":"2027-01-04T08:00:00Z","end":"2027-01-05"}`)},
	{"$hours", "create_time_entry", creating(`{"memberId":"$member","projectId":"$project","date":"2027-03-27","start":"22:00","end":"06:00","breakMinutes":30}`)},
	{"", "create_invoice_draft", creating(`{"sourceDocumentId":"$quote","percent":"0.01"}`)},
	{"", "log_hours", creating(`{"memberIds":["$member"],"dates":["2027-01-02"],"projectId":"$project","minutes":30}`)},
	{"", "create_purchase", creating(`{"net":"10","vat":"2.3","projectId":"$project","date":"2027-01-02","dueDate":"2027-02-01"}`)},
	{"", "adjust_prices", creating(`{"percent":"5","field":"unitCost"}`)},
	{"", "get_report", `{"report":"hours","from":"2027-01-01","to":"2027-01-31","limit":5}`},
	{"", "match_catalog", `{"lines":[{"title":"Brick wall","unit":"m2"}]}`},
	{"", "create_message", creating(`{"projectId":"$project","body":"Called","occurredAt":"2027-01-04T08:00:00Z"}`)},
	{"", "update_contact", patching("$contact", `{"address":{"city":"Porto"},"roles":["customer"],"reverseCharge":false}`)},
	{"", "update_draft_positions", patching("$quote", `{"editor":{"keepOthers":true,"positions":[{"title":"More","unitPrice":"1"}]}}`)},
	{"", "update_assignment", patching("$visit", `{"end":"2027-01-06"}`)},
	{"", "update_time_entry", patching("$hours", `{"date":"2027-10-30","end":"05:00"}`)},
	{"", "request_send_document", `{"entityId":"$quote","idempotencyKey":"$key"}`},
	{"", "list_assignments", `{"memberId":"$member","from":"2027-01-01","to":"2027-01-31","limit":5}`},
	{"", "list_documents", `{"customerId":"$contact","status":"draft","from":"2027-01-01","archived":false}`},
	{"", "get_project", `{"id":"$project"}`},
	{"", "search_global", `{"query":"ana 912"}`},
	{"", "fetch", `{"id":"extra:$extra"}`},
	{"", "compare_documents", `{"id":"$quote","version":1,"otherVersion":1}`},
	{"", "calculate_totals", `{"discountPercent":"5","editor":{"positions":[{"title":"Paint","quantity":"2","unitPrice":"9"}]}}`},
}

// awkward values are at the edge of some type, or special to a store.
var awkward = []string{
	`null`, `" "`, `0`, `-1`, `2147483647`, `"999999999999.999999"`, `"-999999999999"`, `"0.000001"`, `{}`, `"[[]]"`,
	`"1900-01-01"`, `"2999-12-31"`, `"2999-12-31T23:59:59-23:59"`, `"__a__"`, `"../a"`, `"a\u0000\u001f\nb"`, `"` + strings.Repeat("𝕒ﷺ", 100) + `"`,
}

// variations returns args with value in place of each of its strings, numbers and booleans in turn.
func variations(args, value string) (all []string) {
	in := jsontext.NewDecoder(strings.NewReader(args))
	for {
		if kind := in.PeekKind(); strings.ContainsRune("{}[]\x00", rune(kind)) {
			if _, err := in.ReadToken(); err != nil {
				return all
			}
			continue
		}
		leaf, _ := in.ReadValue()
		if within, read := in.StackIndex(in.StackDepth()); within == '[' || read%2 == 0 {
			end := int(in.InputOffset())
			all = append(all, args[:end-len(leaf)]+value+args[end:])
		}
	}
}

var sweep = flag.Int("sweep", 15, "the percentage of awkward values that the seed picks to try")

func TestAwkwardValuesInEveryField(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		random := seeded(0)
		for _, example := range examples {
			// A firm of its own, which earlier examples have not bent.
			f := newFuzzedFirm(t, w.App.Settings, w.App.Store)
			if example.makes == "" {
				f.must(t, example.tool, example.args)
			}
			for _, value := range awkward {
				for _, args := range variations(example.args, value) {
					if random.IntN(100) < *sweep {
						_, _ = f.call(t, example.tool, args)
					}
				}
			}
		}
	})
}

func FuzzArguments(f *testing.F) {
	firm := onLocalStore(f)
	for _, example := range examples {
		f.Add(uint8(slices.IndexFunc(firm.Runner.Ops, func(op *ops.Op) bool { return op.Name == example.tool })), example.args)
	}
	f.Fuzz(func(t *testing.T, which uint8, args string) {
		name := firm.Runner.Ops[int(which)%len(firm.Runner.Ops)].Name
		if _, err := firm.Runner.Tool(name); err == nil {
			_, _ = firm.call(t, name, args)
		}
	})
}

// FuzzOneField keeps the JSON whole, so that more of its input gets past the reader.
func FuzzOneField(f *testing.F) {
	firm := onLocalStore(f)
	for i := range examples {
		f.Add(uint8(i), uint8(i), []string{"2027-10-31T01:30:00", "1.234,5", "23:59", "PT 123 456 789"}[i%4])
	}
	f.Fuzz(func(t *testing.T, which, field uint8, text string) {
		example := examples[int(which)%len(examples)]
		all := variations(example.args, quote(text))
		_, _ = firm.call(t, example.tool, all[int(field)%len(all)])
	})
}

// quote replaces bytes that are not UTF-8.
func quote(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text)
	return string(quoted)
}
