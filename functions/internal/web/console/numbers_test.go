package console

import (
	"testing"

	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

func TestHoursAreReadAsPeopleWriteThem(t *testing.T) {
	for typed, want := range map[string]int{
		"8": 480, "8h": 480, "7,5": 450, "7.25": 435, "7,5 H": 450, "7h30": 450, "7 h 30": 450, "0:45": 45, "24": 1440, "8,00": 480,
		"7.30": 0, "7,50": 0, "480": 0, "25": 0, "0": 0, "-1": 0, "7h60": 0, "7h3": 0, "oito": 0,
	} {
		minutes, ok := readHours(typed)
		assert.Equal(t, typed+" is taken", ok, want > 0)
		if ok {
			assert.Equal(t, typed, minutes, want)
		}
	}
}
