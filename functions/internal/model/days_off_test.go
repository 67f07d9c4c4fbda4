package model

import (
	"slices"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

func TestEaster(t *testing.T) {
	// The earliest and the latest that it can be, and the years of the rule's two exceptions.
	for _, sunday := range []Date{"1954-04-18", "1981-04-19", "2000-04-23", "2024-03-31", "2025-04-20", "2026-04-05", "2027-03-28", "2038-04-25", "2049-04-18", "2285-03-22"} {
		assert.Equal(t, "Easter", easter(sunday.Time().Year()), sunday)
	}
}

func TestTheNationalHolidaysOfAYear(t *testing.T) {
	holidays := slices.DeleteFunc(slices.Collect(Days{"2026-01-01", "2026-12-31"}.Each()), func(day Date) bool { return !day.IsNationalHoliday() })
	assert.Equal(t, "2026", holidays, []Date{
		"2026-01-01", "2026-04-03", "2026-04-05", "2026-04-25", "2026-05-01", "2026-06-04", "2026-06-10",
		"2026-08-15", "2026-10-05", "2026-11-01", "2026-12-01", "2026-12-08", "2026-12-25",
	})
}

func TestADayOffIsARealDay(t *testing.T) {
	for text, valid := range map[string]bool{"06-13": true, "02-29": true, "2027-08-16": true, "13-06": false, "2027-02-29": false, "6-13": false} {
		assert.Equal(t, text, new(DayOff).ReadInput(text) == nil, valid)
	}
}
