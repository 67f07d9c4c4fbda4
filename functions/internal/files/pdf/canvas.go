package pdf

import (
	"slices"
	"strings"
	"unicode/utf8"

	"codeberg.org/go-pdf/fpdf"

	"github.com/aedifica/aedifica/functions/internal/files/typeface"
)

const family, symbolFamily = "Roboto", "Symbols"

// canvas draws strips that are already laid out.
type canvas struct {
	*fpdf.Fpdf
	font style
	// inSymbols is set while the symbols' font is chosen.
	inSymbols bool
}

func newCanvas() *canvas {
	c := &canvas{Fpdf: fpdf.New("P", "mm", "A4", "")}
	c.SetAutoPageBreak(false, 0)
	c.SetCatalogSort(true)
	// fpdf writes into a font's bytes as it subsets them, so each document has its own copy.
	c.AddUTF8FontFromBytes(family, "", []byte(typeface.Regular))
	c.AddUTF8FontFromBytes(family, "B", []byte(typeface.Bold))
	return c
}

// draw paints the bands, and then the text over them.
func (c *canvas) draw(lines strips, top float64) {
	y := top
	for i, line := range lines {
		for _, b := range line.bands {
			if i == 0 || !lines[i-1].has(b) {
				c.SetFillColor(int(b.colour.r), int(b.colour.g), int(b.colour.b))
				c.Rect(b.left, y, b.width(), lines[i:].depthOf(b), "F")
			}
		}
		for _, s := range line.spans {
			c.write(s, y+line.height*0.75)
		}
		y += line.height
	}
}

func (s strip) has(b band) bool { return slices.Contains(s.bands, b) }

// depthOf returns how far a band runs. It is painted as one shape, because viewers show seams between several.
func (s strips) depthOf(b band) (depth float64) {
	for i := 0; i < len(s) && s[i].has(b); i++ {
		depth += s[i].height
	}
	return depth
}

// write draws a span, changing font wherever it goes from letters to symbols or back.
func (c *canvas) write(s span, baseline float64) {
	for text := s.text; text != ""; {
		first, _ := utf8.DecodeRuneInString(text)
		symbols := typeface.IsSymbol(first)
		end := strings.IndexFunc(text, func(r rune) bool { return typeface.IsSymbol(r) != symbols })
		if end < 0 {
			end = len(text)
		}
		c.choose(s.style, symbols)
		c.Text(s.x, baseline, text[:end])
		s.x, text = s.x+s.style.width(text[:end]), text[end:]
	}
}

func (c *canvas) choose(s style, symbols bool) {
	switch {
	case s.bold == c.font.bold && s.size == c.font.size && symbols == c.inSymbols:
	case symbols:
		// Only a document that has a symbol embeds their font.
		if c.GetFontDesc(symbolFamily, "").Ascent == 0 {
			c.AddUTF8FontFromBytes(symbolFamily, "", []byte(typeface.Symbols))
		}
		c.SetFont(symbolFamily, "", s.size)
	case s.bold:
		c.SetFont(family, "B", s.size)
	default:
		c.SetFont(family, "", s.size)
	}
	if s.colour != c.font.colour {
		c.SetTextColor(int(s.colour.r), int(s.colour.g), int(s.colour.b))
	}
	c.font, c.inSymbols = s, symbols
}
