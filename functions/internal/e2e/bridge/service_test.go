package bridge_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestServiceWritesOnlyToFirmsThatGrantedIt(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		first, second, third := w.NewFirm(t), w.NewFirm(t), w.NewFirm(t)
		issued := made(t, w.Env(), "service", "create", "--name", "WhatsApp assistant")
		service := &kit.Client{T: t, URL: w.URL, Key: issued.Get("secret").Str}
		kit.Contains(t, service.Key, "aed_svc_")
		for _, firm := range []*kit.Firm{first, second} {
			made(t, w.Env(), "service", "grant", "--org", firm.ID, "--scopes", "read,write", kit.ID(issued))
		}
		stdio := kit.Stdio(t, w.Env("AEDIFICA_SERVICE_SECRET="+service.Key))
		bridged := kit.Stdio(t, remote(t, w.URL, "AEDIFICA_API_KEY="+service.Key))
		doors := map[string]func(org string) gjson.Result{
			"MCP":    func(org string) gjson.Result { return service.Try("create_contact", contactIn(org)).Value },
			"stdio":  func(org string) gjson.Result { return kit.TryIn(t, stdio, "create_contact", contactIn(org)).Value },
			"bridge": func(org string) gjson.Result { return kit.TryIn(t, bridged, "create_contact", contactIn(org)).Value },
			"REST": func(org string) gjson.Result {
				answer := service.Do(http.MethodPost, "/v1/contacts?orgId="+org, `{"name":"Ana"}`, "Idempotency-Key", "k")
				if answer.Status == http.StatusNotFound {
					return answer.JSON().Get("error")
				}
				return answer.JSON()
			},
		}
		before := third.Data()
		for door, create := range doors {
			for _, firm := range []*kit.Firm{first, second} {
				kit.Has(t, firm.Call("get_contact", `{"id":%q}`, kit.ID(create(firm.ID))),
					"createdBy.kind", "service", "createdBy.name", "WhatsApp assistant")
			}
			foreign := create(third.ID)
			kit.Has(t, foreign, "code", "not_found")
			for _, invented := range []string{string(model.NewID()), "a/b", "__x__"} {
				kit.Equal(t, door+": an invented id", create(invented).Raw, foreign.Raw)
			}
		}
		kit.Equal(t, "the third firm's data", third.Data(), before)
		kit.Equal(t, "the first firm's contacts", len(first.Walk("list_contacts", "")), len(doors))
		service.Refused(fault.NotFound, "list_contacts", `{"orgId":%q}`, third.ID)
		service.Refused(fault.NotFound, "get_contact", `{"orgId":%q,"id":%q}`, second.ID, kit.ID(first.Walk("list_contacts", "")[0]))

		kit.Equal(t, "revoking for an empty --org", run(t, w.Env(), "", "service", "revoke", "--org", "", kit.ID(issued)).Exit, 1)
		made(t, w.Env(), "service", "revoke", "--org", first.ID, kit.ID(issued))
		kit.Equal(t, "a revoked grant", doors["stdio"](first.ID).Raw, doors["stdio"](third.ID).Raw)
		kit.Has(t, doors["MCP"](second.ID), "name", "Ana")

		rotated := &kit.Client{T: t, URL: w.URL, Key: made(t, w.Env(), "service", "rotate", kit.ID(issued)).Get("secret").Str}
		service.Refused(fault.Unauthenticated, "whoami", `{}`)
		rotated.Call("create_contact", contactIn(second.ID))
		listed := made(t, w.Env(), "service", "list").Get(`#(id=="` + kit.ID(issued) + `")`)
		kit.Has(t, listed, "grants.#.orgId", `["`+second.ID+`"]`, "hash", "")

		made(t, w.Env(), "service", "revoke", kit.ID(issued))
		rotated.Refused(fault.Unauthenticated, "create_contact", contactIn(second.ID))
		kit.Contains(t, run(t, w.Env(), "", "service", "grant", "--org", third.ID, kit.ID(issued)).Stderr, "No service in use")
		kit.Lacks(t, w.Logs.String(), service.Key, rotated.Key)
	})
}

func TestOrgIDIsRequiredOfAServiceAndUnknownToOthers(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		service := newService(t, w)
		kit.Has(t, service.Call("whoami", `{}`), "organizations", "[]", "credential.kind", "service", "orgId", "")
		kit.Has(t, service.Do(http.MethodGet, "/v1/tools", "").JSON(), "tools.#.name", `["whoami"]`)
		firm := grantingFirm(t, w, service, access.Read, access.Write)
		other := grantingFirm(t, w, service, access.Read, access.Write)

		tools := service.RPC("tools/list", `{}`).JSON().Get("result.tools").Array()
		kit.Equal(t, "tools", len(tools), len(firm.RPC("tools/list", `{}`).JSON().Get("result.tools").Array()))
		for _, tool := range tools {
			name, schema := tool.Get("name").Str, tool.Get("inputSchema")
			kit.Has(t, schema, "properties.orgId.type", "string")
			kit.Equal(t, name+" requires orgId", slices.Contains(kit.Texts(schema.Get("required")), "orgId"), name != "whoami")
			kit.Equal(t, name+" fits what Codex keeps", len(schema.Raw) < 4000, true)
			if name != "whoami" {
				kit.Contains(t, service.Refused(fault.InvalidArgument, name, `{}`), "orgId: is required")
			}
			service.Refused(fault.NotFound, name, `{"orgId":"invented"}`)
		}
		kit.Contains(t, service.Refused(fault.InvalidArgument, "list_contacts", `{"orgId":7}`), "orgId")
		service.Refused(fault.InvalidArgument, "list_contacts", `{"orgId":%q,"orgId":%q}`, firm.ID, other.ID)
		for _, query := range []string{"", "?orgId=", "?orgId=" + firm.ID + "&orgId=" + other.ID} {
			kit.Equal(t, "REST with "+query, service.Do(http.MethodGet, "/v1/contacts"+query, "").Status, http.StatusBadRequest)
		}
		contact := service.Call("create_contact", contactIn(firm.ID))
		patch := `{"version":1,"patch":{"name":"Bia"}`
		kit.Contains(t, service.Do(http.MethodPatch, "/v1/contacts/"+kit.ID(contact), patch+`,"orgId":"`+firm.ID+`"}`).Body, "query parameter")
		kit.Has(t, service.Do(http.MethodPatch, "/v1/contacts/"+kit.ID(contact)+"?orgId="+firm.ID, patch+`}`).JSON(), "name", "Bia")
		kit.Has(t, service.Call("whoami", `{"orgId":%q}`, other.ID), "orgId", other.ID, "organizations.#", "2")

		kit.Contains(t, firm.Refused(fault.InvalidArgument, "list_contacts", `{"orgId":%q}`, firm.ID), "orgId: cannot be given")
		kit.Equal(t, "a key's REST call with orgId", firm.Do(http.MethodGet, "/v1/contacts?orgId="+other.ID, "").Status, http.StatusBadRequest)
		kit.Has(t, firm.RPC("tools/list", `{}`).JSON(), "result.tools.#.inputSchema.properties.orgId", "[]")
		kit.Has(t, firm.Call("whoami", `{}`), "organizations", "")
	})
}

func TestEachGrantHasItsOwnScopes(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		service := newService(t, w)
		reader := grantingFirm(t, w, service)
		kit.Lacks(t, service.RPC("tools/list", `{}`).JSON().Get("result.tools.#.name").Raw, "create_contact")
		writer := grantingFirm(t, w, service, access.Write)
		kit.Contains(t, service.RPC("tools/list", `{}`).JSON().Get("result.tools.#.name").Raw, "create_contact", "list_contacts")
		kit.Has(t, service.Do(http.MethodGet, "/v1/whoami", "").JSON().Get("organizations"),
			"0.id", reader.ID, "0.name", "Test Builders", "0.scopes", `["read"]`, "1.id", writer.ID, "1.scopes", `["write"]`)

		service.Refused(fault.Forbidden, "create_contact", contactIn(reader.ID))
		service.Refused(fault.Forbidden, "list_contacts", `{"orgId":%q}`, writer.ID)
		kit.Has(t, service.Call("create_contact", contactIn(writer.ID)), "@keys", `["id","version"]`)
		grant(t, reader.Person(), service, access.Read, access.Write)
		kit.Has(t, service.Call("create_contact", contactIn(reader.ID)), "name", "Ana")
	})
}

func TestEachGrantHasItsOwnQuotaAndTheRestCostsTheService(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		service := newService(t, w)
		busy, quiet := grantingFirm(t, w, service), grantingFirm(t, w, service)
		spend := func(status int, org string) {
			t.Helper()
			args := `{"orgId":"` + org + `"}`
			for _, answer := range []kit.Response{
				service.RPC("tools/call", `{"name":"list_contacts","arguments":`+args+`}`),
				service.Do(http.MethodPost, "/v1/tools/call", `{"name":"list_contacts","args":`+args+`}`),
				service.Do(http.MethodGet, "/v1/contacts?orgId="+org, ""),
			} {
				kit.Equal(t, "limited", answer.Status == http.StatusTooManyRequests, status == http.StatusTooManyRequests)
				kit.Equal(t, "Retry-After", answer.Header.Get("Retry-After") != "", status == http.StatusTooManyRequests)
			}
		}
		spend(http.StatusOK, busy.ID)
		spend(http.StatusTooManyRequests, busy.ID)
		spend(http.StatusNotFound, "invented")
		spend(http.StatusTooManyRequests, "another")
		service.Refused(fault.RateLimited, "whoami", `{}`)
		kit.Equal(t, "tools/list", service.RPC("tools/list", `{}`).Status, http.StatusTooManyRequests)
		spend(http.StatusOK, quiet.ID)
		busy.Call("whoami", `{}`)
	}, kit.Config{Env: map[string]string{"AEDIFICA_RATE_LIMIT": "3"}, Tune: stopClock})
}

// endings are the ways in which a service loses a firm. The grantor is an admin.
var endings = map[string]func(t *testing.T, firm *kit.Firm, service *kit.Client, grantor model.ID){
	"the grant is revoked": func(t *testing.T, firm *kit.Firm, service *kit.Client, _ model.ID) {
		kit.Check(t, firm.Person().Revoke(t.Context(), model.ActorService, service.KeyID))
	},
	"the grant is replaced by a narrower one": func(t *testing.T, firm *kit.Firm, service *kit.Client, grantor model.ID) {
		grant(t, personAt(t, firm, grantor), service, access.Read)
	},
	"the service is revoked": func(t *testing.T, firm *kit.Firm, service *kit.Client, _ model.ID) {
		kit.Check(t, firm.World.App.Auth.RevokeService(t.Context(), service.KeyID))
	},
	"the service is rotated": func(t *testing.T, firm *kit.Firm, service *kit.Client, _ model.ID) {
		kit.Must(firm.World.App.Auth.RotateService(t.Context(), service.KeyID))(t)
	},
	"the grantor is demoted": func(t *testing.T, firm *kit.Firm, _ *kit.Client, grantor model.ID) { demote(t, firm, grantor) },
}

func personAt(t *testing.T, firm *kit.Firm, member model.ID) *access.Person {
	return kit.Must(firm.World.App.Auth.PersonAt(t.Context(), access.Profile{OrgID: model.ID(firm.ID), MemberID: member}))(t)
}

func demote(t *testing.T, firm *kit.Firm, member model.ID) {
	patch := kit.Must(schema.Read[schema.Patch[*model.Member]]([]byte(`{"role":"member"}`)))(t)
	kit.Must(crew.UpdateMember(t.Context(), firm.Person(), record.VersionRef{ID: member, Version: 1}, patch))(t)
}

func grantedByAdmin(t *testing.T, w *kit.World) (*kit.Firm, *kit.Client, model.ID) {
	firm, service := w.NewFirm(t), newService(t, w)
	admin := model.ID(firm.AddMember(`{"name":"Rui","role":"admin"}`))
	grant(t, personAt(t, firm, admin), service, access.Read, access.Write)
	return firm, service, admin
}

func TestAWriteInFlightAndALinkEndWithTheirAccess(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		for ending, end := range endings {
			firm, service, admin := grantedByAdmin(t, w)
			quote := firm.Create("create_quote_draft", oneLine)
			link := service.Call("render_document_pdf_link", `{"orgId":%q,"id":%q}`, firm.ID, kit.ID(quote)).Get("url").Str
			reader := &kit.Client{T: t, URL: w.URL}
			kit.Equal(t, "the link before "+ending, reader.Do(http.MethodGet, link, "").Status, http.StatusOK)

			watcherOf(w).beforeCommit.Store(new(func() { end(t, firm, service, admin) }))
			service.Refused(fault.Unauthenticated, "create_contact", contactIn(firm.ID))
			kit.Equal(t, "contacts once "+ending, len(w.Rows(firm.ID, store.Contacts)), 0)
			kit.Equal(t, "the link once "+ending, reader.Do(http.MethodGet, link, "").Status, http.StatusNotFound)
		}
	}, kit.Config{Wrap: watch})
}

func TestAGrantLivesOnItsGrantor(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		firm, service, admin := grantedByAdmin(t, w)
		demote(t, firm, admin)
		kit.Equal(t, "the refusal", service.Refused(fault.NotFound, "get_org", `{"orgId":%q}`, firm.ID),
			service.Refused(fault.NotFound, "get_org", `{"orgId":"invented"}`))
		kit.Has(t, service.Call("whoami", `{}`), "organizations", "[]")
	})
}

func TestFirmsGrantAtOnceWithoutLosingAGrantOrAWrite(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		service := newService(t, w)
		working := grantingFirm(t, w, service, access.Read, access.Write)
		owners := []*access.Person{w.NewFirm(t).Person(), w.NewFirm(t).Person(), w.NewFirm(t).Person(), w.NewFirm(t).Person()}
		watcherOf(w).beforeCommit.Store(new(func() {
			for _, err := range kit.Together(len(owners), func(i int) error {
				_, err := owners[i].GrantService(t.Context(), access.GrantSpec{ServiceID: service.KeyID})
				return err
			}) {
				kit.Equal(t, "a racing grant's error", err, nil)
			}
		}))
		service.Call("create_contact", contactIn(working.ID))
		kit.Has(t, service.Call("whoami", `{}`), "organizations.#", "5")
	}, kit.Config{Wrap: watch})
}

func TestAServiceHoldsAtMost250Firms(t *testing.T) {
	t.Parallel()
	w := kit.OnSQLite(t)
	service := newService(t, w)
	first := grantingFirm(t, w, service)
	for range 249 {
		grantingFirm(t, w, service)
	}
	kit.Has(t, service.Call("whoami", `{}`), "organizations.#", "250")
	late := w.NewFirm(t).Person()
	_, err := late.GrantService(t.Context(), access.GrantSpec{ServiceID: service.KeyID})
	kit.Equal(t, "the 251st grant is refused", fault.Is(err, fault.InvalidState), true)
	kit.Check(t, first.Person().Revoke(t.Context(), model.ActorService, service.KeyID))
	grant(t, late, service)
}
