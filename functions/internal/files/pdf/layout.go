package pdf

import (
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/files/typeface"
)

// An A4 page.
const (
	pageWidth  = 210.0
	pageHeight = 297.0
	margin     = 16.0
	// inset keeps text off the edge of a band of colour.
	inset = 2.0
)

// column is a stretch of the page's width.
type column struct{ left, right float64 }

var (
	fullWidth = column{margin, pageWidth - margin}
	textWidth = fullWidth.inner()
)

func (c column) width() float64 { return c.right - c.left }

func (c column) inner() column { return column{c.left + inset, c.right - inset} }

// span is printable text that starts at x.
type span struct {
	x     float64
	text  string
	style style
}

// band is colour behind a strip.
type band struct {
	column
	colour colour
}

// strip is one line across the page: the unit that a page break never cuts.
type strip struct {
	height float64
	spans  []span
	bands  []band
}

// strips run down the page.
type strips []strip

func space(height float64) strips { return strips{{height: height}} }

func (c column) rule(thickness float64, colour colour) strips {
	return strips{{height: thickness, bands: []band{{c, colour}}}}
}

// prose wraps text in the column.
func (c column) prose(s style, text string) strips {
	lines := s.wrap(text, c.width())
	out := make(strips, len(lines))
	for i, line := range lines {
		out[i] = strip{height: s.leading(), spans: []span{{c.left, line, s}}}
	}
	return out
}

// figure sets text against the column's right edge. A number must not wrap, so one that is too wide shrinks.
func (c column) figure(s style, text string) strips {
	if text == "" {
		return nil
	}
	text = strings.ReplaceAll(typeface.Printable(text), "\n", " ")
	height, width := s.leading(), s.width(text)
	if width > c.width() {
		s.size, width = s.size*c.width()/width, c.width()
	}
	return strips{{height: height, spans: []span{{c.right - width, text, s}}}}
}

// labelled is a figure with its label, which takes the room that the figure leaves.
func (c column) labelled(s style, label, figure string) strips {
	room := column{c.left, c.right - min(s.width(figure), c.width()/2)}
	return beside(column{room.left, room.right - inset}.prose(s, label), column{room.right, c.right}.figure(s, figure))
}

func stack(parts ...strips) strips { return slices.Concat(parts...) }

// beside sets columns side by side, line against line.
func beside(parts ...strips) (out strips) {
	for _, part := range parts {
		for i, line := range part {
			if i == len(out) {
				out = append(out, strip{})
			}
			out[i].height = max(out[i].height, line.height)
			out[i].spans = append(out[i].spans, line.spans...)
			out[i].bands = append(out[i].bands, line.bands...)
		}
	}
	return out
}

func (s strips) padded(by float64) strips { return stack(space(by), s, space(by)) }

// on puts a band of colour behind every strip.
func (s strips) on(c column, colour colour) strips {
	for i := range s {
		s[i].bands = slices.Insert(s[i].bands, 0, band{c, colour})
	}
	return s
}

func (s strips) height() (sum float64) {
	for _, line := range s {
		sum += line.height
	}
	return sum
}

// block is strips that stay on one page, unless they are long.
type block struct {
	strips strips
	// tied keeps the block on the page where the next one starts.
	tied bool
	// heading opens each page that the block starts or runs on to.
	heading strips
}

const (
	// longestKept is the most that moves whole to the next page, and so the largest gap that a break leaves.
	longestKept = 75.0
	// shortestStart is the least of a longer block that may end a page.
	shortestStart = 18.0
)

// roomFor returns what must be left on the page for the first block to start there.
func roomFor(blocks []block) (room float64) {
	for _, b := range blocks {
		height := b.strips.height()
		if room+height > longestKept {
			return room + shortestStart
		}
		if room += height; !b.tied {
			break
		}
	}
	return room
}

// paginate fills pages of the given height. Each one after the first opens with masthead.
func paginate(blocks []block, masthead strips, height float64) []strips {
	pages, left := []strips{nil}, height
	add := func(lines ...strip) {
		pages[len(pages)-1] = append(pages[len(pages)-1], lines...)
		left -= strips(lines).height()
	}
	turn := func(heading strips) {
		pages, left = append(pages, nil), height
		add(stack(masthead, heading)...)
	}
	for i, b := range blocks {
		if follows := i > 0 && blocks[i-1].tied; !follows && roomFor(blocks[i:]) > left {
			turn(b.heading)
		}
		for _, line := range b.strips {
			if line.height > left {
				turn(b.heading)
			}
			add(line)
		}
	}
	return pages
}
