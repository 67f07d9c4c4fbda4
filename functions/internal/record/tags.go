package record

import (
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const archivedTag = "archived"

// Facet returns the tag of a field's value, or "" for no value.
func Facet[V ~string](field string, value V) string {
	if value == "" {
		return ""
	}
	return field + "=" + string(value)
}

// FacetEach returns the tag of each value.
func FacetEach[V ~string](field string, values []V) []string {
	tags := make([]string, len(values))
	for i, value := range values {
		tags[i] = Facet(field, value)
	}
	return tags
}

// tags returns all that the index finds a record by.
func (r *Kind[R]) tags(record R, zone model.Zone) []string {
	tags := Distinct(Present(optional(r.Facets, record)...))
	if record.Base().Archived {
		tags = append(tags, archivedTag)
	}
	if r.Days != nil {
		days := r.Days(record, zone)
		tags = slices.Concat(tags, weekTags(days), monthTags(days))
	}
	return append(tags, optional(r.Terms, record).Tags()...)
}

func weekTags(days model.Days) (tags []string) {
	for monday := days.First.Monday(); monday <= days.Last; monday = monday.AddDays(7) {
		tags = append(tags, Facet("week", monday))
	}
	return tags
}

func monthTags(days model.Days) (tags []string) {
	for first := days.First[:8] + "01"; first <= days.Last; first = first.AddDays(31)[:8] + "01" {
		tags = append(tags, Facet("month", first[:7]))
	}
	return tags
}

// DayTags returns tags of which every record in days has one, or nil if one query cannot name them all.
func DayTags(days model.Days) []string {
	if days.First == "" || days.Last == "" {
		return nil
	}
	// An instant may have fallen on the next day or the last when the firm had another zone.
	days = model.Days{First: days.First.AddDays(-1), Last: days.Last.AddDays(1)}
	switch span := days.First.DaysUntil(days.Last); {
	case span <= shortSpanDays:
		return weekTags(days)
	case span <= (store.MaxQueryTags-2)*30:
		return monthTags(days)
	default:
		return nil
	}
}

// shortSpanDays is the longest range of dates that narrows a list more than its other filters do.
const shortSpanDays = 45

// OneDay returns a date as a run of days.
func OneDay(date model.Date) model.Days { return model.Days{First: date, Last: date} }
