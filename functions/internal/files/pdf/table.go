package pdf

import (
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// table lays out the positions, in columns that are as wide as their contents.
type table struct {
	printer
	numbers     field
	description column
	figures     []field
}

func newTable(p printer) table {
	t := table{printer: p, figures: p.fields()}
	t.numbers = field{title: msgNumber, widest: 18, wraps: true, text: (*model.Line).PrintedNumber}
	t.numbers.column = column{textWidth.left, textWidth.left + t.numbers.fit(p)}
	edge := textWidth.right
	for i := range slices.Backward(t.figures) {
		t.figures[i].column = column{edge - t.figures[i].fit(p), edge}
		edge = t.figures[i].left - gutter
	}
	t.description = column{t.numbers.right + gutter, edge}
	return t
}

// blocks returns the heading, the lines, and a subtotal where each section ends.
func (t table) blocks() []block {
	lines := t.doc.Lines
	if len(lines) == 0 {
		return nil
	}
	heading := t.heading()
	blocks := []block{{strips: heading, tied: true}}
	var open []*model.Line
	// Sections at the start of open have an item; the rest have nothing to sum.
	withItems := 0
	closeDownTo := func(level int) {
		for ; len(open) > 0 && open[len(open)-1].Level >= level; open = open[:len(open)-1] {
			if withItems == len(open) {
				withItems--
				blocks[len(blocks)-1].tied = true
				blocks = append(blocks, block{strips: t.subtotal(open[len(open)-1]), heading: heading})
			}
		}
	}
	for i := range lines {
		switch line := &lines[i]; line.Kind {
		case model.Section:
			closeDownTo(line.Level)
			open = append(open, line)
			blocks = append(blocks, block{strips: t.section(line, len(open)), tied: true, heading: heading})
		case model.Text:
			blocks = append(blocks, block{strips: t.remark(line), heading: heading})
		default:
			withItems = len(open)
			blocks = append(blocks, block{strips: t.item(line), heading: heading})
		}
	}
	closeDownTo(0)
	blocks[len(blocks)-1].tied = false
	return blocks
}

func (t table) heading() strips {
	titles := []strips{t.numbers.set(columnTitle, t.say(msgNumber)), t.description.prose(columnTitle, t.say(msgDescription))}
	for _, f := range t.figures {
		titles = append(titles, f.set(columnTitle, t.say(f.title)))
	}
	return beside(titles...).padded(1.5).on(fullWidth, navy)
}

// wide is the description's column for a line that has no figures.
func (t table) wide() column { return column{t.description.left, textWidth.right} }

func (t table) section(line *model.Line, depth int) strips {
	title := style{cell.size, true, navy}
	words := stack(t.wide().prose(title, line.Title), t.wide().prose(detail, line.Description), t.modeTag(line))
	row := beside(t.numbers.set(title, line.PrintedNumber()), words).padded(1.5)
	switch {
	case !line.Counted():
		return row.on(fullWidth, cream)
	case depth == 1:
		return row.on(fullWidth, mist)
	default:
		return stack(row, fullWidth.rule(0.15, hair))
	}
}

func (t table) subtotal(section *model.Line) strips {
	s, amounts := style{cell.size, true, navy}, t.figures[len(t.figures)-1]
	labels := column{t.description.left, amounts.left - gutter}
	label := t.say(msgSubtotal.With(joined(" · ", section.PrintedNumber(), section.Label())))
	return stack(space(1.3), beside(labels.figure(s, s.clip(label, labels.width())), amounts.figure(s, t.amount(section))), space(3))
}

func (t table) remark(line *model.Line) strips {
	words := stack(t.wide().prose(cell, line.Title), t.wide().prose(detail, line.Description))
	return t.row(line, beside(t.numbers.set(cell.in(grey), line.Ref), words))
}

func (t table) item(line *model.Line) strips {
	words := t.description.prose(cell, line.Label())
	if line.Title != "" {
		words = stack(words, t.description.prose(detail, line.Description))
	}
	cells := []strips{t.numbers.set(cell.in(grey), line.PrintedNumber()), stack(words, t.measurements(line), t.modeTag(line))}
	for _, f := range t.figures {
		cells = append(cells, f.set(cell, f.text(line)))
	}
	return t.row(line, beside(cells...))
}

// row rules a line off, and tints one that is outside the total.
func (t table) row(line *model.Line, content strips) strips {
	content = content.padded(1.2)
	if !line.Counted() {
		content = content.on(fullWidth, cream)
	}
	return stack(content, fullWidth.rule(0.15, hair))
}

func (t table) modeTag(line *model.Line) strips {
	switch line.Effective {
	case model.Optional:
		return t.description.prose(caption.in(ochre), t.say(msgOptional))
	case model.Alternative:
		return t.description.prose(caption.in(ochre), t.say(msgAlternative))
	default:
		return nil
	}
}

// measurements shows how a quantity was found, a row to a line: "Wall: 2 × 3,2 × 2,6 = 16,64".
func (t table) measurements(line *model.Line) (rows strips) {
	for _, m := range line.Measurements {
		var factors []string
		for _, factor := range []money.Decimal{m.Count, m.Length, m.Width, m.Height} {
			if factor.IsSet() {
				factors = append(factors, t.number(factor))
			}
		}
		sum := strings.Join(factors, " × ")
		if len(factors) > 1 {
			sum += " = " + t.number(m.Value().Round(3))
		}
		rows = append(rows, column{t.description.left + gutter, t.description.right}.prose(style{7.5, false, grey}, joined(": ", m.Label, sum))...)
	}
	return rows
}
