package sheet

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// numbering returns a line's article number as a path: "1.2." is "1.2", and chapters "1.0" and "Cap. 1" are "1".
// The parts a), b) of an article have none, since they belong to whatever is above them.
func numbering(line values) string {
	if ref := line["ref"]; !hasDigit(ref) && (line["kind"] == item || ref == strings.ToLower(ref)) {
		return ""
	}
	return imports.ArticleNumber(line["ref"])
}

func within(number, heading string) bool { return strings.HasPrefix(number, heading+".") }

func depth(number string) int { return strings.Count(number, ".") + 1 }

// unpriceHeadings makes headings of the numbered rows that look like items, but only
// stand over the items below them: with their unit, or with their sum as a price.
func (b *bill) unpriceHeadings() {
	for i, line := range slices.Backward(b.lines) {
		number := numbering(line.values)
		if number == "" || line.values["kind"] != item || b.has("kind") || line.measurements != nil {
			continue
		}
		var sum money.Decimal
		for _, below := range b.lines[i+1:] {
			if other := numbering(below.values); other != "" && !within(other, number) {
				break
			} else if other != "" || sum.IsSet() {
				sum = sum.Add(decimal(below.values["quantity"]).Mul(decimal(below.values["unitPrice"])))
			}
		}
		quantity, price := line.values["quantity"], line.written
		isSum := price.Sign() == 0 || price.Sub(sum).Abs().Cmp(price.Percent(money.Int(1))) <= 0
		if sum.IsSet() && isSum && (quantity == "" || (quantity == "1" && b.has("unit") && line.values["unit"] == "")) {
			for _, name := range []string{"kind", "quantity", "unit", "unitPrice", "unitCost"} {
				delete(line.values, name)
			}
			b.remarkAt(line.row, takenAsHeadings, "")
		}
	}
}

// outline decides which lines without a quantity are sections, and which are text.
func (b *bill) outline() {
	numbers, numberedHeadings := make([]string, len(b.lines)), false
	for i, line := range b.lines {
		numbers[i] = numbering(line.values)
		numberedHeadings = numberedHeadings || (numbers[i] != "" && line.values["kind"] != item)
	}
	// From the end, since a heading depends on what the lines after it turned out to be.
	levels := make([]int, len(b.lines))
	for i := len(b.lines) - 1; i >= 0; i-- {
		line := b.lines[i].values
		if line["kind"] != undecided {
			continue
		}
		line["kind"] = text
		if numbers[i] != "" {
			levels[i] = b.numberedLevel(i, numbers, levels)
		} else if i+1 < len(b.lines) && !b.lines[i].detailed && namesChapter(line["title"]) &&
			((!numberedHeadings && b.lines[i+1].values["kind"] != text) || opensChapter(numbers[:i], numbers[i+1])) {
			levels[i] = 1
		}
		if levels[i] > 0 {
			line["kind"], line["level"] = section, strconv.Itoa(levels[i])
		}
	}
	for i, line := range b.lines {
		if (numbers[i] != "" || (line.detailed && !b.has("kind"))) && line.values["kind"] == text {
			b.remarkAt(line.row, takenAsText, "")
		}
	}
}

// hasUnreadDetails reports whether the current row fills several unread columns with digits, and not just with subtotals.
func (b *bill) hasUnreadDetails() bool {
	unread := slices.DeleteFunc(slices.Clone(b.current.cells), func(c cell) bool { return c.inherited || !hasDigit(c.text) || b.fieldAt(int(c.column)) != "" })
	return len(unread) > 1 && slices.ContainsFunc(unread, func(c cell) bool { return !isFigure(c) })
}

// numberedLevel returns the level of a numbered heading, or 0 if it is no
// section. A section runs to the next one, so a heading 1.1 that is followed
// by an item 1.2 stays text: as a section it would count 1.2 in its subtotal.
func (b *bill) numberedLevel(at int, numbers []string, levels []int) int {
	heading, level := numbers[at], depth(numbers[at])
	if level > maxLevel {
		return 0
	}
	holds, nested := false, false
	for i := at + 1; i < len(numbers) && (levels[i] == 0 || levels[i] > level); i++ {
		isItem, inside := b.lines[i].values["kind"] == item, within(numbers[i], heading)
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
