package pdf

import (
	"slices"

	"codeberg.org/go-pdf/fpdf"
)

const family = "Roboto"

// canvas draws strips that are already laid out.
type canvas struct {
	*fpdf.Fpdf
	font style
}

func newCanvas() *canvas {
	c := &canvas{Fpdf: fpdf.New("P", "mm", "A4", "")}
	c.SetAutoPageBreak(false, 0)
	c.SetCatalogSort(true)
	// fpdf writes into a font's bytes as it subsets them, so each document has its own copy.
	c.AddUTF8FontFromBytes(family, "", []byte(regularFile))
	c.AddUTF8FontFromBytes(family, "B", []byte(boldFile))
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

func (c *canvas) write(s span, baseline float64) {
	if s.style.bold != c.font.bold || s.style.size != c.font.size {
		weight := ""
		if s.style.bold {
			weight = "B"
		}
		c.SetFont(family, weight, s.style.size)
	}
	if s.style.colour != c.font.colour {
		c.SetTextColor(int(s.style.colour.r), int(s.style.colour.g), int(s.style.colour.b))
	}
	c.font = s.style
	c.Text(s.x, baseline, s.text)
}
