package record

import (
	"github.com/aedifica/aedifica/functions/internal/model"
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
func (r *Kind[R]) tags(record R) []string {
	tags := Distinct(Present(optional(r.Facets, record)...))
	if record.Base().Archived {
		tags = append(tags, archivedTag)
	}
	if r.Days != nil {
		tags = append(tags, tagsOfDays(AnyZone(func(zone model.Zone) model.Days { return r.Days(record, zone) }))...)
	}
	return tags
}

// AnyZone returns the days that something touches in any zone. An instant's day
// changes with the firm's zone, and what is derived from a record must not.
func AnyZone(daysIn func(model.Zone) model.Days) model.Days {
	const furthestWest, furthestEast = "Etc/GMT+12", "Etc/GMT-14"
	return model.Days{First: daysIn(furthestWest).First, Last: daysIn(furthestEast).Last}
}

// The first of these years shares its tag with all before it, and the last with
// all after it, so that a period with an open end takes few tags.
const firstYear, lastYear = "2010", "2049"

func yearTag(day model.Date) string { return Facet("year", min(max(day[:4], firstYear), lastYear)) }

func weekTags(days model.Days) (tags []string) {
	for monday := days.First.Monday(); monday <= days.Last; monday = monday.AddDays(7) {
		tags = append(tags, Facet("week", monday))
	}
	return tags
}

// tagsOfDays returns the tags of the weeks, months and years that a record touches.
func tagsOfDays(days model.Days) []string {
	tags := weekTags(days)
	for month := range days.Months() {
		tags = append(tags, Facet("month", month.First.Month()), yearTag(month.First))
	}
	return Distinct(tags)
}

// DayTags returns tags of which every record in days has one: whole years, then
// whole months, then the weeks of what is left. Few other records have any.
func DayTags(days model.Days) (tags []string) {
	// An open end takes in a whole year beyond the first or the last, and so the tag that those share.
	const twoYears = 731
	if days.First == "" {
		days.First = min(firstYear+"-01-01", days.Last).AddDays(-twoYears)
	}
	if days.Last == "" {
		days.Last = max(lastYear+"-12-31", days.First).AddDays(twoYears)
	}
	for year := range days.Years() {
		if days.Covers(year) {
			tags = append(tags, yearTag(year.First))
			continue
		}
		for month := range days.Within(year).Months() {
			if days.Covers(month) {
				tags = append(tags, Facet("month", month.First.Month()))
			} else {
				tags = append(tags, weekTags(days.Within(month))...)
			}
		}
	}
	return Distinct(tags)
}

// OneDay returns a date as a run of days.
func OneDay(date model.Date) model.Days { return model.Days{First: date, Last: date} }
