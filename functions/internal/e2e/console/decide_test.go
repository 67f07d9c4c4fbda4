package console_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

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
		kit.Contains(t, p.Text(), "Asked by API key", "Ana Costa", "Tiles", "Gutter", "1,465.50", doc.Get("warnings.0.message").Str,
			"Changes since version 1", "Quantity: 10 → 12", "+200.00")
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
		kit.Contains(t, log.Text(), "Request · Confirmed\n\nOlga Owner")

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
	_, _, email := admin(f)
	second := browser.Start(t)
	second.Open(link)
	second.SignInAs(email, visitor.Password)
	pages, buttons := []*browser.Page{signedIn(f, link), second}, []string{confirmButton, rejectButton}

	moment := time.Now().Add(time.Second).UnixMilli()
	for i, p := range pages {
		browser.Eval[int](p, `setTimeout(() => document.querySelector(%q).click(), %d - Date.now())`, buttons[i], moment)
	}
	var won []int
	for i, p := range pages {
		if p.Await(`!document.querySelector("#decide")`); p.Has("#outcome") {
			won = append(won, i)
		} else {
			kit.Contains(t, p.Text(), "already decided")
		}
	}
	if len(won) != 1 {
		t.Fatalf("want one winner, got %v", won)
	}
	decision := []string{"request.confirmed by Olga Owner", "request.rejected by Adão Admin"}[won[0]]
	kit.Equal(t, "the audit log", auditOf(f, kit.ID(request)), []string{decision, "request.create by API key"})
	kit.Contains(t, decision, reread(f, "get_request", request).Get("status").Str)
}

func TestAPageThatIsOutOfDateDecidesNothing(t *testing.T) {
	f := onEmulators(t)
	doc := draft(f)
	request, link := ask(f, doc)
	p := signedIn(f, link)
	other := p.NewTab()
	other.Open(doc.Get("url").Str)
	doc = f.Update("update_document_draft", doc, `{"discountPercent":"90"}`)
	before := f.Data()

	other.Press("#finalize button")
	kit.Contains(t, other.Text(), "has changed since this page was shown")
	p.Press(confirmButton)
	kit.Contains(t, p.Text(), "has changed since this page was shown")
	p.Press("main a.button")
	kit.Contains(t, p.Text(), "This request is stale", "1,291.50")
	kit.Equal(t, "a step is offered", p.Has("#decide, #finalize"), false)
	kit.Equal(t, "the data", f.Data(), before)
	kit.Has(t, reread(f, "get_request", request), "status", "stale")

	// The customer is part of what was shown, though not of the document's version.
	p.Open(doc.Get("url").Str)
	f.Update("update_contact", f.Call("get_contact", `{"id":%s}`, doc.Get("customerId").Raw), `{"name":"Someone Else"}`)
	p.Press("#finalize button")
	kit.Contains(t, p.Text(), "details have changed")
	kit.Has(t, reread(f, "get_document", doc), "status", "draft")
}

func TestTwentyFinalizationsGiveConsecutiveReferences(t *testing.T) {
	const n = 20
	f := onEmulators(t)
	docs := make([]gjson.Result, n)
	for i := range docs {
		docs[i] = draft(f)
	}
	// A browser opens only six connections to a host, so the other forms are posted from here.
	p := signedIn(f, docs[0].Get("url").Str)
	v := stranger(f)
	v.signInAs(f.OwnerEmail, visitor.Password)
	parties := browser.Eval[string](p, `document.querySelector("[name=parties]").value`)
	browser.Eval[int](p, `setTimeout(() => document.querySelector("#finalize button").click())`)
	answers := kit.Together(n-1, func(i int) kit.Response {
		return v.post(docs[i+1].Get("url").Str+"/finalize", "version=1&parties=%s", parties)
	})
	p.Await(`!document.querySelector("#finalize")`)
	kit.Equal(t, "the answers", statuses(answers), map[int]int{http.StatusSeeOther: n - 1})

	var got, want []string
	for i, doc := range docs {
		got, want = append(got, reread(f, "get_document", doc).Get("reference").Str), append(want, reference(f, i+1))
	}
	slices.Sort(got)
	kit.Equal(t, "the references", got, want)
}

func TestTheStepsAfterARequest(t *testing.T) {
	f := onEmulators(t)
	doc := f.Update("update_document_draft", draft(f), `{"title":"A worse title","discountPercent":"50"}`)
	refused, link := ask(f, doc)
	p := signedIn(f, at(f, "/requests"))
	p.Press(".entries a")
	kit.Equal(t, "the inbox leads to", p.URL(), link)
	p.Fill("[name=reason]", "Too cheap")
	p.Press(rejectButton)
	kit.Has(t, reread(f, "get_request", refused), "status", "rejected", "reason", "Too cheap")
	p.Open(at(f, "/requests"))
	kit.Contains(t, p.Text(), "Nothing waits for you")

	p.Open(doc.Get("url").Str)
	p.Press(`#history a[href$="version=1"]`)
	p.Press("#restore button")
	kit.Has(t, reread(f, "get_document", doc), "version", "3", "title", "Garage roof", "totals.net", "1050.00")

	// A request to send outlives the finalizing of its version.
	send := f.Call("request_send_document", kit.Asking(kit.ID(doc)))
	p.Press("#finalize button")
	p.Open(send.Get("confirmationUrl").Str)
	kit.Contains(t, p.Text(), reference(f, 1))
	p.Press(confirmButton)
	kit.Has(t, reread(f, "get_document", doc), "status", "finalized")
	for _, status := range []string{"sent", "rejected", "accepted", "cancelled"} {
		if status == "cancelled" {
			p.Click("#mark summary")
		}
		p.Press("#mark [value=" + status + "]")
		kit.Has(t, reread(f, "get_document", doc), "status", status)
	}
	kit.Equal(t, "a cancelled document has steps", p.Has("#mark"), false)

	project := f.Create("create_project", `{"name":"Garage"}`)
	for decision, status := range map[string]string{"approve": "approved", "reject": "rejected"} {
		extra := f.Create("create_extra", `{"projectId":%q,"title":"Skylight","editor":{"positions":[{"title":"Glass","unitPrice":"321"}]}}`, kit.ID(project))
		p.Open(at(f, "/extras/"+kit.ID(extra)))
		p.Press("#judge [value=" + decision + "]")
		kit.Has(t, reread(f, "get_extra", extra), "status", status)
	}
	p.Open(at(f, "/projects/"+kit.ID(project)))
	kit.Contains(t, p.Text(), "Approved extras\n321.00")
}

func TestAWeeksHoursAndPlan(t *testing.T) {
	f := onEmulators(t)
	rui := f.AddMember(`{"name":"Rui","role":"member"}`)
	var entries []gjson.Result
	for _, day := range []string{"2026-03-02", "2026-03-03", "2026-03-04", "2026-03-08", "2026-03-09"} {
		entries = append(entries, f.Create("create_time_entry", `{"memberId":%q,"date":%q,"minutes":450}`, rui, day))
	}
	statusOfEach := func() string {
		return f.Call("list_time_entries", `{}`).Get("items.@reverse.#.status").Raw
	}
	p := signedIn(f, at(f, "/hours?week=2026-03-05"))
	kit.Contains(t, p.Text(), "30\u00a0h\u00a000")

	f.Update("update_time_entry", entries[0], `{"minutes":900}`)
	p.Press("#judge [value=approve]")
	kit.Contains(t, p.Text(), "has changed")
	kit.Lacks(t, statusOfEach(), "approved")

	p.Press("main a.button")
	p.Click(`[value^="` + kit.ID(entries[1]) + `"]`)
	p.Press("#judge [value=approve]")
	kit.Equal(t, "after approving", statusOfEach(), `["approved","recorded","approved","approved","recorded"]`)
	p.Press("#judge [value=reject]")

	p.Open(f.Call("request_approve_time", kit.Asking(kit.ID(entries[4]))).Get("confirmationUrl").Str)
	p.Press(confirmButton)
	kit.Equal(t, "after confirming", statusOfEach(), `["approved","rejected","approved","approved","recorded"]`)
	p.Press("#judge button")
	kit.Lacks(t, statusOfEach(), "recorded")

	f.Create("create_assignment", `{"memberIds":[%q],"title":"Roof","start":"2026-02-27","end":"2026-03-03"}`, rui)
	f.Create("create_assignment", `{"memberIds":[%q],"kind":"absence","start":"2026-03-03T14:00","end":"2026-03-03T16:30"}`, rui)
	p.Open(at(f, "/plan?week=2026-03-02"))
	kit.Equal(t, "Rui's week", browser.Eval[[]string](p, `[...document.querySelectorAll("tbody tr:last-child td")].map(td => td.innerText.replace(/\s+/g, " "))`),
		[]string{"Roof", "Roof Overlap 14:00–16:30 Absence Overlap", "", "", "", "", ""})
}

func TestALongDocumentIsShownWhole(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		var lines []string
		for i := range 450 {
			lines = append(lines, fmt.Sprintf(`{"title":"Line %d.","unitPrice":"1"}`, i))
		}
		doc := f.Update("update_draft_positions", draft(f), `{"editor":{"positions":[%s]}}`, strings.Join(lines, ","))
		_, link := ask(f, doc)
		v := owner(f)
		page := v.Get(link).Body
		kit.Equal(t, "lines", strings.Count(page, `<tr class="item"`), 450)
		changes := strings.Count(page, `class="change"`)
		for next := linkIn(page, "More changes"); next != ""; next = linkIn(page, "More changes") {
			page = v.Get(next).Body
			changes += strings.Count(page, `class="change"`)
		}
		kit.Equal(t, "changes", changes, 452)

		kit.Equal(t, "a form with no decision", v.post(link+"/decide", "version=2").Status, http.StatusBadRequest)
		kit.Equal(t, "a form with no version", v.post(link+"/decide", "decision=confirm").Status, http.StatusConflict)
		kit.Equal(t, "a long reason", v.post(link+"/decide", "version=2&decision=reject&reason=%s", strings.Repeat("é", 1001)).Status, http.StatusBadRequest)
		kit.Equal(t, "a huge form", v.post(link+"/decide", "reason=%s", strings.Repeat("x", 1<<20)).Status, http.StatusRequestEntityTooLarge)
		kit.Equal(t, "marking as finalized", v.post(doc.Get("url").Str+"/mark", "version=2&status=finalized").Status, http.StatusConflict)
		kit.Equal(t, "the steps taken", len(kit.Must(settings.AuditLog(t.Context(), f.Person(), model.ID(kit.ID(doc)), record.Paging{}))(t).Items), 2)
	})
}
