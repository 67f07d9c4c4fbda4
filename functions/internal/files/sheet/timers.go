package sheet

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// timer is an entry with clock times.
type timer struct {
	*entry
	who      string
	from, to time.Time
}

// isTrackers reports whether a time tracker wrote the file: it counts seconds, or says on which day each entry ends.
func (s *scan) isTrackers() bool {
	countsSeconds := func(c cell) bool { seconds, ok := clockSeconds(c); return ok && seconds%60 != 0 }
	endsOn := func(title cell) bool { said := meaningOf(title.text); return said.has("end") && said.has("date") }
	return slices.ContainsFunc(s.titles.cells, endsOn) || slices.ContainsFunc(sample(s.body, s.column("hours")), countsSeconds)
}

// partTimers takes the clock times off the entries that overlap, which a tracker allows and a timesheet does not.
// An entry that only repeats another is left out.
func (s *scan) partTimers() {
	var timers []timer
	for i := range s.entries {
		read := s.entries[i].values()
		from, noStart := time.Parse(time.DateOnly+"15:04", read["date"]+read["start"])
		if noStart == nil && read["minutes"] != "" {
			span := time.Duration(whole(read["minutes"])+whole(read["breakMinutes"])) * time.Minute
			timers = append(timers, timer{&s.entries[i], read["member"] + "\n" + read["memberEmail"], from, from.Add(span)})
		}
	}
	slices.SortStableFunc(timers, func(a, b timer) int {
		return cmp.Or(cmp.Compare(a.who, b.who), a.from.Compare(b.from), a.to.Compare(b.to))
	})
	found := map[int]*remark{}
	// longest is the timer so far that ends last.
	var longest timer
	for i, next := range timers {
		switch overlaps := next.who == longest.who && next.from.Before(longest.to); {
		case overlaps && maps.Equal(next.shown(), timers[i-1].shown()):
			found[next.row] = skippedRepeats
		case overlaps:
			found[next.row], found[longest.row] = droppedClocks, droppedClocks
		}
		if next.who != longest.who || next.to.After(longest.to) {
			longest = next
		}
	}
	for i, e := range s.entries {
		if about := found[e.row]; about != nil {
			read := e.values()
			maps.DeleteFunc(read, func(name, _ string) bool { return name == "start" || name == "end" || name == "breakMinutes" })
			s.entries[i].pairs = newEntry(e.row, read).pairs
			s.remarkAt(e.row, about, "")
		}
	}
	s.entries = slices.DeleteFunc(s.entries, func(e entry) bool { return found[e.row] == skippedRepeats })
}
