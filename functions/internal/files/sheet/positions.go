package sheet

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
)

const (
	maxTitle   = 500
	maxRef     = 40
	maxLevel   = 4
	maxChapter = 120
	// undecided is the kind of a line without quantity, until outline has seen what follows it.
	undecided = ""
	item      = string(model.Item)
	section   = string(model.Section)
	text      = string(model.Text)
)

// readPositions reads a bill of quantities.
func (s *scan) readPositions() error {
	if !s.has("quantity") && !s.EmptyQuantity.IsSet() {
		// As an error of the header's row, it comes with the columns to choose from.
		s.problem("quantity", msgNoQuantityColumn)
		return nil
	}
	fields := s.fieldsOf()
	s.eachRow(func() { s.readPosition(fields) })
	if len(s.entries) > model.MaxPositions {
		return fault.New(fault.TooLarge, msgTooManyPositions.With(len(s.entries), model.MaxPositions))
	}
	s.outline()
	s.dropSpareRates()
	// A line is known by its place in this very bill, since another bill may well have one like it.
	whole := sha256.New()
	for _, line := range s.entries {
		whole.Write(codec.Encode(line.values))
	}
	bill := hex.EncodeToString(whole.Sum(nil)[:12])
	for i, line := range s.entries {
		line.values[importKey] = bill + "-" + strconv.Itoa(i)
	}
	return nil
}

func (s *scan) readPosition(fields []*field) {
	if s.cell("quantity").inherited {
		// The row continues the item above, whose quantity must count once.
		s.current = s.current.own()
	}
	kind, _ := s.field("kind").choose(s.cell("kind").text)
	measured, hasUnit := strings.ContainsAny(s.cell("quantity").text, digits), s.hasUnit()
	_, saysTotal := totalIn(s.current)
	_, titledTotal := totalIn(row{cells: []cell{s.cell("title")}})
	switch saysTotal = saysTotal && (!measured || s.isPlainTotal()); {
	case kind == "total", kind == undecided && saysTotal && !hasUnit:
		s.remark(skippedTotals)
		return
	case kind == undecided && (saysTotal || titledTotal) && measured && !strings.ContainsAny(s.cell("ref").text, digits):
		// It may sum the rows above, or be the only place where their quantity is given.
		s.problem("quantity", msgMeasuredTotal)
		return
	}
	line, ok := s.read(fields)
	if !ok || s.skipsEmpty(line) {
		return
	}
	settleTexts(line)
	if kind == undecided && (line["quantity"] != "" || line["unit"] != "" || line["unitPrice"] != "") {
		line["kind"] = item
	}
	if line["kind"] == item {
		s.settleItem(line)
	}
	s.keep(line)
}

// own drops the cells that a row has only from merged cells above.
func (r row) own() row {
	own := row{number: r.number}
	for _, c := range r.cells {
		if !c.inherited {
			own.cells = append(own.cells, c)
		}
	}
	return own
}

var numberedTitle = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?s)((?i:cap(?:[ií]tulo|\.)?|chapter) ?(?:\d+|[IVX]+)|\d+(?:\.\d+)*|[IVX]+|[A-Z])[-–—.:) ]+(\pL.*)$`)
})

func settleTexts(line values) {
	// A chapter that is merged across the table has its number and its name in the first column.
	if ref := line["ref"]; line["title"] == "" && line["description"] == "" && line["quantity"] == "" && (len(ref) > maxRef || !isNumbering(ref)) {
		delete(line, "ref")
		line["title"] = ref
		if parts := numberedTitle().FindStringSubmatch(ref); parts != nil {
			line["ref"], line["title"] = parts[1], parts[2]
		}
	}
	if utf8.RuneCountInString(line["title"]) > maxTitle {
		line["description"] = strings.TrimSpace(line["title"] + "\n" + line["description"])
		delete(line, "title")
	}
}

func isNumbering(ref string) bool { return len(ref) <= 3 || strings.Trim(ref, digits+". ") == "" }

func (s *scan) settleItem(line values) {
	if line["quantity"] == "" {
		if !s.EmptyQuantity.IsSet() {
			s.problem("quantity", msgEmptyQuantity)
		}
		s.remark(filledQuantities)
		line["quantity"] = s.EmptyQuantity.String()
	}
	if line["unitPrice"] == "" {
		s.remark(unpriced)
	}
}

// dropSpareRates clears a VAT rate that was filled down over headings too. Where
// an item has none, a heading's may be meant for it, and stays to be refused.
func (s *scan) dropSpareRates() {
	if slices.ContainsFunc(s.entries, func(line entry) bool { return line.values["kind"] == item && line.values["vatRate"] == "" }) {
		return
	}
	for _, line := range s.entries {
		if line.values["kind"] != item {
			delete(line.values, "vatRate")
		}
	}
}

// numbering returns a line's article number as a path: "1.2." is "1.2", and chapters "1.0" and "Cap. 1" are "1".
// The parts a), b) of an article have none, since they belong to whatever is above them.
func numbering(line values) string {
	if ref := line["ref"]; !strings.ContainsAny(ref, digits) && (line["kind"] == item || ref == strings.ToLower(ref)) {
		return ""
	}
	var parts []string
	for _, word := range search.Words(line["ref"]) {
		if word != "cap" && word != "capitulo" && word != "chapter" && word != "art" {
			parts = append(parts, strings.TrimLeft(word, "0"))
		}
	}
	return strings.TrimRight(strings.Join(parts, "."), ".")
}

func within(number, heading string) bool { return strings.HasPrefix(number, heading+".") }

func depth(number string) int { return strings.Count(number, ".") + 1 }

// outline decides which lines without a quantity are sections, and which are text.
func (s *scan) outline() {
	numbers, numberedHeadings := make([]string, len(s.entries)), false
	for i, line := range s.entries {
		numbers[i] = numbering(line.values)
		numberedHeadings = numberedHeadings || (numbers[i] != "" && line.values["kind"] != item)
	}
	// From the end, since a heading depends on what the lines after it turned out to be.
	levels := make([]int, len(s.entries))
	for i := len(s.entries) - 1; i >= 0; i-- {
		line := s.entries[i].values
		if line["kind"] != undecided {
			continue
		}
		line["kind"] = text
		if numbers[i] != "" {
			levels[i] = s.numberedLevel(i, numbers, levels)
		} else if i+1 < len(s.entries) && namesChapter(line["title"]) &&
			((!numberedHeadings && s.entries[i+1].values["kind"] != text) || opensChapter(numbers[:i], numbers[i+1])) {
			levels[i] = 1
		}
		if levels[i] > 0 {
			line["kind"], line["level"] = section, strconv.Itoa(levels[i])
		}
	}
	for i, line := range s.entries {
		if s.current.number = line.row; numbers[i] != "" && line.values["kind"] == text {
			s.remark(takenAsText)
		}
	}
}

// numberedLevel returns the level of a numbered heading, or 0 if it is no
// section. A section runs to the next one, so a heading 1.1 that is followed
// by an item 1.2 stays text: as a section it would count 1.2 in its subtotal.
func (s *scan) numberedLevel(at int, numbers []string, levels []int) int {
	heading, level := numbers[at], depth(numbers[at])
	if level > maxLevel {
		return 0
	}
	holds, nested := false, false
	for i := at + 1; i < len(numbers) && (levels[i] == 0 || levels[i] > level); i++ {
		isItem, inside := s.entries[i].values["kind"] == item, within(numbers[i], heading)
		// Chapters "A" or "II" may hold items that are numbered in another way.
		if isItem && numbers[i] != "" && !inside && (nested || level > 1 || follows(numbers[i], heading)) {
			return 0
		}
		holds, nested = holds || isItem, nested || inside
	}
	if holds || level == 1 {
		return level
	}
	return 0
}

// opensChapter reports whether the numbering jumps, as from 1.7 to 2.1, with no chapter's own number between.
func opensChapter(before []string, next string) bool {
	chapter, _, nested := strings.Cut(next, ".")
	if !nested {
		return false
	}
	for _, last := range slices.Backward(before) {
		if last != "" {
			return depth(last) > 1 && !within(last, chapter)
		}
	}
	return true
}

// follows reports whether number is the next after a heading's, in one flat list.
func follows(number, heading string) bool {
	n, err := strconv.Atoi(heading)
	return err == nil && number == strconv.Itoa(n+1)
}

func namesChapter(title string) bool {
	first, _, _ := strings.Cut(search.Plain(title), " ")
	isNote := first == "nota" || first == "notas" || first == "note" || first == "obs"
	return title != "" && utf8.RuneCountInString(title) <= maxChapter && !isNote && !strings.HasSuffix(title, ".")
}
