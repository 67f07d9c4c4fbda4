package answers_test

import (
	"fmt"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/record"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func (s site) plan(start, end, fields string) gjson.Result {
	s.T.Helper()
	return s.Create("create_assignment", `{%s"memberIds":[%q],"start":%q,"end":%q}`, fields, s.rui, start, end)
}

func TestAnAssignmentOfSeveralDaysSkipsDaysOff(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		job := s.plan("2027-03-24", "2027-03-30", "")
		booked := func() (days []model.Date) {
			for _, day := range kit.Must(crew.Plan(t.Context(), s.Session(), model.Days{First: "2027-03-22", Last: "2027-03-31"}))(t)[1].Days {
				if len(day.Assignments) > 0 {
					days = append(days, day.Date[8:])
				}
			}
			return days
		}
		kit.Equal(t, "over Easter", booked(), []model.Date{"24", "25", "29", "30"})
		s.Configure(`{"workdays":["mon","tue","wed","thu","fri","sat"],"worksHolidays":true,"daysOff":["03-29","2027-03-24"]}`)
		kit.Equal(t, "with the firm's own days", booked(), []model.Date{"25", "26", "27", "30"})
		s.Configure(`{"workdays":null,"worksHolidays":false,"daysOff":null}`)

		kit.Has(t, s.plan("2027-03-27", "2027-03-27", ""), "warnings", "")
		kit.Has(t, s.plan("2027-03-26T22:00", "2027-03-27T06:00", ""), "warnings.#.code", `["overlap"]`)
		kit.Has(t, s.Update("update_assignment", job, `{"everyDay":true}`), "warnings.#.code", `["overlap","overlap"]`)
		kit.Has(t, s.plan("2027-04-03", "2027-04-04", ""), "warnings.#.code", `["days_off"]`)

		// Leave lasts through its weekend.
		s.plan("2027-04-09", "2027-04-12", `"kind":"absence",`)
		kit.Has(t, s.plan("2027-04-10", "2027-04-10", ""), "warnings.#.code", `["overlap"]`)
	})
}

func TestNoClashIsMissedAmongThousands(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		oldest := s.plan("2027-06-01", "2027-06-01", "")
		// The emulator scans every row for each page, so there it is two pages and not eleven.
		crowd := 10 + record.Choose(w.App.Settings.Local(), 5000, record.MaxRowsRead)
		inBulk(s, crew.Assignments, crowd, func(int) *model.Assignment {
			return &model.Assignment{MemberIDs: []model.ID{s.Owner.MemberID}, Start: "2027-06-02", End: "2027-06-02"}
		})
		week := s.plan("2027-05-31", "2027-06-04", "")
		kit.Has(t, week, "warnings.#", "1")
		kit.Contains(t, week.Get("warnings.0.message").Str, kit.ID(oldest))
		crowded := s.Update("update_assignment", week, `{"memberIds":[%q]}`, s.Owner.MemberID)
		kit.Contains(t, crowded.Get("warnings.25.message").Str, fmt.Sprint(crowd-25, " more"))
	})
}
