package console

import (
	"net/url"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// logForm records several members on several of a week's days.
func logForm(v *visit) (*form, formPage, error) {
	w, err := v.week()
	f := formOf[crew.Hours](v)
	f.about = &record.About{Name: crew.TimeEntries.Name, Labels: map[string]i18n.Phrase{}}
	f.offer("dates", each(w.Days, func(day model.Date) option {
		return option{Value: string(day), Label: v.shortDay(day)}
	}))
	page := formPage{Title: v.label("logHours"), Intro: v.date(w.From) + " – " + v.date(w.To), Back: "/hours?week=" + string(w.From)}
	return f, page, err
}

func showLog(v *visit) error {
	f, page, err := logForm(v)
	if err != nil {
		return err
	}
	return showForm(v, page, f.suggest(url.Values{"start": {"08:00"}, "end": {"17:00"}, "breakMinutes": {"60"}}).suggest(usualChoices["hours"]).without("minutes").suggest(v.r.URL.Query()), nil)
}

func saveLog(v *visit) error {
	f, page, err := logForm(v)
	if err != nil {
		return err
	}
	hours, err := readForm[crew.Hours](f.without("minutes").posted())
	if err == nil {
		// The week's page flags whatever the result warns of.
		_, err = crew.LogHours(v.ctx, v.Session, hours, f.key)
	}
	if err != nil {
		return showForm(v, page, f, err)
	}
	return v.goTo(markedSaved(page.Back))
}
