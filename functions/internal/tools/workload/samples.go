package workload

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// samplePositions is the length of an everyday quote.
const samplePositions = 20

const keyed = `"idempotencyKey":"$key"`

func creating(data string) string { return `{"data":` + data + `,` + keyed + `}` }

func importOf(as, rows string) string { return `{"as":"` + as + `","rows":` + rows + `,` + keyed + `}` }

// Fill replaces $key, $n and $day with new values, and any other name with the id of that record.
func (f *Firm) Fill(template string) string {
	var day model.Date
	return os.Expand(template, func(name string) string {
		switch name {
		case "key":
			return string(model.NewID())
		case "n":
			return strconv.Itoa(f.next())
		case "day":
			if day == "" {
				day = f.day()
			}
			return string(day)
		default:
			return f.IDs[name]
		}
	})
}

// Sample returns arguments with which an operation succeeds once. It may make or
// read records first, which is no part of the call. An operation without a sample is a failure.
func (f *Firm) Sample(name string) string {
	if template, ok := templates[name]; ok {
		return f.Fill(template)
	}
	if prepare, ok := prepared[name]; ok {
		return f.Fill(prepare(f))
	}
	for _, kind := range office.Kinds() {
		if sample := f.standardSample(kind.Info(), name); sample != "" {
			return sample
		}
	}
	f.fail(fmt.Errorf("the operation %s has no sample: add one to workload/samples.go", name))
	return ""
}

// standardSample derives the arguments of a kind's standard tool from the kind's own sample.
func (f *Firm) standardSample(about *record.About, name string) string {
	create := func() string {
		return f.Fill(creating(os.Expand(about.Sample, func(name string) string {
			if name == "text" {
				return `"Exemplo $n"`
			}
			return `"$` + strings.TrimSuffix(name, "Id") + `"`
		})))
	}
	made := func() string { return f.Call(about.Tools.Create.Name, f.Sample(about.Tools.Create.Name)).Get("id").Raw }
	switch name {
	case about.Tools.List.Name:
		return `{}`
	case about.Tools.Create.Name:
		return create()
	case about.Tools.Get.Name:
		return `{"id":` + made() + `}`
	case about.Tools.Update.Name:
		return `{"id":` + made() + `,"version":1,"patch":{}}`
	}
	return ""
}

var templates = map[string]string{
	"whoami":  `{}`,
	"get_org": `{}`,

	"get_overview": `{}`,
	"get_report":   `{"report":"hours","from":"2027-01-01","to":"2027-12-31"}`,

	"search_global":  `{"query":"zulmira quint"}`,
	"search":         `{"query":"zulmira"}`,
	"search_catalog": `{"query":"art"}`,
	"match_catalog":  `{"lines":[{"title":"Fornecimento de artigo 1","unit":"un"},{"title":"Pintura de tetos"}]}`,
	"adjust_prices":  creating(`{"percent":"1","field":"unitPrice","category":"Sem artigos"}`),
	"fetch":          `{"id":"contact:$contact"}`,

	"list_projects":      `{"withSummary":true}`,
	"list_catalog_items": `{"type":"materials"}`,
	"list_documents":     `{}`,
	"list_quotes":        `{}`,
	"list_invoices":      `{}`,
	"list_extras":        `{}`,
	"list_assignments":   `{"memberId":"$member"}`,
	"list_time_entries":  `{"memberId":"$member"}`,

	"get_project":      `{"id":"$project"}`,
	"get_catalog_item": `{"id":"$item"}`,
	"get_document":     `{"id":"$quote"}`,
	"get_quote":        `{"id":"$quote"}`,
	"get_invoice":      `{"id":"$invoice"}`,
	"get_extra":        `{"id":"$extra"}`,
	"get_request":      `{"id":"$request"}`,
	"get_payment":      `{"id":"$payment"}`,

	"create_project":        creating(`{"name":"Obra $n","customerId":"$contact"}`),
	"create_message":        creating(`{"projectId":"$project","body":"Demolição concluída. O cliente pediu preço para pintar o teto."}`),
	"create_document_draft": creating(`{"type":"quote",` + document(samplePositions) + `}`),
	"create_quote_draft":    creating(`{` + document(samplePositions) + `}`),
	"create_invoice_draft":  creating(`{` + document(samplePositions) + `}`),
	"create_extra":          creating(`{"projectId":"$project","title":"Pintura do teto",` + editor(3) + `}`),
	"create_assignment":     creating(`{"memberIds":["$member"],"projectId":"$project","start":"$day","end":"$day"}`),
	"create_time_entry":     creating(`{"memberId":"$member","projectId":"$project","date":"$day","minutes":480}`),
	"log_hours":             creating(`{"memberIds":["$member"],"projectId":"$project","dates":["$day"],"minutes":480}`),

	"render_document_pdf_link": `{"id":"$quote"}`,
	"compare_documents":        `{"id":"$quote","otherId":"$invoice"}`,
	"calculate_totals":         `{` + editor(samplePositions) + `}`,
}

var prepared = map[string]func(*Firm) string{
	"create_contact":      func(f *Firm) string { return creating(f.contact()) },
	"create_catalog_item": func(f *Firm) string { return creating(f.item()) },
	"create_payment":      func(f *Firm) string { return creating(`{"invoiceId":"` + f.IssuedInvoice() + `","amount":"10"}`) },
	"import_rows":         func(f *Firm) string { return importOf("catalog", Rows(20, f.item)) },

	"update_contact":         patching("get_contact", "contact", `{"notes":"Nota $n"}`),
	"update_project":         patching("get_project", "project", `{"description":"Nota $n"}`),
	"update_catalog_item":    patching("get_catalog_item", "item", `{"unitPrice":"$n"}`),
	"update_document_draft":  patching("get_document", "quote", `{"intro":"Nota $n"}`),
	"update_quote_draft":     patching("get_document", "quote", `{"intro":"Nota $n"}`),
	"update_invoice_draft":   patching("get_document", "invoice", `{"intro":"Nota $n"}`),
	"update_extra":           patching("get_extra", "extra", `{"description":"Nota $n"}`),
	"update_assignment":      patching("get_assignment", "assignment", `{"notes":"Nota $n"}`),
	"update_time_entry":      patching("get_time_entry", "hours", `{"note":"Nota $n"}`),
	"update_payment":         patching("get_payment", "payment", `{"note":"Nota $n"}`),
	"update_draft_positions": func(f *Firm) string { return f.LineEdit(f.IDs["quote"]) },

	"request_finalize_document": asking("create_quote_draft", ""),
	"request_send_document":     asking("create_quote_draft", ""),
	"request_approve_time":      asking("create_time_entry", ""),
	"create_request":            asking("create_time_entry", `"action":"approve_time",`),
}

func patching(getter, kind, patch string) func(*Firm) string {
	return func(f *Firm) string {
		stored := f.Call(getter, `{"id":"`+f.IDs[kind]+`"}`)
		return fmt.Sprintf(`{"id":%q,"version":%s,"patch":%s}`, f.IDs[kind], stored.Get("version").Raw, patch)
	}
}

// asking makes a record first, since asking twice about one only returns the first request.
func asking(creator, action string) func(*Firm) string {
	return func(f *Firm) string {
		return `{` + action + `"entityId":` + f.Call(creator, f.Fill(templates[creator])).Get("id").Raw + `,` + keyed + `}`
	}
}

// LineEdit returns the arguments of update_draft_positions that change one line of a draft.
func (f *Firm) LineEdit(id string) string {
	draft := f.Call("get_document", `{"id":"`+id+`"}`)
	return fmt.Sprintf(`{"id":%q,"version":%s,"patch":{"editor":{"keepOthers":true,"positions":[{"id":%s,"quantity":"%d"}]}}}`,
		id, draft.Get("version").Raw, draft.Get("editor.positions.1.id").Raw, f.next())
}
