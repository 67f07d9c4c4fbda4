// Package spine_test takes the main job through every door, and tests what all operations share.
package doors_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aedifica/aedifica/functions/internal/hosting"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestMainJobOverHTTP(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		f.URL = kit.Serve(t, w.Env()).URL
		mainJob(t, f, f.Official())
	})
}

func TestMainJobOverStdio(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		mainJob(t, f, kit.Stdio(t, w.Env("AEDIFICA_API_KEY="+f.Key)))
	})
}

func TestMainJobOnTheCloudFunctions(t *testing.T) {
	t.Parallel()
	w := kit.OnEmulators(t)
	rewrites := kit.Must(hosting.Load(kit.InRepo(t, ".")))(t)
	site := kit.Must(rewrites.StartSite(t.Context(), kit.Built(t, "function"), w.Env(), w.Logs))(t)
	t.Cleanup(site.Stop)
	front := httptest.NewServer(site)
	t.Cleanup(front.Close)
	f := w.NewFirm(t)
	f.URL = front.URL
	mainJob(t, f, f.Official())
}

func mainJob(t *testing.T, f *kit.Firm, session *mcp.ClientSession) {
	t.Helper()
	kit.Equal(t, "tools listed", len(kit.Must(session.ListTools(t.Context(), nil))(t).Tools) >= 42, true)
	f.Create("create_catalog_item", `{"type":"materials","name":"Betão C25/30","unit":"m3","unitPrice":"104,50"}`)
	f.Create("create_catalog_item", `{"type":"materials","name":"Tijolo"}`)

	found := kit.CallIn(t, session, "search_catalog", `{"query":"betao"}`)
	kit.Has(t, found, "items.#.name", `["Betão C25/30"]`)
	customer := kit.CallIn(t, session, "create_contact", kit.Fresh(`{"name":"Ana","roles":["customer"],"nif":"123 456 789"}`))
	project := kit.CallIn(t, session, "create_project", kit.Fresh(`{"name":"Garagem","customerId":%q}`), kit.ID(customer))
	quote := kit.CallIn(t, session, "create_quote_draft", kit.Fresh(`{"customerId":%q,"projectId":%q,"editor":{"positions":[
		{"kind":"section","title":"Estrutura"},
		{"catalogItemId":%q,"quantity":2.5},
		{"title":"Mão de obra","quantity":"8","unitPrice":"20","vatRate":"6"},
		{"kind":"section","title":"Acabamentos"},
		{"title":"Pintura","unitPrice":"300","mode":"optional"}]}}`), kit.ID(customer), kit.ID(project), found.Get("items.0.id").Str)
	kit.Has(t, quote, "editor.positions.#.number", `["1","1.1","1.2","2","2.1"]`, "editor.positions.1.title", "Betão C25/30",
		"totals.net", "421.25", "totals.vat.#.amount", `["60.09","9.60"]`, "totals.gross", "490.94", "totals.optionalNet", "300.00")

	quote = kit.CallIn(t, session, "update_draft_positions",
		kit.Patching(quote, `{"editor":{"keepOthers":true,"positions":[{"id":%q,"quantity":"10"}]}}`), quote.Get("editor.positions.2.id").Str)
	kit.Has(t, quote, "version", "2", "changes.positions.#.quantity", `["10"]`, "totals.net", "461.25", "totals.gross", "533.34")

	request := kit.CallIn(t, session, "request_finalize_document", kit.Asking(kit.ID(quote)))
	kit.Has(t, request, "status", "pending", "entityVersion", "2", "confirmationUrl", f.World.URL+"/app/"+f.ID+"/requests/"+kit.ID(request))

	after := kit.CallIn(t, session, "get_document", `{"id":%q}`, kit.ID(quote))
	kit.Has(t, after, "status", "draft", "reference", "", "version", "2", "requests.0.id", kit.ID(request), "kept", "")
	for path, want := range map[string]string{
		"/v1/quotes/" + kit.ID(quote):      after.Raw,
		"/v1/contacts/" + kit.ID(customer): customer.Raw,
		"/v1/requests/" + kit.ID(request):  request.Raw,
	} {
		kit.Equal(t, path, f.Do(http.MethodGet, path, "").Body, want)
	}
	kit.Has(t, f.Do(http.MethodGet, "/v1/projects", "").JSON(), "items.0.id", kit.ID(project), "items.0.customerName", "Ana")
}
