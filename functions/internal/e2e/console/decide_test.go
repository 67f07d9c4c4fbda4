package console_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
	"github.com/aedifica/aedifica/functions/internal/record"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

func reference(f *kit.Firm, n int) string {
	return fmt.Sprintf("ORC-%d-%04d", f.Person().Today().Time().Year(), n)
}

func TestTheOwnerConfirmsAndThenFinalizes(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		doc := draft(f)
		doc = f.Update("update_draft_positions", doc, `{"editor":{"keepOthers":true,"positions":[{"id":%q,"quantity":"12","vatRate":"17"}]}}`,
			doc.Get("editor.positions.0.id").Str)
		request, link := ask(f, doc)

		p := browser.Start(t)
		p.Open(link)
		kit.Lacks(t, p.Text(), "Garage roof", "Test Builders")
		p.SignIn(f)
		kit.Equal(t, "the page after sign-in", p.URL(), link)
		kit.Contains(t, p.Text(), "Asked by API key", "Ana Costa", "Tiles", "Gutter", "1,465.50", doc.Get("warnings.0.message").Str)
		address := browser.Eval[string](p, `document.querySelector("a[href*='/pdf?']").href`)
		kit.Equal(t, "the PDF signed out", strings.HasPrefix(stranger(f).Get(address).Body, "%PDF-"), false)
		kit.Equal(t, "the PDF", strings.HasPrefix(owner(f).Get(address).Body, "%PDF-"), true)

		p.Fill("[name=reason]", "Prices checked")
		p.Press(confirmButton)
		kit.Contains(t, p.Text(), "Confirmed by Olga Owner", "Prices checked")
		kit.Equal(t, "a second decision is offered", p.Has("#decide"), false)
		kit.Has(t, reread(f, "get_document", doc), "status", "draft", "reference", "", "version", "2", "requests.0.status", "confirmed")
		kit.Has(t, reread(f, "get_request", request), "status", "confirmed", "reason", "Prices checked", "decidedBy.name", "Olga Owner")
		log := p.NewTab()
		log.Open(at(f, "/settings/audit"))
		kit.Contains(t, log.Text(), "Request · Finalize · Confirmed\n\nOlga Owner")

		log.Open(link)
		log.Press("#finalize button")
		kit.Contains(t, log.Text(), reference(f, 1))
		doc = reread(f, "get_document", doc)
		kit.Has(t, doc, "status", "finalized", "reference", reference(f, 1))
		f.Refused(fault.InvalidState, "update_document_draft", kit.Patching(doc, `{"title":"Cheaper"}`))
		kit.Lacks(t, w.Logs.String(), visitor.Password, "aed_ses_", "aed_link_")
	})
}

func TestTwoPeopleDecidingAtOnceGiveOneDecision(t *testing.T) {
	f := onEmulators(t)
	request, link := ask(f, draft(f))
	deputy, _, _ := admin(f)
	pages, buttons := []*visitor.Page{owner(f).Visit(link), deputy.Visit(link)}, []string{confirmButton, rejectButton}
	answers := kit.Together(2, func(i int) *visitor.Page { return pages[i].Try(buttons[i]) })
	won := slices.IndexFunc(answers, func(page *visitor.Page) bool { return page.Has("#outcome") })
	kit.Contains(t, answers[1-won].Text(), "already decided")
	decision := []string{"request.confirmed by Olga Owner", "request.rejected by Adão Admin"}[won]
	kit.Equal(t, "the audit log", auditOf(f, kit.ID(request)), []string{decision, "request.create by API key"})
	kit.Contains(t, decision, reread(f, "get_request", request).Get("status").Str)
}

func TestAPageThatIsOutOfDateDecidesNothing(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		doc, v := draft(f), owner(f)
		request, link := ask(f, doc)
		page := v.Visit(link)
		doc = f.Update("update_document_draft", doc, `{"discountPercent":"90"}`)
		before := f.Data()
		kit.Contains(t, page.Try("#finalize button").Text(), "has changed since this page was shown")
		kit.Equal(t, "confirming", page.Try(confirmButton).Status, http.StatusConflict)
		page = v.Visit(link)
		kit.Contains(t, page.Text(), "This request is stale", "Discount (%): 90%", "1,291.50 € → 129.15 €")
		kit.Equal(t, "confirming is offered", page.Has(confirmButton), false)
		kit.Equal(t, "the data", f.Data(), before)
		page.Submit(rejectButton, "reason", "Not at that price")
		kit.Has(t, reread(f, "get_request", request), "status", "rejected")

		// The customer is part of what was shown, though not of the document's version.
		f.Update("update_contact", f.Call("get_contact", `{"id":%s}`, doc.Get("customerId").Raw), `{"name":"Someone Else"}`)
		kit.Contains(t, page.Try("#finalize button").Text(), "details have changed")
		kit.Has(t, reread(f, "get_document", doc), "status", "draft")
	})
}

func TestTwentyFinalizationsGiveConsecutiveReferences(t *testing.T) {
	const n = 20
	f := onEmulators(t)
	docs := make([]gjson.Result, n)
	for i := range docs {
		docs[i] = draft(f)
	}
	v := owner(f)
	parties := v.Visit(docs[0].Get("url").Str).Values("#finalize").Get("parties")
	answers := kit.Together(n, func(i int) kit.Response {
		return v.post(docs[i].Get("url").Str+"/finalize", "version=1&parties=%s", parties)
	})
	kit.Equal(t, "the answers", statuses(answers), map[int]int{http.StatusSeeOther: n})

	var got, want []string
	for i, doc := range docs {
		got, want = append(got, reread(f, "get_document", doc).Get("reference").Str), append(want, reference(f, i+1))
	}
	slices.Sort(got)
	kit.Equal(t, "the references", got, want)
}

func TestTheStepsAfterARequest(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		doc, v := f.Update("update_document_draft", draft(f), `{"title":"A worse title","discountPercent":"50"}`), owner(f)
		refused, _ := ask(f, doc)
		page := v.Open("/requests").Follow(".entries a").Submit(rejectButton, "reason", "Too cheap")
		kit.Has(t, reread(f, "get_request", refused), "status", "rejected", "reason", "Too cheap")
		kit.Contains(t, v.Open("/requests").Text(), "Nothing waits for you")

		page = page.Follow(`#history a[href$="version=1"]`).Submit("#restore button")
		kit.Has(t, reread(f, "get_document", doc), "version", "3", "title", "Garage roof", "totals.net", "1050.00")

		// A request to send outlives the finalizing of its version, and waits in the inbox for its step.
		f.Call("request_send_document", kit.Asking(kit.ID(doc)))
		page.Submit("#finalize button").Submit(confirmButton)
		kit.Has(t, reread(f, "get_document", doc), "status", "finalized")
		kit.Contains(t, v.Open("/requests").Text(), "Step to take")
		page = v.Open("/requests").Follow(".entries a").Submit("#dock [value=sent]")
		kit.Contains(t, v.Open("/requests").Text(), "Nothing waits for you")
		for _, status := range []string{"rejected", "accepted", "cancelled"} {
			page = page.Submit("#mark [value=" + status + "]")
			kit.Has(t, reread(f, "get_document", doc), "status", status)
		}

		project := f.Create("create_project", `{"name":"Garage"}`)
		for decision, status := range map[string]string{"approve": "approved", "reject": "rejected"} {
			extra := f.Create("create_extra", `{"projectId":%q,"title":"Skylight","editor":{"positions":[{"title":"Glass","unitPrice":"300"}]}}`, kit.ID(project))
			link := f.Call("request_send_document", kit.Asking(kit.ID(extra))).Get("confirmationUrl").Str
			f.Update("update_extra", extra, `{"editor":{"positions":[{"title":"Glass","unitPrice":"321"}]}}`)
			page := v.Visit(link)
			kit.Contains(t, page.TextOf(".changes"), "+21.00 €")
			page.Submit("#judge [value=" + decision + "]")
			kit.Has(t, reread(f, "get_extra", extra), "status", status)
		}
		kit.Contains(t, v.Open("/projects").Text(), "Garage", "To bill: 321.00 €")
	})
}

func TestALongDocumentIsShownWhole(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		var lines []string
		for i := range 450 {
			lines = append(lines, fmt.Sprintf(`{"title":"Line %d.","unitPrice":"1"}`, i))
		}
		doc, v := draft(f), owner(f)
		v.Visit(doc.Get("url").Str)
		doc = f.Update("update_draft_positions", doc, `{"editor":{"positions":[%s]}}`, strings.Join(lines, ","))
		_, link := ask(f, doc)
		page := v.Visit(link)
		kit.Equal(t, "lines and changes", []int{page.Find("tr.item").Length(), page.Find(".change").Length()}, []int{450, 452})
		kit.Contains(t, page.TextOf(".change:first-of-type"), "Removed 1 Tiles")
		kit.Contains(t, page.Follow("#edit-lines").Follow("[rel=next]").TextOf(".editor li:first-child"), "Line 100.")

		kit.Equal(t, "a form with no decision", v.post(link+"/decide", "version=2").Status, http.StatusBadRequest)
		kit.Equal(t, "a form with no version", v.post(link+"/decide", "decision=confirm").Status, http.StatusConflict)
		kit.Equal(t, "a long reason", v.post(link+"/decide", "version=2&decision=reject&reason=%s", strings.Repeat("é", 1001)).Status, http.StatusBadRequest)
		kit.Equal(t, "a huge form", v.post(link+"/decide", "reason=%s", strings.Repeat("x", 1<<20)).Status, http.StatusRequestEntityTooLarge)
		kit.Equal(t, "marking as finalized", v.post(doc.Get("url").Str+"/mark", "version=2&status=finalized").Status, http.StatusConflict)
		kit.Equal(t, "the steps taken", len(kit.Must(settings.AuditLog(t.Context(), f.Person(), model.ID(kit.ID(doc)), record.Paging{}))(t).Items), 2)
	})
}
