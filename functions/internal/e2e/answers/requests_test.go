package answers_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/tools/workload"
)

func (s site) ask(step string, about gjson.Result) gjson.Result {
	s.T.Helper()
	return s.Call("request_"+step, kit.Asking(kit.ID(about)))
}

func (s site) decide(request gjson.Result, confirm bool, reason string) error {
	return approvals.Decide(s.T.Context(), s.Person(), model.ID(kit.ID(request)), int(request.Get("entityVersion").Int()), confirm, reason)
}

func (s site) inbox() []string {
	s.T.Helper()
	return kit.Texts(s.Call("list_requests", `{"open":true}`).Get("items.#.id"))
}

func TestTakingTheStepAnswersItsRequest(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		quote := s.draft("quote", "100", "")
		finalize, send := s.ask("finalize_document", quote), s.ask("send_document", quote)
		s.Issue(kit.ID(quote))
		kit.Has(t, s.get("get_request", finalize), "status", "confirmed", "decidedBy.name", "Olga Owner", "awaitsStep", "")
		kit.Equal(t, "the inbox", s.inbox(), []string{kit.ID(send)})
		kit.Equal(t, "asking again", kit.ID(s.ask("send_document", quote)), kit.ID(send))
		s.mark(quote, model.Sent)
		kit.Has(t, s.get("get_quote", quote), "requests.#.status", `["confirmed","confirmed"]`)
		kit.Equal(t, "a second decision", fault.Is(s.decide(send, false, ""), fault.InvalidState), true)

		for approve, want := range map[bool]string{true: "confirmed", false: "rejected"} {
			entry := s.hours(`"date":"2027-03-08","minutes":60`).Value
			request := s.ask("approve_time", entry)
			kit.Check(t, s.judge(approve, entry))
			kit.Has(t, s.get("get_request", request), "status", want, "decidedBy.kind", "person")
		}
		// Another step is no answer.
		dropped := s.draft("quote", "100", "")
		request := s.ask("finalize_document", dropped)
		s.mark(dropped, model.Cancelled)
		kit.Has(t, s.get("get_request", request), "status", "stale", "decidedBy", "")
		kit.Equal(t, "the inbox", s.inbox(), nil)
		s.Sound()
	})
}

func TestAConfirmedRequestWaitsForItsStep(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		quote := s.draft("quote", "100", "")
		first := s.ask("finalize_document", quote)
		kit.Check(t, s.decide(first, true, ""))
		kit.Has(t, s.get("get_quote", quote), "status", "draft", "version", "1")
		quote = s.Update("update_document_draft", quote, `{"title":"Edited"}`)
		kit.Has(t, s.get("get_request", first), "status", "confirmed", "awaitsStep", "true")

		second, send := s.ask("finalize_document", quote), s.ask("send_document", quote)
		kit.Check(t, s.decide(second, true, ""))
		kit.Check(t, s.decide(send, true, ""))
		kit.Equal(t, "one for each step", s.inbox(), []string{kit.ID(send), kit.ID(second)})
		s.Issue(kit.ID(quote))
		kit.Equal(t, "after finalizing", s.inbox(), []string{kit.ID(send)})
		s.mark(quote, model.Sent)
		kit.Equal(t, "after sending", s.inbox(), nil)

		// Sending once more has no step to wait for, and an archived draft has none left.
		kit.Check(t, s.decide(s.ask("send_document", quote), true, ""))
		shelved := s.draft("quote", "100", "")
		kit.Check(t, s.decide(s.ask("finalize_document", shelved), true, ""))
		s.Update("update_document_draft", shelved, `{"archived":true}`)
		kit.Equal(t, "at the end", s.inbox(), nil)
		s.Sound()
	})
}

func TestAStaleRequestCanOnlyBeRejected(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		quote := s.draft("quote", "100", "")
		request := s.ask("finalize_document", quote)
		s.Update("update_document_draft", quote, `{"title":"Edited"}`)
		kit.Has(t, s.Call("list_requests", `{"status":"stale"}`), "items.#.id", quoted(kit.ID(request)))
		kit.Equal(t, "confirming", fault.Is(s.decide(request, true, ""), fault.VersionConflict), true)
		kit.Check(t, s.decide(request, false, "Too cheap"))
		kit.Has(t, s.get("get_quote", quote), "requests.0.status", "rejected", "requests.0.reason", "Too cheap")
	})
}

func TestARequestThatRacesAnEditIsNeverLeftPending(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		quote := s.draft("quote", "100", "")
		for range 6 {
			quote = kit.Together(3, func(i int) kit.Outcome {
				if i == 0 {
					return s.Try("update_document_draft", kit.Patching(quote, `{"title":"Edited"}`))
				}
				return s.Try("request_finalize_document", kit.Asking(kit.ID(quote)))
			})[0].Value
			versions := kit.Texts(s.Call("list_requests", `{"status":"pending"}`).Get("items.#.entityVersion"))
			if len(versions) > 0 {
				kit.Equal(t, "the versions that are pending", versions, []string{quote.Get("version").Raw})
			}
		}
		s.Sound()
	})
}

func TestStaleRequestsDoNotHideALiveOne(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		live, entry := s.ask("finalize_document", s.draft("quote", "100", "")), s.hours(`"date":"2027-03-08","minutes":60`).Value
		// More than a page may read on SQLite. On the slower emulator, the count of reads shows the same.
		for range record.Choose(w.App.Settings.Local(), 520, 30) {
			s.ask("approve_time", entry)
			entry = s.Update("update_time_entry", entry, `{"note":"Edited"}`)
		}
		used := w.App.Store.(*workload.Meter).Measure(0, func() {
			kit.Has(t, s.Call("list_requests", `{"status":"pending"}`), "items.#.id", quoted(kit.ID(live)), "nextCursor", "")
			kit.Equal(t, "the inbox", s.inbox(), []string{kit.ID(live)})
		})
		kit.Equal(t, "it reads no stale one", used.Reads < 20, true)
	}, kit.Config{Wrap: workload.Metered})
}

func TestTheAssistantReadsAPersonsNotesWithTheDraft(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		shown := s.draft("quote", "100", "")
		request := s.ask("finalize_document", s.Update("update_document_draft", shown, `{"title":"Edited"}`))
		leave := func(text string) error {
			return approvals.LeaveNote(t.Context(), s.Person(), sales.Documents, kit.SeenOf(shown), text)
		}
		for _, text := range []string{"1", "2", "3", "4", "5", " Add the skirting\r\nboards "} {
			kit.Check(t, leave(text))
		}
		for _, text := range []string{" ", strings.Repeat("é", approvals.MaxNoteLength+1)} {
			kit.Equal(t, "a note that cannot be kept", fault.Is(leave(text), fault.InvalidArgument), true)
		}
		kit.Has(t, s.get("get_document", shown), "version", "2", "notes.#.text", `["Add the skirting\nboards","5","4","3","2"]`,
			"notes.0.by", "Olga Owner", "notes.0.version", "1")
		kit.Has(t, s.get("get_request", request), "status", "pending")
		s.Refused(fault.InvalidArgument, "update_document_draft", kit.Patching(s.get("get_document", shown), `{"notes":[]}`))
	})
}

func TestTheAssistantLearnsWhyHoursWereSentBack(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		returned := func() gjson.Result { return s.Call("get_overview", `{}`).Get(`topics.#(topic=="returnedDrafts")`) }
		entry := s.hours(`"date":"2027-03-08","minutes":480`).Value
		kit.Check(t, s.decide(s.ask("approve_time", entry), false, "He was ill"))
		kit.Has(t, returned(), "count", "1", "items.0.id", kit.ID(entry), "items.0.title", "Rui", "items.0.note", "He was ill")
		s.Update("update_time_entry", entry, `{"archived":true}`)
		kit.Has(t, returned(), "count", "")
		s.Sound()
	})
}
