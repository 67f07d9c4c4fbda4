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
	// cell and titles are smaller in an auto, which has four columns of quantities.
	cell, titles style
	numbers      field
	description  column
	figures      []field
}

func newTable(p printer) table {
	t, gap := table{printer: p, cell: cell, titles: columnTitle, figures: p.fields()}, gutter
	if p.hasQuantities() {
		t.cell.size, t.titles.size, gap = 7.5, 6.8, 2.2
	}
	t.numbers = field{title: msgNumber, widest: 18, wraps: true, text: p.numberOf}
	t.numbers.column = column{textWidth.left, textWidth.left + t.numbers.fit(t)}
	edge := textWidth.right
	for i := range slices.Backward(t.figures) {
		t.figures[i].column = column{edge - t.figures[i].fit(t), edge}
		edge = t.figures[i].left - gap
	}
	t.description = column{t.numbers.right + gap, edge}
	return t
}

// stacked reports whether an auto's figures leave so little room that each description needs a line above them.
func (t table) stacked() bool {
	return t.hasQuantities() && t.description.width() < narrowestDescription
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
			if withItems != len(open) {
				continue
			}
			if withItems--; !listsDropped(open[len(open)-1]) {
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
	var figures []strips
	for _, f := range t.figures {
		figures = append(figures, f.set(t.titles, t.say(f.title)))
	}
	words := beside(t.numbers.set(t.titles, t.say(msgNumber)), t.words().prose(t.titles, t.say(msgDescription)))
	return t.arrange(words, figures).padded(1.5).on(fullWidth, navy)
}

// words is the column of an item's description.
func (t table) words() column {
	if t.stacked() {
		return t.wide()
	}
	return t.description
}

func (t table) arrange(words strips, figures []strips) strips {
	if t.stacked() {
		return stack(words, beside(figures...))
	}
	return beside(words, beside(figures...))
}

// wide is the description's column for a line that has no figures.
func (t table) wide() column { return column{t.description.left, textWidth.right} }

func (t table) section(line *model.Line, depth int) strips {
	title := style{t.cell.size, true, navy}
	words := stack(t.wide().prose(title, line.Title), t.wide().prose(detail, line.Description), t.modeTag(line))
	row := beside(t.numbers.set(title, t.numberOf(line)), words).padded(1.5)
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
	s, amounts := style{t.cell.size, true, navy}, t.figures[len(t.figures)-1]
	labels := column{t.description.left, amounts.left - gutter}
	label := t.say(msgSubtotal.With(joined(" · ", t.numberOf(section), section.Label())))
	return stack(space(1.3), beside(labels.figure(s, s.clip(label, labels.width())), amounts.figure(s, t.amount(section))), space(3))
}

func (t table) remark(line *model.Line) strips {
	words := stack(t.wide().prose(t.cell, line.Title), t.wide().prose(detail, line.Description))
	return t.row(line, beside(t.numbers.set(t.cell.in(grey), line.Ref), words))
}

func (t table) item(line *model.Line) strips {
	small := style{t.cell.size - 0.5, false, grey}
	words := t.words().prose(t.cell, line.Label())
	if line.Title != "" {
		words = stack(words, t.words().prose(small, line.Description))
	}
	if line.Overrun.Sign() != 0 {
		words = stack(words, t.words().prose(small.in(ochre), t.say(msgOverrun.With(joined(" ", t.number(line.Overrun), line.Unit)))))
	}
	var figures []strips
	for _, f := range t.figures {
		figures = append(figures, f.set(style{t.cell.size, f.bold, ink}, f.text(line)))
	}
	return t.row(line, t.arrange(beside(t.numbers.set(t.cell.in(grey), t.numberOf(line)), stack(words, t.measurements(line), t.modeTag(line))), figures))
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
		rows = append(rows, column{t.words().left + gutter, t.words().right}.prose(style{7.5, false, grey}, joined(": ", m.Label, sum))...)
	}
	return rows
}
