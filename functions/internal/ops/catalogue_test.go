package ops_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/ops"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// listed returns what tools/list shows a key with both scopes.
func listed(t *testing.T, toolset access.Toolset) []gjson.Result {
	t.Helper()
	f := kit.OnSQLite(t).NewFirm(t)
	client := f.ClientOf(f.Person(), access.KeySpec{Scopes: []access.Scope{access.Read, access.Write}, Toolset: toolset})
	return client.RPC("tools/list", `{}`).JSON().Get("result.tools").Array()
}

func TestToolsetsHoldTheirToolsWithinTheirBudgets(t *testing.T) {
	var want []string
	for _, toolset := range []struct {
		name   access.Toolset
		count  int
		budget int
		adds   string
	}{
		{access.Minimal, 10, 12_000, `whoami search_global search_catalog create_contact get_document create_quote_draft update_draft_positions
			render_document_pdf_link request_finalize_document request_send_document`},
		{access.Standard, 55, 52_000, `list_projects get_project create_project update_project list_extras get_extra create_extra list_messages
			get_message create_message list_contacts get_contact update_contact list_catalog_items get_catalog_item create_catalog_item
			update_catalog_item list_documents create_document_draft update_document_draft list_quotes get_quote list_invoices get_invoice
			create_invoice_draft list_assignments create_assignment update_assignment list_time_entries create_time_entry request_approve_time get_org
			create_payment update_payment list_purchases create_purchase update_purchase get_overview get_report log_hours update_extra update_time_entry import_rows match_catalog adjust_prices`},
		{access.All, 62, 65_000, `list_payments list_requests get_request compare_documents calculate_totals search fetch`},
	} {
		want = append(want, strings.Fields(toolset.adds)...)
		var names []string
		size := 0
		for _, tool := range listed(t, toolset.name) {
			names = append(names, tool.Get("name").Str)
			size += len(tool.Get("{name,description,inputSchema}").Raw)
		}
		kit.Equal(t, string(toolset.name), slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(want)))
		kit.Equal(t, string(toolset.name)+" count", len(names), toolset.count)
		t.Logf("%s takes %d bytes", toolset.name, size)
		if size > toolset.budget {
			t.Errorf("%s takes %d bytes, over its %d", toolset.name, size, toolset.budget)
		}
	}
}

func checkPortable(t *testing.T, where string, node gjson.Result) {
	t.Helper()
	kind := node.Get("type")
	if kind.Type != gjson.String || (kind.Str == "array") != node.Get("items").IsObject() || node.Get("additionalProperties").Type == gjson.True {
		t.Errorf("%s is not portable: %.200s", where, node.Raw)
	}
	for keyword, value := range node.Map() {
		switch keyword {
		case "type", "description", "enum", "required", "additionalProperties":
		case "items":
			checkPortable(t, where+"[]", value)
		case "properties":
			for name, property := range value.Map() {
				checkPortable(t, where+"."+name, property)
			}
		default:
			t.Errorf("%s uses %s", where, keyword)
		}
	}
}

func TestEveryToolSuitsEveryClient(t *testing.T) {
	// Read-only, destructive, idempotent and open-world, by the first word of a name.
	hints := map[string]string{
		"create": "[false,false,true,false]", "request": "[false,false,true,false]", "log": "[false,false,true,false]",
		"update": "[false,true,false,false]", "import": "[false,true,true,false]", "adjust": "[false,true,true,false]", "render": "[false,false,false,false]",
	}
	for _, tool := range listed(t, access.All) {
		name := tool.Get("name").Str
		verb, _, _ := strings.Cut(name, "_")
		if hints[verb] == "" {
			hints[verb] = "[true,false,true,false]"
		}
		kit.Has(t, tool, "annotations.[readOnlyHint,destructiveHint,idempotentHint,openWorldHint]", hints[verb],
			"inputSchema.type", "object", "outputSchema.type", "object", "securitySchemes.0.type", "oauth2")
		checkPortable(t, name+" input", tool.Get("inputSchema"))
		checkPortable(t, name+" output", tool.Get("outputSchema"))
		if size := len(tool.Get("inputSchema").Raw); size >= 4000 || tool.Get("title").Str == "" || tool.Get("description").Str == "" {
			t.Errorf("%s needs a title, a description and an input schema under 4,000 bytes; it has %d", name, size)
		}
	}
	kit.Contains(t, ops.Instructions[:512], "cannot finalize", "confirmationUrl", "idempotencyKey", "version", "YYYY-MM-DD")
}

func TestSchemaSnapshotsAreCurrent(t *testing.T) {
	var snapshot []byte
	for _, op := range ops.All() {
		if op.In(access.All) {
			// One line a tool keeps a change to it to one line of a diff.
			snapshot = append(append(snapshot, kit.Must(json.Marshal(op.Tool(), jsontext.EscapeForHTML(false)))(t)...), '\n')
		}
	}
	kit.Generated(t, "functions/internal/ops/testdata/tools.jsonl", snapshot)
}
