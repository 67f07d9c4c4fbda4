package budget_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/tools/workload"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func metered(t *testing.T, env map[string]string) (*kit.Firm, *workload.Meter) {
	t.Helper()
	t.Parallel()
	meter := &workload.Meter{}
	return kit.OnEmulators(t, kit.Config{Wrap: meter.Wrap, Env: env}).NewFirm(t), meter
}

func TestOnFirestoreTheFirstReadGoesWithTheAuthentication(t *testing.T) {
	f, meter := metered(t, nil)
	contact := f.Create("create_contact", `{"name":"Ana"}`)
	for _, c := range []struct {
		trips int
		call  func()
	}{
		{1, func() { f.Call("get_contact", `{"id":%q}`, kit.ID(contact)) }},
		{1, func() { f.Do(http.MethodGet, "/v1/contacts", "") }},
		{2, func() { contact = f.Update("update_contact", contact, `{"notes":"x"}`) }},
		{2, func() { f.Create("create_contact", `{"name":"Rui","email":"rui@cliente.example"}`) }},
	} {
		kit.Equal(t, "round trips", measure(meter, c.trips, func() func() { return c.call }).Trips, c.trips)
	}
}

func TestWorkBegunForARefusedKeyIsNeverSeenAndNotBegunAgain(t *testing.T) {
	f, meter := metered(t, nil)
	contact := f.Create("create_contact", `{"name":"Ana Secreta"}`)
	for _, call := range []func(*kit.Client) kit.Response{
		func(c *kit.Client) kit.Response { return c.Do(http.MethodGet, "/v1/contacts/"+kit.ID(contact), "") },
		func(c *kit.Client) kit.Response { return c.RPC("tools/list", `{}`) },
		func(c *kit.Client) kit.Response {
			return c.RPC("tools/call", `{"name":"update_contact","arguments":`+kit.Patching(contact, `{"name":"Outra"}`)+`}`)
		},
	} {
		client := f.NewClient(access.Read, access.Write)
		client.Call("whoami", `{}`)
		kit.Check(t, f.Person().Revoke(t.Context(), model.ActorAPIKey, client.KeyID))
		before, answer := f.Data(), call(client)
		kit.Equal(t, "status", answer.Status, http.StatusUnauthorized)
		kit.Lacks(t, answer.Body, "Secreta", "inputSchema")
		kit.Equal(t, "data", f.Data(), before)
		kit.Equal(t, "the next try", meter.Measure(0, func() { call(client) }), workload.Usage{Trips: 1, Reads: 1})
	}
	kit.Lacks(t, f.World.Logs.String(), "update_contact", `"ERROR"`)
}

func TestAKeyPastItsRateReadsNoRecordAgain(t *testing.T) {
	f, meter := metered(t, map[string]string{"AEDIFICA_RATE_LIMIT": "2"})
	// A new minute would give the key its quota again.
	f.World.Advance(time.Until(time.Now().Truncate(time.Minute).Add(time.Minute)))
	list := func() int { return f.Do(http.MethodGet, "/v1/contacts", "").Status }
	kit.Equal(t, "statuses", []int{list(), list(), list()}, []int{http.StatusOK, http.StatusOK, http.StatusTooManyRequests})
	kit.Equal(t, "reads of a further try", meter.Measure(0, func() { list() }).Reads, 3)
}

func TestACallAfterTheFirmHasChangedSeesTheChangeAndHappensOnce(t *testing.T) {
	f, _ := metered(t, nil)
	quote := f.Create("create_quote_draft", `{"editor":{"positions":[{"title":"Wall","unitPrice":"100"}]}}`)
	f.Configure(`{"taxRegion":"PT-AC"}`)
	kit.Has(t, f.Update("update_document_draft", quote, `{"title":"Wall"}`), "version", "2", "totals.vatTotal", "16.00")
}
