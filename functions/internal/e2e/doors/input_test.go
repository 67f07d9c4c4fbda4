package doors_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/record"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/web"
)

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

// padded makes JSON exactly size bytes long.
func padded(json string, size int) string { return json + strings.Repeat(" ", size-len(json)) }

func TestBadInputIsNamedAndStoresNothing(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		before := f.Data()
		for data, cause := range map[string]string{
			`{"type":"materials","name":"Sand"`:                              "JSON",
			`{"type":"materials","name":"` + "\xff" + `"}`:                   "UTF-8",
			`{"type":"materials","name":"a","name":"b"}`:                     "name: is given twice",
			`{"type":"materials","name":"Sand","colour":"red"}`:              "data.colour: cannot be given here",
			`{"type":"materials","name":"Sand","version":3}`:                 "data.version: is set by the server",
			`{"type":"materials","name":"Sand","supplierId":"a/b/c"}`:        "data.supplierId: is not an id",
			`{"type":"materials","name":"Sand","unitPrice":1e999}`:           "data.unitPrice: is too large",
			`{"type":"materials","name":"Sand","unitPrice":"1,234"}`:         `data.unitPrice: "1,234" is ambiguous`,
			`{"type":"materials","name":"Sand","unitPrice":0.1234567}`:       "data.unitPrice: has more than 6 decimals",
			`{"type":"materials","name":"Sand","unitPrice":-1}`:              "data.unitPrice: must be 0 or more",
			`{"type":"stuff","name":" "}`:                                    "data.type: must be one of: materials, services, equipment. data.name: is required",
			`{"type":"materials","name":` + nested(500) + `}`:                "data.name: must be a string",
			`{"type":"materials","name":` + nested(200_000) + `}`:            "depth",
			`{"type":"materials","name":"` + strings.Repeat("é", 501) + `"}`: "data.name: has 501 characters",
		} {
			kit.Contains(t, f.Refused(fault.InvalidArgument, "create_catalog_item", kit.Fresh(data)), cause)
			response := f.Do(http.MethodPost, "/v1/catalog-items", data, "Idempotency-Key", "k")
			kit.Equal(t, "REST status", response.Status, http.StatusBadRequest)
			kit.Contains(t, response.JSON().Get("error.message").Str, cause)
		}
		f.Refused(fault.InvalidArgument, "get_contact", `{"id":"../members/x"}`)
		kit.Has(t, f.Do(http.MethodGet, "/v1/contacts/a%2Fb", "").JSON(), "error.code", "invalid_argument", "error.details.fields.0.path", "id")

		call := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"create_contact","arguments":` + kit.Fresh(`{"name":"Ana"}`) + `}}`
		for path, body := range map[string]string{"/mcp": call, "/v1/contacts": `{"name":"Ana"}`} {
			response := f.Do(http.MethodPost, path, padded(body, web.MaxBodyBytes+1), "Idempotency-Key", "k")
			kit.Equal(t, path+" past the limit", response.Status, http.StatusRequestEntityTooLarge)
			kit.Has(t, response.JSON(), "error.code", "too_large")
		}
		kit.Equal(t, "data", f.Data(), before)
		kit.Has(t, f.Do(http.MethodPost, "/mcp", padded(call, web.MaxBodyBytes)).JSON(), "result.structuredContent.name", "Ana")
	})
}

// Clients such as Python's urllib send all of a body before they read.
func TestARefusalReachesAClientThatIsStillSending(t *testing.T) {
	t.Parallel()
	f := kit.OnSQLite(t).NewFirm(t)
	conn := kit.Must(new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(f.URL, "http://")))(t)
	defer func() { _ = conn.Close() }()
	body := padded(`{}`, 12*web.MaxBodyBytes)
	kit.Must(fmt.Fprintf(conn, "POST /mcp HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s", f.Key, len(body), body))(t)
	kit.Contains(t, string(kit.Must(io.ReadAll(conn))(t)), "413", "too_large")
}

func TestMessagesFollowTheFirmsLanguage(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		f.Configure(`{"language":"pt"}`)
		outcome := f.Try("create_contact", kit.Fresh(`{"name":"Ana","nif":"123456780"}`))
		kit.Has(t, outcome.Value, "code", "invalid_argument", "details.fields.0.path", "data.nif")
		kit.Contains(t, outcome.Message, "dígito de controlo")
		kit.Contains(t, f.Create("create_quote_draft", `{"editor":{"positions":[{"title":"Muro"}]}}`).Get("warnings.0.message").Str, "não têm preço")
	})
}

func TestValuesAreReadLeniently(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		item := f.Call("create_catalog_item", `{"idempotencyKey":"k","data":"{\"type\":\"materials\",\"name\":\"Screw\",\"code\":7,\"unitPrice\":\"1.234,56\",\"unitCost\":999999999999.123456}"}`)
		kit.Has(t, item, "code", "7", "unitPrice", "1234.56", "unitCost", "999999999999.123456")
		kit.Has(t, f.Call("update_catalog_item", `{"id":%q,"version":"1","patch":{"archived":"true","unitPrice":2}}`, kit.ID(item)), "archived", "true", "unitPrice", "2.00")
	})
}

func TestAPanicCostsOneCall(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		for _, message := range []string{
			f.Refused(fault.Internal, "explode", `{}`),
			f.Do(http.MethodGet, "/v1/explode", "").Body,
		} {
			kit.Contains(t, message, "Something went wrong")
			kit.Lacks(t, message, "private detail", ".go")
		}
		kit.Has(t, f.Call("whoami", `{}`), "orgId", f.ID)
		kit.Contains(t, w.Logs.String(), `"outcome":"internal"`, "private detail")
		kit.Lacks(t, w.Logs.String(), "goroutine ")
		kit.Has(t, f.Call("deadline", `{}`), "set", "true")
	}, kit.Config{Tune: func(a *app.App) {
		type deadline struct {
			Set bool `json:"set"`
		}
		a.Runner.Ops = append(a.Runner.Ops,
			ops.Define(ops.Reads, ops.About{Name: "explode", Toolset: access.All, Path: "/v1/explode"},
				func(context.Context, *record.Session, struct{}) (struct{}, error) { panic("private detail") }),
			ops.Define(ops.Reads, ops.About{Name: "deadline", Toolset: access.All},
				func(ctx context.Context, _ *record.Session, _ struct{}) (deadline, error) {
					at, set := ctx.Deadline()
					return deadline{set && time.Until(at) <= ops.Deadline}, nil
				}))
	}})
}
