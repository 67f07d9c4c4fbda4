package console

import (
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// formats are the templates' functions. Their arguments are of several string types.
func formats(language i18n.Language) template.FuncMap {
	return template.FuncMap{
		"label":      func(code any) string { return label(fmt.Sprint(code), language) },
		"tone":       func(status any) string { return tones[fmt.Sprint(status)] },
		"euros":      func(amount money.Amount) string { return amount.Euros(language) },
		"number":     func(number money.Decimal) string { return money.Format(number, language) },
		"date":       func(day model.Date) string { return day.Format(language) },
		"weekday":    func(day model.Date) string { return label(string(day.Weekday()), language) },
		"when":       func(zone model.Zone, at time.Time) string { return instant(zone, at, language) },
		"duration":   duration[int],
		"minutesSum": duration[int64],
		"measured":   func(row model.Measurement) string { return measured(row, language) },
		"plain":      func(message string) string { return plain(message, language) },
		"actor":      func(actor model.Actor) string { return actorName(actor, language) },
		"hours":      clockTime,
		"short":      shortened,
		"exemption":  model.ExemptionWording,
	}
}

func instant(zone model.Zone, at time.Time, language i18n.Language) string {
	return zone.DateOf(at).Format(language) + at.In(zone.Location()).Format(", 15:04")
}

// measured writes a row of a take-off as its product.
func measured(row model.Measurement, language i18n.Language) string {
	var factors []string
	for _, factor := range []money.Decimal{row.Count, row.Length, row.Width, row.Height} {
		if factor.IsSet() {
			factors = append(factors, money.Format(factor, language))
		}
	}
	return strings.TrimSpace(row.Label + " " + strings.Join(factors, " × "))
}

func duration[N int | int64](minutes N) string {
	return fmt.Sprintf("%d\u00a0h\u00a0%02d", minutes/60, minutes%60)
}

func (v *visit) when(at time.Time) string         { return instant(v.Org.Timezone, at, v.Org.Language) }
func (v *visit) date(day model.Date) string       { return day.Format(v.Org.Language) }
func (v *visit) euros(amount money.Amount) string { return amount.Euros(v.Org.Language) }
func (v *visit) label(code string) string         { return label(code, v.Org.Language) }

func (v *visit) moment(m model.Moment) string {
	if m.IsDate() {
		return v.date(model.Date(m))
	}
	return v.when(v.Org.Timezone.Begin(m))
}

func (v *visit) percent(number money.Decimal) string {
	if !number.IsSet() {
		return ""
	}
	return money.Format(number, v.Org.Language) + "%"
}

// dotted joins the parts that are present.
func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

var tones = map[string]string{
	"unassigned": "warn", "unpaid": "warn", "invoiceLate": "bad", "invoiceOpen": "warn", "invoiceRetained": "info", "invoiceSettled": "good", "awaitsStep": "warn", "moved": "info",
	"pending": "warn", "proposed": "warn", "recorded": "warn", "on_hold": "warn", "changed": "warn", "optional": "info", "alternative": "info",
	"finalized": "info", "sent": "info", "quoted": "info", "in_progress": "info", "owner": "info", "admin": "info",
	"confirmed": "good", "accepted": "good", "approved": "good", "won": "good", "completed": "good", "added": "good", "live": "good",
	"rejected": "bad", "cancelled": "bad", "lost": "bad", "removed": "bad", "revoked": "bad",
}

// labelled returns an amount after its label, or "" if it is absent.
func (v *visit) labelled(name string, amount money.Amount) string {
	if !amount.IsSet() {
		return ""
	}
	return v.label(name) + ": " + v.euros(amount)
}

// clockTime writes minutes for a narrow cell, such as 7:30.
func clockTime(minutes int) string {
	return strings.TrimSuffix(fmt.Sprintf("%d:%02d", minutes/60, minutes%60), ":00")
}

// shortDay writes a day of a known week, such as "Mon 4".
func (v *visit) shortDay(day model.Date) string {
	return v.label(string(day.Weekday())) + " " + strconv.Itoa(day.Time().Day())
}

// shortened cuts a text that would not fit a list of choices.
func shortened(text string) string {
	const most = 60
	if runes := []rune(strings.Join(strings.Fields(text), " ")); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return strings.TrimSpace(text)
}
