package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/search"
)

var hoursLayout = layout{
	label: "member", labels: []string{"firstName", "email", "hours", "minutes", "start"}, core: []string{"date", "start"}, read: (*scan).readHours,
	arrange: func(h *header) {
		if h.has("lastName") && !h.has("firstName") && h.says("member").has("name") && h.ranks["member"] != chosenRank {
			h.assign("firstName", 0, h.column("member"))
		}
		if h.has("firstName") && h.says("member").has("id") {
			h.drop("member")
		}
		// A total has the overtime in it.
		if h.says("hours").has("total") {
			h.drop("overtime")
		}
		for _, name := range []string{"start", "end"} {
			if clocks := slices.DeleteFunc(slices.Clone(h.columns[name]), func(column int) bool { return meaningOf(h.titles.at(column).text).has("date") }); len(clocks) > 0 {
				h.columns[name] = clocks
			}
		}
	},
	fields: []field{
		// "Employee?" with Yes and No is no name.
		{name: "member", headers: "=member / =name =person / =member+id", beside: "name full", holds: func(c cell) bool { return isWords(c) && !isYesOrNo(c) }},
		{name: "firstName", headers: "=first+name"},
		{name: "lastName", headers: "=last+name =surname", beside: "name"},
		{name: "email", headers: "=email", beside: "member address", holds: isEmail},
		{name: "date", valueType: asDate, headers: "date / / =day", beside: "start service worked day"},
		{name: "hours", valueType: asHours, headers: "hour+total duration+total / hour duration / hour+decimal duration+decimal time+decimal / =time", beside: "total number worked service hour time"},
		{name: "overtime", valueType: asHours, headers: "=overtime", beside: "hour"},
		{name: "minutes", valueType: asMinutes, headers: "minute", beside: "total duration time worked"},
		{name: "start", valueType: asClock, headers: "start / start+date", beside: "hour time shift", several: true, holds: isClock},
		{name: "end", valueType: asClock, headers: "end / end+date", beside: "hour time shift", several: true, holds: isClock},
		{name: "breakMinutes", valueType: asMinutes, headers: "break", beside: "minute duration time"},
		{name: "project", valueType: asCode, headers: "=project / =project+id =project+code", beside: "name"},
		{name: "kind", valueType: asChoice, headers: "=kind =type", choices: []string{"work trabalho trabajo", "travel deslocacao viagem desplazamiento"}},
		{name: "note", headers: "=note", beside: "service task"},
		{name: "description", headers: "=description / =detail", beside: "service task note"},
		{name: "task", headers: "=task", beside: "name"},
	},
}

// noProject is what time trackers write where an entry has none.
var noProject = []string{"no project", "without project", "sem projeto", "sin proyecto"}

// absences are what timesheets have in place of hours.
var absences = []string{"f", "falta", "faltou", "ferias", "folga", "feriado", "baixa", "vacaciones", "baja", "absent", "holiday", "sick", "off"}

func isYesOrNo(c cell) bool {
	return len(c.text) <= 5 && slices.Contains([]string{"yes", "no", "sim", "nao", "si", "true", "false"}, search.Plain(c.text))
}

func (s *scan) readHours() error {
	if !s.has("date") && !s.has("start") {
		if hasDayColumns(&table{rows: []row{s.titles}}) {
			return refusal(msgDayColumns)
		}
		s.problem("date", msgNoDateColumn)
		return nil
	}
	if !s.has("hours") && !s.has("minutes") && !s.has("start") {
		s.problem("hours", msgNoHoursColumn)
		return nil
	}
	seen := occurrences{}
	clocked := slices.ContainsFunc(sample(s.body, s.column("hours")), func(c cell) bool { _, ok := clockSeconds(c); return ok && c.kind == textCell })
	decimals := sync.OnceValue(s.provesDecimalHours)
	s.eachRow(func() {
		if _, isTotal := totalIn(s.current.cells...); s.isPageNumber() || (isTotal && !hasDigit(s.cell("date").text+s.cell("start").text)) {
			s.skipFooter()
			return
		}
		if slices.Contains(absences, choiceKey(excerpt(s.cell("hours").text))) {
			s.remark(skippedIdle)
			return
		}
		if length := s.cell("hours").text; looksLikeMinutes(length) && (clocked || (s.cell("hours").kind == textCell && !decimals())) {
			s.problem("hours", msgDecimalOrClock.With(excerpt(length)))
			return
		}
		entry, ok := s.read()
		if !ok || !s.settleDay(entry) || !s.joinShifts(entry) || !s.settleTimes(entry) {
			return
		}
		move := func(to string, from ...string) {
			var parts []string
			for _, name := range from {
				parts = append(parts, entry[name])
				delete(entry, name)
			}
			if value := cmp.Or(entry[to], strings.TrimSpace(strings.Join(parts, " "))); value != "" {
				entry[to] = value
			}
		}
		if project := entry["project"]; noValue(project) || slices.Contains(noProject, search.Plain(project)) {
			delete(entry, "project")
		}
		move("member", "firstName", "lastName")
		move("memberEmail", "email")
		if done, note := entry["description"], entry["note"]; done != "" && note != "" && done != note {
			entry["note"] = done + "; " + note
		}
		move("note", "description")
		move("note", "task")
		who := search.Plain(cmp.Or(entry["member"], entry["memberEmail"]))
		if who == "" && (s.has("member") || s.has("firstName") || s.has("email")) {
			s.problem("member", msgNoMember)
			return
		}
		// The note is left out, so that a timesheet with a typo mended books nothing twice.
		entry[rowKey] = seen.key(who, entry["date"], entry["minutes"], entry["start"], entry["end"], search.Plain(entry["project"]), entry["kind"])
		s.keep(entry, who+"\n"+entry["date"])
	})
	// In a sheet that a person filled in, an overlap is a slip, and is refused.
	if s.isTrackers() {
		s.partTimers()
	}
	return nil
}

// looksLikeMinutes reports whether a number's decimals could be minutes, as in 7,30. Nobody means that by 7,25 or 7,50.
func looksLikeMinutes(number string) bool {
	_, decimals, _ := strings.Cut(strings.Replace(number, ",", ".", 1), ".")
	return slices.Contains([]string{"10", "15", "20", "30", "40", "45"}, decimals)
}

// provesDecimalHours reports whether the hours' header, or one such as 7,5 or 1,33, shows that their decimals are no minutes.
func (s *scan) provesDecimalHours() bool {
	return s.says("hours").has("decimal") || slices.ContainsFunc(s.body, func(r row) bool {
		length := r.at(s.column("hours")).text
		_, decimals, _ := strings.Cut(strings.Replace(length, ",", ".", 1), ".")
		_, isTotal := totalIn(r.cells...)
		return whole(decimals) > 0 && !looksLikeMinutes(length) && !isTotal
	})
}

var dayTitle = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\pL+\.? )?[0-3]?\d(?:[/-]\w{1,3})?$`) })

// hasDayColumns reports whether a table is a grid, with dates in its header.
func hasDayColumns(t *table) bool {
	return slices.ContainsFunc(t.rows[:min(len(t.rows), maxTitleRows)], func(r row) bool {
		return slices.ContainsFunc(r.cells, isKnown) && len(slices.DeleteFunc(slices.Clone(r.cells), func(c cell) bool { return !hasDay(c) && !dayTitle().MatchString(c.text) })) > 2
	})
}

// settleDay takes the date from the start, where that has both.
func (s *scan) settleDay(entry values) bool {
	if start := s.cell("start"); entry["date"] == "" && hasDay(start) {
		date, problem := s.date(start)
		if entry["date"] = date; problem != nil {
			s.problem("start", problem)
			return false
		}
	}
	return true
}

// joinShifts makes one entry of a morning's and an afternoon's clock times, with what lies between them as its break.
func (s *scan) joinShifts(entry values) bool {
	starts, ends := s.columns["start"], s.columns["end"]
	if len(starts) < 2 && len(ends) < 2 {
		return true
	}
	var times []int
	for _, column := range slices.Sorted(slices.Values(slices.Concat(starts, ends))) {
		seconds, problem := clock(s.current.at(column))
		if seconds != "" && slices.Contains(starts, column) != (len(times)%2 == 0) {
			problem = msgUnpairedClock
		}
		if problem != nil {
			s.problem(s.fieldAt(column), problem)
			return false
		}
		if seconds != "" {
			times = append(times, whole(seconds))
		}
	}
	if len(times)%2 == 1 {
		s.problem("end", msgUnpairedClock)
		return false
	}
	if len(times) > 2 {
		between := 0
		for i := 2; i < len(times); i += 2 {
			between += (times[i] - times[i-1] + secondsPerDay) % secondsPerDay
		}
		// A column of breaks beside them most likely states the same one.
		entry["end"], entry["breakMinutes"] = strconv.Itoa(times[len(times)-1]), strconv.Itoa(max(between, whole(entry["breakMinutes"])))
	}
	return true
}

// longestEntry is in minutes: the day on which the clocks go back.
const longestEntry = 25 * 60

// settleTimes turns a row's seconds into minutes and clock times that agree with each other.
func (s *scan) settleTimes(entry values) bool {
	if entry["hours"] != "" && entry["minutes"] != "" && toMinutes(whole(entry["hours"])) != toMinutes(whole(entry["minutes"])) {
		s.problem("minutes", msgHoursAndMinutes)
		return false
	}
	stated := cmp.Or(entry["hours"], entry["minutes"])
	// Clock times alone have the overtime in them.
	if extra := entry["overtime"]; extra != "" && (stated != "" || entry["start"] == "") {
		stated = strconv.Itoa(whole(stated) + whole(extra))
	}
	delete(entry, "overtime")
	minutes, start, end := toMinutes(whole(stated)), whole(entry["start"]), whole(entry["end"])
	if minutes > longestEntry {
		s.problem("minutes", msgOverADay.With(minutes/60))
		return false
	}
	delete(entry, "hours")
	set := func(name string, value int, given bool) {
		if entry[name] = strconv.Itoa(value); !given {
			delete(entry, name)
		}
	}
	pause := toMinutes(whole(entry["breakMinutes"]))
	set("minutes", minutes, stated != "")
	set("breakMinutes", pause, entry["breakMinutes"] != "")
	timed := entry["start"] != "" && entry["end"] != ""
	span := toMinutes((end - start + secondsPerDay) % secondsPerDay)
	if (minutes == 0 && !timed && (stated != "" || entry["start"]+entry["end"] == "")) || (timed && span == 0 && minutes == 0) {
		s.remark(skippedIdle)
		return false
	}
	from, to := start/60, end/60
	switch gap := span - pause - minutes; {
	case !timed && minutes > 0:
		// A start alone places nothing.
		delete(entry, "start")
		delete(entry, "end")
		return true
	case !timed:
	case gap > 1 && minutes > 0 && !s.has("breakMinutes"):
		s.remark(takenAsBreak)
		set("breakMinutes", (to-from+minutesPerDay)%minutesPerDay-minutes, true)
	case stated == "" || minutes == 0 || (gap >= -1 && gap <= 1):
		// Seconds, or hours in decimals, can put the clocks a minute off the length, which is what gets paid.
		worked := cmp.Or(minutes, span-pause)
		switch off := (to-from+minutesPerDay)%minutesPerDay - pause - worked; {
		case off == 0:
		case off == 1 && start%60 > 0:
			from++
		case start%60 > 0 || end%60 > 0:
			// Stretched, it could overlap the next entry.
			set("minutes", worked, true)
			delete(entry, "start")
			delete(entry, "end")
			delete(entry, "breakMinutes")
			return true
		default:
			delete(entry, "minutes")
		}
	}
	for name, minute := range map[string]int{"start": from, "end": to} {
		if entry[name] != "" {
			entry[name] = fmt.Sprintf("%02d:%02d", minute/60%24, minute%60)
		}
	}
	return true
}

func toMinutes(seconds int) int { return (seconds + 30) / 60 }
