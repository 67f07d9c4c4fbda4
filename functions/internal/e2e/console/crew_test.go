package console_test

import (
	"testing"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
)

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
		kit.Contains(t, reopened.Follow("#edit").Submit("#form", "minutes", "7,5").TextOf("#dock"), "7 h 30")

		f.Create("create_assignment", `{"memberIds":[%q],"title":"Roof","start":"2026-02-27","end":"2026-03-09"}`, rui)
		f.Create("create_assignment", `{"memberIds":[%q],"kind":"absence","title":"Dentist","start":"2026-03-03T14:00","end":"2026-03-03T16:30"}`, rui)
		plan := v.Open("/plan?week=2026-03-02")
		kit.Contains(t, plan.Text(), "Rui Mon 2 Roof Tue 3 Roof Clash 14:00–16:30 Absence Dentist Clash Wed 4 Roof Thu 5 Roof Fri 6 Roof Sat 7 + Sun 8 +")
		plan = plan.Follow(".slot").Submit("#form", "memberIds", ines)
		kit.Contains(t, plan.Text(), "Inês Mon 2 Roof")
		kit.Lacks(t, plan.Text(), "Clash")
	})
}

func TestPeopleAreToldApartByName(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		rui, olga, v := f.AddMember(`{"name":"Rui Sá","role":"member"}`), string(f.Owner.MemberID), owner(f)
		kit.Contains(t, v.Open("/settings/members").Try("#add", "name", "rui sa").Text(), "Someone in the crew has this name")
		kit.Contains(t, v.Open("/settings/members/"+rui).Try("#member", "name", "Olga Owner").Text(), "Someone in the crew has this name")

		v.Open("/hours/log?week=2026-03-02").Submit("#form", "memberIds", olga, "dates", "2026-03-02")
		refused := v.Open("/hours/log?week=2026-03-02").Try("#form", "memberIds", rui, "memberIds", olga, "dates", "2026-03-02")
		kit.Contains(t, refused.TextOf("[role=alert]"), "The member is Olga Owner", "from 08:00 to 17:00")
		checkWords(t, refused, "en")
		kit.Contains(t, v.Open("/settings/audit").Text(), "Olga Owner · 2 Mar 2026 · Created")

		v.Open("/contacts/new").Submit("#form", "name", "Ana Ferreira", "phone", "912 345 678")
		kit.Contains(t, v.Open("/contacts/new").Submit("#form", "name", "Dona Ana", "phone", "+351912345678").Text(), "another contact: Ana Ferreira · 912 345 678")
		kit.Contains(t, v.Open("/contacts/new").Submit("#form", "name", "ana ferreira").Text(), "another contact")
	})
}

func TestThePlanBreaksNoWord(t *testing.T) {
	t.Parallel()
	f := kit.OnSQLite(t).NewFirm(t)
	f.Configure(`{"language":"pt"}`)
	for _, title := range []string{"Impermeabilização", "Sobreposição"} {
		f.Create("create_assignment", `{"memberIds":[%q],"title":%q,"start":"2026-03-02","end":"2026-03-02"}`, f.Owner.MemberID, title)
	}
	p := signedIn(f, at(f, "/plan?week=2026-03-02"))
	kit.Equal(t, "the lines of each title and each clash", browser.Eval[[]int](p, `[...document.querySelectorAll(".slot b")].map(word => {
		const range = new Range();
		range.selectNodeContents(word);
		return new Set([...range.getClientRects()].map(box => box.top)).size })`), []int{1, 1, 1, 1})
}
