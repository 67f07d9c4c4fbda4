package console_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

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
