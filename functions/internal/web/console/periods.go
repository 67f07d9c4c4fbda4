package console

import (
	"net/url"
	"time"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// week is Monday to Sunday, with links to its neighbours.
type week struct {
	record.Period
	Days                []model.Date
	Today               model.Date
	Before, This, After string
}

// week reads the parameter "week", which is any of its days.
func (v *visit) week() (week, error) {
	given, err := readValues[struct {
		Week model.Date `json:"week"`
	}](url.Values{"week": {v.r.FormValue("week")}}, "week")
	if err != nil {
		return week{}, err
	}
	w := week{Today: v.Today(), This: v.with("week", "")}
	if w.From = w.Today.Monday(); given.Week != "" {
		w.From = given.Week.Monday()
	}
	for i := range 7 {
		w.Days = append(w.Days, w.From.AddDays(i))
	}
	w.To, w.Before, w.After = w.Days[6], v.with("week", string(w.From.AddDays(-7))), v.with("week", string(w.From.AddDays(7)))
	return w, nil
}

// monthStart returns the first of the month that is some months after a day's.
func monthStart(day model.Date, months int) model.Date {
	return model.Date(model.Date(day.Month()+"-01").Time().AddDate(0, months, 0).Format(time.DateOnly))
}

// lastYear is this month and the eleven before it.
func (v *visit) lastYear() record.Period {
	return record.Period{From: monthStart(v.Today(), 1-maxMonths), To: monthStart(v.Today(), 1).AddDays(-1)}
}
