package answers_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

var lastWeek = slices.Collect(model.Days{First: "2027-03-08", Last: "2027-03-12"}.Each())

func TestACrewsWeekIsOneCall(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		ines := s.AddMember(`{"name":"Inês","role":"member"}`)
		week := kit.Fresh(fmt.Sprintf(`{"memberIds":%s,"dates":%s,"start":"08:00","end":"17:00","breakMinutes":60,"projectId":%q,"note":"Tiling"}`,
			quoted(s.rui, ines, s.rui), quoted(lastWeek...), s.project))
		for _, outcome := range kit.Together(4, func(int) kit.Outcome { return s.Try("log_hours", week) }) {
			kit.Equal(t, "each racing repeat", outcome.Value.Raw, `{"created":10,"minutes":4800,"url":"`+w.URL+"/app/"+s.ID+`/hours?week=2027-03-08"}`)
		}
		kit.Has(t, s.Call("list_time_entries", `{}`), "items.#", "10", "items.0.memberName", "Inês", "items.0.projectName", "Bathroom",
			"items.0.minutes", "480", "items.0.note", "Tiling", "items.0.url", w.URL+"/app/"+s.ID+"/hours?week=2027-03-08")
		kit.Has(t, s.Call("get_project", `{"id":%q}`, s.project), "summary.minutesBooked", "4800", "url", w.URL+"/app/"+s.ID+"/projects/"+s.project)

		before := s.Data()
		for data, want := range map[string][2]string{
			`"memberIds":` + quoted(string(s.Owner.MemberID), s.rui) + `,"dates":["2027-03-05","2027-03-12"],"start":"16:00","end":"18:00"`:                        {"invalid_state", "member (" + s.rui + ") on 2027-03-12"},
			`"memberIds":` + quoted(s.rui, "nobody") + `,"dates":["2027-03-05"],"minutes":60`:                                                                      {"invalid_argument", "data.memberIds[1]"},
			`"memberIds":` + quoted(s.rui) + `,"dates":["2027-03-05"]`:                                                                                             {"invalid_argument", "data.minutes"},
			`"memberIds":` + quoted(s.rui, ines) + `,"minutes":60,"dates":` + repeated(251, func(i int) string { return strconv.Quote(string(today.AddDays(i))) }): {"invalid_argument", "502 entries"},
		} {
			kit.Contains(t, s.Refused(fault.Code(want[0]), "log_hours", kit.Fresh("{"+data+"}")), want[1])
		}
		kit.Equal(t, "refusals left the firm as it was", maps.Equal(s.Data(), before), true)

		s.Create("create_assignment", `{"kind":"absence","memberIds":[%q],"start":"2027-03-12","end":"2027-03-12"}`, ines)
		again := s.Create("log_hours", `{"memberIds":[%q],"dates":["2027-03-12","2027-03-18"],"minutes":300}`, ines)
		kit.Has(t, again, "warnings.#.code", `["long_day","absent","future_date"]`)
		kit.Contains(t, again.Get("warnings.0.message").Str, "Inês", "13h00")

		blind := s.NewClient(access.Write)
		kit.Equal(t, "a write-only result", blind.Create("log_hours", `{"memberIds":[%q],"dates":["2027-03-12"],"minutes":1}`, ines).Raw, "{}")
		kit.Lacks(t, blind.Refused(fault.InvalidState, "log_hours", kit.Fresh(`{"memberIds":[%q],"dates":["2027-03-12"],"start":"09:00","end":"10:00"}`), ines), "17:00", "Inês")
		s.Sound()
	})
}

func TestFiveHundredEntriesAreOneCommit(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		members := repeated(20, func(int) string { return strconv.Quote(s.AddMember(`{"name":"Worker","role":"member"}`)) })
		days := quoted(slices.Collect(model.Days{First: "2027-04-01", Last: "2027-04-25"}.Each())...)
		logged := s.Create("log_hours", `{"memberIds":%s,"dates":%s,"minutes":480,"projectId":%q}`, members, days, s.project)
		kit.Has(t, logged, "created", "500", "minutes", "240000", "warnings.#", "12")
		kit.Contains(t, logged.Get("warnings.11.message").Str, "15 more")
	})
}

func TestImpossibleHoursAreRefusedThroughEveryDoor(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		first := s.hours(`"date":"2027-03-08","start":"08:00","end":"17:00","projectId":"` + s.project + `"`).Value
		elsewhere := fmt.Sprintf(`{"memberId":%q,"projectId":%q,"date":"2027-03-08","start":"08:00","end":"17:00"}`, s.rui, s.newProject("Garage"))
		kit.Contains(t, s.Refused(fault.InvalidState, "create_time_entry", kit.Fresh(elsewhere)), "data.start", kit.ID(first), "08:00 to 17:00")
		kit.Equal(t, "REST", s.Do(http.MethodPost, "/v1/time-entries", elsewhere, "Idempotency-Key", "k").Status, http.StatusConflict)
		kit.Has(t, s.Call("import_rows", `{"as":"time_entries","idempotencyKey":"i","rows":[%s]}`, elsewhere), "created", "0", "errors.0.field", "start")
		kit.Has(t, s.Call("import_rows", `{"as":"time_entries","idempotencyKey":"i","rows":%s}`,
			repeated(3, func(int) string { return `{"member":"Rui","date":"2027-03-01","minutes":720}` })), "created", "0", "errors.#.row", "[3]")

		night := s.hours(`"date":"2027-03-08","start":"22:00","end":"06:00"`).Value
		for _, step := range []struct {
			fields string
			want   fault.Code
		}{
			{`"date":"2027-03-08","start":"17:00","end":"18:00"`, ""},
			{`"date":"2027-03-07","start":"23:00","end":"08:01"`, fault.InvalidState},
			{`"date":"2027-03-09","start":"05:59","end":"07:00"`, fault.InvalidState},
			{`"date":"2027-03-09","start":"06:00","end":"07:00"`, ""},
			{`"date":"2027-03-09","minutes":1021`, fault.InvalidState},
			{`"date":"2027-03-09","minutes":1020`, ""},
			{`"date":"2027-03-10","minutes":1441`, fault.InvalidState},
			{`"date":"2027-03-10","start":"16:00","end":"24:00"`, ""},
			{`"date":"2027-03-11","minutes":1440`, ""},
		} {
			kit.Equal(t, step.fields, s.hours(step.fields).Code, step.want)
		}
		s.Refused(fault.InvalidState, "update_time_entry", kit.Patching(night, `{"start":"17:30"}`))
		night = s.Update("update_time_entry", night, `{"start":"21:00"}`)

		// Hours that are archived or rejected leave room, and cannot come back once it is taken.
		night = s.Update("update_time_entry", night, `{"archived":true}`)
		kit.Check(t, s.judge(false, first))
		kit.Equal(t, "the freed time", s.hours(`"date":"2027-03-08","start":"16:00","end":"16:30"`).Code+s.hours(`"date":"2027-03-08","start":"23:00","end":"23:30"`).Code, "")
		s.Refused(fault.InvalidState, "update_time_entry", kit.Patching(night, `{"archived":false}`))
		kit.Equal(t, "reopening", fault.From(crew.ReopenHours(t.Context(), s.Person(), kit.SeenOf(s.entry(first)))).Code, fault.InvalidState)
		s.Sound()
	})
}

func TestRacingHoursCannotOverfillADay(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		for fields, fit := range map[string]int{`"date":"2027-03-08","start":"08:00","end":"17:00"`: 1, `"date":"2027-03-10","minutes":480`: 3} {
			outcomes := kit.Together(8, func(int) kit.Outcome { return s.hours(fields) })
			kit.Equal(t, fields, kit.Codes(outcomes), map[fault.Code]int{"": fit, fault.InvalidState: 8 - fit})
		}
		s.Sound()
	})
}

func TestUnlikelyHoursWarnUntilAPersonDecides(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		s.Create("create_assignment", `{"kind":"absence","memberIds":[%q],"start":"2026-12-30","end":"2027-01-04"}`, s.rui)
		s.Create("create_assignment", `{"kind":"absence","memberIds":[%q],"start":"2027-03-02T08:00","end":"2027-03-02T10:00"}`, s.rui)
		for fields, codes := range map[string]string{
			`"date":"2027-02-01","start":"08:00","end":"05:00"`: `["long_day"]`,
			`"date":"2027-02-08","minutes":720`:                 ``,
			`"date":"2027-01-04","minutes":480`:                 `["absent"]`,
			`"date":"2026-12-30","minutes":480`:                 `["absent"]`,
			`"date":"2027-01-05","minutes":480`:                 ``,
			`"date":"2027-03-02","minutes":360`:                 ``,
			`"date":"2027-03-02","start":"09:00","end":"10:00"`: `["absent"]`,
			`"date":"2027-03-02","start":"10:00","end":"12:00"`: ``,
			`"date":"2027-03-17","minutes":480`:                 ``,
			`"date":"2028-01-17","minutes":480`:                 `["future_date"]`,
		} {
			entry := s.hours(fields).Value
			kit.Has(t, entry, "warnings.#.code", codes)
			kit.Has(t, s.entry(entry), "warnings.#.code", codes)
		}
		// What is recorded later shows on the earlier entry too.
		entry := s.hours(`"date":"2027-03-09","minutes":480`).Value
		s.hours(`"date":"2027-03-09","minutes":480`)
		sick := s.Create("create_assignment", `{"kind":"absence","memberIds":[%q],"start":"2027-03-09","end":"2027-03-09"}`, s.rui)
		day := `{"from":"2027-03-09","to":"2027-03-09"}`
		kit.Has(t, s.Call("list_time_entries", day), "items.1.warnings.#.code", `["long_day","repeated","absent"]`)
		s.Update("update_assignment", sick, `{"status":"cancelled"}`)
		kit.Check(t, s.judge(true, entry))
		kit.Has(t, s.Call("list_time_entries", day), "items.0.warnings.#.code", `["long_day","repeated"]`, "items.1.warnings", "")
		s.Sound()
	})
}

func TestAPersonReopensHoursUntilTheyAreInvoiced(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		entry := s.hours(`"date":"2027-03-08","minutes":480,"projectId":"` + s.project + `"`).Value
		reopen := func() error { return crew.ReopenHours(t.Context(), s.Person(), kit.SeenOf(s.entry(entry))) }
		kit.Equal(t, "undecided hours", fault.Is(reopen(), fault.InvalidState), true)
		for _, approve := range []bool{true, false} {
			kit.Check(t, s.judge(approve, entry))
			kit.Equal(t, "the version that was shown before", fault.Is(crew.ReopenHours(t.Context(), s.Person(), kit.SeenOf(entry)), fault.VersionConflict), true)
			kit.Check(t, reopen())
			entry = s.Update("update_time_entry", s.entry(entry), `{"minutes":420}`)
			kit.Has(t, s.Call("get_project", `{"id":%q}`, s.project), "summary.minutesBooked", "420", "summary.minutesApproved", "0")
		}
		kit.Check(t, s.judge(true, entry))
		invoice := s.Create("create_invoice_draft", `{"customerId":%q,"projectId":%q,"timeEntryIds":[%q]}`, s.customer, s.project, kit.ID(entry))
		s.Issue(kit.ID(invoice))
		kit.Equal(t, "invoiced hours", fault.Is(reopen(), fault.InvalidState), true)
		s.mark(invoice, model.Cancelled)
		kit.Check(t, reopen())
		s.Sound()
	})
}

func TestMessagesAboutHoursAndClashesSayWhatToDoAndToWhom(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		const morning = `{"memberIds":[%q],"dates":["2027-03-08"],"minutes":240,"projectId":%q}`
		kit.Has(t, s.Create("log_hours", morning, s.rui, s.project), "warnings", "")
		kit.Has(t, s.Create("log_hours", morning, s.rui, s.newProject("Garage")), "warnings", "")
		kit.Has(t, s.Create("log_hours", morning, s.rui, s.project), "warnings.#.code", `["repeated"]`)

		entry := s.hours(`"date":"2027-03-09","start":"08:00","end":"12:00"`).Value
		kit.Contains(t, s.Refused(fault.InvalidState, "log_hours", kit.Fresh(`{"memberIds":[%q],"dates":["2027-03-09"],"start":"09:00","end":"10:00"}`), s.rui), "Rui")
		kit.Check(t, s.judge(true, entry))
		kit.Contains(t, s.Refused(fault.InvalidState, "update_time_entry", kit.Patching(s.entry(entry), `{"end":"13:00"}`)), "reopen")

		s.plan("2027-03-18", "2027-03-18", `"projectId":"`+s.project+`",`)
		kit.Contains(t, s.plan("2027-03-18", "2027-03-18", "").Get("warnings.0.message").Str, "Rui", "Bathroom")
	})
}

func TestLikelySlipsInHoursAndPlansWarn(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		gone, ended := s.AddMember(`{"name":"Paulo","role":"member"}`), kit.ID(s.Create("create_project", `{"name":"Roof","status":"completed"}`))
		s.editMember(gone, `{"active":false}`)
		for data, codes := range map[string]string{
			`"dates":["2027-03-01"],"minutes":480`:                                         ``,
			`"dates":["2026-03-16"],"minutes":480`:                                         `["old_date"]`,
			`"dates":["2026-12-25","2027-03-07"],"minutes":480`:                            `["days_off"]`,
			`"dates":["2027-03-02"],"minutes":8`:                                           `["few_minutes"]`,
			`"dates":["2027-03-03","2027-03-04"],"minutes":60,"projectId":"` + ended + `"`: `["project_ended"]`,
		} {
			kit.Has(t, s.Create("log_hours", `{"memberIds":[%q],%s}`, s.rui, data), "warnings.#.code", codes)
		}
		kit.Has(t, s.Create("log_hours", `{"memberIds":[%q],"dates":%s,"minutes":480}`, gone, quoted(lastWeek...)), "warnings.#.message", `["Paulo no longer works for the firm."]`)
		planned := s.Create("create_assignment", `{"memberIds":[%q],"projectId":%q,"start":"2027-04-09","end":"2027-04-10"}`, gone, ended)
		kit.Has(t, planned, "warnings.#.code", `["days_off","member_inactive","project_ended"]`)
		kit.Contains(t, planned.Get("warnings.0.message").Str, "10 Apr")
		kit.Has(t, s.Update("update_assignment", planned, `{"title":"Gutters"}`), "warnings", "")

		kit.Check(t, s.judge(true, s.Walk("list_time_entries", `"from":"2027-03-01","to":"2027-03-01"`)...))
		kit.Has(t, s.plan("2027-02-26", "2027-03-01", `"kind":"absence",`), "warnings.#.code", `["hours_recorded"]`)
		kit.Has(t, s.plan("2027-03-15", "2027-03-16", `"kind":"absence",`), "warnings", "")
	})
}

func TestTheConsoleRefusesImpossibleHoursAndFlagsUnlikelyOnes(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		s.hours(`"date":"2027-03-15","start":"07:00","end":"20:00"`)
		s.plan("2027-03-18", "2027-03-18", `"kind":"absence",`)
		week := s.Create("log_hours", `{"memberIds":[%q],"dates":["2027-03-18"],"minutes":480}`, s.rui).Get("url").Str
		owner := visitor.Owner(s.Firm)
		kit.Contains(t, owner.Open("/hours/new").Try("#form", "memberId", s.rui, "date", "2027-03-15", "start", "08:00", "end", "09:00").Text(), "Overlaps other hours")
		kit.Has(t, s.Call("list_time_entries", `{}`), "items.#", "2")
		kit.Contains(t, owner.Visit(week).Text(), "more than 12 hours", "An absence is planned", "in the future")
	})
}
