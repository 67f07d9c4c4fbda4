package office_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/record"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestAWorkerFallsSick(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		rui, ines := j.AddMember(`{"name":"Rui","role":"member"}`), j.AddMember(`{"name":"Inês","role":"member"}`)
		for _, plan := range [][5]string{
			{"Last week", rui, "2027-03-01", "2027-03-03", "done"},
			{"Roof", rui, "2027-03-04", "2027-03-09", "planned"},
			{"Called off", rui, "2027-03-10", "2027-03-10", "cancelled"},
			{"Visit", rui, "2027-03-11T08:00:00Z", "2027-03-11T12:00:00Z", "planned"},
			{"Next week", rui, "2027-03-15", "2027-03-16", "planned"},
			{"Her own", ines, "2027-03-11T12:00:00Z", "2027-03-11T17:00:00Z", "planned"},
		} {
			made := j.Create("create_assignment", `{"title":%q,"memberIds":[%q],"start":%q,"end":%q,"status":%q}`, plan[0], plan[1], plan[2], plan[3], plan[4])
			kit.Has(t, made, "warnings", "")
		}
		week := j.Call("list_assignments", `{"memberId":%q,"from":"2027-03-08","to":"2027-03-14","status":"planned"}`, rui)
		kit.Has(t, week, "items.#.title", `["Visit","Roof"]`)

		absence := j.Create("create_assignment", `{"kind":"absence","memberIds":[%q],"start":"2027-03-08","end":"2027-03-12"}`, rui)
		kit.Has(t, absence, "warnings.#.code", `["overlap","overlap"]`)
		for i, clash := range week.Get("items").Array() {
			kit.Contains(t, absence.Get(fmt.Sprintf("warnings.%d.message", i)).Str, "Rui", kit.ID(clash), clash.Get("title").Str)
			// The visit ends as her own work starts, which is no clash.
			kit.Has(t, j.Update("update_assignment", clash, `{"memberIds":[%q]}`, ines), "warnings", "", "start", clash.Get("start").Str)
		}
		kit.Has(t, j.Update("update_assignment", absence, `{"notes":"Flu"}`), "warnings", "")
		kit.Has(t, j.Call("list_assignments", `{"memberId":%q,"from":"2027-03-08","to":"2027-03-14"}`, ines), "items.#.title", `["Her own","Visit","Roof"]`)
		j.Refused(fault.InvalidArgument, "update_assignment", `{"id":%q,"version":2,"patch":{"end":"2027-03-07"}}`, kit.ID(absence))
	})
}

func TestDaysAreTheFirmsOwn(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		onDay := func(day string) string {
			return j.Call("list_assignments", `{"from":%[1]q,"to":%[1]q}`, day).Get("items.#.title").Raw
		}
		plan := func(title, start, end string) kit.Outcome {
			return j.Try("create_assignment", kit.Fresh(`{"title":%q,"memberIds":[%q],"start":%q,"end":%q}`), title, j.Owner.MemberID, start, end)
		}
		// In summer, 23:30 UTC on Sunday is Monday in Lisbon, and still Sunday in the Azores.
		plan("Late", "2027-07-04T23:30:00Z", "2027-07-04T23:45:00Z")
		kit.Has(t, plan("To midnight", "2027-07-06T20:00", "2027-07-07T00:00").Value, "start", "2027-07-06T20:00:00+01:00")
		kit.Equal(t, "Lisbon", []string{onDay("2027-07-04"), onDay("2027-07-05"), onDay("2027-07-06"), onDay("2027-07-07")}, []string{`[]`, `["Late"]`, `["To midnight"]`, `[]`})
		kit.Contains(t, plan("Skipped", "2027-03-28T01:30", "2027-03-28T05:00").Message, "data.start", "does not exist")

		j.Configure(`{"timezone":"Atlantic/Azores","taxRegion":"PT-AC"}`)
		kit.Equal(t, "the Azores", []string{onDay("2027-07-04"), onDay("2027-07-05")}, []string{`["Late"]`, `[]`})
		w.App.Auth.Now = func() time.Time { return time.Date(2028, 1, 1, 0, 30, 0, 0, time.UTC) }
		kit.Has(t, j.Call("whoami", `{}`), "today", "2027-12-31")
		quote := j.quote(``, `{"unitPrice":"100"}`)
		kit.Has(t, quote, "issueDate", "2027-12-31", "validUntil", "2028-01-30", "totals.gross", "116.00")
		j.Issue(kit.ID(quote))
		kit.Has(t, j.Call("get_quote", `{"id":%q}`, kit.ID(quote)), "reference", "ORC-2027-0001")
	})
}

func TestHoursAreThoseThatReallyPassed(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		log := func(fields string) kit.Outcome {
			return j.Try("create_time_entry", kit.Fresh(`{"memberId":%q,%s}`), j.AddMember(`{"name":"Rui","role":"member"}`), fields)
		}
		for _, shift := range [][5]string{
			{"Europe/Lisbon", "2027-03-01", "22:00", "06:00", "450"},
			{"Europe/Lisbon", "2027-03-27", "22:00", "06:00", "390"},
			{"Europe/Lisbon", "2027-10-30", "22:00", "06:00", "510"},
			{"Europe/Lisbon", "2027-03-28", "8:00", "24:00", "930"},
			{"Atlantic/Azores", "2027-03-27", "23:00", "02:00", "90"},
			{"Atlantic/Azores", "2027-10-30", "23:00", "02:00", "210"},
		} {
			j.Configure(`{"timezone":"` + shift[0] + `"}`)
			kit.Has(t, log(fmt.Sprintf(`"date":%q,"start":%q,"end":%q,"breakMinutes":30`, shift[1], shift[2], shift[3])).Value, "minutes", shift[4], "date", shift[1])
		}
		for fields, cause := range map[string]string{
			`"date":"2027-03-28","start":"00:30","end":"08:00"`:                   "data.start: 2027-03-28 00:30 does not exist",
			`"date":"2027-10-30","start":"18:00","end":"00:30"`:                   "data.end: 2027-10-31 00:30 happens twice",
			`"date":"2027-03-01"`:                                                 "data.minutes",
			`"date":"2027-03-01","start":"08:00"`:                                 "data.end",
			`"date":"2027-03-01","start":"08:00","end":"09:00","minutes":90`:      "data.minutes",
			`"date":"2027-03-01","start":"08:00","end":"09:00","breakMinutes":60`: "data.breakMinutes",
			`"date":"2027-02-30","minutes":60`:                                    "data.date",
			`"date":"2027-03-01","minutes":60,"status":"approved"`:                "data.status",
		} {
			kit.Contains(t, log(fields).Message, cause)
		}
		entry := log(`"date":"2027-03-01","start":"08:00","end":"12:00"`).Value
		kit.Has(t, j.Update("update_time_entry", entry, `{"end":"13:00"}`), "minutes", "300")
	})
}

func TestTheSummariesShowWhichJobLosesMoney(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		good := newJob(t, w)
		bad := good
		bad.project = kit.ID(good.Create("create_project", `{"name":"Garage"}`))
		good.Issue(kit.ID(good.quote(``, `{"unitPrice":"3000","unitCost":"1000","costKind":"material"},{"unitPrice":"2000","unitCost":"999","costKind":"labour"}`)), model.Accepted)
		bad.Issue(kit.ID(bad.quote(``, `{"unitPrice":"700","unitCost":"300"},{"unitPrice":"100"}`)), model.Sent, model.Accepted)
		bad.Issue(kit.ID(bad.quote(``, `{"unitPrice":"9999"}`)), model.Sent)

		team := []string{good.AddMember(`{"name":"Rui","role":"member","hourlyCost":"15"}`), good.AddMember(`{"name":"Inês","role":"member","hourlyCost":"20"}`)}
		entries := kit.Together(20, func(i int) kit.Outcome {
			return good.Try("create_time_entry", kit.Fresh(`{"memberId":%q,"projectId":%q,"date":"2027-03-0%d","minutes":240}`),
				team[i%2], []string{good.project, bad.project}[i/10], 1+i/2%5)
		})
		var week []record.VersionRef
		for _, entry := range entries {
			kit.Has(t, good.Call("request_approve_time", kit.Asking(kit.ID(entry.Value))), "status", "pending", "action", "approve_time")
			week = append(week, kit.SeenOf(entry.Value))
		}
		kit.Has(t, good.Call("list_time_entries", `{"status":"recorded"}`), "items.#", "20", "items.0.version", "1")
		summaries := good.Call("list_projects", `{"withSummary":true}`)
		kit.Has(t, summaries, "items.#.name", `["Garage","Bathroom"]`, "items.#.summary.margin", `["-200.00","3001.00"]`,
			"items.0.summary.actual.work", "700.00", "items.0.summary.budget.goods", "300.00", "items.0.summary.minutesBooked", "2400",
			"items.0.warnings.#.code", `["missing_cost","unsorted_cost"]`, "items.1.warnings", "")
		kit.Has(t, good.Call("list_projects", `{}`), "items.0.summary", "")

		// One entry moves to the other job, one is rejected, and the rest are approved.
		good.Update("update_time_entry", entries[10].Value, `{"projectId":%q}`, good.project)
		kit.Check(t, crew.JudgeHours(t.Context(), good.Person(), false, week[11]))
		kit.Check(t, crew.JudgeHours(t.Context(), good.Person(), true, week[12:]...))
		good.Create("create_time_entry", `{"memberId":%q,"projectId":%q,"date":"2027-03-01","minutes":30}`, good.Owner.MemberID, good.project)
		kit.Has(t, good.Call("get_project", `{"id":%q}`, bad.project), "summary.minutesBooked", "1920", "summary.minutesApproved", "1920", "summary.cost", "860.00")
		project := good.Call("get_project", `{"id":%q}`, good.project)
		kit.Has(t, project, "summary.minutesBooked", "2670", "summary.actual.work", "760.00")
		kit.Contains(t, project.Get("warnings.0.message").Str, "Olga Owner")
		good.Refused(fault.InvalidState, "update_time_entry", `{"id":%q,"version":2,"patch":{"minutes":1}}`, week[12].ID)
		good.Refused(fault.InvalidState, "request_approve_time", kit.Asking(string(week[12].ID)))
	})
}
