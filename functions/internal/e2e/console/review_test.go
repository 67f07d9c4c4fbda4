package console_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/model"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
)

func lineID(doc gjson.Result, i int) string {
	return doc.Get(fmt.Sprintf("editor.positions.%d.id", i)).Str
}

// editLine is the assistant's edit of one line, whose fields are given as JSON members.
func editLine(f *kit.Firm, doc gjson.Result, i int, members string) gjson.Result {
	f.T.Helper()
	doc = reread(f, "get_document", doc)
	f.Update("update_draft_positions", doc, `{"editor":{"keepOthers":true,"positions":[{"id":%q,%s}]}}`, lineID(doc, i), members)
	return reread(f, "get_document", doc)
}

func TestAReviewShowsAllThatChangedSinceThePersonWasAsked(t *testing.T) {
	for _, looked := range []bool{true, false} {
		t.Run(fmt.Sprint("after looking: ", looked), func(t *testing.T) {
			kit.EachStore(t, func(t *testing.T, w *kit.World) {
				f := w.NewFirm(t)
				doc, v := f.Update("update_document_draft", draft(f), `{"intro":"Before any request"}`), owner(f)
				_, first := ask(f, doc)
				if looked {
					kit.Equal(t, "changes on a first request", v.Visit(first).Has(".changes"), false)
				}
				doc = editLine(f, doc, 1, `"unitPrice":"500"`)
				// A request that the person never opened hides nothing.
				ask(f, doc)
				_, last := ask(f, f.Update("update_document_draft", doc, `{"closing":"Thank you"}`))
				for range 2 {
					kit.Contains(t, v.Visit(last).TextOf(".changes"), "(version 2)", "+450.00 € before VAT", "1,291.50 € → 1,845.00 €",
						"Gutter", "Unit price: 50.00 € → 500.00 €", "Closing text: Thank you")
				}
				stale := v.Visit(first)
				kit.Contains(t, stale.Text(), "This request is stale", "1,845.00")
				kit.Contains(t, stale.TextOf(".changes"), "+450.00")
				kit.Lacks(t, stale.TextOf(".changes"), "Before any request")
			})
		})
	}
}

func TestAChangeThatIsTakenBackIsShownToWhoeverSawIt(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		doc, v := draft(f), owner(f)
		_, link := ask(f, doc)
		editLine(f, doc, 1, `"unitPrice":"5"`)
		v.Visit(link)
		editLine(f, doc, 1, `"unitPrice":"50"`)
		// A link's preview fetches the page, and shows it to nobody.
		v.Get(link)
		f.Update("update_document_draft", reread(f, "get_document", doc), `{"editor":{"positions":[
		{"title":"Tiles","quantity":"10","unit":"m2","unitPrice":"100"},{"title":"Gutter","unitPrice":"50"}]}}`)
		page := v.Visit(link)
		kit.Contains(t, page.TextOf(".changes"), "Since you last saw it (version 2)", "5.00 € → 50.00 €")
		kit.Equal(t, "changed lines, though all were sent again without ids", page.Find(".change").Length(), 1)
	})
}

func TestAChangeOfRetentionShowsWhatIsPayable(t *testing.T) {
	t.Parallel()
	f := kit.OnSQLite(t).NewFirm(t)
	doc, v := f.Update("update_document_draft", draft(f), `{"retentionPercent":"10"}`), owner(f)
	v.Visit(doc.Get("url").Str)
	f.Update("update_document_draft", doc, `{"retentionPercent":null}`)
	shown := v.Visit(doc.Get("url").Str).TextOf(".changes")
	kit.Contains(t, shown, "Payable 1,186.50 € → 1,291.50 €")
	kit.Lacks(t, shown, "the same")
}

func TestARequestsLinkShowsThePresentStateAndTheEarlierReason(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		doc, v := draft(f), owner(f)
		_, first := ask(f, doc)
		v.Visit(first).Submit(rejectButton, "reason", "Too cheap")
		page := v.Visit(doc.Get("url").Str).Submit("#note", "note", "Add the scaffold")
		kit.Contains(t, page.Text(), "Rejected by Olga Owner", "Too cheap", "Note by Olga Owner", "Add the scaffold")
		kit.Has(t, reread(f, "get_document", doc), "notes.0.text", "Add the scaffold")

		request, second := ask(f, editLine(f, doc, 0, `"unitPrice":"110"`))
		page = v.Visit(second)
		kit.Contains(t, page.Text(), "Too cheap")
		kit.Contains(t, page.TextOf("#dock"), "1,414.50 €", "Reject", "Confirm", "Finalize")
		page = page.Submit("#finalize button")
		kit.Has(t, reread(f, "get_request", request), "status", "confirmed")
		page = page.Submit("#mark [value=accepted]")
		kit.Equal(t, "an old link's status", v.Visit(first).TextOf("#status"), "Accepted")
		page.Submit("#mark [value=cancelled]")
		old := v.Visit(second)
		kit.Equal(t, "an old link's status", old.TextOf("#status"), "Cancelled")
		kit.Equal(t, "a step is offered", old.Has("#decide, #finalize, #mark button"), false)
	})
}

func TestTheTotalAndTheButtonsAreInReachOnAPhone(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		var lines []string
		for i := range 300 {
			if i%30 == 0 {
				lines = append(lines, fmt.Sprintf(`{"kind":"section","title":"Chapter %d."}`, i/30))
			}
			lines = append(lines, fmt.Sprintf(`{"title":"Line %d.","unitPrice":"10"}`, i))
		}
		doc := f.Update("update_draft_positions", draft(f), `{"editor":{"positions":[%s]}}`, strings.Join(lines, ","))
		_, link := ask(f, doc)
		p := browser.Start(t)
		look{360, "light"}.apply(p)
		p.Open(link)
		p.SignIn(f)
		kit.Eventually(t, browser.Patience, "the page's report that it was seen", func() bool {
			return kit.Must(f.Person().SightOf(t.Context(), kit.SeenOf(doc).ID))(t).Latest == 2
		})
		_, link = ask(f, editLine(f, doc, 70, `"unitPrice":"460"`))
		p.Open(link)
		kit.Equal(t, "on the first screen", browser.Eval[[]bool](p, `["#dock .figure", "#finalize button", %q, %q, ".difference"].map(selector => {
		const box = document.querySelector(selector).getBoundingClientRect();
		return box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth })`, confirmButton, rejectButton), []bool{true, true, true, true, true})
		kit.Equal(t, "the open chapters", browser.Eval[[]string](p, `[...document.querySelectorAll(".chapter[open] summary span:first-child:has(span)")].map(s => s.innerText)`), []string{"3 Chapter 2."})

		p.Click("#finalize button")
		kit.Contains(t, browser.Eval[string](p, `document.querySelector("dialog[open]").innerText`), "4,243.50", "cannot be undone")
		p.Click(`dialog [value=""]`)
		kit.Has(t, reread(f, "get_document", doc), "status", "draft")

		rui := f.AddMember(`{"name":"Rui","role":"member"}`)
		f.Create("log_hours", `{"memberIds":[%q],"dates":["2026-03-02","2026-03-03","2026-03-04"],"minutes":450}`, rui)
		p.Open(at(f, "/hours?week=2026-03-02"))
		p.Click("[name=entry]")
		p.Click("#judge [value=reject]")
		kit.Contains(t, browser.Eval[string](p, `document.querySelector("dialog[open]").innerText`), "Entries to reject: 1.")
		p.Press("dialog [value=yes]")
		p.Click("#dock [data-tick]")
		p.Press("#judge [value=approve]")
		kit.Equal(t, "the statuses", f.Call("list_time_entries", `{}`).Get("items.#(status==\"approved\")#.date").Raw, `["2026-03-04","2026-03-03"]`)
	})
}

func TestAPersonAndAnAssistantEditingAtOnceLoseNothing(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		doc, v := draft(f), owner(f)
		own, tiles, gutter := "/documents/"+kit.ID(doc), lineID(doc, 0), lineID(doc, 1)
		grid, heading, line := v.Open(own+"/lines"), v.Open(own+"/edit"), v.Open(own+"/lines/"+gutter)
		f.Update("update_document_draft", doc, `{"closing":"Thank you","editor":{"keepOthers":true,"positions":[
			{"id":%q,"quantity":"12"},{"id":%q,"remove":true},{"title":"Scaffold","unitPrice":"300"}]}}`, tiles, gutter)

		gone := grid.Try("#save", gutter+".unitPrice", "55")
		kit.Contains(t, gone.TextOf("#unsaved, .changes"), "Gutter · Unit price: 55", "Removed 2 Gutter")
		merged := grid.Try("#save", tiles+".unitPrice", "95")
		kit.Equal(t, "the answer", merged.Status, http.StatusConflict)
		kit.Contains(t, merged.TextOf(".changes"), "Changed while you were editing", "Quantity: 10 → 12", "Added 2 Scaffold", "Removed 2 Gutter", "Closing text: Thank you")
		merged.Submit("#save")
		heading.Try("#form", "title", "Roof and gutter").Submit("#form")
		// The line that the assistant removed comes back with what was typed into it.
		line.Try("#form", "unitPrice", "60").Submit("#form")
		kit.Has(t, reread(f, "get_document", doc), "title", "Roof and gutter", "closing", "Thank you", "editor.positions.#.title", `["Tiles","Scaffold","Gutter"]`,
			"editor.positions.#.net", `["1140.00","300.00","60.00"]`)
		f.Sound()
	})
}

func TestLinesAreAddedReorderedAndRemoved(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		customer := kit.ID(f.Create("create_contact", `{"name":"Ana"}`))
		project := kit.ID(f.Create("create_project", `{"name":"Garage","customerId":%q}`, customer))
		item := kit.ID(f.Create("create_catalog_item", `{"type":"materials","name":"Tile","unit":"m2","unitPrice":"20"}`))
		v := owner(f)
		for section, tool := range map[string]string{"documents": "get_document", "extras": "get_extra"} {
			page := v.Open("/projects/"+project).Follow("#"+section+" a.primary").Submit("#form", "title", "Roof")
			id := strings.Split(page.Address, "/")[4]
			read := func() gjson.Result { return f.Call(tool, `{"id":%q}`, id) }
			page = page.Submit("[value=add]", "~.catalogItemId", item, "~.quantity", "3")
			page = page.Submit(`[value="new:item"]`).Submit("#form", "title", "Wall", "unitPrice", "10", "measurements[0].length", "4", "measurements[0].height", "2.5")
			page = page.Submit(`[value="new:section"]`).Submit("#form", "title", "Works", "afterId", lineID(read(), 0))
			page = page.Submit(`[value="up:`+lineID(read(), 1)+`"]`, lineID(read(), 0)+".quantity", "5")
			kit.Has(t, read(), "editor.positions.#.title", `["Works","Tile","Wall"]`, "totals.net", "200.00")

			wall := lineID(read(), 2)
			refused := page.Try("#save", wall+".unitPrice", "ten", lineID(read(), 1)+".unitPrice", "21")
			kit.Contains(t, refused.TextOf("#line-"+wall), "Is not a number")
			page = refused.Submit(`[value="edit:`+wall+`"]`, wall+".unitPrice", "10").Submit("#form", "measurements[0].count", "2", "vatRate", "6")
			kit.Has(t, read(), "totals.net", "305.00", "editor.positions.#.vatRate", `["23","6"]`)
			page = page.Submit(`[value="down:` + lineID(read(), 1) + `"]`).Submit(`[value="remove:` + wall + `"]`).Submit("[value=done]")
			kit.Contains(t, page.TextOf("#dock"), "129.15 €")
		}
		kit.Has(t, f.Call("list_documents", `{}`), "items.0.customerId", customer)
	})
}

func TestAQuoteIsBilledInEveryManner(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		doc, v := draft(f), owner(f)
		quote := v.Visit(doc.Get("url").Str).Submit("#finalize button").Submit("#mark [value=accepted]")
		for _, typed := range []string{"", "0"} {
			kit.Contains(t, quote.Follow("[href$=billShare]").Try("#form", "percent", typed).Text(), "above zero")
		}
		kit.Contains(t, quote.Follow("[href$=measure]").Try("#form").Text(), "at least one line")
		invoice := quote.Follow("[href$=billShare]").Submit("#form", "percent", "40 %").Submit("#finalize button")
		kit.Contains(t, invoice.TextOf("#billing"), "This invoice 420.00 €", "Left to bill 630.00 €")

		tiles := lineID(doc, 0) + ".quantity"
		kit.Contains(t, quote.Follow("[href$=measure]").Try("#form", tiles, "5%").Text(), "Is not a number")
		over := quote.Follow("[href$=measure]").Try("#form", tiles, "7")
		kit.Equal(t, "more than is left is marked on its line", over.Has(`[name="`+tiles+`"][aria-invalid]`), true)
		kit.Contains(t, over.Submit("#form", "overrun", "true").Submit("#finalize button").Text(), "1 m2 beyond the contract", "Total before VAT 700.00 €")

		revision := v.Visit(doc.Get("url").Str).Follow("[href$=revise]").Submit("#form")
		revision = revision.Follow("#edit-lines").Submit("[value=done]", lineID(doc, 1)+".quantity", "2")
		kit.Contains(t, revision.TextOf(".changes"), "Compared with the quote that it revises", "Quantity: 1 → 2")
		kit.Contains(t, revision.Submit("#finalize button").Text(), reference(f, 1)+"-B")
		kit.Contains(t, invoice.Follow("[href$=credit]").Submit("#form", "percent", "50").Submit("#finalize button").Text(), "NC-", "258.30 €")
		f.Sound()
	})
}

func TestAWeeksHoursAndPlan(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		rui, ines := f.AddMember(`{"name":"Rui","role":"member"}`), f.AddMember(`{"name":"Inês","role":"member"}`)
		site, v := kit.ID(f.Create("create_project", `{"name":"Garage"}`)), owner(f)
		late := f.Create("create_time_entry", `{"memberId":%q,"date":"2026-02-25","minutes":800}`, rui)
		week := v.Open("/hours?week=2026-03-05").Follow("#log").Submit("#form", "memberIds", rui, "memberIds", ines, "dates", "2026-03-02", "dates", "2026-03-03", "projectId", site)
		kit.Contains(t, week.TextOf("#grid"), "Rui 8 8 + + + + + 16", "Total 16 16 0 0 0 0 0 32")
		kit.Equal(t, "ticked to begin with", week.Values("#judge").Has("entry"), false)
		kit.Contains(t, week.Try("#judge [value=reject]").Text(), "Tick at least one")
		kit.Contains(t, v.Open("/projects/"+site).TextOf("#hours"), "Rui", "Inês")

		earlier := week.Follow("#waiting a")
		kit.Contains(t, earlier.TextOf("#judge"), "13 h 20")
		kit.Equal(t, "a long day is flagged", earlier.Has("#judge .note.warn") && earlier.Has("#grid .bad"), true)
		ticked := earlier.Find("[name=entry]").AttrOr("value", "")
		late = f.Update("update_time_entry", late, `{"minutes":900}`)
		kit.Contains(t, earlier.Try("#judge [value=approve]", "entry", ticked).Text(), "has changed")
		request := f.Call("request_approve_time", kit.Asking(kit.ID(late)))
		asked := v.Visit(request.Get("confirmationUrl").Str)
		kit.Contains(t, asked.TextOf("#history"), "13 h 20 → 15 h 00")
		asked.Submit("#judge [value=approve]")
		v.Open("/hours?week=2026-02-25").Submit("[form=reopen]")
		reopened := v.Open("/hours/" + kit.ID(late)).Submit("#judge [value=reject]").Submit("#judge [value=reopen]")
		kit.Contains(t, reopened.Follow("#edit").Submit("#form", "minutes", "480").TextOf("#dock"), "8 h 00")

		f.Create("create_assignment", `{"memberIds":[%q],"title":"Roof","start":"2026-02-27","end":"2026-03-09"}`, rui)
		f.Create("create_assignment", `{"memberIds":[%q],"kind":"absence","title":"Dentist","start":"2026-03-03T14:00","end":"2026-03-03T16:30"}`, rui)
		plan := v.Open("/plan?week=2026-03-02")
		kit.Contains(t, plan.Text(), "Rui Mon 2 Roof Tue 3 Roof Clash 14:00–16:30 Absence Dentist Clash Wed 4 Roof Thu 5 Roof Fri 6 Roof Sat 7 + Sun 8 +")
		plan = plan.Follow(".slot").Submit("#form", "memberIds", ines)
		kit.Contains(t, plan.Text(), "Inês Mon 2 Roof")
		kit.Lacks(t, plan.Text(), "Clash")
	})
}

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
