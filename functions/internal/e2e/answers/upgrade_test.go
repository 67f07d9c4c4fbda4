package answers_test

import (
	"testing"

	"github.com/aedifica/aedifica/functions/internal/fault"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/recount"
)

// The backup was made by 0.1.0. It has a request that an edit made stale and a
// later one, a day of 36 hours, and the same times twice on a day of absence.
func TestAFirmOfFormat1KeepsItsRequestsAndCanMendItsHours(t *testing.T) {
	kit.EachStoreAlone(t, func(t *testing.T, w *kit.World) {
		s := site{Firm: w.Restored(t, "testdata/format-1.jsonl.gz")}
		s.rui = string(s.Owner.MemberID)
		requests := s.Call("list_requests", `{}`).Get("items")
		kit.Has(t, requests, "#.status", `["pending","stale"]`)
		kit.Equal(t, "the inbox", s.inbox(), []string{requests.Get("0.id").Str})
		kit.Has(t, s.Call("request_finalize_document", kit.Asking(requests.Get("0.entityId").Str)), "id", requests.Get("0.id").Str)
		kit.Has(t, s.report("hours", `,"groupBy":"day"`), "rows.#.minutes", "[2160,1080]")
		recount.Check(s.Firm)

		entries := s.Walk("list_time_entries", ``)
		kit.Has(t, entries[0], "warnings.#.code", `["long_day","absent"]`)
		kit.Equal(t, "more hours on such a day", s.hours(`"date":"2026-11-02","minutes":1`).Code, fault.InvalidState)
		s.Update("update_time_entry", entries[0], `{"start":"13:00"}`)
		s.Update("update_time_entry", entries[2], `{"minutes":600}`)
		kit.Check(t, s.judge(true, entries[1], entries[3]))
		s.Sound()
	})
}
