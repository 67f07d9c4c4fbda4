package doors_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestAKeyReturnsItsFirstResultEverywhere(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		key := "obra/7 · " + strings.Repeat("ç", 191)
		const lines = `"editor":{"positions":[{"title":"Wall","unitPrice":"12.50"}]}`
		f.Refused(fault.InvalidArgument, "create_quote_draft", `{"idempotencyKey":%q,"data":{"customerId":"missing"}}`, key)
		first := f.Call("create_quote_draft", `{"idempotencyKey":%q,"data":{`+lines+`}}`, key)
		f.Update("update_draft_positions", first, `{"editor":{"positions":[]}}`)
		f.Key = kit.Must(f.Person().RotateKey(t.Context(), f.KeyID))(t).Secret

		before := f.Data()
		kit.Equal(t, "the base tool", f.Call("create_document_draft", `{"idempotencyKey":%q,"data":{`+lines+`,"type":"quote"}}`, key).Raw, first.Raw)
		replay := f.Do(http.MethodPost, "/v1/quotes", `{"editor":{"positions":[{"unitPrice":12.5,"title":"Wall"}]}}`, "Idempotency-Key", key)
		kit.Equal(t, "REST", replay.Body, first.Raw)
		f.Refused(fault.IdempotencyConflict, "create_quote_draft", `{"idempotencyKey":%q,"data":{"title":"Other"}}`, key)
		f.Refused(fault.IdempotencyConflict, "create_invoice_draft", `{"idempotencyKey":%q,"data":{`+lines+`}}`, key)
		f.Refused(fault.InvalidArgument, "create_quote_draft", `{"idempotencyKey":%q,"data":{}}`, key+"x")
		kit.Equal(t, "data", f.Data(), before)

		f.Call("create_contact", `{"idempotencyKey":%q,"data":{"name":"Another operation"}}`, key)
		w.NewFirm(t).Call("create_quote_draft", `{"idempotencyKey":%q,"data":{"title":"Another firm"}}`, key)
		w.Advance(29 * 24 * time.Hour)
		f.Refused(fault.IdempotencyConflict, "create_quote_draft", `{"idempotencyKey":%q,"data":{"title":"Later"}}`, key)
		w.Advance(2 * 24 * time.Hour)
		kit.Has(t, f.Call("create_quote_draft", `{"idempotencyKey":%q,"data":{"title":"Later"}}`, key), "title", "Later")
	})
}

func TestAPatchKeepsClearsMergesAndReplaces(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		contact := f.Create("create_contact", `{"name":"Ana","phone":"912345678","email":"ana@client.example","notes":"Dog",
			"tags":["a","b"],"address":{"street":"Rua A","city":"Porto"}}`)
		const patch = `{"email":null,"notes":"","tags":["c"],"address":{"city":"Braga"}}`
		patched := f.Update("update_contact", contact, patch)
		kit.Has(t, patched, "version", "2", "phone", "912345678", "email", "", "notes", "", "tags", `["c"]`,
			"address", `{"street":"Rua A","city":"Braga"}`, "createdAt", contact.Get("createdAt").Str, "createdBy.id", string(f.KeyID))

		before := f.Data()
		kit.Has(t, f.Try("update_contact", kit.Patching(contact, patch)).Value, "code", "version_conflict", "details.currentVersion", "2")
		for _, refused := range []string{`{"name":null}`, `{"id":"x"}`, `{"version":9}`, `{"createdAt":"2020-01-01T00:00:00Z"}`} {
			kit.Contains(t, f.Refused(fault.InvalidArgument, "update_contact", kit.Patching(patched, refused)), "patch.")
		}
		kit.Equal(t, "data", f.Data(), before)
		events := kit.Must(settings.AuditLog(t.Context(), f.Person(), kit.SeenOf(contact).ID, paging))(t).Items
		kit.Equal(t, "events", []string{events[0].Action, events[1].Action, string(events[0].By.ID)}, []string{"contact.update", "contact.create", string(f.KeyID)})
	})
}

func TestARequestAsksAndChangesNothing(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		quote := f.Create("create_quote_draft", `{}`)
		for _, step := range [][2]string{
			{"no customer", `{"customerId":"` + kit.ID(f.Create("create_contact", `{"name":"Ana"}`)) + `"}`},
			{"no lines", `{"editor":{"positions":[{"title":"Wall"}]}}`},
			{"no price", `{"editor":{"positions":[{"title":"Wall","unitPrice":"0"}]}}`},
		} {
			kit.Contains(t, f.Refused(fault.InvalidState, "request_finalize_document", kit.Asking(kit.ID(quote))), step[0])
			quote = f.Update("update_document_draft", quote, step[1])
		}
		asking := kit.Asking(kit.ID(quote))
		first := f.Call("request_finalize_document", asking)
		kit.Equal(t, "asking again", f.Call("request_finalize_document", kit.Asking(kit.ID(quote))).Raw, first.Raw)

		quote = f.Update("update_document_draft", quote, `{"title":"Edited"}`)
		kit.Has(t, f.Call("request_finalize_document", asking), "id", kit.ID(first), "status", "stale")
		kit.Equal(t, "deciding a stale one", fault.Is(approvals.Decide(t.Context(), f.Person(), kit.SeenOf(first).ID, 4, true, ""), fault.VersionConflict), true)

		asking = kit.Asking(kit.ID(quote))
		second, send := f.Call("request_finalize_document", asking), f.Call("request_send_document", kit.Asking(kit.ID(quote)))
		kit.Check(t, approvals.Decide(t.Context(), f.Person(), kit.SeenOf(second).ID, 5, true, "Looks right"))
		kit.Equal(t, "deciding twice", fault.Is(approvals.Decide(t.Context(), f.Person(), kit.SeenOf(second).ID, 5, false, ""), fault.InvalidState), true)
		kit.Has(t, f.Call("request_finalize_document", asking), "status", "confirmed", "reason", "Looks right", "decidedBy.name", "Olga Owner")
		kit.Has(t, f.Call("get_quote", `{"id":%q}`, kit.ID(quote)), "status", "draft", "reference", "", "version", "5",
			"requests.#.status", `["pending","confirmed","stale"]`)

		f.Issue(kit.ID(quote))
		kit.Has(t, f.Call("request_send_document", kit.Asking(kit.ID(quote))), "id", kit.ID(send), "status", "pending")
		quote = f.Call("get_quote", `{"id":%q}`, kit.ID(quote))
		f.Refused(fault.InvalidState, "update_document_draft", kit.Patching(quote, `{"archived":true}`))
		f.Refused(fault.InvalidState, "request_finalize_document", kit.Asking(kit.ID(quote)))
		kit.Check(t, sales.Mark(t.Context(), f.Person(), kit.SeenOf(quote), model.Cancelled))
		f.Refused(fault.InvalidState, "request_send_document", kit.Asking(kit.ID(quote)))
		kit.Has(t, f.Call("get_request", `{"id":%q}`, kit.ID(send)), "status", "stale")
	})
}
