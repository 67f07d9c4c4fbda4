package doors_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/tidwall/gjson"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/version"
)

func TestRESTFollowsItsConventions(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		expect := func(status int, method, path, body string, has ...string) string {
			t.Helper()
			response := f.Do(method, path, body, "Idempotency-Key", "key of "+path)
			kit.Equal(t, method+" "+path, response.Status, status)
			kit.Equal(t, "caching", response.Header.Get("Cache-Control"), "no-store")
			kit.Has(t, response.JSON(), has...)
			return kit.ID(response.JSON())
		}
		contact := expect(201, "POST", "/v1/contacts", `{"name":"Ana Conceição","roles":["customer"]}`, "version", "1")
		expect(409, "POST", "/v1/contacts", `{"name":"Other"}`, "error.code", "idempotency_conflict")
		expect(200, "PATCH", "/v1/contacts/"+contact, `{"version":1,"patch":{"notes":"Dog"}}`, "version", "2", "notes", "Dog")
		expect(409, "PATCH", "/v1/contacts/"+contact, `{"version":1,"patch":{}}`, "error.code", "version_conflict")
		expect(400, "PATCH", "/v1/contacts/"+contact, `{"id":"other","version":2,"patch":{}}`, "error.details.fields.0.path", "id")
		expect(200, "GET", "/v1/contacts?role=customer&limit=1&archived=false", "", "items.#.id", `["`+contact+`"]`)
		expect(200, "GET", "/v1/contacts?role=supplier", "", "items", "[]")
		expect(400, "GET", "/v1/contacts?colour=red", "", "error.details.fields.0.path", "colour")
		expect(400, "GET", "/v1/contacts?limit=1&limit=2", "", "error.details.fields.0.path", "limit")
		expect(200, "GET", "/v1/search?query=concei%C3%A7ao", "", "items.0.id", contact)
		expect(404, "GET", "/v1/contacts/missing", "", "error.code", "not_found")
		expect(404, "GET", "/v1/nothing", "", "error.code", "not_found")
		expect(405, "DELETE", "/v1/contacts/"+contact, "")
		kit.Contains(t, f.Do(http.MethodPost, "/v1/contacts", `{"name":"Ana"}`).Body, "Idempotency-Key")

		quote := expect(201, "POST", "/v1/quotes", `{"title":"Wall"}`, "type", "quote")
		expect(404, "GET", "/v1/invoices/"+quote, "")
		expect(404, "PATCH", "/v1/invoices/"+quote, `{"version":1,"patch":{"title":"Roof"}}`)
		expect(200, "PATCH", "/v1/quotes/"+quote, `{"version":1,"patch":{"title":"Roof"}}`, "title", "Roof")
		expect(201, "POST", "/v1/requests", `{"action":"send","entityId":"`+quote+`"}`, "status", "pending", "entityVersion", "2")

		expect(200, "GET", "/v1/org", "", "name", "Test Builders", "currency", "EUR", "members.0.role", "owner", "format", "")
		expect(200, "GET", "/v1/tools", "", "serverVersion", version.Number, "tools", f.RPC("tools/list", `{}`).JSON().Get("result.tools").Raw)
		expect(200, "POST", "/v1/tools/call", `{"name":"get_quote","args":{"id":"`+quote+`"},"nonce":"n"}`, "structuredContent.title", "Roof", "content.0.type", "text")
		expect(200, "POST", "/v1/tools/call", `{"name":"get_quote"}`, "isError", "true", "structuredContent", "")
		expect(404, "POST", "/v1/tools/call", `{"name":"finalize"}`, "error.code", "not_found")
	})
}

// Every operation is called at its route, and its answer held to the schema that OpenAPI gives for it.
func TestOpenAPIDescribesWhatRESTDoes(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		document := kit.Must(openapi3.NewLoader().LoadFromData([]byte((&kit.Client{T: t, URL: w.URL}).Do(http.MethodGet, "/v1/openapi.json", "").Body)))(t)
		kit.Check(t, document.Validate(t.Context()))
		kit.Equal(t, "version", document.OpenAPI, "3.1.0")
		f := stock(t, w, "ourmarker")
		for _, op := range w.App.Runner.Ops {
			if op.Path == "" {
				kit.Equal(t, op.Name+" is served by POST /v1/requests", strings.HasPrefix(op.Name, "request_"), true)
				continue
			}
			given, _ := f.working(op)
			if op.Method == http.MethodPatch {
				given[".version"] = f.run(f.Key, op, given).Value.Get("version").Raw
			}
			described := document.Paths.Value(op.Path).GetOperation(op.Method)
			response := f.overREST(op.Method, op.Path, described, f.fill(op.Input(), "", given))
			result := described.Responses.Status(response.Status)
			if result == nil {
				t.Fatalf("%s answered %d: %s", op.Name, response.Status, response.Body)
			}
			kit.Check(t, result.Value.Content.Get("application/json").Schema.Value.VisitJSON(response.JSON().Value()))
		}
	})
}

// overREST sends a tool's arguments where an OpenAPI operation says that they go.
func (f stocked) overREST(method, path string, described *openapi3.Operation, arguments string) kit.Response {
	f.T.Helper()
	args := gjson.Parse(arguments).Map()
	query, headers := url.Values{}, []string{}
	for _, reference := range described.Parameters {
		switch name := reference.Value.Name; {
		case reference.Value.In == "header":
			headers = append(headers, name, args["idempotencyKey"].Str)
			delete(args, "idempotencyKey")
		case reference.Value.In == "path":
			path = strings.Replace(path, "{"+name+"}", args[name].Str, 1)
		case args[name].Exists():
			query.Set(name, args[name].String())
		}
		delete(args, reference.Value.Name)
	}
	var members []string
	for name, value := range args {
		members = append(members, `"`+name+`":`+value.Raw)
	}
	body := "{" + strings.Join(members, ",") + "}"
	if data, ok := args["data"]; ok {
		body = data.Raw
	}
	if described.RequestBody == nil {
		body = ""
	} else {
		kit.Check(f.T, described.RequestBody.Value.Content.Get("application/json").Schema.Value.VisitJSON(gjson.Parse(body).Value()))
	}
	return f.Do(method, path+"?"+query.Encode(), body, headers...)
}
