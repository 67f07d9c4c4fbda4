package sheet

import (
	"maps"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// importKey is the field by which import_rows knows a row that it has had before.
const importKey = "importKey"

// occurrences gives each row a key made of what identifies it, and of how many such rows came before.
type occurrences map[string]int

func (o occurrences) key(identity ...string) string {
	hash := codec.Hash(strings.Join(identity, "\x00"))[:24]
	o[hash]++
	return hash + "-" + strconv.Itoa(o[hash])
}

// totalQualifier is what may follow the word in a total's label. A product or a firm may be called "Total Quartz".
var totalQualifier = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:$|\d+$|(?:geral|final|d[aeo]s?|of|for|cap|capitulo|chapter|familia|horas|hours)\b)`)
})

func (s *scan) isPlainTotal() bool {
	rest, found := totalIn(s.current)
	return found && totalQualifier().MatchString(rest)
}

// isTotalOf reports whether the row is a subtotal, or "Total" with the name of a category.
func (s *scan) isTotalOf(category string) bool {
	rest, found := totalIn(s.current)
	return found && (rest == search.Plain(category) || strings.HasPrefix(search.Plain(s.cell("name").text), "sub"))
}

// hasUnit passes over a sum that has slipped into the column of units.
func (s *scan) hasUnit() bool { return strings.Trim(s.cell("unit").text, digits+".,€ ") != "" }

func (s *scan) readCatalog() {
	var (
		fields = s.fieldsOf()
		seen   = occurrences{}
		byCode = map[string]entry{}
		// chapter is the last heading, and category the last item's.
		chapter, category string
	)
	s.eachRow(func() {
		coded := s.cell("code").text != "" && s.cell("name").text != ""
		if !coded && !s.hasUnit() && (s.isPlainTotal() || s.isTotalOf(category)) {
			s.remark(skippedTotals)
			return
		}
		if only := s.current.cells[0]; len(s.current.cells) == 1 && s.headsItems(only) {
			s.remark(takenAsChapters)
			chapter = only.text
			return
		}
		item, ok := s.read(fields)
		if !ok || s.skipsEmpty(item) {
			return
		}
		if chapter != "" && !s.has("category") {
			item["category"] = chapter
		}
		code := strings.ToLower(item["code"])
		switch first, again := byCode[code]; {
		case code == "":
			item[importKey] = seen.key(item["name"], item["unit"], item["description"], item["supplierId"])
		case again && maps.Equal(first.values, item):
			s.remark(skippedRepeats)
			return
		case again:
			s.problem("code", msgCodeTwice.With(excerpt(item["code"]), first.row))
			return
		}
		if item["unitPrice"] == "" && item["unitCost"] == "" {
			s.remark(unpriced)
		}
		byCode[code], category = s.keep(item), item["category"]
	})
}

// headsItems reports whether a price list's lone cell is a chapter, and not an item with all else left blank.
func (s *scan) headsItems(only cell) bool {
	switch s.fieldAt(int(only.column)) {
	case "name":
		return s.has("code") || s.has("unit")
	case "code":
		return strings.Contains(only.text, " ") || !strings.ContainsAny(only.text, digits)
	}
	return only.kind == textCell && only.column == 0
}

// skipsEmpty passes over a row whose cells are all in columns that are not read.
func (s *scan) skipsEmpty(read values) bool {
	if len(read) == 0 {
		s.remark(skippedOthers)
	}
	return len(read) == 0
}

func (s *scan) readContacts() {
	fields, seen := s.fieldsOf(), occurrences{}
	s.eachRow(func() {
		if len(s.current.cells) <= 2 && !strings.Contains(s.cell("email").text, "@") && s.isPlainTotal() {
			s.remark(skippedTotals)
			return
		}
		contact, ok := s.read(fields)
		if !ok || s.skipsEmpty(contact) {
			return
		}
		for _, name := range []string{"phone", "mobile", "email", "nif"} {
			// Programs that take these for numbers write 912345678.0.
			if contact[name] = strings.TrimSuffix(contact[name], ".0"); noValue(contact[name]) {
				delete(contact, name)
			}
		}
		// A contact has one phone field, which takes both numbers.
		if mobile := contact["mobile"]; mobile != "" && mobile != contact["phone"] {
			contact["phone"] = strings.TrimPrefix(contact["phone"]+" / "+mobile, " / ")
		}
		delete(contact, "mobile")
		// A name alone is no identity: two people may share it.
		identity := string(codec.Encode(contact))
		for _, name := range []string{"phone", "email", "nif"} {
			if contact[name] != "" {
				identity = search.Plain(contact["name"]) + "\n" + strings.Join(search.Words(contact[name]), "")
			}
		}
		contact[importKey] = seen.key(identity)
		s.keep(contact)
	})
}

func (s *scan) readHours() {
	fields, seen := s.fieldsOf(), occurrences{}
	s.eachRow(func() {
		if _, isTotal := totalIn(s.current); isTotal && !strings.ContainsAny(s.cell("date").text, digits) {
			s.remark(skippedTotals)
			return
		}
		entry, ok := s.read(fields)
		if !ok || s.skipsEmpty(entry) {
			return
		}
		if hours := entry["hours"]; hours != "" {
			if minutes := entry["minutes"]; minutes != "" && minutes != hours {
				s.problem("minutes", msgHoursAndMinutes)
				return
			}
			entry["minutes"] = hours
			delete(entry, "hours")
		}
		if entry["start"] == "" && entry["end"] == "" && (entry["minutes"] == "" || entry["minutes"] == "0") {
			s.remark(skippedIdle)
			return
		}
		// The note is left out, so that a timesheet with a typo mended books nothing twice.
		entry[importKey] = seen.key(search.Plain(entry["member"]), entry["date"], entry["minutes"], entry["start"], entry["end"], search.Plain(entry["project"]), entry["kind"])
		s.keep(entry)
	})
}
