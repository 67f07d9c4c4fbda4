package console_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/model"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestMessagesAreInTheirOwnOrderAndNameTheirProject(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		site, v := kit.ID(f.Create("create_project", `{"name":"Garage"}`)), owner(f)
		// Two on each day, so that a day lies across the end of a page.
		want := make([]string, 57)
		for _, i := range rand.New(rand.NewPCG(16, 3)).Perm(len(want)) {
			want[i] = fmt.Sprintf("Entry %d.", i)
			f.Create("create_message", `{"projectId":%q,"body":%q,"occurredAt":"%sT%02d:00"}`, site, want[i], model.Date("2026-03-01").AddDays(-20*((i+1)/2)), 9+i%2)
		}
		first := v.Open("/messages")
		second := first.Follow("[rel=next]")
		kit.Equal(t, "the order", first.TextOf(".entries .prose")+" "+second.TextOf(".entries .prose"), strings.Join(want, " "))
		kit.Equal(t, "a third page", second.Has("[rel=next]"), false)
		kit.Contains(t, first.Text(), "Note · Garage")
		kit.Equal(t, "on the job's page", v.Open("/projects/"+site).TextOf("#messages .prose"), strings.Join(want[:8], " "))
		kit.Equal(t, "in a period", v.Open("/messages?from=2026-01-20&to=2026-02-28").TextOf(".entries .prose"), strings.Join(want[1:5], " "))
	})
}

func TestListsFindFilterAndPage(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		var rows []string
		for i := range 60 {
			rows = append(rows, fmt.Sprintf(`{"name":"Betão %d."}`, i))
		}
		f.Call("import_rows", `{"as":"catalog","idempotencyKey":"k","rows":[%s]}`, strings.Join(rows, ","))
		f.Create("create_catalog_item", `{"type":"services","name":"Pintura"}`)
		f.Update("update_catalog_item", f.Create("create_catalog_item", `{"type":"services","name":"Caiação"}`), `{"archived":true}`)
		v := owner(f)
		for _, path := range []string{"/catalog", "/search?query=betao", "/catalog?type=materials"} {
			first := v.Get(at(f, path)).Body
			second := v.Get(linkIn(first, "Show more")).Body
			kit.Equal(t, path, strings.Count(first+second, ">Betão "), 60)
			kit.Lacks(t, first+second, "Caiação")
		}
		kit.Lacks(t, v.Get(at(f, "/catalog?type=services")).Body, "Betão")
		kit.Contains(t, v.Get(linkIn(v.Get(at(f, "/catalog")).Body, "Archived")).Body, "Caiação")
		for path, status := range map[string]int{
			"/catalog?type=x": 400, "/catalog?cursor=x": 400, "/hours?week=31": 400, "/search?query=%2B": 400, "/search?query=%ff": 400, "/settings/audit?entityId=a/b": 400,
			"/nowhere": 404, "/documents/none": 404, "/documents/a%2Fb/pdf": 404, "/requests/none": 404, "/settings/members/none": 404, "/projects/none": 404,
		} {
			kit.Equal(t, path, v.Get(at(f, path)).Status, status)
		}
	})
}
