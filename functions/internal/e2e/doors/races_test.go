package doors_test

import (
	"fmt"
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestRacingCreatesWithOneKeyMakeOneRecord(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		for tool, data := range map[string]string{
			"create_contact":      `{"name":"Ana","email":"ana@client.example"}`,
			"create_catalog_item": `{"type":"materials","name":"Sand","code":"S1"}`,
			"create_quote_draft":  `{"editor":{"positions":[{"title":"Wall","unitPrice":"10"}]}}`,
		} {
			args := kit.Fresh(data)
			outcomes := kit.Together(20, func(int) kit.Outcome { return f.Try(tool, args) })
			kit.Equal(t, tool, kit.Codes(outcomes), map[fault.Code]int{"": 20})
			for _, outcome := range outcomes {
				kit.Equal(t, tool+" result", outcome.Value.Raw, outcomes[0].Value.Raw)
			}
			kit.Equal(t, tool+" events", len(kit.Must(settings.AuditLog(t.Context(), f.Person(), kit.SeenOf(outcomes[0].Value).ID, paging))(t).Items), 1)
		}
		for _, collection := range []store.Collection{store.Contacts, store.CatalogItems, store.Documents} {
			kit.Equal(t, string(collection), len(w.Rows(f.ID, collection)), 1)
		}
	})
}

func TestRacingPatchesHaveOneWinner(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		contact := f.Create("create_contact", `{"name":"Ana"}`)
		outcomes := kit.Together(20, func(i int) kit.Outcome { return f.Try("update_contact", kit.Patching(contact, `{"notes":"%d"}`), i) })
		kit.Equal(t, "outcomes", kit.Codes(outcomes), map[fault.Code]int{"": 1, fault.VersionConflict: 19})
		for i, outcome := range outcomes {
			if outcome.Code == "" {
				kit.Has(t, f.Call("get_contact", `{"id":%q}`, kit.ID(contact)), "version", "2", "notes", strconv.Itoa(i))
			}
		}
	})
}

func TestRacingClaimsAndRequestsHaveOneHolder(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		items := kit.Together(10, func(int) kit.Outcome {
			return f.Try("create_catalog_item", kit.Fresh(`{"type":"materials","name":"Sand","code":"S1"}`))
		})
		kit.Equal(t, "one code", kit.Codes(items), map[fault.Code]int{"": 1, fault.InvalidArgument: 9})

		quote := f.Create("create_quote_draft", `{}`)
		requests := kit.Together(10, func(int) kit.Outcome { return f.Try("request_send_document", kit.Asking(kit.ID(quote))) })
		kit.Equal(t, "requests", kit.Codes(requests), map[fault.Code]int{"": 10})
		kit.Equal(t, "requests stored", len(w.Rows(f.ID, store.Requests)), 1)
	})
}

func TestTwoProcessesShareOneRateLimit(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		servers := []string{kit.Serve(t, w.Env()).URL, kit.Serve(t, w.Env()).URL}
		// The count starts again each minute, so a burst that crosses one is repeated.
		for range 5 {
			key, began := f.NewClient(access.Read).Key, time.Now()
			responses := kit.Together(100, func(i int) kit.Response {
				client := kit.Client{T: t, URL: servers[i%2], Key: key}
				if i%4 < 2 {
					return client.RPC("tools/call", `{"name":"whoami"}`)
				}
				return client.Do(http.MethodGet, "/v1/whoami", "")
			})
			if time.Now().Truncate(time.Minute) != began.Truncate(time.Minute) {
				continue
			}
			answers := map[string]int{}
			for _, response := range responses {
				wait, _ := strconv.Atoi(response.Header.Get("Retry-After"))
				answers[fmt.Sprint(response.Status, " ", response.JSON().Get("error.code"), " ", wait >= 1 && wait <= 60)]++
			}
			kit.Equal(t, "answers", answers, map[string]int{"200  false": 60, "429 rate_limited true": 40})
			return
		}
		t.Fatal("no burst fitted in one minute")
	}, kit.Config{Env: map[string]string{"AEDIFICA_RATE_LIMIT": ""}})
}
